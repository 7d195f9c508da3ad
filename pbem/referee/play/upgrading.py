"""Moves a game on to the latest edition of its rules."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace

import msgspec

from pbem.engine import Line
from pbem.engine.turn import load
from pbem.kit.setups import bind
from pbem.referee.games.desk import Refusal
from pbem.referee.games.match import Match
from pbem.referee.games.trial import Trial
from pbem.referee.outgoing import post, reporting
from pbem.referee.outgoing.prompts import section
from pbem.referee.play import clock, lifecycle
from pbem.store.records import Draft, Phase

_RETURNED = "Your orders don't work as they did, so they have not been played. Please look at them again."
_OUTDATED = "Some orders in earlier mails work differently now, so replies to those can't play. Reply to this one."


@dataclass(frozen=True)
class Upgrade:
    """What an upgrade would do. Working it out changes nothing."""

    edition: int
    changes: tuple[str, ...]
    drafts: dict[str, Draft]
    returned: list[str]
    """The seats whose drafts no longer hold."""
    outdates: bool
    """A draft, or what "ok" would play in reply to some mail, no longer holds."""


def require_between_turns(match: Match) -> None:
    game = match.game
    if game.phase in (Phase.FORMING, Phase.OVER):
        raise Refusal(f"{game.name} is {game.phase}. Only a game in progress can be upgraded.")
    if game.suspension:
        raise Refusal(
            f"{game.status.label} is half played, and waits for an answer. "
            f"Upgrade when it is over, or finish it with: pbem force {game.name}"
        )


def work_out(match: Match, edition: int) -> Upgrade:
    old = match.ruleset
    new = bind(type(old), msgspec.structs.replace(old.setup, edition=edition))
    changes = tuple(e.text for e in new.spec.errata_in(new.setup) if e not in old.spec.errata_in(old.setup))

    def trials(seat: str) -> tuple[Trial, Trial]:
        before = match.trial(seat)
        return before, replace(before, ruleset=new, view=new.view(load(new, match.head.position), seat))

    drafts, returned = {}, []
    for seat, draft in match.drafts.items():
        before, after = trials(seat)
        drafts[seat] = again = copy(draft)
        notes = after.assess(again).notes
        same = (again.planned, again.illegal, notes) == (
            draft.planned, draft.illegal, before.preview(draft.planned).notes,
        )  # fmt: skip
        if not same:
            again.submitted, again.covered, again.told_in = False, False, 0
            returned.append(seat)
    mails = (mail for mail in match.store.outbox.all(game=match.game.name) if mail.serial == match.game.serial)
    offers = {(mail.seat, mail.offer) for mail in mails if mail.seat and mail.offer}
    outdates = bool(returned) or not all(_holds(offer, *trials(seat)) for seat, offer in offers)
    return Upgrade(edition, changes, drafts, returned, outdates)


def _holds(offer: Sequence[Line], before: Trial, after: Trial) -> bool:
    preview = after.preview(offer)
    return not preview.faults and preview.notes == before.preview(offer).notes


def carry_out(match: Match, edition: int, reason: str = "") -> None:
    """It is worked out afresh, since a draft may have come while the moderator was deciding."""
    upgrade = work_out(match, edition)
    match.set_edition(edition)
    match.drafts.update(upgrade.drafts)
    text = post.because(f"From {match.game.status.label} on, the game follows edition {edition} of the rules.", reason)
    match.note(" ".join((text, *upgrade.changes)))
    if upgrade.outdates:
        lifecycle.outdate_replies(match)
    else:
        clock.stop(match)  # The report starts a fresh deadline.
    changes = section("What changes in the rules", upgrade.changes)
    for person, seat in match.readers():
        notices = [text, _RETURNED] if seat in upgrade.returned else [text]
        if upgrade.outdates and seat in match.game.status.awaited:
            notices.append(_OUTDATED)
        reporting.owe_report(match, person, seat, *notices, echo=changes, retells=False)


def follow_ruleset(match: Match) -> None:
    """A ruleset that has not kept the game's edition leaves no choice, but the players must still be told."""
    if max(match.ruleset.setup.edition, match.head.version) >= match.edition:
        return
    if match.game.suspension:
        match.set_edition(match.edition)
        post.announce(match, f"The game now follows edition {match.edition} of the rules.")
    else:
        carry_out(match, match.edition)
