"""The commonest standing orders. The others can be typed."""

from collections.abc import Iterator

from pbem.engine import Action
from pbem_trojan_war.rules.box.terms import God

_HABITS = {
    "retreat": ("Retreat", ("always", "if stunned", "never")),
    "engage": ("Attack without orders", ("always", "if odds +1", "never")),
    "pursue": ("Advance after an attack", ("always", "if killed", "never")),
    "counter": ("Strike back", ("always", "never")),
}
_TRIGGERS = {
    God.STOP: ("stop", "if threatened"),
    God.MIST: ("mist", "if hurt and threatened"),
    God.RESCUE: ("rescue", "if wounded and threatened"),
    God.HEAL: ("heal", "before rally if wounded"),
}


def habits(heroes: tuple[str, ...]) -> Iterator[Action]:
    for verb, (menu, whens) in _HABITS.items():
        for when in whens:
            yield Action(when, f"{verb} {when}", (verb,), menu=menu, standing=True)
            yield Action(when, f"{{piece}} {verb} {when}", (f"{{piece}}/{verb}",), heroes, menu=menu, standing=True)
    for result in ("kill", "wound", "panic", "never"):
        label, needs = result if result == "never" else f"on a {result}", God.DEFLECT.value
        yield Action(label, f"deflect {result}", ("deflect",), menu=needs, needs=needs, standing=True)
    for god, (verb, test) in _TRIGGERS.items():
        for when in (test, "never"):
            text, uses = f"{verb} {{piece}} {when}", (f"{{piece}}/{verb} if",)
            yield Action(when, text, uses, heroes, menu=god.value, needs=god.value, standing=True)
    for when in ("best", "hold"):
        yield Action(when, f"reserves {when}", ("reserves",), menu="Replacements", standing=True)
    for when in ("critical", "all", "never"):
        yield Action(when, f"ask {when}", ("ask",), menu="Ask me in mid-turn", standing=True)
