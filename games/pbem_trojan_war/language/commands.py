"""Orders that begin with their verb."""

from collections.abc import Callable

from msgspec.structs import replace

from pbem.engine import OrderError
from pbem.kit.grammar import Grammar
from pbem_trojan_war.language.habits import read_when
from pbem_trojan_war.language.phrase import NOBODY, Phrase
from pbem_trojan_war.rules.box.terms import Condition, God, Result, Side, illegal
from pbem_trojan_war.rules.position.orders import (
    Ask,
    Attack,
    Drive,
    Enter,
    Helpless,
    Horse,
    Order,
    Palladium,
    Pause,
    Place,
    PlaceChariots,
    Play,
    Policy,
    RallyOrder,
    Reserves,
    Strike,
    Swap,
    Test,
    Thief,
    Topic,
    Trigger,
    When,
    ZeusNow,
)
from pbem_trojan_war.rules.scenarios.hero_rules import ACHILLES, PARIS

COMMANDS: Grammar[Callable[[Phrase, str], list[Order]]] = Grammar()
"""Each reader is given its verb."""

GODS = {
    "heal": God.HEAL,
    "strength": God.STRENGTH,
    "strength and courage": God.STRENGTH,
    "strength courage": God.STRENGTH,
    "s c": God.STRENGTH,
    "god fights": God.FIGHTS,
    "a god fights": God.FIGHTS,
    "fights": God.FIGHTS,
    "stop": God.STOP,
    "stop weapon": God.STOP,
    "mist": God.MIST,
    "unmist": God.MIST,
    "rescue": God.RESCUE,
    "rescue a hero": God.RESCUE,
}
_WAYS = (Topic.REFUGE, Topic.RETREAT_ON_FOOT, Topic.RETREAT_VIA, Topic.PURSUE_ON_FOOT)
ASKABLE = tuple(topic for topic in Topic if topic not in (Topic.ENGAGE, Topic.PAUSE, *_WAYS))
_RESULTS = {result.name.lower(): result for result in reversed(Result) if result is not Result.MISS}
_AFTER_COMBAT = ("after combat", "after attacks")


@COMMANDS.order(
    ("chariot",),
    "chariot HEX to HEX",
    "Move an empty chariot.",
    "chariot 1005 to 1208",
    "chariot 0906 to 0910 via 0808",
)
def _chariot(phrase: Phrase, verb: str) -> list[Order]:
    phrase.take("at", "from", "in")
    start = phrase.hex()
    phrase.take("to")
    end = phrase.hex()
    return [Drive(start, end, tuple(phrase.hexes()) if phrase.take("via") else ())]


@COMMANDS.order(
    ("pause",), "pause", "Between attack lines: see how things stand, then go on, stop or write new attacks.", "pause"
)
def _pause(phrase: Phrase, verb: str) -> list[Order]:
    return [Pause()]


@COMMANDS.order(
    tuple(GODS),
    "heal | strength | god fights | stop | mist | unmist | rescue HERO",
    'Play a god counter before your attacks. "heal nobody" takes it back.',
    "heal Menelaus",
    "strength Diomedes",
    "god fights Ajax",
    "rescue Nireus",
)
@COMMANDS.order(
    (),
    "COUNTER HERO if threatened [by FOE] | safe | hurt | panicked | wounded",
    'Play it in the enemy\'s Combat Phase; the first written goes first. "heal HERO before rally" acts before your '
    'rally dice. "never" cancels.',
    "stop Ajax if threatened by Hector",
    "rescue Ajax if wounded",
    "heal Ajax before rally",
    "stop Ajax never",
    standing=True,
)
def _god(phrase: Phrase, verb: str) -> list[Order]:
    return read_god(phrase, verb)


