"""A last line that a client ran into its own words is still typed."""

import pytest

from pbem.mail.reading.typed import Typed, typed_lines
from tests.mail.reading.clients import HEADER, SENT, WROTE, mail, marked, read

OPENINGS = [
    WROTE,
    "On Jan 5, 2026, at 09:41, pbem <judge@example.org> wrote:",
    "On 05/01/2026 09:41, pbem wrote:",
    "Am Samstag, 2. Januar 2027 um 09:00:00 MEZ hat pbem <judge@example.org> Folgendes geschrieben:",
    "Le lundi 5 janvier 2026 à 09:41:00 UTC+1, pbem <judge@example.org> a écrit :",
    "El lun, 5 ene 2026 a las 9:41, pbem (<judge@example.org>)\nescribió:",
    "Em segunda-feira, 5 de janeiro de 2026 às 09:41, pbem <judge@example.org> escreveu:",
    "Il giorno lun 5 gen 2026 alle ore 09:41 pbem <judge@example.org> ha scritto:",
    "Op 5 jan. 2026 om 09:41 heeft pbem <judge@example.org> het volgende geschreven:",
    "pbem <judge@example.org> schrieb am Mo., 5. Jan. 2026, 09:41:",
    "пн, 5 янв. 2026 г. в 09:41, pbem <judge@example.org>:",
    "2026年1月5日(月) 9:41 pbem <judge@example.org>:",
    "---- On Mon, 05 Jan 2026 09:41:00 +0000 pbem <judge@example.org> wrote ----",
    HEADER,
    f"-----Original Message-----\n{HEADER}",
    f"{'_' * 32}\n{HEADER}",
    "Sent from my Galaxy\n-------- Original message --------From: pbem <judge@example.org> Date: 1/5/26 9:41 To: Ann",
    f"Sent from my iPhone\n\n{WROTE}",
    f"Sent from Yahoo Mail for iPhone{WROTE}",
    f"Get Outlook for Android\n{HEADER}",
    f"Von meinem iPhone gesendet\n{WROTE}",
]


@pytest.mark.parametrize("opening", OPENINGS, ids=range(len(OPENINGS)))
@pytest.mark.parametrize("glue", ["", "    "])
@pytest.mark.parametrize("line", ["ok", "Ajax 1204", "send ajax against hector"])
def test_the_last_line_is_unglued(opening, glue, line):
    assert read(mail(f"Dio stay\n{line}{glue}{opening}\n{SENT}")) == Typed(("Dio stay", line))


@pytest.mark.parametrize("opening", OPENINGS, ids=range(len(OPENINGS)))
def test_with_no_grammar_too(opening):
    typed = typed_lines(mail(f"ok\ncheck{opening}\n{marked(SENT)}"))
    assert (typed.lines, typed.asides) == (("ok", "check"), ())


def test_in_an_unlisted_language_the_grammar_finds_the_join_or_the_words_are_an_aside():
    welsh = f"Ar Llun, 5 Ion 2026 am 09:41, ysgrifennodd Y Barnwr <judge@example.org>:\n{marked(SENT)}"
    assert read(mail(f"Ajax 1204{welsh}")) == Typed(("Ajax 1204",))
    assert "bring ajax back" in read(mail(f"bring ajax back {welsh}")).asides[0].text


@pytest.mark.parametrize(
    "line", ["say that was sent from my phone", "say On 5 March we fight", "Ajax ---- the wall ----"]
)
def test_his_own_words_are_not_parted(line):
    assert read(mail(f"{line}\n\n{WROTE}\n{marked(SENT)}")) == Typed((line,))
