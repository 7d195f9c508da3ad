"""What the commands share: their usual arguments, and how they ask and fail."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from pbem.cli.terminal import show
from pbem.engine import SetupError
from pbem.host.home import Home
from pbem.kit.text import decode
from pbem.referee.games import stoppages
from pbem.referee.games.desk import Refusal
from pbem.store.rows import Damaged

if TYPE_CHECKING:
    from pbem.referee.games.match import Match

Name = Annotated[str, typer.Argument(metavar="NAME", help="The game.")]
SeatName = Annotated[str, typer.Argument(metavar="SEAT", help="A seat of that game.")]
RulesetName = Annotated[str, typer.Argument(metavar="RULESET", help="One of those that `pbem rulesets` lists.")]
Options = Annotated[list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="An option of the ruleset.")]
Data = Annotated[list[str] | None, typer.Option(metavar="NAME=FILE", help="Your own copy of one of its data files.")]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why, for the players and the public log.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Don't ask first.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def fail(message: str, code: int = 1) -> NoReturn:
    show(f"pbem: {message}", err=True)
    raise typer.Exit(code)


@contextmanager
def wrong_call() -> Iterator[None]:
    """What is refused within is a fault in the arguments."""
    try:
        yield
    except (Refusal, SetupError) as error:
        fail(str(error), 2)


def confirm(yes: bool) -> None:
    try:
        if yes or typer.confirm("Go ahead?"):
            return
    except typer.Abort:
        show()
    fail("Nothing was changed. To go ahead without being asked, add --yes.")


def pairs(option: str, given: Iterable[str] | None) -> dict[str, str]:
    """`option` shows the form, such as "--seat SEAT=PLAYER"."""
    found: dict[str, str] = {}
    for text in given or ():
        key, _, value = (part.strip() for part in text.partition("="))
        if not key or not value:
            fail(f'"{text}" is not complete. Write it as {option}.', 2)
        if key.lower() in found:
            fail(f"{key} is given twice. Give each {option} once.", 2)
        found[key.lower()] = value
    return found


def text_of(file: str | Path) -> str:
    """However it was saved. "-" is the standard input."""
    return decode(typer.get_binary_stream("stdin").read() if str(file) == "-" else Path(file).read_bytes())


def data_files(given: Iterable[str] | None) -> dict[str, str]:
    return {name: text_of(file) for name, file in pairs("--data NAME=FILE", given).items()}


@contextmanager
def naming_files(given: Iterable[str] | None) -> Iterator[None]:
    """A ruleset knows its data files by their role, and the moderator by their path."""
    try:
        yield
    except SetupError as error:
        files = (f"\nThe {name} file is {file}" for name, file in pairs("--data NAME=FILE", given).items())
        fail(f"{error}{''.join(files)}")


def home_of(context: typer.Context) -> Home:
    home: Home = context.obj
    home.on_wait = lambda message: show(message, err=True)
    return home


def looking_at(context: typer.Context, name: str) -> "Match":
    from pbem.referee.games.match import Match

    with _advising_on_damage(home_of(context), name):
        return Match.read(home_of(context).desk(), name)


@contextmanager
def changing(context: typer.Context, name: str) -> Iterator["Match"]:
    """The game, saved at the end with the mails that it owes."""
    home = home_of(context)
    with _advising_on_damage(home, name), home.locked(), home.transaction() as desk:
        yield desk.open(name)


@contextmanager
def _advising_on_damage(home: Home, name: str) -> Iterator[None]:
    try:
        yield
    except Damaged as error:
        from pbem.host.damage import advice

        if not stoppages.is_damaged(home.store, name.lower()):
            raise
        raise Refusal(advice(home, name.lower())) from error
