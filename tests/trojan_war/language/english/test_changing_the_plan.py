import pytest

from pbem.engine import Context, OrderError
from tests.trojan_war.language.english.speaking import error, guessed, said, with_the_plan


@pytest.mark.parametrize("typed", ["use Teucer as the escort instead of Sinon", "use Teucer for the escort"])
def test_another_hero_may_take_over_the_planned_escort(game, typed):
    planned = tuple(game.rules.read(game.view, "Sinon escort Thoas home"))
    with pytest.raises(OrderError) as raised:
        game.rules.interpret(game.view, typed, Context(planned=planned))
    assert [line.text for line in raised.value.guess] == ["Teucer escort Thoas home", "Sinon stay"]


def test_keeping_the_counter_withdraws_the_suggested_one(game):
    planned = tuple(game.rules.read(game.view, "helpless Hector"))
    lines = game.rules.interpret(game.view, "don't use a god counter this turn", Context(planned=planned))
    assert [line.text for line in lines] == ["helpless nobody"]


def test_keeping_a_counter_that_was_not_suggested_loses_no_other_order(game):
    assert "a standing order may play one" in error(game, "don't use a god counter this turn").reason
    assert [line.text for line in error(game, "Nestor back 2, and don't use a god counter").guess] == ["Nestor back 2"]


def test_a_retreat_that_is_planned_is_countermanded_and_no_standing_order_is_made(game):
    planned = tuple(game.rules.read(game.view, "Ajax back 2"))
    lines = game.rules.interpret(game.view, "I don't want Ajax to fall back", Context(planned=planned))
    assert [line.text for line in lines] == ["Ajax stay"]
    assert said(game, "I don't want Ajax to retreat, he should hold his ground") == "Ajax stay"


def test_to_attack_a_planned_target_first_keeps_the_others_behind_it(game):
    planned = tuple(game.rules.read(game.view, "Ajax attack Hector else Aeneas"))
    lines = game.rules.interpret(game.view, "Ajax should hit Aeneas first", Context(planned=planned))
    assert [line.text for line in lines] == ["Ajax attack Aeneas else Hector"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            "Drop all the attacks by Ajax, Sinon and Nestor",
            "Ajax attack nobody; Sinon attack nobody; Nestor attack nobody",
        ),
        ("Call off Ajax and Sinon, their odds are awful", "Ajax attack nobody; Sinon attack nobody"),
        ("It's Teucer who shouldn't shoot", "Teucer attack nobody"),
        ("dont let anyone hit ajax when hes hurt", "stop Ajax if hurt"),
        ("i want a god to help ajax and then he attacks hector", "god fights Ajax; Ajax attack Hector"),
        ("make ajax stronger", "strength Ajax"),
        ("Swap Ajax's target to Aeneas", "Ajax attack Aeneas"),
        ("have Sinon walk Thoas back home", "Sinon escort Thoas home"),
        ("Ajax attacks Hector without moving", "Ajax stay; Ajax attack Hector stay"),
    ],
)
def test_a_change_of_plan_is_not_read_as_its_opposite(game, typed, meant):
    assert said(game, typed) == meant


@pytest.mark.parametrize("typed", ["Nobody is to attack Hector", "No shooting at Hector, it's pointless"])
def test_those_who_were_to_attack_a_foe_who_is_spared_keep_their_other_targets(game, typed):
    texts = ("Ajax attack Hector else Aeneas", "Teucer shoot Hector", "Sinon attack Aeneas")
    planned = tuple(line for text in texts for line in game.rules.read(game.view, text))
    try:
        lines = game.rules.interpret(game.view, typed, Context(planned=planned))
    except OrderError as guess:
        lines = guess.guess
    assert [line.text for line in lines] == ["Ajax attack Aeneas", "Teucer attack nobody"]


def test_no_attacks_but_one_calls_off_the_others_that_were_planned(game):
    planned = tuple(
        line for text in ("Ajax attack Aeneas", "Teucer shoot Paris") for line in game.rules.read(game.view, text)
    )
    lines = game.rules.interpret(game.view, "No attacks except Ajax on Hector.", Context(planned=planned))
    assert [line.text for line in lines] == ["Ajax attack Hector", "rest attack nobody", "Teucer attack nobody (group)"]


@pytest.mark.parametrize("counter", ["god fights Ajax", "heal Thoas", "rescue body Nireus"])
def test_any_suggested_counter_can_be_saved_for_later(game, counter):
    (planned,) = game.rules.read(game.view, counter)
    (line,) = game.rules.interpret(game.view, "Save the god card for later.", Context(planned=(planned,)))
    assert (line.key, line.text.split()[-1]) == (planned.key, "nobody")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("keep Nestor with the others", "Nestor back 3"),
        ("bring the archers along too", "Teucer back 3"),
        ("Nestor only 1", "Nestor back 1"),
        ("leave Nestor out of it", "Nestor stay"),
    ],
)
def test_a_hero_may_join_the_rest_or_go_less_far(game, typed, meant):
    assert with_the_plan(game, typed, "Nestor stay", "Teucer stay", "rest back 3") == meant


def test_a_second_thought_that_names_one_foe_needs_no_question(game):
    assert said(game, "Ajax attack Hector\nActually no, make that Aeneas") == "Ajax attack Hector; Ajax attack Aeneas"


