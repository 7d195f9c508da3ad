"""A game written out line by line: its orders, and the dice, events and position that came of them.

It is replayed from its own orders, so only a change of rules can make it come out otherwise.
"""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from pbem.engine import RANDOM, Setup, Status, Table
from pbem.engine.dice import Chain
from pbem.engine.orders import Sheet
from pbem.engine.ruleset import AnyRuleset
from pbem.engine.selfplay import self_play
from pbem.engine.turn import digest, load, play_turn, save, table_for
from pbem.kit.setups import bind


class Ordered(NamedTuple):
    """All that people put into one turn."""

    sheets: dict[str, Sheet]
    replies: dict[str, str]


def computers_orders(ruleset: AnyRuleset, seed: str, most_turns: int, style: str = RANDOM) -> list[Ordered]:
    steps = self_play(ruleset, seed, dict.fromkeys(ruleset.setup.seats, style))
    next(steps)
    return [Ordered(step.sheets, {}) for _, step in zip(range(most_turns), steps, strict=False)]


def transcribe(ruleset: AnyRuleset, seed: str, turns: Iterable[Ordered]) -> Iterator[str]:
    chain = Chain.from_text(seed)
    table = table_for(chain, 0)
    saved = save(ruleset.start(table))
    yield f"seed {seed}"
    yield from _results(table, ruleset.status(load(ruleset, saved)))
    standing: dict[str, tuple[str, ...]] = {}
    for number, (sheets, replies) in enumerate(turns, 1):
        yield f"turn {number}"
        for seat in ruleset.setup.seats:
            sheet = sheets.get(seat, Sheet())
            if sheet.standing != standing.get(seat, ()):
                standing[seat] = sheet.standing
                yield f"  standing {seat}: {save(sheet.standing).decode()}"
            yield from (f"  order {seat}: {line}" for line in sheet.lines)
        yield from (f"  answer {id}: {choice}" for id, choice in replies.items())
        table = table_for(chain, number, replies)
        saved = play_turn(ruleset, saved, sheets, table)
        yield from _results(table, ruleset.status(load(ruleset, saved)))
    yield f"position {saved.decode()}"


def _results(table: Table, status: Status) -> Iterator[str]:
    for kind, rolls in (("draws", table.draws), ("dice", table.rolls)):
        if rolls:
            yield f"    {kind} " + ", ".join(f"{roll.label} d{roll.sides}={roll.face}" for roll in rolls)
    for entry in table.entries:
        fields = msgspec.json.decode(save(entry.event))
        secret = [f"(for {entry.only_for})"] if entry.only_for else []
        words = [fields.pop("type"), *secret, *(f"{name}={save(value).decode()}" for name, value in fields.items())]
        yield f"    {' '.join(words)}"
    yield f"    winner {status.outcome.winner}" if status.outcome else f"    next {' '.join(status.awaited)}"


def orders_in(lines: Iterable[str]) -> list[Ordered]:
    turns: list[Ordered] = []
    for line in lines:
        kind, _, rest = line.removeprefix("  ").partition(" ")
        whose, _, text = rest.partition(": ")
        if kind == "turn":
            last = turns[-1].sheets if turns else {}
            turns.append(Ordered({seat: Sheet((), sheet.standing) for seat, sheet in last.items()}, {}))
        elif kind == "answer":
            turns[-1].replies[whose] = text
        elif kind == "standing":
            turns[-1].sheets[whose] = Sheet((), msgspec.json.decode(text, type=tuple[str, ...]))
        elif kind == "order":
            sheet = turns[-1].sheets.get(whose, Sheet())
            turns[-1].sheets[whose] = Sheet((*sheet.lines, text), sheet.standing)
    return turns


def first_difference(ruleset: AnyRuleset, lines: list[str]) -> str:
    """Where a replay departs from the transcript, or ""."""
    place = "the start"
    try:
        # The position is read afresh, since the state may have gained a field with a default.
        position = save(load(ruleset, lines[-1].removeprefix("position ").encode())).decode()
        replayed = transcribe(ruleset, lines[0].removeprefix("seed "), orders_in(lines))
        for was, now in zip_longest((*lines[:-1], f"position {position}"), replayed, fillvalue=""):
            if was != now and was.startswith("position "):
                return "the last position differs"
            if was != now:
                return f"{place} had <{was.strip()}>, and now has <{now.strip()}>"
            place = was if was.startswith("turn ") else place
    except Exception as error:  # Changed rules can raise anything.
        return f"{place} can no longer be played ({error!r})"
    return ""


def write(file: Path, setup: Setup, lines: Iterable[str]) -> None:
    """Copies of the data files go beside it, named by their contents so that transcripts can share them."""
    copies = {name: f"data/{name}-{digest(text.encode())[:8]}.txt" for name, text in setup.files.items()}
    file.parent.mkdir(parents=True, exist_ok=True)
    for name, copy in copies.items():
        (file.parent / copy).parent.mkdir(exist_ok=True)
        (file.parent / copy).write_text(setup.files[name], encoding="utf-8")
    heading = f"setup {save(replace(setup, files=copies)).decode()}"
    file.write_text("".join(f"{line}\n" for line in (heading, *lines)), encoding="utf-8")


def read(file: Path) -> tuple[Setup, list[str]]:
    heading, *lines = file.read_text(encoding="utf-8").rstrip("\n").split("\n")
    setup = msgspec.json.decode(heading.removeprefix("setup "), type=Setup)
    files = {name: (file.parent / copy).read_text(encoding="utf-8") for name, copy in setup.files.items()}
    return replace(setup, files=files), lines


def differences(kind: type[AnyRuleset], edition: int) -> dict[str, str]:
    """For each transcript of that edition that comes with the ruleset: how a replay differs, or ""."""
    found = {}
    for file in sorted(kind.spec.transcripts.glob("*.txt")) if kind.spec.transcripts else ():
        setup, lines = read(file)
        if setup.edition == edition:
            found[file.name] = first_difference(bind(kind, setup), lines)
    return found
