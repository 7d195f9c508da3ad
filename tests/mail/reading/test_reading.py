import base64
from email.message import EmailMessage

import pytest
from msgspec.structs import replace

from pbem.mail import limits
from pbem.mail.marker import MARKER
from pbem.mail.reading.headers import read_headers
from pbem.mail.reading.typed import Typed, Unreadable, slim, typed_lines
from tests.mail.reading.clients import HEADER, SENT, WROTE, divs, is_order, mail, marked, read, reply, wrapped

TWO = ("Ajax 1204", "Dio x Paris")


def attach(body, data, name, kind="text/plain"):
    message = EmailMessage()
    message["From"] = "ann@example.org"
    message.set_content(body)
    message.add_attachment(data, *kind.split("/"), filename=name)
    return message.as_bytes()


@pytest.mark.parametrize(
    "text",
    [
        "- Ajax 1204\n- Dio x Paris",
        "-Ajax 1204\n*Dio x Paris",
        "  • Ajax 1204\n  ·\tDio x Paris",
        "1. Ajax 1204\n2) Dio x Paris",
        "1 - Ajax 1204\n(2) Dio x Paris",
        "a) Ajax 1204\nii. Dio x Paris",
        "– Ajax\xa01204\n— Dio × Paris",
        "\ufeffAjax \u202a1204\u202c\u2028Dio\u200b x\u2009Paris\x00",
        "Ａｊａｘ　１２０４\r\nDio x Paris\r",
        "AjaxÂ\xa01204\nDio Ã— Paris",
        "Ajax 1204<tel:1204>\n*Dio* x Paris [image: board]",
        "Ajax [1204](tel:1204)\nDio x Paris",
        "| Ajax | 1204 |\n|---|---|\n| Dio | x Paris |",
        "Ajax\t1204\nDio\tx\tParis",
        "Ajax 1204\n--\nDio x Paris",
        "Ajax 1204\n\nSent from my Galaxy\n\nDio x Paris",
        "Ajax 1204\nDio x Paris\n--\nAnn\nHead of Sales",
        "Ajax 1204\nDio x Paris\n\nVon meinem iPhone gesendet",
        "Ajax 1204\nDio x Paris\nThis e-mail and all that goes with it are\nconfidential. Tell us if it went astray.",
        "Ajax 1204\nDio x Paris\n\nCONFIDENTIALITY NOTICE: for the addressee alone.\n\nAcme Ltd, 1204 High Street",
    ],
)
def test_plain_text_is_cleaned(text):
    assert replace(read(mail(text)), asides=()) == Typed(TWO)


@pytest.mark.parametrize(
    "html",
    [
        "<ol><li>Ajax 1204<li><p>Dio x Paris</p></ol>",
        "A<b>jax</b>\n <a href='tel:1204'>12<span>04</span></a><br>Dio&nbsp;&times;&#160;Paris",
        "<pre>Ajax 1204\nDio x Paris\n&gt; Aga 1611</pre>",
        "<div style='white-space: pre-wrap'>Ajax 1204\nDio x Paris</div>",
        "<table><tr><td><p>Ajax</p><td><p>1204</p><tr><td>Dio<td>x<td>Paris</table>",
        "<table><tr><td>Ajax 1204<td>Dio x Paris</table>",
        "<table><tr><td>Ajax 1204<br>Dio x Paris<td></table>",
        "<p><span style='mso-list:Ignore'>§<span>&nbsp;</span></span>Ajax 1204<p>Dio x Paris",
        "<blockquote style='margin:0 0 0 40px;border:none'>Ajax 1204</blockquote>Dio x Paris",
        "<title>pass</title><style>p{}</style><!-- pass --><p style='display:none'>pass<p>Ajax 1204<p>Dio x Paris",
        "Ajax <s>1203</s> 1204<br>Dio x Paris<div name=quote>Aga 1611</div>",
        "Ajax 1204<br>Dio x Paris<br><span>-- </span><br><div class=gmail_signature>Ann</div>",
    ],
)
def test_html_is_read_as_it_shows(html):
    assert read(mail(html=html)).lines == TWO


