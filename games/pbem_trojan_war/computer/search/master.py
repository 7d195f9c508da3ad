"""The master's turn: the general's draft, improved on the sand table, and the best few results rehearsed."""

from random import Random
from statistics import fmean

from pbem_trojan_war.computer.search.council import Council
from pbem_trojan_war.computer.search.evolving import Evolution
from pbem_trojan_war.computer.search.rehearsal import rehearse
from pbem_trojan_war.rules.position.battle import View
from pbem_trojan_war.rules.position.orders import Order, Orders

# Its whole budget. These are counts and not times, so that the same seed gives the same game on any machine.
_TRIALS = 1000
_FINALISTS = 3
_TRIALS_FOR_EACH = 200
_REHEARSALS = 4

_TRUST_IN_REHEARSAL = 0.15
"""A few rehearsals see what the sand table misses, such as pursuit and the gods, but they are mostly luck."""


def improve(view: View, so_far: Orders, draft: list[Order], rng: Random) -> list[Order]:
    council = Council(view, so_far, draft)
    trunk = Evolution(council.table, council.draft, rng).run(_TRIALS)
    seeds = [str(rng.random()) for _ in range(_REHEARSALS)]
    finalists = []
    for _ in range(_FINALISTS):
        branch = Evolution(council.table, trunk.layout, rng).run(_TRIALS_FOR_EACH)
        orders, field = council.write(branch.layout)
        if len(field.plan.faults) <= council.known_faults:
            surprise = fmean(rehearse(field, seed) for seed in seeds) - branch.weight.attacks
            finalists.append((branch.weight.value + _TRUST_IN_REHEARSAL * surprise, orders))
    return max(finalists, key=lambda finalist: finalist[0], default=(0, draft))[1]
