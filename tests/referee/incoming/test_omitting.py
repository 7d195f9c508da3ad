import pytest


@pytest.fixture
def muster(host):
    host.new("trojan-war", "g", greeks="ann@example.org", trojans="computer")
    return host


def planned(host, typed):
    """The draft after these words, once it has these lines."""
    host.ann.reply("\n".join((*DRAFT, "check")))
    return host.ann.reply(f"{typed}\ncheck").section("Your orders")


DRAFT = ("Ajax forward 2", "Nestor back 1", "Teucer shoot Paris else Hector if able", "Diomedes attack Hector if able")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("drop the moves", (2, 3)),
        ("no shooting this turn", (0, 1, 3)),
        ("scrub the attack on Hector", (0, 1, 2)),
        ("without the Ajax and Nestor moves", (2, 3)),
        ("scrap the archers' attacks", (0, 1, 3)),
        ("skip the last line", (0, 1, 2)),
        ("drop the first two", (2, 3)),
        ("Strike the Nestor order.", (0, 2, 3)),
        ("ok except Diomedes going at Hector, that's suicide", (0, 1, 2)),
        ("Not Paris.", (0, 1, 2, 3)),
    ],
)
def test_lines_are_left_out_by_their_description(troy, typed, kept):
    assert planned(troy, typed) == [DRAFT[at] for at in kept]


def test_lines_that_he_picks_are_asked_about(troy):
    moves = [line for line in troy.ann.latest().section("Suggested orders") if " forward" in line]
    assert moves
    assert set(moves) <= set(troy.ann.reply("just the moves").section("Your orders"))
    assert troy.game().turn == 2


def test_a_counter_and_a_name_pick_one_standing_order(muster):
    first, second, *_ = (line for line in muster.ann.latest().section("Suggested orders") if line.startswith("stop "))
    muster.ann.reply(f"ok but drop the stop for {first.split()[1]}")
    standing = muster.ann.reply("check").section("Your standing orders")
    assert first not in standing and second in standing


def test_a_counter_may_be_kept_for_one_hero_only(muster):
    first, second, *_ = (line for line in muster.ann.latest().section("Suggested orders") if line.startswith("stop "))
    answer = muster.ann.reply(f"Keep the stop weapon for {first.split()[1]} only")
    assert f'Did you mean "{first}; stop {second.split()[1]} never' in answer


def test_a_standing_order_that_he_drops_is_not_suggested_again(muster):
    muster.ann.reply("ok but drop the stop orders")
    assert not [line for line in muster.ann.latest().section("Suggested orders") if line.startswith("stop ")]


def test_an_exception_for_a_heros_attack_does_not_order_it(troy):
    troy.ann.reply("Ajax attack Hector if able\nNestor back 1\ncheck")
    answer = troy.ann.reply("All of that except Ajax's attack.\ncheck")
    assert answer.section("Your orders") == ["Ajax attack nobody", "Nestor back 1"]


def test_lines_may_be_kept_by_a_word_in_them(troy):
    troy.ann.reply("Keep only the forward orders.\npass")
    assert troy.game().turn == 2


def test_all_the_suggested_standing_orders_are_turned_down_before_he_has_any(muster):
    suggested = [line for line in muster.ann.latest().section("Suggested orders") if line.startswith("deflect ")]
    muster.ann.reply("Positions accepted. Delete all the standing orders, I'll play my own counters.")
    assert muster.game().turn > 0
    assert suggested and set(suggested).isdisjoint(muster.ann.reply("check").section("Your standing orders"))


def test_two_kinds_of_line_may_be_dropped_at_once(muster):
    muster.ann.reply("ok but drop the deflect orders and the stop orders")
    standing = muster.ann.reply("check").section("Your standing orders")
    assert standing and not [
        line for line in standing if line.startswith("deflect ") or (" if " in line and "stop" in line)
    ]


@pytest.mark.parametrize("typed", ["ok but no strength, save it", "ok\nstrength nobody", "ok but no god counters"])
def test_a_free_counter_is_saved_like_any_other(troy, typed):
    while "strength Diomedes" not in troy.ann.latest().section("Suggested orders"):
        troy.ann.reply("ok")
    answer = troy.ann.reply(f"{typed}\ncheck")
    assert "strength Diomedes" not in answer.section("Your orders") + answer.section("Added by the computer")


def test_forget_drops_a_line_for_this_turn_if_no_standing_order_has_its_words(troy):
    troy.ann.reply("Ajax back 1\nNestor back 2\ncheck")
    assert troy.ann.reply('Please forget "Nestor back 2".\ncheck').section("Your orders") == ["Ajax back 1"]


def test_to_drop_back_drops_nobody_elses_order(troy):
    troy.ann.reply("Nestor back 1\ncheck")
    answer = troy.ann.reply("Teucer should hold his fire and drop back one\ncheck")
    assert {"Nestor back 1", "Teucer back 1"} <= set(answer.section("Your orders"))


def test_to_give_up_a_refused_line_keeps_the_suggested_one(troy, melee):
    suggested = next(line for line in troy.ann.latest().section("Suggested orders") if " attack " in line)
    hero = suggested.partition(" attack ")[0]
    troy.ann.reply(f"{hero} to 0922\nok")
    assert suggested in troy.ann.reply(f"cancel {hero}\ncheck")
