"""Takes back a game's latest rerun, rollback or adjustment. Superseded turns are kept, so they can stand again."""

from collections.abc import Iterator
from contextlib import contextmanager

from pbem.kit.text import counted
from pbem.referee.games.desk import Refusal
from pbem.referee.games.match import Match
from pbem.referee.games.timing import shown
from pbem.referee.moderating.rewinding import also_undone, resume_after, unplayed_orders
from pbem.referee.play import lifecycle
from pbem.referee.play.results import ending_of
from pbem.store.records import Revision
from pbem.store.rows import Damaged


@contextmanager
def undoable(match: Match, what: str) -> Iterator[None]:
    """Keeps what is needed to take back the change that is made within."""
    game = match.game
    revision = Revision(
        game=game.name,
        what=what,
        made=match.desk.now,
        turns=tuple(match.store.turns.standing(game.name)),
        outcome=game.outcome,
        ending=ending_of(game),
    )
    before = {seat: place.standing for seat, place in match.places.items()}
    yield
    revision.standing = {
        seat: (before[seat], place.standing) for seat, place in match.places.items() if place.standing != before[seat]
    }
    match.store.revisions.put(revision)


def latest(match: Match) -> Revision:
    if revision := match.store.revisions.last(game=match.game.name):
        return revision
    raise Refusal(f"{match.game.name} has no rerun, rollback or adjustment to take back. To lose turns: pbem rollback")


def consequences(match: Match) -> list[str]:
    revision = latest(match)
    since = [turn for turn in map(match.turn, _turns_that_go(match, revision)) if turn.played > revision.made]
    lines = [
        f"This takes back {revision.what}, made on {shown(revision.made, match.game.timing.zone)}.",
        f"The game will stand as it did after turn {len(revision.turns) - 1}, and those turns keep their dice.",
        f"{counted(len(since), 'turn')} played since will be lost." if since else "",
        also_undone(match),
        f"It is over again: {revision.outcome.text}" if revision.outcome else "Play goes on with a new chain of dice.",
    ]
    return list(filter(None, lines))


def undo(match: Match, reason: str) -> None:
    """Any key for the turns to come may have been shown meanwhile, so they always get new dice."""
    store, game, revision = match.store, match.game, latest(match)
    head = store.turns.get(revision.turns[-1])
    if not head:
        raise Damaged(f"a superseded turn of {game.name} is missing")
    first = min(_turns_that_go(match, revision), default=min(game.turn + 1, head.number))
    text = f"The moderator took back {revision.what}. The game stands as it did after {head.label}."
    text += f" {also_undone(match)}"
    unplayed = unplayed_orders(match, head.number) if game.turn >= head.number else {}
    for seat, (before, after) in revision.standing.items():
        if match.places[seat].standing == after:
            match.places[seat].standing = before
    store.turns.reinstate(game.name, revision.turns)
    store.revisions.delete(id=revision.id)
    lifecycle.move_to(match, head)
    if revision.outcome and revision.ending and not game.outcome:
        lifecycle.end(match, revision.outcome, revision.ending)
    resume_after(match, min(first, head.number), text, reason, unplayed, True, {})


def _turns_that_go(match: Match, revision: Revision) -> list[int]:
    kept = set(revision.turns)
    return [number for number, id in enumerate(match.store.turns.standing(match.game.name)) if id not in kept]
