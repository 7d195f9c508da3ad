"""The English that is the same in every game: sentences, filler, small words, and the signs of mere talk."""

import re
import unicodedata
from enum import StrEnum


class Small(StrEnum):
    """The kinds of word that every lexicon knows."""

    FILLER = "filler"
    UNKNOWN = "unknown"
    NUMBER = "number"
    COMMA = "comma"
    AND = "and"
    THEN = "then"
    BUT = "but"
    BECAUSE = "because"
    ELSE = "else"
    IF = "if"
    IF_ABLE = "if able"
    NOT = "not"
    EXCEPT = "except"
    CANCEL = "cancel"
    DITTO = "ditto"
    """As in "Teucer too": what was just ordered holds for another."""
    INSTEAD = "instead"
    """It changes what was just ordered."""
    ALWAYS = "always"
    WITH = "with"
    HE = "he"
    HIM = "him"
    THEY = "they"
    IS = "is"
    MAYBE = "maybe"
    LATER = "later"
    TALK = "talk"
    """It tells of something rather than ordering it, as "was", "your" and "killed" do."""
    WISH = "wish"
    """What follows is no order even if it reads like one, as after "I hope"."""


JOINTS = frozenset((Small.COMMA, Small.AND, Small.THEN, Small.BUT, Small.BECAUSE))

