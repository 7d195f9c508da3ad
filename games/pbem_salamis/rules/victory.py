"""The end of the game, and the best captain."""

from pbem.engine import Outcome
from pbem.kit.text import counted, listed
from pbem_salamis.rules.forces import GREEKS, PERSIANS, Force
from pbem_salamis.rules.position import Position


def outcome(position: Position) -> Outcome | None:
    if not position.over:
        return None
    best = [force.city for place, force in ranking(position) if place == 1]
    honours = f"Best {'captain' if len(best) == 1 else 'captains'}: {listed(best)}."
    if position.greeks:
        return Outcome(GREEKS, f"Xerxes is captured and the Greeks win. {honours}")
    afloat = counted(len(position.persians), "ship")
    return Outcome(PERSIANS, f"The Greek fleet is lost, and Xerxes wins with {afloat} afloat. {honours}")


def ranking(position: Position) -> list[tuple[int, Force]]:
    """Each captain's place, best first: by ships taken less ships lost, then by ships taken. Equals share a place."""
    records = {force: (board.score, len(board.taken)) for force, board in position.boards.items()}
    return sorted((1 + sum(other > record for other in records.values()), force) for force, record in records.items())
