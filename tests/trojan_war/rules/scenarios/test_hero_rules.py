"""Scenarios 3, 4 and 6, whose special rules belong to single heroes."""

import pytest

from pbem_trojan_war.rules.box.terms import God, Where
from pbem_trojan_war.rules.position.events import Blow, Deed, Entered, RallyBarred, RallyRolled
from pbem_trojan_war.rules.scenarios.briefing import briefing
from tests.trojan_war.field import (
    GREEKS,
    KILL,
    MISS,
    PANIC,
    STUN,
    TROJANS,
    WOUND,
    WOUNDED,
    Game,
)
from tests.trojan_war.rules.scenarios.test_printed import barred_phases, winner


class TestShips:
    def test_agamemnon_is_free_until_turn_three(self):
        assert Game("agamemnon 0508", 3, turn=2).play()["agamemnon"].normal

    @pytest.mark.parametrize("position", ["agamemnon 0508", "agamemnon 0508 stunned; hector 0608"])
    def test_agamemnon_is_wounded_if_he_makes_no_attack_but_only_once(self, position):
        game = Game(position, 3, turn=3)
        assert "Agamemnon must attack" in " ".join(briefing(game.battle, GREEKS).duties)
        assert game.play()["agamemnon"].condition is WOUNDED and game.scored(TROJANS, Deed.WOUND) == 10.5
        assert game.play().play()["agamemnon"].condition is WOUNDED

    def test_agamemnon_attacks_unordered_if_he_can(self):
        game = Game("agamemnon 0508; hector 0608", 3, turn=3).play()
        assert game.blows[0] == ("agamemnon", "hector") and game["agamemnon"].normal

    @pytest.mark.parametrize("roll", [WOUND, KILL])
    def test_the_loss_of_agamemnon_bans_two_rally_phases(self, roll):
        game = Game("agamemnon 0508; hector 0608; thoas 1204 panicked", 3, TROJANS).play("Hector attack Aga x1", roll)
        assert barred_phases(game, GREEKS, 5) == [True, True, False]

    def test_only_agamemnon_is_compelled_and_only_in_his_own_turn(self):
        assert len(Game("agamemnon 0508; hector 0608", 3, turn=3).play("Aga attack Hector x1").blows) == 2
        assert not Game("agamemnon 0102; ajax 0508; hector 0608", 3, turn=3).play().blows
        assert Game("agamemnon 0508", 3, TROJANS, turn=3).play()["agamemnon"].normal

    def test_agamemnons_counterattack_is_no_attack(self):
        game = Game("agamemnon 0508; hector 0608", 3, TROJANS, turn=3).play("Hector attack Aga x1", STUN)
        assert ("agamemnon", "hector") in game.blows and game.play()["agamemnon"].condition is WOUNDED

    def test_once_wounded_agamemnon_is_bound_no_more_even_if_healed(self):
        game = Game("agamemnon 0508", 3, turn=3, greeks=[God.HEAL]).play().play()
        assert game.play("heal Aga")["agamemnon"].normal

    @pytest.mark.parametrize(("victim", "roll"), [("agamemnon", PANIC), ("ajax", KILL)])
    def test_lesser_losses_ban_no_rally(self, victim, roll):
        game = Game(f"{victim} 0508; hector 0608; thoas 1204 panicked", 3, TROJANS)
        assert not game.play(f"Hector attack {victim} x1", roll).events(RallyBarred)

    def test_agamemnons_death_after_his_wound_brings_no_second_ban(self):
        game = Game("agamemnon 0508; hector 0608; thoas 1204 panicked", 3, TROJANS)
        game.play("Hector attack Aga x1", WOUND).play().play("Hector attack Aga x1", KILL)
        assert barred_phases(game, GREEKS, 3) == [True, False]

    @pytest.mark.parametrize(
        ("position", "side", "move"), [("ajax 0403", GREEKS, "Ajax 0402"), ("hector 0404", TROJANS, "Hector 0403")]
    )
    def test_patroclus_waits_until_a_trojan_is_next_to_a_ship(self, position, side, move):
        assert Game(position, 3, side).play(move)["patroclus"].where is Where.LATE

    @pytest.mark.parametrize(("hector", "comes"), [("0403", True), ("0403 stunned", False)])
    def test_patroclus_enters_when_a_normal_trojan_passes_a_ship(self, hector, comes):
        game = Game(f"hector {hector}", 3, TROJANS).stand(GREEKS, "reserves hold").play("Hector 0403 via 0402")
        assert (game["patroclus"].hex in game.battle.ships()) is comes

    @pytest.mark.parametrize(("lead", "comes"), [(36, True), (35.5, False)])
    def test_patroclus_enters_at_a_trojan_lead_of_forty_and_daunts_the_trojans(self, lead, comes):
        game = Game("hector 0912 panicked", 3)
        game.army(TROJANS).halves = int(2 * lead)
        assert bool(game.play().events(Entered)) is comes
        assert not comes or barred_phases(game, TROJANS, 5) == [True, True, False]

    @pytest.mark.parametrize(
        ("state", "orders", "points"), [("", "", -5), ("", "Patroclus attack", 0), ("stunned", "", 0)]
    )
    def test_an_idle_patroclus_costs_five_points(self, state, orders, points):
        assert Game(f"patroclus 0508 {state}; hector 0608", 3).play(orders).scored(GREEKS, Deed.IDLENESS) == points

    @pytest.mark.parametrize(("scenario", "points"), [(3, 50), (2, 21)])
    def test_patroclus_body_is_worth_fifty(self, scenario, points):
        game = Game("patroclus 0614 killed; hector 0614", scenario, TROJANS).play("Hector carry Patroclus")
        assert game.scored(TROJANS, Deed.CAPTURE) == points

    def test_three_ships_do_not_end_this_battle(self):
        assert not Game("hector 0201; paris 0401; coon 0601", 3).play().outcome


