"""An order that only adjusts the plan, as "Ajax also attacks Hector" does. Read alone, it would replace too much."""

from itertools import dropwhile, pairwise

from msgspec.structs import replace

from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, filler_of, has, values
from pbem_trojan_war.language.english.archery import is_by_hand, take_up_bows
from pbem_trojan_war.language.english.clauses import Clause
from pbem_trojan_war.language.english.deed import too_late_to_move
from pbem_trojan_war.language.english.lexicon import AJAX, LESSER_AJAX, Word
from pbem_trojan_war.language.english.nearest import aim_at_the_nearest
from pbem_trojan_war.language.english.scene import Scene
from pbem_trojan_war.language.reading import read_orders
from pbem_trojan_war.language.spelling import line_for
from pbem_trojan_war.rules.position.orders import Aim, Attack, Goal, Move, Place, Pursuit, Strike

_AFTERWARDS = ("afterwards", "after that", "then", "and then")
_WITHDRAWS = (Aim.BACK, Aim.HOME)


def adjust(scene: Scene, spots: list[Spot]) -> None:
    """Completes the orders of a sentence from the plan."""
    take_up_bows(scene, spots)
    _fall_back_on_the_plan(scene)
    _keep_the_excepted_back(scene, spots)
    named = [order for order in scene.orders if isinstance(order, Move | Attack) and order not in scene.shares]
    ending = " ".join(spot.typed for spot in spots[-3:])
    if ending.endswith(("before he moves", "before moving")) and any(isinstance(order, Attack) for order in named):
        raise too_late_to_move()
    _leave_it_to_a_group(scene, spots)
    _leave_it_to_them(scene, spots, [order for order in scene.orders if isinstance(order, Move | Attack)])
    _hold_the_counter(scene, spots)
    _relieve_the_bearer(scene, named)
    _let_the_leader_go_first(scene, spots)
    _take_over_the_target(scene, spots, named)
    if any(spot.typed.endswith(("nearest", "closest")) for spot in spots) and not has(spots, Word.FOE):
        aim_at_the_nearest(scene)
    elif len({order.hero for order in named}) == 1:
        _adjust_one_hero(scene, spots, named)
    if scene.context.takes_plan and not has(spots, Word.STAY):
        _keep_the_archers_moves(scene)


def _adjust_one_hero(scene: Scene, spots: list[Spot], named: list[Move | Attack]) -> None:
    attack = next((order for order in named if isinstance(order, Attack)), None)
    move = next((order for order in named if isinstance(order, Move)), None)
    planned = scene.planned_attack(named[0].hero)
    if attack and attack.strikes:
        attack = _with_the_right_ajax(scene, spots, attack)
    if attack and planned:
        _adjust_attack(scene, spots, attack, planned)
    elif attack and attack.strikes:
        _relieve_the_other(scene, spots, attack)
    elif move and planned:
        _keep_attack(scene, spots, move, planned)


def changes_pursuit(scene: Scene, clause: Clause) -> bool:
    """A bare "Ajax presses" or "no pressing" is about this turn's attacks, if there are any, and is not to last."""
    core = [spot for spot in clause.said if spot.kind not in (*JOINTS, Small.NOT, Small.DITTO, Small.MAYBE)]
    presses_on = bool(clause.subject) and [spot.typed for spot in core] in (["press on"], ["presses on"])
    if (
        not (values(core, Word.HABIT) == ["pursue"] or presses_on)
        or core[1:]
        or any(spot.typed == "never" for spot in clause.said)
    ):
        return False
    known = {order.hero: order for order in (*scene.planned, *scene.orders) if isinstance(order, Attack)}
    attacks = [attack for attack in known.values() if attack.strikes and not attack.strikes[-1].bow]
    his_own = [attack for attack in attacks if attack.hero in scene.ordered()]
    is_denied = has(clause.said, Small.NOT) or "nobody" in values(clause.subject, Word.GROUP)
    if {"all", "nobody"} & set(values(clause.subject, Word.GROUP)) or (is_denied and not clause.subject):
        attacks = attacks if scene.context.takes_plan else his_own
    else:
        heroes = scene.subject(clause.subject) or [attack.hero for attack in scene.last_orders()]
        attacks = [attack for attack in attacks if attack.hero in heroes]
    is_unseen = not scene.context.takes_plan and any(attack not in his_own for attack in attacks)
    if attacks and (is_unseen or has(clause.said, Small.MAYBE)):
        scene.guess()
    pursuit = Pursuit.STAY if is_denied else Pursuit.PRESS
    for attack in attacks:
        changed = replace(attack, strikes=(*attack.strikes[:-1], replace(attack.strikes[-1], pursuit=pursuit)))
        moves = [order for order in scene.planned if isinstance(order, Move) and order.hero == attack.hero]
        scene.orders = [order for order in scene.orders if order != attack]
        scene.give([*(() if attack in his_own else moves), changed])
    return bool(attacks)


