"""Whether the code on the disk is still the code that runs. A tick imports as it goes, and must never mix the two."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

from pbem.kit.registry import GROUP
from pbem.mail.moving.files import file_stamp
from pbem.reports.templating import TEMPLATES


class Installation:
    def __init__(self) -> None:
        packages = {"pbem", *(entry.module.partition(".")[0] for entry in entry_points(group=GROUP))}
        roots = [TEMPLATES, *(root for package in packages for root in _roots(package))]
        self._stamps = {str(file): file_stamp(file) for root in roots for file in _files(root)}
        self._distributions = _distributions()

    def has_changed(self) -> bool:
        is_edited = any(file_stamp(file) != stamp for file, stamp in self._stamps.items())
        return is_edited or _distributions() != self._distributions


def _roots(package: str) -> list[Path]:
    """Its folders, or its one file."""
    spec = find_spec(package)
    if spec and spec.submodule_search_locations:
        return [Path(folder) for folder in spec.submodule_search_locations]
    return [Path(spec.origin)] if spec and spec.origin else []


def _files(root: Path) -> Iterator[Path]:
    return (file for file in (root, *root.rglob("*")) if file.is_file() and "__pycache__" not in file.parts)


def _distributions() -> set[str]:
    """The name and version of each library and ruleset."""
    names: set[str] = set()
    for folder in sys.path:
        with suppress(OSError):
            names.update(name for name in os.listdir(folder) if name.endswith(".dist-info"))  # noqa: PTH208
    return names