class TestVengeance:
    DUEL = "achilles 0508; hector 0608; ajax 0708"

    def duel(self, **hands):
        return Game(self.DUEL, 4, **hands).stand(TROJANS, "hold")

    def test_the_greeks_win_if_achilles_alone_kills_hector_and_draw_if_troy_has_its_aim_too(self):
        def avenged():
            return self.duel().play("Achilles attack Hector", STUN, MISS, KILL)

        assert not avenged().outcome and winner(4, game=avenged()) == GREEKS
        assert winner(4, 0, 1, game=avenged()) is None

    def test_his_counterattack_counts(self):
        assert winner(4, game=self.duel().play().play("Hector attack Achilles", MISS, KILL)) == GREEKS

    def test_the_trojans_win_if_achilles_dies(self):
        assert winner(4, 99, 0, game=self.duel().play("Achilles attack Hector", MISS, KILL)) == TROJANS

    def test_another_greeks_kill_is_no_vengeance(self):
        assert winner(4, game=self.duel().play("Ajax attack Hector", KILL)) is None

    @pytest.mark.parametrize(
        ("rally", "blows", "side"),
        [(1, (KILL,), None), (6, (KILL,), GREEKS), (1, (STUN, KILL), None), (1, (WOUND, KILL), None)],
    )
    def test_the_kill_is_spoilt_while_hectors_state_owes_anything_to_another(self, rally, blows, side):
        game = self.duel().play("Ajax attack Hector x1", STUN, MISS, rally).play()
        assert winner(4, game=game.play("Achilles attack Hector", *blows)) == side

    def test_helpless_spoils_it_too(self):
        game = self.duel(greeks=[God.HELPLESS]).play("helpless Hector").play()
        assert winner(4, game=game.play("Achilles attack Hector", KILL)) is None

    def test_unordered_other_greeks_spare_hector(self):
        assert self.duel().play().play("Hector attack Ajax x1").blows == [("hector", "ajax")]
        assert ("ajax", "hector") not in self.duel().play("rest attack").blows

    def test_after_achilles_kills_only_class_three_rally_from_panic_until_he_is_wounded(self):
        game = Game("achilles 0508; coon 0608; hector 0408; paris 0912 panicked; aeneas 1212 panicked", 4)
        game.play("Achilles attack Coon", KILL)
        assert [event.hero for event in game.events(RallyBarred)] == ["paris"]
        assert not game.play("Hector attack Achilles x1", WOUND).play().events(RallyBarred)

    @pytest.mark.parametrize(
        ("orders", "dice", "terror"),
        [
            ("Achilles attack Coon x1", (KILL, PANIC), True),
            ("Achilles attack Coon x1", (KILL, WOUND), False),
            ("Achilles attack Coon x1", (WOUND,), False),
            ("Ajax attack Coon", (KILL,), False),
        ],
    )
    def test_the_terror_needs_a_kill_by_an_unwounded_achilles(self, orders, dice, terror):
        game = Game("achilles 0508; coon 0608; ajax 0708; paris 0912 panicked; thoas 0204 panicked", 4)
        assert bool(game.play(orders, *dice).events(RallyBarred)) is terror
        assert not game.play().events(RallyBarred)

    def test_a_healed_achilles_brings_no_new_terror(self):
        game = Game("achilles 0508; coon 0608; paris 0912 panicked", 4, greeks=[God.HEAL])
        game.play("Achilles attack Coon", MISS, WOUND).play().play("heal Achilles; Achilles attack Coon", KILL)
        assert not game["coon"].alive and not game.events(RallyBarred)

    def test_wounding_hector_is_no_vengeance(self):
        assert winner(4, game=self.duel().play("Achilles attack Hector x1", WOUND)) is None

    def test_killing_another_trojan_is_no_vengeance(self):
        assert winner(4, game=Game("achilles 0508; coon 0608", 4).play("Achilles attack Coon", KILL)) is None

    def test_hector_does_not_advance_onto_his_wall(self):
        assert Game("hector 0614; ajax 0615", 4, TROJANS).play("Hector attack Ajax press", KILL)["hector"].hex == 614

    def test_his_fate_binds_no_other_hero(self):
        assert Game("paris 0608 wounded", 4, TROJANS, trojans=[God.HEAL]).play("heal Paris")["paris"].normal

    def test_hector_never_goes_or_retreats_onto_his_wall_and_must_rally(self):
        assert Game("hector 0614", 4, TROJANS).fault("Hector 0615")
        assert "may not go" in Game(scenario=4).play().fault("place Hector 0616")
        game = Game("achilles 0613; hector 0614", 4).stand(TROJANS, "rally never; retreat toward 0617")
        game.play("Achilles attack Hector x1", PANIC)
        assert game["hector"].hex == 714 and game.events(RallyRolled)

    def test_hectors_body_may_pass_the_wall(self):
        game = Game("hector 0614 killed; paris 0614", 4, TROJANS).play("Paris carry Hector")
        assert game["hector"].where is Where.EVACUATED

    def test_only_a_rescue_helps_hector_and_he_returns_outside_the_wall(self):
        game = Game("hector 0608 wounded", 4, TROJANS, trojans=[God.HEAL, God.RESCUE])
        assert "God's Fate" in game.fault("heal Hector")
        board = game.play("rescue Hector").battle.board
        assert board.distances(board.within[TROJANS])[game["hector"].hex] == 1
        assert not self.duel(trojans=[God.DEFLECT]).play("Achilles attack Hector", KILL)["hector"].alive


