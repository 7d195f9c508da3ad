"""How a crash is put to the moderator."""

import traceback
from pathlib import Path

from pbem.host.archive_folder import obstacle
from pbem.referee.games.desk import Refusal
from pbem.referee.outgoing.codes import without_codes
from pbem.store.database import Store

_LONGEST = 500


def described(store: Store, error: Exception) -> str:
    """One line, without any reply code. Only a fault in the code is given its place there."""
    if isinstance(error, Refusal):
        return str(error).rstrip(".")
    if isinstance(error, OSError) and isinstance(error.filename, str | Path):
        return obstacle(Path(error.filename).parent) or f"{error.filename} can't be used ({error.strerror})"
    frame = traceback.extract_tb(error.__traceback__)[-1]
    text = " ".join(f"{type(error).__name__}: {error}".split())[:_LONGEST].encode(errors="replace").decode()
    return f"{without_codes(store, text)} (in {Path(frame.filename).name}, line {frame.lineno})"
