"""Taking the text out of signed mail. No signature is checked: the reply code proves the sender."""

import re

from pbem.mail import limits

_CLEARSIGNED = "-----BEGIN PGP SIGNED MESSAGE-----"
_ARMOUR_HEADERS = re.compile(r"\n(?:(?:Hash|Charset): .*\n)*")
_SIGNATURE = re.compile(
    r"^-----BEGIN PGP SIGNATURE-----\n(?:(?:\w+: .*|[\w+/=]*)\n)*+(?:-----END PGP .*)?", re.MULTILINE
)
_MOST_CONTROL_BYTES = 20_000


def smime_content(data: bytes) -> bytes | None:
    """The mail inside an opaque S/MIME signature. None if it is encrypted or damaged."""
    from asn1crypto.cms import ContentInfo

    limits.enforce(len(data), limits.MAX_SIGNED_BYTES, "bytes inside its S/MIME wrapping")
    # Each small piece of ASN.1 needs such a byte for its length, and the library is slow over a heap of pieces.
    if len(data) - len(data.translate(None, bytes(range(9)))) > _MOST_CONTROL_BYTES:
        return None
    try:
        wrapping = ContentInfo.load(data)
        if wrapping["content_type"].native != "signed_data":
            return None
        content = wrapping["content"]["encap_content_info"]["content"].native
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None
    return content if isinstance(content, bytes) else None


def without_pgp_armour(text: str) -> str:
    before, signed, rest = f"\n{text}".partition(f"\n{_CLEARSIGNED}")
    if not signed:
        return text
    rest = _SIGNATURE.sub("", _ARMOUR_HEADERS.sub("\n", rest, count=1), count=1)
    return before + rest.replace("\n- ", "\n")
