"""Questions about the position, and how much a report tells. None of them touches a draft."""

import re
from contextlib import suppress

from msgspec.structs import replace

from pbem.engine import Flaw, OrderError, Page, Query
from pbem.kit.names import fold
from pbem.kit.queries import FILLER
from pbem.referee.games.match import Match
from pbem.referee.incoming.english.gist import Aim, gist_of, is_common
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.words import Commands, NotMeant
from pbem.store.records import Pending

ASKING = Commands[Exchange]("Asking")

_MOST_PICTURES = 3
_MOST_WORDS_TRIED = 25
_SURELY_A_QUESTION = 0.1
_PROBABLY = 0.6
_MAY_BE_A_NAME = re.compile(r"\b[^\W\d](?:[0-9]+|[^\W\d]{2,})")
_THREATENS = re.compile(
    r"(?i)\b(?:(?:who|which|any(?:one|body))(?: on their side| of the \w+)? (?:can|could|will)"
    r"|(?:can|could|will) (?:any|they)|safe|danger|threat|die|risk|why\b.*\b(?:back|run|retreat))"
)
_PRONOUN = re.compile(r"\b(?:he|him|she|her|it)\b", re.IGNORECASE)

# Names have no full stop or comma in them, so an order that follows a question is never taken for part of it.
_WORD = r"[\w'\u2019-]+"
_NAMES = rf"({_WORD}(?: {_WORD}){{0,11}}?)"
_FEW_NAMES = rf"({_WORD}(?: {_WORD}){{0,2}}?)"
_IS = r"(?: is| are|['\u2019]?s|['\u2019]re)"
_ASK = r"(?:(?:so|and|but|also|sorry|btw),? )?(?:(?:(?:can|could) you )?(?:please )?(?:tell|show|give|remind) me )?"
_WHEN = (
    "(?:right )?now|at the moment|from t?here|(?:in )?(?:this|next) (?:turn|round)|first"
    "|before i (?:decide|commit|move)"
)
_NOW = rf"(?: (?:is|are|stands?|standing|gone|got to|at))?(?: (?:{_WHEN}))? ?\?*"
_ATTACK = "(?:reach|attack|hit|get to|get at|arrive (?:to|at)|shoot|kill|fight|ram)"
_WHO = "who(?: have i got that| do i have that| of mine)?"
_ODDS = "(?:odds|chances?|probability)"


def _question(query: Query, usage: str, help: str, *wordings: str) -> None:
    """A wording's groups hold the names."""

    def answer(exchange: Exchange, text: str, *names: str) -> None:
        _look_up(exchange, query, text, " ".join(filter(None, names)))

    ASKING.add(f"({_ASK}(?:{'|'.join(wordings)}){_NOW})", usage, help, harmless=True)(answer)


_question(
    Query.WHERE,
    "where NAME",
    "Where a piece is, and how it fares.",
    f"where{_IS} (?:everyone|everybody|they all)",
    f"where can (?!i )({_WORD}) (?:go|get|move|sail)(?: to)?(?: with an? [0-9]+)?",
    f"where(?:{_IS}| has| did) (?!you |i ){_NAMES}(?: go)?",
    f"(?:i )?can(?:['\u2019]?t|not) (?:find|see) ({_WORD}),? where{_IS} (?:he|she|it)",
    f"(?:where|locate) {_FEW_NAMES}",
    f"why can(?:['\u2019]?t|not) (?!i )({_WORD}) move",
    f"what (?:happened to|became of) {_FEW_NAMES}",
    f"is {_FEW_NAMES} (?:still )?(?:alive|dead|afloat|hurt|wounded)",
)
_question(
    Query.REACH,
    "who can reach NAME",
    "Who can attack it in their next move, and at what odds.",
    rf"(?:{_WHO}|which (?:\w+ ){{0,3}}?\w+) (?:can|could)(?: actually| still)? {_ATTACK} {_NAMES}",
    rf"is there any(?:one|body| \w+)(?: of mine)? (?:who|that) can {_ATTACK} {_FEW_NAMES}",
    f"can (?:anyone|anybody|i|we|they) {_ATTACK} {_FEW_NAMES}",
    f"who{_IS} (?:in|within) (?:reach|range) of {_NAMES}",
    f"who (?:threatens|reaches) {_NAMES}",
)
_question(
    Query.ODDS,
    "odds NAME NAME",
    "The first one's chances against the second. With one name, against all in its reach.",
    f"(?:(?:what{_IS}|what would be) )?(?:the |my )?(?:best )?{_ODDS}:? {_NAMES}",
    f"what would (?:the|my) {_ODDS} be {_NAMES}",
    f"what {_ODDS} (?:would|does|has) {_FEW_NAMES} (?:have|got|stand) {_FEW_NAMES}",
    f"what {_ODDS} {_FEW_NAMES} (?:would have|has|stands) {_FEW_NAMES}",
    f"(?:what{_IS} )?({_WORD})['\u2019]s? {_ODDS}(?: {_NAMES})?",
    f"what{_IS} ({_WORD})s {_ODDS}(?: {_NAMES})?",
    f"(?:how likely is|is) {_FEW_NAMES} (?:likely )?to (?:beat|kill|sink|win against) {_FEW_NAMES}",
    f"(?:would|can) (?!i |we |you ){_FEW_NAMES} (?:beat|win against) {_FEW_NAMES}",
    f"can (?!i |we |you |anyone |anybody |they ){_FEW_NAMES} reach {_FEW_NAMES}",
    f"(?:whom?|what) can {_FEW_NAMES} {_ATTACK}",
    f"is {_FEW_NAMES} in (?:range|reach) of any(?:one|body|thing)",
)
_question(
    Query.ALIVE,
    "who is alive",
    "Every piece, and where it is.",
    f"who{_IS} (?:still )?(?:alive|left|dead|standing|afloat)",
    "who (?:has )?(?:died|fallen|been killed)",
    r"(?:which|what|how many) (?:of )?(?:the |my )?(?:heroes|(\w+))(?: heroes| ships)? (?:are|is) (?:still )?"
    "(?:alive|left|dead|afloat)",
)


