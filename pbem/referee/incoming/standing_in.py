"""Hands a seat to the computer, for a player who asks for that. His next mail takes it back."""

from pbem.referee.incoming.exchange import Exchange
from pbem.referee.outgoing import post


def hand_over(exchange: Exchange) -> None:
    """Once the mail's orders are in his draft, since the computer may play the turn at once."""
    if not (exchange.wants_autopilot and exchange.playing):
        return
    match, seat = exchange.in_play()
    draft, who = match.draft(seat), match.who(seat)
    if exchange.change.unread or exchange.change.check or draft.faults:
        exchange.notice('The computer has not taken your seat. See to your orders first, and send "autopilot" again.')
        return
    match.places[seat].autopilot = True
    post.announce(match, f"The computer plays for {who}, until a mail comes.", but=exchange.person)
    pace = (
        ""
        if any(map(match.attended, match.places))
        else " With nobody else playing, it plays each later turn at its deadline."
    )
    exchange.notice(f"Autopilot is on until your next mail, and you still get the reports.{pace}")
