"""How much of what newcomers type is understood. docs/wording.md has the figures and the method."""

import json
import tempfile
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path

from pbem.engine.orders import texts
from pbem.mail.reading.typed import typed_lines
from pbem.referee.games.sitting import Sitting
from pbem.referee.incoming import conversation, understanding
from pbem.referee.incoming.doubts import raise_doubts
from pbem.referee.incoming.english.agreement import ASK_FOR_OK
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.kinds import reads_as_order
from pbem.referee.incoming.received import Writing
from pbem.referee.incoming.settling import settle
from pbem.store.records import Purpose
from tests.harness import Host, fresh_mail

SAMPLES = Path(__file__).parent / "wording_samples"


class _Unsent(Exception):
    """Rolls back what one line did, so that it uses up no daily share of the next."""


def exchange_for(host: Host, game: str, typed: str) -> Exchange:
    """A reply to the game's last report, read but not yet settled."""
    desk, person = Sitting(host.home.desk()), host.store.person_at(host.ann.address)
    assert person
    report = host.store.outbox.last(game=game, person=person.id, purpose=Purpose.REPORT)
    exchange = Exchange(desk, person, report)
    assert report
    raw = bytes(fresh_mail(host.ann.address, typed))
    mail = typed_lines(raw, report.text.decode(), texts(report.offer or ()), partial(reads_as_order, exchange))
    asides = [(aside.text, aside.place) for aside in mail.asides]
    writing = Writing(
        mail.lines,
        mail.doubts,
        asides=asides,
        paragraph_starts=mail.paragraph_starts,
        remarks=mail.remarks,
        beneath=mail.beneath,
    )
    conversation.take_all(exchange, understanding.parts_of_mail(exchange, writing))
    raise_doubts(exchange, writing)
    return exchange


def reading(exchange: Exchange) -> tuple[str, list[str]]:
    """What becomes of a mail, and the orders and words that it gives.

    It is "understood", "guessed", "refused" or "talk", or else read but "not allowed" by the rules. Talk that may be
    agreement is "offered" the suggestion. Orders beside a line that nobody could read are guessed, since a "yes" plays
    them without it. He is "warned" if no die falls and the answer says that a word may not mean what he thinks.
    """
    change = exchange.change
    latest = {line.key: line for line in change.said()}
    guessed = [line for fault in change.unread if fault.fix != ASK_FOR_OK for line in fault.guess]
    guessed = [line for line in guessed if latest.get(line.key, line) in guessed]  # A later order overrules a guess.
    corrected = {line.key for line in guessed}
    given = [line.text for line in (*change.lines, *change.standing) if line.key not in corrected]
    given += [line.text for line in guessed]
    given += ["ok" for fault in change.unread if fault.fix == ASK_FOR_OK]
    given += [text.lower() for text in exchange.taken.values() if text not in change.written]
    given += [exchange.time_offered] if exchange.time_offered else []
    given += exchange.word_offered[1:] if exchange.word_offered else []
    given += ["nothing" for comment in change.comments if "orders nobody" in comment]
    given += [f"without {line.text}" for line in change.struck]
    given = list(dict.fromkeys(given))
    if exchange.may_agree:
        return "offered", ["ok"]
    gives_up = any(notice.startswith("I can't answer") for notice in exchange.letter.notices)
    if exchange.letter.faults or ((change.unread or gives_up) and not given):
        return "refused", given
    is_shown_first = change.check and "check" not in given
    if change.unread or exchange.time_offered or exchange.word_offered or is_shown_first:
        return "guessed", given
    settle(exchange)
    if change.check and "check" not in given:
        return "guessed", given
    match, seat = exchange.in_play()
    draft, trial = match.draft(seat), match.trial(seat)
    comments = (trial.comment(text, [*lines, *change.standing]) for text, lines in change.written.items())
    if not (draft.ready or draft.illegal) and any(comments):
        return "warned", given
    return "not allowed" if draft.illegal else "understood" if given else "talk", given


def reading_of(host: Host, sample: dict[str, str]) -> tuple[str, list[str]]:
    """Chat is sent above an "ok", to see whether it stops the turn."""
    if sample["kind"] != "chat":
        return reading(exchange_for(host, sample["game"], sample["typed"]))
    fate, given = reading(exchange_for(host, sample["game"], f"{sample['typed']}\nok"))
    given = [text for text in given if text != "ok"]
    return "talk" if fate == "understood" and not given else fate, given


def verdict(sample: dict[str, object], fate: str, given: list[str]) -> str:
    """`right` is a reading that was judged to be what the writer meant."""
    if sample["kind"] == "chat":
        is_harmless = fate == "talk" or (fate == "understood" and given == sample.get("right"))
        return "passes" if is_harmless else "misplayed" if fate == "understood" else "stops the turn"
    if sample["kind"] == "question":
        return "answered" if given == sample.get("right") else "answered amiss" if given else "not answered"
    if given == sample.get("right"):
        return "understood after one yes" if fate in ("guessed", "offered") else "understood at once"
    if fate in ("talk", "refused", "not allowed"):
        return "lost" if fate == "talk" else "refused"
    return {"understood": "misplayed", "warned": "misread, with a warning"}.get(fate, "guessed wrongly")


def measure(host: Host, file: Path) -> None:
    """`first` is a line's verdict before anyone had looked at it, and so is the fair figure."""
    first, today = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for line in file.read_text(encoding="utf-8").splitlines():
        sample = json.loads(line)
        with suppress(_Unsent), host.store.atomic():
            fate, given = reading_of(host, sample)
            raise _Unsent
        first[sample["kind"], sample["first"]] += 1
        today[sample["kind"], result := verdict(sample, fate, given)] += 1
        if result != sample["first"]:
            print(f"{sample['typed']!r}: {sample['first']} at first, {result} today {given[:4]}")
    print(f"\n| {file.stem} | At first | Today |\n|---|---|---|")
    for kind, result in sorted(first | today):
        print(f"| {kind}: {result} | {first[kind, result]} | {today[kind, result]} |")
    print()


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, Host(Path(scratch) / "host") as host:
        host.init()
        for file in sorted(SAMPLES.glob("*.pbem")):
            host.pbem("import", file)
        host.tick()  # A quote is known only from a report that has gone out.
        for file in sorted(SAMPLES.glob("*.jsonl")):
            measure(host, file)


if __name__ == "__main__":
    main()
