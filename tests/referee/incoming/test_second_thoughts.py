import pytest


@pytest.mark.parametrize("doubt", ["No wait, too tired for that.", "No, hang on, it's blunt.", "Hmm, maybe not."])
def test_an_order_that_is_taken_back_is_left_out_and_the_dice_wait(game, doubt):
    answer = game.ann.reply(f"spear rest\naxe rest. {doubt}\npass")
    assert 'You seem to take back "axe rest"' in answer
    assert (answer.section("Your orders"), game.game().turn) == (["spear rest"], 0)


def test_an_order_after_a_retraction_takes_the_place_of_the_first(sparta):
    sparta.ann.reply("S1 to L10. No, hang on, she's too slow. Move S2 to K9.")
    assert sparta.played("sparta") == ["S2 to K9"]


@pytest.mark.parametrize("doubt", ["On second thoughts no.", "Hmm, I need to think about this.", "Or should I?"])
def test_hesitation_after_ok_stops_the_dice(game, doubt):
    game.ann.reply(f"ok. {doubt}")
    assert game.game().turn == 0


@pytest.mark.parametrize("chat", ["No hard feelings.", "No idea how you did that.", "Actually quite fun, this."])
def test_chat_that_only_opens_like_a_retraction_passes(game, chat):
    game.ann.reply(f"axe rest\n{chat}\npass")
    assert game.played("north") == ["axe rest"]


@pytest.mark.parametrize("typed", ["go back to my first idea", "ok go with my first order", "no, the first one"])
def test_he_can_go_back_to_his_earlier_order_and_sees_it_before_it_plays(game, typed):
    game.ann.reply("axe rest\ncheck")
    game.ann.reply("axe strike\ncheck")
    assert (game.ann.reply(typed).section("Your orders"), game.game().turn) == (["axe rest"], 0)


def test_talk_about_his_draft_stops_an_ok(game):
    game.ann.reply("axe rest\ncheck")
    assert "may be a change to your orders" in game.ann.reply("ok\nThe other way, I reckon")
    assert game.game().turn == 0


def test_do_it_after_a_question_about_odds_is_about_that_attack(sparta):
    sparta.ann.reply("what are the odds for S1 on P6?")
    assert 'Did you mean "S1 attack P6"?' in sparta.ann.reply("OK do it")
    sparta.ann.reply("yes")
    assert sparta.played("sparta") == ["S1 attack P6"]


def test_a_bare_ok_after_a_question_is_for_the_suggestion(sparta):
    suggested = sparta.ann.reply("odds S1 P6").section("Suggested orders")
    sparta.ann.reply("ok")
    assert sparta.played("sparta") == suggested


def test_a_move_in_plain_words_does_not_leave_his_earlier_attack_to_play_unseen(troy, melee):
    hero, foe = melee
    troy.ann.reply(f"{hero} attack {foe}\nrest stay\ncheck")
    assert f'reply "ok without {hero} attack {foe}"' in troy.ann.reply(f"keep {hero} where he is")
    troy.ann.reply(f"ok without {hero} attack {foe}")
    assert troy.last_played("greeks") == ["rest stay", f"{hero} stay"]


def test_a_move_in_the_games_own_words_still_adds_to_his_earlier_attack(troy, melee):
    hero, foe = melee
    troy.ann.reply(f"{hero} attack {foe}\nrest stay\ncheck")
    assert f'Your earlier "{hero} attack {foe}" still stands.' in troy.ann.reply(f"{hero} stay")
    assert f"{hero} attack {foe}" in troy.last_played("greeks")


@pytest.mark.parametrize(
    ("typed", "left"), [("{} stays put instead", ["{} stay"]), ("{} shouldn't attack, he can go with the rest", [])]
)
def test_other_words_withdraw_his_earlier_attack(troy, melee, typed, left):
    hero, foe = melee
    troy.ann.reply(f"{hero} attack {foe}\nrest stay\ncheck")
    assert troy.ann.reply(typed.format(hero)).section("Your orders") == ["rest stay", *(t.format(hero) for t in left)]


