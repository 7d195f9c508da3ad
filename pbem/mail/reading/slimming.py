"""A small copy of a mail, to keep once it has been handled."""

import base64
import re
from email.message import Message

from pbem.mail import limits
from pbem.mail.reading import mime

_CONTENT_HEADERS = re.compile(rb"^content-(?:type|transfer-encoding|length)[ \t]*:.*\n(?:[ \t].*\n)*", re.I | re.M)
_EMBEDDED_FILE = re.compile(rb"(?<=;base64,)[A-Za-z0-9+/=\r\n]{200,}")
_SMALL_BYTES = 8_000


def slim(raw: bytes) -> bytes:
    """The headers and the texts; or the headers alone, if the mail is past a limit."""
    if len(raw) <= _SMALL_BYTES:
        return raw
    head = _CONTENT_HEADERS.sub(b"", b"\n".join([*mime.split(raw)[0].splitlines(), b""]))
    try:
        texts = mime.texts(mime.parse(raw))
    except limits.Unreadable:
        return head + b"\n"
    html = _copies(texts.html, "text/html")
    # Long HTML is mostly the quote of our own mail, and the plain text says the same.
    if sum(map(len, html)) > _SMALL_BYTES and any(mime.content(part).strip() for part in texts.plain):
        html = []
    parts = [
        *_copies(texts.plain, "text/plain"),
        *html,
        *_copies(texts.attached, "text/plain; name=attached.txt"),
    ]
    opening = head + b'Content-Type: multipart/mixed; boundary="=_slim"\n'
    return b"\n--=_slim\n".join([opening, *parts]) + b"\n--=_slim--\n"


def _copies(parts: list[Message], content_type: str) -> list[bytes]:
    """They are not encoded where that can be helped, so that they compress well."""
    copies, room = [], limits.MAX_TEXT_BYTES
    for part in parts:
        text = _EMBEDDED_FILE.sub(b"", mime.text_of(part).encode())
        if (room := room - len(text)) < 0:
            break
        flow = "".join(
            f"; {name}={value}"
            for name, value in (("format", "flowed"), ("delsp", "yes"))
            if mime.parameter(part, name).lower() == value
        )
        encoding, body = ("base64", base64.encodebytes(text)) if b"--=_slim" in text else ("8bit", text)
        head = f"Content-Type: {content_type}; charset=utf-8{flow}\nContent-Transfer-Encoding: {encoding}\n\n"
        copies.append(head.encode() + body)
    return copies
