"""Words that stand beneath a quoted line of the suggestion, and so are about that line."""

import re
from collections.abc import Iterable, Iterator, Sequence

_REFUSES = re.compile(
    r"(?i)(?:(?:no|nope|nah)\W*)?(?:no(?:pe| thanks| way)?|nah|not (?:this|that)|do ?n[o'’]?t(?: do (?:this|that))?"
    r"|(?:drop|skip|scrap|scratch|cancel|delete|remove|strike|forget)(?: this| that| it)?|leave (?:this|that|it) out)"
    r"(?: one| line| order)?(?:,? (?:please|thanks))?\W*"
)


def with_subjects(lines: Iterable[str], remarks: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Each of his lines, with the line of ours that it is about, or ""."""
    waiting = list(remarks)
    for line in lines:
        remark = next((each for each in waiting if line.startswith(each[1])), None)
        if remark:
            waiting.remove(remark)
        yield line, remark[0] if remark else ""


def refuses(remark: str) -> bool:
    return bool(_REFUSES.fullmatch(remark))