@pytest.mark.parametrize("typed", ["make it 2", "Make it 2 for Ajax, not 3", "no, 2"])
def test_a_number_alone_corrects_how_far_he_goes(troy, typed):
    troy.ann.reply("Ajax forward 3\ncheck")
    assert 'Did you mean "Ajax forward 2"?' in troy.ann.reply(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Drop the P6 part", "S1 attack P4"),
        ("no fallback", "S1 attack P4"),
        ("hmm, what about P3?", "S1 attack P3"),
        ("no, with S2", "S2 attack P4 else P6"),
        ("Go ahead with S1", "S1 attack P4 else P6"),
    ],
)
def test_a_few_words_change_a_ships_order(sparta, typed, meant):
    sparta.ann.reply("S1 attack P4 else P6\ncheck")
    assert f'Did you mean "{meant}"?' in sparta.ann.reply(typed)


def test_auto_can_be_withdrawn(game):
    game.ann.reply("axe rest\nauto\ncheck")
    game.ann.reply("No auto please")
    game.ann.reply("ok")
    assert game.played("north") == ["axe rest"]


def test_a_group_passes_over_a_hero_whom_an_earlier_mail_ordered_by_name(troy):
    troy.ann.reply("Nestor stay\ncheck")
    orders = troy.ann.reply("The remaining chariots should go forward two hexes.\ncheck").section("Your orders")
    assert orders[0] == "Nestor stay" and "Ajax," in orders[1] and "Nestor" not in orders[1]


def test_to_leave_one_ship_where_she_is_does_not_withdraw_anothers_move(sparta):
    sparta.ann.reply("S1 attack P4\ncheck")
    sparta.ann.reply("Leave S2 where she is. ok")
    assert sparta.played("sparta") == ["S1 attack P4"]


def test_ok_to_a_draft_that_the_computer_completed_plays_just_what_was_shown(troy, melee):
    shown = troy.ann.reply("auto\ncheck").section("Your orders")
    troy.ann.reply("ok")
    assert troy.last_played("greeks") == shown


def test_one_who_asked_to_see_his_orders_is_shown_them_again_after_a_change_in_plain_words(troy):
    troy.ann.reply("rest forward 2\ncheck")
    assert troy.ann.reply("oh and keep Nestor where he is").section("Your orders") == ["rest forward 2", "Nestor stay"]
    assert troy.game().turn == 2


@pytest.mark.parametrize(
    ("order", "correction", "played"),
    [
        ("Nestor forward 2", "I meant Meriones", "Meriones forward 2"),
        ("Nestor forward 2", "sorry, Meriones, not Nestor", "Meriones forward 2"),
        ("Nestor forward 2", "Meriones instead", "Meriones forward 2"),
        ("Ajax forward 2", "Oops, wrong Ajax, I meant the little Ajax", "Ajax the Lesser forward 2"),
        ("Ajax the Lesser forward 2", "not Ajax the Lesser, make it Teucer", "Teucer forward 2"),
        ("Nestor toward Ajax", "I meant Odysseus", "Nestor toward Odysseus"),
        ("Nestor toward Ajax", "Odysseus, not Ajax", "Nestor toward Odysseus"),
    ],
)
@pytest.mark.parametrize("in_one_mail", [False, True])
def test_a_correction_may_name_only_what_changes(troy, order, correction, played, in_one_mail):
    mails = [f"{order}\n{correction}"] if in_one_mail else [f"{order}\ncheck", correction]
    answers = [troy.ann.reply(text) for text in mails]
    assert f'Did you mean "{played}"?' in answers[-1]
    troy.ann.reply("yes")
    assert troy.last_played("greeks") == [played]


def test_one_hex_for_another_needs_no_question(troy):
    troy.ann.reply("Nestor toward 0909\ncheck")
    troy.ann.reply("not 0909, make it 1009\npass")
    assert troy.last_played("greeks") == ["Nestor toward 1009"]


