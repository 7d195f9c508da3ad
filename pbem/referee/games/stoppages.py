"""The record of whatever keeps a game from moving.

Whoever meets a stoppage calls `begin`, and does no more about it. At the end of each tick `host/steps/telling` ends
those that have mended, and tells the moderator and the players of the rest. `status` and `doctor` show `standing`.
"""

from collections.abc import Iterable

from pbem.referee.games.desk import Desk, Refusal
from pbem.store.database import Store
from pbem.store.records import HOUR, Handling, Phase, Stoppage, Trouble
from pbem.store.rows import Damaged

EVERY_GAME = "*"

PATIENCE = {
    Trouble.FETCHING: HOUR // 2,
    Trouble.JUNK_FOLDER: HOUR // 2,
    Trouble.SENDING: HOUR // 2,
    Trouble.UNSENT: HOUR // 2,
    Trouble.DAILY_LIMIT: HOUR // 6,
    Trouble.WORK: HOUR // 6,
    Trouble.CONFIG: HOUR // 6,
}
"""These often pass, and are given so long before anyone is mailed. All others are told at once."""

MET_BY_EVERY_TICK = {
    Trouble.FETCHING,
    Trouble.JUNK_FOLDER,
    Trouble.SENDING,
    Trouble.DAILY_LIMIT,
    Trouble.WORK,
    Trouble.CONFIG,
}
"""A tick that does not meet one of these shows that it has mended. For the others, see `lasts`."""


def begin(
    desk: Desk, trouble: Trouble, about: str, text: str, games: Iterable[str] = (), for_players: str = "", rest: int = 0
) -> Stoppage:
    """Records a stoppage, or that it was met again. `text` tells the moderator how to mend it."""
    stoppage = find(desk.store, trouble, about) or Stoppage(trouble=trouble, about=about, began=desk.now)
    stoppage.text, stoppage.met, stoppage.rest = text, desk.now, rest
    stoppage.times += 1
    stoppage.games |= dict.fromkeys(games, for_players)
    return desk.store.stoppages.put(stoppage)


def find(store: Store, trouble: Trouble, about: str) -> Stoppage | None:
    return store.stoppages.first(ended=None, trouble=trouble, about=about)


def end(desk: Desk, stoppage: Stoppage) -> None:
    stoppage.ended = desk.now
    desk.store.stoppages.put(stoppage)


def resting(desk: Desk, stoppage: Stoppage) -> bool:
    """It is too soon to try again."""
    return 0 <= desk.now - stoppage.met < stoppage.rest


def lasts(desk: Desk, stoppage: Stoppage) -> bool:
    """Whether its cause is still there, as far as the database shows."""
    store, about = desk.store, stoppage.about
    match stoppage.trouble:
        case Trouble.HELD_GAME:
            return bool(store.games.count(name=about, phase=Phase.HELD))
        case Trouble.DAMAGED_GAME:
            return is_damaged(store, about)
        case Trouble.SET_ASIDE:
            return bool(store.inbox.count(id=int(about), state=Handling.FAILED))
        case Trouble.UNSENT:
            return store.outbox.stuck(about)
        case Trouble.DEAD_ADDRESS:
            return is_dead_and_needed(desk, about)
        case Trouble.ARCHIVE:
            return bool(store.games.count(name=about))
        case Trouble.QUOTA:
            return resting(desk, stoppage)
        case _:
            return True


def unmended(desk: Desk) -> list[Stoppage]:
    return [stoppage for stoppage in desk.store.stoppages.all(ended=None) if lasts(desk, stoppage)]


def standing(desk: Desk) -> list[Stoppage]:
    return [stoppage for stoppage in unmended(desk) if not stoppage.dismissed]


def dismiss(desk: Desk, number: int) -> None:
    """It is shown and told no more. If it mends and then comes back, that is a new stoppage."""
    stoppage = next((stoppage for stoppage in standing(desk) if stoppage.id == number), None)
    if not stoppage:
        raise Refusal(f"No stoppage has the number {number}. For those that stand, run: pbem status")
    stoppage.dismissed = desk.now
    desk.store.stoppages.put(stoppage)


def is_damaged(store: Store, game: str) -> bool:
    try:
        store.places.all(game=game), store.drafts.all(game=game)
        if row := store.games.get(game):
            store.turns.numbered(game, row.turn)
    except Damaged:
        return True
    return False


def damaged_games(store: Store) -> list[str]:
    return [name for name in store.games.names() if is_damaged(store, name)]


def holds_up(desk: Desk, stoppage: Stoppage, game: str) -> bool:
    """A dead address may still be needed in one game after it was replaced in another."""
    if stoppage.trouble is Trouble.DEAD_ADDRESS and game in stoppage.games:
        person = desk.store.person_at(stoppage.about)
        return bool(person and desk.store.places.count(game=game, person=person.id))
    return game in stoppage.games or EVERY_GAME in stoppage.games


def is_dead_and_needed(desk: Desk, address: str) -> bool:
    store = desk.store
    person = store.person_at(address)
    if not (person and person.bounced and person.address == address):
        return False
    return address == desk.house.moderator or bool(store.games.unfinished_of(person.id))
