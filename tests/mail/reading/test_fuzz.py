import os
import time
from contextlib import suppress
from random import Random

import pytest

from pbem.mail.marker import MARKER
from pbem.mail.reading.bounces import read_bounce
from pbem.mail.reading.headers import dmarc_passed, fingerprint, read_headers
from pbem.mail.reading.typed import Typed, Unreadable, slim, typed_lines
from tests.mail.reading.clients import CLIENTS, HEADER, OFFERED, SENT, WROTE, is_order, mail, read, reply

FUZZ = int(os.environ.get("PBEM_FUZZ", "1"))
HEROES = ("Ajax", "Dio", "Teucer", "Nestor", "Aga", "Menestheus")
SCRAPS = [
    *(bytes([byte]) for byte in b"\0\xff\x1b\x85\r\n \t\"';:,<>()[]*#|\\=@-"),
    *(b"\n\n", b"\n> ", b"\n-- \n", b" \n", b"\xff\xfe", b"\x1b$B", b"\xed\xa0\x80", b"+2AA-", b"&#xD800;", b"=\n"),
    *(b"=?utf-8?b?", b"=?\0?q?=FF?=", b"=?utf-7?q?+2AA-?=", b"; charset*=x'y'%FF", b"; name*0*=a; name*=b", b"\n--b\n"),
    *(b"\nContent-Type: multipart/mixed; boundary=b\n", b"\nContent-Type: message/rfc822\n", b"; boundary*=idna''%FF"),
    *(b"\nContent-Transfer-Encoding: base64\n", b"\nContent-Transfer-Encoding: uuencode\n", b"; format=flowed"),
    *(b"\nContent-Type: text/html; charset=utf-7\n", b"\nFrom: MAILER-DAEMON\n", b"\nAuthentication-Results: "),
    *(b"<table><tr><td>", b"<blockquote>", b"<pre>", b"<frameset>", b"<svg>", b"<template>", b"<!--", b"<p style>"),
    *(text.encode() for text in (MARKER, WROTE, HEADER, *OFFERED)),
]


def read_every_way(raw):
    """Whatever comes out can be stored and printed."""
    headers, bounce = read_headers(raw), read_bounce(raw)
    dmarc_passed(raw, "gmail")
    fingerprint(slim(raw))
    words = [headers.sender_name, headers.subject, *headers.recipients, bounce.reason if bounce else ""]
    with suppress(Unreadable):
        for typed in (read(raw), typed_lines(raw)):
            assert all(typed.lines)
            words += typed.lines + typed.doubts
    assert not any(byte < 32 for byte in "".join(words).encode())


def mangled(data, rng):
    for _ in range(rng.choice((1, 3, 20))):
        at = rng.randrange(min(len(data), rng.choice((200, len(data)))) + 1)
        start = rng.randrange(len(data) + 1)
        scrap = rng.choice((b"", rng.choice(SCRAPS), rng.choice(SCRAPS), data[start : start + rng.randrange(200)]))
        data = data[:at] + scrap + data[at + rng.choice((0, 0, 1, 30, 600)) :]
    return data


@pytest.mark.long
def test_fuzz_no_mail_crashes_the_reader():
    for seed in range(120 * FUZZ):
        rng = Random(seed)
        quote = mangled(SENT.encode(), rng).decode(errors="replace")
        raw = reply(rng.choice(list(CLIENTS)), "ok", quote, "Ajax 1204")
        head = rng.choice((b"Content-Type: text/html\n\n", b"From: ann@example.org\nContent-Type: text/plain\n\n"))
        for case in (raw, mangled(raw, rng), mangled(head + quote.encode(), rng)):
            read_every_way(case)
        with suppress(Unreadable):
            typed_lines(raw, quote, OFFERED, is_order)


def random_order(rng):
    hero, route = rng.choice(HEROES), " ".join(str(rng.randrange(1000, 2400)) for _ in range(rng.randrange(1, 30)))
    talk = " ".join(
        rng.choices(("the", "Trojans", "will", "pay", "for", "walls", "Hector", "is"), k=rng.randrange(1, 40))
    )
    return rng.choice(
        (*OFFERED, "ok", "status", f"{hero} stay", f"{hero} 1103 via {route}", f"{hero} x Paris", f"say {talk} soon.")
    )


def test_fuzz_any_orders_from_any_client_are_read_as_typed():
    for seed in range(300 * FUZZ):
        rng = Random(seed)
        top, bottom = ([random_order(rng) for _ in range(rng.randrange(4))] for _ in range(2))
        bullet = rng.choice(("", "", "- ", "• ", "1. "))
        text = ["\n".join(bullet + order for order in orders) for orders in (top, bottom)]
        client = rng.choice(list(CLIENTS))
        assert read(reply(client, text[0], SENT, text[1])) == Typed((*top, *bottom)), (seed, client)


def test_fuzz_no_trimming_of_the_quote_turns_our_text_into_orders():
    for seed in range(300 * FUZZ):
        rng = Random(seed)
        share, client = rng.random(), rng.choice(list(CLIENTS))
        quote = "\n".join(line for line in SENT.splitlines() if line == MARKER or rng.random() < share)
        typed = read(reply(client, "Aga 1611", quote))
        assert typed == Typed(("Aga 1611",)), (seed, client)


RUNS = [" ", "a", "1", ">", "> ", "*a", "-", "=?", "<", "<tel:", "[", "(", '"', ";", ':"', "a@", "a:", "é\u0301", "1. "]
RUNS += ["On Mon, ", "a \n", "> a\n", "From: a@b\n", f"{WROTE}\n", f"{MARKER}\n", "--\n", "<b x>", "<p><i>", "> Ajax\n"]


@pytest.mark.parametrize(
    "build",
    [
        lambda run: mail(run),
        lambda run: mail(f"{MARKER}\n{run}", format="flowed"),
        lambda run: mail(html=run),
        lambda run: f"From: MAILER-DAEMON\n\n{run}".encode(),
        lambda run: "".join(f"{name}: {run}\n" for name in ("From", "To", "Subject", "Content-Type")).encode(),
    ],
    ids=["plain", "flowed", "html", "bounce", "headers"],
)
@pytest.mark.long
def test_fuzz_time_grows_no_faster_than_length(build):
    def cost(run, length):
        raw, start = build(run * (length // len(run))), time.process_time()
        read_every_way(raw)
        return time.process_time() - start

    for run in Random(FUZZ).sample(RUNS, min(len(RUNS), 8 * FUZZ)):
        # Ten times the length would cost a hundred times as much if anything were quadratic.
        assert cost(run, 30_000) < 40 * cost(run, 3_000) + 0.2, run
