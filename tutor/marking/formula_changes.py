"""The catalogue of small changes to a formula, which marking and diagnosis search for slips.

A change looks at one node of a tree, and lists what a learner may have written there instead.
`MISCOPIES` names those that are made on paper, and `miscodings` those that are made in code.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from tutor.maths.tree import (
    ONE,
    PREVIOUS,
    Add,
    Call,
    Divisor,
    Multiply,
    Name,
    Negate,
    Node,
    Power,
    Sum,
    T,
    difference,
    names,
    replace,
    shifted,
    single_changes,
    walk,
    whole,
)

# It returns the node's possible replacements, or an empty list if it does not apply to that node.
FormulaChange = Callable[[Node], list[Node]]


def miscodings(
    constants: Sequence[str], computed: Sequence[str], state: Collection[str]
) -> dict[str, FormulaChange]:
    """Return the changes to try in one line of a rule that is written as code, by slip name.

    `computed` names the quantities that this step has found before the line, and `state` those
    that the rule keeps from one step to the next.
    """
    return {
        "wrong-constant": partial(_wrong_constant, [Name(name) for name in constants]),
        "wrong-sign": _wrong_operator,
        "wrong-variable": partial(_wrong_variable, computed, state),
    }


def _call_dropped(functions: Collection[str], node: Node) -> list[Node]:
    """Replace a call to one of the functions by its argument: sqrt(x) as x."""
    return [*node.arguments] if isinstance(node, Call) and node.function in functions else []


def _exponent_dropped(exponent: Node, node: Node) -> list[Node]:
    """Replace a power that has this exponent by its base: x² as x."""
    return [node.base] if isinstance(node, Power) and node.exponent == exponent else []


def _frozen_counter(node: Node) -> list[Node]:
    """Use a sequence's last value in every term of a sum: Σ g_i as Σ g_t."""
    if not isinstance(node, Sum):
        return []
    terms = [name for name in names(node.body) if name.index == Name(node.variable)]
    bodies = (replace(node.body, term, Name(term.name, node.last)) for term in terms)
    return [Sum(body, node.variable, node.first, node.last) for body in bodies]


def _reversed_weights(node: Node) -> list[Node]:
    """Count an exponent up where it should count down: β^(t − i) as β^i or β^(i − 1)."""
    match node:
        case Power(base, Add((_, Negate(Name() as counter)))):
            return [Power(base, counter), Power(base, shifted(counter, -1))]
    return []


def _off_by_one(node: Node) -> list[Node]:
    """Move a sum's limit, a subscript, or an exponent other than 2, up or down by one."""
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
    """Flip the sign of each term in turn: a − b as −a − b, and as a + b."""
    if not isinstance(node, Add):
        return []
    flipped: list[Node] = []
    for place, term in enumerate(node.terms):
        opposite = term.operand if isinstance(term, Negate) else Negate(term)
        flipped.append(Add((*node.terms[:place], opposite, *node.terms[place + 1 :])))
    return flipped


def _wrong_operator(node: Node) -> list[Node]:
    """Swap + and − between two terms: a − b as a + b. `1 − β` and `t − 1` are left alone."""
    match node:
        case Add((first, Negate(Name(_, None)))) if first == ONE:
            return []  # 1 + β for 1 − β counts as a wrong constant
        case Add((_, _) as terms) if T not in terms:  # t − 1 is a subscript
            return _one_sign_flipped(node)[1:]
    return []


def _wrong_constant(constants: list[Name], node: Node) -> list[Node]:
    """Replace a constant β by another or by 1 − β, and 1 − β by a constant, 1 or 1 + β.

    η and ε are replaced only by another constant.
    """
    match node:
        case Name(name, None) if node in constants:
            others: list[Node] = [each for each in constants if each != node]
            return others if name in ("eta", "eps") else [*others, difference(ONE, node)]
        case Add((first, Negate(Name(_, None) as rate))) if first == ONE:
            return [*constants, ONE, Add((ONE, rate))]
    return []


def _wrong_variable(computed: Sequence[str], state: Collection[str], node: Node) -> list[Node]:
    """Replace a quantity by another of the same step, or by its own previous value.

    Only a quantity in `state` has a previous value. The previous θ is never swapped with another.
    """
    match node:
        case Name(name, index) if index == T:
            others: list[Node] = [Name(each, T) for each in computed if each != name]
            return [*others, Name(name, PREVIOUS)] if name in state else others
        case Name(name, index) if index == PREVIOUS and name != "theta":
            return [Name(each, PREVIOUS) for each in sorted(state) if each not in (name, "theta")]
    return []


def _bracket_lost(node: Node) -> list[Node]:
    """Drop the brackets round a divisor: a/(b·c) as a/b·c, and a/(b + c) as a/b + c."""
    match node:
        case Multiply((*top, Divisor(Multiply((first, *rest))))):
            return [Multiply((*top, Divisor(first), *rest))]
        case Multiply((*top, Divisor(Add((first, *rest))))):
            return [Add((Multiply((*top, Divisor(first))), *rest))]
    return []


def _exponent_moved_out(node: Node) -> list[Node]:
    """Move an exponent outside the sum or product that holds it: a + b² as (a + b)²."""
    if not isinstance(node, Add | Sum | Multiply):
        return []
    exponents = {each.exponent for each in walk(node) if isinstance(each, Power)}
    return [
        Power(inner, exponent)
        for exponent in exponents
        for inner in single_changes(node, partial(_exponent_dropped, exponent))
    ]


def _times_for_divided(node: Node) -> list[Node]:
    """Turn a divisor into a factor: a/b as a·b."""
    return [node.operand] if isinstance(node, Divisor) else []


def _one_minus_dropped(node: Node) -> list[Node]:
    """Replace 1 − x by x."""
    match node:
        case Add((first, Negate(share))) if first == ONE:
            return [share]
    return []


def _factor_dropped(node: Node) -> list[Node]:
    """Leave out each factor of a product in turn: a·b as b, and as a."""
    if not isinstance(node, Multiply):
        return []
    factors = node.factors
    return [Multiply((ONE, *factors[:n], *factors[n + 1 :])) for n in range(len(factors))]


def _term_dropped(node: Node) -> list[Node]:
    """Leave out each term in turn: a + b as b, and as a."""
    if not isinstance(node, Add) or len(node.terms) < 2:
        return []
    return [Add((*node.terms[:n], *node.terms[n + 1 :])) for n in range(len(node.terms))]


# The changes to try in a reference that is worked out on paper, by slip name.
MISCOPIES: dict[str, FormulaChange] = {
    "no-root": partial(_call_dropped, ["sqrt"]),
    "no-square": partial(_exponent_dropped, whole(2)),
    "no-absolute-value": partial(_call_dropped, ["abs"]),
    "not-rounded": partial(_call_dropped, ["ceil", "floor"]),
    "frozen-counter": _frozen_counter,
    "reversed-weights": _reversed_weights,
    "bracket-lost": _bracket_lost,
    "exponent-moved-out": _exponent_moved_out,
    "times-for-divided": _times_for_divided,
    "one-minus-dropped": _one_minus_dropped,
    "factor-dropped": _factor_dropped,
    "term-dropped": _term_dropped,
    "off-by-one": _off_by_one,
    "sign": _one_sign_flipped,
}
