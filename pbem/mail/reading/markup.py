"""The rows that an HTML mail shows."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pbem.mail import limits
from pbem.mail.reading.rows import Row, marked_row

_BLOCK = re.compile(
    "address|article|aside|blockquote|caption|center|d[dlt]|div|fieldset|figcaption|figure|footer|form|h[1-6r]"
    "|header|li|main|[ou]l|p|pre|section|t[dhr]|table"
)
_UNSEEN_TAGS = {"head", "title", "template", "xml", "del", "svg"}
_UNSEEN_STYLE = re.compile(r"display: ?none|line-through|mso-list: ?ignore")
_KEEPS_LINES = re.compile(r"white-space(?:-collapse)?: ?(?:pre|break-spaces)")
_INDENT_STYLE = re.compile(r"border: ?(?:none|0)")
# Word, and editors like it, make a paragraph of every line.
_NO_GAP = re.compile(r"Mso|margin(?:-top|-bottom)?: ?0")
_QUOTE_NAME = re.compile(r"yahoo_quoted|^quote$")
# Web mail sends a typed emoji as a picture of it.
_EMOJI = re.compile("[\u2600-\u27bf\U0001f300-\U0001faff\ufe0f\u200d]{1,12}")
_SPACES = re.compile(r"[ \t\n\r\f]+")
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<(style|script)[\s>].*?(?:</\1[^>]*>|\Z)|<[!?][^>]*>?"
    r"""|<(/?)([a-z][^\s/<>]*+)((?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+)>?|<""",
    re.IGNORECASE | re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""\b(style|class|id|name|type|alt) ?= ?(?:"([^"]*)"|'([^']*)'|(\S+))""", re.IGNORECASE)
_RENAMED = {"s": "del", "strike": "del"} | dict.fromkeys(
    ("a", "b", "big", "code", "em", "font", "i", "nobr", "small", "strong", "tt", "u"), "span"
)


def html_rows(html: str) -> list[Row]:
    limits.enforce(html.count("<"), limits.MAX_HTML_TAGS, "HTML tags")
    html = _MARKUP.sub(_simplified, html)
    page = _Page()
    if body := LexborHTMLParser(html).body:
        page.add(body, 0, 0, False)
    return page.rows


def _simplified(markup: re.Match[str]) -> str:
    """A standard parser takes quadratic time over a heap of attributes, or of unclosed formatting tags."""
    _, slash, tag, rest = markup.groups()
    if not tag:
        return "&lt;" if markup[0] == "<" else ""
    tag = tag.lower()
    kept = {name.lower(): "".join(value).replace('"', "") for name, *value in _ATTRIBUTE.findall(rest)}
    attributes = "".join(f' {name}="{value}"' for name, value in kept.items())
    return f"<{slash}{_RENAMED.get(tag, tag)}{attributes}{'/' if rest.endswith('/') else ''}>"


class _Page:
    def __init__(self) -> None:
        self.rows: list[Row] = []
        self._line: list[str] = []

    def add(self, node: LexborNode, level: int, depth: int, keep_lines: bool) -> None:
        limits.enforce(level, limits.MAX_HTML_DEPTH, "levels of HTML tags within tags")
        tag, attributes = node.tag or "", node.attributes
        style = (attributes.get("style") or "").lower()
        if tag in _UNSEEN_TAGS or _UNSEEN_STYLE.search(style):
            return
        if tag == "br":
            self._end_line(depth, even_if_blank=True)
            return
        if tag == "img" and _EMOJI.fullmatch(alt := attributes.get("alt") or ""):
            self._line.append(alt)
        is_block = tag == "body" or _BLOCK.fullmatch(tag)
        if is_block:
            self._end_line(depth)
            depth = _quote_depth(tag, attributes, style, depth)
        first = len(self.rows)
        keep_lines = keep_lines or tag in ("pre", "textarea") or bool(_KEEPS_LINES.search(style))
        for child in node.iter(include_text=True):
            if child.is_text_node:
                self._write(child.text_content or "", depth, keep_lines)
            elif child.is_element_node:
                self.add(child, level + 1, depth, keep_lines)
        if is_block:
            self._end_line(depth)
        if tag == "p" and len(self.rows) > first and not _NO_GAP.search(f"{attributes.get('class')} {style}"):
            self.rows[first].spaced = True
        if tag == "tr":
            self._join_cells(first, sum(cell.is_element_node for cell in node.iter()))

    def _write(self, text: str, depth: int, keep_lines: bool) -> None:
        *whole, rest = text.split("\n") if keep_lines else [_SPACES.sub(" ", text)]
        for line in whole:
            self._line.append(line)
            self._end_line(depth, even_if_blank=True)
        self._line.append(rest)

    def _end_line(self, depth: int, even_if_blank: bool = False) -> None:
        line = "".join(self._line).lstrip(" ")
        self._line.clear()
        if line or even_if_blank:
            self.rows.append(marked_row(line, depth))
            limits.enforce(len(self.rows), limits.MAX_TEXT_LINES, "lines of text")

    def _join_cells(self, first: int, cells: int) -> None:
        """A table's row is one line, unless the table only lays out longer text."""
        filled = [row for row in self.rows[first:] if row.text]
        if 1 < len(filled) <= cells and len({row.depth for row in filled}) == 1:
            self.rows[first:] = [marked_row(" | ".join(row.text for row in filled), filled[0].depth)]


def _quote_depth(tag: str, attributes: dict[str, str | None], style: str, depth: int) -> int:
    if tag == "blockquote":
        # Gmail's button for indenting makes a blockquote with no bar.
        indents = _INDENT_STYLE.search(style) and "border-left" not in style and attributes.get("type") != "cite"
        return depth if indents else depth + 1
    named = any(_QUOTE_NAME.search(attributes.get(key) or "") for key in ("class", "id", "name"))
    return max(depth, 1) if named else depth
