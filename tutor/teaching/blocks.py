"""Code and tables in an author's text, written as in Markdown."""

import re
import textwrap
from collections.abc import Callable

from tutor.notation.tree import Prose
from tutor.teaching.passage import Code, Passage, Table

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
            spans += (Table([[Passage(running(each.strip())) for each in row] for row in cells]),)
        else:
            spans += (Code(filled(textwrap.dedent(block["fenced"] or block["indented"] or ""))),)
        end = block.end()
    return spans + running(text[end:])