def read_god(phrase: Phrase, verb: str, heroes: list[str] | None = None, after_combat: bool = False) -> list[Order]:
    god, lift = GODS[verb], verb == "unmist"
    if heroes is None:
        phrase.take("on", "for", "to")
        heroes = [""] if phrase.take(*NOBODY) else phrase.friends()
    if not heroes[0]:
        return [Play(god, "", lift=lift)]
    if phrase.take("never"):
        return [Trigger(god, hero, None, lift) for hero in heroes]
    after_combat = after_combat or bool(phrase.take(*_AFTER_COMBAT))
    early = god is God.HEAL and phrase.take("before rally")
    test = phrase.test() if phrase.take("if", "when") else Test(Condition.STUNNED) if early else None
    if after_combat or phrase.take(*_AFTER_COMBAT):
        if god is God.HEAL:
            raise illegal("Heal is played in your Rally Phase.", 'Write "heal" and the name alone.')
        return [Play(god, hero, True, test or Test(), lift) for hero in heroes]
    if test:
        return [Trigger(god, hero, test, lift) for hero in heroes]
    slain = {hero for hero in heroes if god is God.RESCUE and not phrase.view.state.heroes[hero].alive}
    return [Play(God.RESCUE_SLAIN if hero in slain else god, hero, lift=lift) for hero in heroes]


@COMMANDS.order(
    _AFTER_COMBAT,
    "after combat COUNTER HERO [if hurt]",
    "Play it after your attacks.",
    "after combat mist Ajax if hurt",
)
def _after_combat(phrase: Phrase, verb: str) -> list[Order]:
    phrase.skip(",", "play")
    if phrase.take("helpless"):
        return _helpless(phrase, verb)
    if phrase.take("rescue body"):
        return [Play(God.RESCUE_SLAIN, phrase.friend(), after_combat=True)]
    god = phrase.take(*sorted(GODS, key=len, reverse=True)) or phrase.expect("mist", "stop", "rescue", "strength")
    return read_god(phrase, god, after_combat=True)


@COMMANDS.order(
    ("between attacks",),
    "between attacks COUNTER HERO [if hurt]",
    "Among your attack lines: play it when those above have been made.",
    "between attacks strength Ajax",
)
def _between_attacks(phrase: Phrase, verb: str) -> list[Order]:
    orders = _after_combat(phrase, verb)
    plays = [order for order in orders if isinstance(order, Play)]
    if len(plays) < len(orders):
        raise illegal("That can't be played between attacks.", f'Leave out "{verb}".')
    return [replace(play, after_combat=False, between_attacks=bool(play.hero)) for play in plays]


@COMMANDS.order(
    ("rally order",),
    "rally order HEROES | best",
    "Who rolls to rally first. Unordered, those who could help others do.",
    "rally order Ajax, Nestor",
    standing=True,
)
def _rally_order(phrase: Phrase, verb: str) -> list[Order]:
    return [RallyOrder(() if phrase.take("best") else tuple(phrase.friends()))]


@COMMANDS.order(
    ("helpless", "render helpless", "render an enemy helpless", "reh"),
    "helpless FOE [if panicked] [else FOE]",
    "Render an Enemy Helpless, when your attacks are over.",
    "helpless Hector if panicked else Aeneas",
)
def _helpless(phrase: Phrase, verb: str) -> list[Order]:
    phrase.take("on")
    targets: list[tuple[str, Test]] = []
    if phrase.take(*NOBODY):
        return [Helpless(())]
    while not targets or phrase.take("else", "or", ", else"):
        targets.append((phrase.foe(), phrase.test() if phrase.take("if") else Test()))
    return [Helpless(tuple(targets))]


@COMMANDS.order(
    ("deflect", "deflect weapon"),
    "deflect kill | wound | panic | stun | never [on WHO]",
    "Spend Deflect Weapon on that result or worse. Unordered, it saves a Class III hero from death.",
    "deflect kill on Diomedes, Ajax",
    "deflect never",
    standing=True,
)
def _deflect(phrase: Phrase, verb: str) -> list[Order]:
    phrase.take("a", "any")
    named = phrase.sees("on", "for") or phrase.at_hero()
    word = "kill" if named else (phrase.take("kills", "wounds") or phrase.expect(*_RESULTS, "never")).removesuffix("s")
    whom = phrase.whom() if phrase.take("on", "for") or phrase.at_hero() else [""]
    if word == "never" or (named and phrase.take("never")):
        return [Policy(Topic.DEFLECT, When.NEVER, who) for who in whom]
    return [Policy(Topic.DEFLECT, When.IF, who, _RESULTS[word].value) for who in whom]


