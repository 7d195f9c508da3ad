"""Commands for the club: its tables, its tournaments, one's name, and the moderator's ear."""

import difflib
from collections.abc import Iterable
from typing import NoReturn

from pbem.engine import Item, Section
from pbem.kit.text import counted, listed
from pbem.referee.club import members, standings, tournaments
from pbem.referee.club.scoring import Scoring
from pbem.referee.games import shares
from pbem.referee.games.desk import Refusal
from pbem.referee.games.people import answering_to, choose_name, name_notice
from pbem.referee.games.timing import shown
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.words import Commands, NotMeant
from pbem.referee.outgoing import post
from pbem.referee.outgoing.codes import without_codes
from pbem.referee.outgoing.prompts import section
from pbem.store.club import Tournament
from pbem.store.letter import Letter
from pbem.store.records import Pending, Purpose
from pbem.store.standings import Row, Standings

CLUB = Commands[Exchange]("The club")

JOIN = r"join(?: (?:the )?club)?"
APPLIED = "Your request to join is put to the moderator. If you are admitted, you will get a welcome."

_MOST_ROWS = 20
_MOST_OUTINGS = 15
_MOST_TOURNAMENTS = 10
# One word, or up to four of which the first has a capital: "name your price" and "name that tune" are talk.
_A_NAME = (
    r"(?!(?:it|me|one|them|him|her|your|that|this|a(?!\.)|any|names|calling|dropping|of|and|is|please)\b)"
    r"(\w[\w.'’@-]*?|(?-i:[^\W_a-z])[\w.'’-]*(?: [\w.'’@-]+?){1,3}?)"
)


def not_a_command(exchange: Exchange, word: str, known: Iterable[str], refusal: str) -> NoReturn:
    """At a game's table "seek cover" and "enter Troy" are talk or orders, unless they are near to a real name."""
    if exchange.match and not difflib.get_close_matches(word.lower(), list(known), cutoff=0.8):
        raise NotMeant
    raise Refusal(refusal)


@CLUB.add(
    r"tell (?:the )?(?:moderator|mod)[:,]? (.+)",
    "tell moderator I was misread.",
    "A private message to the moderator, with the game and turn.",
)
def _tell_moderator(exchange: Exchange, message: str) -> None:
    desk, person, match = exchange.desk, exchange.person, exchange.match
    if not desk.house.moderator:
        raise Refusal("This host has no moderator's address. Write to whoever runs it.")
    if not person.known:
        shares.spend(desk, shares.STRANGERS, 0)
    shares.spend(desk, shares.CHARACTERS, person.id, len(message))
    shares.spend(desk, shares.MESSAGES_TO_MODERATOR, person.id)
    title = f"A message from {person.called}"
    letter = Letter(
        subject=f"[{match.game.name if match else 'pbem'}] {title}",
        title=title,
        notices=(f"{person.called} ({person.address}) writes: {without_codes(desk.store, message)}",),
        call=f"To answer {person.called} alone, just reply.",
    )
    answered = exchange.answered
    if answered and answered.purpose is Purpose.CLUB and answered.letter:
        letter.notices += (f'It is in answer to "{answered.letter.title}".',)
    about = {}
    if match:
        game = match.game
        seat = f"plays {match.seat_title(exchange.seat)}" if exchange.seat else "has no seat"
        turn = f"It is over, after turn {game.turn}." if game.outcome else f"It is at turn {game.turn + 1}"
        turn += "" if game.outcome else f" ({game.status.label})."
        letter.notices += (f"The game is {game.name}, in which {person.called} {seat}. {turn}",)
        letter.call += ' A line of its own with "extend 2d", "pause", "resume", "force" or "replace" acts on the game.'
        about = {"game": game.name, "serial": game.serial}
    post.write_to_moderator(desk, letter, pending=Pending(writer=person.id), **about)
    exchange.notice("Your message is sent to the moderator.")
    exchange.warn_of_photo()


def talk_for_moderator(exchange: Exchange) -> str:
    """Whoever answers the club's own mail with nothing but talk means it for a person."""
    answered, change, moderator = exchange.answered, exchange.change, exchange.desk.house.moderator
    if not (answered and answered.purpose is Purpose.CLUB) or moderator in ("", exchange.person.address):
        return ""
    was_read = exchange.taken or exchange.letter.faults or change.unread or change.written
    return "" if was_read else " ".join(exchange.ignored)


@CLUB.add(
    r"(?:the )?standings(?: (?:of |for |in )?([\w-]+))?\??",
    "standings",
    "The club's table. Add a tournament's name for its own.",
    harmless=True,
)
def _standings(exchange: Exchange, name: str) -> None:
    if name:
        table = Scoring(exchange.desk, _tournament(exchange, name)).table()
        about = section(table.name, table.story)
        rows = standings.table("The table", _around(table.rows, exchange), of_tournament=True)
        latest = section("The latest round", (each.text for round in table.rounds[-1:] for each in round[:_MOST_ROWS]))
        exchange.show(f"the table of {table.name}", *about, rows, *latest, *section("The rules", table.rules))
        return
    club = _club_standings(exchange)
    if played := [row for row in club.rows if row.played]:
        whole = standings.table("The standings", _around(played, exchange), of_tournament=False)
        exchange.show("the standings", whole, *standings.roll_sections(club))
    else:
        exchange.show("the standings", *section("The standings", ["No game has been finished yet."]))


