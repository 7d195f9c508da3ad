import pytest

from pbem.host.config import read_config
from tests.harness import JUDGE, Host


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_config_reads_the_same_when_saved_on_windows(host, encoding):
    host.configure(name="Hélène’s judge", deadline="36h")
    file = host.home.config_file
    file.write_bytes(file.read_text().replace("\n", "\r\n").encode(encoding))
    assert read_config(file) == host.home.config


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ('dedline = "3d"', "Did you mean deadline?"),
        ('deadline = "soon"', "like 3d"),
        ("deadline = 3d", "straight quotes"),
        ("name = “Judge”", "straight quotes"),
        (r'ca_file = "C:\Users\me\ca.pem"', "single quotes"),
        ('name = "open', "straight quotes"),
        ("daily_limit = -1", "0 for no limit"),
        ('may_start = "all"', "moderator, players or anyone"),
        ('zone = "Mars"', "no time zone"),
        ('imap = "imaps://me:secret@example.org"', "must not hold a password"),
        ('smtp = "smtp://me@example.org"', "both imap and smtp"),
        ("[mail]", "no such setting"),
    ],
)
def test_a_mistake_in_the_config_is_named_by_line(host, line, advice):
    host.home.config_file.write_text(f'address = "{JUDGE}"\n\n{line}\n')
    said = host.pbem("tick", code=1)
    assert "pbem.toml, line 3" in said and advice in said and "secret" not in said


def test_the_config_and_database_are_private(game):
    files = [*game.folder.glob("pbem.*"), game.folder / "cache", game.folder / "mail" / JUDGE]
    assert len(files) > 4 and not [file for file in files if file.stat().st_mode & 0o077]


def test_init_never_overwrites_a_host(host):
    assert "a host already" in host.pbem("init", "--address", "other@example.org", code=1)


def test_a_preset_fills_in_the_servers(tmp_path):
    with Host(tmp_path) as host:
        host.pbem("init", "--address", "my.judge@gmail.com", "--provider", "Gmail")
        assert host.home.config.imap == "imaps://my.judge%40gmail.com@imap.gmail.com:993"


def test_doctor_passes_a_sound_host_and_says_how_to_mend_another(game):
    assert "MEND" not in game.pbem("doctor")
    game.now += 86400
    game.home.config_file.chmod(0o644)
    said = game.pbem("doctor", code=1)
    assert "MEND config" in said and "chmod 600" in said and "MEND schedule" in said and "*/5 * * * *" in said
