"""What the host asks of a mailbox and of a sender."""

from collections.abc import Iterator, Mapping
from typing import Protocol, Self, TypeVar

import msgspec

from pbem.mail.limits import MAX_MESSAGE_BYTES

Key = TypeVar("Key")

BATCH_MAILS = 200


class TransportError(Exception):
    """Our account, quota or connection is at fault, so all mail must wait. The message says how to mend it."""


class Deferred(Exception):
    """This one mail can't go now, but may later."""


class Rejected(Deferred):
    """The server had nothing against the address, but did not take the mail. That is no fault of the recipient."""


class Refused(Exception):
    """This address takes no mail."""


class Incoming(msgspec.Struct, frozen=True):
    raw: bytes
    """Only the headers, if the mail is too big."""
    arrived: int
    junk: bool = False
    too_big: bool = False


class Batch(msgspec.Struct, frozen=True):
    """Store the mails and the cursor together. A batch may bring a new cursor and no mail."""

    mails: tuple[Incoming, ...]
    cursor: str
    warning: str = ""
    """What could not be fetched, though the rest could."""


class Watch(Protocol):
    """Tells of the mail that comes to a mailbox, and fetches none. Raises TransportError once it is cut off."""

    def wait(self, seconds: float, bell: int) -> bool:
        """For at most that long, or until the file descriptor `bell` can be read. True if mail may have come."""

    def renew(self) -> None:
        """Keeps it alive. Call it every few minutes, and fetch afterwards, as it may swallow news."""

    def close(self) -> None: ...


class Mailbox(Protocol):
    def watch(self) -> Watch: ...

    def fetch(self, cursor: str, since: int) -> Iterator[Batch]:
        """The mail that is new after the cursor, which is "" at first, and that arrived at `since` or later."""


class Sender(Protocol):
    """Connects when first used, and hangs up at the end of the `with` block."""

    def __enter__(self) -> Self: ...

    def __exit__(self, *exception: object) -> None: ...

    def send(self, raw: bytes, to: str) -> None: ...

    def check(self) -> None:
        """Connects and logs in, sending nothing."""


def in_batches(sizes: Mapping[Key, int]) -> Iterator[list[Key]]:
    """Groups mails, in order, so that a group never takes more memory than the biggest mail may."""
    group: list[Key] = []
    total = 0
    for key, size in sizes.items():
        if group and (len(group) == BATCH_MAILS or total + size > MAX_MESSAGE_BYTES):
            yield group
            group, total = [], 0
        group.append(key)
        total += size
    if group:
        yield group