SMALL_WORDS = {
    Small.FILLER: """
        a, an, the, my, our, his, her, their, its, of, to, at, on, in, into, onto, for, by, as, up, over, out, off,
        along, across, this, that, these, those, there, here, some, any, each, both, just, only, now, right now,
        right away, straight, straight away, at once, immediately, quickly, quick, fast, hard, really, simply, again,
        still, already, yet, first, next, finally, lastly, firstly, secondly, rather, actually, anyway, please, pls,
        plz, kindly, thanks, thank you, cheers, ok, okay, yes, yeah, alright, oh, ah, um, hmm, sorry, oops, ps, p s, i,
        me, will, would, shall, should, must, can, could, need, needs, ought, had better, better, best, want, wants,
        would like, would love, would prefer, like, let, lets, have, has to, make sure, ensure, try, tries, try and, do,
        does, be, going to, gonna, is to, are to, am, order, orders, ordered to, tell, can you, could you, would you,
        will you, i think, i guess, i reckon, i suppose, i said, i say, time, time for, time to, it is time, this turn,
        this round, this time, this go, for now, for the moment, turn, round, today, together, possible, bit, a bit,
        a little, slightly, all the way, as far as possible, as fast as possible, as far as he can, as far as it can,
        as far as they can, as fast as he can, as fast as they can, as far as you can, as close as possible,
        at full speed, full speed, flat out, asap, himself, themselves, good old, old, brave, mighty, great big, guy,
        guys, lads, boys, no matter what, way, i am afraid, around, right in, right up, right at, right on, right into,
        right to, right over, somewhere, about, ish, further, farther, far, may, may as well, might as well, say, thx,
        ta, many thanks, thanks a lot, mate, tho, well, right then, righto, so then, see if you can, see if he can,
        attempt, needs to, wanna, gets to, is gonna, you can, you should, then please, enough, direct, smack, bang,
        plumb, slap, flat, nice and, hurry up and, dare, you dare, do not forget to, remember to, be sure to,
        feel free to, how about we, why not, prefer, choose, decided, have decided, plan, my plan is, the plan is,
        go ahead and, for me, for a start, to start with, to begin with, for starters, at least, definitely, certainly,
        absolutely, obviously, thing, ones, one of, lot, the lot, man, fellow, bloke, chap, dude, blokes, chaps, fellas,
        boy, little, big, young, new, trusty, friend, friends, brother, mr, sir, lord, that one, this one, time round,
        this time round, for this turn, until further notice, as far as he can go, as far as it will go,
        as far as it can go, as far as allowed, as far as they can go, as much as possible, as quick as he can,
        as hard as he can, as best he can, max, maximum, full, full move, at the double, double time, pronto,
        thanks very much, thank you very much, if you please, if you would, if that is ok, if that is okay, kind of,
        sort of, add, my move is, my order is, my orders are, my orders, my move, either, turn for, action,
        immediately after, ahead and, alone, is the target, stuff, bother, after all, make, makes, idk, btw, imo, dunno,
        for revenge, only thing is, as promised, as planned, without delay, once more, yet again, one more time,
        another, as recommended, as suggested, like you said, as you said, as you say, as you suggest, on reflection,
        would you mind, by the way, due, the hell, nah, combined, joint, forthwith, exactly, if you would be so kind,
        be so kind, yolo, additionally, in addition, safely, respectively, typo, whatever it takes, if that is allowed,
        i do not mind, i do not mind which, do not mind which, if i may, all i want is, all i care about is,
        all i really care about is, whatever you do, just in case, for a change, altogether, do not care which,
        in that order, upon, or as close as it gets, or as close as he can get, or as close as she can get
    """,
    Small.UNKNOWN: """
        other orders, other moves, computer, miss, misses, hole, black, star, light, short, shout, fare, wild, mind,
        minds
    """,
    Small.AND: "and, plus, along with, together with, as well as, n",
    Small.THEN: "then, and then, after that, afterwards, followed by, after which, next up",
    Small.BUT: "but, while, whilst, meanwhile, so, however, though, although, so i will, so i would",
    Small.BECAUSE: """
        because, since, cos, cause, so that, before, as he, as they, as it, in order to, while he, while they, while it,
        while she, while i, while we, so he, so they, so it, so we, so i, so nobody, to keep, to stop, to prevent,
        to make sure, seeing as, now that, given that, as i, as we, as she, as none, as nobody,
        to take the pressure, to relieve, to get him, to be safe, for safety, to take some pressure, to take some heat,
        to take the heat, wait for the others, to wait for, in support
    """,
    Small.ELSE: """
        or, else, or else, otherwise, if not, if you can not, if he can not get to him, if he can not get at him,
        if she can not get there, if someone beats me to it, if somebody beats me to it, if this is not possible,
        in the alternative, failing that, if he can not, if it can not, if that fails, if not possible, as a backup,
        as backup, as a fallback, second choice, alternatively, if that is gone, if it is gone, if he is gone, alt,
        if that is taken, if it is taken, alternate, alternate target, alternative, fallback, backup, as the backup,
        plan b, if he can not get there, if he can not reach, if he can not reach him, if that is not on,
        if that is not possible, if that is not allowed, if that does not work, if out of range, if out of reach,
        if he is out of reach, if he is out of range, or failing that, if no line of sight, if he has no shot,
        if the shot is blocked
    """,
    Small.IF: """
        if, when, whenever, any time, unless, once he, provided, as long as, in the event, in case, as soon as,
        the moment
    """,
    Small.IF_ABLE: """
        if able, if possible, if he can, if it can, if they can, if you can, if i can, if he is able, if he can reach,
        if it can reach, if they can reach, if in range, if in reach, if he is in range, if it is in range,
        if he is in reach, if it is in reach, where possible, who can, that can, who can reach, that can reach,
        if he can reach him, if he can get there, if it can get there, if reachable, if he gets the chance, if feasible,
        when you get the chance, when he gets the chance, if you get the chance, when he can, when you can,
        if he has a go left, if he has an attack left, if he has attacks left, if he still can,
        if he is still got an attack left, if he still has an attack left, if there is time, if he is close enough,
        if he is near enough, if he is got attacks left, if he has a swing left, if he has a clear shot,
        if he is still got energy, if he still has the energy, if he has anything left, if he has the range,
        if he can get in range, if he gets a clear shot, if he gets a shot, if she can, if she is able,
        if he reaches, if they can get one, if he can get one, if he has a shot, if they have a shot,
        if they have a target, if he has a target, if she can reach, if she can get there, as soon as i can
    """,
    Small.NOT: "not, no, never, without, avoid, no more, no longer, no need",
    Small.EXCEPT: """
        except, except for, apart from, other than, rather than, instead of, minus, in place of, instead of using,
        rather than using, anything but, anyone but, everyone but, all but
    """,
    Small.CANCEL: """
        cancel, remove, scrap, drop the, skip the, skip that, forget the, stop using, turn off, switch off,
        no longer want, forget what i
    """,
    Small.DITTO: "too, also, as well, likewise, ditto, the same, same for, do the same, does the same, same goes for",
    Small.INSTEAD: """
        instead, i mean, i meant, meant, make that, make it, correction, wait no, no wait, actually no,
        actually no wait, no actually, or rather, change that, change of plan, on second thoughts, on second thought,
        no make it, no make that
    """,
    Small.ALWAYS: """
        always, from now on, in future, every time, every turn, at all costs, whatever happens, by default, all game,
        for the rest of the game, rest of the game, as a rule, standing order, standing orders, sop, from here on,
        automatically, until i say otherwise, until i say, unless i say otherwise, each turn, each round, every round,
        at all times, at any point, in general, permanently, from now
    """,
    Small.WITH: "with, using",
    Small.HE: "he, she",
    Small.HIM: "him, it",
    Small.THEY: "they, them, both of them, all of them",
    Small.IS: "is, are, being",
    Small.MAYBE: "maybe, perhaps, might, possibly, probably, how about, what about, should i, shall i, not sure",
    Small.LATER: """
        later, next turn, next round, next go, next time, tomorrow, the turn after, the round after, following round,
        at some point, eventually, sooner or later
    """,
    Small.TALK: """
        was, were, been, had, has, did, got, went, took, fell, came, made, lost, won, ran, shot, slew, sank, sunk, died,
        saw, said, thought, knew, felt, you, your, yours, what, why, how, who, where, which, such, very, poor, shame,
        pity, rip, wow, ouch, ugh, argh, phew, lol, haha, hooray, hurrah, yay, damn, luck, lucky, unlucky, nice, lovely,
        well done, well played, good job, great, good, bad, terrible, awful, brilliant, amazing, beautiful, brutal,
        looks, look, seems, sounds, feels, deserves, love, loves, hate, hates, believe, remember, expect, enjoy,
        enjoying, last turn, last round, last time, yesterday, so far, hi, hello, hey, dear, regards, congratulations,
        congrats, thanks for, thank you for, sorry for, sorry about, sorry to, come on, go go, long live, farewell,
        goodbye, bye, forever, favourite, favorite, iliad, homer, helen, film, movie, book, weekend, must be, must have,
        seem, know, knows, like that, mine, rude, funny, fun, interesting, so long, no wonder, reminds, imagine,
        apparently, clearly, honestly, typical, useless, scary, worried, nervous, glad, happy, sad, nooo, noo, oof,
        yikes, blimey, gosh, omg, in the book, story, myth, legend, doing, having, feeling, so much for,
        looking forward, not looking, talk, speak, raining, weather, revenge, we have had, no idea, scares, worries,
        frightens, annoys, surprises, any time now, husband, wife, as usual, like a, cost, dearly, a lot, lot of,
        rubbish, idea, not enough, too old, too slow, too weak, too close, too exposed, too far, too many, too much,
        too late, too risky, for once, at last, actually hit, finally hit, i suppose so, late, good enough, do not see,
        do not quite, not quite, do not really get, do not get it, death or glory, would not want, want to be,
        i want revenge, silence, not going well, much worse, there goes, catching up, you ask me, can not afford,
        keep mixing, keep forgetting, keep losing, keep missing, menace, deserve, fought, finally a, no sign, i see,
        sick of, tired of, fed up, of course, plenty, standing around, full of, i can not, i still can not, thrilling,
        unbelievable, bless, nil, work, could not, never could, am back from, it is like, ate, bought, brought, caught,
        gave, paid, sat, spent, told, wrote, seen, forgot, found, heard, met, slept, threw, woke, broke, began, chose,
        drove, flew, grew, hid, sold, wore, taught, drank, sang, swore, became, would not like, blame, touches,
        stay warm, stay safe, stay well, talked, wonders, saved, relieved, asking for, morning all, evening all,
        afternoon all, good morning, good evening, we are off, i am off, some army, here goes nothing, at least we,
        have nobody to, has nobody to, have no one to, has no one to, use to anyone, use to anybody, no match,
        nothing to lose, nothing ventured, thank heavens, thank goodness, on my nerves, not risking, do not fancy,
        no point, surely, last time i, a feeling, feeling that, coward, family, the hang of, silly, bloody,
        seriously, nightmares, nothing to add, move house, moving house, in one go
    """,
    Small.WISH: """
        hope, hoping, hopefully, wish, wonder, wondering, bet, fingers crossed, should have, could have, would have,
        should not have, should never have, can not believe, can not wait, if only, one day, someday, pray, whether,
        in hindsight, funny how, last game, really thought, remind me of, reminds me of, says, tempted to, if i were,
        if i was, possessed, out of office, that one day, i would not, i take back, i take it all back, meant to,
        i meant to, did think about, thought about, thought of, see why, first thought was, my doubts, had hoped,
        seems to be, remind me never, i want to go home, i almost, i nearly, has been, have been,
        hold my turn, hold the game, was going to, wondered about, was tempted to, considered
    """,
}
"""Each kind's words and phrases, with commas between them. Those listed as unknown are never taken for slips."""

