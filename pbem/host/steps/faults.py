"""How a crash is put to the moderator."""

import traceback
from pathlib import Path

from pbem.referee.outgoing.codes import without_codes
from pbem.store.database import Store

_LONGEST = 500


def described(store: Store, error: Exception) -> str:
    """One line, with the place in the code and without any reply code."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    text = " ".join(f"{type(error).__name__}: {error}".split())[:_LONGEST].encode(errors="replace").decode()
    return f"{without_codes(store, text)} (in {Path(frame.filename).name}, line {frame.lineno})"
