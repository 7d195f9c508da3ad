"""Each reader's report: what happened, the position, and what he must do."""

from collections import deque
from collections.abc import Sequence

from msgspec.structs import replace

from pbem.engine import Item, Page, Question, Remark, Section
from pbem.engine.dice import commitment
from pbem.engine.orders import texts
from pbem.engine.table import Source
from pbem.kit.text import listed
from pbem.referee.games import questions, suspensions
from pbem.referee.games.match import Match, OwedReport
from pbem.referee.games.people import name_notice
from pbem.referee.outgoing import post
from pbem.referee.outgoing.prompts import section, send_prompted
from pbem.store.history import events_of, view_after
from pbem.store.letter import Letter
from pbem.store.records import Game, Person, Phase, Purpose, Turn

_HOW_TO_ANSWER = (
    'To play, reply to this mail. "ok" is a whole turn, "help" lists the orders, and "rules" explains the game. '
    "A mistake costs nothing: you are told how to mend it."
)
_LAST_LINES = 8
_SOURCES = {
    Source.PERSON: "your answer",
    Source.ORDERS: "your orders",
    Source.STANDING: "a standing order",
}


def report(match: Match, *notices: str, welcome: bool = False, news: bool = False, retells: bool = True) -> None:
    """Tells every reader the turns from the game's `news_from` on."""
    for person, seat in match.readers():
        owe_report(match, person, seat, *notices, welcome=welcome and seat is not None, news=news, retells=retells)
    for person in match.resigners() if match.game.outcome else ():
        owe_report(match, person, None, *notices, news=news, retells=retells)


def announce_with_report(match: Match, text: str) -> None:
    """To the public log, and to every reader at the head of a fresh report."""
    match.note(text)
    report(match, text)


def owe_report(
    match: Match,
    person: Person,
    seat: str | None,
    *notices: str,
    welcome: bool = False,
    news: bool = False,
    echo: tuple[Section, ...] = (),
    retells: bool = True,
) -> None:
    match.owed.append(OwedReport(person, seat, notices, welcome, news, echo, retells))


def write_owed_reports(match: Match) -> None:
    while match.owed:
        _write(match, match.owed.pop(0))


def _write(match: Match, owed: OwedReport) -> None:
    seat = owed.seat
    letter = Letter(subject=subject(match, seat), title=title(match), notices=owed.notices, echo=owed.echo)
    show_position(match, seat, letter, owed.person.full_reports or _asked_for_all(match, owed))
    replaces_report = any(mail.purpose is Purpose.REPORT for mail in post.untried(match, owed.person, seat))
    if letter.page and not (owed.retells or replaces_report):
        letter.page = replace(letter.page, story=(), log=())
    if owed.welcome:
        table = f"At the table: {listed(map(match.who, match.places))}."
        if len({person.id for person, other in match.readers() if other}) > 1:
            table += ' To write to them all, begin a line with "say".'
        letter.notices += (*match.ruleset.welcome(match.view(seat)), table, _HOW_TO_ANSWER)
        letter.notices += () if owed.person.chose_name else (name_notice(owed.person),)
        letter.small_print += (match.ruleset.spec.credit,)
    if seat and match.places[seat].autopilot and not match.game.outcome:
        letter.notices += ("The computer plays your seat until you write again. Any reply takes it back.",)
    _send(match, owed.person, seat, letter, folds=not owed.news)


def _asked_for_all(match: Match, owed: OwedReport) -> bool:
    """The report will take the place of an answer that shows the position in full."""
    answers = (mail.letter for mail in post.untried(match, owed.person, owed.seat) if mail.purpose is Purpose.ANSWER)
    return any(letter and letter.turn is not None and not letter.is_short for letter in answers)


def ask(match: Match) -> None:
    """The short mail that puts a question in mid-turn."""
    for seat in match.waiting_for:
        if (person := match.player(seat)) and (question := questions.asked(match, seat)):
            page = _turn_so_far(match, question, person.full_reports)
            letter = Letter(subject=subject(match, seat), title=title(match), page=page)
            _send(match, person, seat, letter)


def title(match: Match) -> str:
    return "The game is over" if match.game.outcome else match.game.status.label


def subject(match: Match, seat: str | None) -> str:
    if not (seat in match.waiting_for and match.attended(seat)) or match.game.phase is not Phase.RUNNING:
        return title(match)
    alike = [place for place in match.places.values() if seat and place.person == match.places[seat].person]
    whose = f" ({match.ruleset.spec.seat(seat).title})" if seat and len(alike) > 1 else ""
    return f"{title(match)}{whose}: {'a question for you' if match.game.suspension else 'your move'}"


