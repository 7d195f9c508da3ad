"""The words of Salamis in ordinary English, by kind."""

import re
from enum import StrEnum
from functools import cache
from itertools import pairwise

from pbem.kit.english import Small, with_numerals
from pbem.kit.spotting import Lexicon, Spot
from pbem_salamis.language import vocabulary
from pbem_salamis.rules.forces import FORCE_OF
from pbem_salamis.rules.soldiers import Rank
from pbem_salamis.rules.state import View


class Word(StrEnum):
    SHIP = "ship"
    TARGET = "target"
    SQUARE = "square"
    ATTACK = "attack"
    SAIL = "sail"
    HOLD = "hold"
    WAY = "way"
    NEAREST = "nearest"
    ANY_SHIP = "any ship"
    NEAR = "near"
    FROM = "from"
    ROUNDS = "rounds"
    AUTO = "auto"
    FIRE = "fire"
    AREA = "area"
    DUEL = "duel"
    RANK = "rank"
    ORDER = "order"
    """First or last, in a boarding."""
    PREFER = "prefer"
    SPARE = "spare"
    STOP = "stop"
    LOSS = "loss"
    SWAP = "swap"


_VERBS = {
    (Word.ATTACK, ""): """
        attack, ram, board, fight, sink, capture, engage, hit, take, take on, take out, take down, go for, go after,
        go at, charge, strike, assault, target, tackle, deal with, smash, destroy, kill, finish, finish off, hunt,
        chase, get, grab, have a go, have a crack, have at, pick off, intercept, crush, storm, close with, close on,
        burn, take care of, challenge, battle, whack, bash, nail, pounce, go get, have a pop, sort out, take a shot,
        shoot at, fire at, fire on, bag, nick, nab, steal, claim, run down, bear down, come at, make a run at,
        make a run, try for, aim for, aim at, sail at, row at, clobber, thump, wallop, hammer, clear, mop up, grapple,
        engage with, face, pick on, focus, seize, knock off, turn her attention to, try again, go again, set fire
    """,
    (Word.SAIL, ""): """
        sail, move, row, go, send, head, steer, proceed, advance, bring, put, shift, position, reposition, make for,
        use, set course, set sail, travel, come, run, push, pull, park, place, slide, creep, approach,
        rejoin, return, cruise, glide, paddle, edge, nudge, swing, turn round, hide, tuck, regroup,
        manoeuvre, maneuver, relocate, continue, keep going, line up, drive, shove, navigate,
        point, stop her
    """,
    (Word.SAIL, "away"): "withdraw, retreat, fall back, back off, back away, pull back, flee, run away",
    (Word.HOLD, ""): """
        hold, stay, wait, remain, pass, skip, sit tight, sit, stay put, do nothing, anchor, drop anchor, stand,
        stand by, stand fast, hold position, hold fire, keep, leave, hang back, hold back, hold off, idle, lie low,
        sit out, sit this one out, stay still, stand pat, take a break, hold steady, stay in place, stand down,
        hold station, stay where i am, hold their positions
    """,
    (Word.FIRE, ""): "fire, aim, fireball, shoot, lob, throw",
    (Word.DUEL, ""): "duel, lead",
    (Word.PREFER, ""): "prefer, prioritise, prioritize, favour, favor",
    (Word.SPARE, ""): "spare, risk",
    (Word.STOP, ""): "stop, ask me, wake me, check with me, pause, cancel",
    (Word.LOSS, ""): "lose",
}
_OTHERS = {
    (Word.ATTACK, ""): "x, vs, v, versus, against, atk, after",
    (Word.HOLD, ""): "where it is, where she is, where they are, where we are, nothing, in place, nobody, no move",
    (Word.WAY, "north"): "north, northward, northwards, upwards",
    (Word.WAY, "south"): "south, southward, southwards, down",
    (Word.WAY, "east"): "east, eastward, eastwards, right",
    (Word.WAY, "west"): "west, westward, westwards, left",
    (Word.WAY, "north east"): "northeast, ne",
    (Word.WAY, "north west"): "northwest, nw",
    (Word.WAY, "south east"): "southeast, se",
    (Word.WAY, "south west"): "southwest, sw",
    (Word.NEAREST, ""): """
        nearest, closest, whatever, whichever, whoever, anything, anyone, something, in reach, in range, it can reach,
        whatever is, whichever is, whoever is, easiest, persians, enemy, forward, ahead, whichever persian is,
        whichever one is, nearer of, the action, the fighting, whichever is nearest, whichever is closest,
        right next to it, next to it
    """,
    (Word.ANY_SHIP, ""): """
        strongest, best ship, best crew, any ship, whichever ship, freshest, full crew, closest ship, nearest ship,
        someone, somebody, whichever ship is, whichever of my ships is, with whichever ship has the best chance,
        whichever ship has the best odds, whichever ship has the best chance, best chance, best odds, healthiest,
        fresh ship, fresh crew, most men, any of my ships, one of my ships, whichever one, whichever is best,
        whatever ship, whichever ship can, whichever ship you like, whoever can, whichever has the best chance,
        whichever has the best odds, full strength, big ship, strong ship, stronger ship
    """,
    (Word.TARGET, "guard"): "xerxes, king, guard, flagship, king xerxes",
    (Word.NEAR, ""): """
        follow, follows, toward, towards, near, nearer, next to, beside, alongside, closer, close, behind, join, support
    """,
    (Small.NOT, ""): "away from, out of, clear of, steer clear of",
    (Small.HIM, ""): "her",
    (Small.TALK, ""): "down to one man, down to two men, down to three men",
    (Word.SWAP, ""): """
        swap the targets, swap the two targets, swap targets, flip the targets, reverse the targets, other way round,
        other way around, reverse order
    """,
    (Word.FROM, ""): "from, via, through",
    (Word.ROUNDS, ""): "rounds, turns",
    (Word.AUTO, ""): """
        auto, autopilot, computer, computer captain, you play, play for me, rounds for me, turns for me, take over,
        you take over, you handle, keep playing, play my next, play the next, automatically
    """,
    (Word.AREA, "bow"): "bow, bows, front, prow",
    (Word.AREA, "stern"): "stern, sterns, rear, aft",
    (Word.DUEL, ""): "boarding, boardings, boarding actions",
    (Word.ORDER, "first"): "first",
    (Word.ORDER, "last"): "last, back, in reserve, until last, till last",
    (Word.SPARE, ""): "under, fewer than, less than, below",
    (Word.LOSS, ""): "lost, loss, sunk, goes wrong",
    (Small.THEN, ""): "next turn, next round, the round after, the turn after, following round, once that is done",
    (Small.FILLER, ""): """
        ship, ships, everything, same, fields, boat, boats, trireme, galley, persian, square, squares, spaces, we, us,
        let us, all, everyone, fleet, men, crew, crews, number, way, more, play, plays, one, range, reach, side, speed,
        everybody, spartan, athenian, corinthian, pick, choose, galleys, triremes, vessel, water, sea, straight on,
        round, channel, strait, straits, full steam, ramming speed, black, red, oars, course, diagonal, diagonally,
        fresh, first choice, do or die, others, other, the rest, rest, out of there, back to, until, stop there,
        the other two, ought to, same square, third choice, third option, third target, option, choice,
        same target, same targets, right target, right ship
    """,
}


