"""What follows the names of one or more heroes: a move, an attack, or both."""

from typing import Any

from msgspec.structs import replace

from pbem.engine import Form, OrderError
from pbem_trojan_war.language.phrase import CONDITIONS, NOBODY, Phrase
from pbem_trojan_war.rules.box.terms import Condition, Side, illegal
from pbem_trojan_war.rules.position.orders import Aim, Attack, Goal, Haul, Move, Order, Pursuit, Strike

ATTACK = (
    *("attack", "attacks", "x", "fight", "fights", "hit", "hits", "charge", "charges", "kill", "kills"),
    *("strike", "strikes", "vs", "v", "atk", "chase", "chases", "finish off"),
)
SHOOT = ("shoot", "shoots", "fire", "fires")
GO = ("go", "goes", "move", "moves", "ride", "rides", "run", "runs", "march", "drive", "drives")
STAY = (
    *("stay put", "stays put", "stay", "stays", "stand still", "stand fast", "stand", "stands", "wait", "waits"),
    *("hold position", "holds position", "hold the line", "hold his ground", "hold and", "remain", "remains"),
    *("defend", "do nothing", "no move", "don't move"),
)
_ANYONE = ("anyone", "anybody", "nearest", "best", "weakest", "easiest", "enemy", "foe", "in range", "in reach")
_NO_ATTACK = ("no attack", "don't attack")
_NEXT_TO = ("next to", "beside", "adjacent to", "adjacent", "up to")
_TOWARD = ("toward", "towards", "near", "follow", "follows", "after")
_AID = ("protect", "protects", "guard", "guards", "support", "supports", "join", "joins", "rally", "rallies")
"""All are done from the next hex."""
_COMPASS = {"north": Side.TROJANS, "south": Side.GREEKS}
"""For whom each is forward."""
_FORWARD = ("forward", "forwards", "fwd", "ahead")
_BACK = (
    "fall back",
    "falls back",
    "back",
    "backward",
    "backwards",
    "withdraw",
    "withdraws",
    "retreat",
    "retreats",
    "away",
)
_ADVANCE = ("advance", "advances")
_HOME = ("home", "evacuate", "flee")
_ESCORT = ("escort", "escorts", "with")
_FETCH = ("take", "takes", "bring", "brings", "help", "helps", "fetch", "get", "gets", "rescue", "rescues")
_CARRY = ("carry", "carries", "pick up", "picks up", "capture", "captures", "drag")
_ON_FOOT = ("on foot", "walk", "walks")
_BY_CHARIOT = ("by chariot", "in chariot", "with chariot", "in his chariot", "in a chariot")
_NEEDLESS = {
    ("get in", "gets in", "get into", "mount", "mounts"): "A hero rides whenever he starts in a hex with a chariot.",
    ("dismount", "dismounts", "get out", "get down"): 'Add "on foot" to leave the chariot, or "send chariot to HEX".',
    (
        "burn",
        "burns",
    ): 'Write "to the ships". A Trojan burns the one that he is on, if he is Normal after his next rally.',
    ("climb", "climbs"): "Write a hex of the wall.",
}
"""What players try to order, and what to do instead."""
_PLACES = {"home": Aim.HOME, "ships": Aim.SHIPS, "troy": Aim.TROY}
_TIMES = {"once": 1, "twice": 2, "thrice": 3, "x1": 1, "x2": 2, "x3": 3, "1 time": 1, "2 times": 2, "3 times": 3}
_PURSUITS = {pursuit.value: pursuit for pursuit in Pursuit} | {
    "advance": Pursuit.PRESS,
    "no advance": Pursuit.STAY,
    "don't advance": Pursuit.STAY,
}
_GOALS = ("to", "into", "onto", *STAY, *_NEXT_TO, *_TOWARD, *_FORWARD, *_BACK, *_ADVANCE, *_HOME)

VERBS = (*ATTACK, *SHOOT, *GO, *_GOALS, *_ESCORT, *_CARRY, *_ON_FOOT, "drop", "drops", "via")