@pytest.mark.parametrize("words", ["Forget Nestor then", "forget about Nestor", "Remove the order for Nestor"])
def test_a_heros_order_is_withdrawn_in_plain_words(troy, words):
    troy.ann.reply("Nestor forward 2\nTeucer forward 1\ncheck")
    assert troy.ann.reply(words).section("Your orders") == ["Teucer forward 1"]


def test_an_answer_that_offers_the_suggestion_does_not_say_that_nobody_has_orders(troy):
    answer = troy.ann.reply("Nestor wibble")
    assert answer.section("Suggested orders")
    assert "have no orders" not in answer


@pytest.mark.parametrize("question", ["What do you reckon?", "Thoughts?"])
def test_a_question_that_follows_his_own_order_holds_the_dice(sparta, question):
    answer = sparta.ann.reply(f"I think S1 should attack P4 this time. {question}")
    assert (answer.section("Your orders"), sparta.game().turn) == (["S1 attack P4"], 0)


def test_a_sentence_that_named_nobody_is_mended_by_the_orders_that_follow_it(troy):
    assert "To put right" in troy.ann.reply("rest forward 2\nThe pair of them had better stay where they are")
    troy.ann.reply("Nestor stay")
    assert sorted(troy.last_played("greeks")) == ["Nestor stay", "rest forward 2"]


def test_a_no_that_mends_one_line_of_a_guess_keeps_the_others(troy):
    troy.ann.reply("everyone forwrd 2 but keep the archers where they are")
    troy.ann.reply("No, Teucer goes forward 1")
    troy.ann.reply("yes")
    assert set(troy.last_played("greeks")) == {"rest forward 2", "Meriones stay (group)", "Teucer forward 1"}


def test_not_to_attack_gives_way_to_the_move_that_follows(sparta):
    sparta.ann.reply("Let's not attack this time. Move S1 to L10.")
    assert sparta.played("sparta") == ["S1 to L10"]


def test_taking_out_the_order_for_the_rest_does_not_play_an_idle_turn_unasked(troy):
    troy.ann.reply("Nestor back 1\nrest forward 2\ncheck")
    assert "have no orders" in troy.ann.reply("yes, but take out the rest forward 2 line")
    assert troy.game().turn == 2


def test_an_attack_that_is_ordered_by_a_pronoun_is_not_lost_to_his_next(troy, melee):
    hero, foe = melee
    answer = troy.ann.reply(f"{hero} stays. He attacks {foe}. {hero} attacks whoever is nearest.\ncheck")
    assert f"{hero} attack {foe}" in answer.section("Your orders")


def test_make_that_takes_the_place_of_the_attack_just_before(troy):
    answer = troy.ann.reply("Ajax attack Hector if able\nMake that Aeneas.\ncheck")
    assert answer.section("Your orders") == ["Ajax attack Aeneas if able"]


def test_a_few_words_about_another_hero_after_an_order_are_not_taken_for_talk(troy):
    assert "That may be an order too" in troy.ann.reply("Ajax back 1. As did Nestor.\nok")
    assert troy.game().turn == 2


def test_plain_chat_about_him_still_passes(troy):
    troy.ann.reply("Ajax back 1. Poor Nestor.\nok")
    assert troy.game().turn > 2


def test_a_correction_that_comes_after_the_dice_is_told_so(sparta):
    sparta.ann.reply("S1 attack P4")
    assert "have been played, and can't be changed" in sparta.ann.reply("wait no I meant S3")
    assert sparta.game().turn == 1


def test_a_second_sentence_may_name_the_ship_for_the_first(sparta):
    assert sparta.ann.reply("I want to sink P3. Use S2").section("Your orders") == ["S2 attack P3"]


def test_not_and_a_name_takes_one_hero_out_of_a_group_and_go_plays_the_rest(troy):
    troy.ann.reply("Ajax and Nestor go back 1")
    troy.ann.reply("not nestor. go")
    assert troy.last_played("greeks") == ["Ajax back 1 (group)"]


