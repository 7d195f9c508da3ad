"""What one sender may ask of the host in a day. docs/hosting.md lists these limits."""

from typing import NamedTuple

from pbem.referee.games.desk import Desk, Refusal
from pbem.store.records import DAY, Tally


class Share(NamedTuple):
    what: str
    most: int


NEW_GAMES = Share("new games", 10)
INVITATIONS = Share("invitations", 20)
NEW_ADDRESSES = Share("new addresses", 5)
MESSAGES = Share("messages to other players", 100)
CHARACTERS = Share("characters of messages", 20_000)
LOST_SEATS = Share("mails to the moderator about seats given up", 5)
MESSAGES_TO_MODERATOR = Share("messages to the moderator", 10)
NAMES = Share("changes of name", 5)
TABLES = Share("requests for the standings", 30)
APPLICATIONS = Share("requests to join", 20)
"""For the whole host."""
STRANGERS = Share("answers to strangers", 50)
"""For the whole host, since a stranger may give any address."""
_NEWS_OF = "news of "
_LIMITS_TOLD = Share("mails to the moderator about limits", 3)


def take(desk: Desk, share: Share, person: int = 0, amount: int = 1) -> bool:
    """False, with nothing taken, if too little is left today."""
    if not (taken := _count(desk, share, person, amount)):
        reached(desk, share, person)
    return taken


def reached(desk: Desk, share: Share, person: int = 0) -> None:
    """The moderator hears of each limit once a day."""
    if _count(desk, Share(_NEWS_OF + share.what, 1), person) and _count(desk, _LIMITS_TOLD, person):
        who = found.address if (found := desk.store.people.get(person)) else "The host"
        desk.limits_reached.append(f"{who} has reached the limit of {share.most:,} {share.what}, and more was refused.")


def reached_today(desk: Desk) -> list[str]:
    """Who has reached which limit."""
    lines = []
    for tally in desk.store.tallies.all(day=desk.now // DAY):
        if tally.what.startswith(_NEWS_OF):
            person = desk.store.people.get(tally.person)
            lines.append(f"{person.address if person else 'the host'}: {tally.what.removeprefix(_NEWS_OF)}")
    return lines


def _count(desk: Desk, share: Share, person: int, amount: int = 1) -> bool:
    today, tally = desk.now // DAY, desk.store.tallies.get(share.what, person)
    used = amount + (tally.used if tally and tally.day == today else 0)
    if used <= share.most:
        desk.store.tallies.put(Tally(share.what, person, today, used))
    return used <= share.most


def spend(desk: Desk, share: Share, person: int, amount: int = 1) -> None:
    if not take(desk, share, person, amount):
        raise Refusal(f"That is enough {share.what} for one day: the most is {share.most:,}. Try again tomorrow.")
