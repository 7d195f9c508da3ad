"""Fits a deed to the position: the orders that it comes to for each hero, in the reading that is legal."""

from statistics import median_low

from msgspec.structs import replace

from pbem.engine import EmptyOrder, Flaw
from pbem_trojan_war.language.english.bearings import column_of, landmark, step
from pbem_trojan_war.language.english.deed import Deed
from pbem_trojan_war.language.english.scene import Scene
from pbem_trojan_war.rules.book.odds import BOW_RANGE, targets_from
from pbem_trojan_war.rules.book.routes import allowance
from pbem_trojan_war.rules.box.terms import Hex, Side, Where
from pbem_trojan_war.rules.position.orders import Aim, Attack, Enter, Goal, Move, NoAttacks, Order, Rest, Strike
from pbem_trojan_war.rules.position.state import Hero

_COMING_ON = (Where.RESERVE, Where.RETURNING, Where.ARRIVED)
_FORWARD_BY_COMPASS = {Side.GREEKS: "south", Side.TROJANS: "north"}


def order_heroes(scene: Scene, heroes: list[str], deed: Deed, as_group: bool) -> None:
    several = as_group or len(heroes) > 1
    one_each = len(heroes) > 1 and len(deed.hexes) == len(heroes)
    for id in deed.helped:
        planned = scene.attack_of(id)
        is_the_same = planned and deed.strikes and planned.strikes[0].targets[:1] == deed.strikes[0].targets[:1]
        scene.give([planned] if planned and is_the_same else _attacks(scene, scene.heroes[id], deed, as_group))
    for at, id in enumerate(heroes):
        hero = scene.heroes[id]
        hexes = deed.hexes[at : at + 1] if one_each else deed.hexes
        if hero.where in _COMING_ON and hexes and not deed.strikes:
            entering, marching = Enter(id, hexes[-1]), Move(id, Goal(Aim.TOWARD, hexes[-1]))
            scene.give([marching if scene.is_legal([marching]) and not scene.is_legal([entering]) else entering])
            continue
        attacks = _attacks(scene, hero, deed, as_group)
        moves = [
            _move(scene, hero, deed, goal, hexes) for goal in _goals(scene, hero, deed, hexes, several and not one_each)
        ]
        readings: list[list[Order]] = [[move, *attacks] for move in moves]
        shoots_as_he_backs = "back" in deed.ways and any(strike.bow for strike in deed.strikes)
        says_how_he_goes = (
            hexes
            or shoots_as_he_backs
            or deed.stays
            or deed.on_foot
            or deed.burden
            or (deed.drop and hero.carrying)
            or deed.storms_a_place
        )
        if attacks and deed.strikes and not says_how_he_goes:
            # The attack takes him to his target, so a word such as "forward" needs no move of its own.
            by_friend = bool(deed.beside) and scene.heroes[deed.beside].side is scene.side
            readings = [*(readings if deed.steps or by_friend or deed.relation in ("left", "right") else []), attacks]
            scene.unsure += [""] if by_friend else []
        readings = readings or [attacks]
        chosen = next((orders for orders in readings[:-1] if scene.is_legal(orders)), readings[-1])
        chosen = chosen if as_group else _in_spite_of_a_stay(scene, chosen)
        if deed.steps and not any(isinstance(order, Move) for order in chosen):
            scene.guess()  # He said how far to go.
        scene.give([order for order in chosen if isinstance(order, Move)], several and not one_each)
        scene.give([order for order in chosen if isinstance(order, Attack)], as_group)
    for id in deed.allies:
        scene.give(_attacks(scene, scene.heroes[id], deed, as_group))
    if as_group and deed.no_attack:
        share_the_march(scene, _his_own_march(scene))
    elif deed.if_able and (goal := _his_own_march(scene)) and goal.aim is not Aim.STAY:
        _march_if_unable(scene, heroes, goal)


def _march_if_unable(scene: Scene, heroes: list[str], goal: Goal) -> None:
    """An attack "if he can" takes a hero out of "everyone forward 2", and would leave him behind if he can't.

    Nor is he to ride out alone while the army falls back.
    """
    movers = {order.hero for order in (*scene.given, *scene.orders) if isinstance(order, Move)}
    for attack in [order for order in scene.orders if isinstance(order, Attack) and order.hero in heroes]:
        is_able = goal.aim is not Aim.BACK and scene.is_legal([replace(attack, if_able=False)])
        if attack.hero not in movers and not is_able:
            scene.give([Move(attack.hero, goal)], as_group=True)


