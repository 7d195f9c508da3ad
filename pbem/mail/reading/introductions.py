"""What clients write above a quote, in many languages. Shape decides first, so that an unlisted language works too."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import takewhile

from pbem.mail.reading.rows import Orders, Role, Row

_WROTE = re.compile(
    r"\b(?:wrote|writes|écrit|schrieb|escribió|escreveu|scritto|schreef|geschreven|skrev|kirjoitti|napisał|pisze|napsal|napísal"
    r"|írta|a scris|yazdı|έγραψε|написал|написав|пишет|כתב|كتب|menulis|đã viết|escriure)"
    r"|写道|寫道|작성|書きました|のメール",
    re.IGNORECASE,
)
OPENING_WORDS = "On|Le|Am|El|Em|Il giorno|Il|Op|Den|Dne|W dniu|På|Στις|Pada|Vào|At|No dia|Quoting|在"
_OPENING = re.compile(rf"(?:-+ ?)?(?:{OPENING_WORDS}) ")
WHEN = re.compile(
    r"\b\d\d?[:h]\d\d|\b\d{1,4}[./-]\d\d?[./-]\d{1,4}\b|\d ?[年년]|\b\d\d?\.?,? (?:\w{3,10}\.?,? )?20\d\d\b"
)
_ADDRESS = re.compile(r"\w@\w")
_RULE = re.compile(r"[-_=]{2,80}+[^-_=].{0,200}[-_=]{2}|\D{0,20}(?:forwarded message|message réexpédié) ?:", re.I)
_RULE_WORDS = re.compile(
    r"origin|forward|repl(?:y|ied) message|wrote|antwort|ursprüng"
    r"|weitergeleit|oorspronk|ursprung|oprindelig|opprinnelig|alkuperäi"
    r"|oryginal|původní|transféré|réexpédié|reenviado|исходное|пересыла|αρχικό|原始|元のメッセージ|원본",
    re.IGNORECASE,
)
_LABEL = re.compile(r"([^\W\d][\w .-]{0,24}?) ?:")
_FROM = re.compile(
    "from|von|de|da|van|från|fra|od|lähettäjä|feladó|kimden|от|от кого|від|από|מאת|من|发件人|寄件者|差出人|보낸 ?사람",
    re.IGNORECASE,
)
_OTHER_LABELS = re.compile(
    "to|cc|sent|date|subject|reply-to|an|gesendet|datum|betreff|à|pour|envoyé|objet|sujet|para|enviad[oa](?: e[lm])?"
    "|fecha|asunto|assunto|a|inviato|data|oggetto|aan|verzonden|onderwerp|till?|skickat|sendt|dato|ämne|emne|do"
    "|wysłano|temat|кому|отправлено|дата|тема|προς|θέμα|收件人|发送时间|主题|宛先|送信日時|件名|받는 ?사람|제목",
    re.IGNORECASE,
)
_LONGEST = 300
_MOST_WORDS_IN_A_NAME = 2
LOOK_AHEAD = 12


class Form(Enum):
    RULE = auto()
    HEADER = auto()
    ATTRIBUTION = auto()


def introduction(rows: Sequence[Row], orders: Orders) -> tuple[Form, int] | None:
    """The form of the introduction with which the rows start, and how many of them it takes."""
    if _is_rule(rows):
        return Form.RULE, 1
    if length := _header_length(rows, orders):
        return Form.HEADER, length
    if _is_header_in_one_row(rows[0].text):
        return Form.HEADER, 1
    length = _attribution_length(rows, orders)
    return (Form.ATTRIBUTION, length) if length else None


def foreign_words(rows: Sequence[Row]) -> Iterator[str]:
    """What an introduction holds that no client is known to write there."""
    labels = [label[1] if (label := _LABEL.match(row.text)) else "" for row in rows]
    first = rows[0].text
    if sum(map(_is_known, labels)) >= 3:
        yield from (row.text for row, name in zip(rows, labels, strict=True) if name and not _is_usual(name))
    elif not (_OPENING.match(first) or _RULE.fullmatch(first) or _is_known(labels[0])):
        signs = [found.start() for pattern in (WHEN, _ADDRESS, _WROTE) if (found := pattern.search(first))]
        words = first[: min(signs, default=0)].split(" ")[:-1]
        if len(words) > _MOST_WORDS_IN_A_NAME:
            yield " ".join(words)


def writer(rows: Sequence[Row]) -> str:
    """The address that the first introduction gives for the mail that it quotes, or ""."""
    first = next((at for at, row in enumerate(rows) if row.role is Role.INTRODUCTION), len(rows))
    opening = takewhile(lambda row: row.role is Role.INTRODUCTION, rows[first : first + 3])
    text = " ".join(row.text[:_LONGEST] for row in opening)
    found = re.search(r"[\w.+-]+@[\w.-]*\w", re.split(r" (?:To|Sent|Date):", text)[0])
    return found[0].lower() if found else ""


def _is_usual(label: str) -> bool:
    return _is_known(label) or label.lower() in ("importance", "attachments", "bcc", "http", "https", "mailto")


def _is_header_in_one_row(text: str) -> bool:
    """Samsung's plain text has no line breaks in it."""
    first = _LABEL.match(text)
    if not (first and _FROM.fullmatch(first[1]) and _ADDRESS.search(text[:_LONGEST])):
        return False
    return sum(_is_known(word) for word in re.findall(r"(\w{1,12}) ?:", text[:_LONGEST])) >= 3


