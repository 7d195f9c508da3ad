"""Clauses that copy, change or call off orders which are given or planned already."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbem.engine import EmptyOrder, Flaw
from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, filler_of, has, values
from pbem_trojan_war.language.english import formations
from pbem_trojan_war.language.english.adjusting import without
from pbem_trojan_war.language.english.clauses import Clause, without_contrast
from pbem_trojan_war.language.english.deed import MOST_STEPS
from pbem_trojan_war.language.english.lexicon import Word
from pbem_trojan_war.language.english.scene import Scene
from pbem_trojan_war.rules.position.orders import Aim, Attack, Goal, Move, Order, Place, Rest, Strike

_RETRACTING = ("that", "mean", "meant", "no make it", "actually no")


def revise(scene: Scene, clause: Clause) -> bool:
    """False if it is no such clause."""
    if has(clause.said, Word.SWAP):
        _swap(scene, clause)
    elif (has(clause.said, Small.DITTO) or _goes_with_an_attacker(scene, clause)) and not _with_the_rest(scene, clause):
        _ditto(scene, clause)
    elif _is_as_planned(scene, clause):
        heroes = scene.subject(clause.subject)
        scene.give([order for order in scene.planned if isinstance(order, Move | Attack) and order.hero in heroes])
    elif spared := _spared_foes(scene, clause):
        _spare(scene, spared)
    elif _abandons_bodies(clause):
        _abandon_bodies(scene, clause)
    elif escort := _escort_taken_over(scene, clause):
        scene.give([replace(escort, hero=scene.subject(clause.subject)[0]), Move(escort.hero, Goal(Aim.STAY))])
    elif clause.subject and (goal := _goal_of_others(scene, clause)):
        _send(scene, clause, goal)
    elif _amends(scene, clause):
        _amend(scene, clause)
    else:
        return False
    return True


def _is_as_planned(scene: Scene, clause: Clause) -> bool:
    core = [spot for spot in clause.said if spot.kind not in JOINTS]
    is_as_is = [spot.typed for spot in core] == ["as is"] and scene.context.takes_plan
    return has(clause.subject, Word.FRIEND) and (is_as_is or has(core, Word.AS_PLANNED))


def _goes_with_an_attacker(scene: Scene, clause: Clause) -> bool:
    """As in "and Teucer with him" and "then Teucer"."""
    kinds = [spot.kind for spot in clause.said if spot.kind not in JOINTS]
    is_next = not kinds and has(clause.said, Small.THEN) and has(clause.subject, Word.FRIEND) and bool(scene.orders)
    return (kinds == [Small.WITH, Small.HIM] or is_next) and any(
        isinstance(order, Attack) for order in scene.last_orders()
    )


def _ditto(scene: Scene, clause: Clause) -> None:
    """As in "Teucer too". Two heroes can't have one hex, so the second goes near it."""
    last, heroes, hexes = scene.last_orders(), scene.subject(clause.subject), values(clause.said, Word.HEX)
    has_his_own_hex = len(hexes) == len(heroes) == 1 and any(isinstance(order, Attack) for order in last)
    known = (Small.DITTO, *JOINTS, *([Word.HEX] if has_his_own_hex else []))
    scene.skip(*(spot for spot in clause.said if spot.kind not in known))
    if has_his_own_hex:  # "Teucer 0609, ditto"
        last = [Move(heroes[0], Goal(Aim.TO, int(hexes[0]))), *(order for order in last if isinstance(order, Attack))]
    for id in heroes:
        for order in last:
            if isinstance(order, Place):
                order = replace(order, near=True)
            elif isinstance(order, Move) and order.goal == Goal(Aim.TO, scene.heroes[order.hero].hex):
                order = replace(order, goal=Goal(Aim.STAY))
            elif isinstance(order, Move) and order.goal.aim is Aim.TO and not has_his_own_hex:
                order = replace(order, goal=Goal(Aim.TOWARD, order.goal.hex), via=())
            elif isinstance(order, Attack) and not scene.battle.card(scene.heroes[id]).bow:
                order = replace(order, strikes=tuple(replace(strike, bow=False) for strike in order.strikes))
            scene.give([replace(order, hero=id)])