FORMS = (
    Form(
        "HERO attack FOE [else FOE] [then FOE]",
        "He moves up if he has no other move, and attacks while he can. With no foe named he picks the easiest.",
        ("Ajax attack Hector", "Ajax x Hector else Acamas", "Diomedes attack Pandarus then Aeneas", "Ajax attack"),
    ),
    Form("HERO shoot FOE", "An archer moves into range if need be, and shoots.", ("Teucer shoot Paris",)),
    Form(
        "... x2 | until stun | if odds +1 | if able",
        'Limits on an attack. "attack nobody" takes one back.',
        ("Menelaus attack Pirus x2", "Ajax attack Sarpedon until stun", "Agamemnon attack Aeneas if odds +1"),
    ),
    Form(
        "... press | stay | take",
        "After an attack: always advance, never, or only onto the slain.",
        ("Diomedes attack Pandarus press", "Menelaus x Pirus x2, take"),
    ),
    Form(
        "HERO HEX [via HEX] [on foot]",
        "Move to that very hex, riding if a chariot is in his own.",
        ("Diomedes 0910", "Ajax 1211 via 1109", "Odysseus 0810 on foot"),
    ),
    Form(
        "HEROES next to | toward HERO or HEX",
        "Move beside him, or as near as they can get. They never stack.",
        ("Nestor next to Podarces", "Meges, Thoas toward 0912", "Ajax toward Troy"),
    ),
    Form(
        "HEROES forward [N] | back [N] | advance | home | stay",
        '"advance" closes with the nearest enemy. "home" is your last row.',
        ("Meges, Thoas forward 3", "Nireus home", "Podarces, Penelos stay"),
    ),
    Form(
        "rest advance | attack | forward N | stay",
        'The same for all who have no order of their own. "rest attack nobody" may be added to any of them.',
        ("rest advance", "rest attack", "rest forward 2", "rest attack nobody"),
    ),
    Form(
        "class I | archers | chariots | wounded ORDER",
        "The same for a group. A hero's own order wins over his group's.",
        ("class III forward 2", "wounded home"),
    ),
    Form(
        "HERO escort FRIEND [GOAL] [drop at HEX]",
        'Fetch a Panicked or Wounded friend and take him along. "with" takes anyone who shares his chariot.',
        ("Thoas escort Nireus home", "Menestheus to 0909 with Machaon drop at 0908"),
    ),
    Form(
        "HERO carry BODY [GOAL] [drop [at HEX]]",
        "Pick up the slain on the way. At home a friend is safe, and a foe is captured.",
        ("Thoas carry Tlepolemus home", "Ajax carry Pirus to 0908 drop", "Ajax drop"),
    ),
    Form("... send chariot to HEX", "He gets down, and it goes on empty.", ("Ajax 0910 send chariot to 0907",)),
)


def read_action(phrase: Phrase, heroes: list[str]) -> list[Order]:
    moving = _move(phrase)
    strikes, if_able = _attack(phrase, moving) if phrase.sees(*ATTACK, *SHOOT) else (None, False)
    if strikes is None and phrase.take(*_NO_ATTACK):
        strikes = ()
    if strikes and moving == {"goal": Goal(Aim.ADVANCE)}:
        # The attack takes him to his target, who may not be the nearest enemy.
        moving = {}
    if not moving and strikes is None:
        raise phrase.unexpected('a hex, "attack", "forward" or another order')
    orders: list[Order] = []
    if moving:
        goal = moving.pop("goal", None) or _unspoken_goal(moving)
        if goal.aim is Aim.TO and len(heroes) > 1:
            goal = Goal(Aim.TOWARD, goal.hex)
        orders += [Move(hero, goal, **moving) for hero in heroes]
    if strikes is not None:
        orders += [Attack(hero, strikes, if_able) for hero in heroes]
    if len(heroes) > 1:
        # Not their attacks, as a hero may have several attack lines.
        phrase.shares += [order for order in orders if isinstance(order, Move)]
    return orders


def _unspoken_goal(moving: dict[str, Any]) -> Goal:
    if moving.get("drop_at"):
        return Goal(Aim.TO, moving["drop_at"])
    if "escort" in moving or "carry" in moving:
        return Goal(Aim.HOME)
    if "drop" in moving or "send_chariot" in moving:
        return Goal(Aim.STAY)
    raise OrderError("The order doesn't say where to go.", "Add a hex.")


