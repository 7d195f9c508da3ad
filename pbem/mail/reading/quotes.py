"""Sorting rows by their look: typed, signature, or quoted."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from pbem.mail.marker import MARKER
from pbem.mail.reading.introductions import Form, introduction
from pbem.mail.reading.rows import Orders, Role, Row, wording

# Its first words are enough, since a client may wrap it.
_MARKER = re.compile(r"(?:== ?)?" + re.escape(" ".join(MARKER.split()[1:5])), re.IGNORECASE)
_GLUED_ATTRIBUTION = re.compile(
    r"(?<=[^\s-])(?: ?-{2,9} ?| ?)(?=On [A-Z\d].{0,40}\d:\d\d.{0,150}(?:wrote:|<|@\S{1,80}>)$)(?=.{0,40}\b20\d\d\b)"
)
_SIGN_OFF = re.compile(
    r"(?:sent (?:from|via|with|using)|get (?:outlook|bluemail)"
    r"|(?:envoyé|enviado|inviato) (?:de|depuis|desde|par|do|dal?)"
    r"|(?:verzonden|verstuurd) (?:vanaf|met)|skickat från|sendt fra|wysłane z|отправлено (?:с|из)) .{1,70}"
    r"|(?:von meinem|gesendet (?:von|mit)) .{1,60}|.{0,20}から送信|发自我的.{1,20}",
    re.IGNORECASE,
)
_FOOTER = re.compile(
    r"\W{0,5}(?:(?:confidentiality|legal|privacy|important) (?:notice|note|statement|disclaimer)|disclaimer\b"
    r"|(?:\w{1,15}: )?(?:this|the (?:information|contents?) \D{1,30}this) (?:e-?mail|message|communication"
    r"|transmission)\b.{0,200}(?:confiden|privileg|intended|attachment|virus|scanned|may contain)"
    r"|if you (?:are not the intended|have received this)|please consider the environment"
    r"|diese e-?mail .{0,80}vertraulich|ce (?:message|courriel) et)",
    re.IGNORECASE,
)
_LOOK_AHEAD = 12


def is_marker(row: Row) -> bool:
    return bool(_MARKER.match(row.text))


def unglued(rows: list[Row]) -> list[Row]:
    """Yahoo runs what was typed, its "On ... wrote:" and the quote into one line."""
    return [part for row in rows for part in (_parts(row) if "pbem:" in row.text or "On " in row.text else [row])]


def _parts(row: Row) -> list[Row]:
    marker = _MARKER.search(row.text)
    cut = marker.start() if marker else len(row.text)
    texts = [*_GLUED_ATTRIBUTION.split(row.text[:cut].rstrip(), maxsplit=1), row.text[cut:]]
    return [replace(row, text=text) for text in texts if text]


def mark_quotes(rows: list[Row], orders: Orders, sent: str) -> int:
    """Returns how many mails are introduced above our own. `sent` is the wording of ours."""
    marker = next((at for at, row in enumerate(rows) if is_marker(row)), len(rows))
    introductions = list(_introductions(rows, orders, marker, sent))
    for start, end, _ in introductions:
        for row in rows[start:end]:
            row.role = Role.INTRODUCTION
    unmarked = [end for _, end, form in introductions if _opens_unmarked_quote(rows, end, form)]
    unmarked += [at for at, row in enumerate(rows) if not row.depth and is_marker(row)]
    first = min(unmarked, default=len(rows))
    for at, row in enumerate(rows):
        if row.role is Role.TYPED and (row.depth or at >= first):
            row.role = Role.QUOTED
    return (
        sum(start < marker and form is not Form.RULE for start, _, form in introductions) if marker < len(rows) else 1
    )


def _introductions(rows: list[Row], orders: Orders, marker: int, sent: str) -> Iterator[tuple[int, int, Form]]:
    at = 0
    while at < len(rows):
        # Table talk in our own mail can look like anything.
        is_ours = at >= marker and (key := wording(rows[at].text)) and key in sent
        if rows[at].text and not is_ours and (found := introduction(rows[at : at + _LOOK_AHEAD], orders)):
            form, length = found
            yield at, at + length, form
            at += length
        else:
            at += 1


def _opens_unmarked_quote(rows: list[Row], end: int, form: Form) -> bool:
    if rows[end - 1].depth:
        return False
    for at in range(end, len(rows)):
        row = rows[at]
        if row.depth:
            return False
        if row.role is Role.INTRODUCTION:
            return any(between.text for between in rows[end:at])
        # People do type between "On ... wrote:" and a marked quote.
        if row.text and form is not Form.ATTRIBUTION:
            break
    return True


def mark_signatures(rows: list[Row], orders: Orders) -> None:
    """A signature or legal footer lasts until the next quote. "Sent from my phone" is only itself."""
    signing = False
    for at, row in enumerate(rows):
        if row.role is not Role.TYPED:
            signing = signing and not row.text
            continue
        signing = signing or row.signs_off or _opens_footer(rows[at : at + _LOOK_AHEAD], orders)
        if signing or _SIGN_OFF.fullmatch(row.text):
            row.role = Role.SIGNATURE


def _opens_footer(rows: list[Row], orders: Orders) -> bool:
    """Someone may type the like himself, but then an order follows."""
    first, second = rows[0].text, next((row.text for row in rows[1:] if row.text), "")
    looks_so = first == "--" or (first and _FOOTER.match(f"{first[:300]} {second[:300]}"))
    return bool(looks_so) and not orders.any_in(second)