def show_position(match: Match, seat: str | None, letter: Letter, full: bool = False) -> None:
    turns = [*map(match.turn, range(match.game.news_from, match.game.turn)), match.head]
    events = [event for turn in turns for event in events_of(match.ruleset, turn, seat)]
    page = match.ruleset.present(match.view(seat), events)
    letter.is_short = page.short is not None and not full
    page = page.short if page.short and not full else replace(page, short=None)
    if seat and (question := questions.asked(match, seat)):
        so_far = _turn_so_far(match, question, full)
        story, pictures = page.story + so_far.story, so_far.pictures or page.pictures
        page = replace(page, story=story, brief=(), pictures=pictures, log=page.log + so_far.log)
    letter.page, letter.turn = page, match.game.turn
    letter.small_print += _dice(match.game, turns)
    if seat:
        letter.sections += section("Your standing orders", texts(match.places[seat].standing))
        letter.sections += () if letter.is_short else _his_part(seat, turns)


def earlier_page(match: Match, turn: Turn, seat: str | None) -> Page:
    ruleset = match.store.ruleset(match.game.ruleset, turn.setup)
    return replace(ruleset.present(view_after(ruleset, turn, seat), events_of(ruleset, turn, seat)), short=None)


def _turn_so_far(match: Match, question: Question, full: bool) -> Page:
    """The state in mid-turn is not kept, so the picture is made from the events."""
    ruleset, seat, table = match.ruleset, question.seat, suspensions.table_so_far(match)
    page = ruleset.present(match.view(seat), table.seen_by(seat))
    pictures = tuple(ruleset.illustrate(match.view(seat), table.seen_by(seat), question))
    if not pictures:
        frames = deque(ruleset.replay(match.view(None), table.seen_by(None)), maxlen=1)
        pictures = tuple(replace(frame.board, name="so-far", caption="The turn so far.") for frame in frames)
    log = page.log
    if page.short and not full:
        last = [item for part in log for item in part.items][-1:]
        log = tuple(Section("Just before this", (Item(item.text, item.details[-_LAST_LINES:]),)) for item in last)
    return Page(story=page.story, pictures=pictures, log=log)


def _his_part(seat: str, turns: Sequence[Turn]) -> tuple[Section, ...]:
    played = [sheet.lines for turn in turns if (sheet := turn.play.sheets.get(seat)) and sheet.lines]
    choices = [
        f"{answer.question} {answer.choice.text} ({_SOURCES[answer.source]})"
        for turn in turns
        for answer in turn.play.answers
        if answer.seat == seat and answer.source in _SOURCES
    ]
    return section("Your last orders, as played", played[-1] if played else ()) + section("Your choices", choices)


def _dice(game: Game, turns: Sequence[Turn]) -> tuple[str, ...]:
    def which(chain: int) -> str:
        """As the Dice page heads them."""
        return f", chain {chain + 1}" if len(game.chains) > 1 else ""

    lines = [f"Dice key ({turn.label}): {game.chains[turn.chain].key(turn.number).hex()}" for turn in turns]
    for number in dict.fromkeys((*(turn.chain for turn in turns), len(game.chains) - 1)):
        chain = game.chains[number]
        lines.append(f"Commitment to the dice{which(number)}: {chain.end.hex()}")
        lines.append(f"Commitment to its hidden draws{which(number)}: {commitment(chain.hidden_key).hex()}")
    if game.outcome:
        lines += [f"Key of the hidden draws{which(at)}: {c.hidden_key.hex()}" for at, c in enumerate(game.chains)]
    if game.predictable:
        lines.append("This game was given its seed, so its dice are predictable to anyone who knows it.")
    return tuple(lines)


def _carry_preview(match: Match, waiting: Letter, letter: Letter, is_current: bool) -> None:
    """Once a draft is played its warnings are stale. They are kept only if no remark will say what came of it."""
    if is_current:
        letter.warnings = letter.warnings or waiting.warnings
        letter.figures = letter.figures or waiting.figures
    elif not any(issubclass(kind, Remark) for kind in match.ruleset.spec.events):
        letter.echo = section("About the orders just played", waiting.warnings) + letter.echo


def _send(match: Match, person: Person, seat: str | None, letter: Letter, folds: bool = False) -> None:
    """The report takes the place of the answers, messages and reminders that wait for him."""
    thread: dict[str, object] = {}
    for mail in reversed(post.untried(match, person, seat)):
        if (waiting := mail.letter) and mail.purpose is not Purpose.NOTICE:
            letter.notices = tuple(dict.fromkeys(waiting.notices + letter.notices))
            letter.faults = waiting.faults + letter.faults if mail.purpose is not Purpose.REPORT else letter.faults
            letter.asked = tuple(dict.fromkeys(waiting.asked + letter.asked))
            letter.order_page |= waiting.order_page
            _carry_preview(match, waiting, letter, is_current=mail.serial == match.game.serial)
            letter.talk = waiting.talk + letter.talk
            letter.echo = waiting.echo + letter.echo
            titles = {part.title for part in letter.sections}
            letter.sections = (*(part for part in waiting.sections if part.title not in titles), *letter.sections)
            letter.small_print = tuple(dict.fromkeys(waiting.small_print + letter.small_print))
        if mail.in_reply_to and not thread:
            thread = {"in_reply_to": mail.in_reply_to, "references": mail.references}
        post.cancel(match.desk, mail)
    send_prompted(match, person, seat, Purpose.REPORT, letter, advice=None, folds=folds, **thread)
