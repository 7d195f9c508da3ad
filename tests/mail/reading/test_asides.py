"""Nothing that may be his and new is lost in silence, and nothing of ours or a client's is taken for his."""

import pytest

from pbem.mail import limits
from pbem.mail.marker import MARKER
from pbem.mail.reading import asides
from pbem.mail.reading.typed import Aside, Typed, typed_lines
from tests.mail.reading.clients import CLIENTS, HEADER, SENT, WROTE, divs, mail, marked, read, reply

LOOSE = "send ajax against hector"
WORDS = pytest.mark.parametrize("words", ["Aga 1611", LOOSE])
QUOTE = f"\n\n{WROTE}\n{marked(SENT)}"


def found(typed):
    return [*typed.lines, *(aside.text for aside in typed.asides)]


@WORDS
@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("bullet", ["> ", ">", ">> "])
def test_a_line_with_an_arrow_for_a_bullet(client, bullet, words):
    typed = read(reply(client, f"Dio stay\n{bullet}{words}\nok"))
    assert typed == Typed(("Dio stay", "ok"), asides=(Aside(words, asides.INDENTED),))


@WORDS
@pytest.mark.parametrize("below", ["", QUOTE, f"\n\n{marked(SENT)}", f"\n\n{HEADER}{SENT}"], ids=range(4))
def test_an_arrow_on_the_last_line_whatever_follows(words, below):
    assert found(read(mail(f"Dio stay\n> {words}{below}"))) == ["Dio stay", words]


@WORDS
@pytest.mark.parametrize("client", ["gmail", "outlook", "iphone"])
def test_an_arrow_below_the_quote(client, words):
    assert found(read(reply(client, "ok", bottom=f"> {words}"))) == ["ok", words]


@WORDS
def test_an_indented_line(words):
    html = f"<p>ok</p><blockquote>{words}</blockquote><div>{WROTE}</div><blockquote>{divs(SENT)}</blockquote>"
    assert read(mail(html=html)) == Typed(("ok",), asides=(Aside(words, asides.INDENTED),))
    both = read(mail(f"ok\n    {words}{QUOTE}", html))
    assert (found(both), both.doubts) == (["ok", words], ())


def test_a_line_of_ours_that_he_quotes_to_answer_it_is_not_an_aside():
    typed = read(mail(f"> Zoë: Hector will pay!\nsay Never{QUOTE}"))
    assert typed == Typed(("say Never",), beneath=(("Zoë: Hector will pay!", "say Never"),))


@WORDS
@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("place", [MARKER, "Deadline", "Teucer  1110", "In reach"])
def test_a_note_on_a_line_of_its_own_in_the_quote(client, place, words):
    typed = read(reply(client, "ok", SENT.replace(place, f"{words}\n{place}")))
    assert (found(typed), typed.doubts) == (["ok", words], ())


@pytest.mark.parametrize("client", ["gmail", "outlook", "iphone", "thunderbird"])
@pytest.mark.parametrize("note", ["\n[Ann] {}", "\nAE>> {}", "\n[{}]", " <-- {}", " {}", " ({})"])
@pytest.mark.parametrize("ours", ["Teucer  1110", "Game-Turn 3, Greeks", "and for news from the ships."])
def test_a_note_comes_without_its_tag_or_our_words(client, ours, note):
    typed = read(reply(client, "ok", SENT.replace(ours, ours + note.format(LOOSE))))
    assert " ".join(aside.text for aside in typed.asides) == LOOSE


@WORDS
def test_a_note_in_a_quote_that_he_trimmed_to_nothing_else(words):
    assert found(read(mail(f"Dio stay\n\n{WROTE}\n> {words}"))) == ["Dio stay", words]


@WORDS
def test_a_line_below_the_unmarked_quote_of_an_older_report(words):
    typed = read(reply("outlook", "ok", SENT.replace("Game-Turn 3", "Game-Turn 2"), words))
    assert found(typed) == ["ok", words]


@WORDS
@pytest.mark.parametrize(
    "signature",
    [
        "-- \nAnn Example\n\n{}",
        "--\nAnn Example\n{}",
        "Sent from my iPhone {}",
        "This e-mail is confidential and is meant for the addressee.\n{}",
        "This e-mail is confidential and is meant for the addressee. {}",
        "Sent from my Galaxy\n\n{}",
    ],
)
def test_an_afterthought_at_the_signature(signature, words):
    typed = read(mail(f"ok\n\n{signature.format(words)}{QUOTE}"))
    assert (found(typed), typed.doubts, typed.unread) == (["ok", words], (), ())


@pytest.mark.parametrize("line", ["Important note: bring Ajax back", "Sent with Ajax: Teucer, to the wall"])
def test_his_words_that_open_like_a_footer(line):
    assert found(read(mail(f"ok\n{line}{QUOTE}"))) == ["ok", line]


@pytest.mark.parametrize(
    "banner",
    [
        "Notice: This message was sent from outside the firm.\nNotice: Think before you open any attachment.\n\n",
        "CAUTION: This email originated from outside of the organization. Do not\nclick links or open attachments.\n",
        "You don't often get email from ann@example.org. Learn why this is important\n",
        "This e-mail is confidential and intended for the addressee.\n\n",
        "[EXTERNAL]\n\n",
        "[External Email] ",
    ],
)
def test_a_banner_hides_nothing_but_itself(banner):
    assert read(mail(f"{banner}{LOOSE}\nok{QUOTE}")) == Typed((LOOSE, "ok"))
    assert read(reply("gmail", "ok", banner + SENT)) == Typed(("ok",))


@pytest.mark.parametrize("client", ["gmail", "outlook", "iphone"])
def test_the_chat_of_an_earlier_mail_is_not_an_aside(client):
    assert read(reply(client, "ok", f"{LOOSE}{QUOTE}")) == Typed(("ok",))
    assert read(reply(client, "ok", f"{SENT}\n{WROTE}\n> {LOOSE}")) == Typed(("ok",))


def test_words_in_only_one_of_the_two_copies():
    assert read(mail(f"ok\n{LOOSE}", "ok")).asides == (Aside(LOOSE, asides.IN_ONE_COPY),)


def test_too_many_asides_are_a_doubt():
    def typed(count):
        return read(mail("ok\n-- \n" + "".join(f"line {number}\n" for number in range(count))))

    assert typed(limits.MAX_ASIDES).doubts == ()
    assert len(typed(limits.MAX_ASIDES + 1).asides) == limits.MAX_ASIDES
    assert "too much text" in typed(limits.MAX_ASIDES + 1).doubts[0]


@pytest.mark.parametrize(
    "text",
    [
        f"{WROTE}\n> {SENT}",
        SENT.replace(MARKER, ""),
        SENT.replace(MARKER, "") + QUOTE,
        f"{QUOTE}\n{SENT.replace(MARKER, '')}",
    ],
    ids=["first line marked", "no marker", "above the quote", "below the quote"],
)
def test_our_report_pasted_back_is_ours(text):
    assert read(mail(f"Aga 1611\n\n{text}\nDio stay")).lines == ("Aga 1611", "Dio stay")
    assert read(mail(f"Aga 1611\n\n{text}")) == Typed(("Aga 1611",))


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("sign", ["👍", "👍🏽", "✔"])
def test_a_typed_emoji_is_a_line(client, sign):
    assert read(reply(client, sign)) == Typed((sign,))
    assert read(reply(client, bottom=sign)) == Typed((sign,))


def test_an_emoji_sent_as_a_picture_is_a_line():
    assert typed_lines(mail(html='<img alt="👍" src="cid:1"><img alt="Acme logo">')).lines == ("👍",)
