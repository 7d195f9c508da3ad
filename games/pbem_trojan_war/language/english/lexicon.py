"""The words of The Trojan War, by kind."""

from enum import StrEnum
from functools import lru_cache

from pbem.kit.english import Small
from pbem.kit.names import Names
from pbem.kit.spotting import Lexicon
from pbem_trojan_war.rules.box.components import Components
from pbem_trojan_war.rules.box.terms import Side


class Word(StrEnum):
    FRIEND = "friend"
    FOE = "foe"
    GROUP = "group"
    SLAIN = "slain"
    """A dead friend, who can only be carried."""
    HEX = "hex"
    ROW = "row"
    BEARER = "bearer"
    """As in "the one carrying Sarpedon"."""
    ATTACK = "attack"
    GO = "go"
    """Also "send" and "put": a verb that says nothing of where."""
    FETCH = "fetch"
    """As "bring", which moves the hero himself unless someone else is to do the bringing."""
    CARRY = "carry"
    HELP = "help"
    GUARD = "guard"
    STAY = "stay"
    WAY = "way"
    BESIDE = "beside"
    """Where to stand in relation to a hero, a hex or a place."""
    PLACE = "place"
    ANY_FOE = "any foe"
    MOUNT = "mount"
    VIA = "via"
    FROM = "from"
    DROP = "drop"
    TIMES = "times"
    UNTIL = "until"
    CONDITION = "condition"
    ODDS = "odds"
    SWAP = "swap"
    AS_BEFORE = "as before"
    AS_PLANNED = "as planned"
    GOD = "god"
    ZEUS = "zeus"
    APOLLO = "apollo"
    SAVE = "save"
    BODY = "body"
    HABIT = "habit"
    ASK = "ask"
    TOPIC = "topic"
    RESERVES = "reserves"


AJAX, LESSER_AJAX = "ajax", "ajax-the-lesser"
ACTORS = (Word.FRIEND, Word.GROUP)
DEEDS = (Word.GO, Word.WAY, Word.ATTACK, Word.STAY)
INSTEAD_OF = ("instead of", "rather than", "in place of")

