from random import Random

from pbem.referee.games.trial import Trial
from pbem.store.records import Draft
from pbem_trojan_war.rules.box.terms import God
from tests.trojan_war.field import Game


def test_his_own_counter_takes_the_place_of_the_suggested_one():
    game = Game("ajax 0508 panicked; sinon 0707; hector 0509", greeks=[God.HEAL, God.MIST])
    trial = Trial(game.rules, game.view, (), Random(1))
    suggested = [line for text in ("heal Ajax", "Ajax attack Hector", "Sinon back 1") for line in trial.read(text)]
    draft = Draft(game="g", seat="greeks", typed=tuple(trial.read("mist Ajax")), offered=tuple(suggested))
    trial.assess(draft)
    assert [line.text for line in draft.planned] == ["mist Ajax", "Sinon back 1"]
    assert not draft.illegal


def test_a_guess_that_is_illegal_is_explained_and_not_offered(host):
    host.new("trojan-war", "g", "--set", "scenario=1", greeks="Ann <ann@example.org>", trojans="computer")
    host.ann.reply("ok")
    answer = host.ann.reply("Nestor atack Hectr")
    assert 'I read it as "Nestor attack Hector". Hector is out of reach.' in answer
    assert "1 line to mend" in answer.subject and "Did you mean" not in answer


def test_his_attacker_leaves_a_suggested_one_the_hex_that_he_needs():
    game = Game("ajax 0505 chariot; sinon 0506; hector 0510")
    trial = Trial(game.rules, game.view, (), Random(1))
    suggested = [line for text in ("Sinon toward 0509", "Sinon attack Hector") for line in trial.read(text)]
    his = trial.read("Ajax attack Hector")
    assert trial.preview([*his, *suggested]).faults
    draft = Draft(game="g", seat="greeks", typed=tuple(his), offered=tuple(suggested))
    trial.assess(draft)
    assert [line.text for line in draft.planned] == ["Sinon toward 0509", "Ajax attack Hector", "Sinon attack Hector"]
