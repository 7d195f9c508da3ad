"""Orders that the moderator types into a file. Nobody is there to be asked, so any doubtful line is an error."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pbem.engine import Context, Fault, Flaw, Line
from pbem.engine.orders import Sheet, with_standing
from pbem.kit.english import sentences
from pbem.referee.games import drafts
from pbem.referee.games.desk import Refusal
from pbem.referee.games.drafts import PASS
from pbem.referee.games.match import Match
from pbem.referee.games.sitting import Sitting
from pbem.referee.games.trial import Trial
from pbem.referee.incoming import answering, conversation
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.ordering import take_order
from pbem.referee.incoming.settling import settle
from pbem.referee.incoming.understanding import parts
from pbem.referee.incoming.words import statements
from pbem.referee.outgoing.prompts import prompt
from pbem.store.letter import Letter
from pbem.store.records import Draft, Mail, Purpose


@dataclass(frozen=True)
class OrderFile:
    name: str
    text: str

    def statements(self) -> list[tuple[int, str]]:
        found = [(number, text) for number, line in enumerate(self.text.split("\n"), 1) for text in statements([line])]
        if not found:
            raise Refusal(f'{self.name} holds no orders. To order nothing, write "pass".')
        return found

    def refuse(self, trial: Trial, faults: Iterable[Fault], ignored: Sequence[str]) -> None:
        """Raises if anything is wrong, naming each line."""
        not_orders = (
            Fault(text, Flaw.INVALID, "That is no order.", 'Mend it, or put "#" before it.') for text in ignored
        )
        if wrong := [*faults, *not_orders]:
            numbers = self._line_numbers(trial)
            numbered = sorted({(numbers.get(f.line, 0), f.line, f.reason, f.fix) for f in wrong})
            earlier = f'In the player\'s own draft, which "clear" at the top of {self.name} would empty'
            listing = (
                f'{f"{self.name}, line {number}" if number else earlier}: "{text}": {why} {fix}'.rstrip()
                for number, text, why, fix in numbered
            )
            raise Refusal("\n".join(("Nothing was changed.", *listing)))

    def _line_numbers(self, trial: Trial) -> dict[str, int]:
        """By each order as typed and as spelt out in full, since a fault may quote either."""
        numbers: dict[str, int] = {}
        for number, text in self.statements():
            change = drafts.Amendment()
            take_order(change, trial, text, Context())
            for spelling in (text, *sentences(text), *(line.text for line in change.lines)):
                numbers.setdefault(spelling, number)
        return numbers


def enter_orders(desk: Sitting, match: Match, seat: str, file: OrderFile) -> str:
    """As if he had mailed them. Says where the draft stands."""
    person, game = match.player(seat), match.game
    if not person:
        raise Refusal(f"The computer plays {seat}. To seat a person, run: pbem replace {game.name} {seat} ADDRESS")
    offer = prompt(match, seat, Letter(subject="", title=""))
    shown = Mail(
        code="", purpose=Purpose.REPORT, person=person.id, to="", letter=None, created=match.desk.now,
        game=game.name, seat=seat, serial=game.serial, offer=offer,
    )  # fmt: skip
    exchange = Exchange(desk, person, shown, by_moderator=True)
    if not exchange.playing:
        raise Refusal(f"{game.name} is {game.phase}, so it takes no orders.")
    for _, text in file.statements():
        conversation.take_all(exchange, parts(exchange, text))
    if offer is None and exchange.change.moves:
        raise Refusal(
            f"It is not the move of {seat}, so only standing orders can be given. See: pbem status {game.name}"
        )
    settle(exchange)
    file.refuse(match.trial(seat), (*exchange.letter.faults, *match.draft(seat).faults), exchange.ignored)
    notes = [item.text for part in exchange.letter.echo for item in part.items]
    if exchange.change == drafts.Amendment(check=True, for_this_turn=list(exchange.taken.values())):
        return "\n".join((*notes, "Nothing was changed."))
    exchange.notice("The moderator entered orders for you.")
    match.note(f"The moderator entered orders for {match.who(seat)}.")
    answering.answer(exchange)
    return "\n".join((*notes, _standing_of(match, seat)))


def _standing_of(match: Match, seat: str) -> str:
    if seat not in match.waiting_for:
        return "Entered. " + ("Others are still awaited." if match.waiting_for else "The next tick plays the turn.")
    return f'Entered, but {seat} is still awaited. {match.draft(seat).idle} To finish, enter "auto" or "pass".'


def corrected_sheet(trial: Trial, file: OrderFile, *, awaited: bool) -> tuple[Sheet, tuple[Line, ...]]:
    """All of a seat's orders for a past turn, and the standing orders among them."""
    change = drafts.Amendment()
    ignored = [text for _, text in file.statements() if not take_order(change, trial, text, Context())]
    if change.moves and not awaited:
        raise Refusal(f"That turn was not this seat's move, so {file.name} may hold only standing orders.")
    standing = with_standing(trial.standing, change.standing)
    trial = Trial(trial.ruleset, trial.view, standing, trial.rng)
    draft = Draft(game="", seat="", rest=PASS)
    drafts.amend(draft, change, trial.suggest() if change.ok else (), told=False)
    trial.assess(draft)
    file.refuse(trial, draft.faults, ignored)
    if awaited and not change.moves:
        raise Refusal(f'{file.name} must hold all the seat\'s orders for that turn. For none, write "pass".')
    return trial.sheet(draft.planned), tuple(change.standing)
