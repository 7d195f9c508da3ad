"""What a sentence asks to see or to know, by its form and its topic. Any other words may go with those."""

import re

from pbem.kit.english import in_the_present
from pbem.referee.incoming.english.spelling import spelt_out

_WANTS_TO_SEE = re.compile(
    r"\b(?:send|show|give|e?mail|tell|remind) me\b|\b(?:please|mind) send|\bresend\b|\blet me (?:see|have|tap)\b"
    r"|\b(?:can|could|may|might|would) (?:i|you) (?:please |just )?(?:have|get|see|send|show|list|run|check|preview"
    r"|do a)\b"
    r"|\bi (?:would like|would love|want) (?:to see|a|the(?! (?:\w+ ){1,2}to ))\b"
    r"|\bis there a (?:list|rulebook|way|\w+ version)\b"
    r"|^(?:and |please )?(?:show|preview|send the)\b|^what (?:would|will) it look\b"
)
_AWAITS = re.compile(
    r"(?:and |then |please )*(?:(?:tell me|let me know|(?:let us |we will |i will )?see) "
    r"(?:what happens|how (?:it|that|we) (?:goes|turns out|get on)))"
)
_NEAR_THE_VERB = 13
"""In words. A topic that comes later belongs to some other part of the sentence."""
_TOPICS = {
    "check": r"check|preview|(?:dry|test) run|without (?:actually )?playing|what (?:would |will )?happens?"
    r"|(?:would|will) (?:look|do|go)|looks? like|ends? up",
    "page": r"page|link|tap\w*|click\w*|buttons?",
    "rules": r"rules?|rulebook|difference between|victory conditions?|how to win|how .* works?",
    "help": r"commands|instructions|list (?:of|the) orders|(?:allowed to|can) (?:type|write)",
    "full": r"full|factors|dice|die|rolls|details?|long (?:version|report)|whole (?:thing|report|position)"
    r"|everything that|stats",
    "status": r"report|status|map|board|picture|position|state of|game stands|where everything|standing orders|score",
}
"""The first that fits counts."""
_SUPPOSES = re.compile(
    r".{0,60}?\b(?:what (?:would |will )?happens?(?: first)? (?:if|with)|(?:look(?: like)?|go|turn out|work out) if"
    r"|(?:preview|check) (?:it )?with|preview of|show me what(?=.* would (?:do|look))|show me how(?=.*ing .* would go)"
    r"|^suppose|^what if) "
    r"(?!(?:i|they|the \w+s) (?:lose|sink|kill|miss|win|capture|get|burn)\b)(?P<order>.+?)"
    r"(?: would (?:do|go|look like))?"
    r"(?: first|,? (?:but |and )?(?:don['’]?t|do not|without|before|how would|what would)\b.*)?[?.!]*",
    re.IGNORECASE,
)


def wish_to_see(text: str) -> str:
    """The command for a sentence that plainly asks to be shown something, or ""."""
    plain = spelt_out(text)
    asks = None if _AWAITS.fullmatch(plain) else _WANTS_TO_SEE.search(plain)
    return _topic_of(" ".join(plain[asks.start() :].split()[:_NEAR_THE_VERB])) if asks else ""


def awaits_the_outcome(text: str) -> bool:
    """As "let me know how it goes" does, which asks for no preview."""
    return bool(_AWAITS.fullmatch(spelt_out(text)))


def supposed_order(sentence: str) -> str:
    """The order in "what would happen if Ajax attacked Hector?", or ""."""
    found = _SUPPOSES.fullmatch(sentence)
    return in_the_present(found["order"]) if found else ""


def _topic_of(plain: str) -> str:
    return next((word for word, pattern in _TOPICS.items() if re.search(rf"\b(?:{pattern})\b", plain)), "")
