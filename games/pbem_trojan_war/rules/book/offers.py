"""The starred god counters, offered in a Combat Phase to a player who wants to be asked."""

from pbem.engine import Choice
from pbem.kit.text import listed
from pbem_trojan_war.rules.book.gods import intervene, may_intervene, why_not_play
from pbem_trojan_war.rules.book.odds import targets_from, threats_to
from pbem_trojan_war.rules.book.results import lose_god
from pbem_trojan_war.rules.box.errata import Mend
from pbem_trojan_war.rules.box.terms import God, Side
from pbem_trojan_war.rules.position.battle import NO, NOTHING_TO_PLAY, Turn
from pbem_trojan_war.rules.position.orders import Topic
from pbem_trojan_war.rules.position.state import Hero

_STARRED = (God.STOP, God.MIST, God.RESCUE, God.FIGHTS, God.STRENGTH, God.RESCUE_SLAIN)
_ANOTHER, _ENOUGH = "another", "enough"

Offer = tuple[God | None, Hero]
"""A counter to play on him, or None to lift his Mist."""


def offer_counters(turn: Turn, side: Side, fought: tuple[Hero, ...] = ()) -> None:
    """After the enemy's movement, or after the exchange of those who `fought`."""
    if side in turn.wants_no_offers:
        return
    just_hidden = None
    while heroes := [hero for hero in _concerned(turn, side, fought) if hero is not just_hidden]:
        if not (offer := _choose(turn, side, heroes, fought)):
            return
        god, hero = offer
        if god:
            intervene(turn, side, god, hero)
            just_hidden = hero if god is God.MIST else just_hidden
        else:
            lose_god(turn, hero, God.MIST)
        if Mend.EVERY_CHOICE not in turn.errata:
            return


def _concerned(turn: Turn, side: Side, fought: tuple[Hero, ...]) -> list[Hero]:
    """Those in the fighting. It rests on public facts alone, since it decides whether the turn stops."""

    def is_fighting(hero: Hero) -> bool:
        return hero in fought or bool(
            targets_from(turn, hero, hero.hex) if side is turn.side else threats_to(turn, hero)
        )

    def may_be_helped(hero: Hero) -> bool:
        if Mend.EVERY_CHOICE not in turn.errata:
            return may_intervene(turn, side) or hero.free_strength > 0
        has_free_counter = hero.free_strength > 0 and God.STRENGTH not in hero.gods
        return may_intervene(turn, side) or has_free_counter or God.MIST in hero.gods

    own = [hero for hero in turn.heroes.values() if hero.side is side and hero.hex]
    asked = [hero for hero in own if turn.wants_asking(side, Topic.GODS, hero)]
    return turn.best_first([hero for hero in asked if may_be_helped(hero) and is_fighting(hero)])


def _choose(turn: Turn, side: Side, heroes: list[Hero], fought: tuple[Hero, ...]) -> Offer | None:
    """The rest of the army is one choice, which leads to a second question, or the list would be too long to read."""
    foremost = [hero for hero in heroes if hero in fought] or heroes
    if fought:
        text = f"{listed(map(turn.name, fought))} have fought. Play a counter before the next blow?"
    else:
        text = f"The {side.enemy.label} have moved, and threaten {listed(map(turn.name, heroes))}."
    others = [hero for hero in turn.heroes.values() if hero.side is side and hero.hex and hero not in foremost]
    near, far = _offers(turn, side, foremost), _offers(turn, side, turn.best_first(others))
    choices = _choices(turn, near)
    if Mend.EVERY_CHOICE in turn.errata:
        if far:
            choices.append(Choice(_ANOTHER, "A counter on someone else"))
        elif not near:
            text += f" {NOTHING_TO_PLAY}"
        choices.append(Choice(_ENOUGH, "No more counters this turn (other questions still come)"))
    answer = turn.ask(side, Topic.GODS, heroes[0], text, choices, NO, secret=True)
    if answer == _ENOUGH:
        turn.wants_no_offers.add(side)
    if answer == _ANOTHER:
        answer = turn.ask(side, Topic.GODS, heroes[0], "Which counter, and on whom?", _choices(turn, far), NO)
    return (near | far).get(answer)


def _offers(turn: Turn, side: Side, heroes: list[Hero]) -> dict[str, Offer]:
    offers: dict[str, Offer] = {}
    for hero in heroes:
        for god in _STARRED:
            if not why_not_play(turn, side, god, hero):
                offers[f"{god.name.lower()}/{hero.id}"] = god, hero
        if God.MIST in hero.gods and Mend.EVERY_CHOICE in turn.errata:
            offers[f"unmist/{hero.id}"] = None, hero
    return offers


def _choices(turn: Turn, offers: dict[str, Offer]) -> list[Choice]:
    plays = (Choice(id, f"{god or 'Lift the Mist'} on {turn.name(hero)}") for id, (god, hero) in offers.items())
    return [Choice(NO, "Play no counter"), *plays]
