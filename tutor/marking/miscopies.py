"""Slips made while working a formula out, each as a change to one place in the reference."""

from collections.abc import Callable

from tutor.maths.tree import (
    ONE,
    Add,
    Call,
    Divisor,
    Multiply,
    Name,
    Negate,
    Node,
    Power,
    Sum,
    names,
    replace,
    shifted,
    single_changes,
    walk,
    whole,
)


def _without(*functions: str) -> Callable[[Node], list[Node]]:
    return lambda node: (
        [*node.arguments] if isinstance(node, Call) and node.function in functions else []
    )


def _frozen_counter(node: Node) -> list[Node]:
    if not isinstance(node, Sum):
        return []
    terms = [name for name in names(node.body) if name.index == Name(node.variable)]
    bodies = (replace(node.body, term, Name(term.name, node.last)) for term in terms)
    return [Sum(body, node.variable, node.first, node.last) for body in bodies]


def _reversed_weights(node: Node) -> list[Node]:
    match node:
        case Power(base, Add((_, Negate(Name() as counter)))):
            return [Power(base, counter), Power(base, shifted(counter, -1))]
    return []


def _miscounted(node: Node) -> list[Node]:
    match node:
        case Sum(body, variable, first, last):
            ends = [
                (shifted(first, 1), last),
                (first, shifted(last, -1)),
                (first, shifted(last, 1)),
            ]
            return [Sum(body, variable, *limits) for limits in ends]
        case Power(base, exponent) if exponent != whole(2):
            return [Power(base, shifted(exponent, by)) for by in (-1, 1)]
        case Name(name, Node() as index, run):
            return [Name(name, shifted(index, by), run) for by in (-1, 1)]
    return []


def _one_sign_flipped(node: Node) -> list[Node]:
    if not isinstance(node, Add):
        return []
    terms = node.terms
    return [Add((*terms[:n], Negate(terms[n]), *terms[n + 1 :])) for n in range(len(terms))]


def _bracket_lost(node: Node) -> list[Node]:
    """a/(b·c) as a/b·c, and a/(b + c) as a/b + c."""
    match node:
        case Multiply((*top, Divisor(Multiply((first, *rest))))):
            return [Multiply((*top, Divisor(first), *rest))]
        case Multiply((*top, Divisor(Add((first, *rest))))):
            return [Add((Multiply((*top, Divisor(first))), *rest))]
    return []


def _exponent_moved_out(node: Node) -> list[Node]:
    """a + b² as (a + b)², and the same for a sum or a product."""
    if not isinstance(node, Add | Sum | Multiply):
        return []
    exponents = {each.exponent for each in walk(node) if isinstance(each, Power)}
    return [
        Power(inner, exponent)
        for exponent in exponents
        for inner in single_changes(node, _lowered(exponent))
    ]


def _times_for_divided(node: Node) -> list[Node]:
    return [node.operand] if isinstance(node, Divisor) else []


def _one_minus_dropped(node: Node) -> list[Node]:
    match node:
        case Add((first, Negate(share))) if first == ONE:
            return [share]
    return []


def _factor_dropped(node: Node) -> list[Node]:
    if not isinstance(node, Multiply):
        return []
    factors = node.factors
    return [Multiply((ONE, *factors[:n], *factors[n + 1 :])) for n in range(len(factors))]


def _term_dropped(node: Node) -> list[Node]:
    if not isinstance(node, Add) or len(node.terms) < 2:
        return []
    return [Add((*node.terms[:n], *node.terms[n + 1 :])) for n in range(len(node.terms))]


def _lowered(exponent: Node) -> Callable[[Node], list[Node]]:
    return lambda node: [node.base] if isinstance(node, Power) and node.exponent == exponent else []


MISCOPIES: dict[str, Callable[[Node], list[Node]]] = {
    "no-root": _without("sqrt"),
    "no-square": _lowered(whole(2)),
    "no-absolute-value": _without("abs"),
    "not-rounded": _without("ceil", "floor"),
    "frozen-counter": _frozen_counter,
    "reversed-weights": _reversed_weights,
    "bracket-lost": _bracket_lost,
    "exponent-moved-out": _exponent_moved_out,
    "times-for-divided": _times_for_divided,
    "one-minus-dropped": _one_minus_dropped,
    "factor-dropped": _factor_dropped,
    "term-dropped": _term_dropped,
    "off-by-one": _miscounted,
    "sign": _one_sign_flipped,
}
