"""What a sentence asks to see or to know, by its form and its topic. Any other words may go with those."""

import re

from pbem.kit.english import in_the_present, tokens

_WANTS_TO_SEE = re.compile(
    r"\b(?:send|show|give|e?mail|tell|remind) me\b|\b(?:please|mind) send|\bresend\b|\blet me (?:see|have|tap)\b"
    r"|\b(?:can|could|may|might|would) (?:i|you) (?:please |just )?(?:have|get|see|send|show|run|check|preview|do a)\b"
    r"|\bi (?:would like|would love|want) (?:to see|a|the)\b|\bis there a (?:list|rulebook|way|\w+ version)\b"
    r"|^(?:and |please )?(?:show|preview|send the)\b|^what (?:would|will) it look\b"
)
_NEAR_THE_VERB = 13
"""In words. A topic that comes later belongs to some other part of the sentence."""
_ASKS_POLITELY = re.compile(r"\b(?:please|pls|plz)\b|^(?:what|which) (?:is|are)\b(?! (?:you|your|it|this|that)\b)")
_TOPICS = {
    "check": r"check|preview|(?:dry|test) run|without (?:actually )?playing|what (?:would |will )?happens?"
    r"|(?:would|will) (?:look|do|go)|looks? like|ends? up",
    "page": r"page|link|tap\w*|click\w*|buttons?",
    "rules": r"rules?|rulebook|difference between|victory conditions?|how to win|how .* works?",
    "help": r"commands|instructions|(?:allowed to|can) (?:type|write)",
    "full": r"full|dice|die|rolls|details?|long (?:version|report)|whole (?:thing|report)|everything that",
    "status": r"report|status|map|board|picture|position|state of|game stands|where everything|standing orders|score",
}
"""The first that fits counts."""
_QUESTIONS = {
    "page": r"^can i .*\bon (?:the|a) (?:board|map) instead\b|\bi\b.*\b(?:tap|click)(?:ping|ing)?\b|\bsend the link\b"
    r"|\beasier way\b",
    "full": r"^why did not .*\b(?:move|attack|shoot)\b",
    "help": r"\bwhat (?:do|can|should|am) i (?:\w+ ){0,2}(?:type|write|say|do(?! to win)|send)\b|\bhelp with the\b"
    r"|\bi am (?:lost|stuck|confused)\b"
    r"(?! (?:on a|on the|in|at)\b)|^help(?: ,| i)\b|\bi do not (?:understand|get) (?:the orders|how to|what to)\b"
    r"|^what (?:formations|orders|commands) |\b(?:what|how) to (?:write|type|order)\b",
    "rules": r"^(?:how (?:do|can|would) i|how do you (?:play|win)|how (?:do|does) .*\bwork|what (?:do|does) .*\bmean)\b"
    r"|^(?:why can not|can i(?! have| get| see)|which (?:hexes|squares))\b|\bam i allowed\b|^what .* to win\b"
    r"|\bexplain (?:how|what|why|the)\b|^how (?:is|are) .*\b(?:scored?|worked out)\b|^how many points\b.*\b(?:if|for)\b"
    r"|\bremind me what .*\b(?:do|does|means?)\b|^when (?:exactly )?(?:do|does|can|may) (?!we\b|you\b)"
    r"|^what (?:do|does) (?!he|she|it|that|one|a man|you)\w.* do(?: \?)?$|^how long (?:do|does) .* last(?: \?)?$",
    "resign": r"\bi (?:am going to |will )?(?:have|need|want) to (?:resign|drop out)\b|^i (?:resign|concede) ,"
    r"|\bi (?:do not want to play any ?more|am done with this game)\b"
    r"|\blet the computer take over\b(?!.*\b(?:until|till|while)\b)",
    "draw": r"\b(?:would .* accept|i (?:am )?offer(?:ing)?(?: you)?) a draw\b",
    "status": r"^(?:remind me(?! never| not)|how many .*\b(?:have i|do i have)|what .*\b(?:have i|do i have))\b"
    r"|^(?:who is|am i|are we) (?:winning|ahead|leading|losing)\b|^how (?:long|much time) (?:have|do) i\b"
    r"|^did (?:my|you get my) (?:move|orders?)\b",
    "check": r"^(?:what|how) .*\b(?:odds|chances?|likely)\b(?! of that)"
    r"|\b(?:(?:see|show|review|confirm|approve|look at) (?:it|me|them|that)|run \w+ (?:by|past) me)\b"
    r".*\b(?:first|before)\b",
}
_SUPPOSES = re.compile(
    r".{0,60}?\b(?:what (?:would |will )?happens? (?:if|with)|(?:preview|check) (?:it )?with|preview of"
    r"|show me what(?=.* would do)|^suppose|^what if) (?P<order>.+?)(?: would do)?"
    r"(?: first|,? (?:but |and )?(?:don['’]?t|do not|without|before|how would|what would)\b.*)?[?.!]*",
    re.IGNORECASE,
)


def wish_to_see(text: str) -> str:
    """The command for a sentence that plainly asks to be shown something, or ""."""
    plain = " ".join(tokens(text))
    asks = _WANTS_TO_SEE.search(plain)
    return _topic_of(" ".join(plain[asks.start() :].split()[:_NEAR_THE_VERB])) if asks else ""


def question_in(text: str) -> str:
    """The command that best answers a question which nothing else could, or ""."""
    plain = " ".join(tokens(text))
    by_form = next((word for word, pattern in _QUESTIONS.items() if re.search(pattern, plain)), "")
    return wish_to_see(text) or by_form or (_topic_of(plain) if _ASKS_POLITELY.search(plain) else "")


def supposed_order(sentence: str) -> str:
    """The order in "what would happen if Ajax attacked Hector?", or ""."""
    found = _SUPPOSES.fullmatch(sentence)
    return in_the_present(found["order"]) if found else ""


def _topic_of(plain: str) -> str:
    return next((word for word, pattern in _TOPICS.items() if re.search(rf"\b(?:{pattern})\b", plain)), "")
