"""Who is to have a chariot, and who is to stand beside whom."""

from pbem_trojan_war.language.english.rewording.table import NAMES, Table

_BESIDE = "beside|next to|behind|(?:left|right|(?:either|each) side) of"


REWORDINGS: Table = (
    (r"\(foot\)|(?<=[0-9]{4}),? foot(?=\W*$|,)", " on foot"),
    (r"\bgive (\w+) a chariot instead of (\w+)", r"\2 on foot, chariot for \1"),
    (r"(?<=chariot for )(\w+),? give it to (\w+)", r"\1, chariot for \2"),
    (r"\bone of the (?:empty |spare )?chariots\b", "a chariot"),
    (r"\b(?:gets?|climbs?|jumps?) back (?:in|on)(?:to)? (?=(?:an?|the|his) (?:\w+ )?chariot)", "mount "),
    (r"\bgrabs? (?=(?:the|an?) (?:\w+ )?chariot)", "mount "),
    (r"\b(?:on|to|at) his (left|right)\b(?: side| flank)?", r"\1 of him"),
    (r"\b(?:on|to|at) (\w+)'s? (left|right)\b(?: side| flank)?", r"\2 of \1"),
    (r"\bgive (\w+) (\w+)'s? chariot", r"\2 on foot, chariot for \1"),
    (rf"^give ({NAMES}) (?:a )?chariots?\W*$", r"chariot for \1"),
    (r"^give (?:a |the )?chariots? to\b", "chariot for"),
    (r"\b(\w+) gives his chariot to\b", r"\1 on foot, chariot for"),
    (r"\bgive (\w+)'s chariot to (\w+)", r"\1 on foot, chariot for \2"),
    (r"(?<=chariot),? give it to (\w+)", r", chariot for \1"),
    (r"\bgive his to (\w+)", r"chariot for \1"),
    (r"(?<=chariot),? let (\w+) have (?:it|his)\b", r", chariot for \1"),
    (r"\bchariots for\b", "chariot for"),
    (r"(?<=[0-9]{4}) opposite \w+", ""),
    (rf"\bwith ({NAMES}) (?:right |just |on )?({_BESIDE}) him\b", r", \1 \2 him"),
)
