"""Checks each thing that a host needs, and says how to mend it. Nothing is sent."""

import itertools
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from pbem.host import archive_folder, damage
from pbem.host.home import Home
from pbem.host.listening import presence
from pbem.host.overview import stoppage_lines
from pbem.host.steps import alarm
from pbem.host.transports import mailbox_of, run_command, sender_of
from pbem.kit.registry import find_ruleset, ruleset_names
from pbem.kit.text import listed
from pbem.mail.moving.account import parse_url
from pbem.mail.moving.transport import TransportError
from pbem.referee.games import stoppages
from pbem.referee.games.desk import Refusal
from pbem.referee.games.match import Match
from pbem.referee.games.timing import in_words
from pbem.referee.play.rule_changes import change_in
from pbem.store.database import StoreError, Unusable
from pbem.store.records import DAY, HOUR, Handling, Phase
from pbem.store.rows import Damaged

_LEAST_FREE_BYTES = 50_000_000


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
    try:
        is_sound = home.store.is_sound()
    except Unusable as error:
        raise Refusal(damage.explained(home, error)) from error
    if not is_sound:
        raise Refusal(f"{home.database} is damaged. {damage.remedy(home)}")
    if damaged := stoppages.damaged_games(home.store):
        raise Refusal("\n".join(damage.advice(home, name) for name in damaged))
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
        if stoppages.is_damaged(home.store, name):
            continue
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
    return f"It is written to {archive_folder.checked(home)}."


def _schedule(home: Home) -> str:
    facts = home.store.facts
    last, lately = facts.time("good tick"), home.now() - min(DAY + HOUR, max(HOUR, 3 * facts.time("usual gap")))
    if holder := home.stuck() or (last < lately and home.lock_holder()):
        raise Refusal(holder)
    if last >= lately:
        return f"The last good tick was {in_words(max(0, home.now() - last))} ago. {presence.in_words(home)}"
    none = f"No tick has run to its end for {in_words(home.now() - last)}." if last else "No tick has run to its end."
    if alarm.sounding(home) or facts.time("looked") >= lately:
        raise Refusal(f"{none} Ticks do start, so mend the stoppages below.")
    if presence.listener_of(home):
        raise Refusal(f"{none} {presence.in_words(home)} Unless it has only just started, it is stuck: restart it.")
    raise Refusal(f"{none} Add this line with `crontab -e`:\n{crontab_line(home)}")


def _stoppages(home: Home) -> str:
    if lines := stoppage_lines(home):
        for stoppage in stoppages.standing(home.desk())[:1]:
            lines.append(f"To hear no more of a stoppage, give its number, as in: pbem dismiss {stoppage.id}")
        raise Refusal("\n".join(lines))
    return "Nothing keeps a game from moving."
