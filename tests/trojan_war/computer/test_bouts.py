from itertools import product
from statistics import fmean

import pytest
from msgspec.structs import replace

from pbem_trojan_war.computer.doctrine import Doctrine
from pbem_trojan_war.computer.field import Field
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.orders import Orders
from tests.trojan_war.computer.council import position


@pytest.mark.parametrize(
    ("heroes", "dice"),
    [
        ("thoas 0508; pirus 0509", 2),
        ("thoas 0514; pirus 0515", 2),
        ("thoas 0508 fights; hector 0509", 2),
        ("menelaus 0508; glaucus 0509 stunned", 2),
        ("menelaus 0508 strength; hector 0509 wounded", 2),
        ("teucer 0507; pirus 0509 panicked", 1),
    ],
)
def test_the_expected_gain_is_the_mean_over_every_fall_of_the_dice(heroes, dice):
    attacker, defender = (part.split()[0] for part in heroes.split(";"))
    game = position(heroes)
    field = Field(Plan(game.view, Orders()), Doctrine())
    own, foe = field.fighter(game[attacker]), field.fighter(game[defender])
    shot = attacker == "teucer"
    if shot:
        expected = field.bouts.between(replace(own, attacks=1), foe, shot).gain
    else:
        expected = field.bout(game[attacker], game[defender], game[attacker].hex).gain

    def gain(first, second=None):
        played = position(heroes).stand(game[defender].side, f"{defender} rally never")
        order = f"{attacker} shoot {defender} x1" if shot else f"{attacker} attack {defender}"
        played.play(order, first, then=second or 1)
        harm = foe.stakes[played[defender].condition] - foe.stakes[foe.condition]
        return harm - own.stakes[played[attacker].condition]

    assert expected == pytest.approx(fmean(gain(*faces) for faces in product(range(1, 7), repeat=dice)))
