import os
from random import Random

import pytest

from pbem.engine import BadOrders, Flaw, OrderError
from pbem.kit.setups import make_setup
from pbem_trojan_war import TrojanWar
from pbem_trojan_war.language import FORMS, read_orders
from pbem_trojan_war.rules.box.terms import God
from tests.trojan_war.field import GREEKS, TROJANS, Game, map_file, ruleset

POSITION = "ajax 0508 chariot; thoas 0708 wounded; sinon 0608; paris 0910; hector 0510 killed; nireus 0505 killed"


@pytest.fixture(scope="module")
def game():
    """With the game's own names."""
    return Game(POSITION, rules=ruleset(1, ("heroes",)), greeks=list(God))


def error(game, text):
    with pytest.raises(OrderError) as raised:
        game.read(text)
    return raised.value


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("AJAX ATTACKS HEKTOR!", "Ajax attack Hector"),
        ("aias x hec", "Ajax attack Hector"),
        ("Ajax: attack Hector.", "Ajax attack Hector"),
        ("Ajax will attack Hector", "Ajax attack Hector"),
        ("Ajax to attack Hector please", "Ajax attack Hector"),
        ("attack Hector with Ajax", "Ajax attack Hector"),
        ("I want Ajax to attack Hector", "Ajax attack Hector"),
        ("Ajax×Hector", "Ajax attack Hector"),
        ("Ajax attack Hector. Dio attack Aeneas.", "Ajax attack Hector; Diomedes attack Aeneas"),
        ("Ajax 0910, Dio 0911 and the rest stay", "Ajax to 0910; Diomedes to 0911; rest stay"),
        ("Ajax x Hector then Dio x Paris", "Ajax attack Hector; Diomedes attack Paris"),
        ("Ajax advance and attack Hector", "Ajax attack Hector"),
        ("Ajax attack Hector, don’t advance", "Ajax attack Hector stay"),
        ("Ajax don't attack", "Ajax attack nobody"),
        ("Ajax hold position", "Ajax stay"),
        ("Ajax retreat 2", "Ajax back 2"),
        ("Ajax forward three", "Ajax forward 3"),
        ("Ajax take Thoas home", "Ajax escort Thoas home"),
        ("Ajax bring Nireus home", "Ajax carry Nireus home"),
        ("give Dio strength", "strength Diomedes"),
        ("Ajax attack 0910", "Ajax attack Paris"),
        ("Ajax attack Hector or Paris twice", "Ajax attack Hector else Paris x2"),
        ("Ajax moves to 0510 and attacks Peirous", "Ajax to 0510; Ajax attack Pirus"),
        ("Ajax attack Paris from 0810", "Ajax to 0810; Ajax attack Paris"),
        ("Ajax2 -> 510", "Ajax the Lesser to 0510"),
        ("ajax the lesser 0510", "Ajax the Lesser to 0510"),
        ("Ajax 2 forward 2 hexes", "Ajax the Lesser forward 2"),
        ("move Ulysses to hex 0510", "Odysseus to 0510"),
        ("Ajax 0509 0510 0511", "Ajax to 0511 via 0509 0510"),
        ("Ajax walks to 0510", "Ajax to 0510 on foot"),
        ("Ajax to Hector", "Ajax next to Hector"),
        ("Ajax advance 2", "Ajax forward 2"),
        ("Ajax advance on Troy", "Ajax to Troy"),
        ("Ajax fall back", "Ajax back"),
        ("Meges and Thoas go home", "Meges home (group); Thoas home (group)"),
        ("Meges Thoas stay", "Meges stay (group); Thoas stay (group)"),
        ("Ajax escort Thoas", "Ajax escort Thoas home"),
        ("Ajax pick up Hector's body and go home", "Ajax carry Hector home"),
        ("Teucer fires at Asterops.", "Teucer shoot Asteropaeus"),
        ("wounded home", "Thoas home (group)"),
        ("class III forward 1", "Ajax forward 1 (group)"),
        ("all class III attack", "Ajax attack if able (group)"),
        ("Class III hold the line", "Ajax stay (group)"),
        ("the rest hold the line", "rest stay"),
        ("the wounded go home", "Thoas home (group)"),
        ("chariots forward", "Ajax forward (group)"),
        ("Greeks advance", "rest advance"),
        ("army forward 2", "rest forward 2"),
        ("evacuate Thoas", "Thoas home"),
        ("cast mist on Ajax", "mist Ajax"),
        ("Ajax attack the nearest enemy", "Ajax attack"),
        ("Ajax fights Paris again until he is stunned", "Ajax attack Paris until stunned"),
        ("Ajax engage Paris", "Ajax attack Paris"),
        ("Ajax go after Paris", "Ajax toward Paris"),
        ("Ajax and Sinon both attack Paris", "Ajax attack Paris; Sinon attack Paris"),
        ("Ajax hold and attack Paris", "Ajax stay; Ajax attack Paris"),
        ("Ajax defend Thoas", "Ajax next to Thoas"),
        ("Ajax stays where he is", "Ajax stay"),
        ("Ajax stays put", "Ajax stay"),
        ("Ajax retreats 2", "Ajax back 2"),
        ("Ajax run away", "Ajax back"),
        ("Ajax move south 3", "Ajax forward 3"),
        ("Ajax north", "Ajax back"),
        ("Ajax protect Thoas", "Ajax next to Thoas"),
        ("Ajax rally Thoas", "Ajax next to Thoas"),
        ("Ajax rally never", "Ajax rally never"),
        ("Ajax rescue Thoas", "Ajax escort Thoas home"),
        ("Ajax rescue if wounded", "rescue Ajax if wounded"),
        ("Ajax gets Nireus's body", "Ajax carry Nireus home"),
        ("Ajax gets strength", "strength Ajax"),
        ("everyone else advance", "rest advance"),
        ("all attack", "rest attack"),
        ("the rest hold", "rest stay"),
        ("Dio strength", "strength Diomedes"),
        ("play Strength & Courage on Dio", "strength Diomedes"),
        ("rescue Nireus", "rescue body Nireus"),
        ("never retreat", "retreat never"),
        ("Ajax always counterattack", "Ajax counter always"),
        ("deflect Ajax", "deflect kill on Ajax"),
        ("ask me about retreats and Ajax", "ask retreat, Ajax"),
        ("Eurypylus attack Eurypylus", "Eurypylus attack Eurypylus of Mysia"),
    ],
)
def test_a_line_is_read_as_it_was_meant(game, typed, meant):
    assert "; ".join(game.read(typed)) == meant


