"""`pbem verify --file record.json`: anyone's own replay of a finished game. It needs no host folder."""

from pbem.cli.common import fail
from pbem.cli.terminal import show
from pbem.kit.text import counted
from pbem.reports.record import BadRecord, read_record, replay_record


def verify_record(data: bytes) -> None:
    try:
        record = read_record(data)
    except BadRecord as error:
        fail(str(error))
    name, replayed = record.dice.game, replay_record(record)
    if replayed.failures:
        fail("\n".join(["The record does not hold.", *(f"{name}: {failure}" for failure in replayed.failures)]))
    show(f"{name}: {counted(replayed.reproduced, 'record')} reproduced, counting the start. {replayed.ending}")
    notes = [
        *(f"{setting}." for setting in replayed.settings),
        *replayed.caveats,
        "Every die follows from a commitment below. Compare each with your mail:",
        *(chain.end for chain in record.dice.chains),
    ]
    show(*(f"  {note}" for note in notes))
