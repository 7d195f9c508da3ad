"""Moves, escorts and staying put."""

import re

from pbem_trojan_war.language.english.rewording.table import NAMES, Table

_OUT_OF_IT = "(?:back|at home|out of (?:it|this|the fight(?:ing)?))"
_THE_REST = "(?:the rest|every(?:one|body)(?: else)?)"


REWORDINGS: Table = (
    (r"^(?:anyway\W+)?(?:carry|take) (the (?:wounded|hurt|injured)) (?:off )?(?=home|back|to )", r"send \1 "),
    (r"\b(?:and|then) walk (?=(?-i:[A-Z])\w+ (?:back )?to [0-9])", "and send "),
    (r"^(?:leave|keep) the (wounded|panicked) (?=where)", r"\1 stay "),
    (r"(?<=\w),? (?:and )?(?:leave )?(?:the )?(?:others|rest) as they are\W*$", ", maybe rest stay"),
    (r"^((?:hold|stay|advance|retreat|fall back|forward)(?: [0-9])?) (?:everywhere|across the board)", r"everyone \1"),
    (r"\b(?:move|send|bring) (the (?:left|right) (?:side|flank|wing)) up\b", r"\1 forward"),
    (r"\bkeep (the (?:left|right) (?:side|flank|wing)) where\b", r"\1 stays where"),
    (r"^((?:all |the )*wounded) (?:to |should )?(?:retreat|retire|withdraw)\b(?! [0-9]| to\b)", r"\1 home"),
    (r",? and (?:stop|halt|wait)s?(?: there)?\W*$", lambda found: "" if re.search("[0-9]", found.string) else found[0]),
    (r"^(\w+) is (?:fine|good|ok) (?=where s?he is)", r"\1 stays "),
    (r"^(\w+) (?:should )?waits? for the (?:others|rest)\W*$", r"\1 stay"),
    (r"\b(?:down )?off the walls? and (?=into|to)", ""),
    (r"\bback up(?=\W*$)", "back"),
    (r"\bbacking up(?=\W*$|,)", "retreating"),
    (r"\bback to (?:our|my|the) line\b", "maybe back"),
    (r"\bback (?:to )?(?:as|how) (?:he was|they were)\b", "as before"),
    (
        rf"\bkeep ({NAMES}(?: else)?) still\b|\bleave ({NAMES}) behind(?: (?:as a|in) reserve)?(?=\W*$|,)",
        r"\1\2 stay",
    ),
    (r"\b(?:held|kept) (?:back|in reserve)\b", "stay"),
    (r"^(?:no,? )?leave (him|them)\W*$", r"\1 stay"),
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
    (rf"\bkeep ({NAMES}) in (?:the )?line\b", r"\1 with the rest"),
    (r"\bgives? (\w+) a (?:lift|ride|hand)\b", r"carry \1"),
    (r"\bbring (\w+) on\b", r"send \1"),
    (r"^bring (?:in|on) (\w+),? and (?:send|have) him\b", r"send \1"),
    (r"^hold the line\b", "everyone stay"),
    (r"\b(stays?) (?:at )?home\b", r"\1"),
    (r"\bout of the (?:city|camp|gates?)\b", "forward"),
    (rf"\b(?:keep|hold) ({NAMES}) {_OUT_OF_IT}\b(?! (?:at|by|in|on|near|to|behind|for|[0-9]))", r"\1 stay"),
    (r"\bbring (\w+) up from the \w+", r"advance \1"),
    (rf"\b(?:move|bring|send) ({_THE_REST}) up\W*$|\b({_THE_REST}) march(?:es)?(?: on)?\W*$", r"\1\2 forward"),
    (r"\bto (?:fill|plug|close) the (?:gap|hole) (?:at|in|on) (?=[0-9]{4})", "to "),
    (r"^bring up (?=\w+(?:,| and|\W*$))", "advance "),
    (r"(?<=\w )(?<!the )(?<!and )(?<!all )(?<!my )rests? (?=where|here|there|up|this|for)", "stay "),
    (r"^bring (\w+ and \w+|\w+) up\W*$", r"advance \1"),
    (rf"\b(?:move|send|push) ({NAMES}) up (?=as far as \w+ can|all the way)", r"\1 forward "),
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
