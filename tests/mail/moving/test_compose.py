from email import message_from_bytes, policy

import pytest
from msgspec.structs import replace

from pbem.mail.moving.compose import File, Outgoing, compose
from pbem.mail.reading.headers import read_headers

REPORT = Outgoing(
    sender="judge@example.org",
    sender_name="pbem",
    to="ann@example.org",
    to_name="Ann",
    subject="troy-17 [code]",
    message_id=f"<{'a' * 90}@example.org>",
    date=1_800_000_000,
    text=f"Zoë = ⚔ \n.\nFrom here\n--=_pbem_mixed\n{'long ' * 400}\n",
    html='<img src="cid:board.png">\n',
    images=(File("board.png", "image/png", bytes(range(256)) * 9),),
    attachments=(File("board.svg", "image/svg+xml", b"<svg/>"),),
)


def parsed(**changes):
    raw = compose(replace(REPORT, **changes))
    assert raw.isascii()
    assert b"\n" not in raw.replace(b"\r\n", b"")
    assert max(map(len, raw.splitlines())) <= 998
    message = message_from_bytes(raw, policy=policy.default)
    assert not any(part.defects for part in message.walk())
    return message


def test_a_report_is_standard_mime():
    message = parsed()
    _, _, text, _, html, image, attachment = message.walk()
    assert [part.get_content_subtype() for part in message.walk()] == [
        *("mixed", "alternative", "plain", "related", "html", "png", "svg+xml")
    ]
    page = f'<img src="cid:{image["Content-ID"].strip("<>")}">\n'
    assert [part.get_content().replace("\r\n", "\n") for part in (text, html)] == [REPORT.text, page]
    assert image.get_content_disposition() == "inline"
    assert image.get_content() == REPORT.images[0].data
    assert (attachment.get_filename(), attachment.get_content()) == ("board.svg", b"<svg/>")
    assert message["Date"].datetime.timestamp() == REPORT.date


def test_no_two_pictures_share_a_content_id():
    images = (*REPORT.images, File("close-up.png", "image/png", b""))
    mails = [parsed(message_id=f"<{number}@example.org>", images=images) for number in range(2)]
    assert len({part["Content-ID"] for mail in mails for part in mail.walk() if part["Content-ID"]}) == 4


def test_replies_and_bounces_are_asked_for():
    assert parsed()["Reply-To"].addresses[0].addr_spec == REPORT.sender
    assert parsed()["X-Auto-Response-Suppress"] == "DR, RN, NRN, OOF, AutoReply"


def test_a_short_answer_has_no_needless_parts():
    assert parsed(html="", images=(), attachments=()).get_content_type() == "text/plain"


def test_a_long_thread_keeps_its_first_and_latest_ids_as_they_are():
    ids = [f"<{number}{'x' * 90}@example.org>" for number in range(30)]
    headers = read_headers(compose(replace(REPORT, in_reply_to=ids[-1].strip("<>"), references=tuple(ids))))
    assert (headers.message_id, headers.in_reply_to) == (REPORT.message_id, ids[-1])
    assert headers.references == (ids[0], *ids[-9:])


def test_our_own_mail_is_marked_automatic():
    assert [parsed(is_answer=it)["Auto-Submitted"] for it in (True, False)] == ["auto-replied", "auto-generated"]
    assert read_headers(compose(REPORT)).automatic


@pytest.mark.parametrize(
    "text",
    [
        "x\r\nBcc: eve@example.net",
        'x" <eve@example.net>, "\\',
        "=?utf-8?q?x=0ABcc:_eve@example.net?=",
        "Zoë, <eve@example.net>\u2028Bcc: x",
        "é" * 2000,
        "x" * 2000,
    ],
    ids=range(6),
)
def test_hostile_text_stays_text(text):
    files = (File(text, "image/png", b""),)
    message = parsed(subject=text, to_name=text, sender_name=text, in_reply_to=text, images=files, attachments=files)
    assert message["Bcc"] is None
    assert [mailbox.addr_spec for name in ("From", "To") for mailbox in message[name].addresses] == [
        *(REPORT.sender, REPORT.to)
    ]
    assert message["Subject"] == " ".join(text.split())
    assert len(list(message.walk())) == 7


def test_a_bad_address_is_refused():
    with pytest.raises(ValueError, match="not a mail address"):
        parsed(to="ann@example.org, eve@example.net")
