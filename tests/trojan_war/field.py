"""Small positions with scripted dice, on a map, roster and table of the tests' own.

Row 1 has a ship in each even column, row 3 is the Sea Wall, row 6 line G and row 12 line T.
Troy's wall runs along row 15 and down both sides, with Troy in rows 16 and 17.
The neighbours of 0508 are 0408, 0608, 0507, 0607, 0509 and 0609.
"""

from functools import cache

from pbem.engine.orders import Sheet
from pbem.engine.turn import load, play_turn, save
from pbem.kit.setups import make_setup
from pbem.testing import scripted_table
from pbem_trojan_war import TrojanWar
from pbem_trojan_war.rules.box.terms import Condition, God, Side, Where
from pbem_trojan_war.rules.position.events import Blow, Scored, Skipped
from pbem_trojan_war.rules.position.state import Stage

GREEKS, TROJANS = Side.GREEKS, Side.TROJANS
NORMAL, STUNNED, PANICKED, WOUNDED, KILLED = Condition

# On this table the die alone gives the result, so a script says what it means.
MISS, CHARIOT, STUN, PANIC, WOUND, KILL = range(1, 7)
TABLE = "roll," + ",".join(map(str, range(-5, 8))) + "\n"
TABLE += "".join(f"{roll}{f',{result}' * 13}\n" for roll, result in enumerate("MCSPWK", 1))

COUNTERS = "counter,number\n" + "".join(f"{god},3\n" for god in God) + "Chariot movement,12\n"

# name, kind, class, attack, defence, move, bow, spellings
_GREEKS = """Achilles,*,3,10,9,9; Patroclus,*,3,7,7,7; Neoptolemus,*,3,9,8,8; Philoctetes,*,2,5,6,5,8;
Agamemnon,,3,7,7,6,,Aga; Diomedes,,3,8,7,7,,Dio; Odysseus,,3,6,7,7,,Ulysses; Ajax,,3,8,9,6,,Aias;
Ajax the Lesser,,2,6,6,8,,Ajax2; Antilochus,,2,6,5,8; Eurypylus,,2,6,5,6,,Eurypylus the Greek; Podarces,,1,5,5,6;
Nireus,,1,3,1,6; Penelos,,1,5,5,6; Menelaus,,2,6,7,6; Sinon,,1,4,4,6; Teucer,,2,4,5,6,6; Thoas,,1,5,5,6"""
_TROJANS = """Pandarus,*,2,4,5,6,7; Penthesilea,*,3,8,7,8; Memnon,*,3,9,8,7; Eurypylus of Mysia,*,3,9,8,7,,Eurypylus;
Hector,,3,9,8,8; Paris,,2,5,5,7,7; Sarpedon,,3,8,7,7; Glaucus,,2,7,6,6; Asteropaeus,,2,7,6,6; Deiphobus,,2,7,7,7;
Helenus,,2,5,5,6,5; Acamas,,2,6,6,6; Pirus,,1,5,4,6; Aeneas,,3,8,8,7; Asius,,1,5,5,6; Coon,,1,5,5,6"""
GREEK_RESERVES = [f"gr{letter}" for letter in "abcdefghijklm"]
TROJAN_RESERVES = [f"tr{letter}" for letter in "abcdefghijklm"]

HEROES = "side,name,kind,class,attack,defence,move,bow,spellings\n"
for _side, _named, _reserves in ((GREEKS, _GREEKS, GREEK_RESERVES), (TROJANS, _TROJANS, TROJAN_RESERVES)):
    HEROES += "".join(f"{_side},{row.strip()}\n" for row in _named.split(";"))
    HEROES += "".join(f"{_side},{id.title()},R,1,4,4,6\n" for id in _reserves)


