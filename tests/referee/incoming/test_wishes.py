"""What "new" makes of its words."""

import pytest


def seated(host, name):
    places = host.store.places.all(game=name)
    return {place.seat: "person" if place.person else place.strength for place in places}


@pytest.mark.parametrize(
    ("words", "north"),
    [
        ("turns 400, I play the South against the novice", "novice"),
        ("as South", "computer"),
        ("against the novice as the South", "novice"),
        ("strength=novice, I’d like to play South", "novice"),
        ("south=me strength novice", "novice"),
        ("I play South against bob@example.org", "person"),
    ],
)
def test_a_seat_and_a_strength_are_understood(game, master, words, north):
    game.ann.post(f"new duel n {words}")
    game.tick()
    assert seated(game, "n") == {"north": north, "south": "person"}
    assert game.store.places.get("n", "south").person == game.store.person_at("ann@example.org").id


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("duel n hard", "strengths are novice, computer and master"),
        ("duel n strength=hard", "strengths are novice, computer and master"),
        ("duel n hard computer", "strengths are novice, computer and master"),
        ("salamis n master", "Salamis has no strengths"),
        ("salamis n against the master", "Salamis has no strengths"),
        ("duel n south cat@example.org", "write south=me"),
        ("duel n turns 7 cat@example.org", "one of 12, 4 or 400"),
        ("duel n, I am in a hurry, against the novice", "no game was started"),
        ("duel n quick one against the novice", 'make out "n quick one"'),
        ("duel n cat@example.org as South", "south=me or south=cat@example.org"),
        ("duel n as South south=novice", "two players for south"),
        ("duel n cat@example.org strength=novice", "No seat is left for the novice"),
    ],
)
def test_words_that_cannot_be_placed_start_no_game(game, master, words, reason):
    assert reason in game.ann.reply(f"new {words}")
    assert game.store.games.names() == ["g"]


def test_plain_words_still_make_one_name(game):
    game.ann.post("new duel the big game I cat@example.org")
    game.tick()
    assert "the-big-game-i" in game.store.games.names()


def test_a_name_that_may_be_a_wish_is_pointed_out(game):
    game.ann.post("new duel south")
    game.tick()
    assert any("only for the name of the game. To choose your seat" in mail for mail in game.ann.news())
