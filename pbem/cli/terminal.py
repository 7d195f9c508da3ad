"""Printing."""

import re
import sys

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def show(*lines: str, err: bool = False) -> None:
    """Prints without control characters, so that nothing a player typed can steer the terminal."""
    stream = sys.stderr if err else sys.stdout
    text = _CONTROLS.sub("?", "\n".join(lines))
    encoding = stream.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding), file=stream, flush=True)
