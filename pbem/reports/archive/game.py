"""One game's folder in the archive."""

import itertools
import re
from collections.abc import Sequence

import msgspec

from pbem.engine import Frame, Section
from pbem.engine.ruleset import lists_choices
from pbem.reports.archive import disclosure
from pbem.reports.archive.cards import card_for, side_name
from pbem.reports.archive.chart import score_chart
from pbem.reports.archive.ledger import LEDGER_FILE, Ledger, Milestone
from pbem.reports.archive.luck import by_label, luck_of, total
from pbem.reports.archive.orders import public_order_page
from pbem.reports.archive.replay import replay_script
from pbem.reports.archive.site import Site
from pbem.reports.boards import BOARD
from pbem.reports.files import read_json, write
from pbem.reports.links import DICE_FILE, ORDERS_FILE, game_path, turn_file
from pbem.reports.proof import Proof
from pbem.store.database import Store
from pbem.store.history import events_of, view_after
from pbem.store.records import Game, Phase, Turn
from pbem.store.rows import Damaged

_NEXT_LINK = re.compile(r'<a rel="next".*?</a>')


class GameFolder:
    def __init__(self, store: Store, site: Site, game: Game) -> None:
        self._store = store
        self._site = site
        self._game = game
        self._folder = site.folder / game_path(game.name)
        self._ruleset = store.ruleset(game.ruleset, game.setup)
        self._count = 0 if game.phase is Phase.FORMING else game.turn + 1
        self.card = card_for(store, game, self._ruleset.spec)

    def update(self, first: int, commands: Sequence[Section]) -> None:
        """Writes the turns from `first` on, and any before it that the folder lacks."""
        game = self._game
        ledger, proofs = self._kept(first)
        first = len(proofs)
        if first == 0:
            self._write_rules(commands)
        else:
            self._relink(first - 1)
        before = self._turn(first - 1) if 0 < first < self._count else None
        for number in range(first, self._count):
            turn = self._turn(number)
            self._write_turn(before, turn, ledger)
            proofs.append(msgspec.Raw(msgspec.json.encode(disclosure.turn_proof(game, turn))))
            before = turn
        proof = Proof(game.name, game.predictable, disclosure.chain_proofs(game), proofs)
        write(self._folder / DICE_FILE, msgspec.json.encode(proof))
        write(self._folder / LEDGER_FILE, msgspec.json.encode(ledger))
        self._write_overview(ledger, proof)
        self._remove_lost_turns()
        if self._site.linked and self._count and lists_choices(self._ruleset):
            page = public_order_page(self._store, self._site, self._ruleset, game, before or self._turn(game.turn))
            write(self._folder / ORDERS_FILE, page)

    def _kept(self, first: int) -> tuple[Ledger, list[msgspec.Raw]]:
        """The ledger and the dice of the turns whose pages still hold."""
        fresh = Ledger(disclosure.is_open(self._game), self._game.setup)
        ledger = read_json(self._folder / LEDGER_FILE, Ledger)
        proof = read_json(self._folder / DICE_FILE, Proof[msgspec.Raw])
        if not ledger or not proof or (ledger.open, ledger.setup) != (fresh.open, fresh.setup):
            return fresh, []
        if len(ledger.milestones) > self._count:
            first = min(first, self._count - 1)  # The ledger's board is of a turn that was taken back.
        first = min(first, len(ledger.milestones), len(proof.turns))
        if first <= 0 or not (self._folder / turn_file(first - 1)).exists():
            return fresh, []
        del ledger.milestones[first:]
        return ledger, proof.turns[:first]

    def _turn(self, number: int) -> Turn:
        turn = self._store.turns.numbered(self._game.name, number)
        if turn is None:
            raise Damaged(f"turn {number} is missing from the database")
        return turn

    def _write_turn(self, before: Turn | None, turn: Turn, ledger: Ledger) -> None:
        game, site = self._game, self._site
        ruleset = self._store.ruleset(game.ruleset, turn.setup)
        events = events_of(ruleset, turn, None)
        page = ruleset.present(view_after(ruleset, turn, None), events)
        figures = {p.name: site.render("figure.html", picture=p, stamps=site.board(p)) for p in page.pictures}
        proof = disclosure.turn_proof(game, turn)
        heading = {"number": turn.number, "label": turn.label, "chapter": turn.chapter, "played": turn.played}
        self._write(
            turn_file(turn.number),
            "turn.html",
            **heading,
            adjusted=turn.adjusted is not None,
            superseded=self._store.turns.count(game=game.name, superseded=True, number=turn.number),
            page=page,
            figures=figures.values(),
            orders=disclosure.orders(ruleset, game, before, turn) if before else (),
            secrets=disclosure.secrets(ruleset, game, turn, page),
            proof=proof,
            rolls=by_label(turn.play.rolls),
            draws=by_label(disclosure.draws(game, turn)),
            next_link=self._next_link(turn.number),
        )
        blows = ruleset.replay(view_after(ruleset, before, None), events) if before else ()
        end = [Frame(" ".join(page.story) or p.caption, p) for p in page.pictures if p.name == BOARD]
        script = replay_script(site, turn.number, turn.label, itertools.chain(blows, end))
        write(self._folder / turn_file(turn.number, "js"), script)
        ledger.board = figures.get(BOARD, "")
        timeline = site.render("timeline-entry.html", story=page.story, **heading)
        key = site.render("key-entry.html", key=proof.key, **heading)
        ledger.milestones.append(Milestone(turn.chapter, timeline, key, turn.status.scores, luck_of(turn.play.rolls)))

    def _next_link(self, number: int) -> str:
        return self._site.render("next.html", number=number + 1, exists=number + 1 < self._count)

    def _relink(self, number: int) -> None:
        """Mends the one link of a finished page that depends on later turns, which is cheaper than making it again."""
        path = self._folder / turn_file(number)
        write(path, _NEXT_LINK.sub(self._next_link(number), path.read_text("utf-8", "replace")))

    def _write_rules(self, commands: Sequence[Section]) -> None:
        forms = self._ruleset.spec.forms
        self._write("rules.html", "rules.html", rules=self._ruleset.rules(), forms=forms, commands=commands)

    def _write_overview(self, ledger: Ledger, proof: Proof[msgspec.Raw]) -> None:
        game, milestones = self._game, ledger.milestones
        notes = self._store.log.all(game=game.name)
        self._write(
            "index.html",
            "game.html",
            latest=game.turn,
            options=self._ruleset.setup.options,
            scores=game.status.scores,
            board=ledger.board,
            chart=score_chart([milestone.scores for milestone in milestones]),
            chapters=[(name, list(turns)) for name, turns in itertools.groupby(milestones, lambda turn: turn.chapter)],
            notes=[(note.at, note.turn, disclosure.without_addresses(note.text)) for note in notes],
        )
        luck = total(milestone.luck for milestone in milestones)
        self._write("dice.html", "dice.html", proof=proof, milestones=milestones, luck=luck)
        self._write("replay.html", "replay.html", count=self._count)

    def _remove_lost_turns(self) -> None:
        """The last goes first, so that an interrupted removal leaves no gap for the next one to stop at."""
        lost = itertools.takewhile(lambda n: (self._folder / turn_file(n)).exists(), itertools.count(self._count))
        for number in reversed(list(lost)):
            (self._folder / turn_file(number, "js")).unlink(missing_ok=True)
            (self._folder / turn_file(number)).unlink()

    def _side(self, id: str) -> str:
        return side_name(self._ruleset.spec, id)

    def _write(self, name: str, template: str, **values: object) -> None:
        credit, listed = self._ruleset.spec.credit, self._game.listed
        page = self._site.render(template, game=self.card, credit=credit, listed=listed, side=self._side, **values)
        write(self._folder / name, page)
