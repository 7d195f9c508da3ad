"""The picture of the captains' battle boards, best first."""

from collections.abc import Iterator
from functools import cache

from pbem.engine import Picture, Stamp
from pbem.kit import art
from pbem.kit.art import CLAY, GLAZE, OCHRE, SLIP, WHITE, label, meander
from pbem.kit.svg import Svg, join, tag
from pbem_salamis.presentation import figures
from pbem_salamis.rules.events import Result
from pbem_salamis.rules.forces import Force
from pbem_salamis.rules.position import Situation
from pbem_salamis.rules.victory import ranking

WIDTH, HEADING, ROW, FOOT = 792, 96, 92, 26
BOXES = {322: "sunk", 400: "taken", 494: "live", 574: "dead", 654: "hurt", 738: "taken"}
"""The middle of each column: two of ships, then four of men."""
NUMBER_WIDTH, NUMBER_HEIGHT = 72, 36


def boards_picture(situation: Situation) -> Picture:
    places = ranking(situation.position)
    stamps = [Stamp(_heading(), WIDTH, HEADING)]
    for row, (place, force) in enumerate(places):
        stamps += _board(situation, force, place, HEADING + ROW * row)
    bottom = HEADING + ROW * len(places)
    stamps.append(Stamp(_foot(), WIDTH, FOOT, 0, bottom))
    scores = ", ".join(f"{situation.position.boards[force].score} for {force.city}" for _, force in places)
    return Picture("captains", f"The battle boards. Scores: {scores}.", WIDTH, bottom + FOOT, tuple(stamps))


def _board(situation: Situation, force: Force, place: int, top: int) -> Iterator[Stamp]:
    board = situation.position.boards[force]
    ships = {result: board.box(result) for result in Result}
    details = "; ".join(f"{result} {', '.join(box)}" for result, box in ships.items() if box) or "no battle yet"
    yield Stamp(_panel(force, place == 1), WIDTH, ROW, 0, top, f"{force.city}: {details}.")
    yield Stamp(_number(f"{board.score:+}" if board.score else "0", WHITE), NUMBER_WIDTH, NUMBER_HEIGHT, 72, top + 46)
    lines = (
        (Result.ENEMY_SUNK, Result.ENEMY_CAPTURED, None, board.persians, CLAY, top + 10),
        (Result.OWN_SUNK, Result.OWN_CAPTURED, situation.live_men(force), board.greeks, SLIP, top + 48),
    )
    for sunk, captured, live, men, ink, y in lines:
        numbers = (len(ships[sunk]), len(ships[captured]), live, men.dead, men.wounded, men.captured)
        for x, number in zip(BOXES, numbers, strict=True):
            if number is not None:
                yield Stamp(_number(str(number or "·"), ink), NUMBER_WIDTH, NUMBER_HEIGHT, x - NUMBER_WIDTH // 2, y)


@cache
def _heading() -> Svg:
    return join(
        (
            tag("rect", width=WIDTH, height=HEADING, fill=GLAZE),
            meander(0, 0, WIDTH, FOOT),
            label("BATTLE BOARDS", 14, 72, 24, CLAY, bold=True, anchor="start"),
            label("SHIPS", 361, 56, 21, CLAY, bold=True),
            label("SOLDIERS", 616, 56, 21, CLAY, bold=True),
            *(label(name, x, 84, 21, SLIP) for x, name in BOXES.items()),
        )
    )


@cache
def _foot() -> Svg:
    return meander(0, 0, WIDTH, FOOT)


@cache
def _panel(force: Force, leads: bool) -> Svg:
    flagship = force.ships[0]
    return join(
        (
            tag("rect", width=WIDTH, height=ROW, fill=GLAZE),
            art.line(f"M0 1H{WIDTH}M448 12V{ROW - 10}", CLAY, 1.5),
            label(force.city, 14, 35, 25, WHITE, bold=True, anchor="start"),
            art.placed(14, 46, figures.sail(flagship, flagship[0], SLIP)),
            art.placed(138, 40, art.sprig(OCHRE), scale=0.85) if leads else "",
            label("Persian", 276, 36, 21, CLAY, anchor="end"),
            label("Greek", 276, 74, 21, SLIP, anchor="end"),
        )
    )


@cache
def _number(text: str, ink: str) -> Svg:
    return label(text, NUMBER_WIDTH / 2, 28, 27, ink, bold=True)