def _targets(attack: Attack) -> list[str]:
    return [id for strike in attack.strikes for id in strike.targets]


def _other_attacks(scene: Scene, heroes: set[str]) -> list[Attack]:
    return [order for order in scene.planned if isinstance(order, Attack) and order.hero not in heroes]


def _comes_afterwards(spots: list[Spot]) -> bool:
    """With no other deed in the sentence to come after."""
    cue = next((at for at, spot in enumerate(spots) if spot.typed in _AFTERWARDS), None)
    if cue is None:
        return False
    has_a_deed_before = has(spots[:cue], Word.ATTACK, Word.GO, Word.WAY, Word.HEX, Word.FOE, Word.GOD, Small.IF)
    return not has_a_deed_before or (cue == len(spots) - 1 and spots[cue].typed != "then")


def _adjust_attack(scene: Scene, spots: list[Spot], attack: Attack, planned: Attack) -> None:
    if not attack.strikes:
        if spared := values(spots, Word.FOE):
            _spare(scene, attack, without(planned, spared))
        return
    first, old = attack.strikes[0], planned.strikes[0]
    says_too = any(spot.typed in ("also", "too", "as well") for spot in spots[1:]) and not has(spots, Small.IS)
    joins = any(set(_targets(other)) & set(_targets(attack)) for other in _other_attacks(scene, {attack.hero}))
    if says_too and joins and scene.context.takes_plan:
        scene.guess()  # The "too" may only say that he joins another's attack.
    is_further = (says_too and not joins) or (scene.context.takes_plan and _comes_afterwards(spots))
    is_further = is_further and not set(_targets(attack)) & set(_targets(planned))
    if not (first.targets or has(spots, Word.ANY_FOE)):
        aimed = replace(
            attack, strikes=(replace(first, targets=old.targets, bow=first.bow or (old.bow and not is_by_hand(spots))),)
        )
        moves = [order for order in scene.orders if isinstance(order, Move)]
        if not moves or scene.is_legal([*moves, replace(aimed, if_able=False)]):
            scene.put(attack, aimed)
        if attack.hero in (line.unit for line in scene.context.said):
            scene.guess()  # He may only be speaking of that attack, as of when it is made.
    elif _goes_first(spots, first, old):
        targets = tuple(dict.fromkeys((*first.targets, *old.targets)))
        scene.put(attack, replace(attack, strikes=(replace(old, targets=targets),)))
    elif first.targets and is_further:
        scene.put(attack, Attack(attack.hero, (*planned.strikes, *attack.strikes), planned.if_able))
        scene.guess()
    elif scene.context.takes_plan and (ousted := _ousted_target(spots, attack, old)):
        targets = tuple(dict.fromkeys((*first.targets, *(id for id in old.targets if id != ousted))))
        changed = replace(first, targets=targets, pursuit=first.pursuit or (None if first.bow else old.pursuit))
        scene.put(attack, replace(attack, strikes=(changed,)))


def _ousted_target(spots: list[Spot], attack: Attack, planned: Strike) -> str:
    """For "Hector rather than Aeneas", which leaves the fallbacks and the pursuit as they were."""
    named = [foe.value for word, foe in pairwise(spots) if word.kind in (Small.EXCEPT, Small.NOT)]
    is_one_for_one = len(_targets(attack)) == 1 and not has(spots, Word.STAY, Word.HEX)
    return planned.targets[0] if is_one_for_one and named == [planned.targets[0]] else ""


def _keep_the_archers_moves(scene: Scene) -> None:
    """Of each who can make his new shot from where the plan takes him."""
    movers = {order.hero for order in scene.orders if isinstance(order, Move)}
    for shot in [order for order in scene.orders if isinstance(order, Attack) and order.hero not in movers]:
        moves = [order for order in scene.planned if isinstance(order, Move) and order.hero == shot.hero]
        was_to_shoot = shot.strikes and shot.strikes[0].bow and scene.planned_attack(shot.hero)
        if was_to_shoot and moves and scene.is_legal([*moves, replace(shot, if_able=False)]):
            scene.orders[:0] = moves


