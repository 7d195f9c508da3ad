"""One game as a file: to move it to another host, or to keep it as a regression test."""

import gzip
import zlib

import msgspec
from msgspec.structs import replace

from pbem.engine import Setup
from pbem.engine.ruleset import AnyRuleset
from pbem.kit.registry import find_ruleset
from pbem.kit.setups import bind
from pbem.referee.games.desk import Desk, Refusal
from pbem.referee.games.match import Match
from pbem.referee.games.people import checked_address, enrol
from pbem.referee.games.sitting import Sitting
from pbem.referee.moderating.rewinding import start_afresh
from pbem.referee.moderating.verify import Findings, verify
from pbem.referee.outgoing import post
from pbem.referee.outgoing.reporting import announce_with_report
from pbem.referee.play import lifecycle, lobby
from pbem.store.club import Tenure
from pbem.store.records import Draft, Game, Note, Person, Phase, Place, Turn, Watcher

FORMAT = 1


class _Header(msgspec.Struct):
    pbem_game: int


class Export(_Header):
    game: Game
    setups: dict[str, Setup]
    people: list[Person]
    places: list[Place]
    watchers: list[Watcher]
    drafts: list[Draft]
    turns: list[Turn]
    log: list[Note]
    tenures: list[Tenure] = []


def export(match: Match) -> bytes:
    store, name = match.store, match.game.name
    match.turn(match.game.turn)
    turns, watchers = store.turns.all(game=name), store.watchers.all(game=name)
    places = list(match.places.values())
    tenures = store.club.tenures.all(game=name)
    ids = dict.fromkeys(each.person for rows in (places, watchers, tenures) for each in rows)
    whole = Export(
        FORMAT,
        match.game,
        {id: store.setup(id) for id in (*(turn.setup for turn in turns), match.game.setup)},
        [person for id in ids if (person := store.people.get(id))],
        places,
        watchers,
        list(match.drafts.values()),
        turns,
        store.log.all(game=name),
        tenures,
    )
    return gzip.compress(msgspec.json.encode(whole), mtime=0)


def read_export(data: bytes) -> Export:
    try:
        text = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
        if msgspec.json.decode(text, type=_Header).pbem_game > FORMAT:
            raise Refusal("That file was written by a newer release of pbem. Upgrade pbem.")
        return msgspec.json.decode(text, type=Export)
    except (msgspec.MsgspecError, gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise Refusal(f"That is no whole game file ({error}). Write one with: pbem export NAME FILE") from error


def verify_export(exported: Export) -> Findings:
    kind = find_ruleset(exported.game.ruleset)
    rulesets: dict[str, AnyRuleset] = {id: bind(kind, setup) for id, setup in exported.setups.items()}
    turns = {turn.number: turn for turn in exported.turns if not turn.superseded}
    return verify(exported.game, turns.get, rulesets.__getitem__)


def import_game(desk: Sitting, exported: Export, name: str | None) -> Match:
    if failures := verify_export(exported).failures:
        raise Refusal(f"The file was not imported, for {failures[0]}. Export the game again.")
    store, name = desk.store, lobby.checked_name(desk, name or exported.game.name)
    ids = {person.id: _enrolled(desk, person) for person in exported.people}
    for setup in exported.setups.values():
        store.keep_setup(setup)
    for place in exported.places:
        store.places.put(replace(place, game=name, person=ids.get(place.person or 0)))
    for watcher in exported.watchers:
        store.watchers.put(Watcher(name, ids[watcher.person]))
    for draft in exported.drafts:
        store.drafts.put(replace(draft, game=name, told_in=0))
    for turn in exported.turns:
        store.turns.put(replace(turn, id=0, game=name))
    for note in exported.log:
        store.log.put(replace(note, id=0, game=name))
    for tenure in exported.tenures:
        store.club.tenures.put(replace(tenure, id=0, game=name, person=ids.get(tenure.person or 0)))
    match = desk.add(replace(exported.game, name=name, archive_from=0, tournament=""))
    replant(match, "The game has moved to this host.")
    return match


def replant(match: Match, text: str) -> None:
    """Takes up a copy of a game. The original may have gone further, so its next keys may be known."""
    game = match.game
    match.mark_for_archive(0)
    if game.phase is Phase.FORMING:
        game.chains = [match.fresh_chain(0)]
        post.tell_table(match, notice=f"{text} Those invited must accept again, in a reply to their invitation.")
    if game.phase in (Phase.FORMING, Phase.OVER):
        return
    if game.suspension:
        start_afresh(match, text, new_dice=True)
        return
    game.chains.append(match.fresh_chain(game.turn + 1))
    lifecycle.outdate_replies(match)
    announce_with_report(match, f"{text} Play goes on from {game.status.label} with a new chain of dice.")


def _enrolled(desk: Desk, person: Person) -> int:
    """Someone whom this host knows already keeps his settings."""
    address = checked_address(desk, person.address)
    if known := desk.store.person_at(address):
        return enrol(desk, address, known.name or person.name).id
    return desk.store.people.put(replace(person, id=enrol(desk, address).id)).id
