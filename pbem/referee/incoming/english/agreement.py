"""The signs that a player takes the suggested orders, in words that are not plain enough for `requests`."""

import re

from pbem.kit.english import tokens
from pbem.referee.incoming.english.spelling import spelt_out

ASK_FOR_OK = 'Did you mean "ok"?'
MAY_AGREE = "That may be agreement."
UNREAD_CHANGE = "You want something changed, but I can't tell what."
WANTS_SOMETHING = "You seem to want something, but I can't tell what."

_WELL = "(?:fine|good|ok|okay|happy|same|yes|grand)"
_THE_OTHERS = "(?:the (?:rest|remainder|others)(?! of)|otherwise|everything else|all other respects)"
_SUGGESTION = (
    r"\b(?:suggest(?:ed|ions?)?|propos(?:ed?|als?)|recommend(?:ed|ations?)|you recommend"
    r"|as advised|(?:standard|default) (?:set ?up|orders)|(?:rest|others) (?:default|standard)"
    r"|(?:as|like|what|how|where|everything|all) you (?:say|said|have|had|wrote|put)|you (?:listed|gave)"
    r"|(?:rest|others) stet|leave the rest(?: alone| be)?$"
    r"|your (?:plan|orders|moves|dispositions|ideas?|picks|choices|advice|lead|set ?up|judge?ment|list"
    r"|arrangement|deployment|layout|line ?up)"
    r"|(?:with|keep) the (?:plan|layout|line ?up)|(?<!on )(?<!me )(?<!send )the list)\b"
)
_ABOUT_THE_SUGGESTION = re.compile(
    rf"{_SUGGESTION}(?! (?:was|were|got|did))"
    rf"|\b{_THE_OTHERS}\b.{{0,20}}\b{_WELL}\b|\b{_WELL}\b.{{0,12}}\b{_THE_OTHERS}\b"
)
_LOOSELY_AGREES = re.compile(
    r"\b(?:(?:go|run|along) with (?:that|those|it)|(?:keep|do|like) all (?:of )?that|change that one)\b"
)
_HINTS = re.compile(
    r"\b(?:ok|okay|otherwise|the (?:rest|others|remainder)(?! of)|every(?:thing|one) else|other (?:orders|moves)"
    r"|as (?:listed|planned|written|before|above)|unchanged|the usual)\b|^(?:rest|etc|and so on)\b"
)
_APPROVES = re.compile(
    r"\b(?:(?<=[\w,] )ok(?:ay)?|(?<=, )(?:yep|yeah|sure)"
    r"|fine|content|agreed?|accept\w*|approved?|yes|plan|your way(?! too)|you said|in mind|as is"
    r"|(?:can|may) stand(?! (?:fast|still|firm))|(?:not|no) (?:other )?changes?"
    r"|(?<!odds )(?:all|is|are|looks?|sounds?|mostly) (?:good|great)"
    r"|happy(?! (?:new|christmas|birthday|holidays|easter)))\b"
)
_ASSENTS = re.compile(
    r"\b(?:ok|okay|yeah|yep|yours|trust|advice|start|keep going|another one|do (?:it|that)|go on|go ahead)\b|👍|👌",
    re.IGNORECASE,
)
_NAMES_IT = re.compile(r"\b(?:suggest\w*|propos\w+|recommend\w*|your plan)\b")
_GOES_BACK = re.compile(r"\b(?:original\w*|back to|my mind|never mind|after all|instead|just do)\b")
_FOR_THE_REST = re.compile(rf"\b(?:{_THE_OTHERS}|rest|others?|remain\w+|else)\b")
_REJECTS = re.compile(r"^not (?:the|your|keen)\b|\b(?:decline|reject|ignore|ignoring|forget|scrap|do not like)\b")
_TURNS_IT_DOWN = re.compile(
    rf"{_REJECTS.pattern}|\b(?:not|no|never|skip|instead of|rather than|against|bad|mad|silly|too)\b"
)
_TAKES_A_PART = re.compile(
    r"\b(?:only|just the|(?:first|last|half|some|part|one|two|three|four|five|most) (?:\w+ )?of)\b"
)
_MILD_AGREEMENT = re.compile(
    r"(?:(?:that|it|this) is )?(?:all |mostly )?(?:fine|good|great|perfect|alright|ok)"
    r"(?: plan| idea| as (?:written|it is|it stands))?"
    r"|i will take (?:it|the plan)|(?:i am )?happy with (?:all of it|\w+)"
    r"|(?:use |go with |keep |take )?(?:your \w+(?: up)?|yours)"
    r"|(?:i )?accept(?:ed)?(?: all)?|(?:keep|do) (?:it all|everything|your version)"
    r"|k|same|everything|(?:same |do )?(?:as (?:above|that)|that|this|those|these)"
)
_ITS_OWN_ORDER = re.compile(r"(?<=[0-9] )as (?:you )?(?:suggest|recommend|propose|say|said)\w*")
_WHOLE_REPLY = re.compile(
    r"(?:[👍👌✅][\U0001f3fb-\U0001f3ff\ufe0f]? ?)+(?:ok|yes)?|\+1|\(y\)|k|kk|y|go[.!]*|(?:i['’]?m )?ready[.!]*"
    r"|ready[!,.] (?:let['’]?s (?:go|start)|start(?: the game)?)[.!]*"
    r"|(?:send it|let['’]?s (?:do this|play|start|begin)|(?:start|begin(?= ))(?: the)?(?: game)?|let['’]?s go+)[.!]*"
    r"|(?:great|fine|perfect|good|excellent|alright|all right|lovely|cool|super)"
    r"(?:,? (?:thanks|thank you|cheers))?[.! ]*",
    re.IGNORECASE,
)


