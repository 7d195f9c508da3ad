"""Takes up play again once a game's past or present position has been changed."""

from collections.abc import Mapping

from pbem.engine import Section
from pbem.engine.orders import texts
from pbem.kit.text import counted
from pbem.referee.games.desk import Refusal
from pbem.referee.games.match import Match
from pbem.referee.outgoing import post, reporting
from pbem.referee.outgoing.prompts import section
from pbem.referee.play import lifecycle
from pbem.store.records import Delivery, Phase, Purpose


def require_unmoved(match: Match, seen: Match) -> None:
    """What the moderator decided on seeing one position must not be done to another."""
    if (match.game.serial, match.game.chains) != (seen.game.serial, seen.game.chains):
        raise Refusal("The game moved on meanwhile, so nothing was changed. Run the command again.")


def roll_back(match: Match, number: int, reason: str) -> None:
    """To the position after that turn."""
    turn, unplayed = match.turn(number), unplayed_orders(match, number)
    undone = counted(match.game.turn - number, "turn")
    text = f"The moderator took the game back to {turn.status.label}, undoing {undone}. {also_undone(match)}"
    match.store.turns.supersede(match.game.name, number + 1)
    lifecycle.move_to(match, turn)
    resume_after(match, number, text, reason, unplayed, True, {})


def start_afresh(match: Match, text: str, reason: str = "", *, new_dice: bool) -> None:
    """From the position after the last turn, with nothing kept of the turn to come."""
    number = match.game.turn
    unplayed, spent = unplayed_orders(match, number), new_dice or next_key_is_spent(match, number)
    lifecycle.move_to(match, match.head)
    resume_after(match, number, text, reason, unplayed, spent, {})


def also_undone(match: Match) -> str:
    game = match.game
    if game.outcome:
        return f'The ending ("{game.outcome.text}") is undone, and the secrets published with it stay known.'
    if game.suspension:
        return f"{game.status.label}, which was half played, is undone with its dice and answers."
    return f"Orders already sent for {game.status.label} must be sent again." if match.drafts else ""


def next_key_is_spent(match: Match, head: int) -> bool:
    """A key that was revealed, or whose dice were shown, must not serve orders written afterwards."""
    return head < match.game.turn or bool(match.game.suspension) or match.game.phase is Phase.OVER


def resume_after(
    match: Match,
    first: int,
    text: str,
    reason: str,
    unplayed: Mapping[str, tuple[str, ...]],
    new_dice: bool,
    changes: Mapping[str | None, tuple[Section, ...]],
) -> None:
    """`changes` has what each seat, and an observer, is shown of the difference."""
    game = match.game
    text = post.because(text, reason)
    if new_dice and not game.outcome:
        game.chains.append(match.fresh_chain(game.turn + 1))
        text += f" Play goes on from {game.status.label} with a new chain of dice."
    for mail in match.store.outbox.all(game=game.name, state=Delivery.QUEUED):
        if mail.purpose in (Purpose.REPORT, Purpose.ANSWER, Purpose.NOTICE):
            post.cancel(match.desk, mail)
    match.note(text)
    match.mark_for_archive(first)
    game.news_from = max(first, game.turn - match.desk.house.turns_per_tick)
    for person, seat in match.readers():
        void = section("Your orders that no longer stand", unplayed.get(seat or "", ()))
        reporting.owe_report(match, person, seat, text, news=True, echo=changes.get(seat, ()) + void)


def unplayed_orders(match: Match, head: int) -> dict[str, tuple[str, ...]]:
    """Each seat's orders for the turn after `head`, so that he need not think them out again."""
    if head < match.game.turn:
        return {seat: sheet.lines for seat, sheet in match.turn(head + 1).play.sheets.items()}
    return {seat: texts(draft.planned) for seat, draft in match.drafts.items()}
