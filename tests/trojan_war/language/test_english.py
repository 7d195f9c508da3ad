import os
import re
from random import Random

import pytest

from pbem.engine import Context, OrderError
from pbem.kit.english import SMALL_WORDS, phrases
from pbem_trojan_war.language import FORMS
from pbem_trojan_war.rules.box.terms import God
from tests.trojan_war.field import Game, ruleset

POSITION = """
    ajax 0508 chariot; teucer 0407; nestor 0707; thoas 0708 wounded; sinon 0608; nireus 0505 killed
    paris 0910; hector 0510; aeneas 0610; coon 0409 killed
"""


@pytest.fixture(scope="module")
def game():
    return Game(POSITION, rules=ruleset(1, ("heroes",)), greeks=list(God))


def said(game, text):
    """The orders in some typed lines, each of which may lean on those above it."""
    lines = []
    for typed in text.split("\n"):
        lines += game.rules.interpret(game.view, typed, Context(tuple(lines)))
    return "; ".join(line.text.removesuffix(" (group)") for line in lines)


def error(game, text):
    with pytest.raises(OrderError) as raised:
        said(game, text)
    return raised.value


def guessed(game, text):
    return "; ".join(line.text.removesuffix(" (group)") for line in error(game, text).guess)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("send ajax against hector", "Ajax attack Hector"),
        ("Move Sinon to 0607 to cover Thoas", "Sinon to 0607"),
        ("heal thoas and send him at aeneas", "heal Thoas; Thoas attack Aeneas"),
        ("heal thoas, then he and Sinon both attack Aeneas", "heal Thoas; Thoas attack Aeneas; Sinon attack Aeneas"),
        ("Nestor back 3 rather than 1", "Nestor back 3"),
        ("Send Nestor to 0705 not 0706", "Nestor to 0705"),
        ("Ajax is not to attack", "Ajax attack nobody"),
        ("I'd rather Teucer held his fire", "Teucer attack nobody"),
        ("If Teucer can't hit Paris he should shoot Hector instead", "Teucer shoot Paris else Hector"),
        ("If Ajax can get to Hector then attack him, if not Aeneas will do", "Ajax attack Hector else Aeneas"),
        ("Nothing for it, Ajax charges Hector", "Ajax attack Hector"),
        ("mist Ajax instead of healing him", "mist Ajax"),
        ("nestor towards 07 05", "Nestor toward 0705"),
        (
            "ajax attack hector\nsinon attack aeneas\nswap the targets for ajax and sinon",
            "Ajax attack Hector; Sinon attack Aeneas; Ajax attack Aeneas; Sinon attack Hector",
        ),
        ("Could Ajax have a go at Hector, or Aeneas if he can't get there", "Ajax attack Hector else Aeneas"),
        ("ajax kill hector then go for aeneas", "Ajax attack Hector then attack Aeneas"),
        ("Ajax and Sinon gang up on Hector", "Ajax attack Hector; Sinon attack Hector"),
        ("ajax attack whoever is weakest", "Ajax attack"),
        ("ajax attack hector and follow up", "Ajax attack Hector press"),
        ("ajax attack if he can", "Ajax attack if able"),
        ("ajax don't attack hector", "Ajax attack nobody"),
        ("Teucer shoots Paris, but doesn't move", "Teucer stay; Teucer shoot Paris"),
        ("oilean ajax attack hector", "Ajax the Lesser attack Hector"),
        ("ajax minor should hit hector", "Ajax the Lesser attack Hector"),
        ("bring nestor back to 0705", "Nestor to 0705"),
        ("send ajax and teucer to 0506", "Ajax toward 0506; Teucer toward 0506"),
        ("get ajax out of there", "Ajax back"),
        ("get thoas off the field, he's dying", "Thoas home"),
        ("Thoas is wounded so get him home", "Thoas home"),
        ("nestor left 2", "Nestor toward 0507"),
        ("teucer behind nestor", "Teucer to 0706"),
        ("the infantry advance", "Teucer advance; Nestor advance; Sinon advance"),
        ("everybody except ajax drop back one", "rest back 1; Ajax stay"),
        ("keep ajax where he is and the others can move up", "Ajax stay; rest forward"),
        ("sinon picks up thoas and takes him home", "Sinon escort Thoas home"),
        ("teucer grab coon's body and go home", "Teucer carry Coon home"),
        ("ajax attack hector\nsinon helps him", "Ajax attack Hector; Sinon attack Hector"),
        ("ajax attack hector\nsinon too", "Ajax attack Hector; Sinon attack Hector"),
        ("ajax ride up to hector\nthen kill him", "Ajax next to Hector; Ajax attack Hector"),
        ("Ajax takes Hector, Sinon takes Aeneas", "Ajax attack Hector; Sinon attack Aeneas"),
        ("Put Nestor on 0706", "Nestor to 0706"),
        ("ajax ignore aeneas and go for hector", "Ajax attack Hector"),
        ("Ajax go after Hector", "Ajax toward Hector"),
        ("nestor moves up to 0706", "Nestor toward 0706"),
        ("sinon give thoas a lift back to the ships", "Sinon escort Thoas home"),
        ("I would like stop Ajax if hurt please", "stop Ajax if hurt"),
        ("Save the deflect for wounds on Ajax", "deflect wound on Ajax"),
        ("Nestor home, Sinon too", "Nestor home; Sinon home"),
        ("Rescue Ajax as soon as he's threatened", "rescue Ajax if threatened"),
        ("make hector helpless", "helpless Hector"),
        ("don't let ajax die", "deflect kill on Ajax"),
        ("if anyone wounds ajax use deflect", "deflect wound on Ajax"),
        ("if hector attacks ajax play stop weapon", "stop Ajax if threatened by Hector"),
        ("nobody pursue", "pursue never"),
        ("hold the wall at all costs", "retreat never"),
        ("ask me before using any god counter", "ask gods"),
        ("save any class 3 body", "rescue body class III if capture"),
        ("If Ajax dies use the rescue counter so they don't get his body", "rescue body Ajax if capture"),
        ("Hector won't be helpless for ever, so Ajax may as well have a go at him", "Ajax attack Hector"),
        ("Ajax stands his ground and has a stab at Hector", "Ajax stay; Ajax attack Hector stay"),
        ("keep Nestor back this turn", "Nestor stay"),
        ("send the two wounded guys home", "Thoas home"),
        ("keep Ajax out of it this turn", "Ajax stay"),
        ("move Nestor and Sinon over to 0706 and 0607", "Nestor to 0706; Sinon to 0607"),
        ("Send Ajax after Hector, I'm sick of those arrows", "Ajax attack Hector"),
        ("let Ajax rest where he is", "Ajax stay"),
        ("retreat the wounded one", "Thoas back"),
        ("Nestor and Sinon fall back a hex", "Nestor back 1; Sinon back 1"),
        ("Push Nestor, Teucer and Sinon forward one", "Nestor forward 1; Teucer forward 1; Sinon forward 1"),
        ("Thoas is in trouble, I want to heal him", "heal Thoas"),
        ("get nestor outta there", "Nestor back"),
        ("move Nestor to oh seven oh five comma Ajax attack Hector", "Nestor to 0705; Ajax attack Hector"),
        ("Ajax shoudl attack Hector adn Sinon stays", "Ajax attack Hector; Sinon stay"),
        ("I'd rather Nestor stood his ground", "Nestor stay"),
        ("Sinon had better see Thoas safely home", "Sinon escort Thoas home"),
        ("teucer grab coons body", "Teucer carry Coon home"),
        ("Let Thoas be healed, and let him fall upon Aeneas", "heal Thoas; Thoas attack Aeneas"),
        ("Ajax attack Hector with help of Sinon", "Ajax attack Hector; Sinon attack Hector"),
        ("get Ajax stuck into Hector", "Ajax attack Hector"),
        ("Ajax attacks Hector or, failing him, Aeneas", "Ajax attack Hector else Aeneas"),
        ("leave out Ajax's attack", "Ajax attack nobody"),
        ("Neither Ajax nor Sinon is to move", "Ajax stay; Sinon stay"),
    ],
)
def test_ordinary_english_is_understood_at_once(game, typed, meant):
    assert sorted(said(game, typed).split("; ")) == sorted(meant.split("; "))


