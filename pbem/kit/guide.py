"""Turns a game's rules, written as plain Markdown, into sections for mail and archive."""

import re

from pbem.engine import Item, Section


def sections(markdown: str) -> list[Section]:
    """Knows `##` headings, paragraphs, `-` bullets and one table to a heading."""
    found = []
    for title, body in re.findall(r"^## (.+)\n((?:(?!## ).*\n?)*)", markdown.replace("`", ""), re.MULTILINE):
        rows = [line for line in body.splitlines() if line.startswith("|") and not re.fullmatch(r"[-|: ]+", line)]
        prose = "\n".join(line for line in body.splitlines() if not line.startswith("|"))
        items = tuple(Item(" ".join(part.split())) for part in re.split(r"(?m)^- |\n\s*\n", prose) if part.strip())
        table = tuple(tuple(cell.strip() for cell in row.strip().strip("|").split("|")) for row in rows)
        found.append(Section(title.strip(), items, table))
    return found
