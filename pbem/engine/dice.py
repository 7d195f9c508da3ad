"""Dice that anyone can check: HMAC rolls under keys from a hash chain."""

import hashlib
import hmac
import itertools
from collections.abc import Callable
from functools import lru_cache, partial
from random import Random

import msgspec

Dice = Callable[[str, int, int], int]
"""Gives the face for a label, the count of earlier rolls under that label, and a number of sides."""

CHAIN_LENGTH = 1024


def face(key: bytes, label: str, count: int, sides: int) -> int:
    fair = 2**32 - 2**32 % sides
    for attempt in itertools.count():
        number = int.from_bytes(hmac.digest(key, f"{label}#{count}#{attempt}".encode(), "sha256")[:4])
        if number < fair:
            break
    return number % sides + 1


def keyed(key: bytes) -> Dice:
    return partial(face, key)


def commitment(key: bytes) -> bytes:
    return hashlib.sha256(key).digest()


class Chain(msgspec.Struct, frozen=True):
    """The keys for turns from `first_turn` on. Each hashes to the one before, the first to `end`."""

    seed: bytes
    first_turn: int = 0

    @classmethod
    def from_text(cls, text: str) -> "Chain":
        return cls(hashlib.sha256(text.encode()).digest())

    @property
    def end(self) -> bytes:
        return commitment(self.key(self.first_turn))

    @property
    def last_turn(self) -> int:
        return self.first_turn + CHAIN_LENGTH - 1

    @property
    def hidden_key(self) -> bytes:
        return self._derive("hidden")

    def key(self, turn: int) -> bytes:
        if not self.first_turn <= turn <= self.last_turn:
            raise ValueError(f"turn {turn} is outside the chain for turns {self.first_turn} to {self.last_turn}")
        return _links(self._derive("turns"))[self.last_turn - turn]

    def hidden_dice(self, turn: int) -> Dice:
        """One key serves every turn's hidden draws, so their labels carry the turn."""
        key = self.hidden_key
        return lambda label, count, sides: face(key, f"{turn}/{label}", count, sides)

    def rng(self, turn: int, seat: str) -> Random:
        """Chance for the computer player, from which no key can be worked out."""
        return Random(self._derive(f"computer/{turn}/{seat}"))

    def successor(self) -> "Chain":
        """The chain that takes over when this one is used up."""
        return Chain(self._derive("successor"), self.last_turn + 1)

    def _derive(self, purpose: str) -> bytes:
        return hmac.digest(self.seed, purpose.encode(), "sha256")


@lru_cache(maxsize=8)
def _links(root: bytes) -> list[bytes]:
    return list(itertools.accumulate(range(CHAIN_LENGTH - 1), lambda key, _: commitment(key), initial=root))
