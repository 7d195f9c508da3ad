"""Who won, and why.

A verdict is part of the stored position and events, so its words can never change. The reason is added as it is told.
"""

from pbem_trojan_war.rules.position.battle import Battle


def ending(battle: Battle) -> str:
    verdict = battle.state.verdict
    assert verdict
    result, _, points = verdict.text.partition(" Points:")
    reason = battle.scenario.victory.reason(battle, verdict.winner)
    return " ".join(filter(None, (result, reason, points and f"Points:{points}")))
