"""The text that results hold, and the blocks of code and tables within it.

Text is built as `Prose`, a tuple of *spans*: strings for words, and trees for mathematics. A
Passage is the same text as a string, which keeps its spans.
"""

import re
import textwrap
from collections.abc import Callable, Iterable
from itertools import zip_longest
from typing import Self

from tutor.maths.printer import unicode
from tutor.maths.tree import Chain, Node, Prose

_BLOCK = re.compile(
    r"^```\w*\n(?P<fenced>.*?)\n```$"
    r"|(?P<table>^\|[^\n]*(?:\n\|[^\n]*)+)"
    r"|(?<=\n\n)(?P<indented>    [^\n]*(?:\n    [^\n]*)*)",
    re.MULTILINE | re.DOTALL,
)
_TABLE_DIVIDER = re.compile(r"[-:| ]+")
_BETWEEN_CELLS = re.compile(r"\|(?=(?:[^`]*`[^`]*`)*[^`]*$)")  # and not the bar of `|g|`


class Passage(str):
    """A string of plain Unicode that keeps the words and formulas it was made from, as `spans`.

    A view can use the spans to write LaTeX, or to break a line between formulas.
    """

    spans: Prose

    def __new__(cls, spans: Iterable[str | Node | Chain] = ()) -> Self:
        """Join the spans into one string, with formulas in Unicode. A lone string is one span."""
        spans = (spans,) if isinstance(spans, str) else tuple(spans)
        text = "".join(span if isinstance(span, str) else unicode(span) for span in spans)
        passage = super().__new__(cls, text)
        passage.spans = spans
        return passage


class Code(str):
    """A span of preformatted text, whose lines and spaces are shown as they are."""


class TextTable(Code):
    """A span whose text is a table in aligned columns. The first of `rows` is the header."""

    rows: list[list[Passage]]

    def __new__(cls, rows: list[list[Passage]]) -> Self:
        """Lay out the rows as text, in left-aligned columns that are two spaces apart."""
        widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        table = super().__new__(cls, "\n".join(lines))
        table.rows = rows
        return table


def split_blocks(
    text: str, read_text: Callable[[str], Prose], fill_code: Callable[[str], str]
) -> Prose:
    """Return an author's text as spans, with each Markdown table or code block as one span.

    `read_text` turns ordinary text, and each cell of a table, into spans. `fill_code` puts values
    into a block of code, which may be fenced or indented.
    """
    spans: Prose = ()
    end = 0
    for block in _BLOCK.finditer(text):
        spans += read_text(text[end : block.start()])
        if block["table"]:
            rows = (
                row.strip()
                for row in block["table"].splitlines()
                if not _TABLE_DIVIDER.fullmatch(row)
            )
            cells = (_BETWEEN_CELLS.split(row[1:].removesuffix("|")) for row in rows)
            spans += (
                TextTable([[Passage(read_text(each.strip())) for each in row] for row in cells]),
            )
        else:
            spans += (Code(fill_code(textwrap.dedent(block["fenced"] or block["indented"] or ""))),)
        end = block.end()
    return spans + read_text(text[end:])
