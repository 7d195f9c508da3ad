"""The published record of a game's dice, and the check that anyone can make of it."""

from collections.abc import Iterator
from typing import Annotated, Generic, NamedTuple, TypeVar

from msgspec import Meta, Struct

from pbem.engine.dice import CHAIN_LENGTH, commitment, face

MOST_SIDES = 2**32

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


def discrepancies(proof: Proof[TurnProof]) -> Iterator[str]:
    for number, chain in enumerate(proof.chains, 1):
        if chain.hidden_key and commitment(bytes.fromhex(chain.hidden_key)).hex() != chain.hidden_commitment:
            yield f"The hidden key of chain {number} is not the one that was committed to."
    if [turn.number for turn in proof.turns] != list(range(len(proof.turns))):
        yield "Turns are missing, repeated or out of order."
    for turn in proof.turns:
        yield from (f"Turn {turn.number}: {fault}." for fault in _turn_faults(turn, proof.chains))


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
