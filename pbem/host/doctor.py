"""Checks each thing that a host needs, and says how to mend it. Nothing is sent."""

import itertools
import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from pbem.host.home import Home
from pbem.host.overview import stoppage_lines
from pbem.host.transports import mailbox_of, run_command, sender_of
from pbem.kit.registry import find_ruleset, ruleset_names
from pbem.kit.text import listed
from pbem.mail.moving.account import parse_url
from pbem.mail.moving.transport import TransportError
from pbem.referee.games.desk import Refusal
from pbem.referee.games.match import Match
from pbem.referee.games.timing import in_words
from pbem.referee.play.rule_changes import change_in
from pbem.store.database import StoreError, Unusable
from pbem.store.records import DAY, HOUR, Handling, Phase
from pbem.store.rows import Damaged

_LEAST_FREE_BYTES = 50_000_000
_PRIVATE_FOLDERS = ("backups", "cache", "mail")


def examine(home: Home) -> Iterator[tuple[str, bool, str]]:
    """For each check: its name, whether it passed, and what was found."""
    checks: dict[str, Callable[[Home], str]] = {
        "config": _config,
        "database": _database,
        "fetching": _fetching,
        "sending": _sending,
        "address": _address,
        "commands": _commands,
        "rulesets": _rulesets,
        "editions": _editions,
        "rendering": _rendering,
        "archive": _archive,
        "schedule": _schedule,
        "stoppages": _stoppages,
    }
    for name, check in checks.items():
        try:
            yield name, True, check(home)
        except (Refusal, TransportError, Unusable, StoreError, Damaged, OSError) as error:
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


def _address(home: Home) -> str:
    """An alias is in order, but only a reply that arrived can show that it is one."""
    address = home.house.address
    login = parse_url(home.config.imap, ("imaps", "imap")).user.lower() if home.config.imap else address
    if "@" in login and login != address and not home.store.inbox.count(state=Handling.DONE):
        raise Refusal(
            f"Players reply to {address}, but the mailbox that is read is {login}. Correct one of them. "
            f'If it is an alias, prove it: mail "help" to {address} as the moderator or a player, and run: pbem tick'
        )
    return f"Players reply to {address}."


def _commands(home: Home) -> str:
    """They are not run, as that would raise an alarm or hide one."""
    config = home.config
    for setting, command in (("alert_command", config.alert_command), ("heartbeat_command", config.heartbeat_command)):
        if not command:
            continue
        if run_command(home, f"sh -n -c {shlex.quote(command)}").returncode:
            raise Refusal(f"The shell can't read {setting}. Check its quotes and brackets.")
        for program in _programs(command):
            if run_command(
                home, f'found=$(command -v {program}) && case "$found" in */*) test -x "$found";; esac'
            ).returncode:
                raise Refusal(f"{setting} runs {program}, which is missing or can't be run. Give its whole path.")
    return "They can be run." if config.alert_command else "No alert_command is set, so only cron tells of broken mail."


def _programs(command: str) -> Iterator[str]:
    """The first word of each part of a pipeline or list, where that is a plain name or path."""
    words = shlex.shlex(command, punctuation_chars=True)
    words.whitespace_split = True
    with suppress(ValueError):
        for _, part in itertools.groupby(words, key=lambda word: word in ("|", "||", "&&", ";")):
            program = next((word for word in part if "=" not in word), "")
            if re.fullmatch(r"""[\w./~$+-]+|"[\w./$ +-]+"|'[\w./ +-]+'""", program):
                yield program


def _rulesets(home: Home) -> str:
    if missing := set(home.store.games.rulesets_in_play()) - set(ruleset_names()):
        raise Refusal(f"Games in play need {listed(sorted(missing))}. Install that again, or end them with: pbem end")
    for name in ruleset_names():
        try:
            find_ruleset(name)
        except Exception as error:  # A plug-in's import can raise anything.
            raise Refusal(f"{name} can't be loaded ({error}). Install its package again.") from error
    return f"Installed: {listed(ruleset_names()) or 'none'}."


def _editions(home: Home) -> str:
    behind = []
    for name in home.store.games.names():
        try:
            match = Match.read(home.desk(), name)
            if match.game.phase in (Phase.FORMING, Phase.OVER):
                continue
            change = change_in(match)
        except Exception as error:  # A plug-in can raise anything.
            raise Refusal(f"The rules of {name} can't be checked ({error}).") from error
        if change:
            raise Refusal(f"{name}: {change}")
        if match.edition < match.ruleset.spec.version:
            behind.append(name)
    newer = f" There is a newer edition for {listed(behind)}. See: pbem upgrade NAME --dry-run" if behind else ""
    return f"No game's rules have changed under it.{newer}"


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
    public = home.archive.resolve()
    private = [home.database, home.path(home.config.password_file), *(home.folder / name for name in _PRIVATE_FOLDERS)]
    for path in map(Path.resolve, private):
        if path.is_relative_to(public) or public.is_relative_to(path):
            raise Refusal(
                f"To publish {public} would publish secrets in {path}. Give archive_folder a folder of its own."
            )
    folder = next(path for path in (home.archive, *home.archive.parents) if path.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise Refusal(f"{folder} can't be written. Mend its permissions, or set archive_folder.")
    return f"It is written to {home.archive}."


def _schedule(home: Home) -> str:
    facts = home.store.facts
    last, mend = facts.time("good tick"), f"Add this line with `crontab -e`:\n{crontab_line(home)}"
    if not last:
        raise Refusal(f"No tick has run yet, or none to its end. {mend}")
    if home.now() - last > min(DAY + HOUR, max(HOUR, 3 * facts.time("usual gap"))):
        raise Refusal(f"No tick has run to its end for {in_words(home.now() - last)}. {mend}")
    return f"The last good tick was {in_words(max(0, home.now() - last))} ago."


def _stoppages(home: Home) -> str:
    if lines := stoppage_lines(home):
        raise Refusal("\n".join((*lines, "To hear no more of a stoppage, run: pbem dismiss NUMBER")))
    return "Nothing keeps a game from moving."
