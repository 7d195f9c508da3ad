"""A picture as an SVG file that is small enough to mail: a stamp, path or style that recurs is written once."""

import re
from collections import Counter
from functools import lru_cache
from html import escape

from pbem.engine import Picture
from pbem.kit.svg import document

Paint = tuple[tuple[str, str], ...]

_OPENING_TAG = re.compile(r"<\w+(?: (?!class=)[\w:-]+=\"[^\"]*\")+(?=/?>)")
_LONG_PATH = re.compile(r'<path( d="[^"]{24,}" class="\w+")/>')
_PAINT = re.compile(r' (fill|opacity|stroke[\w-]*|font-size|font-weight|text-anchor)="([\w#. ]+)"')


@lru_cache(maxsize=4)
def picture_file(picture: Picture) -> bytes:
    shapes: dict[str, int] = {}
    uses = "".join(
        f'<use xlink:href="#s{shapes.setdefault(stamp.svg, len(shapes))}" x="{stamp.x}" y="{stamp.y}"'
        + (f"><title>{escape(stamp.details)}</title></use>" if stamp.details else "/>")
        for stamp in picture.stamps
    )
    defined = _share_paths(_share_styles(shapes))
    body = f'<g xmlns:xlink="http://www.w3.org/1999/xlink"><defs>{defined}</defs>{uses}</g>'
    return document(body, picture.width, picture.height, picture.x, picture.y).encode()


def _share_styles(shapes: dict[str, int]) -> str:
    styles: dict[Paint, int] = {}

    def with_classes(svg: str) -> str:
        return "".join(
            f'{text} class="p{styles.setdefault(paint, len(styles))}"' if paint else text
            for text, paint in _without_paint(svg)
        )

    markup = "".join(f'<g id="s{id}">{with_classes(svg)}</g>' for svg, id in shapes.items())
    sheet = "".join(f".p{id}{{{';'.join(_declaration(*pair) for pair in paint)}}}" for paint, id in styles.items())
    return f"<style>{sheet}</style>{markup}"


@lru_cache(maxsize=1024)
def _without_paint(svg: str) -> list[tuple[str, Paint]]:
    """The markup in pieces, cut wherever a tag has lost its paint. The same stamps come up turn after turn."""
    pieces: list[tuple[str, Paint]] = []
    done = 0
    for element in _OPENING_TAG.finditer(svg):
        if paint := tuple(_PAINT.findall(element[0])):
            pieces.append((svg[done : element.start()] + _PAINT.sub("", element[0]), paint))
            done = element.end()
    return [*pieces, (svg[done:], ())]


def _share_paths(markup: str) -> str:
    ids = {path: id for id, (path, count) in enumerate(Counter(_LONG_PATH.findall(markup)).items()) if count > 2}
    markup = _LONG_PATH.sub(lambda path: f'<use xlink:href="#r{ids[path[1]]}"/>' if path[1] in ids else path[0], markup)
    return "".join(f'<path id="r{id}"{path}/>' for path, id in ids.items()) + markup


def _declaration(name: str, value: str) -> str:
    """A style sheet, unlike an attribute, needs a unit on a font size."""
    return f"{name}:{value}{'px' if name == 'font-size' and value[-1].isdigit() else ''}"
