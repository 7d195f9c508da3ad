"""Commands for the host as a whole."""

from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import typer

from pbem.cli.common import Yes, confirm, fail, home_of
from pbem.cli.terminal import show
from pbem.cli.ticking import run_tick
from pbem.kit.text import counted, listed
from pbem.store.database import is_database


def init(
    context: typer.Context,
    address: Annotated[str, typer.Option(metavar="ADDRESS", help="The address that players write to.")],
    moderator: Annotated[str, typer.Option(metavar="ADDRESS", help="Who is told of trouble.")] = "",
    imap: Annotated[str, typer.Option(metavar="URL", help="imaps://USER@HOST:PORT, with %40 for @ in USER.")] = "",
    smtp: Annotated[str, typer.Option(metavar="URL", help="smtp:// for STARTTLS, or smtps://, in that form.")] = "",
    provider: Annotated[str, typer.Option(metavar="NAME", help="gmail, fastmail or microsoft: fills in both.")] = "",
    ca_file: Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="Certificates to trust.")] = None,
) -> None:
    """Make a host folder. Without --imap or --provider, mail stays in local Maildirs."""
    from pbem.host.config import BadSetting, checked
    from pbem.host.doctor import crontab_line
    from pbem.host.transports import mailbox_of
    from pbem.mail.moving.account import PRESETS

    settings: dict[str, Any] = {"address": address, "moderator": moderator, "imap": imap, "smtp": smtp}
    preset = PRESETS.get(provider.lower())
    if provider and not preset:
        fail(f'There is no preset "{provider}". Use {listed(PRESETS, "or")}, or give --imap and --smtp.', 2)
    if preset:
        user = quote(address, safe="")
        settings |= {"imap": imap or preset.imap.format(user=user), "smtp": smtp or preset.smtp.format(user=user)}
        settings["daily_limit"] = preset.daily_limit
    try:
        config = checked(settings | {"ca_file": str(ca_file.absolute()) if ca_file else ""})
    except BadSetting as bad:
        fail(f"--{bad.key}: {bad}", 2)
    home = home_of(context)
    home.create(config)
    mailbox_of(home)
    if not config.imap:
        secret = f"Mail is local: each address has a Maildir under {home.folder / 'mail'}."
    elif preset and preset.oauth:
        secret = "Set token_command there to a command that prints an access token."
    else:
        secret = f"Save the mail password in {home.path(config.password_file)}, and chmod 600 it."
    show(f"Made a host. Its settings are in {home.config_file}.", secret)
    show("Then run `pbem doctor`, and add this line with `crontab -e`:", crontab_line(home))
    show("For answers in seconds, also keep `pbem listen` running.")


def tick(
    context: typer.Context, verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Say what was done.")] = False
) -> None:
    """Fetch mail, play what is ready, send reports and update the archive. Silent unless there is trouble."""
    raise typer.Exit(run_tick(home_of(context), verbose))


def listen(
    context: typer.Context, verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Say what was done.")] = False
) -> None:
    """Stay connected, and tick as soon as mail comes or a deadline falls. Stop it with Ctrl-C or SIGTERM.

    Keep the scheduled tick too, which carries on if the listener stops.

    It exits with 75 after an upgrade, so run it under systemd, with pbem's cron/pbem-listen.service.
    """
    from pbem.cli.listening import run_listener

    raise typer.Exit(run_listener(home_of(context), verbose))


def doctor(context: typer.Context) -> None:
    """Check the config, both logins, rendering, the schedule and any stoppage, and say how to mend each."""
    from pbem.host.doctor import examine

    healthy = True
    for name, passed, finding in examine(home_of(context)):
        healthy &= passed
        show(f"{'ok  ' if passed else 'MEND'} {name}: {finding}")
    raise typer.Exit(0 if healthy else 1)


def archive(context: typer.Context) -> None:
    """Write the whole HTML archive. Each tick keeps it up to date."""
    from pbem.host.steps.publishing import publish

    home = home_of(context)
    with home.locked():
        if failures := publish(home, everything=True):
            fail("\n".join(failures))
    show(f"The archive is at {home.archive / 'index.html'}")


def inbox(
    context: typer.Context,
    number: Annotated[int | None, typer.Argument(help="Print this mail as it is kept.")] = None,
    game: Annotated[str | None, typer.Option(metavar="NAME", help="Only mail about this game.")] = None,
    turn: Annotated[int | None, typer.Option(metavar="NUMBER", help="Only mail sent for this turn of it.")] = None,
    player: Annotated[str | None, typer.Option(metavar="WHO", help="Only from this address, name or seat.")] = None,
) -> None:
    """List the latest mail, or all that matches, and what became of each."""
    from pbem.host.tracing import inbox_lines
    from pbem.referee.outgoing.codes import without_codes

    home = home_of(context)
    if number is None:
        lines = list(inbox_lines(home, game, turn, player))
        show(*lines or [f"No {'such ' if game or player else ''}mail has come."])
    elif (arrival := home.store.inbox.get(number)) and arrival.raw:
        show(without_codes(home.store, arrival.raw.decode(errors="replace").replace("\r", "")))
    else:
        fail(f"Mail {number} is not kept. For those that came, run: pbem inbox")


def retry(context: typer.Context) -> None:
    """Have the next tick try again all mail that failed, coming in or going out."""
    from pbem.host import recovery

    with home_of(context).locked():
        incoming, outgoing = recovery.retry(home_of(context))
    show(f"The next tick tries again to read {counted(incoming, 'mail')}, and to send {outgoing}.")


def dismiss(context: typer.Context, number: Annotated[int, typer.Argument(help="As `pbem status` shows it.")]) -> None:
    """Hear no more of a stoppage that you can't mend, or needn't."""
    from pbem.referee.games import stoppages

    home = home_of(context)
    with home.locked():
        stoppages.dismiss(home.desk(), number)
    show("Dismissed. That mends nothing, but you will hear no more of it.")


def backup(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(dir_okay=False, help="By default, a new file in backups/.")] = None,
) -> None:
    """Copy the database, safely even while a tick runs."""
    home = home_of(context)
    if file and file.exists() and (not is_database(file) or file.samefile(home.store.path)):
        fail(f"{file} exists, and is no earlier backup. Name another file.", 2)
    show(f"Backed up to {home.store.back_up(file)}")


def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List what would be lost, and change nothing.")] = False,
    yes: Yes = False,
) -> None:
    """Put a backup in the database's place. Games in play go on from there, with new dice."""
    from pbem.host import recovery

    lost = recovery.would_lose(home_of(context), file)
    show(f"All that happened after {file} was made will be undone, and every player told.")
    show(*["This would be lost:", *(f"- {line}" for line in lost)] if lost else ["No turn or order would be lost."])
    if dry_run:
        return
    confirm(yes)
    with home_of(context).locked():
        kept = recovery.restore(home_of(context), file)
    show("Restored. The next tick sends each player his report.", *([f"The old database is {kept}"] if kept else []))
