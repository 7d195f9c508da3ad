"""What the strongest computer player would do in a player's place."""

from functools import partial

from pbem.engine import COMPUTER
from pbem.referee.games import strengths
from pbem.referee.games.desk import Refusal
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.words import Commands
from pbem.referee.outgoing.prompts import section

ADVICE = Commands[Exchange]("Against the computer")


@ADVICE.add(
    r"(?:(?:give me|send me|i need|i want) )?(?:some |any |your |an? )?(?:advice|advise(?: me)?|hint)\??",
    "advice",
    'The strongest computer player\'s plan for your turn, and its reasons. An "ok" to that answer plays it.',
    harmless=True,
)
def _advice(exchange: Exchange) -> None:
    match, seat = exchange.in_play()
    spec, game = match.ruleset.spec, match.game
    best = spec.strengths[-1]
    if any(place.person not in (None, exchange.person.id) and not place.resigned for place in match.places.values()):
        raise Refusal('Advice is only for games against the computer. Reply "status" for the usual suggestion.')
    if best == COMPUTER:
        raise Refusal(f'In {spec.title} the computer knows no better than its suggestion. Reply "status" to see it.')
    if game.suspension:
        raise Refusal('A question is open. Answer it, and write "advice" when it is your move again.')
    if seat not in game.status.awaited:
        raise Refusal('It is not your move. Write "advice" in a reply to your next report.')
    exchange.advice = strengths.orders_of(match, seat, best)
    reasons = strengths.thought(match, seat, "reasons", partial(match.trial(seat).explain, exchange.advice))
    exchange.show("advice", *section(f"The {best}'s reasons ({game.status.label})", reasons))
