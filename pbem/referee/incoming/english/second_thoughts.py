"""The signs that a player changes his mind, or leans on something that was said before."""

import re

from pbem.kit.english import tokens
from pbem.referee.incoming.english.spelling import spelt_out

_STOP = r"(?: ,|$)"
_TAKES_BACK = (
    rf"no{_STOP}|no (?:wait|actually|hang on|hold on|make)|(?:wait|actually|sorry|oops)(?: ,)? (?:no|not)\b"
    r"|on second thoughts?|on reflection|(?:maybe|perhaps|better|or|rather) not\b|(?:scratch|scrap|forget|ignore) that"
    r"|(?:i )?(?:have )?changed? (?:of |my )(?:plans?|mind)|correction"
)
_FILLER = r"(?:(?:,|oh|ah|um|er|hmm+|but|or|well|actually|sorry|oops) )*"
_RETRACTION = re.compile(rf"{_FILLER}(?:{_TAKES_BACK})")
_HESITATION = re.compile(
    rf"^{_FILLER}(?:{_TAKES_BACK}|(?:wait|hang on|hold on|never mind|then again|unless|although){_STOP})"
    r"|\b(?:(?:need to|let me|want to|have to) think|sleep on (?:it|this|that)|not (?:so |quite )?sure (?:about|yet))\b"
    r"|\b(?:is (?:that|this) (?:wise|a good idea|legal|allowed|possible)|or should i|do not hold me)\b"
    r"|\b(?:do you (?:think|reckon|agree|advise|say)|would you (?:do|advise|say)|(?:your|any) thoughts)\b.*[?]"
    r"|^(?:thoughts|agreed?|good idea|wise|sensible|or not) [?]"
    r"|^(?:no (?:thanks|thank you|way)|(?:far |much )?too risky|(?:just|only) (?:kidding|joking)|not sure)$"
    r"|^(?:i do not think so|or is (?:that|it)\b|probably no)"
)
_EARLIER = "(?:first|original|earlier|previous|old)"
_RETURN = re.compile(
    rf"\b(?:my|the) {_EARLIER} (?:idea|plan|orders?|version|choice|thought|one|move)\b(?! (?:was|were|got|did))"
    r"|\b(?:what|as|how|way) i (?:had|said|wrote|sent)(?: \w+)? (?:before|first|originally|earlier|at first)\b"
    r"|\b(?:put|change|switch) (?:it|that|them|him|her) back\b(?! [0-9]| (?:to|on|in|at|by|a|one|two|three)\b)"
)
_REFERS_BACK = re.compile(
    rf"\b(?:{_EARLIER}|second|other one|last one|instead|swap\w*|opposite|other way|both|either|as before)\b"
)
_POINTS = re.compile(r"\b(?:do|try|play|go (?:for|with)|take|risk) (?:it|that|this|those)\b")
_REPLACES = re.compile(rf"\b(?:instead|rather|after all|only|just|alone)\b|^{_FILLER}(?:{_TAKES_BACK})")
_EVERYONE_ELSE = re.compile(r"\b(?:(?:every|no ?)(?:one|body) else|all the (?:rest|others))\b")
_ALSO = re.compile(r"\b(?:also|too|as well)\b")
_ADDS = re.compile(rf"^(?:\w+ , )?(?:and|then|plus)\b|{_ALSO.pattern}|\b(?:first|before|afterwards|from there)\b")


def retracts(text: str) -> bool:
    """As "No, wait" does the order before it."""
    return bool(_RETRACTION.match(spelt_out(text)))


def only_falters(text: str) -> bool:
    """As "Sorry..." does between an order and its correction."""
    return bool(re.fullmatch(r"(?:,|oh|ah|um|er|hmm+|sorry|oops| )+", spelt_out(text)))


def corrects(text: str) -> bool:
    """As "Make that Hector" does, if it is read as another order for the same unit."""
    return bool(re.match(rf"{_FILLER}(?:(?:wait|no|,) )*(?:make (?:that|it)|i mean|(?:i )?meant)\b", spelt_out(text)))


def may_be_about_the_draft(retraction: str) -> bool:
    """As "On reflection, ..." may be, where "No, wait" is about what comes just before it."""
    return bool(re.search(r"^on (?:reflection|second)|\bchanged? (?:of|my)\b", spelt_out(retraction)))


def hesitates(talk: str) -> bool:
    """Over what he has just written, without saying what he wants instead."""
    return bool(_HESITATION.search(spelt_out(talk)))


def returns_to_earlier_orders(talk: str) -> bool:
    return bool(_RETURN.search(spelt_out(talk)))


def refers_back(talk: str) -> bool:
    """As "the second one" does, which means something only to one who remembers the mails before."""
    return bool(_REFERS_BACK.search(spelt_out(talk)))


def points_at_something(agreement: str) -> bool:
    """As "do it" does, which after a question of his own may not mean our suggestion."""
    return bool(_POINTS.search(spelt_out(agreement)))


def replaces(order: str) -> bool:
    return bool(_REPLACES.search(spelt_out(order)))


def narrows(order: str) -> bool:
    """As "Only Ajax attacks" does a guess at many."""
    return bool(re.match(rf"(?:no )?{_FILLER}(?:only|just)\b", spelt_out(order)))


def adds(order: str) -> bool:
    return bool(_ADDS.search(spelt_out(order)))


def says_also(order: str) -> bool:
    return bool(_ALSO.search(spelt_out(order)))


def is_for_everyone_else(order: str) -> bool:
    return bool(_EVERYONE_ELSE.search(spelt_out(order))) or halts_the_army(order)


def is_for_everyone(order: str) -> bool:
    return bool(re.search(r"\bevery(?:one|body)\b(?! else)", spelt_out(order)))


def halts_the_army(order: str) -> bool:
    """As "everyone falls back" does, which can hardly be meant to spare those who were to attack."""
    return bool(re.match(r"(?:but )?(?:every(?:one|body)|all) (?:stay|retreat|falls? back|back)", spelt_out(order)))


def is_for_nobody_else(order: str) -> bool:
    return is_for_everyone_else(order) and spelt_out(order).startswith("no")


def only_wonders(order: str) -> bool:
    """As "A2 attack P8?" may, where "could you attack P8?" does not."""
    return order.endswith("?") and not re.search(r"\b(?:can|could|would|will|may|please|pls)\b", spelt_out(order))


def may_be_a_cheer(order: str) -> bool:
    """As "Paris hit Ajax!" may, whose verb is the same in the past."""
    plain = spelt_out(order)
    may_be_past = re.fullmatch(r"(?:\w+ ){1,3}(?:hit|beat) \w+(?: \w+ \w+)?", plain)
    return bool(may_be_past) and not re.search(r"\b(?:have|let|make|should|to|must|can|will|please)\b", plain)


def is_a_cry(text: str) -> bool:
    words = [word for word in tokens(text) if word not in ("?", "already")]
    return (text.endswith("!") and len(words) == 1) or (
        words[:2] == ["let", "us"] and "and" not in words and not words[5:]
    )


def may_only_open(agreement: str) -> bool:
    """As the first word of "OK, heal him" does."""
    return spelt_out(agreement) in ("ok", "okay")
