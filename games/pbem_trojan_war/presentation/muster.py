"""The short report's lists: the reader's fights, and where everyone stands, for a reader without pictures."""

from collections.abc import Iterator

from pbem.engine import Item, Section
from pbem_trojan_war.presentation.targets import Target, target
from pbem_trojan_war.presentation.words import body_line, names, one_of, signed
from pbem_trojan_war.rules.book.odds import targets_from, why_not_attacker
from pbem_trojan_war.rules.box.terms import Condition, Side, hex_name
from pbem_trojan_war.rules.position.battle import Battle
from pbem_trojan_war.rules.position.state import Hero

_LIVING = (Condition.NORMAL, Condition.STUNNED, Condition.PANICKED, Condition.WOUNDED)


def fights(battle: Battle, side: Side) -> Section:
    """For the side to move: the best attacks from where its heroes stand, and who is caught next to an enemy."""
    able, caught = [], []
    for hero in battle.best_first(battle.in_play(side)):
        foes = [] if why_not_attacker(battle, hero) else targets_from(battle, hero, hero.hex)
        if foes:
            able.append(_attacker(battle, hero, foes))
        elif beside := battle.around(hero.hex, side.enemy):
            state = "" if hero.normal else f", {hero.condition.label},"
            caught.append(Item(f"{_placed(battle, hero)}{state} is beside {names(battle, beside)}."))
    key = [Item("Without moving. Chances are in 6, and a kill counts as a hurt.")] if able else []
    return Section("Your fights", (*key, *able, *caught))


def _attacker(battle: Battle, hero: Hero, foes: list[Hero]) -> Item:
    """His best attack in full, and the odds of the others."""
    targets = [target(battle, hero, foe, hero.hex) for foe in battle.best_first(foes)]
    best, *others = sorted(targets, key=_merit)
    defender, blow, reply = best.forecast
    answer = f"reply at {signed(reply.column)}" if reply else "no reply"
    text = f"{_placed(battle, hero)} on {_aim(battle, best)}: hurt {blow.hurts}, kill {blow.kills}, {answer}."
    if others := [each for each in others if each.forecast.defender is not defender]:
        text += f" Or {', '.join(_aim(battle, each) for each in others)}."
    return Item(text)


def _merit(each: Target) -> tuple[int, int, bool]:
    defender, blow, _ = each.forecast
    return -blow.kills, -blow.hurts, defender is not each.foe


def _aim(battle: Battle, each: Target) -> str:
    defender, blow, _ = each.forecast
    cover = "" if defender is each.foe else f" ({battle.name(defender)} covers)"
    return f"{battle.name(each.foe)}{cover} at {signed(blow.column)}"


def positions(battle: Battle, side: Side, reader: Side | None) -> Section:
    title = "Your heroes" if side is reader else f"{one_of(side)} heroes"
    return Section(title, tuple(map(Item, _groups(battle, side))))


def _groups(battle: Battle, side: Side) -> Iterator[str]:
    heroes = battle.best_first(battle.in_play(side))
    for condition in _LIVING:
        group = [hero for hero in heroes if hero.condition is condition]
        riding = [hero for hero in group if battle.riding(hero)]
        for how, some in (("in chariots", riding), ("on foot", [hero for hero in group if hero not in riding])):
            if some:
                yield f"{condition.label}, {how}: {', '.join(_placed(battle, hero) for hero in some)}"
    if slain := [body for body in battle.best_first(battle.bodies()) if body.side is side]:
        yield "Slain: " + "; ".join(body_line(battle, body, with_side=False) for body in slain)
    if loose := sorted({hex for hex in battle.armies[side].chariots if not battle.holds(hex, side)}):
        yield f"Empty chariots: {', '.join(map(hex_name, loose))}"


def _placed(battle: Battle, hero: Hero) -> str:
    gods = f" ({', '.join(hero.gods)})" if hero.gods else ""
    return f"{battle.name(hero)} {hex_name(hero.hex)}{gods}"
