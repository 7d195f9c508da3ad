"""A plan's reasons, in a few sentences."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from pbem.kit.text import counted, listed
from pbem_trojan_war.computer.aims import turns_left
from pbem_trojan_war.computer.search.council import Council
from pbem_trojan_war.computer.search.sandtable import Weight
from pbem_trojan_war.rules.book.forecast import defenders
from pbem_trojan_war.rules.book.gods import may_intervene
from pbem_trojan_war.rules.box.terms import Condition
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.checking.preview import cover_once_hurt, first_attacks, has_refuge, may_attack_again
from pbem_trojan_war.rules.position.battle import Battle, View
from pbem_trojan_war.rules.position.orders import Order, Orders, Strike
from pbem_trojan_war.rules.position.state import Hero, Stage

_WORTH_TELLING = 1.5
"""In points."""
_MOST_NAMED = 2


def reasons(view: View, orders: Orders, usual: list[Order]) -> list[str]:
    """`usual` is the ordinary suggestion, with which the orders are compared."""
    if view.state.stage is Stage.SET_UP:
        return ["Leaders stand in the second rank, where no chariot can get at them first."]
    battle = view.battle()
    if view.state.stage is not Stage.TURN:
        return ["Nobody can move now, so each hero takes the best attack from where he stands.", _score(battle)]
    council = Council(view, Orders(*orders.standing), orders.written)
    found = [_best_blow(council, Plan(view, orders))]
    if not _is_last_move(battle):
        found.append(_safety(council, Council(view, Orders(*orders.standing), usual)))
    return [*found, _score(battle)]


def _is_last_move(battle: Battle) -> bool:
    return not turns_left(battle) and battle.state.side is not battle.state.first


def _score(battle: Battle) -> str:
    progress = battle.scenario.victory.progress(battle, battle.state.side)
    if _is_last_move(battle):
        return f"{progress} This is the battle's last move, so nothing need be held back."
    if not turns_left(battle):
        return f"{progress} This is your last move, and the enemy has one more."
    return f"{progress} You have {counted(turns_left(battle), 'move')} after this one."


def _best_blow(council: Council, plan: Plan) -> str:
    """`plan` has the orders carried out as far as combat."""
    stations = zip(council.table.pieces, council.draft, strict=True)
    gains = {piece.hero.id: blow.gain + blow.duty for piece, (_, blow) in stations if blow}
    attacks = first_attacks(plan)
    if not attacks:
        return "It makes no attack: none that is in reach is worth the risk."
    hero, target, strike = max(attacks, key=lambda attack: gains.get(attack[0].id, 0))
    blow = f"The chief blow is {plan.name(hero)} on {plan.name(target)}"
    usual, *others = defenders(plan, hero, target, strike.apollo)
    if usual is target:
        told = [f"{blow}, with {_chance(council, hero, target, strike)}."]
    else:
        cover = f"{plan.name(usual)} shares his hex and will probably defend in his place"
        told = [f"{blow}, but {cover}, with {_chance(council, hero, usual, strike, plan.name(usual))}."]
    told += (f"If {plan.name(other)} defends, there is {_chance(council, hero, other, strike)}." for other in others)
    earlier = takewhile(lambda attack: attack[0] is not hero, attacks)
    rivals = [rival for rival, aimed_at, _ in earlier if aimed_at is target]
    if doubts := list(_doubts(plan, hero, usual, strike, rivals)):
        told.append(f"That is unless {listed(doubts, 'or')}.")
    return " ".join(told)


def _chance(council: Council, hero: Hero, victim: Hero, strike: Strike, whom: str = "him") -> str:
    field = council.field
    fates = (field.guided_bout(hero, victim) if strike.apollo else field.bout(hero, victim, hero.hex)).fates
    worse = max(Condition.PANICKED, victim.condition + 1)
    deed = f"kill {whom}" if worse == Condition.KILLED else f"leave {whom} {Condition(worse).label} or worse"
    return f"a {sum(fates[worse:]):.0%} chance to {deed}"


def _doubts(plan: Plan, hero: Hero, victim: Hero, strike: Strike, rivals: list[Hero]) -> Iterator[str]:
    """What the chance leaves out."""
    if rivals:
        yield f"{listed(map(plan.name, rivals), 'or')} hits first"
    if may_attack_again(plan, hero, strike):
        if friend := cover_once_hurt(plan, hero, victim):
            yield f"{plan.name(friend)}, in the same hex, covers {plan.name(victim)} once he is hurt"
        elif has_refuge(plan, victim):
            yield f"{plan.name(victim)} retreats onto a friend who covers him"
    if may_intervene(plan, plan.side.enemy):
        yield f"the {plan.side.enemy.label} play a god counter"


def _safety(council: Council, usual: Council) -> str:
    dangers, usual_dangers = _dangers(council), _dangers(usual)
    spared = [name for name, less in (usual_dangers - dangers).most_common(_MOST_NAMED) if less >= _WORTH_TELLING]
    exposed = [name for name, danger in dangers.most_common(1) if danger >= _WORTH_TELLING and name not in spared]
    sentences = [f"It keeps {listed(spared)} safer than the usual suggestion does."] if spared else []
    sentences += (f'{name} runs the greatest risk, and "who can reach {name}" shows from whom.' for name in exposed)
    return " ".join(sentences) or "It leaves the enemy's leaders no rich target."


def _dangers(council: Council) -> Counter[str]:
    weight: Weight = council.table.weigh(council.draft)
    dangers: Counter[str] = Counter()
    for n, gain, _ in weight.victims:
        dangers[council.field.plan.name(council.table.pieces[n].hero)] += gain  # type: ignore[assignment]
    return dangers
