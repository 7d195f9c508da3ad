"""Finds the mails behind a game, a turn or a player."""

from collections.abc import Iterator

from pbem.host.home import Home
from pbem.host.overview import arrival_line
from pbem.mail.reading.headers import read_headers
from pbem.referee.games.desk import Refusal, WrongCall
from pbem.referee.games.match import Match
from pbem.referee.games.people import answering_to
from pbem.referee.games.timing import shown
from pbem.referee.incoming.reception import answered_by
from pbem.store.records import Filing, Handling, Purpose

_MOST_UNFILTERED = 40
_UNFILED = "unfiled up to"


def inbox_lines(home: Home, game: str | None, turn: int | None, player: str | None) -> Iterator[str]:
    """All that match, or with no filter the latest."""
    if turn is not None and not game:
        raise WrongCall("A turn belongs to a game. Add --game NAME.")
    _file_old_mail(home)
    store, match = home.store, Match.read(home.desk(), game) if game else None
    ids = store.inbox.matching(match.game.name if match else None, turn, _addresses(home, match, player))
    for id in ids if game or player else ids[-_MOST_UNFILTERED:]:
        if arrival := store.inbox.get(id):
            filing = store.filings.get(id)
            about = f" [{filing.game}, turn {filing.turn}{', orders' if filing.ordered else ''}]" if filing else ""
            yield f"{arrival_line(arrival, home.house.timing.zone)}{about}"


def mails_behind(home: Home, match: Match, turn: int) -> Iterator[str]:
    _file_old_mail(home)
    filings = home.store.filings.all(game=match.game.name, turn=turn, ordered=True)
    if filings:
        yield "\nThe mails with orders for this turn. To read one, run: pbem inbox NUMBER"
    for filing in filings:
        if arrival := home.store.inbox.get(filing.arrival):
            came = shown(arrival.arrived, match.game.timing.zone)
            yield f"  {filing.seat}: mail {arrival.id} from {arrival.sender}, {came}"


def _addresses(home: Home, match: Match | None, player: str | None) -> list[str]:
    """Of a player who is given by address, by seat or by name."""
    if not player:
        return []
    store, word = home.store, player.strip().lower()
    if match and word in match.places:
        ids = [tenure.person for tenure in store.club.tenures.all(game=match.game.name, seat=word)]
        ids.append(match.places[word].person)
    else:
        ids = [person.id for person in (store.person_at(word), *answering_to(home.desk(), word)) if person]
    addresses = [each.address for id in ids if id for each in store.addresses.all(person=id)]
    if not addresses and "@" not in word:
        raise Refusal(f'No player is called "{player}". Give an address, a name, or with --game a seat.')
    return addresses or [word]


def _file_old_mail(home: Home) -> None:
    """Mail from before there were filings. What it did is not known, so any reply to an offer counts as orders."""
    store = home.store
    if not (last := store.facts.time(_UNFILED)):
        return
    with home.locked(), store.atomic():
        for id in store.inbox.matching(None, None, ()):
            if id <= last and not store.filings.get(id) and (arrival := store.inbox.get(id)) and arrival.raw:
                headers = read_headers(arrival.raw)
                answered = answered_by(home.desk(), headers.in_reply_to, headers.subject)
                if answered and answered.game:
                    turn = store.turns.played_by(answered.game, answered.created) + 1
                    is_reply = arrival.state is Handling.DONE and answered.purpose is not Purpose.TALK
                    ordered = is_reply and answered.offer is not None
                    store.filings.put(
                        Filing(arrival=id, game=answered.game, seat=answered.seat, turn=turn, ordered=ordered)
                    )
        store.facts.set(_UNFILED, 0)
