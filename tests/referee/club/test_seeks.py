import pytest


@pytest.fixture
def club(host):
    host.pbem("members", "add", "ann@example.org", "bob@example.org", "Dan <dan@example.org>")
    host.tick()
    return host


def test_a_seek_is_posted_and_listed_and_a_matching_one_starts_the_game(club):
    club.ann.reply("seek duel south turns=400")
    assert "duel-1: Duel, turns=400, 3 days a turn, with ann (South). Open: North" in club.bob.reply("seeks")
    assert "Your move" in club.bob.reply("seek duel")
    assert club.status("duel-1")["players"] == {"north": "bob@example.org", "south": "ann@example.org"}


@pytest.mark.parametrize("terms", ["turns=12", "north", "deadline=1d"])
def test_other_terms_post_another_seat(club, terms):
    club.ann.reply("seek duel turns=400")
    club.bob.reply(f"seek duel {terms}")
    assert [game.phase for game in club.store.games.all()] == ["forming", "forming"]


def test_nobody_takes_his_own_seat(club):
    club.ann.reply("seek duel")
    assert "You wait in duel-1 already" in club.ann.reply("seek duel")


def test_a_seek_lapses(club):
    club.ann.reply("seek duel")
    club.wait(15 * 24, every=24)
    assert "has lapsed" in club.ann.latest().subject
    assert club.store.games.names() == []


def test_a_seat_may_be_open_in_new(club):
    club.ann.reply("new duel one south=open")
    club.pbem("new", "duel", "two", "--seat=north=open", "--seat=south=dan@example.org")
    club.bob.reply("seek two")
    assert club.store.games.running() == ["two"]
    assert club.pbem("seeks").startswith("one: ")


@pytest.mark.parametrize("words", ["duel Eve", "with Eve", "big game"])
def test_a_word_that_may_be_a_player_starts_no_solo_game(club, words):
    assert "no game was started" in club.ann.reply(f"new duel {words}")
    assert club.store.games.names() == []


def test_a_member_is_invited_by_his_name(club):
    answer = club.ann.reply("new duel feud Dan")
    assert "invites you" in club.dan.latest("[feud]")
    assert "dan@" not in answer


def test_a_rematch_swaps_sides_even_if_both_ask(game):
    game.pbem("end", "g", "--yes")
    game.tick()
    for player in (game.ann, game.bob):
        player.post("rematch", player.latest("over"))
    game.tick()
    assert game.store.games.running() == ["duel-1"]
    assert game.status("duel-1")["players"] == {"north": "bob@example.org", "south": "ann@example.org"}


def test_a_game_started_from_another_has_a_mail_of_its_own(club):
    club.ann.reply("new duel one Dan")
    club.ann.post("new duel two south=open")
    club.tick()
    own = club.ann.latest("[two] Your new game")
    assert "The game begins when there is a player for South." in own
    assert "Your move" in club.ann.reply("begin", own)
