"""What a mail's headers say: who wrote it, what it answers, and whether a person wrote it at all."""

import email.utils
import hashlib
import re
from typing import Any

import msgspec

from pbem.kit.addresses import valid_address
from pbem.mail.reading.automatic import Bulk, bulk_mark, why_automatic
from pbem.mail.reading.mime import decode_words, header_fields, split

__all__ = ["Headers", "dmarc_passed", "fingerprint", "message_ids", "read_headers"]

_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_UNQUOTED_NAME = re.compile(r'([^<>@"]*|[^<>,;"]*)<([^<>]*)>')
_QUOTED_OR_COMMENT = re.compile(r'\\.|["()]|[^\\"()]+')
_IDENTITY = ("from", "to", "date", "subject", "message-id", "in-reply-to")
# A strict reading gives no address at all for one odd entry, and we must know of everyone who got a copy.
_LENIENT: dict[str, Any] = {"strict": False} if hasattr(email.utils, "supports_strict_parsing") else {}
_CHECKERS = {"gmail": r"mx\.google\.com", "fastmail": r"[\w.-]+\.messagingengine\.com"}


class Headers(msgspec.Struct, frozen=True, kw_only=True):
    sender: str
    """In lower case; "" if From is unusable or names several."""
    sender_name: str
    recipients: tuple[str, ...]
    subject: str
    message_id: str
    """Ids keep their angle brackets."""
    in_reply_to: str
    references: tuple[str, ...]
    automatic: str
    """Why no person wrote this mail; "" if one did."""
    bulk: Bulk | None = None
    """Set if nothing else makes it `automatic`, for a relay may mark a person's mail so."""


def read_headers(raw: bytes) -> Headers:
    fields = header_fields(raw)
    name, sender = _sender(fields)
    subject = decode_words(fields.get("subject", [""])[0])
    recipients = _mailboxes(fields.get("to", []) + fields.get("cc", []))
    automatic = why_automatic(fields, subject)
    bulk = None if automatic else bulk_mark(fields)
    return Headers(
        sender=sender,
        sender_name=name,
        recipients=tuple(dict.fromkeys(address.lower() for _, address in recipients if "@" in address)),
        subject=subject,
        message_id=_first_id(fields.get("message-id", [""])[0]),
        in_reply_to=_first_id(fields.get("in-reply-to", [""])[0]),
        references=message_ids(" ".join(fields.get("references", []))),
        automatic=automatic or (bulk.value if bulk else ""),
        bulk=bulk,
    )


def message_ids(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_ID.findall(text)))


def fingerprint(raw: bytes) -> str:
    """Leaves out what servers add or change on the way: trace headers and line endings."""
    fields = header_fields(raw)
    identity = [" ".join(fields.get(name, [""])[0].split()) for name in _IDENTITY]
    body = split(raw)[1].replace(b"\r", b"").rstrip()
    return hashlib.sha256("\n".join([*identity, ""]).encode() + body).hexdigest()


def dmarc_passed(raw: bytes, provider: str) -> bool:
    """Whether our own provider vouches for the sender's domain. `provider` is a preset, or a server's authserv-id."""
    fields = header_fields(raw)
    domain = _sender(fields)[1].partition("@")[2]
    checker = _CHECKERS.get(provider, re.escape(provider.lower()))
    # Anyone can write this header, but only below those of our provider. Fastmail alone writes several.
    for value in fields.get("authentication-results", [])[: None if provider == "fastmail" else 1]:
        clauses = [clause.split() for clause in _without_comments(value).lower().split(";")]
        if provider != "microsoft" and not re.fullmatch(checker, "".join(clauses[0][:1])):
            break
        if verdicts := [words for words in clauses if words and words[0].startswith("dmarc=")]:
            return bool(domain) and all(_passes(words, domain) for words in verdicts)
    return False


def _passes(verdict: list[str], domain: str) -> bool:
    """Gmail names the parent domain, whose policy it applied."""
    checked = [word.removeprefix("header.from=") for word in verdict if word.startswith("header.from=")]
    covered = any(domain == name or ("." in name and domain.endswith(f".{name}")) for name in checked)
    return verdict[0] == "dmarc=pass" and covered


def _without_comments(value: str) -> str:
    """Comments and quoted strings repeat what the sender said, which may be "; dmarc=pass"."""
    kept, depth, quoted = [], 0, False
    for token in _QUOTED_OR_COMMENT.findall(value):
        if token == '"' and not depth:
            quoted = not quoted
        elif token in "()" and not quoted:
            depth = max(0, depth + (1 if token == "(" else -1))
        elif not (depth or quoted):
            kept.append(token)
    return " ".join(kept)


def _first_id(value: str) -> str:
    return next(iter(message_ids(value) or message_ids(f"<{value}>")), "")


def _sender(fields: dict[str, list[str]]) -> tuple[str, str]:
    values = fields.get("from", [])
    if len(values) == 1 and (match := _UNQUOTED_NAME.fullmatch(values[0])):
        found = [(match[1], match[2].strip())]
    else:
        found = _mailboxes(values)
    if len(values) != 1 or len(found) != 1 or not valid_address(found[0][1]):
        return "", ""
    return decode_words(found[0][0]), found[0][1].lower()


def _mailboxes(values: list[str]) -> list[tuple[str, str]]:
    try:
        found = email.utils.getaddresses([", ".join(values)[:20_000]], **_LENIENT)
    except RecursionError:
        return []
    return [(name, address) for name, address in found if address and address.isprintable()]
