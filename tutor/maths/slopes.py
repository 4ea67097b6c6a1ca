"""Differentiate a tree without SymPy, which takes as long to load as 100,000 steps of a run."""

from tutor.errors import NotationError
from tutor.maths.environment import Budget
from tutor.maths.functions import SCALAR_FUNCTIONS, TWO, ZERO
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
    added,
    multiplied,
    names,
    quotient,
    shifted,
)


def slope(node: Node, variable: Name, budget: Budget) -> Node:
    """Return the formula for the derivative of `node` with respect to `variable`.

    Raise NotationError if the variable is inside a sum, a limit, an equation, or a matrix's
    inverse, root or eigenvalues. Raise OverBudget if the work is more than `budget` has left.
    """
    if variable not in names(node):
        return ZERO
    budget.spend(len(names(node)))

    def of(inner: Node) -> Node:
        """Return the derivative of a subtree."""
        return slope(inner, variable, budget)

    match node:
        case Name():
            return ONE
        case Negate(operand):
            return Negate(of(operand))
        case Divisor(operand):
            return Negate(quotient(of(operand), Power(operand, TWO)))
        case Add(terms):
            return _total([of(term) for term in terms])
        case Multiply(factors):
            budget.spend(len(factors) ** 2)
            others = (factors[:place] + factors[place + 1 :] for place in range(len(factors)))
            return _total([_product(of(f), *rest) for f, rest in zip(factors, others, strict=True)])
        case Power(base, exponent):
            by_base = _product(exponent, _power(base, shifted(exponent, -1)), of(base))
            return _total([by_base, _product(node, Call("ln", (base,)), of(exponent))])
        case Call("max" | "min" as function, (first, *rest)) if len(rest) > 1:
            return of(Call(function, (first, Call(function, tuple(rest)))))
        case Call(function, arguments) if function in SCALAR_FUNCTIONS:
            pairs = zip(SCALAR_FUNCTIONS[function].slopes(*arguments), arguments, strict=True)
            return _total([_product(outer, of(argument)) for outer, argument in pairs])
    raise NotationError("A loss cannot hold a sum, a limit, an equation or a matrix's inverse.")


def _total(terms: list[Node]) -> Node:
    """Return the sum of the terms, leaving out zeros."""
    return added([term for term in terms if term != ZERO] or [ZERO])


def _product(*factors: Node) -> Node:
    """Return the product of the factors, leaving out ones. It is 0 if any of them is 0."""
    if ZERO in factors:
        return ZERO
    kept = [factor for factor in factors if factor != ONE]
    if not kept or isinstance(kept[0], Divisor):
        kept.insert(0, ONE)
    return multiplied(kept)


def _power(base: Node, exponent: Node) -> Node:
    """Return base^exponent, or just the base if the exponent is 1."""
    return base if exponent == ONE else Power(base, exponent)