def may_agree(text: str) -> bool:
    """Of a sentence that nobody could read."""
    plain = spelt_out(text)
    return bool(_ABOUT_THE_SUGGESTION.search(plain)) and not _REJECTS.search(plain)


def rejects(text: str) -> bool:
    return bool(_REJECTS.search(spelt_out(text)))


def agrees_before_a_change(clause: str) -> bool:
    """These agree only when a change follows, as in "Fine, but ..."."""
    plain = spelt_out(clause)
    mentions = re.search(_SUGGESTION, plain) or _LOOSELY_AGREES.search(plain)
    has_reserves = _TURNS_IT_DOWN.search(plain) or _TAKES_A_PART.search(plain)
    return bool(_MILD_AGREEMENT.fullmatch(plain) or (mentions and not has_reserves))


def agreement_beside_orders(text: str) -> str:
    """The words by which a sentence of orders may take the suggestion too. "A1 to G7 as you say" has none."""
    plain = _ITS_OWN_ORDER.sub("", spelt_out(text))
    found = _ABOUT_THE_SUGGESTION.search(plain) or _LOOSELY_AGREES.search(plain)
    return found[0] if found and not _TURNS_IT_DOWN.search(plain[: found.start()].rpartition(",")[2]) else ""


def approves(text: str) -> str:
    """A word that may be said of the suggestion, or of anything else."""
    found = _APPROVES.search(spelt_out(text))
    return found[0] if found else ""


def may_be_all_agreement(text: str) -> bool:
    """Of talk in a mail that gives no order, where to ask costs nothing."""
    return bool(approves(text) or _ASSENTS.search(text))


def names_the_suggestion(agreement: str) -> bool:
    """Looser words, such as "as you have it", may be about his own draft."""
    return bool(_NAMES_IT.search(spelt_out(agreement)))


def names_the_suggested_orders(agreement: str) -> bool:
    """By their heading, which no guess of ours has."""
    return bool(re.search(r"\bsuggested (?:orders|moves)\b", spelt_out(agreement)))


def is_about_one_unit(agreement: str) -> bool:
    return not {"he", "him", "his", "she", "her"}.isdisjoint(tokens(agreement))


def goes_back(text: str) -> bool:
    """On his own orders."""
    return bool(_GOES_BACK.search(spelt_out(text)))


def is_for_the_rest(agreement: str) -> bool:
    """As "otherwise as suggested" is, which shows that something else in the mail is a change."""
    return bool(_FOR_THE_REST.search(spelt_out(agreement)))


def hints_at_agreement(text: str) -> bool:
    """Of what was taken for talk, in a mail that gives orders."""
    return bool(_HINTS.search(spelt_out(text)))


def agrees_as_whole_reply(text: str) -> bool:
    """A thumbs-up or "Great!" may be about anything, unless it is all that he wrote."""
    return bool(_WHOLE_REPLY.fullmatch(text))


def hedges(agreement: str) -> bool:
    return bool(re.search(r"\b(?:probably|inclined|might|maybe|perhaps|tempted)\b", spelt_out(agreement)))


def takes_only_most(agreement: str) -> bool:
    return bool(re.search(r"\b(?:nearly|almost|most(?:ly)?|virtually|largely|broadly|mainly)\b", spelt_out(agreement)))