@pytest.mark.parametrize(
    ("typed", "guess"),
    [
        ("Ajax atack Hectr x2", "Ajax attack Hector x2"),
        ("send Nester to 0705", "Nestor to 0705"),
        ("maybe ajax attack hector?", "Ajax attack Hector"),
        ("Ajax bamboozle Hector", "Ajax attack Hector"),
        ("sinon attacks hector if ajax misses", "Sinon attack Hector if able"),
        ("Kill Hector with Ajax and grab the body", "Ajax attack Hector"),
        ("ajax attack hector\nwait no, aeneas", "Ajax attack Aeneas"),
        ("Ajax attack Hector, actually no make that Aeneas", "Ajax attack Aeneas"),
        ("the weak ones, Sinon and Thoas, go home", "Sinon home (group); Thoas home (group)"),
        ("kill Hector", "Ajax attack Hector"),
        ("Have Ajax attack Hector no sorry Aeneas", "Ajax attack Aeneas"),
        ("send Nestor to 0705, no, 0706", "Nestor to 0706"),
        ("heel thoas", "heal Thoas"),
        ("teucer shot hector if able", "Teucer shoot Hector if able"),
        ("Ajax attack Hector and Sinon goes in with him", "Ajax attack Hector; Sinon attack Hector"),
        ("Ajax to 0509, Sinon into the spot he leaves", "Ajax to 0509; Sinon stay"),
        ("Teucer moves onto Coon's body", "Teucer to 0409"),
        ("send Ajax against Hector rather than Sinon", "Ajax attack Hector"),
        ("Teucer targets Hector", "Teucer shoot Hector"),
        ("Sinon is closest, so he can carry Nireus home", "Sinon carry Nireus home"),
        ("Ajax attack Hector, no sorry make that Sinon attack Hector", "Sinon attack Hector"),
        ("ajax jump hector", "Ajax attack Hector"),
        ("Thoas is wounded so he goes home", "Thoas home"),
        ("0809 looks weak, so Nestor falls back", "Nestor back"),
    ],
)
def test_a_guess_is_asked_about_as_a_whole_line_that_works(game, typed, guess):
    assert error(game, typed).fix == f'Did you mean "{guess}"?'
    assert "; ".join(game.read(guess)) == guess
    assert not game.preview(guess).faults


