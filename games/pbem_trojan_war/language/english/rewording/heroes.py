"""Who is meant: a name of several words, a group, or a hero who is described."""

from pbem_trojan_war.language.english.rewording.table import MAN, NAMES, Table

_A_COUNT = "[2-6]|two|three|four|five|six"
_DOCTORS = "Machaon and Podalirius"


REWORDINGS: Table = (
    (r"\bthe two archers\b", "both archers"),
    # Each name is to be one word.
    (r"\bajax the lesser\b", "Ajax2"),
    (r"\b(?:eurypylus|e) of m(?:ysia)?\b", "Mysian"),
    (r"\bhis (?:father|son|friend|brother|cousin),? (?=(?-i:[A-Z]))", ""),
    (r"(?:^|(?<=, )|(?<=then ))both (?=(?:to )?(?:forward|back|advance|attack|shoot|hit|stay|go)\b)", "they "),
    (rf"\b(?:(?:have |let )?them all|all (?:{_A_COUNT})) (?=attack|shoot|hit)", "they "),
    (r"\bwith the (?:(?:main )?(?:line|army|pack|group)|main body)(?=\W*$|,| and )", "with the rest"),
    (r"\b(every(?:one|body)|all) but (?!the \w+ (?:attack|shot|move)\b)", r"\1 except "),
    (r"\b(?:the |my )?(?:\w+ )?(?:bow|archer) (?:guys|men)\b", "the archers"),
    (r"\bclass (i{1,3}|[123]) and (i{1,3}|[123])\b", r"class \1 and class \2"),
    (r"\b(?:that|the|their) (?:doctor|surgeon),? (?=machaon|podalirius)", ""),
    (r"(?:^|\bthe )(?:two )?(?:doctors|surgeons|healers)(?:,? (?:machaon and podalirius),?)?|\bboth doctors", _DOCTORS),
    (r"\b(?:all )?(?:the )?other (?=chariots|archers|infantry|foot|leaders|wounded)", "the "),
    (r"\b(?:both|the two|the) (?:ajaxes|ajaxs|aiantes|ajax (?:guys|heroes))\b", "Ajax and Ajax2"),
    (
        rf"\b(?:the {MAN}(?: who'?s| who is)?|whoever is) (?:carrying|with the body of)\b(?: the dead(?= body))?",
        "bearerof",
    ),
    (rf"\b(?:whoever|the {MAN} who) (?:has|took|has got) (\w+)'s? (?:body|corpse)", r"bearerof \1"),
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
    (r"\b(every(?:one|body)|all)\b([\w ]*?),? including (\w+)", r"\3\2, \1\2"),
    (r"\b(?:the )?(left|right) (?:side|flank|wing): ", ""),
    (rf"^(?:the )?(?:left|right) (?:flank|wing|side) (\w+): ({NAMES})(?=\W*$)", r"\2 \1"),
    (r"^both of (?:these|them)\b", "they"),
    (r"^it(?:'s| is) (.{1,60}?) who (?=should|must|is to|are to)", r"\1 "),
    (
        rf"\b(?:my|our) (?:({_A_COUNT}) best|best ({_A_COUNT}))(?= (?:go|move|forward|back|advance|attack|stay)\b)",
        r"my \1\2 best men",
    ),
)
