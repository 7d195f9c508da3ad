"""What a player may write besides orders."""

from pbem.engine import Section
from pbem.referee.incoming.commands.advice import ADVICE
from pbem.referee.incoming.commands.asking import ASKING
from pbem.referee.incoming.commands.club import CLUB
from pbem.referee.incoming.commands.joining import JOINING
from pbem.referee.incoming.commands.looking import LOOKING, guide_to_orders
from pbem.referee.incoming.commands.personal import PERSONAL
from pbem.referee.incoming.commands.starting import STARTING
from pbem.referee.incoming.commands.table import TABLE
from pbem.referee.incoming.commands.tapping import TAPPING
from pbem.referee.incoming.edits.taking import GUIDE as EDITS
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.words import TURN_WORDS

TABLES = (LOOKING, ASKING, ADVICE, TAPPING, TABLE, PERSONAL, STARTING, JOINING, CLUB)


def guide() -> tuple[Section, ...]:
    turn = TURN_WORDS.guide()
    return Section(turn.title, (*turn.items, *EDITS)), *(table.guide() for table in TABLES)


@LOOKING.add(r"help(?: me)?\??|\?", "help", "This game's orders, and these words.", harmless=True)
def _help(exchange: Exchange) -> None:
    words, *others = guide()
    if exchange.match:
        exchange.show("help", words, *guide_to_orders(exchange.match.ruleset.forms(exchange.seat)), *others)
    else:
        first = [table.guide() for table in (STARTING, CLUB, JOINING, PERSONAL)]
        exchange.show("help", *first, words, *(part for part in others if part not in first))
