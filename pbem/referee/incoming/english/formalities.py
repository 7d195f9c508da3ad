"""What a letter has around its orders: a greeting, a heading, thanks, a close and a name."""

import re

from pbem.kit.english import tokens

_GREETING = re.compile(
    r"(?i)^(?:(?:hi|hello|hey|hiya)(?: there| all| again| folks)?(?:,| -|(?= ok| yes))"
    r"|(?:good )?(?:morning|afternoon|evening)(?: all)?(?:,| -)|dear \w+,"
    r"|(?:sorry (?:for|about) the|apologies for the) (?:delay|wait|late reply),"
    r"|(?:hmm+|right|well|oh|ah|um|er),?(?= (?:ok|okay|yes|sure|fine),? (?:but|except)\b)) "
)
_THANKS = re.compile(
    r"(?i)(?<!\bno)(?<!\bno,)(?<!\band)(?<!\bsay)(?<!,),? "
    r"(?:many thanks|thanks(?: a lot| very much)?|thank you|cheers|thx|ta|lol|haha)[.! ]*$"
)
_SMILEYS = re.compile(r" ?[🙂😊😀😃😁😄😅😂🤣😉🙏🤞][🙂😊😀😃😁😄😅😂🤣😉🙏🤞 ]*$")
_CLOSE = (
    r"(?:i remain,? )?(?:(?:ever )?yours(?: \w+ly| ever)?|faithfully|sincerely|(?:with )?(?:\w+ )?regards"
    r"|(?:with )?best(?: wishes)?|all the best|(?:many )?thanks|cheers)"
)
_NAME = r"(?-i:[A-Z][\w'’-]*[.,]?(?: (?:[A-Z][\w'’-]*[.,]?|\([\w., ]+\))){0,4})"
_SIGNED = re.compile(rf"(?i)(?:^|(?<=[.!?]) ){_CLOSE}, {_NAME}$")
_HEADS = frozenset(tokens("orders order moves move set setup deployment turn round"))
_IN_A_HEADING = _HEADS | frozenset(
    tokens("""here are is my our the for of this up game gt as follows first second third fourth fifth sixth seventh
    eighth ninth tenth greek trojan spartan athenian corinthian ,""")
)
_NUMBER = re.compile(r"(?:gt)?[0-9]{1,2}(?:st|nd|rd|th)?")


def without_courtesies(sentence: str) -> str:
    """A greeting before it, and thanks or smileys after it. A sentence that has nothing else is left as it is."""
    return _THANKS.sub("", _SMILEYS.sub("", _GREETING.sub("", sentence))) or sentence


def is_a_heading(text: str) -> bool:
    """As "Turn 3 orders" and "My moves are as follows" are."""
    words = [word for word in tokens(text) if not _NUMBER.fullmatch(word)]
    is_marked = text.endswith(":") or "follows" in words or (words != tokens(text) and "orders" in words)
    return _IN_A_HEADING.issuperset(words) and not _HEADS.isdisjoint(words) and is_marked


def is_a_close(text: str) -> bool:
    return bool(re.fullmatch(rf"(?i){_CLOSE}[,.]|end of (?:my )?(?:orders|turn)[.]?", text))


def is_a_name(text: str) -> bool:
    """By its look, which only counts beneath a close."""
    return bool(re.fullmatch(_NAME, text))


def signed(line: str) -> str:
    """The close and name with which it ends, as in "Regards, Col. R. Whitlock"."""
    found = _SIGNED.search(line)
    return found[0].strip() if found else ""
