"""Attachments, wrappings and damage: what can't be read is a doubt, and everyday mail raises none."""

import struct
from email import message_from_bytes, policy
from random import Random

import pytest
from asn1crypto import cms

from pbem.mail.reading.typed import Typed, slim
from tests.mail.reading.clients import HEADER, SENT, mail, read, reply

OK = Typed(("ok",))


def with_file(name, kind, data=b"data", body="ok"):
    message = message_from_bytes(mail(body), policy=policy.default)
    message.add_attachment(data, *kind.split("/"), filename=name)
    return message.as_bytes()


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("turn.rtf", "application/rtf"),
        ("turn.docx", "application/octet-stream"),
        ("turn.csv", "text/csv"),
        ("turn.md", "text/plain"),
        ("turn.html", "text/html"),
        ("turn.m4a", "audio/mp4"),
        ("turn", "application/octet-stream"),
        (None, "application/pdf"),
    ],
)
def test_an_unread_attachment_is_a_doubt_even_beside_ok(name, kind):
    (doubt,) = read(with_file(name, kind)).doubts
    assert (name or kind) in doubt


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("image001.png", "image/png"),
        ("IMG_1.HEIC", "application/octet-stream"),
        ("Ann.vcf", "text/x-vcard"),
        ("smime.p7s", "application/pkcs7-signature"),
        ("signature.asc", "application/pgp-signature"),
        ("OpenPGP_0x1.asc", "application/pgp-keys"),
        ("board.svg", "application/octet-stream"),
        ("board.svg.zip", "application/zip"),
        ("the-rest.html", "text/html"),
    ],
)
def test_an_everyday_attachment_is_not(name, kind):
    assert read(with_file(name, kind)) == OK


@pytest.mark.parametrize(("id", "doubts"), [("pbem.ABCDEFGHIJKLMNOP", 0), ("another", 1)])
def test_an_attached_mail_is_a_doubt_unless_it_is_ours(id, doubts):
    attached = f"Content-Type: message/rfc822\n\nMessage-ID: <{id}@example.org>\n\nAjax 1204"
    raw = f"Content-Type: multipart/mixed; boundary=b\n\n--b\n\nok\n--b\n{attached}\n--b--\n"
    assert len(read(raw.encode()).doubts) == doubts


def alternatives(kind, text):
    parts = f"--b\n\n{text}\n--b\nContent-Type: {kind}\n\n{{}}\n--b--\n"
    return f"Content-Type: multipart/alternative; boundary=b\n\n{parts}".encode()


def test_another_form_of_the_same_text_is_no_attachment():
    assert read(alternatives("text/watch-html", "ok")) == OK


def winmail(*names):
    def attribute(id, data):
        return struct.pack("<BII", 2, id, len(data)) + data + struct.pack("<H", sum(data))

    files = (attribute(0x69002, bytes(14)) + attribute(0x18010, name + b"\0") for name in names)
    return b"\x78\x9f\x3e\x22\1\0" + b"".join(files)


def test_winmail_is_a_doubt_only_if_it_packs_a_document_or_all_of_the_text():
    assert read(with_file("winmail.dat", "application/ms-tnef", winmail(b"image001.png"))) == OK
    for raw in (
        with_file("winmail.dat", "application/ms-tnef", winmail(b"image001.png", b"TURN~1.DOC")),
        with_file("winmail.dat", "application/ms-tnef", winmail(), body=""),
    ):
        assert "winmail.dat" in read(raw).doubts[0]


def smime(data):
    message = message_from_bytes(mail(), policy=policy.default)
    message.set_content(data, "application", "pkcs7-mime", filename="smime.p7m")
    return message.as_bytes()


def signed(raw):
    inside = {"content_type": "data", "content": raw}
    content = {"version": "v1", "digest_algorithms": [], "encap_content_info": inside, "signer_infos": []}
    return cms.ContentInfo({"content_type": "signed_data", "content": content}).dump()


def test_opaque_smime_is_read_and_so_is_its_slim_copy():
    raw = smime(signed(reply("outlook", "ok")))
    assert read(raw) == OK
    assert read(slim(raw)) == OK


def test_damaged_smime_is_a_doubt_or_is_read():
    whole, rng = signed(b"\nok"), Random(1)
    for at in range(len(whole) - 6):
        typed = read(smime(whole[:at] + rng.randbytes(1) + whole[at + 1 :]))
        assert typed.doubts or typed.lines


def test_clearsigned_text_is_read_without_its_armour():
    signature = "-----BEGIN PGP SIGNATURE-----\n\niQEzBAEBCAAd+/\n=abcd\n-----END PGP SIGNATURE-----\n"
    text = f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n- - Ajax 1204\n{signature}ok"
    assert read(mail(text)) == Typed(("Ajax 1204", "ok"))


@pytest.mark.parametrize(
    "raw",
    [
        smime(cms.ContentInfo({"content_type": "enveloped_data"}).dump()),
        with_file(None, "application/pgp-encrypted", body=""),
        with_file("message.rpmsg", "application/x-microsoft-rpmsg-message", body="Ann has sent a protected message."),
        mail("-----BEGIN PGP MESSAGE-----\n\nhQEMA\n-----END PGP MESSAGE-----"),
    ],
    ids=["S/MIME", "PGP/MIME", "Microsoft", "inline PGP"],
)
def test_encrypted_mail_is_refused_with_the_cause(raw):
    assert read(raw).lines == ()
    assert "encrypted" in read(raw).doubts[0]


def test_a_multipart_mail_cut_anywhere_is_a_doubt():
    whole = mail("ok\nAjax 1204", "ok<br>Ajax 1204").rstrip()
    for end in range(whole.index(b"\n\n") + 2, len(whole), 7):
        assert "cut short" in read(whole[:end]).doubts[-1], end


def test_a_single_part_cut_in_its_base64_is_a_doubt():
    assert "cut short" in read(mail("ok\nAjax 1204 via 1103")[:-7]).doubts[0]


@pytest.mark.parametrize(
    "raw",
    [
        alternatives("text/vnd.google.email-reaction+json", "👍\n\nAnn reacted via Gmail"),
        "Content-Disposition: reaction\n\n👍".encode(),
        mail(f"[like]  Ann Example reacted to your message:\n{'_' * 32}\n{HEADER}{SENT}"),
        mail(html='<img alt="👍" src="https://outlook-1.cdn.office.net/assets/reaction/like.png"> Ann hat reagiert'),
    ],
    ids=["Gmail", "RFC 9078", "Outlook", "Outlook in German"],
)
def test_a_reaction_has_no_lines_and_says_why(raw):
    assert read(raw).lines == ()
    assert "reaction" in read(raw).doubts[0]
