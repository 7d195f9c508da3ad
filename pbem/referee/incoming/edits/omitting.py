"""Picks planned lines by their description, to be left out ("drop the mist orders") or kept ("just the moves")."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from pbem.engine import Line
from pbem.kit.english import present_forms, tokens
from pbem.referee.games.trial import Trial
from pbem.referee.incoming.english.spelling import spelt_out
from pbem.referee.incoming.exchange import Exchange

NO_STANDING_ORDERS = re.compile(
    r"(?:(?:and|but|just|i|please|i (?:will|would rather) [^,]+ , so) )*"
    r"(?:no|none of|drop|scrap|delete|leave (?:off|out)|without|minus|skip|do not (?:want|use))(?: \w+){0,4} "
    r"(?:standing orders(?: for the \w+)?|god(?: counter)? stuff|counter orders|automatic (?:cards|counters)"
    r"|(?:cards|counters|powers) automatically)"
    r"(?: though| please| pls| thanks| yet| for now)?(?: , (?:as |because )?i (?:will|prefer|would|want|like) .*)?"
    r"|(?:but )?i (?:will|want to|would rather) \w+ (?:the|my) (?:god )?(?:counters|cards|stuff) myself"
    r"|(?:but )?no (?:god )?counters (?:to be played )?unless i say so"
)
_SAVES_ALL = re.compile(
    r"(?:but )?(?:save|keep) (?:the|my|all (?:the|my)) (?:\w+ )?(?:counters|cards)(?: for (?:later|now))?"
    r"(?: ,)?(?: do not use (?:any|them))?"
)
"""Where none is to be played in this turn, only a standing order could spend one."""
AROUND_ORDERS = frozenset(
    tokens("the my his her all both two three that of for on by about to standing order orders rule please pls")
)

_EXCEPTS = (
    r"everything but|without|with o|minus|less|bar|save(?= the (?!\w+ for ))|except(?: for)?|apart from"
    r"|leav(?:e|ing) out|not(?= \w+$)"
)
"""After one of these, a unit's name alone stands for its lines."""
_STRIKES = re.compile(
    rf"(?:(?:and|but|also|actually|please|just|sorry|oh|,) )*(?:(?P<excepts>{_EXCEPTS})"
    r"|skip|drop(?! back )|scrap|scrub|cancel|remove|delete|ditch|omit|strike(?= the .* (?:move|line|order))"
    r"|forget|not(?= the )|no(?= sho| arr| \w+ (?:stuff|orders))"
    r"|(?:take|call) off|(?:take|cross|strike) out|do not (?:use|play|spend)|(?:save|keep)(?= .* for later$)"
    r"|(?:hang|hold) on to) "
    r"(?P<words>.+?)(?: , (?:who|they|he) (?:stays?|holds?))?"
    r"(?: this (?:turn|time|round|go)| for (?:now|later)| then| tho| though)?"
    r"(?: , i will .* myself| , (?:which|that) (?:is|looks|seems) .*|(?: ,)? because [^,]*)?"
)
_CHOOSES = re.compile(
    r"(?:(?:and|but|then|please|,) )*(?:(?:(?:just|only|keep|play|do"
    r"|(?:use|(?:i will )?take)(?= the (?:first|last) )) )+"
    r"|(?=(?:the )?first \w+ (?:orders|lines)))(?P<words>(?:the|first) .{1,100}?)"
    r"(?: only| (?:from|of) your \w+.*| you (?:listed|suggested)"
    r"| (?:, )?(?:and )?(?:(?:skip|drop|scrap) (?:the rest|the others|everything else|all the .*)|nothing else).*)?"
)
_NO_MATTER = AROUND_ORDERS | frozenset(
    tokens(""", and those these your suggested one ones two three four five six 2 3 4 5 6 bit bits part line lines
    thing stuff business card counter from at with""")
)
_LINES = (" line", " lines", " order", " orders", " part", " bit", " thing")
_FIGHTS = frozenset(("attack", "shoot"))
_DEEDS = {
    **dict.fromkeys((*present_forms("attack"), "fight", "fights"), _FIGHTS),
    **dict.fromkeys((*present_forms("shoot"), "shot", "shots", "arrows"), frozenset({"shoot"})),
}
_MOVES = frozenset((*present_forms("move"), "movement"))
_BY_PLACE = re.compile(
    r"(?:the )?(?P<end>first|last)(?: (?P<count>[1-9]|two|three|four|five))?(?: (?:line|order|one|thing)s?)?"
    r"(?: on your list)?"
)
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5}


