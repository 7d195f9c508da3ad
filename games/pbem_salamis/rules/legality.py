"""What is wrong with an order before any die falls."""

from pbem.engine import Flaw, OrderError
from pbem.kit.text import listed
from pbem_salamis.rules.forces import FORCE_OF, Force
from pbem_salamis.rules.orders import Attack, Hold, Sail, Step
from pbem_salamis.rules.position import Situation


def objection(situation: Situation, force: Force, step: Step, *, now: bool) -> OrderError | None:
    """A step for a later round needn't be possible `now`: squares clear, and the guard's turn comes."""
    if isinstance(step, Attack):
        return _to_ship(situation, force, step.ship) or _to_targets(situation, step.targets, now)
    if isinstance(step, Sail):
        return (
            _to_ship(situation, force, step.ship) or _to_square(situation, step, now) or _to_foe(situation, step, now)
        )
    return _to_ship(situation, force, step.ship) if isinstance(step, Hold) else None


def _illegal(reason: str, fix: str) -> OrderError:
    return OrderError(reason, fix, Flaw.ILLEGAL)


def _to_ship(situation: Situation, force: Force, ship: str) -> OrderError | None:
    fleet = situation.position.fleet(force)
    if not fleet:
        return _illegal("You have no ship left.", "Your allies fight on, and you share their result.")
    if not ship or ship in fleet:
        return None
    reason = f"{ship} has been lost." if ship in force.ships else f"{ship} belongs to {FORCE_OF[ship].city}."
    return _illegal(reason, f"Use {listed(fleet, 'or')}.")


def _to_targets(situation: Situation, targets: tuple[str, ...], now: bool) -> OrderError | None:
    fix = f"Attack {listed(situation.targets, 'or')}." if len(situation.targets) <= 6 else "Pick one from your report."
    for target in targets:
        if target not in situation.position.persians:
            fate = "is already sunk or captured" if target in situation.scenario.persians else "is not in this game"
            return _illegal(f"{target} {fate}.", fix)
    if now and targets and not set(targets) & set(situation.targets):
        return _illegal(f"{targets[0]} guards Xerxes, and must be attacked last.", fix)
    return None


def _to_square(situation: Situation, sail: Sail, now: bool) -> OrderError | None:
    chart, position = situation.scenario.chart, situation.position
    holders = {situation.square(ship): ship for ship in (*position.greeks, *position.persians) if ship != sail.ship}
    holder = holders.get(sail.square) if now else None
    if sail.square in chart.water and not holder:
        return None
    free = [square for square in chart.around.get(sail.square, ()) if square not in holders][:3]
    fix = f"Sail to {listed(free, 'or')}, next to it." if free else "Pick a square of open water."
    if holder in situation.targets:
        fix = f'To fight it, write "{sail.ship} attack {holder}".'
    return _illegal(f"{holder} is on {sail.square}." if holder else f"{sail.square} is land.", fix)


def _to_foe(situation: Situation, sail: Sail, now: bool) -> OrderError | None:
    if not sail.target:
        return None
    if sail.square not in situation.scenario.chart.beside[situation.square(sail.target)]:
        reason = f"{sail.square} shares no side with {sail.target} on {situation.square(sail.target)}."
        return _illegal(reason, f'Write "{sail.ship} attack {sail.target}", and I will find the square.')
    return _to_targets(situation, (sail.target,), now)
