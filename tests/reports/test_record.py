"""A finished game's record.json, and `pbem verify --file`."""

import json

import pytest

from pbem.kit.registry import find_ruleset, ruleset_names
from pbem.kit.setups import make_setup
from pbem.reports.record import is_record, read_record, replay_record
from pbem.store.records import Phase


@pytest.fixture
def record(hosting):
    hosting.new(turns=5)
    hosting.update()
    return json.loads(hosting.read("record.json"))


def replayed(record):
    return replay_record(read_record(json.dumps(record).encode()))


def test_a_finished_game_replays(record):
    result = replayed(record)
    assert (result.reproduced, result.failures, result.caveats) == (6, [], [])


def test_there_is_a_record_only_while_the_game_is_over(record, hosting):
    hosting.roll_back(to=3)
    hosting.update()
    assert "games/derby/record.json" not in hosting.files()


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (lambda game: game["dice"]["turns"][2]["rolls"][0].__setitem__(3, 9), "Turn 2: the d6"),
        (lambda game: [turn.update(rolls=[], tally="") for turn in game["dice"]["turns"]], "differs in the dice"),
        (lambda game: game["turns"][3]["events"][0].update(to=99), "Turn 3: a replay differs in the events"),
        (lambda game: game["turns"][3]["events"][0].update(to="far"), "one that this game doesn't know"),
        (lambda game: game["turns"][3]["scores"].update(red=99), "differs in the score"),
        (lambda game: game["turns"][3].update(setup="other"), "whether it can be played"),
        (lambda game: game["position"]["at"].update(red=99), "another position"),
        (lambda game: game.update(winner="white"), "another result"),
        (lambda game: next(iter(game["setups"].values()))["seats"].append("blue"), "set-up can't be played"),
        (lambda game: game["turns"].pop(), "don't go together"),
        (lambda game: (game["turns"].pop(), game["dice"]["turns"].pop()), "another result"),
    ],
)
def test_an_altered_record_fails(record, tamper, complaint):
    tamper(record)
    assert complaint in " ".join(replayed(record).failures)


def test_a_false_ending_is_not_repeated_as_true(record):
    record["ending"] = "The Whites win."
    result = replayed(record)
    assert result.ending == "The Reds take the prize."
    assert result.caveats == ['Believe that ending, and not the words in the record: "The Whites win."']


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_on_windows_is_read(record, encoding):
    data = json.dumps(record).encode(encoding)
    assert is_record(data)
    assert replay_record(read_record(data)).reproduced == 6


def test_the_replay_says_how_the_game_was_set_up_and_refuses_an_option_that_it_lacks(hosting):
    hosting.new(turns=1, ruleset="salamis", setup=make_setup(find_ruleset("salamis").spec), predictable=True)
    hosting.change(phase=Phase.OVER)
    hosting.update()
    text = hosting.read("record.json")
    result = replayed(json.loads(text))
    assert "Each ship has its own nine men" in result.settings
    assert "from a chosen seed" in result.caveats[0]
    assert 'white_die can\'t be "d7"' in replayed(json.loads(text.replace('"d6"', '"d7"'))).failures[0]


@pytest.mark.parametrize("name", ruleset_names())
def test_every_installed_game_replays_from_its_record(hosting, name):
    hosting.new(turns=3, ruleset=name, setup=make_setup(find_ruleset(name).spec))
    hosting.change(phase=Phase.OVER)
    hosting.update()
    result = replayed(json.loads(hosting.read("record.json")))
    assert (result.reproduced, result.failures) == (4, [])


def test_the_command_takes_the_record_of_a_game_by_mail_which_holds_nothing_private(game):
    game.ann.reply("tell south Meet me at dawn\nok")
    position = json.loads(game.pbem("show", "g", "--state"))
    position["wounds"]["north"] += 1
    game.pbem("adjust", "g", game.file(json.dumps(position)), "--reason", "A slip", "--yes")
    game.tick()
    game.play(1)
    game.pbem("end", "g", "--reason", "Ask mod@example.org", "--yes")
    game.tick()
    file = game.home.archive / "games/g/record.json"
    codes = [mail.code for mail in (*game.ann.mails, *game.bob.mails)]
    for private in ("@", "dawn", game.game().chains[0].seed.hex(), *codes):
        assert private not in file.read_text()
    said = game.pbem("verify", "--file", file)
    assert "3 records reproduced" in said
    assert "the moderator adjusted the position" in said
    assert "not by the rules" in said
    assert "Download record.json again" in game.pbem("verify", "--file", game.file(file.read_text()[:99]), code=1)
    assert "pbem dice FILE" in game.pbem("verify", "--file", file.with_name("dice.json"), code=1)
