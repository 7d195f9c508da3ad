"""A game's order page in the archive. It is made from the observer's view alone."""

from pbem.engine.ruleset import AnyRuleset
from pbem.reports.archive.site import Site
from pbem.reports.order_page.writing import order_page
from pbem.store.database import Store
from pbem.store.history import view_after
from pbem.store.records import Game, Turn


def public_order_page(store: Store, site: Site, ruleset: AnyRuleset, game: Game, head: Turn) -> str:
    """The computer's seats are left out, as nobody taps for them."""
    people = {place.seat for place in store.places.all(game=game.name) if place.person}
    seats = [] if game.outcome or game.suspension else [seat for seat in game.status.awaited if seat in people]
    view = view_after(ruleset, head, None) if seats else None
    choices = {seat: listed for seat in seats if (listed := ruleset.choices(view, seat))}
    return order_page(site.templates, game, ruleset.spec, choices, site.images)
