"""Turning the Markdown writer's blocks into HTML, and filling in the one template, page/page.html.

Mathematics becomes MathML, which browsers typeset themselves, so a page needs no other file.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from html import unescape
from itertools import count
from typing import Any
from xml.etree import ElementTree

from jinja2 import Environment, PackageLoader, StrictUndefined
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

from tutor.teaching.markdown import END_OF_MATHEMATICS, SVG_ADDRESS

RELATIONS = frozenset("=≈<>≤≥≠")
LONGEST_UNBROKEN = 5  # terms and signs, in a formula that stays on one line
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_FIRST_STAND_IN = 1_000_000
_STAND_IN = re.compile(r"1[0-9]{6}")


def html(blocks: Iterable[str]) -> Markup:
    """Return blocks of Markdown as HTML, with a line break after each."""
    return Markup("".join(_block_html(block) for block in blocks if block))


def inline_html(text: str) -> Markup:
    """Return a line of Markdown as HTML, with no paragraph around it."""
    return Markup(_block_html(text).removeprefix("<p>").removesuffix("</p>\n"))


def filled_in(section: str, **values: Any) -> Markup:
    """Return one of the template's macros, such as "feedback", filled in with the values.

    Every value is escaped, unless it is Markup.
    """
    return Markup(getattr(_template(), section)(**values))


@cache
def _template() -> object:
    """Load the template, and return an object that has its macros as attributes."""
    environment = Environment(
        loader=PackageLoader("tutor.teacher", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment.get_template("page.html").module


def _block_html(block: str) -> str:
    """Return one block of Markdown as HTML.

    A class's blocks differ only in their numbers, and converting each takes milliseconds. So a
    block is converted once with stand-ins for its numbers, and the numbers are then put back.
    """
    if SVG_ADDRESS in block:
        return _converted(block)
    numbers = _NUMBER.findall(block)
    return _html_with_blanks(tuple(_NUMBER.split(block))).format(*numbers)


@lru_cache(maxsize=10_000)
def _html_with_blanks(between_numbers: tuple[str, ...]) -> str:
    """Return a block's HTML as a format string, with {0}, {1} and on where its numbers belong."""
    *pieces, last = between_numbers
    stand_ins = count(_FIRST_STAND_IN)
    converted = _converted("".join(f"{piece}{next(stand_ins)}" for piece in pieces) + last)
    converted = converted.replace("{", "{{").replace("}", "}}")
    return _STAND_IN.sub(lambda found: f"{{{int(found[0]) - _FIRST_STAND_IN}}}", converted)


def _converted(block: str) -> str:
    """Convert Markdown to HTML, with no cache."""
    return str(_converter().render(block.replace(f"${END_OF_MATHEMATICS}", "$")))


@cache
def _converter() -> MarkdownIt:
    """Return a converter that reads tables and $mathematics$, but no HTML and no links."""
    converter = MarkdownIt("commonmark", {"html": False}).enable("table")
    converter.use(dollarmath_plugin, allow_labels=False, renderer=lambda text, _: _mathml(text))
    converter.validateLink = lambda url: url.startswith(SVG_ADDRESS)  # type: ignore[method-assign]
    return converter


def _mathml(latex: str) -> str:
    """Return a formula as MathML, or as its LaTeX if it cannot be converted.

    A browser does not break a line inside a <math>, so in a long formula a new one begins at each
    relation.
    """
    try:
        (row,) = convert_to_element(latex)
    except Exception:  # its errors share no class, and no formula may stop a class's marking
        return f"<code>{escape(latex)}</code>"
    for element in row.iter():
        element.text = unescape(element.text or "")  # it writes "=" as "&#x0003D;"
    pieces = [""]
    for element in row:
        if element.text in RELATIONS and len(row) > LONGEST_UNBROKEN:
            pieces.append("")
        pieces[-1] += ElementTree.tostring(element, encoding="unicode")
    return "<wbr>".join(f'<math displaystyle="true">{piece}</math>' for piece in pieces if piece)
