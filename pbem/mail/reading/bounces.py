"""Reading a notice that a mail could not be delivered."""

import re

import msgspec

from pbem.mail.answers import blames_our_quota
from pbem.mail.limits import MAX_TEXT_BYTES, Unreadable
from pbem.mail.reading import mime
from pbem.mail.reading.automatic import from_mail_system
from pbem.mail.reading.headers import message_ids, read_headers

_MOST_IDS = 20
_FLAGS = re.IGNORECASE | re.MULTILINE
_ACTION = re.compile(r"^action:[ \t]*(\w+)", _FLAGS)
_NO_FAILURE = re.compile(r"\b(?:delay|delayed|warning|success|successful|relayed)\b|^delivered\b", _FLAGS)
_STILL_TRYING = re.compile(
    r"warning (?:message )?only|will be retried|has been delayed|will (?:keep|continue) t", _FLAGS
)
_RETURNED_ID = re.compile(r"^[> \t]{0,8}(?:x-original-|original-)?message-id:\s{0,20}(<[^<>\s]{1,900}>)", _FLAGS)
_RETURNED_SUBJECT = re.compile(r"^[> \t]{0,8}subject:(.*(?:\n[ \t].+){0,5})", _FLAGS)
_COPY_BEGINS = re.compile(r"^(?:received|return-path|message-id):|== pbem", _FLAGS)
_REASONS = (
    re.compile(r"^diagnostic-code:(?:[ \t]*[\w-]+;)?(.+(?:\n[ \t].+){0,5})", _FLAGS),
    re.compile(r"((?<![\w.:+-])5[0-5]\d[ -].+)"),
    re.compile(r"^(.{0,200}(?:unknown|not (?:exist|found|recogni[sz]ed)|no such|quota|is full|disabled).*)", _FLAGS),
    re.compile(r"^(.{0,200}limit for sending.*)", _FLAGS),
    re.compile(r"^(status:.+)", _FLAGS),
)


class Bounce(msgspec.Struct, frozen=True):
    message_ids: tuple[str, ...]
    """Of the mail that failed, the likeliest first. A notice may give none."""
    reason: str
    subjects: tuple[str, ...] = ()
    """That of the returned mail, then the notice's own. They have the code if a provider rewrote the id."""
    our_quota: bool = False
    """Our own provider sent it back, and nothing is wrong with the address."""


def read_bounce(raw: bytes) -> Bounce | None:
    """None for all but a final failure."""
    headers, fields = read_headers(raw), mime.header_fields(raw)
    if not from_mail_system(fields, headers.subject) or "feedback-report" in fields.get("content-type", [""])[0]:
        return None
    text = _all_text(raw)
    notice = _COPY_BEGINS.split(text, maxsplit=1)[0]
    if actions := {action.lower() for action in _ACTION.findall(notice)}:
        if not actions & {"failed", "failure", "expired"}:
            return None
    elif _NO_FAILURE.search(headers.subject.partition(":")[0]) or _STILL_TRYING.search(notice):
        return None
    # References would also name earlier mails of the thread, which did arrive.
    ids = [*_RETURNED_ID.findall(text), *fields.get("x-original-message-id", []), headers.in_reply_to]
    reason = next((match[1] for pattern in _REASONS if (match := pattern.search(notice))), "no reason given")
    subjects = (*map(mime.decode_words, _RETURNED_SUBJECT.findall(text)[:1]), headers.subject)
    failed = message_ids(" ".join(ids))[:_MOST_IDS] or headers.references[-1:]
    return Bounce(failed, mime.decode_words(reason)[:300], subjects, blames_our_quota(notice))


def _all_text(raw: bytes) -> str:
    """The notice, the delivery status and the returned mail, with the headers of each."""
    try:
        message = mime.parse(raw)
    except Unreadable:
        return mime.split(raw)[1][:MAX_TEXT_BYTES].decode(errors="replace")
    pieces = []
    for part in message.walk():
        if part is not message:
            pieces += [f"{name}: {value}" for name, value in part.items()]
        if part.get_content_maintype() in ("text", "multipart") and part.get_content_subtype() != "html":
            pieces.append(mime.text_of(part))
    return "\n".join(pieces)[:MAX_TEXT_BYTES].encode(errors="replace").decode()
