"""A game in progress: its seats, drafts and present position."""

import hashlib
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from pbem.engine import COMPUTER, Section
from pbem.engine.dice import Chain
from pbem.engine.ruleset import AnyRuleset
from pbem.engine.turn import load
from pbem.kit.text import listed
from pbem.referee.games.desk import Desk, Refusal, WrongCall
from pbem.referee.games.trial import Trial
from pbem.store.records import Draft, Game, Note, Person, Phase, Turn
from pbem.store.rows import Damaged


@dataclass(frozen=True)
class OwedReport:
    """It is written when the game is saved, so that it can take the place of the answers written meanwhile."""

    person: Person
    seat: str | None
    notices: tuple[str, ...]
    welcome: bool
    news: bool
    """It tells of a turn. One that doesn't gives way to the next, if that is made before it goes out."""
    echo: tuple[Section, ...]
    retells: bool = True
    """It tells the last turn's story even to one who has been sent it."""


class Match:
    def __init__(self, desk: Desk, game: Game) -> None:
        self.desk = desk
        self.store = desk.store
        self.game = game
        self.places = {place.seat: place for place in self.store.places.all(game=game.name)}
        self.drafts = {draft.seat: draft for draft in self.store.drafts.all(game=game.name)}
        self.owed: list[OwedReport] = []
        self.discarded = False
        """It was called off before it began, and must not be saved again."""
        self._views: dict[str | None, Any] = {}

    @classmethod
    def read(cls, desk: Desk, name: str) -> "Match":
        """The game, to be looked at. To change it, open it in a sitting."""
        if game := desk.store.games.get(name.lower()):
            return cls(desk, game)
        raise Refusal(f'There is no game "{name}". This host has {listed(desk.store.games.names()[:20]) or "none"}.')

    @property
    def ruleset(self) -> AnyRuleset:
        return self.store.ruleset(self.game.ruleset, self.game.setup)

    @property
    def edition(self) -> int:
        """Of the rules under which the next turn is played."""
        return self.ruleset.spec.edition_of(self.ruleset.setup)

    def set_edition(self, edition: int) -> None:
        self.game.setup = self.store.keep_setup(replace(self.ruleset.setup, edition=edition))
        self._views.clear()

    @cached_property
    def has_rules(self) -> bool:
        """False if its ruleset was uninstalled, or won't load."""
        try:
            return bool(self.ruleset)
        except Exception:  # A plug-in's import can raise anything.
            return False

    @property
    def title(self) -> str:
        return self.ruleset.spec.title if self.has_rules else self.game.ruleset

    def seat_title(self, seat: str) -> str:
        return self.ruleset.spec.seat(seat).title if self.has_rules else seat.title()

    @cached_property
    def head(self) -> Turn:
        """The turn played last."""
        return self.turn(self.game.turn)

    def turn(self, number: int) -> Turn:
        if self.game.phase is Phase.FORMING:
            raise Refusal(f"{self.game.name} has not begun, for not everyone has accepted.")
        if not 0 <= number <= self.game.turn:
            raise Refusal(f"{self.game.name} has no turn {number}. Its turns are 0, the start, to {self.game.turn}.")
        if turn := self.store.turns.numbered(self.game.name, number):
            return turn
        raise Damaged(f"turn {number} of {self.game.name} is missing")

    def view(self, seat: str | None) -> Any:
        if seat not in self._views:
            self._views[seat] = self.ruleset.view(load(self.ruleset, self.head.position), seat)
        return self._views[seat]

    def trial(self, seat: str) -> Trial:
        rng = self.game.chains[-1].rng(self.game.turn + 1, seat)
        return Trial(self.ruleset, self.view(seat), self.places[seat].standing, rng)

    def draft(self, seat: str) -> Draft:
        """His draft, or an empty one that is not kept until it is put among `drafts`."""
        return self.drafts.get(seat) or Draft(game=self.game.name, seat=seat)

    def past_orders(self, seat: str) -> Iterator[tuple[str, ...]]:
        """His lines in each turn so far, the latest first."""
        for number in range(self.game.turn, 0, -1):
            yield self.turn(number).play.sheets[seat].lines

    def seat_named(self, seat: str) -> str:
        if seat.lower() not in self.places:
            raise WrongCall(f'{self.game.name} has no seat "{seat}". Its seats are {listed(self.places)}.')
        return seat.lower()

    def player(self, seat: str) -> Person | None:
        """None when the seat is the computer's, or its invitation is still open."""
        place = self.places[seat]
        return self.store.people.get(place.person) if place.person and place.accepted and not place.resigned else None

    def who(self, seat: str) -> str:
        person = self.player(seat)
        strength = self.places[seat].strength if self.places[seat].person is None else COMPUTER
        return f"{person.called if person else f'the {strength}'} ({self.seat_title(seat)})"

    def readers(self) -> list[tuple[Person, str | None]]:
        """The players with their seats, then the observers."""
        players = [(person, seat) for seat in self.places if (person := self.player(seat))]
        seated = {person.id for person, _ in players}
        watchers = (self.store.people.get(w.person) for w in self.store.watchers.all(game=self.game.name))
        return [*players, *((person, None) for person in watchers if person and person.id not in seated)]

    def resigners(self) -> list[Person]:
        """Those who gave up a seat, and no longer read the game in any other way."""
        gone = {place.person for place in self.places.values() if place.person and place.resigned}
        gone -= {person.id for person, _ in self.readers()}
        return [person for id in sorted(gone) if (person := self.store.people.get(id))]

    def attended(self, seat: str) -> bool:
        """A person plays the seat himself."""
        place = self.places[seat]
        return place.person is not None and not place.resigned and not place.autopilot

    @property
    def waiting_for(self) -> list[str]:
        """The seats whose players must write before play goes on."""
        if self.game.phase is Phase.FORMING:
            return [seat for seat, place in self.places.items() if not place.accepted]
        if self.game.phase is Phase.OVER:
            return []
        if suspension := self.game.suspension:
            return [suspension.question.seat] if suspension.question and self.attended(suspension.question.seat) else []
        return [seat for seat in self.game.status.awaited if self._must_write(seat)]

    def _must_write(self, seat: str) -> bool:
        if self.places[seat].person is None or self.places[seat].resigned:
            return False
        if self.places[seat].autopilot and any(map(self.attended, self.places)):
            return False  # With everyone absent the game keeps to its deadlines, and doesn't race to its end.
        return not self.drafts[seat].ready if seat in self.drafts else seat not in self.game.status.delegated

    def lapse_offers(self, seat: str) -> None:
        """To play on without agreeing to a draw or a pause is to decline it."""
        for place in self.places.values():
            place.votes &= self.places[seat].votes

    def note(self, text: str) -> None:
        """Adds a line to the public log."""
        self.store.log.put(Note(game=self.game.name, turn=self.game.turn, at=self.desk.now, text=text))
        self.mark_for_archive(self.game.turn + 1)

    def mark_for_archive(self, first_turn: int) -> None:
        marked = self.game.archive_from
        self.game.archive_from = first_turn if marked is None else min(marked, first_turn)

    def set_head(self, turn: Turn) -> None:
        """Forgets all that followed from the position before."""
        self.head = turn
        self._views.clear()
        self.drafts.clear()

    def fresh_chain(self, first_turn: int) -> Chain:
        chains = self.game.chains
        derived = hashlib.sha256(chains[-1].seed + b"fresh/%d" % len(chains)).digest()
        return Chain(derived if self.game.predictable else secrets.token_bytes(32), first_turn)

    def save(self) -> None:
        self.store.games.put(self.game)
        stored = self.store.places.all(game=self.game.name)
        if stored != list(self.places.values()):
            for place in self.places.values():
                self.store.places.put(place)
        self.store.drafts.delete(game=self.game.name)
        for draft in self.drafts.values():
            self.store.drafts.put(draft)
