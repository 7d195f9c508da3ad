"""A seal on each turn's record, which tells damage from a change of rules."""

import hmac

import msgspec

from pbem.engine.turn import digest, save
from pbem.store.records import Game, Turn


def seal_of(game: Game, turn: Turn) -> str:
    """It covers plain values and not the records that hold them, so that a field added later breaks no seal."""
    play, status = turn.play, turn.status
    facts = (
        (turn.number, turn.version, turn.setup, turn.label, digest(turn.state), digest(turn.position)),
        (
            status.label,
            status.awaited,
            {key: float(score) for key, score in status.scores.items()},
            status.outcome and (status.outcome.winner, status.outcome.text),
        ),
        {seat: (sheet.lines, sheet.standing) for seat, sheet in play.sheets.items()},
        [(answer.id, answer.choice.id, answer.source) for answer in play.answers],
        [(roll.label, roll.count, roll.sides, roll.face) for roll in (*play.rolls, *play.draws)],
        [(msgspec.json.decode(entry.event), entry.only_for) for entry in play.entries],
    )
    return hmac.digest(game.chains[turn.chain].seed, save(facts), "sha256").hex()
