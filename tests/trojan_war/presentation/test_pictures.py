import os
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from pbem.engine import Choice, Question
from pbem.kit.setups import make_setup
from pbem.kit.svg import picture_svg
from pbem.reports.boards import in_view
from pbem.reports.raster import picture_png
from pbem_trojan_war import TrojanWar
from pbem_trojan_war.presentation import arrows, counters, sketches, terrain
from pbem_trojan_war.presentation.grid import centre
from pbem_trojan_war.presentation.windows import Window
from pbem_trojan_war.rules.box.terms import God, Where
from pbem_trojan_war.rules.position.events import BattleEnded, Blow, Harmed, Moved
from tests.trojan_war.field import FILES, GREEKS, HEROES, MISS, PANIC, STUN, TROJANS, WOUNDED, Game, map_file
from tests.trojan_war.presentation.pages import page, random_turns

FUZZ = int(os.environ.get("PBEM_FUZZ", "1"))


def details(stamps):
    return sorted(line for stamp in stamps for line in stamp.details.splitlines())


def drawn(picture, piece):
    return [stamp for stamp in picture.stamps if stamp.svg == piece.svg]


def test_a_campaign_battle_is_shown_as_it_ended_beside_the_next_ones_field():
    game = Game("ajax 0508; hector 0509", scenario="campaign", side=TROJANS, turn=10, greeks=[God.HEAL])
    game.state.first = GREEKS
    board, last = page(game.play("Hector attack Ajax", STUN, MISS)).pictures
    assert not any("Hector" in line for line in details(board.stamps))
    assert any("Hector" in line for line in details(last.stamps))
    assert not any(army.hand for army in game.events(BattleEnded)[0].last.armies.values())


def test_a_tap_tells_of_heroes_stacks_bodies_chariots_and_ships():
    game = Game("ajax 0508 chariot; thoas 0508 wounded; sinon 0508; nireus 0508; paris 0508 killed; hector 0715 fights")
    game.state.burnt = [201]
    told = details(page(game).pictures[0].stamps)
    assert {
        "Ajax, Greek, Class III, at 0508. Attack 8, defence 9, moves 12 by chariot. Stacked.",
        "Thoas, Greek, Class I, at 0508. Attack 5, defence 2, moves 12 by chariot. Wounded. Stacked.",
        "Nireus, Greek, Class I, at 0508. Attack 3, defence 1, moves 12 by chariot. Stacked.",
        "Hector, Trojan, Class III, at 0715. Attack 9, defence 10, moves 8 on foot. A God Fights. Wall +3.",
        "Slain: Paris (Trojan) 0508",
        "1 Greek chariot at 0508.",
        "Burnt ship at 0201",
        "Ship at 0401",
    } <= set(told)


def test_a_hurt_hero_shows_his_state_and_his_current_defence():
    game = Game("ajax 0508 wounded")
    board = page(game).pictures[0]
    assert drawn(board, counters.badge(game["ajax"].condition)) and drawn(board, counters.changed_factor(4, False))


def test_the_fallen_sea_wall_is_drawn_so():
    game = Game("ajax 0508")
    intact = page(game).pictures[0].stamps[0]
    game.state.sea_wall = False
    assert page(game).pictures[0].stamps[0] == terrain.field(game.battle.board, False) != intact


def test_arrows_are_those_of_the_last_turn_alone():
    game = Game("ajax 0506; hector 0512").play("Ajax 0508")
    events = game.table.seen_by(None) + game.play("Hector attack Ajax x1", STUN, MISS).table.seen_by(None)
    board = game.rules.present(game.view, events).pictures[0]
    assert len(drawn(board, arrows.start(TROJANS))) == 1
    assert [(stamp.x + 7, stamp.y + 7) for stamp in drawn(board, arrows.start(GREEKS))] == [centre(508)]
    assert any(drawn(board, arrows.spearhead(degrees, True)) for degrees in (240, 300))


