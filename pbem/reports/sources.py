"""Finds published dice: in an archive's folder, in a saved file, or at an address."""

from http.client import HTTPException
from pathlib import Path
from typing import TypeVar
from urllib.error import HTTPError
from urllib.parse import quote, urljoin, urlsplit
from urllib.request import urlopen

import msgspec

from pbem.reports.links import CATALOGUE_FILE, DICE_FILE, game_path
from pbem.reports.proof import Proof, TurnProof

MOST_BYTES = 50_000_000
TIMEOUT = 30

Record = TypeVar("Record")


class Unreadable(Exception):
    """The message says what to do."""


def find_proofs(source: str) -> list[Proof[TurnProof]]:
    """A game's dice from its file, its folder or any of its pages; every listed game's from the archive's root."""
    address = _address(source)
    own = address if urlsplit(address).path.endswith(".json") or _is_saved_file(source) else urljoin(address, DICE_FILE)
    if proof := _read(own, Proof[TurnProof]):
        return [proof]
    games = _read(urljoin(address, CATALOGUE_FILE), dict[str, msgspec.Raw]) if own != address else None
    files = (urljoin(address, f"{game_path(quote(name, safe=''))}/{DICE_FILE}") for name in games or ())
    proofs = [_read(file, Proof[TurnProof]) for file in files]
    if not proofs or not all(proofs):
        raise Unreadable(f"No dice were found at {source}. Give a game's {DICE_FILE}, its folder or its address.")
    return list(filter(None, proofs))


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
    """None if there is no such file."""
    try:
        with urlopen(address, timeout=TIMEOUT) as response:
            return msgspec.json.decode(response.read(MOST_BYTES), type=kind)
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
        raise Unreadable(f"{address} is not a whole record of dice ({error}). Download {DICE_FILE} again.") from error
    except (OSError, HTTPException, ValueError) as error:
        reason = getattr(error, "reason", error)
        # Some servers answer 403 for a file that they don't have.
        if isinstance(reason, FileNotFoundError) or (isinstance(error, HTTPError) and error.code in (403, 404)):
            return None
        raise Unreadable(f"{address} can't be read: {reason}. Check it, or save {DICE_FILE} and give that.") from error
