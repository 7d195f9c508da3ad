import os
from random import Random

import pytest

from pbem.referee.incoming.commands import guide
from pbem.store.records import Handling

ODD = ["", ";", "#", "g", "0", "99999999999", "a", "b always", "no", "yes", "é\u202e", "%s", "'", "<b>", "=", "duel"]
ORDERS = ["axe strike", "spear rest", "sword", "block always", "ask me", "pause", "ok", "ok", "auto", "resume game"]
USAGES = [item.text for part in guide() for item in part.items]


def line(rng):
    words = rng.choice(rng.choice([ORDERS, ORDERS, USAGES])).replace("ADDRESS", "cat@example.org").split()
    if rng.random() < 0.3:
        words[rng.randrange(len(words) + 1) :] = rng.sample(ODD, rng.randrange(3))
    return " ".join(words)


@pytest.mark.parametrize("seed", range(3 * int(os.environ.get("PBEM_FUZZ", "1"))))
def test_fuzz_any_replies_are_handled_and_leave_a_game_that_verifies(game, seed):
    rng = Random(seed)
    for _ in range(40):
        player = rng.choice([each for each in (game.ann, game.bob, game.cat) if each.mails])
        player.post("\n".join(line(rng) for _ in range(rng.randint(1, 4))), rng.choice(player.mails[-3:]))
        game.wait(hours := rng.choice([1, 1, 30]), every=hours)
    assert not game.store.inbox.count(state=Handling.FAILED) and game.store.inbox.count(state=Handling.DONE)
    assert game.game().phase != "held" and game.pbem("verify")