def test_a_failed_correction_does_not_outlast_the_orders_that_follow_it(troy):
    troy.ann.reply("Ajax forward 2\ncheck")
    assert "To put right" in troy.ann.reply("send them round")
    assert "To put right" not in troy.ann.reply("Nestor back 1")


def test_an_attack_lifts_the_ban_that_came_before_it(troy, melee):
    hero, foe = melee
    answer = troy.ann.reply(f"I don't want {hero} attacking. Have him hit {foe}.\ncheck")
    assert answer.section("Your orders") == [f"{hero} attack {foe}"]


def test_a_change_beside_his_yes_leaves_the_computers_other_lines_as_he_saw_them(troy, melee):
    hero, _ = melee
    turn = troy.game().turn
    shown = troy.ann.reply("Nestor stay\nauto\ncheck").section("Added by the computer")
    troy.ann.reply(f"yes but {hero} should stay")
    played = troy.played("greeks", turn=turn + 1)
    assert {line for line in played if not line.startswith((hero, "Nestor"))} <= set(shown)
    assert f"{hero} stay" in played


def test_a_ban_beside_auto_is_shown_first_since_the_computer_may_break_it(troy):
    turn = troy.game().turn
    assert "orders nobody" in troy.ann.reply("Nestor stay\nNobody is to attack Hector\nauto")
    assert troy.game().turn == turn


def test_a_sentence_that_adds_to_an_order_does_not_repeat_it(troy, melee):
    hero, foe = melee
    orders = troy.ann.reply(f"Have {hero} attack {foe}. Press.\ncheck").section("Your orders")
    assert [line for line in orders if " attack " in line] == [f"{hero} attack {foe} press"]


@pytest.mark.parametrize(
    "first", ["The men on foot should stay where they are.\ncheck", "What happens if I just stay behind the wall?"]
)
def test_an_order_for_everyone_takes_the_place_of_one_to_a_group(troy, first):
    troy.ann.reply(first)
    assert troy.ann.reply("On second thoughts, everyone forward 1.").section("Your orders") == ["rest forward 1"]


def test_in_the_games_own_words_everyone_leaves_a_group_its_orders_and_he_is_told(troy):
    troy.ann.reply("The men on foot should stay where they are.\ncheck")
    assert "who have orders" in troy.ann.reply("everyone forward 1\ncheck")


def test_a_second_thought_withdraws_the_order_of_the_hero_whom_it_names(troy):
    answer = troy.ann.reply("Ajax forward 2. Sinon stays. On second thoughts Ajax should stay")
    assert answer.section("Your orders")[:2] == ["Sinon stay", "Ajax stay"]


def test_an_opening_cry_gives_way_to_the_orders_that_follow(troy):
    assert "rest attack" not in troy.ann.reply("Let's strike first. Ajax forward 2.").section("Your orders")


def test_saying_that_the_guesses_are_right_plays_them(sparta):
    sparta.ann.reply("S2 atack P4")
    sparta.ann.reply("Yes, both guesses are right.")
    assert sparta.last_played("sparta") == ["S2 attack P4"]


def test_one_who_asks_for_a_played_turn_back_is_told_that_it_stands(sparta):
    sparta.ann.reply("ok")
    assert "only the moderator can undo" in sparta.ann.reply("It was P4 I wanted, not P3! Can you take that back?")


def test_a_word_of_hesitation_does_not_part_an_order_from_its_correction(sparta):
    sparta.ann.reply("S2 attack P4. Sorry... make that P5.")
    assert sparta.last_played("sparta") == ["S2 attack P5"]


@pytest.mark.parametrize("gap", ["\n", ". ", "... "])
def test_a_name_that_is_parted_from_its_list_is_not_lost(troy, gap):
    answer = troy.ann.reply(f"Thoas{gap}Sinon and Nireus forward 2{gap}ok")
    assert 'Did you mean "Thoas forward 2' in answer
