"""Parts an order from the reason that is given for it, before it or after."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_AFTER = re.compile(
    r"(?i) so (?=\w+ (?:can'?t|cannot|does ?n'?t|won'?t) )"
    r"|,? (?:because|since|so that|even though|seeing as|now that|given that)\b|, that (?:clears|makes|keeps|gives) "
    r"|, as (?!a |an |you |far |many |well |soon |long |much |close |near |suggested|planned|before)"
)
_BEFORE = re.compile(r"(?i),(?: and)? so (?!that\b|long\b|do\b|does\b)|^(?:since|because|as|now that|with) [^,]+, ")
_GOES_ON = re.compile(
    r"(?i), (?:and|but) (?:then )?(?=(?:send|move|have|let|put|bring|keep|leave|pull|give|attack|shoot|play|use)\b)"
)
"""The orders may go on after a reason."""


class Bare(NamedTuple):
    order: str
    before: str
    """A pronoun in the order may go back to this."""
    after: str


def without_reasons(sentence: str) -> Iterator[Bare]:
    """Each way to cut them off, the shortest order first."""
    after = _AFTER.search(sentence)
    head, tail = (sentence[: after.start()], sentence[after.end() :]) if after else (sentence, "")
    if more := _GOES_ON.search(tail):
        head, tail = head + tail[more.start() :], tail[: more.start()]
    if before := next(reversed(list(_BEFORE.finditer(head))), None):
        yield Bare(head[before.end() :], head[: before.end()], tail)
    if after:
        yield Bare(head, "", tail)


def first_clause(sentence: str) -> Iterator[Bare]:
    """A reason may also follow with no word to mark it."""
    order, *rest = re.split(", | - ", sentence, maxsplit=1)
    if rest and len(order.split()) > 2 and not re.search("[0-9]", rest[0]):
        yield Bare(order, "", rest[0])
