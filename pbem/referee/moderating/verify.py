"""Replays a whole game against its record."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pbem.engine.ruleset import AnyRuleset
from pbem.referee.games.seals import seal_of
from pbem.referee.moderating.replay import difference, replay
from pbem.store.records import Game, Phase, Turn


@dataclass
class Findings:
    reproduced: int = 0
    older: list[int] = field(default_factory=list)
    """Turns whose records are whole, but which were played under older rules and now come out otherwise."""
    failures: list[str] = field(default_factory=list)


def verify(game: Game, turn_at: Callable[[int], Turn | None], ruleset_for: Callable[[str], AnyRuleset]) -> Findings:
    findings = Findings()
    before = None
    for number in range(0 if game.phase is Phase.FORMING else game.turn + 1):
        turn = None
        try:
            turn = turn_at(number)
            if turn is None or seal_of(game, turn) != turn.seal:
                turn = None
                findings.failures.append(f"turn {number} is damaged: its record is missing or was altered")
            elif before or number == 0:
                _replay(findings, game, ruleset_for(turn.setup), before, turn)
        except Exception as error:  # A tampered record can break anything that reads it.
            findings.failures.append(f"turn {number} is damaged: {error}")
        before = turn
    if before and (before.status != game.status or before.setup != game.setup or turn_at(game.turn + 1)):
        findings.failures.append(f"the game is damaged: it does not stand where turn {game.turn} left it")
    return findings


def _replay(findings: Findings, game: Game, ruleset: AnyRuleset, before: Turn | None, turn: Turn) -> None:
    try:
        differs = difference(ruleset, turn, *replay(ruleset, game.chains[turn.chain], before, turn, turn.play.sheets))
    except Exception as error:  # Later rules may refuse the orders, or even the position.
        differs = f"whether it can be played ({error})"
    if not differs:
        findings.reproduced += 1
    elif turn.version != ruleset.spec.version:
        findings.older.append(turn.number)
    else:
        findings.failures.append(
            f"turn {turn.number} is whole, but a replay differs in {differs}: "
            "the rules were changed without a new version"
        )
