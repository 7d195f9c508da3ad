"""A mail as the referee sees it: a few headers, and a way to ask what was typed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pbem.store.records import Handling


class Writing(NamedTuple):
    lines: Sequence[str] = ()
    doubts: Sequence[str] = ()
    passed_over: Sequence[str] = ()
    """Orders in a signature, or in the quote of some other mail."""
    kept: Sequence[str] = ()
    """If he edited the quoted suggestion, the lines of it that he left standing."""
    asides: Sequence[tuple[str, str]] = ()
    """Words that may be his and new, outside the typed lines, each with where it was found."""
    overtaken: bool = False
    """It was set aside and is now tried again, but he has written since."""
    paragraph_starts: Sequence[int] = ()
    """Indexes of the lines that a blank line or a quote parts from the line before. Never 0."""
    unconfirmed: bool = False
    """A program may have written it, so it must not touch his draft before he has said yes."""
    has_photo: bool = False
    remarks: Sequence[tuple[Sequence[str], str]] = ()
    """Suggested orders that he quoted, with the words of his that stand directly beneath them."""
    beneath: Sequence[tuple[str, str]] = ()
    """A short quote of other words of ours, and the line of his directly beneath it."""


Reader = Callable[[str, Sequence[str], Callable[[str], bool]], Writing]
"""It is given the text that we sent, the orders offered in it, and a test for orders."""

Verdict = tuple[Handling, str]

NOT_READ = "nothing in it was read: "
"""Begins the remark on a mail that was answered only with a refusal."""

_MOST_REFERENCES = 8


@dataclass(frozen=True, kw_only=True)
class Received:
    arrival: int
    sender: str
    recipients: Sequence[str]
    subject: str
    message_id: str
    in_reply_to: str
    references: Sequence[str]
    junk: bool
    vouched: bool
    """It passed whatever check of the sender's domain the host requires."""
    read: Reader

    @property
    def thread(self) -> dict[str, Any]:
        references = (*self.references[-_MOST_REFERENCES:], self.message_id)
        return {"in_reply_to": self.message_id, "references": tuple(filter(None, references))}