def _goes_first(spots: list[Spot], strike: Strike, planned: Strike) -> bool:
    """To attack one of his planned targets "first" keeps the others behind it."""
    is_first = any(spot.kind == Word.FOE and spot.before.startswith("first") for spot in spots)
    return is_first and len(values(spots, Word.FOE)) == 1 and set(strike.targets) <= set(planned.targets)


def without(attack: Attack, foes: list[str]) -> Attack:
    left = (replace(each, targets=tuple(id for id in each.targets if id not in foes)) for each in attack.strikes)
    strikes = tuple(strike for strike in left if strike.targets)
    return Attack(attack.hero, strikes, attack.if_able and bool(strikes))


def _spare(scene: Scene, ban: Attack, left: Attack) -> None:
    """One who is not to attack a certain foe may still be meant for his other targets."""
    if left.strikes and scene.context.takes_plan:
        scene.put(ban, left)
        scene.guess()


def _keep_attack(scene: Scene, spots: list[Spot], move: Move, planned: Attack) -> None:
    if not scene.context.takes_plan:
        return
    if _comes_afterwards(spots) and move.goal.aim is not Aim.STAY:
        raise too_late_to_move()
    leads_to_it = "first" in filler_of(spots) or any(spot.typed == "before" for spot in spots)
    only_keeps_still = any(spot.typed.startswith(("move", "advance")) for spot in spots) and has(spots, Small.NOT)
    if leads_to_it or (only_keeps_still and scene.is_legal([move, replace(planned, if_able=False)])):
        scene.give([planned])
        scene.guess()


def _relieve_the_other(scene: Scene, spots: list[Spot], attack: Attack) -> None:
    """If he had no attack of his own, "Ajax takes Hector instead" is instead of whoever was to."""
    others = [each for each in _other_attacks(scene, {attack.hero}) if _targets(each)[:1] == _targets(attack)[:1] != []]
    if scene.context.takes_plan and len(others) == 1 and any(spot.typed == "instead" for spot in spots):
        scene.give([Move(others[0].hero, Goal(Aim.STAY))])
        scene.guess()


def _leave_it_to_a_group(scene: Scene, spots: list[Spot]) -> None:
    """As "only the chariots attack" does."""
    first = next((spot for spot in spots if spot.kind not in JOINTS), None)
    if first and first.kind == Word.GROUP and "only" in first.after.split() and scene.context.takes_plan:
        attackers = {order.hero for order in scene.orders if isinstance(order, Attack)}
        scene.orders = [
            order for order in scene.orders if not (isinstance(order, Attack) and scene.planned_attack(order.hero))
        ]
        scene.give([Attack(each.hero, ()) for each in _other_attacks(scene, attackers) if attackers])
        scene.guess()


def _leave_it_to_them(scene: Scene, spots: list[Spot], named: list[Move | Attack]) -> None:
    """As "only Ajax attacks Hector" and "only Teucer goes home" do."""
    first = next((spot for spot in spots if spot.kind not in JOINTS), None)
    is_planned_so = all(isinstance(order, Attack) and scene.planned_attack(order.hero) for order in named)
    is_singled_out = is_planned_so and any(
        spot.kind == Word.FRIEND and (spot.after.endswith("just") or spot.before == "only") for spot in spots
    )
    is_singled_out |= (
        is_planned_so and bool(first) and ("alone" in filler_of(spots) or "only" in spots[0].after.split())
    )
    if not (is_singled_out or (first and first.kind == Word.FRIEND and first.after.endswith("only"))):
        return
    if any(isinstance(order, Place) for order in scene.orders):
        scene.guess()
    heroes = {order.hero for order in named}
    foes = [id for order in named if isinstance(order, Attack) for id in _targets(order)]
    aims = {order.goal.aim for order in named if isinstance(order, Move)}.intersection(_WITHDRAWS)
    rivals = [without(each, foes) for each in _other_attacks(scene, heroes) if set(_targets(each)) & set(foes)]
    if (
        named
        and all(isinstance(order, Attack) and order.strikes and order.strikes[0].bow for order in named)
        and not foes
    ):
        rivals = [
            Attack(each.hero, ()) for each in _other_attacks(scene, heroes) if each.strikes and each.strikes[0].bow
        ]
    movers = [order.hero for order in scene.planned if isinstance(order, Move) and order.goal.aim in aims]
    stays = [Move(id, Goal(Aim.STAY)) for id in movers if id not in heroes]
    if scene.context.takes_plan and (rivals or stays):
        scene.give([*rivals, *stays])
        scene.guess()


