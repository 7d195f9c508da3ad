"""The people whom the host knows."""

import re

from pbem.kit.addresses import valid_address
from pbem.referee.games.desk import Desk, Refusal
from pbem.referee.games.match import Match
from pbem.referee.games.sitting import Sitting
from pbem.referee.games.stoppages import is_damaged
from pbem.store.records import Address, Person, Phase

_LONGEST_NAME = 40


def checked_address(desk: Desk, text: str) -> str:
    address = text.strip().strip("<>").lower()
    if not valid_address(address):
        raise Refusal(f'"{text}" is no mail address. Write it like ann@example.org.')
    if address == desk.house.address:
        raise Refusal(f"{address} is the host's own address, whose mail is never played. Use another.")
    return address


def enrol(desk: Desk, address: str, name: str = "", *, known: bool = True) -> Person:
    """The person at that address, who is added if he is new."""
    person = desk.store.person_at(address)
    if person is None:
        person = desk.store.people.put(Person(address=address, known=known))
        desk.store.addresses.put(Address(address, person.id))
    name = "" if person.chose_name else public_name(name)
    if (name and name != person.name) or (known and not person.known):
        person.name, person.known = name or person.name, True
        desk.store.people.put(person)
    return person


def read_player(desk: Desk, text: str) -> Person | None:
    """From an address, "Ann <ann@example.org>" or "computer"."""
    if text.strip().lower() == "computer":
        return None
    address, name = address_and_name(text)
    return enrol(desk, checked_address(desk, address), name)


def address_and_name(text: str) -> tuple[str, str]:
    """From "Ann <ann@example.org>", with or without its brackets."""
    name, _, address = text.strip().rpartition("<")
    if not name and (found := re.fullmatch(r"([^\W\d][^@]*[^@.]) (\S+@\S+)", address)) and found[1].istitle():
        return found[2], found[1].rstrip(",")
    return address, name


def public_name(name: str) -> str:
    """Names are published, and some clients give the address as the name."""
    printable = "".join(letter if letter.isprintable() else " " for letter in name)
    return " ".join(re.sub(r"@\S*", "", printable).strip(" \"'").split())[:_LONGEST_NAME]


def named(desk: Desk, name: str) -> list[Person]:
    """Those who are shown by that name."""
    return [person for person in desk.store.people.all(known=True) if person.called.casefold() == name.casefold()]


def answering_to(desk: Desk, name: str) -> list[Person]:
    """Those who are shown by that name, or else whose first name it is."""
    wanted, people = name.casefold(), desk.store.people.all(known=True)
    exact = [person for person in people if person.called.casefold() == wanted]
    return exact or [person for person in people if person.called.casefold().partition(" ")[0] == wanted]


def name_notice(person: Person) -> str:
    return f'The public archive shows you as "{person.called}". To change that, reply "name" and your choice.'


def choose_name(desk: Sitting, person: Person, typed: str) -> None:
    name = public_name(typed)
    if not any(letter.isalnum() for letter in name) or "@" in typed:
        raise Refusal("A name is published, so it needs letters and may hold no address. Write it like: name Ann")
    is_an_office = name.casefold().removeprefix("the ") in ("computer", "moderator")
    if is_an_office or any(other.id != person.id for other in named(desk, name)):
        raise Refusal(f'The name "{name}" is taken. Add an initial, or choose another.')
    person.name, person.chose_name = name, True
    desk.store.people.put(person)
    desk.store.games.refresh_pages_of(person.id)
    for match in desk.matches.values():  # These will be saved over that mark.
        if match.game.phase is not Phase.FORMING:
            match.mark_for_archive(match.game.turn + 1)
    desk.store.club.wake()


def seats_of(desk: Sitting, person: Person) -> list[tuple[Match, str]]:
    """His seats in games that are not over."""
    places = [place for place in desk.store.places.all(person=person.id) if not place.resigned]
    live = [place for place in places if not desk.store.games.count(name=place.game, phase=Phase.OVER)]
    return [(desk.open(place.game), place.seat) for place in live if not is_damaged(desk.store, place.game)]
