"""An SVG builder that escapes all that it didn't build itself."""

from collections.abc import Iterable
from html import escape

from pbem.engine import Picture

# CairoSVG uses only the first family; the others are for browsers.
FONT = "DejaVu Sans, Verdana, sans-serif"


class Svg(str):
    """Markup that is already escaped."""

    __slots__ = ()


def tag(name: str, /, *children: str, **attributes: str | float | None) -> Svg:
    """An element. In attribute names `_` stands for `-`, and those set to None are left out."""
    pairs = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else f"{round(value, 2):g}"}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Svg(f"<{name}{pairs}>{join(children)}</{name}>" if children else f"<{name}{pairs}/>")


def join(parts: Iterable[str]) -> Svg:
    return Svg("".join(part if isinstance(part, Svg) else escape(part) for part in parts))


def points(corners: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in corners)


def document(body: str, width: int, height: int, x: int = 0, y: int = 0) -> Svg:
    """A whole file around markup, seen through a window at (x, y)."""
    return tag(
        "svg",
        Svg(body),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"{x} {y} {width} {height}",
        font_family=FONT,
    )


def picture_svg(picture: Picture) -> Svg:
    stamps = (
        tag(
            "g",
            tag("title", stamp.details) if stamp.details else "",
            Svg(stamp.svg),
            transform=f"translate({stamp.x} {stamp.y})",
        )
        for stamp in picture.stamps
    )
    return document(join(stamps), picture.width, picture.height, picture.x, picture.y)
