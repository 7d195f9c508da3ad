"""A game in a few words: who plays, and how it stands."""

from pbem.engine import Spec
from pbem.engine.ruleset import AnyRuleset
from pbem.engine.turn import load
from pbem.kit.text import victory
from pbem.reports.archive.disclosure import without_addresses
from pbem.reports.archive.ledger import Card, Player
from pbem.store.database import Store
from pbem.store.records import Game, Phase, Place, Turn

FORMING = "Waiting for players"
_HALTED = {Phase.PAUSED: "Paused before", Phase.HELD: "Held for the moderator before"}


def card_for(store: Store, game: Game, ruleset: AnyRuleset) -> Card:
    spec = ruleset.spec
    places = {place.seat: place for place in store.places.all(game=game.name)}
    players = [_player(store, seat.title, places[seat.id]) for seat in spec.seats if seat.id in places]
    state, scenario = _state(store, game, ruleset), next(iter(ruleset.settings()), "")
    return Card(game.name, spec.title, game.created, game.phase is Phase.OVER, state, players, scenario)


def side_name(spec: Spec, id: str) -> str:
    """Scores and dice may belong to a seat or to a side."""
    return next((seat.title for seat in spec.seats if seat.id == id), id[:1].upper() + id[1:])


def ending(ruleset: AnyRuleset, game: Game, last: Turn | None) -> str:
    """Who won and why, in today's words. What an earlier release stored may lack either."""
    outcome = game.outcome or game.status.outcome
    if outcome is None:
        return "Over"
    if last and outcome == last.status.outcome:
        now = ruleset.status(load(ruleset, last.position)).outcome
        return now.text if now and now.winner == outcome.winner else outcome.text
    text = without_addresses(outcome.text)
    if outcome.winner and outcome.winner.lower() not in text.lower():
        return f"{text} {victory(outcome.winner)}."
    return text


def _state(store: Store, game: Game, ruleset: AnyRuleset) -> str:
    if game.phase is Phase.FORMING:
        return FORMING
    if game.phase is Phase.OVER:
        return ending(ruleset, game, store.turns.numbered(game.name, game.turn))
    return f"{_HALTED.get(game.phase, 'Now playing')} {game.status.label}"


def _player(store: Store, seat: str, place: Place) -> Player:
    person = None if place.person is None else store.people.get(place.person)
    if person is None:
        return Player(seat, f"the {place.strength}" if place.accepted else "open")
    if not place.accepted:
        return Player(seat, "invited")
    remark = "resigned" if place.resigned else "the computer stands in" if place.autopilot else ""
    return Player(seat, without_addresses(person.called), remark)
