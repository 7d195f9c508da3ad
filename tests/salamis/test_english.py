import os
import re
from random import Random

import pytest

from pbem.engine import Context, EmptyOrder, OrderError
from pbem_salamis.rules.chart import distances
from tests.salamis.games import Game


@pytest.fixture(scope="module")
def game():
    return Game()


def said(game, text):
    offer = tuple(game.rules.read(game.view(), "S5 attack P14 else P11"))
    lines = []
    for typed in text.split("\n"):
        lines += game.rules.interpret(game.view(), typed, Context(tuple(lines), offer))
    return "; ".join(line.text for line in lines)


def error(game, text):
    with pytest.raises(OrderError) as raised:
        said(game, text)
    return raised.value


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("I'll send S2 against P9", "S2 attack P9"),
        ("move S1 to L10 and wait", "S1 to L10"),
        ("S1 up and right 2", "S1 to K8"),
        ("Stay where we are and wait for a better roll", "hold"),
        ("Keep S3 and S5 in reserve, S2 attacks P9", "S2 attack P9"),
        ("Same target but use S4, give S5 a rest", "S4 attack P14 else P11"),
        ("the other one first", "S5 attack P11 else P14"),
        ("Rest S3 and S5, S2 takes on P9", "S2 attack P9"),
        ("Not S5, use S4 on the same target", "S4 attack P14 else P11"),
        ("Ship 1 east one space", "S1 to J10"),
        ("let S3 take that one", "S3 attack P14 else P11"),
        ("the other target", "S5 attack P11 else P14"),
        ("Let S5 rest, send S2 at P9", "S2 attack P9"),
        ("S2 closes with P9 and boards", "S2 attack P9"),
        ("S2 ram P9 and if its gone ram P14", "S2 attack P9 else P14"),
        ("S2 attack P9 its right there", "S2 attack P9"),
        ("Same target, but use S4", "S4 attack P14 else P11"),
        ("Hit P9 with S2, else P14", "S2 attack P9 else P14"),
        ("use one of the fresh ships on P9", "S2 attack P9"),
        ("S2 attack P9\nsorry meant S4", "S2 attack P9; S4 attack P9"),
        ("Send S2 against P9 rather than P14", "S2 attack P9"),
        ("S2 attack P14, sorry I mean P9", "S2 attack P9"),
        ("P9 as the backup instead of P11", "S5 attack P14 else P9"),
        ("yeah S4", "S4 attack P14 else P11"),
        ("don't move S2, move S1, to L10", "S1 to L10"),
        ("S1 to L10 is fine", "S1 to L10"),
        ("Rather than S5 to K9 I'd like S1 to L10", "S1 to L10"),
        ("ram P4 with my strongest ship", "attack P4"),
        ("Let's have ship 2 go after Persian 14, or P9 if that's gone", "S2 attack P14 else P9"),
        ("S2 go for P14, if it's already sunk take P9", "S2 attack P14 else P9"),
        ("S2 sail over to M10 and hit P14", "S2 to M10 attack P14"),
        ("move S1 three squares east", "S1 to L10"),
        ("S2 attack P14 and next round S1 takes on P9", "S2 attack P14; then S1 attack P9"),
        ("S4 ram P11 and keep going automatically for 4 rounds", "S4 attack P11; then auto 4 rounds"),
        ("use S4 instead of S5", "S4 attack P14 else P11"),
        ("move S1 to L10 so S3 can get out", "S1 to L10"),
        ("P11 first", "S5 attack P11 else P14"),
        ("use S4 instead", "S4 attack P14 else P11"),
        ("keep everyone where they are", "hold"),
        ("don't move this turn", "hold"),
        ("aim the fireballs at the stern", "fire stern"),
        ("move S1 to L10 and leave S2 where she is", "S1 to L10"),
        ("S1 to L10 so C5 can get through", "S1 to L10"),
        ("I don't want to block Corinth, so take S1 to L10", "S1 to L10"),
        ("S1 to L10 so S3 can get out", "S1 to L10"),
        ("S2 attack P9, since B1 is going for P14", "S2 attack P9"),
        ("S1 to L10, and next turn I'll go for P14", "S1 to L10; then S1 attack P14"),
        ("Have s two attack P fourteen", "S2 attack P14"),
        ("Take number 4 and go get p6", "S4 attack P6"),
        ("ship four attack ship 3", "S4 attack P3"),
        ("attack", "S5 attack P14 else P11"),
        ("S3 attack P14\nsorry I meant S4", "S3 attack P14; S4 attack P14"),
        ("S2 attack", "S2 attack nearest"),
        ("hit P9 with the same ship", "S5 attack P9"),
        ("P9 rather than P14", "S5 attack P9 else P11"),
        ("send S2 at P9", "S2 attack P9"),
        ("S2 east one", "S2 to K10"),
        ("captain fights last", "duel captain last"),
        ("play the next 3 rounds for me", "auto 1 round; then auto 2 rounds"),
    ],
)
def test_ordinary_english_is_understood_at_once(game, typed, meant):
    assert said(game, typed) == meant


