"""A plan's reasons, in a sentence or two."""

from collections import Counter

from pbem.kit.text import listed
from pbem_trojan_war.computer.search.council import Council
from pbem_trojan_war.computer.search.sandtable import Weight
from pbem_trojan_war.rules.box.terms import Condition
from pbem_trojan_war.rules.position.battle import View
from pbem_trojan_war.rules.position.orders import Order, Orders
from pbem_trojan_war.rules.position.state import Stage

_WORTH_TELLING = 1.5
"""In points."""
_MOST_NAMED = 2


def reasons(view: View, orders: Orders, usual: list[Order]) -> list[str]:
    """`usual` is the ordinary suggestion, with which the orders are compared."""
    if view.state.stage is Stage.SET_UP:
        return ["Leaders stand in the second rank, where no chariot can get at them first."]
    if view.state.stage is not Stage.TURN:
        return ["Nobody can move now, so each hero takes the best attack from where he stands."]
    council = Council(view, Orders(*orders.standing), orders.written)
    return [_best_blow(council), _safety(council, Council(view, Orders(*orders.standing), usual))]


def _best_blow(council: Council) -> str:
    field, plan = council.field, council.field.plan
    stations = zip(council.table.pieces, council.draft, strict=True)
    blows = [(blow.gain + blow.duty, piece.hero, hex, blow.target) for piece, (hex, blow) in stations if blow]
    if not blows:
        return "No attack in this turn is worth what the enemy could do in return."
    _, hero, hex, id = max(blows, key=lambda blow: blow[0])
    target = plan.heroes[id]
    fates = field.bout(hero, target, hex).fates
    worse = max(Condition.PANICKED, target.condition + 1)
    deed = "kill him" if worse == Condition.KILLED else f"leave him {Condition(worse).label} or worse"
    return (
        f"The chief blow is {plan.name(hero)} on {plan.name(target)}, with a {sum(fates[worse:]):.0%} chance to {deed}."
    )


def _safety(council: Council, usual: Council) -> str:
    dangers, usual_dangers = _dangers(council), _dangers(usual)
    spared = [name for name, less in (usual_dangers - dangers).most_common(_MOST_NAMED) if less >= _WORTH_TELLING]
    exposed = [name for name, danger in dangers.most_common(1) if danger >= _WORTH_TELLING and name not in spared]
    sentences = [f"It keeps {listed(spared)} safer than the usual suggestion does."] if spared else []
    sentences += [f"{name} runs the greatest risk in the enemy's turn." for name in exposed]
    return " ".join(sentences) or "It leaves the enemy's leaders no rich target."


def _dangers(council: Council) -> Counter[str]:
    weight: Weight = council.table.weigh(council.draft)
    dangers: Counter[str] = Counter()
    for n, gain, _ in weight.victims:
        dangers[council.field.plan.name(council.table.pieces[n].hero)] += gain  # type: ignore[assignment]
    return dangers