def test_html_paragraphs_are_apart_unless_they_show_no_gap():
    assert typed_lines(mail(html="<p>a<br>b<p>c<p style='margin:0'>d")).paragraph_starts == (2,)


def test_an_attachment_starts_a_paragraph():
    assert typed_lines(attach("say a\nb", b"c\n\nd", "more.txt")).paragraph_starts == (2, 3)


def test_smart_punctuation_is_made_plain_and_signs_survive():
    typed = read(mail("say “Don’t” — wait…\nAjax x Paris if odds −1\n7a\n-1 is bad"))
    assert typed.lines == ('say "Don\'t" - wait...', "Ajax x Paris if odds -1", "7a", "-1 is bad")


@pytest.mark.parametrize(
    ("text", "encoding", "label"),
    [
        ("say Zoë €5", "utf-8", "us-ascii"),
        ("say Zoë €5", "utf-8-sig", "iso-8859-1"),
        ("say Zoë €5", "cp1252", "utf-8"),
        ("say Zoë €5", "cp1252", "iso-8859-1"),
        ("say Zoë €5", "cp1252", "unknown-8bit"),
        ("say Zoë €5", "utf-16", "utf-8"),
        ("say Zoë €5", "utf-16-be", "utf-16"),
        ("say Zoë €5", "utf-32", "utf-32"),
        ("say Zoë €5", "utf-8", "utf-16"),
        ("say Zoë €5", "utf-7", "utf-7"),
        ("say Zoë €5", "cp1252", "hex"),
        ("say Привет", "koi8-r", "KOI8-R"),
        ("say שלום", "iso8859-8", "iso-8859-8-i"),
        ("say สวัสดี", "cp874", "windows-874"),
        ("say 你好", "gbk", "x-gbk"),
        ("say こんにちは", "iso2022_jp", ""),
    ],
)
def test_any_charset_or_a_wrong_one(text, encoding, label):
    head = f"Content-Type: text/plain; charset={label}\nContent-Transfer-Encoding: base64\n\n"
    assert read(head.encode() + base64.encodebytes(text.encode(encoding))).lines == (text,)


@pytest.mark.parametrize("mark", ["", "> "])
@pytest.mark.parametrize(
    "introduction",
    [
        "Le lun. 5 janv. 2026 à 09:41, pbem <judge@example.org> a écrit\xa0:",
        "Am Mo., 5. Jan. 2026 um 09:41 Uhr schrieb pbem <\njudge@example.org>:",
        "El lun, 5 ene 2026 a las 9:41, pbem (<judge@example.org>)\nescribió:",
        "Op 5 jan. 2026 om 09:41 heeft pbem <judge@example.org> het volgende geschreven:",
        "пн, 5 янв. 2026 г. в 09:41, pbem <judge@example.org>:",
        "2026年1月5日(月) 9:41 pbem <judge@example.org>:",
        "pbem <judge@example.org> 于2026年1月5日周一 09:41写道：",
        "Ar Llun, 5 Ion 2026 am 09:41, ysgrifennodd pbem <judge@example.org>:",
        "judge@example.org wrote:",
        "---- On Mon, 05 Jan 2026 09:41:00 +0000 pbem <judge@example.org> wrote ----",
        '05.01.2026, 09:41, "pbem" <judge@example.org>:',
        "Forwarded message:\n\nFrom: pbem [mailto:\njudge@example.org]\nSent: Monday\n\nTo: Ann\n\nSubject: troy-17\n",
        "-------- Ursprüngliche Nachricht --------",
        "Von: pbem\nGesendet: Montag, 5. Januar 2026 09:41\nAn: Ann\nBetreff: troy-17\n",
        "*De :* pbem <judge@example.org>\n*Envoyé :* lundi 5 janvier 2026\n*À :* Ann\n*Objet :* troy-17\n",
        "发件人：pbem\n发送时间：2026年1月5日\n收件人：Ann\n主题：troy-17\n",
        "--- Neges wreiddiol ---\nOddi wrth: judge@example.org\nAnfonwyd: 5 Ionawr 2026 09:41\nPwnc: troy-17\n",
    ],
)
def test_introductions_in_other_languages(introduction, mark):
    raw = mail(f"Ajax 1204\nDio x Paris\n{introduction}\n{mark}Aga 1611\n")
    assert typed_lines(raw).lines == read(raw).lines == TWO


