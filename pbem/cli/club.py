"""Commands for the club: its members, its standings and mail to them all."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pbem.cli.common import Json, fail, home_of, text_of, wrong_call
from pbem.cli.terminal import show
from pbem.kit.text import counted, listed

if TYPE_CHECKING:
    from pbem.host.home import Home
    from pbem.store.standings import Row

_WRAPPED_LINE = 60

members_app = typer.Typer(no_args_is_help=True, help="Keep the roster: add, list, remove, import.")

Addresses = Annotated[list[str], typer.Argument(metavar="ADDRESS...", help='An address, or "Ann <ann@example.org>".')]


@members_app.command()
def add(context: typer.Context, addresses: Addresses) -> None:
    """Add members. The next tick sends each new one a welcome."""
    from pbem.referee.club import members
    from pbem.referee.games.people import address_and_name

    home = home_of(context)
    with home.locked(), wrong_call(), home.transaction() as desk:
        added = [members.add(desk, *address_and_name(text)) for text in addresses]
    _show_added(home, added)


@members_app.command("import")
def import_(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="CSV, text, .xlsx or .ods.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List who was found, and change nothing.")] = False,
) -> None:
    """Add the members in a spreadsheet, with their names."""
    from pbem.referee.club import members
    from pbem.referee.club.spreadsheet import read_members
    from pbem.store.club import Membership

    entries, notes = read_members(file.read_bytes())
    for note in notes:
        show(note, err=True)
    if dry_run:
        show(*(f"{entry.name} <{entry.address}>".strip() for entry in entries))
        return
    home, added = home_of(context), []
    with home.locked(), home.transaction() as desk:
        for entry in entries:
            person = desk.store.person_at(entry.address)
            if members.state_of(desk, person) is Membership.LEFT:
                show(f"{entry.address} left the club, and was passed over. To overrule that: pbem members add")
            else:
                added.append(members.add(desk, entry.address, entry.name))
    _show_added(home, added)


def _show_added(home: "Home", added: list[bool]) -> None:
    from pbem.referee.club import members

    already = f" {counted(added.count(False), 'was a member', 'were members')} already." if not all(added) else ""
    welcome = " The next tick sends each a welcome." if any(added) else ""
    show(f"Added {counted(added.count(True), 'member')}.{welcome}{already}")
    names = Counter(person.called.casefold() for person in members.roster(home.desk()))
    if shared := [f'"{name}"' for name, count in names.items() if count > 1 and any(added)]:
        show(f'More than one member is shown as {listed(shared, "or")}. Each can reply "name" and another.')


@members_app.command("list")
def list_(context: typer.Context, as_json: Json = False) -> None:
    """List the members, and those who ask to join."""
    from pbem.referee.club import members
    from pbem.store.club import Membership

    desk = home_of(context).desk()
    roster, applicants = members.roster(desk), members.roster(desk, Membership.APPLIED)
    if as_json:
        rows = [{"address": person.address, "name": person.called} for person in roster]
        show(json.dumps({"members": rows, "applicants": [person.address for person in applicants]}))
        return
    for person in roster:
        trouble = ", has stopped all mail" if person.stopped else ", mail bounces" if person.bounced else ""
        show(f"{person.called} <{person.address}>{trouble}")
    if not roster:
        show("There are no members. Add some with: pbem members add")
    for person in applicants:
        show(f"{person.address} asks to join. Answer with `pbem members add` or `pbem members remove`.")


@members_app.command()
def remove(context: typer.Context, addresses: Addresses) -> None:
    """Take members off the roster, or turn down a request to join. Games and results stand."""
    from pbem.referee.club import members

    home = home_of(context)
    with home.locked(), home.transaction() as desk:
        for address in dict.fromkeys(addresses):
            members.remove(desk, members.address_of(desk, address))
    show(f"Removed {len(set(addresses))}. Their games and tournaments go on.")


def announce(
    context: typer.Context,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="The message. - is the standard input.")],
    subject: Annotated[str, typer.Option(metavar="TEXT", help="The mail's subject.")] = "News from the club",
) -> None:
    """Write to every member, and to everyone who has a game in play."""
    from pbem.referee.club import members

    message = text_of("-") if text == "-" else text
    paragraphs = _paragraphs(message)
    if not paragraphs:
        fail('There is nothing to announce. Write it like: pbem announce "We meet on Friday."', 2)
    home = home_of(context)
    with home.locked(), home.transaction() as desk:
        count = members.announce(desk, subject, paragraphs)
    show(f"The next tick sends it to {counted(count, 'person', 'people')}.")


def _paragraphs(message: str) -> list[str]:
    """A line break is kept, unless it only wraps a long line."""
    paragraphs: list[str] = []
    runs_on = False
    for line in (" ".join(line.split()) for line in message.splitlines()):
        if runs_on and line and not re.match(r"[-*•]|[0-9]+[.)] ", line):
            paragraphs[-1] += f" {line}"
        elif line:
            paragraphs.append(line)
        runs_on = len(line) >= _WRAPPED_LINE
    return paragraphs


def seeks(context: typer.Context) -> None:
    """List the open seats."""
    from pbem.referee.club.seeks import described, posted
    from pbem.referee.games.sitting import Sitting

    lines = [described(match, seek) for match, seek in posted(Sitting(home_of(context).desk()))]
    show(*lines or ["No seat is open."])


def standings(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[TOURNAMENT]", help="By default, the whole club.")] = None,
    as_json: Json = False,
) -> None:
    """Show the club's table and ratings, or a tournament's table."""
    from pbem.engine import Page
    from pbem.referee.club import standings, tournaments
    from pbem.referee.club.scoring import Scoring
    from pbem.referee.outgoing.prompts import section
    from pbem.reports.letters import page_text

    home = home_of(context)
    _catch_up(home)
    with home.store.atomic():  # One snapshot, though a tick may be writing.
        addresses = {person.id: person.address for person in home.store.people.all()}
        if name:
            tournament = tournaments.find(home.desk(), name)
            scoring = Scoring(home.desk(), tournament)
            table = scoring.table()
            rows, story = table.rows, table.story
            facts = {"name": table.name, "round": len(table.rounds), "over": tournament.over and not scoring.unfinished}
            rounds = enumerate(([each.text for each in round] for round in table.rounds), 1)
            more = [part for number, lines in rounds for part in section(f"Round {number}", lines)]
        else:
            club = standings.work_out(home.desk())
            rows, story, more = club.rows, (), standings.roll_sections(club)
            rolls = club.rolls.items()
            facts = {
                "captains": {
                    title: [{"player": addresses[each.person], "score": each.points} for each in roll]
                    for title, roll in rolls
                }
            }
    if as_json:
        show(json.dumps({"rows": [_row_facts(row, addresses[row.person], bool(name)) for row in rows], **facts}))
    elif rows or name:
        whole = standings.table("The table", rows, of_tournament=bool(name))
        show(page_text(Page(story, sections=(whole, *more))))
    else:
        show("There are no members, and no game has been finished.")


def _catch_up(home: "Home") -> None:
    if home.store.club.results.missing():
        from pbem.host.steps.club import record_old_results

        with home.locked():
            record_old_results(home)


def _row_facts(row: "Row", address: str, of_tournament: bool) -> dict[str, Any]:
    keys = ["played", "won", "drawn", "lost", "name", "rank", "score"]
    keys += ["points", "conceded", "withdrawn"] if of_tournament else ["rating"]
    return {"player": address, **{key: getattr(row, key) for key in keys}}
