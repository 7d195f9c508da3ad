"""Puts games that the computer plays into a store, as a host would, and archives them."""

import itertools
from pathlib import Path

from msgspec import Raw
from msgspec.structs import replace

from pbem.engine import Item, Section, Setup, Status
from pbem.engine.dice import Chain
from pbem.engine.selfplay import self_play
from pbem.engine.turn import play_turn, save, table_for
from pbem.reports.archive import update_archive
from pbem.store.database import Store
from pbem.store.records import DAY, Game, Person, Phase, Place, Play, SavedEntry, Timing, Turn

COMMANDS = (Section("Words for every game", (Item("ok", ("Plays what was offered.",)),)),)
START = 1_800_000_000
FIRST_RELEASE = Path(__file__).parent / "archive-0.1.0.zip"
"""What that release wrote for the game of `Hosting.new()`."""


def played(sheets, table):
    entries = [SavedEntry(Raw(save(entry.event)), entry.only_for) for entry in table.entries]
    return Play(sheets=sheets, answers=table.answers, rolls=table.rolls, draws=table.draws, entries=entries)


class Hosting:
    def __init__(self, home):
        self.store = Store(home / "pbem.db")
        self.folder = home / "archive"
        self.cache = home / "cache"
        self._steps = {}

    def new(self, name="derby", turns=2, laps=5, ruleset="race", setup=None, **fields):
        """With `turns` None, the game is still forming."""
        store = self.store
        id = store.keep_setup(setup or Setup(("red", "white"), {"laps": str(laps)}, {}))
        rules = store.ruleset(ruleset, id)
        ann = store.people.put(Person(address="ann@example.org", name="Ann"))
        for seat, person in zip(rules.setup.seats, (ann.id, None, None, None), strict=False):
            store.places.put(Place(game=name, seat=seat, person=person))
        common = {"timing": Timing(), "created": START, "phase": Phase.FORMING, "archive_from": 0}
        store.games.put(Game(name=name, ruleset=ruleset, setup=id, chains=[Chain.from_text(name)], **common | fields))
        self._steps[name] = self_play(rules, name)
        if turns is not None:
            self.play(name, turns + 1)

    def play(self, name="derby", turns=1):
        game = self.store.games.get(name)
        for step in itertools.islice(self._steps[name], turns):
            before = game.status if step.turn else Status("The start", chapter=step.status.chapter)
            turn = Turn(
                game=name, number=step.turn, played=START + step.turn * DAY, label=before.label, chapter=before.chapter,
                version=1, setup=game.setup, chain=0, status=step.status, play=played(step.sheets, step.table),
                state=step.saved,
            )  # fmt: skip
            self.store.turns.put(turn)
            game.turn, game.status, game.outcome = step.turn, step.status, step.status.outcome
            game.phase = Phase.OVER if game.outcome else Phase.RUNNING
            if game.archive_from is None:
                game.archive_from = step.turn
        self.store.games.put(game)

    def change(self, name="derby", **fields):
        game = self.store.games.get(name)
        for field, value in fields.items():
            setattr(game, field, value)
        self.store.games.put(game)

    def roll_back(self, to, name="derby"):
        self.store.turns.supersede(name, to + 1)
        chains = [*self.store.games.get(name).chains, Chain(b"n" * 32, to + 1)]
        status = self.store.turns.numbered(name, to).status
        self.change(name, turn=to, status=status, phase=Phase.RUNNING, outcome=None, chains=chains, archive_from=to + 1)

    def play_again(self, name="derby"):
        """The turn after a rollback, with the same orders and the new chain's dice."""
        game, turns = self.store.games.get(name), self.store.turns
        turn = turns.last(game=name, number=game.turn + 1)
        table = table_for(game.chains[-1], turn.number)
        rules = self.store.ruleset(game.ruleset, game.setup)
        state = play_turn(rules, turns.numbered(name, game.turn).state, turn.play.sheets, table)
        play = played(turn.play.sheets, table)
        turns.put(replace(turn, id=0, superseded=False, chain=len(game.chains) - 1, play=play, state=state))
        self.change(name, turn=turn.number)

    def update(self, everything=False):
        return update_archive(self.store, self.folder, self.cache, COMMANDS, everything)

    def read(self, file, name="derby"):
        return (self.folder / "games" / name / file).read_text("utf-8")

    def files(self):
        return {str(p.relative_to(self.folder)): p.read_bytes() for p in self.folder.rglob("*") if p.is_file()}