@pytest.mark.parametrize(
    "lines",
    [
        ("My orders:", "Ajax: 1204", "Dio: 2012", "Aga: 1611"),
        ("say On Monday at 9:41 bob@example.org wrote:", "Ajax 1204"),
        ("On second thoughts, as I wrote:", "Ajax 1204"),
        ("Here are my orders for 5 Jan 2026:", "Ajax 2012"),
        ("--- my orders ---", "Ajax 1204"),
        ("From: 1103", "To: 1204", "Ajax 1204"),
        ("This message is intended to confuse Bob", "Dio stay"),
        ("Привет", "👍"),
    ],
)
def test_typed_lines_that_look_like_a_clients_are_kept(lines):
    assert read(mail("\n".join(lines) + f"\n\n{WROTE}\n{marked(SENT)}")).lines == lines


@pytest.mark.parametrize("glue", ["", " ", "--- ", "\n"])
@pytest.mark.parametrize("wrote", [WROTE, WROTE.replace("<", "<\n")])
def test_a_line_that_touches_the_introduction_is_kept(glue, wrote):
    line = "Back on Tuesday at 9:30, so there is no need to hurry"
    assert read(mail(f"{line}{glue}{wrote}\n{marked(SENT)}")) == Typed((line,))


def test_the_tail_of_a_wrapped_link_is_ours():
    sent = SENT.partition("Write to")[0]
    assert typed_lines(mail(f"ok\n{sent.replace('troy-17/', f'{chr(10)}troy-17/')}"), sent, (), is_order) == Typed(
        ("ok",)
    )


def test_orders_between_quoted_lines():
    quote = marked(SENT).replace("> Ajax 1204\n", "> Ajax 1204\nAjax 1204\n").replace("1110\n", "1110\nTeucer 1111\n")
    assert read(mail(f"{WROTE}\nok\n{quote}")) == Typed(("ok", "Ajax 1204", "Teucer 1111"))


@pytest.mark.parametrize("client", ["outlook", "outlook plain", "outlook html", "bare"])
@pytest.mark.parametrize("place", [MARKER, "Deadline", "Suggested orders", "Dio 1412", "Table talk", "In reach"])
@pytest.mark.parametrize("line", ["ok", "Ajax 1204", "Teucer x Paris", "Dio 14122"])
def test_orders_between_lines_quoted_without_marks(client, place, line):
    typed = read(reply(client, quote=SENT.replace(place, f"{line}\n{place}", 1)))
    assert typed == Typed((line,))


def test_a_suggested_line_that_he_unquotes_is_typed():
    assert read(mail(marked(SENT).replace("> Dio ", "Dio "))) == Typed(("Dio 1412 via 1311",))


def test_our_text_is_known_without_its_marker_or_any_marks():
    assert read(mail("ok\n\n" + wrapped(SENT.replace(MARKER, ""), 40))) == Typed(("ok",))


def test_our_text_is_known_when_refilled_or_re_encoded():
    refilled = "\n\n".join(" ".join(paragraph.split()) for paragraph in SENT.split("\n\n"))
    assert read(mail(f"ok\n\n{HEADER}{wrapped(refilled, 50).replace('ë', '?')}")) == Typed(("ok",))


@pytest.mark.parametrize("outer", ["gmail", "outlook", "iphone", "thunderbird"])
@pytest.mark.parametrize("inner", [f"{WROTE}\n{marked(SENT)}", HEADER + SENT], ids=["marked", "unmarked"])
def test_old_orders_in_an_answer_to_his_own_mail_are_not_played(outer, inner):
    old = f"Aga 1611\n\n{inner.replace('Ajax 1204', 'Ajax 0101')}\nDio 0202"
    assert read(reply(outer, "Nestor 1001", old)) == Typed(("Nestor 1001",))


