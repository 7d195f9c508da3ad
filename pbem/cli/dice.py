"""`pbem dice`: a player's own check of the dice. It needs no host folder."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from pbem.cli.common import fail
from pbem.cli.terminal import show
from pbem.kit.text import counted, listed

if TYPE_CHECKING:
    from pbem.reports.proof import Proof, TurnProof
    from pbem.reports.sources import Published


def dice(
    source: Annotated[
        str | None, typer.Argument(metavar="[SOURCE]", help="A game's dice.json, or its folder or link in the archive.")
    ] = None,
    commitment: Annotated[
        str | None, typer.Option(metavar="HEX", help="The commitment in your opening mail, to hold the host to.")
    ] = None,
    key: Annotated[str | None, typer.Option(metavar="HEX", help="A turn's key, from its report.")] = None,
    roll: Annotated[str | None, typer.Option(metavar="LABEL", help="Work out this one die from --key.")] = None,
    sides: Annotated[int, typer.Option(metavar="N", min=1, max=2**32, help="The sides of the die of --roll.")] = 6,
    count: Annotated[int, typer.Option(metavar="N", min=0, help="The turn's earlier rolls with that label.")] = 0,
) -> None:
    """Check a game's dice, or one key or roll from your mail."""
    from pbem.engine.dice import face

    commitment, key = _hex("--commitment", commitment), _hex("--key", key)
    if roll is not None and not key:
        fail("--roll needs --key, the key of the turn in which the die fell.", 2)
    if not source and not (key and (commitment or roll is not None)):
        fail("Give a game's dice.json, folder or address; or --key with --commitment or --roll.", 2)
    if source:
        _check_archive(source, commitment, key)
    if key and commitment:
        _check_key(key, commitment)
    if key and roll is not None:
        show(f"The d{sides} for {roll} (count {count}) is {face(bytes.fromhex(key), roll, count, sides)}.")


def _hex(option: str, value: str | None) -> str | None:
    """Mail programs break long words, so spaces and quoting marks are let pass."""
    if value is None:
        return None
    digits = re.sub(r"[\s>]", "", value).lower().removesuffix(".")
    if not re.fullmatch("[0-9a-f]{64}", digits):
        fail(f"{option} must be 64 of the characters 0-9 and a-f. Copy the whole of it from your mail.", 2)
    return digits


def _check_key(key: str, commitment: str) -> None:
    from pbem.reports.proof import distance

    hashes = distance(key, commitment)
    if hashes is None:
        fail("That key does not lead to that commitment. If a new one was announced since, use the new one.")
    show(f"The key was committed to: it is key {hashes - 1} of that chain, counting from 0.")


def _check_archive(source: str, commitment: str | None, key: str | None) -> None:
    from pbem.reports.proof import discrepancies
    from pbem.reports.shown import page_discrepancies
    from pbem.reports.sources import Unreadable, find_games, given_page

    try:
        games, page = find_games(source), given_page(source)
        faults = [
            f"{game.proof.game}: {fault}"
            for game in games
            for fault in (*discrepancies(game.proof), *page_discrepancies(game, page))
        ]
    except Unreadable as error:
        fail(str(error))
    # The link in a report carries its commitments.
    mine = {*filter(None, [commitment]), *re.findall("[0-9a-f]{64}", source.partition("#")[2])}
    games = [game for game in games if mine <= _commitments(game.proof)]
    if not games:
        faults.append("The commitment that you gave is not in the archive. Is it from the same game?")
    owners = [name for game in games for known, name in _keys(game.proof) if known == key]
    if key and not owners:
        faults.append("The key that you gave is not in the archive. Was its turn taken back?")
    if faults:
        fail("\n".join(["The dice do not check.", *faults]))
    for game in games:
        _summarise(game, mine)
        _tell_of_other_chains(game.proof, mine)
    for name in owners:
        show(f"Your key is that of {name}.")


def _commitments(proof: "Proof[TurnProof]") -> set[str]:
    return {commitment for chain in proof.chains for commitment in (chain.end, chain.hidden_commitment)}


def _keys(proof: "Proof[TurnProof]") -> list[tuple[str, str]]:
    hidden = [(chain.hidden_key, f"the hidden draws of {proof.game}") for chain in proof.chains if chain.hidden_key]
    return [(turn.key, f"{_name(turn)} of {proof.game}") for turn in proof.turns] + hidden


def _summarise(game: "Published", mine: set[str]) -> None:
    from pbem.reports.proof import PREDICTABLE

    proof = game.proof
    rolls, draws = sum(len(turn.rolls) for turn in proof.turns), sum(len(turn.draws) for turn in proof.turns)
    tally = [counted(len(proof.turns), "key"), counted(rolls, "roll"), counted(draws, "hidden draw")]
    seen = listed(tally if draws else tally[:2])
    if game.is_saved:
        show(f"{proof.game}: every die in this file is right, with {seen}.")
        show("  No turn page was seen. To check those too, give the game's folder or address.")
        if not any(turn.tally for turn in proof.turns):
            show("  The file has no tallies, so it can't show whether rolls were left out of it.")
    else:
        show(f"{proof.game}: all is in order, with {seen}.")
        show(f"  {counted(len(proof.turns), 'turn page')} seen, with the same dice.")
    for number, chain in enumerate(proof.chains):
        keys = counted(sum(turn.chain == number for turn in proof.turns), "key")
        verdict = "as in your mail" if chain.end in mine else "compare it with your mail"
        show(f"  Commitment to {keys} from turn {chain.first_turn} ({verdict}):", f"  {chain.end}")
    if proof.predictable:
        show(f"  {PREDICTABLE}")


def _tell_of_other_chains(proof: "Proof[TurnProof]", mine: set[str]) -> None:
    """A host could roll what he likes under a chain that he never announced."""
    uncovered = [turn for turn in proof.turns if proof.chains[turn.chain].end not in mine]
    if mine and uncovered:
        show(
            f"  Your commitment does not vouch for {counted(len(uncovered), 'turn')}, "
            f"from {_name(uncovered[0])}. Find the commitment to those in your mail too."
        )


def _name(turn: "TurnProof") -> str:
    return f"turn {turn.number} ({turn.label})" if turn.label else f"turn {turn.number}"