@pytest.mark.parametrize(
    ("typed", "guess"),
    [
        ("S2 atack P4", "S2 attack P4"),
        ("52 attack P4", "S2 attack P4"),
        ("S1 death or glory on P5", "S1 attack P5"),
        ("S3 is stuck so I guess S1 to L10", "S1 to L10"),
        ("L10 is fine", "S5 to L10"),
        ("S2 goes to M10 and attacks the Persian", "S2 to M10 attack P14"),
    ],
)
def test_a_guess_is_asked_about_as_a_whole_line(game, typed, guess):
    assert error(game, typed).fix == f'Did you mean "{guess}"?'


def test_a_ship_that_is_not_to_attack_stops_short(game):
    assert "attacks" not in " ".join(game.preview(said(game, "S5 closer to P14 but don't attack yet")).notes)


@pytest.mark.parametrize("typed", ["S2 wibble", "S5 attack anything but P11", "I'm going to beat Corinth to P9"])
def test_what_may_be_an_order_is_never_talk_and_its_fix_works(game, typed):
    examples = re.findall(r'"([^"]+)"', error(game, typed).fix)
    assert examples
    assert [example for example in examples if game.preview(example).faults] == []


@pytest.mark.parametrize(
    "chat",
    [
        "Shame about P12 last time!",
        "P9 will burn",
        "That's two ships gone",
        "25 against 14!",
        "Poor S3, what a way to go",
    ],
)
def test_chat_is_talk(game, chat):
    assert said(game, chat) == ""


@pytest.mark.parametrize("seed", range(int(os.environ.get("PBEM_FUZZ", "1"))))
def test_fuzz_any_words_give_an_error_or_lines_that_read_back_the_same(game, seed):
    rng = Random(seed)
    words = """
        s1 s2 c1 s9 p4 p14 p99 k7 m10 d1 z99 52 3 , , and then or if not it with instead attack sail hold north near
        nearest fire stern captain first last prefer under stop lose auto rounds always was wibble ?
    """.split()  # noqa: SIM905
    for _ in range(600):
        text = " ".join(rng.choices(words, k=rng.randint(1, 8)))
        game.rules.units(game.view(), text)
        try:
            lines = game.rules.interpret(game.view(), text, Context())
        except OrderError as raised:
            lines = raised.guess
        for line in lines:
            assert game.rules.read(game.view(), line.text) == [line], text


@pytest.mark.parametrize("typed", ["Target is P4, attacker is S2", "S2 attack P11... no wait, better P4"])
def test_a_ship_and_a_persian_in_any_words_are_asked_about_as_one_move(game, typed):
    assert [line.text for line in error(game, typed).guess] == ["S2 attack P4"]


def test_a_second_target_that_was_passed_over_makes_the_reading_a_guess(game):
    assert error(game, "S2 goes for P4 before the Corinthians get there, and if that is a fiasco then P5").guess


@pytest.mark.parametrize("typed", ['"S2 attack P4"', "'S2 attack P4'", "(S2 attack P4)", "*S2 attack P4*"])
def test_marks_around_an_order_are_no_slip(game, typed):
    assert said(game, typed) == "S2 attack P4"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("go for P11 first", "S5 attack P11 else P14"),
        ("add P9 as a third choice", "S5 attack P14 else P11 else P9"),
        ("B4 has P3 covered so I'll attack P4", "attack P4"),
        ("C4 lost her captain", ""),
        ("backup target P9", "S5 attack P14 else P9"),
        ("S1 to L10\nNo fighting yet", "S1 to L10"),
    ],
)
def test_a_change_of_targets_keeps_the_suggested_ship(game, typed, meant):
    assert said(game, typed) == meant


