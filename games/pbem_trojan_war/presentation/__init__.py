"""Reports, pictures and the replay."""

from collections.abc import Iterator, Sequence

from pbem.engine import Event, Frame, Item, Page, Section
from pbem_trojan_war.rules.battle import View
from pbem_trojan_war.rules.briefing import briefing
from pbem_trojan_war.rules.terms import Side, hex_name


def present(view: View, events: Sequence[Event]) -> Page:
    battle = view.battle()
    aim, progress, duties = briefing(battle, view.side or view.state.side)
    armies = tuple(
        Section(side.label, tuple(Item(f"{battle.name(hero)} {hex_name(hero.hex)}") for hero in battle.standing(side)))
        for side in Side
    )
    return Page(brief=(aim, progress, *duties), sections=armies)


def welcome(view: View) -> Sequence[str]:
    return (f"{view.scenario.title}. {view.scenario.victory.text(view.battle())}",)


def replay(before: View, events: Sequence[Event]) -> Iterator[Frame]:
    return iter(())
