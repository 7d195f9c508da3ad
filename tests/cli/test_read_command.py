import json

import typer
from typer.testing import CliRunner

from pbem.cli.read import read
from tests.mail.reading.clients import mail, reply


def run(path, raw, *options):
    if raw is not None:
        path.write_bytes(raw)
    app = typer.Typer()
    app.command()(read)
    return CliRunner().invoke(app, [str(path), *options])


def test_it_prints_the_typed_lines(tmp_path):
    raw = reply("outlook", "Hi all\x1b\n1. Ajax 1204")
    assert run(tmp_path / "a.eml", raw).stdout == "Hi all\nAjax 1204\n"
    printed = run(tmp_path / "a.eml", raw, "--json").stdout
    assert json.loads(printed) == {"automatic": False, "lines": ["Hi all", "Ajax 1204"], "asides": [], "doubts": []}


def test_it_shows_what_stands_aside(tmp_path):
    raw = mail("ok\n-- \nAjax 1204")
    assert run(tmp_path / "a.eml", raw).stderr == "Found in or below your signature: Ajax 1204\n"
    printed = run(tmp_path / "a.eml", raw, "--json").stdout
    assert json.loads(printed)["asides"] == [{"text": "Ajax 1204", "place": "in or below your signature"}]


def test_automatic_mail_has_no_lines(tmp_path):
    printed = run(tmp_path / "a.eml", b"Auto-Submitted: auto-replied\n\nI am away", "--json").stdout
    assert json.loads(printed) == {"automatic": True, "lines": [], "asides": [], "doubts": []}


def test_a_missing_file_or_a_mail_past_a_limit_is_a_clear_failure(tmp_path):
    for raw, complaint in ((None, "Can't read"), (mail("ok\n" * 600), "more than 500")):
        result = run(tmp_path / "a.eml", raw)
        assert (result.exit_code, complaint in result.stderr) == (1, True)
