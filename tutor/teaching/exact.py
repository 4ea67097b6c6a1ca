"""A formula with the question's numbers put in."""

from tutor.notation.environment import Environment
from tutor.notation.errors import NotationError, Unbound
from tutor.notation.evaluate import evaluate, worked_out
from tutor.notation.numbers import is_short
from tutor.notation.shown import is_shown_whole, shown_number
from tutor.notation.tree import (
    ONE,
    Call,
    Divisor,
    Multiply,
    Name,
    Node,
    Number,
    children,
    names,
    rewrite,
    with_children,
)
from tutor.runs.instance import Instance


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
