"""What import-linter can't hold: each of a game's moving parts has one owner."""

import ast
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "pbem"


def files_that_set(field):
    return {
        path.name
        for path in SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and node.attr == field
    }


@pytest.mark.parametrize(
    ("field", "owner"),
    [("phase", "lifecycle.py"), ("serial", "lifecycle.py"), ("deadline", "clock.py"), ("stage", "clock.py")],
)
def test_one_file_sets_it(field, owner):
    assert files_that_set(field) == {owner}