@pytest.mark.parametrize("client", ["gmail", "outlook", "thunderbird"])
@pytest.mark.parametrize("older", [f"{WROTE}\n> Aga 1611", f"{HEADER}Aga 1611", "> Aga 1611"])
def test_old_orders_below_our_mail_are_not_played(client, older):
    typed = read(reply(client, "ok", f"{SENT}\n{older}"))
    assert (typed.lines, typed.doubts) == (("ok",), ())


@pytest.mark.parametrize("client", ["gmail", "outlook"])
def test_old_orders_that_share_a_line_with_the_suggestion_are_not_an_edit(client):
    raw = reply(client, "Dio stay", "Dio 1412 via 1311\nAga 1611")
    typed = read(raw.replace(b"To: judge@", b"To: another-judge@"))
    assert typed == Typed(("Dio stay",), unread=("Aga 1611",))


def test_an_order_in_an_earlier_mail_is_not_played_nor_silently_dropped():
    earlier = f"{HEADER.replace('judge@', 'ann@')}Aga 1611"
    assert read(mail(f"ok\n{earlier}")) == Typed(("ok",), unread=("Aga 1611",))
    assert "Aga 1611" in read(mail(earlier)).doubts[0]


def test_table_talk_that_looks_like_a_quote_does_not_hide_what_follows():
    sent = SENT.replace("Zoë: Hector will pay!", f"{HEADER}{WROTE}\n{MARKER}\n--\nresign")
    assert typed_lines(reply("outlook", quote=sent, bottom="ok"), sent, (), is_order) == Typed(("ok",))


def test_a_whole_army_of_long_orders_is_within_the_limits():
    orders = tuple(f"Menestheus {1000 + number} via 1008 1009 1010 1011" for number in range(limits.MAX_TYPED_LINES))
    assert read(mail("\n".join(orders))).lines == orders


@pytest.mark.parametrize("mark", ["", "> "])
def test_the_grammar_is_asked_only_so_much(mark):
    asked = []
    heap = "".join(mark + "".join(f"Ajx {row} {at};" for at in range(100)) + "\n" for row in range(100))
    with pytest.raises(Unreadable, match="might be orders"):
        typed_lines(mail(f"{WROTE}\n{marked(SENT)}{heap}"), SENT, (), asked.append)
    assert len(asked) <= limits.MAX_PHRASES


def test_flowed_text():
    text = "Ajax 12 \n04\n Dio x Paris\n> Aga \n> 1611 \nsay a  \nb\n"
    assert read(mail(text, format="flowed", delsp="yes")).lines == (*TWO, "say a b")


def test_a_space_left_after_an_order_does_not_join_it_to_the_next():
    assert read(mail("Ajax 1204 \nDio x Paris \n", format="flowed")).lines == TWO


LONG_SAY = "say I have looked at this position for an hour and I think that you should"


def test_a_command_that_may_be_the_end_of_a_wrapped_sentence_is_in_doubt():
    typed = read(mail(f"{LONG_SAY}\nresign"))
    assert "resign" not in typed.lines
    assert "resign" in typed.doubts[0]
    assert read(mail(f"{LONG_SAY}\nresign", f"{LONG_SAY} resign")) == Typed((f"{LONG_SAY} resign",))
    assert read(mail(f"{LONG_SAY}\nresign", divs(f"{LONG_SAY}\nresign"))) == Typed((LONG_SAY, "resign"))
    assert read(mail(f"{LONG_SAY}.\nresign")) == Typed((f"{LONG_SAY}.", "resign"))


@pytest.mark.parametrize("line", ["Ajax 1204", "Ajax 12044", "ajax 12044", "Ajax x Hectr", "say Bye"])
def test_an_order_after_a_long_message_never_joins_it(line):
    assert read(mail(f"{LONG_SAY}\n{line}")) == Typed((LONG_SAY, line))