@COMMANDS.order(
    ("rescue body", "rescue bodies", "rescue slain", "rescue a slain hero"),
    "rescue body [WHO] if capture | never",
    "Spend Rescue a Slain Hero one step before capture. Unordered, for Class III. With only a name, play it now.",
    "rescue body Ajax if capture",
    "rescue body never",
    standing=True,
)
def _rescue_body(phrase: Phrase, verb: str) -> list[Order]:
    phrase.take("of", "on")
    if phrase.take(*NOBODY):
        return [Play(God.RESCUE_SLAIN, "")]
    whom: list[str | int] = [""] if phrase.sees("if", "never", "always") else phrase.whom()
    if not phrase and all(who and isinstance(who, str) for who in whom):
        return [Play(God.RESCUE_SLAIN, str(who)) for who in whom]
    when = When.ALWAYS if phrase.take("if") and phrase.expect("capture", "captured") else read_when(phrase)
    return [Policy(Topic.BODIES, when, who) for who in whom]


@COMMANDS.order(
    ("enter",),
    "enter HERO [HEX | later]",
    "Where a latecomer, a rescued hero or a replacement comes on in this turn. Unordered, at the safest hex.",
    "enter Ajax 0801",
    "enter Ajax later",
)
def _enter(phrase: Phrase, verb: str) -> list[Order]:
    return read_entry(phrase, phrase.friends())


def read_entry(phrase: Phrase, heroes: list[str]) -> list[Order]:
    wait = bool(phrase.take("later", "wait"))
    hex = phrase.hex() if not wait and (phrase.take("at", "on", "in") or phrase.at_hex()) else 0
    return [Enter(hero, hex, wait) for hero in heroes]


@COMMANDS.order(
    ("reserves", "reserve", "replacements"),
    "reserves best | HEROES [near HEX] | hold",
    "Which replacements come first, and where. Unordered, the best come at once.",
    "reserves Epeius, Diores near 0801",
    "reserves hold",
    standing=True,
)
def _reserves(phrase: Phrase, verb: str) -> list[Order]:
    if phrase.take("hold", "wait"):
        return [Reserves(hold=True)]
    heroes = () if phrase.take("best") or phrase.sees("near", "at") else tuple(phrase.friends())
    return [Reserves(heroes, phrase.hex() if phrase.take("near", "at") else 0)]


@COMMANDS.order(
    ("ask", "ask me"),
    "ask never | critical | all | TOPICS | HEROES",
    f"Stop the turn and put those choices to you. The topics: {', '.join(ASKABLE)}.",
    "ask critical",
    "ask deflect, retreat, Ajax",
    "ask never",
    standing=True,
)
def _ask(phrase: Phrase, verb: str) -> list[Order]:
    if phrase.take("never", "nothing", "off"):
        return [Ask()]
    words: list[str] = []
    heroes: list[str] = []
    known = ("critical", "all", "everything", "always", *ASKABLE, *(f"{topic}s" for topic in ASKABLE))
    while phrase or not (words or heroes):
        phrase.skip(",", "and", "about")
        if phrase.at_hero() or (not phrase.sees(*known) and phrase.at_misspelt_hero()):
            heroes.append(phrase.friend())
        else:
            words.append(phrase.take(*known) or phrase.expect("critical", "all", "never", *ASKABLE))
        phrase.skip(",", "please")
    everything = not {"all", "everything", "always"}.isdisjoint(words)
    topics = tuple(topic for topic in ASKABLE if everything or topic in words or f"{topic}s" in words)
    return [Ask("critical" in words, topics, tuple(dict.fromkeys(heroes)))]


@COMMANDS.order(
    ("place", "deploy", "put"),
    "place HERO [near] HEX [chariot | on foot]",
    "Set-up. Heroes that you leave out take stock places, and the best of them take the chariots left. Or say where: "
    '"archers on the wall", "Teucer behind Ajax", "Nestor on the left flank", "swap Ajax and Teucer".',
    "place Ajax 1204 chariot",
    "place 2 chariots 0903",
)
def _place(phrase: Phrase, verb: str) -> list[Order]:
    count = (
        phrase.number("a number of chariots", 1, 15)
        if phrase.peek(1).startswith("chariot") and phrase.peek().isdigit()
        else 1
    )
    if phrase.take("chariots", "chariot", "a chariot"):
        phrase.take("at", "on", "in")
        return [PlaceChariots(phrase.hex(), count)]
    return read_place(phrase, phrase.friends())


