"""Writing a mail as standard 7-bit MIME.

The `email` package would take longer over the pictures than the game takes over the turn, and spoils long ids.
"""

import base64
import binascii
import hashlib
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from email.header import Header
from email.utils import format_datetime
from functools import lru_cache
from urllib.parse import quote

import msgspec

from pbem.kit.addresses import valid_address

_MOST_REFERENCES = 10
_ID = re.compile(r"<?([!-;=?-~]{1,900})>?")
_FILE_NAME = re.compile(r"[\w.@-]{1,200}", re.ASCII)


class File(msgspec.Struct, frozen=True):
    name: str
    content_type: str
    data: bytes


class Outgoing(msgspec.Struct, frozen=True, kw_only=True):
    sender: str
    sender_name: str = ""
    to: str
    to_name: str = ""
    subject: str
    message_id: str
    """Ids may come with or without their angle brackets."""
    date: int
    in_reply_to: str = ""
    references: Sequence[str] = ()
    text: str
    html: str = ""
    images: Sequence[File] = ()
    """The HTML shows each with src="cid:NAME", which is given an id of its own."""
    attachments: Sequence[File] = ()
    is_answer: bool = False


def compose(mail: Outgoing) -> bytes:
    """The same mail always gives the same bytes."""
    body = _text("plain", mail.text)
    if mail.html:
        body = _multipart("alternative", [body, _page(mail)])
    files = mail.attachments if mail.html else (*mail.images, *mail.attachments)
    body = _multipart("mixed", [body, *(_file(file, "attachment") for file in files)])
    headers = "".join(f"{name}: {value}\n" for name, value in _headers(mail) if value)
    return (headers.encode("ascii") + body).replace(b"\n", b"\r\n")


def _page(mail: Outgoing) -> bytes:
    """A phone shows an old picture if its Content-ID repeats. The id is a hash, as the Message-ID is a secret."""
    html, images = mail.html, []
    for image in mail.images:
        digest = hashlib.sha256(f"{mail.message_id} {image.name}".encode()).hexdigest()
        content_id = f"{digest[:24]}@{mail.sender.rpartition('@')[2]}"
        html = html.replace(f'src="cid:{image.name}"', f'src="cid:{content_id}"')
        images.append(f"Content-ID: <{content_id}>\n".encode() + _file(image, "inline"))
    return _multipart("related", [_text("html", html), *images], '; type="text/html"')


def _headers(mail: Outgoing) -> Iterator[tuple[str, str]]:
    thread = list(dict.fromkeys(filter(None, map(_bracketed, (*mail.references, mail.in_reply_to)))))
    del thread[1 : 1 - _MOST_REFERENCES]
    yield "From", _mailbox(mail.sender_name, mail.sender)
    yield "Reply-To", _mailbox(mail.sender_name, mail.sender)  # Gmail puts the login in From.
    yield "To", _mailbox(mail.to_name, mail.to)
    yield "Subject", _subject(_one_line(mail.subject))
    yield "Date", format_datetime(datetime.fromtimestamp(mail.date, UTC))
    yield "Message-ID", _bracketed(mail.message_id)
    yield "In-Reply-To", _bracketed(mail.in_reply_to)
    yield "References", "\n ".join(thread)
    yield "Auto-Submitted", "auto-replied" if mail.is_answer else "auto-generated"
    yield "X-Auto-Response-Suppress", "DR, RN, NRN, OOF, AutoReply"  # "All" would suppress bounces too.
    yield "MIME-Version", "1.0"


def _bracketed(id: str) -> str:
    match = _ID.fullmatch(id)
    return f"<{match[1]}>" if match else ""


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _needs_encoding(text: str) -> bool:
    # A reader would decode "=?...?=", and so let a line break back in.
    return not text.isascii() or "=?" in text or len(text) > 900


def _encoded(text: str) -> str:
    return Header(text, "utf-8", header_name="Subject").encode(maxlinelen=76)


def _subject(text: str) -> str:
    return _encoded(text) if _needs_encoding(text) else text


def _mailbox(name: str, address: str) -> str:
    if not valid_address(address):
        raise ValueError(f"{address!r} is not a mail address.")
    name = _one_line(name[:100]).replace("=?", "= ?")
    if _needs_encoding(name):
        return f"{_encoded(name)}\n <{address}>"
    escaped = re.sub(r'["\\]', r"\\\g<0>", name)
    return f'"{escaped}" <{address}>' if name else address


def _text(subtype: str, text: str) -> bytes:
    data = re.sub(r"\r\n?", "\n", text).removesuffix("\n").encode(errors="replace") + b"\n"
    head = f"Content-Type: text/{subtype}; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n"
    return head.encode() + binascii.b2a_qp(data)


@lru_cache(maxsize=8)
def _file(file: File, disposition: str) -> bytes:
    """The reports of one turn carry the same pictures."""
    escaped = quote(_one_line(file.name[:70]), safe="@")
    name = f'filename="{file.name}"' if _FILE_NAME.fullmatch(file.name) else f"filename*=utf-8''{escaped}"
    head = f"Content-Type: {_one_line(file.content_type)}\nContent-Disposition: {disposition};\n {name}\n"
    if file.content_type == "image/svg+xml":  # It is text, and so a fifth shorter this way.
        return f"{head}Content-Transfer-Encoding: quoted-printable\n\n".encode() + binascii.b2a_qp(file.data)
    return f"{head}Content-Transfer-Encoding: base64\n\n".encode() + base64.encodebytes(file.data)


def _multipart(subtype: str, parts: list[bytes], parameters: str = "") -> bytes:
    if len(parts) == 1:
        return parts[0]
    # Neither quoted-printable nor base64 can hold "=_".
    boundary = f"=_pbem_{subtype}"
    head = f'Content-Type: multipart/{subtype}; boundary="{boundary}"{parameters}\n'
    return f"\n--{boundary}\n".encode().join([head.encode(), *parts]) + f"\n--{boundary}--\n".encode()