def _move(phrase: Phrase) -> dict[str, Any]:
    """The fields of a Move, in any order."""
    moving: dict[str, Any] = {}
    while True:
        phrase.skip(",", "and", "then", *_BY_CHARIOT, *GO)
        _refuse_needless(phrase)
        if phrase.take(*_ON_FOOT):
            moving["on_foot"] = True
        elif phrase.take("via", "through"):
            moving["via"] = (*moving.get("via", ()), *phrase.hexes())
        elif phrase.take(*_ESCORT):
            moving["escort"] = phrase.friend()
        elif phrase.take(*_FETCH, *_CARRY):
            burden = _burden(phrase)
            hero = phrase.view.state.heroes[burden]
            role = "escort" if hero.alive and hero.side is phrase.side else "carry"
            if role == "carry" and moving.get("carry", burden) != burden:
                _end_haul(moving)
            moving[role] = burden
        elif phrase.take("drop", "drops"):
            moving |= {"drop": True, "drop_at": _drop_at(phrase)}
        elif phrase.take("send chariot", "send the chariot"):
            phrase.skip("on", "back", "to")
            moving["send_chariot"] = phrase.hex()
        elif "goal" not in moving and (phrase.at_hex() or phrase.sees("hex", *_GOALS, *_AID, *_COMPASS)):
            moving["goal"] = read_goal(phrase)
        elif phrase.at_hex() and moving["goal"].aim is Aim.TO:
            moving |= {"via": (*moving.get("via", ()), moving["goal"].hex), "goal": read_goal(phrase)}
        else:
            return moving


def _end_haul(moving: dict[str, Any]) -> None:
    """Another body is named, so all that was said so far is about the one before."""
    goal, drop_at = moving.pop("goal", None), moving.pop("drop_at", 0)
    if drop_at:
        if goal and goal != Goal(Aim.TO, drop_at):
            raise OrderError("That names two places for the first body.", "Name only the one where he drops it.")
        goal = Goal(Aim.TO, drop_at)
    if not goal:
        fix = 'Say where he leaves the first, as in "carry Pirus to 0908 drop then carry Asius home".'
        raise illegal("A hero carries one body at a time.", fix)
    moving.pop("drop", None)
    moving["hauls"] = (*moving.get("hauls", ()), Haul(moving["carry"], goal, moving.pop("via", ())))


def _refuse_needless(phrase: Phrase) -> None:
    for verbs, fix in _NEEDLESS.items():
        if verb := phrase.take(*verbs):
            raise OrderError(f'"{verb}" needs no order of its own.', fix)


def _burden(phrase: Phrase) -> str:
    phrase.skip("the", "body", "of")
    hero = phrase.hero()
    phrase.take("body")
    return hero


def _drop_at(phrase: Phrase) -> int:
    phrase.skip("him", "it", "the", "body", "off")
    if phrase.at_hero():
        phrase.hero()
    return phrase.hex() if phrase.take("at", "in", "on") or phrase.at_hex() else 0


def read_goal(phrase: Phrase) -> Goal:
    if word := phrase.take(*STAY):
        guards = word == "defend" and phrase.at_hero(phrase.side)
        phrase.take("where he is", "where they are")
        return _spot(phrase, Aim.NEXT_TO) if guards else Goal(Aim.STAY)
    if phrase.take("back home", "retreat home", *_HOME):
        return Goal(Aim.HOME)
    if word := phrase.take(*_FORWARD, *_BACK, *_ADVANCE, *_COMPASS):
        if word in _COMPASS:
            word = "forward" if _COMPASS[word] is phrase.side else "back"
        if phrase.sees("to", *_TOWARD) or (phrase.peek(1) != "foot" and phrase.take("on")):
            phrase.take("to", *_TOWARD)
            return _spot(phrase, Aim.TOWARD)
        phrase.take("by")
        steps = phrase.steps()
        phrase.take("hexes", "hex")
        return Goal(
            Aim.BACK if word in _BACK else Aim.FORWARD if steps or word in _FORWARD else Aim.ADVANCE, steps=steps
        )
    if phrase.take(*_NEXT_TO, *_AID):
        return _spot(phrase, Aim.NEXT_TO)
    if phrase.take(*_TOWARD):
        return _spot(phrase, Aim.TOWARD)
    phrase.take("to", "into", "onto")
    goal = _spot(phrase, Aim.TO)
    return Goal(Aim.NEXT_TO, hero=goal.hero) if goal.hero else goal


