"""The mailbox and the sender that the config names, and the secret that opens them."""

import os
import subprocess
from functools import partial

from pbem.host.home import Home
from pbem.kit.text import decode
from pbem.mail.moving.account import Account
from pbem.mail.moving.transport import Mailbox, Sender, TransportError


def mailbox_of(home: Home) -> Mailbox:
    if home.config.imap:
        from pbem.mail.moving.imap import ImapMailbox

        return ImapMailbox(_account(home, home.config.imap))
    from pbem.mail.moving.maildir import LocalMailbox

    return LocalMailbox(home.folder / "mail", home.house.address)


def sender_of(home: Home) -> Sender:
    if home.config.smtp:
        from pbem.mail.moving.smtp import SmtpSender

        return SmtpSender(_account(home, home.config.smtp), home.house.address)
    from pbem.mail.moving.maildir import LocalSender

    return LocalSender(home.folder / "mail")


def _account(home: Home, url: str) -> Account:
    config = home.config
    ca_file = home.path(config.ca_file) if config.ca_file else None
    return Account(url, partial(_secret, home), bool(config.token_command), ca_file, config.timeout)


def _secret(home: Home) -> str:
    config = home.config
    if config.token_command:
        return _printed_by(home, "token_command", config.token_command)
    if password := os.environ.get("PBEM_MAIL_PASSWORD"):
        return password
    if config.password_command:
        return _printed_by(home, "password_command", config.password_command)
    file = home.path(config.password_file)
    if not file.is_file():
        raise TransportError(f"There is no mail password. Save it in {file} (chmod 600), or set PBEM_MAIL_PASSWORD.")
    if file.stat().st_mode & 0o077:
        raise TransportError(f"Others can read the password, so it was not used. Run: chmod 600 {file}")
    return decode(file.read_bytes()).partition("\n")[0]


def _printed_by(home: Home, setting: str, command: str) -> str:
    """Neither the command nor its output is repeated in an error, as either may hold the secret."""
    try:
        done = run_command(home, command)
    except subprocess.TimeoutExpired:
        raise TransportError(f"{setting} did not finish. It must not ask for anything, as cron can't answer.") from None
    secret = decode(done.stdout).partition("\n")[0]
    if done.returncode or not secret:
        raise TransportError(f"{setting} gave no secret (exit status {done.returncode}). Try it by hand in a shell.")
    return secret


def run_command(home: Home, command: str, text: str = "") -> subprocess.CompletedProcess[bytes]:
    """One of the config's shell commands, in the host folder."""
    return subprocess.run(
        command, shell=True, cwd=home.folder, input=text.encode(), capture_output=True, timeout=home.config.timeout
    )