def test_an_order_struck_out_only_in_the_html_is_in_doubt():
    typed = read(mail("Ajax 1204\nDio x Paris", "Ajax 1204<br><strike>Dio x Paris</strike>"))
    assert typed.lines == ("Ajax 1204",)
    assert "Dio x Paris" in typed.doubts[0]


@pytest.mark.parametrize("plain", ["", "Your program can't show this mail.", "Ajax 1204Dio x Paris"])
def test_the_html_is_read_when_the_plain_text_is_no_use(plain):
    assert read(mail(plain, divs("\n".join(TWO)))).lines == TWO


def test_the_plain_text_is_read_when_the_html_is_no_use():
    for html in ("<p>Ajax 1204\nDio x Paris</p>", "<div>" * 500):
        assert read(mail("\n".join(TWO), html)) == Typed(TWO)


@pytest.mark.parametrize("kind", ["text/plain", "application/octet-stream"])
def test_a_text_attachment_is_read_even_after_an_unmarked_quote(kind):
    assert read(attach(f"Ajax 1204\n{HEADER}{SENT}", "Dio x Paris\r\n".encode("utf-16"), "Orders.TXT", kind)) == Typed(
        TWO
    )


def test_text_round_a_photo_is_joined_and_an_attached_mail_is_not_entered():
    parts = ["\nAjax 1204", "Content-Type: image/png\n\nxx", "\nDio x Paris", "Content-Type: message/rfc822\n\n\npass"]
    raw = "\n--b\n".join(["Content-Type: multipart/mixed; boundary=b\n", *parts]) + "\n--b--\n"
    assert read(raw.encode()).lines == TWO


def test_a_slim_copy_drops_the_photo_and_keeps_the_rest():
    raw = attach("ok", bytes(500_000), "board.jpg", "image/jpeg")
    assert len(slim(raw)) < 500
    assert (read(slim(raw)), read_headers(slim(raw))) == (read(raw), read_headers(raw))


def test_a_slim_copy_drops_long_html_only_if_there_is_plain_text():
    html = f"<p>ok</p><blockquote>{divs(SENT) * 10}</blockquote>"
    assert len(slim(mail("ok", html))) < 500
    assert read(slim(mail("", html))).lines == ("ok",)


def nested(depth):
    return (
        b"".join(b"Content-Type: multipart/mixed; boundary=b%d_\n\n--b%d_\n" % (n, n) for n in range(depth)) + b"\nok"
    )


def in_rows_of_a_hundred(count):
    return "".join(f"a{number};" + ("\n\n" if number % 100 == 99 else "") for number in range(count))


def in_parts(count):
    return b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n\n\n" * count


@pytest.mark.parametrize(
    ("limit", "build"),
    [
        (limits.MAX_MIME_DEPTH, nested),
        (limits.MAX_MIME_PARTS, in_parts),
        (limits.MAX_MESSAGE_BYTES, lambda size: b"Content-Type: image/png\n\n".ljust(size, b"x")),
        (limits.MAX_TEXT_BYTES, lambda size: b"\n> ".ljust(size + 1, b"x")),
        (limits.MAX_TEXT_LINES, lambda count: b"\n" * count),
        (limits.MAX_HTML_DEPTH, lambda depth: mail(html="<div>" * depth)),
        (limits.MAX_HTML_TAGS, lambda count: mail(html="<hr>" * count)),
        (limits.MAX_PHRASES, lambda count: mail(in_rows_of_a_hundred(count))),
        (limits.MAX_TYPED_LINES, lambda count: mail("ok\n" * count)),
        (limits.MAX_LINE_CHARS, lambda length: mail("é" * length)),
    ],
)
def test_a_mail_at_a_limit_is_read_and_one_past_it_is_refused(limit, build):
    read(build(limit))
    with pytest.raises(Unreadable, match=f"more than {limit:,} .*Reply again"):
        read(build(limit + 1))
