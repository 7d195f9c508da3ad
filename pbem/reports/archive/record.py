"""A finished game's record.json. It is made from the turns and the public ending alone, and so holds no mail."""

from collections.abc import Sequence

from msgspec import Raw

from pbem.engine.table import Source
from pbem.reports.archive import disclosure
from pbem.reports.archive.cards import ending
from pbem.reports.proof import Proof
from pbem.reports.record import FORMAT, Record, RecordedTurn
from pbem.store.database import Store
from pbem.store.records import Game, Turn


def public_record(store: Store, game: Game, turns: Sequence[Turn]) -> Record:
    last = turns[-1]
    dice = [disclosure.turn_proof(game, turn) for turn in turns]
    outcome = game.outcome or last.status.outcome
    return Record(
        pbem_record=FORMAT,
        ruleset=game.ruleset,
        setups={id: store.setup(id) for id in dict.fromkeys(turn.setup for turn in turns)},
        dice=Proof(game.name, game.predictable, disclosure.chain_proofs(game), dice),
        turns=[_recorded(turn) for turn in turns],
        position=Raw(last.position),
        winner=outcome.winner if outcome else None,
        ending=ending(store.ruleset(game.ruleset, last.setup), game, last),
        played_out=last.status.outcome is not None,
    )


def _recorded(turn: Turn) -> RecordedTurn:
    play = turn.play
    return RecordedTurn(
        setup=turn.setup,
        version=turn.version,
        sheets=play.sheets,
        replies={answer.id: answer.choice.id for answer in play.answers if answer.source is Source.PERSON},
        events=[entry.event for entry in play.entries],
        scores=turn.status.scores,
        adjusted=(turn.adjusted or b"").decode(),
    )
