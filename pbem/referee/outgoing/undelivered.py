"""Mail of ours that came back, or that a server refused."""

from collections.abc import Sequence

from pbem.referee.games.desk import Desk
from pbem.referee.outgoing import codes, post
from pbem.store.records import Mail


def bounced(desk: Desk, headers: Sequence[str], reason: str) -> None:
    for mail in codes.mails_named(desk.store, *headers)[:1]:
        undeliverable(desk, mail, codes.without_codes(desk.store, reason))


def undeliverable(desk: Desk, mail: Mail, reason: str) -> None:
    person = desk.store.people.get(mail.person)
    if person and person.address == mail.to and not person.bounced:
        person.bounced = reason or "no reason was given"
        desk.store.people.put(person)
        if person.address != desk.house.moderator:
            mend = "Once the address works, run: pbem resend NAME. To change it: pbem replace NAME SEAT ADDRESS"
            about = f"A mail about {mail.game}" if mail.game else "A mail"
            post.tell_moderator(desk, f"Mail to {mail.to} bounces", f"{about} came back: {person.bounced}", mend)
