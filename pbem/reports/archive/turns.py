"""A turn's page and its replay."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from pbem.engine import Frame, Page, Picture
from pbem.engine.ruleset import AnyRuleset
from pbem.reports.archive import disclosure
from pbem.reports.archive.figures import figures
from pbem.reports.archive.ledger import Milestone
from pbem.reports.archive.luck import by_label, luck_of
from pbem.reports.archive.replay import replay_script
from pbem.reports.archive.site import Site, version_of
from pbem.reports.boards import BOARD
from pbem.reports.files import write
from pbem.reports.links import turn_file
from pbem.reports.proof import TurnProof
from pbem.reports.shown import log_digest
from pbem.store.database import Store
from pbem.store.history import events_of, view_after
from pbem.store.records import Game, Turn

_NEXT_LINK = re.compile(r'<a rel="next".*?</a>')
_GUARDED = ("orders", "secrets", "draws")
"""The parts of a page that tell more once the game is over. Each has a template, and stands between two marks."""


class Written(NamedTuple):
    milestone: Milestone
    proof: TurnProof
    page: Page


class TurnPages:
    def __init__(self, store: Store, site: Site, game: Game, folder: Path, render: Callable[..., str]) -> None:
        """`render` fills a template with what all of the game's pages share."""
        self._store = store
        self._site = site
        self._game = game
        self._folder = folder
        self._render = render

    def write(self, before: Turn | None, turn: Turn) -> Written:
        game, site, ruleset = self._game, self._site, self._rules(turn)
        events = events_of(ruleset, turn, None)
        page = ruleset.present(view_after(ruleset, turn, None), events)
        story, log = site.render("turn-story.html", page=page), site.render("log.html", log=page.log)
        proof = disclosure.turn_proof(game, turn, log_digest(story + log))
        superseded = self._store.turns.count(game=game.name, superseded=True, number=turn.number)
        heading = {"number": turn.number, "label": turn.label, "played": turn.played, "superseded": superseded}
        html = self._render(
            "turn.html",
            **heading,
            chapter=turn.chapter,
            adjusted=turn.adjusted is not None,
            page=page,
            story=story,
            figures=figures(site, _pictures(page)),
            log=log,
            guarded=self._guarded(before, turn),
            proof=proof,
            rolls=by_label(turn.play.rolls),
            next_link=self._next_link(turn.number),
        )
        write(self._folder / turn_file(turn.number), html)
        blows = ruleset.replay(view_after(ruleset, before, None), events) if before else ()
        last = [Frame(" ".join(page.story) or p.caption, p) for p in page.pictures if p.name == page.aftermath]
        script = replay_script(site, turn.number, [*blows, *last])
        write(self._folder / turn_file(turn.number, "js"), script)
        milestone = Milestone(
            chapter=turn.chapter,
            label=turn.label,
            played_again=bool(superseded),
            replay_version=version_of(script),
            timeline_entry=site.render("timeline-entry.html", page=page, **heading),
            key_entry=site.render("key-entry.html", key=proof.key, **heading),
            scores=turn.status.scores,
            luck=luck_of(turn.play.rolls),
        )
        return Written(milestone, proof, page)

    def open(self, before: Turn | None, turn: Turn) -> None:
        """Adds the secrets to a page that stands. Its boards and replay, which are the cost of a page, are the same."""
        path = self._folder / turn_file(turn.number)
        html = path.read_text("utf-8", "replace")
        for name, part in self._guarded(before, turn).items():
            opening, _, rest = html.partition(f"<!--{name}-->")
            html = opening + part + rest.partition(f"<!--/{name}-->")[2]
        write(path, html)

    def is_whole(self, number: int) -> bool:
        path = self._folder / turn_file(number)
        return path.exists() and path.read_bytes().rstrip().endswith(b"</html>")

    def relink(self, number: int) -> None:
        """Mends the one link of a finished page that depends on later turns, which is cheaper than making it again."""
        path = self._folder / turn_file(number)
        write(path, _NEXT_LINK.sub(self._next_link(number), path.read_text("utf-8", "replace")))

    def _guarded(self, before: Turn | None, turn: Turn) -> dict[str, str]:
        game, ruleset = self._game, self._rules(turn)
        contents = (
            disclosure.orders(ruleset, game, before, turn) if before else (),
            disclosure.secrets(ruleset, game, turn),
            by_label(disclosure.draws(game, turn)),
        )
        return {
            name: f"<!--{name}-->{self._render(f'turn-{name}.html', **{name: content})}<!--/{name}-->"
            for name, content in zip(_GUARDED, contents, strict=True)
        }

    def _next_link(self, number: int) -> str:
        return self._site.render("next.html", number=number + 1, exists=number < self._game.turn)

    def _rules(self, turn: Turn) -> AnyRuleset:
        return self._store.ruleset(self._game.ruleset, turn.setup)


def board_of(page: Page) -> list[Picture]:
    return [picture for picture in page.pictures if picture.name == BOARD]


def _pictures(page: Page) -> list[Picture]:
    return sorted(page.pictures, key=lambda picture: picture.name != page.aftermath)
