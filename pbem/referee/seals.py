"""A seal on each turn's record, which tells damage from a change of rules."""

import hmac

from pbem.engine.turn import digest, save
from pbem.store.records import Game, Turn


def seal_of(game: Game, turn: Turn) -> str:
    """It covers plain values and not the records that hold them, so that a field added later breaks no seal."""
    play = turn.play
    facts = (
        (turn.number, turn.version, turn.setup, turn.label, digest(turn.state), digest(turn.position)),
        {seat: (sheet.lines, sheet.standing) for seat, sheet in play.sheets.items()},
        [(answer.id, answer.choice.id, answer.source) for answer in play.answers],
        [(roll.label, roll.count, roll.sides, roll.face) for roll in (*play.rolls, *play.draws)],
        [(digest(bytes(entry.event)), entry.only_for) for entry in play.entries],
    )
    return hmac.digest(game.chains[turn.chain].seed, save(facts), "sha256").hex()