def test_a_pronoun_goes_back_to_the_talk_before_it(game):
    def after(talk, typed):
        return [line.text for line in game.rules.interpret(game.view, typed, Context(talk=talk))]

    assert after("That Aeneas is a pest.", "Send Ajax after him") == ["Ajax attack Aeneas"]
    assert after("It is time Ajax earned his keep.", "Let him charge Hector") == ["Ajax attack Hector"]
    with pytest.raises(OrderError, match="guess"):
        after("Aeneas and Hector are pests.", "Send Ajax after him")


@pytest.mark.parametrize(
    "typed",
    [
        "Ajax wibble",
        "Front row holds",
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


def test_no_ordinary_word_is_reported_as_an_unknown_hero(game):
    words = [word for listed in SMALL_WORDS.values() for word in phrases(listed)[:8]] + ["wall", "nearest", "empty"]
    for text in (form.format(word) for word in words for form in ("{} attack Hector", "Ajax attack {}", "Ajax to {}")):
        try:
            said(game, text)
        except OrderError as raised:
            assert "is called" not in raised.reason, text


@pytest.mark.parametrize("example", [example for form in FORMS for example in form.examples])
def test_the_games_own_words_keep_their_meaning(example):
    game = Game(rules=ruleset(1, ("heroes", "map")))
    if not example.startswith(("place", "field")):
        game.arrange(POSITION)
    try:
        exact = game.rules.read(game.view, example)
    except OrderError:
        assert error(game, example)
    else:
        assert game.rules.interpret(game.view, example, Context()) == exact


@pytest.mark.parametrize("seed", range(2 * int(os.environ.get("PBEM_FUZZ", "1"))))
def test_fuzz_any_words_give_an_error_or_lines_that_read_back_the_same(game, seed):
    rng = Random(seed)
    words = [
        "ajax",
        "teucer",
        "thoas",
        "nireus",
        "hector",
        "coon",
        "achilles",
        "0509",
        "0510",
        "0706",
        "2",
        ",",
        ",",
        "and",
        "then",
        "or",
        "if",
        "not",
        "him",
        "he",
        "they",
        "too",
        "except",
        "attack",
        "shoot",
        "go",
        "bring",
        "carry",
        "help",
        "guard",
        "stay",
        "back",
        "left",
        "home",
        "behind",
        "wall",
        "flank",
        "swap",
        "heal",
        "deflect",
        "helpless",
        "ask",
        "always",
        "rest",
        "archers",
        "wounded",
        "body",
        "chariot",
        "until",
        "odds",
        "reserves",
        "pursue",
        "via",
        "from",
        "drop",
        "instead",
        "was",
        "wibble",
        "?",
    ]
    stage = game if seed % 2 else Game(rules=ruleset(1, ("heroes",)))
    for _ in range(400):
        text = " ".join(rng.choices(words, k=rng.randint(1, 9)))
        stage.rules.units(stage.view, text)
        try:
            lines = stage.rules.interpret(stage.view, text, Context())
        except OrderError as raised:
            lines = raised.guess
        for line in lines[:3]:
            assert stage.rules.read(stage.view, line.text) == [line], text


@pytest.mark.parametrize(
    "typed", ["Ajax shoot Hector", "Nestor 1717", "Teucer next to Pandarus", "Sinon attack Pandarus"]
)
def test_the_fix_for_an_illegal_order_is_a_whole_line_that_works(typed):
    game = Game(f"{POSITION}; pandarus 1616", rules=ruleset(1, ("heroes", "map")))
    (line,) = re.findall(r'"([^"]+)"', game.fault(typed))
    assert not game.preview(line).faults


@pytest.mark.parametrize(
    ("typed", "guess"),
    [("Blorp and Ajax attack Hector", "Ajax attack Hector"), ("Teucer has a pop at Hector", "Teucer shoot Hector")],
)
def test_a_list_with_an_unknown_name_or_an_archers_unnamed_weapon_is_a_guess(game, typed, guess):
    assert [line.text for line in error(game, typed).guess] == [guess]


def test_talk_of_zeus_does_not_call_on_him():
    game = Game("hector 0510; ajax 0504", rules=ruleset(2, ("heroes",)), side="trojans")
    assert said(game, "Call on Zeus") == "zeus now"
    assert said(game, "Zeus and I are not on speaking terms") == ""


@pytest.mark.parametrize("typed", ["use Teucer as the escort instead of Sinon", "use Teucer for the escort"])
def test_another_hero_may_take_over_the_planned_escort(game, typed):
    planned = tuple(game.rules.read(game.view, "Sinon escort Thoas home"))
    with pytest.raises(OrderError) as raised:
        game.rules.interpret(game.view, typed, Context(planned=planned))
    assert [line.text for line in raised.value.guess] == ["Teucer escort Thoas home", "Sinon stay"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("heal thoas instead of the helpless thing", "heal Thoas"),
        ("Ajax attacks Hector with strength", "strength Ajax; Ajax attack Hector"),
        ("Ajax attacks Hector, and if he's already dead then Aeneas", "Ajax attack Hector else Aeneas"),
        ("rescue Ajax whenever he is wounded and threatened", "rescue Ajax if wounded and threatened"),
        ("Should anyone wound Ajax, deflect it", "deflect wound on Ajax"),
        ("Ajax hit Hector and keep pushing", "Ajax attack Hector press"),
        (
            "From now on, if Ajax is panicked and threatened, put the mist on him",
            "mist Ajax if panicked and threatened",
        ),
        ("without the Ajax move", "Ajax stay"),
        ("Ajax attacks Hector, failing which Aeneas", "Ajax attack Hector else Aeneas"),
        ("protect Ajax with stop weapon any time he's hurt", "stop Ajax if hurt"),
        ("get Ajax away from the fighting", "Ajax back"),
        ("use helpless on Hector not Aeneas", "helpless Hector"),
        (
            "Give Ajax strength and send him at Hector, with Sinon joining in",
            "strength Ajax; Ajax attack Hector; Sinon attack Hector",
        ),
        ("Everyone advances except Nestor, Sinon and Teucer", "rest advance; Nestor stay; Sinon stay; Teucer stay"),
        ("leave out the Ajax attack", "Ajax attack nobody"),
    ],
)
def test_every_part_of_a_sentence_is_in_its_orders(game, typed, meant):
    assert said(game, typed) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "Ajax attacks Hector, and Sinon has another try at Aeneas",
        "heal Thoas before the rally if he needs it",
        "Only rescue Ajax if wounded, not now",
        "Sinon and Nestor move up to support Ajax, and he attacks Hector",
        "leave Ajax out of the attack on Hector",
        "apart from the rescue for Ajax",
        "Ajax can retreat after all, forget what I said about him",
        "Ajax attacks Hector and Sinon attacks Aeneas, both pressing",
        "block any hit that would kill Ajax",
        "The only thing I'd add is that Nestor should fall back two hexes until he's calmed down",
        "Hector: Ajax, Sinon",
        "Let Ajax stay and get his breath back",
        "Sinon has nothing to do, so he could escort Thoas home",
        "nestor is miles away bring him up to the front",
        "Nestor is quick on his feet, so I think he belongs on the flank at 0504",
    ],
)
def test_a_sentence_that_may_say_more_than_its_orders_is_asked_about(game, typed):
    with pytest.raises(OrderError):
        said(game, typed)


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
    assert guessed(game, "I don't want Ajax to retreat, he should hold his ground") == "Ajax stay"


