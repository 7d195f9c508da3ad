"""The published record of a game's dice, and the check that anyone can make of it."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Annotated, Generic, NamedTuple, TypeVar

from msgspec import Meta, Struct

from pbem.engine.dice import CHAIN_LENGTH, commitment, face

MOST_SIDES = 2**32
PREDICTABLE = "The game was started from a chosen seed: anyone who knows it could foresee the dice."

Hex = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Count = Annotated[int, Meta(ge=0)]
Turns = TypeVar("Turns")


class Die(NamedTuple):
    label: str
    repeat: Count
    """How many dice fell before it under the same label in the same turn."""
    sides: Annotated[int, Meta(ge=1, le=MOST_SIDES)]
    face: int


class ChainProof(Struct, frozen=True):
    first_turn: Count
    end: Hex
    hidden_commitment: Hex
    hidden_key: Hex | None
    """None until the game is over."""


class TurnProof(Struct, frozen=True):
    number: Count
    chain: Count
    key: Hex
    rolls: list[Die]
    draws: list[Die]
    label: str = ""
    """The turn as its players know it. This and the fields below are missing from the files of release 0.1.0."""
    tally: str = ""
    """A digest of all its dice, which shows that none was dropped from the list."""
    log: str = ""
    """A digest of the story and the log on its page, which tell the same dice in words."""


class Proof(Struct, Generic[Turns], frozen=True):
    """The archive reads its turns raw, so as to add one without decoding the others."""

    game: str
    predictable: bool
    chains: list[ChainProof]
    turns: list[Turns]


def distance(key: str, end: str) -> int | None:
    """How many times the key must be hashed to give the end of a chain, if it is in that chain."""
    link, goal = bytes.fromhex(key), bytes.fromhex(end)
    for hashes in range(1, CHAIN_LENGTH + 1):
        link = commitment(link)
        if link == goal:
            return hashes
    return None


def tally_of(key: str, dice: Iterable[Die]) -> str:
    lines = (key, *(f"{die.label}#{die.repeat}#{die.sides}" for die in dice))
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


def located(turn: TurnProof, fault: str) -> str:
    """The number is that of the turn's page, and the label is what its players call it."""
    return f"Turn {turn.number}: {fault}{f' ({turn.label})' if turn.label else ''}."


def discrepancies(proof: Proof[TurnProof]) -> Iterator[str]:
    for number, chain in enumerate(proof.chains, 1):
        if chain.hidden_key and commitment(bytes.fromhex(chain.hidden_key)).hex() != chain.hidden_commitment:
            yield f"The hidden key of chain {number} is not the one that was committed to."
    displaced = [number for number, turn in enumerate(proof.turns) if turn.number != number]
    if displaced:
        yield f"Turns are missing, repeated or out of order: turn {displaced[0]} is not in its place."
    is_tallied = any(turn.tally for turn in proof.turns)
    for turn in proof.turns:
        yield from (located(turn, fault) for fault in _turn_faults(turn, proof.chains))
        if is_tallied and turn.tally != tally_of(turn.key, [*turn.rolls, *turn.draws]):
            yield located(turn, "dice were removed from its list, or added to it")


def _turn_faults(turn: TurnProof, chains: list[ChainProof]) -> Iterator[str]:
    if turn.chain >= len(chains):
        yield "its chain was never published"
        return
    chain = chains[turn.chain]
    if distance(turn.key, chain.end) != turn.number - chain.first_turn + 1:
        yield "its key is not the one that was committed to"
    yield from _dice_faults(turn.rolls, turn.key, "")
    if chain.hidden_key:
        yield from _dice_faults(turn.draws, chain.hidden_key, f"{turn.number}/")
    elif turn.draws:
        yield "its hidden draws are shown without their key"


def _dice_faults(dice: list[Die], key: str, prefix: str) -> Iterator[str]:
    seen: dict[str, int] = {}
    for die in dice:
        if die.repeat != seen.get(die.label, 0):
            yield f"a roll for {die.label!r} was skipped or used twice"
        seen[die.label] = die.repeat + 1
        due = face(bytes.fromhex(key), prefix + die.label, die.repeat, die.sides)
        if due != die.face:
            yield f"the d{die.sides} for {die.label!r} shows {die.face}, but the key gives {due}"
