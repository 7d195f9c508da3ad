"""Files that a reader never sees half written."""

import os
from pathlib import Path
from typing import TypeVar

import msgspec

Record = TypeVar("Record")


def write(path: Path, content: str | bytes) -> None:
    """Replaces the file in one step, unless it already holds this."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if path.stat().st_size == len(data) and path.read_bytes() == data:
            return
    except FileNotFoundError:
        path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def read_json(path: Path, kind: type[Record]) -> Record | None:
    """None if the file is missing or damaged."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (FileNotFoundError, UnicodeDecodeError, msgspec.MsgspecError):
        return None
