"""Standing orders that are dropped in plain words."""


def test_a_standing_order_can_be_turned_off(troy):
    troy.ann.reply("engage")
    assert "Forgotten: engage" in troy.ann.reply("Turn off engage")


def test_a_standing_order_is_removed_by_its_words_without_being_called_standing(troy):
    troy.ann.reply("mist Ajax if panicked\nAjax forward 1\ncheck")
    answer = troy.ann.reply("Remove the mist order for Ajax")
    assert "Forgotten: mist Ajax if panicked" in answer
    assert answer.section("Your orders") == ["Ajax forward 1"]


def test_standing_orders_for_two_heroes_are_cancelled_in_one_sentence(troy):
    troy.ann.reply("Ajax retreat never\nNestor retreat never\nTeucer retreat never")
    answer = troy.ann.reply("Cancel the retreat orders for Ajax and Nestor.\ncheck")
    assert [line for line in answer.section("Your standing orders") if "retreat" in line] == ["Teucer retreat never"]


def test_an_order_after_forget_is_not_lost_with_it(troy):
    turn = troy.game().turn
    troy.ann.reply("Ok forget those two, Nestor can go back 2 instead. Go ahead.")
    assert troy.game().turn == turn or "Nestor back 2" in troy.last_played("greeks")


def test_forgetting_everything_and_using_the_suggestion_leaves_no_guess_behind(troy):
    suggested = troy.ann.latest().section("Suggested orders")
    troy.ann.reply("Ajax bakc 1")
    troy.ann.reply("Please forget everything I wrote and use the suggested orders.")
    assert troy.last_played("greeks") == suggested
