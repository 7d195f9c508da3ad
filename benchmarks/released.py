"""The general of an earlier release, taken from git history to be played against."""

import importlib
import io
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from types import ModuleType

import msgspec

from pbem.engine import COMPUTER, Setup
from pbem_trojan_war.rules.position.battle import View

RELEASE = "8109bf7"
_PACKAGE, _ALIAS = "pbem_trojan_war", "released_trojan_war"
_folders: list[tempfile.TemporaryDirectory[str]] = []
"""Kept until the process ends."""


@cache
def _package() -> ModuleType:
    """The whole game as it was released, under another name so that it can be imported beside today's."""
    command = ["git", "archive", f"{RELEASE}:games/{_PACKAGE}"]
    found = subprocess.run(command, cwd=Path(__file__).parent.parent, capture_output=True, check=False)
    if found.returncode:
        sys.exit(f'Release {RELEASE} is not in this clone. Run "git fetch --unshallow", and try again.')
    _folders.append(tempfile.TemporaryDirectory())
    root = Path(_folders[-1].name)
    with tarfile.open(fileobj=io.BytesIO(found.stdout)) as archive:
        archive.extractall(root / _ALIAS, filter="data")
    for path in root.rglob("*.py"):
        path.write_text(path.read_text(encoding="utf-8").replace(_PACKAGE, _ALIAS), encoding="utf-8")
    sys.path.append(str(root))
    return importlib.import_module(_ALIAS)


class ReleasedGeneral:
    """It has today's map and heroes but the rules of its day, so some of its lines may now be illegal."""

    def __init__(self, setup: Setup) -> None:
        self._rules = _package().TrojanWar(setup)

    def suggest(self, view: View, standing: Sequence[str]) -> list[str]:
        rules = self._rules
        state = msgspec.json.decode(msgspec.json.encode(view.state), type=rules.state_type)
        seen = rules.view(state, view.side)
        return list(rules.suggest(seen, rules.parse(seen, (), standing), COMPUTER, Random(0)))