@pytest.mark.parametrize("typed", ["Achilles waits there and hits Hector", "Ajax should try to capture Hector"])
def test_an_impossible_order_is_read_as_lines_that_the_rules_can_refuse(game, typed):
    for line in game.rules.interpret(game.view, typed, Context()):
        assert game.rules.read(game.view, line.text) == [line]


@pytest.mark.parametrize("line", ["Ajax advance on foot", "Ajax back on foot"])
def test_a_move_on_foot_needs_no_distance(game, line):
    assert [each.text for each in game.rules.read(game.view, line)] == [line]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("heal Thoas not Nestor", "heal Thoas"),
        ("Ajax attack Hector, if he's dead already then Aeneas", "Ajax attack Hector else Aeneas"),
    ],
)
def test_an_everyday_wording_is_read_for_sure(game, typed, meant):
    assert said(game, typed) == meant


def test_to_attack_a_planned_target_first_keeps_the_others_behind_it(game):
    planned = tuple(game.rules.read(game.view, "Ajax attack Hector else Aeneas"))
    lines = game.rules.interpret(game.view, "Ajax should hit Aeneas first", Context(planned=planned))
    assert [line.text for line in lines] == ["Ajax attack Aeneas else Hector"]


@pytest.mark.parametrize("suggested", ["", "Ajax attack Aeneas"])
def test_one_who_is_helped_attacks_before_his_helper(game, suggested):
    planned = tuple(game.rules.read(game.view, suggested))
    with pytest.raises(OrderError) as raised:
        game.rules.interpret(game.view, "Sinon helps Ajax attack Hector", Context(planned=planned))
    assert [line.text for line in raised.value.guess] == ["Ajax attack Hector", "Sinon attack Hector"]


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