def _look_up(exchange: Exchange, query: Query, text: str, names: str) -> None:
    if _PRONOUN.search(names) and (last := _pieces_in(exchange, exchange.talk)):
        names = _PRONOUN.sub(last[-1], names)
    if show_answer(exchange, query, text, names):
        return
    is_a_question = text.endswith("?") or gist_of(text).chance(Aim.ORDER) < _SURELY_A_QUESTION
    pieces = pieces_asked_about(exchange, text) if is_a_question and query is not Query.ALIVE else []
    if pieces and show_all_about(exchange, text, pieces):
        exchange.shows_first |= gist_of(text).chance(Aim.ORDER) >= _SURELY_A_QUESTION
        return
    _refuse_if_an_order(exchange, text)
    if exchange.playing and all(map(is_common, names.split())):
        raise NotMeant
    exchange.notice(f'I can\'t answer "{text}". Use names from your report, or reply "full" for all that I know.')


def show_answer(exchange: Exchange, query: Query, text: str, names: str) -> bool:
    if query is Query.ODDS and (target := _target_alone(exchange, text, names)):
        query, names = Query.REACH, target
    return _show_pages(exchange, [query], text, names)


def _show_pages(exchange: Exchange, queries: list[Query], text: str, names: str) -> bool:
    match = exchange.game()
    pages = [page for query in queries if (page := _page(exchange, query, names))]
    if not pages:
        return False
    attack = _attack_in(exchange, names) if Query.ODDS in queries else ""
    exchange.asked = Pending(asked_about=names, asked_attack=attack)
    # The answer may go out with a later report, so it says which position it is about.
    label = match.head.status.label
    when = f"as {label} began" if match.game.suspension else label
    sections = (replace(part, title=f"{part.title} ({when})") for page in pages for part in page.sections)
    exchange.show(text.rstrip("? "), *sections)
    pictures = enumerate((picture for page in pages for picture in page.pictures), len(exchange.letter.figures))
    exchange.letter.figures += tuple(
        replace(picture, name=f"asked-{number}") for number, picture in pictures if number < _MOST_PICTURES
    )
    return True


def _page(exchange: Exchange, query: Query, names: str) -> Page | None:
    match, seat = exchange.game(), exchange.seat
    view = match.view(seat)
    orders = match.ruleset.parse(view, (), match.trial(seat).sheet(()).standing if seat else ())
    page = match.ruleset.look_up(view, orders, query, names)
    if page is None and (other := _seat_named(match, names)):
        return match.ruleset.look_up(view, orders, query, other)
    return page


def is_his_own(exchange: Exchange, piece: str) -> bool:
    """A game may count a foe's name as part of an order, but nobody can give a foe one."""
    if not exchange.playing:
        return False
    match, seat = exchange.in_play()
    trial = match.trial(seat)
    return bool(trial.units(piece)) and trial.is_exact(f"{piece} stay")


def _target_alone(exchange: Exchange, text: str, names: str) -> str:
    """The "odds on Hector" are those of whoever can reach him."""
    if not (exchange.playing and re.search(r"(?i)\b(?:odds on|against|shot at|killing)\b", text)):
        return ""
    match, seat = exchange.in_play()
    pieces = _pieces_in(exchange, names)
    return pieces[0] if len(pieces) == 1 and not match.trial(seat).units(pieces[0]) else ""


