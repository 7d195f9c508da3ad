"""A cheap way to tell that a file has changed."""

import os
from pathlib import Path

FileStamp = tuple[int, int, int, int] | None


def file_stamp(path: Path | str) -> FileStamp:
    """It differs once the file is written, replaced, given other permissions, or removed."""
    try:
        stat = os.stat(path)  # noqa: PTH116
    except OSError:
        return None
    return stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
