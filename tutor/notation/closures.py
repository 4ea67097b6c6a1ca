"""A tree as nested closures, which a long run calls far faster than it could walk the tree."""

from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache, partial

from tutor.notation.decimals import CONTEXT, FUNCTIONS, ONE, ZERO, plus, root
from tutor.notation.environment import Budget, Compiled, Environment
from tutor.notation.errors import DividesByZero, NoSuchStep, PastLimit, Unbound, Undefined
from tutor.notation.evaluator import Evaluator
from tutor.notation.numbers import within
from tutor.notation.tables import OF_A_MATRIX
from tutor.notation.tree import (
    Add,
    Call,
    Name,
    Negate,
    Node,
    Number,
    Power,
    Sum,
    children,
    is_call,
    names,
    walk,
)

FAR = Decimal(10) ** 15  # a step that stands in for t → ∞
HALF = Decimal("0.5")


@lru_cache(maxsize=4096)
def cost(node: Node) -> int:
    """Roughly the operations in one evaluation. Logarithms and odd powers are slow."""

    match node:
        case Call("ln" | "exp" | "sin" | "cos"):
            own = 200
        case Call(function, arguments) if function in OF_A_MATRIX.values():
            own = 100 * len(arguments)
        case Call("sqrt") | Power(_, Name() | Add()):
            own = 25
        case _:
            own = 2
    return own + sum(map(cost, children(node)))


@lru_cache(maxsize=4096)
def compiled(node: Node) -> Compiled:
    return _CLOSURES.build(node)


class _Closures(Evaluator[Compiled]):
    def of(self, node: Node) -> Compiled:
        return compiled(node)

    def build(self, node: Node) -> Compiled:
        match node:
            case Power(base, Number(exponent)) if exponent == 2:  # nearly every rule has one
                below = compiled(base)
                return lambda environment: below(environment) ** 2
        return super().of(node)

    def leaf(self, node: Node) -> Compiled:
        match node:
            case Number(value):
                rounded = CONTEXT.plus(value)  # a power of a 4,000-digit number takes seconds
                return lambda _: rounded
            case Name():
                return _lookup(node)
            case Sum(last=Name("inf")):
                return lambda environment: _geometric_series(node, environment)
            case Sum():
                return _summation(node)
            case Call("limit", (body,)):
                return partial(_limit, compiled(body), _distant_steps(body))
            case Call("solve"):
                return lambda environment: environment.solution(node)
        raise Unbound("A single number is wanted here.")

    def negation(self, operand: Compiled) -> Compiled:
        return lambda environment: -operand(environment)

    def addition(self, terms: list[Compiled]) -> Compiled:
        first, *rest = terms

        def add(environment: Environment) -> Decimal:
            total = first(environment)
            for term in rest:
                if value := term(environment):
                    total = plus(total, value)
            return total

        return add

    def multiplication(self, first: Compiled, rest: list[tuple[bool, Compiled]]) -> Compiled:
        def multiply(environment: Environment) -> Decimal:
            product = first(environment)
            for divides, factor in rest:
                value = factor(environment)
                if not divides:
                    product *= value
                elif value:
                    product /= value
                else:
                    raise DividesByZero
            return product

        return multiply

    def power(self, base: Compiled, exponent: Compiled) -> Compiled:
        return lambda environment: _power(
            base(environment), exponent(environment), environment.budget
        )

    def application(self, function: str, arguments: list[Compiled]) -> Compiled:
        if function not in FUNCTIONS:
            raise Unbound(f"{function} has no value here.")
        apply = FUNCTIONS[function]
        if len(arguments) == 1:
            (only,) = arguments
            return lambda environment: apply(only(environment))
        return lambda environment: apply(*[argument(environment) for argument in arguments])


_CLOSURES = _Closures()


