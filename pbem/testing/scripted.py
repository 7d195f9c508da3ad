"""A table whose dice fall as a test says."""

from collections.abc import Iterable, Mapping

from pbem.engine.dice import Dice
from pbem.engine.table import Table


def scripted_table(
    *faces: int, then: int | None = None, draws: Iterable[int] = (), replies: Mapping[str, str] | None = None
) -> Table:
    """Rolls `faces` in order and `then` ever after; without `then`, one roll too many fails the test.

    Draws come from `draws`, and are 1 after that. A question that asks for a pause raises Suspended.
    """
    return Table(_script(faces, then), _script(draws, 1), replies, lambda question: question.pause)


def _script(faces: Iterable[int], then: int | None) -> Dice:
    remaining = iter(faces)

    def dice(label: str, count: int, sides: int) -> int:
        face = next(remaining, then)
        if face is None:
            raise AssertionError(f"no die is scripted for {label}")
        if not 1 <= face <= sides:
            raise AssertionError(f"the d{sides} for {label} can't show {face}")
        return face

    return dice
