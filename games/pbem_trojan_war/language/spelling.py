"""Each order spelt out in full, in words that read back as the same order."""

from collections.abc import Iterable, Mapping

from pbem.engine import Line
from pbem_trojan_war.language.commands import ASKABLE
from pbem_trojan_war.rules.box.terms import Condition, God, Hex, Result, hex_name
from pbem_trojan_war.rules.position import orders as o
from pbem_trojan_war.rules.position.battle import View
from pbem_trojan_war.rules.position.orders import Topic, When

Call = Mapping[str, str]

VERBS = {
    God.FIGHTS: "god fights",
    God.STRENGTH: "strength",
    God.HELPLESS: "helpless",
    God.DEFLECT: "deflect",
    God.STOP: "stop",
    God.MIST: "mist",
    God.RESCUE: "rescue",
    God.RESCUE_SLAIN: "rescue body",
    God.HEAL: "heal",
}


def line_for(view: View, order: o.Order) -> Line:
    unit = order.hero if isinstance(order, o.Move | o.Attack | o.Place) else ""
    return Line(spell(view, order), _key(view, order), unit, isinstance(order, o.StandingOrder))


def _key(view: View, order: o.Order) -> str:
    kind = type(order).__name__.lower()
    match order:
        case o.Move() | o.Attack() | o.Place() | o.Enter() | o.Swap():
            return f"{order.hero}/{kind}"
        case o.Drive():
            return f"{hex_name(order.start)}/{kind}"
        case o.PlaceChariots():
            return f"{hex_name(order.hex)}/{kind}"
        case o.Play():
            free = order.god is God.STRENGTH and order.hero and view.state.heroes[order.hero].free_strength
            return f"{order.hero if free or order.lift else 'hand'}/{_verb(order)}"
        case o.Trigger():
            return f"{order.hero}/{_verb(order)} if"
        case o.Policy():
            return f"{order.who or 'all'}/{order.topic} when"
    return kind


def spell(view: View, order: o.Order) -> str:
    """A hero goes by the name on his counter, except where a hero of either side could be meant."""
    components = view.components
    distinct = {id: components.call[id] for id in _of_either_side(order) if id}
    return _words(*_parts(components.plain_call | distinct, order))


def _of_either_side(order: o.Order) -> tuple[str, ...]:
    match order:
        case o.Move():
            return order.goal.hero, *order.bodies, *(haul.goal.hero for haul in order.hauls)
        case o.Rest(goal=o.Goal(hero=hero)) | o.Policy(refuge=o.Goal(hero=hero)):
            return (hero,)
    return ()


def _words(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part)


def _parts(call: Call, order: o.Order) -> tuple[object, ...]:
    match order:
        case o.Move():
            return _move(call, order)
        case o.Attack():
            strikes = " then ".join(_strike(call, strike) for strike in order.strikes) or "attack nobody"
            return call[order.hero], strikes, order.strikes and order.if_able and "if able"
        case o.Rest():
            return "rest", _goal(call, order.goal) if order.goal else "attack"
        case o.NoAttacks():
            return ("rest attack nobody",)
        case o.Drive():
            return "chariot", hex_name(order.start), "to", hex_name(order.hex), _via(order.via)
        case o.Place():
            mount = {True: "chariot", False: "on foot", None: ""}[order.chariot]
            return "place", call[order.hero], "near" * order.near, hex_name(order.hex), mount
        case o.PlaceChariots():
            return "place", f"{order.count} chariots" if order.count > 1 else "chariot", hex_name(order.hex)
        case o.Swap():
            return "field", call[order.hero], "for", call[order.instead_of]
        case o.Horse():
            return "horse", _names(call, order.heroes) or "nobody"
        case o.Palladium():
            return "palladium", call.get(order.hero, "nobody")
        case o.Thief():
            return ("palladium", call[order.hero], "always") if order.hero else ("palladium never",)
        case o.Enter():
            return "enter", call[order.hero], "later" if order.wait else order.hex and hex_name(order.hex)
        case o.Play():
            return (
                order.after_combat and "after combat",
                order.between_attacks and "between attacks",
                _verb(order),
                call.get(order.hero, "nobody"),
                _test(call, order.test),
            )
        case o.Helpless():
            return "helpless", " else ".join(
                _words(call[id], _test(call, test)) for id, test in order.targets
            ) or "nobody"
        case o.Trigger():
            early = order.god is God.HEAL and "before rally"
            return _verb(order), call[order.hero], _words(early, _test(call, order.test)) if order.test else "never"
        case o.Policy():
            return _policy(call, order)
        case o.Reserves():
            return (
                "reserves",
                "hold" if order.hold else _names(call, order.heroes) or "best",
                order.near and f"near {hex_name(order.near)}",
            )
        case o.RallyOrder():
            return "rally order", _names(call, order.heroes) or "best"
        case o.Ask():
            topics = ["all"] if order.topics == ASKABLE else list(order.topics)
            return "ask", ", ".join(
                ["critical"] * order.critical + topics + [call[id] for id in order.heroes]
            ) or "never"
    return ("zeus now" if isinstance(order, o.ZeusNow) else "pause",)