def _escort_taken_over(scene: Scene, clause: Clause) -> Move | None:
    """The planned order of which "use Sinon as the escort instead of Thoas" speaks."""
    named = [spot for spot in clause.said if spot.kind not in (Word.GO, Small.INSTEAD, Small.EXCEPT, *JOINTS)]
    if len(clause.subject) != 1 or not has(clause.subject, Word.FRIEND) or not named or named[0].typed != "escort":
        return None
    relieved = [spot.value for spot in named[1:]]
    escorts = [order for order in scene.planned if isinstance(order, Move) and order.escort]
    escorts = [order for order in escorts if relieved in ([], [order.hero]) and order.hero != clause.subject[0].value]
    is_clear = len(escorts) == 1 and (not relieved or has(clause.said, Small.EXCEPT))
    return escorts[0] if is_clear else None


def _goal_of_others(scene: Scene, clause: Clause) -> Goal | None:
    finders = (_with_the_rest, _with_a_friend, _the_same_way, _following)
    return next(filter(None, (find(scene, clause) for find in finders)), None)


def _with_whom(clause: Clause) -> list[Spot]:
    """The "with" and the friend or "him", if the clause says no more than that."""
    said = [spot for spot in clause.said if spot.kind not in (*JOINTS, Word.GO)]
    is_so = len(said) == 2 and said[0].typed.endswith("with") and said[1].kind in (Word.FRIEND, Small.HIM)
    return said if is_so else []


def _for_a_companion(goal: Goal) -> Goal:
    """Two who went to one hex would be stacked."""
    return Goal(Aim.TOWARD, goal.hex) if goal.aim is Aim.TO else goal


def _errand_of_a_hurt_friend(scene: Scene, clause: Clause) -> Move | None:
    """The move of Thoas in "Thoas home, and Sinon goes with him"."""
    said = _with_whom(clause)
    is_one_hero = len(clause.subject) == 1 and has(clause.subject, Word.FRIEND)
    if not (is_one_hero and has(said[1:], Small.HIM)) or said[0].typed.startswith("stay"):
        return None
    last = next(reversed((*scene.given, *scene.orders)), None)
    if isinstance(last, Move) and last.goal.aim is not Aim.STAY and scene.heroes[last.hero].needs_escort:
        return last
    return None


def goes_as_escort(scene: Scene, clause: Clause) -> bool:
    """An escort moves both, so it takes the place of the hurt hero's move unless that was read before."""
    if not (errand := _errand_of_a_hurt_friend(scene, clause)):
        return False
    hero = scene.subject(clause.subject)[0]
    escort = Move(hero, errand.goal, escort=errand.hero)
    if errand in scene.orders and scene.is_legal([escort]):
        scene.put(errand, escort)
    else:
        scene.give([Move(hero, _for_a_companion(errand.goal))])
        scene.guess()
    return True


def _with_a_friend(scene: Scene, clause: Clause) -> Goal | None:
    """Where the friend of "Teucer goes with Ajax" is to go. Next to where he stands now would leave him behind."""
    if not (said := _with_whom(clause)):
        return None
    last = [order.hero for order in scene.orders if isinstance(order, Move)][-1:]
    if not (named := values(said, Word.FRIEND) or last):
        return None
    friend = scene.heroes[named[0]]
    goals = [
        order.goal for order in (*scene.planned, *scene.orders) if isinstance(order, Move) and order.hero == friend.id
    ]
    is_unseen = said[0].typed == "stay with" and not (scene.context.takes_plan or friend.id in scene.ordered())
    if not goals or goals[-1].aim is Aim.STAY or friend.needs_escort or is_unseen:
        return None
    scene.guess()
    return _for_a_companion(goals[-1])


def _send(scene: Scene, clause: Clause, goal: Goal) -> None:
    if [spot.value for spot in clause.subject] == ["rest"]:
        scene.give([Rest(goal)])
    else:
        scene.give([Move(id, goal) for id in scene.subject(clause.subject)], has(clause.subject, Word.GROUP))


def _with_the_rest(scene: Scene, clause: Clause) -> Goal | None:
    """Where the rest are to go, for "keep Teucer with the others" and "bring the archers along"."""
    said = [spot for spot in clause.said if spot.kind not in JOINTS]
    goes_along = "rest" in values(said, Word.GROUP) or "along" in filler_of([*clause.subject, *said])
    only_comes = [spot.typed for spot in said] in (["come"], ["comes"])  # "Teucer comes too"
    goes_along |= only_comes and has(clause.subject, Word.FRIEND)
    kinds = (Word.GO, Word.FETCH, Word.GUARD, Small.WITH, Small.DITTO, Word.GROUP)
    is_bare = all(spot.kind in kinds or spot.value in ("forward", "advance") for spot in said)
    goal = scene.goal_of_the_rest() if goes_along and is_bare else None
    is_to_move = has(said, Word.WAY, Word.FETCH) or any(spot.kind == Word.GO and spot.typed != "keep" for spot in said)
    if goal and is_to_move and (goal.aim is Aim.STAY or (has(said, Word.WAY) and goal.aim in (Aim.BACK, Aim.HOME))):
        scene.guess()  # The rest are not going his way, so he must mean those who are.
        return Goal(Aim.ADVANCE)
    return goal


