"""An author's text, with `mathematics` parsed and each {{figure}} computed."""

import re
from decimal import Decimal

from tutor.course.errors import ContentError
from tutor.course.schema import Exercise
from tutor.course.setting import Setting
from tutor.notation.errors import Unbound
from tutor.notation.numbers import is_short, written
from tutor.notation.parser import parse_chain
from tutor.notation.printer import plain, unicode
from tutor.notation.tree import Chain, Node, Number
from tutor.notation.vocabulary import Vocabulary, open_vocabulary
from tutor.runs.variant import Variant

Prose = tuple[str | Node | Chain, ...]

_SINGLE_BRACES = re.compile(r"(?<![{_^])\{(\w+)\}(?!\})")
_FIGURE = re.compile(r"\{\{(?!\{)(.+?)(?: (as percent)| to (\d\d?) digits)?\}\}(?!\})")


def prose(text: str, variant: Variant) -> Prose:
    spans: list[str | Node | Chain] = []
    pieces = text.split("`")
    if len(pieces) % 2 == 0:
        raise ContentError("A ` opens mathematics, and none closes it.")
    for place, piece in enumerate(pieces):
        if place % 2:
            filled = _FIGURE.sub(lambda match: f"({_text(_figure(match, variant))})", piece)
            spans.append(parse_shown(filled.replace("\n", " "), variant.setting))
            continue
        if (lone := _SINGLE_BRACES.search(piece)) and lone[1] in variant.given:
            raise ContentError(f"To put in a value, double the braces: {{{lone[0]}}}.")
        end = 0
        for match in _FIGURE.finditer(piece):
            spans += [piece[end : match.start()], _figure(match, variant)]
            end = match.end()
        spans.append(piece[end:])
    return tuple(spans)


def text_of(spans: Prose) -> str:
    return "".join(span if isinstance(span, str) else unicode(span) for span in spans)


def said(text: str, variant: Variant) -> str:
    """`text` as it reads in a terminal."""
    return text_of(prose(text, variant))


def parse_shown(text: str, setting: Setting) -> Chain:
    """Mathematics that is only shown may bring short names of its own."""
    try:
        return setting.chain(text)
    except ContentError:
        known, extra = setting.vocabulary, open_vocabulary(text)
        sequences = known.sequences | (extra.sequences - known.scalars)
        wider = Vocabulary(known.scalars | extra.scalars, sequences, runs=known.runs.values())
        return parse_chain(text, wider)


def formula_of(text: str, variant: Variant) -> Node:
    """A part's name stands for its answer, even where a quantity has the same name."""
    setup = variant.setting.setup
    is_part = isinstance(setup, Exercise) and text in setup.parts and setup.parts[text].answer
    return variant.answer(text) if is_part else variant.setting.parse(text)


def result(formula: Node, variant: Variant) -> Decimal | Node:
    """The formula's value, or its exact form where it depends on a symbol."""
    try:
        return variant.scene()(formula)
    except Unbound:
        return variant.derive(formula)


def _figure(match: re.Match[str], variant: Variant) -> str | Node:
    text, percent, digits = match.group(1).strip(), match.group(2), match.group(3)
    setup = variant.setting.setup
    if isinstance(setup, Exercise) and text in setup.parts and setup.parts[text].in_terms_of:
        return variant.reference(text)
    value = result(formula_of(text, variant), variant)
    if isinstance(value, Node):
        return value
    if percent:
        return written(value * 100, 3).replace("-", "−") + "%"
    shown = max(int(digits), 1) if digits else 10 if is_short(value, 10) else 3
    return Number(Decimal(written(value, shown)))


def _text(figure: str | Node) -> str:
    return figure if isinstance(figure, str) else plain(figure)
