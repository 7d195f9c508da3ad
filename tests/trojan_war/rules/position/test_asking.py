import pytest

from pbem.engine.table import Suspended
from pbem_trojan_war.rules.box.terms import God, Where
from pbem_trojan_war.rules.position.events import Blow, Moved, RallyRolled
from pbem_trojan_war.rules.position.state import Stage
from tests.trojan_war.field import GREEKS, KILL, KILLED, MISS, PANIC, STUN, TROJANS, WOUNDED, Game, ruleset

DUEL = "ajax 0508; hector 0608"
ONCE = "Ajax attack Hector x1"


def asked(game, *turn, **replies):
    with pytest.raises(Suspended) as pause:
        game.play(*turn, **replies)
    return pause.value


def test_ask_critical_stops_at_a_great_heros_death_and_resumes_with_the_answer():
    game = Game(DUEL, trojans=[God.DEFLECT]).stand(TROJANS, "ask critical")
    pause = asked(game, ONCE, KILL)
    assert pause.question.text == "Ajax rolled 6 at +0. The result on Hector is Kill."
    assert [choice.text for choice in pause.question.choices] == ["Deflect Weapon: Wound instead", "Accept it"]
    assert game.play(ONCE, KILL, replies={pause.id: "no"})["hector"].condition is KILLED


def test_ask_critical_lets_lesser_things_pass():
    game = Game("ajax 0508; paris 0608", trojans=[God.DEFLECT]).stand(TROJANS, "ask critical")
    assert not game.play("Ajax attack Paris", KILL)["paris"].alive


@pytest.mark.parametrize("god", list(God))
@pytest.mark.parametrize(
    ("side", "topic", "turn"),
    [(TROJANS, "critical", (ONCE, KILL)), (TROJANS, "critical", ("Thoas carry Paris",)), (TROJANS, "gods", ("",)),
     (GREEKS, "helpless", ("",))],
)  # fmt: skip
def test_a_pause_comes_whatever_the_hand(god, side, topic, turn):
    game = Game(f"{DUEL}; thoas 0504; paris 0504 killed", **{side.value: [god]}).stand(side, f"ask {topic}")
    assert asked(game, *turn).question.seat == side


@pytest.mark.parametrize("spent", [False, True])
def test_there_is_no_pause_when_all_can_see_that_no_counter_can_be_played(spent):
    hand = [God.DEFLECT] * spent
    game = Game(f"{DUEL}; thoas 0504; paris 0504 killed", greeks=hand, trojans=hand)
    game.army(GREEKS).played = game.army(TROJANS).played = spent
    game.stand(TROJANS, "ask critical, gods").stand(GREEKS, "ask helpless").play(f"Thoas carry Paris; {ONCE}", KILL)
    assert not game["hector"].alive and game["paris"].where is Where.CAPTURED


@pytest.mark.parametrize(("state", "roll"), [("", MISS), ("panicked", STUN)])
def test_there_is_no_pause_to_deflect_a_harmless_blow(state, roll):
    game = Game(f"{DUEL} {state}", trojans=[God.DEFLECT]).stand(TROJANS, "ask deflect")
    assert game.play(ONCE, roll).army(TROJANS).hand


def test_shields_are_offered_only_for_the_threatened_and_a_free_counter_is_one():
    def game(hector):
        return Game(f"diomedes 0508; hector {hector}", side=TROJANS).stand(GREEKS, "ask gods")

    assert game("0708").play().state.side is GREEKS
    assert [choice.id for choice in asked(game("0608")).question.choices] == ["no", "strength/diomedes", "enough"]


def test_a_player_can_name_heroes_to_be_asked_about():
    game = Game(f"{DUEL}; paris 0408").stand(TROJANS, "ask Paris")
    assert asked(game, "Ajax attack Hector x1 then Paris").question.subject == "paris"


def test_he_can_shield_a_hero_after_the_enemy_has_moved():
    game = Game("ajax 0308; hector 0608", trojans=[God.MIST]).stand(TROJANS, "ask gods")
    assert not game.play(ONCE, replies={asked(game, ONCE).id: "mist/hector"}).blows


