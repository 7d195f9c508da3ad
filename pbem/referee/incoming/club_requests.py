"""Plain English for the club's commands. It is not read in a game in play, where the same words may be orders."""

import re
from collections.abc import Iterable

from pbem.kit.registry import ruleset_names
from pbem.referee.incoming.english.naming import naming_in
from pbem.referee.incoming.english.spelling import spelt_out
from pbem.referee.incoming.exchange import Exchange

WANTS_TO_JOIN = re.compile(
    r"\b(?:(?:i(?:['’]?d| would)? (?:really )?(?:like|love|want|wish) to|(?:can|could|may|how do) i(?: please)?) "
    r"(?:join|become a member)|interested in joining)\b",
    re.IGNORECASE,
)

_COURTESY = r"(?:hi|hello|hey|yes|ok|sorry|please|pls|thanks|thank you|then|too|i am afraid)"
_WISH = r"(?:i (?:will|would like to|would love to|want to|have to|need to|must)|(?:can|could|may) (?:i|you|we)|i)"
_SHOW = r"(?:(?:what|where|how) (?:is|are)|(?:are|is) there|show|send|list|see|have)(?: me)?"
_A_GAME = r"(?:(?:a|an|another) )?(?:new )?game"
_LOOKS = {
    "standings": r"standings|ratings|rankings|ladder|leaderboard|(?:league )?table",
    "record": r"my (?:record|rating|results)",
    "seeks": r"seeks|open (?:games|seats)|who wants (?:a game|an opponent|to play)",
    "tournaments": r"tournaments",
}
_ENTER = r"(?:enter(?: me)?|join|play|sign(?: me)? up|put me down|count me in|am in)(?: for| in)?"
_WITHDRAW = r"(?:withdraw(?: me)?|(?:drop|pull|take me) out|leave|quit)(?: from| of)?"
_CHALLENGE = re.compile(
    r"\bchallenge (?P<who>[\w@.'’ -]+?)(?: (?:to|at) (?P<game>.+?))?(?:,? please)?[.!?]*$", re.IGNORECASE
)
_PLAYERS = re.compile(r" (?P<link>with|against|vs|between|for) (?P<who>.+?)(?:,? (?:please|thanks))?[.!?]*$", re.I)
_MOST_TOURNAMENTS = 20


def club_request_in(exchange: Exchange, sentence: str) -> str:
    """The command that a sentence amounts to, or ""."""
    if exchange.playing or exchange.invitation:
        return ""
    if not exchange.match and (naming := naming_in(sentence)) and not naming.others:
        return f"name {naming.name}"
    plain = _plain(sentence)
    for command, pattern in _LOOKS.items():
        if _says(rf"(?:{_SHOW} )?(?:the |any )?(?:current |latest |club )?(?:{pattern})", plain):
            return command
    if exchange.match and _says(r"(?:how about|fancy|want|up for|would like|have) a rematch|play again", plain):
        return "rematch"
    return _about_a_tournament(exchange, plain) or _about_a_seat(exchange, plain) or _for_a_game(sentence)


def called_to(exchange: Exchange) -> str:
    """The tournament whose call for entries he answers, or ""."""
    pending = exchange.answered and exchange.answered.pending
    return pending.tournament if pending else ""


def _about_a_tournament(exchange: Exchange, plain: str) -> str:
    if (name := called_to(exchange)) and _says(rf"{_ENTER}(?: it| this| the tournament)?", plain):
        return f"enter {name}"
    tournaments = exchange.desk.store.club.tournaments
    if not re.search(rf"\b(?:{_ENTER}|{_WITHDRAW})\b", plain):
        return ""
    live = [each for each in tournaments.latest(_MOST_TOURNAMENTS) if not each.over]
    his = [each.name for each in live if exchange.person.id in each.entrants]
    unbegun = [each.name for each in live if not each.rounds]
    if name := _meant(_ENTER, plain, (each.name for each in live), unbegun):
        return f"enter {name}"
    # With its question mark the command asks first, for a withdrawal can't be undone.
    return f"withdraw from {name}?" if (name := _meant(_WITHDRAW, plain, his, his)) else ""


def _meant(verb: str, plain: str, names: Iterable[str], likely: list[str]) -> str:
    """The tournament that follows the verb. It need not be named if only one is likely."""
    if len(likely) == 1 and _says(rf"{verb} (?:the )?tournament", plain):
        return likely[0]
    return next((name for name in names if _says(rf"{verb} (?:the )?{_plain(name)}(?: tournament)?", plain)), "")


def _about_a_seat(exchange: Exchange, plain: str) -> str:
    if not re.search(r"\b(?:join|take|accept)\b", plain):
        return ""
    games = [seek.game for seek in exchange.desk.store.club.seeks.all()]
    if exchange.answered and not exchange.match and _says(r"take (?:it|that|that one|the seat|that seat)", plain):
        shown = set(re.findall(r"[\w-]+", exchange.answered.text.decode())).intersection(games)
        return f"seek {shown.pop()}" if len(shown) == 1 else "seeks"
    return next((f"seek {game}" for game in games if _says(rf"(?:join|take|accept) {_plain(game)}", plain)), "")


def _for_a_game(sentence: str) -> str:
    if (challenge := _CHALLENGE.search(sentence)) and _says("challenge", _plain(sentence[: challenge.start("who")])):
        ruleset = _ruleset_after(rf"(?:{_A_GAME} of )?", challenge["game"] or "")
        return f"new {ruleset or 'game'} with {challenge['who']}"
    starting = rf"(?:(?:start|set up|create|play|have|want|would like) (?:{_A_GAME} of )?|{_A_GAME} of )"
    if (players := _PLAYERS.search(sentence)) and (ruleset := _ruleset_after(starting, sentence[: players.start()])):
        link = "for" if players["link"].lower() in ("between", "for") else "with"
        return f"new {ruleset} {link} {players['who']}"
    anyone = r"(?:(?:is|does) )?(?:anyone|anybody|who) (?:is )?(?:up for|for|fancy|fancies|wants?(?: to play)?)"
    ruleset = _ruleset_after(rf"(?:{anyone}|(?:am )?looking for) (?:{_A_GAME} of )?", sentence)
    return f"seek {ruleset}" if ruleset else ""


def _ruleset_after(opening: str, text: str) -> str:
    plain = _plain(text)
    if not _says(f"{opening}.+", plain):  # Finding the rulesets is slow.
        return ""
    return next((name for name in ruleset_names() if _says(rf"{opening}(?:the )?{_plain(name)}", plain)), "")


def _plain(text: str) -> str:
    """So that "Winter Cup" is winter-cup."""
    return " ".join(re.findall(r"[^\W_]+", spelt_out(text)))


def _says(pattern: str, plain: str) -> bool:
    return bool(re.fullmatch(rf"(?:{_COURTESY} )*(?:{_WISH} )?(?:please )?(?:{pattern})(?: {_COURTESY})*", plain))
