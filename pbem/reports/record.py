"""The public record of a finished game, and the replay by which anyone can check it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec

from pbem.engine import BadOrders, Setup, SetupError, Table
from pbem.engine.dice import face, keyed
from pbem.engine.orders import Sheet
from pbem.engine.ruleset import AnyRuleset
from pbem.engine.turn import load, load_events, play_turn, save
from pbem.kit import registry
from pbem.kit.setups import bind, make_setup
from pbem.kit.text import decode
from pbem.reports.proof import PREDICTABLE, Die, Proof, TurnProof, discrepancies, located

FORMAT = 1


class RecordedTurn(msgspec.Struct, frozen=True, omit_defaults=True):
    setup: str
    version: int
    """Of the rules that played it."""
    sheets: dict[str, Sheet]
    replies: dict[str, str]
    """What people answered when the turn stopped to ask."""
    events: list[msgspec.Raw]
    scores: dict[str, float]
    adjusted: str = ""
    """The position as the moderator mended it after this turn, in JSON."""


class _Header(msgspec.Struct, frozen=True):
    pbem_record: int


class Record(_Header, frozen=True):
    ruleset: str
    setups: dict[str, Setup]
    dice: Proof[TurnProof]
    turns: list[RecordedTurn]
    position: msgspec.Raw
    """As the last turn left it."""
    winner: str | None
    ending: str
    played_out: bool
    """The rules ended it, and not a resignation, an agreement or the moderator."""


class BadRecord(Exception):
    """The message says what to do."""


@dataclass
class Replayed:
    reproduced: int = 0
    ending: str = ""
    settings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)
    """What no replay can vouch for."""


def is_record(data: bytes) -> bool:
    """Even one that is cut short or laid out anew."""
    text = decode(data)
    return '"pbem_record"' in text and '"pbem_game"' not in text


def read_record(data: bytes) -> Record:
    text = decode(data)
    try:
        if msgspec.json.decode(text, type=_Header).pbem_record > FORMAT:
            raise BadRecord("That record was written by a newer release of pbem. Upgrade pbem.")
        return msgspec.json.decode(text, type=Record)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise BadRecord(f"That is no whole record ({error}). Download record.json again.") from error


def replay_record(record: Record) -> Replayed:
    """Each turn starts from the replay's own position, so nothing after the first difference can be checked."""
    result = Replayed(failures=list(discrepancies(record.dice)))
    if not record.turns or len(record.turns) != len(record.dice.turns):
        result.failures.append("The record's turns and its dice don't go together.")
    if not all(chain.hidden_key for chain in record.dice.chains):
        result.failures.append("The record lacks the key of its hidden draws.")
    if result.failures:
        return result
    kind = registry.find_ruleset(record.ruleset)
    try:
        rulesets = {id: _rules_for(kind, setup) for id, setup in record.setups.items()}
    except SetupError as error:
        return Replayed(failures=[f"Its set-up can't be played. {error}"])
    position = b""
    for turn, proof in zip(record.turns, record.dice.turns, strict=True):
        try:
            ruleset = rulesets[turn.setup]
            position, differs = _play(record, ruleset, position, turn, proof)
            if turn.adjusted:
                position = turn.adjusted.encode()
                result.caveats.append(located(proof, "the moderator adjusted the position after it, by hand"))
            if differs and turn.version < ruleset.spec.edition_of(ruleset.setup):
                differs += ", under rules older than any that this release keeps"
        except BadOrders as bad:
            differs = f"whether its orders can be played ({bad})"
        except Exception as error:  # An altered record can break anything that reads it.
            differs = f"whether it can be played ({error!r})"
        if differs:
            result.failures.append(located(proof, f"a replay differs in {differs}"))
            return result
        result.reproduced += 1
    result.failures += _ending_faults(record, ruleset, position)
    outcome = ruleset.status(load(ruleset, position)).outcome
    result.ending = outcome.text if outcome else record.ending
    result.settings += dict.fromkeys(setting for rules in rulesets.values() for setting in rules.settings())
    result.caveats += dict.fromkeys(_caveats(record, kind, result.ending))
    return result


def _rules_for(kind: type[AnyRuleset], setup: Setup) -> AnyRuleset:
    """Unlike a stored set-up, this one may never have been checked."""
    spec = kind.spec
    if setup.edition <= spec.version:
        chosen = {option.name: setup.options[option.name] for option in spec.options if option.name in setup.options}
        make_setup(spec, setup.seats, chosen)
    return bind(kind, setup)


def _caveats(record: Record, kind: type[AnyRuleset], ending: str) -> Iterator[str]:
    usual = make_setup(kind.spec).files
    for setup in record.setups.values():
        for name, text in setup.files.items():
            if text != usual.get(name):
                yield f'The data file "{name}" in the record is not the one that comes with this release.'
    if record.dice.predictable:
        yield PREDICTABLE
    if not record.played_out:
        yield "That ending is only the host's word: it was made by the players or the moderator, and not by the rules."
    elif ending != record.ending:
        # Another release may word the same ending otherwise, so this is no failure.
        yield f'Believe that ending, and not the words in the record: "{record.ending}"'


def _play(
    record: Record, ruleset: AnyRuleset, before: bytes, turn: RecordedTurn, proof: TurnProof
) -> tuple[bytes, str]:
    """The position after the turn, and what came out otherwise than the record says."""
    hidden_key = bytes.fromhex(record.dice.chains[proof.chain].hidden_key or "")

    def hidden_dice(label: str, count: int, sides: int) -> int:
        return face(hidden_key, f"{proof.number}/{label}", count, sides)

    table = Table(keyed(bytes.fromhex(proof.key)), hidden_dice, turn.replies)
    after = play_turn(ruleset, before, turn.sheets, table) if before else save(ruleset.start(table))
    rolls, draws = ([Die(d.label, d.count, d.sides, d.face) for d in dice] for dice in (table.rolls, table.draws))
    if (rolls, draws) != (proof.rolls, proof.draws):
        return after, "the dice"
    try:
        recorded = load_events(ruleset, turn.events)
    except msgspec.ValidationError as error:
        return after, f"the events, for the record has one that this game doesn't know ({error})"
    if [entry.event for entry in table.entries] != recorded:
        return after, "the events"
    scores = ruleset.status(load(ruleset, turn.adjusted.encode() or after)).scores
    return after, "" if scores == turn.scores else "the score"


def _ending_faults(record: Record, ruleset: AnyRuleset, position: bytes) -> Iterator[str]:
    state = load(ruleset, position)
    try:
        is_same = save(state) == save(load(ruleset, bytes(record.position)))
    except msgspec.MsgspecError:
        is_same = False
    if not is_same:
        yield "The replay ends in another position than the record."
    outcome = ruleset.status(state).outcome
    if bool(outcome) != record.played_out or (outcome and outcome.winner != record.winner):
        yield "The replay has another result than the record."
