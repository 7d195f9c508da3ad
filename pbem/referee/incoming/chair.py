"""What the moderator may do by mail.

His words are in no table that other mail is read by, so to anyone else they are talk. They act only from a mail that
`is_proven`, and never from one that was held: a forger could write that, and count on a habitual "yes".
"""

import re
from collections.abc import Sequence

from pbem.engine import Fault, Flaw
from pbem.kit.names import fold
from pbem.kit.registry import ruleset_names
from pbem.kit.text import listed
from pbem.referee.club import members
from pbem.referee.games.desk import Refusal
from pbem.referee.games.match import Match
from pbem.referee.games.stoppages import is_damaged
from pbem.referee.games.timing import read_length, shown
from pbem.referee.incoming import kinds
from pbem.referee.incoming.club_requests import club_request_in
from pbem.referee.incoming.commands.starting import STARTING
from pbem.referee.incoming.english.requests import request_in
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.received import Received, Writing
from pbem.referee.incoming.words import YES, Commands, statements, whole
from pbem.referee.outgoing import post
from pbem.referee.outgoing.codes import without_codes
from pbem.referee.outgoing.prompts import section
from pbem.referee.play import steering
from pbem.store.letter import Letter
from pbem.store.records import Pending, Person, Phase, Purpose

CHAIR = Commands[Exchange]("For the moderator")

NOT_BY_YES = (
    'A "yes" never acts for the moderator. If you mean a command of his, type it again in a reply to this mail.'
)

