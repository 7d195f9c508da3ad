import socket
import ssl
from datetime import UTC, datetime
from random import Random

import pytest
from msgspec.structs import replace

from pbem.mail.moving import imap, transport
from pbem.mail.moving.account import Account
from pbem.mail.moving.imap import ImapMailbox
from pbem.mail.moving.transport import TransportError
from pbem.mail.reading.headers import fingerprint, read_headers
from tests.servers import CUT, DROP, fault_at, random_faults

NEW_YEAR = int(datetime(2024, 1, 1, tzinfo=UTC).timestamp())


def mail(subject, body="ok"):
    return f"From: ann@example.org\r\nSubject: {subject}\r\n\r\n{body}\r\n".encode()


class Host:
    def __init__(self, servers, user, **changes):
        self.account = replace(Account(servers.imap_url(user), lambda: servers.users[user]), ca_file=servers.ca_file)
        self.account = replace(self.account, **changes)
        self.cursor, self.mails, self.batches = "", [], 0

    def fetch(self):
        before = len(self.mails)
        for batch in ImapMailbox(self.account).fetch(self.cursor, NEW_YEAR):
            self.mails += batch.mails
            self.cursor = batch.cursor
            self.batches += 1
        return [read_headers(mail.raw).subject for mail in self.mails[before:]]


def append(servers, user, folder, *mails, arrived=NEW_YEAR + 60):
    with servers.client(user) as client:
        if not client.folder_exists(folder):
            client.create_folder(folder)
        for raw in mails:
            client.append(folder, raw, msg_time=datetime.fromtimestamp(arrived, UTC))


def test_each_mail_comes_once_and_an_idle_fetch_yields_nothing(servers, user):
    host = Host(servers, user)
    assert host.fetch() == []
    servers.deliver(mail("one"), user)
    servers.deliver(mail("two"), user)
    assert host.fetch() == ["one", "two"]
    batches = host.batches
    assert (host.fetch(), host.batches) == ([], batches)
    servers.deliver(mail("three"), user)
    assert host.fetch() == ["three"]


def test_a_person_can_read_and_delete_mail_and_we_change_nothing(servers, user):
    append(servers, user, "INBOX", mail("read"), mail("unread"))
    host = Host(servers, user)
    with servers.client(user) as client:
        client.select_folder("INBOX")
        client.add_flags([1], [rb"\Seen", rb"\Deleted"])
        flags = client.get_flags([1, 2])
        assert host.fetch() == ["read", "unread"]
        client.noop()
        assert client.get_flags([1, 2]) == flags
        client.append("INBOX", mail("gone"))
        client.delete_messages([3])
        client.uid_expunge([3])
    assert host.fetch() == []


def test_old_mail_is_never_fetched_and_arrival_is_the_servers_time(servers, user):
    append(servers, user, "INBOX", mail("years ago"), arrived=NEW_YEAR - 10**8)
    append(servers, user, "INBOX", mail("just in time"), arrived=NEW_YEAR)
    append(servers, user, "INBOX", mail("a second early"), arrived=NEW_YEAR - 1)
    host = Host(servers, user)
    assert host.fetch() == ["just in time"]
    assert host.mails[0].arrived == NEW_YEAR
    with servers.faults(fault_at("imap SEARCH")):
        assert host.fetch() == []


def test_junk_folders_are_found_by_flag_or_name(servers, user):
    for folder in ("INBOX", "Junk", "Spam", "Receipts"):
        append(servers, user, folder, mail(folder))
    host = Host(servers, user)
    assert dict(zip(host.fetch(), (mail.junk for mail in host.mails), strict=True)) == {
        "INBOX": False,
        "Junk": True,
        "Spam": True,
    }


def test_a_changed_uidvalidity_fetches_again_with_the_same_fingerprints(servers, user):
    append(servers, user, "Spam", mail("one"), mail("two"), mail("three"))
    host = Host(servers, user)
    host.fetch()
    with servers.client(user) as client:
        client.rename_folder("Spam", "Old")
    append(servers, user, "Spam", mail("three"), mail("four"))
    assert host.fetch() == ["three", "four"]
    assert fingerprint(host.mails[2].raw) == fingerprint(host.mails[3].raw)


