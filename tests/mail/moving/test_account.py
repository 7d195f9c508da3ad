import subprocess
import sys

import pytest

from pbem.mail.moving.account import PRESETS, Server, parse_url


def test_the_user_is_decoded_and_the_port_has_a_default():
    assert parse_url("imaps://a%40b.org@Mail.b.org/", ["imaps"]) == Server("imaps", "a@b.org", "mail.b.org", 993)
    assert parse_url("smtp://a@b.org@[::1]:2525", ["smtp"]) == Server("smtp", "a@b.org", "::1", 2525)


@pytest.mark.parametrize(
    ("url", "complaint"),
    [
        ("imaps://ann:hunter2@example.org", "PBEM_MAIL_PASSWORD"),
        ("imaps://ann:hunter2/#@example.org", "PBEM_MAIL_PASSWORD"),
        ("ann:hunter2@example.org", "imaps://USER@HOST:PORT"),
        ("smtp://ann@example.org", "starts wrongly"),
        ("imaps://example.org", "no user"),
        ("imaps://ann%0D%0A@example.org", "no user"),
        ("imaps://ann@", "no host"),
        ("imaps://ann@example.org:hunter2", "bad host or port"),
        ("imaps://ann@example..org", "bad host or port"),
        ("imaps://ann@example.org/INBOX", "after the host"),
    ],
)
def test_a_bad_url_is_explained_and_not_repeated(url, complaint):
    with pytest.raises(ValueError, match=complaint) as error:
        parse_url(url, ["imaps"])
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize("preset", PRESETS.values())
def test_a_preset_makes_good_urls(preset):
    for url, schemes in ((preset.imap, ["imaps"]), (preset.smtp, ["smtp", "smtps"])):
        assert parse_url(url.format(user="ann%40example.org"), schemes).user == "ann@example.org"


def test_fetching_does_not_import_the_reader():
    code = "import sys, pbem.mail.moving.imap, pbem.mail.moving.maildir; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"selectolax", "smtplib", "pbem.mail.reading.mime", "pbem.mail.reading.rows"} & set(modules)
