import pytest

from pbem.host.tick import Tick
from tests.referee.club.season import REST, STRIKE, Club, standings, table


@pytest.mark.long
def test_a_season_of_eight_with_a_late_player_a_withdrawal_and_a_rerun(short, monkeypatch):
    host, club = short, Club(short, 8)
    monkeypatch.setattr(Tick, "_archive", lambda tick: None)  # The games' own pages are slow, and tested elsewhere.
    host.configure(misses_allowed=1)
    host.pbem("members", "add", *(player.address for player in club.players.values()))
    host.pbem("tournament", "new", "spring", "--ruleset=duel", "--set=turns=2", "--seed=s", "--entries=1d")
    host.tick()
    for player in club.players.values():
        player.post("enter spring", player.latest("Entries are open"))
    host.wait(24, every=12)

    # Round 1: Bob is late against Gus, but within his grace.
    club.play_turn(silent=["bob"])
    host.wait(72, every=12)
    assert "Late" in host.bob.latest().subject
    club.play_round()

    # Round 2: Ann never moves first against Bob, and forfeits that game.
    forfeited, played = club.game_between("ann", "bob"), club.game_between("bob", "ann")
    club.play_turn(silent=["ann"])
    host.ann.post(STRIKE, club.report("ann", played))
    club.play_turn(silent=["ann"])
    host.wait(84, every=12)
    assert host.status(forfeited)["ending"] == "forfeit"

    # Round 3 is played out. In round 4 Dan withdraws, having beaten Eve and Gus.
    club.play_round()
    host.dan.post("withdraw from spring", host.dan.latest("spring: round 4"))
    host.tick()
    for _ in range(4):
        club.play_round()
    assert standings(host, "spring")["over"]
    assert ("cat", 10, 0, 4) in table(host, "spring")

    # Hal shows that he had struck against Cat, and she that she had rested.
    disputed = club.game_between("hal", "cat")
    host.pbem("rerun", disputed, 1, f"--orders=north={host.file(STRIKE)}", "--yes")
    host.pbem("rerun", disputed, 2, f"--orders=south={host.file(REST)}", "--yes")
    host.tick()

    assert table(host, "spring") == [
        ("bob", 13, 0, 1),
        ("ann", 13, 0, 1),
        ("cat", 9, 0, 5),
        ("eve", 6, 0, 8),
        ("fay", 6, 0, 8),
        ("dan", 4, 0, 10),
        ("hal", 3, 0, 11),
        ("gus", 2, 0, 12),
    ]
    bob, ann = standings(host, "spring")["rows"][:2]
    assert bob["points"] - bob["conceded"] > ann["points"] - ann["conceded"]
    assert "cat 14 9 0 5 9" in " ".join(club.players["hal"].latest("the corrected table").text.split())
    assert "bob wins" in (host.home.archive / "club" / "tournament-spring.html").read_text()
    assert "@example.org" not in host.archive_text()