@pytest.mark.parametrize(
    ("typed", "guess"),
    [
        ("I don't want to risk S4 with only 6 men", "spare ships under 6 men"),
        ("S2 attack P14 from P9", "S2 attack P14 else P9"),
        ("S1 is down to five men so I'm pulling her back to L10", "S1 to L10"),
        ("P4 only has five men left, so S2 is going in", "S2 attack P4"),
        ("We should hit P4 before it does more damage, and S2 is the ship for the job", "attack P4"),
    ],
)
def test_a_name_that_the_reading_does_not_explain_makes_it_a_guess(game, typed, guess):
    assert [line.text for line in error(game, typed).guess] == [guess]


def test_men_who_are_left_on_a_ship_do_not_steer_her(game):
    assert not error(game, "Only four men left on S2, poor devils").guess


@pytest.mark.parametrize("typed", ["lets risk it with s2", "Never mind, go with S2"])
def test_a_ship_that_is_sent_in_takes_over_the_planned_attack(game, typed):
    assert [line.text for line in error(game, typed).guess] == ["S2 attack P14 else P11"]


@pytest.mark.parametrize(
    "typed", ["s2 back off", "get s2 out of there", "Pull S2 out of there, its damaged", "S2 back 3"]
)
def test_a_ship_that_is_to_back_off_sails_and_fights_nobody(game, typed):
    assert re.fullmatch("S2 to [D-H][0-9]+", said(game, typed))


@pytest.mark.parametrize("typed", ["P6 to be attacked by S3", "S3 has a crack at P6", "fine s3 attack p6"])
def test_an_attack_may_be_put_in_many_ways(game, typed):
    assert said(game, typed) == "S3 attack P6"


@pytest.mark.parametrize("typed", ["ship 5 attack their ship 6", "have the ship on J11 go after P6"])
def test_a_ship_may_be_named_by_her_number_or_her_square(game, typed):
    assert said(game, typed) == "S5 attack P6"


@pytest.mark.parametrize("typed", ["bring S2 up two squares towards the enemy", "move s2 forward 2 squares"])
def test_a_counted_move_toward_the_enemy_goes_that_far_and_fights_nobody(game, typed):
    (line,) = error(game, typed).guess
    chart = game.view().situation.scenario.chart
    assert distances(chart, ("J10",), frozenset())[line.text.removeprefix("S2 to ")] == 2


def test_an_attack_on_a_ship_that_is_only_described_is_not_taken_for_talk(game):
    assert error(game, "get revenge on the ship that sank mine").fix


def test_not_to_attack_is_an_order_when_only_a_reason_follows(game):
    assert said(game, "Don't attack with S2, because she's too weak now.") == "S2 hold"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("S2 attack P14 but steer clear of P9", "S2 attack P14"),
        ("Move S1 three squares so it ends up at L10 as recommended", "S1 to L10"),
        ("have the archers shoot p14", "attack P14"),
        ("P9", "S5 attack P9"),
        ("Sink the burning one", "S5 attack P14"),
    ],
)
def test_a_sentence_of_unusual_shape_is_read_back(game, typed, meant):
    assert [line.text for line in error(game, typed).guess] == [meant]


@pytest.mark.parametrize("typed", ["Get Outlook for Android", "I get seasick on the ferry", "that ram was brutal"])
def test_a_verb_of_attack_in_talk_is_no_guess_at_the_planned_attack(game, typed):
    try:
        assert said(game, typed) == ""
    except OrderError as refusal:
        assert not refusal.guess


def test_the_closest_ship_is_not_the_strongest(game):
    situation = game.view().situation
    to_target = distances(situation.scenario.chart, (situation.square("P14"),), frozenset())
    ship = said(game, "Hit P14 with the closest one").removesuffix(" attack P14")
    assert to_target[situation.square(ship)] == min(to_target[situation.square(f"S{n}")] for n in range(1, 6))


def test_a_ship_by_its_number_is_his_own_when_it_sails(game):
    assert said(game, "I'll sail number 2 up and attack P14") == "S2 attack P14"


def test_an_attack_is_for_the_ship_that_he_has_just_praised(game):
    with pytest.raises(OrderError) as raised:
        game.rules.interpret(game.view(), "Board P14!", Context(talk="S2 has the taste for it now.", in_prose=True))
    assert [line.text for line in raised.value.guess] == ["S2 attack P14"]


def test_a_persian_whom_he_names_is_not_passed_over_for_the_planned_one(game):
    assert error(game, "Happy with S5 attacking, but P9 is the one I want, with P11 as backup").guess