_GAME = r"(?: (?:the )?(?:game|deadline|turn)\b| (?!by\b|[0-9]+ ?[a-z]+$)([\w-]+))??"
_ADDRESS = r"[^\s@]+@\S*\w"
_NUMBERS = {"a": 1, "one": 1, "another": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_A_LENGTH = rf"(?:another |an extra )?([0-9]+|{'|'.join(_NUMBERS)}) (?:more |extra )?(hour|day|week)s?(?: more)?"
_MORE_TIME = (
    rf"(?:(?:{YES}|sure)[,.!]? )?(?:give (?!me |us |it )\w+|extend(?: it| the deadline)?(?: by| for)?) {_A_LENGTH}"
)
_ADMIT = rf"(?:(?:{YES}|sure)[,.!]? )?(?:let \w+ in|(?:admit|accept|approve|add)(?: him| her| them)?)"
_REFUSE = r"no|(?:no[,.!]? )?(?:refuse|reject|decline)(?: him| her| them)?"
_MOST_GAMES_LISTED = 40


def is_proven(exchange: Exchange, mail: Received) -> bool:
    """It comes from the address in the settings, with a live code that was sent to that address and to no other."""
    moderator, answered = exchange.desk.house.moderator, exchange.answered
    if not (moderator and answered and mail.vouched) or answered.retired:
        return False
    return mail.sender == moderator == answered.to and answered.person == exchange.person.id


def is_command(exchange: Exchange, text: str) -> bool:
    """In a game that he plays, a command must name its game: "pause" or "force Ajax" may be an order."""
    desk, found = exchange.desk, CHAIR.find(_in_exact_words(text))
    if not found or desk.store.person_at(desk.house.moderator) != exchange.person:
        return False
    command, (first, *_) = found
    names_game = " NAME" in command.usage and bool(desk.store.games.count(name=first.lower()))
    return not exchange.seat or names_game or "@" in first


def take_commands(exchange: Exchange, writing: Writing) -> Writing:
    """Obeys them, passes his answer on if he is answering a player, and gives what is left to be read."""
    about = (exchange.answered and exchange.answered.pending) or Pending()
    left: list[str] = []
    answer: list[str] = []
    for line in writing.lines:
        for text in statements([line]) if _has_command(exchange, line, about) else [line]:
            command = _verdict_in(text) if about.applicant else _in_exact_words(text)
            if is_command(exchange, command):
                _obey(exchange, text, command)
            elif about.writer and not _is_for_the_host(exchange, text):
                answer.append(text)
            else:
                left.append(text)
    if answer and (writer := exchange.desk.store.people.get(about.writer)):
        _send_word(exchange, writer, " ".join(answer))
        if exchange.match and not exchange.taken:
            exchange.notice('The game is as it was. To act on it, put a command like "extend 2d" on a line of its own.')
    if any(whole(r"games\??", text) for text in left):
        exchange.letter.asked += section("All games in play", _games_in_play(exchange))
    if any(whole(r"help\??", text) for text in left):
        exchange.letter.asked += (CHAIR.guide(),)
    return writing if left == list(writing.lines) else writing._replace(lines=left, paragraph_starts=())


def _has_command(exchange: Exchange, line: str, about: Pending) -> bool:
    return bool(about.applicant) or any(is_command(exchange, text) for text in statements([line]))


def _verdict_in(text: str) -> str:
    if whole(_REFUSE, text):
        return "refuse"
    return "admit" if whole(f"{YES}|{_ADMIT}", text) or request_in(text) == "ok" else text


def _in_exact_words(text: str) -> str:
    """Of such as "Give him three more days"."""
    if not (found := whole(_MORE_TIME, text)):
        return text
    return f"extend {_NUMBERS.get(found[1].lower(), found[1])} {found[2]}"


def _games_in_play(exchange: Exchange) -> list[str]:
    """His commands need a game's name, which he can't look up from a phone."""
    desk, lines = exchange.desk, []
    names = [*desk.store.games.running(), *(game.name for game in desk.store.games.all(phase=Phase.PAUSED))]
    for name in names[:_MOST_GAMES_LISTED]:
        if not is_damaged(desk.store, name) and (match := Match.read(desk, name)).has_rules:
            awaited = listed(map(match.seat_title, match.waiting_for)) or "the next tick"
            state = "It is paused." if match.game.phase is Phase.PAUSED else f"Waiting for {awaited}."
            lines.append(f"{name}: {listed(map(match.who, match.places))}. {state}")
    return [*lines, "There are more. See: pbem status"] if names[_MOST_GAMES_LISTED:] else lines


def _is_for_the_host(exchange: Exchange, text: str) -> bool:
    """A single word that only looks, or the start of a game."""
    command = kinds.command_in(text)
    if command and command.harmless and " " not in text.strip():
        return True
    words = (club_request_in(exchange, text) or text).lower().split()
    names_ruleset = words[:1] == ["new"] and not set(words).isdisjoint(ruleset_names())
    return names_ruleset or bool(STARTING.find(text) and "@" in text)


def _obey(exchange: Exchange, typed: str, command: str) -> None:
    try:
        CHAIR.obey(exchange, command)
    except Refusal as refusal:
        exchange.letter.faults += (Fault(typed, Flaw.ILLEGAL, str(refusal), ""),)
    else:
        exchange.taken[typed] = command


@CHAIR.add(rf"extend{_GAME} (?:by )?([0-9][\w ]*?)", "extend NAME 2d", "Put back the deadline.")
def _extend(exchange: Exchange, name: str, length: str) -> None:
    match, seconds = _game(exchange, name), read_length(length)
    if not seconds:
        raise Refusal('That is no extension. To stop the clock, reply "pause".')
    deadline = steering.extend(match, seconds)
    exchange.notice(f"The deadline of {match.game.name} is now {shown(deadline, match.game.timing.zone)}.")


@CHAIR.add(
    rf"pause{_GAME}(?:(?::| because) (.+))?", "pause NAME", 'Stop the clock. You may add "because" and a reason.'
)
def _pause(exchange: Exchange, name: str, reason: str) -> None:
    match = _game(exchange, name)
    steering.pause(match, without_codes(match.store, reason))
    exchange.notice(f'{match.game.name} is paused. To go on, reply "resume {match.game.name}".')


@CHAIR.add(rf"resume{_GAME}", "resume NAME", "Go on with a paused or held game.")
def _resume(exchange: Exchange, name: str) -> None:
    match = _game(exchange, name)
    steering.resume(match)
    exchange.notice(f"{match.game.name} is resumed.")


@CHAIR.add(rf"force{_GAME}", "force NAME", "Play the turn now, as its deadline would.")
def _force(exchange: Exchange, name: str) -> None:
    match, answered = _game(exchange, name), exchange.answered
    game = match.game
    if answered and answered.game == game.name and answered.serial != game.serial:
        raise Refusal(f'{game.name} has moved on to {game.status.label}. To force that, reply "force {game.name}".')
    steering.stop_waiting(match)
    exchange.notice(f"{game.status.label} of {game.name} is forced.")


@CHAIR.add(
    rf"replace{_GAME} (?!with )([\w-]+) (?:with |by )?"
    rf"(computer|novice|master|{_ADDRESS}|[\w .'-]*<{_ADDRESS}>|(?<=with )[\w .'-]+?)",
    "replace NAME SEAT ADDRESS",
    'Give a seat to another player, or to "computer".',
)
def _replace(exchange: Exchange, name: str, seat: str, player: str) -> None:
    if exchange.match and name and _at_table(exchange.match, f"{name} {seat}"):
        name, seat = "", f"{name} {seat}"
    match, player = _game(exchange, name), re.sub("(?i)^the ", "", player)
    held = [each for _, each in _at_table(match, seat) if each]
    seat = held[0] if len(held) == 1 else match.seat_named(seat)
    # A phone completes an address with a full name, which its owner has not chosen to publish.
    is_computer = player.lower() in ("computer", "novice", "master")
    steering.replace_with(match, seat, player if is_computer else members.address_of(exchange.desk, player))
    exchange.notice(f"In {match.game.name}, that seat is now played by {match.who(seat)}.")


@CHAIR.add(rf"admit(?: ({_ADDRESS}))?", "admit ADDRESS", "Make someone a member.")
def _admit(exchange: Exchange, address: str) -> None:
    address = address or _applicant(exchange)
    is_new = members.add(exchange.desk, address)
    exchange.notice(f"{address} is a member {'now, and is sent a welcome' if is_new else 'already'}.")


@CHAIR.add(rf"refuse(?: ({_ADDRESS}))?", "refuse ADDRESS", "Turn down a request to join.")
def _refuse(exchange: Exchange, address: str) -> None:
    address = address or _applicant(exchange)
    members.refuse(exchange.desk, address)
    exchange.notice(f"{address} is not admitted, and hears no more.")


@CHAIR.add(r"tell (?!me |us |moderator\b)([^ :,]+)[:,]? (.+)", "tell ADDRESS Sorry.", "Write to one player.")
def _tell(exchange: Exchange, name: str, message: str) -> None:
    desk = exchange.desk
    found = [person for person, _ in _at_table(exchange.match, name)] if exchange.match else []
    person = found[0] if len(found) == 1 else desk.store.person_at(name.lower()) or members.called(desk, name)
    if not person:
        raise Refusal(f'I can\'t tell who "{name}" is. Give the address of someone who plays here.')
    _send_word(exchange, person, message)


def _at_table(match: Match, name: str) -> list[tuple[Person, str | None]]:
    """Those who have that seat, name or first name."""
    return [
        (person, seat)
        for person, seat in match.readers()
        if fold(name) in (seat, fold(person.called), fold(person.called.split()[0]))
    ]


def _game(exchange: Exchange, name: str) -> Match:
    if not name and not exchange.match:
        raise Refusal("I can't tell which game you mean. Put its name after the first word.")
    return exchange.desk.open(name) if name else exchange.game()


def _applicant(exchange: Exchange) -> str:
    pending = exchange.answered and exchange.answered.pending
    if person := pending and exchange.desk.store.people.get(pending.applicant):
        return person.address
    raise Refusal("I can't tell whom you mean. Add the address.")


def _send_word(exchange: Exchange, person: Person, message: str) -> None:
    """In a mail of its own, so that the player never sees the moderator's address or code."""
    desk, title = exchange.desk, "From the moderator"
    words = without_codes(desk.store, message)
    letter = Letter(subject=title, title=title, notices=(f"The moderator writes: {words}",))
    letter.call = 'To answer, begin a line with "tell moderator".'
    seats = [seat for reader, seat in exchange.match.readers() if reader.id == person.id] if exchange.match else []
    if exchange.match and seats:
        sent = post.send_in(exchange.match, person, seats[0], Purpose.CLUB, letter)
    else:
        sent = post.send(desk, person, Purpose.CLUB, letter)
    exchange.notice(f"Sent to {person.called}: {words}" if sent else f"{person.called} has stopped all mail.")
    exchange.warn_of_photo()


def without_commands(exchange: Exchange, lines: Sequence[str]) -> list[str]:
    return [line for line in lines if not any(is_command(exchange, text) for text in statements([line]))]
