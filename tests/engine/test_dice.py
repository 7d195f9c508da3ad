import hashlib
import hmac
from collections import Counter

import pytest

from pbem.engine import Choice, Question, Table
from pbem.engine.dice import Chain, commitment, face, keyed
from pbem.engine.table import Suspended

CHAIN = Chain.from_text("seed")


def table(**options):
    return Table(keyed(b"open"), keyed(b"hidden"), **options)


def test_each_key_hashes_to_the_one_before_and_the_first_to_the_commitment():
    assert commitment(CHAIN.key(0)) == CHAIN.end
    assert all(commitment(CHAIN.key(turn + 1)) == CHAIN.key(turn) for turn in range(CHAIN.last_turn))


def test_a_used_up_chain_has_an_unrelated_successor():
    following = CHAIN.successor()
    assert following.first_turn == CHAIN.last_turn + 1
    assert following.end != CHAIN.key(CHAIN.last_turn)
    with pytest.raises(ValueError, match="outside the chain"):
        CHAIN.key(following.first_turn)


def test_a_roll_is_the_hmac_of_key_label_and_count():
    number = int.from_bytes(hmac.new(b"key", b"attack/ajax#2#0", hashlib.sha256).digest()[:4], "big")
    assert face(b"key", "attack/ajax", 2, 6) == number % 6 + 1


def test_rejection_keeps_even_a_huge_die_fair():
    """A bare remainder would land in the lowest third half the time."""
    thirds = Counter((face(b"key", "x", count, 3 * 2**30) - 1) // 2**30 for count in range(3000))
    assert all(900 < thirds[third] < 1100 for third in range(3))


def test_a_roll_does_not_depend_on_rolls_under_other_labels():
    one, other = table(), table()
    one.roll(1000, "attack", "paris")
    assert [one.roll(1000, "attack", "ajax") for _ in "12"] == [other.roll(1000, "attack", "ajax") for _ in "12"]
    assert one.rolls[1].face != one.rolls[2].face


def test_hidden_draws_use_their_own_key_and_stay_out_of_the_rolls():
    secret = table()
    assert secret.draw(10**6, "x") == face(b"hidden", "x", 0, 10**6) and not secret.rolls


def question(**answers):
    return Question("north", "retreat", "ajax", "Retreat?", tuple(Choice(id, id) for id in "abcd"), "a", **answers)


@pytest.mark.parametrize(
    ("replies", "given", "chosen", "source"),
    [
        ({}, {}, "a", "default"),
        ({}, {"standing": "b"}, "b", "standing"),
        ({}, {"standing": "b", "ordered": "c"}, "c", "orders"),
        ({}, {"standing": "b", "ordered": "gone"}, "b", "standing"),
        ({"north/retreat/ajax#0": "d"}, {"standing": "b", "ordered": "c"}, "d", "person"),
    ],
)
def test_a_question_is_answered_by_the_person_then_orders_then_standing_orders(replies, given, chosen, source):
    asking = table(replies=replies)
    assert (asking.ask(question(**given)), asking.answers[0].source) == (chosen, source)


def test_a_person_who_is_waited_for_suspends_the_turn():
    with pytest.raises(Suspended) as stop:
        table(waits_for=lambda question: question.pause).ask(question(standing="b", pause=True))
    assert (stop.value.id, stop.value.fallback) == ("north/retreat/ajax#0", "b")
