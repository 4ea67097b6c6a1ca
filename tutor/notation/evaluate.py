"""A tree to a number, in bounded decimal arithmetic."""

import decimal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from decimal import Decimal
from functools import lru_cache
from typing import Self, TypeVar

from tutor.notation.decimals import DIGITS, FUNCTIONS, plus, root
from tutor.notation.errors import (
    DividesByZero,
    NoSuchStep,
    OverBudget,
    PastLimit,
    Unbound,
    Undefined,
)
from tutor.notation.evaluator import Evaluator
from tutor.notation.numbers import within
from tutor.notation.tables import OF_A_MATRIX
from tutor.notation.tree import (
    Add,
    Call,
    Name,
    Node,
    Number,
    Power,
    Sum,
    Vector,
    children,
    is_call,
    names,
    walk,
)
from tutor.notation.vectors import Place, built, common_shape, entry, places, shape

ANSWER_BUDGET = 1_000_000  # in operations: about a third of a second
FAR = Decimal(10) ** 15  # a step that stands in for t → ∞
ZERO, HALF, ONE = Decimal(0), Decimal("0.5"), Decimal(1)
PI = Decimal("3.14159265358979323846264338327950288419716939937511")

# Tiny values must stay apart from zero, so only the large end is bounded.
CONTEXT = decimal.Context(
    prec=DIGITS,
    Emax=9_999,
    Emin=decimal.MIN_EMIN,
    traps=[decimal.Overflow, decimal.Underflow, decimal.InvalidOperation],
)


class Budget:
    """The work that one answer, or one run, may take."""

    def __init__(self, operations: int = ANSWER_BUDGET) -> None:
        self.left = operations

    def spend(self, operations: int) -> None:
        if operations > self.left:
            raise OverBudget("That is past the limit on work. Use fewer terms or fewer steps.")
        self.left -= operations


class Environment:
    """Where names get their values: from `bound`, or else from `value`.

    Of a vector, the entry at `place` is the one that is evaluated.
    """

    place: Place = ()

    def __init__(self, bound: dict[str, Decimal] | None = None, budget: Budget | None = None):
        self.bound = bound or {}
        self.budget = budget or Budget()

    def __copy__(self) -> Self:
        """Views are made by the thousand, and the general way is four times as slow."""
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__)
        return other

    def value(self, name: Name, index: int | None) -> Decimal:
        match name.name:
            case "e":
                return ONE.exp()
            case "pi":
                return PI
            case "undefined":
                raise DividesByZero("That is not a finite number.")
            case "inf":
                raise Unbound("I cannot calculate with ∞.")
        raise Unbound(f'"{name.name}" has no value here.')

    def expanded(self, formula: Node) -> Node:
        """A scalar formula, or a vector of them."""
        return formula

    def at_place(self, place: Place) -> Self:
        if place == self.place:
            return self
        view = copy(self)
        view.place = place
        return view

    def solution(self, equation: Call) -> Decimal:
        raise Unbound("Solving equations is your part: give the solution.")

    def with_binding(self, name: str, value: Decimal, formula: "Compiled") -> Decimal:
        outer = self.bound
        self.bound = outer | {name: value}
        try:
            return formula(self)
        finally:
            self.bound = outer


class Constants(Environment):
    """For formulas whose only vectors are those that are written out."""

    def expanded(self, formula: Node) -> Node:
        return _with_vectors_expanded(formula)


@lru_cache(maxsize=256)
def _with_vectors_expanded(formula: Node) -> Node:
    if not any(isinstance(node, Vector | Call) for node in walk(formula)):
        return formula
    from tutor.notation.expand import expand  # which most commands do without

    return expand(formula)


E = TypeVar("E", bound=Environment)
Compiled = Callable[[Environment], Decimal]


@contextmanager
def arithmetic() -> Iterator[None]:
    """The bounded arithmetic that compiled formulas must run in."""
    try:
        with decimal.localcontext(CONTEXT):
            yield
    except (decimal.Overflow, decimal.Underflow):
        raise PastLimit("That overflows: the limit is 1e9999.") from None
    except decimal.InvalidOperation:
        raise Undefined("That has no value.") from None
    except RecursionError:
        raise PastLimit("That is defined in terms of itself, or too deeply.") from None


def evaluate(node: Node, environment: Environment) -> Decimal:
    node = entry(environment.expanded(node), environment.place)
    environment.budget.spend(cost(node))
    with arithmetic():
        return +compiled(node)(environment)


def at_each_place(points: Sequence[E], *formulas: Node) -> list[E]:
    """The points, once for each entry of the formulas: an entry is one more thing to sample."""
    size = common_shape([points[0].expanded(formula) for formula in formulas])
    wholes = (point for point in points if not any(point.place))
    return [point.at_place(place) for point in wholes for place in places(size)]


def worked_out(node: Node, environment: Environment) -> Node:
    """The value, as a `Number` or a `Vector` of them."""
    size = shape(environment.expanded(node))
    return built(size, lambda place: Number(evaluate(node, environment.at_place(place))))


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
    """`node` as nested closures, which a long run calls far faster than it could walk a tree."""
    return _CLOSURES.build(node)


class _Closures(Evaluator[Compiled]):
    def of(self, node: Node) -> Compiled:
        return compiled(node)

    def build(self, node: Node) -> Compiled:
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
                return lambda environment: _limit(compiled(body), environment, _distant_steps(body))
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
        return lambda environment: apply(*[argument(environment) for argument in arguments])


_CLOSURES = _Closures()


def _lookup(node: Name) -> Compiled:
    name = node.name
    if node.index is not None:
        step = compiled(node.index)
        return lambda environment: environment.value(node, _whole(step(environment)))
    if node.run is not None:
        return lambda environment: environment.value(node, None)
    return lambda environment: (
        environment.bound[name] if name in environment.bound else environment.value(node, None)
    )


def _summation(node: Sum) -> Compiled:
    body, first, last = compiled(node.body), compiled(node.first), compiled(node.last)
    each = cost(node.body) + 6

    def add_up(environment: Environment) -> Decimal:
        start, end = _whole(first(environment)), _whole(last(environment))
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


def _limit(body: Compiled, environment: Environment, steps: list[Decimal]) -> Decimal:
    """Aitken's extrapolation from three distant steps, which is exact for a + b/tᵖ."""
    a, b, c = (environment.with_binding("t", step, body) for step in steps)
    early, late = plus(b, -a), plus(c, -b)
    wobble = environment.with_binding("t", steps[-1] + 1, body) - c
    if abs(wobble) > abs(a) / 10**6 or (late and abs(late) >= abs(early) / 2):
        raise DividesByZero("I find no finite limit for that.")
    if not late:
        return c
    limit = c - late * late / (late - early)
    return ZERO if abs(limit) < abs(a) * Decimal("1e-9") else limit


def _whole(value: Decimal) -> int:
    if value.adjusted() > 18 and value:
        raise PastLimit("That is past the limit on steps and terms.")
    step = int(value)
    if step != value:
        raise NoSuchStep("Subscripts and the limits of sums must be whole numbers.")
    return step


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
