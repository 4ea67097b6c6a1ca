"""An author's text, with `mathematics` parsed and each {{figure}} computed."""

import re
from decimal import Decimal

from tutor.course.errors import ContentError
from tutor.course.namespace import Namespace
from tutor.course.parts import FormulaPart
from tutor.notation.errors import Unbound
from tutor.notation.numbers import is_short, written
from tutor.notation.parser import parse_chain
from tutor.notation.printer import plain
from tutor.notation.tree import Chain, Node, Number, Prose
from tutor.notation.vocabulary import Vocabulary
from tutor.reading.short_names import open_vocabulary
from tutor.runs.instance import Instance
from tutor.runs.variant import Variant
from tutor.teaching.passage import Passage

_SINGLE_BRACES = re.compile(r"(?<![{_^])\{(\w+)\}(?!\})")
_FIGURE = re.compile(r"\{\{(?!\{)(.+?)(?: (as percent)| to (\d\d?) digits)?\}\}(?!\})")


def prose(text: str, instance: Instance) -> Prose:
    spans: list[str | Node | Chain] = []
    pieces = text.split("`")
    if len(pieces) % 2 == 0:
        raise ContentError("A ` opens mathematics, and none closes it.")
    for place, piece in enumerate(pieces):
        if place % 2:
            filled = _FIGURE.sub(lambda match: f"({_text(_figure(match, instance))})", piece)
            spans.append(parse_shown(filled.replace("\n", " "), instance.namespace))
            continue
        if (lone := _SINGLE_BRACES.search(piece)) and lone[1] in instance.given:
            raise ContentError(f"To put in a value, double the braces: {{{lone[0]}}}.")
        end = 0
        for match in _FIGURE.finditer(piece):
            spans += [piece[end : match.start()], _figure(match, instance)]
            end = match.end()
        spans.append(piece[end:])
    return tuple(spans)


def said(text: str, instance: Instance) -> Passage:
    return Passage(prose(text, instance))


def parse_shown(text: str, namespace: Namespace) -> Chain:
    """Mathematics that is only shown may bring short names of its own."""
    try:
        return namespace.chain(text)
    except ContentError:
        known, extra = namespace.vocabulary, open_vocabulary(text)
        sequences = known.sequences | (extra.sequences - known.scalars)
        wider = Vocabulary(known.scalars | extra.scalars, sequences, runs=known.runs.values())
        return parse_chain(text, wider)


def result(formula: Node, instance: Instance) -> Decimal | Node:
    """The formula's value, or its exact form where it depends on a symbol."""
    try:
        return instance.valuation()(formula)
    except Unbound:
        return instance.derive(formula)


def _figure(match: re.Match[str], instance: Instance) -> str | Node:
    text, percent, digits = match.group(1).strip(), match.group(2), match.group(3)
    part = instance.namespace.maths_parts.get(text)
    if isinstance(part, FormulaPart) and isinstance(instance, Variant):
        return instance.reference(text)
    value = result(instance.formula(text), instance)
    if isinstance(value, Node):
        return value
    if percent:
        return written(value * 100, 3).replace("-", "−") + "%"
    if digits:
        return Number(Decimal(written(value, max(int(digits), 1))))
    return Number(Decimal(written(value, 10 if is_short(value, 10) else 3)))


def _text(figure: str | Node) -> str:
    return figure if isinstance(figure, str) else plain(figure)
