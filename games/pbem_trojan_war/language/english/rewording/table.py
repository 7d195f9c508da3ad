"""The form of a table of rewordings, and the pieces of pattern that several share."""

import re
from collections.abc import Callable

Table = tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...]
"""Each pattern, and what takes its place."""

NAMES = r"(?:\w+, (?!but |so ))*\w+(?: and \w+){0,2}"
MAN = "(?:guy|one|man|hero|chap|bloke|fellow|dude)"
