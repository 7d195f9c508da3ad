import os
import re
from pathlib import Path
from random import Random

import pytest

from pbem.engine import BadOrders, OrderError
from pbem_salamis import Salamis
from tests.salamis.games import Game

GUIDE = (Path(__file__).parents[2] / "docs" / "salamis.md").read_text(encoding="utf-8")
EXAMPLES = [example for form in Salamis.spec.forms for example in form.examples]
FUZZ = int(os.environ.get("PBEM_FUZZ", "1"))


@pytest.mark.parametrize(
    "typed",
    [
        "s2 ATTACK p14",
        "S2 x P14.",
        "S2xP14",
        "S2 × P14",
        "S-2 attacks P 14",
        "Ｓ２ attack P14",
        "S2: attack 14",
        "S2 -> P14",
        "S2 P14",
        "S2 attack N10",
        "attack P14 with S2",
        "Please send my ship S2 to attack the Persian P14, thanks",
        "I'll send S2 against P14",
        "I’d like to attack P14 with S2",
        "Use S2 to attack ship P14",
        "With S2, sink P14",
        "S2 goes after P14 (3 away)",
        "No, S2 attack P14 instead",
        "ok S2 take P14. Good luck!",
    ],
)
def test_an_attack_may_be_spelt_many_ways(typed):
    assert Game().read(typed) == ["S2 attack P14"]


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("move S2 to k07", ["S2 to K7"]),
        ("S2-K7", ["S2 to K7"]),
        ("S2 from J10 to K7", ["S2 to K7"]),
        ("S2 sails J10 K9 K8 K7", ["S2 to K7"]),
        ("S2 rows to K7 via K9, K8", ["S2 to K7"]),
        ("S2 to M10 and ram P14", ["S2 to M10 attack P14"]),
        ("S2 to N9, then attack P13", ["S2 to N9 attack P13"]),
        ("S2 to K7 then attack P13", ["S2 to K7", "then S2 attack P13"]),
        ("S2 x P14, otherwise S2 x P9", ["S2 attack P14 else P9"]),
        ("attack the nearest enemy ship with S2", ["S2 attack nearest"]),
        ("skip my turn", ["hold"]),
        ("I'll pass", ["hold"]),
        ("hold for 3 rounds", ["hold", "then hold then hold"]),
        ("then hold 2 rounds", ["then hold then hold"]),
        ("aim for the stern", ["fire stern"]),
        ("duel captain vs captain", ["duel captain first against captain"]),
        ("stop", ["stop at round 2"]),
        ("S2 to M10, x P14", ["S2 to M10 attack P14"]),
        ("S2 x P14, P9 or P8, else stay", ["S2 attack P14 else P9 else P8 else hold"]),
        ("S2 attack Xerxes", ["S2 attack P1"]),
        ("S2 attack", ["S2 attack nearest"]),
        ("S2 attack P14, fire at the stern", ["S2 attack P14", "fire stern"]),
        ("S2 attack nearest and fire stern", ["S2 attack nearest", "fire stern"]),
        ("S2 x P14 then P9 then auto 2", ["S2 attack P14", "then S2 attack P9 then auto 2 rounds"]),
        ("then S1 x P9, S3 x P8", ["then S1 attack P9 then S3 attack P8"]),
        ("auto for 3 turns", ["auto 1 round", "then auto 2 rounds"]),
        ("duel sling and arch first, captain last", ["duel slingers, archers first captain last"]),
        ("spare ships with fewer than 3 men", ["spare ships under 3 men"]),
        ("Stop when I lose a ship", ["stop if I lose a ship"]),
    ],
)
def test_orders_are_spelt_out_in_full(typed, lines):
    assert Game().read(typed) == lines


