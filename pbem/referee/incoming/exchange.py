"""One mail from a player, and the answer that grows as its lines are read."""

from dataclasses import dataclass, field
from functools import partial

from pbem.engine import Context, Flaw, Line, Section
from pbem.referee.games.desk import Refusal
from pbem.referee.games.drafts import Amendment, guesses_in, not_overridden, with_guesses
from pbem.referee.games.match import Match
from pbem.referee.games.sitting import Sitting
from pbem.referee.incoming.english.agreement import names_the_suggestion
from pbem.store.letter import Letter
from pbem.store.records import Mail, Pending, Person, Phase
from pbem.store.standings import Standings

_WORDS_ONLY = "I pass on only words, and not the picture or video in your mail. To show it, write a link to it."


@dataclass
class Exchange:
    desk: Sitting
    person: Person
    answered: Mail | None
    """The mail of ours to which he replies."""
    match: Match | None = None
    seat: str | None = None
    invitation: Pending | None = None
    by_moderator: bool = False
    """The moderator enters these orders for him."""
    moderates: bool = False
    """The mail is proven to be the moderator's own."""
    has_photo: bool = False
    standings: Standings | None = None
    change: Amendment = field(default_factory=Amendment)
    letter: Letter = field(default_factory=lambda: Letter(subject="Your mail", title="Your mail"))
    taken: dict[str, str] = field(default_factory=dict)
    """The parts that were understood: as typed, and as read."""
    ignored: list[str] = field(default_factory=list)
    remarked_on: list[Line] = field(default_factory=list)
    """Lines of ours that he quoted, and said something of."""
    talk: str = ""
    """The last part that was taken, if it gave no order."""
    in_prose: bool = False
    """The part that is being taken was cut out of a longer line."""
    agrees: bool = False
    """Some part of the mail says "ok", be it one that is yet to be taken."""
    asked: Pending | None = None
    """What is to be remembered of his question."""
    topics: list[str] = field(default_factory=list)
    """What he asked to see, for the subject of the answer."""
    shows_present: bool = False
    shows_all: bool = False
    shows_past: bool = False
    advice: tuple[Line, ...] | None = None
    """The orders that the answer offers, in place of the usual ones."""
    time_offered: str = ""
    """The command that would give him the time that he may want."""
    word_offered: tuple[str, str] | None = None
    """His words, and the command for which they may stand."""
    takes_suggestion: bool = False
    """His "ok" is for the suggested orders, though the mail that he answers offered his own."""
    wants_autopilot: bool = False
    """The computer is to take his seat, once the mail is settled."""
    has_returned: bool = False
    """This mail takes his seat back from the computer."""
    shows_first: bool = False
    """Something in the mail was only surmised, so he is to see his orders before they are played."""
    may_agree: bool = False
    """Nothing in the mail was understood, but it has a word of approval."""
    if_yes: tuple[str, ...] | None = None
    """Set when the answer invites a "yes", which must then do these lines and not play the turn."""

    def __post_init__(self) -> None:
        mail = self.answered
        if mail and mail.game and self.desk.store.games.count(name=mail.game):
            if self.desk.thoughts:
                self.desk.thoughts.require_none_for(mail.game)
            self.enter(self.desk.open(mail.game), mail.seat)
            self.invitation = mail.pending if mail.pending and mail.pending.inviter and not self.seat else None

    def enter(self, match: Match, seat: str | None) -> None:
        """The seat counts only while it is his."""
        holder = match.player(seat) if seat else None
        self.match, self.seat = match, seat if holder and holder.id == self.person.id else None

    @property
    def current(self) -> bool:
        """He answers a mail about the present position."""
        mail, match = self.answered, self.match
        return bool(mail and match and (mail.game, mail.serial) == (match.game.name, match.game.serial))

    @property
    def playing(self) -> bool:
        return bool(self.seat and self.match and self.match.game.phase not in (Phase.FORMING, Phase.OVER))

    @property
    def offer(self) -> tuple[Line, ...]:
        """The lines that the mail which he answers offered, if any."""
        return (self.answered and self.answered.offer) or ()

    @property
    def asked_before(self) -> Pending:
        """His question about the present position, if he replies to our answer to one."""
        return (self.current and self.answered and self.answered.pending) or Pending()

    @property
    def context(self) -> Context:
        """What his words may lean on, before this mail's own lines."""
        match, seat = self.in_play()
        draft = match.draft(seat)
        said, planned, talk = tuple(with_guesses(draft)), draft.planned or self.offer, self.talk
        if self.change.ok and draft.typed and not draft.offered and any(map(names_the_suggestion, self.taken)):
            planned = (*planned, *not_overridden(match.trial(seat).suggest(), planned))
        if self.change.no and (rejected := guesses_in(draft.unread)):
            said = tuple(line for line in said if line not in rejected)
            planned = (*said, *not_overridden(draft.offered, said))
            talk = talk or ", ".join(line.text for line in rejected)  # For his "they".
        refused = draft.illegal or [fault for fault in draft.unread if fault.flaw is not Flaw.DOUBTFUL]
        talk = talk or "".join(fault.line for fault in refused[-1:])  # "Then send him at Hector"
        takes_plan = self.agrees or bool(draft.planned)
        return Context(said, planned, partial(match.past_orders, seat), talk, self.in_prose, takes_plan=takes_plan)

    def notice(self, text: str) -> None:
        if text not in self.letter.notices:
            self.letter.notices += (text,)

    def warn_of_photo(self) -> None:
        """For a mail with a message in it. With orders alone, a picture is mostly the logo of a signature."""
        if self.has_photo:
            self.notice(_WORDS_ONLY)

    def show(self, topic: str, *sections: Section) -> None:
        """The answer opens with these."""
        if topic not in self.topics:
            self.topics.append(topic)
            self.letter.asked += tuple(section for section in sections if section not in self.letter.asked)

    def game(self) -> Match:
        if not self.match:
            raise Refusal("I can't tell which game you mean. Write that in a reply to one of its reports.")
        return self.match

    def seated(self) -> tuple[Match, str]:
        match = self.game()
        if not self.seat:
            raise Refusal(f"You have no seat in {match.game.name}. Only its players can do that.")
        return match, self.seat

    def in_play(self) -> tuple[Match, str]:
        match, seat = self.seated()
        if not self.playing:
            raise Refusal(f'{match.game.name} is not in play. Reply "games" for those that are.')
        return match, seat
