"""The forms in which people give instructions. A sentence in one of them never passes for talk."""

import re

from pbem.kit.english import tokens

_OPENING = r"^(?:(?:,|and|but|so|also|oh|ok|okay|actually|then|just|now|no|wait|hmm|sorry|only) )*"
_VERBS = (
    "please|pls|stop|cancel|scrap|scratch|skip|use|play|switch|swap|add|drop|keep|remove|delete|change|replace|leave"
    "|forget(?! (?:it|about it|i)\\b)|ignore|make|set|put|send|move"
    "|save|give|take|hold|call|turn (?:on|off)|do (?:what(?:ever)?|the|them|not)"
    "|(?:tell|get|have|let) (?:him|her|them)"
)
_NOT_BIDDING = (
    r"do not (?:worry|know|think|mind|understand|get|see|like|believe|tell|laugh|ask|blame|suppose)"
    r"|do not (?:want|care|you|let any)"
    r"|keep (?:it up|them coming|safe|well|warm|calm|cool|\w+ing)|(?:give|send|make|hold) (?:my|me|us|help|love)"
    r"|take (?:care|that(?! (?:one|order|back))|it easy|your time|a bow)|save (?:me|us)|make (?:of|no|a )"
    r"|call (?:me|you)|please (?:pass|give|send|tell) my|leave \w+ (?:to|for)"
    r"|(?:ignore|scrap|skip) (?:the|your) suggest\w+"
)
_INSTRUCTION = re.compile(
    rf"{_OPENING}(?!(?:{_NOT_BIDDING})\b)(?:{_VERBS}|whenever)\b"
    r"|^(?:never|always) (?!(?:been|did|was|had|seen|mind|heard|knew|thought|again|a|the|good|nice|\w+ed)\b)"
    r"|\b(?:can|could|would|may) (?:you|we|i|the computer) (?!(?:believe|imagine|tell|say|just say)\b)|, please \w"
    r"|\blet me (?:see|check|look|decide|choose|pick)\b"
    r"|\blet the computer\b|\bwhy (?:do not|not) (?:we|you|i)\b|\bis it too late to\b|\bwould be \w+ if\b"
    r"|\bi (?:want|would like|would rather|would prefer) (?!to (?:say|thank|see|be)\b|revenge|be\b)"
    r"|\b(?:from now on|in future|standing orders?|every turn|each turn|each round|every round)\b"
    r"|\bsame (?:\w+ )?(?:targets?|orders?|ship)\b"
    r"|\b(?:miss (?:a|the) deadline|(?<!enough )(?<!much )(?<!good )(?<!game )(?<!well )(?<!not )for me(?: until|$))"
    r"|\b(?:please|pls)$"
)


def is_an_instruction(text: str) -> bool:
    """Of a sentence that nobody could read."""
    return bool(_INSTRUCTION.search(" ".join(tokens(text))))
