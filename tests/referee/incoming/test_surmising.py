from pathlib import Path
from random import Random

import pytest

from pbem.referee.incoming.english.gist import Aim, gist_of

EXAMPLES = Path(__file__).parents[3] / "training" / "gist"


@pytest.mark.parametrize("aim", Aim)
def test_the_weights_agree_with_the_examples_from_which_they_are_learnt(aim):
    examples = Random(0).sample((EXAMPLES / f"{aim}.txt").read_text("utf-8").splitlines(), 20)
    assert sum(gist_of(example).aim is aim for example in examples) >= 16


@pytest.mark.parametrize(
    ("typed", "subject"),
    [
        ("Could you email me the rules for Salamis", "the rules"),
        ("what sort of things am I allowed to type", "help"),
        ("Is there a list of things I'm allowed to type?", "help"),
        ("whats the difference between ramming and boarding", "the rules"),
    ],
)
def test_a_wish_to_see_something_may_have_any_words(sparta, typed, subject):
    assert subject in sparta.ann.reply(typed).subject


@pytest.mark.parametrize(
    "typed", ["please wrap her in mist this turn", "None of my men move this time", "pull him back toward our side"]
)
def test_an_order_that_nobody_can_read_stops_the_dice(game, typed):
    assert "to mend" in game.ann.reply(f"ok\n{typed}").subject
    assert game.game().turn == 0


@pytest.mark.parametrize("typed", ["That link was a full disaster", "I'm stuck on a train"])
def test_chat_does_not(troy, typed):
    assert troy.ann.reply(f"{typed}\nok").section("Ignored, as talk") == [typed]


def test_what_would_play_the_turn_is_only_offered(game):
    assert 'Did you mean "auto"?' in game.ann.reply("I'm swamped, so you pick something sensible for them")
    assert game.game().turn == 0
    game.ann.reply("yes")
    assert game.game().turn == 1


@pytest.mark.parametrize("typed", ["Please play it.", "Yes to both.", "With that change, go ahead and play."])
def test_agreement_in_any_words_plays_a_draft_that_he_has_seen(game, typed):
    game.ann.reply("axe rest\ncheck")
    game.ann.reply(typed)
    assert game.played("north") == ["axe rest"]


@pytest.mark.parametrize(
    "typed", ["Let me have another look.", "Why don't we wait", "Thinking out loud here, nothing final."]
)
def test_a_wish_to_look_first_in_any_words_plays_nothing(game, typed):
    assert game.ann.reply(f"axe rest\n{typed}\npass").section("Your orders") == ["axe rest"]
    assert game.game().turn == 0


@pytest.mark.parametrize(
    "typed",
    [
        "only mine",
        "No I don't want the suggested orders.",
        "Play only my own orders, without the computer's suggestions.",
    ],
)
@pytest.mark.parametrize("word", ["ok", "auto"])
def test_the_computers_orders_can_be_left_out_again(game, word, typed):
    game.ann.reply(f"axe rest\n{word}\ncheck")
    game.ann.reply(typed)
    game.ann.reply("ok")
    assert game.played("north") == ["axe rest"]


def test_a_question_is_answered_and_is_no_order(troy):
    answer = troy.ann.reply("can Teucer shoot anybody from where he is?")
    assert "to mend" not in answer.subject and "Teucer" in answer.subject
    troy.ann.reply("Ajax back 1. otherwise ok")
    assert not any(line.startswith("Teucer") for line in troy.played("greeks", turn=3))


def test_otherwise_ok_takes_the_suggestion_if_his_draft_leaves_most_idle(troy):
    suggested = troy.ann.latest().section("Suggested orders")
    troy.ann.reply("Teucer stay\ncheck")
    troy.ann.reply("Ajax back 1. otherwise ok")
    assert troy.played("greeks", turn=3) == ["Teucer stay", "Ajax back 1", *suggested]


def test_nobody_else_moves_withdraws_the_suggestion_that_he_had_taken(troy):
    troy.ann.reply("ok")
    assert "Added by the computer" in troy.ann.reply("ok\nSinon stay\ncheck")
    answer = troy.ann.reply("Nobody else moves.")
    assert answer.section("Your orders") == ["Sinon stay", "rest stay"] and "Added by" not in answer


def test_a_signature_that_is_close_to_an_order_is_none(sparta):
    sparta.ann.reply("S1 attack P4\nRegards,\nHarold")
    assert sparta.played("sparta") == ["S1 attack P4"]


def test_a_remark_with_the_words_of_agreement_is_none(troy):
    troy.ann.reply("We have them on the run")
    assert troy.game().turn == 2


def test_a_question_about_one_rule_gets_that_rule(troy):
    rules = troy.ann.reply("What does panicked do?").section("From the rules")
    assert 0 < len(rules) < 12 and any("anic" in rule for rule in rules)


def test_a_standing_order_is_cancelled_by_quoting_it(game):
    game.ann.reply("block always")
    game.ann.reply('Cancel "block always".')
    assert not game.store.places.get("g", "north").standing


def test_ajax_is_the_lesser_where_only_he_fights(host):
    host.new("trojan-war", "g", "--set", "scenario=9", greeks="ann@example.org", trojans="computer")
    host.ann.reply("ok")
    assert host.ann.reply("Ajax forward 2\ncheck").section("Your orders") == ["Ajax the Lesser forward 2"]


