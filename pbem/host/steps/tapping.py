"""Gives a mail that awaits orders its way to the order page: a link, or the page itself."""

from pbem.engine.orders import texts
from pbem.engine.ruleset import lists_choices
from pbem.host.home import Home
from pbem.referee.games.match import Match
from pbem.reports.letters import Part, Tapping
from pbem.reports.links import ORDERS_FILE, game_path
from pbem.reports.order_page.ticket import Ticket, fragment
from pbem.reports.order_page.writing import embedded, order_page
from pbem.reports.templating import Templates
from pbem.store.records import Mail, Purpose


def way_to_page(home: Home, match: Match, mail: Mail) -> Tapping | None:
    """None unless the mail's code can give orders now, in a game that has an order page."""
    seat, url = mail.seat, home.config.archive_url
    current = mail.serial == match.game.serial and not match.game.suspension
    if not (seat and current and mail.offer is not None and lists_choices(match.ruleset)):
        return None
    if mail.letter and mail.letter.order_page:
        file = Part(ORDERS_FILE, "text/html; charset=utf-8", _page_file(home, match, mail, seat))
        return Tapping(f"Your order page is attached, as {ORDERS_FILE}. Open it in a browser.", file=file)
    if url:
        page = f"{url.rstrip('/')}/{game_path(match.game.name)}/{ORDERS_FILE}"
        return Tapping("Tap out your orders on the board", f"{page}#{_fragment(home, match, mail, seat)}")
    return Tapping('To tap out your orders on the board, reply "page".') if mail.purpose is Purpose.REPORT else None


def _page_file(home: Home, match: Match, mail: Mail, seat: str) -> bytes:
    choices = match.ruleset.choices(match.view(None), seat)
    by_seat, ticket = {seat: choices} if choices else {}, _fragment(home, match, mail, seat)
    return order_page(Templates(home.cache), match.game, match.ruleset.spec, by_seat, embedded, ticket).encode()


def _fragment(home: Home, match: Match, mail: Mail, seat: str) -> str:
    draft = match.draft(seat)
    ticket = Ticket(
        address=home.house.address,
        seat=seat,
        serial=mail.serial,
        own=bool(draft.planned or draft.rest),
        offer=texts(mail.offer or ()),
        standing=texts(match.places[seat].standing),
        hand=tuple(match.ruleset.hand(match.view(seat))),
    )
    return fragment(mail.code, ticket)
