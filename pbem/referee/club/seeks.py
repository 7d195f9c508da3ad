"""Open seats. Each belongs to a game that has not begun, and anyone who may play can take it."""

from collections.abc import Mapping

from pbem.kit.text import listed
from pbem.referee.games.desk import Desk
from pbem.referee.games.match import Match
from pbem.referee.games.people import name_notice
from pbem.referee.games.sitting import Sitting
from pbem.referee.games.timing import TIMING_WORDS, amend, in_words, shown
from pbem.referee.outgoing import post
from pbem.referee.play import lobby
from pbem.store.club import Seek
from pbem.store.letter import Letter
from pbem.store.records import DAY, Person, Phase, Purpose

LASTS = 14 * DAY


def post_seats(match: Match, by: Person | None = None) -> None:
    """The list of seeks names those who are seated, so each is told."""
    for person, seat in match.readers():
        if not (by and by.id == person.id):
            notice = f"You have a seat in this game, which begins when its open seats are taken. {name_notice(person)}"
            post.tell(match, person, seat, notice=notice)
    match.store.club.seeks.put(Seek(match.game.name, match.desk.now + LASTS))
    match.store.club.wake()


def open_seats(match: Match) -> list[str]:
    if match.game.phase is not Phase.FORMING:
        return []
    return [seat for seat, place in match.places.items() if not place.accepted and not place.person]


def posted(desk: Sitting) -> list[tuple[Match, Seek]]:
    """The oldest first."""
    seeks = ((desk.open(seek.game), seek) for seek in desk.store.club.seeks.all() if seek.lapses > desk.now)
    return [(match, seek) for match, seek in seeks if open_seats(match) and match.has_rules]


def seat_on_terms(match: Match, terms: Mapping[str, str], seat: str | None) -> str | None:
    """An open seat, if all that the seeker asks for is so in this game. What he leaves unsaid may be anything."""
    timing, options = match.game.timing, match.ruleset.setup.options
    timing_terms = {word: value for word, value in terms.items() if word in TIMING_WORDS}
    if amend(timing, timing_terms) != timing:
        return None
    if any(options.get(word) != value for word, value in terms.items() if word not in timing_terms):
        return None
    return next((each for each in open_seats(match) if seat in (None, each)), None)


def take(match: Match, seat: str, person: Person) -> None:
    place = match.places[seat]
    place.person, place.accepted = person.id, True
    match.store.club.wake()
    lobby.begin_if_full(match, f"{match.who(seat)} has taken the open seat.", but=person)


def described(match: Match, seek: Seek, zone: str = "") -> str:
    game, spec = match.game, match.ruleset.spec
    chosen = match.ruleset.setup.options
    options = [f"{each.name}={chosen[each.name]}" for each in spec.options if chosen[each.name] != each.values[0]]
    pace = f"{in_words(game.timing.length)} a turn" if game.timing.length else "no deadlines"
    seated = listed(match.who(seat) for seat in match.places if match.player(seat)) or "nobody yet"
    until = shown(seek.lapses, zone or game.timing.zone)
    return (
        f"{game.name}: {', '.join((spec.title, *options, pace))}, with {seated}. "
        f"Open: {listed(map(match.seat_title, open_seats(match)))}, until {until}."
    )


def lapse(desk: Sitting) -> None:
    """Also forgets the seeks whose seats have been filled."""
    for seek in desk.store.club.seeks.all():
        match = desk.open(seek.game)
        if match.game.phase is not Phase.FORMING or seek.lapses <= desk.now:
            desk.store.club.seeks.delete(game=seek.game)
            if open_seats(match):
                _give_up(desk, match)


def _give_up(desk: Desk, match: Match) -> None:
    text = f"Nobody took the open seat in {match.game.name} within {in_words(LASTS)}."
    if sum(1 for place in match.places.values() if place.person) > 1:
        choices = 'Reply "invite" and an address to ask someone, or "begin" to let the computer play.'
        post.tell_table(match, notice=f"{text} {choices}")
        return
    title, again = "Your seek has lapsed", f'To try again, reply "seek {match.game.ruleset}".'
    for person, _ in match.readers():
        post.send(desk, person, Purpose.CLUB, Letter(subject=title, title=title, notices=(text,), call=again))
    lobby.discard(match)
