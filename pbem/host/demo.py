"""A whole game of each ruleset, played through the real tick by players who only reply to their mail."""

import email
import email.policy
from collections.abc import Iterator
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

from pbem.host.config import Config
from pbem.host.home import Home
from pbem.host.tick import Tick
from pbem.kit.registry import find_ruleset, ruleset_names
from pbem.kit.setups import make_setup
from pbem.mail.moving.maildir import LocalMailbox
from pbem.referee.games.desk import Refusal
from pbem.referee.games.match import Match
from pbem.referee.games.people import enrol
from pbem.referee.play import lobby
from pbem.reports.links import ORDERS_FILE
from pbem.store.records import Purpose

JUDGE = "judge@demo.example"
PLAYERS = {"ann@demo.example": "Ann", "bob@demo.example": "Bob"}

_TURNS_BEFORE_WAITING = 4
_OPENING_WORDS = ("Hi all,\nok\nsay Good luck, and may the gods be fair.", "check", "auto")


def prepare(home: Home) -> None:
    """An earlier demo is added to. Any other host is left alone."""
    if not home.config_file.exists():
        home.create(Config(address=JUDGE, archive_url=(home.folder / "archive").as_uri()))
    if home.house.address != JUDGE or home.config.imap:
        raise Refusal(f"{home.folder} is a real host. Give the demo another folder with --dir.")


def play_all(home: Home) -> Iterator[Match]:
    """Gives the game after each tick."""
    for ruleset in ruleset_names():
        yield from _play(home, _start(home, ruleset))


def leave_waiting(home: Home) -> str:
    """Plays one more game until the armies have met. Gives the link to its order page, from the report."""
    ruleset = ruleset_names()[-1]
    for match in _play(home, _start(home, ruleset)):
        if match.game.turn >= _TURNS_BEFORE_WAITING and not match.game.suspension:
            break
    mail = home.store.outbox.last(
        game=match.game.name, seat=next(iter(match.waiting_for), None), purpose=Purpose.REPORT
    )
    return next((word for word in mail.text.decode().split() if f"/{ORDERS_FILE}#" in word), "") if mail else ""


def reply(raw: bytes, sender: str, text: str) -> EmailMessage:
    """As a mail client writes it, with the original quoted underneath."""
    original = email.message_from_bytes(raw, policy=email.policy.default)
    body = original.get_body(("plain",))
    quoted = "\n".join(f"> {line}" for line in (body.get_content() if body else "").splitlines())
    message = EmailMessage()
    message["From"], message["To"] = sender, original["From"]
    message["Subject"] = f"Re: {original['Subject'].removeprefix('Re: ')}"
    message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain="demo.example")
    message["In-Reply-To"] = message["References"] = original["Message-ID"]
    message.set_content(f"{text}\n\nOn {original['Date']}, {original['From']} wrote:\n{quoted}\n")
    return message


def _start(home: Home, ruleset: str) -> str:
    setup = make_setup(find_ruleset(ruleset).spec)
    with home.locked(), home.transaction() as desk:
        people = [enrol(desk, address, name) for address, name in PLAYERS.items()]
        players = {seat: people[at] if at < len(people) else None for at, seat in enumerate(setup.seats)}
        return lobby.create(desk, ruleset, lobby.free_name(desk, ruleset), setup, players, desk.house.timing).game.name


def _play(home: Home, name: str) -> Iterator[Match]:
    root, words = home.folder / "mail", iter(_OPENING_WORDS)
    while True:
        tick = Tick(home).run()
        match = Match.read(home.desk(), name)
        if problems := [*tick.failures, *tick.warnings]:
            raise Refusal(f"The demo stopped. {' '.join(problems)}")
        yield match
        if match.game.outcome:
            return
        for person in filter(None, map(match.player, match.waiting_for)):
            mails = sorted((LocalMailbox(root, person.address).path / "new").iterdir(), reverse=True)
            latest = next(raw for path in mails if _asks_for_orders(raw := path.read_bytes(), name))
            LocalMailbox(root, JUDGE).deliver(bytes(reply(latest, person.address, next(words, "ok"))))


def _asks_for_orders(raw: bytes, name: str) -> bool:
    subject = email.message_from_bytes(raw.partition(b"\r\n\r\n")[0], policy=email.policy.default)["Subject"]
    return f"[{name}]" in subject and "A message" not in subject