@pytest.mark.parametrize(
    "talk",
    [
        "Hi all",
        "Hector will pay!",
        "All the best",
        "Good luck, you will need it!",
        "Hector, prepare to die",
        "Agamemnon",
        "Leo Smith",
        "Sent from my iPhone",
        "Ajax is having a bad day",
        "Stop, you are killing me",
        "Back on Monday",
        "See you at 1900",
        "Paris next week",
        "...",
        "",
        "Rest in peace",
        "Hold on",
        "Kill them all!",
        "Ajax will crush you",
        "On to Troy!",
        "Ann",
        "Greeks forever!",
        "The army is ready",
        "After you, Hector",
        "Hector will burn your ships",
        "Ajax will burn Troy",
        "The wounded will be avenged",
    ],
)
def test_talk_is_neither_an_order_nor_an_error(game, talk):
    assert game.read(talk) == []


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Ajax attack Hectr", "Did you mean Hector?"),
        ("Ajax will attack Hectr", "Did you mean Hector?"),
        ("Ajx attack Hector", "Did you mean Ajax"),
        ("Meges, Thaos forward 3", "Did you mean Thoas"),
        ("Ajax atack Hector", 'Did you mean "attack"?'),
        ("rest advnace", 'Did you mean "advance"?'),
        ("Menalaus will attack Paris", "Did you mean Menelaus"),
        ("forward 3", "doesn't say who"),
        ("attack Hector", "doesn't say who"),
        ("Render Hector helpless", 'called "Render"'),
        ("hael Ajax", 'Did you mean "heal"?'),
        ("Bob attack Hector", 'called "Bob"'),
        ("Bob 0510", 'called "Bob"'),
        ("Hector attack Ajax", "Hector is an enemy"),
        ("Ajax attack Thoas", "Thoas is on your side"),
        ("Ajax 9999", "There is no hex 9999"),
        ("Ajax to 51", "a hex, such as 0904"),
        ("Ajax attack Hector x4", '"x4"'),
        ("stop Ajax if attacked", '"if threatened"'),
        ("heal", "stops short"),
        ("class I form a wedge", '"form"'),
        ("swap Ajax and Sinon", "the other's hex"),
        ("Ajax get in chariot", "rides whenever"),
        ("Ajax 0510 and dismount", '"on foot"'),
        ("Ajax attack Paris, then retreat", "Nobody moves after attacking"),
        ("Ajax attack Paris with Sinon", "Name them first"),
        ("Ajax climb the wall", "a hex of the wall"),
        ("zeus", '"zeus now"'),
    ],
)
def test_a_broken_order_says_how_to_mend_it(game, typed, said):
    assert said in str(error(game, typed))


