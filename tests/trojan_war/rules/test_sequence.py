import pytest

from pbem_trojan_war.rules.box.terms import God, Where
from pbem_trojan_war.rules.position.events import RallyRolled
from tests.trojan_war.field import GREEKS, KILL, STUNNED, TROJANS, Game


def test_a_scenario_takes_one_mail_to_set_up_and_one_for_each_turn():
    game, labels = Game(), []
    while not game.outcome:
        labels.append(game.rules.status(game.state).label)
        game.play()
    assert labels[:4] == ["Set-up, Greeks", "Set-up, Trojans", "Game-Turn 1, Greeks", "Game-Turn 1, Trojans"]
    assert len(labels) == 18 and labels[-1] == "Game-Turn 8, Trojans"


def test_only_the_first_players_first_rally_phase_is_skipped():
    game = Game().play()
    game["ajax"].condition = game["hector"].condition = STUNNED
    assert not game.play().events(RallyRolled)
    assert [event.hero for event in game.play().events(RallyRolled)] == ["hector"]


def test_the_status_gives_points_and_deaths():
    game = Game("ajax 0508; hector 0608").play("Ajax attack Hector", KILL)
    status = game.rules.status(game.state)
    assert (status.scores, status.losses) == ({"greeks": 27, "trojans": 4}, {"greeks": 0, "trojans": 1})


@pytest.mark.parametrize("scenario", [1, 2])
def test_the_stock_set_up_is_unstacked_and_legal_with_fifteen_chariots(scenario):
    game = Game(scenario=scenario).play().play()
    battle = game.battle
    for side in (GREEKS, TROJANS):
        hexes = [hero.hex for hero in battle.in_play(side)]
        area = (battle.board.rear if scenario == 1 else battle.board.within)[side]
        assert len(set(hexes)) == len(hexes) and area.issuperset(hexes + game.army(side).chariots)
        assert len(game.army(side).chariots) == 15


def test_single_lines_amend_the_set_up():
    game = Game().play("place Ajax 0106 on foot; Sinon 0201 chariot; place Thoas 0201; place 2 chariots 1402")
    chariots = game.army(GREEKS).chariots
    assert [game[id].hex for id in ("ajax", "sinon", "thoas")] == [106, 201, 201]
    assert [chariots.count(hex) for hex in (106, 201, 1402)] == [0, 1, 2] and len(chariots) == 15


@pytest.mark.parametrize(
    ("orders", "error"),
    [
        ("place Ajax 0507", "outside your set-up area. The nearest free hex is 0506"),
        ("place 2 chariots 0507", "outside your set-up area"),
        ("place 9 chariots 0505; place 7 chariots 0506", "only 15"),
        ("place Achilles 0505", "does not set up"),
        ("place Gra 0505", "in reserve"),
        ("place 15 chariots 0505; place Ajax 0506 chariot", "only 15"),
        ("Ajax attack Hector", "sets up your army"),
        ("horse Ajax", "not inside Troy"),
        ("palladium Odysseus", "only in a campaign"),
    ],
)
def test_a_wrong_set_up_is_refused(orders, error):
    assert error in Game().fault(orders)


def test_the_owner_picks_his_replacement_heroes():
    game = Game(scenario=4).play("place Grm 0502; field Grm for Gra")
    assert (game["grm"].hex, game["gra"].where) == (502, Where.RESERVE)
    for swap in ("field Achilles for Gra", "field Grm for Ajax"):
        assert "can't take the place" in Game(scenario=4).fault(swap)


def test_out_of_turn_only_standing_orders_are_taken():
    game = Game("ajax 0508; hector 0608")
    view = game.rules.view(game.state, "trojans")
    faults = game.rules.preview(view, game.rules.parse(view, ["Hector to 0708", "Hector retreat never"], ())).faults
    assert [fault.line for fault in faults] == ["Hector to 0708"]


@pytest.mark.parametrize(
    ("hero", "change", "fault"),
    [
        ("ajax", {"hex": 608}, "Both sides"),
        ("ajax", {"hex": 9999}, "hex of the map"),
        ("ajax", {"carrying": "hector"}, "can carry only"),
        ("ajax", {"where": Where.CAPTURED, "hex": 0}, "both Normal"),
        ("thoas", {"gods": (God.MIST,)}, "god counter"),
    ],
)
def test_the_audit_finds_an_impossible_position(hero, change, fault):
    game = Game("ajax 0508; hector 0608")
    for field, value in change.items():
        setattr(game[hero], field, value)
    assert fault in " ".join(game.rules.audit(game.state))


def test_the_rules_are_those_of_the_game_as_set_up():
    titles = [section.title for section in Game(scenario=3).rules.rules()]
    assert "Scenario 3: The Battle at the Ships" in titles and "The campaign" not in titles
    assert Game(scenario="campaign").rules.rules()[-1].title == "The campaign"
