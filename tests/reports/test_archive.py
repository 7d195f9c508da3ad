import json
import re
import shutil
import sqlite3

import pytest
from selectolax.lexbor import LexborHTMLParser

from pbem.engine import Outcome
from pbem.reports.links import turn_path
from pbem.store.records import Note, Person, Phase, Place
from tests.reports.hosting import FIRST_RELEASE, START
from tests.reports.race import MARKUP, Race


def words(hosting, file):
    return " ".join(LexborHTMLParser(hosting.read(file)).body.text(separator=" ").split())


def inodes(hosting):
    return {name: (hosting.folder / name).stat().st_ino for name in hosting.files()}


def made_afresh(hosting):
    shutil.rmtree(hosting.folder)
    hosting.update()
    return hosting.files()


def pages(files):
    return {name: data for name, data in files.items() if not name.startswith("stamps")}


def test_a_turn_shows_its_story_board_orders_key_and_every_die(hosting):
    hosting.new()
    assert hosting.update() == {}
    page = LexborHTMLParser((hosting.folder / turn_path("derby", 2)).read_text("utf-8"))
    game, turn = hosting.store.games.get("derby"), hosting.store.turns.numbered("derby", 2)
    assert page.css_first("h1").text() == "Lap 2"
    assert page.css_first(".story").text() == f"red reaches {turn.status.scores['red']:g} {MARKUP}"
    assert len(page.css("figure use")) == 4
    assert [line.text() for line in page.css(".orders li")] == ["drive on", "drive on"]
    assert page.css_first(".key").text() == game.chains[0].key(2).hex()
    assert [int(die.text()) for die in page.css(".die")] == [roll.face for roll in turn.play.rolls]
    assert game.archive_from is None


def test_a_turn_is_called_only_by_its_game_s_name_for_it(hosting):
    hosting.new()
    hosting.store.log.put(Note(game="derby", turn=2, at=START, text="Ann: Well driven."))
    hosting.update()
    for file in ("index.html", "turn-2.html", "dice.html"):
        assert "Lap 2" in words(hosting, file)
        assert not re.search(r"[Tt]urn \d", words(hosting, file))


def test_the_card_and_the_game_s_page_tell_its_settings_in_words(hosting):
    hosting.new()
    hosting.update()
    assert "Laps: 5." in words(hosting, "index.html")
    assert "The Race. Laps: 5." in (hosting.folder / "index.html").read_text()


def test_an_ending_that_was_stored_without_its_winner_is_given_one(hosting):
    hosting.new()
    hosting.change(phase=Phase.OVER, outcome=Outcome("white", "Ann (Reds) resigned."))
    hosting.update()
    assert "Ann (Reds) resigned. White wins." in words(hosting, "index.html")


def test_the_end_adds_the_secrets_without_drawing_the_old_turns_again(hosting, monkeypatch):
    hosting.new(turns=4)
    hosting.update()
    hosting.play()
    replays, replay = [], Race.replay
    monkeypatch.setattr(Race, "replay", lambda *arguments: replays.append(1) or replay(*arguments))
    hosting.update()
    assert len(replays) == 1
    assert hosting.files() == made_afresh(hosting)


def test_the_end_mends_a_page_that_was_lost(hosting):
    hosting.new(turns=4)
    hosting.update()
    (hosting.folder / "games/derby/turn-1.html").unlink()
    hosting.play()
    hosting.update()
    assert hosting.files() == made_afresh(hosting)


def test_an_archive_of_the_first_release_keeps_its_addresses_and_is_brought_up_to_date(hosting):
    hosting.new()
    hosting.update()
    today = hosting.files()
    shutil.rmtree(hosting.folder)
    shutil.unpack_archive(FIRST_RELEASE, hosting.folder)
    addresses = set(hosting.files())
    hosting.update()
    assert addresses <= set(hosting.files())
    assert pages(hosting.files()) == pages(today)


def test_the_game_page_has_players_result_chart_and_turns_by_chapter(hosting):
    hosting.new(turns=5)
    hosting.update()
    page = LexborHTMLParser(hosting.read("index.html"))
    assert [name.text() for name in page.css(".players dd")] == ["Ann", "the computer"]
    assert page.css_first(".verdict").text() == "The Reds take the prize."
    assert [len(line.attributes["points"].split()) for line in page.css(".chart polyline")] == [6, 6]
    chapters = {group.css_first("summary").text(): len(group.css("li")) for group in page.css("details")}
    assert chapters == {"Heat 1 4 turns": 4, "Heat 2 2 turns": 2}


