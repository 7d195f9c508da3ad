"""Commands that need no host of one's own."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.common import Data, Json, Options, RulesetName, data_files, fail, pairs, wrong_call
from pbem.cli.terminal import show
from pbem.host.home import Home
from pbem.kit.text import counted, listed


def demo(
    folder: Annotated[Path, typer.Option("--dir", metavar="DIR", help="It becomes a host folder.")] = Path("pbem-demo"),
) -> None:
    """Play a whole game of each ruleset by local mail, and leave the mails, the archive and an order page to try."""
    from pbem.host.demo import PLAYERS, leave_waiting, play_all, prepare

    home = Home(folder)
    prepare(home)
    shown = None
    for match in play_all(home):
        game = match.game
        if shown != (shown := (game.name, game.turn)):
            show(f"{game.name}, turn {game.turn}: {match.head.label}")
            if game.outcome:
                show(f"{game.name}: {game.outcome.text}")
    link = leave_waiting(home)
    home.close()
    show("", "The players' mails, which any mail program opens:")
    show(*(f"  {home.folder / 'mail' / address / 'new'}" for address in PLAYERS))
    show("The archive, for a browser:", f"  {home.archive / 'index.html'}")
    if link:
        show("One more game is left waiting for orders. Its order page, for a browser:", f"  {link}")


def rulesets() -> None:
    """List the games that can be hosted, with their seats, options and data files."""
    from pbem.kit.registry import find_ruleset, ruleset_names

    for name in ruleset_names():
        spec = find_ruleset(name).spec
        show(
            f"{name}: {spec.title}", f"  --seat {listed(seat.id for seat in spec.seats)}; at least {spec.fewest_seats}"
        )
        if len(spec.strengths) > 1:
            show(f"  --seat SEAT={'|'.join(spec.strengths)}", "      The computer's strengths, the weakest first.")
        for option in spec.options:
            show(f"  --set {option.name}={'|'.join(option.values)}", f"      {option.help}")
        for file in spec.files:
            show(f"  --data {file.name}=FILE", f"      {file.help} Ours is {file.default}")


def simulate(
    ruleset: RulesetName,
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 100,
    seed: Annotated[str, typer.Option(metavar="TEXT", help="The same seed gives the same games.")] = "pbem",
    options: Options = None,
    data: Data = None,
    seat: Annotated[
        list[str] | None, typer.Option(metavar="SEAT=STYLE", help="computer, random, or a strength like master.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Let the computer play many games on all cores, and count who wins."""
    from pbem.host.simulate import play_many, summary
    from pbem.kit.registry import find_ruleset
    from pbem.kit.setups import make_setup

    styles = {name: style.lower() for name, style in pairs("--seat SEAT=STYLE", seat).items()}
    with wrong_call():
        spec = find_ruleset(ruleset.lower()).spec
        seats = styles if len(styles) >= spec.fewest_seats else {*styles, *(each.id for each in spec.seats)}
        setup = make_setup(spec, seats, pairs("--set OPTION=VALUE", options), data_files(data))
    for style in set(styles.values()) - set(spec.styles):
        fail(f'There is no style "{style}". Use {listed(spec.styles, "or")}.', 2)
    endings = []
    for ending in play_many(ruleset.lower(), setup, styles, seed, games):
        endings.append(ending)
        if sys.stderr.isatty():
            typer.echo(f"\r{len(endings)} of {games} played", nl=len(endings) == games, err=True)
        elif len(endings) % -(-games // 10) == 0:
            show(f"{len(endings)} of {games} played", err=True)
    result = summary(spec.sides, endings)
    if as_json:
        show(json.dumps(result))
        return
    show(f"{counted(games, 'game')}, of {result['turns']} turns on average; {result['draws']} drawn.")
    for side, (low, high) in result["intervals"].items():
        wins = result["wins"][side]
        show(f"{side}: {counted(wins, 'win')}, {wins / games:.0%} (95% interval {low:.0%} to {high:.0%})")
    for kind in ("points", "losses"):
        show(f"Mean {kind}: {', '.join(f'{key} {mean:g}' for key, mean in result[kind].items()) or 'none'}")
