"""Commands that start a game: with those whom one names, with whoever comes, or with the same opponent again."""

from collections.abc import Mapping

from pbem.engine import COMPUTER, Setup, SetupError
from pbem.kit.grammar import sounds_like_talk
from pbem.kit.registry import find_ruleset, ruleset_names
from pbem.kit.setups import make_setup
from pbem.kit.text import listed
from pbem.referee.club import seeks
from pbem.referee.games import shares
from pbem.referee.games.desk import Desk, Refusal
from pbem.referee.games.match import Match
from pbem.referee.games.people import checked_address, enrol, name_notice, seats_of
from pbem.referee.games.sitting import Sitting
from pbem.referee.games.timing import TIMING_WORDS, amend, in_words
from pbem.referee.incoming.commands import wishes
from pbem.referee.incoming.commands.club import not_a_command
from pbem.referee.incoming.commands.wishes import BEFORE_A_PLAYER, ME, OPEN, Wish
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.words import Commands, NotMeant
from pbem.referee.outgoing.prompts import section, send_prompted
from pbem.referee.play import lobby
from pbem.store.letter import Letter
from pbem.store.records import Person, Phase, Purpose, Timing

STARTING = Commands[Exchange]("Starting games")

_MOST_FORMING = 5
_MOST_GAMES = 30
_MOST_SEEKS_SHOWN = 30


def may_start(desk: Desk, person: Person) -> bool:
    allowed = desk.house.may_start
    return allowed == "anyone" or (allowed == "players" and person.known) or person.address == desk.house.moderator


@STARTING.add(
    r"new (?!(?:to|at) (?:this|the|all|it)\b|here\b|(?:standing )?orders?\b)"
    r"(?:game (?:of (?:the )?)?)?([\w-]+)( .*?[\w>])?",
    "new RULESET NAME ADDRESS",
    "Start a game and invite others, by address or member's name. Alone, you play the computer. You may leave out "
    "NAME, and add SEAT=me, SEAT=ADDRESS, SEAT=computer, SEAT=open, OPTION=VALUE, deadline=3d and listed=no. "
    'Where a game has them, "novice" and "master" are a weaker and a stronger "computer", as in strength=novice.',
)
def _new(exchange: Exchange, ruleset: str, rest: str) -> None:
    if ruleset.lower() in BEFORE_A_PLAYER:
        choices = listed((f'"new {name} {ruleset}{rest}"' for name in ruleset_names()), "or")
        raise Refusal(f"Which game is it to be? Reply {choices}.")
    wish = wishes.read_wish(exchange.desk, ruleset, rest)
    try:
        _start_new(exchange, wish)
    except Refusal as refusal:
        if sounds_like_talk(rest):  # It will be listed as talk, but it names a ruleset and so he is owed the reason.
            exchange.notice(str(refusal))
        raise


def _start_new(exchange: Exchange, wish: Wish) -> None:
    me = exchange.person
    guests, name = wishes.guests_and_name(exchange.desk, wish)
    guests = [wishes.address_of(exchange.desk, wish.spec, guest) for guest in guests]
    wish.seats = {seat: wishes.address_of(exchange.desk, wish.spec, text) for seat, text in wish.seats.items()}
    named_all = len(guests) + len(wish.seats) == len(wish.spec.seats)
    takes_part = {ME, me.address} & {*wish.seats.values(), *guests}
    for_others = not takes_part and me.address == exchange.desk.house.moderator and (named_all or "for" in wish.words)
    if for_others and not exchange.moderates:
        raise Refusal('A "yes" never acts for the moderator. Type that line again, in a reply to this mail.')
    if not takes_part and not for_others:
        guests.insert(0, ME)
    _start_as_wished(exchange, wish, guests, "-".join(name), for_others)
    if name and (hint := wishes.hint_for(wish.spec, name[0])):
        exchange.notice(f'I took "{name[0]}" only for the name of the game. {hint}')