@pytest.mark.parametrize(
    "typed",
    ["Mene 0510", "Poda stay", "Ajax attack Polyd", "Ajax next to Eurypylus of Mysia", "Poly x Hector", "Ajax retreat"],
)
def test_what_is_ambiguous_is_never_guessed(game, typed):
    if typed.endswith("Mysia"):
        game = Game("eurypylus 0508; eurypylus-of-mysia 0510")
        assert game.read(typed) == [typed]
        typed = "Ajax next to Eurypylus"
    assert error(game, typed).flaw is Flaw.AMBIGUOUS


def test_a_shared_name_means_the_only_one_on_the_map():
    assert Game("eurypylus 0508").read("Ajax next to Eurypylus") == ["Ajax next to Eurypylus the Greek"]


def test_a_move_and_an_attack_replace_only_their_own_kind(game):
    move, attack = game.rules.read(game.view, "Ajax 0510 attack Paris")
    (other,) = game.rules.read(game.view, "Ajax home")
    assert move.key == other.key != attack.key and move.unit == attack.unit == "ajax"


def test_parse_names_every_bad_line_and_passes_over_a_stale_standing_order(game):
    with pytest.raises(BadOrders) as raised:
        game.rules.parse(game.view, ["Ajax 9999", "Ajax stay", "Ajx home"], ["Nobody retreat never"])
    assert [fault.line for fault in raised.value.faults] == ["Ajax 9999", "Ajx home"]


@pytest.mark.parametrize("example", [example for form in FORMS for example in form.examples])
def test_each_example_in_the_help_is_an_order_that_reads_back_the_same(game, example):
    view = game.rules.view(game.state, TROJANS if example == "apollo" else GREEKS)
    lines = game.rules.read(view, example)
    assert lines and [again for line in lines for again in game.rules.read(view, line.text)] == lines


def test_a_whole_turn_in_a_players_own_shorthand():
    mail = """heal Menelaus; strength Dio; Dio 1412; Ajax next to Hector; Ajax2 1211 via 1109; Aga 1611
        Ody 1310 on foot; Idom 1811; Meriones 1910; Antilochus escort Nireus home; Thoas carry Tlepolemus home
        Podarces, Penelos stay; Meges, Eurypylus, Sthenelus forward 3; Menestheus to 0909 with Machaon
        chariot 1005 to 1208; Teucer shoots Hector; Ajax x Hector else Acamas, stay; Dio x Pandarus press, then Aeneas
        Aga x Aeneas if odds +1; Menelaus x Pirus x2, take; Idom x Sarpedon until stun
        all retreat if stunned toward Nestor; Ajax hold; deflect kill on Dio, Ajax; reserves best near 0901"""
    read = Game("", rules=TrojanWar(make_setup(TrojanWar.spec, files={"map": map_file(20)}))).read(mail)
    assert len(read) == 30
    assert {
        "Ajax attack Hector else Acamas stay",
        "Diomedes attack Pandarus press then attack Aeneas",
        "Menestheus escort Machaon to 0909",
        "retreat toward Nestor",
        "Ajax retreat never",
    } <= set(read)


def mangled(rng, examples, vocabulary):
    words = rng.choice(examples).split()
    for _ in range(rng.randrange(4)):
        at = rng.randrange(len(words) + 1)
        match rng.randrange(5):
            case 0:
                del words[at : at + 1]
            case 1:
                words[at:] = rng.choice(examples).split()[rng.randrange(2) :]
            case 2:
                words[at : at + 1] = [rng.choice(vocabulary)[: rng.randint(1, 12)]]
            case _:
                words.insert(at, rng.choice(vocabulary))
    return " ".join(words)


def test_fuzz_any_line_is_talk_an_error_or_orders_that_read_back_and_can_be_checked(game):
    rng = Random(7)
    examples = [example for form in FORMS for example in form.examples]
    vocabulary = sorted({word for example in examples for word in example.split()})
    vocabulary += [
        "Thoas",
        "Sinon",
        "Paris",
        "nobody",
        "never",
        "-3",
        "0",
        "9" * 5000,
        "٣٤٥٦",
        "²",
        "ß",
        "İ",
        "'s",
        "\0",
        ",",
    ]
    views = [game.view, game.rules.view(game.state, TROJANS), Game(rules=game.rules).view]
    understood = 0
    for _ in range(3000 * int(os.environ.get("PBEM_FUZZ", "1"))):
        view, text = rng.choice(views), mangled(rng, examples, vocabulary)
        try:
            lines = game.rules.read(view, text)
        except OrderError as refusal:
            assert refusal.reason and refusal.fix, text
            continue
        assert [order for line in lines for order in read_orders(view, line.text)] == read_orders(view, text), text
        understood += bool(
            game.rules.preview(view, game.rules.parse(view, [line.text for line in lines], ())) and lines
        )
    assert understood > 500
