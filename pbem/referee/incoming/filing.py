"""Files each mail under its game and turn, so that a dispute can be traced to the mails behind it."""

from pbem.referee.incoming.exchange import Exchange
from pbem.store.records import Filing


def file(exchange: Exchange, arrival: int, *, ordered: bool = False) -> None:
    if match := exchange.match:
        game = match.game
        turn = game.turn if game.outcome else game.turn + 1
        match.store.filings.put(Filing(arrival=arrival, game=game.name, seat=exchange.seat, turn=turn, ordered=ordered))


def note_orders(exchange: Exchange, arrival: int, held: int) -> None:
    """`held` is the mail that this one confirmed, or 0."""
    change = exchange.change
    for_this_turn = change.moves or change.choice or change.edits or change.clear or change.undo
    if exchange.playing and ((exchange.current and for_this_turn) or change.standing or change.forgotten):
        file(exchange, arrival, ordered=True)
        if held:
            file(exchange, held, ordered=True)
