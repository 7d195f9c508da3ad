"""The local transport: one Maildir for each address, and no account."""

import hashlib
import os
import re
import select
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from pbem.kit.addresses import valid_address
from pbem.mail.limits import MAX_HEADER_BYTES, MAX_MESSAGE_BYTES
from pbem.mail.moving.files import file_stamp
from pbem.mail.moving.transport import Batch, Incoming, Refused, TransportError, in_batches

_UNIQUE_NAME = re.compile(r"\d{10}\.M\d+P\d+")
_BETWEEN_POLLS = 1


class LocalMailbox:
    """Never changes a file. Names and times prove nothing about what is new, so the cursor lists what was fetched."""

    def __init__(self, root: Path, address: str) -> None:
        if not valid_address(address):
            raise ValueError(f"{address!r} is not a mail address.")
        self.path = root / address.lower()
        with _on_disk(self.path):
            self._create()

    def fetch(self, cursor: str, since: int) -> Iterator[Batch]:
        with _on_disk(self.path):
            self._create()
            files = dict(self._files())
            if not files or cursor.startswith(_summary(files)):
                return
            marks = {identity: _mark(identity) for identity in files}
            known = set(cursor.split())
            fetched = {identity for identity, mark in marks.items() if mark in known}
            found = {identity: stat for identity in files.keys() - fetched if (stat := _stat(files[identity]))}
            order = sorted(found, key=lambda identity: (found[identity].st_mtime_ns, identity))
            for group in in_batches({identity: found[identity].st_size for identity in order}):
                mails = []
                for identity in group:
                    # If a mail reader has just renamed the file, the next fetch finds it.
                    with suppress(FileNotFoundError):
                        mails.append(_read(Path(files[identity]), found[identity]))
                        fetched.add(identity)
                yield Batch(tuple(mails), " ".join([_summary(fetched), *sorted(marks[it] for it in fetched)]))

    def watch(self) -> "_LocalWatch":
        with _on_disk(self.path):
            return _LocalWatch(self.path)

    def deliver(self, raw: bytes) -> None:
        seconds, nanoseconds = divmod(time.time_ns(), 10**9)
        name = f"{seconds}.M{nanoseconds:09}P{os.getpid()}.pbem"
        draft = self.path / "tmp" / name
        with _on_disk(self.path):
            try:
                draft.touch(0o600)
                with draft.open("wb") as file:
                    file.write(raw)
                    file.flush()
                    os.fsync(file.fileno())
                draft.rename(self.path / "new" / name)
            finally:
                draft.unlink(missing_ok=True)

    def _create(self) -> None:
        for folder in (self.path, self.path / "tmp", self.path / "new", self.path / "cur"):
            folder.mkdir(0o700, parents=True, exist_ok=True)

    def _files(self) -> Iterator[tuple[str, os.DirEntry[str]]]:
        """Each file with an identity that changes only if it may be another mail."""
        for folder in ("new", "cur"):
            for entry in os.scandir(self.path / folder):
                if not entry.is_file():
                    continue
                identity = entry.name.partition(":2,")[0]
                # A script may write "reply.eml" again and again. A Maildir name is used once, which saves the stat.
                if not _UNIQUE_NAME.match(identity) and (stat := _stat(entry)):
                    identity += f" {stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}"
                yield identity, entry


class _LocalWatch:
    """A folder's time shows a new file. Only a file that a script has named may be written over."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._take_stock()

    def wait(self, seconds: float, bell: int) -> bool:
        select.select([bell], [], [], min(seconds, _BETWEEN_POLLS))
        if all(file_stamp(path) == stamp for path, stamp in self._stamps.items()):
            return False
        with _on_disk(self._path):
            self._take_stock()
        return True

    def renew(self) -> None:
        pass

    def close(self) -> None:
        pass

    def _take_stock(self) -> None:
        self._stamps = {}
        for folder in (self._path / "new", self._path / "cur"):
            self._stamps[folder] = file_stamp(folder)
            self._stamps |= {file: file_stamp(file) for file in folder.iterdir() if not _UNIQUE_NAME.match(file.name)}


class LocalSender:
    def __init__(self, root: Path) -> None:
        self._root = root

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        pass

    def send(self, raw: bytes, to: str) -> None:
        if not valid_address(to):
            raise Refused(f"{to!r} is not a mail address.")
        LocalMailbox(self._root, to).deliver(raw)

    def check(self) -> None:
        with _on_disk(self._root):
            self._root.mkdir(0o700, parents=True, exist_ok=True)
            if not os.access(self._root, os.W_OK):
                raise PermissionError("no right to write")


def _mark(identity: str) -> str:
    return hashlib.blake2s(os.fsencode(identity), digest_size=7).hexdigest()


def _summary(identities: Iterable[str]) -> str:
    """Heads the cursor, so that an idle fetch need not mark each file."""
    return _mark("/".join(["", *sorted(identities)]))


def _stat(entry: os.DirEntry[str]) -> os.stat_result | None:
    """None for a file that has gone, or that is not written yet."""
    try:
        return entry.stat() if entry.stat().st_size else None
    except FileNotFoundError:
        return None


def _read(path: Path, stat: os.stat_result) -> Incoming:
    too_big = stat.st_size > MAX_MESSAGE_BYTES
    with path.open("rb") as file:
        raw = re.split(rb"(?<=\n)\r?\n", file.read(MAX_HEADER_BYTES))[0] if too_big else file.read()
    return Incoming(raw, int(stat.st_mtime), too_big=too_big)


@contextmanager
def _on_disk(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TransportError(
            f"Can't use the mail folder {path} ({error}). Check its permissions and the free space on the disk."
        ) from None