def test_a_ship_that_is_sent_beside_her_neighbour_is_not_sent_to_her_own_square(game):
    situation = game.view().situation
    for ship in ("S1", "S2", "S3"):
        assert not said(game, f"move {ship} next to S4").endswith(f" {situation.square(ship)}")


@pytest.mark.parametrize(
    "typed", ["S2 should go for her rather than P14", "Let's not send S5 yet, she can finish the job"]
)
def test_what_he_rules_out_is_never_our_guess(game, typed):
    assert not any("attack P14" in line.text for line in error(game, typed).guess)


def test_a_second_choice_is_kept(game):
    assert said(game, "I'd prefer P9 to be the first choice and P14 the second").endswith("attack P9 else P14")


def test_a_persian_may_be_named_by_his_square(game):
    square = game.view().situation.square("P9")
    assert said(game, f"S2 attack the one on {square}") == "S2 attack P9"


def test_a_doubt_quotes_only_words_that_he_typed(game):
    assert '"is"' not in error(game, "S2 wibble P9 its a sitting duck").reason


def agreeing(game, typed):
    """Beside an "ok". A guess ends with a question mark."""
    offer = tuple(game.rules.read(game.view(), "S5 attack P14 else P11"))
    try:
        lines = game.rules.interpret(game.view(), typed, Context(planned=offer, in_prose=True, takes_plan=True))
    except OrderError as doubt:
        return "; ".join(line.text for line in doubt.guess) + "?"
    return "; ".join(line.text for line in lines)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("S5 goes for P11 first", "S5 attack P11 else P14"),
        ("hit P9 too", "S5 attack P14 else P11 else P9?"),
        ("not P11", "S5 attack P14?"),
        ("hold after that", "then hold?"),
        ("otherwise hold", "S5 attack P14 else P11 else hold?"),
        ("let S5 attack", "S5 attack P14 else P11"),
        ("S2 attack P9 so S5 is fresh next round", "S2 attack P9"),
        ("S2 attack P9 next round", "then S2 attack P9"),
        ("S2 attack P9 first, P14 second", "S2 attack P9 else P14"),
        ("S4 instead, P9 as backup", "S4 attack P14 else P9"),
        ("P9 must die", "attack P9?"),
        ("P14 must die", ""),
        ("Could S4 do it instead?", "S4 attack P14 else P11?"),
    ],
)
def test_a_change_keeps_the_rest_of_the_plan(game, typed, meant):
    assert agreeing(game, typed) == meant


@pytest.mark.parametrize("typed", ["don't move S1", "S1 stays put"])
def test_another_ship_may_stay_and_the_planned_attack_go_on(game, typed):
    offer = tuple(game.rules.read(game.view(), "S5 attack P14"))
    with pytest.raises(EmptyOrder):
        game.rules.interpret(game.view(), typed, Context(planned=offer, in_prose=True, takes_plan=True))


def test_ok_and_another_ship_staying_does_not_spend_the_round_unasked(game):
    assert 'would call off "S5 attack P14 else P11"' in error(game, "ok, S1 stays").reason


def test_the_computer_plays_until_the_round_that_he_names(game):
    assert said(game, "let the computer play until round 4") == "auto 1 round; then auto 2 rounds"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("S2: P9, then P14, then P11 in order of preference", "S2 attack P9 else P14 else P11"),
        ("S2 is to attack P9, or P14 should P9 have gone", "S2 attack P9 else P14"),
        ("attack P14 with S4 no wait make that S3", "S3 attack P14"),
        ("S2 attack P9, the others stay where they are", "S2 attack P9"),
        ("Help A2 out, attack P9 with S2", "S2 attack P9"),
        ("Sail S1 up to L10, no boarding this round", "S1 to L10"),
    ],
)
def test_words_that_add_nothing_to_a_move_leave_it_sure(game, typed, meant):
    assert said(game, typed) == meant


def test_a_persian_after_a_bare_then_may_only_be_a_second_choice(game):
    assert error(game, "S2 should try for P9 and then P14").guess


def test_a_doubt_quotes_a_word_as_he_wrote_it_but_no_small_one(game):
    assert error(game, "S2 attack P9 for Poseidon").reason == 'I am not sure about "Poseidon".'
    assert error(game, "S2 attack P9 if she fancies").reason == "I could read only a part of it."
