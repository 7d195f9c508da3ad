"""What programs add to a person's words: sign-offs, legal footers, and a server's banner above the text."""

import re
from collections.abc import Iterator

from pbem.mail.reading.rows import Orders, Role, Row

_SENT_FROM = (
    r"sent (?:from|via|with|using)|get(?= outlook| bluemail)"
    r"|(?:envoyé|enviado|inviato) (?:de|depuis|desde|par|do|dal?)"
    r"|(?:verzonden|verstuurd) (?:vanaf|met)|skickat från|sendt fra|wysłane z|отправлено (?:с|из)"
    r"|von meinem|gesendet (?:von|mit)"
)
_DEVICE = (
    r"i(?:phone|pad|os)|android|galaxy(?: [sa]\d\d?)?|samsung|pixel|huawei|xperia|blackberry|(?:smart)?phone|tablet"
    r"|mobile?|outlook|(?:blue|g|proton ?|k-9 |e-?)?mail|yahoo|aol|windows(?: 1[01])?|verizon|at&t|t-mobile|device"
)
_FILLER = r"my|the|an?|for|on|all|new|app|secure|wireless|[45]g|lte|gesendet|für|mon|pour|mi|meu|mio|mijn|min|mojego"
_STOCK_SIGN_OFF = re.compile(
    rf"(?:{_SENT_FROM})(?: (?:{_FILLER})){{0,4}} (?:{_DEVICE})"
    rf"(?:,? (?:(?:{_FILLER}) ){{0,3}}(?:{_DEVICE}|app|gesendet)){{0,8}}\.?",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(rf"(?:{_SENT_FROM}) .{{1,70}}", re.IGNORECASE)
_EASTERN_SIGN_OFF = re.compile(r"[a-z]{0,12}から送信|发自我的 ?\w{1,12}", re.IGNORECASE)
_FOOTER = re.compile(
    r"\W{0,5}(?:(?:confidentiality|legal|privacy|important) (?:notice|note|statement|disclaimer)|disclaimer\b"
    r"|(?:\w{1,15}: )?(?:this|the (?:information|contents?) \D{1,30}this) (?:e-?mail|message|communication"
    r"|transmission)\b.{0,200}(?:confiden|privileg|intended|attachment|virus|scanned|may contain)"
    r"|if you (?:are not the intended|have received this)|please consider the environment"
    r"|diese e-?mail .{0,80}vertraulich|ce (?:message|courriel) et)",
    re.IGNORECASE,
)
_BANNER = re.compile(
    r"\W{0,5}(?:(?:caution|warning|notice|attention|achtung|external)\b.{0,80}(?:mail|message|sender|attachment|links)"
    r"|this (?:e-?mail|message) (?:originated|came|comes|is|was sent) from (?:outside|an? (?:external|untrusted))"
    r"|(?:you don't|some people who received this message don't) often get e-?mail from)",
    re.IGNORECASE,
)
_EXTERNAL_TAG = re.compile(r"[\[*]{1,5} ?ext(?:ernal)?(?: e-?mail| sender)? ?[\]*]+:? ?", re.IGNORECASE)
_LEGAL_WORDS = re.compile(
    r"(notice|caution|warning|disclaimer|achtung)|(mail|message|communication)"
    r"|(extern|outside (?:of )?(?:the|our|your))"
    r"|(sender)|(attachment)|(\blinks?\b)|(click|\bopen)|(confiden|vertraulich)|(privileg)|(intended)|(error)"
    r"|(recipient|addressee)|(virus|scanned|phish)|(organi[sz]ation)|(prohibited)|(learn why)|(is important)",
    re.IGNORECASE,
)
_SENTENCE_BREAK = re.compile(r"(?<=[.!?]) ")
_OPENING_CHARS = 300


def round_sign_off(text: str, orders: Orders) -> list[str]:
    """Phones run their sign-off into the last line, and people type on at the end of it."""
    found = _STOCK_SIGN_OFF.search(text) if len(text) < 1000 else None
    if not found or (found.start() and not found[0][0].isupper()):
        return [text]
    before, after = text[: found.start()].rstrip(" -"), text[found.end() :].strip(" ,-")
    if after and not orders.any_in(after):
        return [text] if not before or text[found.end()] == " " else [before, text[found.start() :]]
    return [part for part in (before, found[0], after) if part]


def mark_boilerplate(rows: list[Row], orders: Orders) -> None:
    _mark_banner(rows, orders)
    _mark_signatures(rows, orders)


def is_banner(text: str) -> bool:
    return bool(_BANNER.match(text) or _EXTERNAL_TAG.fullmatch(text))


def own_words(rows: list[Row], orders: Orders) -> Iterator[str]:
    """What is left of a signature or a banner without its stock phrases."""
    is_legal = False
    for text in _unwrapped(rows, orders):
        is_legal = is_legal or is_banner(text) or bool(_FOOTER.match(text))
        if stock := _STOCK_SIGN_OFF.match(text) or _EASTERN_SIGN_OFF.fullmatch(text) or _EXTERNAL_TAG.match(text):
            text = text[stock.end() :].strip(" ,-")
        if is_legal and not orders.any_in(text):
            yield from (sentence for sentence in _SENTENCE_BREAK.split(text) if not _is_legalese(sentence))
        else:
            yield text


def _legal_words(text: str) -> int:
    return len({found.lastindex for found in _LEGAL_WORDS.finditer(text[:_OPENING_CHARS])})


def _is_legalese(sentence: str) -> bool:
    return is_banner(sentence) or _legal_words(sentence) >= 2


def _is_surely_a_footer(text: str) -> bool:
    """Anyone may write "This message is intended to ...". A lawyer says more."""
    return bool(_FOOTER.match(text)) and _legal_words(text) >= 3


def _unwrapped(rows: list[Row], orders: Orders) -> Iterator[str]:
    held = ""
    for above, row in zip([Row(""), *rows], rows, strict=False):
        if _continues(above, row, orders) and len(held) < _OPENING_CHARS:
            held += f" {row.text}"
        else:
            yield held
            held = row.text
    yield held


def _continues(above: Row, row: Row, orders: Orders) -> bool:
    """Small letters are not enough, as he may type so just below a notice that has no full stop."""
    is_cut = above.width > 45 and not above.text.endswith((".", "!", "?"))
    return is_cut and row.text[:1].islower() and _legal_words(row.text) > 0 and not orders.any_in(row.text)


def _mark_banner(rows: list[Row], orders: Orders) -> None:
    """A notice above all that he typed hides nothing but itself."""
    above = Row("")
    for row in rows:
        if row.text and row.role is not Role.TYPED:
            return
        if tag := _EXTERNAL_TAG.match(row.text):
            row.text = row.text[tag.end() :]
        opens = is_banner(row.text) or _is_surely_a_footer(row.text)
        goes_on = above.role is Role.SIGNATURE and (_is_legalese(row.text) or _continues(above, row, orders))
        if opens or (goes_on and not orders.any_in(row.text)):
            row.role = Role.SIGNATURE
        elif any(map(str.isalnum, row.text)):
            return
        above = row


def _mark_signatures(rows: list[Row], orders: Orders) -> None:
    """A signature or legal footer lasts until the next quote. "Sent from my phone" is only itself."""
    signing = has_written = False
    filled = [row for row in rows if row.text]
    for row, following in zip(filled, [*filled[1:], Row("")], strict=False):
        if row.role is not Role.TYPED:
            signing = False
            has_written = has_written or row.role is not Role.SIGNATURE
            continue
        signing = signing or row.signs_off or _opens_footer(row.text, following.text, has_written, orders)
        has_written = True
        is_sign_off = _SIGN_OFF.fullmatch(row.text) or _EASTERN_SIGN_OFF.fullmatch(row.text)
        if signing or is_sign_off or _is_surely_a_footer(row.text):
            row.role = Role.SIGNATURE


def _opens_footer(first: str, second: str, has_written: bool, orders: Orders) -> bool:
    """Someone may type the like himself, but then an order follows."""
    looks_so = first == "--" or (has_written and _FOOTER.match(f"{first[:_OPENING_CHARS]} {second[:_OPENING_CHARS]}"))
    return bool(looks_so) and not orders.any_in(second)
