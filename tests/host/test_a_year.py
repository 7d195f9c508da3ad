"""A year in the life of a host, on a simulated clock."""

from collections import Counter

import pytest

from pbem.store.records import DAY
from tests.harness import START

KINDS = ("your move", "Reminder", "Late")


def kinds(player, game, first=0, last=366):
    """How many mails of each kind he got about a game, between two days."""
    dated = ((mail, (mail.message["Date"].datetime.timestamp() - START) / DAY) for mail in player.mails)
    subjects = [mail.subject for mail, day in dated if first <= day < last and f"[{game}]" in mail.subject]
    return Counter(next((kind for kind in KINDS if kind in subject), "other") for subject in subjects)


def having(player, words):
    return [mail for mail in player.mails if words in mail]


@pytest.mark.long
def test_a_year_of_three_games(host):
    ann, bob, cat, dan, eve = host.ann, host.bob, host.cat, host.dan, host.player("eve@example.org")
    weekly = ("--deadline", "1w", "--at", "18:00", "--zone", "Europe/Athens")
    host.duel("long", "--set", "turns=400", *weekly)
    host.duel("slack", "--set", "turns=400", *weekly, north="Cat <cat@example.org>", south="Dan <dan@example.org>")
    host.new("salamis", "straits", *weekly, sparta="Ann <ann@example.org>")
    silent = {bob: range(40, 70), dan: range(100, 366), cat: range(20, 33)}
    outage, answered = range(200, 215), set()

    for day in range(365):
        if day == 39:
            bob.reply("away until 18 March", bob.latest("[long]"))
        if day == 180:
            host.pbem("replace", "slack", "south", "Eve <eve@example.org>")
        if day == 300:
            turn = next(n for n in range(host.game("long").turn - 3, 0, -1) if host.played("north", "long", n))
            host.pbem("rerun", "long", turn, "--orders", f"north={host.file('pass')}", "--reason", "Misread", "--yes")
        for player in (ann, bob, cat, dan, eve):
            if day % 4 == 0 and day not in silent.get(player, ()) and day not in outage:
                for game in ("long", "slack", "straits"):
                    asked = [mail for mail in player.mails if f"[{game}]" in mail.subject and "Deadline:" in mail]
                    if asked and asked[-1].code not in answered:
                        answered.add(asked[-1].code)
                        player.post("ok", asked[-1])
        if day in outage:
            host.now += DAY
        else:
            host.wait(24, every=8)

    # Those who answer in time are never chased, whatever the holiday or the outage.
    for player, game in ((ann, "long"), (bob, "long"), (ann, "straits"), (eve, "slack")):
        assert kinds(player, game)["your move"] > 5 and not kinds(player, game)["Late"]
        assert not having(player, "You missed the deadline")
    assert not kinds(bob, "long", 41, 70)["Reminder"] and len(having(ann, "is away until Mon 18 Mar 2030")) == 1
    assert "out of touch for 15 days" in host.archive_text()

    # Cat misses one turn. Dan vanishes, is chased three times, and is then played for until Eve comes.
    assert (kinds(cat, "slack")["Reminder"], kinds(cat, "slack")["Late"]) == (1, 1)
    assert len(having(cat, "You missed the deadline")) == len(having(dan, "without orders from Cat")) == 1
    assert (kinds(dan, "slack")["Reminder"], kinds(dan, "slack")["Late"]) == (3, 3)
    assert len(having(cat, "without orders from Dan")) == 3 and len(having(cat, "the computer plays for Dan")) == 1
    assert "Eve takes over from Dan" in dan.latest() and not kinds(dan, "slack", 181)
    assert "The fewer wounds win" in eve.mails[0] and not kinds(eve, "slack", 0, 180)

    assert [len(having(player, "The reason: Misread")) for player in (ann, bob, cat, eve)] == [1, 1, 0, 0]
    assert not kinds(bob, "slack") + kinds(cat, "long") + kinds(bob, "straits")
    assert {mail.subject.partition(" #")[0] for mail in host.mod.mails} == {
        "[pbem] A seat in slack has lost its player"
    }
    assert all("18:00 EE" in mail for mail in ann.mails if "your move" in mail.subject)
    assert host.status("straits")["over"] and host.game("long").turn > 60 and host.pbem("verify")