def test_a_cursor_from_elsewhere_starts_afresh(servers, user):
    servers.deliver(mail("one"), user)
    host = Host(servers, user)
    host.cursor = 'other@127.0.0.1 {"INBOX":[1,99]}'
    assert host.fetch() == ["one"]


def test_only_the_headers_of_a_big_mail_are_fetched(servers, user, monkeypatch):
    for module in (imap, transport):
        monkeypatch.setattr(module, "MAX_MESSAGE_BYTES", 1000)
    append(servers, user, "INBOX", mail("small"), mail("big", "photo\r\n" * 200), mail("last"))
    host = Host(servers, user)
    assert host.fetch() == ["small", "big", "last"]
    assert [mail.too_big for mail in host.mails] == [False, True, False]
    assert b"photo" not in host.mails[1].raw


@pytest.mark.parametrize("answer", [DROP, CUT, "NO [UNAVAILABLE] later"])
@pytest.mark.parametrize("command", ["CONNECT", "LOGIN", "LIST", "EXAMINE", "SEARCH", "FETCH"])
def test_a_fault_at_any_command_is_a_transport_error_and_loses_nothing(servers, user, command, answer):
    servers.deliver(mail("one"), user)
    host = Host(servers, user)
    with servers.faults(fault_at(f"imap {command}", answer)), pytest.raises(TransportError) as error:
        host.fetch()
    assert ("refused the login" in str(error.value)) == (command == "LOGIN" and answer not in (DROP, CUT))
    assert host.fetch() == ["one"]


def test_random_faults_neither_lose_nor_repeat_mail(servers, user, monkeypatch):
    monkeypatch.setattr(transport, "BATCH_MAILS", 2)
    subjects = [str(number) for number in range(15)]
    append(servers, user, "INBOX", *map(mail, subjects))
    host, failures = Host(servers, user), 0
    with servers.faults(random_faults(Random(3), 0.15)):
        while len(host.mails) < len(subjects) and failures < 100:
            try:
                host.fetch()
            except TransportError:
                failures += 1
    assert failures
    assert [read_headers(mail.raw).subject for mail in host.mails] == subjects


def test_starttls_oauth_and_a_password_with_accents(servers, user):
    servers.deliver(mail("one"), user)
    assert Host(servers, user, url=servers.imap_url(user, "imap")).fetch() == ["one"]
    assert Host(servers, user, oauth=True).fetch() == ["one"]
    assert Host(servers, "zoe@example.org").fetch() == []


@pytest.mark.parametrize("scheme", ["imap", "imaps"])
def test_an_unknown_certificate_is_refused(servers, user, scheme):
    with pytest.raises(TransportError, match="ca_file"):
        Host(servers, user, url=servers.imap_url(user, scheme), ca_file=None).fetch()


def test_a_refused_login_never_shows_the_password(servers, user):
    with (
        servers.faults(fault_at("imap LOGIN", "NO hunter2 is wrong")),
        pytest.raises(TransportError, match="app password") as error,
    ):
        Host(servers, user, secret=lambda: "hunter2").fetch()
    assert "hunter2" not in str(error.value)


def test_a_silent_server_times_out(servers, user):
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(TransportError, match="timed out"):
        Host(servers, user, url=f"imaps://ann@127.0.0.1:{silent.getsockname()[1]}", timeout=0.05).fetch()


def test_the_user_is_sent_quoted(servers):
    assert Host(servers, "the judge").fetch() == []
    assert imap._quoted(r"firm\judge") == r'"firm\\judge"'


def test_a_junk_folder_that_cannot_be_opened_is_reported_and_read_later(servers, user):
    for folder in ("INBOX", "Junk", "Spam"):
        append(servers, user, folder, mail(folder))
    host, answers = Host(servers, user), iter([None, "NO [NOPERM] Not yours", None])
    with servers.faults(lambda step: next(answers) if step == "imap EXAMINE" else None):
        batches = list(ImapMailbox(host.account).fetch("", NEW_YEAR))
    assert sum(len(batch.mails) for batch in batches) == 2
    (warning,) = [batch.warning for batch in batches if batch.warning]
    host.cursor = batches[-1].cursor
    (missed,) = host.fetch()
    assert f"{missed} can't be opened" in warning


def test_a_private_authority_is_not_held_to_the_rules_for_public_ones(servers, user):
    assert not Host(servers, user).account.tls().verify_flags & ssl.VERIFY_X509_STRICT
