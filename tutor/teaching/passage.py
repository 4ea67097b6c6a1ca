"""Text as results hold it.

Code and tables in an author's text, written as in Markdown.
"""

import re
import textwrap
from collections.abc import Callable, Iterable
from itertools import zip_longest
from typing import Self

from tutor.maths.printer import unicode
from tutor.maths.tree import Chain, Node, Prose


class Passage(str):
    """Plain Unicode that remembers its mathematics, for a view that can lay that out better."""

    spans: Prose

    def __new__(cls, spans: Iterable[str | Node | Chain] = ()) -> Self:
        spans = (spans,) if isinstance(spans, str) else tuple(spans)
        text = "".join(span if isinstance(span, str) else unicode(span) for span in spans)
        passage = super().__new__(cls, text)
        passage.spans = spans
        return passage


class Code(str):
    """A span whose lines are kept as they are."""


class TextTable(Code):
    """Its text is its rows in columns. The first row is the heading."""

    rows: list[list[Passage]]

    def __new__(cls, rows: list[list[Passage]]) -> Self:
        widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        table = super().__new__(cls, "\n".join(lines))
        table.rows = rows
        return table


_BLOCK = re.compile(
    r"^```\w*\n(?P<fenced>.*?)\n```$"
    r"|(?P<table>^\|[^\n]*(?:\n\|[^\n]*)+)"
    r"|(?<=\n\n)(?P<indented>    [^\n]*(?:\n    [^\n]*)*)",
    re.MULTILINE | re.DOTALL,
)
_RULE = re.compile(r"[-:| ]+")
_BETWEEN_CELLS = re.compile(r"\|(?=(?:[^`]*`[^`]*`)*[^`]*$)")  # and not the bar of `|g|`


def with_blocks(text: str, running: Callable[[str], Prose], filled: Callable[[str], str]) -> Prose:
    """`running` reads ordinary text, and `filled` puts values into code."""
    spans: Prose = ()
    end = 0
    for block in _BLOCK.finditer(text):
        spans += running(text[end : block.start()])
        if block["table"]:
            rows = (row.strip() for row in block["table"].splitlines() if not _RULE.fullmatch(row))
            cells = (_BETWEEN_CELLS.split(row[1:].removesuffix("|")) for row in rows)
            spans += (
                TextTable([[Passage(running(each.strip())) for each in row] for row in cells]),
            )
        else:
            spans += (Code(filled(textwrap.dedent(block["fenced"] or block["indented"] or ""))),)
        end = block.end()
    return spans + running(text[end:])
