"""Phrases that the report, the log and the board's details share."""

from collections.abc import Iterable, Iterator, Mapping

from pbem.kit.text import listed
from pbem_trojan_war.rules.book.odds import attack_factor, defence_factor
from pbem_trojan_war.rules.book.routes import allowance
from pbem_trojan_war.rules.book.walls import wall_bonus
from pbem_trojan_war.rules.box.terms import Side, hex_name, points_text
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.state import Hero, Stage

LINE_LENGTH = 42
"""What a phone shows without wrapping."""


def one_of(side: Side) -> str:
    return side.label.removesuffix("s")


def signed(number: int) -> str:
    return f"{number:+d}" if number else "0"


def when(battle: Battle, side: Side) -> str:
    """The side's coming Movement Phase."""
    return "this turn" if side is battle.state.side and battle.state.stage is Stage.TURN else "next turn"


def numeral(rank: int) -> str:
    return "I" * rank


def points(halves: Mapping[Side, int], reader: Side | None = None) -> str:
    """As in "you 18, Trojans 22.5"."""
    return by_side({side: points_text(halves[side]) for side in Side}, reader)


def by_side(values: Mapping[Side, object], reader: Side | None) -> str:
    sides = sorted(Side, key=lambda side: side is not reader)
    return ", ".join(f"{'you' if side is reader else side.label} {values[side]}" for side in sides)


def names(battle: Battle, heroes: Iterable[Hero]) -> str:
    return listed(map(battle.name, heroes))


def hero_line(battle: Battle, hero: Hero) -> str:
    """As in "Nireus 1207 I 3/2 foot 6 WOUNDED"."""
    riding = battle.riding(hero)
    parts = (
        battle.name(hero),
        hex_name(hero.hex) if hero.hex else "",
        numeral(battle.rank(hero)),
        f"{attack_factor(battle, hero)}/{defence_factor(battle, hero)}",
        f"{'chariot' if riding else 'foot'} {allowance(battle, hero, riding)}",
        f"bow {attack_factor(battle, hero, bow=True)}" if battle.card(hero).bow else "",
        "" if hero.normal else hero.condition.name,
    )
    return " ".join(filter(None, parts))


def hero_notes(battle: Battle, hero: Hero) -> Iterator[str]:
    """What else bears on him where he stands."""
    yield from hero.gods
    if bonus := wall_bonus(battle, hero.side, hero.hex, attacked_from=0):
        yield f"wall +{bonus}"
    if hero.carrying:
        yield f"carries {battle.name(battle.heroes[hero.carrying])}"
    if len(battle.at(hero.hex)) > 1:
        yield "stacked"


def body_line(battle: Battle, body: Hero, with_side: bool = True) -> str:
    bearer = battle.bearer(body)
    borne = f", carried by {battle.name(bearer)}" if bearer else ""
    side = f" ({one_of(body.side)})" if with_side else ""
    return f"{battle.name(body)}{side} {hex_name(body.hex)}{borne}"


def short_lines(phrases: Iterable[str], opening: str = "") -> list[str]:
    """The phrases with commas between, broken where a phone would break them."""
    lines: list[str] = []
    for phrase in phrases:
        if not lines:
            lines.append(f"{opening} {phrase}".lstrip())
        elif len(lines[-1]) + len(phrase) + len(", ,") <= LINE_LENGTH:
            lines[-1] += f", {phrase}"
        else:
            lines[-1] += ","
            lines.append(phrase)
    return lines