@STARTING.add(
    r"seek (?:a game of )?([\w-]+)((?:,? [\w-]+(?: ?= ?[\w:/+,-]*\w)?){0,12}?)",
    "seek RULESET",
    "Take an open seat that matches, or else post one. You may add a seat, OPTION=VALUE and deadline=3d.",
)
def _seek(exchange: Exchange, ruleset: str, rest: str) -> None:
    desk, me, known = exchange.desk, exchange.person, ruleset_names()
    posted = [match for match, _ in seeks.posted(desk)]
    by_name = [match for match in posted if match.game.name == ruleset.lower() and match.game.name not in known]
    if by_name:
        ruleset, posted = by_name[0].game.ruleset, by_name
    elif not {ruleset.lower(), "-".join((ruleset, *rest.split()[:1])).lower()} & set(known):
        refusal = f'I have no such ruleset or open game. This host has {listed(known)}. Reply "seeks" for open seats.'
        not_a_command(exchange, ruleset, known, refusal)
    wish = wishes.read_wish(desk, ruleset, rest)
    seat = wishes.seat_sought(wish)
    for match in posted:
        if match.game.ruleset == wish.ruleset and (open_seat := seeks.seat_on_terms(match, wish.settings, seat)):
            if all(place.person != me.id for place in match.places.values()):
                _take_open_seat(exchange, match, open_seat)
                return
            if by_name or not seat:
                raise Refusal(f'You wait in {match.game.name} already. To call it off, reply "decline" to its mail.')
    if by_name:
        raise Refusal(f'{by_name[0].game.name} has no such seat or terms. Reply "seeks" to see them.')
    others = [OPEN] * (min(len(wish.spec.seats), max(2, wish.spec.fewest_seats)) - 1)
    wish.seats = {seat: ME} if seat else {}
    _start_as_wished(exchange, wish, others if seat else [ME, *others], "")


@STARTING.add(r"(?:list )?seeks\??", "seeks", "The open seats.", harmless=True)
def _seeks(exchange: Exchange) -> None:
    posted = seeks.posted(exchange.desk)[:_MOST_SEEKS_SHOWN]
    lines = [seeks.described(match, seek, exchange.person.zone) for match, seek in posted]
    if posted:
        lines.append(f'To take a seat, reply with its game, as in "seek {posted[0][0].game.name}".')
    else:
        lines.append(f'None. To post one, reply "seek" and {listed(ruleset_names(), "or")}.')
    exchange.show("open seats", *section("Open seats", lines))


@STARTING.add(r"rematch\??", "rematch", "When a game is over, play it again with the sides swapped.")
def _rematch(exchange: Exchange) -> None:
    if exchange.match and exchange.match.game.phase is not Phase.OVER:
        raise NotMeant
    (last, _), me = exchange.seated(), exchange.person
    holders = [place.person for place in last.places.values()]
    seated = dict(zip(last.places, [*holders[1:], holders[0]], strict=True))
    for match, seat in seats_of(exchange.desk, me):
        is_alike = match.game.ruleset == last.game.ruleset and _holders(match) == seated
        if match.game.phase is Phase.FORMING and is_alike and _options(match) == _options(last):
            if match.places[seat].accepted:
                raise Refusal(f"You have asked for that already. {match.game.name} begins when it is accepted.")
            match.places[seat].accepted = True
            lobby.begin_if_full(match, f"{match.who(seat)} has accepted.", but=me)
            exchange.notice(f"The rematch was offered already, and you have accepted. It is {match.game.name}.")
            return
    people = {seat: exchange.desk.store.people.get(id) for seat, id in seated.items()}
    if gone := [person.called for person in people.values() if person and person.stopped]:
        raise Refusal(f'{listed(gone)} has stopped all mail. Reply "seek {last.game.ruleset}" for another opponent.')
    strength = next((place.strength for place in last.places.values() if place.person is None), COMPUTER)
    wanted = {seat: person.address if person else strength for seat, person in people.items()}
    setup = make_setup(last.ruleset.spec, wanted, _options(last), last.ruleset.setup.files)
    _start(exchange, last.game.ruleset, "", setup, wanted, last.game.timing, last.game.listed)


def _options(match: Match) -> dict[str, str]:
    return match.ruleset.setup.options


def _holders(match: Match) -> dict[str, int | None]:
    return {seat: place.person for seat, place in match.places.items()}


def _take_open_seat(exchange: Exchange, match: Match, seat: str) -> None:
    desk = exchange.desk
    if not exchange.person.known and desk.house.may_start != "anyone":
        raise Refusal('Open seats are for those who play here. To ask to become a member, reply "join".')
    _check_load(desk, exchange.person)
    exchange.person = enrol(desk, exchange.person.address)
    seeks.take(match, seat, exchange.person)
    exchange.notice(f"You have taken the open seat in {match.game.name}.")
    if not exchange.match:
        exchange.enter(match, seat)