def pieces_asked_about(exchange: Exchange, question: str) -> list[str]:
    recalled = _pieces_in(exchange, exchange.talk)[-1:] if _PRONOUN.search(question) else []
    return _pieces_in(exchange, question) or recalled


def show_all_about(exchange: Exchange, question: str, pieces: list[str]) -> bool:
    """Where they are and how they fare. Unless that is all he asks, also their odds, or who can reach them."""
    if pieces[1:] and not _attack_in(exchange, " ".join(pieces[:2])) and _attack_in(exchange, " ".join(pieces[1::-1])):
        if re.search(rf"(?i)\b(?:can|could|will) {re.escape(pieces[0])} {_ATTACK}", question):
            return _show_pages(exchange, [Query.REACH], question, pieces[1])  # It is the enemy who is to move.
        pieces = [*pieces[1::-1], *pieces[2:]]
    names, gist = " ".join(pieces), gist_of(question)
    is_a_target = not pieces[1:] and (_THREATENS.search(question) or not is_his_own(exchange, names))
    queries = [Query.WHERE, Query.REACH if is_a_target else Query.ODDS]
    if gist.chance(Aim.ODDS, Aim.REACH) > _PROBABLY:
        queries.reverse()
    elif gist.chance(Aim.WHERE) > _PROBABLY and re.match(r"(?i)(?:\S+ ){0,2}where", question):
        queries.pop()
    return _show_pages(exchange, queries, question, names)


def _pieces_in(exchange: Exchange, text: str) -> list[str]:
    """The words that the game knows as the names of pieces. A short word may only look like the start of one."""
    match = exchange.game()
    view = match.view(exchange.seat)
    orders = match.ruleset.parse(view, (), ())
    words = [word for word in _MAY_BE_A_NAME.findall(text)[:_MOST_WORDS_TRIED] if not is_common(word)]
    return [word for word in dict.fromkeys(words) if match.ruleset.look_up(view, orders, Query.WHERE, word)]


def _attack_in(exchange: Exchange, names: str) -> str:
    """The order that two names come to, if the first is his own."""
    if not exchange.playing:
        return ""
    match, seat = exchange.in_play()
    words = [word for word in names.split() if word.lower() not in FILLER]
    cuts = (f"{' '.join(words[:at])} attack {' '.join(words[at:])}" for at in range(1, len(words)))
    for text in cuts:
        with suppress(OrderError):
            if match.trial(seat).read(text):
                return text
    return ""


def _seat_named(match: Match, names: str) -> str | None:
    """By its player's name, as in "Bob" or "Bob's ships", or by its own."""
    wanted = fold(re.sub(r"['\u2019]s(?: \w+)?$", "", names))
    for seat in match.places:
        called = person.called if (person := match.player(seat)) else ""
        if wanted and wanted in map(fold, (seat, match.seat_title(seat), called, *called.split()[:1])):
            return seat
    return None


def _refuse_if_an_order(exchange: Exchange, text: str) -> None:
    if exchange.playing and not text.endswith("?"):
        match, seat = exchange.in_play()
        trial, is_worded_as_question = match.trial(seat), re.match(f"(?i)where{_IS}", text)
        if trial.is_order(text) or (trial.units(text) and not is_worded_as_question):
            fix = "Write an order without the question, or a question with names alone."
            raise OrderError("I can't tell whether that is a question or an order.", fix, Flaw.DOUBTFUL)


@ASKING.add(
    r"(?:(?:send|show|give)(?: me)? )?(?:the |a )?(?:full(?: report| details?| log)?|(?:whole|long) report)\??",
    "full",
    "The current report in full: every piece, every die, and the whole board.",
    harmless=True,
)
def _full(exchange: Exchange) -> None:
    exchange.game()
    exchange.shows_present = exchange.shows_all = True


@ASKING.add(
    "reports?:? (?:full|long)|(?:always )?(?:send (?:me )?)?(?:full|long) reports(?: always)?|always full",
    "reports full",
    'Get every report in full, in all your games. "reports short" goes back.',
)
def _reports_full(exchange: Exchange) -> None:
    _set_reports(exchange, full=True)
    exchange.notice('Your reports will be in full. "reports short" goes back to the short ones.')


@ASKING.add("reports?:? (?:short|brief|normal)|(?:send (?:me )?)?(?:short|brief|normal) reports(?: again)?", "", "")
def _reports_short(exchange: Exchange) -> None:
    _set_reports(exchange, full=False)
    exchange.notice('Your reports will be short. "full" brings one in full.')


def _set_reports(exchange: Exchange, full: bool) -> None:
    exchange.person.full_reports = full
    exchange.desk.store.people.put(exchange.person)
