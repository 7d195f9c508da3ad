import pytest

from pbem.kit.addresses import valid_address
from pbem.mail.reading.headers import Headers, dmarc_passed, fingerprint, read_headers


def headers(text):
    return read_headers(f"{text}\n\nok\n".encode())


def test_an_ordinary_reply():
    assert headers(
        "From: =?iso-8859-1?q?Zo=EB?= <Zoe+Troy@Example.ORG>\nTo: Judge <judge@example.org>,\n BOB@example.org\n"
        "cc: friends: cy@example.org;\nSubject: Re: =?utf-8?b?4pqU?=\n =?utf-8?q?_troy?= [abc]\n"
        "Message-Id: 3@example.org\n"
        'In-Reply-To: <2@example.org> (from "pbem")\nReferences: <1@example.org>\n\t<2@example.org>'
    ) == Headers(
        sender="zoe+troy@example.org",
        sender_name="Zoë",
        recipients=("judge@example.org", "bob@example.org", "cy@example.org"),
        subject="Re: ⚔ troy [abc]",
        message_id="<3@example.org>",
        in_reply_to="<2@example.org>",
        references=("<1@example.org>", "<2@example.org>"),
        automatic="",
    )


@pytest.mark.parametrize(
    ("value", "sender", "name"),
    [
        ("Doe, John <j@example.org>", "j@example.org", "Doe, John"),
        ('"Doe, John" <j@example.org>', "j@example.org", "Doe, John"),
        ("j@example.org (Doe, John)", "j@example.org", "Doe, John"),
        ("j@example.org (John)", "j@example.org", "John"),
        ("j@example.org <j@example.org>", "j@example.org", "j@example.org"),
        ("Jürgen <j@example.org>", "j@example.org", "Jürgen"),
        ('"ann@example.org" <eve@example.net>', "eve@example.net", "ann@example.org"),
        ("=?utf-8?q?=3Cann=40example.org=3E=0A=1B?= <eve@example.net>", "eve@example.net", "<ann@example.org>"),
        ("ann@example.org, eve@example.net", "", ""),
        ("ann@example.org, Eve <eve@example.net>", "", ""),
        ("<ann@example.org> <eve@example.net>", "", ""),
        ("ann@example.org\nFrom: eve@example.net", "", ""),
        ("<\u212aate@example.org>", "", ""),
        ("a@", "", ""),
        ("(" * 5000, "", ""),
    ],
)
def test_the_sender_is_one_plain_address(value, sender, name):
    found = headers(f"From: {value}")
    assert (found.sender, found.sender_name) == (sender, name)


def test_a_saved_mail_may_have_a_byte_order_mark_or_an_mbox_line():
    for start in ("\ufeff", "From ann@example.org Mon Jan  5 09:41:00 2026\n"):
        assert headers(f"{start}From: ann@example.org").sender == "ann@example.org"


@pytest.mark.parametrize("odd", ["bob@example.org (Doe, Bob)", "Bob [home] <bob@example.org>", "bob@example.org;"])
def test_an_odd_cc_hides_no_recipient(odd):
    assert {"judge@example.org", "bob@example.org"} <= set(headers(f"To: judge@example.org\nCc: {odd}").recipients)


@pytest.mark.parametrize(
    ("domain", "passed"), [("example.org", True), ("ample.org", False), ("org", False), ("a.mail.example.org", False)]
)
def test_a_dmarc_verdict_on_the_parent_domain_counts(domain, passed):
    raw = f"Authentication-Results: mx.google.com; dmarc=pass header.from={domain}\nFrom: ann@mail.example.org\n\nok"
    assert dmarc_passed(raw.encode(), "gmail") is passed


def test_the_body_is_not_headers():
    for raw in (b"Subject: x\r\n\r\nFrom: ann@example.org\r\n", b"\nFrom: ann@example.org\n"):
        assert read_headers(raw).sender == ""


