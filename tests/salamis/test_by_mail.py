import pytest

from tests.harness import Host

SAMPLE = """S2 x P14 else P9
fire stern
then auto 2 rounds
prefer P15, P16
spare ships under 4 men
stop if I lose a ship
say Corinth, P20 is yours."""


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path / "home") as host:
        host.init()
        yield host


def test_one_mail_gives_a_move_later_rounds_standing_orders_and_talk(host):
    host.new("salamis", "g", corinth=host.bob.address, sparta=host.ann.address)
    assert host.ann.reply(SAMPLE).section("Your orders") == ["S2 attack P14 else P9", "then auto 2 rounds"]
    host.bob.reply("hold", host.bob.latest("your move"))
    assert any("P20 is yours" in mail for mail in host.bob.mails)
    assert len(host.ann.latest().section("Your standing orders")) == 4


@pytest.mark.parametrize(("pace", "first"), [("strict", "ann"), ("strict", "bob"), ("round", "ann")])
def test_stop_takes_back_orders_given_ahead(host, pace, first):
    second = "bob" if first == "ann" else "ann"
    host.new("salamis", "g", "--set", f"pace={pace}", corinth=f"{first}@example.org", sparta=f"{second}@example.org")
    for name in (first, second):
        getattr(host, name).post("hold 9 rounds" if name == "ann" else "hold")
        host.tick()
    host.ann.reply("stop")
    host.bob.reply("hold")
    assert "your move" in host.ann.latest().subject
    assert "You stopped at round" in host.ann.latest()
