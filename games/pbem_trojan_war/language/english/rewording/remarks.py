"""Words beside an order that only give its reason, and talk that sounds like an order."""

from pbem_trojan_war.language.english.rewording.table import Table

_BY_HIMSELF = "(?:alone|on his own|by himself)"
_ALONE = f"(?:going(?: in)?|to go(?: in)?|out there|left) {_BY_HIMSELF}"


REWORDINGS: Table = (
    (r"^((?:\w+ ){0,2}?)on (?:my|our) way\b|^god help (?:us|me)(?: all)?\b", r"\1 alas"),
    (r"(?<=\w),? (?:like|as) in (?:the (?:book|iliad|story)|homer)\b", ""),
    (r"(?<=\w), (?:and )?(?:save|keep) (?:them|it) for (?:the )?(?:big \w+|class iii|later)\W*$", ""),
    (r"(?<=\w),? (?:and )?(?:do not|don['’]?t) wait (?:till|until|for)\b[^,]*$", ""),
    (r"(?<=\w), i want \w+'s body(?: back)?\W*$", ""),
    (r"\b(\w+) should(?: not|n'?t) just (?:sit|stand) \w+, (?:have|make|let) him\b", r"\1"),
    (
        r"(?<=\w),? (s?he['’]?s|s?he is) (?:just )?(?:doing nothing|(?:standing|sitting) (?:there|around|about))",
        r", \1 useless",
    ),
    (
        r"(?<=\w),? s?he(?:'ll| will|'?s gonna|'?s going to) (?:only )?"
        r"(?:die|(?:get|be)(?: himself)? (?:killed|slaughtered))\W*$",
        "",
    ),
    (r"\b(?:stop|quit) (?:sitting|standing|hanging|messing|mucking) (?:around|about)(?: and|,)", ""),
    (r" (?:rather than|instead of) (?:just )?(?:sit|stand)\w* (?:there|around|about|on his hands)", ""),
    (r"(?<=\w),? i (?:do not|don'?t) want him (?:to die|dying|killed|to get killed)(?: too)?\W*$", ""),
    (r"(?<=\w) until (?:i|we) (?:see|know) (?:what|how|where)\b[^,]*$", ""),
    (r"\b((?:stays?|holds?)(?: put| at [0-9]{4})?) to (?:protect|guard|cover|block|screen) \w+", r"\1"),
    (r"(?<=\w), s?he(?:'s| is) carrying \w+(?=\W*$)", ""),
    (r" (?:must|should)(?: not|n'?t) go alone, (?:he|she)\b", ""),
    (rf"\b(?:should|must)(?: not|n['’]?t) (?:go(?: in)?|attack|fight) {_BY_HIMSELF}\W*$", "was alone"),
    (rf"\b(?:do not|don['’]?t) let (\w+) (?:go(?: in)?|attack|fight) {_BY_HIMSELF}\W*$", r"\1 was alone"),
    (rf"\b(?:do not|don'?t) want (\w+) {_ALONE},+ (?:so |just )?(move|keep|bring|pull) him\b", r"\2 \1"),
    (r"(?:^(?:we wait|still waiting)|(?<=stay, )wait) for (?=\w+\W*$)", "hope for "),
    (r"(?<=walk),? he does ?n[o']?t need a chariot", ""),
    (r"\bto the rescue\b|, better odds\W*$| \((?:the |at )?(?:[+-][0-9]|0)\)", ""),
    (r"^(?:let'?s )?(?:avenge|get revenge for) \w+[!.]", "revenge"),
)
