"""The words of Salamis in ordinary English, by kind."""

from enum import StrEnum
from functools import cache
from itertools import pairwise

from pbem.kit.english import Small
from pbem.kit.spotting import Lexicon, Spot
from pbem_salamis.language import vocabulary
from pbem_salamis.language.english.rewording import reworded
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
        engage with, face, pick on, focus, seize, knock off, turn her attention to, try again, go again, set fire,
        get revenge, take revenge, crash into, keep ramming, keep attacking, keep fighting, wreck, jump on,
        jump on board, do your thing, do her thing, finish the job
    """,
    (Word.SAIL, ""): """
        sail, move, row, go, send, head, steer, proceed, advance, bring, put, shift, position, reposition, make for,
        use, set course, set sail, travel, come, run, push, pull, park, place, slide, creep, sneak, approach,
        rejoin, return, cruise, glide, paddle, edge, nudge, swing, turn round, hide, tuck, regroup,
        manoeuvre, maneuver, relocate, continue, keep going, line up, drive, shove, navigate,
        point, stop her, press on, push on, sacrifice
    """,
    (Word.SAIL, "away"): "withdraw, retreat, fall back, back off, back away, pull back, flee, run away, escape",
    (Word.HOLD, ""): """
        hold, stay, wait, remain, pass, skip, sit tight, sit, stay put, do nothing, anchor, drop anchor, stand,
        stand by, stand fast, hold position, hold fire, keep, leave, hang back, hold back, hold off, idle, lie low,
        sit out, sit this one out, stay still, stand pat, take a break, hold steady, stay in place, stand down,
        hold station, remain at anchor, stay at anchor, stay where i am, hold their positions
    """,
    (Word.FIRE, ""): "fire, aim, fireball, shoot, lob, throw",
    (Word.DUEL, ""): "duel, lead",
    (Word.PREFER, ""): "prefer, prioritise, prioritize, favour, favor",
    (Word.SPARE, ""): "spare, risk",
    (Word.STOP, ""): "stop, ask me, wake me, check with me, pause, cancel",
    (Word.LOSS, ""): "lose",
}
_OTHERS = {
    (Word.ATTACK, ""): "x, vs, v, versus, against, atk, att, after, combat",
    (Word.HOLD, ""): """
        where it is, where she is, where they are, where we are, nothing, in place, nobody, no move, let them come,
        let them come to me, let them come to us, let him come to me, let him come to us
    """,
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
        whatever is, whichever is, whoever is, easiest, whichever is easier, whichever is weaker, whichever is easiest,
        persians, enemy, bad guys, forward, ahead, whichever persian is, whichever one is, nearer of, the action,
        the fighting, whichever is nearest, whichever is closest, right next to it, next to it, either of them
    """,
    (Word.ANY_SHIP, ""): """
        strongest, best ship, best crew, any ship, whichever ship, freshest, full crew, someone, somebody,
        whichever ship is, whichever of my ships is, with whichever ship has the best chance,
        whichever ship has the best odds, whichever ship has the best chance, best chance, best odds, healthiest,
        fresh ship, fresh crew, most men, any of my ships, one of my ships, whichever one, whichever is best,
        whatever ship, whichever ship can, whichever ship you like, whoever can, whichever has the best chance,
        whichever has the best odds, full strength, big ship, strong ship, stronger ship, full ship, full ships,
        big boat, healthy ship, spare ships, back ships, one of the back ships, one of the spare ships,
        full strength ship, big ships, big crews, big crew, fresh ships, one of the full ships, any of the full ships,
        one of the big ships, one of the big crews, one of my 9 man ships, whichever boat,
        whichever boat has the best chance, whoever has the best odds, whoever has the best chance,
        whichever has better odds, whichever has the better odds, strong one, one of my full ones, one of my full boats,
        best ship i have got, whoever has the better shot, whichever can reach, one of the full boats,
        one of the fresh ships, one of the fresh boats, one of the full crews,
        full health
    """,
    (Word.ANY_SHIP, "nearest"): "closest ship, nearest ship, closest boat, nearest boat",
    (Word.TARGET, "guard"): "xerxes, king, guard, flagship, king xerxes, gold ship, golden ship",
    (Word.NEAR, ""): """
        follow, follows, toward, towards, near, nearer, next to, beside, alongside, closer, close, behind, join,
        support, to help, for backup, back up, to protect, to cover
    """,
    (Small.NOT, ""): "away from, out of, clear of, steer clear of",
    (Small.HIM, ""): "her",
    (Small.TALK, ""): "down to one man, down to two men, down to three men, left standing, nothing in reach",
    (Word.SWAP, ""): """
        swap the targets, swap the two targets, swap targets, flip the targets, flip the two targets,
        reverse the targets, other way round, other way around, reverse order, other one first, other target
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
    (Word.ORDER, "first"): "first, first choice",
    (Word.ORDER, "last"): "last, back, in reserve, until last, till last",
    (Word.SPARE, ""): "under, fewer than, less than, below",
    (Word.LOSS, ""): "lost, loss, sunk, goes wrong",
    (Small.THEN, ""): "next turn, next round, the round after, the turn after, following round, once that is done",
    (Small.FILLER, ""): """
        ship, ships, everything, same, fields, boat, boats, trireme, galley, persian, square, squares, spaces, we, us,
        let us, all, everyone, fleet, men, crew, crews, number, way, more, play, plays, one, range, reach, side, speed,
        everybody, spartan, athenian, corinthian, pick, choose, galleys, triremes, vessel, water, sea, straight on,
        round, channel, strait, straits, full steam, ramming speed, black, red, oars, course, diagonal, diagonally,
        fresh, do or die, others, other, the rest, rest, out of there, out of harm way, out of harms way,
        back to, until, stop there, the other two, ought to, same square, third choice, third option, third target,
        option, choice, sitting on, sitting at, keep her going, same target, same targets, right target, right ship,
        arrows, victim, space, step, steps
    """,
}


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

    spots, berths = _lexicon().spot(reworded(view, text), other), set(map(view.situation.square, fleet))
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
        elif spot.kind == Word.FIRE and following.kind == Word.TARGET and spot.typed != "aim":
            spots[at] = spot._replace(kind=Word.ATTACK)
        elif spot.typed == "back" and following.kind == Small.NUMBER:
            spots[at] = spot._replace(kind=Word.SAIL, value="away")
    spots = [spot for spot, following in pairwise([*spots, *spots[-1:]]) if not _only_turns_her(spot, following)]
    return [spot._replace(value=chart.guard) if spot.value == "guard" else spot for spot in spots]


def _only_turns_her(spot: Spot, following: Spot) -> bool:
    """As the "back" of "back toward S3" does."""
    return spot.typed == "back" and following.kind in (Word.NEAR, Word.WAY)
