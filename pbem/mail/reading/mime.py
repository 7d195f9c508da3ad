"""Opening a mail within the limits, and finding the text in it."""

import binascii
import codecs
import re
from collections.abc import Iterator
from email import errors
from email.message import Message
from email.parser import BytesParser
from email.policy import Compat32

import msgspec

from pbem.mail import limits
from pbem.mail.reading import attachments
from pbem.mail.reading.charsets import to_text
from pbem.mail.reading.signed import smime_content

_BLANK_LINE = re.compile(rb"(?:\A|\n)\r?\n|\r\r")
_ENCODED_WORD = re.compile(r"=\?([^?\s]{1,40})\?([bq])\?([^?]{0,1000})\?=(?:\s+(?==\?))?", re.IGNORECASE)
_REACTION = "text/vnd.google.email-reaction+json"
_PROTECTED = re.compile(r"application/(?:pgp-encrypted|x-microsoft-rpmsg-message)")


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
    photo: bool = False
    winmail: bool = False
    sealed: bool = False
    """It is encrypted, or signed in a way that we can't open."""
    cut_short: bool = False
    reaction: bool = False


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
    message = _unsigned(message)
    found = Texts(cut_short=_is_cut_short(message))
    for part, is_alternative in _leaves(message):
        kind, name = part.get_content_type(), _file_name(part)
        is_attached = bool(name) or part.get_content_disposition() == "attachment"
        is_plain = kind.split()[0] == "text/plain" or kind.startswith("multipart/")
        found.photo |= attachments.is_photo(part, name)
        if kind == _REACTION or part.get_content_disposition() == "reaction":
            found.reaction = True
        elif _is_smime(part) or _PROTECTED.match(kind):
            found.sealed = True
        elif attachments.is_winmail(part, name):
            found.winmail = True
            found.documents += ["winmail.dat"] if attachments.packs_a_document(content(part)) else []
        elif part is not message and name.lower().endswith((".txt", ".text")):
            found.attached.append(part)
        elif kind == "text/html" and (not name or name.startswith("ATT0") or _is_shown_inline(part)):
            # Apple Mail sends the text that follows a photo as a nameless or ATT00001.htm attachment.
            found.html.append(part)
        elif is_plain and (part is message or not is_attached):
            found.plain.append(part)
        elif is_plain and "." not in name:
            found.attached.append(part)
        elif (is_attached or not is_alternative) and not _is_empty(part) and not attachments.is_harmless(part, name):
            found.documents.append(name or decode_words(kind.encode(errors="replace").decode()))
    return found


def _is_shown_inline(part: Message) -> bool:
    return part.get_content_disposition() != "attachment"


def _is_empty(part: Message) -> bool:
    return not (part.get_payload() if part.is_multipart() else content(part).strip())


def _is_smime(part: Message) -> bool:
    return part.get_content_type().endswith("pkcs7-mime") or _file_name(part).lower() == "smime.p7m"


def _unsigned(message: Message) -> Message:
    inside = smime_content(content(message)) if _is_smime(message) else None
    return parse(inside) if inside else message


def _is_cut_short(message: Message) -> bool:
    """Only the outermost part counts: if that is closed, the whole mail came."""
    if not message.is_multipart():
        content(message)  # A cut in base64 shows only when it is decoded.
    signs = (
        errors.CloseBoundaryNotFoundDefect,
        errors.StartBoundaryNotFoundDefect,
        errors.InvalidBase64LengthDefect,
        errors.InvalidBase64PaddingDefect,
    )
    return any(isinstance(defect, signs) for defect in message.defects)


def _leaves(part: Message, is_alternative: bool = False) -> Iterator[tuple[Message, bool]]:
    """Each part, and whether it is one of several forms of the same text. An attached mail is not entered."""
    if part.is_multipart() and part.get_content_maintype() == "multipart":
        for child in part.get_payload():
            assert isinstance(child, Message)
            yield from _leaves(child, part.get_content_subtype() == "alternative")
    else:
        yield part, is_alternative


def _file_name(part: Message) -> str:
    name = parameter(part, "filename", "content-disposition") or parameter(part, "name")
    return decode_words(name.encode(errors="replace").decode())


def _from_the_top(raw: bytes) -> bytes:
    """An editor may have put a byte order mark before a saved mail."""
    return raw.removeprefix(codecs.BOM_UTF8)
