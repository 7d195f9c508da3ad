import os
import re

import pytest

from pbem.engine.page import Page
from pbem_trojan_war.presentation.guide import counter_help
from pbem_trojan_war.presentation.survey import survey
from pbem_trojan_war.presentation.targets import Prospects
from pbem_trojan_war.rules.book.forecast import forecasts
from pbem_trojan_war.rules.box.terms import God
from pbem_trojan_war.rules.checking.plan import Plan
from pbem_trojan_war.rules.position.state import Stage
from tests.trojan_war.field import GREEKS, KILL, MISS, TROJANS, Game
from tests.trojan_war.presentation.pages import entry, lines, page, random_turns, section

FUZZ = int(os.environ.get("PBEM_FUZZ", "1"))
SCENARIOS = [*range(1, 12), "campaign"]


def position(game, side=GREEKS) -> Page:
    return game.rules.present(game.rules.view(game.state, side), [])


def test_the_brief_gives_the_turn_the_score_and_what_is_wanted():
    game = Game("agamemnon 0505; hector 0201", scenario=3, turn=3)
    game.army(TROJANS).halves, game.state.burnt = 45, [401]
    brief = position(game).brief
    assert brief[:2] == (
        "The Battle at the Ships: Game-Turn 3 of 12.",
        "Points: you 0, Trojans 22.5. Ships burnt: 1 of 3. The Trojans are 27.5 short of a lead of 50.",
    )
    for words in (
        "Agamemnon must attack",
        "On the ships: Hector (0201)",
        "you 1, Trojans 1 (10 needed)",
        "The Sea Wall stands.",
    ):
        assert words in " ".join(brief)


def test_the_brief_tells_the_rally_just_rolled():
    game = Game("ajax 0505; paris 0512 stunned; pirus 0912 panicked").play("", 6, 1)
    assert page(game).brief[-2:] == ("Trojans rallied: Paris.", "Trojans not rallied: Pirus.")


def test_a_hero_s_line_has_his_current_factors_and_his_odds():
    game = Game("diomedes 0508 chariot strength; nireus 0503 wounded; pirus 0509 stunned; hector 0912; paris 0816")
    report = position(game)
    assert entry(report, "Diomedes") == (
        "Diomedes 0508 III 9/8 chariot 12",
        "Strength & Courage beside Pirus +6 reach Hector +1/+1",
    )
    assert entry(report, "Nireus") == ("Nireus 0503 I 3/0 foot 6 WOUNDED", "wall +2, home in 1 turn at best")
    assert entry(report, "Pirus") == ("Pirus 0509 I 5/3 foot 6 STUNNED", "beside Diomedes")
    titles = [part.title for part in report.sections]
    assert titles.index("Your heroes in contact") < titles.index("Your heroes not in contact")


def test_odds_count_walls_and_bows_and_pass_over_the_shielded():
    game = Game("teucer 0712; hector 0715; paris 0713 stop")
    assert entry(position(game), "Teucer")[1] == "beside Paris move and shoot Hector -5 reach Hector -5/+4"


def test_an_archer_s_targets_that_need_a_move_say_so():
    game = Game("teucer 0505; pirus 0507; asius 1005")
    assert entry(position(game), "Teucer")[1].startswith("shoot Pirus +2 move and shoot Asius +1")


def test_the_lists_spell_out_what_the_table_of_chances_leaves_out():
    game = Game("ajax 0508; pirus 0509 wounded; hector 0608; asius 0608 stunned")
    details = entry(position(game), "Ajax")[1]
    assert "Pirus +6 (hurts 2, kills 2)" in details
    assert "Asius 0/0 (Hector covers)" in details


def test_a_stacked_hero_is_given_odds_only_from_a_hex_of_his_own():
    game = Game("ajax 0508; thoas 0508; pirus 0509")
    assert entry(position(game), "Ajax")[1] == "stacked beside Pirus reach Pirus +4/-4"


def test_after_a_pause_nothing_is_in_reach_but_from_where_he_stands():
    game = Game("ajax 0508; pirus 0509; asius 0808")
    game.state.stage, game["ajax"].attacks = Stage.COMBAT, 1
    assert entry(position(game), "Ajax")[1] == "2 attacks left beside Pirus +4/-4"


@pytest.mark.parametrize("scenario", [1, 8])
def test_fuzz_a_target_in_reach_can_be_attacked_at_the_odds_given(scenario):
    checked = 0
    for seed in range(FUZZ):
        rules, turns = random_turns(scenario, seed, 10)
        for _, _, state in turns[3::3]:
            view = rules.view(state, state.side)
            battle, call = view.battle(), view.components.call
            prospects = Prospects(battle, state.side)
            for hero in (hero for hero in battle.in_play(state.side) if hero.normal):
                for verb, bow in (("attack", False), ("shoot", True))[: 1 + bool(battle.card(hero).bow)]:
                    for foe, _, forecast in list(prospects.targets(hero, bow))[-2:]:
                        plan = Plan(view, rules.parse(view, [f"{call[hero.id]} {verb} {call[foe.id]}"], ()))
                        assert not plan.faults
                        assert bow or foe.hex in plan.board.neighbours[plan.heroes[hero.id].hex]
                        planned = forecasts(plan, plan.heroes[hero.id], plan.heroes[foe.id])[0]
                        assert (planned.blow, planned.reply) == (forecast.blow, forecast.reply)
                        checked += 1
    assert checked > 10


