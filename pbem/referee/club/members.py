"""The roster: who is a member, who asks to be, and mail to them all."""

from collections.abc import Sequence
from functools import cache

from pbem.kit.registry import ruleset_names
from pbem.kit.text import listed
from pbem.referee.games import shares
from pbem.referee.games.desk import Desk, Refusal
from pbem.referee.games.people import answering_to, checked_address, enrol, name_notice
from pbem.referee.outgoing import post
from pbem.referee.outgoing.codes import without_codes
from pbem.store.club import Member, Membership
from pbem.store.letter import Button, Letter
from pbem.store.records import DAY, Pending, Person, Purpose

_BETWEEN_APPLICATIONS = 30 * DAY


def roster(desk: Desk, state: Membership = Membership.MEMBER) -> list[Person]:
    people = (desk.store.people.get(member.person) for member in desk.store.club.members.all(state=state))
    return list(filter(None, people))


def state_of(desk: Desk, person: Person | None) -> Membership | None:
    member = desk.store.club.members.get(person.id) if person else None
    return member.state if member else None


def is_member(desk: Desk, person: Person | None) -> bool:
    return state_of(desk, person) is Membership.MEMBER


def called(desk: Desk, name: str) -> Person | None:
    """The member of that name, if there is just one."""
    found = [person for person in answering_to(desk, name) if is_member(desk, person)]
    return found[0] if len(found) == 1 else None


def address_of(desk: Desk, text: str) -> str:
    """From an address or a member's name."""
    if "@" in text:
        return checked_address(desk, text.rpartition("<")[2])
    if member := called(desk, text.strip()):
        return member.address
    raise Refusal(f'"{text}" is no mail address, nor the name of just one member. Write it like ann@example.org.')


def add(desk: Desk, address: str, name: str = "") -> bool:
    """False if he was a member already. He then keeps his name, since no welcome would tell him of another."""
    address = checked_address(desk, address)
    if is_member(desk, desk.store.person_at(address)):
        return False
    person = enrol(desk, address, name)
    desk.store.club.wake()
    _set(desk, person, Membership.MEMBER)
    letter = Letter(
        subject="Welcome to the club",
        title="Welcome to the club",
        notices=(*_welcome(), name_notice(person)),
        buttons=tuple(Button(word, word) for word in ("seeks", "tournaments", "help")),
    )
    post.send(desk, person, Purpose.CLUB, letter)
    return True


@cache
def _welcome() -> tuple[str, ...]:
    """Finding the rulesets is slow, and an import may welcome a thousand."""
    seeking = listed((f'"seek {name}"' for name in ruleset_names()), "or")
    return (
        "You are a member of a club that plays by mail. There is no password: you reply, and that is all.",
        f'To find an opponent, reply {seeking}. "seeks" shows who is waiting for one.',
        'Reply "tournaments" for those you can enter, "standings" for the table, or "help" for everything. '
        '"leave club" ends your membership.',
    )


def remove(desk: Desk, address: str) -> None:
    """His games and his results stand."""
    person = desk.store.person_at(checked_address(desk, address))
    if state_of(desk, person) is Membership.APPLIED:
        refuse(desk, address)
    elif person and is_member(desk, person):
        desk.store.club.members.delete(person=person.id)
    else:
        raise Refusal(f"{address} is no member. For those who are, run: pbem members list")


def refuse(desk: Desk, address: str) -> None:
    person = desk.store.person_at(checked_address(desk, address))
    if not person or state_of(desk, person) is not Membership.APPLIED:
        raise Refusal(f"{address} has no open request to join.")
    _set(desk, person, Membership.REFUSED)


def leave(desk: Desk, person: Person) -> None:
    if not is_member(desk, person):
        raise Refusal('You are no member. To become one, reply "join".')
    _set(desk, person, Membership.LEFT)


def may_apply(desk: Desk, person: Person | None) -> bool:
    """Anyone can forge a stranger's address, so each is put to the moderator once in a long while."""
    member = desk.store.club.members.get(person.id) if person else None
    if member and member.state in (Membership.APPLIED, Membership.REFUSED):
        return desk.now - member.since >= _BETWEEN_APPLICATIONS
    return True


def apply(desk: Desk, address: str, arrival: int = 0) -> Person:
    """Puts him to the moderator. `arrival` is the number of a stranger's mail, whose words are not passed on."""
    person = desk.store.person_at(address)
    if is_member(desk, person):
        raise Refusal('You are a member already. Reply "seeks" to find an opponent.')
    if not desk.house.moderator:
        raise Refusal("This host has no moderator's address, so nobody can be admitted by mail.")
    if not may_apply(desk, person):
        raise Refusal("Your request has been put to the moderator already.")
    shares.spend(desk, shares.APPLICATIONS, 0)
    person = person or enrol(desk, checked_address(desk, address), known=False)
    _set(desk, person, Membership.APPLIED)
    reading = f" To read it, run: pbem inbox {arrival}" if arrival else ""
    letter = Letter(
        subject=f"[pbem] {person.address} asks to join",
        title="A request to join",
        notices=(f"A mail from {person.address} asks to join the club.{reading}",),
        call='Reply "admit" or "refuse". If you do nothing, they hear no more.',
        buttons=(Button("admit", "admit"), Button("refuse", "refuse")),
    )
    post.write_to_moderator(desk, letter, pending=Pending(applicant=person.id))
    return person


def announce(desk: Desk, subject: str, paragraphs: Sequence[str]) -> int:
    """To every member, and to everyone else who has a game in play. Gives their number."""
    ids = dict.fromkeys((*(person.id for person in roster(desk)), *desk.store.games.players()))
    people = [person for id in ids if (person := desk.store.people.get(id)) and not person.bounced]
    title = without_codes(desk.store, " ".join(subject.split()))
    letter = Letter(
        subject=title,
        title=title,
        notices=tuple(without_codes(desk.store, paragraph) for paragraph in paragraphs),
        call="To answer the moderator alone, just reply." if desk.house.moderator else "",
    )
    return sum(1 for person in people if post.send(desk, person, Purpose.CLUB, letter))


def _set(desk: Desk, person: Person, state: Membership) -> None:
    desk.store.club.members.put(Member(person.id, state, desk.now))
