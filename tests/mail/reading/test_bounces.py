import base64

import pytest

from pbem.mail.reading.bounces import Bounce, read_bounce

OURS = "Message-ID:\n <code@example.org>\nReferences: <older@example.org>\nSubject: troy-17\n\nIt has been delayed.\n"
DAEMON = "From: MAILER-DAEMON@example.net\n"


def report(action, returned=f"Content-Type: message/rfc822\n\n{OURS}"):
    return (
        f"{DAEMON}Message-ID: <notice@example.net>\nSubject: Notice\n"
        "Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n--b\n\nNews of your mail.\n"
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.net\n\n"
        f"Action: {action}\nDiagnostic-Code: smtp; 550 5.1.1 No such\n  user\x1b\n\n--b\n{returned}\n--b--\n"
    ).encode()


def test_a_standard_report_gives_the_failed_mail_and_the_reason():
    encoded = base64.encodebytes(OURS.encode()).decode()
    headers_only = f"Content-Type: text/rfc822-headers\nContent-Transfer-Encoding: base64\n\n{encoded}"
    for raw in (report("failed"), report("Failed", headers_only), report("failed").replace(b"\n", b"\r\n")):
        assert read_bounce(raw) == Bounce(("<code@example.org>",), "550 5.1.1 No such user", ("troy-17", "Notice"))


def test_a_notice_in_free_text():
    raw = f"{DAEMON}Subject: failure notice\n\nThe host said: 552 mailbox full\n\n--- The copy:\n{OURS}"
    assert read_bounce(raw.encode()) == Bounce(
        ("<code@example.org>",), "552 mailbox full", ("troy-17", "failure notice")
    )


def test_a_notice_that_only_answers_our_mail():
    raw = b"Subject: Undeliverable: warning shots\nReferences: <older@x> <code@x>\n\nSorry."
    assert read_bounce(raw) == Bounce(("<code@x>",), "no reason given", ("Undeliverable: warning shots",))


@pytest.mark.parametrize(
    "raw",
    [
        report("delayed"),
        report("delivered"),
        f"{DAEMON}Subject: Delivery Status Notification (Delay)\n\n{OURS}".encode(),
        f"{DAEMON}Subject: Notice\n\nThis is a warning only.\n{OURS}".encode(),
        f"From: postmaster@example.net\nSubject: Automatic reply: troy-17\n\n{OURS}".encode(),
        b"From: ann@example.org\nAuto-Submitted: auto-replied\nReturn-Path: <>\nIn-Reply-To: <code@x>\n\nI am away.",
        b"From: ann@example.org\nSubject: Re: troy-17\n\nAction: failed\n550 men lost",
    ],
)
def test_only_a_final_failure_is_a_bounce(raw):
    assert read_bounce(raw) is None