NUMBERS = (
    *("one", "two, a couple, couple", "three, a few", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve"),
)

_SPELT_OUT = (
    *(words.partition(",")[0] for words in NUMBERS),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
_PRESENTS = {
    "stood": "stand", "held": "hold", "went": "go", "took": "take", "fought": "fight", "shot": "shoot", "kept": "keep",
    "moved": "move", "sent": "send", "advanced": "advance", "charged": "charge",
    "rammed": "ram", "ran": "run", "came": "come", "withdrew": "withdraw", "sat": "sit", "did": "does",
}  # fmt: skip
_REGULAR = "(?:attack|stay|board|sail|row|retreat|heal|wait|remain|walk|finish|aim|help|guard|escort)"
_PAST = re.compile(rf"\b(?:{'|'.join(_PRESENTS)}|{_REGULAR}ed)\b")


def in_the_present(text: str) -> str:
    """In "I'd rather Ajax stayed" and "what if he attacked", the past is an order."""
    return _PAST.sub(lambda past: _PRESENTS.get(past[0], past[0].removesuffix("ed")), text)


_TOKEN = re.compile(r"(?<![^\W_])[+-]\d+|[^\W_]+|[,?]")
_SPELLINGS = tuple(
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"[’`]", "'"),
        (r"\bcan'?t\b|\bcannot\b", "can not"),
        (r"\bwon'?t\b", "will not"),
        (r"\bdos[e]?n'?t\b", "does not"),
        (r"\b(do|does|did|is|are|was|were|should|would|could|must|need|ought|has|have)n'?t\b", r"\1 not"),
        (r"\blet'?s\b", "let us"),
        (r"\b(he|she|it|that|who|what|there|where|here|how|whoever|everyone|everything|nothing)'s\b", r"\1 is"),
        (r"\bi'?m\b", "i am"),
        (r"(?:^|(?<=think )|(?<=[,.!] )|(?<=then )|(?<=but ))ill\b(?= \w)", "i will"),
        (r"\b(i|he)ll(?= (?:pass|go|take|just|send|use|attack|get|be|die|try|play|do|leave|keep|sit)\b)", r"\1 will"),
        (r"\b(that|it|you|they)ll\b", r"\1 will"),
        (r"\b(i|you)d\b(?= (?:like|rather|love|prefer|be|say|put|want))", r"\1 would"),
        (r"\b(i|you|we|they)ve\b", r"\1 have"),
        (r"\bnvm\b", "never mind"),
        (r"\brule book\b", "rulebook"),
        (r"\bi (?:would|should) be (?:most |very )?(?:grateful|obliged) if\b", "please"),
        (r"\bgimme\b", "give me"),
        (r"\b(he|she|that|who|what|where)s\b", r"\1 is"),
        (r"\b(they|you)re\b", r"\1 are"),
        (r"\bo/w\b", "otherwise"),
        (r"\bits (?=(?:only|got|too|not|an?|the|gone|taken|damaged|hurt|dead|sunk|good|fine|ok|okay|all)\b)", "it is "),
        (r"\bw/|\bw\b(?= \w{2})", "with "),
        (r"\b(?:should|could|would) have (an?|another)\b", r"have \1"),
        (r"'ll\b", " will"),
        (r"'d\b", " would"),
        (r"\bi would have (?=\w+ (?:go|move|stay|attack|shoot|aim|hit|sail|fall back)\b)", "have "),
        (r"\bso i think\b", "so"),
        (r"'re\b", " are"),
        (r"'ve\b", " have"),
        (r"'s\b", ""),
        (r"\bu\b(?! ?[0-9])", "you"),
        (r"\bur\b", "your"),
        (r"\b(?:ya|yea|yah|yep|yup)\b", "yes"),
        (r"\bif poss\b", "if possible"),
        (r"\b(?:is|are) not to\b", "should not"),
        (r"\b(?:shoud|shuld|shoudl|shud|shd|shld)\b", "should"),
        (r"\b([cw])(?:ud|ld)\b", r"\1ould"),
        (r"\b(every|any|some|no)1\b", r"\1one"),
        (r"\bevery one else\b", "everyone else"),
        (r"\b(?:cuz|coz|bc|bcos)\b", "because"),
        (r"\bwhichevers\b", "whichever is"),
        (r"\bahed\b", "ahead"),
        (r"(?<=[0-9]) is (?:fine|good|ok)\b", ""),
        (r"\btoo (?=[a-z]?[0-9]+\b)", "to "),
        (r"\boutta\b", "out of"),
        (r"\bgd\b", "good"),
        (r"\binsted\b", "instead"),
        (r"\b(?:exept|excpet|execpt)\b", "except"),
        (r"\bment\b", "meant"),
        (r"(?<=would )sooner\b", "rather"),
        (r"\bso (?=\w+ can (?!not|go\b|attack|shoot|finish))(?!he |she |they |it |i |we |you )", "so that "),
        (r"(?<=\band )(\w+) to\W*$", r"\1 too"),
        (r"\baswell\b", "as well"),
        (r"\bev(?:ry|er|rey)(one|body)\b", r"every\1"),
        (r"\bsugest", "suggest"),
        (r"\brec+om+end", "recommend"),
        (r"\bsugg?\b", "suggested"),
        (r"\bstd\b", "standard"),
        (r"\bnr\b", "near"),
        (r"\btwds?\b", "toward"),
        (r"(?<=[a-z] )1st\W*$", "first"),
        (r"\bof course\b(?= \w)", ""),
        (r"(?:,? (?:lol|haha)|(?<=thanks) x+|, (?:would|will) you|(?<=[0-9]) it is)\W*$", ""),
        (r"\b(?:or,? )?failing (?:him|her|it|that|whom|which),?", "else"),
        (r"\b(?:no,? )?(?:hang|hold) on,?(?= make)", "no wait"),
        (r"\b(?:all (?:three|four|five|six)|the pair) of them\b", "them"),
        (r"\bgotta\b", "has to"),
        (r"\b(?:comma|period|full stop|new line)\b", " , "),
        (r"\band with\b", "and"),
        (r"\bno,? (?:sorry|oops)\b|\b(?:sorry|oops),? no\b|\bnah\b(?= not)", "no wait"),
        (r"\b(no|wait|actually), (?=no\b|wait\b)", r"\1 "),
        (r"(?<=would rather )[^,.]+", lambda found: in_the_present(found[0]).replace(" than ", " rather than ")),
        (rf"(?:so )?it is (?:high|about) time (?=.*{_PAST.pattern})(.+)", lambda found: in_the_present(found[1])),
        (r"\b(?:no{3,}|a+r+g+h+|u+g+h+|ye{2,}s+|yes{3,})\b", "ugh"),
        (r"-*>|=>|→", " to "),
        (r"&| \+ ", " and "),
        (r"/", " or "),
        (r" [-–—]+ |[—()]|\.{2,}|: ", " , "),
    )
)
_UNJUMBLED = {
    word[:at] + word[at + 1] + word[at] + word[at + 2 :]: word
    for word in ("the", "and", "with", "then", "should", "would", "have", "please", "what", "but")
    for at in range(len(word) - 1)
}
"""As "teh" and "adn", which are too plain to be worth a question."""
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!(?<![\w'’])[a-zA-Z]\.)(?<!\bvs\.)(?<!\batt\.)(?<!\balt\.)(?!(?<=\bno\.) +[0-9]) +"
)


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def tokens(text: str) -> list[str]:
    """Words in lower case, without accents and with contractions spelt out; commas; and question marks."""
    text = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    text = text.casefold()
    for pattern, plain in _SPELLINGS:
        text = pattern.sub(plain, text)
    return [_UNJUMBLED.get(word, word) for word in _TOKEN.findall(text)]


def with_numerals(text: str) -> str:
    """As dictation spells them out: "oh nine" is 09, and "fourteen" is 14."""

    def numeral(found: re.Match[str]) -> str:
        return f"{'0' if found[1] else ''}{_SPELT_OUT.index(found[2].lower()) + 1}"

    return re.sub(rf"\b((?:oh|zero|o) )?({'|'.join(_SPELT_OUT)})\b", numeral, text, flags=re.IGNORECASE)


def phrases(text: str) -> list[str]:
    """Those in a list that has commas between them."""
    return [" ".join(phrase.split()) for phrase in text.split(",") if phrase.strip()]


def present_forms(verb: str) -> set[str]:
    """As "carry", "carries" and "carrying". A few are no real words, which does no harm."""
    stem = verb.removesuffix("e")
    return {verb, f"{verb}s", f"{verb}es", f"{verb[:-1]}ies", f"{stem}ing", f"{verb}ing", f"{verb}{verb[-1]}ing"}


def past_forms(verb: str) -> set[str]:
    return {f"{verb.removesuffix('e')}ed", f"{verb[:-1]}ied", f"{verb}{verb[-1]}ed"}