def _names(call: Call, ids: Iterable[str]) -> str:
    return ", ".join(call[id] for id in ids)


def _via(hexes: tuple[Hex, ...]) -> str:
    return _words("via", *map(hex_name, hexes)) if hexes else ""


def _verb(order: o.Play | o.Trigger) -> str:
    return "unmist" if order.lift else VERBS[order.god]


def _goal(call: Call, goal: o.Goal) -> str:
    return _words(goal.aim, call.get(goal.hero), goal.hex and hex_name(goal.hex), goal.steps)


def _move(call: Call, order: o.Move) -> tuple[object, ...]:
    return (
        call[order.hero],
        order.escort and f"escort {call[order.escort]}",
        *(
            _words("carry", call[haul.body], _goal(call, haul.goal), _via(haul.via), "drop then")
            for haul in order.hauls
        ),
        order.carry and f"carry {call[order.carry]}",
        _goal(call, order.goal),
        _via(order.via),
        order.on_foot and "on foot",
        order.drop and "drop",
        order.drop_at and f"at {hex_name(order.drop_at)}",
        order.send_chariot and f"send chariot to {hex_name(order.send_chariot)}",
    )


def _strike(call: Call, strike: o.Strike) -> str:
    return _words(
        "shoot" if strike.bow or strike.apollo else "attack",
        " else ".join(call[id] for id in strike.targets),
        strike.apollo and "with Apollo",
        strike.times and f"x{strike.times}",
        strike.until is not Condition.KILLED and f"until {strike.until.name.lower()}",
        strike.odds is not None and f"if odds {strike.odds:+d}",
        strike.pursuit,
    )


def _test(call: Call, test: o.Test) -> str:
    hurt = {Condition.NORMAL: "", Condition.STUNNED: "hurt"}.get(test.at_least, test.at_least.name.lower())
    danger = {None: "", True: "threatened", False: "safe"}[test.threatened]
    enemy = test.by and f"{'by' if test.threatened else 'from'} {call[test.by]}"
    tests = " and ".join(filter(None, (hurt, _words(danger, enemy))))
    return tests and f"if {tests}"


def _policy(call: Call, order: o.Policy) -> tuple[object, ...]:
    who = f"class {'I' * order.who}" if isinstance(order.who, int) else call.get(order.who, "")
    conditions = {
        Topic.RETREAT: "stunned",
        Topic.PURSUE: "killed",
        Topic.DECREE: "ahead",
        Topic.ENGAGE: f"odds {order.level:+d}",
        Topic.ZEUS: f"{order.level} panicked",
    }
    match order.topic:
        case Topic.DEFLECT:
            return (
                "deflect",
                "never" if order.when is When.NEVER else Result(order.level).name.lower(),
                who and f"on {who}",
            )
        case Topic.BODIES:
            return "rescue body", who, "never" if order.when is When.NEVER else "if capture"
        case Topic.HORSE:
            return "horse", "no" if order.when is When.NEVER else "yes"
        case Topic.RETREAT_ON_FOOT | Topic.PURSUE_ON_FOOT:
            return who, order.topic if order.when is When.ALWAYS else order.topic.replace("on foot", "by chariot")
        case Topic.RETREAT_VIA if order.refuge:
            return who, order.topic, hex_name(order.refuge.hex)
        case Topic.REFUGE if order.refuge:
            return who, "retreat toward", _goal(call, order.refuge).removeprefix("toward ")
    return who, order.topic, f"if {conditions[order.topic]}" if order.when is When.IF else order.when
