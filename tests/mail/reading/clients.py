"""A report, a small grammar, and the ways in which mail programs reply to the report."""

import re
import textwrap
from email.message import EmailMessage
from html import escape

from msgspec.structs import replace

from pbem.mail.marker import MARKER
from pbem.mail.reading.typed import typed_lines

LONG_ORDER = "Menestheus 0909 via 1008 1009 1010 1011 1012 1013 1014 1015 1016 1017 1018 1019 1020"
OFFERED = ("Ajax 1204", "Dio 1412 via 1311", "Teucer x Hector else Paris", LONG_ORDER, "Nestor stay")
SENT = f"""{MARKER}

troy-17: you lead the Greeks
Game-Turn 3, Greeks
============================

Diomedes wounds Aeneas and takes his chariot, while the Trojans fall back towards the walls of their city in good order.

The Greeks follow them over the plain and across the river, as far as the oak that stands by the gate, and there they \
wait for the dawn, for Achilles, and for news from the ships.

Your move. Reply ok to play the suggestion, or write your own orders.
Deadline: Friday 18:00

Suggested orders
----------------------------
{chr(10).join(OFFERED)}

Table talk
----------------------------
Zoë: Hector will pay!

Last turn you ordered
----------------------------
Ajax 1103
Nestor stay

Your heroes
----------------------------
Hero    Hex
Ajax    1103
Teucer  1110

In reach: Teucer x Paris at +2

Examples
----------------------------
Aga x Aeneas else Paris
status

In the archive: https://example.org/troy-17/3.html

Write to the moderator if something is amiss.
"""

_HERO = "(?:ajax|dio|teucer|menestheus|nestor|aga|hector|paris|aeneas)"
_ORDER = re.compile(
    rf"{_HERO} (?:\d{{4}}(?: via(?: \d{{4}})+)?|stay|x {_HERO}(?: else {_HERO})*(?: if odds [+-]\d)?)"
    r"|ok|yes|pass|auto|status|resign|standing|end|say .+",
    re.IGNORECASE,
)


def is_order(line):
    return bool(_ORDER.fullmatch(line))


def read(raw):
    """All but the paragraphs, photos and Ann's usual signature, which have tests of their own."""
    typed = typed_lines(raw, SENT, OFFERED, is_order)
    asides = tuple(aside for aside in typed.asides if aside.text not in ("Ann Example", "12 High Street"))
    return replace(typed, paragraph_starts=(), remarks=(), has_photo=False, asides=asides)


def mail(plain=None, html=None, **parameters):
    message = EmailMessage()
    message["From"], message["Subject"] = "Ann <ann@example.org>", "Re: troy-17"
    message["To"] = "judge@example.org"
    if plain is not None:
        message.set_content(plain, params=parameters, cte="base64")
    if html is not None:
        (message.set_content if plain is None else message.add_alternative)(html, subtype="html", cte="base64")
    return message.as_bytes()


def marked(text, mark="> "):
    return "".join(f"{mark}{line}\n" for line in text.splitlines())


def wrapped(text, width, end=""):
    lines = (textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False) for line in text.splitlines())
    return "".join(f"{end}\n".join(parts) + "\n" for parts in lines)


def divs(text, line="<div>{}</div>"):
    return "".join(
        line.format(escape(row) or "<br>") for row in text.splitlines() if not row.startswith(("---", "==="))
    )


WROTE = "On Mon, Jan 5, 2026 at 9:41 AM The pbem referee of the Trojan War <judge@example.org> wrote:"
HEADER = "From: pbem <judge@example.org>\nSent: Monday, January 5, 2026 9:41 AM\nTo: Ann\nSubject: troy-17\n\n"
WORD = '<p class=MsoNormal><span style="font-size:11pt">{}<o:p></o:p></span></p>\n'


def gmail_plain(top, quote, bottom):
    return wrapped(f"{top}\n\n{WROTE}\n\n", 74) + marked(wrapped(quote, 72)) + wrapped(f"\n{bottom}", 74)


def gmail_html(top, quote, bottom):
    return (
        f'<div>{divs(top)}</div><br><div class="gmail_quote"><div class="gmail_attr">{escape(WROTE)}<br></div>'
        f'<blockquote style="border-left:1px solid #ccc">{divs(quote)}</blockquote>{divs(bottom)}</div>'
    )


def outlook_plain(top, quote, bottom):
    linked = re.sub(r"https://\S+", r"\g<0><https://safe.example.net/?url=1>", quote)
    return wrapped(f"{top}\n\n{'_' * 32}\n{HEADER}{linked}\n{bottom}", 76)


def outlook_html(top, quote, bottom):
    header = re.sub(r"(?m)^(\w+:)(.*)\n", r"<b>\1</b>\2<br>\n", escape(HEADER))
    return (
        f"{divs(top, WORD)}<div style='border-top:solid'><p>{header}</p></div>{divs(quote, WORD)}{divs(bottom, WORD)}"
    )


def apple_html(top, quote, bottom):
    return (
        f"<body>{divs(top)}<br><div>Sent from my iPhone</div><div><blockquote type=cite>{escape(WROTE)}<br><br>"
        f"</blockquote></div><blockquote type=cite>\ufeff{divs(quote)}</blockquote>{divs(bottom)}"
    )


def yahoo_html(top, quote, bottom):
    return (
        f'{divs(top)}<div class="ydp1yahoo_quoted"><div>{WROTE}</div><br><div>{divs(quote)}</div></div>{divs(bottom)}'
    )


def thunderbird(top, quote, bottom):
    text = wrapped(f"{top}\n\nOn 05/01/2026 09:41, pbem wrote:", 72, " ") + marked(wrapped(quote, 70, " "))
    return mail(text + wrapped(bottom, 72, " ") + "\n-- \nAnn Example\n12 High Street\n", format="flowed")


def comb(top, quote, bottom):
    """Wraps after it has marked the quote, so the tails of long lines have no mark."""
    return mail(wrapped(f"{top}\n\n----- Original Message -----\n{HEADER}{marked(quote)}\n{bottom}", 76))


CLIENTS = {
    "gmail": lambda *parts: mail(gmail_plain(*parts), gmail_html(*parts)),
    "gmail plain": lambda *parts: mail(gmail_plain(*parts)),
    "gmail html": lambda *parts: mail(html=gmail_html(*parts)),
    "outlook": lambda *parts: mail(outlook_plain(*parts), outlook_html(*parts)),
    "outlook plain": lambda *parts: mail(outlook_plain(*parts)),
    "outlook html": lambda *parts: mail(html=outlook_html(*parts)),
    "outlook express": comb,
    "iphone": lambda *parts: mail(html=apple_html(*parts)),
    "apple plain": lambda top, quote, bottom: mail(f"{top}\n\n{marked(WROTE)}>\n{marked(quote)}\n{bottom}"),
    "thunderbird": thunderbird,
    "yahoo": lambda *parts: mail(" ".join((parts[0].replace("\n", ""), WROTE, *parts[1:])), yahoo_html(*parts)),
    "bare": lambda top, quote, bottom: mail(f"{top}\n\n{quote}\n{bottom}"),
}


def reply(client, top="", quote=SENT, bottom=""):
    return CLIENTS[client](top, quote, bottom)
