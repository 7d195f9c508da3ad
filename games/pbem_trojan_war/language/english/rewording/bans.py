"""What is not to be done."""

from pbem_trojan_war.language.english.rewording.table import NAMES, Table

_LEAVES_OUT = (
    "(?:without|minus|less|bar|skip|drop|scrub|scratch|leave out|hold off on|apart from|except(?: for)?|but skip)"
)
_NOBODY = "(?:nobody|no one)"
_ATTACKS = "(?:should |may |is to |are to )?(?:attack|fight)s?"
_NO_ATTACKS = f"(?:no (?:attacks?|attacking|fighting)|{_NOBODY} {_ATTACKS}|(?:do not|don'?t) attack(?=,? except))"
_EXCEPT = "(?:except|apart from|other than|but)(?: for| by| with)?"
_GOING_FOR = "(?:attacking|fighting|charging|against|going (?:at|for|after))"
_FOLLY = "(?:suicid[ea]l?|mad(?:ness)?|silly|daft|crazy|stupid|pointless|hopeless|risky|a (?:bad idea|mistake|waste))"


REWORDINGS: Table = (
    (r"(?:^|(?<=, ))(?:i'd )?leave ((?-i:[A-Z])\w+) (?:to|for) ((?-i:[A-Z])\w+)", r"only \2 attack \1?"),
    (
        r"(\battack\b.*\battack \w+),? (?:but )?(?:no pursuit|no advancing|don'?t (?:advance|pursue))\W*$",
        r"\1, nobody press?",
    ),
    (r"\bleave (\w+) out of the \w+ attack\b", r"\1 does not attack"),
    (r"\b((?:not|n'?t) send \w+) in(?=\W*$|,)", r"\1 to attack"),
    (rf"^(?:do not|don'?t) let any(?:one|body) {_EXCEPT} ({NAMES}) (?=attack|fight)", r"only \1 "),
    (rf"^no (?:shooting|shots|arrows),? {_EXCEPT} ({NAMES})\W*$", r"the archers except \1 do not shoot"),
    (rf"^no (?:moves|moving),? {_EXCEPT} ({NAMES})\W*$", r"everyone except \1 stay"),
    (r"^(?:no (?:other )?(?:moves|movement)|(?:the )?(?:rest|others) nil)\W*$", "rest stay"),
    (rf"^{_LEAVES_OUT} (?:the )?(\w+)(?:'s)? move, he\b", r"\1"),
    (rf"\b(\w+) {_GOING_FOR} \w+ (?:is|seems|looks|would be) (?:\w+ )?{_FOLLY}\b", r"maybe \1 does not attack"),
    (r"(?<=[0-9]), no shooting\W*$", " and do not shoot"),
    (r"(?<=\w), no (?:movement|moving)\W*$", " and stay"),
    (r"^no other (?:combat|attacks|fighting)\b", "nobody else attacks"),
    (r"(?:^|(?<=, ))no (?:combat|melee|fights|fighting(?= this|\W*$)|engagements?)\b", "no attacks"),
    (r"\b(?:starts?|picks?) (?:a|any) fights?\b", "attack"),
    (rf"^take ({NAMES}) off (?!the\b|his\b|their\b)\w+\W*$", r"\1 do not attack?"),
    (r"^no (?:moves|movement|moving),? (?:and )?no attacks\b", "everyone stay, nobody attacks"),
    (r"^(?:actually|wait|sorry),? (?=no (?:attacks?|shooting|fighting|moves|counters?)\b)", ""),
    (r"\b(?:holds?|held) (?:his |your |their )?fire\b", "not shoot"),
    (
        rf"^{_NO_ATTACKS}(?: this turn)?,? {_EXCEPT} (?!on |at )(.*?\w)(?:'s)?(?=, (?:and|but|so) |\W*$)",
        r"\1, nobody else attacks",
    ),
    (rf"^(?:only|{_NOBODY} {_EXCEPT}) ({NAMES}) {_ATTACKS}(?: this turn)?\W*$", r"\1, nobody else attacks"),
    (r"\b((?:do not|don'?t) (?:move|(?:attack|fight|shoot)(?: \w+)? with) (?:\w+, )*\w+) or\b", r"\1 and"),
    (r"^no (?:more )?(?:shooting|shots?|attacks?|attacking) (?:at|on) ", "nobody attack "),
    (r"\bneither of them (?=attack|move|shoot|fight)", "they do not "),
    (r"\bdo anything\b", "move"),
    (r"\b(?:without leaving|(?:but|and) (?:do not|don['’]?t) leave) (?:the wall|(?:his|their) \w+)", "and stay"),
    (r"^no (?:attacks?|fighting) (?:for|by|from|with) (him|them)\b", r"\1 does not attack"),
    (r"\b(?:keep|hold) (every(?:one|body)) out of the fight(?:ing)? with\b|^nobody touches\b", "nobody attack"),
    (
        rf"^nobody (attacks?|fights?|hits?) (\w+),? (?:but|except|apart from) ({NAMES})\W*$",
        r"\3 \1 \2, nobody else attack \2",
    ),
    (rf"^{_LEAVES_OUT} (?:the )?(\w+)(?:'s)? (?:attack|shot)\b", r"\1 does not attack"),
    (rf"^{_LEAVES_OUT} (?:the )?(\w+)(?:'s)? move\b(?:, (?:drop|skip) (?:it|that(?: one)?))?", r"\1 stay"),
    (r"\b(?:do not|don'?t) bother (?:with|carrying)\b", "forget"),
    (r"\bneither (\w+) nor (\w+) (?:is to|should|shall|may)\b", r"\1 and \2 not"),
    (rf"\bcall off ({NAMES}(?: the lesser)?)(?=,|\W*$)", r"\1 does not attack"),
    (rf"\b(?:call off|drop|cancel|scrap) (?:all )?(?:the )?attacks? (?:by|of|from) ({NAMES})", r"\1 does not attack"),
)
