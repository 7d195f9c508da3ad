"""One turn for the archive, blow by blow."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pbem.engine import Event, Frame
from pbem_salamis.presentation import story
from pbem_salamis.presentation.board import board_picture
from pbem_salamis.presentation.terrain import CELL, corner_of
from pbem_salamis.rules.events import Battle
from pbem_salamis.rules.position import Situation


def frames(situation: Situation, events: Sequence[Event]) -> Iterator[Frame]:
    for turn in story.turns_in(events):
        rolled = f"{turn.began.force.city} rolled {turn.began.roll}."
        approach = replace(turn, battle=None)
        if turn.move:
            situation = situation.after_move(turn.move)
            caption = f"{rolled} {turn.move.ship} sails to {turn.move.route[-1]}."
        else:
            caption = f"{rolled} No ship moves."
        yield Frame(caption, board_picture(situation, [approach]), _middles(turn.move.route[-1:] if turn.move else ()))
        if turn.battle:
            scene = _middles((turn.battle.square, situation.square(turn.battle.target)))
            yield from (replace(frame, focus=scene) for frame in _blows(situation, approach, turn.battle))
            situation = situation.after_battle(turn.battle)
            yield Frame(story.tell_battle(turn.battle), board_picture(situation, [turn]), scene)


def _middles(squares: Sequence[str]) -> tuple[tuple[int, int], ...]:
    return tuple((x + CELL // 2, y + CELL // 2) for x, y in map(corner_of, squares))


def _blows(situation: Situation, approach: story.Turn, battle: Battle) -> Iterator[Frame]:
    """The yellow dice, then each duel in which a man falls."""
    board = board_picture(situation, [approach])
    yield Frame(f"{battle.ship} attacks {battle.target}. {' '.join(story.yellow_dice(battle))}", board)
    greeks, persians = battle.crew, battle.defenders
    for duel in battle.duels:
        greeks, persians = duel.survivors(greeks, persians)
        if duel.greek_fell:
            situation = situation.with_crew(battle.ship, greeks)
            board = board_picture(situation, [approach])
        if duel.greek_fell or duel.persian_fell:
            yield Frame(f"{story.tell_duel(duel)} Greeks {greeks.men}, Persians {persians.men}.", board)
