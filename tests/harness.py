"""A host on local mail and a simulated clock, with players who can only read and write mail."""

import email
import email.policy
import io
import json
import os
import re
import sys
import time
from contextlib import closing, redirect_stderr, redirect_stdout
from datetime import UTC, datetime
from email.message import EmailMessage
from email.utils import make_msgid
from functools import cached_property
from unittest.mock import patch

from pbem.cli import main
from pbem.host.demo import reply
from pbem.host.home import Home
from pbem.host.tick import Tick
from pbem.referee.games.match import Match
from pbem.store.records import HOUR

JUDGE = "judge@example.org"
START = int(datetime(2030, 1, 7, 12, tzinfo=UTC).timestamp())  # A Monday.


class Mail:
    def __init__(self, raw):
        self.raw = raw
        self.message = email.message_from_bytes(raw, policy=email.policy.default)
        self.subject = str(self.message["Subject"])
        self.code = self.subject.rpartition("#")[2]

    @cached_property
    def text(self):
        return self.message.get_body(("plain",)).get_content().replace("\r", "")

    @cached_property
    def html(self):
        return self.message.get_body(("html",)).get_content()

    def section(self, title):
        """The lines under a heading, up to the first blank one."""
        found = re.search(rf"^{re.escape(title)}\n-+\n(.*?)(?:\n\n|\Z)", self.text, re.MULTILINE | re.DOTALL)
        return found[1].strip().split("\n") if found else []

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<{self.subject}\n{self.text}>"


class Player:
    def __init__(self, host, address):
        self.host, self.address = host, address
        self._read = 0
        self._mails = {}

    @property
    def mails(self):
        folder = self.host.folder / "mail" / self.address / "new"
        for name in sorted(os.listdir(folder)) if folder.exists() else ():  # noqa: PTH208
            if name not in self._mails:
                self._mails[name] = Mail((folder / name).read_bytes())
        return list(self._mails.values())

    def news(self):
        """The mails that have come since he last looked."""
        new, self._read = self.mails[self._read :], len(self.mails)
        return new

    def latest(self, subject=""):
        return next(mail for mail in reversed(self.mails) if subject in mail.subject)

    def draft(self, text, to=None, **headers):
        message = reply((to or self.latest()).raw, self.address, text)
        for name, value in headers.items():
            del message[name.replace("_", "-")]
            if value:
                message[name.replace("_", "-")] = value
        return message

    def post(self, text, to=None, **headers):
        """Replies, by default to his latest mail, without a tick."""
        self.host.deliver(self.draft(text, to, **headers))

    def reply(self, text, to=None, **headers):
        """Replies, and gives the one mail that the next tick sends him."""
        return self._answer_to(self.draft(text, to, **headers))

    def write(self, text, subject="hello"):
        """Writes afresh, with no reply code."""
        return self._answer_to(fresh_mail(self.address, text, subject))

    def _answer_to(self, message):
        self.news()
        self.host.deliver(message)
        self.host.tick()
        (answer,) = self.news()
        return answer


def fresh_mail(sender, text, subject="hello"):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = sender, JUDGE, subject
    message["Message-ID"] = make_msgid(domain="example.org")
    message.set_content(text)
    return message


def wait_until(holds, patience=60):
    """For what another process does."""
    end = time.monotonic() + patience
    while not holds():
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.02)


class Host:
    def __init__(self, folder):
        self.folder = folder
        self.now = START
        self.home = Home(folder, lambda: self.now)
        self.ann, self.bob, self.cat, self.dan, self.mod = (
            self.player(f"{name}@example.org") for name in ("ann", "bob", "cat", "dan", "mod")
        )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.home.close()

    @property
    def store(self):
        return self.home.store

    def player(self, address):
        return Player(self, address)

    def init(self, *arguments):
        self.pbem("init", "--address", JUDGE, "--moderator", self.mod.address, *arguments)
        self.hurry()

    def configure(self, **settings):
        text = self.home.config_file.read_text()
        for key, value in settings.items():
            text = re.sub(rf"(?m)^{key} = .*\n", "", text) + f"{key} = {json.dumps(value)}\n"
        self.home.config_file.write_text(text)
        self.home.close()
        self.home = Home(self.folder, lambda: self.now)
        self.hurry()

    def hurry(self):
        self.store.db.execute("pragma synchronous = off")

    def pbem(self, *arguments, code=0, typing=""):
        """Runs a command, checks its exit status and gives all that it printed."""
        printed = io.StringIO()
        stdin = io.TextIOWrapper(io.BytesIO(typing.encode()))
        with redirect_stdout(printed), redirect_stderr(printed), patch.object(sys, "stdin", stdin), closing(stdin):
            try:
                main(["--home", str(self.folder), *map(str, arguments)], lambda: self.now)
            except SystemExit as exit:
                status = exit.code
        assert status == code, printed.getvalue()
        assert "This is a bug" not in printed.getvalue()
        return printed.getvalue()

    def new(self, ruleset, name, *arguments, seed="s", **seats):
        players = (f"--seat={seat}={player}" for seat, player in seats.items())
        self.pbem("new", ruleset, name, *players, *arguments, *(["--seed", seed] if seed else []))
        self.tick()

    def duel(self, name, *arguments, north="Ann <ann@example.org>", south="Bob <bob@example.org>", seed="s"):
        self.new("duel", name, *arguments, seed=seed, north=north, south=south)

    def deliver(self, message):
        path = self.folder / "mail" / JUDGE / "new" / f"{START}.M{time.time_ns()}P1.test"
        path.write_bytes(bytes(message))
        os.utime(path, (self.now, self.now))

    def tick(self, troubled=False):
        done = Tick(self.home).run()
        assert bool(done.failures or done.warnings) == troubled, (done.failures, done.warnings)
        return done

    def wait(self, hours, every=1.0):
        """Time passes, and cron ticks."""
        self.store.facts.set("usual gap", int(every * HOUR))
        for _ in range(round(hours / every)):
            self.now += int(every * HOUR)
            self.tick()

    def game(self, name="g"):
        return self.store.games.get(name)

    def status(self, name="g"):
        return json.loads(self.pbem("status", name, "--json"))

    def played(self, seat, name="g", turn=None):
        turn = self.store.turns.numbered(name, self.game(name).turn if turn is None else turn)
        return list(turn.play.sheets[seat].lines)

    def last_played(self, seat):
        return next(lines for turn in range(self.game().turn, 0, -1) if (lines := self.played(seat, turn=turn)))

    def post_ok(self, name="g"):
        """Whoever is awaited replies "ok" to his latest mail about the game."""
        match = Match.read(self.home.desk(), name)
        for seat in match.waiting_for:
            player = getattr(self, match.player(seat).address.partition("@")[0])
            player.post("ok", player.latest(f"[{name}] {match.game.status.label}"))

    def play(self, turns, name="g"):
        last = self.game(name).turn + turns
        while (game := self.game(name)).turn < last and not game.outcome:
            self.post_ok(name)
            self.tick()
            assert self.game(name).serial > game.serial

    def file(self, text, name="orders.txt"):
        path = self.folder.parent / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def archive_text(self):
        files = (path for path in self.home.archive.rglob("*") if path.is_file())
        return "\n".join(path.read_bytes().decode(errors="replace") for path in files)
