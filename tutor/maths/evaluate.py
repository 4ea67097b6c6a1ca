"""The walk from a tree to its value, whatever kind of number that is held in.

A tree as nested closures, which a long run calls far faster than it could walk the tree.

A tree to a number, in bounded decimal arithmetic.
"""

import decimal
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import lru_cache, partial
from typing import Generic, TypeVar

from tutor.errors import DividesByZero, NoSuchStep, PastLimit, Unbound, Undefined
from tutor.maths.decimals import CONTEXT, ONE, ZERO, matrix_entry, plus, root
from tutor.maths.environment import Budget, CompiledFormula, Environment
from tutor.maths.expand import expand
from tutor.maths.functions import SCALAR_FUNCTIONS
from tutor.maths.numbers import within
from tutor.maths.tree import (
    Add,
    Call,
    Divisor,
    Multiply,
    Name,
    Negate,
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
from tutor.maths.vectors import MATRIX_ENTRY_FUNCTIONS, built, common_shape, entry, places, shape

V = TypeVar("V")


class Evaluator(ABC, Generic[V]):
    def of(self, node: Node) -> V:
        match node:
            case Negate(operand):
                return self.negation(self.of(operand))
            case Add(terms):
                return self.addition([self.of(term) for term in terms])
            case Multiply((first, *rest)):
                return self.multiplication(self.of(first), [self._factor(each) for each in rest])
            case Power(base, exponent):
                return self.power(self.of(base), self.of(exponent))
            case Call(function, arguments) if function not in ("limit", "solve"):
                return self.application(function, [self.of(each) for each in arguments])
        return self.leaf(node)

    def _factor(self, node: Node) -> tuple[bool, V]:
        if isinstance(node, Divisor):
            return True, self.of(node.operand)
        return False, self.of(node)

    @abstractmethod
    def leaf(self, node: Node) -> V:
        """A number, a name, a sum, a limit or an equation."""

    @abstractmethod
    def negation(self, operand: V) -> V: ...

    @abstractmethod
    def addition(self, terms: list[V]) -> V: ...

    @abstractmethod
    def multiplication(self, first: V, rest: list[tuple[bool, V]]) -> V:
        """Each of `rest` comes after whether it divides."""

    @abstractmethod
    def power(self, base: V, exponent: V) -> V: ...

    @abstractmethod
    def application(self, function: str, arguments: list[V]) -> V: ...


FAR = Decimal(10) ** 15  # a step that stands in for t → ∞
HALF = Decimal("0.5")


@lru_cache(maxsize=4096)
def cost(node: Node) -> int:
    """Roughly the operations in one evaluation. Logarithms and odd powers are slow."""

    match node:
        case Call(function) if function in SCALAR_FUNCTIONS:
            own = SCALAR_FUNCTIONS[function].cost
        case Call(function, arguments) if function in MATRIX_ENTRY_FUNCTIONS:
            own = 100 * len(arguments)
        case Power(_, Name() | Add()):
            own = 25
        case _:
            own = 2
    return own + sum(map(cost, children(node)))


@lru_cache(maxsize=4096)
def compiled(node: Node) -> CompiledFormula:
    return _CLOSURES.build(node)


class _Closures(Evaluator[CompiledFormula]):
    def of(self, node: Node) -> CompiledFormula:
        return compiled(node)

    def build(self, node: Node) -> CompiledFormula:
        match node:
            case Power(base, Number(exponent)) if exponent == 2:  # nearly every rule has one
                below = compiled(base)
                return lambda environment: below(environment) ** 2
        return super().of(node)

    def leaf(self, node: Node) -> CompiledFormula:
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

    def negation(self, operand: CompiledFormula) -> CompiledFormula:
        return lambda environment: -operand(environment)

    def addition(self, terms: list[CompiledFormula]) -> CompiledFormula:
        first, *rest = terms

        def add(environment: Environment) -> Decimal:
            total = first(environment)
            for term in rest:
                if value := term(environment):
                    total = plus(total, value)
            return total

        return add

    def multiplication(
        self, first: CompiledFormula, rest: list[tuple[bool, CompiledFormula]]
    ) -> CompiledFormula:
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

    def power(self, base: CompiledFormula, exponent: CompiledFormula) -> CompiledFormula:
        return lambda environment: _power(
            base(environment), exponent(environment), environment.budget
        )

    def application(self, function: str, arguments: list[CompiledFormula]) -> CompiledFormula:
        if function in SCALAR_FUNCTIONS:
            apply = SCALAR_FUNCTIONS[function].on_decimals
        elif function in MATRIX_ENTRY_FUNCTIONS:
            apply = partial(matrix_entry, function)
        else:
            raise Unbound(f"{function} has no value here.")
        return lambda environment: apply(*[argument(environment) for argument in arguments])


_CLOSURES = _Closures()


def _lookup(node: Name) -> CompiledFormula:
    name = node.name
    if node.index is not None:
        step = _counting(node.index)
        return lambda environment: environment.value(node, step(environment))
    if node.run is not None:
        return lambda environment: environment.value(node, None)
    return lambda environment: (
        environment.bound[name] if name in environment.bound else environment.value(node, None)
    )


def _summation(node: Sum) -> CompiledFormula:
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


def _limit(body: CompiledFormula, steps: list[Decimal], environment: Environment) -> Decimal:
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


E = TypeVar("E", bound=Environment)


class Constants(Environment):
    """For formulas whose only vectors are those that are written out."""

    def expanded(self, formula: Node) -> Node:
        return _with_vectors_expanded(formula)


@lru_cache(maxsize=256)
def _with_vectors_expanded(formula: Node) -> Node:
    if not any(isinstance(node, Vector | Call) for node in walk(formula)):
        return formula
    return expand(formula)


class Arithmetic:
    """The bounded arithmetic that compiled formulas must run in."""

    def __enter__(self) -> None:
        self.outer = decimal.getcontext()
        decimal.setcontext(CONTEXT)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        decimal.setcontext(self.outer)
        if error is None:
            return
        if isinstance(error, decimal.Overflow | decimal.Underflow):
            raise PastLimit("That overflows: the limit is 1e9999.") from None
        if isinstance(error, decimal.InvalidOperation):
            raise Undefined("That has no value.") from None
        if isinstance(error, RecursionError):
            raise PastLimit("That is defined in terms of itself, or too deeply.") from None


def evaluate(node: Node, environment: Environment) -> Decimal:
    node = entry(environment.expanded(node), environment.place)
    environment.budget.spend(cost(node))
    with Arithmetic():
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