def test_he_can_pick_the_hex_of_a_retreat():
    game = Game(DUEL).stand(TROJANS, "ask retreat")
    pause = asked(game, ONCE, PANIC)
    assert {choice.id for choice in pause.question.choices} == {"0707", "0708", "0709"}
    assert game.play(ONCE, PANIC, replies={pause.id: "0707"})["hector"].hex == 707


def test_he_can_stop_after_each_exchange():
    game = Game(DUEL).stand(GREEKS, "ask attacks")
    assert len(game.play("Ajax attack Hector", replies={asked(game, "Ajax attack Hector").id: "no"}).blows) == 2


@pytest.mark.parametrize(
    ("side", "topic", "position", "dice"),
    [
        (TROJANS, "deflect", DUEL, (KILL,)), (TROJANS, "counter", DUEL, ()), (TROJANS, "retreat", DUEL, (STUN,)),
        (TROJANS, "retreat", DUEL, (MISS,)), (TROJANS, "cover", f"{DUEL}; paris 0608 wounded", ()),
        (GREEKS, "pursue", DUEL, (PANIC,)), (TROJANS, "rally", f"{DUEL}; paris 0912 stunned", ()),
    ],
)  # fmt: skip
def test_always_is_a_standing_order_that_makes_the_same_choice_without_asking(side, topic, position, dice):
    def game():
        return Game(position, trojans=[God.DEFLECT] * (topic == "deflect")).stand(side, f"ask {topic}")

    pause = asked(game(), ONCE, *dice)
    lasting = [choice for choice in pause.question.choices if choice.always]
    assert len(lasting) == 2
    for choice in lasting:
        answered = game().play(ONCE, *dice, replies={pause.id: choice.id})
        assert game().stand(side, choice.always).play(ONCE, *dice).state == answered.state


class TestPause:
    ORDERS = f"{ONCE}; pause; Thoas attack Paris"

    def paused(self, answer, **hands):
        game = Game(f"{DUEL}; thoas 0707; paris 0807", **hands).stand(TROJANS, "hold")
        return game.play(self.ORDERS, STUN, replies={asked(game, self.ORDERS, STUN).id: answer})

    def test_the_mover_may_go_on_or_stop(self):
        assert ("thoas", "paris") in self.paused("go").blows
        stopped = self.paused("stop")
        assert len(stopped.blows) == 2 and stopped.state.side is TROJANS

    def test_he_may_write_new_attacks_with_what_has_happened_still_in_force(self):
        game = self.paused("rewrite", greeks=[God.FIGHTS])
        assert (game.state.stage, game.state.side) == (Stage.COMBAT, GREEKS)
        assert "Movement Phase is over" in game.fault("Thoas 0708")
        assert "already been hit" in game.fault("Thoas attack Hector")
        game.play("god fights Ajax; Ajax attack Hector", 3, 1)
        assert len(game.blows) <= 2 and game["hector"].condition is WOUNDED and game.state.side is TROJANS
        assert game.state.stage is Stage.TURN

    def test_nobody_moves_up_to_attack_after_it(self):
        game = Game("ajax 0308; hector 0608")
        game.play("pause", replies={asked(game, "pause").id: "rewrite"})
        assert "out of reach" in game.fault(ONCE)


def test_a_hero_who_steps_out_of_mist_after_a_pause_meets_the_enemys_standing_orders():
    game = Game("ajax 0508 mist; hector 0608", trojans=[God.STOP]).stand(TROJANS, "stop Hector if threatened")
    game.play("pause", replies={asked(game, "pause").id: "rewrite"})
    assert not game.play(f"unmist Ajax; {ONCE}").blows and not game.army(TROJANS).hand


def offered(pause):
    return [choice.id for choice in pause.question.choices]


def test_a_counter_is_offered_between_two_enemy_blows():
    game = Game(DUEL, trojans=[God.MIST]).stand(TROJANS, "ask gods; retreat never")
    replies = {"trojans/gods/hector#0": "no"}
    between = asked(game, "Ajax attack Hector", STUN, replies=replies)
    game.play("Ajax attack Hector", STUN, replies=replies | {between.id: "mist/hector"})
    assert game.blows == [("ajax", "hector"), ("hector", "ajax")]