def test_the_guide_has_the_rules_the_orders_and_the_common_words(hosting):
    hosting.new()
    hosting.update()
    guide = words(hosting, "rules.html")
    assert "The course" in guide
    assert all(part in guide for part in ("Roll two dice", "always <what>", "always swerve", "Plays what was offered"))


@pytest.mark.parametrize("phase", [Phase.RUNNING, Phase.PAUSED, Phase.HELD])
def test_no_file_holds_a_secret_while_the_game_goes_on(hosting, phase):
    hosting.new(turns=4)
    hosting.change(phase=phase)
    hosting.update()
    chain = hosting.store.games.get("derby").chains[0]
    everything = b"".join(hosting.files().values()).decode()
    for secret in ("SECRET", "by default", "example.org", chain.seed.hex(), chain.hidden_key.hex(), chain.key(5).hex()):
        assert secret not in everything


def test_the_end_reveals_the_secrets_of_every_turn_but_never_the_seed(hosting):
    hosting.new()
    hosting.update()
    hosting.play(turns=3)
    hosting.update()
    chain = hosting.store.games.get("derby").chains[0]
    for secret in ("SECRET order", "SECRET standing", "SECRET omen", "SECRET-draw/red", "Yes (by default)"):
        assert secret in words(hosting, "turn-1.html")
    assert chain.hidden_key.hex() in hosting.read("dice.html")
    everything = b"".join(hosting.files().values()).decode()
    assert chain.seed.hex() not in everything and chain.key(6).hex() not in everything


def test_taking_back_the_end_hides_the_secrets_again(hosting):
    hosting.new(turns=5)
    hosting.update()
    hosting.roll_back(to=3)
    hosting.update()
    assert b"SECRET" not in b"".join(hosting.files().values())


def test_the_log_is_shown_as_text_and_addresses_are_cut_short(hosting):
    hosting.new()
    bob = hosting.store.people.put(Person(address="bob@example.org", name="bob@example.org"))
    hosting.store.places.put(Place(game="derby", seat="white", person=bob.id))
    hosting.store.log.put(Note(game="derby", turn=2, at=START, text=f"Ann: write to ann@example.org. {MARKUP}"))
    hosting.update()
    assert f"Ann: write to ann. {MARKUP}" in words(hosting, "index.html")
    for name, data in hosting.files().items():
        assert b"example.org" not in data
        assert not name.endswith(".html") or b"<script>alert" not in data


def test_an_unlisted_game_has_pages_but_nothing_leads_to_them(hosting):
    hosting.new()
    hosting.new("open")
    hosting.update()
    hosting.change(listed=False, archive_from=3)
    hosting.update()
    files = hosting.files()
    assert "games/derby/turn-2.html" in files and b"games/open/" in files["index.html"]
    assert not [name for name, data in files.items() if b"derby" in data and "derby" not in name]


def test_a_forming_game_has_no_turn_and_no_key(hosting):
    hosting.new(turns=None)
    assert hosting.update() == {}
    assert "Waiting for players" in hosting.read("index.html")
    assert json.loads(hosting.read("dice.json"))["turns"] == []
    assert not [name for name in hosting.files() if "turn-" in name]


def test_a_tick_writes_only_what_changed(hosting):
    hosting.new(turns=3)
    hosting.new("other")
    hosting.update()
    before = inodes(hosting)
    hosting.update(everything=True)
    assert inodes(hosting) == before
    hosting.play()
    hosting.update()
    changed = {name for name, inode in inodes(hosting).items() if before.get(name) != inode}
    own = "turn-3.html turn-4.html turn-4.js index.html replay.html dice.html dice.json turns.json"
    assert changed == {"index.html", "games.json", *(f"games/derby/{name}" for name in own.split())}


def test_a_late_turn_takes_no_more_queries_than_an_early_one(hosting):
    def queries_for_a_turn():
        hosting.update()
        hosting.play()
        asked = []
        hosting.store.db.conn.set_trace_callback(asked.append)
        hosting.update()
        hosting.store.db.conn.set_trace_callback(None)
        return len(asked)

    hosting.new(laps=99)
    early = queries_for_a_turn()
    hosting.play(turns=30)
    hosting.new("other")
    assert queries_for_a_turn() == early


