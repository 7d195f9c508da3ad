"""What the archive may say of the players: all that is secret or personal passes through here."""

import re

from pbem.engine import Item, Section
from pbem.engine.dice import commitment
from pbem.engine.orders import Sheet
from pbem.engine.ruleset import AnyRuleset
from pbem.engine.table import Roll, Source
from pbem.reports.proof import ChainProof, Die, TurnProof, tally_of
from pbem.store.history import events_of, view_after
from pbem.store.records import Game, Phase, Turn

_DOMAIN = re.compile(r"(?<=\S)@[\w\[][\w.:\[\]-]*[\w\]]")
_DECIDED = {
    Source.PERSON: "when asked",
    Source.ORDERS: "by this turn's orders",
    Source.STANDING: "by a standing order",
    Source.DEFAULT: "by default",
}


def is_open(game: Game) -> bool:
    """Whether its secrets may be told."""
    return game.phase is Phase.OVER


def without_addresses(text: str) -> str:
    return _DOMAIN.sub("", text)


def chain_proofs(game: Game) -> list[ChainProof]:
    return [
        ChainProof(
            chain.first_turn,
            chain.end.hex(),
            commitment(chain.hidden_key).hex(),
            chain.hidden_key.hex() if is_open(game) else None,
        )
        for chain in game.chains
    ]


def draws(game: Game, turn: Turn) -> list[Roll]:
    return turn.play.draws if is_open(game) else []


def turn_proof(game: Game, turn: Turn, log: str = "") -> TurnProof:
    """`log` is the digest of the log on the turn's page."""
    rolled, drawn = (
        [Die(roll.label, roll.count, roll.sides, roll.face) for roll in dice]
        for dice in (turn.play.rolls, draws(game, turn))
    )
    key = game.chains[turn.chain].key(turn.number).hex()
    return TurnProof(turn.number, turn.chain, key, rolled, drawn, turn.label, tally_of(key, [*rolled, *drawn]), log)


def orders(ruleset: AnyRuleset, game: Game, before: Turn, turn: Turn) -> list[Section]:
    sections = []
    for seat in ruleset.setup.seats:
        lines = turn.play.sheets.get(seat, Sheet()).lines
        if lines and not is_open(game):
            lines = tuple(ruleset.disclose(view_after(ruleset, before, seat), lines))
        if lines:
            sections.append(Section(ruleset.spec.seat(seat).title, tuple(map(Item, lines))))
    return sections


def secrets(ruleset: AnyRuleset, game: Game, turn: Turn) -> list[Section]:
    if not is_open(game):
        return []
    sections = []
    for seat in ruleset.setup.seats:
        answers = (answer for answer in turn.play.answers if answer.seat == seat)
        told = {
            "seen by no one else": _private_log(ruleset, turn, seat),
            "standing orders": tuple(map(Item, turn.play.sheets.get(seat, Sheet()).standing)),
            "choices": tuple(Item(a.question, (f"{a.choice.text} ({_DECIDED[a.source]})",)) for a in answers),
        }
        title = ruleset.spec.seat(seat).title
        sections += [Section(f"{title}: {matter}", items) for matter, items in told.items() if items]
    return sections


def _private_log(ruleset: AnyRuleset, turn: Turn, seat: str) -> tuple[Item, ...]:
    if all(entry.only_for != seat for entry in turn.play.entries):
        return ()
    known = set(_log(ruleset, turn, None))
    return tuple(item for item in _log(ruleset, turn, seat) if item not in known)


def _log(ruleset: AnyRuleset, turn: Turn, seat: str | None) -> list[Item]:
    sections = ruleset.log(view_after(ruleset, turn, seat), events_of(ruleset, turn, seat))
    return [item for section in sections for item in section.items]