def test_edition_one_offers_a_counter_only_before_the_first_blow():
    game = Game(DUEL, rules=ruleset(edition=1), trojans=[God.MIST]).stand(TROJANS, "ask gods")
    assert len(game.play("Ajax attack Hector", replies={"trojans/gods/hector#0": "no"}).blows) == 6


def test_every_threatened_hero_is_offered_and_the_rest_on_request():
    ring = {"hector": 408, "paris": 608, "aeneas": 507, "coon": 607, "asius": 509, "pirus": 609}
    position = "; ".join(f"{id} {hex}" for id, hex in ring.items())
    game = Game(f"ajax 0508; {position}; glaucus 0912", trojans=[God.MIST]).stand(TROJANS, "ask gods")
    first = asked(game)
    assert set(offered(first)) == {"no", "another", "enough", *(f"mist/{id}" for id in ring)}
    assert offered(asked(game, replies={first.id: "another"})) == ["no", "mist/glaucus"]


def test_the_mover_is_offered_a_counter_between_his_own_blows():
    game = Game(DUEL, greeks=[God.STRENGTH]).stand(GREEKS, "ask gods")
    game.play("Ajax attack Hector x2", replies={asked(game, "Ajax attack Hector x2").id: "strength/ajax"})
    assert [blow.attack for blow in game.events(Blow) if blow.attacker == "ajax"] == [8, 9]


def test_a_counter_can_be_ordered_between_two_attacks():
    game = Game(DUEL, greeks=[God.STRENGTH]).play(f"{ONCE}; between attacks strength Ajax; {ONCE}")
    assert [blow.attack for blow in game.events(Blow) if blow.attacker == "ajax"] == [8, 9]


def test_a_counter_between_attacks_must_be_held():
    assert "You hold no" in Game(DUEL).fault(f"{ONCE}; between attacks strength Ajax")


def test_when_his_orders_are_spent_he_may_write_more_attacks():
    game = Game(f"{DUEL}; paris 0408").stand(GREEKS, "ask attack")
    game.play(ONCE, replies={asked(game, ONCE).id: "rewrite"})
    assert game.play("Ajax attack Paris", replies={"greeks/attack/ajax#0": "yes"}).blows[0] == ("ajax", "paris")


def test_every_entry_hex_is_offered():
    game = Game("ajax 0508").stand(GREEKS, "ask reserves")
    game["thoas"].where = Where.RETURNING
    assert set(offered(asked(game))) == {"wait", *(f"{ship:04d}" for ship in game.battle.ships())}


def test_helpless_is_offered_on_every_enemy():
    foes = ("hector", "paris", "aeneas", "coon", "asius", "pirus")
    game = Game("; ".join(f"{id} 0912" for id in foes), greeks=[God.HELPLESS]).stand(GREEKS, "ask helpless")
    assert set(offered(asked(game))) == {"no", *foes}


RIDERS = "ajax 0508 chariot; hector 0608 chariot"


def test_a_rider_is_offered_every_way_to_retreat():
    game = Game(RIDERS).stand(TROJANS, "ask retreat")
    assert {"0708", "0708 on foot", "0807", "0807 via 0708"} <= set(offered(asked(game, ONCE, PANIC)))


def test_a_rider_can_be_ordered_to_retreat_on_foot():
    game = Game(RIDERS).stand(TROJANS, "Hector retreat on foot").play(ONCE, PANIC)
    assert game["hector"].hex != 608
    assert game.army(TROJANS).chariots == [608]


@pytest.mark.parametrize("first", [707, 708, 709])
def test_the_first_hex_of_a_retreat_can_be_ordered(first):
    game = Game(RIDERS).stand(TROJANS, f"Hector retreat via 0{first}").play(ONCE, PANIC)
    assert game.events(Moved)[0].path[1] == first


def test_a_rider_can_be_ordered_to_advance_on_foot():
    game = Game(RIDERS).stand(GREEKS, "Ajax pursue on foot").play(f"{ONCE} press", PANIC)
    assert (game["ajax"].hex, game.army(GREEKS).chariots) == (608, [508])


SHAKEN = "hector 0912 stunned; paris 0812 stunned"


