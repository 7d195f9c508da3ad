"""Combat results, and leaving the map."""

from pbem_trojan_war.rules.book.forecast import worsens
from pbem_trojan_war.rules.book.points import score
from pbem_trojan_war.rules.box.errata import Mend
from pbem_trojan_war.rules.box.terms import Condition, God, Kind, Result, Where
from pbem_trojan_war.rules.position.battle import Hit, Turn
from pbem_trojan_war.rules.position.events import BodyDropped, ChariotLost, Deed, GodLeft, Harmed, Left
from pbem_trojan_war.rules.position.state import Hero


def suffer(turn: Turn, hero: Hero, result: Result, by: Hero | None = None) -> None:
    """`result` is final: escalation and Deflect Weapon are counted already."""
    if result is Result.CHARIOT:
        turn.armies[hero.side].chariots.remove(hero.hex)
        turn.record(ChariotLost(hero.side, hero.hex, hero.id))
    if not worsens(hero.condition, result):
        return
    before, hero.condition = hero.condition, Condition(result)
    turn.record(Harmed(hero.id, before, hero.condition, hero.hex, by.id if by else ""))
    drop_body(turn, hero)
    if result is Result.KILL:
        _die(turn, hero, before)
    elif result >= Result.PANIC:
        lose_god(turn, hero, God.STRENGTH)
    if result is Result.WOUND:
        score(turn, hero.side.enemy, turn.worth(hero), Deed.WOUND, hero)
    for special in turn.specials:
        special.after_hit(turn, Hit(hero, by, before))


def _die(turn: Turn, hero: Hero, before: Condition) -> None:
    hero.gods = ()
    turn.put(hero, hero.hex)
    turn.state.fallen.append(hero.id)
    score(turn, hero.side.enemy, turn.worth(hero) * (1 if before is Condition.WOUNDED else 2), Deed.KILL, hero)
    _earn_replacement(turn, hero)
    if turn.card(hero).kind is Kind.REPLACEMENT:
        leave_map(turn, hero, Where.REMOVED)


def _earn_replacement(turn: Turn, hero: Hero) -> None:
    if Mend.REPLACED_AGAIN in turn.errata or not hero.replaced:
        hero.replaced = True
        turn.armies[hero.side].credits.append(turn.state.game_turn + 1)


def lose_god(turn: Turn, hero: Hero, god: God) -> None:
    if god in hero.gods:
        hero.gods = tuple(other for other in hero.gods if other is not god)
        turn.record(GodLeft(hero.id, god))


def drop_body(turn: Turn, hero: Hero) -> None:
    if hero.carrying:
        turn.record(BodyDropped(hero.id, hero.carrying, hero.hex))
        hero.carrying = ""


def leave_map(turn: Turn, hero: Hero, where: Where) -> None:
    drop_body(turn, hero)
    bearer = turn.bearer(hero)
    if bearer:
        bearer.carrying = ""
    turn.record(Left(hero.id, hero.hex, where, bearer.id if bearer else ""))
    turn.put(hero, 0)
    hero.where, hero.gods = where, ()


def evacuate(turn: Turn, hero: Hero) -> None:
    leave_map(turn, hero, Where.EVACUATED)
    if hero.alive or not hero.replaced:  # A body earned its replacement when he fell.
        _earn_replacement(turn, hero)


def evacuate_if_home(turn: Turn, hero: Hero) -> None:
    """Wounded or Killed, he is safe on his own last row."""
    if hero.condition >= Condition.WOUNDED and hero.hex in turn.board.home[hero.side]:
        evacuate(turn, hero)