@dataclass
class _Description:
    names: set[str] = field(default_factory=set)
    """Of his own units, as their lines begin."""
    fights: frozenset[str] = frozenset()
    moves: bool = False
    kinds: set[str] = field(default_factory=set)
    """The first words of lines that begin with no name, such as a counter's."""
    words: set[str] = field(default_factory=set)
    """Any others that are in the lines, such as a target's name."""

    @property
    def says_what(self) -> bool:
        """And not only who or where."""
        return bool(self.fights or self.moves or self.kinds)

    def fits(self, line: Line) -> bool:
        """A fallback does not describe the whole line."""
        said = tokens(line.text.partition(" else ")[0])
        is_a_units = bool(line.unit) and not line.standing
        if self.kinds:
            has_a_name = not self.names or not self.names.isdisjoint(said)
            return said[0] in self.kinds and has_a_name and self.words <= set(said)
        is_a_move = _FIGHTS.isdisjoint(said) and (is_a_units or said[0] == "rest")
        has_the_deed = not self.says_what or not self.fights.isdisjoint(said) or (self.moves and is_a_move)
        has_the_name = not self.names or (is_a_units and said[0] in self.names)
        return has_the_deed and has_the_name and self.words <= set(said)


def struck_out(exchange: Exchange, text: str) -> list[Line]:
    """The planned lines that "without the mist orders" or "call off the attack on Hector" names."""
    spaced = spelt_out(text)
    if NO_STANDING_ORDERS.fullmatch(spaced) and any(line.standing for line in exchange.offer):
        standing = [line for line in exchange.offer if line.standing]
        return [line for line in standing if line.text.split()[0] in spaced.split()[1:]] or standing
    if not exchange.playing:
        return []
    match, seat = exchange.in_play()
    if _SAVES_ALL.fullmatch(spaced) and not match.trial(seat).best_reading(text, exchange.context):
        return [line for line in exchange.offer if line.standing]
    if not (found := _STRIKES.fullmatch(spaced)):
        return []
    trial, words = match.trial(seat), re.sub(r"\bgoing (?:at|for|after)\b", "attacking", found["words"])
    lines = list(dict.fromkeys((*exchange.offer, *exchange.context.said)))
    bare = words.removeprefix("the ").removesuffix(" line").split()
    if quoted := [line for line in (*lines, *match.places[seat].standing) if tokens(line.text) == bare]:
        return list(dict.fromkeys(quoted))
    if bare[1:] and (begun := [line for line in lines if not line.unit and tokens(line.text)[: len(bare)] == bare]):
        return begun
    if by_place := _by_place(exchange.offer, words):
        return by_place
    if " and the " in words:
        each = [struck_out(exchange, f"drop the {part.removeprefix('the ')}") for part in words.split(" and the ")]
        if all(each):
            return [line for part in each for line in part]
    if not (wanted := _described(trial, lines, words)):
        return []
    if found["excepts"] == "not" and not wanted.names:
        return []  # After a target's name, the new one is yet to come.
    may_be_an_order = wanted.names and (wanted.fights or not found["excepts"])
    if may_be_an_order and not (wanted.kinds or _names_a_line(words)) and trial.read_for_sure(text):
        return []  # The game makes a new order of it, as of "skip the Ajax attack".
    if found["excepts"]:
        return list(filter(wanted.fits, lines))
    is_named_so = words.startswith(("the ", "all ", "both ", "those ")) and wanted.says_what
    is_about_lines = is_named_so or wanted.kinds or wanted.fights == {"shoot"} or _names_a_line(words)
    return list(filter(wanted.fits, lines)) if is_about_lines else []


