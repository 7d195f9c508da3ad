"""Lengths of time, deadlines and dates: as people type them, and as they are shown."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo, available_timezones

from msgspec.structs import replace

from pbem.kit.english import with_numerals
from pbem.kit.text import counted, listed
from pbem.referee.games.desk import Refusal
from pbem.store.records import DAY, HOUR, Policy, Timing

TIMING_WORDS = ("deadline", "at", "days", "zone", "grace", "missed")

_UNITS = {"weeks": 7 * DAY, "days": DAY, "hours": HOUR, "minutes": 60, "seconds": 1}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_LONGEST = 366 * DAY


def next_deadline(timing: Timing, start: int) -> int:
    return on_schedule(timing, start, timing.length)


def on_schedule(timing: Timing, start: int, length: int) -> int:
    """The first time that the schedule allows, at least `length` after `start`."""
    if timing.at is None and not timing.weekdays:
        return start + length
    # Aware datetimes add by the wall clock, which is what keeps 18:00 at 18:00 across summer time.
    earliest = due = datetime.fromtimestamp(start, ZoneInfo(timing.zone)) + timedelta(seconds=length)
    if timing.at is not None:
        due = earliest.replace(hour=timing.at // 60, minute=timing.at % 60, second=0)
        # A turn played just after 18:00 must not push a daily deadline to the day after tomorrow.
        if due < earliest - timedelta(seconds=min(HOUR, length // 10)):
            due += timedelta(days=1)
    while timing.weekdays and due.weekday() not in timing.weekdays:
        due += timedelta(days=1)
    return int(due.timestamp())


def later_by(moment: int, length: int, zone: str) -> int:
    """Whole days keep the time of day, across summer time too."""
    if length % DAY:
        return moment + length
    return int((datetime.fromtimestamp(moment, ZoneInfo(zone)) + timedelta(seconds=length)).timestamp())


def reminder_lead(timing: Timing) -> int:
    return min(DAY, timing.length // 3)


def amend(timing: Timing, words: dict[str, str]) -> Timing:
    """`words` are keyed by TIMING_WORDS."""
    if "deadline" in words:
        timing = replace(timing, length=read_length(words["deadline"]))
    if "grace" in words:
        timing = replace(timing, chosen_grace=read_length(words["grace"]))
    if "at" in words:
        timing = replace(timing, at=_read_time_of_day(words["at"]))
    if "days" in words:
        timing = replace(timing, weekdays=_read_weekdays(words["days"]))
    if "zone" in words:
        timing = replace(timing, zone=read_zone(words["zone"]))
    if "missed" in words:
        if words["missed"].lower() not in list(Policy):
            raise Refusal(f'A missed turn can\'t be covered by "{words["missed"]}". Use {listed(Policy, "or")}.')
        timing = replace(timing, policy=Policy(words["missed"].lower()))
    return timing


def read_length(text: str) -> int:
    plain = text.strip().lower()
    if plain in ("0", "none", "never"):
        return 0
    parts = [
        [
            int(number) * seconds
            for name, seconds in _UNITS.items()
            if name.startswith({"mins": "m", "hr": "h", "hrs": "h"}.get(unit, unit))
        ]
        for number, unit in re.findall(r"([0-9]+) *([a-z]+)", plain)
    ]
    if not re.fullmatch(r"([0-9]{1,7} *[a-z]+ *)+", plain) or not all(parts):
        raise Refusal(f'"{text}" is no length of time. Write it like 3d, 36h, 1w, 90m or none.')
    if (length := sum(part[0] for part in parts)) > _LONGEST:
        raise Refusal(f'"{text}" is more than a year. Write less, or none.')
    return length


def read_zone(text: str) -> str:
    """By its full name or its city, in any case."""
    with suppress(KeyError, ValueError, OSError):
        if re.fullmatch(r"UTC|[A-Z][a-z]+/[A-Z][\w/+-]+", text):
            return ZoneInfo(text).key  # Every tick reads the host's zone, and listing them all is slow.
    wanted = text.strip().lower().replace(" ", "_")
    found = [zone for zone in available_timezones() if wanted in (zone.lower(), zone.lower().rpartition("/")[2])]
    if not found:
        raise Refusal(f'I know no time zone "{text}". Name a large city in it, like Europe/Paris or America/Chicago.')
    return min(found, key=lambda zone: (zone.lower() != wanted, zone))


def end_of_day(text: str, zone: str, now: int) -> int:
    """The end of a typed date. Without a year or month, it is the next such date."""
    from dateutil import parser
    from dateutil.relativedelta import relativedelta

    today = datetime.combine(datetime.fromtimestamp(now, ZoneInfo(zone)).date(), time())

    def readings(default: datetime) -> Iterator[datetime]:
        if span := re.fullmatch(r"(?:the next )?([0-9]{1,3}|a) (day|week)s?|tomorrow", with_numerals(text.lower())):
            yield default + timedelta(days=int((span[1] or "a").replace("a", "1")) * (7 if span[2] == "week" else 1))
            return
        # Nobody who writes "until Monday" on a Monday means that very day.
        default += timedelta(days=bool(re.match(r"(?i)next |(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*$", text)))
        for dayfirst in (False, not text[:4].isdigit()):
            with suppress(ValueError, ArithmeticError):
                yield parser.parse(
                    re.sub("(?i)^(next|the) ", "", text), default=default, dayfirst=dayfirst, ignoretz=True
                )

    for ahead in (relativedelta(), relativedelta(months=1), relativedelta(years=1)):
        days = {day.date() for day in readings(today + ahead) if 1970 < day.year < 9999}
        if len(days) > 1:
            raise Refusal(f'"{text}" could be two dates. Write the month as a word, like 5 January.')
        if days and (day := days.pop()) >= today.date():
            return int(datetime.combine(day + timedelta(days=1), time(), ZoneInfo(zone)).timestamp())
    raise Refusal(f'"{text}" is no date to come. Write it like 5 January, or as year-month-day.')


def shown(moment: int, zone: str = "") -> str:
    local = datetime.fromtimestamp(moment, ZoneInfo(zone) if zone else UTC)
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"


def day_shown(moment: int, zone: str = "") -> str:
    return shown(moment, zone).partition(",")[0]


def in_words(length: int) -> str:
    """To the largest unit that it fills twice."""
    name, seconds = next((unit for unit in list(_UNITS.items())[1:] if length >= 2 * unit[1]), ("seconds", 1))
    return counted(round(length / seconds), name[:-1])


def _read_time_of_day(text: str) -> int | None:
    if text.lower() in ("", "any"):
        return None
    if not (found := re.fullmatch(r"([01]?[0-9]|2[0-3])[:.]([0-5][0-9])", text.strip())):
        raise Refusal(f'"{text}" is no time of day. Write it like 18:00.')
    return int(found[1]) * 60 + int(found[2])


def _read_weekdays(text: str) -> tuple[int, ...]:
    def number(word: str) -> int:
        days = [day for day, name in enumerate(_WEEKDAYS) if len(word) > 1 and name.startswith(word)]
        if not days:
            raise Refusal(f'"{text}" is no list of weekdays. Write it like mon-fri or tue,sat.')
        return days[0]

    days: set[int] = set()
    for part in re.findall(r"[^, ]+", text.lower().replace("any", "")):
        first, _, last = part.partition("-")
        days.update((number(first) + step) % 7 for step in range((number(last or first) - number(first)) % 7 + 1))
    return tuple(sorted(days))
