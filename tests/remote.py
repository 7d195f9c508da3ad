"""A host and players who meet only on real mail servers."""

from pbem.host.demo import reply
from pbem.mail.moving.account import Account
from pbem.mail.moving.imap import ImapMailbox
from pbem.mail.moving.smtp import SmtpSender
from tests.harness import JUDGE, Mail

PASSWORD = "correct horse"
PLAYERS = ("ann@example.org", "bob@example.org")
USERS = dict.fromkeys((JUDGE, *PLAYERS), PASSWORD)


def connect(host, servers):
    urls = ("--imap", servers.imap_url(JUDGE), "--smtp", servers.smtp_url(JUDGE))
    host.pbem("init", "--address", JUDGE, *urls, "--ca-file", servers.ca_file)
    (host.folder / "password").touch(0o600)
    (host.folder / "password").write_text(f"{PASSWORD}\r\n")


class RemotePlayer:
    """He does nothing but reply, once, to each mail that asks him to."""

    def __init__(self, servers, address):
        self.address = address
        self.mails = {}
        self.duplicates = self.replies = 0
        self._cursor = ""
        self._mailbox = ImapMailbox(Account(servers.imap_url(address), lambda: PASSWORD, ca_file=servers.ca_file))
        self._account = Account(servers.smtp_url(address), lambda: PASSWORD, ca_file=servers.ca_file)

    def answer_all(self):
        for batch in self._mailbox.fetch(self._cursor, 0):
            self._cursor = batch.cursor
            for incoming in batch.mails:
                self._answer(Mail(incoming.raw))

    def _answer(self, mail):
        if mail.code in self.mails:
            self.duplicates += 1
            return
        self.mails[mail.code] = mail
        if "your move" in mail.subject or "a question for you" in mail.subject:
            text = "ok\nask me" if "Duel" in mail and "your move" in mail.subject else "ok"
            with SmtpSender(self._account, self.address) as sender:
                sender.send(reply(mail.raw, self.address, text).as_bytes().replace(b"\n", b"\r\n"), JUDGE)
            self.replies += 1

    def reports_of(self, game, turn):
        """A report is known by the dice key that it gives away."""
        key = game.chains[turn.chain].key(turn.number).hex()
        return [mail for mail in self.mails.values() if f"[{game.name}]" in mail.subject and key in mail]
