"""What came of each hero's attacks on each foe, from the events."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbem.engine import Event
from pbem_trojan_war.rules.box.terms import Result
from pbem_trojan_war.rules.position.events import Blow, ChariotLost, Harmed, Stroke


@dataclass
class Bout:
    attacker: str
    defender: str
    done: Harmed | None = None
    """The worst that he did."""
    taken: Harmed | None = None
    """The worst that a counterattack did to him."""
    wrecked: bool = False
    """He destroyed the defender's chariot."""
    landed: bool = False
    """A blow of his hit, though it may have been deflected, or no worse than the defender's hurt."""


def bouts(events: Sequence[Event]) -> list[Bout]:
    found: dict[tuple[str, str], Bout] = {}
    blow = None
    for event in events:
        if isinstance(event, Blow) and event.stroke is not Stroke.COUNTERATTACK:
            blow = event
            bout = found.setdefault((blow.attacker, blow.defender), Bout(blow.attacker, blow.defender))
            bout.landed |= blow.result >= Result.STUN
        elif not blow:
            continue
        elif isinstance(event, Harmed) and (event.by, event.hero) == (blow.attacker, blow.defender):
            bout.done = event
        elif isinstance(event, Harmed) and (event.by, event.hero) == (blow.defender, blow.attacker):
            bout.taken = event
        elif isinstance(event, ChariotLost) and blow.result is Result.CHARIOT and event.hex == blow.target:
            bout.wrecked = True
    return list(found.values())
