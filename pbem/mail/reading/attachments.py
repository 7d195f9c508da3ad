"""Which of the parts that we can't read may hold orders, and which are only what everyday mail carries."""

import re
from email.message import Message
from itertools import islice

from pbem.mail.limits import MAX_MIME_PARTS
from pbem.mail.reading.charsets import to_text

_HARMLESS_KIND = re.compile(
    r"(?:image|video)/|text/(?:(?:x-)?vcard|directory|calendar)$"
    r"|application/(?:(?:x-)?pkcs7-signature|pgp-(?:signature|keys)|applefile|ics)$"
)
_HARMLESS_NAME = re.compile(
    r"\.(?:png|jpe?g|gif|bmp|webp|hei[cf]|tiff?|svg|[ew]m[fz]|mov|mp4|vcf|ics|p7s|sig)$|^signature\.asc$",
    re.I,
)
# Some programs number a file that they have seen before.
_OUR_NAME = re.compile(r"(?:board\.svg|the-rest(?: ?\(\d+\))?\.html)(?:\.zip)?", re.IGNORECASE)
_OUR_ID = re.compile(r"<pbem\.[a-z2-7]{16}@", re.IGNORECASE)
_PHOTO_NAME = re.compile(r"\.(?:png|jpe?g|webp|hei[cf]|mov|mp4)$", re.IGNORECASE)
_OUR_PICTURE_ID = re.compile(r"<[0-9a-f]{24}@")
# In winmail.dat, one attribute opens each file and another names it (MS-OXTNEF).
_PACKED_FILE = b"\x02\x02\x90\x06\x00"
_PACKED_NAME = re.compile(rb"\x02\x10\x80\x01\x00.\0\0\0([^\0]{1,255})", re.DOTALL)


def is_harmless(part: Message, name: str) -> bool:
    if part.is_multipart():
        attached = part.get_payload(0)
        return isinstance(attached, Message) and bool(_OUR_ID.match(attached.get("message-id", "")))
    return bool(
        _HARMLESS_KIND.match(part.get_content_type()) or _HARMLESS_NAME.search(name) or _OUR_NAME.fullmatch(name)
    )


def is_photo(part: Message, name: str) -> bool:
    """Or any other picture or video, except those of ours that come back in a quote."""
    is_ours = _OUR_PICTURE_ID.match(part.get("content-id", "")) or _OUR_NAME.fullmatch(name)
    return not is_ours and (part.get_content_maintype() in ("image", "video") or bool(_PHOTO_NAME.search(name)))


def is_winmail(part: Message, name: str) -> bool:
    return part.get_content_type().endswith("ms-tnef") or name.lower() == "winmail.dat"


def packs_a_document(winmail: bytes) -> bool:
    """Mostly it holds only the formatting of the text, and the logo of a signature."""
    names = (to_text(found[1]) for found in islice(_PACKED_NAME.finditer(winmail), MAX_MIME_PARTS))
    return winmail.count(_PACKED_FILE) > sum(bool(_HARMLESS_NAME.search(name)) for name in names)
