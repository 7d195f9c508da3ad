import os
import re
from random import Random

import pytest

from pbem_trojan_war.rules.position.events import Blow, Harmed, Stroke
from tests.trojan_war.field import KILLED, TROJANS, Game, ruleset

FUZZ = int(os.environ.get("PBEM_FUZZ", "1"))
FACES = range(1, 7)
CHANCES = r"at ([+-]\d): (\d) in 6 hurt, (\d) kill"


def bout(position):
    return Game(position, rules=ruleset(1, shipped=("combat",)))


def random_bout(rng):
    """Any condition, gods, cover and chariot, on the plain or at a wall, hand to hand or by bow."""
    shot = rng.random() < 0.3
    hero = "teucer" if shot else rng.choice(("ajax", "diomedes", "thoas", "nireus"))
    foe, friend = rng.sample(("hector", "pirus", "glaucus", "asius"), 2)
    row = rng.choice((4, 9, 15))
    conditions = ("", "stunned", "panicked", "wounded")
    aids = ("", "", "fights", "strength", "chariot")
    position = f"{hero} 07{row - 1 - shot:02d} {rng.choice(aids)}; "
    position += f"{foe} 07{row:02d} {rng.choice(conditions)} {rng.choice(aids)}"
    if rng.random() < 0.6:
        position += f"; {friend} 07{row:02d} {rng.choice(('', *conditions))} {rng.choice(('', '', 'mist', 'stop'))}"
    return position, f"{hero} {'shoot' if shot else 'attack'} {foe} x1"


def played(position, order, cover):
    """The column, hurts and kills of the blow, and of any reply, counted by playing each face."""
    blows, harms = {}, []
    for face in FACES:
        game = bout(position).stand(TROJANS, f"cover {cover}").play(order, then=face)
        blows = {blow.stroke is Stroke.COUNTERATTACK: blow for blow in game.events(Blow)}
        harms += game.events(Harmed)
    counts = []
    for blow in blows.values():
        done = [harm.after for harm in harms if harm.hero == blow.defender]
        counts.append((blow.column, len(done), done.count(KILLED)))
    return counts


@pytest.mark.parametrize("seed", range(40 * FUZZ))
def test_fuzz_the_odds_in_a_preview_are_those_of_all_six_faces(seed):
    position, order = random_bout(Random(seed))
    (note,) = [note for note in bout(position).preview(order).notes if " in 6 " in note]
    for words, cover in zip(note.split("defends instead"), ("always", "never"), strict=False):
        promised = [tuple(map(int, numbers)) for numbers in re.findall(CHANCES, words)]
        assert promised == played(position, order, cover), (position, note)


def test_a_wound_kills_a_wounded_hero():
    (note,) = bout("ajax 0508; pirus 0509 wounded").preview("Ajax attack Pirus").notes
    assert note == "Ajax on Pirus at +6: 2 in 6 hurt, 2 kill; no reply."


def test_a_friend_in_the_hex_covers_and_strikes_back():
    (note,) = bout("ajax 0508; pirus 0509 wounded; hector 0509").preview("Ajax attack Pirus").notes
    assert note.startswith("Ajax on Pirus, covered by Hector, at +0: 3 in 6 hurt, 0 kill; the reply is at +0")


def test_the_odds_do_not_give_away_who_is_ordered_to_cover():
    games = [bout("ajax 0508; pirus 0509 wounded; hector 0509") for _ in range(2)]
    games[1].stand(TROJANS, "cover never")
    assert games[0].preview("Ajax attack Pirus") == games[1].preview("Ajax attack Pirus")
