import os
from random import Random

import pytest

from pbem.engine import RANDOM, Query
from tests.trojan_war.field import Game
from tests.trojan_war.presentation.pages import lines, random_turns

FUZZ = int(os.environ.get("PBEM_FUZZ", "1"))

FIELD = "ajax 0508; teucer 0505; sinon 0101; thoas 0308 stunned; hector 0509; pirus 0709 wounded; asius 0909 killed"


def answer(query, words):
    game = Game(FIELD)
    page = game.rules.look_up(game.view, game.rules.parse(game.view, (), ()), query, words)
    return page and lines(*page.sections)


@pytest.mark.parametrize(
    ("query", "words", "line"),
    [
        (Query.WHERE, "Hector", "Hector is at 0509, Normal."),
        (Query.WHERE, "hectr", "Hector is at 0509, Normal."),
        (Query.WHERE, "Asius", "Asius is dead. His body: Asius (Trojan) 0909."),
        (Query.WHERE, "Achilles", "Achilles takes no part in this battle."),
        (Query.WHERE, "ajax the lesser", "Ajax the Lesser takes no part in this battle."),
        (Query.ALIVE, "", "Wounded, on foot: Pirus 0709"),
        (Query.REACH, "Hector", "Ajax (0508) attacks from where he stands"),
        (Query.REACH, "Sinon", "Nobody, as things stand."),
        (Query.ODDS, "Ajax against Pirus", "Pirus at +6: 2 in 6 hurt, 2 kill; no reply."),
        (Query.ODDS, "Teucer Pirus", "Teucer (0505) moves, and shoots"),
        (Query.ODDS, "Sinon on Hector", "Sinon can't reach him this turn. If he could:"),
        (Query.ODDS, "Thoas Hector", "There can be no attack. Thoas is Stunned."),
    ],
)
def test_a_question_is_answered_from_the_position(query, words, line):
    assert line in answer(query, words)


def test_those_who_cannot_reach_him_are_not_listed():
    assert not [line for line in answer(Query.REACH, "Hector") if line.startswith(("Sinon", "Thoas"))]


@pytest.mark.parametrize("words", ["the pub", "possible Ajax attack Hector", "Ajax 0608"])
def test_other_words_are_no_question(words):
    assert answer(Query.WHERE, words) is None


@pytest.mark.parametrize("scenario", [1, 8] if FUZZ == 1 else [*range(1, 12), "campaign"])
def test_fuzz_any_question_has_an_answer_and_any_draft_a_picture(scenario):
    rules, turns = random_turns(scenario, 0, 10 if FUZZ == 1 else 40)
    rng = Random(0)
    for state, _, _ in turns:
        view = rules.view(state, state.side)
        nothing, call = rules.parse(view, (), ()), view.components.call
        for query in Query:
            words = " ".join(call[id] for id in rng.sample(sorted(call), rng.randint(0, 2)))
            assert all(section.title for section in rules.look_up(view, nothing, query, words).sections)
        orders = rules.parse(view, rules.suggest(view, nothing, RANDOM, rng), ())
        assert rules.sketch(view, orders)
