"""An author's text, with `mathematics` parsed and each {{figure}} computed."""

import re
from decimal import Decimal
from functools import partial

from tutor.course.errors import ContentError
from tutor.course.namespace import Namespace
from tutor.notation.errors import NotationError, Unbound
from tutor.notation.evaluate import worked_out
from tutor.notation.numbers import is_short, written
from tutor.notation.parser import parse_chain
from tutor.notation.printer import plain
from tutor.notation.tree import Chain, Node, Number, Prose, is_number, names
from tutor.notation.vectors import elementwise
from tutor.notation.vocabulary import Vocabulary
from tutor.reading.short_names import open_vocabulary
from tutor.reading.vectors import has_vector
from tutor.runs.instance import Instance
from tutor.runs.variant import Variant
from tutor.teaching.exact import exact_form, in_variables
from tutor.teaching.passage import Passage

_SINGLE_BRACES = re.compile(r"(?<![{_^])\{(\w+)\}(?!\})")
_FIGURE = re.compile(r"\{\{(?!\{)(.+?)(?: (as percent)| to (\d\d?) digits)?\}\}(?!\})")


def prose(text: str, instance: Instance) -> Prose:
    if "\n" not in text:
        return _running_text(text, instance)
    from tutor.teaching.blocks import with_blocks  # which few texts need

    return with_blocks(text, partial(_running_text, instance=instance), partial(_filled, instance))


def plain_prose(text: str) -> Prose:
    """A slip's words, which belong to no one exercise. What is not mathematics stays as it is."""
    spans: list[str | Chain] = []
    for place, piece in enumerate(re.split("`([^`]+)`", text)):
        try:
            spans.append(parse_chain(piece, open_vocabulary(piece)) if place % 2 else piece)
        except NotationError:
            spans.append(piece)
    return tuple(spans)


def figures_in(text: str, instance: Instance) -> list[Node]:
    """The formulas whose values a text shows."""
    formulas = (_formula(match, instance) for match in _FIGURE.finditer(text))
    # The loss has no one value, and shows each of its givens.
    loss = instance.namespace.loss
    return [
        each for formula in formulas for each in (names(formula) if formula is loss else [formula])
    ]


def _filled(instance: Instance, code: str) -> str:
    return _FIGURE.sub(lambda match: _text(_figure(match, instance)), code)


def _running_text(text: str, instance: Instance) -> Prose:
    spans: list[str | Node | Chain] = []
    pieces = text.split("`")
    if len(pieces) % 2 == 0:
        raise ContentError("A ` opens mathematics, and none closes it.")
    for place, piece in enumerate(pieces):
        if place % 2:
            filled = _FIGURE.sub(lambda match: f"({_text(_figure(match, instance))})", piece)
            shown = parse_shown(filled.replace("\n", " "), instance.namespace)
            spans.append(instance.as_shown(shown))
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
        has_vectors = namespace.has_vectors or has_vector(text)
        known, extra = namespace.vocabulary, open_vocabulary(text, has_vectors)
        sequences = known.sequences | (extra.sequences - known.scalars)
        scalars, runs = known.scalars | extra.scalars, known.runs.values()
        wider = Vocabulary(scalars, sequences, runs=runs, has_vectors=has_vectors)
        return parse_chain(text, wider)


def result(formula: Node, instance: Instance) -> Node:
    """The formula's value, or its exact form where it depends on a symbol."""
    try:
        return worked_out(formula, instance.valuation())
    except Unbound:
        return in_variables(instance.derive(formula), instance)


def _formula(match: re.Match[str], instance: Instance) -> Node:
    text, loss = match[1].strip(), instance.namespace.loss
    return loss if loss and text == "loss" else instance.formula(text)


def _figure(match: re.Match[str], instance: Instance) -> str | Node:
    text, percent, digits = match.group(1).strip(), match.group(2), match.group(3)
    part, formula = instance.namespace.maths_parts.get(text), _formula(match, instance)
    if part and part.is_formula and isinstance(instance, Variant):
        return in_variables(instance.reference(text), instance)
    if formula is instance.namespace.loss and text == "loss":
        return exact_form(formula, instance)
    value = result(formula, instance)
    if percent and isinstance(value, Number):
        return written(value.value * 100, 3).replace("-", "−") + "%"
    return elementwise(partial(_rounded, digits), value) if is_number(value) else value


def _rounded(digits: str | None, number: Node) -> Node:
    if not isinstance(number, Number):
        return number
    usual = 10 if is_short(number.value, 10) else 3
    return Number(Decimal(written(number.value, max(int(digits), 1) if digits else usual)))


def _text(figure: str | Node) -> str:
    return figure if isinstance(figure, str) else plain(figure)