@pytest.mark.parametrize(
    "talk",
    [
        "Hi all",
        "Go Sparta!",
        "Corinth, P20 is yours.",
        "S2 was unlucky",
        "Nice attack on P14!",
        "Then we will see.",
        "Sent from my Galaxy S21",
        "Fine by me",
        "Ann",
        "Poor S2!",
        "To victory!",
        "Wait until you see this",
        "x",
        "Fight!",
        "Sink the Persians!",
        "I'll wait",
        "I'll take P14",
        "Ok then, see you",
    ],
)
def test_talk_is_no_order(talk):
    assert Game().read(talk) == []


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("S2 atack P14", 'Did you mean "attack"?'),
        ("fier stern", 'Did you mean "fire"?'),
        ("S6 attack P14", "There is no ship S6. Use S1, S2, S3, S4 or S5."),
        ("S2 attack P41", "There is no Persian ship P41."),
        ("S2 attack P14 else", "The order stops short."),
        ("S2 to K70", "Squares run from D1 to U15"),
        ("S2 to B7", "There is no square B7."),
        ("to K7", "Which ship"),
        ("S2", "The order stops short."),
        ("S2 attack P14 with S3", "Only one ship"),
        ("S2 attack P14 from behind", '"behind"'),
        ("S2 attack P14 if it is safe", '"if"'),
        ("Should I attack P14 with S3?", 'such as "S3 attack P14"'),
        ("S2 will attack P14", 'such as "S2 attack P14"'),
        ("S2 attack P14 for glory", "End the order before it."),
        ("S2 attack P14 else S1 attack P9", "Only one ship"),
        ("S2 attack P14 else nearest", "Leave that part out."),
        ("J10-K7", "Which ship is to sail to K7?"),
        ("Attack!", '"attack nearest"'),
        ("ok, then auto 3 rounds", "a line of its own"),
        ("OK but fire at the stern", "a line of its own"),
        ("stop at round 1", "a round from 2"),
        ("fire amidships", '"bow" or "stern"'),
        ("then auto 0 rounds", "from 1 to 99"),
        ("duel cavalry first", "no soldier"),
        ("duel captain against slingers", "no slingers"),
        ("duel captain first, captain last", "both first and last"),
        ("stop if I am bored", "stop never"),
        ("then " * 2000, "The order stops short."),
        ("S2 then " * 2000, "no order before"),
    ],
    ids=lambda text: text[:30],
)
def test_a_broken_order_gets_a_reason_and_a_fix(typed, advice):
    with pytest.raises(OrderError, match=re.escape(advice)):
        Game().read(typed)


def test_every_fault_is_reported_at_once():
    with pytest.raises(BadOrders) as bad:
        Game().preview("S2 atack P14", "S1 to K7", "S3 to K8")
    assert [fault.line for fault in bad.value.faults] == ["S2 atack P14", "S3 to K8"]
    assert '"S1 to K7 then S3 to K8"' in bad.value.faults[1].fix


def test_a_move_for_an_allys_ship_does_not_displace_the_captains_own():
    with pytest.raises(BadOrders) as bad:
        Game().preview("C1 attack P7", "S2 attack P14")
    assert [fault.reason for fault in bad.value.faults] == ["C1 belongs to Corinth."]


def test_holding_other_ships_is_no_second_move():
    assert Game().preview("S1 hold", "S2 to K7", "S3 stays").notes[0].startswith("S2 sails 3 squares")
    with pytest.raises(BadOrders):
        Game().preview("S2 hold", "S2 to K7")


def test_a_later_move_replaces_an_earlier_one_whichever_ship_it_names():
    game = Game()
    assert len({game.rules.read(game.view(), text)[0].key for text in ("S1 to K7", "S2 attack P14", "hold")}) == 1


@pytest.mark.parametrize("form", Salamis.spec.forms, ids=lambda form: form.usage)
def test_the_examples_in_the_help_are_legal_and_in_the_guide(form):
    game = Game()
    assert form.usage.replace("|", "\\|") in GUIDE
    for example in form.examples:
        assert {line.standing for line in game.rules.read(game.view(), example)} == {form.standing}
        assert not game.preview(example).faults


def test_every_example_in_the_guide_is_legal():
    mails = [block.splitlines() for block in re.findall(r"```orders\n(.*?)```", GUIDE, re.DOTALL)]
    rows = re.findall(r"^\| `.+` \| (`.+`) \| .+ \|$", GUIDE.partition("## Options")[0], re.MULTILINE)
    mails += [[example] for row in rows for example in re.findall(r"`(.+?)`", row)]
    assert len(rows) == len(Salamis.spec.forms)
    for lines in mails:
        assert all(map(Game().read, lines)), lines
        assert not Game().preview(*lines).faults, lines


def test_fuzz_any_line_is_read_refused_or_taken_for_talk():
    game, rng = Game({"S1": "G9", "S2": "J10", "A1": "K7"}, persians=("P1", "P9", "P14", "P15"), roll=4), Random(1)
    stray = [
        "with",
        "and",
        "or",
        ",",
        "A1",
        "P1",
        "P0",
        "H6",
        "N10",
        "-1",
        "9" * 5000,
        "٣",
        "²",
        "ß",
        "İ",
        "\0",
        "<b>",
        "x",
    ]
    vocabulary = sorted({word for example in EXAMPLES for word in example.split()}) + stray
    read = 0
    for _ in range(3000 * FUZZ):
        words = " ".join(rng.choices(EXAMPLES, k=rng.choice((1, 1, 2)))).split()
        for _ in range(rng.randint(0, 3)):
            at = rng.randint(0, len(words))
            words[at : at + rng.randint(0, 1)] = rng.choices(vocabulary, k=rng.randint(0, 1))
        text = rng.choice((" ", " ", " ", "", ", ")).join(words)
        try:
            lines = game.rules.read(game.view(), text)
            game.preview(*(line.text for line in lines))
        except (OrderError, BadOrders):
            continue
        read += bool(lines)
        for line in lines:
            assert game.rules.read(game.view(), line.text) == [line], text
    assert read > 500 * FUZZ
