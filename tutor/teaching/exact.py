"""A formula with the question's numbers put in."""

from tutor.notation.errors import NotationError, Unbound
from tutor.notation.evaluate import Environment, evaluate
from tutor.notation.numbers import is_short
from tutor.notation.shown import shown_number
from tutor.notation.tree import (
    ONE,
    Call,
    Divisor,
    Multiply,
    Name,
    Node,
    Number,
    children,
    rewrite,
    with_children,
)
from tutor.runs.instance import Instance


def is_numeric(node: Node, instance: Instance) -> bool:
    try:
        instance.valuation()(node)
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
            case Name() if instance.namespace.is_given(each) and is_numeric(each, instance):
                value = instance.valuation()(each)
                return Number(value) if is_short(value, 12) else each
        return None

    return with_step_numbers(rewrite(node, change), instance)


def exact_form(reference: Node, instance: Instance) -> Node:
    """A reference with its givens put in and all that comes out evenly worked out: 0.1/√10.9."""
    return _folded(with_givens(reference, instance))


def _folded(node: Node) -> Node:
    node = with_children(node, tuple(map(_folded, children(node))))
    if isinstance(node, Divisor):
        return node
    if isinstance(node, Multiply):
        first, *rest = node.factors
        node = Multiply((first, *(factor for factor in rest if factor != ONE)))
    try:
        value = evaluate(node, Environment())
    except NotationError:
        return node
    return shown_number(value, 12) if is_short(value, 9) else node
