"""A stranger who asks to join. Anyone could have put his address in From, so none of his words are passed on."""

from pbem.referee.club import members
from pbem.referee.games import shares
from pbem.referee.games.desk import Desk, Refusal
from pbem.referee.incoming.club_requests import WANTS_TO_JOIN
from pbem.referee.incoming.commands.club import APPLIED, JOIN
from pbem.referee.incoming.received import Received, Verdict
from pbem.referee.incoming.words import statements, whole
from pbem.referee.outgoing import post
from pbem.store.letter import Letter
from pbem.store.records import Handling, Person, Purpose

_OPENING_LINES = 3


def asks_to_join(desk: Desk, mail: Received, person: Person | None) -> bool:
    """From someone who was invited to a game, "join" accepts that."""
    if mail.sender == desk.house.moderator or (person and (person.known or desk.store.places.count(person=person.id))):
        return False
    lines = mail.read("", (), lambda text: bool(whole(JOIN, text))).lines
    opening = (mail.subject.strip(), *statements(lines[:_OPENING_LINES]))
    return any(whole(JOIN, text) or WANTS_TO_JOIN.search(text) for text in opening)


def put_to_moderator(desk: Desk, mail: Received, person: Person | None) -> Verdict:
    if (person and person.stopped) or not members.may_apply(desk, person):
        return Handling.IGNORED, "from a stranger, who has asked to join before"
    try:
        person = members.apply(desk, mail.sender, mail.arrival)
    except Refusal as refusal:
        return Handling.IGNORED, f"from a stranger, who asks to join: {refusal}"
    if shares.take(desk, shares.STRANGERS):
        letter = Letter(subject="Your request to join", title="Your request to join", notices=(APPLIED,))
        post.send(desk, person, Purpose.CONFIRM, letter, retired=True, **mail.thread)
    return Handling.DONE, "asks to join"