def _with_the_right_ajax(scene: Scene, spots: list[Spot], attack: Attack) -> Attack:
    """Where the plan goes for the lesser alone, he is likely the "Ajax" who is meant."""
    planned = {id for order in _other_attacks(scene, set()) for id in _targets(order)}
    is_bare = any(spot.kind == Word.FOE and spot.typed == "ajax" for spot in spots)
    if not (is_bare and LESSER_AJAX in planned and AJAX not in planned) or LESSER_AJAX in values(spots, Word.FOE):
        return attack
    if has(spots, Small.INSTEAD) or not scene.context.takes_plan:
        return attack

    def lesser(strike: Strike) -> Strike:
        return replace(strike, targets=tuple(LESSER_AJAX if id == AJAX else id for id in strike.targets))

    scene.put(attack, changed := replace(attack, strikes=tuple(map(lesser, attack.strikes))))
    scene.guess()
    return changed


def _hold_the_counter(scene: Scene, spots: list[Spot]) -> None:
    """One that is to wait for a condition must not be spent now, be it on that hero or, after "instead", on any."""
    if not (scene.context.takes_plan and has(spots, Word.GOD)):
        return
    lines = (line_for(scene.view, order) for order in scene.orders)
    waiting = [line for line in lines if line.standing and " if " in line.text]
    if not waiting:
        return
    for line in scene.context.planned:
        is_the_same = any(each.text.startswith(f"{line.text} if ") for each in waiting)
        if line.key.startswith("hand/") and not line.standing and (is_the_same or has(spots, Small.INSTEAD)):
            scene.give(read_orders(scene.view, f"{line.key.removeprefix('hand/')} nobody"))
            scene.guess()


def _relieve_the_bearer(scene: Scene, named: list[Move | Attack]) -> None:
    """A body or a hurt hero needs only one."""
    burdens = {order.carry or order.escort for order in named if isinstance(order, Move)} - {""}
    bearers = [
        order.hero for order in scene.planned if isinstance(order, Move) and (order.carry or order.escort) in burdens
    ]
    if scene.context.takes_plan:
        scene.give([Move(id, Goal(Aim.STAY)) for id in bearers if id not in scene.ordered()], as_group=True)


def _let_the_leader_go_first(scene: Scene, spots: list[Spot]) -> None:
    """His own orders run before the suggested ones, so one who follows would make for the hex that the other leaves."""
    if scene.context.takes_plan and any(spot.typed.startswith("follow") for spot in spots):
        leaders = {order.goal.hero for order in scene.orders if isinstance(order, Move)} - scene.ordered()
        scene.orders[:0] = (each for each in scene.planned if isinstance(each, Move | Attack) and each.hero in leaders)


def _take_over_the_target(scene: Scene, spots: list[Spot], named: list[Move | Attack]) -> None:
    """As the second does in "Ajax stays and Sinon attacks instead"."""
    match named:
        case [Move(hero=relieved), Attack(strikes=(Strike(targets=()),)) as attack] if has(spots, Small.INSTEAD):
            if relieved != attack.hero and (planned := scene.planned_attack(relieved)):
                scene.put(attack, replace(attack, strikes=(Strike(planned.strikes[0].targets),)))
                scene.guess()


def _fall_back_on_the_plan(scene: Scene) -> None:
    """An attack "if he can" that he can't make would cost him the one that was planned, and nothing would say so."""
    if not scene.context.takes_plan:
        return
    for attack in [order for order in scene.orders if isinstance(order, Attack) and order.if_able and _targets(order)]:
        planned = scene.planned_attack(attack.hero)
        has_a_move = any(isinstance(order, Move) and order.hero == attack.hero for order in scene.orders)
        if planned and not has_a_move and not scene.is_legal([replace(attack, if_able=False)]):
            targets = tuple(dict.fromkeys((*attack.strikes[0].targets, *planned.strikes[0].targets)))
            scene.put(attack, replace(attack, strikes=(replace(attack.strikes[0], targets=targets),)))
            scene.guess()


def _keep_the_excepted_back(scene: Scene, spots: list[Spot]) -> None:
    """In "all the wounded go home except Sinon", the plan may send Sinon home too."""
    excepted = values(dropwhile(lambda spot: not spot.typed.startswith("except"), spots), Word.FRIEND)
    goals = [order.goal for order in scene.shares if isinstance(order, Move) and order.goal.aim is not Aim.STAY]
    moves = [order for order in scene.planned if isinstance(order, Move) and order.goal in goals]
    if scene.context.takes_plan:
        scene.give([Move(move.hero, Goal(Aim.STAY)) for move in moves if move.hero in set(excepted) - scene.ordered()])
