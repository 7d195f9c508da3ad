"""Stamps as the shortest markup that a browser will take, since every turn's page holds all of its counters.

Groups that do nothing are dropped, and a paint or a part that recurs is written once.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from html import escape
from typing import NamedTuple
from xml.etree import ElementTree

from msgspec import Struct
from msgspec.structs import replace

Attributes = tuple[tuple[str, str], ...]

_PAINT = re.compile(r"fill(-opacity)?|opacity|stroke[\w-]*|font-(size|weight|style)|text-anchor")
_PLAIN = re.compile(r"[\w#. ]+")
_NEEDS_NO_QUOTES = re.compile(r"[\w#.,-]+")
_SHIFT = re.compile(r"translate\((-?\d+) (-?\d+)\)")
_ZERO_ANYWAY = {(name, "0") for name in ("x", "y", "cx", "cy")}


class Part(Struct, frozen=True, cache_hash=True):
    name: str
    attributes: Attributes
    paint: Attributes
    content: "tuple[Part | str, ...]"


class Shape(NamedTuple):
    """A stamp's drawing, and the point of the stamp about which it is drawn."""

    part: Part
    x: int
    y: int


@lru_cache(maxsize=2048)
def shape_of(svg: str) -> Shape:
    root = ElementTree.fromstring(f"<g>{svg}</g>")
    only = root[0] if len(root) == 1 else root
    if shift := _SHIFT.fullmatch(only.get("transform", "")):
        del only.attrib["transform"]
        return Shape(_part(root), int(shift[1]), int(shift[2]))
    return Shape(_part(root), 0, 0)


def _part(element: ElementTree.Element) -> Part:
    pieces = (element.text, *(piece for child in element for piece in (_part(child), child.tail)))
    content = tuple(piece for piece in pieces if piece)
    pairs = [pair for pair in element.items() if pair not in _ZERO_ANYWAY or element.tag == "tspan"]
    is_styled = "class" in element.attrib
    paint = tuple(pair for pair in pairs if not is_styled and _PAINT.fullmatch(pair[0]) and _PLAIN.fullmatch(pair[1]))
    attributes = tuple(pair for pair in pairs if pair not in paint)
    if element.tag == "g" and not paint and len(content) == 1 and isinstance(child := content[0], Part):
        names = [name for name, _ in (*attributes, *child.attributes)]
        if not attributes or (names.count("transform") == len(attributes) == 1 and attributes[0][0] == "transform"):
            return replace(child, attributes=(*attributes, *child.attributes))
    return Part(element.tag, attributes, paint, content)


class Sheet:
    """The shapes of one page."""

    def __init__(self, svgs: Iterable[str]) -> None:
        self._shapes = {svg: shape_of(svg) for svg in svgs}
        self._paints: dict[Attributes, int] = {}
        wholes = dict.fromkeys(shape.part for shape in self._shapes.values())
        counts = Counter(part for whole in wholes for part in _parts_within(whole))
        recurring = [part for part, count in counts.items() if count > 2]
        self._ids = {part: f"s{number}" for number, part in enumerate(wholes | dict.fromkeys(recurring))}

    def placing(self, svg: str, x: int, y: int) -> str:
        """The attributes of a `use` that puts a stamp's corner there."""
        shape = self._shapes[svg]
        return f"href=#{self._ids[shape.part]} x={x + shape.x} y={y + shape.y}"

    @cached_property
    def definitions(self) -> str:
        markup = "".join(self._markup(part, id) for part, id in self._ids.items())
        rules = (f".p{id}{{{';'.join(map(_declaration, paint))}}}" for paint, id in self._paints.items())
        return f"<style>{''.join(rules)}</style>{markup}"

    def _markup(self, part: Part | str, id: str = "") -> str:
        if isinstance(part, str):
            return escape(part, quote=False)
        if not id and part in self._ids:
            return f"<use href=#{self._ids[part]} />"
        pairs = [("id", id)] if id else []
        pairs += [pair for pair in part.attributes if not (id and pair[0] == "id")]
        if part.paint:
            pairs.append(("class", f"p{self._paints.setdefault(part.paint, len(self._paints))}"))
        opening = " ".join((part.name, *map(_attribute, pairs)))
        return (
            f"<{opening}>{''.join(map(self._markup, part.content))}</{part.name}>" if part.content else f"<{opening} />"
        )


@lru_cache(maxsize=1)
def sheet_of(svgs: tuple[str, ...]) -> Sheet:
    """A game's front page shows the same board as its last turn's page."""
    return Sheet(svgs)


def _parts_within(group: Part) -> Iterator[Part]:
    """Only in a group can a `use` stand for a part."""
    for part in group.content if group.name == "g" else ():
        if isinstance(part, Part):
            yield part
            yield from _parts_within(part)


@lru_cache(maxsize=4096)
def _attribute(pair: tuple[str, str]) -> str:
    name, value = pair
    return f"{name}={value}" if _NEEDS_NO_QUOTES.fullmatch(value) else f'{name}="{escape(value)}"'


def _declaration(pair: tuple[str, str]) -> str:
    """A style sheet, unlike an attribute, needs a unit on a font size."""
    name, value = pair
    return f"{name}:{value}{'px' if name == 'font-size' and value[-1].isdigit() else ''}"