@pytest.mark.parametrize(
    "typed",
    [
        "Ajax attack Hector and take the body",
        "Until I say otherwise, Nestor keeps out of trouble",
        "Deflect any wound on Aeneas",
        "everyone swings left",
        "Ajax on Aeneas, Sinon on Hector together with Nestor, all others remain in place",
    ],
)
def test_words_that_the_orders_do_not_account_for_make_a_guess(game, typed):
    assert error(game, typed).guess


def test_an_attack_that_is_given_its_target_later_in_the_sentence_is_one_attack(game):
    guess = error(game, "Teucer should stay where he is and shoot, Teucer at Paris").guess
    assert [line.text for line in guess if "shoot" in line.text] == ["Teucer shoot Paris"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Make Hector panic and then Ajax kills him", "helpless Hector; Ajax attack Hector"),
        ("dont move nestor or sinon", "Nestor stay; Sinon stay"),
        ("Nestor dont attack, just back off one", "Nestor back 1; Nestor attack nobody"),
        ("Nestor run home, Sinon same", "Nestor home; Sinon home"),
        ("everybody wait except Ajax who attacks Hector", "rest stay; Ajax attack Hector"),
        ("all forward 3 except teucer and nestor", "rest forward 3; Teucer stay; Nestor stay"),
    ],
)
def test_every_hero_who_is_named_gets_his_own_part(game, typed, meant):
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
    assert [line.text for line in lines] == ["Ajax attack Hector", "Teucer attack nobody"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("all my chariot guys move up", "Ajax forward"),
        ("Sinon must not go alone, he must take Thoas with him", "Sinon escort Thoas home"),
        ("Should Ajax ever panic, I'd like the mist to come down on him", "mist Ajax if panicked"),
        ("save ajax if he gets wounded", "rescue Ajax if wounded"),
    ],
)
def test_a_turn_of_phrase_keeps_its_sense(game, typed, meant):
    assert said(game, typed) == meant