def _names_a_line(words: str) -> bool:
    """The "one" of "the Ajax one" does, but not that of "back one"."""
    return words.endswith(_LINES) or (words.endswith(" one") and words.startswith(("the ", "that ")))


def leave_out(exchange: Exchange, lines: Sequence[Line]) -> None:
    """A unit that loses its line may fall under the order for the rest, so then he is shown the result."""
    change = exchange.change
    change.struck += lines
    planned = (*exchange.offer, *change.lines)
    takes_them_along = any(line.text.startswith("rest ") and "stay" not in line.text for line in planned)
    exchange.shows_first |= takes_them_along and any(line.unit for line in lines)
    change.forgotten += (line for line in lines if line.standing)
    change.standing += (never for line in lines for never in _so_that_it_stays_out(exchange, line))
    change.comments.append(f"Left out: {'; '.join(line.text for line in lines)}.")


def _so_that_it_stays_out(exchange: Exchange, line: Line) -> list[Line]:
    """A unit's standing order would be suggested again next turn, and his "ok" would bring it back."""
    match, seat = exchange.in_play()
    trial, (order, _, condition) = match.trial(seat), line.text.partition(" if ")
    if not (line.standing and line in exchange.offer and condition and trial.units(order.split()[-1])):
        return []
    return [never for never in trial.read_for_sure(f"{order} never") if never.key == line.key]


def chosen(exchange: Exchange, text: str) -> list[Line]:
    """The suggested lines that "just the moves" or "keep the Hector attack, skip the rest" picks."""
    if not (exchange.playing and (found := _CHOOSES.fullmatch(spelt_out(text)))):
        return []
    match, seat = exchange.in_play()
    offer = [line for line in exchange.offer if not line.standing]
    if by_place := _by_place(offer, found["words"]):
        return by_place
    parts = [_described(match.trial(seat), offer, part) for part in found["words"].split(" and ")]
    is_about_lines = found.end("words") < found.end() or found["words"].endswith((" orders", " lines"))
    if not (is_about_lines or all(part and part.says_what for part in parts)):
        return []  # As "keep the archers" may be.
    return [line for line in offer if all(parts) and any(part and part.fits(line) for part in parts)]


def _by_place(offer: Sequence[Line], words: str) -> list[Line]:
    if not (found := _BY_PLACE.fullmatch(words)):
        return []
    count = _COUNTS.get(found["count"]) or int(found["count"] or 1)
    return list(offer[:count] if found["end"] == "first" else offer[-count:])


def _described(trial: Trial, lines: Sequence[Line], words: str) -> _Description | None:
    """None if any word is in no line, and so may mean something else."""
    in_lines = {word for line in lines for word in tokens(line.text)}
    spellings = {form: word for word in sorted(in_lines) for form in present_forms(word)} | {w: w for w in in_lines}
    his_own = {tokens(line.text)[0] for line in lines if line.unit and not line.standing}
    kinds = {tokens(line.text)[0] for line in lines} - his_own
    wanted = _Description()
    for word in (word for word in words.split() if word not in _NO_MATTER):
        if word in ("rest", "god"):
            return None  # These may mean more than the lines that begin so.
        if spellings.get(word) in kinds - _FIGHTS:
            wanted.kinds.add(spellings[word])
        elif word in _DEEDS:
            wanted.fights |= _DEEDS[word]
        elif word in _MOVES:
            wanted.moves = True
        elif word in his_own and trial.units(word):
            wanted.names.add(word)
        elif word in spellings:
            wanted.words.add(spellings[word])
        elif group := [line for line in trial.read_for_sure(f"the {word.removesuffix('s')}s stay") if line.unit]:
            wanted.names.update(tokens(line.text)[0] for line in group)
        else:
            return None
    return wanted if wanted != _Description() else None
