"""Finds the pieces that a player's question about the position names."""

import re

from pbem.kit.names import Names

FILLER = {
    "a", "against", "and", "at", "attack", "attacking", "attacks", "between", "enemy", "fighting", "for", "hero",
    "hitting", "if", "killing", "my", "now", "of", "on", "our", "s", "ship", "shooting", "shoots", "the", "to", "v",
    "versus", "vs", "with", "take", "takes", "again", "have", "has", "i", "send",
}  # fmt: skip
_WORD = re.compile(r"[^\W_]+")


def named_in(words: str, names: Names) -> list[list[str]]:
    """For each name in the words, the ids that it could mean. None at all if some word is neither name nor filler.

    Any other word may make the line an order, which must not be swallowed as a question.
    """
    rest = _WORD.findall(words.casefold())
    found = []
    while rest:
        length, ids = _longest_name(rest, names)
        if ids:
            found.append(ids)
        elif rest[0] not in FILLER:
            return []
        del rest[:length]
    return found


def _longest_name(words: list[str], names: Names) -> tuple[int, list[str]]:
    """A slip of the thumb is forgiven, since a wrong guess only shows the wrong piece."""
    if words[0] in FILLER:
        return 1, []
    for length in range(min(len(words), names.most_words), 0, -1):
        if words[length - 1] not in FILLER and (ids := names.matches(" ".join(words[:length]))):
            return length, ids
    return 1, names.near(words[0])[:1] if words[0].isalpha() and len(words[0]) > 4 else []
