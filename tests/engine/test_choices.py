"""The conformance suite catches an order page that offers what the referee would refuse."""

import pytest
from msgspec.structs import replace

from pbem.engine import Action
from pbem.engine.selfplay import self_play
from pbem.kit.setups import make_setup
from pbem.testing.choices import check_choices
from pbem_salamis import Salamis


@pytest.mark.parametrize(
    ("action", "caught"),
    [
        (Action("Guard", "{piece} attack P1", ("move",), ("S2",)), "are refused"),
        (Action("Talk", "Good luck", ("move",)), "read as"),
        (Action("Fire", "fire stern", ("fire",)), "standing order"),
        (Action("Ashore", "{piece} to {spot}", ("move",), ("S2",), ("U1",)), "unknown spot"),
        (Action("Far", "{piece} attack P14", ("move",), ("S2",), posts=("M10",)), "no move takes"),
    ],
)
def test_an_unsound_action_is_caught(action, caught):
    class Unsound(Salamis):
        def choices(self, view, seat):
            return replace(super().choices(view, seat), actions=(action,))

    rules = Unsound(make_setup(Salamis.spec, ["sparta"]))
    with pytest.raises(AssertionError, match=caught):
        check_choices(rules, next(self_play(rules, "a")))
