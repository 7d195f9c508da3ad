"""Brings the archive up to date with the database."""

import errno
import shutil
from collections.abc import Collection, Sequence
from pathlib import Path

import msgspec

from pbem.engine import Section
from pbem.reports.archive.cards import FORMING
from pbem.reports.archive.game import GameFolder
from pbem.reports.archive.ledger import LAYOUT, LAYOUT_FILE, Card
from pbem.reports.archive.site import Site
from pbem.reports.files import read_json, write
from pbem.reports.links import CATALOGUE_FILE, game_path
from pbem.store.database import Store, StoreError

FINISHED_TO_A_PAGE = 200


def update_archive(
    store: Store, folder: Path, cache: Path, commands: Sequence[Section], everything: bool = False, linked: bool = False
) -> dict[str, str]:
    """What went wrong, by the name of the game. A game that fails stays marked, and the others go on."""
    site = Site(folder, cache, mending=everything, linked=linked)
    site.write_assets()
    catalogue = read_json(folder / CATALOGUE_FILE, dict[str, Card])
    # Without a catalogue the folder is new or was emptied, so the marks don't say all that it lacks.
    everything = everything or catalogue is None
    # The pages of an earlier release don't go with today's assets. Each game's ledger says whether it is done.
    is_outdated = read_json(folder / LAYOUT_FILE, int) != LAYOUT
    names = store.games.names() if everything or is_outdated else store.games.unarchived()
    cards = catalogue or {}
    if everything:
        cards = {name: cards[name] for name in names if name in cards}
    _drop_called_off(store, folder, cards)
    failures = {}
    for name in names:
        try:
            game = store.games.get(name)
            assert game
            if not game.listed:
                cards.pop(name, None)
            pages = GameFolder(store, site, game)
            first = game.turn + 1 if game.archive_from is None else game.archive_from
            pages.update(0 if everything else first, commands)
            if game.listed:
                cards[name] = pages.card
        except StoreError:
            raise
        except Exception as error:
            if isinstance(error, OSError) and (error.errno in (errno.ENOSPC, errno.EDQUOT) or not error.filename):
                raise  # The disk is at fault, and not this game's folder.
            failures[name] = f"{type(error).__name__}: {error}"
    _write_index(site, cards)
    write(folder / LAYOUT_FILE, str(LAYOUT))
    with store.atomic():
        for name in names:
            if name not in failures:
                store.games.unmark(name)
    return failures


def withdraw_games(folder: Path, names: Collection[str]) -> None:
    """Without its catalogue, the index is made anew at the next update."""
    for name in names:
        shutil.rmtree(folder / game_path(name), ignore_errors=True)
        (folder / CATALOGUE_FILE).unlink(missing_ok=True)


def _drop_called_off(store: Store, folder: Path, cards: dict[str, Card]) -> None:
    """A game that never began leaves the database without a mark."""
    forming = {name for name, card in cards.items() if card.state == FORMING}
    for name in forming.difference(store.games.names()) if forming else ():
        shutil.rmtree(folder / game_path(name), ignore_errors=True)
        del cards[name]


def _write_index(site: Site, cards: dict[str, Card]) -> None:
    newest_first = sorted(cards.values(), key=lambda card: (-card.created, card.name))
    in_play = [card for card in newest_first if not card.over]
    finished = [card for card in newest_first if card.over]
    starts = range(0, len(finished) or 1, FINISHED_TO_A_PAGE)
    files = ["index.html", *(f"finished-{number}.html" for number in range(2, len(starts) + 1))]
    for at, start in enumerate(starts):
        shown = ([] if at else in_play) + finished[start : start + FINISHED_TO_A_PAGE]
        write(site.folder / files[at], site.render("index.html", cards=shown, files=files, at=at, game_path=game_path))
    for path in site.folder.glob("finished-*.html"):
        if path.name not in files:
            path.unlink()
    write(site.folder / CATALOGUE_FILE, msgspec.json.encode(cards, order="deterministic"))
