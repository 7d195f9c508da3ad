"""Finds and compiles the templates, and keeps their bytecode between ticks."""

import hashlib
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket

from pbem.engine import Section
from pbem.kit.text import counted, listed
from pbem.reports.files import write

_PACKAGE = Path(__file__).parent.parent
# A wheel has them inside the package, a checkout beside it.
TEMPLATES = next(filter(Path.is_dir, (_PACKAGE / "templates", _PACKAGE.parent / "templates")))

# These would drive a terminal, turn the reading order round, or make Gmail clip a mail.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PHONE_LINE = 60


class _Bytecode(jinja2.BytecodeCache):
    """A damaged or unwritable cache costs only time. Altered bytecode may well load, so each file has a checksum."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            checksum, _, code = (self._folder / bucket.key).read_bytes().partition(b"\n")
            if checksum == _checksum(code):
                bucket.bytecode_from_string(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        code = bucket.bytecode_to_string()
        with suppress(OSError):
            write(self._folder / bucket.key, _checksum(code) + b"\n" + code)


def _checksum(code: bytes) -> bytes:
    return hashlib.sha256(code).hexdigest().encode()


class Templates:
    def __init__(self, cache: Path | None) -> None:
        self._environment = _environment(cache)

    def render(self, name: str, /, **values: object) -> str:
        return _UNPRINTABLE.sub("", self._environment.get_template(name).render(values))


@lru_cache(maxsize=4)
def _environment(cache: Path | None) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        bytecode_cache=_Bytecode(cache / "templates") if cache else None,
        autoescape=jinja2.select_autoescape(disabled_extensions=("txt",), default=True),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(counted=counted, listed=listed, columns=_columns)
    environment.tests.update(terse=_is_terse)
    return environment


def _columns(table: tuple[tuple[str, ...], ...]) -> list[str]:
    """A table's rows as lines of plain text."""
    count = max(map(len, table), default=0)
    widths = [max(len(row[column]) for row in table if column < len(row)) for column in range(count)]
    if sum(widths) > _PHONE_LINE:
        return [" | ".join(row) for row in table]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]


def _is_terse(section: Section) -> bool:
    """Whether its items can be told apart on a phone with no space between them."""
    return all(len(item.text) <= _PHONE_LINE and not item.details for item in section.items)
