"""Attacks, their fallbacks, and who joins in."""

import re

from pbem_trojan_war.language.english.rewording.table import MAN, NAMES, Table

_REACH = "(?:reach|hit|get to|get at)"
_FAILS = "(?:he misses|he fails|that fails|that doesn'?t work)"


def _in_support(found: re.Match[str]) -> str:
    """After a comma it names a second attacker. Otherwise it only says why someone moves."""
    return f" with {found[1]}" if found[0].startswith((",", " with")) else found[0]


def _paired(found: re.Match[str]) -> str:
    """For "Ajax and Teucer attack Hector and Paris respectively"."""
    heroes, foes = (re.split(",? and |, ", names) for names in (found[1], found[3]))
    pairs = (f"{hero} {found[2]} {foe}" for hero, foe in zip(heroes, foes, strict=False))
    return ", ".join(pairs) if len(heroes) == len(foes) else f"maybe {found[0]}"


REWORDINGS: Table = (
    (r"\b(?:takes?|uses?) (?:his|the) (?:special|apollo) (?:shot|arrow) (?:at|on) (\w+)", r"shoot \1 with Apollo"),
    (r"^use apollo(?: now)?(?: on achilles)?\W*$", "Paris shoot Achilles with Apollo"),
    (r"\b(?:if|when|where) the odds are (?:in \w+ favou?r|good)\b", "if odds +1?"),
    (r"^attack all along the line\b", "everyone attack whoever is next to him"),
    (r"^take (?:every|any|all the) (?:fight|attack)s?\b", "everyone attack whoever is next to him"),
    (
        r"(?:\b(?:only )?(?:at|with|if it['’]?s|if it is|(?:if|where|wherever) the odds are) )"
        r"(?:(even)(?: odds)?|(?:odds of )?([+-][0-9])) or better",
        lambda found: f"if odds {found[2] or 0}",
    ),
    (r"\b(?:archers|bowmen) do (?:the work|their (?:thing|stuff|job))\b", "archers shoot"),
    (r"(?<=, )((?-i:[A-Z])\w+) is for ((?-i:[A-Z])\w+)", r"\2 attack \1?"),
    (
        r",? so (\w+) can (?:do|have|take|go for|attack) (?=(?-i:[A-Z])\w+\W*$)|,? which frees (\w+) for ",
        r", maybe \1\2 attack ",
    ),
    (
        r"\b(\w+) should(?: not|n'?t) go(?: in)? alone, send (\w+) (?:against|at) (\w+) with him\b",
        r"\1 and \2 attack \3",
    ),
    (r"\bit(?:'s| is) time (?=he |they )(\w+) attacked\b", r"maybe \1 attack"),
    (r"\b(supports? him|helps? him) against the same target\b", r"\1"),
    (r"^use (\w+) (instead of \w+) against (\w+)", r"\1 attack \3 \2"),
    (r"^(\w+) is (?:a|the) (?:better|easier) target for (\w+)", r"maybe \2 attack \1"),
    (r"\b(?:any|some) (?:strength|blows?|attacks?) left(?: over)?\b", "an attack left"),
    (r"\b(?:uses his|takes his|has his) second (?:attack|shot|blow) (?:on|at)\b", "also attacks"),
    (r"\b(\w+)'s second (attack|shot) (?:on|at)\b", lambda found: f"{found[1]} also {found[2].replace('ot', 'oot')}"),
    (rf"^if (\w+) can {_REACH} (\w+),? (?:then )?(?:he )?(\w+) him\b", r"\1 \3 \2"),
    (
        r"^if (?:he|\w+)(?:'s| is) (?:already )?(?:dead|gone)(?: already| by then)?,? "
        r"(?:then )?(?:hit |attack )?(?=\w+\W*$)",
        "else ",
    ),
    (r"\b(?:take|takes) (\w+) down\b", r"attack \1"),
    (r"^surround (\w+) with (?!.*\b(?:attack|kill|hit)\b)(\w+(?:,? \w+)+)\W*$", r"\2 attack \1?"),
    (r"^surround (\w+(?: of \w+| the \w+)?)(?=\W*$| and (?:all )?(?:hit|attack|kill))", r"everyone near \1 attack"),
    (
        rf"^if (\w+) (?:can'?t|cannot) {_REACH} (\w+),? (?:then )?(?:he (?:should |can )?)?(\w+) (\w+)(?: instead)?",
        r"\1 \3 \2 else \4",
    ),
    (r"(?<=else )(\w+) will do\b|(?<=if not )(\w+) will do\b", r"\1\2"),
    (rf",? and if {_FAILS},? (\w+) (?:has a (?:try|go)|tries|can try)\W*$", r", \1 too"),
    (r"\bif that can(?:'?t|not) be done\b", "else"),
    (r" first,? (?:and )?then (\w+) as (?:a |the )?(?:backup|fallback)", r" else \1"),
    (r"^((?:do not|don'?t) attack with (\w+)),? just (heal|mist|rescue) him", r"\1, \3 \2"),
    (r"^every(?:one|body) in contact (?:should )?attacks?\b", "everyone attack whoever is next to him"),
    (r" first,? (?:and )?(?:only )?then (\w+) if (?:that(?:'?s| is) not possible|he can(?:'?t|not))\W*$", r" else \1"),
    (r"(?:,| and|, and) (?:keeps? (?:going|pushing)|press on|follows? up|advances?) if he wins\b", " press"),
    (r",? (?:and )?if he wins,? (?:advance|press on|follow up)\W*$", " press"),
    (r",? and press (?:on|the attack)\W*$", " press"),
    (r"\b(advance|attack \w+),? (?:not|instead of) stay(?:ing)?\W*$", r"\1"),
    (r"\bcarr(?:y|ies) on with (?!the\b|your\b|his\b)", "attack "),
    (
        rf"^attack (\w+) with (?:whoever|every(?:one|body) (?:who|that)) can(?: {_REACH})?(?: him)?\W*$",
        r"everyone attack \1",
    ),
    (rf"\bat the (?:enemy|{MAN}) (?:on|at|in) (?=[0-9]{{4}})|\bsmacks? (?!in\b|bang\b)", "attack "),
    (r"\b((?:shoot|hit|strike)s? \w+) back(?=\W*$|,)", r"\1"),
    (r"\bgoes in (?=too|as well)", ""),
    (r"\bget (\w+) in on (?!the\b)", r"\1 attack "),
    (rf"\b({NAMES}) (attack|charge|shoot|hit|take on|go for) ({NAMES}),? (?:respectively|one each)\b", _paired),
    (r"(?<=then )(\w+) goes in\W*$", r"\1 too"),
    (r"\bsame target as\b", "help"),
    (r"\bgo(?:es)? (?:and |to )?(?=help \w+ (?:with|against) )", ""),
    (r"^(every(?:one|body)) charges? (?!at\b|the\b|in\b|now\b|forward\b)(\w+)\W*$", r"\1 attack \2, rest toward \2"),
    (r"\bbacks? (\w+) up\b(?! to\b)", r"help \1"),
    (r"\b(?:goes in|go all in) (?:on|at)\b", "attacks"),
    (r"^(\w+) (?:rather than|instead of) (\w+) for (.*?)\W*$", r"\1 \3 instead of \2"),
    (r"^(\w+) (?:gets|is|is to be) (?:attacked|hit) by (\w+)", r"\2 attack \1"),
    (r"\bruns? (?:down|over) (?!and\b|to\b|the\b|towards?\b|[0-9])", "attack "),
    (r"\b(?:has|have) a(?:nother)? (?:go|crack|pop) at\b", "target"),
    (r"\bgets? (\w+) stuck in(?:to)?\b", r"\1 attack"),
    (r",? with (?:the )?(?:help|support) (?:of|from) (\w+)", r" with \1"),
    (r",? (?:with )?(\w+) in support\b", _in_support),
    (r",? with (\w+) (?:helping|supporting|lending a hand|joining in(?: the \w+)?)", r" with \1"),
    (r"\b(\w+) backing him up\b", r"\1"),
    (r"\b(?:swap|switch|change) (\w+?)'?s? target (?:to|for)\b", r"\1 switch to"),
    (
        r"\b(?:follows? up|keeps? pushing|advances?) if he (?:gives (?:way|ground)|backs (?:up|off)|retreats|runs)\b",
        "press",
    ),
    (r"\bjumps? (?=him\b|her\b)|(?<=all )jump\b(?! (?:in|to|back|out))|\bget (?=(?:him|her) with\b)", "attack "),
    (r"(\bthen \w+) after(?:wards| that)?\W*$", r"\1"),
    (r"\b(?:has|have) a (?:stab|swing|bash) at\b", "attack"),
)