def _following(scene: Scene, clause: Clause) -> Goal | None:
    """For "Ajax to 0509, and Teucer follows" and "chariots forward 3, and the infantry follow 2"."""
    said = [spot for spot in clause.said if spot.kind not in (*JOINTS, Small.THEY, Small.HIM)]
    moves = [order for order in scene.last_orders() if isinstance(order, Move)]
    if not (said and said[0].typed.startswith("follow") and moves) or any(s.kind != Small.NUMBER for s in said[1:]):
        return None
    goal, steps = moves[-1].goal, next((int(number) for number in values(said, Small.NUMBER)), 0)
    if goal.steps and not steps and has(clause.said, Small.HIM):
        return Goal(Aim.TOWARD, hero=moves[-1].hero)
    if goal.steps:
        return replace(goal, steps=min(steps, MOST_STEPS) if steps > 0 else goal.steps)
    return None if steps else _for_a_companion(goal)


def _the_same_way(scene: Scene, clause: Clause) -> Goal | None:
    """For the "Achilles only 2" of "everyone forward 3, but Achilles only 2"."""
    said = [spot for spot in clause.said if spot.kind not in (*JOINTS, Word.GO)]
    orders = (*(order for order in scene.planned if isinstance(order, Rest)), *scene.given, *scene.orders)
    goals = [order.goal for order in orders if isinstance(order, Move | Rest) and order.goal and order.goal.steps]
    if not (goals and [spot.kind for spot in said] == [Small.NUMBER] and 0 < int(said[0].value) <= MOST_STEPS):
        return None
    return replace(goals[-1], steps=int(said[0].value))


def _amends(scene: Scene, clause: Clause) -> bool:
    """As in "no, make that 1106", "failing that, Aeneas" and "make it 2 for Ajax"."""
    news = (Word.FOE, Word.HEX, Small.NUMBER)
    signs = (Small.INSTEAD, Small.ELSE, Small.MAYBE, Small.EXCEPT, Small.NOT)
    said = [spot for spot in clause.said if spot.kind not in JOINTS]
    changes = has(said, *signs[:-1]) or "only" in filler_of(said) or [spot.typed for spot in said[:-1]] == ["no"]
    changes = changes or has(clause.said[-1:], Small.THEN)  # "Hector, then"
    is_bare = all(spot.kind in (*signs, *news) for spot in said) and has(said, *news)
    is_his = not clause.subject or (has(said, Small.NUMBER) and has(clause.subject, Word.FRIEND))
    return is_bare and changes and is_his and bool(_amended(scene, clause))


def _amended(scene: Scene, clause: Clause) -> Sequence[Order]:
    if not clause.subject:
        for_the_rest = [order for order in scene.planned if isinstance(order, Rest) and has(clause.said, Small.NUMBER)]
        last = scene.last_orders()
        goes_far = any(isinstance(order, Move) and order.goal.steps for order in last)
        return last if last and (goes_far or not for_the_rest) else for_the_rest
    named = values(clause.subject, Word.FRIEND)
    return [order for order in scene.planned if isinstance(order, Move) and order.hero in named]


def _amend(scene: Scene, clause: Clause) -> None:
    said = clause.said
    for kind in (Word.FOE, Word.HEX):
        said = without_contrast(said, kind, Small.NOT, Small.EXCEPT)
    foes, hexes, numbers = tuple(values(said, Word.FOE)), values(said, Word.HEX), values(said, Small.NUMBER)
    for order in _with_an_attacker_who_can(scene, _amended(scene, clause), foes):
        if isinstance(order, Attack) and foes and order.strikes:
            kept = order.strikes[0].targets if has(said, Small.ELSE) else ()
            scene.give([replace(order, strikes=(replace(order.strikes[0], targets=(*kept, *foes)),))])
        elif isinstance(order, Move) and hexes:
            scene.give([replace(order, goal=Goal(Aim.TO, int(hexes[0])))])
        elif isinstance(order, Move | Rest) and numbers and order.goal and order.goal.aim in (Aim.FORWARD, Aim.BACK):
            steps = next((int(number) for number in numbers if int(number) != order.goal.steps), 0)
            scene.give([replace(order, goal=replace(order.goal, steps=steps))] if 0 < steps <= MOST_STEPS else [])
        elif isinstance(order, Place) and hexes:
            scene.give([replace(order, hex=int(hexes[0]))])
    if clause.subject or len((*foes, *hexes, *numbers)) != 1 or not (_retracts(clause) or scene.context.answers):
        scene.guess()


