import itertools

import pytest

from pbem.host.tick import Tick
from pbem.referee.club import pairing
from pbem.store.club import Format
from tests.referee.club.season import NAMES, REST, STRIKE, Club, standings, table


@pytest.mark.parametrize("size", range(2, 12))
def test_in_a_round_robin_everyone_meets_everyone_once(size):
    entrants = range(1, size + 1)
    rounds = range(pairing.number_of_rounds(Format.ROUND_ROBIN, size))
    pairs = [pair for number in rounds for pair in pairing.round_robin(entrants, number) if pair[1]]
    assert sorted(tuple(sorted(pair)) for pair in pairs) == list(itertools.combinations(entrants, 2))


def test_the_top_seeds_get_the_byes_and_are_kept_apart():
    assert pairing.bracket([1, 2, 3, 4, 5]) == [(1, None), (4, 5), (2, None), (3, None)]


def test_a_knockout_with_a_bye_is_played_to_its_winner(short):
    club = Club(short, 3)
    club.found("cup", "--format=knockout")
    assert "ann has a bye" in short.ann.latest("cup: round 1")
    club.play_round()
    club.play_round()
    assert table(short, "cup") == [("ann", 2, 0, 0), ("bob", 2, 0, 2), ("cat", 0, 0, 2)]
    assert "ann wins" in short.cat.latest("the final table")


def test_points_break_a_level_pairing(short):
    club = Club(short, 2)
    club.found("cup", "--format=knockout")
    short.ann.post("spear strike\npass", club.report("ann", "cup-1-1a"))
    short.bob.post(STRIKE, club.report("bob", "cup-1-1b"))
    short.tick()
    short.bob.post(REST, club.report("bob", "cup-1-1a"))
    short.ann.post(REST, club.report("ann", "cup-1-1b"))
    short.tick()
    assert table(short, "cup") == [("bob", 1, 0, 1), ("ann", 1, 0, 1)]


def test_whoever_forfeits_both_games_of_a_round_is_withdrawn(short):
    short.configure(misses_allowed=1)
    short.pbem("tournament", "new", "spring", "--ruleset=duel", *(f"--player={n}@example.org" for n in NAMES[:3]))
    short.tick()
    Club(short, 3).play_turn(silent=["cat"])
    short.wait(96, every=12)
    assert [row["name"] for row in standings(short, "spring")["rows"] if row["withdrawn"]] == ["cat"]


def test_a_reopened_game_holds_the_tournament_open(short):
    club = Club(short, 2)
    club.found("spring")
    club.play_round()
    short.pbem("rollback", "spring-1-1a", 1, "--yes")
    short.tick()
    assert not standings(short, "spring")["over"]


def test_with_too_few_entries_it_is_called_off(host):
    host.pbem("tournament", "new", "spring", "--ruleset=duel", "--player=ann@example.org", "--entries=1d")
    host.wait(36, every=12)
    assert "too few entered" in host.ann.latest("called off")


def test_no_round_begins_in_a_holiday_which_ends_by_itself(game):
    game.pbem("pause", "--all", "--until", "8 January")
    game.pbem("tournament", "new", "cup", "--ruleset=duel", "--player=cat@example.org", "--player=dan@example.org")
    game.wait(24, every=12)
    assert game.store.games.running() == []
    game.wait(24, every=12)
    assert game.store.games.running() == ["g", "cup-1-1a", "cup-1-1b"]


def test_the_end_of_a_holiday_leaves_other_pauses_alone(game):
    game.pbem("pause", "g")
    game.pbem("pause", "--all")
    game.pbem("resume", "--all")
    assert game.status()["phase"] == "paused"


def test_only_members_may_enter(game):
    game.pbem("tournament", "new", "spring", "--ruleset=duel")
    assert "Only members may enter" in game.ann.reply("enter spring")


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["--ruleset=salamis"], "one against another"),
        (["--ruleset=duel", "--deadline=none"], "Without deadlines"),
        (["--ruleset=duel", "--set=turns=7"], "Use 12, 4 or 400"),
        (["--ruleset=duel", "--player=ann@example.org", "--player=ANN@example.org"], "already"),
    ],
)
def test_a_bad_tournament_is_refused_whole(host, arguments, error):
    assert error in host.pbem("tournament", "new", "spring", *arguments, code=2)
    assert not host.store.club.members.count()


def test_a_round_that_ends_as_the_holiday_does_is_followed_by_the_next(short):
    club = Club(short, 3)
    club.found("spring")
    club.play_turn()
    short.pbem("pause", "--all", "--until", "tomorrow")
    short.bob.post(STRIKE, club.report("bob", "spring-1-2b"))
    short.cat.post(REST, club.report("cat", "spring-1-2a"))
    short.wait(36, every=12)
    assert standings(short, "spring")["round"] == 2


@pytest.mark.parametrize("last_step", ["composed", "sent", "archived"])
def test_a_tick_that_dies_begins_no_round_twice(host, last_step):
    def die(step):
        if step == last_step:
            raise KeyboardInterrupt

    host.pbem("tournament", "new", "cup", "--ruleset=duel", "--player=ann@example.org", "--player=bob@example.org")
    with pytest.raises(KeyboardInterrupt):
        Tick(host.home, after_step=die).run()
    Tick(host.home).run()
    assert host.store.games.names() == ["cup-1-1a", "cup-1-1b"]
    assert sum("cup: round 1" in mail.subject for mail in host.ann.mails) == 1
    assert (host.home.archive / "club" / "tournament-cup.html").exists()


def test_whoever_is_knocked_out_stands_below_those_who_play_on(short):
    Club(short, 4).found("cup", "--format=knockout")
    short.pbem("tournament", "withdraw", "cup", "dan")
    short.tick()
    assert [row["rank"] for row in standings(short, "cup")["rows"]] == [1, 2, 2, 4]
    printed = " ".join(short.pbem("standings", "cup").split())
    assert "Withdrawn: dan." in printed
    assert "Score +/- 1 ann 2 2 0 0 2 0" in printed


def test_autopilot_is_refused_where_it_would_forfeit_the_game(short):
    short.pbem("tournament", "new", "spring", "--ruleset=duel", *(f"--player={n}@example.org" for n in NAMES[:2]))
    short.tick()
    assert "would forfeit the game" in short.ann.reply("autopilot", short.ann.latest("your move"))
    short.tick()
    assert not [mail for mail in short.bob.mails if "forfeited by" in mail]