def test_an_archive_built_turn_by_turn_equals_one_built_at_once(hosting):
    hosting.new(turns=None)
    for _ in range(5):
        hosting.update()
        hosting.play()
    hosting.update()
    assert hosting.files() == made_afresh(hosting)


def test_a_rollback_removes_the_pages_of_the_turns_taken_back(hosting):
    hosting.new(turns=4)
    hosting.update()
    hosting.roll_back(to=2)
    hosting.update()
    assert "Chain 2, from the turn to come" in hosting.read("dice.html")
    assert pages(hosting.files()) == pages(made_afresh(hosting))


def test_a_turn_played_again_or_adjusted_is_corrected_and_says_so(hosting):
    hosting.new()
    hosting.update()
    turn = hosting.store.turns.numbered("derby", 2)
    hosting.store.turns.supersede("derby", 2)
    turn.id, turn.adjusted = 0, b'{"turn": 2, "at": {"red": 777, "white": 1}}'
    hosting.store.turns.put(turn)
    hosting.change(archive_from=2)
    hosting.update()
    assert all(part in words(hosting, "turn-2.html") for part in ("red 777", "played again", "moderator adjusted"))


@pytest.mark.parametrize("file", ["games.json", "games/derby/turns.json", "games/derby/dice.json"])
@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_bytes(b'{"\xff')])
def test_a_lost_summary_is_made_again(hosting, file, damage):
    hosting.new()
    hosting.new("other")
    hosting.update()
    damage(hosting.folder / file)
    hosting.play()
    assert hosting.update() == {}
    assert hosting.files() == made_afresh(hosting)


def test_writing_everything_mends_any_file(hosting):
    hosting.new()
    hosting.update()
    whole = hosting.files()
    for name in whole:
        (hosting.folder / name).write_bytes(b"")
    hosting.update(everything=True)
    assert hosting.files() == whole


def test_one_failing_game_does_not_stop_the_others(hosting, monkeypatch):
    hosting.new("bad", laps=9)
    hosting.new("good")
    monkeypatch.setattr(Race, "rules", lambda self: [] if self.setup.options["laps"] == "5" else 1 / 0)
    assert hosting.update() == {"bad": "ZeroDivisionError: division by zero"}
    assert "games/good/turn-2.html" in hosting.files()
    assert hosting.store.games.unarchived() == ["bad"]


@pytest.mark.parametrize("error", [OSError("disk full"), sqlite3.OperationalError("disk full")])
def test_a_full_disk_is_no_fault_of_a_game_and_the_work_stays_marked(hosting, monkeypatch, error):
    def fail(*_, **__):
        raise error

    hosting.new()
    monkeypatch.setattr(hosting.store.log, "all", fail)
    with pytest.raises(type(error)):
        hosting.update()
    assert hosting.store.games.unarchived() == ["derby"]


def test_a_game_that_is_called_off_before_it_begins_leaves_the_archive(game):
    game.new("salamis", "never", sparta="cat@example.org", corinth="open")
    game.pbem("archive")
    assert "never" in (game.home.archive / "index.html").read_text()
    game.pbem("end", "never", "--yes")
    game.play(1)
    assert "never" not in (game.home.archive / "index.html").read_text()
    assert not (game.home.archive / "games/never").exists()


def test_finished_games_run_on_to_further_pages_of_the_index(hosting, monkeypatch):
    def links(file):
        page = LexborHTMLParser((hosting.folder / file).read_text("utf-8"))
        return [link.text() for link in page.css(".cards a")], [
            link.attributes["href"] for link in page.css(".pager a")
        ]

    monkeypatch.setattr("pbem.reports.archive.update.FINISHED_TO_A_PAGE", 2)
    for age, name in enumerate(["new", "old", "oldest", "running"]):
        hosting.new(name, turns=0, created=START - age)
        if name != "running":
            hosting.change(name, phase=Phase.OVER, outcome=Outcome(None, "Drawn."))
    hosting.update()
    assert links("index.html") == (["running", "new", "old"], ["finished-2.html"])
    assert links("finished-2.html") == (["oldest"], ["index.html"])
    hosting.change("oldest", listed=False, archive_from=1)
    hosting.update()
    assert not (hosting.folder / "finished-2.html").exists()
