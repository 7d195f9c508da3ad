"""Opening a mail within the limits, and finding the text in it."""

import binascii
import codecs
import re
from collections.abc import Iterator
from email.message import Message
from email.parser import BytesParser
from email.policy import Compat32

import msgspec

from pbem.mail import limits
from pbem.mail.reading.charsets import to_text

_BLANK_LINE = re.compile(rb"(?:\A|\n)\r?\n|\r\r")
_ENCODED_WORD = re.compile(r"=\?([^?\s]{1,40})\?([bq])\?([^?]{0,1000})\?=(?:\s+(?==\?))?", re.IGNORECASE)
_DOCUMENTS = (".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf", ".xls", ".xlsx", ".ods", ".zip", "winmail.dat")


class _AsWritten(Compat32):
    """The newer policies raise on headers that real programs write."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        # The library takes quadratic time over a long list of parameters.
        return value[:1000].strip()


class Texts(msgspec.Struct):
    """The parts of a mail in which someone may have typed."""

    plain: list[Message] = []
    html: list[Message] = []
    attached: list[Message] = []
    documents: list[str] = []
    """The names of attachments that may hold orders, but that we can't read."""


def split(raw: bytes) -> tuple[bytes, bytes]:
    """The header block and the body."""
    head, *body = _BLANK_LINE.split(_from_the_top(raw), maxsplit=1)
    return head[: limits.MAX_HEADER_BYTES], b"".join(body)


def header_fields(raw: bytes) -> dict[str, list[str]]:
    """Each header's unfolded values, from the top down, under its name in lower case."""
    head = split(raw[: limits.MAX_HEADER_BYTES])[0]
    fields: dict[str, list[str]] = {}
    for line in re.sub(rb"(?:\r\n?|\n)(?=[ \t])", b"", head).splitlines():
        name, colon, value = to_text(line).partition(":")
        if colon:
            fields.setdefault(name.strip().lower(), []).append(value.strip())
    return fields


def decode_words(value: str) -> str:
    """A header's text as one printable line."""

    def decoded(word: re.Match[str]) -> str:
        data = word[3].encode()
        try:
            data = binascii.a2b_base64(data + b"==") if word[2] in "bB" else binascii.a2b_qp(data, header=True)
        except binascii.Error:
            return word[0]
        return to_text(data, word[1].partition("*")[0])

    text = _ENCODED_WORD.sub(decoded, value[: limits.MAX_LINE_CHARS])
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def parse(raw: bytes) -> Message:
    limits.enforce(len(raw), limits.MAX_MESSAGE_BYTES, "bytes")
    limits.enforce(max(raw.count(b"\n"), raw.count(b"\r")), limits.MAX_MESSAGE_LINES, "lines of data")
    parts = 0

    class Part(Message):
        """Stops the parser as soon as a limit is passed."""

        depth = 0

        def attach(self, payload: "Message | str") -> None:
            nonlocal parts
            assert isinstance(payload, Part)
            parts += 1
            payload.depth = self.depth + 1
            limits.enforce(parts, limits.MAX_MIME_PARTS, "parts")
            limits.enforce(payload.depth, limits.MAX_MIME_DEPTH, "levels of parts within parts")
            super().attach(payload)

        def get_boundary(self, failobj: object = None) -> str | None:  # type: ignore[override]
            return parameter(self, "boundary").rstrip() or None

    return BytesParser(Part, policy=_AsWritten()).parsebytes(_from_the_top(raw))


def parameter(part: Message, name: str, header: str = "content-type") -> str:
    try:
        value = part.get_param(name, "", header)
    except (TypeError, ValueError):
        return ""
    return value[2] if isinstance(value, tuple) else value


def content(part: Message) -> bytes:
    try:
        data = part.get_payload(decode=True)
    except ValueError:
        return b""
    return data if isinstance(data, bytes) else b""


def text_of(part: Message) -> str:
    return to_text(content(part), parameter(part, "charset"))


def texts(message: Message) -> Texts:
    found = Texts()
    for part in _leaves(message):
        kind, name = part.get_content_type(), _file_name(part)
        if part is not message and name.lower().endswith((".txt", ".text")):
            found.attached.append(part)
        elif name.lower().endswith(_DOCUMENTS):
            found.documents.append(name)
        elif kind == "text/html":
            # Apple Mail sends the text that follows a photo as a nameless or ATT00001.htm attachment.
            if not name or name.startswith("ATT0") or part.get_content_disposition() != "attachment":
                found.html.append(part)
        elif kind.split()[0] == "text/plain" or kind.startswith("multipart/"):
            if part is message or not (name or part.get_content_disposition() == "attachment"):
                found.plain.append(part)
            elif "." not in name:
                found.attached.append(part)
    return found


def _leaves(part: Message) -> Iterator[Message]:
    """A mail attached to this one is not entered: nobody typed it just now."""
    if not part.is_multipart():
        yield part
    elif part.get_content_maintype() == "multipart":
        for child in part.get_payload():
            assert isinstance(child, Message)
            yield from _leaves(child)


def _file_name(part: Message) -> str:
    name = parameter(part, "filename", "content-disposition") or parameter(part, "name")
    return decode_words(name.encode(errors="replace").decode())


def _from_the_top(raw: bytes) -> bytes:
    """An editor may have put a byte order mark before a saved mail."""
    return raw.removeprefix(codecs.BOM_UTF8)