def test_a_body_about_to_be_captured_is_urgent():
    game = Game("ajax 0713 killed; thoas 0505 killed; hector 0712; sinon 0101")
    game.army(TROJANS).chariots += [1010, 1010]
    report = position(game)
    assert "The Trojans can capture the body of Ajax next turn." in report.brief
    assert lines(section(report, "The slain")) == [
        "Ajax (Greek) 0713, worth 24",
        "Hector can capture it next turn",
        "Thoas (Greek) 0505, worth 5",
    ]
    assert lines(section(report, "Empty chariots")) == ["Trojan: 1010 (2)"]


def test_replacements_owed_are_listed():
    game = Game("ajax 0508; pirus 0509").play("Ajax attack Pirus", KILL, MISS)
    assert lines(section(page(game), "Off the map"))[0].startswith("Trojan replacements: 1 owed, 0 due now.")


def test_only_its_owner_sees_a_hand():
    def pages(*hand):
        game = Game("ajax 0508; hector 0509", greeks=[God.DEFLECT, God.HEAL], trojans=hand)
        return [position(game, side) for side in (GREEKS, None, TROJANS)]

    one, other = pages(God.MIST, God.STOP), pages(God.FIGHTS, God.RESCUE)
    assert one[:2] == other[:2] and one[2] != other[2]
    gods = lines(section(one[0], "God counters"))
    assert "leaves no Deflect" in gods[0] and gods[-1] == "The Trojans hold 2 counters."


@pytest.mark.parametrize("god", God)
@pytest.mark.parametrize("placed", [None, "ajax 0508 stunned; hector 0509"])
def test_the_order_offered_for_a_counter_can_be_read(god, placed):
    game = Game(placed)
    (order,) = counter_help(game.battle, GREEKS, god, 1).details
    (line,) = game.rules.read(game.view, order.strip('"'))
    assert line.standing or placed or god is God.HELPLESS


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_first_mail_says_who_sets_up_where_and_what_for(scenario):
    game = Game(scenario=scenario)
    report, welcome = page(game), game.rules.welcome(game.view)
    assert game.view.scenario.victory.text(game.battle) in report.brief
    assert any(line.startswith("You set up on or behind") for line in report.brief)
    assert any(line.endswith("take the 15 chariots.") for line in report.brief)
    assert len(section(report, "Your heroes to set up").items) >= 6
    assert len(" ".join(welcome)) < 600
    assert game.rules.read(game.view, re.search('"(.* attack .*?)"', welcome[-1])[1])


def test_a_campaign_battle_ends_with_the_war_so_far():
    game = Game("ajax 0508; hector 0509", scenario="campaign", side=TROJANS, turn=10)
    game.state.first, game.state.burnt = GREEKS, [201]
    report = page(game.play("Hector attack Ajax", KILL, MISS))
    assert report.story[0] == "Battle 1 is over: Greeks 4, Trojans 24."
    assert lines(report.sections[0])[:4] == [
        "1. The Deeds of Diomedes",
        "10 turns: Greeks 4, Trojans 24.",
        "Greek dead: Ajax.",
        "1 ship burnt.",
    ]


def test_part_of_a_turn_is_told_from_its_opening_position():
    rules, turns = random_turns(1, 0, 10)
    before, table, after = turns[-1]
    events = table.seen_by(None)
    for part in (events[: len(events) // 2], events):
        early, late = (rules.present(rules.view(state, None), part) for state in (before, after))
        assert early.story and (early.story, early.log) == (late.story, late.log)


def test_the_verdict_is_given_once_with_or_without_events():
    game = Game("ajax 0508; hector 0512", side=TROJANS, turn=8).play()
    verdict = game.outcome.text
    assert page(game).story[0] == verdict and verdict not in page(game).brief
    assert verdict in position(game).brief


def test_readers_share_one_survey_until_the_position_changes():
    game = Game("ajax 0508; hector 0509", greeks=[God.HEAL], trojans=[God.MIST])
    first, *others = (survey(game.rules.view(game.state, side)) for side in (GREEKS, TROJANS, None))
    assert all(other == first and other.rolls is first.rolls for other in others)
    game["hector"].hex = 510
    assert entry(position(game), "Ajax")[1] == "reach Hector 0/0"


def test_the_short_report_places_every_hero_and_body_in_words():
    rules, turns = random_turns(1, 0, 10)
    _, table, state = turns[-1]
    view = rules.view(state, state.side)
    words = " ".join(lines(*rules.present(view, table.seen_by(state.side)).short.sections))
    placed = [f"{view.components.cards[id].name} {hero.hex:04d}" for id, hero in state.heroes.items() if hero.hex]
    assert [each for each in placed if each not in words] == []


def test_the_short_report_gives_the_reader_s_fights():
    game = Game("ajax 0508; pirus 0509 wounded; hector 0608; thoas 0709 panicked; sinon 0101")
    assert lines(section(position(game).short, "Your fights"))[1:] == [
        "Ajax 0508 on Pirus at +6: hurt 2, kill 2, no reply. Or Hector at 0.",
        "Thoas 0709, Panicked, is beside Hector.",
    ]


def test_a_dead_replacement_s_return_is_explained():
    game = Game("gra 0508; hector 0509", scenario="campaign", side=TROJANS, turn=10)
    game.state.first = GREEKS
    told = lines(page(game.play("Hector attack Gra", KILL, MISS)).short.sections[0])
    assert "Greek dead: Gra*." in told
    assert any(line.startswith("* A replacement. His counter is used again") for line in told)


@pytest.mark.parametrize("name", ["Ajax the Lesser", "Eurypylus"])
def test_a_hero_has_one_name_in_lists_and_orders(name):
    game = Game("ajax-the-lesser 0508; eurypylus 0708; hector 0512")
    assert entry(position(game), name)[0].startswith(f"{name} 0")
    assert game.read(f"{name} attack Hector") == [f"{name} attack Hector"]