class TestDeathOfAchilles:
    @pytest.mark.parametrize(
        ("turn", "state", "orders", "points"),
        [(1, "", "", 0), (2, "", "", 10), (2, "stunned", "", 0), (2, "", "Achilles attack", 0)],
    )
    def test_an_idle_achilles_gives_troy_ten_points(self, turn, state, orders, points):
        game = Game(f"achilles 0508 {state}; paris 0608", 6, turn=turn).play(orders)
        assert game.scored(TROJANS, Deed.IDLENESS) == points

    def test_the_trojan_turn_costs_an_idle_achilles_nothing(self):
        assert Game("achilles 0508", 6, TROJANS).play().scored(TROJANS, Deed.IDLENESS) == 0

    def test_no_friend_can_take_apollos_arrow_for_him(self):
        game = Game("achilles 0508 stunned; ajax 0508; paris 0808", 6, TROJANS, turn=5)
        assert game.play("apollo").blows == [("paris", "achilles")]

    def test_apollo_guides_one_arrow_from_turn_five(self):
        position = "achilles 0508; paris 0808; ajax 0810"
        assert "Apollo will not" in Game(position, 6, TROJANS, turn=4).fault("apollo")
        game = Game(position, 6, TROJANS, turn=5)
        assert "Apollo will not" in game.fault("Paris shoot Ajax with Apollo")
        game.play("Paris shoot Achilles with Apollo then Achilles")
        assert [blow.column for blow in game.events(Blow)] == [7, -2]
        assert "Apollo will not" in game.play().fault("apollo")

    def test_no_counter_but_the_rescue_of_his_body_touches_achilles(self):
        position = "achilles 0508; paris 0608"
        assert "God's Fate" in Game(position, 6, greeks=[God.RESCUE]).fault("rescue Achilles")
        assert "God's Fate" in Game(position, 6, TROJANS, trojans=[God.HELPLESS]).fault("helpless Achilles")
        assert not Game("achilles 0508 killed", 6, greeks=[God.RESCUE_SLAIN]).preview("rescue Achilles").faults
