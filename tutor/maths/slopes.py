"""A formula's derivative. Loading SymPy for it would take as long as 100,000 steps of a run."""

from tutor.errors import NotationError
from tutor.maths.environment import Budget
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
    difference,
    multiplied,
    names,
    quotient,
    shifted,
    whole,
)

ZERO, TWO = whole(0), whole(2)


def slope(node: Node, variable: Name, budget: Budget) -> Node:
    if variable not in names(node):
        return ZERO
    budget.spend(len(names(node)))

    def of(inner: Node) -> Node:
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
        case Call("max" | "min" as function, (first, *rest)):
            other = Call(function, tuple(rest)) if rest[1:] else rest[0]
            lead = difference(first, other) if function == "max" else difference(other, first)
            share = quotient(Add((ONE, Call("sign", (lead,)))), TWO)
            return _total([_product(share, of(first)), _product(difference(ONE, share), of(other))])
        case Call(function, (argument,)) if function != "limit":
            return _product(_outer_slope(function, argument), of(argument))
    raise NotationError("A loss cannot hold a sum, a limit, an equation or a matrix's inverse.")


def _outer_slope(function: str, argument: Node) -> Node:
    slopes = {
        "sqrt": quotient(ONE, _product(TWO, Call("sqrt", (argument,)))),
        "abs": Call("sign", (argument,)),
        "exp": Call("exp", (argument,)),
        "ln": quotient(ONE, argument),
        "sin": Call("cos", (argument,)),
        "cos": Negate(Call("sin", (argument,))),
        **dict.fromkeys(("sign", "ceil", "floor"), ZERO),
    }
    return slopes[function]


def _total(terms: list[Node]) -> Node:
    return added([term for term in terms if term != ZERO] or [ZERO])


def _product(*factors: Node) -> Node:
    if ZERO in factors:
        return ZERO
    kept = [factor for factor in factors if factor != ONE]
    if not kept or isinstance(kept[0], Divisor):
        kept.insert(0, ONE)
    return multiplied(kept)


def _power(base: Node, exponent: Node) -> Node:
    return base if exponent == ONE else Power(base, exponent)