def _spot(phrase: Phrase, aim: Aim) -> Goal:
    phrase.take("the")
    if place := phrase.take(*_PLACES):
        return Goal(_PLACES[place])
    if (phrase.peek().isalpha() and not phrase.sees("hex")) or phrase.at_hero():
        return Goal(aim, hero=phrase.hero())
    return Goal(aim, phrase.hex())


def _attack(phrase: Phrase, moving: dict[str, Any]) -> tuple[tuple[Strike, ...], bool]:
    strikes: list[Strike] = []
    if_able = False
    while not strikes or _strikes_again(phrase):
        verb = phrase.take(*ATTACK, *SHOOT)
        phrase.take("at", "on")
        if not strikes and phrase.take(*NOBODY):
            return (), False
        strike = Strike(bow=verb in SHOOT if verb else strikes[-1].bow)
        phrase.take("the", "any")
        if phrase.sees(*_ANYONE):
            phrase.skip(*_ANYONE)
        elif phrase and not _at_clause(phrase):
            strike = replace(strike, targets=(_target(phrase),))
        while True:
            phrase.skip(",", "again")
            if phrase.take("if able", "if possible"):
                if_able = True
            elif "goal" not in moving and phrase.take("from"):
                moving["goal"] = Goal(Aim.STAY) if phrase.take("here") else Goal(Aim.TO, phrase.hex())
            elif changed := _clause(phrase, strike):
                strike = changed
            else:
                break
        strikes.append(strike)
    return tuple(strikes), if_able


def _strikes_again(phrase: Phrase) -> bool:
    """After "then", a friend's name begins an order of his own."""
    then = phrase.take("then", "and then")
    if then and phrase.sees(*GO, *_BACK, *_HOME, *_FORWARD):
        raise illegal("Nobody moves after attacking.", "Leave that out, or put the move first.")
    return bool(then) and (phrase.at_hero(phrase.side.enemy) or not phrase.at_hero(phrase.side))


def _target(phrase: Phrase) -> str:
    """A hex stands for the one enemy in it."""
    if not phrase.at_hex():
        return phrase.foe()
    hex = phrase.hex()
    there = [hero.id for hero in phrase.view.battle().at(hex) if hero.side is not phrase.side]
    if len(there) != 1:
        raise OrderError(
            f"{'Several enemies are' if there else 'No enemy is'} at {hex:04d}.", "Name the hero to attack."
        )
    return there[0]


def _at_clause(phrase: Phrase) -> bool:
    return phrase.sees(",", "if", "until", "then", "from", "with", "please", "and", *_TIMES, *_PURSUITS)


def _clause(phrase: Phrase, strike: Strike) -> Strike | None:
    phrase.take("and")
    if phrase.take("or else", "else", "or") or (phrase.at_hero(phrase.side.enemy) and strike.targets):
        phrase.take(*ATTACK, *SHOOT)
        return replace(strike, targets=(*strike.targets, _target(phrase)))
    if phrase.take("x"):
        return replace(strike, times=phrase.number("a number of attacks", 1, 3))
    if times := phrase.take(*_TIMES):
        return replace(strike, times=_TIMES[times])
    if phrase.take("until", "till"):
        phrase.skip("he", "is")
        return replace(strike, until=CONDITIONS.get(phrase.expect(*CONDITIONS, "killed", "dead"), Condition.KILLED))
    if phrase.take("if"):
        return replace(strike, odds=read_odds(phrase))
    if phrase.take("with bow", "with his bow"):
        return replace(strike, bow=True)
    if phrase.take("with apollo", "apollo"):
        return replace(strike, bow=True, apollo=True)
    if phrase.peek() == "with" and phrase.names.matches(phrase.peek(1)):
        raise OrderError("Heroes attack one at a time.", 'Name them first, as in "Ajax, Teucer attack Hector".')
    if pursuit := phrase.take(*_PURSUITS):
        return replace(strike, pursuit=_PURSUITS[pursuit])
    return None


def read_odds(phrase: Phrase) -> int:
    phrase.expect("odds")
    phrase.skip("are", "of", "at least")
    odds = phrase.number("odds", -5, 7)
    phrase.take("or better", "or more")
    return odds