def test_the_order_of_rallying_can_be_ordered():
    game = Game(SHAKEN).stand(TROJANS, "rally order Hector").play()
    assert [roll.hero for roll in game.events(RallyRolled)] == ["hector", "paris"]


def test_he_is_asked_who_rallies_first():
    assert offered(asked(Game(SHAKEN).stand(TROJANS, "ask rally"))) == ["hector", "paris"]


def test_a_friend_can_be_healed_in_time_to_help_a_rally():
    game = Game("hector 0912 wounded; paris 0812 stunned", trojans=[God.HEAL]).stand(TROJANS, "ask rally")
    game.play(replies={asked(game).id: "hector"})
    assert [roll.bonus for roll in game.events(RallyRolled)] == [2]


def test_the_deflect_question_gives_the_dies_modifier():
    game = Game("ajax 0508 fights; hector 0608", trojans=[God.DEFLECT]).stand(TROJANS, "ask deflect")
    assert "rolled 2 (+2 for A God Fights) at +0. The result on Hector is Panic" in asked(game, ONCE, 2).question.text


@pytest.mark.parametrize(
    ("topic", "position", "told"),
    [
        ("counter", DUEL, "strike back at +0: 4 in 6 hurt, 1 kill."),
        ("cover", f"{DUEL}; paris 0608 wounded", "If Paris defends instead, at +6: 2 in 6 hurt, 2 kill; no reply."),
        ("rally", f"{DUEL}; paris 0912 panicked", "needs a 5 or more."),
        ("rally", f"{DUEL}; paris 0912 stunned; aeneas 0812", "needs a 2 or more with the help of Aeneas."),
    ],
)
def test_a_question_gives_the_odds(topic, position, told):
    assert told in asked(Game(position).stand(TROJANS, f"ask {topic}"), ONCE).question.text


def test_each_retreat_gives_its_path_and_whom_he_would_meet():
    pause = asked(Game(f"{RIDERS}; paris 0807").stand(TROJANS, "ask retreat"), ONCE, PANIC)
    told = {choice.id: choice.text for choice in pause.question.choices}
    assert told["0807"] == "Retreat to 0807 via 0707 (stacks with Paris; 0 enemies within two hexes)"
    assert told["0708 on foot"] == "Retreat to 0708 on foot (leaves his chariot; 1 enemy within two hexes)"


def test_a_question_with_nothing_to_choose_says_why_it_is_asked():
    game = Game(DUEL, greeks=[God.HEAL]).stand(GREEKS, "ask helpless")
    assert "asked all the same" in asked(game).question.text


def test_between_blows_only_those_who_fought_are_listed():
    game = Game(f"{DUEL}; paris 0408", trojans=[God.RESCUE]).stand(TROJANS, "ask gods")
    between = asked(game, ONCE, replies={"trojans/gods/hector#0": "no"})
    assert offered(between) == ["no", "rescue/hector", "another", "enough"]


def test_he_can_refuse_all_further_counters_and_still_be_asked_other_things():
    game = Game(DUEL, trojans=[God.RESCUE]).stand(TROJANS, "ask gods, retreat")
    replies = {"trojans/gods/hector#0": "enough", "trojans/retreat/hector#0": "hold"}
    assert asked(game, "Ajax attack Hector", replies=replies).id == "trojans/retreat/hector#1"


def test_check_counts_a_counter_for_the_attacks_that_follow_it():
    game = Game(f"{DUEL}; thoas 0510; paris 0610", greeks=[God.STRENGTH])
    before = game.preview("between attacks strength Ajax; Thoas attack Paris; Ajax attack Hector")
    after = game.preview("Ajax attack Hector; between attacks strength Ajax; Thoas attack Paris")
    assert "Ajax on Hector at +1" in " ".join(before.notes)
    assert "Ajax on Hector at +0" in " ".join(after.notes)


def test_a_hero_may_attack_once_his_mist_is_lifted_between_attacks():
    assert Game("ajax 0508 mist; hector 0608").play(f"between attacks unmist Ajax; {ONCE}").blows


def test_a_retreat_by_the_next_hex_is_not_warned_of():
    assert Game(DUEL).stand(GREEKS, "Ajax retreat via 0507").preview(ONCE) == Game(DUEL).preview(ONCE)