def test_each_fight_has_its_close_up():
    game = Game("ajax 0105; hector 0106; thoas 1412; pirus 1413; sinon 0801")
    _, left, right = page(game).pictures
    assert {line.partition(",")[0] for line in details(in_view(left)) if "Class" in line} == {"Ajax", "Hector"}
    assert {line.partition(",")[0] for line in details(in_view(right)) if "Class" in line} == {"Thoas", "Pirus"}
    assert left.width == right.width < 1.4 * 390


def test_every_reader_gets_the_same_board_and_no_stamp_is_used_once():
    rules, turns = random_turns(1, 0, 10)
    for _, table, state in turns[::3]:
        seen = {
            rules.present(rules.view(state, seat), table.seen_by(seat)).pictures[:1] for seat in (GREEKS, TROJANS, None)
        }
        (pictures,) = seen
        assert not any(stamp.once for stamp in pictures[0].stamps)


@pytest.mark.parametrize("width", [12, 34])
def test_a_moderator_s_map_and_roster_are_drawn(width):
    roster = HEROES + "greeks,Ædelred d'Anjou-sur-la-Mer,,3,30,30,30,30\n"
    rules = TrojanWar(make_setup(TrojanWar.spec, files=FILES | {"map": map_file(width), "heroes": roster}))
    game = Game(rules=rules).play().play()
    board, *close_ups = page(game).pictures
    texts = {text.text for text in ElementTree.fromstring(picture_svg(board)).iter("{http://www.w3.org/2000/svg}text")}
    assert {"0101", f"{width}17", "Ajax the", "Lesser"} <= texts
    assert all(stamp.x + stamp.width <= board.width and stamp.x >= 0 for stamp in board.stamps)
    assert all(0 <= near.x <= board.width - near.width for near in close_ups)


def test_the_pictures_of_one_mail_are_small_enough(tmp_path):
    game = Game(rules=TrojanWar(make_setup(TrojanWar.spec))).play().play().play("rest attack", then=4)
    pictures = page(game).pictures
    assert len(pictures) > 1
    assert sum(len(picture_png(picture, tmp_path)) for picture in pictures) < 400_000


@pytest.mark.parametrize("scenario", [1, 8])
def test_fuzz_the_replay_has_every_move_and_blow_and_ends_on_the_next_position(scenario):
    for seed in range(FUZZ):
        rules, turns = random_turns(scenario, seed, 10 if FUZZ == 1 else 30)
        for before, table, after in turns:
            events = table.seen_by(None)
            frames = list(rules.replay(rules.view(before, None), events))
            assert len(frames) >= sum(isinstance(event, Moved | Blow) for event in events)
            board = rules.present(rules.view(after, None), []).pictures[0]
            assert details(frames[-1].board.stamps) == details(board.stamps)


def test_the_replay_shows_a_blow_before_its_outcome():
    game = Game("ajax 0508; pirus 0509")
    before = game.rules.view(game.state, None)
    events = game.play("Ajax attack Pirus x1", STUN, MISS).table.seen_by(None)
    attack, reply = [frame for frame in game.rules.replay(before, events) if "odds" in frame.caption]
    assert attack.caption == "Ajax attacks Pirus. 8 v 4, odds +4, die 3: Stun."
    assert reply.caption.endswith("Pirus is Stunned at 0509.")
    assert ["Stunned" in " ".join(details(frame.board.stamps)) for frame in (attack, reply)] == [False, True]


def test_close_ups_cover_a_front_as_wide_as_the_map():
    greeks, trojans = ("ajax", "thoas", "sinon", "nireus", "teucer"), ("hector", "pirus", "asius", "coon", "paris")
    pairs = zip(greeks, trojans, (1, 5, 7, 8, 14), strict=True)
    game = Game(";".join(f"{greek} {column}08; {trojan} {column}09" for greek, trojan, column in pairs))
    _, *close_ups = page(game).pictures
    for hero in game.battle.in_play(GREEKS) + game.battle.in_play(TROJANS):
        x, y = centre(hero.hex)
        assert any(36 <= x - near.x <= near.width - 36 and 0 < y - near.y < near.height for near in close_ups)


