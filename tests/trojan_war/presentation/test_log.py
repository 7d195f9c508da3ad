import pytest

from pbem_trojan_war.presentation.log import log, tell
from pbem_trojan_war.presentation.story import story
from pbem_trojan_war.rules.box.terms import God, Result, Where
from pbem_trojan_war.rules.position import events as ev
from pbem_trojan_war.rules.position.state import Record, Verdict
from tests.trojan_war.field import GREEKS, KILL, MISS, NORMAL, PANICKED, STUN, STUNNED, TROJANS, Game, ruleset
from tests.trojan_war.presentation.pages import lines, page

CARDS = ruleset().components.cards
RECORD = Record(3, "The Battle at the Ships", 10, {GREEKS: 41, TROJANS: 8}, (), 0)
TOLD = [
    (ev.BattleBegan(2, "The Short Battle", TROJANS), "The Short Battle begins."),
    (ev.Drew(GREEKS, (God.HEAL, God.MIST)), "You draw Heal and Mist."),
    (ev.Deployed(GREEKS, {"ajax": 505}, (505, 506)), "The Greeks set up 1 hero and 2 chariots."),
    (ev.TurnBegan(3, TROJANS), "Game-Turn 3, Trojans."),
    (ev.RallyRolled("thoas", STUNNED, 3, 4, True, "ajax", 2), "Thoas rallies: die 3+2 (Ajax), needing 4."),
    (ev.RallyRolled("thoas", PANICKED, 4, 5, False), "Thoas stays Panicked: die 4, needing 5."),
    (ev.RallyBarred("thoas", "an enemy is next to him"), "Thoas can't rally: an enemy is next to him."),
    (ev.GodRolled("ajax", God.FIGHTS, 2, False), "Ajax loses A God Fights: die 2."),
    (ev.GodPlayed(GREEKS, God.STRENGTH, "ajax", True), "The Greeks play Strength & Courage (free) on Ajax."),
    (
        ev.GodPlayed(GREEKS, God.DEFLECT, "ajax", result=Result.MISS),
        "The Greeks play Deflect Weapon on Ajax: Miss instead.",
    ),
    (ev.GodLeft("ajax", God.MIST), "Ajax loses Mist."),
    (ev.Moved("ajax", (505, 506, 507), chariots=1, passenger="thoas"), "Ajax rides 0505 to 0507 with Thoas."),
    (ev.Moved("ajax", (505, 506), ev.Pace.RETREAT, body="paris"), "Ajax retreats 0505 to 0506 with the body of Paris."),
    (ev.Drove(TROJANS, (510, 511)), "A Trojan chariot goes 0510 to 0511."),
    (ev.BodyTaken("ajax", "paris", 505), "Ajax lifts the body of Paris at 0505."),
    (ev.BodyDropped("ajax", "paris", 505), "Ajax drops the body of Paris at 0505."),
    (
        ev.Blow("paris", "ajax", ev.Stroke.BOW, 510, 508, 8, 7, 1, 4, -1, Result.STUN),
        "Paris shoots at Ajax.\n7+1 v 9-2, odds +1, die 4-1: Stun.",
    ),
    (ev.Harmed("ajax", STUNNED, PANICKED, 505), "Ajax is Panicked at 0505 (was Stunned)."),
    (ev.ChariotLost(GREEKS, 505, "ajax"), "Ajax loses a chariot at 0505."),
    (ev.ChariotsTaken("ajax", 505, 2), "Ajax captures 2 chariots at 0505."),
    (ev.Entered("gra", 201, Where.RESERVE), "Gra, a replacement, enters at 0201."),
    (ev.Left("paris", 201, Where.CAPTURED, "ajax"), "The body of Paris is captured at 0201."),
    (ev.Left("ajax", 0, Where.EVACUATED), "Ajax is evacuated."),
    (ev.Scored(GREEKS, 27, ev.Deed.WOUND, "hector"), "Greeks +13.5 for wounding Hector."),
    (ev.Scored(GREEKS, -10, ev.Deed.IDLENESS, "patroclus"), "Greeks -5 as Patroclus made no attack."),
    (ev.ShipBurnt("hector", 201), "Hector burns the ship at 0201."),
    (ev.SeaWallFell(), "The Trojans tear down the Sea Wall."),
    (ev.Omen("Zeus' Decree", "Zeus is silent.", 2), "Zeus' Decree, die 2: Zeus is silent."),
    (ev.Skipped("Ajax attack Paris", "Paris is dead."), '"Ajax attack Paris" is skipped.\nParis is dead.'),
    (ev.BattleEnded(RECORD), "Battle 3 is over: Greeks 20.5, Trojans 4."),
    (ev.BattleEnded(RECORD, Verdict(GREEKS, "The Greeks win.")), "The Greeks win."),
]


def test_every_kind_of_event_is_among_those_told():
    assert {type(event) for event, _ in TOLD} == set(ev.EVENTS) - {ev.Explained}


@pytest.mark.parametrize(("event", "words"), TOLD)
def test_an_event_is_told_by_itself(event, words):
    assert tell(CARDS, event) == words
    (section,) = log(CARDS, [event, ev.SeaWallFell()])
    assert words.splitlines()[-1].rstrip(".") in "\n".join((section.title, *lines(section)))
    assert all(story(CARDS, [event]))


def test_every_stroke_deed_god_and_way_of_leaving_has_its_own_words():
    events = [
        *(ev.Blow("paris", "ajax", stroke, 510, 508, 7, 9, -2, 1, 0, Result.MISS) for stroke in ev.Stroke),
        *(ev.Scored(GREEKS, 2, deed, "paris") for deed in ev.Deed),
        *(ev.Left("ajax", 201, where) for where in (Where.EVACUATED, Where.RETURNING, Where.REMOVED, Where.ABSENT)),
    ]
    assert len({tell(CARDS, event) for event in events}) == len(events)
    assert len({story(CARDS, [ev.GodPlayed(GREEKS, god, "ajax")]) for god in God}) == len(God)


def test_all_that_comes_of_an_attack_is_set_under_it():
    game = Game("ajax 0508 fights; pirus 0509").play("Ajax attack Pirus x1", KILL - 2, STUN, then=6)
    attack = next(item for item in page(game).log[0].items if item.text == "Ajax attacks Pirus.")
    assert attack.details[:3] == (
        "8 v 4, odds +4, die 4+2: Kill.",
        "Reply: 5 v 9+2, odds -5, die 3: Stun.",
        "Pirus is Killed at 0509.",
    )
    assert "Greeks +5 for killing Pirus." in attack.details


def test_several_turns_each_have_a_heading():
    game = Game("ajax 0508; hector 0512 stunned").play("Ajax 0507")
    events = game.table.seen_by(None) + game.play("Hector 0513").table.seen_by(None)
    assert [section.title for section in log(CARDS, events)] == ["Log: the Greek turn", "Log: Game-Turn 2, Trojans"]


def test_a_skipped_line_is_explained_to_its_owner_alone():
    game = Game("ajax 0508; diomedes 0608; pirus 0609")
    game.play("Ajax attack Pirus, stay; Diomedes attack Pirus", KILL, MISS)
    assert game["diomedes"].condition is NORMAL
    own, other = page(game, GREEKS), page(game, TROJANS)
    assert '"Diomedes attack Pirus" was skipped. Pirus is dead.' in lines(*own.sections)
    assert "Pirus is dead." in lines(*own.log)
    assert "Pirus is dead." not in lines(*other.sections, *other.log)
