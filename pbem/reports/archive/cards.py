"""A game in a few words: who plays, and how it stands."""

from pbem.engine import Spec
from pbem.reports.archive.disclosure import without_addresses
from pbem.reports.archive.ledger import Card, Player
from pbem.store.database import Store
from pbem.store.records import Game, Phase, Place

_HALTED = {Phase.PAUSED: "Paused before", Phase.HELD: "Held for the moderator before"}


def card_for(store: Store, game: Game, spec: Spec) -> Card:
    places = {place.seat: place for place in store.places.all(game=game.name)}
    players = [_player(store, seat.title, places[seat.id]) for seat in spec.seats if seat.id in places]
    return Card(game.name, spec.title, game.created, game.phase is Phase.OVER, _state(game), players)


def side_name(spec: Spec, id: str) -> str:
    """Scores and dice may belong to a seat or to a side."""
    return next((seat.title for seat in spec.seats if seat.id == id), id[:1].upper() + id[1:])


def _state(game: Game) -> str:
    if game.phase is Phase.FORMING:
        return "Waiting for players"
    if game.phase is Phase.OVER:
        outcome = game.outcome or game.status.outcome
        return without_addresses(outcome.text) if outcome else "Over"
    return f"{_HALTED.get(game.phase, 'Now playing')} {game.status.label}"


def _player(store: Store, seat: str, place: Place) -> Player:
    person = None if place.person is None else store.people.get(place.person)
    if person is None:
        return Player(seat, "the computer" if place.accepted else "open")
    if not place.accepted:
        return Player(seat, "invited")
    remark = "resigned" if place.resigned else "the computer stands in" if place.autopilot else ""
    return Player(seat, without_addresses(person.called), remark)