def test_after_the_set_up_a_battle_needs_no_new_raster():
    rules, turns = random_turns(1, 0, 10)
    opening = rules.present(rules.view(turns[0][0], None), []).pictures[0]
    known = {stamp.svg for stamp in opening.stamps}
    for _, table, state in turns[2:]:
        board = rules.present(rules.view(state, None), table.seen_by(None)).pictures[0]
        assert {stamp.svg for stamp in board.stamps[1:]} <= known


def window(picture):
    return Window.around(map(int, re.findall(r"\d{4}", picture.caption)))


def test_fuzz_close_ups_show_every_death_and_wound_and_never_repeat():
    shown = 0
    for seed in range(FUZZ):
        rules, turns = random_turns(1, seed, 10)
        for _, table, state in turns[2:]:
            events = table.seen_by(state.side)
            windows = list(map(window, rules.present(rules.view(state, state.side), events).short.pictures[1:]))
            assert not any(one.overlaps(other) for one, other in combinations(windows, 2))
            for harm in (event for event in events if isinstance(event, Harmed) and event.after >= WOUNDED):
                assert any(each.shows(harm.hex) for each in windows)
                shown += 1
    assert shown


def test_a_close_up_shows_the_reader_s_hurt_hero_far_from_the_fight():
    game = Game("ajax 0105; hector 0106; thoas 1312 wounded")
    shows = {
        side: any(window(near).shows(1312) for near in page(game, side).pictures[1:]) for side in (GREEKS, TROJANS)
    }
    assert shows == {GREEKS: True, TROJANS: False}


def test_the_short_report_s_board_is_cropped_to_the_armies():
    report = page(Game("ajax 0508; hector 0710"))
    whole, cropped = report.pictures[0], report.short.pictures[0]
    assert cropped.width * cropped.height < whole.width * whole.height / 4
    assert {line.partition(",")[0] for line in details(in_view(cropped)) if "Class" in line} == {"Ajax", "Hector"}


def test_a_draft_is_drawn_as_it_would_stand():
    game = Game("ajax 0505; hector 0509")
    draft, _ = game.rules.sketch(game.view, game.rules.parse(game.view, ["Ajax 0508", "Ajax attack Hector"], ()))
    assert "Ajax, Greek, Class III, at 0508. Attack 8, defence 9, moves 6 on foot." in details(draft.stamps)
    assert drawn(draft, arrows.battleground(False))
    assert game["ajax"].hex == 505


def test_a_set_up_is_drawn_with_those_who_take_their_stock_places():
    game = Game()
    orders = game.read("Ajax 0505" if game.state.side is GREEKS else "Hector 0513")
    draft, *_ = game.rules.sketch(game.view, game.rules.parse(game.view, orders, ()))
    placed = {line for line in details(draft.stamps) if re.search(r", (Greek|Trojan), Class", line)}
    assert len(placed) == len(game.battle.those(game.state.side, Where.MUSTERED))


def test_a_question_s_close_up_rings_its_hexes_in_mid_turn():
    game = Game("ajax 0505; hector 0509")
    before = game.view
    events = game.play("Ajax attack Hector x1", PANIC, MISS).table.seen_by(None)
    so_far = events[: next(at for at, event in enumerate(events) if isinstance(event, Harmed)) + 1]
    asked = Question("trojans", "retreat", "hector", "", (Choice("0510", ""), Choice("0410", "")), "0510")
    (picture,) = sketches.question(before, so_far, asked)
    assert len(drawn(picture, arrows.choice_ring())) == 2
    told = "Hector, Trojan, Class III, at 0509. Attack 9, defence 6, moves 8 on foot. Panicked."
    assert told in details(in_view(picture))
