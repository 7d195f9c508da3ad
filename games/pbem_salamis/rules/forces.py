"""The two sides, the four Greek forces and the names of their ships."""

from enum import StrEnum

GREEKS, PERSIANS = "greeks", "persians"
PERSIAN_SHIPS = tuple(f"P{number}" for number in range(1, 31))
PERSIANS_PER_FORCE = 8


class Force(StrEnum):
    """In order of play."""

    ATHENS1 = "athens1"
    ATHENS2 = "athens2"
    CORINTH = "corinth"
    SPARTA = "sparta"

    @property
    def city(self) -> str:
        return _CITIES[self]

    @property
    def ships(self) -> tuple[str, ...]:
        return _SHIPS[self]


_CITIES = dict(zip(Force, ("Athens 1", "Athens 2", "Corinth", "Sparta"), strict=True))
_SHIPS = {force: tuple(letter + number for number in "12345") for force, letter in zip(Force, "ABCS", strict=True)}
FORCE_OF = {ship: force for force in Force for ship in force.ships}
