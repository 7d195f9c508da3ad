"""`pbem read`: what the host would find in a saved mail."""

import json
from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.common import fail
from pbem.cli.terminal import show


def read(
    file: Annotated[Path, typer.Argument(metavar="FILE.eml", help="A mail saved with its headers.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Show the lines that the sender of a mail typed, without its quotes and signature."""
    from pbem.mail.limits import MAX_MESSAGE_BYTES, Unreadable
    from pbem.mail.reading.headers import read_headers
    from pbem.mail.reading.typed import Typed, typed_lines

    try:
        with file.open("rb") as stream:
            raw = stream.read(MAX_MESSAGE_BYTES + 1)
        headers = read_headers(raw)
        automatic = headers.automatic
        typed = Typed() if automatic else typed_lines(raw)
    except OSError as error:
        fail(f"Can't read {file}: {error.strerror}. Give the path of a mail saved as an .eml file.")
    except Unreadable as error:
        fail(str(error))
    if as_json:
        asides = [{"text": aside.text, "place": aside.place} for aside in typed.asides]
        show(json.dumps({"automatic": bool(automatic), "lines": typed.lines, "asides": asides, "doubts": typed.doubts}))
    elif headers.bulk:
        show(f"This is marked as {automatic}, so it would be read only with a player's address and live reply code.")
    elif automatic:
        show(f"No person wrote this mail ({automatic}), so it would be neither played nor answered.")
    else:
        show("\n".join(typed.lines) or "Nothing was typed in this mail.")
        for aside in typed.asides:
            show(f"Found {aside.place}: {aside.text}", err=True)
        for doubt in typed.doubts:
            show(f"In doubt: {doubt}", err=True)
