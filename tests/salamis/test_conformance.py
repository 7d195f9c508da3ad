import pytest

from pbem.engine import CARETAKER, COMPUTER, RANDOM
from pbem.testing import check_ruleset
from pbem_salamis import Salamis
from pbem_salamis.rules.forces import Force
from pbem_salamis.rules.orders import Auto, Doctrine
from pbem_salamis.rules.state import State
from tests.salamis.games import SEATS, salamis

OPTIONS = [{}, *({option.name: value} for option in Salamis.spec.options for value in option.values[1:])]
OPTIONS.append({option.name: option.values[-1] for option in Salamis.spec.options})
FORCES = [("corinth",), ("athens2", "sparta"), SEATS[:3], SEATS]


def disguise(state, seat, rng):
    """Only whether a captain ordered ahead is public."""
    force = Force(seat)
    plans = state.plans | ({force: (Auto(rng.randint(50, 99)),)} if force in state.plans else {})
    return State(state.position, plans, state.doctrines | {force: Doctrine(spare_under=9)})


@pytest.mark.parametrize("seats", FORCES, ids=len)
@pytest.mark.parametrize("options", OPTIONS, ids=lambda options: "-".join(options.values()) or "default")
def test_random_play_conforms(seats, options):
    check_ruleset(salamis(seats, **options), [f"{seats}{options}"], style=RANDOM, disguise=disguise, pages_every=20)


@pytest.mark.parametrize("style", [COMPUTER, CARETAKER])
def test_the_computer_captain_conforms(style):
    check_ruleset(salamis(), [style], style=style, disguise=disguise, pages_every=1)
