"""A reported game as a regression test."""

from pathlib import Path

from pbem.referee.moderating.transfer import read_export, verify_export


def check_export(file: Path) -> int:
    """Replays a file from `pbem export`, and gives the number of records, counting the start.

    A turn may come out otherwise only if it was played under an edition that the ruleset has not kept.
    """
    findings = verify_export(read_export(file.read_bytes()))
    if findings.failures:
        raise AssertionError("; ".join(findings.failures))
    return findings.reproduced + len(findings.older)