def test_a_hero_may_be_swapped_for_another_in_a_planned_attack(game):
    assert with_the_plan(game, "swap Ajax for Sinon", "Ajax attack Hector") == "Sinon attack Hector; Ajax stay"


def test_a_counter_that_waits_for_a_condition_still_takes_the_place_of_the_suggested_one(game):
    meant = with_the_plan(game, "if Ajax is wounded mist him instead of the helpless counter", "helpless Hector")
    assert "helpless nobody" in meant


def test_heroes_who_are_not_to_attack_march_with_the_rest_only_by_his_own_order(game):
    assert with_the_plan(game, "nobody attack", "rest back 2", "Ajax attack Hector") == (
        "rest attack nobody; Ajax attack nobody"
    )
    assert with_the_plan(game, "everyone back 2, no attacks", "Ajax attack Hector") == (
        "rest back 2; rest attack nobody; Ajax attack nobody; Ajax back 2"
    )


def test_a_counter_does_not_hide_the_suggested_order_for_the_rest(game):
    def lines(text):
        return tuple(game.rules.read(game.view, text))

    context = Context(lines("helpless Hector"), lines("rest back 2"))
    assert game.rules.interpret(game.view, "Nestor just go with everyone else", context) == [*lines("Nestor back 2")]


def test_a_ban_on_all_attacks_takes_back_his_own_too_if_he_agrees(game):
    assert (
        guessed(game, "Ajax attack Hector\nActually no attacks this turn") == "rest attack nobody; Ajax attack nobody"
    )
    assert said(game, "Ajax attack Hector\nNobody else attacks") == "Ajax attack Hector; rest attack nobody"


@pytest.mark.parametrize(
    "typed",
    [
        "no attacks except Ajax and Teucer",
        "no attacks other than Ajax and Teucer",
        "nobody attacks but Ajax and Teucer",
        "nobody except Ajax and Teucer attacks",
        "don't attack except with Ajax and Teucer",
        "only Ajax and Teucer should attack",
        "Ajax and Teucer, nobody else attacks",
    ],
)
def test_those_who_are_excepted_from_a_ban_keep_their_attacks(game, typed):
    assert with_the_plan(game, typed, "Ajax attack Hector", "Nestor attack Aeneas") == (
        "Ajax attack Hector; Teucer attack; rest attack nobody; Nestor attack nobody"
    )


@pytest.mark.parametrize("order", ["rest stay", "the rest hold the line"])
def test_a_new_order_for_the_rest_holds_for_those_who_were_told_not_to_attack(game, order):
    assert said(game, f"rest forward 1\narchers do not shoot\n{order}") == (
        "rest forward 1; Teucer attack nobody; Teucer forward 1; rest stay; Teucer stay"
    )


def test_a_target_after_the_only_attacker_is_his_alone(game):
    assert with_the_plan(game, "Only Ajax attacks, on Hector.") == "Ajax attack Hector"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Nobody carries bodies", "Sinon stay"),
        ("no attacks except on Aeneas", "Ajax attack Aeneas; Teucer attack nobody"),
        ("swap Ajax's targets", "Ajax attack Aeneas else Hector"),
        ("Nestor rather than Ajax for the attack on Hector", "Nestor attack Hector; Ajax stay"),
        ("Nestor help Ajax attack Hector", "Ajax attack Hector else Aeneas; Nestor attack Hector"),
        ("have Nestor carry the body, not Sinon", "Nestor carry Nireus home; Sinon stay"),
        ("Nestor goes for Aeneas and dont bother with the body", "Nestor attack Aeneas; Sinon stay"),
        ("I don't want Ajax to lose his attack", ""),
    ],
)
def test_a_change_to_the_plan_touches_only_what_it_names(game, typed, meant):
    plan = ("Ajax attack Hector else Aeneas", "Teucer shoot Paris", "Sinon carry Nireus home")
    assert with_the_plan(game, typed, *plan) == meant


@pytest.mark.parametrize("typed", ["Hold counter", "hold the god counter this turn", "minus the god card"])
def test_a_counter_that_is_held_is_not_played(game, typed):
    assert with_the_plan(game, typed, "helpless Hector") == "helpless nobody"


def test_a_bearer_who_is_to_fight_instead_is_not_told_to_stay(game):
    assert with_the_plan(game, "leave the body, Sinon should fight Hector", "Sinon carry Nireus home") == (
        "Sinon attack Hector"
    )


def test_an_attack_overrules_a_stay_that_would_forbid_it(game):
    assert guessed(game, "Ajax stay\nhave him attack Hector") == "Ajax next to Hector; Ajax attack Hector"


def test_one_hero_may_be_left_alone_with_a_target(game):
    plan = "Sinon attack Hector else Aeneas"
    assert with_the_plan(game, "nobody attacks Hector but Ajax", plan) == "Ajax attack Hector; Sinon attack Aeneas"


def test_deflect_for_one_hero_only_ends_it_for_the_classes(game):
    assert with_the_plan(game, "only use deflect on Ajax", "deflect kill on class II") == (
        "deflect kill on Ajax; deflect never on class II"
    )
