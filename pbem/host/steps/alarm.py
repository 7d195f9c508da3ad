"""The two stoppages that the database can't record: it can't be written, or another process won't let go of it.

What must be remembered is kept in the times of three files, which can be set even on a full disk.
"""

import os
import subprocess
from collections.abc import Sequence
from contextlib import suppress

from pbem.host.home import Home
from pbem.host.steps.progress import Progress
from pbem.host.transports import run_command, sender_of
from pbem.mail.moving.transport import Deferred, Refused, TransportError
from pbem.store.records import HOUR

BETWEEN_ALERTS = 6 * HOUR

_PATIENCE = HOUR // 4
_BEGAN, _ALERTED, _MAILED = "alarm", "alerted", "mailed"


def sound(tick: Progress, text: str) -> None:
    home = tick.home
    tick.failures.append(text)
    began = _time(home, _BEGAN) or home.now()
    with suppress(OSError):
        (home.folder / _BEGAN).write_text(text)
    _set_time(home, _BEGAN, began)
    if _is_due(home, _ALERTED) and run_alert_command(tick, tick.failures):
        _set_time(home, _ALERTED, home.now())
    if home.config.moderator and abs(home.now() - began) >= _PATIENCE and _is_due(home, _MAILED):
        with suppress(TransportError, Deferred, Refused, OSError):
            _mail_past_the_outbox(home, text)
            _set_time(home, _MAILED, home.now())


def clear(home: Home) -> None:
    """Also makes the files, while there is room for them."""
    if _time(home, _BEGAN) != 0:
        for name in (_ALERTED, _MAILED, _BEGAN):
            _set_time(home, name, 0)


def sounding(home: Home) -> str:
    """Why no tick can work, if none can."""
    if stuck := home.stuck():
        return stuck
    if _time(home, _BEGAN):
        return (home.folder / _BEGAN).read_text(errors="replace") or "The last tick stopped. Check the disk."
    return ""


def run_alert_command(tick: Progress, texts: Sequence[str]) -> bool:
    """False if it failed, and so should be tried again."""
    command = tick.home.config.alert_command
    return not command or run_setting(tick, "alert_command", command, "\n".join(texts) + "\n")


def run_setting(tick: Progress, setting: str, command: str, text: str = "") -> bool:
    try:
        run_command(tick.home, command, text).check_returncode()
    except (subprocess.SubprocessError, OSError):
        tick.warnings.append(f"{setting} failed. Try it by hand in a shell.")
        return False
    return True


def _mail_past_the_outbox(home: Home, text: str) -> None:
    from email.message import EmailMessage
    from email.policy import SMTP
    from email.utils import formatdate, make_msgid

    mail = EmailMessage(SMTP)
    mail["From"], mail["To"], mail["Subject"] = home.house.address, home.house.moderator, "[pbem] The host has stopped"
    mail["Date"], mail["Message-ID"] = formatdate(home.now()), make_msgid(domain=home.house.address.partition("@")[2])
    mail["Auto-Submitted"] = "auto-generated"
    mail.set_content(text, cte="quoted-printable")
    with sender_of(home) as sender:
        sender.send(bytes(mail), home.house.moderator)


def _is_due(home: Home, name: str) -> bool:
    return not 0 <= home.now() - (_time(home, name) or 0) < BETWEEN_ALERTS


def _time(home: Home, name: str) -> int | None:
    with suppress(OSError):
        return int((home.folder / name).stat().st_mtime)
    return None


def _set_time(home: Home, name: str, time: int) -> None:
    with suppress(OSError):
        (home.folder / name).touch(0o600)
        os.utime(home.folder / name, (time, time))