def _is_rule(rows: Sequence[Row]) -> bool:
    """The likes of "-----Original Message-----"."""
    match = _RULE.fullmatch(rows[0].text)
    return bool(match and (_RULE_WORDS.search(match[0]) or _header_length(rows[1:], Orders())))


def _header_length(rows: Sequence[Row], orders: Orders) -> int:
    """How many of the rows are a block of From, To and Subject."""
    fields: list[tuple[str, str]] = []
    length = 0
    labels = (label[1] if (label := _LABEL.match(row.text)) else "" for row in rows)
    for at, (row, name) in enumerate(zip(rows, labels, strict=True)):
        if row.depth != rows[0].depth:
            break
        if _is_known(name) or (name and at == length and not orders.any_in(row.text)):
            fields.append((name, row.text[:_LONGEST]))
        elif not fields or at > length or orders.any_in(row.text):
            break
        elif not row.text or rows[at - 1].width <= 60:
            # One blank or wrapped row is let through, if a known label follows it.
            continue
        length = at + 1
    if len(fields) < 2 or not (_is_known(fields[0][0]) or _ADDRESS.search(fields[0][1])):
        return 0
    known = sum(_is_known(label) for label, _ in fields)
    text = " ".join(text for _, text in fields)
    has_address = bool(_ADDRESS.search(text))
    if (has_address or any(_FROM.fullmatch(label) for label, _ in fields)) and known + has_address >= 3:
        return length
    return length if len(fields) >= 3 and has_address and WHEN.search(text) else 0


def _attribution_length(rows: Sequence[Row], orders: Orders) -> int:
    """How many of the rows are "On ..., Ann wrote:", which may be wrapped."""
    first = rows[0].text[:_LONGEST]
    opens = _OPENING.match(first)
    may_wrap = (opens or rows[0].width > 40) and WHEN.search(first)
    text = ""
    for at, row in enumerate(rows[: 3 if may_wrap else 1]):
        text = f"{text} {row.text}".strip()
        if not row.text or len(text) > _LONGEST or (at and _OPENING.match(row.text) and WHEN.search(row.text)):
            break
        before_quote = next((after.depth > row.depth for after in rows[at + 1 :] if after.text), False)
        ends = text.endswith(":")
        if not (ends or before_quote):
            continue
        wrote = bool(_WROTE.search(text))
        signs = bool(WHEN.search(text)) + bool(_ADDRESS.search(text))
        if ends:
            found = wrote + signs + before_quote + bool(opens and before_quote) >= 2
        else:
            found = signs == 2 or (wrote and bool(signs))
        if found:
            return 0 if any(orders.any_in(row.text) for row in rows[: at + 1]) else at + 1
    return 0


def _is_known(label: str) -> bool:
    return bool(_FROM.fullmatch(label) or _OTHER_LABELS.fullmatch(label))