_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_ALLY = r"(?:the )?(?:corinth|sparta|athen)\w*"
_REWORDINGS = (
    (r"\b(p[0-9]+) (?:(?:is )?to be|sh(?:ould|all) be|gets) [a-z ]{1,30} by (\w+)", r"\2 attack \1"),
    (r"^after \w+ing \w+,? (?=i\b)|(?<=[0-9]) \(attack\)", ""),
    (r"\b(?:do not|don'?t) (?:mind|bother with) p[0-9]+", ""),
    (rf"\b(?:leave p[0-9]+ (?:to|for) {_ALLY}|(?:let )?{_ALLY} (?:can )?have p[0-9]+)|^not p[0-9]+\.$", ""),
    (r"^not ([abcs][1-5])(?: this time)?(?=[,.]|$)", r"\1 hold"),
    (r"\bgive ([abcs][1-5]) a (?:rest|breather|break)\b", r"rest \1"),
    (r"\brest ([abcs][1-5])\b(?: this turn)?(?: and\b)?", r"\1 hold ,"),
    (r"(?<=[0-9] first),? (?:and )?then (p[0-9]+)(?: as (?:a |the )?backup| if (?:it|that)'?s gone|\W*$)", r" else \1"),
    (r" then (?=p[0-9]+\b.*\bwhichever\b)", " else "),
    (r",? (?:and )?if (?:you|i|we|she|it) can(?:'?t|not),? (?:then )?(?=p[0-9])", " else "),
    (r"(?<=[0-9])(?=attack)", " "),
    (r" \([0-9]+ away\)", ""),
    (r"\bstop short(?:, no contact)?\b|\bno contact\b", "do not attack"),
    (r"\bstick with (?=[abcs][1-5]\b)", "go with "),
    (r"\b(p[0-9]+) it is then\b", r"make it \1"),
    (r"\bcrash (\w+) into\b", r"\1 ram"),
    (r"\bget (\w+ )?out of (?:t?here|danger|the way)\b|\bpull (\w+ )back\b(?! to)", r"retreat \1\2"),
    (r"\b(?:go (?:and )?help|after) (?=[abcs][1-5]\b)", "sail toward "),
    (r"^(?:fine|alright),? (?=[a-z][0-9])", ""),
    (r"\bhas an?(?:other)? (?:crack|go|pop) at\b", "attacks"),
    (r"^(?:no,? )?(?:do not|don'?t) attack(?: with [abcs][1-5])?,(?= \w+ )", ""),
    (r"(?<=[0-9]) (?:(?:rather )?than|instead of) [abcs][1-5](?=,? and )", ""),
    (r"^not [d-r][0-9]+, |, no (?:fallback|backup)\b", ""),
    (r"(?:^|(?<=with )|(?<=only ))a [1-6](?=[.!?,]|$| again)", "unlucky"),
    (r"(?<=[0-9] )one (?=to the (?:left|right|north|south|east|west))", "1 "),
    (r"\bspeed (?=at p[0-9])", "speed attack "),
)
"""Turns of phrase with a name inside them, put into words that the lexicon lists."""
_DICTATED_NAME = re.compile(
    r"(?<![\w'’])([acsp]) (one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen)\b"
    r"(?! (?:squares?|spaces?|rounds?|turns?|in|man|men|to one)\b)",
    re.IGNORECASE,
)


