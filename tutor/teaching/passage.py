"""Text as results hold it."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Self

from tutor.notation.printer import unicode
from tutor.notation.tree import Chain, Node, Prose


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


class Table(Code):
    """Its text is its rows in columns. The first row is the heading."""

    rows: list[list[Passage]]

    def __new__(cls, rows: list[list[Passage]]) -> Self:
        widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        table = super().__new__(cls, "\n".join(lines))
        table.rows = rows
        return table
