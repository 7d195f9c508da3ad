"""The war so far, told between a campaign's battles and at its end."""

from collections.abc import Iterator

from pbem.engine import Item, Section
from pbem.kit.text import counted, listed
from pbem_trojan_war.presentation.words import one_of, points
from pbem_trojan_war.rules.box.terms import Kind, Side
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.state import Hero, Mark, Record, Stage


def chronicle(battle: Battle) -> Section:
    campaign = battle.state.campaign
    if not campaign or not campaign.chronicle or battle.state.stage not in (Stage.SET_UP, Stage.OVER):
        return Section("")
    records = campaign.chronicle
    items = [
        Item(f"{record.number}. {record.title}", tuple(_entry(battle, record, burnt, record is records[-1])))
        for record, burnt in zip(records, (0, *(record.burnt for record in records)), strict=False)
    ]
    if any("*" in line for item in items for line in item.details):
        items.append(Item("* A replacement. His counter is used again in later battles, for a new man of that name."))
    return Section("The war so far", (*items, Item("In all", tuple(_reckoning(battle, records)))))


def _entry(battle: Battle, record: Record, burnt_before: int, latest: bool) -> Iterator[str]:
    """Only the latest battle names its dead of Class I."""
    yield f"{counted(record.game_turns, 'turn')}: {points(record.halves)}."
    for side in Side:
        dead = battle.best_first([battle.heroes[id] for id in record.slain if battle.heroes[id].side is side])
        named = [_epitaph(battle, hero) for hero in dead if latest or battle.card(hero).rank > 1]
        if others := len(dead) - len(named):
            named.append(counted(others, "lesser hero", "lesser heroes"))
        if named:
            yield f"{one_of(side)} dead: {listed(named)}."
    if record.burnt > burnt_before:
        yield f"{counted(record.burnt - burnt_before, 'ship')} burnt."


def _epitaph(battle: Battle, hero: Hero) -> str:
    return battle.name(hero) + ("*" if battle.card(hero).kind is Kind.REPLACEMENT else "")


def _reckoning(battle: Battle, records: list[Record]) -> Iterator[str]:
    for side in Side:
        dead = sum(battle.heroes[id].side is side for record in records for id in record.slain)
        regulars = [hero for hero in battle.heroes.values() if battle.card(hero).kind is Kind.REGULAR]
        own = [hero.alive for hero in regulars if hero.side is side]
        yield f"{side.label}: {dead} dead; {sum(own)} of {len(own)} regulars live."
    yield f"Ships burnt: {records[-1].burnt}."
    if Mark.PALLADIUM_STOLEN in battle.state.marks:
        yield "The Palladium is stolen."