def _start_as_wished(exchange: Exchange, wish: Wish, guests: list[str], name: str, for_others: bool = False) -> None:
    spec, settings = wish.spec, dict(wish.settings)
    timing = amend(exchange.desk.house.timing, {word: settings.pop(word) for word in TIMING_WORDS if word in settings})
    is_listed = settings.pop("listed", "yes") in ("yes", "true", "on")
    free = [seat.id for seat in spec.seats if seat.id not in wish.seats]
    if len(guests) > len(free):
        raise Refusal(f"{spec.title} has too few seats for you all. They are {listed(s.id for s in spec.seats)}.")
    guests += [COMPUTER] * (spec.fewest_seats - len(wish.seats) - len(guests))
    wanted = wishes.with_strength(wish, wish.seats | dict(zip(free, guests, strict=False)))
    try:
        _start(exchange, wish.ruleset, name, make_setup(spec, wanted, settings), wanted, timing, is_listed, for_others)
    except SetupError as error:
        raise Refusal(str(error)) from error


def _start(
    exchange: Exchange,
    ruleset: str,
    name: str,
    setup: Setup,
    wanted: Mapping[str, str],
    timing: Timing,
    is_listed: bool,
    for_others: bool = False,
) -> None:
    """The moderator seats others as he does at the command line. Anyone else can only invite them."""
    desk, me = exchange.desk, exchange.person
    open_seats = [seat for seat, text in wanted.items() if text == OPEN]
    if not for_others:
        _check_starter(desk, me)
    computers = {seat: text for seat, text in wanted.items() if text in find_ruleset(ruleset).spec.strengths}
    players = {seat: _player(exchange, text, for_others) for seat, text in wanted.items() if seat not in computers}
    name = lobby.checked_name(desk, name or lobby.free_name(desk, ruleset))
    if not for_others:
        shares.spend(desk, shares.NEW_GAMES, me.id)
    inviter = None if for_others else me
    match = lobby.create(
        desk,
        ruleset,
        name,
        setup,
        players,
        timing,
        listed=is_listed,
        inviter=inviter,
        open_seats=open_seats,
        strengths=computers,
    )
    exchange.notice(f"{name} is set up.")
    if for_others:
        exchange.notice(f"Its players are {listed(match.who(seat) for seat in match.places)}.")
    elif guests := [person.called for person in players.values() if person and person.id != me.id]:
        exchange.notice(f"I have invited {listed(guests)}.")
    if open_seats:
        seeks.post_seats(match, by=me)
        exchange.notice(f'Its open seat is posted for {in_words(seeks.LASTS)}, for anyone who writes "seek {name}".')
    seat = next((seat for seat, person in players.items() if person and person.id == me.id), None)
    if seat and match.game.phase is Phase.FORMING:
        exchange.notice(name_notice(me))
    if seat and not exchange.match:
        exchange.enter(match, seat)
    elif seat and match.game.phase is Phase.FORMING:
        # He wrote from another game, and needs a mail of this one to reply to.
        letter = Letter(subject="Your new game", title="Your new game")
        send_prompted(match, me, seat, Purpose.TALK, letter, folds=True)


def _check_starter(desk: Sitting, person: Person) -> None:
    if not may_start(desk, person):
        raise Refusal("On this host you may not start games. Ask the moderator.")
    _check_load(desk, person)
    forming = {match.game.name for match, _ in seats_of(desk, person) if match.game.phase is Phase.FORMING}
    if len(forming) >= _MOST_FORMING:
        shares.reached(desk, shares.Share("games that have not begun", _MOST_FORMING), person.id)
        raise Refusal(f'You have {_MOST_FORMING} games that have not begun. Reply "begin" or "decline" to one first.')


def _check_load(desk: Sitting, person: Person) -> None:
    if len({match.game.name for match, _ in seats_of(desk, person)}) >= _MOST_GAMES:
        shares.reached(desk, shares.Share("games at once", _MOST_GAMES), person.id)
        raise Refusal(f"You are in {_MOST_GAMES} games. Finish one first, or ask the moderator to start this one.")


def _player(exchange: Exchange, text: str, for_others: bool) -> Person | None:
    desk, me = exchange.desk, exchange.person
    if text == OPEN:
        return None
    if text == ME or checked_address(desk, text) == me.address:
        exchange.person = enrol(desk, me.address)
        return exchange.person
    return enrol(desk, checked_address(desk, text)) if for_others else lobby.guest_at(desk, text, me)
