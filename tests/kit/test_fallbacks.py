import pytest

from pbem.kit.fallbacks import with_plain_fallbacks


def plain(text):
    return with_plain_fallbacks(text, lambda word: word in ("P4", "P5", "P6"))


@pytest.mark.parametrize(
    "typed",
    [
        "attack P4, or P5 should P4 have gone",
        "attack P4 (or P5 if blocked)",
        "attack P4 or P5 if someone gets there first",
        "attack P4 if it's still there, otherwise P5",
        "attack P4 if Corinth doesn't sink her, if not then P5",
        "attack P4, and if for some reason she can't, then P5 will do",
        "attack P4, then P5 in order of preference",
    ],
)
def test_a_second_target_is_a_fallback_however_it_is_put(typed):
    assert plain(typed) == "attack P4 else P5"


@pytest.mark.parametrize(
    "typed",
    [
        "attack P4, or P5 if the odds are better",
        "attack P4, and if it is gone, hold",
        "hold, and if it is gone, P5",
        "attack P4, then P5",
    ],
)
def test_other_conditions_and_sequels_are_left_to_the_game(typed):
    assert plain(typed) == typed


def test_a_fallback_may_have_a_sentence_of_its_own():
    assert plain("If she can't get at P4, P5 will do.") == "else P5."