@CLUB.add(
    r"(?:my )?record(?: (?:of |for )?([\w.'’-]+?(?: [\w.'’-]+?){0,3}?))?\??",
    "record",
    "Your results and rating. Add a name for another player's.",
    harmless=True,
)
def _record(exchange: Exchange, name: str) -> None:
    desk, me = exchange.desk, exchange.person
    people = answering_to(desk, name) if name else [me]
    if not people:
        not_a_command(exchange, name, (), f'No player is called "{name}". Reply "standings" for their names.')
    club = _club_standings(exchange)
    for person in people[:3]:
        row = next((row for row in club.rows if row.person == person.id), Row(person=person.id, name=person.called))
        outings = [outing for outing in club.outings.get(person.id, ()) if outing.listed or person.id == me.id]
        latest = (standings.outing_item(outing, me.zone) for outing in reversed(outings[-_MOST_OUTINGS:]))
        rating = f"Rating {row.rating}, in place {row.rank}." if row.rating else "No rating yet."
        total = Item(f"{counted(row.played, 'game')}: {row.won} won, {row.drawn} drawn and {row.lost} lost. {rating}")
        exchange.letter.asked += (Section(f"The record of {person.called}", (total, *latest)),)
    exchange.show("the record")


@CLUB.add(r"tournaments\??", "tournaments", "The club's tournaments.", harmless=True)
def _tournaments(exchange: Exchange) -> None:
    items = []
    for tournament in reversed(exchange.desk.store.club.tournaments.latest(_MOST_TOURNAMENTS)):
        table = Scoring(exchange.desk, tournament).table()
        is_open = not tournament.rounds and exchange.person.id not in tournament.entrants
        reply = f'Reply "{"enter" if is_open else "standings"} {table.name}".'
        items.append(Item(table.name, (table.about, table.state, reply)))
    exchange.show("tournaments", Section("Tournaments", tuple(items) or (Item("There are none yet."),)))


@CLUB.add(r"enter (?:tournament )?([\w-]+)", "enter NAME", "Enter a tournament.")
def _enter(exchange: Exchange, name: str) -> None:
    tournament, person = _tournament(exchange, name), exchange.person
    if person.id in tournament.entrants and not tournament.rounds:
        if not exchange.taken:  # "Yes! Count me in." enters once.
            exchange.notice(f"You are entered in {tournament.name} already.")
        return
    tournaments.enter(exchange.desk, tournament, person)
    begins = shown(tournament.starts, person.zone or tournament.timing.zone)
    exchange.notice(f"You are entered in {tournament.name}, which begins on {begins}. {name_notice(person)}")


@CLUB.add(
    r"withdraw from (?:tournament )?([\w-]+)(\?)?",
    "withdraw from NAME",
    "Leave a tournament, and forfeit its other games.",
)
def _withdraw(exchange: Exchange, name: str, is_unsure: str) -> None:
    tournament = _tournament(exchange, name)
    if is_unsure and tournament.rounds:
        command = f"withdraw from {tournament.name}"
        exchange.notice(f'Withdrawing forfeits all your other games in it. If you are sure, reply "{command}".')
        exchange.if_yes = (command,)
        return
    games = tournaments.withdraw(exchange.desk, tournament, exchange.person)
    exchange.notice(f"You have withdrawn from {tournament.name}. {games}".strip())


@CLUB.add(rf"name [\"“]?{_A_NAME}", "name Ann", "Choose the name by which mails and the public archive show you.")
def _name(exchange: Exchange, name: str) -> None:
    shares.spend(exchange.desk, shares.NAMES, exchange.person.id)
    choose_name(exchange.desk, exchange.person, name)
    exchange.notice(f'From now on you are shown as "{exchange.person.called}", in the public archive too.')


@CLUB.add("join (?:the )?club", "join club", "Ask to become a member.")
def apply(exchange: Exchange) -> None:
    members.apply(exchange.desk, exchange.person.address)
    exchange.notice(APPLIED)


@CLUB.add("leave (?:the )?club", "leave club", "Stop being a member. Your games go on.")
def _leave(exchange: Exchange) -> None:
    members.leave(exchange.desk, exchange.person)
    exchange.notice('You have left the club. Your games go on, and "join" asks to come back.')


@CLUB.add(r"extend (?:[\w-]+ )?(?:by )?[0-9]+ ?(?:[dhw]|days?|hours?|weeks?)", "", "", harmless=True)
def _ask_for_time(exchange: Exchange) -> None:
    raise Refusal('Only the moderator can do that. Write "tell moderator" and what you need, or "away until" a date.')


def _tournament(exchange: Exchange, name: str) -> Tournament:
    known = exchange.desk.store.club.tournaments
    if tournament := known.get(name.lower()):
        return tournament
    names = [each.name for each in known.latest(_MOST_TOURNAMENTS)]
    not_a_command(exchange, name, names, f"No tournament has that name. This club has {listed(names) or 'none'}.")


def _club_standings(exchange: Exchange) -> Standings:
    """Worked out once for a mail, however often it asks."""
    if exchange.standings is None:
        shares.spend(exchange.desk, shares.TABLES, exchange.person.id)
        exchange.standings = standings.work_out(exchange.desk)
    return exchange.standings


def _around(rows: list[Row], exchange: Exchange) -> list[Row]:
    """The top of the table, and his own row."""
    return [row for at, row in enumerate(rows) if at < _MOST_ROWS or row.person == exchange.person.id]
