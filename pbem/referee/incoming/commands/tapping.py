"""The command that brings the order page as a file."""

from pbem.engine.ruleset import lists_choices
from pbem.referee.games.desk import Refusal
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.words import Commands

TAPPING = Commands[Exchange]("Tapping")


@TAPPING.add(r"(?:order )?page\??", "page", "A page on which to tap out your orders, as a file.", harmless=True)
def _page(exchange: Exchange) -> None:
    match, seat = exchange.in_play()
    if not lists_choices(match.ruleset):
        raise Refusal(f'{match.ruleset.spec.title} has no order page. Reply "help" for the orders to write.')
    if seat in match.game.status.awaited and not match.game.suspension:
        exchange.letter.order_page = True
    else:
        exchange.notice("There is an order page only while your orders are awaited. Ask again when it is your move.")
