"""The Trojan War through the mail loop."""

import re

import pytest

from pbem.engine.turn import load, save
from pbem.referee.moderating import moderator

SIDES = {"greeks": "Ann <ann@example.org>", "trojans": "Bob <bob@example.org>"}


@pytest.mark.long
def test_scenario_1_is_played_to_its_verdict_in_at_most_ten_mails_a_player(host):
    host.new("trojan-war", "g", **SIDES)
    host.ann.post("ok\nAjax retreat always")
    host.tick()
    host.bob.post("ok\nHector counter never")
    host.tick()
    host.play(8)
    public = "".join(path.read_text() for path in (host.home.archive / "games/g").glob("turn-*.html"))
    host.play(100)

    assert host.game().outcome.text in host.ann.latest() and host.pbem("verify")
    for player, seat, rival in ((host.ann, "greeks", host.bob), (host.bob, "trojans", host.ann)):
        assert host.store.inbox.count(sender=player.address) <= 10
        secrets = [
            line.text for line in host.store.places.get("g", seat).standing if re.search("Ajax|Hector", line.text)
        ]
        assert secrets and all(secret in player.latest() for secret in secrets)
        seen = public + "".join(mail.text + mail.html for mail in rival.mails)
        assert not [secret for secret in secrets if secret in seen]
    assert all(b'filename="board.png"' in mail.raw for mail in host.ann.mails + host.bob.mails)
    assert max(len(mail.raw) for mail in host.ann.mails) <= 600_000
    assert max(len(mail.html.encode()) for mail in host.ann.mails) < 102_000


def test_nothing_that_the_greeks_or_the_archive_get_depends_on_the_trojan_hand(host):
    """Two games are alike but for that hand, which the moderator has changed in one."""
    for name in ("troy-a", "troy-b"):
        host.new("trojan-war", name, **SIDES)
        host.play(2, name)
    with host.home.transaction() as desk:
        for name in ("troy-a", "troy-b"):
            match = desk.open(name)
            state = load(match.ruleset, match.head.state)
            army = state.armies["trojans"]
            if name == "troy-b":
                army.hand = [next(god for god in type(army.hand[0]) if god not in army.hand)] * len(army.hand)
            moderator.adjust(match, save(state), "")
    host.tick()

    def parts(mail, name):
        payloads = (part.get_payload(decode=True) for part in mail.message.walk() if not part.is_multipart())
        return [re.sub(rb'(cid|mailto):[^"]+', b"", payload).replace(name.encode(), b"") for payload in payloads]

    def page(name):
        text = (host.home.archive / "games" / name / "turn-2.html").read_text()
        return text.replace(name, "")

    assert parts(host.ann.latest("[troy-a]"), "troy-a") == parts(host.ann.latest("[troy-b]"), "troy-b") and page(
        "troy-a"
    ) == page("troy-b")
    assert parts(host.bob.latest("[troy-a]"), "troy-a") != parts(host.bob.latest("[troy-b]"), "troy-b")


def test_a_player_who_asks_is_asked_in_one_short_mail_and_the_dice_stay(host):
    host.new("trojan-war", "g", **SIDES)
    host.bob.reply("ask all")
    while not host.game().suspension:
        host.post_ok()
        host.tick()
    question = host.bob.latest()
    assert "a question for you" in question.subject
    assert b"close-up.png" in question.raw
    assert "Your heroes" not in question
    host.bob.reply("a")
    while host.game().suspension:
        host.bob.reply("auto")
    assert host.pbem("verify")


def test_a_single_line_amends_the_offered_set_up_without_stacking_heroes(host):
    host.new("trojan-war", "g", **SIDES)
    taken = host.ann.latest().section("Suggested orders")[0].split()[-1]
    report = host.ann.reply(f"place Nireus {taken}\nok")
    assert f"Nireus {taken}" in report and f"Ajax {taken}" not in report and "share" not in report
