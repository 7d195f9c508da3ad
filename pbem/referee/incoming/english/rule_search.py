"""Finds the few rules, or the help for an order, that bear on a question."""

import re
from collections.abc import Collection, Sequence
from math import log

from pbem.engine import Form, Item, Section
from pbem.kit.english import tokens

_STEM = 5
_MOST_FOUND = 4
_OPENING = 10
"""In words. A rule that begins with a thing is likelier to be about it."""
_NEAR_THE_BEST = 0.55
"""Of its score. A rule that has less only shares a common word with the question."""
_NO_TOPIC = """
    a an the i me my we our us you your he him his she her it its they them their this that these those there here is
    are am was were be been being do does did have has had get got can could should would will shall may might must
    what when which who why how where whose if or and but so not no of to in on at by for with from as about into up
    out over than then too also just only really actually exactly still even ever yet now again all any some much many
    more most other each both every mean explain work tell know understand remind show say want need try use supposed
    please thank sorry new question quick idea sure wonder thing stuff guy one someone anyone anybody something
    anything happen allowed able point like go going make way game rule play lol ok hi hello time good better best right
    while
"""
_IN_THE_RULES = {
    "victory aim": "win wins goal object winner trying",
    "victory points score": "score scoring worth vp points winning losing behind ahead",
    "wound": "hurt injured bleeding",
    "panic": "scared frightened",
    "rally": "recover recovery unstun",
    "killed": "die dies died dead death",
    "counter": "card cards power powers chit token",
    "ship": "boat boats trireme",
    "bow": "arrow arrows shoot shooting archery",
    "moving": "move movement walk speed fast",
    "sail": "move",
    "reaches": "range",
    "hex": "hexes space spaces",
    "attack defence": "numbers",
    "climbing": "cross over",
    "share": "stack stacking",
    "crew losses": "men soldiers",
    "chariot ride": "chariots chariot walking",
    "body": "bodies corpse armour",
    "captured": "body bodies",
    "carry": "carried carrying",
    "replacement": "reinforcements reserves",
    "burn": "fire burning",
    "set-up": "put place deploy start",
    "only one": "both two once several",
}
"""A word that rules are apt to use, and those that a player uses for it."""
_PHRASES = {
    r"\blosing (?=(?:the|a|my|her) )": "lose ",
    r"\bplaying (?:against|with)\b": "opponent",
    r"\bhow far can \w+ shoot\b": "bow reaches",
    r"\blost (?:its|her|the|my) captain|\bcaptain is lost\b": "losing fighter costs differ",
    r"\b(?:more|move) men\b|\bmen back\b": "losses replaced",
    r"\b(?:move|sail|use) (?:more than one|two|both|several|all my) (?:ships?|boats?)\b": "only one round referee",
    r"\b(?:move|go|sail) diagonal\w*": "diagonal step",
    r"\b(?:two|more than one|several) (?:god )?(?:counters?|cards?)\b": "hand secret counter",
    r"\b(?:and i both|both (?:attack|go for)) .*same\b": "ally target",
    r"\b[0-9]{1,2}/[0-9]{1,2}\b": "attack defence factor",
    r"\breply at\b": "strikes back reports",
    r"\bdifference between stun\w* and panic\w*": "stun panic defence rallies",
    r"\bif i rescue\b.*": "rescue hero returns",
    r"\b(?:com(?:e|ing) back|get better)\b": "heal evacuated replacement",
}
"""Word by word, these would point to other rules."""


def rules_about(question: str, rules: Sequence[Section], passed_over: Collection[str] = ()) -> tuple[Item, ...]:
    """Those that have its rarest words, the best first. Or all under the heading that it names."""
    items = [(item, part.title) for part in rules for item in part.items]
    texts = [_stems(" ".join((item.text, *item.details))) for item, _ in items]
    openings = [_stems(" ".join(item.text.split()[:_OPENING])) for item, _ in items]
    titles = [_stems(title) for _, title in items]
    scores, topic = [0.0] * len(items), topic_of(question, passed_over)
    if whole := [part for part in rules if topic and topic <= _stems(part.title)]:
        return whole[0].items
    for word in topic:
        counts = [
            (word in text) + (word in opening) + 2 * (word in title)
            for text, opening, title in zip(texts, openings, titles, strict=True)
        ]
        rarity = log((len(items) + 1) / (sum(map(bool, counts)) or 1))
        scores = [score + rarity * count**0.5 for score, count in zip(scores, counts, strict=True)]
    ranked = sorted(range(len(items)), key=lambda at: -scores[at])
    best = [at for at in ranked[:_MOST_FOUND] if scores[at] and scores[at] >= _NEAR_THE_BEST * max(scores)]
    # A rule that begins with one of its words is about that thing, however much better another rule fits the rest.
    best += (at for at in ranked if (term := _term_of(items[at][0])) and term <= topic and at not in best)
    return tuple(items[at][0] for at in best)


def _term_of(rule: Item) -> set[str]:
    """As "Mist" is of "Mist: nobody can see him"."""
    term, colon, _ = rule.text.partition(": ")
    return _stems(term) - _stems(_NO_TOPIC) if colon else set()


def orders_about(question: str, forms: Sequence[Form], passed_over: Collection[str] = ()) -> list[Form]:
    """Those whose own words it asks about."""
    topic = topic_of(question, passed_over) | _stems(" ".join(re.findall(r"does \W?(\w+)\W? (?:mean|do)", question)))
    scored = [(len(topic & _stems(" ".join(re.findall("[a-z]{3,}", form.usage)))), form) for form in forms]
    best = max((score for score, _ in scored), default=0)
    return [form for score, form in scored if best and score == best][: _MOST_FOUND // 2]


def topic_of(question: str, passed_over: Collection[str] = ()) -> set[str]:
    """The stems of the words that say what it is about."""
    for pattern, plain in _PHRASES.items():
        question = re.sub(pattern, plain, question, flags=re.IGNORECASE)
    words = [word for word in tokens(question) if word.isalpha() and word not in passed_over]
    in_the_rules = [term for term, everyday in _IN_THE_RULES.items() if set(everyday.split()).intersection(words)]
    return (_stems(" ".join(words)) - _stems(_NO_TOPIC)) | _stems(" ".join(in_the_rules))


def _stems(text: str) -> set[str]:
    # Else "set-up" would be two small words, and "boarding" the board.
    words = [word.replace("boarding", "grapple") for word in tokens(re.sub(r"(?i)\bset[ -]up", "setup", text))]
    bare = (re.sub(r"(?<=\w{3})(?:ing|ed|ies|es|s)$", "", word) for word in words if word.isalpha())
    return {re.sub(r"(?<=\w{3})[ey]$|(?<=(\w))\1$", "", word)[:_STEM] for word in bare}
