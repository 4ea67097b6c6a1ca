"""Text as results hold it."""

from collections.abc import Iterable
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
