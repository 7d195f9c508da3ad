import socket

import pytest
from msgspec.structs import replace

from pbem.mail.moving.account import Account
from pbem.mail.moving.smtp import SmtpSender
from pbem.mail.moving.transport import Deferred, Refused, Rejected, TransportError
from tests.servers import DROP, fault_at

MAIL = b"Subject: report\n\n.a line with a dot\n"


def sender(servers, user, **changes):
    account = Account(servers.smtp_url(user), lambda: servers.users[user], ca_file=servers.ca_file)
    return SmtpSender(replace(account, **changes), user)


def test_mail_arrives_whole_by_starttls_tls_and_oauth(servers, user):
    for changes in ({}, {"url": servers.smtp_url(user, "smtps")}, {"oauth": True}):
        with sender(servers, user, **changes) as smtp:
            smtp.send(MAIL, user)
    assert [raw.endswith(b"report\r\n\r\n.a line with a dot\r\n") for raw in servers.received(user)] == [True] * 3


def test_one_connection_is_made_and_only_when_needed(servers, user):
    steps = []
    with servers.faults(steps.append):
        with sender(servers, user):
            pass
        assert steps == []
        with sender(servers, "zoe@example.org") as smtp:
            smtp.check()
            smtp.send(MAIL, user)
            smtp.send(MAIL, user)
    assert (steps.count("smtp AUTH"), steps.count("smtp DELIVERED"), steps[-1]) == (1, 2, "smtp QUIT")


@pytest.mark.parametrize("to", ["nobody@example.org", "ann@example.org>\r\nRCPT TO:<bob@example.org"])
def test_a_refused_recipient_does_not_block_the_next(servers, user, to):
    with sender(servers, user) as smtp:
        with pytest.raises(Refused):
            smtp.send(MAIL, to)
        smtp.send(MAIL, user)
    assert len(servers.received(user)) == 1


@pytest.mark.parametrize(
    ("step", "answer", "verdict"),
    [
        *((step, DROP, TransportError) for step in ("CONNECT", "EHLO", "STARTTLS", "AUTH", "MAIL", "RCPT", "DATA")),
        ("MESSAGE", DROP, TransportError),
        ("CONNECT", "421 4.3.2 Shutting down", TransportError),
        ("STARTTLS", "454 4.7.0 No TLS today", TransportError),
        ("AUTH", "535 5.7.8 Bad credentials", TransportError),
        ("MAIL", "550 5.7.30 Basic authentication is not supported", TransportError),
        ("MAIL", "552 5.3.4 Too big", Rejected),
        ("RCPT", "450 4.2.0 Greylisted", Deferred),
        ("RCPT", "454 4.7.1 Relay access denied", TransportError),
        ("RCPT", "421 4.7.0 Closing", TransportError),
        ("RCPT", "553 5.7.1 Sender address rejected: not owned by user", TransportError),
        ("RCPT", "552 5.2.2 The recipient is over quota", Refused),
        ("DATA", "451 4.3.0 Later", Deferred),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded", TransportError),
        ("MESSAGE", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException", TransportError),
        ("MESSAGE", "554 5.7.1 Looks like spam", Rejected),
        ("DATA", "554 Transaction failed", Rejected),
        ("MESSAGE", "550 5.1.1 No such user", Refused),
        ("MESSAGE", "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException", TransportError),
        ("MESSAGE", "550 5.2.253 Sender throttled", TransportError),
        ("MESSAGE", "550 5.2.255 Sender throttled", TransportError),
        ("MESSAGE", "550 Daily message limit reached", TransportError),
        ("RCPT", "551 5.7.1 Not authorised to send from this header address", TransportError),
        ("RCPT", "554 5.7.1 <bob@example.org>: Relay access denied", TransportError),
    ],
)
def test_whose_fault_a_failure_is_and_that_the_next_mail_goes(servers, user, step, answer, verdict):
    with sender(servers, user) as smtp:
        with servers.faults(fault_at(f"smtp {step}", answer)), pytest.raises(verdict):
            smtp.send(MAIL, user)
        smtp.send(MAIL, user)
    assert len(servers.received(user)) == 1


def test_a_connection_lost_after_delivery_is_not_a_success(servers, user):
    with servers.faults(fault_at("smtp DELIVERED")), sender(servers, user) as smtp, pytest.raises(TransportError):
        smtp.send(MAIL, user)
    assert len(servers.received(user)) == 1


@pytest.mark.parametrize(("oauth", "advice"), [(False, "app password"), (True, "token_command")])
def test_a_wrong_secret_gets_advice_and_is_not_shown(servers, user, oauth, advice):
    with pytest.raises(TransportError, match=f"535.*{advice}") as error:
        sender(servers, user, secret=lambda: "hunter2", oauth=oauth).check()
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_an_unknown_certificate_is_refused(servers, user, scheme):
    with pytest.raises(TransportError, match="ca_file"):
        sender(servers, user, url=servers.smtp_url(user, scheme), ca_file=None).check()


def test_a_missing_ca_file_is_named(servers, user, tmp_path):
    with pytest.raises(TransportError, match=r"nothing\.pem"):
        sender(servers, user, ca_file=tmp_path / "nothing.pem").check()


def test_a_silent_server_times_out(servers, user):
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(TransportError, match="timed out"):
        sender(servers, user, url=f"smtp://ann@127.0.0.1:{silent.getsockname()[1]}", timeout=0.05).check()
