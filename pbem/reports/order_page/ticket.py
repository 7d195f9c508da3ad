"""All that is private on an order page. It travels in the link's fragment, which a browser sends to no server."""

import base64
import zlib

import msgspec


class Ticket(msgspec.Struct, frozen=True, array_like=True):
    address: str
    """The judge's."""
    seat: str
    serial: int
    own: bool
    """The offer is his draft, and not the suggestion."""
    offer: tuple[str, ...]
    standing: tuple[str, ...]
    hand: tuple[str, ...]


def fragment(code: str, ticket: Ticket) -> str:
    """One word, packed because it stands in a plain-text mail.

    The code is left plain, so that it is hidden wherever codes are. The last letter is there because mail programs
    leave a closing dash out of a link.
    """
    return f"{code}.{packed(msgspec.json.encode(ticket))}z"


def packed(data: bytes, level: int = 9) -> str:
    return base64.urlsafe_b64encode(zlib.compress(data, level)).decode().rstrip("=")
