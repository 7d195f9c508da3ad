"""How clauses are joined, and how one corrects or repeats another."""

from pbem_trojan_war.language.english.rewording.table import NAMES, Table

REWORDINGS: Table = (
    (r"\b(?:join|support)s? (?:in )?(\w+)['’]s? attack(?=\W*$|,)", r"help \1"),
    (r"^(?:would it be|is it) (?:possible|ok|all ?right) for (.*?) to\b(.*?)\W*$", r"\1\2?"),
    (r"(and (?-i:[A-Z])\w+) (?=everyone else )", r"\1, "),
    (r"\b((?-i:[A-Z])\w+) \1\b", r"\1, \1"),
    (r"(?<=[a-z])\.(?=(?-i:[A-Z])\w+ )", ", "),
    (r"\b(back|forward|fwd) [0-9],? (?:actually |wait )?no,? (?:wait,? )?make (?:it|that) (?=[0-9]\b)", r"\1 "),
    (r"(?<=[0-9]{4}) (?=place |put )", ", "),
    (
        r"^(?:can|could|may) i (?:have|get) (\w+) (?:to )?(?=attack|shoot|move|go |stay|hit|fall back)(.*?)\W*$",
        r"\1 \2",
    ),
    (r"^(nobody moves?(?: this turn)?) (?=just )", r"\1, "),
    (r"^(?:scrap|drop|cancel) the (\w+) (?:order|line), he\b", r"\1"),
    (r"^no,? (?:i meant? )?(?=he |they )", ""),
    (r"^not (\w+), he\b", r"\1"),
    (r"^no{2,},? (?=\w+ \w+ \w)", ""),
    (r"^(\w+),? then\W*$", r"make that \1"),
    (r"\b(?:do not|don'?t) (\w+) \w+,? (?=\1 \w)", ""),
    (
        rf"\b(?:exc?ept|apart from) ((?:the )?{NAMES}),? "
        r"(?:who(?! (?:is|was|would|has|are) (?!to\b))|he(?= goes| attacks| moves| stays| shoots))\b",
        r", \1",
    ),
    (r"^((?:strength|god fights|mist|heal) (?:on |for )?\w+), who\b", r"\1, and he"),
    (r"\b((?:next to|beside|behind|in front of) (\w+)), who\b", r"\1, \2"),
    (r"(?<=\w), who (?=should|can|is to|must|attacks|shoots|goes|stays)", " "),
    (
        r"(?<=[a-z])(?<! and| but| can)(?<! so| to)(?<! should)(?<!body)(?<!one) just "
        r"(?=get|send|move|bring|pull|shoot|attack|drive|run|back|retreat|fall back|stay|hold)",
        ", ",
    ),
    (r"(?:^|(?<=, ))(\w+) same\W*$", r"\1 too"),
    (r",? (?:along with|together with|plus|(?:and )?[as][so] does) (\w+),? and (?=\w+ \w+s\b)", r", \1 too, "),
    (rf"(?:^|\band |, )(?:so|as(?= does)) (?:do|does|should|will|can|had|must|may) ({NAMES})", r", \1 too"),
    (r",? with (\w+) following(?: him| behind)?(?=\W*$|,)", r", \1 follow him"),
    (r" before (?:going|heading|running|falling) (?=home|back)", " then go "),
    (r"^swap (?:the )?targets[:,] (?=\w+ (?:on|attacks?|shoots?) )", ""),
)
