"""The host's settings, in pbem.toml."""

import difflib
import json
import re
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec

from pbem.kit.addresses import valid_address
from pbem.kit.text import decode
from pbem.mail.moving.account import parse_url
from pbem.referee.games.desk import House, Refusal, Starters
from pbem.referee.games.timing import TIMING_WORDS, amend
from pbem.store.records import Timing


def _about(help: str, ge: int | None = None, le: int | None = None) -> msgspec.Meta:
    return msgspec.Meta(description=help, ge=ge, le=le)


class Config(msgspec.Struct, frozen=True, kw_only=True):
    """`pbem init` writes each description into the file as a comment."""

    address: Annotated[str, _about("The address that players write to.")]
    name: Annotated[str, _about("The sender's name on every mail.")] = "pbem"
    moderator: Annotated[str, _about("Who is told of whatever stops a game.")] = ""
    imap: Annotated[str, _about("imaps://USER@HOST:PORT. Without it, mail is kept in Maildirs under mail/.")] = ""
    smtp: Annotated[str, _about("smtp://USER@HOST:PORT for STARTTLS, or smtps:// for TLS from the start.")] = ""
    ca_file: Annotated[str, _about("Certificates to trust, for a server with a private authority.")] = ""
    password_file: Annotated[str, _about("A private file with the password. PBEM_MAIL_PASSWORD wins.")] = "password"
    password_command: Annotated[str, _about("A command that prints the password, in place of the file.")] = ""
    token_command: Annotated[str, _about("A command that prints an XOAUTH2 token, in place of a password.")] = ""
    timeout: Annotated[int, _about("Seconds to wait for a mail server or a command.", ge=1, le=3600)] = 60
    daily_limit: Annotated[int, _about("The most mails to send in any 24 hours, or 0 for no limit.", ge=0)] = 0
    require_dmarc: Annotated[str, _about("gmail, fastmail, microsoft, or your server's authserv-id.")] = ""
    alert_command: Annotated[str, _about("Run when trouble can't be mailed, with the message as its input.")] = ""
    heartbeat_command: Annotated[str, _about("Run after each good tick, for an outside monitor.")] = ""
    archive_folder: Annotated[str, _about("Where the archive is written.")] = "archive"
    archive_url: Annotated[str, _about("The archive's public address. Reports link to it.")] = ""
    may_start: Annotated[Starters, _about("Who may start games by mail: moderator, players or anyone.")] = "players"
    deadline: Annotated[str, _about("For new games: the time for a turn, or none.")] = "3d"
    at: Annotated[str, _about("For new games: the time of day at which deadlines fall, like 18:00.")] = "any"
    days: Annotated[str, _about("For new games: the days on which deadlines fall, like mon-fri.")] = "any"
    zone: Annotated[str, _about("For new games: their time zone.")] = "UTC"
    grace: Annotated[str, _about("For new games: by default a quarter of the deadline, up to 12h.")] = ""
    missed: Annotated[str, _about("For new games: what covers a missed turn: computer, pass or wait.")] = "computer"
    misses_allowed: Annotated[int, _about("Misses in a row after which the computer takes a seat.", ge=1)] = 3
    turns_per_tick: Annotated[int, _about("The most turns of one game that a tick plays.", ge=1)] = 20
    answers_per_day: Annotated[int, _about("The most answers to one player between two reports.", ge=1)] = 20

    @property
    def house(self) -> House:
        return House(
            address=self.address.lower(),
            moderator=self.moderator.lower(),
            may_start=self.may_start,
            timing=amend(Timing(), {word: getattr(self, word) for word in TIMING_WORDS if getattr(self, word)}),
            turns_per_tick=self.turns_per_tick,
            misses_allowed=self.misses_allowed,
            answers_per_day=self.answers_per_day,
        )


class BadSetting(Exception):
    def __init__(self, key: str, problem: str) -> None:
        super().__init__(problem)
        self.key = key


def checked(settings: Mapping[str, Any]) -> Config:
    """Raises BadSetting."""
    for key in settings:
        if key not in Config.__struct_fields__:
            near = difflib.get_close_matches(key.lower(), Config.__struct_fields__, n=1)
            raise BadSetting(key, f"There is no such setting. {f'Did you mean {near[0]}?' if near else 'Remove it.'}")
    if not settings.get("address"):
        raise BadSetting("address", 'It is missing. Add a line like: address = "judge@example.org"')
    try:
        config = msgspec.convert(settings, Config, strict=False)
    except msgspec.ValidationError as error:
        problem, _, key = str(error).rstrip("`").partition(" - at `$.")
        raise BadSetting(key, f"{problem}. {_descriptions()[key]}") from error
    for key, check in _CHECKS.items():
        try:
            if value := getattr(config, key):
                check(value)
        except (ValueError, Refusal) as error:
            raise BadSetting(key, str(error)) from error
    if bool(config.imap) != bool(config.smtp):
        raise BadSetting("imap" if config.imap else "smtp", "Give both imap and smtp, or neither.")
    if config.moderator.lower() == config.address.lower():
        raise BadSetting("moderator", "The host never reads its own mail. Give the moderator another address.")
    return config


def read_config(path: Path) -> Config:
    text = decode(path.read_bytes()).replace("\xa0", " ")  # Pasted from a web page.
    try:
        return checked(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", str(error))
        line = place[1] if place and place[1] else len(text.rstrip().split("\n"))
        raise Refusal(
            f"{path}, line {line}: {str(error)[: place.start() if place else None]}. Write each setting once, as "
            """name = "text" in straight quotes, and a path with backslashes in 'single quotes'."""
        ) from error
    except BadSetting as bad:
        named = re.compile(rf"""\s*[\["']*{re.escape(bad.key)}\b""")
        lines = (f", line {number}" for number, row in enumerate(text.split("\n"), 1) if named.match(row))
        raise Refusal(f"{path}{next(lines, '')}: {bad.key}: {bad}") from bad


def config_text(config: Config) -> str:
    """Every setting with its description, and those left at their defaults as comments."""
    parts = ["# The settings of a pbem host. Paths start from this folder. After a change, run: pbem doctor\n"]
    for field in msgspec.structs.fields(Config):
        value = getattr(config, field.name)
        setting = f"{field.name} = {json.dumps(value, ensure_ascii=False)}"
        parts.append(f"# {_descriptions()[field.name]}\n{'# ' if value == field.default else ''}{setting}\n")
    return "\n".join(parts)


def _descriptions() -> dict[str, str]:
    return {field.name: field.type.__metadata__[0].description for field in msgspec.structs.fields(Config)}


def _check_address(text: str) -> None:
    if not valid_address(text):
        raise ValueError(f'"{text}" is no mail address. Write it like judge@example.org.')


def _check_link(text: str) -> None:
    if not re.fullmatch(r"(https?|file)://\S+", text):
        raise ValueError(f'"{text}" is no web address. Write it like https://example.org/games.')


def _timing_check(word: str) -> Callable[[str], object]:
    return lambda text: amend(Timing(), {word: text})


_CHECKS: dict[str, Callable[[str], object]] = {
    "address": _check_address,
    "moderator": _check_address,
    "imap": lambda url: parse_url(url, ("imaps", "imap")),
    "smtp": lambda url: parse_url(url, ("smtp", "smtps")),
    "archive_url": _check_link,
    **{word: _timing_check(word) for word in TIMING_WORDS},
}
