"""Checks each thing that a host needs, and says how to mend it. Nothing is sent."""

import os
import shlex
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from pbem.host.home import Home
from pbem.host.transports import mailbox_of, sender_of
from pbem.kit.registry import find_ruleset, ruleset_names
from pbem.kit.text import listed
from pbem.mail.moving.transport import TransportError
from pbem.referee.games.desk import Refusal
from pbem.referee.games.timing import in_words
from pbem.store.database import StoreError, Unusable
from pbem.store.records import DAY, HOUR

_LEAST_FREE_BYTES = 50_000_000


def examine(home: Home) -> Iterator[tuple[str, bool, str]]:
    """For each check: its name, whether it passed, and what was found."""
    checks: dict[str, Callable[[Home], str]] = {
        "config": _config,
        "database": _database,
        "fetching": _fetching,
        "sending": _sending,
        "rulesets": _rulesets,
        "rendering": _rendering,
        "archive": _archive,
        "schedule": _schedule,
    }
    for name, check in checks.items():
        try:
            yield name, True, check(home)
        except (Refusal, TransportError, Unusable, StoreError, OSError) as error:
            yield name, False, str(error)
            if name == "config" and "config" not in vars(home):
                return


def crontab_line(home: Home) -> str:
    """With whole paths, as cron sets almost no environment."""
    command = shlex.join((sys.executable, "-m", "pbem", "--home", str(home.folder), "tick"))
    return "*/5 * * * * " + command.replace("%", r"\%")


def _private(path: Path) -> None:
    if path.stat().st_mode & 0o077:
        raise Refusal(f"Others can read {path.name}. Run: chmod 600 {shlex.quote(str(path))}")


def _config(home: Home) -> str:
    config = home.config
    _private(home.config_file)
    nobody_told = "" if config.moderator else " No moderator is set, so nobody is mailed about trouble."
    return f"{home.config_file} is in order.{nobody_told}"


def _database(home: Home) -> str:
    if not home.store.is_sound():
        raise Refusal(f"{home.database} is damaged. Put a backup in its place with: pbem restore FILE")
    _private(home.database)
    if (free := shutil.disk_usage(home.folder).free) < _LEAST_FREE_BYTES:
        raise Refusal(f"Only {free // 10**6} MB are free on the disk. Make room, in backups/ first.")
    return "It is sound, and private."


def _fetching(home: Home) -> str:
    next(iter(mailbox_of(home).fetch("", home.now())), None)
    if not home.config.imap:
        return f"Local mail is read from {home.folder / 'mail' / home.house.address}."
    config = home.config
    stored = config.token_command or config.password_command or home.path(config.password_file).is_file()
    return "The IMAP login works." + ("" if stored else " Cron won't see PBEM_MAIL_PASSWORD: use password_file.")


def _sending(home: Home) -> str:
    with sender_of(home) as sender:
        sender.check()
    return "The SMTP login works." if home.config.smtp else f"Local mail is written under {home.folder / 'mail'}."


def _rulesets(home: Home) -> str:
    for name in ruleset_names():
        try:
            find_ruleset(name)
        except Exception as error:  # A plug-in's import can raise anything.
            raise Refusal(f"{name} can't be loaded ({error}). Install its package again.") from error
    return f"Installed: {listed(ruleset_names()) or 'none'}."


def _rendering(home: Home) -> str:
    import io

    from PIL import Image

    from pbem.kit.art import label
    from pbem.kit.svg import document

    mend = "On Debian, run: apt install libcairo2 fonts-dejavu-core"
    try:
        import cairosvg
    except OSError as error:
        raise Refusal(f"The cairo library is missing, so mails go without pictures. {mend}") from error
    png = cairosvg.svg2png(bytestring=document(label("Troy", 30, 20, 16), 60, 30).encode())
    if not Image.open(io.BytesIO(png)).getbbox():
        raise Refusal(f"No font is installed, so pictures have no words. {mend}")
    return "Pictures and their lettering can be drawn."


def _archive(home: Home) -> str:
    folder = next(path for path in (home.archive, *home.archive.parents) if path.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise Refusal(f"{folder} can't be written. Mend its permissions, or set archive_folder.")
    return f"It is written to {home.archive}."


def _schedule(home: Home) -> str:
    facts = home.store.facts
    last, mend = facts.time("good tick"), f"Add this line with `crontab -e`:\n{crontab_line(home)}"
    if failure := facts.text("failure"):
        raise Refusal(f"The last tick failed: {failure}")
    if not last:
        raise Refusal(f"No tick has run yet. {mend}")
    if home.now() - last > min(DAY + HOUR, max(HOUR, 3 * facts.time("usual gap"))):
        raise Refusal(f"No tick has run for {in_words(home.now() - last)}. {mend}")
    return f"The last good tick was {in_words(max(0, home.now() - last))} ago."
