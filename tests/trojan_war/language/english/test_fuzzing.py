import os
from random import Random

import pytest

from pbem.engine import Context, OrderError
from pbem.kit.english import SMALL_WORDS, phrases
from pbem_trojan_war.language import FORMS
from tests.trojan_war.field import Game, ruleset
from tests.trojan_war.language.english.speaking import POSITION, error, said


def test_no_ordinary_word_is_reported_as_an_unknown_hero(game):
    words = [word for listed in SMALL_WORDS.values() for word in phrases(listed)[:8]] + ["wall", "nearest", "empty"]
    for text in (form.format(word) for word in words for form in ("{} attack Hector", "Ajax attack {}", "Ajax to {}")):
        try:
            said(game, text)
        except OrderError as raised:
            assert "is called" not in raised.reason, text


@pytest.mark.parametrize("example", [example for form in FORMS for example in form.examples])
def test_the_games_own_words_keep_their_meaning(example):
    game = Game(rules=ruleset(1, ("heroes", "map")))
    if not example.startswith(("place", "field")):
        game.arrange(POSITION)
    try:
        exact = game.rules.read(game.view, example)
    except OrderError:
        assert error(game, example)
    else:
        assert game.rules.interpret(game.view, example, Context()) == exact


@pytest.mark.parametrize("seed", range(2 * int(os.environ.get("PBEM_FUZZ", "1"))))
def test_fuzz_any_words_give_an_error_or_lines_that_read_back_the_same(game, seed):
    rng = Random(seed)
    words = """
        ajax teucer thoas nireus hector coon achilles 0509 0510 0706 2 , , and then or if not him he they too except
        attack shoot go bring carry help guard stay back left home behind wall flank swap heal deflect helpless ask
        always rest archers wounded body chariot until odds reserves pursue via from drop instead was wibble ?
    """.split()  # noqa: SIM905
    stage = game if seed % 2 else Game(rules=ruleset(1, ("heroes",)))
    for _ in range(400):
        text = " ".join(rng.choices(words, k=rng.randint(1, 9)))
        stage.rules.units(stage.view, text)
        try:
            lines = stage.rules.interpret(stage.view, text, Context())
        except OrderError as raised:
            lines = raised.guess
        for line in lines[:3]:
            assert stage.rules.read(stage.view, line.text) == [line], text
