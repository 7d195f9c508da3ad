from pbem_trojan_war.presentation.story import MOST_LINES, story
from pbem_trojan_war.rules.box.terms import God, Where
from pbem_trojan_war.rules.position.events import Blow, Entered, Harmed, Omen, ShipBurnt, Stroke, TurnBegan
from tests.trojan_war.field import (
    CHARIOT,
    GREEKS,
    KILL,
    KILLED,
    MISS,
    NORMAL,
    PANIC,
    STUN,
    TROJANS,
    WOUND,
    WOUNDED,
    Game,
    ruleset,
)
from tests.trojan_war.presentation.pages import page, random_turns

CARDS = ruleset().components.cards


def test_a_hero_s_deeds_make_one_line():
    game = Game("diomedes 0508; aeneas 0509 chariot")
    game.army(TROJANS).chariots.append(509)
    game.play("Diomedes attack Aeneas x1, press", WOUND, MISS)
    assert page(game).story[0] == "Diomedes wounds Aeneas and takes his chariot."


def test_only_the_worst_done_to_a_foe_is_told():
    game = Game("ajax 0508; pirus 0509 stunned").play("Ajax attack Pirus", STUN, KILL)
    assert page(game).story[0] == "Ajax kills Pirus."


def test_arrows_and_counterattacks_are_told_as_such():
    game = Game("teucer 0507; pirus 0509; thoas 0908; hector 0909")
    game.play("Teucer shoot Pirus x1; Thoas attack Hector", STUN, MISS, KILL)
    assert {"Hector, striking back, kills Thoas.", "An arrow from Teucer stuns Pirus."} <= set(page(game).story)


def test_the_greatest_deed_leads_and_the_rest_keep_their_order():
    events = [
        Harmed("pirus", NORMAL, WOUNDED, 509, "thoas"),
        Harmed("hector", NORMAL, KILLED, 609, "ajax"),
        ShipBurnt("paris", 201),
    ]
    assert story(CARDS, events) == ("Paris burns the ship at 0201.", "Thoas wounds Pirus.", "Ajax kills Hector.")


def test_a_bloody_turn_is_cut_short_and_summed_up():
    greeks = ("ajax", "diomedes", "thoas", "sinon", "nireus", "teucer")
    trojans = ("pirus", "asius", "coon", "paris", "hector", "acamas")
    events = [Harmed(victim, NORMAL, KILLED, 509, by) for by, victim in zip(greeks, trojans, strict=True)]
    told = story(CARDS, [*events, Harmed("ajax", NORMAL, WOUNDED, 508, "pirus")])
    assert told[0] == "Nireus kills Hector."
    assert "Pirus wounds Ajax." in told
    assert told[MOST_LINES - 1 :] == ("Other Trojans killed: Pirus, Asius and Coon.",)


def test_a_wound_by_no_hero_s_hand_is_told_too():
    assert (
        story(CARDS, [Harmed("ajax", NORMAL, WOUNDED, 508), Omen("Zeus", "Zeus is angry.")])[-1]
        == "Greeks wounded: Ajax."
    )


def test_a_turn_without_blows_still_has_a_headline():
    game = Game("ajax 0505; thoas 0705; hector 0514")
    assert page(game.play("rest forward 2")).story[0] == "The Greeks advance, led by Ajax."
    assert story(CARDS, [TurnBegan(2, TROJANS)]) == ("The Greeks hold their ground.",)
    assert story(CARDS, [Omen("Zeus", "Zeus is silent.", 1)]) == ("Zeus is silent.",)
    assert story(CARDS, []) == ()


def test_latecomers_arrive_in_one_line():
    events = [Entered(id, 201, Where.RESERVE if id == "gra" else Where.ARRIVED) for id in ("achilles", "gra", "ajax")]
    assert story(CARDS, events) == ("Achilles and Ajax join the battle.",)


def test_his_own_attacks_are_all_told_however_small():
    game = Game("ajax 0208; pirus 0209; thoas 0608; asius 0609; sinon 1008; coon 1009")
    game.play("Ajax attack Pirus x1; Thoas attack Asius; Sinon attack Coon", PANIC, MISS, STUN, MISS, MISS, STUN)
    greater = [ShipBurnt("paris", hex) for hex in (201, 401, 601, 801)]
    assert story(CARDS, [*game.table.seen_by(GREEKS), *greater], GREEKS)[MOST_LINES - 1 :] == (
        "Your hits: Ajax routs Pirus; Thoas stuns Asius.",
        "Your attacks that failed: Sinon on Coon (stunned in return).",
    )


def test_in_random_turns_the_story_names_each_of_his_attackers_and_all_the_dead_and_wounded():
    rules, turns = random_turns(1, 1, 12)
    named = 0
    for before, table, _ in turns:
        events = table.seen_by(before.side)
        told = " ".join(story(rules.components.cards, events, before.side))
        ids = [each.attacker for each in events if isinstance(each, Blow) and each.stroke is not Stroke.COUNTERATTACK]
        ids += [each.hero for each in events if isinstance(each, Harmed) and each.after >= WOUNDED]
        assert not [id for id in ids if rules.components.cards[id].name not in told]
        named += len(ids)
    assert named > 10


def test_a_gods_help_is_told_before_the_deeds_that_it_led_to():
    game = Game("ajax 0508; hector 0608", greeks=[God.FIGHTS]).play("god fights Ajax; Ajax attack Hector", KILL)
    assert page(game).story[0] == "A god fights beside Ajax. Ajax kills Hector."


def test_the_timeline_names_the_slain_whom_the_first_line_leaves_out():
    game = Game("diomedes 0508; aeneas 0509; ajax 0908; pirus 0909")
    game.play("Diomedes attack Aeneas x1; Ajax attack Pirus x1", WOUND, MISS, KILL, MISS)
    assert page(game).headline == "Diomedes wounds Aeneas. Slain: Pirus."


def test_the_timeline_tells_no_death_twice():
    game = Game("ajax 0508; pirus 0509 stunned").play("Ajax attack Pirus", KILL)
    assert page(game).headline == "Ajax kills Pirus."


def test_a_hit_that_does_no_further_harm_is_told_from_a_miss():
    game = Game("thoas 0608; asius 0609 wounded")
    game.play("Thoas attack Asius", STUN)
    told = story(CARDS, game.table.seen_by(GREEKS), GREEKS)
    assert "Your attacks that failed: Thoas on Asius (a hit, to no effect)." in told


def test_he_is_told_of_a_chariot_that_he_has_lost():
    game = Game("thoas 0608; asius 0609 chariot").play("Thoas attack Asius", CHARIOT, MISS)
    assert "The enemy wrecks the chariot of Asius." in story(CARDS, game.table.seen_by(TROJANS), TROJANS)


def test_a_retreat_is_not_led_by_one_who_charges():
    game = Game("ajax 0508; thoas 0708; sinon 0908; hector 1414").play("Ajax forward 1; Thoas back 4; Sinon back 4")
    assert "The Greeks fall back, led by Thoas." in story(CARDS, game.table.seen_by(GREEKS))
