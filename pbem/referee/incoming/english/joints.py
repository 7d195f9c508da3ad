"""Where the clauses of a sentence meet. The many ways to join agreement to a change are put into a few."""

import re

from pbem.kit.english import tokens
from pbem.referee.incoming.english.requests import request_in

JOINT = re.compile(
    r"( ?[,:] | - |(?:(?<=fine)|(?<=good)) (?=just |auto\W*$)|(?<=[0-9]) (?=(?:auto|ok)\W*$)"
    r"|,? (?=(?:but|and|exc?ept|apart from|minus|without the|otherwise|though|so|(?<!but )only|plus|then"
    r"|save that|save the|less the|bar the|w/o)\b))",
    re.IGNORECASE,
)
CONJUNCTION = re.compile(
    r"^(?:(?:but|and|with(?= .*ing\b)|also|additionally|in addition|save that|then|so|plus|otherwise(?! hold\W*$)"
    r"|though|(?<!but )only(?! use| play| give)|however|exc?ept(?: that)?(?! for| the (?!rest |others )| \w+['’]s )),? "
    r"|(?:apart from|except for) (?=[^,]+, ))+",
    re.I,
)
_BY_YOUR_LEAVE = re.compile(r",? if (?:that(?:['’]?s| is) (?:allowed|ok|okay|all ?right)|i may)\W*$", re.I)
_WITH_A_CHANGE = re.compile(
    r",? with (?:just )?(?:one|two|an?|this|these) (?:\w+ )?"
    r"(?:change|addition|amendment|alteration|exception|tweak)s? ?[:,-] ",
    re.I,
)
_INTERJECTION = re.compile(
    r"(?i)^(?:(?:actually|oh|ah|hmm|sorry),? )?(?:wait(?:[,:] (?!no\b)| (?=make |heal |use |send |mist ))"
    r"|never mind, |whatever you do, )"
    r"|^(?:movement|combat|deployment|set-?up|(?:[\w-]+ ?[0-9]+ )?orders): "
)
"""Alone, the word may be an order."""
_MAY_TAKE_THE_REST = re.compile(
    r"(?i)(?<=\w) (?=(?:the |all )?(?:rest|others|remainder)\b|every\w+ else|otherwise"
    r"|(?:ok|yes) (?:for|to) |keep the )"
)
_GOVERNS = frozenset(
    tokens("the and but all for to with of like than as behind beside near do keep leave let have ok yes")
)
"""After one of these, "the rest" goes on with the clause."""
_THEN_IT_IS_GOOD = re.compile(
    r"(?i),? (?:and|then|and then) (?:it|that|we|i)(?:['’]?s| is|['’]?re| are|['’]?m| am) (?:all )?"
    r"(?:good|fine|ok|okay|perfect|happy)(?: to go)?\W*$"
)
_ON_CONDITION = re.compile(
    r"(?i)^((?:i(?:['’]| a)?m )?(?:fine|ok|happy)(?: (?:with|by) (?:me|it|that|this))?),? "
    r"(?:provided|as long as|if(?!.*(?:,| then ))) "
)
_APART_FROM_THAT = re.compile(r"(?i)\b(?:apart from|aside from|other than) that,? ")
_GOING_FIRST = re.compile(r"(?i),? with (\w+) (?:going|striking|attacking) (first|last)\b")
_ALL_BUT = re.compile(r"(?:(?<=\ball)|(?<=\beverything)) but the ", re.IGNORECASE)


def with_plain_joints(sentence: str) -> str:
    sentence = _WITH_A_CHANGE.sub(", but ", _BY_YOUR_LEAVE.sub("", _INTERJECTION.sub("", sentence)))
    sentence = _ON_CONDITION.sub(r"\1, but ", _MAY_TAKE_THE_REST.sub(_with_its_comma, sentence))
    sentence = _GOING_FIRST.sub(r", and have \1 go \2", _APART_FROM_THAT.sub("otherwise ", sentence))
    sentence = re.sub(r"(?i)\b(ok|fine) otherwise\W*$", r"otherwise \1", sentence)
    sentence = _THEN_IT_IS_GOOD.sub(", otherwise ok", sentence)
    sentence = re.sub(r"(?i)\bwith the exception of\b", "except", sentence)
    sentence = re.sub(r"(?i)^(?:as )?for (the (?:others|rest)), (?!as |ok|yes|do |go with|use )", r"\1 ", sentence)
    sentence = re.sub(r"(?i)^k\. ", "k, ", sentence)
    sentence = re.sub(r"(?i)^accept,? (?=minus |without |except )", "ok, ", sentence)
    sentence = re.sub(r"(?i)\bbar (?=\w+, who\b)", "except ", sentence)
    return _ALL_BUT.sub(" except the ", sentence).replace(" + ", " plus ").replace(" o/w ", " otherwise ")


def _with_its_comma(gap: re.Match[str]) -> str:
    """For "Ajax stays rest as suggested", as people write on a phone."""
    before, after = gap.string[: gap.start()], gap.string[gap.end() :].partition(",")[0]
    is_a_clause = request_in(after) in ("ok", "auto") and before.rpartition(" ")[2].lower() not in _GOVERNS
    whole_clause = CONJUNCTION.sub("", f"{JOINT.split(before)[-1]} {after}")
    return ", " if is_a_clause and not request_in(whole_clause) else " "
