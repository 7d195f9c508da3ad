"""Turns a letter into the parts of a mail: text, HTML, inline pictures and attachments."""

import binascii
import io
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pbem.engine import Item, Page, Picture
from pbem.reports.boards import BOARD
from pbem.reports.layout import Block, Look, letter_blocks, page_blocks, paragraphs
from pbem.reports.templating import Templates
from pbem.reports.vector import picture_file
from pbem.store.letter import Letter

# Both are sizes as sent, with room to spare under Gmail's clip at 102 KB and for the headers of a 600 KB mail.
HTML_BYTES = 98_000
MAIL_BYTES = 594_000

_OVERFLOW = "the-rest.html"
_SVG = "image/svg+xml"
_CUT_FIRST = (Look.SECTION, Look.TALK, Look.FAULTS, Look.STORY, Look.BRIEF, Look.NOTICE, Look.SMALL_PRINT, Look.OFFER)
_LEAST_PNG_BYTES = 30_000


class Part(Struct, frozen=True):
    name: str
    content_type: str
    data: bytes


class Tapping(Struct, frozen=True):
    """A mail's way to the order page."""

    words: str
    link: str = ""
    file: Part | None = None


class Rendered(Struct, frozen=True):
    text: str
    html: str
    images: tuple[Part, ...] = ()
    """The HTML refers to each as cid:<name>."""
    attachments: tuple[Part, ...] = ()
    warning: str = ""
    """For the moderator: why the mail goes without its pictures."""


class Press:
    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._templates = Templates(cache)

    def render(
        self,
        letter: Letter,
        deadline: str = "",
        link: str = "",
        first_line: str = "",
        tapping: Tapping | None = None,
        reply_link: str = "",
        dice_link: str = "",
    ) -> Rendered:
        pictures = (*letter.figures, *letter.page.pictures)
        attachments = [
            Part(f"{BOARD}.svg", _SVG, picture_file(p)) for p in pictures if p.name == BOARD and not letter.is_short
        ]
        if tapping and tapping.file:
            attachments.insert(0, tapping.file)
        tap = Item(tapping.words, (tapping.link,) if tapping.link else ()) if tapping else None
        images, warning = self._draw(pictures)
        blocks = letter_blocks(letter, pictures if images else (), deadline, link, tap, reply_link, dice_link)
        html = self._write("html", letter, blocks, first_line)
        if _quoted_size(html) > HTML_BYTES:
            blocks, rest = self._split(letter, blocks, first_line)
            html = self._write("html", letter, blocks, first_line)
            attachments.insert(0, Part(_OVERFLOW, "text/html", self._write("html", letter, rest).encode()))
        text = self._write("txt", letter, blocks, first_line)
        return _within_limit(Rendered(text, html, images, tuple(attachments), warning))

    def _write(self, kind: str, letter: Letter, blocks: Sequence[Block], first_line: str = "") -> str:
        return self._templates.render(f"mail/letter.{kind}", letter=letter, blocks=blocks, first_line=first_line)

    def _draw(self, pictures: Sequence[Picture]) -> tuple[tuple[Part, ...], str]:
        if not pictures:
            return (), ""
        try:
            from pbem.reports.raster import picture_png  # Most answers have no picture, and so no need of Pillow.

            return tuple(Part(f"{p.name}.png", "image/png", picture_png(p, self._cache)) for p in pictures), ""
        except Exception as error:
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            return (), f"The pictures could not be drawn ({cause}), so the mail goes without them."

    def _split(self, letter: Letter, blocks: list[Block], first_line: str) -> tuple[list[Block], list[Block]]:
        """Those that fit, with a note that more is attached, and the rest. The least urgent go first."""
        note = paragraphs(Look.NOTICE, [f"There was more than a mail can show. The rest is attached as {_OVERFLOW}."])
        frame = _quoted_size(self._write("html", letter, ()))
        excess = _quoted_size(self._write("html", letter, [*blocks, note], first_line)) - HTML_BYTES
        sizes = {
            at: _quoted_size(self._write("html", letter, [blocks[at]])) - frame
            for look in _CUT_FIRST
            for at in reversed(range(len(blocks)))
            if blocks[at].look is look
        }
        cut = set()
        for at, size in sizes.items():
            if excess > 0:
                cut.add(at)
                excess -= size
        # One huge block may have made room for the small ones that were cut before it.
        for at in reversed(sizes):
            if at in cut and excess + sizes[at] <= 0:
                cut.remove(at)
                excess += sizes[at]
        kept = [block for at, block in enumerate(blocks) if at not in cut]
        kept.insert(min(cut, default=len(kept)), note)
        return kept, [blocks[at] for at in sorted(cut)]


def page_text(page: Page) -> str:
    return Templates(None).render("mail/blocks.txt", blocks=page_blocks(page), compact=False).strip()


@lru_cache(maxsize=8)
def _quoted_size(text: str | bytes) -> int:
    quoted = binascii.b2a_qp(text.encode() if isinstance(text, str) else text)
    return len(quoted) + quoted.count(b"\n")


def _sent_size(part: Part) -> int:
    return _quoted_size(part.data) if part.content_type == _SVG else len(part.data) * 78 // 57  # A line of base64.


def _within_limit(mail: Rendered) -> Rendered:
    """Packs the pictures harder, zips the attachments, shrinks the pictures, and at the last leaves attachments out."""
    room = MAIL_BYTES - _quoted_size(mail.text) - _quoted_size(mail.html)
    images, attachments = list(mail.images), list(mail.attachments)

    def too_big() -> bool:
        return sum(map(_sent_size, images + attachments)) > room

    if images and too_big():
        from pbem.reports.raster import packed

        images = [replace(image, data=packed(image.data)) for image in images]
    if too_big():
        attachments = [_zipped(part) for part in attachments]
    while too_big() and (large := [at for at, part in enumerate(images) if len(part.data) > _LEAST_PNG_BYTES]):
        from pbem.reports.raster import shrunk

        at = max(large, key=lambda at: len(images[at].data))
        images[at] = replace(images[at], data=shrunk(images[at].data))
    while too_big() and attachments:
        mail = replace(mail, warning=f"The mail was too large to carry {attachments.pop().name}.")
    return replace(mail, images=tuple(images), attachments=tuple(attachments))


def _zipped(part: Part) -> Part:
    import zipfile

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as bundle:
        bundle.writestr(zipfile.ZipInfo(part.name), part.data, zipfile.ZIP_DEFLATED)
    return Part(f"{part.name}.zip", "application/zip", file.getvalue())
