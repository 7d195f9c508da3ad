"""One game's folder in the archive."""

import itertools
from collections.abc import Sequence

import msgspec

from pbem.engine import Section
from pbem.engine.dice import Chain
from pbem.engine.ruleset import lists_choices
from pbem.engine.turn import table_for
from pbem.kit.svg import FONT
from pbem.reports.archive import disclosure
from pbem.reports.archive.cards import card_for, side_name
from pbem.reports.archive.chart import score_chart
from pbem.reports.archive.figures import figures
from pbem.reports.archive.ledger import LAYOUT, LEDGER_FILE, Ledger
from pbem.reports.archive.luck import total
from pbem.reports.archive.orders import public_order_page
from pbem.reports.archive.record import public_record
from pbem.reports.archive.site import Site
from pbem.reports.archive.turns import TurnPages, board_of
from pbem.reports.files import read_json, write
from pbem.reports.links import DICE_FILE, DICE_PAGE, ORDERS_FILE, RECORD_FILE, game_path, turn_file
from pbem.reports.proof import Proof, TurnProof
from pbem.store.database import Store
from pbem.store.records import Game, Phase, Turn
from pbem.store.rows import Damaged


class GameFolder:
    def __init__(self, store: Store, site: Site, game: Game) -> None:
        self._store = store
        self._site = site
        self._game = game
        self._folder = site.folder / game_path(game.name)
        self._ruleset = store.ruleset(game.ruleset, game.setup)
        self._count = 0 if game.phase is Phase.FORMING else game.turn + 1
        self._pages = TurnPages(store, site, game, self._folder, self._render)
        self._turns: dict[int, Turn] = {}
        self.card = card_for(store, game, self._ruleset)

    def update(self, first: int, commands: Sequence[Section]) -> None:
        """Writes the turns from `first` on, and any before it that the folder lacks."""
        game = self._game
        ledger, proofs = self._kept(first)
        first = len(proofs)
        if first == 0:
            self._write_rules(commands)
        else:
            self._pages.relink(first - 1)
        if disclosure.is_open(game) and not ledger.open:
            proofs = [self._open(number, proof) for number, proof in enumerate(proofs)]
            ledger.open = True
        for number in range(first, self._count):
            written = self._pages.write(self._before(number), self._turn(number))
            ledger.milestones.append(written.milestone)
            proofs.append(msgspec.Raw(msgspec.json.encode(written.proof)))
            if number == game.turn:
                ledger.board = figures(self._site, board_of(written.page))
        proof = Proof(game.name, game.predictable, disclosure.chain_proofs(game), proofs)
        write(self._folder / DICE_FILE, msgspec.json.encode(proof))
        self._write_record()
        write(self._folder / LEDGER_FILE, msgspec.json.encode(ledger))
        self._write_overview(ledger, proof)
        self._remove_lost_turns()
        if self._site.linked and self._count and lists_choices(self._ruleset):
            page = public_order_page(self._store, self._site, self._ruleset, game, self._turn(game.turn))
            write(self._folder / ORDERS_FILE, page)

    def _kept(self, first: int) -> tuple[Ledger, list[msgspec.Raw]]:
        """The ledger and the dice of the turns whose pages still hold, but for secrets that may now be added."""
        fresh = Ledger(LAYOUT, disclosure.is_open(self._game), self._game.setup)
        ledger = read_json(self._folder / LEDGER_FILE, Ledger)
        proof = read_json(self._folder / DICE_FILE, Proof[msgspec.Raw])
        if not ledger or not proof or (ledger.layout, ledger.setup) != (fresh.layout, fresh.setup):
            return fresh, []
        if ledger.open and not fresh.open:
            return fresh, []
        if len(ledger.milestones) > self._count:
            first = min(first, self._count - 1)  # The ledger's board is of a turn that was taken back.
        first = min(first, len(ledger.milestones), len(proof.turns))
        to_be_mended = range(first) if fresh.open and not ledger.open else [first - 1]
        if first <= 0 or not all(map(self._pages.is_whole, to_be_mended)):
            return fresh, []
        del ledger.milestones[first:]
        return ledger, proof.turns[:first]

    def _open(self, number: int, kept: msgspec.Raw) -> msgspec.Raw:
        """Gives the turn's dice, with its hidden draws."""
        turn = self._turn(number)
        self._pages.open(self._before(number), turn)
        log = msgspec.json.decode(kept, type=TurnProof).log
        return msgspec.Raw(msgspec.json.encode(disclosure.turn_proof(self._game, turn, log)))

    def _turn(self, number: int) -> Turn:
        turn = self._turns.get(number) or self._store.turns.numbered(self._game.name, number)
        if turn is None:
            raise Damaged(f"turn {number} is missing from the database")
        return self._turns.setdefault(number, turn)

    def _before(self, number: int) -> Turn | None:
        return self._turn(number - 1) if number else None

    def _write_record(self) -> None:
        if disclosure.is_open(self._game):
            record = public_record(self._store, self._game, [self._turn(number) for number in range(self._count)])
            write(self._folder / RECORD_FILE, msgspec.json.encode(record))
        else:
            (self._folder / RECORD_FILE).unlink(missing_ok=True)

    def _write_rules(self, commands: Sequence[Section]) -> None:
        """The board is from a start with dice of its own, since the game may not have begun."""
        ruleset = self._ruleset
        state = ruleset.start(table_for(Chain.from_text("rules"), 0))
        board = figures(self._site, board_of(ruleset.present(ruleset.view(state, None), ())))
        self._write(
            "rules.html", "rules.html", rules=ruleset.rules(), board=board, forms=ruleset.forms(), commands=commands
        )

    def _write_overview(self, ledger: Ledger, proof: Proof[msgspec.Raw]) -> None:
        game, milestones = self._game, ledger.milestones
        labels = {number: milestone.label for number, milestone in enumerate(milestones)}
        notes = self._store.log.all(game=game.name)
        self._write(
            "index.html",
            "game.html",
            latest=game.turn,
            labels=labels,
            settings=self._ruleset.settings(),
            scores=game.status.scores,
            board=ledger.board,
            chart=score_chart([milestone.scores for milestone in milestones]),
            chapters=[(name, list(turns)) for name, turns in itertools.groupby(milestones, lambda turn: turn.chapter)],
            notes=[(note.at, note.turn, disclosure.without_addresses(note.text)) for note in notes],
        )
        luck = total(milestone.luck for milestone in milestones)
        self._write(DICE_PAGE, "dice.html", proof=proof, copy=_as_data(proof), milestones=milestones, luck=luck)
        contents = [(milestone.label, milestone.replay_version, milestone.played_again) for milestone in milestones]
        self._write("replay.html", "replay.html", count=self._count, contents=_as_data(contents), font=FONT)

    def _remove_lost_turns(self) -> None:
        """The last goes first, so that an interrupted removal leaves no gap for the next one to stop at."""
        lost = itertools.takewhile(lambda n: (self._folder / turn_file(n)).exists(), itertools.count(self._count))
        for number in reversed(list(lost)):
            (self._folder / turn_file(number, "js")).unlink(missing_ok=True)
            (self._folder / turn_file(number)).unlink()

    def _side(self, id: str) -> str:
        return side_name(self._ruleset.spec, id)

    def _render(self, template: str, **values: object) -> str:
        credit, listed = self._ruleset.spec.credit, self._game.listed
        return self._site.render(template, game=self.card, credit=credit, listed=listed, side=self._side, **values)

    def _write(self, name: str, template: str, **values: object) -> None:
        write(self._folder / name, self._render(template, **values))


def _as_data(value: object) -> str:
    """JSON that can stand in a script element."""
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")