@pytest.mark.parametrize("typed", ["resend the report please I deleted it", "Who's winning?"])
def test_he_may_ask_for_the_report_in_any_words(sparta, typed):
    assert "Your ships" in sparta.ann.reply(typed)


@pytest.mark.parametrize(
    ("typed", "asked"),
    [("Sorry all, I'm going to have to resign this one.", "resign g"), ("Would Bob accept a draw?", 'mean "draw"')],
)
def test_what_would_end_the_game_is_asked_about(game, typed, asked):
    assert asked in game.ann.reply(typed)
    assert game.game().phase == "running"


@pytest.mark.parametrize("typed", ["S1 attacj P4", "s1 wibble p4", "S1 zzz"])
def test_a_terse_slip_is_never_taken_for_chat(sparta, typed):
    assert "to mend" in sparta.ann.reply(f"ok\n{typed}").subject


def test_he_may_ask_for_the_order_page_in_any_words(sparta):
    answer = sparta.ann.reply("is there a way i can just drag the guys around on a map")
    assert any(part.get_content_type() == "text/html" for part in answer.message.iter_attachments())


def test_an_order_that_the_game_can_read_is_never_talk_however_chatty(sparta):
    sparta.ann.reply("ok\nI'll send S2 against P6 and hope for a bit more luck than we had last time")
    assert sparta.game().turn == 0


def test_an_ok_to_his_orders_never_confirms_a_guess_at_auto(game):
    assert 'That may mean "auto"' in game.ann.reply("axe rest\nI'm swamped, so you pick something sensible for them")
    game.ann.reply("ok")
    assert game.played("north") == ["axe rest"]


def test_a_question_that_has_no_answer_is_no_line_to_mend(troy):
    assert "to mend" not in troy.ann.reply("How far do I have to go so I don't lose the 4 points?").subject


@pytest.mark.parametrize(
    "typed",
    ["what would it look like if I sent Ajax to 0906? dont play it yet", "Show me how Ajax going to 0906 would go"],
)
def test_a_supposed_order_is_previewed(troy, typed):
    assert troy.ann.reply(typed).section("Your orders") == ["Ajax to 0906"]


def test_a_mail_that_is_only_a_question_gets_some_answer(troy):
    answer = troy.ann.reply("Is Ajax going to die if I leave him there?")
    assert "Ajax" in answer.subject
    assert not answer.section("Ignored, as talk")


def test_the_odds_on_an_enemy_are_those_of_whoever_can_reach_him(troy):
    assert "Who can reach Hector" in troy.ann.reply("odds on hector")


@pytest.mark.parametrize(
    ("typed", "guess"),
    [
        ("I should like to avenge S2, so S4 will board P3.", "S4 attack P3"),
        ("I don't want to risk S1, so leave her alone and have S5 go for P6.", "S5 attack P6"),
    ],
)
def test_the_names_in_a_reason_are_no_part_of_the_order(sparta, typed, guess):
    assert f'Did you mean "{guess}"?' in sparta.ann.reply(typed)


def test_a_new_name_is_taken_at_once_unless_it_may_be_a_jest(sparta):
    assert 'you are shown as "Jess"' in sparta.ann.reply("call me Jess")
    assert 'Did you mean "name Nobody"?' in sparta.ann.reply("Call me Nobody")
    assert 'you are shown as "Nobody"' in sparta.ann.reply("yes")


def test_a_plain_request_to_play_this_turn_for_him_needs_no_question(sparta):
    sparta.ann.reply("Just play this one for me im driving")
    assert sparta.game().turn == 1


@pytest.mark.parametrize("typed", ["Don't play this one for me", "What happens if you play it for me?"])
def test_words_that_only_mention_that_play_nothing(sparta, typed):
    sparta.ann.reply(typed)
    assert sparta.game().turn == 0


def test_a_wish_to_resign_within_a_sentence_is_not_talk(sparta):
    assert "resign" in sparta.ann.reply("I'm afraid I have to resign, work has got the better of me.").text.lower()
    assert sparta.game().turn == 0 and not sparta.game().outcome
    sparta.ann.reply("yes")
    assert sparta.game().outcome


def test_a_question_about_a_counter_makes_no_standing_order(troy):
    assert "is now a standing order" not in troy.ann.reply("if i play helpless can i still deflect")


def test_a_name_may_begin_with_an_initial(sparta):
    assert 'shown as "A. Whitlock"' in sparta.ann.reply('ok, and please show me as "A. Whitlock" in the archive')


def test_a_wish_to_use_one_of_his_own_is_not_talk(sparta):
    assert "to mend" in sparta.ann.reply("ok\ns2 is closer use that").subject
    assert sparta.game().turn == 0


@pytest.mark.parametrize("talk", ["I thought it would be dull, but I take it all back.", "My orders for turn 2:"])
def test_talk_that_has_the_words_of_a_request_lets_his_order_play(troy, talk):
    turn = troy.game().turn
    assert "take back" not in troy.ann.reply(f"{talk}\nok") and troy.game().turn > turn


def test_a_wish_at_the_end_of_much_talk_stops_the_dice(troy):
    turn = troy.game().turn
    troy.ann.reply(
        "It has been a long week here, and I'd also like to make sure that the old fellow is looked after.\nok"
    )
    assert troy.game().turn == turn