_BY_HER_CREW = re.compile(
    r"(?i)\b(?:the|my) (?:(?:one|ship|boat) with (?:only )?(?=\w+ men)|(?=\w+[ -]man (?:ship|boat)))"
    r"([0-9]|three|four|five|six|seven|eight)[ -](?:men|man \w+)\b"
)


_THE_WEAKEST = re.compile(r"(?i)\b(?:the|my) (?:little|small|weak|weake(?:r|st)|damaged|battered) (?:crew|ship|boat)\b")


_BY_HER_SQUARE = re.compile(r"(?i)\b(?:the|my) (?:one|ship|boat) (?:on|at) ([a-z][0-9]{1,2})\b")


def _ship_on(view: View, square: str) -> str:
    return next((ship for ship in vocabulary.own_fleet(view) if view.situation.square(ship) == square), "")


def _weakest(view: View) -> str:
    men = [view.situation.crew(ship).men for ship in vocabulary.own_fleet(view)]
    return _ship_with(view, min(men, default=0))


def _ship_with(view: View, men: int) -> str:
    """If just one of his has that many."""
    ships = [ship for ship in vocabulary.own_fleet(view) if view.situation.crew(ship).men == men]
    return "" if ships[1:] else "".join(ships)


def _as_name(found: re.Match[str]) -> str:
    """In "a nine", there is no ship A9."""
    name = (found[1] + with_numerals(found[2])).upper()
    return name if name in FORCE_OF or name[0] == "P" else found[0]


