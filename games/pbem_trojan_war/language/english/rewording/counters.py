"""God counters and standing orders."""

import re

from pbem_trojan_war.language.english.rewording.table import NAMES, Table

_DENIAL = r"(?:\b(?:not|never|no|nobody|dont|cannot)\b|n['’]t\b)"
_THE_ENEMY = "(?:they|any(?:one|body)|some(?:one|body)|the \\w+)"
_PASSIVES = {
    "pulled": "pull", "moved": "move", "sent": "send", "brought": "bring", "kept": "keep", "placed": "place",
    "misted": "mist", "healed": "heal", "rescued": "rescue", "strengthened": "strengthen", "made helpless": "helpless",
}  # fmt: skip


def _if_hurt(found: re.Match[str]) -> str:
    """To heal "before the rally" is a standing order, which needs a condition."""
    return "" if re.search(r"(?i)\b(?:if|when(?:ever)?)\b", found.string) else "if hurt"


def _active(passive: str, who: str) -> str:
    return f"{_PASSIVES[passive.lower()]} {who}"


REWORDINGS: Table = (
    (r"^(?:god )?counter: |(?<=\w) \((?=\w+\)\W*$)", " "),
    (r"\bh(?:old|ang) on to (?=the|my)|\bhold (?=(?:the |my )?(?:god )?(?:counter|card)s?\b(?![ -]?att))", "save "),
    (r"\bminus (?=(?:the |my )?(?:god )?(?:counter|card)s?\b)", "without "),
    (r"(?:^|(?<=also )|(?<=and ))shield (?=\w+(?: again)?(?:$|[,.]| and| so))", "stop weapon "),
    (
        r"(?:^|(?<=, )|\b(?:a|the) gods? (?:should |to )?)(?:panic|frighten|scare) "
        r"(?=(?:their (?:\w+ )?)?\w+(?: with| and| instead|,| then|\W*$))",
        "helpless ",
    ),
    (r"\bsave (\w+) with (?:the|a|my) gods?\b", r"rescue \1"),
    (r",? with (?:a|the) god (?:at his side|beside him|behind him|helping(?: him)?)", ", god fights him"),
    (r"\bweaken (\w+) with (?:the|a|my) gods?\b", r"helpless \1"),
    (r"\b(instead of|than) (?:having (?=a god)|(?:wasting|spending|playing|use(?= the god)) )", r"\1 "),
    (r"\bgod help (\w+) fight\W*$", r"god fights \1"),
    (r"\bgod help (\w+) fight\b", r"god fights \1, \1 attack"),
    (r"\bthe god (?:fighting for|on|for)\b|(?<=strength and )the god\b(?! [a-z])", "god fights"),
    (r",? with (no \w+) (?:played|used)\b", r", \1"),
    (r",? (?:whether he(?:['’]?s| is) )?(?:wounded|hurt|threatened|panicked) or not\W*$", ""),
    (r"\b(?:make (\w+(?: of \w+| the \w+)?) panic|scare (?=[\w ]+ with (?:the|a|my) god))", r"helpless \1"),
    (r"\bwith (?:the )?stop\b(?! weapon)|(?<=the )stop (?=on\b|orders?\b)", "stop weapon "),
    (r"\b(?:a|the) gods? (?:to )?(?:beam|whisk|take|get|pull|lift) (\w+) (?:out|away|off)\b[^,]*", r"rescue \1"),
    (r"(?<=deflect) to stop\b", ""),
    (r"(?<=body) if it(?:'s| is| would be| gets)(?: about to be)? (?:captured|taken)", " if in danger"),
    (
        rf"^if {_THE_ENEMY} (?:tr(?:y|ies) to |(?:is|are) about to )?(?:capture|take|grab|steal)s? "
        r"(\w+?)(?:['’]?s)?(?: body| corpse)?,? (?:then )?(?:rescue (?:it|him|the body)|use the rescue(?: \w+)?)\W*$",
        r"rescue the body of \1 if in danger",
    ),
    (r"\bif (?:any|some)(?:one|body) threatens him\b", "if threatened"),
    (r"(?<=deflect) (?:any |all )?kills? (?=on )", " death "),
    (r"(?<=only),? not wounds\b", ""),
    (r"(\b(?:strength|god fights)\b[\w ]*?),? (?:when|if|as) s?he (?:attacks|strikes|goes in)\W*$", r"\1"),
    (r"^(?:do not|don'?t) deflect wounds,? only kills", "only deflect kills"),
    (r"\b(?:take|lift|get) the mist (?:off(?: of)?|from) |\b(?:take|bring) (?=\w+ out of the mist)", "unmist "),
    (r"(?<=unmist )(\w+) out of the mist", r"\1"),
    (r"\bswap (?:the )?(helpless|heal|mist|strength|rescue) for\b", r"no \1, use"),
    (r"\b(?:a|the) god fighting (?:for|beside|with) him\b", "god fights"),
    (r"\bboth (?:boosts|bonuses|buffs) (on|for|to) (\w+)", r"strength \2, god fights \2"),
    (r"\bgod (?:stuff|things|powers)\b", "god counters"),
    (r"\b(god fights) (?:one|counter|card|boost|bonus|buff)\b", r"\1"),
    (r"\bthe god thing on\b|(?<!with )\bthe god power\b", "maybe god fights"),
    (r"^block (?:all |any )?attacks on\b", "stop weapon"),
    (r"\bturn on engage\b", "always engage"),
    (r"\bbefore (?:the |he (?:has to )?)?rall(?:y|ies)\b", _if_hurt),
    (
        r"(?<=\w) (?:if|when|whenever) he needs it\b",
        lambda found: " if hurt" if "heal" in found.string.lower() else found[0],
    ),
    (r"\bstop (?!weapon)(?=\w+ (?:if|when|whenever) )|(?<=cancel )stop (?!weapon)", "stop weapon "),
    (r"^should (\w+) ever ", r"if \1 "),
    # After a "not", these words mean that he wants to be asked.
    (rf"^(?!.*{_DENIAL})(.*?),? without (?:waiting to ask|asking)(?: me)?(?: first)?\W*$", r"\1"),
    (rf"\b(?:like|want) ({NAMES}) (?:to be )?({'|'.join(_PASSIVES)})\b", lambda found: _active(found[2], found[1])),
    (r"^save (?=\w+ if he (?:is|gets) (?:wounded|hurt))", "rescue "),
    (r"^should (?=any(?:one|body) )", "if "),
    (r"\blift (\w+) (?:off|from) the map\b", r"rescue \1"),
    (r"\bpatch(?:es)? (\w+) up\b|\b(\w+) (?:gets?|be|is to be|sh(?:ould|all) be) healed\b", r"heal \1\2"),
    (
        r"^(?:(?:do not|don'?t) let (?:any(?:one|body)|them)|stop them from) (?:hit|attack|touch)(?:t?ing)? (\w+)",
        r"stop weapon \1",
    ),
    (
        r"(?:\ban? |\bthe |^)god (?:to )?(?:helps?|aids?|fights? (?:for|beside|with))\b|\bgive the god \w* ?to\b",
        "god fights",
    ),
    (r"\bmake (\w+) strong(?:er)?\b", r"strength \1"),
    (r"\b(strength|helpless|heal|mist|rescue|god|weapon) (?:one|power)\b(?! (?:hex|of|more))", r"\1"),
    (
        r"\b(?:i want|(?:i'd )?keep) (?:a|the|my) deflect(?: in hand| available|(?<=want the deflect)\W*$)",
        "use no counter",
    ),
    (r"\bkeep ((?:\w+ ){1,5}?)in hand\b", r"do not use \1"),
    (r"\b(?:hold(?: off on)?|keeping|(?:i'd )?skip) (?=(?:the )?(?:strength|heal|mist|helpless)\b)", "save "),
    (r"^the (strength|heal|mist|helpless) can wait\b", r"save \1"),
    (r"\bstop deflecting wounds,? (?=only)", ""),
    (r"\b(heal|mist|strength) \w+,? no,? wait,? (?=\1 )", "maybe "),
    (r"\bmake (\w+) better\b", r"heal \1"),
    (r"\b(?:instead of|rather than) giving \w+ (strength|god fights)\b", r"instead of \1"),
    (r"\bgive (\w+) the \+2\b", r"god fights \1"),
)