@pytest.mark.parametrize(
    "header",
    [
        "Auto-Submitted: auto-replied; owner=x",
        "Auto-Submitted: (vacation) auto-generated",
        "Return-Path: <>",
        "Content-Type: multipart/report; report-type=disposition-notification",
        "From: Mail Delivery System <MAILER-DAEMON@example.org>",
        "From: MAILER-DAEMON",
        "From: Shop <no-reply@example.org>",
        "Precedence: bulk",
        "List-Id: <wargames.example.org>",
        "X-Autoreply: yes",
        "X-Failed-Recipients: bob@example.org",
        "Subject: Automatic reply: troy-17",
        "Subject: Out of Office: troy-17",
        "Subject: =?utf-8?q?R=C3=A9ponse_automatique=C2=A0:?= troy-17",
        "Subject: Undeliverable: troy-17",
    ],
)
def test_automatic_mail(header):
    assert headers(header).automatic


@pytest.mark.parametrize(
    "header",
    [
        "Auto-Submitted: No (a person)",
        "X-Auto-Response-Suppress: All",
        "Precedence: normal",
        "Return-Path: <ann@example.org>",
        "From: Juno Reply <juno.reply@example.org>",
        "From: The Postmaster <ann@example.org>",
        "Subject: auto",
        "Subject: Re: [out-of-office] Turn 3",
        "Subject: Re: Undeliverable: troy-17",
    ],
)
def test_a_persons_mail(header):
    assert not headers(header).automatic


def test_a_fingerprint_ignores_the_route_but_not_the_content():
    raw = b"From: ann@example.org\nMessage-ID: <1@x>\nSubject: a b\n\nok\n"
    again = b"Received: by x\r\nX-Spam: yes\r\n" + raw.replace(b"a b", b"a\n b").replace(b"\n", b"\r\n") + b"\r\n"
    assert fingerprint(again) == fingerprint(raw)
    others = [raw.replace(*change) for change in ((b"ok", b"pass"), (b"<1@", b"<2@"), (b"ann", b"bob"))]
    assert len({*map(fingerprint, [raw, *others])}) == 4


PASS = "dmarc=pass (p=NONE; sp=NONE) header.from=example.org"


@pytest.mark.parametrize(
    ("provider", "results", "passed"),
    [
        ("gmail", [f"mx.google.com;\n spf=pass;\n {PASS}"], True),
        ("gmail", [], False),
        ("gmail", [f"mx.google.com.example.net; {PASS}"], False),
        ("gmail", ["mx.google.com; spf=none", f"mx.google.com; {PASS}"], False),
        ("gmail", ["mx.google.com; dmarc=pass header.from=example.net"], False),
        ("gmail", [f'mx.google.com; spf=pass smtp.mailfrom="x; {PASS} ;"@example.net'], False),
        ("gmail", [f"mx.google.com; spf=pass (of x; {PASS} ;)"], False),
        ("gmail", [f"mx.google.com; {PASS}; dmarc=fail header.from=example.org"], False),
        ("fastmail", ["mx1.messagingengine.com; x-ptr=pass", f"mx1.messagingengine.com; {PASS}"], True),
        ("fastmail", ["mx1.messagingengine.com; dmarc=none", f"mx1.messagingengine.com; {PASS}"], False),
        ("microsoft", ["spf=pass smtp.mailfrom=example.org;dmarc=pass action=none header.from=example.org;"], True),
        ("microsoft", ["spf=pass; dmarc=bestguesspass header.from=example.org", f"spf=pass; {PASS}"], False),
        ("mx.example.net", [f"mx.example.net 1; {PASS}"], True),
    ],
)
def test_only_our_providers_dmarc_verdict_counts(provider, results, passed):
    raw = "".join(f"Authentication-Results: {result}\n" for result in results) + "From: ann@Example.org\n\nok"
    assert dmarc_passed(raw.encode(), provider) is passed


def test_a_valid_address_is_safe_as_a_folder_and_in_a_header():
    assert valid_address("o'brien+troy@mail.example.org")
    unsafe = ["", "ann", "../a@example.org", "a/b@example.org", "a@example.org\n", "-a@example.org", "a b@example.org"]
    assert not any(map(valid_address, unsafe))
