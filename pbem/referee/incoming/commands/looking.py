"""Commands that only show something."""

import re
from collections.abc import Sequence

from pbem.engine import Form, Item, Section
from pbem.kit.text import listed
from pbem.referee.games.desk import Refusal
from pbem.referee.games.match import Match
from pbem.referee.games.people import seats_of
from pbem.referee.games.timing import shown
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.words import Commands
from pbem.referee.outgoing import reporting
from pbem.referee.outgoing.prompts import section
from pbem.store.records import Phase, Turn

LOOKING = Commands[Exchange]("Looking")


def guide_to_orders(table: Sequence[Form]) -> tuple[Section, ...]:
    def items(standing: bool) -> tuple[Item, ...]:
        forms = (form for form in table if form.standing == standing)
        return tuple(Item(form.usage, (form.help, *(f"e.g. {line}" for line in form.examples))) for form in forms)

    return Section("Orders", items(False)), Section("Standing orders, which last and are secret", items(True))


@LOOKING.add(r"status\??|report|board|map", "status", "The current report again.", harmless=True)
def _status(exchange: Exchange) -> None:
    if exchange.match:
        exchange.shows_present = True
    else:
        _games(exchange)


@LOOKING.add(
    r"report ((?:turn )?[0-9]{1,6}|(?:(?:game )?[a-z-]+ [0-9]{1,4}\b|set-up|the start)[\w ,-]{0,40})",
    "report round 3",
    "An earlier report, by its turn as your mail names it.",
    harmless=True,
)
def _report(exchange: Exchange, which: str) -> None:
    match = exchange.game()
    number = which.lower().removeprefix("turn ")
    turn = match.turn(int(number)) if number.isdigit() else _turn_called(match, which)
    exchange.letter.page = reporting.earlier_page(match, turn, exchange.seat)
    exchange.letter.title, exchange.letter.turn = turn.label, turn.number
    exchange.shows_past = True
    if number.isdigit():
        exchange.notice(f'A bare number counts the reports. You can also ask by name: "report {turn.label}".')


def _turn_called(match: Match, name: str) -> Turn:
    """The latest whose label has these words, so that a battle or a side may be left out."""

    def words(text: str) -> str:
        return f" {' '.join(re.findall('[a-z]+|[0-9]+', text.lower()))} "

    last = match.turn(match.game.turn)
    turns = map(match.turn, range(last.number, -1, -1))
    if found := next((turn for turn in turns if words(name) in words(turn.label)), None):
        return found
    raise Refusal(f'No turn called "{name}" has been played. For the latest, reply "report {last.label}".')


@LOOKING.add(r"rules\??", "rules", "The rules of this game.", harmless=True)
def _rules(exchange: Exchange) -> None:
    exchange.show("the rules", *exchange.game().ruleset.rules())


@LOOKING.add("(?:my |list |list my )?games", "games", "Your games, and who is awaited in each.", harmless=True)
def _games(exchange: Exchange) -> None:
    desk, person = exchange.desk, exchange.person
    watched = ((desk.open(watcher.game), None) for watcher in desk.store.watchers.all(person=person.id))
    lines = [_summary(match, seat, person.zone) for match, seat in (*seats_of(desk, person), *watched)]
    exchange.show("your games", *section("Your games", lines or ['None is in play. Reply "help" to start one.']))


def _summary(match: Match, seat: str | None, zone: str) -> str:
    game = match.game
    text = f"{game.name} ({match.title}, {match.seat_title(seat) if seat else 'watching'}): {reporting.title(match)}."
    if game.phase in (Phase.PAUSED, Phase.HELD):
        return f"{text} It is {game.phase}."
    if game.phase is Phase.RUNNING and match.waiting_for:
        who = listed("you" if awaited == seat else match.who(awaited) for awaited in match.waiting_for)
        until = f" until {shown(game.deadline, zone or game.timing.zone)}" if game.deadline else ""
        return f"{text} Waiting for {who}{until}."
    return text
