import os
from contextlib import ExitStack, closing

import pytest
from imapclient import IMAPClient

from pbem.mail.moving import idle
from pbem.mail.moving.account import Account
from pbem.mail.moving.imap import ImapMailbox
from pbem.mail.moving.transport import TransportError
from tests.harness import wait_until
from tests.servers import DROP, fault_at

MAIL = b"From: ann@example.org\r\n\r\nok\r\n"


@pytest.fixture
def bell():
    """One that nobody rings."""
    ends = os.pipe()
    yield ends[0]
    for end in ends:
        os.close(end)


@pytest.fixture
def watch(servers, user):
    mailbox = ImapMailbox(Account(servers.imap_url(user), lambda: servers.users[user], ca_file=servers.ca_file))
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(mailbox.watch()))


@pytest.mark.parametrize("folder", ["INBOX", "Junk"])
def test_new_mail_is_heard_of_without_asking(servers, user, watch, bell, folder):
    watching, asked = watch(), []
    assert not watching.wait(0, bell)
    with servers.faults(asked.append), servers.client(user) as client:
        client.append(folder, MAIL)
        wait_until(lambda: watching.wait(1, bell))
    assert not asked


@pytest.mark.parametrize("is_offered", [False, True])
def test_a_server_that_lacks_or_refuses_idle_is_polled(servers, user, watch, bell, monkeypatch, is_offered):
    monkeypatch.setattr(idle, "BETWEEN_POLLS", 0)
    if not is_offered:
        monkeypatch.setattr(IMAPClient, "has_capability", lambda client, name: name != "IDLE")
    with servers.faults(fault_at("imap IDLE", "NO Not today" if is_offered else DROP)):
        watching = watch()
        assert not watching.wait(0, bell)
        servers.deliver(MAIL, user)
        wait_until(lambda: watching.wait(0, bell))


def test_idle_is_renewed_once_it_is_old(servers, watch, monkeypatch):
    watching, asked = watch(), []
    with servers.faults(asked.append):
        watching.renew()
        assert not asked
        monkeypatch.setattr(idle, "RENEW_AFTER", 0)
        watching.renew()
    assert asked == ["imap IDLE", "imap IDLE"]


def test_a_cut_connection_is_an_error_and_not_silence(servers, watch, bell):
    watching = watch()
    servers.hang_up()
    with pytest.raises(TransportError, match="connection"):
        watching.wait(30, bell)


def test_a_junk_folder_that_cannot_be_opened_is_left_out(servers, user, watch, bell):
    answers = iter([None, "NO Broken"])
    with servers.faults(lambda step: next(answers) if step == "imap EXAMINE" else None):
        watching = watch()
    servers.deliver(MAIL, user)
    wait_until(lambda: watching.wait(1, bell))
