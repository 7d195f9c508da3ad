"""Turns of phrase with a name or number inside them, put into words that the lexicon lists."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from pbem.kit.english import with_numerals

UP = "upby"
_REACH = "(?:reach|hit|get to|get at)"
_LEAVES_OUT = (
    "(?:without|minus|less|bar|skip|drop|scrub|scratch|leave out|hold off on|apart from|except(?: for)?|but skip)"
)
_NAMES = r"(?:\w+, (?!but |so ))*\w+(?: and \w+){0,2}"
_OUT_OF_IT = "(?:back|at home|out of (?:it|this|the fight(?:ing)?))"
_BESIDE = "beside|next to|behind|(?:left|right|(?:either|each) side) of"
_DENIAL = r"(?:\b(?:not|never|no|nobody|dont|cannot)\b|n['’]t\b)"
_NOBODY = "(?:nobody|no one)"
_ATTACKS = "(?:should |may |is to |are to )?(?:attack|fight)s?"
_NO_ATTACKS = f"(?:no (?:attacks?|attacking|fighting)|{_NOBODY} {_ATTACKS}|(?:do not|don'?t) attack(?=,? except))"
_EXCEPT = "(?:except|apart from|other than|but)(?: for| by| with)?"
_GOING_FOR = "(?:attacking|fighting|charging|against|going (?:at|for|after))"
_FOLLY = "(?:suicid[ea]l?|mad(?:ness)?|silly|daft|crazy|stupid|pointless|hopeless|risky|a (?:bad idea|mistake|waste))"
_BY_HIMSELF = "(?:alone|on his own|by himself)"
_ALONE = f"(?:going(?: in)?|to go(?: in)?|out there|left) {_BY_HIMSELF}"
_THE_ENEMY = "(?:they|any(?:one|body)|some(?:one|body)|the \\w+)"
_THE_REST = "(?:the rest|every(?:one|body)(?: else)?)"
_FAILS = "(?:he misses|he fails|that fails|that doesn'?t work)"
_MAN = "(?:guy|one|man|hero|chap|bloke|fellow|dude)"
_A_COUNT = "[2-6]|two|three|four|five|six"
_SO_FAR = r"(?:by )?(?:[0-9]{1,2}|one|two|three|four|five|a couple|a few)\b"
_DOCTORS = "Machaon and Podalirius"
_PASSIVES = {
    "pulled": "pull", "moved": "move", "sent": "send", "brought": "bring", "kept": "keep", "placed": "place",
    "misted": "mist", "healed": "heal", "rescued": "rescue", "strengthened": "strengthen", "made helpless": "helpless",
}  # fmt: skip
_TWO_DIGITS = r"(?:(?:oh|zero) \w+|ten|eleven|twelve|\w+teen|twenty)"


def _as_hex(found: re.Match[str]) -> str:
    """As dictation writes one: "oh nine ten"."""
    digits = with_numerals(found[0]).replace(" ", "")
    return digits if digits.isdigit() else found[0]


def _in_support(found: re.Match[str]) -> str:
    """After a comma it names a second attacker. Otherwise it only says why someone moves."""
    return f" with {found[1]}" if found[0].startswith((",", " with")) else found[0]


def _paired(found: re.Match[str]) -> str:
    """For "Ajax and Teucer attack Hector and Paris respectively"."""
    heroes, foes = (re.split(",? and |, ", names) for names in (found[1], found[3]))
    pairs = (f"{hero} {found[2]} {foe}" for hero, foe in zip(heroes, foes, strict=False))
    return ", ".join(pairs) if len(heroes) == len(foes) else f"maybe {found[0]}"


def _same_standing_orders(found: re.Match[str]) -> str:
    """For "give Ajax the same stop and mist orders". With none named, it is all three."""
    gods = re.findall("stop|mist|rescue", found["gods"].lower()) or ["stop", "mist", "rescue"]
    return ", ".join(f"{god.replace('stop', 'stop weapon')} {found['to'] or found['for']}" for god in gods)


def _if_hurt(found: re.Match[str]) -> str:
    """To heal "before the rally" is a standing order, which needs a condition."""
    return "" if re.search(r"(?i)\b(?:if|when(?:ever)?)\b", found.string) else "if hurt"


def _active(passive: str, who: str) -> str:
    return f"{_PASSIVES[passive.lower()]} {who}"


_REWORDINGS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    # Each name is to be one word.
    (r"\bajax the lesser\b", "Ajax2"),
    (r"\b(?:eurypylus|e) of m(?:ysia)?\b", "Mysian"),
    (r"\bhis (?:father|son|friend|brother|cousin),? (?=(?-i:[A-Z]))", ""),
    # Hexes, rows and counts
    (r"\bback ((?:\w+ )?)up (?=[0-9]|one|two|three|a )", r"\1back "),
    (rf"\b{_TWO_DIGITS} {_TWO_DIGITS}\b", _as_hex),
    # As copied from a report: "Ajax III 12/10 on Hector at +2"
    (r"(?<=[a-z]) I{1,3} [0-9]{1,2}/[0-9]{1,2}\b|(?<!odds)(?<!only)(?<=[a-z]) at [+-][0-9](?=[,.]|$)", ""),
    (r"\bcol(?:umn)? ?([0-9]{1,2}),? row ?([0-9]{1,2})\b", lambda found: f"{found[1]:0>2}{found[2]:0>2}"),
    (r"\ba (?:single )?(?:hex|row|step|space|square)\b(?! (?:next|beside|behind|near|that|in))", "1"),
    (r"\brow ([0-9]{1,2})\b", r"row\1"),
    (r"(?<=rest )f([1-9])\b", r"forward \1"),
    (r"\ba (?:little|bit|touch) (?:further |more )?(?:to the )?(left|right)\b", r"\1 2"),
    (r"\b([0-9]{2})[., ]([0-9]{2})\b", r"\1\2"),
    (
        rf"(?<!move )(?<!moves )(?<!push )(?<!step )\bup (?={_SO_FAR})",
        f"{UP} ",
    ),
    (rf"\bdown (?={_SO_FAR})", "south "),
    (r"\b(back|forward|off|up) (?:a bit|a little|slightly)\b(?!.*[0-9])", r"\1 2"),
    (r"(?<=[0-9]{4})-(?=[0-9]{4}\b)", " to "),
    (r"\blet'?s say (?=[0-9]{4})", "make that "),
    (r"\b(?:until|till) (?=[0-9]{4}\b)", "to "),
    # Who is meant
    (r"^(?:leave|keep) the (wounded|panicked) (?=where)", r"\1 stay "),
    (r"^(?:would it be|is it) (?:possible|ok|all ?right) for (.*?) to\b(.*?)\W*$", r"\1\2?"),
    (r"(?<=\w),? (?:and )?(?:leave )?(?:the )?(?:others|rest) as they are\W*$", ", maybe rest stay"),
    (r"^((?:\w+ ){0,2}?)on (?:my|our) way\b|^god help (?:us|me)(?: all)?\b", r"\1 alas"),
    (r"(?:^|(?<=, )|(?<=then ))both (?=(?:to )?(?:forward|back|advance|attack|shoot|hit|stay|go)\b)", "they "),
    (rf"\b(?:(?:have |let )?them all|all (?:{_A_COUNT})) (?=attack|shoot|hit)", "they "),
    (r"^((?:hold|stay|advance|retreat|fall back|forward)(?: [0-9])?) (?:everywhere|across the board)", r"everyone \1"),
    (r"\bwith the (?:(?:main )?(?:line|army|pack|group)|main body)(?=\W*$|,| and )", "with the rest"),
    (r"\b(every(?:one|body)|all) but (?!the \w+ (?:attack|shot|move)\b)", r"\1 except "),
    (r"\b(?:the |my )?(?:\w+ )?(?:bow|archer) (?:guys|men)\b", "the archers"),
    (r"\bclass (i{1,3}|[123]) and (i{1,3}|[123])\b", r"class \1 and class \2"),
    (r"(?:^|\bthe )(?:two )?(?:doctors|surgeons|healers)(?:,? (?:machaon and podalirius),?)?|\bboth doctors", _DOCTORS),
    (r"\b(?:all )?(?:the )?other (?=chariots|archers|infantry|foot|leaders|wounded)", "the "),
    (r"\b(?:both|the two|the) (?:ajaxes|ajaxs|aiantes|ajax (?:guys|heroes))\b", "Ajax and Ajax2"),
    (
        rf"\b(?:the {_MAN}(?: who'?s| who is)?|whoever is) (?:carrying|with the body of)\b(?: the dead(?= body))?",
        "bearerof",
    ),
    (rf"\b(?:whoever|the {_MAN} who) (?:has|took|has got) (\w+)'s? (?:body|corpse)", r"bearerof \1"),
    (r"\b(every(?:one|body)|all) with (?:a bow|bows)\b", "the archers"),
    (r"\b(?:everyone|everybody|anyone|all|those) around\b", "everyone next to"),
    (r"\b(?:who'?s|who (?:is|are)|that'?s|that is) (?=next to|beside|adjacent)", ""),
    (r"\b(wounded|hurt|injured|panicked|stunned) one\b", r"\1"),
    (r"\b(?:the )?(?:guys|men|ones|heroes|everyone|everybody) (?:in|with|on) (?:a )?(?:chariots?|wheels)", "chariots"),
    (r"\b(?:chariot|mounted) (?:guys|men|ones|heroes|lads)\b", "chariots"),
    (rf"\ball (?:{_A_COUNT}) (?=archers|chariots|wounded)", "the "),
    (r"\ball (?:\w+ )?of the (?=wounded|hurt|panicked|stunned|archers|chariots)", "the "),
    (r"\bwho(?:'?s| is| are) not (?:hurt|wounded)\b", ""),
    (r"(\bajax\b.*)\bthe big one\b", r"\1Ajax"),
    (r"\b(?:guys|lads|fighters) on foot\b", "infantry"),
    (r"\b(?:archers|bowmen) do (?:the work|their (?:thing|stuff|job))\b", "archers shoot"),
    (r"\b(every(?:one|body)|all)\b([\w ]*?),? including (\w+)", r"\3\2, \1\2"),
    (r"\b(?:the )?(left|right) (?:side|flank|wing): ", ""),
    (r"\b(?:move|send|bring) (the (?:left|right) (?:side|flank|wing)) up\b", r"\1 forward"),
    (r"\bkeep (the (?:left|right) (?:side|flank|wing)) where\b", r"\1 stays where"),
    (rf"^(?:the )?(?:left|right) (?:flank|wing|side) (\w+): ({_NAMES})(?=\W*$)", r"\2 \1"),
    # How clauses are joined
    (r"(?:^|(?<=, ))(?:i'd )?leave ((?-i:[A-Z])\w+) (?:to|for) ((?-i:[A-Z])\w+)", r"only \2 attack \1?"),
    (r"(?<=, )((?-i:[A-Z])\w+) is for ((?-i:[A-Z])\w+)", r"\2 attack \1?"),
    (
        r"(\battack\b.*\battack \w+),? (?:but )?(?:no pursuit|no advancing|don'?t (?:advance|pursue))\W*$",
        r"\1, nobody press?",
    ),
    (r"\bleave (\w+) out of the \w+ attack\b", r"\1 does not attack"),
    (r"(and (?-i:[A-Z])\w+) (?=everyone else )", r"\1, "),
    (r"\badvance no further than (?=[0-9]{4})", "go toward "),
    (
        r",? so (\w+) can (?:do|have|take|go for|attack) (?=(?-i:[A-Z])\w+\W*$)|,? which frees (\w+) for ",
        r", maybe \1\2 attack ",
    ),
    (r"(?<=\w), i want \w+'s body(?: back)?\W*$", ""),
    (r"\b(\w+) should(?: not|n'?t) just (?:sit|stand) \w+, (?:have|make|let) him\b", r"\1"),
    (
        r"\b(\w+) should(?: not|n'?t) go(?: in)? alone, send (\w+) (?:against|at) (\w+) with him\b",
        r"\1 and \2 attack \3",
    ),
    (r"\bit(?:'s| is) time (?=he |they )(\w+) attacked\b", r"maybe \1 attack"),
    (r"\b(supports? him|helps? him) against the same target\b", r"\1"),
    (r"^((?:all |the )*wounded) (?:to |should )?(?:retreat|retire|withdraw)\b(?! [0-9]| to\b)", r"\1 home"),
    (r"\b((?-i:[A-Z])\w+) \1\b", r"\1, \1"),
    (r"(?<=[a-z])\.(?=(?-i:[A-Z])\w+ )", ", "),
    (r"\b(back|forward|fwd) [0-9],? (?:actually |wait )?no,? (?:wait,? )?make (?:it|that) (?=[0-9]\b)", r"\1 "),
    (r"^use (\w+) (instead of \w+) against (\w+)", r"\1 attack \3 \2"),
    (r"(?<=[0-9]{4}) (?=place |put )", ", "),
    (
        r"^(?:can|could|may) i (?:have|get) (\w+) (?:to )?(?=attack|shoot|move|go |stay|hit|fall back)(.*?)\W*$",
        r"\1 \2",
    ),
    (r"^(nobody moves?(?: this turn)?) (?=just )", r"\1, "),
    (r"(?<=\w),? s?he(?:'ll| will|'?s gonna|'?s going to) (?:only )?(?:die|(?:get|be) (?:killed|slaughtered))\W*$", ""),
    (r"^(?:scrap|drop|cancel) the (\w+) (?:order|line), he\b", r"\1"),
    (r"\b((?:not|n'?t) send \w+) in(?=\W*$|,)", r"\1 to attack"),
    (
        r"(?<=\w),? (s?he['’]?s|s?he is) (?:just )?(?:doing nothing|(?:standing|sitting) (?:there|around|about))",
        r", \1 useless",
    ),
    (r"\b(?:stop|quit) (?:sitting|standing|hanging|messing|mucking) (?:around|about)(?: and|,)", ""),
    (r" (?:rather than|instead of) (?:just )?(?:sit|stand)\w* (?:there|around|about|on his hands)", ""),
    (r",? and (?:stop|halt|wait)s?(?: there)?\W*$", lambda found: "" if re.search("[0-9]", found.string) else found[0]),
    (r"(?<=\w),? i (?:do not|don'?t) want him (?:to die|dying|killed|to get killed)(?: too)?\W*$", ""),
    (r"(?<=\w) until (?:i|we) (?:see|know) (?:what|how|where)\b[^,]*$", ""),
    (r"^no,? (?:i meant? )?(?=he |they )", ""),
    (r"^not (\w+), he\b", r"\1"),
    (r"^no{2,},? (?=\w+ \w+ \w)", ""),
    (r"^(\w+),? then\W*$", r"make that \1"),
    (r"\b(?:do not|don'?t) (\w+) \w+,? (?=\1 \w)", ""),
    (r"^both of (?:these|them)\b", "they"),
    (
        rf"\b(?:exc?ept|apart from) ((?:the )?{_NAMES}),? "
        r"(?:who(?! (?:is|was|would|has|are) (?!to\b))|he(?= goes| attacks| moves| stays| shoots))\b",
        r", \1",
    ),
    (r"^((?:strength|god fights|mist|heal) (?:on |for )?\w+), who\b", r"\1, and he"),
    (r"(?<=\w), who (?=should|can|is to|must|attacks|shoots|goes|stays)", " "),
    (
        r"(?<=[a-z])(?<! and| but| can)(?<! so| to)(?<! should)(?<!body)(?<!one) just "
        r"(?=get|send|move|bring|pull|shoot|attack|drive|run|back|retreat|fall back|stay|hold)",
        ", ",
    ),
    (r"(?:^|(?<=, ))(\w+) same\W*$", r"\1 too"),
    (r",? (?:along with|together with|plus|(?:and )?[as][so] does) (\w+),? and (?=\w+ \w+s\b)", r", \1 too, "),
    (rf"(?:^|\band |, )(?:so|as(?= does)) (?:do|does|should|will|can|had|must|may) ({_NAMES})", r", \1 too"),
    (r"\b((?:stays?|holds?)(?: put| at [0-9]{4})?) to (?:protect|guard|cover|block|screen) \w+", r"\1"),
    (r"(?<=\w), s?he(?:'s| is) carrying \w+(?=\W*$)", ""),
    (r"^(\w+) is (?:fine|good|ok) (?=where s?he is)", r"\1 stays "),
    (r"^(\w+) is (?:a|the) (?:better|easier) target for (\w+)", r"maybe \2 attack \1"),
    (r"^it(?:'s| is) (.{1,60}?) who (?=should|must|is to|are to)", r"\1 "),
    (r" (?:must|should)(?: not|n'?t) go alone, (?:he|she)\b", ""),
    (rf"\b(?:should|must)(?: not|n['’]?t) (?:go(?: in)?|attack|fight) {_BY_HIMSELF}\W*$", "was alone"),
    (rf"\b(?:do not|don['’]?t) let (\w+) (?:go(?: in)?|attack|fight) {_BY_HIMSELF}\W*$", r"\1 was alone"),
    (rf"\b(?:do not|don'?t) want (\w+) {_ALONE},+ (?:so |just )?(move|keep|bring|pull) him\b", r"\2 \1"),
    (r",? with (\w+) following(?: him| behind)?(?=\W*$|,)", r", \1 follow him"),
    (r" before (?:going|heading|running|falling) (?=home|back)", " then go "),
    (r"(?:^(?:we wait|still waiting)|(?<=stay, )wait) for (?=\w+\W*$)", "hope for "),
    (r"^swap (?:the )?targets[:,] (?=\w+ (?:on|attacks?|shoots?) )", ""),
    # What is not to be done
    (rf"^(?:do not|don'?t) let any(?:one|body) {_EXCEPT} ({_NAMES}) (?=attack|fight)", r"only \1 "),
    (rf"^no (?:shooting|shots|arrows),? {_EXCEPT} ({_NAMES})\W*$", r"the archers except \1 do not shoot"),
    (rf"^no (?:moves|moving),? {_EXCEPT} ({_NAMES})\W*$", r"everyone except \1 stay"),
    (r"^(?:no (?:other )?(?:moves|movement)|(?:the )?(?:rest|others) nil)\W*$", "rest stay"),
    (rf"^{_LEAVES_OUT} (?:the )?(\w+)(?:'s)? move, he\b", r"\1"),
    (rf"\b(\w+) {_GOING_FOR} \w+ (?:is|seems|looks|would be) (?:\w+ )?{_FOLLY}\b", r"maybe \1 does not attack"),
    (r"^no other (?:combat|attacks|fighting)\b", "nobody else attacks"),
    (r"(?:^|(?<=, ))no (?:combat|melee|fights|fighting(?= this|\W*$)|engagements?)\b", "no attacks"),
    (r"\b(?:starts?|picks?) (?:a|any) fights?\b", "attack"),
    (rf"^take ({_NAMES}) off (?!the\b|his\b|their\b)\w+\W*$", r"\1 do not attack?"),
    (r"^(\w+) (?:should )?waits? for the (?:others|rest)\W*$", r"\1 stay"),
    (r"\b(?:down )?off the walls? and (?=into|to)", ""),
    (r"\bback up(?=\W*$)", "back"),
    (r"\bbacking up(?=\W*$|,)", "retreating"),
    (r"\bback to (?:our|my|the) line\b", "maybe back"),
    (r"\bback (?:to )?(?:as|how) (?:he was|they were)\b", "as before"),
    (
        rf"\bkeep ({_NAMES}(?: else)?) still\b|\bleave ({_NAMES}) behind(?: (?:as a|in) reserve)?(?=\W*$|,)",
        r"\1\2 stay",
    ),
    (r"\b(?:held|kept) (?:back|in reserve)\b", "stay"),
    (r"^(?:no,? )?leave (him|them)\W*$", r"\1 stay"),
    (r"^no (?:moves|movement|moving),? (?:and )?no attacks\b", "everyone stay, nobody attacks"),
    (r"^(?:actually|wait|sorry),? (?=no (?:attacks?|shooting|fighting|moves|counters?)\b)", ""),
    (r"\b(?:holds?|held) (?:his |your |their )?fire\b", "not shoot"),
    (
        rf"^{_NO_ATTACKS}(?: this turn)?,? {_EXCEPT} (?!on |at )(.*?\w)(?:'s)?(?=, (?:and|but|so) |\W*$)",
        r"\1, nobody else attacks",
    ),
    (rf"^(?:only|{_NOBODY} {_EXCEPT}) ({_NAMES}) {_ATTACKS}(?: this turn)?\W*$", r"\1, nobody else attacks"),
    (r"\b((?:do not|don'?t) (?:move|(?:attack|fight|shoot)(?: \w+)? with) (?:\w+, )*\w+) or\b", r"\1 and"),
    (r"^no (?:more )?(?:shooting|shots?|attacks?|attacking) (?:at|on) ", "nobody attack "),
    (r"\bneither of them (?=attack|move|shoot|fight)", "they do not "),
    (r"\bdo anything\b", "move"),
    (r"^no (?:attacks?|fighting) (?:for|by|from) (him|them)\b", r"\1 does not attack"),
    (r"\b(?:keep|hold) (every(?:one|body)) out of the fight(?:ing)? with\b|^nobody touches\b", "nobody attack"),
    (
        rf"^nobody (attacks?|fights?|hits?) (\w+),? (?:but|except|apart from) ({_NAMES})\W*$",
        r"\3 \1 \2, nobody else attack \2",
    ),
    (rf"^{_LEAVES_OUT} (?:the )?(\w+)(?:'s)? (?:attack|shot)\b", r"\1 does not attack"),
    (rf"^{_LEAVES_OUT} (?:the )?(\w+)(?:'s)? move\b(?:, (?:drop|skip) (?:it|that(?: one)?))?", r"\1 stay"),
    (r"\b(?:do not|don'?t) bother (?:with|carrying)\b", "forget"),
    (r"\bneither (\w+) nor (\w+) (?:is to|should|shall|may)\b", r"\1 and \2 not"),
    (rf"\bcall off ({_NAMES}(?: the lesser)?)(?=,|\W*$)", r"\1 does not attack"),
    (rf"\b(?:call off|drop|cancel|scrap) (?:all )?(?:the )?attacks? (?:by|of|from) ({_NAMES})", r"\1 does not attack"),
    # Chariots, and places in the set-up
    (r"\bgive (\w+) a chariot instead of (\w+)", r"\2 on foot, chariot for \1"),
    (r"(?<=chariot for )(\w+),? give it to (\w+)", r"\1, chariot for \2"),
    (r"\bone of the (?:empty |spare )?chariots\b", "a chariot"),
    (r"\b(?:gets?|climbs?|jumps?) back (?:in|on)(?:to)? (?=(?:an?|the|his) (?:\w+ )?chariot)", "mount "),
    (r"\bgrabs? (?=(?:the|an?) (?:\w+ )?chariot)", "mount "),
    (r"\b(?:on|to|at) his (left|right)\b(?: side| flank)?", r"\1 of him"),
    (r"\b(?:on|to|at) (\w+)'s? (left|right)\b(?: side| flank)?", r"\2 of \1"),
    (r"\bgive (\w+) (\w+)'s? chariot", r"\2 on foot, chariot for \1"),
    (rf"^give ({_NAMES}) (?:a )?chariots?\W*$", r"chariot for \1"),
    (r"\bgive (\w+)'s chariot to (\w+)", r"\1 on foot, chariot for \2"),
    (r"(?<=chariot),? give it to (\w+)", r", chariot for \1"),
    (r"\bgive his to (\w+)", r"chariot for \1"),
    (r"(?<=chariot),? let (\w+) have (?:it|his)\b", r", chariot for \1"),
    (r"\bchariots for\b", "chariot for"),
    (r"(?<=[0-9]{4}) opposite \w+", ""),
    (rf"\bwith ({_NAMES}) (?:right |just |on )?({_BESIDE}) him\b", r", \1 \2 him"),
    (r"(?<=walk),? he does ?n[o']?t need a chariot", ""),
    # God counters and standing orders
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
    (r",? (?:wounded|hurt|threatened|panicked) or not\W*$", ""),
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
    (rf"\b(?:like|want) ({_NAMES}) (?:to be )?({'|'.join(_PASSIVES)})\b", lambda found: _active(found[2], found[1])),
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
    (r"\b(?:any|some) (?:strength|blows?|attacks?) left(?: over)?\b", "an attack left"),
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
    # Attacks and their fallbacks
    (r"\b(?:uses his|takes his|has his) second (?:attack|shot|blow) (?:on|at)\b", "also attacks"),
    (r"\b(\w+)'s second (attack|shot) (?:on|at)\b", lambda found: f"{found[1]} also {found[2].replace('ot', 'oot')}"),
    (rf"^if (\w+) can {_REACH} (\w+),? (?:then )?(?:he )?(\w+) him\b", r"\1 \3 \2"),
    (
        r"^if (?:he|\w+)(?:'s| is) (?:already )?(?:dead|gone)(?: already| by then)?,? "
        r"(?:then )?(?:hit |attack )?(?=\w+\W*$)",
        "else ",
    ),
    (r"\b(?:take|takes) (\w+) down\b", r"attack \1"),
    (r"\bto the rescue\b|, better odds\W*$| \((?:the |at )?[+-][0-9]\)", ""),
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
    (r"(?:,| and|, and) (?:keep (?:going|pushing)|press on|follow up|advance) if he wins\b", " press"),
    (r",? and press (?:on|the attack)\W*$", " press"),
    (r"\b(advance|attack \w+),? (?:not|instead of) stay(?:ing)?\W*$", r"\1"),
    (r"\bcarr(?:y|ies) on with (?!the\b|your\b|his\b)", "attack "),
    (
        rf"^attack (\w+) with (?:whoever|every(?:one|body) (?:who|that)) can(?: {_REACH})?(?: him)?\W*$",
        r"everyone attack \1",
    ),
    (rf"\bat the (?:enemy|{_MAN}) (?:on|at|in) (?=[0-9]{{4}})|\bsmacks? (?!in\b|bang\b)", "attack "),
    (r"\b((?:shoot|hit|strike)s? \w+) back(?=\W*$|,)", r"\1"),
    (r"\bgoes in (?=too|as well)", ""),
    (r"\bget (\w+) in on (?!the\b)", r"\1 attack "),
    (rf"\b({_NAMES}) (attack|charge|shoot|hit|take on|go for) ({_NAMES}),? respectively\b", _paired),
    (r"(?<=then )(\w+) goes in\W*$", r"\1 too"),
    (r"\bsame target as\b", "help"),
    (r"\bgo(?:es)? (?:and |to )?(?=help \w+ (?:with|against) )", ""),
    (r"^(every(?:one|body)) charges? (?!at\b|the\b|in\b|now\b|forward\b)(\w+)\W*$", r"\1 attack \2, rest toward \2"),
    (r"\bbacks? (\w+) up\b(?! to\b)", r"help \1"),
    (r"\b(?:goes in|go all in) (?:on|at)\b", "attacks"),
    (r"^(\w+) (?:rather than|instead of) (\w+) for (.*?)\W*$", r"\1 \3 instead of \2"),
    (r"^(\w+) (?:gets|is|is to be) (?:attacked|hit) by (\w+)", r"\2 attack \1"),
    (r"^(?:let'?s )?(?:avenge|get revenge for) \w+[!.]", "revenge"),
    (r"\bruns? (?:down|over) (?!and\b|to\b|the\b|towards?\b|[0-9])", "attack "),
    (r"\b(?:has|have) a(?:nother)? (?:go|crack|pop) at\b", "target"),
    (r"\bgets? (\w+) stuck in(?:to)?\b", r"\1 attack"),
    (r",? with (?:the )?(?:help|support) (?:of|from) (\w+)", r" with \1"),
    (r",? (?:with )?(\w+) in support\b", _in_support),
    (r",? with (\w+) (?:helping|lending a hand|joining in(?: the \w+)?)", r" with \1"),
    (r"\b(\w+) backing him up\b", r"\1"),
    (r"\b(?:swap|switch|change) (\w+?)'?s? target (?:to|for)\b", r"\1 switch to"),
    (r"\b(?:follows? up|keeps? pushing) if he (?:gives (?:way|ground)|backs (?:up|off)|retreats|runs)\b", "press"),
    (r"\bjumps? (?=him\b|her\b)|(?<=all )jump\b(?! (?:in|to|back|out))|\bget (?=(?:him|her) with\b)", "attack "),
    (r"(\bthen \w+) after(?:wards| that)?\W*$", r"\1"),
    (r"\b(?:has|have) a (?:stab|swing|bash) at\b", "attack"),
    # Moves
    (
        rf"\b(?:my|our) (?:({_A_COUNT}) best|best ({_A_COUNT}))(?= (?:go|move|forward|back|advance|attack|stay)\b)",
        r"my \1\2 best men",
    ),
    (r"\bas far (?:away )?from ((?:the )?\w+) as (?:he can(?: go| get)?|possible)\b", r"away from \1"),
    (r"\b(?:out of|(?:away )?from|breaks? off) (?:the|a|his|any) (?:fight(?:ing)?|melee|duel) with\b", "clear of"),
    (r"\bsees? (\w+) (?:safely )?(?=home|back|to the|off the)", r"escort \1 "),
    (r"\b(?:moves?|go|goes|comes?) (?:up|forward) (?:too|as well)(?=\W*$|,)", "move along forward"),
    (r"\bswings? (?=left|right)", "go "),
    (r"\bdrops? (\w+) back\b", r"\1 back"),
    (r"\b(?:leave|keep) (\w+) out of (?:it|the \w+)(?=,| this turn|\W*$)|\b(\w+) stays out of the \w+", r"\1\2 stay"),
    (r"\b(?:gather|(?:bunch|group|huddle) up|huddle|cluster) a?round (?=[a-z])", "toward "),
    (r"\bheads? (?:straight )?for (?!the\b|home|troy|[0-9])", "toward "),
    (r"\bto where the (?:fighting|action) is\b", "to the front"),
    (r"\b(?:over |up |across )?to where (\w+) is\b", r"toward \1"),
    (rf"\bsend ({_THE_REST}) in\W*$", r"\1 advance"),
    (r"(?<!one )(?<!\ba )(?<![0-9] )\bstep(?:s|ping)? back\b(?! (?:[0-9]|one|two|three|a |to))", "back 1"),
    (r"\b(?:pull|get) ((?:the |my )?(?:\w+ ){1,3}?)out(?:\W*$|,? (?=s?he'?s |s?he is ))", r"retreat \1, "),
    (r"\bcatch(?:es)? up(?: with (?:the (?:others|rest)|everyone else))?\W*$", "advance"),
    (r"\b(?:let|wait for) (?:them|the \w+) (?:to )?come to (?:us|me)\b", "let them come to us"),
    (rf"\bkeep ({_NAMES}) in (?:the )?line\b", r"\1 with the rest"),
    (r"\bgives? (\w+) a (?:lift|ride|hand)\b", r"carry \1"),
    (r"\bbring (\w+) on\b", r"send \1"),
    (r"^bring (?:in|on) (\w+),? and (?:send|have) him\b", r"send \1"),
    (r"^hold the line\b", "everyone stay"),
    (r"\b(stays?) (?:at )?home\b", r"\1"),
    (r"\bout of the (?:city|camp|gates?)\b", "forward"),
    (rf"\b(?:keep|hold) ({_NAMES}) {_OUT_OF_IT}\b(?! (?:at|by|in|on|near|to|behind|for|[0-9]))", r"\1 stay"),
    (r"\bbring (\w+) up from the \w+", r"advance \1"),
    (rf"\b(?:move|bring|send) ({_THE_REST}) up\W*$|\b({_THE_REST}) march(?:es)?(?: on)?\W*$", r"\1\2 forward"),
    (r"\bto (?:fill|plug|close) the (?:gap|hole) (?:at|in|on) (?=[0-9]{4})", "to "),
    (r"^bring up (?=\w+(?:,| and|\W*$))", "advance "),
    (r"(?<=\w )(?<!the )(?<!and )(?<!all )(?<!my )rests? (?=where|here|there|up|this|for)", "stay "),
    (r"^bring (\w+ and \w+|\w+) up\W*$", r"advance \1"),
    (rf"\b(?:move|send|push) ({_NAMES}) up (?=as far as \w+ can|all the way)", r"\1 forward "),
    (r"\btakes? (\w+) (?:along )?with him\b", r"escort \1"),
    (
        r"^(\w+) (?:goes )?home,? (?:(?:escorted|carried) by (\w+)|(?:and )?(\w+) (?:escorts|goes with) him)",
        r"\2\3 escort \1 home",
    ),
    (r"\btakes? the (?:hit|blow)\b", "maybe stay"),
    (r"\bback (?=at [0-9]{4})", ""),
    (r"\b(?:walk|drive)s? (?=\w+ (?:back|home)\b)(?!right|straight|slowly|back)", "escort "),
    (r"\bto heal(?= *[,.!]| *$)|\bhome (?:and|to) (?:rest|recover)\W*$", "home"),
)


_IN_THE_SET_UP = (
    (
        r"^(?:give (?P<to>\w+) |add |use )?(?:the )?same (?P<gods>[a-z, ]*?)orders(?(to)| (?:for|to|on) (?P<for>\w+))"
        r"(?: too| as .*)?\W*$",
        _same_standing_orders,
    ),
    (r"\b(?:facing|to face)\b", "opposite"),
    (r"\b(?:the )?weakest\b(?! ones| heroes)", ", weak ones"),
    (r"\b(?:just |right )?(?:behind|off|out of) the front(?: line| row| rank)?", "in the second row"),
    (r"\boff the wall\b", "behind the wall"),
    (r"\b(?:share a|in the same|in one) chariot\b|\b(?=closer to the )", "maybe "),
    (r"^((?:front|second|third|back) row|row [0-9]+|left|right|cent(?:re|er)): (.+?)\W*$", r"\2 in the \1"),
    (r"(?<=left|ight) (?:instead of|rather than) the (?:left|right)\b", ""),
    (r"\b(him|them) by (?!the\b)", r"\1 beside "),
    (r"\bas far back as (?:possible|\w+ can(?: go)?)", "in the last row"),
    (
        r"\b(?:a (?:little|bit) )?(?:slightly|more|further) (?:to the )?(left|right)\b"
        r"|\bto the (left|right) a (?:little|bit)\b",
        r"\1\2 2",
    ),
    (r"\ba (?:little|bit) (?:further )?back\b", "back 1"),
    (r"(?<=\w) close(?: by)?\W*$", " beside him"),
    (r", (?:both|all) (?=in chariots|on foot)", ", they "),
)


def reworded(text: str) -> str:
    return _by_the_table(_REWORDINGS, text)


def reworded_for_the_set_up(text: str) -> str:
    return _by_the_table(_IN_THE_SET_UP, text)


def _by_the_table(table: Iterable[tuple[str, str | Callable[[re.Match[str]], str]]], text: str) -> str:
    for pattern, plain in table:
        text = _compiled(pattern).sub(plain, text)
    return text


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """There are too many for the cache of `re`, and a run that reads no English should not pay for them."""
    return re.compile(pattern, re.IGNORECASE)
