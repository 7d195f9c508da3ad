import time

import pytest

from tests.harness import JUDGE, Host, Mail
from tests.remote import PASSWORD, PLAYERS, USERS, RemotePlayer, connect
from tests.servers import mail_servers
from tests.soak import soak


@pytest.fixture
def remote(tmp_path, monkeypatch, duel):
    monkeypatch.delenv("PBEM_MAIL_PASSWORD", raising=False)
    with mail_servers(USERS) as servers, Host(tmp_path / "host") as host:
        host.now = int(time.time())
        connect(host, servers)
        yield host, servers


@pytest.mark.long
def test_salamis_is_played_to_its_end_by_players_who_only_reply(remote):
    host, servers = remote
    players = [RemotePlayer(servers, address) for address in PLAYERS]
    host.new("salamis", "g", sparta=PLAYERS[0], corinth=PLAYERS[1])
    while not host.game().outcome:
        for player in players:
            player.answer_all()
        assert host.tick().done["played"]
    for player in players:
        player.answer_all()
        last = list(player.mails.values())[-1]
        assert host.game().outcome.text.partition(" Best")[0] in last
        assert len(player.mails) == host.game().turn + 1
        assert {"image/png", "text/html"} <= {part.get_content_type() for part in last.message.walk()}
    assert host.pbem("verify") and "MEND" not in host.pbem("doctor")


def test_junk_is_played_only_with_a_valid_code(remote):
    host, servers = remote
    host.duel("g")
    welcome = Mail(servers.received(PLAYERS[0])[0])
    with servers.client(JUDGE) as client:
        client.append("Junk", bytes(host.ann.draft("pass", welcome, In_Reply_To=None, Subject="x")))
        client.append("Junk", bytes(host.ann.draft("axe rest\nauto", welcome)))
    host.tick()
    assert host.played("north")[0] == "axe rest" and len(servers.received(PLAYERS[0])) == 2


def test_the_password_comes_from_a_private_file_a_command_or_the_environment(remote, monkeypatch):
    host, _ = remote
    file = host.folder / "password"
    file.chmod(0o644)
    assert "chmod 600" in host.pbem("tick", code=1)
    file.unlink()
    assert "There is no mail password" in host.pbem("tick", code=1)
    for setting in ("password_command", "token_command"):
        host.configure(**{setting: "echo wrong-secret"})
        assert "wrong-secret" not in (said := host.pbem("doctor", code=1)) and said.count("refused the login") >= 2
        host.configure(**{setting: f"echo '{PASSWORD}'"})
        host.pbem("tick")
        host.configure(**{setting: ""})
    monkeypatch.setenv("PBEM_MAIL_PASSWORD", PASSWORD)
    host.pbem("tick")


@pytest.mark.long
def test_a_short_soak(plug_ins, duel, tmp_path):
    result = soak(tmp_path, kills=15, rulesets=("duel",), seed="ci", options=("--set", "turns=4"))
    assert result["kills"] >= 15 and result["faults"] and result["turns"] >= 4
    assert result["outages of an hour"]
