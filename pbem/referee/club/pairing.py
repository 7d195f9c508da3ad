"""Who meets whom. Entrants are given in the order of their seeding, and None stands for a bye."""

from collections.abc import Sequence

from pbem.store.club import Format

Pair = tuple[int, int | None]


def number_of_rounds(format: Format, entrants: int) -> int:
    if format is Format.KNOCKOUT:
        return (entrants - 1).bit_length()
    return entrants if entrants % 2 else entrants - 1


def round_robin(entrants: Sequence[int], rounds_played: int) -> list[Pair]:
    """The circle method: one stands still, and the others move round by one place in each round."""
    still, *others = [*entrants, None] if len(entrants) % 2 else entrants
    circle = [still, *others[rounds_played:], *others[:rounds_played]]
    return paired([each for at in range(len(circle) // 2) for each in (circle[at], circle[-1 - at])])


def bracket(entrants: Sequence[int]) -> list[Pair]:
    """A knockout's first round. The top seeds get the byes, and can meet each other only late."""
    seeds = [0]
    while len(seeds) < len(entrants):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return paired([entrants[seed] if seed < len(entrants) else None for seed in seeds])


def paired(line: Sequence[int | None]) -> list[Pair]:
    """Each with his neighbour."""
    pairs: list[Pair] = []
    for first, second in zip(line[::2], line[1::2], strict=True):
        if first is not None:
            pairs.append((first, second))
        elif second is not None:
            pairs.append((second, None))
    return pairs
