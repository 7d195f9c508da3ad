"""A page's pictures as inline SVG, which needs no script, works from a folder and costs few requests."""

from collections import Counter
from collections.abc import Sequence
from html import escape

from pbem.engine import Picture, Stamp
from pbem.kit.svg import FONT
from pbem.reports.archive.shapes import Sheet, sheet_of
from pbem.reports.archive.site import Site
from pbem.reports.boards import in_view


def figures(site: Site, pictures: Sequence[Picture]) -> str:
    """Each shape is defined once for all of them, and a close-up is a window on the picture that it is cut from."""
    stacks = [picture.stamps for picture in pictures]
    firsts = [stacks.index(stack) for stack in stacks]
    drawn = {
        first: pictures[first].stamps if count > 1 else in_view(pictures[first])
        for first, count in Counter(firsts).items()
    }
    stamps = [stamp for stack in drawn.values() for stamp in stack]
    files = site.files_for(stamps)
    sheet = sheet_of(tuple(dict.fromkeys(stamp.svg for stamp in stamps if stamp.svg not in files)))
    drawings = [
        f'<g id="board{first}">{"".join(_placed(stamp, files, sheet) for stamp in drawn[first])}</g>'
        if number == first
        else f'<use class="same" href="#board{first}"/>'
        for number, first in enumerate(firsts)
    ]
    shown = list(zip(pictures, drawings, strict=True))
    return site.render("figures.html", drawings=shown, definitions=sheet.definitions, font=FONT)


def _placed(stamp: Stamp, files: dict[str, str], sheet: Sheet) -> str:
    if stamp.svg in files:
        name, place = "image", f"x={stamp.x} y={stamp.y} width={stamp.width} height={stamp.height}"
        attributes = f'href="{files[stamp.svg]}" {place}'
    else:
        name, attributes = "use", sheet.placing(stamp.svg, stamp.x, stamp.y)
    if stamp.details:
        return f"<{name} {attributes} class=counter><title>{escape(stamp.details)}</title></{name}>"
    return f"<{name} {attributes} />"
