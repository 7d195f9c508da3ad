"""What a few words say of an order of ours that they answer."""

import re

from pbem.kit.english import tokens, with_numerals
from pbem.referee.incoming.english.spelling import spelt_out

_REFUSES = re.compile(
    r"(?:(?:no|nope|nah)(?: ,)? )*(?:no(?:pe| thanks| way)?|nah|neither(?: of (?:these|them|those))?"
    r"|not (?:this|that|these)|do not(?: do (?:this|that))?"
    r"|(?:drop|skip|scrap|scratch|cancel|delete|remove|strike|forget)(?: this| that| it| these| both)?"
    r"|(?:please )?(?:leave|take) (?:this|that|it|these) (?:out|off))"
    r"(?: one| line| order)?(?:(?: ,)? (?:please|thanks))?"
)
_OBJECTS = re.compile(
    r"\b(?:no|not|never|neither|nope|too \w+|suicid\w+|mad\w*|risky|waste|save|keep it|later"
    r"|leave|out|remove|drop|cancel|delete|let .* (?:lie|be))\b"
)
_APPROVES = re.compile(
    r"(?:yes|ok|okay|yep|agreed|do it|by all means|of course)\b|(?:good|fine|correct|right|sure)(?: move| idea)?$"
)
_GRUDGINGLY_APPROVES = re.compile(
    r"\b(?:why not|not (?:a )?bad|not argue|(?:no|not much) choice|no (?:guts|objection)|anything better)\b"
)
_NO = re.compile(r"(?i)^(?:(?:no|nope|nah)[,.!]+ )+")
_BARE = re.compile(r"\w+(?: (?:of|the) \w+)?(?: instead)?[.!]*")


def refuses(remark: str) -> bool:
    """And says nothing else."""
    return bool(_REFUSES.fullmatch(spelt_out(remark)))


def may_object(remark: str) -> bool:
    plain = spelt_out(remark)
    return bool(_OBJECTS.search(plain)) and not _GRUDGINGLY_APPROVES.search(plain)


def approves_of_it(remark: str) -> bool:
    return bool(_APPROVES.match(spelt_out(remark))) and not may_object(remark) and "but" not in tokens(remark)


def signs_off(remark: str) -> bool:
    return bool(
        re.match(
            r"(?:thanks|thank you|cheers|(?:kind |best )?regards|best wishes|all the best|yours)\b", spelt_out(remark)
        )
    )


def repeats_the_last(remark: str) -> bool:
    return spelt_out(remark) in ("ditto", "same", "same again", "likewise", "the same")


def after_no(remark: str) -> str:
    """The "no" of "No, attack Hector" is for our order, and must not be read as a part of his."""
    return _NO.sub("", remark)


def count_in(remark: str) -> str:
    """The 2 of "Two is plenty", or ""."""
    found = re.fullmatch(r"(?i)([0-9]+) (?:is (?:plenty|enough)|(?:will|would|should) do)\W*", with_numerals(remark))
    return found[1] if found else ""


def is_one_word(remark: str) -> bool:
    """Or one name, with or without "instead"."""
    return bool(_BARE.fullmatch(remark))