def _with_an_attacker_who_can(scene: Scene, orders: Sequence[Order], foes: tuple[str, ...]) -> Sequence[Order]:
    """If the last hero whom he ordered can't reach the new target, an earlier one is meant."""

    def can(order: Order) -> bool:
        return isinstance(order, Attack) and scene.is_legal([Attack(order.hero, (Strike(foes),))])

    is_by_hand = any(isinstance(order, Attack) and order.strikes and not order.strikes[0].bow for order in orders)
    if not (foes and is_by_hand) or scene.orders or scene.context.answers or any(map(can, orders)):
        return orders
    if earlier := list(filter(can, scene.given))[-1:]:
        scene.guess()
    return earlier or orders


def _retracts(clause: Clause) -> bool:
    """As "actually no, make that Hector" does, which can only be about the order before it."""
    return any(spot.kind == Small.INSTEAD and spot.typed.endswith(_RETRACTING) for spot in clause.said)


def _spared_foes(scene: Scene, clause: Clause) -> list[str]:
    """As in "nobody attack Hector" and "don't attack Hector", where no one hero is meant."""
    core = [spot for spot in clause.said if spot.kind not in JOINTS]
    is_for_all = values(clause.subject, Word.GROUP) == ["nobody"] and not has(clause.subject, Word.FRIEND)
    names_nobody = all(spot.typed in ("anyone", "anybody") for spot in clause.subject)
    if names_nobody and has(core[:1], Small.NOT) and not (scene.mentioned or scene.context.said):
        is_for_all, core = True, core[1:]
    named = core[2:] if has(core[1:2], Small.EXCEPT) else core[1:]
    if not (is_for_all and has(core[:1], Word.ATTACK) and all(spot.kind in (Word.FOE, Small.ELSE) for spot in named)):
        return []
    if named and has(core, Small.EXCEPT):
        return [foe.id for foe in scene.battle.in_play(scene.side.enemy) if foe.id not in values(named, Word.FOE)]
    return values(named, Word.FOE)


def _spare(scene: Scene, foes: list[str]) -> None:
    """Each who was to attack one of them keeps his other targets."""
    scene.needless = EmptyOrder("No planned attack names him.", "", Flaw.DOUBTFUL)
    given = {order.hero for order in scene.orders if isinstance(order, Attack)}
    for order in (order for order in scene.planned if isinstance(order, Attack) and order.hero not in given):
        if any(set(foes) & set(strike.targets) for strike in order.strikes):
            scene.give([trimmed := without(order, foes)])
            scene.stopgaps.append(trimmed)


def calls_off_moves(scene: Scene, clause: Clause) -> bool:
    """As "nobody moves" and "don't send anyone home" do, where some are to. Those stay instead."""
    core = [spot for spot in clause.said if spot.kind not in JOINTS]
    groups = values(clause.subject, Word.GROUP)
    is_denied = has(core[:1], Small.NOT) and all(spot.typed.startswith("any") for spot in clause.subject)
    is_for_all = is_denied or (
        groups == ["nobody"] and len(clause.subject) == 1 and "else" not in clause.subject[0].typed
    )
    deeds = core[1:] if is_denied else core
    if not (scene.context.takes_plan and is_for_all and deeds) or any(s.kind not in (Word.GO, Word.WAY) for s in deeds):
        return False
    ways = set(values(deeds, Word.WAY))
    if not ways <= {"back", "home"} or any(spot.typed == "never" for spot in core):
        return False
    moves = [order for order in scene.planned if isinstance(order, Move) and order.goal.aim is not Aim.STAY]
    moves = [move for move in moves if move.hero not in scene.ordered()]
    if ways:
        moves = [move for move in moves if move.goal.aim in ways] or [m for m in moves if m.goal.aim is Aim.HOME]
    if moves:
        scene.give([Move(move.hero, Goal(Aim.STAY)) for move in moves], as_group=True)
        scene.give([] if ways else [Rest(Goal(Aim.STAY))])
        scene.guess()
    return bool(moves)


