"""What restoring a backup would lose, found by comparing it with the present database."""

from dataclasses import dataclass, field

from pbem.engine.orders import texts
from pbem.kit.text import counted, listed
from pbem.referee.games.stoppages import is_damaged
from pbem.store.club import Membership
from pbem.store.database import Store
from pbem.store.records import Game, Handling, Person, Place


@dataclass
class Dropped:
    """One player's orders in one game that the backup does not have."""

    game: str
    seat: str
    person: Person
    lines: list[str]


@dataclass
class Losses:
    lines: list[str] = field(default_factory=list)
    """For the moderator, and so without anyone's orders."""
    dropped: list[Dropped] = field(default_factory=list)
    gone: dict[str, list[Person]] = field(default_factory=dict)
    """The games that began after the backup, with their readers."""
    unread: list[Person] = field(default_factory=list)
    """Those who have a mail that is held or set aside."""


def compare(now: Store, backup: Store) -> Losses:
    losses = Losses()
    for name in now.games.names():
        if is_damaged(now, name):
            losses.lines.append(f"{name}: its record is damaged, so what it loses can't be told.")
        elif (old := backup.games.get(name)) and (game := now.games.get(name)):
            _compare_game(losses, now, backup, game, old)
        else:
            ids = [place.person for place in now.places.all(game=name, accepted=True, resigned=False)]
            ids += [watcher.person for watcher in now.watchers.all(game=name)]
            losses.gone[name] = [person for id in dict.fromkeys(ids) if (person := now.people.get(id))]
            losses.lines.append(f"{name}: the whole game, which began after the backup.")
    _compare_mail(losses, now, backup)
    _compare_club(losses, now, backup)
    return losses


def _compare_game(losses: Losses, now: Store, backup: Store, game: Game, old: Game) -> None:
    kept = set(backup.turns.standing(game.name))
    turns = [turn for id in now.turns.standing(game.name) if id not in kept and (turn := now.turns.get(id))]
    lost = [f"{counted(len(turns), 'turn')}, from turn {turns[0].number}"] if turns else []
    lost += ["its ending"] if game.outcome and game.outcome != old.outcome else []
    for place in now.places.all(game=game.name):
        before = backup.places.get(game.name, place.seat)
        lost += [f"the change of player in {place.seat}"] if before and before.person != place.person else []
        played = [(turn.label, turn.play.sheets.get(place.seat)) for turn in turns]
        lines = [f"{label}: {'; '.join(sheet.lines)}" for label, sheet in played if sheet and sheet.lines]
        lines += _unplayed(now, backup, game, old, place, before)
        if lines and (person := now.people.get(place.person)):
            losses.dropped.append(Dropped(game.name, place.seat, person, lines))
            lost.append(f"orders from {person.address}")
    if lost:
        losses.lines.append(f"{game.name}: {'; '.join(lost)}.")


def _unplayed(now: Store, backup: Store, game: Game, old: Game, place: Place, before: Place | None) -> list[str]:
    lines = []
    draft, old_draft = now.drafts.get(game.name, place.seat), backup.drafts.get(game.name, place.seat)
    is_kept = draft and old_draft and (game.turn, draft.planned) == (old.turn, old_draft.planned)
    if draft and not is_kept:
        lines.append(f"{game.status.label}: {'; '.join(texts(draft.planned)) or 'do nothing'}")
    if before and before.standing != place.standing:
        lines.append(f"Standing orders: {'; '.join(texts(place.standing)) or 'none'}")
    return lines


def _compare_mail(losses: Losses, now: Store, backup: Store) -> None:
    waiting = [
        arrival
        for state in (Handling.NEW, Handling.UNCONFIRMED, Handling.FAILED)
        for arrival in now.inbox.all(state=state)
        if not backup.inbox.count(fingerprint=arrival.fingerprint)
    ]
    people = (now.person_at(sender) for sender in dict.fromkeys(arrival.sender for arrival in waiting))
    losses.unread = [person for person in people if person and person.known]
    if waiting:
        losses.lines.append(f"{counted(len(waiting), 'mail')} that came since, and has not been played.")


def _compare_club(losses: Losses, now: Store, backup: Store) -> None:
    joined = now.club.members.all(state=Membership.MEMBER)
    new = [member for member in joined if backup.club.members.get(member.person) != member]
    if addresses := [person.address for member in new if (person := now.people.get(member.person))]:
        losses.lines.append(f"The membership of {listed(addresses)}.")
    for tournament in now.club.tournaments.all():
        old = backup.club.tournaments.get(tournament.name)
        if old != tournament:
            what = "its entries, withdrawals and rounds since the backup" if old else "the whole tournament"
            losses.lines.append(f"{tournament.name}: {what}.")