def _lookup(node: Name) -> Compiled:
    name = node.name
    if node.index is not None:
        step = _counting(node.index)
        return lambda environment: environment.value(node, step(environment))
    if node.run is not None:
        return lambda environment: environment.value(node, None)
    return lambda environment: (
        environment.bound[name] if name in environment.bound else environment.value(node, None)
    )


def _summation(node: Sum) -> Compiled:
    body, first, last = compiled(node.body), _counting(node.first), _counting(node.last)
    each = cost(node.body) + 6

    def add_up(environment: Environment) -> Decimal:
        start, end = first(environment), last(environment)
        if end < start - 1:
            raise NoSuchStep("This sum's lower limit is above its upper limit.")
        environment.budget.spend((end - start + 1) * each)
        total = ZERO
        for counter in range(start, end + 1):
            if term := environment.with_binding(node.variable, Decimal(counter), body):
                total = plus(total, term)
        return total

    return add_up


def _geometric_series(node: Sum, environment: Environment) -> Decimal:
    body, first = compiled(node.body), compiled(node.first)(environment)
    a, b, far, farther = (
        environment.with_binding(node.variable, first + later, body) for later in (0, 1, 40, 41)
    )
    if not a or abs(b) >= abs(a) or not within(far * b, farther * a):
        raise Unbound("The only endless sum that I can add up is a geometric series.")
    return a / (1 - b / a)


def _distant_steps(body: Node) -> list[Decimal]:
    """A logarithm needs far more distant ones, which a run could not reach."""
    is_run = any(name.index for name in names(body))
    if not is_run and any(is_call(node, "ln") for node in walk(body)):
        return [ONE.scaleb(exponent) for exponent in (10, 100, 1000)]
    return [FAR / 10**back for back in (6, 3, 0)]


def _limit(body: Compiled, steps: list[Decimal], environment: Environment) -> Decimal:
    """Aitken's extrapolation from three distant steps, which is exact for a + b/tᵖ."""
    at = partial(environment.with_binding, "t", formula=body)
    a, beyond = at(steps[0]), at(steps[-1] + 1)
    if a == beyond:  # it has settled to the last digit, as a moving average does
        return a
    b, c = at(steps[1]), at(steps[2])
    early, late, wobble = plus(b, -a), plus(c, -b), beyond - c
    if abs(wobble) > abs(a) / 10**6 or (late and abs(late) >= abs(early) / 2):
        raise DividesByZero("I find no finite limit for that.")
    if not late:
        return c
    limit = c - late * late / (late - early)
    return ZERO if abs(limit) < abs(a) * Decimal("1e-9") else limit


def _counting(node: Node) -> Callable[[Environment], int]:
    """A subscript or a sum's limit. The usual ones, 2 and t − 1, need no decimal arithmetic."""
    match node:
        case Number(value) if _is_small_and_whole(value):
            step = int(value)
            return lambda _: step
        case Add((base, Negate(Number(value)))) if _is_small_and_whole(value):
            later, back = _counting(base), int(value)
            return lambda environment: later(environment) - back
    formula = compiled(node)

    def whole(environment: Environment) -> int:
        value = formula(environment)
        if value.adjusted() > 18 and value:
            raise PastLimit("That is past the limit on steps and terms.")
        step = int(value)
        if step != value:
            raise NoSuchStep("Subscripts and the limits of sums must be whole numbers.")
        return step

    return whole


def _is_small_and_whole(value: Decimal) -> bool:
    return value.adjusted() < 9 and value == value.to_integral_value()


def _power(base: Decimal, exponent: Decimal, budget: Budget) -> Decimal:
    if not exponent:
        return ONE
    if not base and exponent < 0:
        raise DividesByZero
    if abs(exponent) == HALF:  # far quicker than a general power
        return root(base) ** (2 * exponent)
    if exponent != exponent.to_integral_value():
        if base < 0:
            raise Undefined("It takes a root of a negative number.")
        budget.spend(400)
    elif exponent.adjusted() > 5:
        budget.spend(8 * min(exponent.adjusted(), 100))
    return base**exponent
