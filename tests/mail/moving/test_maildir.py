import mailbox
import os
import shutil

import pytest

from pbem.mail.moving import maildir, transport
from pbem.mail.moving.maildir import LocalMailbox, LocalSender
from pbem.mail.moving.transport import Incoming, Refused, TransportError


class Host:
    def __init__(self, root):
        self.mailbox, self.cursor = LocalMailbox(root, "judge@example.org"), ""

    def drop(self, name, raw, mtime=1000):
        (self.mailbox.path / name).write_bytes(raw)
        os.utime(self.mailbox.path / name, (mtime, mtime))

    def fetch(self):
        mails = []
        for batch in self.mailbox.fetch(self.cursor, since=2**40):
            mails += [mail.raw for mail in batch.mails]
            self.cursor = batch.cursor
        return mails


@pytest.fixture
def host(tmp_path):
    return Host(tmp_path / "mail")


def test_sent_mail_is_a_private_standard_maildir_and_comes_once_in_order(host, tmp_path):
    mails = [b"Subject: %d\n\n" % number for number in range(20)]
    with LocalSender(tmp_path / "mail") as sender:
        sender.check()
        for raw in mails:
            sender.send(raw, "Judge@example.org")
    assert len(mailbox.Maildir(host.mailbox.path, create=False)) == 20
    assert not any(path.stat().st_mode & 0o077 for path in host.mailbox.path.rglob("*"))
    assert (host.fetch(), host.fetch()) == (mails, [])


def test_no_file_is_missed_whatever_its_name_folder_or_time(host):
    host.drop("new/z.eml", b"first", mtime=5000)
    assert host.fetch() == [b"first"]
    host.drop("cur/a b\n\udcff", b"older", mtime=20)
    host.drop("new/.hidden", b"oldest", mtime=10)
    (host.mailbox.path / "new/folder").mkdir()
    assert host.fetch() == [b"oldest", b"older"]
    host.drop("new/z.eml", b"second", mtime=5000)
    assert host.fetch() == [b"second"]


def test_a_mail_that_a_person_reads_is_not_new(host):
    host.mailbox.deliver(b"one")
    host.fetch()
    (file,) = (host.mailbox.path / "new").iterdir()
    file.rename(host.mailbox.path / "cur" / f"{file.name}:2,S")
    assert host.fetch() == []


def test_a_fetch_that_is_cut_short_goes_on_from_its_cursor(host, monkeypatch):
    monkeypatch.setattr(transport, "BATCH_MAILS", 2)
    for number in range(5):
        host.drop(f"new/{number}", b"%d" % number)
    host.cursor = next(host.mailbox.fetch("", 0)).cursor
    assert host.fetch() == [b"2", b"3", b"4"]


def test_a_big_mail_comes_as_its_headers_with_the_files_time(host, monkeypatch):
    monkeypatch.setattr(maildir, "MAX_MESSAGE_BYTES", 20)
    host.drop("new/big", b"Subject: big\r\n\r\n" + bytes(100), mtime=77)
    assert next(host.mailbox.fetch("", 0)).mails == (Incoming(b"Subject: big\r\n", 77, too_big=True),)


def test_missing_folders_are_made_again(host):
    shutil.rmtree(host.mailbox.path)
    assert host.fetch() == []


def test_an_address_cannot_leave_the_root(tmp_path):
    with pytest.raises(Refused):
        LocalSender(tmp_path / "mail").send(b"x", "../eve@example.net")
    assert not any(tmp_path.iterdir())


def test_a_full_disk_holds_the_outbox_and_leaves_no_part_of_a_mail(host, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(TransportError, match="free space"):
        LocalSender(tmp_path / "mail").send(b"x", "judge@example.org")
    assert not list(host.mailbox.path.glob("*/*"))