def _in_spite_of_a_stay(scene: Scene, orders: list[Order]) -> list[Order]:
    """After "Ajax does not retreat", his attack may need a move that the "stay" would forbid."""
    match orders:
        case [Attack(hero=id, strikes=(Strike(targets=(target, *_), bow=False), *_))]:
            stay, move = Move(id, Goal(Aim.STAY)), Move(id, Goal(Aim.NEXT_TO, hero=target))
            is_to_stay = any(isinstance(each, Move) and replace(each, line="") == stay for each in scene.given)
            if is_to_stay and not scene.is_legal([stay, *orders]) and scene.is_legal([move, *orders]):
                scene.guess()
                return [move, *orders]
    return orders


def order_the_rest(scene: Scene, deed: Deed) -> bool:
    """False if one order for all can't say it, so that each must be given his own."""
    someone = next(iter(scene.battle.in_play(scene.side)), None)
    if deed.burden or deed.on_foot or deed.spares or not someone:
        return False
    if deed.strikes:
        plain = deed.strikes == [Strike()] and not (deed.stays or deed.hexes or deed.steps)
        prizes = {"ships": Goal(Aim.SHIPS), "troy": Goal(Aim.TROY)}
        scene.give([Rest(prizes.get("".join(deed.places)))] if plain else [])
        return plain
    depends_on_hero = deed.row or {"left", "right"} & set(deed.ways) or set(deed.places) - {"ships", "troy"}
    if depends_on_hero:
        return False
    goals = _goals(scene, someone, deed, deed.hexes, several=True)
    if not (goals or deed.no_attack):
        return False
    scene.give([Rest(goal) for goal in goals[-1:]])
    if deed.no_attack and Rest() not in scene.orders:
        _forbid_attacks(scene, deed)
    share_the_march(scene, _his_own_march(scene))
    return True


def _attacks(scene: Scene, hero: Hero, deed: Deed, as_group: bool) -> list[Order]:
    if deed.no_attack and not deed.strikes:
        scene.needless = EmptyOrder("None of them can reach an enemy.", "", Flaw.DOUBTFUL)
        return [] if as_group and (deed.spares or not _might_attack(scene, hero)) else [Attack(hero.id, ())]
    if not deed.strikes or (as_group and not hero.normal):
        return []
    strikes = tuple(deed.strikes)
    if as_group and not scene.battle.card(hero).bow and any(strike.bow for strike in strikes):
        return []
    stays_with_no_foe = deed.stays and not (hero.hex and targets_from(scene.battle, hero, hero.hex))
    unaimed = not any(strike.targets for strike in strikes)
    return [
        Attack(hero.id, strikes, deed.if_able or as_group or deed.storms_a_place or (stays_with_no_foe and unaimed))
    ]


def _forbid_attacks(scene: Scene, deed: Deed) -> None:
    """Those who were to attack are told by name, since only that takes the place of a suggested order."""
    attackers = [order.hero for order in scene.planned if isinstance(order, Attack) and order.strikes]
    attackers = [] if deed.is_for_the_idle else attackers
    his_own = [id for id in dict.fromkeys(attackers) if id in scene.ordered() and deed.bans_all]
    if his_own:
        scene.guess()
    scene.give([NoAttacks(), *(Attack(id, ()) for id in his_own)])
    scene.give([Attack(id, ()) for id in dict.fromkeys(attackers) if id not in scene.ordered()], as_group=True)


def share_the_march(scene: Scene, goal: Goal | None) -> None:
    """An order not to attack takes a hero out of "rest forward 2", so he is given that move for himself."""
    orders = (*scene.given, *scene.orders)
    goals = [order.goal for order in orders if isinstance(order, Rest)]
    moves = {order.hero: order for order in orders if isinstance(order, Move)}
    held_back = [order.hero for order in orders if isinstance(order, Attack) and not order.strikes]
    for id in dict.fromkeys(id for id in held_back if id not in scene.ordered()):
        if goal and (moves[id].goal in goals if id in moves else goal.aim is not Aim.STAY):
            scene.orders = [order for order in scene.orders if order != moves.get(id)]
            scene.give([Move(id, goal)], as_group=True)


def _his_own_march(scene: Scene) -> Goal | None:
    return next((order.goal for order in reversed((*scene.given, *scene.orders)) if isinstance(order, Rest)), None)


def _might_attack(scene: Scene, hero: Hero) -> bool:
    """By any order, even the computer's. One who is too far from every foe needs none to stop him."""
    battle = scene.battle
    reach = allowance(battle, hero, battle.riding(hero)) + (max(BOW_RANGE) if battle.card(hero).bow else 1)
    foes = battle.in_play(scene.side.enemy)
    return bool(hero.hex) and any(battle.board.distance(hero.hex, foe.hex) <= reach for foe in foes)


