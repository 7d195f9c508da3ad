"""The same orders read the same from every client, wherever they are typed."""

import pytest

from pbem.mail.reading.typed import Typed, slim, typed_lines
from tests.mail.reading.clients import CLIENTS, LONG_ORDER, OFFERED, SENT, is_order, read, reply, wrapped

pytestmark = pytest.mark.parametrize("client", CLIENTS)

ORDERS = (
    "Ajax 1204",
    "Aga x Aeneas else Paris",
    LONG_ORDER.replace("0909", "0910"),
    "Teucer x Paris",
    "say Tell Paris to come out from behind those walls and fight, or we shall have to come in and fetch him out.",
    "Nestor stay",
)
TEXT = "\n".join(ORDERS)


def test_our_own_text_is_never_orders(client):
    assert read(reply(client)) == Typed()


def test_top_posted(client):
    assert read(reply(client, TEXT)) == Typed(ORDERS)


def test_top_posted_with_no_knowledge_of_our_mail(client):
    quote = wrapped(SENT, 70)
    assert typed_lines(reply(client, "Ajax 1204\nDio stay", quote)).lines == ("Ajax 1204", "Dio stay")


def test_a_blank_line_or_the_quote_starts_a_paragraph(client):
    raw = reply(client, "say Hello\nand goodbye\n\nAjax 1204", bottom="Dio stay")
    assert typed_lines(raw, SENT, OFFERED, is_order).paragraph_starts == (2, 3)


def test_bottom_posted(client):
    assert read(reply(client, bottom=TEXT)) == Typed(ORDERS)


@pytest.mark.parametrize("line", ["ok", "status", "Nestor stay", "Dio 1412 via 1311", "Dio 14122"])
def test_one_line_below_the_quote_is_his_even_if_we_wrote_it_too(client, line):
    assert read(reply(client, bottom=line)) == Typed((line,))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ajax 1204", "Ajax 1205"),
        ("Ajax 1204", "Ajax 1103"),
        ("Ajax 1204", "Ajax 12o5"),
        ("Dio 1412 via 1311", "Dio 1412"),
        ("Teucer x Hector else Paris", "Teucer x Paris"),
        ("Teucer x Hector else Paris", "Teucer x Hector else Paris if odds -1"),
        ("Teucer x Hector else Paris", "Aga x Aeneas else Paris"),
        ("Nestor stay", "Nestor 1001"),
        (LONG_ORDER, LONG_ORDER.replace("0909", "0808")),
        (LONG_ORDER, LONG_ORDER.replace("1020", "1021")),
    ],
)
def test_a_line_edited_in_the_suggestion_is_typed(client, old, new):
    typed = read(reply(client, quote=SENT.replace(old, new, 1)))
    assert typed == Typed((new,), kept=tuple(line for line in OFFERED if line != old))


def test_a_line_added_to_the_suggestion_is_typed(client):
    typed = read(reply(client, "ok", SENT.replace("Nestor stay", "Nestor stay\nAga 1611", 1)))
    assert typed == Typed(("ok", "Aga 1611"))


@pytest.mark.parametrize("top", ["", "ok"])
def test_deleting_a_suggested_line_leaves_a_doubt(client, top):
    (doubt,) = read(reply(client, top, SENT.replace("Dio 1412 via 1311\n", ""))).doubts
    assert '"Dio 1412 via 1311"' in doubt


@pytest.mark.parametrize(
    ("top", "quote"),
    [
        ("ok\nDio stay", SENT.replace("Dio 1412 via 1311\n", "")),
        ("Aga 1611", SENT.replace("Dio 1412 via 1311\n", "")),
        ("ok", SENT.partition("Suggested")[0]),
        ("ok", SENT.partition("Teucer x")[0]),
        ("ok", SENT.partition(" via 1311")[0]),
    ],
    ids=["retyped", "own orders", "trimmed", "cut short", "cut in a line"],
)
def test_trimming_the_quote_leaves_no_doubt(client, top, quote):
    assert read(reply(client, top, quote)) == Typed(tuple(top.splitlines()))


def test_the_suggestion_in_an_older_report_is_not_an_edit(client):
    older = SENT.replace("Game-Turn 3", "Game-Turn 2").replace("Ajax 1204", "Ajax 0101")
    assert read(reply(client, "Dio stay", older)) == Typed(("Dio stay",), unread=("Ajax 0101",))


def test_a_slim_copy_reads_the_same(client):
    raw = b"X-Padding: " + b"x" * 9000 + b"\n" + reply(client, TEXT)
    assert slim(raw) != raw
    assert read(slim(raw)) == Typed(ORDERS)
