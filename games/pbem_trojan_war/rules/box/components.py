"""What comes in the box: the map, the counters and the Combat Results Table."""

from collections import Counter
from collections.abc import Mapping

import msgspec

from pbem.kit.names import fold
from pbem_trojan_war.rules.box.board import Board
from pbem_trojan_war.rules.box.errata import Mend
from pbem_trojan_war.rules.box.terms import God, Kind, Result, Side

LOWEST_COLUMN, HIGHEST_COLUMN = -5, 7
CHARIOTS = 15


class Card(msgspec.Struct, frozen=True):
    """What is printed on a hero's counter."""

    id: str
    name: str
    side: Side
    kind: Kind
    rank: int
    """His Class."""
    attack: int
    defence: int
    move: int
    bow: int = 0
    spellings: tuple[str, ...] = ()


class Components:
    def __init__(
        self,
        board: Board,
        cards: Mapping[str, Card],
        results: Mapping[int, tuple[Result, ...]],
        pool: tuple[God, ...],
        chariot_move: int,
        errata: frozenset[Mend],
    ) -> None:
        self.board = board
        self.cards = cards
        self.results = results
        """Each column of the Combat Results Table, from roll 1 to roll 6."""
        self.pool = pool
        self.chariot_move = chariot_move
        self.errata = errata
        """Those in force in the game's edition."""
        self.call = _distinct_names(list(cards.values()))
        """The name to write in an order: one that no hero of either side shares."""
        self.plain_call = {
            id: name
            for side in Side
            for id, name in _distinct_names([card for card in cards.values() if card.side is side]).items()
        }
        """The same, where the order shows which side he is on. That is nearly always the name on his counter."""


def _distinct_names(cards: list[Card]) -> dict[str, str]:
    uses = Counter(fold(name) for card in cards for name in (card.name, *card.spellings))
    return {
        card.id: next((name for name in (card.name, *card.spellings) if uses[fold(name)] == 1), card.name)
        for card in cards
    }
