import re

import pytest

from tests.trojan_war.field import Game, ruleset
from tests.trojan_war.language.english.speaking import error, said


@pytest.mark.parametrize(
    "typed",
    [
        "Ajax wibble",
        "nestor to the moon",
        "Keep Nestor out of the fighting for the rest of the game",
        "move ajax",
    ],
)
def test_what_may_be_an_order_is_never_talk_and_its_fix_works(game, typed):
    examples = re.findall(r'"([^"]+)"', error(game, typed).fix)
    assert examples
    assert [example for example in examples if game.preview(example).faults] == []


@pytest.mark.parametrize(
    "chat",
    [
        "Poor Thoas!",
        "Hector will kill Ajax at this rate",
        "I hope Ajax kills Hector",
        "Ajax was lucky last turn",
        "Your Hector is a menace",
        "Ajax fails to rally just when I need him",
        "Nestor writes dreadful poetry",
        "Ajax stunned Hector and wounded Aeneas",
        "Nobody is burning my ships",
        "The kettle is on, so I must go",
        "Ajax",
        "Ajax routs two of them and then has a wobble",
        "Only 4 behind, plenty of time",
        "Paris hiding at the back as usual",
        "I really thought Ajax would kill Hector there",
        "Last game I put Nestor on the wall and he lasted one turn",
        "Ajax full of courage, there's a first time for everything",
    ],
)
def test_chat_is_talk(game, chat):
    assert said(game, chat) == ""


def test_talk_of_zeus_does_not_call_on_him():
    game = Game("hector 0510; ajax 0504", rules=ruleset(2, ("heroes",)), side="trojans")
    assert said(game, "Call on Zeus") == "zeus now"
    assert said(game, "Zeus and I are not on speaking terms") == ""


@pytest.mark.parametrize(
    "typed",
    [
        "Didn't Teucer shoot Hector in the actual Iliad?",
        "Hector kills Nireus. I am speechless",
        "At least Ajax killed someone",
        "If Hector comes out from behind that wall I'm in trouble",
        "My daughter says Ajax should just go home",
        "Heading home now, talk later",
        "I wouldn't attack Hector with Sinon for all the gold in Troy",
    ],
)
def test_reports_fears_and_hearsay_are_talk(game, typed):
    assert said(game, typed) == ""
