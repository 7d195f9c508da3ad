"""Gives a mail that awaits orders its way to the order page: a link, or the page itself."""

from pbem.engine.orders import texts
from pbem.engine.ruleset import lists_choices
from pbem.host.home import Home
from pbem.referee.games.match import Match
from pbem.reports.links import ORDERS_FILE, game_path
from pbem.reports.order_page.ticket import Ticket, fragment
from pbem.reports.order_page.writing import embedded, order_page
from pbem.reports.templating import Templates
from pbem.store.records import Mail


def awaits_orders(match: Match, mail: Mail) -> bool:
    """Whether the mail's code can give orders now, in a game that has an order page."""
    current = mail.serial == match.game.serial and not match.game.suspension
    return current and mail.offer is not None and lists_choices(match.ruleset)


def page_link(home: Home, match: Match, mail: Mail) -> str:
    if not home.config.archive_url:
        return ""
    page = f"{home.config.archive_url.rstrip('/')}/{game_path(match.game.name)}/{ORDERS_FILE}"
    return f"{page}#{_fragment(home, match, mail)}"


def page_file(home: Home, match: Match, mail: Mail) -> bytes:
    assert mail.seat
    choices = match.ruleset.choices(match.view(None), mail.seat)
    by_seat, ticket = {mail.seat: choices} if choices else {}, _fragment(home, match, mail)
    return order_page(Templates(home.cache), match.game, match.ruleset.spec, by_seat, embedded, ticket).encode()


def _fragment(home: Home, match: Match, mail: Mail) -> str:
    assert mail.seat
    draft = match.draft(mail.seat)
    ticket = Ticket(
        address=home.house.address,
        seat=mail.seat,
        serial=mail.serial,
        own=bool(draft.planned or draft.rest),
        offer=texts(mail.offer or ()),
        standing=texts(match.places[mail.seat].standing),
        hand=tuple(match.ruleset.hand(match.view(mail.seat))),
    )
    return fragment(mail.code, ticket)
