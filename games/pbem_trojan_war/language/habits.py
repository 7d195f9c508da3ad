"""Standing orders that a hero, a Class or the whole army can have."""

from collections.abc import Callable

from msgspec.structs import replace

from pbem.engine import Flaw, OrderError
from pbem.kit.grammar import Grammar
from pbem_trojan_war.language.actions import read_goal, read_odds
from pbem_trojan_war.language.phrase import Phrase
from pbem_trojan_war.rules.position.orders import Aim, Goal, Order, Policy, Topic, When

HABITS: Grammar[Callable[[Phrase, str], list[Policy]]] = Grammar()
"""Each reader is given its verb, and gives the order for the whole army."""

_WHEN = {
    "always": When.ALWAYS,
    "on": When.ALWAYS,
    "yes": When.ALWAYS,
    "never": When.NEVER,
    "off": When.NEVER,
    "no": When.NEVER,
}


def read_habit(phrase: Phrase, whom: list[str | int] | None = None) -> list[Order] | None:
    """None if no such order comes next. Heroes may be named before the verb or just after it."""
    at = phrase.at
    adverb = phrase.take("always", "never")
    verb = phrase.peek()
    reader = HABITS.take_verb(phrase)
    if not reader or (whom and _is_move(phrase, verb)):
        phrase.at = at
        return None
    if whom is None:
        whom = phrase.whom() if phrase.at_hero() or phrase.sees("class", "all") else [""]
    if adverb:
        phrase.rearrange([*range(at), *range(at + 1, phrase.at), at, *range(phrase.at, len(phrase.all))])
        phrase.at -= 1
    policies = reader(phrase, verb)
    return [replace(policy, who=who) for who in whom for policy in policies]


def _is_move(phrase: Phrase, verb: str) -> bool:
    """As in "Ajax retreat 2" and "Ajax hold position"."""
    moves = phrase.sees("to", "home", "position", "the line", "his ground", "and") or phrase.peek().isdigit()
    return moves and verb.removesuffix("s") in ("retreat", "hold")


def _read_mount(phrase: Phrase, topic: Topic) -> Policy | None:
    mount = phrase.take("on foot", "by chariot")
    return Policy(topic, When.ALWAYS if mount == "on foot" else When.NEVER) if mount else None


def read_when(phrase: Phrase, otherwise: When | None = None) -> When:
    if otherwise and not phrase.sees(*_WHEN):
        return otherwise
    return _WHEN[phrase.take(*_WHEN) or phrase.expect("always", "never")]


@HABITS.order(
    ("retreat", "retreats", "hold", "holds"),
    "[WHO] retreat always | never | if stunned [toward HERO or HEX]",
    'When he may choose. WHO is heroes, "class III" or nobody for all. Unordered, the hurt retreat, but not from '
    'their wall or a ship. "hold" is "retreat never".',
    "Teucer retreat always",
    "all retreat if stunned toward Nestor",
    "Ajax hold",
    standing=True,
)
@HABITS.order(
    (),
    "[WHO] retreat on foot | by chariot | via HEX",
    'Whether he leaves his chariot behind, and the first hex to take if it is open. "pursue on foot" is the like.',
    "Ajax retreat on foot",
    "Ajax retreat via 0908",
    "Ajax pursue on foot",
    standing=True,
)
def _retreat(phrase: Phrase, verb: str) -> list[Policy]:
    if verb.startswith("hold"):
        return [Policy(Topic.RETREAT, When.NEVER)]
    policies = []
    while True:
        phrase.skip(",")
        if phrase.take("if", "when"):
            phrase.expect("stunned", "hurt")
            policies.append(Policy(Topic.RETREAT, When.IF))
        elif phrase.sees("toward", "towards"):
            refuge = read_goal(phrase)
            if refuge.aim not in (Aim.TOWARD, Aim.HOME):
                raise OrderError("A retreat can't aim for that.", 'Write a hero, a hex or "home".')
            policies.append(Policy(Topic.REFUGE, When.ALWAYS, refuge=refuge))
        elif mount := _read_mount(phrase, Topic.RETREAT_ON_FOOT):
            policies.append(mount)
        elif phrase.take("via"):
            policies.append(Policy(Topic.RETREAT_VIA, When.ALWAYS, refuge=Goal(Aim.TO, phrase.hex())))
        elif phrase.sees(*_WHEN):
            policies.append(Policy(Topic.RETREAT, read_when(phrase)))
        elif policies:
            return policies
        else:
            fix = 'To move now, write "back 3" or "home". For combat, write "retreat always" or "retreat if stunned".'
            raise OrderError('"retreat" could be a move or a standing order.', fix, Flaw.AMBIGUOUS)


@HABITS.order(
    ("engage", "engages"),
    "[WHO] engage [never | if odds +1]",
    "Attack the easiest foe in reach, when he has no attack order.",
    "engage",
    "class I engage if odds +1",
    standing=True,
)
def _engage(phrase: Phrase, verb: str) -> list[Policy]:
    if phrase.take("if"):
        return [Policy(Topic.ENGAGE, When.IF, level=read_odds(phrase))]
    return [Policy(Topic.ENGAGE, read_when(phrase, When.ALWAYS))]


@HABITS.order(
    ("pursue", "pursues"),
    "[WHO] pursue always | never | if killed",
    "Advancing after an attack. Unordered, he does so only to strike again, and never off his wall.",
    "Ajax pursue never",
    standing=True,
)
def _pursue(phrase: Phrase, verb: str) -> list[Policy]:
    if mount := _read_mount(phrase, Topic.PURSUE_ON_FOOT):
        return [mount]
    killed = phrase.take("if") and phrase.expect("killed", "dead")
    return [Policy(Topic.PURSUE, When.IF if killed else read_when(phrase, When.ALWAYS))]


@HABITS.order(
    ("counter", "counterattack", "counter attack", "cover", "rally", "norally"),
    "[WHO] counter | cover | rally always | never",
    "Striking back; defending a hurt friend in his hex; rolling to rally. Unordered, all are done.",
    "Nestor counter never",
    "cover off",
    "norally Ajax",
    standing=True,
)
def _switch(phrase: Phrase, verb: str) -> list[Policy]:
    if verb == "norally":
        return [Policy(Topic.RALLY, When.NEVER)]
    return [Policy(Topic(verb.removesuffix("attack")), read_when(phrase, When.ALWAYS))]