@cache
def _lexicon() -> Lexicon:
    lexicon = Lexicon()
    for (kind, value), verbs in _VERBS.items():
        lexicon.add_verbs(kind, value, verbs)
    for (other, value), words in _OTHERS.items():
        lexicon.add(other, value, words, slips=other != Small.FILLER)
    for rank in Rank:
        lexicon.add(Word.RANK, rank.plural, f"{rank.word}, {rank.plural}, {rank.word}s")
    return lexicon


def spots_in(view: View, text: str) -> list[Spot]:
    chart = view.situation.scenario.chart
    fleet = vocabulary.own_fleet(view)

    def other(word: str) -> Spot | None:
        name = word.upper()
        if name in FORCE_OF or vocabulary.SHIP.fullmatch(word):
            return Spot(Word.SHIP, name, word)
        if vocabulary.PERSIAN.fullmatch(word):
            return Spot(Word.TARGET, name, word)
        if vocabulary.SQUARE.fullmatch(word):
            return Spot(Word.SQUARE, name, word)
        meant = vocabulary.ship_for_slip(word, view)
        return Spot(Word.SHIP, meant, word, meant) if meant else None

    text = re.sub(r"(?i)\bathens [12]\b", "Athenian", text)  # A seat, and no ship.
    text = re.sub(_DICTATED_NAME, _as_name, text)
    text = re.sub(r"(?i)\b(?:their|enemy) (?:ship|boat) ([0-9]{1,2})\b", r"P\1", text)
    text = _BY_HER_SQUARE.sub(lambda found: _ship_on(view, found[1].upper()) or found[0], text)
    text = re.sub(r"(?i)\bset (\w+) (?:on fire|alight|ablaze)\b", r"attack \1", text)
    if fleet:
        text = re.sub(
            r"(?i)\b(?:ship|trireme|boat|sparta|spartan|corinth|athens|^number|(?<=want )number) "
            r"(?:no\.? |number |#)?([1-5])\b",
            rf"{fleet[0][0]}\1",
            text,
        )
        text = re.sub(
            rf"(?i)\b(?:my|the) ({'|'.join(_ORDINALS)}) (?:ship|boat|trireme)\b",
            lambda found: f"{fleet[0][0]}{_ORDINALS.index(found[1].lower()) + 1}",
            text,
        )
    text = _BY_HER_CREW.sub(lambda found: _ship_with(view, int(with_numerals(found[1]))) or found[0], text)
    text = _THE_WEAKEST.sub(lambda found: _weakest(view) or found[0], text)
    for pattern, plain in _REWORDINGS:
        text = re.sub(pattern, plain, text, flags=re.IGNORECASE)
    text = re.sub(r"(?i)\b(?:persian?|number) (?:ship )?(?:no\.? |number )?([0-9]{1,2})\b", r"P\1", text)
    text = re.sub(r"(?i)\b(one|1) (?=square|space|step|round|turn)", "1 ", vocabulary.evened_names(text))
    text = re.sub(r"(?i)\bup (?=(?:by )?(?:[0-9]{1,2}|one|two|three|four|five|six|a couple|a few)\b)", "north ", text)
    text = re.sub(r"(?i)\bso (?:that )?(?:it|she) (?:ends up|ends|finishes|lands)\b", "", text)
    text = re.sub(r"(?i)^(?:rather than|instead of) \w+ to \w+,?", "", text)
    spots, berths = _lexicon().spot(text, other), set(map(view.situation.square, fleet))
    for at, (spot, following) in enumerate(pairwise(spots)):
        if spot.typed in ("leave", "ignore", "forget") and following.kind == Word.TARGET:
            spots[at] = spots[at + 1] = spot._replace(kind=Small.COMMA)
        elif (
            spot.kind == Word.TARGET
            and following.kind == Small.THEN
            and at + 2 == len(spots)
            and "next" in following.typed
        ):
            spots[at : at + 2] = following, spot  # "and P6 next round"
        elif spot.kind == Word.SHIP and following.typed == "lost" and not following.after:
            spots[at + 1] = following._replace(kind=Small.TALK)
        elif spot.typed in ("get", "take", "grab") and (following.kind == Word.SHIP or following.value in berths):
            spots[at] = spot._replace(kind=Word.SAIL)
    return [spot._replace(value=chart.guard) if spot.value == "guard" else spot for spot in spots]