def _abandons_bodies(clause: Clause) -> bool:
    """As in "forget the bodies" and "leave Coon where he lies"."""
    core = [spot for spot in clause.said if spot.kind not in JOINTS]
    gives_up = bool(core) and core[0].typed.startswith(("forget", "leave", "ignore", "skip"))
    if values(clause.subject, Word.GROUP) == ["nobody"] or (has(core[:1], Small.NOT) and not clause.subject):
        core = [spot for spot in core if spot.kind != Small.NOT]
        return has(core[:1], Word.CARRY) and has(core[1:2], Word.BODY, Word.SLAIN)
    return gives_up and not clause.subject and has(core[1:2], Word.BODY, Word.SLAIN)


def _abandon_bodies(scene: Scene, clause: Clause) -> None:
    """Whoever was to carry one stays instead."""
    scene.needless = EmptyOrder("Nobody was to carry one.", "", Flaw.DOUBTFUL)
    named = values(clause.said, Word.SLAIN)
    bearers = [order for order in scene.planned if isinstance(order, Move) and order.carry]
    bearers = [order for order in bearers if order.hero not in scene.ordered()]
    stays = [Move(order.hero, Goal(Aim.STAY)) for order in bearers if order.carry in named or not named]
    scene.give([*stays])
    scene.stopgaps += stays


def _swap(scene: Scene, clause: Clause) -> None:
    pair = values([*clause.subject, *clause.said], Word.FRIEND)
    targets = [spot for spot in clause.said if spot.typed.startswith("target")]
    attackers = list(dict.fromkeys(order.hero for order in scene.given if isinstance(order, Attack)))
    if not pair and len(attackers) == 2 and (targets or has([*clause.subject, *clause.said], Small.THEY)):
        _swap_targets(scene, attackers)
        scene.guess()
    if len(pair) == 1 and not targets and (foes := tuple(values(clause.said, Word.FOE))):
        scene.skip(*(spot for spot in clause.said if spot.kind not in (Word.SWAP, Word.FOE, Small.INSTEAD, *JOINTS)))
        planned = scene.attack_of(pair[0])
        scene.give([Attack(pair[0], (Strike(foes[-1:], bow=bool(planned and planned.strikes[0].bow)),))])
    if len(pair) == 1 and targets and (attack := scene.attack_of(pair[0])):
        first = attack.strikes[0]
        foes = tuple(values(clause.said, Word.FOE)) or first.targets[::-1]
        scene.give([replace(attack, strikes=(replace(first, targets=tuple(dict.fromkeys((*foes, *first.targets)))),))])
    if len(pair) != 2:
        return
    understood = (Word.SWAP, Word.FRIEND, Small.WITH, *JOINTS)
    scene.skip(*(spot for spot in clause.said if spot.kind not in understood and spot not in targets))
    if targets:
        _swap_targets(scene, pair)
    elif scene.setting_up:
        formations.swap(scene, pair)
    elif "orders" in filler_of([*clause.subject, *clause.said]):
        _swap_orders(scene, pair)
    elif has(clause.said, Word.ATTACK, Word.BODY) or any(spot.after.endswith("for") for spot in clause.said):
        _hand_over(scene, pair)
    elif (
        scene.context.takes_plan and all(map(scene.planned_attack, pair)) and "places" not in filler_of(clause.subject)
    ):
        _swap_targets(scene, pair)
        scene.guess()
    elif all(scene.heroes[id].in_play for id in pair):
        one, other = (scene.heroes[id] for id in pair)
        scene.give([Move(one.id, Goal(Aim.TO, other.hex)), Move(other.id, Goal(Aim.TO, one.hex))])


def _swap_targets(scene: Scene, pair: list[str]) -> None:
    attacks = [attack for id in pair if (attack := scene.attack_of(id))]
    scene.give([replace(attack, hero=id) for id, attack in zip(pair, attacks[::-1], strict=False) if attacks[1:]])


def _swap_orders(scene: Scene, pair: list[str]) -> None:
    planned = [order for order in scene.planned if isinstance(order, Move | Attack) and order.hero in pair]
    scene.give([replace(order, hero=pair[1 - pair.index(order.hero)]) for order in planned])
    scene.guess()


def _hand_over(scene: Scene, pair: list[str]) -> None:
    """In "swap Ajax for Teucer", the one who has a planned order gives it to the other."""
    planned = [order for order in scene.planned if isinstance(order, Move | Attack) and order.hero in pair]
    if len({order.hero for order in planned}) == 1:
        relieved, other = sorted(pair, key=lambda id: id != planned[0].hero)
        scene.give([*(replace(order, hero=other) for order in planned), Move(relieved, Goal(Aim.STAY))])
        scene.guess()