_VERBS = {
    (Word.ATTACK, "hand"): """
        attack, fight, hit, charge, kill, strike, slay, finish, finish off, engage, assault, take on, take out,
        take down, go for, go after, go at, gang up, pile on, pile in, pile into, pile onto, smash, smite, stab, spear,
        crush, duel, challenge, target, deal with, tackle, rush, storm, whack, bash, batter, hammer, beat, beat up,
        cut down, destroy, murder, have a go, have a crack, take a swing, swing, lay into, hunt, hunt down, focus,
        focus fire, concentrate, battle, confront, pounce, knock out, thump, clobber, wallop, mob, swarm, see off,
        turn on, work on, keep hitting, keep attacking, keep fighting, keep at, wade in, wade into, get stuck in,
        take care of, have at, put down, eliminate, dispatch, skewer, hack, slam, ram, pound, chase, sort out,
        have a pop, double team, team up, knock, keep on, bring down, finish the job, teach a lesson, get stuck into,
        come at, run at, fly at, fall on, fall upon, set upon, lunge, slash, chop, stomp, trample, flatten, wreck, maul,
        bludgeon, punish, square up, face, face off, meet, pick on, prioritise, prioritize, nail, do in, bump off, wail,
        clout, thrash, kick, punch, impale, sic, unleash, blitz, besiege, contest, oppose, take a crack, take a stab,
        take a run, continue attacking, carry on attacking, press the attack, join the attack, gun for, zero in, harass,
        melee, spar, whomp, clash, loose on, jump on, pick off, jab, get his own back, get your own back, get revenge,
        get his revenge,
        take revenge, get even, set about, have a bash, give battle, do battle, cross swords, try his luck, avenge,
        double up, chase down, make an attack, make a combined attack, make a joint attack, belt, combine on, ride down,
        mop up, combine against, seek out
    """,
    (Word.ATTACK, "bow"): """
        shoot, fire, snipe, loose, take a shot, take aim, aim, open fire, put an arrow, send an arrow, volley, pepper,
        let fly, take a pot shot, pot, get a shot, have a shot, plink, ping, rain arrows, loose an arrow, draw a bead,
        fire an arrow, keep shooting, take the shot, take his shot, fire away
    """,
    (Word.GO, ""): """
        go, move, budge, mv, send, put, place, deploy, position, station, post, ride, run, march, drive, head, proceed,
        step, shift, gallop, race, dash, hurry, come, line up, set up, form up, form, start, begin, slide, sidestep,
        swing round, swing around, swing out, relocate, reposition, climb, occupy, man the, stick, plant, park, spread,
        spread out, spread along, gather, regroup, use, make for, make his way, make their way, nip, shuffle, scoot,
        travel, roll, sweep, lead, plug, fill, edge, creep, burn, set fire, torch, circle, hop, wander, trot,
        sprint, jog, trek, wheel, veer, drift, mass, cluster, bunch, bunch up, assemble, converge, stack, take up,
        take position, take up position, limp, crawl, stagger, hobble, sneak, slip, make a beeline, make a run,
        make a dash, scurry, scramble, hustle, scale, cross, enter, return, link up, meet up, catch up, anchor, array,
        arrange, line, group, group up, huddle, tuck, tuck in, pop, shove, chuck, throw, set, secure, break through,
        breach, raid, carry on, continue, keep going, keep moving, keep coming, keep pushing, keep, hide, move on, jump,
        jump in, hop in, come on at, bring on at, bunched
    """,
    (Word.FETCH, ""): "bring, take, get, fetch, pull, go get, go and get",
    (Word.CARRY, ""): """
        carry, drag, haul, pick up, pick, grab, capture, recover, retrieve, collect, escort, strip, loot, lift, seize,
        scoop up, ferry, transport, give a lift, give a ride, snatch, claim, load, load up, go back for,
        bring in, cart, lug, bear, convey, steal, nab, nick
    """,
    (Word.HELP, ""): """
        help, help out, assist, support, back up, aid, join, join in, reinforce
    """,
    (Word.GUARD, ""): """
        guard, protect, cover, shield, screen, look after, stick with, stay with, accompany, bodyguard, stand over,
        stand with, stand guard, watch, watch over, keep an eye, babysit, stay close, stay near, stay by, keep close,
        stick close, stick to, steady, calm, calm down, keep company
    """,
    (Word.STAY, ""): """
        stay, hold, wait, remain, stand, defend, sit tight, sit, stay put, stand fast, stand still, stand firm,
        stay still, hold position, hold positions, hold still, hold fast, hold firm, hold ground, hold his ground,
        hold their ground, hold the line, hold his position, hold their position, hold their positions,
        stand his ground, dig in, halt, stand their ground, do nothing, stay back, hang back, hold back, leave, pass,
        keep still, rest up, keep position, stand pat, stop, stay there, stay here, stay in place, hold steady,
        hold tight, stand tall, catch his breath, take a breather, hunker down, camp out, not budge, just rest,
        keep his position, maintain, maintain position, hold station, wait there, hold your ground, stand your ground,
        hold your position, hold your positions, ignore, forget, forget about, chill, stay out of it,
        sit this one out, sit this turn out, hold its ground, hold its position
    """,
    (Word.WAY, "forward"): "push, push on, push up, move up, press on, step up, go up, come up, press forward",
    (Word.WAY, "advance"): "advance, adv, close in, close up, close",
    (Word.WAY, "back"): """
        retreat, withdraw, fall back, pull out, back off, back away, retire, disengage, run away, drop back,
        give ground, break off, stay clear, keep away, stay away, keep clear, get clear, reverse, backpedal, recall,
        scarper, leg it, run for it
    """,
    (Word.WAY, "home"): """
        flee, evacuate, escape, leave the field, leave the battle, evac, bug out, go to hospital, run for his life,
        make his own way back, make their own way back, make his own way home, make their own way home
    """,
    (Word.BESIDE, "toward"): "follow, approach, follow behind",
    (Word.BESIDE, "next to"): """
        surround, block, close with, close on, close in on, intercept, flank, box in, pin, pin down, encircle, cut off,
        stand by, hem in
    """,
    (Word.MOUNT, "foot"): """
        walk, dismount, get down, leave the chariot, leave his chariot, get off the chariot, get off his chariot,
        hop off his chariot, get out of the chariot, get out of his chariot, ditch the chariot, ditch his chariot,
        hop out, jump out, climb out
    """,
    (Word.MOUNT, "chariot"): "mount, mount up",
    (Word.DROP, ""): "drop, let go, drop off, drop the body",
    (Word.SWAP, ""): "swap, switch, exchange, trade, change places",
    (Word.GOD, "heal"): "heal, cure, patch up, mend, revive, fix",
    (Word.GOD, "strength"): "strengthen, boost, buff, inspire, power up",
    (Word.GOD, "deflect"): "deflect, deflect weapon",
    (Word.GOD, "mist"): "mist, shroud, fog",
    (Word.GOD, "rescue"): "rescue, rescue a hero, whisk, whisk away, lift off the map",
    (Word.SAVE, ""): "save",
    (Word.CONDITION, "kill"): "die, fall, be killed, get killed, lose",
    (Word.HABIT, "pursue"): "pursue, follow up, press, give chase, follow through",
    (Word.HABIT, "counter"): "counterattack, counter attack, strike back, hit back, fight back, retaliate",
    (Word.HABIT, "rally"): "rally",
    (Word.ASK, ""): """
        ask me before, ask before, ask me first before, ask, consult, check with, prompt me, let me decide,
        let me choose, without asking, without checking
    """,
    (Word.RESERVES, ""): "bring on",
}
_OTHERS = {
    (Word.ATTACK, "hand"): "x, vs, v, versus, against, atk, att, attk, after",
    (Word.ATTACK, "bow"): "bow, arrow, arrows, shot at, clear shot",
    (Small.TALK, ""): """
        in charge, points, stand a chance, stood a chance, defence, defense, that attack, that hit, thank god, fails to,
        thank zeus, son of zeus, by zeus, routs, play safe, play it safe
    """,
    (Word.GROUP, "rest"): """
        rest, the rest, others, everyone else, everybody else, all others, all the rest, everything else, remainder,
        remaining, the other, all other, all the other, anyone else, the rest of you, rest of the army, whoever is left,
        the rest of the army, the rest of them, rest of my, other heroes, other guys, other men, all the others,
        everyone not mentioned, the rest of the men, rest of them, rest of the line, the rest of my,
        anyone i have not mentioned, everyone i have not mentioned, anyone not mentioned, anyone without orders,
        those without orders, everyone without orders, the unordered, balance, the balance, the remaining ones
    """,
    (Word.GROUP, "all"): """
        all, everyone, everybody, army, whole army, we, us, let us, troops, men, forces, heroes, the line, whole line,
        entire line, entire army, main body, main line, anyone, anybody, all of you, every hero, units, general,
        everything, all of them, all units, the lot of them, my guys, my men, my lot, the whole lot, all my men,
        every man, all my guys, whole lot, soldiers, warriors, fighters, lads, everyone in contact,
        everything i have got, everyone i have got, with everything i have got, with everything we have got, all out,
        everything we have got, everything we have
    """,
    (Word.GROUP, "nobody"): "nobody, no one, noone, none, nobody else, no one else",
    (Word.GROUP, "archers"): "archers, bowmen, archer, bows, bowman, shooters, missile troops",
    (Word.GROUP, "chariots"): "chariots, charioteers, cavalry, riders, mounted heroes, those in chariots",
    (Word.GROUP, "infantry"): """
        infantry, foot, footmen, footsoldiers, foot soldiers, foot troops, everyone on foot, everybody on foot,
        all on foot, anyone on foot, those on foot, men on foot, heroes on foot, walkers, spearmen, walking guys,
        walking men, walking ones, footsloggers, people on foot, guys walking, ones walking, those walking, ones on foot
    """,
    (Word.GROUP, "3"): """
        class 3, class iii, class three, class 3s, class iiis, leaders, champions, big guns, best heroes, big heroes,
        strongest heroes, heavy hitters, top heroes, great heroes, big guys, strong ones, big names, best fighters,
        strongest, big hitters, big boys, heavies, best men, strong heroes, stars, big four, main heroes, major heroes,
        best guys, best guy, best man, best hero, best fighter, elite, top guys, strongest guys, strong guys
    """,
    (Word.GROUP, "2"): "class 2, class ii, class two, class 2s, class iis",
    (Word.GROUP, "1"): """
        class 1, class i, class one, class 1s, class is, weak ones, weaklings, small fry, minor heroes, weaker heroes,
        weak heroes, lesser heroes, little guys, weaker ones, weakest heroes, rank and file, weak guys, weak units,
        small guys, weakest ones, cannon fodder, grunts, minnows, nobodies, rabble
    """,
    (Word.CONDITION, "wound"): "wounded, wound, wounds, wounding, injured",
    (Word.CONDITION, "panic"): "panicked, panic, panics, panicking, scared, frightened, terrified",
    (Word.CONDITION, "stun"): "stunned, stun, stuns",
    (Word.CONDITION, "hurt"): "hurt, hurts, casualties",
    (Word.CONDITION, "kill"): """
        dead, killed, slain, death, deaths, killing blow, fatal, lethal, about to die, drops dead
    """,
    (Word.CONDITION, "threatened"): "threatened, threatens, attacked, in danger, in trouble, under attack, comes near",
    (Word.STAY, ""): """
        where he is, where they are, where you are, where it is, where we are, where she is, in place, as he is,
        as they are, as is, nothing, let them come, let them come to us, let him come to us, let him come to me,
        where he stands, on the spot, from here, from where you are, from where he is, from where he stands
    """,
    (Word.WAY, "forward"): "forward, forwards, fwd, ahead, onward, onwards, upfield",
    (Word.WAY, "back"): """
        back, backward, backwards, away, out of there, out of here, out of danger, out of range, out of reach,
        out of the way, out of trouble, out of the fight, out of harm way, clear, out of the fighting, out of it,
        out of harms way, out of combat, rearward, out of contact, out of, well away, well back, well clear
    """,
    (Word.WAY, "home"): """
        home, safety, off the field, off the board, off the map, off the battlefield, back home, safe, somewhere safe,
        base, off the plain, our lines, burial, to recover, homeward, homewards
    """,
    (Word.WAY, "north"): "north, northward, northwards",
    (Word.WAY, "south"): "south, southward, southwards, downwards",
    (Word.WAY, "left"): "left, west, westward, westwards, leftwards",
    (Word.WAY, "right"): "right, east, eastward, eastwards, rightwards",
    (Word.BESIDE, "next to"): """
        next to, beside, adjacent, alongside, either side of, each side of, both sides of, between, side by side,
        right next to, right beside, in contact with, into contact with
    """,
    (Word.BESIDE, "toward"): """
        toward, towards, near, nearer, close to, closer, in the direction of, in direction of, in range of,
        into range of, into range, within range of, nearby, in the area of, vicinity
    """,
    (Word.BESIDE, "behind"): "behind, right behind, in back of, inside, one row behind, a row behind",
    (Word.BESIDE, "in front"): "in front of, ahead of, right in front of, outside",
    (Word.BESIDE, "facing"): "opposite, right opposite, across from",
    (Word.BESIDE, "left"): "left of, west of",
    (Word.BESIDE, "right"): "right of, east of",
    (Word.PLACE, "wall"): "wall, walls, sea wall, rampart, ramparts, battlements, palisade",
    (Word.PLACE, "gate"): "gate, gates",
    (Word.PLACE, "ships"): """
        ships, ship, boats, fleet, beach, nearest ship, closest ship, boat, shore, black ships, longships, greek ships
    """,
    (Word.PLACE, "camp"): "camp, tents, huts",
    (Word.PLACE, "troy"): "troy, city, ilium, town, castle",
    (Word.PLACE, "middle"): "middle, centre, center, central, centrally, dead centre, dead center, mid",
    (Word.PLACE, "left"): "left flank, left wing, left side, west flank, west side",
    (Word.PLACE, "right"): """
        right flank, right wing, right side, east flank, east side
    """,
    (Word.PLACE, "far left"): "far left, left edge, left end, left corner, extreme left",
    (Word.PLACE, "far right"): "far right, right edge, right end, right corner, extreme right",
    (Word.ZEUS, ""): "zeus, call on zeus, call in zeus, call down zeus, call zeus, invoke zeus, lightning, thunderbolt",
    (Word.APOLLO, ""): "with apollo, with apollo help, with the help of apollo, using apollo, with apollo aid",
    (Word.PLACE, "last row"): "back row, last row, very back",
    (Word.PLACE, "flanks"): "flanks, wings, corner, corners, sides, both sides, each flank, each wing, either flank",
    (Word.PLACE, "front"): """
        front, front line, front row, front rank, first row, first line, first rank, frontline, van, line g, line t,
        g line, t line, vanguard, up front, the action, the fighting, the fight, the fray, the battle, front lines
    """,
    (Word.PLACE, "second"): "second row, second line, second rank, 2nd row, 2nd line, 2nd rank",
    (Word.PLACE, "third"): "third row, third line, third rank, 3rd row",
    (Word.PLACE, "rear"): """
        rear, back line, back rank, in reserve, at the back, way back, out back
    """,
    (Word.ANY_FOE, ""): """
        nearest, closest, weakest, easiest, whoever, whomever, whichever, whatever, enemy, enemies, foe, foes, in range,
        in reach, within reach, within range, someone, somebody, something, anything, at will, whoever is, best odds,
        whoever he can, whoever they can, best target, whatever is, whichever is, he can reach, they can reach,
        next to him, next to them, opponent,
        they are next to, he is next to, anyone in reach, anyone in range, anyone he can, anyone they can,
        next to you, in contact, adjacent enemy, adjacent enemies, whoever he is, whoever you can, nearest enemy,
        in front of him, in front of them, most likely, best chance, target of opportunity, targets of opportunity,
        anyone nearby, anyone adjacent, anyone near, whoever is closest, whoever is nearest, enemies near, an enemy near
    """,
    (Word.MOUNT, "foot"): """
        out of his chariot, out of the chariot,
        on foot, afoot, no chariot, without a chariot, without chariot, without chariots, dismounted
    """,
    (Word.MOUNT, "chariot"): """
        chariot, mounted, in chariots, with chariots, on chariots, their chariots, wheels, a ride
    """,
    (Word.VIA, ""): "via, through, by way of, thru",
    (Word.FROM, ""): "from",
    (Small.BECAUSE, ""): """
        to calm down, and calm down, to close the gap, to fill the gap, to plug the gap, to wound him, as a bodyguard,
        as his bodyguard, to get him out, he is an old man, where he is safe,
        where he will be safe, to guard the flank, to hold the flank, to cover the flank, to unstack them, to unstack
    """,
    (Small.THEN, ""): "from there",
    (Small.HIM, ""): "her",
    (Small.CANCEL, ""): "call off, drop all, cancel all, abort, skip the part",
    (Word.TIMES, "1"): "once, x1, one time, 1 time, one blow, one attack",
    (Word.TIMES, "2"): "twice, x2, two times, 2 times, two attacks",
    (Word.TIMES, "3"): "thrice, x3, three times, 3 times, three attacks",
    (Word.UNTIL, ""): "until, till, til",
    (Word.ODDS, ""): "odds",
    (Word.AS_BEFORE, ""): """
        as last time, as before, like last time, like before, as last battle, as the last battle, as in the last battle,
        as the previous battle, as previous, last setup, last set up, previous setup, previous set up, same setup,
        same set up, same formation, same deployment, same positions, same again, as the last one, same lineup
    """,
    (Word.GOD, "strength"): """
        strength, strength and courage, courage, s and c, str, strength boost, courage boost, s c, +1 counter, the +1
    """,
    (Word.GOD, "god fights"): "god fights, a god fights, god fight, a god fight, agf, gf",
    (Word.GOD, "helpless"): "helpless, render helpless, render an enemy helpless, enemy helpless",
    (Word.GOD, "stop"): "stop weapon, stop weapons",
    (Word.GOD, "mist"): "invisible",
    (Word.GOD, "unmist"): "unmist, lift the mist, lift mist",
    (Word.GOD, "rescue body"): "rescue a slain hero, rescue slain hero, rescue slain, slain hero, body rescue",
    (Word.BODY, ""): """
        body, bodies, corpse, corpses, armour, armor, spoils, our dead, the dead, the fallen, carcass, dead guy,
        dead bloke
    """,
    (Word.HABIT, "pursue"): "pursuit, pursuits, advance after combat",
    (Word.TOPIC, "gods"): """
        god, gods, god counter, god counters, god card, god cards, counters, cards, a counter, counter, chit, chits,
        token, tokens, card
    """,
    (Word.TOPIC, "critical"): "important, critical, serious, crucial, big decisions, matters",
    (Word.RESERVES, ""): "reserves, reserve, replacements, replacement, reinforcements",
    (Small.FILLER, ""): """
        hex, hexes, fields, space, spaces, square, squares, spot, gap, steps, paces, rows, hero, give, gives, play,
        plays, cast, spend, render, make, makes, setup, formation, places, positions, side, empty, own, down, round,
        business, the heel, every, another, more, about, happens, happen, ever, free, my man, much, line, can,
        as many times as he can, with everything, with everything he has, with all his might, to the death, battle,
        field, plain, area, zone, direction, bound, blow, blows, sword, hand to hand, in melee, job, off him, long,
        stack of, in a line, in one line, in one long line, one long line, abreast, evenly, the guy, out of his misery,
        for good, once and for all, properly, row, through the gap, no hand to hand, best odds on, bonus,
        at all, waste, with anyone, with anybody, he has best odds on, ask the gods, ask a god, after all,
        the other side, like the others, like the rest, spare, hexagon, people, ppl, folks, spots,
        extra, at those odds, at these odds, for the present, no fallback, no backup,
        in line, as far as he needs to, as far as he needs, as far as needed, as far as necessary, if need be
    """,
}
_EPITHETS = {
    "eurypylusofmysia": "mysian",
    "aeneas": "eneas, enea, enee",
    "penthesilea": "amazon, amazon queen, amazon lady, amazon woman",
    "ajax": "telamonian ajax, ajax son of telamon, greater ajax, great ajax, ajax major, ajax 1, ajax telamon",
    "ajaxthelesser": """
        the lesser ajax, oilean ajax, oileus, ajax son of oileus, locrian ajax, ajax the locrian, ajax of locris,
        ajax minor, small ajax, ajax 2, ajax ii, ajax the less, ajax the little, the other ajax, other ajax, the lesser,
        ajax oileus, ajax the lessor, ajax jr, smaller ajax, ajax the small, second ajax, ajax junior, ajax l
    """,
}
SHORTEST_PREFIX = 4


@lru_cache(maxsize=8)
def lexicon_for(components: Components, side: Side) -> tuple[Lexicon, Names]:
    lexicon = Lexicon()
    for (kind, value), verbs in _VERBS.items():
        lexicon.add_verbs(kind, value, verbs)
    for (other, value), words in _OTHERS.items():
        lexicon.add(other, value, words, slips=other != Small.FILLER)
    lexicon.add(Word.GROUP, "all", f"{side.value}, {side.value[:-1]} army")
    lexicon.add(Word.ANY_FOE, "", f"{side.enemy.value}, {side.enemy.value[:-1]}")
    spellings = {card.id: (card.name, *card.spellings) for card in components.cards.values()}
    for id, names in spellings.items():
        epithets = _EPITHETS.get(components.cards[id].name.lower().replace(" ", ""), "")
        lexicon.add(Word.FRIEND, id, ", ".join((*names, epithets)))
    return lexicon, Names("hero", spellings, SHORTEST_PREFIX)