def _move(scene: Scene, hero: Hero, deed: Deed, goal: Goal, hexes: list[Hex]) -> Move:
    move = Move(
        hero.id,
        goal,
        via=(*deed.via, *hexes[:-1]) if goal.aim is Aim.TO and goal.hex in hexes[-1:] else tuple(deed.via),
    )
    move = replace(move, on_foot=deed.on_foot, drop=deed.drop)
    burden = scene.heroes.get(deed.burden)
    if burden and burden.alive and burden.side is scene.side:
        return replace(move, escort=deed.burden)
    return replace(move, carry=deed.burden if deed.burden != hero.carrying else "")


def _goals(scene: Scene, hero: Hero, deed: Deed, hexes: list[Hex], several: bool) -> list[Goal]:
    """The readings of where he is to go, the most exact first. None if the words don't say."""
    board = scene.battle.board
    if deed.steps and hero.hex and deed.relation == "toward" and deed.beside and (aim := scene.hex_of(deed.beside)):
        near = (hex for hex in sorted(board.terrain) if board.distance(hero.hex, hex) <= deed.steps and hex != aim)
        return [Goal(Aim.TOWARD, min(near, key=lambda hex: board.distance(hex, aim)))]
    if deed.steps and deed.ways and _only_says_which_way(scene, deed):
        return _by_ways(scene, hero, deed)
    if deed.steps and (deed.beside or deed.places):
        scene.unsure.append(str(deed.steps))  # Only a move forward or back can be cut short.
    if hexes:
        hex = step(board, scene.side, hexes[-1], deed.near_hex)
        if deed.near_hex == "next to":
            return [Goal(Aim.NEXT_TO, hex), Goal(Aim.TOWARD, hex)]
        roughly = several or deed.near_hex == "toward" or scene.battle.holds(hex, scene.side.enemy)
        return [Goal(Aim.TO, hex), Goal(Aim.TOWARD, hex)][roughly : 1 + bool(roughly or deed.ways)]
    if deed.beside:
        scene.unsure += [*deed.places, *(way for way in deed.ways if way == "home")]
        return _beside(scene, deed, several)
    if "home" in deed.ways:
        scene.unsure += [str(deed.steps)] if deed.steps else []
        return [Goal(Aim.HOME)]
    if deed.row and hero.hex:
        return [Goal(Aim.TOWARD, hero.hex // 100 * 100 + min(deed.row, board.rows))]
    if not hero.hex and deed.steps and {"forward", "advance"} & set(deed.ways):
        return [Goal(Aim.FORWARD, steps=deed.steps)]
    if not hero.hex and deed.places[:1] in (["wall"], ["gate"]):
        return _to_place(scene, replace(hero, hex=median_low(board.home[scene.side])), deed, several)
    if not hero.hex:
        return [Goal(Aim.ADVANCE)] if deed.places or deed.ways or deed.stays else []  # The rules will say where he is.
    if deed.places:
        return _to_place(scene, hero, deed, several)
    if deed.ways:
        return _by_ways(scene, hero, deed)
    if deed.burden and not deed.stays:
        return [Goal(Aim.HOME)]
    if deed.drop and not deed.stays and deed.strikes and deed.strikes[0].targets:
        return [Goal(Aim.STAY), Goal(Aim.NEXT_TO, hero=deed.strikes[0].targets[0])]
    if deed.stays or deed.drop:
        return [Goal(Aim.STAY)]
    if deed.steps and deed.goes:
        scene.unsure.append(str(deed.steps))
        return [Goal(Aim.FORWARD, steps=deed.steps)]
    if deed.on_foot and deed.strikes and deed.strikes[0].targets:
        return [Goal(Aim.NEXT_TO, hero=deed.strikes[0].targets[0])]
    empty = [hex for hex in scene.battle.armies[scene.side].chariots if not scene.battle.at(hex)]
    if deed.mounts and empty and hero.hex and not (deed.strikes or scene.battle.riding(hero)):
        nearest = min(empty, key=lambda hex: board.distance(hero.hex, hex))
        return [Goal(Aim.TO, nearest), Goal(Aim.TOWARD, nearest)]
    if deed.strikes or not (deed.any_foe or deed.relation == "toward"):
        return []
    if not deed.any_foe:
        scene.guess()  # He has not said toward what.
    return [Goal(Aim.ADVANCE)]


def _only_says_which_way(scene: Scene, deed: Deed) -> bool:
    """As the place does in "back 2 toward the ships"."""
    own, enemys = ("ships", "troy") if scene.side is Side.GREEKS else ("troy", "ships")
    is_ahead = deed.places in ([enemys], ["front"]) and {"forward", "advance"}.issuperset(deed.ways)
    return is_ahead or (deed.places == [own] and deed.ways == ["back"])


def _beside(scene: Scene, deed: Deed, several: bool) -> list[Goal]:
    other, hex = deed.beside, scene.hex_of(deed.beside)
    sideways = [way for way in deed.ways if way in ("left", "right")]
    relation = deed.relation or next(iter(sideways), "")
    if relation in ("behind", "in front") and hex == scene.heroes[other].hex and other in scene.ordered():
        scene.guess()  # Nobody knows yet where the other's own order will take him.
        relation = "toward"
    if hex and relation in ("behind", "in front", "left", "right"):
        spot = step(scene.battle.board, scene.side, hex, relation)
        free = not (several or scene.battle.at(spot))
        return [*([Goal(Aim.TO, spot)] if free else []), Goal(Aim.TOWARD, spot)]
    toward = Goal(Aim.TOWARD, hero=other)
    return [toward] if relation == "toward" or (several and not relation) else [Goal(Aim.NEXT_TO, hero=other), toward]


def _to_place(scene: Scene, hero: Hero, deed: Deed, several: bool) -> list[Goal]:
    board, place = scene.battle.board, deed.places[0]
    own = {"ships": Side.GREEKS, "camp": Side.GREEKS, "troy": Side.TROJANS}.get(place)
    only_stays = deed.stays and not (deed.goes or deed.ways)
    if own and only_stays:
        if hero.hex in board.within[own]:
            return [Goal(Aim.STAY)]
        scene.guess()  # He is not where he is told to stay.
    if own is scene.side and (deed.burden or not hero.normal):
        return [Goal(Aim.HOME)]
    if place in ("ships", "troy"):
        return [Goal(Aim.SHIPS if place == "ships" else Aim.TROY)]
    is_the_enemys = place in ("wall", "gate") and _means_enemy_wall(scene, hero, deed)
    if marks := landmark(board, scene.side, place, deed.relation, is_the_enemys):
        if hero.hex in marks and not column_of(board, deed.places):
            return [Goal(Aim.STAY)]
        if deed.stays:
            scene.guess()  # To "hold the wall" may mean to man it, but of a whole army only not to move.
            if (several or deed.strikes) and only_stays:
                return [Goal(Aim.STAY)]
        aim = (column_of(board, (*deed.places, *deed.ways)) or hero.hex // 100) * 100 + hero.hex % 100
        return [Goal(Aim.TOWARD, min(sorted(marks), key=lambda hex: board.distance(aim, hex)))]
    if only_stays:
        return [Goal(Aim.STAY)]
    if column := column_of(board, deed.places):
        way = next((way for way in deed.ways if way in ("forward", "back", "advance")), "")
        row = step(board, scene.side, hero.hex, way.replace("advance", "forward"), deed.steps or 4) % 100
        return [Goal(Aim.TOWARD, column * 100 + row)]
    scene.unsure += ["back"] if place == "rear" else []  # It may mean to stay there, or to go all the way.
    return [Goal(Aim.BACK)] if place == "rear" else [Goal(Aim.ADVANCE)] if place == "front" else []


def _means_enemy_wall(scene: Scene, hero: Hero, deed: Deed) -> bool:
    """A wall that he attacks is the enemy's, and one that he falls back on is his own. Otherwise it is the nearer."""
    if deed.strikes or deed.any_foe or {"forward", "advance"} & set(deed.ways):
        is_behind_his_own = hero.hex in scene.battle.board.behind[scene.side]
        scene.unsure += ["wall"] if is_behind_his_own and not (deed.stays or deed.strikes) else []
        return not (deed.stays or is_behind_his_own)
    if deed.stays or "back" in deed.ways or not (hero.hex and hero.normal):
        return False
    board = scene.battle.board
    is_nearer = (
        board.distances(board.wall[scene.side.enemy])[hero.hex] < board.distances(board.wall[scene.side])[hero.hex]
    )
    scene.unsure += [] if is_nearer or hero.hex in board.within[scene.side] else ["wall"]
    return is_nearer


def _by_ways(scene: Scene, hero: Hero, deed: Deed) -> list[Goal]:
    compass = {"north", "south"} & set(deed.ways)
    ways = [way for way in deed.ways if way not in compass]
    ways += ("forward" if way == _FORWARD_BY_COMPASS[scene.side] else "back" for way in compass)
    along = "back" if "back" in ways else "forward" if "forward" in ways else "advance" if "advance" in ways else ""
    if across := next((way for way in ways if way in ("left", "right")), ""):
        board, steps = scene.battle.board, deed.steps or scene.battle.card(hero).move
        if along or not deed.steps:
            scene.unsure.append(across)  # He has not said just how far.
        hex = step(board, scene.side, hero.hex, across, (steps + 1) // 2 if along else steps)
        return [Goal(Aim.TOWARD, step(board, scene.side, hex, along.replace("advance", "forward"), steps))]
    if along == "back":
        return [Goal(Aim.BACK, steps=deed.steps)]
    closes = not deed.steps and (along == "advance" or deed.any_foe)
    return [Goal(Aim.ADVANCE) if closes else Goal(Aim.FORWARD, steps=deed.steps)]
