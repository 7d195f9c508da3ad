from pbem_trojan_war.rules.scenarios.handicap import HEAD_START

SEATS = {"greeks": "Ann <ann@example.org>", "trojans": "Bob <bob@example.org>"}


def test_the_trojans_begin_with_points_and_everyone_is_told(host):
    host.new("trojan-war", "g", "--set", "scenario=5", "--set", "handicap=on", **SEATS)
    told = f"the Trojans begin with {HEAD_START[5]} Victory Points"
    assert told in host.ann.latest() and told in host.archive_text()
    assert told in host.bob.reply("rules")
    host.play(2)
    assert host.status()["scores"] == {"greeks": 0, "trojans": HEAD_START[5]}
    assert host.pbem("verify")


def test_it_is_refused_where_points_do_not_decide(host):
    arguments = ("--set", "scenario=campaign", "--set", "handicap=on", "--seat=greeks=ann@example.org")
    assert "for scenarios 1, 2, 4" in host.pbem("new", "trojan-war", "g", *arguments, "--seat=trojans=computer", code=1)