def map_file(width=14):
    inside = "..X" + "I" * (width - 6) + "X.."
    rows = ["CS" * (width // 2), "C" * width, "W" * width, *["." * width] * 2, "G" * width, *["." * width] * 5]
    rows += ["T" * width, *["." * width] * 2, ".." + "X" * (width - 4) + "..", inside, inside]
    head = "row," + ",".join(map(str, range(1, width + 1))) + "\n"
    return head + "".join(f"{number},{','.join(row)}\n" for number, row in enumerate(rows, 1))


FILES = {"map": map_file(), "heroes": HEROES, "combat": TABLE, "counters": COUNTERS}


@cache
def ruleset(scenario="1", shipped=(), edition=None):
    """`shipped` names the files for which the game's own are used."""
    files = {name: text for name, text in FILES.items() if name not in shipped}
    return TrojanWar(make_setup(TrojanWar.spec, options={"scenario": str(scenario)}, files=files, edition=edition))


def _lines(text):
    return [line.strip() for line in text.replace("\n", ";").split(";") if line.strip()]


class Game:
    """`position` is like "ajax 0508 chariot stunned; hector 0509". Without one, the game waits for its set-up."""

    def __init__(self, position=None, scenario=1, side=GREEKS, turn=2, rules=None, **hands):
        self.rules = rules or ruleset(scenario)
        self.table = scripted_table()
        self.state = self.rules.start(self.table)
        self.standing = {GREEKS: [], TROJANS: []}
        if position is not None:
            self.arrange(position, side, turn, **hands)

    def arrange(self, position, side=GREEKS, turn=2, **hands):
        """Those not named are off the map."""
        state = self.state
        state.stage, state.side, state.game_turn = Stage.TURN, side, turn
        for hero in state.heroes.values():
            if hero.where in (Where.MUSTERED, Where.MAP):
                hero.where, hero.hex = Where.ABSENT if hero.alive else Where.REMOVED, 0
        for owner, army in state.armies.items():
            army.hand = sorted(hands.get(owner.value, ()))
            army.held, army.chariots = len(army.hand), []
        for id, hex, *words in map(str.split, _lines(position)):
            hero = state.heroes[id]
            hero.where, hero.hex = Where.MAP, int(hex)
            for word in map(str.upper, words):
                if word == "CHARIOT":
                    state.armies[hero.side].chariots.append(hero.hex)
                elif word in God.__members__:
                    hero.gods += (God[word],)
                else:
                    hero.condition = Condition[word]
        return self

    def __getitem__(self, id):
        return self.state.heroes[id]

    def army(self, side):
        return self.state.armies[side]

    @property
    def view(self):
        return self.rules.view(self.state, self.state.side)

    @property
    def battle(self):
        return self.view.battle()

    def read(self, text, side=None):
        view = self.rules.view(self.state, side or self.state.side)
        return [line.text for typed in _lines(text) for line in self.rules.read(view, typed)]

    def stand(self, side, text):
        self.standing[side] += self.read(text, side)
        return self

    def preview(self, orders):
        view = self.view
        return self.rules.preview(view, self.rules.parse(view, self.read(orders), self.standing[view.side]))

    def fault(self, orders):
        """The reason and fix for the one faulty line."""
        (fault,) = self.preview(orders).faults
        return f"{fault.reason} {fault.fix}"

    def play(self, orders="", *dice, then=1, replies=None):
        """After the scripted dice, every die is a 1: a Miss, and a failed rally."""
        sheets = {side.value: Sheet((), tuple(lines)) for side, lines in self.standing.items()}
        sheets[self.state.side.value] = Sheet(tuple(self.read(orders)), tuple(self.standing[self.state.side]))
        self.table = scripted_table(*dice, then=then, replies=replies)
        self.state = load(self.rules, play_turn(self.rules, save(self.state), sheets, self.table))
        assert len(self.table.rolls) >= len(dice), "a scripted die was not rolled"
        assert not self.rules.audit(self.state)
        return self

    def events(self, kind):
        return [entry.event for entry in self.table.entries if isinstance(entry.event, kind)]

    @property
    def blows(self):
        return [(blow.attacker, blow.defender) for blow in self.events(Blow)]

    @property
    def skipped(self):
        return [event.reason for event in self.events(Skipped)]

    def scored(self, side, *deeds):
        """In the turn just played."""
        return sum(event.halves for event in self.events(Scored) if event.side is side and event.deed in deeds) / 2

    @property
    def outcome(self):
        return self.rules.status(self.state).outcome
