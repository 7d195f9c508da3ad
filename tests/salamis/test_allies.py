import re

import pytest

from pbem.engine import Outcome
from tests.harness import Host

ALLIES = "Your allies' orders"


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path / "home") as host:
        host.init()
        host.new("salamis", "g", corinth="Bob <bob@example.org>", sparta="Ann <ann@example.org>", athens1="computer")
        yield host


def test_check_shows_the_allies_drafts_and_warns_of_a_clash(host):
    host.bob.reply("C1 attack P14\nthen hold 3 rounds")
    answer = host.ann.reply("S2 attack P14\ncheck")
    assert "The computer (Athens 1): A" in answer
    assert re.search(r"Bob \(Corinth\): C1 .*P14", answer.text)
    assert "Clash: your S2 goes for P14 too. C1 moves first, and may leave nothing for S2." in answer
    assert "hold 3" not in answer


def test_an_ally_who_has_not_written_is_not_guessed_at(host):
    assert "Bob (Corinth): No orders yet." in host.ann.latest().section(ALLIES)


def test_the_welcome_mentions_say(host):
    assert 'begin a line with "say"' in host.ann.latest()


def test_the_best_captain_is_named(host):
    game = host.game()
    game.outcome = Outcome("greeks", "The Greeks win. Best captain: Sparta.")
    host.store.games.put(game)
    assert "Best captain: Ann (Sparta)." in host.ann.reply("status")


def test_a_captain_s_questions_are_answered(host):
    answers = [
        ("where is P14?", "P14 is on "),
        ("Where's the king", "It guards Xerxes"),
        ("which ships are left?", "Persia: P"),
        ("who can reach P14?", "away: in reach."),
        ("odds S2 P14", "S2 (Sparta): win 73.1%"),
    ]
    for question, words in answers:
        assert words in host.ann.reply(question).text.partition("Your move")[0], question
