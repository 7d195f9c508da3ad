"""What a rerun changed, in words, as far as one seat or an observer may know."""

import difflib
from collections.abc import Iterator, Sequence

from pbem.engine import Section
from pbem.engine.orders import Sheet
from pbem.engine.ruleset import AnyRuleset
from pbem.referee.games.match import Match
from pbem.referee.outgoing.prompts import section
from pbem.store.history import events_of, view_after
from pbem.store.records import Turn

_MOST_LINES_MAILED = 40

Played = tuple[AnyRuleset, Turn]


def corrected_seats(old: Turn, new: Turn) -> list[str]:
    return [seat for seat, sheet in new.play.sheets.items() if sheet != old.play.sheets.get(seat)]


def what_came_of_it(match: Match, played: Sequence[Played], reader: str | None) -> list[str]:
    """`played` are the turns as they were run again. The match still has those that they replace."""
    first, last = played[0], played[-1]
    lines = _differences(_told(_as_recorded(match, first[1]), reader), _told(first, reader))
    if last is not first and (since := _differences(_told(_as_recorded(match, last[1]), reader), _told(last, reader))):
        lines += [f"And in {last[1].label}, the last replayed:", *since]
    return lines


def for_reader(match: Match, played: Sequence[Played], reader: str | None) -> tuple[Section, ...]:
    ruleset, new = played[0]
    old, sections = match.turn(new.number), list[Section]()
    for seat in corrected_seats(old, new):
        was, now = (_orders(match, ruleset, turn, seat, reader) for turn in (old, new))
        title = "Your orders, as corrected" if seat == reader else f"The orders of {match.who(seat)}, as corrected"
        sections += section(title, _cut(_differences(was, now)))
    changes = what_came_of_it(match, played, reader) or ["Nothing that you can see."]
    return *sections, *section(f"What changed in {new.label}", _cut(changes))


def _orders(match: Match, ruleset: AnyRuleset, turn: Turn, seat: str, reader: str | None) -> list[str]:
    """Others see only what the archive would show of them."""
    sheet = turn.play.sheets.get(seat, Sheet())
    if seat == reader:
        return [*sheet.lines, *sheet.standing]
    before = view_after(ruleset, match.turn(turn.number - 1), seat)
    return list(ruleset.disclose(before, sheet.lines)) if sheet.lines else []


def _as_recorded(match: Match, turn: Turn) -> Played:
    old = match.turn(turn.number)
    return match.store.ruleset(match.game.ruleset, old.setup), old


def _told(played: Played, reader: str | None) -> list[str]:
    ruleset, turn = played
    page = ruleset.present(view_after(ruleset, turn, reader), events_of(ruleset, turn, reader))
    log = [" ".join((item.text, *item.details)) for part in page.log for item in part.items]
    return [*(log or page.story), *page.brief, *([turn.status.outcome.text] if turn.status.outcome else [])]


def _differences(old: list[str], new: list[str]) -> list[str]:
    def lines() -> Iterator[str]:
        for kind, a, b, c, d in difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            if kind != "equal":
                yield from (f"Was: {line}" for line in old[a:b])
                yield from (f"Now: {line}" for line in new[c:d])

    return list(lines())


def _cut(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_LINES_MAILED
    return [*lines[:_MOST_LINES_MAILED], f"(and {more} lines more)"] if more > 0 else lines
