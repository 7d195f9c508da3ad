"""What a letter has around its orders changes nothing in them."""

import pytest


@pytest.mark.parametrize(
    "typed",
    [
        "Hi, ok but Nestor stays",
        "Morning all - ok but Nestor stays, thanks",
        "Nestor stays, otherwise ok, thanks 🙂",
        "Sorry for the delay, ok but Nestor stays",
        "Nestor stays rest as suggested",
        "Nestor stays ok for the others",
        "Turn 1 Greek orders\n1. Nestor stays\nRest as suggested\nEnd of orders",
        "My orders for the first turn are as follows. Nestor stays. Rest as suggested.",
        "Nestor stays. Rest as suggested.\n\nYours sincerely,\nGeoffrey Hale",
        "Nestor stays. Rest as suggested. Regards, Col. R. Whitlock (retd)",
        "Nestor stays, and Ill go with what youve suggested",
    ],
)
def test_his_change_is_played_with_the_suggestion(troy, typed):
    troy.ann.reply(typed)
    played = troy.last_played("greeks")
    assert "Nestor stay" in played and any(line.startswith("rest ") for line in played)


def test_agreement_after_talk_is_not_lost(troy):
    assert 'Did you mean "ok"?' in troy.ann.reply("Busy week here, ok but Nestor stays")


@pytest.mark.parametrize("below", ["Ajax Back 2", "Ajax Home"])
def test_an_order_beneath_a_close_is_no_name(troy, below):
    assert "Ajax" in " ".join(troy.ann.reply(f"check\nRegards,\n{below}").section("Your orders"))


def test_an_order_in_capitals_beneath_a_close_is_no_name(troy):
    assert "rest back 2" in troy.ann.reply("check\nThanks,\nPULL EVERYONE BACK TWO").section("Your orders")
