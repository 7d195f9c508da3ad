"""Replays a whole game against its record."""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec.structs import replace

from pbem.engine import BadOrders, SetupError
from pbem.engine.ruleset import AnyRuleset
from pbem.referee.games.seals import seal_of
from pbem.referee.moderating.replay import difference, replay
from pbem.store.records import Game, Phase, Turn
from pbem.store.rows import Damaged


@dataclass
class Findings:
    reproduced: int = 0
    older: list[int] = field(default_factory=list)
    """Whole turns that now come out otherwise, since the ruleset has not kept the edition that played them."""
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
                verify_turn(findings, game, ruleset_for(turn.setup), before, turn)
        except Exception as error:  # A tampered record can break anything that reads it.
            findings.failures.append(f"turn {number} is damaged: {error}")
        before = turn
    if before and (turn_at(game.turn + 1) or not _stands_after(game, before, ruleset_for)):
        findings.failures.append(f"the game is damaged: it does not stand where turn {game.turn} left it")
    return findings


def _stands_after(game: Game, last: Turn, ruleset_for: Callable[[str], AnyRuleset]) -> bool:
    """Only an upgrade may have come since."""
    if last.setup == game.setup:
        return last.status == game.status
    try:
        then, now = ruleset_for(last.setup).setup, ruleset_for(game.setup).setup
    except (Damaged, KeyError, SetupError):
        return False
    return last.status == game.status and now.edition > then.edition and now == replace(then, edition=now.edition)


def verify_turn(findings: Findings, game: Game, ruleset: AnyRuleset, before: Turn | None, turn: Turn) -> None:
    """A difference is excused only if the ruleset no longer has the edition that played the turn. A crash never is."""
    try:
        differs = difference(ruleset, turn, *replay(ruleset, game.chains[turn.chain], before, turn, turn.play.sheets))
    except BadOrders as bad:
        differs = f"whether it can be played ({bad})"
    except Exception as error:  # A plug-in can raise anything.
        findings.failures.append(f"turn {turn.number} is whole, but the rules crash on it ({error!r})")
        return
    if not differs:
        findings.reproduced += 1
    elif turn.version < ruleset.spec.edition_of(ruleset.setup):
        findings.older.append(turn.number)
    else:
        findings.failures.append(
            f"turn {turn.number} is whole, but a replay differs in {differs}: "
            "the rules were changed without a new version"
        )
