"""What the strongest computer player would do in a player's place."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from pbem.engine import COMPUTER, Line, Picture
from pbem.referee.games import strengths
from pbem.referee.games.desk import Refusal
from pbem.referee.games.match import Match
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.words import Commands
from pbem.referee.outgoing.drafting import sketches
from pbem.referee.outgoing.prompts import section

ADVICE = Commands[Exchange]("Against the computer")

_PLEA = (
    r"(?:(?:can|could|would|will) you (?:please )?)?(?:(?:give|send|show) me )?"
    r"|(?:i need|i want|i['’]d like|i would like|i could use|(?:can|could|may) i (?:have|get)|(?:do you )?have|got) "
    r"|what(?: is|['’]s) "
)
_ASKING = (
    rf"(?:{_PLEA})(?:some |any |your |an? |the master['’]s )?(?:advice|advise(?: me)?|hints?)",
    r"what (?:do|does|would) (?:you|the master) (?:advise|recommend)(?: me)?(?: to do)?",
    r"what would (?:you|the master) (?:do|play|suggest)",
    r"what(?: is|['’]s) (?:the|my) best (?:move|plan)",
)


@ADVICE.add(
    rf"(?:{'|'.join(_ASKING)})(?: here| now| this turn| for me| in my place)?(?:,? please)?\??",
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
    if "advice" not in exchange.topics:
        exchange.letter.figures += _pictures(match, seat, exchange.advice)
    exchange.show("advice", *section(f"The {best}'s reasons ({game.status.label})", reasons))


def _pictures(match: Match, seat: str, advice: Sequence[Line]) -> tuple[Picture, ...]:
    """They have names of their own, as the same answer may draw his draft. The first shows the whole plan."""
    return tuple(
        replace(picture, name=f"advice-{number}", caption=picture.caption if number else "The advised orders.")
        for number, picture in enumerate(sketches(match, seat, advice))
    )
