import pytest

from pbem_trojan_war.rules.box.terms import God
from tests.trojan_war.field import Game, ruleset
from tests.trojan_war.language.english.speaking import POSITION


@pytest.fixture(scope="module")
def game():
    return Game(POSITION, rules=ruleset(1, ("heroes",)), greeks=list(God))
