"""Fetching over IMAP. Folders are opened read-only, and the cursor alone remembers what has been fetched."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec
from imapclient import IMAPClient

from pbem.mail.limits import MAX_HEADER_BYTES, MAX_MESSAGE_BYTES
from pbem.mail.moving.account import Account, connection_failed, parse_url, printable
from pbem.mail.moving.idle import ImapWatch, hang_up
from pbem.mail.moving.transport import Batch, Incoming, Watch, in_batches

_JUNK_NAMES = {"junk", "spam", "junk email", "junk e-mail", "junk mail", "bulk", "bulk mail"}
_UIDS_AT_ONCE = 500
# Servers allow an account few connections, and the fetch needs one.
_MOST_JUNK_WATCHED = 2


class _Place(msgspec.Struct, frozen=True, array_like=True):
    validity: int
    last_uid: int


class ImapMailbox:
    def __init__(self, account: Account) -> None:
        self._account = account
        self._server = parse_url(account.url, ("imaps", "imap"))

    def fetch(self, cursor: str, since: int) -> Iterator[Batch]:
        # Another server or user has other UIDs, and another transport's cursor means nothing here.
        owner = f"{self._server.user}@{self._server.host} "
        saved = cursor.removeprefix(owner) if cursor.startswith(owner) else "{}"
        places = msgspec.json.decode(saved, type=dict[str, _Place])
        secret = self._account.secret()
        client = None
        try:
            client = self._connect()
            self._log_in(client, secret)
            for folder in ("INBOX", *_junk_folders(client)):
                try:
                    status = client.select_folder(folder, readonly=True)
                except IMAPClient.Error as error:
                    if folder == "INBOX" or isinstance(error, IMAPClient.AbortError):
                        raise
                    yield Batch((), owner + msgspec.json.encode(places).decode(), _not_opened(folder, error))
                    continue
                for mails, place in _new_mail(client, folder, status, places.get(folder), since):
                    places[folder] = place
                    yield Batch(mails, owner + msgspec.json.encode(places).decode())
            with suppress(OSError, IMAPClient.Error):
                client.logout()
        except (OSError, IMAPClient.Error, ValueError, KeyError) as error:
            raise connection_failed(self._server, error) from None
        finally:
            if client:
                with suppress(OSError):
                    client.shutdown()

    def watch(self) -> Watch:
        """A connection hears only of the folder that it has opened, so each folder takes one."""
        secret = self._account.secret()
        clients: list[Any] = []

        def log_in() -> Any:
            clients.append(client := self._connect())
            self._log_in(client, secret)
            return client

        try:
            inbox = log_in()
            junk = list(_junk_folders(inbox))[:_MOST_JUNK_WATCHED]
            inbox.select_folder("INBOX", readonly=True)
            for folder in junk:
                client = log_in()
                try:
                    client.select_folder(folder, readonly=True)
                except IMAPClient.AbortError:
                    raise
                except IMAPClient.Error:  # Each fetch tells of it.
                    hang_up([clients.pop()])
            return ImapWatch(self._server, clients)
        except BaseException as error:
            hang_up(clients)
            if isinstance(error, OSError | IMAPClient.Error | ValueError):
                raise connection_failed(self._server, error) from None
            raise

    def _connect(self) -> Any:
        server, account = self._server, self._account
        context = None if server.starttls else account.tls()
        client = IMAPClient(
            server.host, server.port, ssl=not server.starttls, ssl_context=context, timeout=account.timeout
        )
        client.normalise_times = False
        return client

    def _log_in(self, client: Any, secret: str) -> None:
        if self._server.starttls:
            client.starttls(self._account.tls())
        user = self._server.user
        try:
            if self._account.oauth:
                client.oauth2_login(user, secret)
            elif (user + secret).isascii() and secret.isprintable():
                client.login(_quoted(user), secret)
            else:
                client.plain_login(user, secret)
        except IMAPClient.Error as error:
            # imapclient calls a dropped connection a failed login too.
            if isinstance(error.__context__, IMAPClient.AbortError):
                raise error.__context__ from None
            raise self._account.login_refused(self._server, str(error), secret) from None


def _quoted(user: str) -> str:
    """imaplib quotes the password, but not a user such as DOMAIN\\name."""
    escaped = re.sub(r'["\\]', r"\\\g<0>", user)
    return f'"{escaped}"'


def _not_opened(folder: str, error: Exception) -> str:
    return (
        f"The junk folder {printable(folder)} can't be opened ({printable(str(error))}), so no mail in it is read. "
        "The inbox is read as usual. If this goes on, mend or remove that folder."
    )


def _junk_folders(client: Any) -> Iterator[str]:
    for flags, delimiter, name in client.list_folders():
        marks = {flag.lower() for flag in flags}
        leaf = name.rpartition(delimiter.decode())[2] if delimiter else name
        if (rb"\junk" in marks or leaf.lower() in _JUNK_NAMES) and not marks & {rb"\noselect", rb"\nonexistent"}:
            yield name


def _new_mail(
    client: Any, folder: str, status: dict[bytes, Any], place: _Place | None, since: int
) -> Iterator[tuple[tuple[Incoming, ...], _Place]]:
    validity, next_uid = status[b"UIDVALIDITY"], status.get(b"UIDNEXT", 0)
    last = place.last_uid if place and place.validity == validity else 0
    uids = _search(client, last, since) if status[b"EXISTS"] and next_uid != last + 1 else []
    for start in range(0, len(uids), _UIDS_AT_ONCE):
        facts = client.fetch(uids[start : start + _UIDS_AT_ONCE], ["INTERNALDATE", "RFC822.SIZE"])
        # The server also tells of flags that a person has changed meanwhile.
        arrivals = {uid: _arrival(fact[b"INTERNALDATE"]) for uid, fact in facts.items() if b"INTERNALDATE" in fact}
        sizes = {uid: facts[uid][b"RFC822.SIZE"] for uid in sorted(arrivals) if arrivals[uid] >= since}
        for group in in_batches(sizes):
            mails = tuple(
                Incoming(raw, arrivals[uid], folder != "INBOX", sizes[uid] > MAX_MESSAGE_BYTES)
                for uid, raw in _download(client, group, sizes)
            )
            place = _Place(validity, group[-1])
            yield mails, place
    end = _Place(validity, max(last, next_uid - 1, *uids[-1:]))
    if end != place:
        yield (), end


def _search(client: Any, last: int, since: int) -> list[int]:
    # SINCE compares days in the server's zone, and "n:*" always matches the newest mail.
    day = datetime.fromtimestamp(since, UTC).date() - timedelta(days=1)
    return sorted(uid for uid in client.search(["UID", f"{last + 1}:*"] if last else ["SINCE", day]) if uid > last)


def _arrival(date: datetime | None) -> int:
    """A date that makes no sense must not cost a player his mail."""
    return int((date or datetime.now(UTC)).timestamp())


def _download(client: Any, uids: list[int], sizes: dict[int, int]) -> Iterator[tuple[int, bytes]]:
    # A mail that is too big is always alone in its batch.
    section, most = ("HEADER", MAX_HEADER_BYTES) if sizes[uids[0]] > MAX_MESSAGE_BYTES else ("", None)
    found = client.fetch(uids, [f"BODY.PEEK[{section}]"])
    for uid in uids:
        # A person may have deleted it a moment ago.
        if raw := found.get(uid, {}).get(f"BODY[{section}]".encode()):
            yield uid, raw[:most]