def read_place(phrase: Phrase, heroes: list[str]) -> list[Order]:
    near = phrase.take("near", "at", "on", "in", "to") == "near"
    hex = phrase.hex()
    phrase.skip(",", "with", "in", "on", "by", "a")
    mount = phrase.take("chariot", "foot", "no chariot")
    return [Place(hero, hex, mount == "chariot" if mount else None, near) for hero in heroes]


@COMMANDS.order(
    ("field",),
    "field HERO for HERO",
    "Set-up: take one replacement hero instead of another.",
    "field Epeius for Diores",
)
def _field(phrase: Phrase, verb: str) -> list[Order]:
    hero = phrase.friend()
    phrase.expect("for", "instead of")
    return [Swap(hero, phrase.friend())]


@COMMANDS.order(
    ("zeus",),
    "zeus now | if N panicked | never",
    'Trojans, scenario 2 and campaign: stop Panicked Greeks rallying for two turns. All but "now" are standing.',
    "zeus now",
    "zeus if 3 panicked",
)
def _zeus(phrase: Phrase, verb: str) -> list[Order]:
    if not phrase:
        fix = 'Write "zeus now", or "zeus if 3 panicked" to wait for the moment.'
        raise OrderError("The order doesn't say when.", fix)
    word = phrase.expect("now", "if", "never")
    if word != "if":
        return [ZeusNow() if word == "now" else Policy(Topic.ZEUS, When.NEVER)]
    level = phrase.number("a number of Greeks", 1, 99)
    phrase.skip("or more", "greeks", "are", "panicked", "panic")
    return [Policy(Topic.ZEUS, When.IF, level=level)]


@COMMANDS.order(
    ("decree",),
    "decree always | never | if ahead",
    "Trojans, scenario 9 and campaign: roll for Zeus to end the battle when Greeks reach your wall.",
    "decree if ahead",
    standing=True,
)
def _decree(phrase: Phrase, verb: str) -> list[Order]:
    return [Policy(Topic.DECREE, When.IF if phrase.take("if") and phrase.expect("ahead") else read_when(phrase))]


@COMMANDS.order(
    ("apollo",), "apollo", 'Trojans, scenario 6 and campaign: short for "Paris shoot Achilles with Apollo".', "apollo"
)
def _apollo(phrase: Phrase, verb: str) -> list[Order]:
    if phrase.side is not Side.TROJANS:
        raise illegal("Apollo aids only Paris.")
    return [Attack(PARIS, (Strike((ACHILLES,), bow=True, apollo=True),))]


@COMMANDS.order(
    ("palladium",),
    "palladium HERO",
    "Greeks, campaign, with the set-up: send a Class III hero to steal it.",
    "palladium Odysseus",
)
@COMMANDS.order(
    (),
    "palladium HERO always | never",
    "Greeks, campaign: he tries before every battle that allows it, and before either side sets up.",
    "palladium Odysseus always",
    standing=True,
)
def _palladium(phrase: Phrase, verb: str) -> list[Order]:
    if phrase.take("never"):
        return [Thief()]
    hero = "" if phrase.take(*NOBODY, "no") else phrase.friend()
    if phrase.take("never"):
        return [Thief()]
    if not (hero and phrase.take("always")):
        return [Palladium(hero)]
    if phrase.side is not Side.GREEKS or phrase.view.components.cards[hero].rank < 3:
        raise illegal("Only a Greek hero of Class III can go for the Palladium.")
    return [Thief(hero)]


@COMMANDS.order(
    ("horse",),
    "horse yes | no | HEROES",
    "Greeks, campaign: whether to fight a twelfth battle (standing), and with its set-up who hides in the Horse.",
    "horse no",
    "horse Diomedes, Odysseus",
)
def _horse(phrase: Phrase, verb: str) -> list[Order]:
    if phrase.sees("yes", "no"):
        return [Policy(Topic.HORSE, read_when(phrase))]
    return [Horse(() if phrase.take(*NOBODY) else tuple(phrase.friends()))]
