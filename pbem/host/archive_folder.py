"""Whether the archive may be written where the settings say."""

import os
from pathlib import Path

from pbem.host.home import Home
from pbem.referee.games.desk import Refusal

_PRIVATE_FOLDERS = ("backups", "cache", "mail")


def checked(home: Home) -> Path:
    public = home.archive.resolve()
    private = [home.database, home.path(home.config.password_file), *(home.folder / name for name in _PRIVATE_FOLDERS)]
    for path in map(Path.resolve, private):
        if path.is_relative_to(public) or public.is_relative_to(path):
            raise Refusal(
                f"To publish {public} would publish secrets in {path}, so no archive is written. "
                "Give archive_folder a folder of its own."
            )
    if problem := obstacle(home.archive) or obstacle(home.archive / "games"):
        raise Refusal(f"{problem}, or change archive_folder.")
    return home.archive


def obstacle(folder: Path) -> str:
    """Why nothing can be written in the folder, and what to do, if that is so."""
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    if not nearest.is_dir():
        return f"{nearest} is a file, where a folder is needed. Move it away"
    if not os.access(nearest, os.W_OK):
        return f"{nearest} can't be written. Mend its permissions"
    return ""
