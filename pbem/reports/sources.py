"""Finds published dice: in an archive's folder, in a saved file, or at an address."""

from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple, TypeVar
from urllib.error import HTTPError
from urllib.parse import quote, urldefrag, urljoin, urlsplit
from urllib.request import urlopen

import msgspec

from pbem.kit.text import decode
from pbem.reports.links import CATALOGUE_FILE, DICE_FILE, DICE_PAGE, game_path, turn_file
from pbem.reports.proof import Proof, TurnProof

MOST_BYTES = 50_000_000
TIMEOUT = 30

Record = TypeVar("Record")


class Unreadable(Exception):
    """The message says what to do."""


class Published(NamedTuple):
    proof: Proof[TurnProof]
    address: str
    """Of the file."""
    is_saved: bool
    """The file was given by itself, and no page of its game lies beside it."""


def find_games(source: str) -> list[Published]:
    """A game's dice from its file, its folder or any of its pages; every listed game's from the archive's root."""
    address = _address(source)
    own = address if urlsplit(address).path.endswith(".json") or _is_saved_file(source) else urljoin(address, DICE_FILE)
    if proof := _read(own, Proof[TurnProof]):
        is_saved = own == address and not any(fetch(urljoin(own, page)) for page in (DICE_PAGE, turn_file(0)))
        return [Published(proof, own, is_saved)]
    games = _read(urljoin(address, CATALOGUE_FILE), dict[str, msgspec.Raw]) if own != address else None
    files = [urljoin(address, f"{game_path(quote(name, safe=''))}/{DICE_FILE}") for name in games or ()]
    found = [Published(proof, file, False) for file in files if (proof := _read(file, Proof[TurnProof]))]
    if not found or len(found) < len(files):
        raise Unreadable(f"No dice were found at {source}. Give a game's {DICE_FILE}, its folder or its address.")
    return found


def turn_page(game: Published, number: int) -> bytes | None:
    return fetch(urljoin(game.address, turn_file(number)))


def given_page(source: str) -> bytes | None:
    """The very page that the source names, if it names one."""
    address = urldefrag(_address(source)).url
    if not urlsplit(address).path.endswith(".html"):
        return None
    page = fetch(address)
    if page is None:
        raise Unreadable(f"There is no page {source}. If its turn was taken back, give the link in a later report.")
    return page


def _is_saved_file(source: str) -> bool:
    """A browser may save the dice under any name."""
    return "://" not in source and Path(source).is_file() and Path(source).suffix != ".html"


def _address(source: str) -> str:
    if "://" not in source:
        path = Path(source).resolve()
        if not path.exists():
            raise Unreadable(f"There is no file or folder {source}. An address must begin with https:// or http://.")
        return path.as_uri() + ("/" if path.is_dir() else "")
    if not source.lower().startswith(("http://", "https://", "file://")):
        raise Unreadable(f"{source} can't be fetched. An address must begin with https:// or http://.")
    try:
        parts = urlsplit(source)
    except ValueError as error:
        raise Unreadable(f"{source} is not an address. Copy the link from your mail again.") from error
    return source if parts.path.endswith((".html", ".json", "/")) else parts._replace(path=parts.path + "/").geturl()


def _read(address: str, kind: type[Record]) -> Record | None:
    content = fetch(address)
    try:
        return None if content is None else msgspec.json.decode(decode(content), type=kind)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise Unreadable(f"{address} is not a whole record of dice ({error}). Download {DICE_FILE} again.") from error


def fetch(address: str) -> bytes | None:
    """None if there is no such file."""
    try:
        with urlopen(address, timeout=TIMEOUT) as response:
            return bytes(response.read(MOST_BYTES))
    except (OSError, HTTPException, ValueError) as error:
        reason = getattr(error, "reason", error)
        # Some servers answer 403 for a file that they don't have.
        if isinstance(reason, FileNotFoundError) or (isinstance(error, HTTPError) and error.code in (403, 404)):
            return None
        raise Unreadable(f"{address} can't be read: {reason}. Check it, or save {DICE_FILE} and give that.") from error
