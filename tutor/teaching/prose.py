"""A formula with the question's numbers put in.

An author's text, with `mathematics` parsed and each {{figure}} computed.
"""

import re
from decimal import Decimal
from functools import partial

from tutor.course.namespace import Namespace
from tutor.course.variant import Instance, Variant
from tutor.errors import ContentError, NotationError, Unbound
from tutor.marking.reading.vectors import has_vector
from tutor.maths.display import is_shown_whole, shown_number
from tutor.maths.environment import Environment
from tutor.maths.evaluate import evaluate, worked_out
from tutor.maths.numbers import is_short, written
from tutor.maths.parser import parse_chain
from tutor.maths.printer import plain
from tutor.maths.tree import (
    ONE,
    Call,
    Chain,
    Divisor,
    Multiply,
    Name,
    Node,
    Number,
    Prose,
    children,
    is_number,
    names,
    rewrite,
    with_children,
)
from tutor.maths.vectors import elementwise
from tutor.maths.vocabulary import Vocabulary, open_vocabulary
from tutor.teaching.passage import Passage


def is_numeric(node: Node, instance: Instance) -> bool:
    try:
        worked_out(node, instance.valuation())
    except Unbound:
        return False
    return True


def with_step_numbers(node: Node, instance: Instance) -> Node:
    """`G_N` as `G_100`."""

    def change(each: Node) -> Node | None:
        if isinstance(each, Name) and each.index and is_numeric(each.index, instance):
            return Name(each.name, Number(instance.valuation()(each.index)), each.run)
        return None

    return rewrite(node, change)


def with_givens(node: Node, instance: Instance) -> Node:
    """`node` with the question's numbers put in, and its results left as names."""

    def change(each: Node) -> Node | None:
        match each:
            case Call("solve", (*sides, unknown)):
                known = (rewrite(s, lambda n: n if n == unknown else change(n)) for s in sides)
                return Call("solve", (*known, unknown))
            case Name() | Call("entry") if _is_given(each, instance) and is_numeric(each, instance):
                value = worked_out(each, instance.valuation())
                return value if is_shown_whole(value, 12) else each
        return None

    return with_step_numbers(rewrite(node, change), instance)


def _is_given(node: Node, instance: Instance) -> bool:
    if isinstance(node, Call):
        return _is_given(node.arguments[0], instance)
    return isinstance(node, Name) and instance.namespace.is_given(node)


def exact_form(reference: Node, instance: Instance) -> Node:
    """A reference with its givens put in and all that comes out evenly worked out: 0.1/√10.9."""
    return _folded(with_givens(reference, instance))


def _folded(node: Node) -> Node:
    node = with_children(node, tuple(map(_folded, children(node))))
    if isinstance(node, Divisor):
        return node
    if isinstance(node, Multiply):
        node = _with_one_coefficient(node)
    try:
        value = evaluate(node, Environment())
    except NotationError:
        return node
    return shown_number(value, 12) if is_short(value, 9) else node


def _with_one_coefficient(product: Multiply) -> Multiply:
    """2·3·x as 6·x, and 1·x as x."""
    first, *rest = product.factors
    rest = [factor for factor in rest if factor != ONE]
    while isinstance(first, Number) and rest and isinstance(rest[0], Number):
        first = Number(evaluate(Multiply((first, rest.pop(0))), Environment()))
    is_needless = first == ONE and rest and not isinstance(rest[0], Divisor)
    return Multiply(tuple(rest) if is_needless else (first, *rest))


def in_variables(formula: Node, instance: Instance) -> Node:
    """A loss is shown with its numbers, and so is a formula that is derived from it."""
    is_of_a_loss = any(
        name.name in instance.namespace.declarations.variables for name in names(formula)
    )
    return exact_form(formula, instance) if is_of_a_loss else formula


_SINGLE_BRACES = re.compile(r"(?<![{_^])\{(\w+)\}(?!\})")
_FIGURE = re.compile(r"\{\{(?!\{)(.+?)(?: (as percent)| to (\d\d?) digits)?\}\}(?!\})")


def prose(text: str, instance: Instance) -> Prose:
    if "\n" not in text:
        return _running_text(text, instance)
    from tutor.teaching.passage import with_blocks  # which few texts need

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


def placeholder_formulas(text: str, instance: Instance) -> list[Node]:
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