@pytest.mark.parametrize("typed", ["Ajax 0508 on Hector at +2", "Ajax III 12/10 on Hector at -1."])
def test_a_fight_may_be_copied_from_the_report(game, typed):
    assert said(game, typed) == "Ajax attack Hector"


@pytest.mark.parametrize("counter", ["god fights Ajax", "heal Thoas", "rescue body Nireus"])
def test_any_suggested_counter_can_be_saved_for_later(game, counter):
    (planned,) = game.rules.read(game.view, counter)
    (line,) = game.rules.interpret(game.view, "Save the god card for later.", Context(planned=(planned,)))
    assert (line.key, line.text.split()[-1]) == (planned.key, "nobody")


def test_a_bare_number_goes_the_same_way_as_the_order_before(game):
    assert guessed(game, "Everyone forward 3, but Ajax only 2") == "rest forward 3; Ajax forward 2"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("chariots go forward, guys on foot wait", "Ajax forward; Teucer stay; Nestor stay; Sinon stay"),
    ],
)
def test_nobody_in_a_sentence_is_passed_over(game, typed, meant):
    assert said(game, typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Never play a god counter without asking me", "ask gods"),
        ("Don't use deflect without asking me first", "ask deflect"),
        ("do not retreat anyone without asking", "ask retreat"),
        ("mist Ajax if wounded without asking", "mist Ajax if wounded"),
    ],
)
def test_not_without_asking_is_a_wish_to_be_asked(game, typed, meant):
    assert said(game, typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ajax takes the gap at 0509, and he attacks hector", "Ajax to 0509; Ajax attack Hector"),
        ("teucer get in range of paris and loose an arrow", "Teucer shoot Paris"),
        ("have Teucer stand over Coon's body", "Teucer to 0409"),
        ("Ajax attack Hector then move into 0510", "Ajax attack Hector press"),
        ("Nestor help Ajax", "Nestor next to Ajax"),
        ("sinon go help ajax and take down hector", "Sinon attack Hector"),
        ("Give Thoas strength and get Sinon to drive him home", "strength Thoas; Sinon escort Thoas home"),
        ("ajax attack hector\nsinon up to support ajax", "Sinon attack Hector"),
        ("don't attack aeneas, go for hector with ajax", "Ajax attack Hector"),
        ("Only use the body rescues for Class III", "rescue body class III if capture"),
    ],
)
def test_a_sentence_of_unusual_shape_is_read_back(game, typed, meant):
    assert guessed(game, typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("pull the hurt guy back to the ships", "Thoas home"),
        ("my strongest guy should attack hector", "Ajax attack Hector"),
        ("move all the walking guys back 2", "Teucer back 2; Nestor back 2; Thoas back 2; Sinon back 2"),
        ("ajax attack hector and everybody else walk back 1", "Ajax attack Hector; rest back 1"),
        ("Nestor drops back to 0705", "Nestor to 0705"),
        ("teucer shoot paris if he's close enough", "Teucer shoot Paris if able"),
        ("nestor back 2\nsinon same", "Nestor back 2; Sinon back 2"),
    ],
)
def test_everyday_words_for_who_and_how_have_their_everyday_sense(game, typed, meant):
    try:
        assert said(game, typed) == meant
    except OrderError:
        assert guessed(game, typed) == meant


def test_a_foe_may_be_named_by_his_condition():
    game = Game("ajax 0508; hector 0509; aeneas 0608 wounded; paris 1415 wounded", rules=ruleset(1, ("heroes",)))
    assert guessed(game, "Ajax finish off the wounded guy next to him") == "Ajax attack Aeneas"
    assert said(game, "kill the wounded guy aeneas with ajax") == "Ajax attack Aeneas"


def test_a_short_name_or_a_k_for_a_c_is_a_guess(game):
    assert guessed(game, "Sin has a go at Hector") == "Sinon attack Hector"
    assert guessed(Game("ajax 0508; acamas 0509"), "ajax kill akamas") == "Ajax attack Acamas"


def with_the_plan(game, typed, *plan):
    planned = tuple(line for text in plan for line in game.rules.read(game.view, text))
    try:
        lines = game.rules.interpret(game.view, typed, Context(planned=planned))
    except OrderError as doubt:
        lines = doubt.guess
    return "; ".join(line.text.removesuffix(" (group)") for line in lines)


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


def test_all_who_are_excepted_stay(game):
    assert said(game, "Everybody except Ajax and Nestor back 2") == "rest back 2; Ajax stay; Nestor stay"


def test_a_second_thought_that_names_one_foe_needs_no_question(game):
    assert said(game, "Ajax attack Hector\nActually no, make that Aeneas") == "Ajax attack Hector; Ajax attack Aeneas"


@pytest.mark.parametrize("typed", ["Save the deflect for Ajax only", "use both buffs on Ajax"])
def test_a_word_about_other_counters_makes_a_guess(game, typed):
    assert guessed(game, typed)


def test_to_speak_of_his_attack_is_not_to_order_it(game):
    assert error(game, "Pull Ajax's attack").guess


def test_one_who_is_to_follow_an_attacker_goes_after_him_and_not_behind_his_old_hex(game):
    assert (
        guessed(game, "Ajax takes on Hector, with Nestor right behind him") == "Ajax attack Hector; Nestor toward Ajax"
    )


def test_a_hero_may_be_swapped_for_another_in_a_planned_attack(game):
    assert with_the_plan(game, "swap Ajax for Sinon", "Ajax attack Hector") == "Sinon attack Hector; Ajax stay"


def test_a_counter_that_waits_for_a_condition_still_takes_the_place_of_the_suggested_one(game):
    meant = with_the_plan(game, "if Ajax is wounded mist him instead of the helpless counter", "helpless Hector")
    assert "helpless nobody" in meant


def test_one_who_stays_to_cover_a_friend_stays(game):
    assert said(game, "leave Nestor where he is to cover Thoas") == "Nestor stay"


def test_heroes_who_are_not_to_attack_still_march_with_the_rest(game):
    assert with_the_plan(game, "nobody attack", "rest back 2", "Ajax attack Hector").startswith(
        "Ajax back 2; Ajax attack nobody"
    )


def test_an_attack_that_he_calls_madness_is_not_guessed_at(game):
    assert not error(game, "Ajax attacking Hector is suicide, skip that").guess


def test_a_counter_does_not_hide_the_suggested_order_for_the_rest(game):
    def lines(text):
        return tuple(game.rules.read(game.view, text))

    with pytest.raises(OrderError) as raised:
        context = Context(lines("helpless Hector"), lines("rest back 2"))
        game.rules.interpret(game.view, "Nestor just go forward with everyone else", context)
    assert [line.text for line in raised.value.guess] == ["Nestor back 2"]


def test_a_bare_attack_does_not_take_his_target_away_unasked(game):
    assert guessed(game, "Ajax attack Hector\nAjax is to hit hard") == "Ajax attack"


def test_it_is_high_time_for_an_order(game):
    assert (
        with_the_plan(game, "Ajax has been idle all game, so it's high time he attacked Hector") == "Ajax attack Hector"
    )


def test_nobody_attack_is_an_order_for_all_who_are_near_enough():
    game = Game("ajax 0508; nestor 0502; sinon 0504; hector 0511", rules=ruleset(1, ("heroes",)))
    assert said(game, "nobody attack") == "Ajax attack nobody; Sinon attack nobody"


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
        "Ajax attack Hector; Teucer attack; Nestor attack nobody; Sinon attack nobody"
    )


def test_a_new_order_for_the_rest_holds_for_those_who_were_told_not_to_attack(game):
    meant = with_the_plan(game, "nobody attacks, the rest hold the line", "rest forward 1").split("; ")
    assert {"rest stay", "Nestor stay", "Nestor attack nobody"} <= set(meant)
    assert not [line for line in meant if "forward" in line]


def test_an_exact_order_for_the_rest_changes_their_shares_too(game):
    assert said(game, "rest forward 1\nnobody attacks\nrest stay").endswith(
        "rest stay; Ajax stay; Teucer stay; Nestor stay; Sinon stay"
    )


def test_a_target_after_the_only_attacker_is_his_alone(game):
    assert with_the_plan(game, "Only Ajax attacks, on Hector.") == "Ajax attack Hector"
