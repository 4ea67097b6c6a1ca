"""Evaluate a tree to a number, in bounded decimal arithmetic.

A tree is first compiled to nested closures, which a long run calls far faster than it could walk
the tree. `Evaluator` is the walk itself, which the lab shares for its floats.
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

FAR = Decimal(10) ** 15  # a step that stands in for t → ∞
HALF = Decimal("0.5")

E = TypeVar("E", bound=Environment)
V = TypeVar("V")


def evaluate(node: Node, environment: Environment) -> Decimal:
    """Return the value of a formula; for a vector, that of the entry at `environment.place`.

    Raise a NotationError if it has no value, or if it takes more work than the budget has left.
    """
    node = entry(environment.expanded(node), environment.place)
    environment.budget.spend(cost(node))
    with Arithmetic():
        return +compiled(node)(environment)


def at_each_place(points: Sequence[E], *formulas: Node) -> list[E]:
    """Return a view of each sample point for each entry of the formulas' common shape.

    Marking then treats an entry of a vector as one more point to compare at. A point that is
    already a view of an entry other than the first is skipped.
    """
    size = common_shape([points[0].expanded(formula) for formula in formulas])
    wholes = (point for point in points if not any(point.place))
    return [point.at_place(place) for point in wholes for place in places(size)]


def worked_out(node: Node, environment: Environment) -> Node:
    """Return the formula's value as a `Number`, or as a `Vector` of them."""
    size = shape(environment.expanded(node))
    return built(size, lambda place: Number(evaluate(node, environment.at_place(place))))


class Evaluator(ABC, Generic[V]):
    """A walk over a tree that builds a `V` for each node from those of its operands."""

    def of(self, node: Node) -> V:
        """Return the `V` that stands for the whole tree."""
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
        """Return (is_divisor, value) for one factor of a product."""
        if isinstance(node, Divisor):
            return True, self.of(node.operand)
        return False, self.of(node)

    @abstractmethod
    def leaf(self, node: Node) -> V:
        """Return the value of a number, a name, a sum, a limit or an equation to solve."""

    @abstractmethod
    def negation(self, operand: V) -> V:
        """Return minus the operand."""

    @abstractmethod
    def addition(self, terms: list[V]) -> V:
        """Return the sum of the terms."""

    @abstractmethod
    def multiplication(self, first: V, rest: list[tuple[bool, V]]) -> V:
        """Return the product of `first` and `rest`, which holds (is_divisor, value) pairs."""

    @abstractmethod
    def power(self, base: V, exponent: V) -> V:
        """Return the base raised to the exponent."""

    @abstractmethod
    def application(self, function: str, arguments: list[V]) -> V:
        """Return the named function applied to the arguments."""


@lru_cache(maxsize=4096)
def cost(node: Node) -> int:
    """Return roughly how many operations one evaluation takes, counting a sum's body once."""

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
    """Return a function from an environment to the formula's value. Call it in `Arithmetic`."""
    return _CLOSURES.build(node)


class _Closures(Evaluator[CompiledFormula]):
    """Builds a closure for each node, which takes an environment and returns a decimal."""

    def of(self, node: Node) -> CompiledFormula:
        """Return the node's closure from the cache, so that equal subtrees share one."""
        return compiled(node)

    def build(self, node: Node) -> CompiledFormula:
        """Return a new closure for the node."""
        match node:
            case Power(base, Number(exponent)) if exponent == 2:  # nearly every rule has one
                below = compiled(base)
                return lambda environment: below(environment) ** 2
        return super().of(node)

    def leaf(self, node: Node) -> CompiledFormula:
        """Return the closure for a number, a name, a sum, a limit or an equation to solve.

        Raise Unbound for any other node, such as a vector.
        """
        match node:
            case Number(value):
                rounded = CONTEXT.plus(value)  # a power of a 4,000-digit number takes seconds
                return lambda _: rounded
            case Name():
                return _compiled_name(node)
            case Sum(last=Name("inf")):
                return lambda environment: _geometric_series(node, environment)
            case Sum():
                return _compiled_sum(node)
            case Call("limit", (body,)):
                return partial(_limit, compiled(body), _distant_steps(body))
            case Call("solve"):
                return lambda environment: environment.solution(node)
        raise Unbound("A single number is wanted here.")

    def negation(self, operand: CompiledFormula) -> CompiledFormula:
        """Return a closure that gives minus the operand's value."""
        return lambda environment: -operand(environment)

    def addition(self, terms: list[CompiledFormula]) -> CompiledFormula:
        """Return a closure that adds the terms, giving 0 where only rounding error is left."""
        first, *rest = terms

        def add(environment: Environment) -> Decimal:
            """Return the sum of the terms' values."""
            total = first(environment)
            for term in rest:
                if value := term(environment):
                    total = plus(total, value)
            return total

        return add

    def multiplication(
        self, first: CompiledFormula, rest: list[tuple[bool, CompiledFormula]]
    ) -> CompiledFormula:
        """Return a closure for the product of `first` and the (is_divisor, factor) pairs."""

        def multiply(environment: Environment) -> Decimal:
            """Return the product of the factors' values, or raise DividesByZero."""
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
        """Return a closure that raises the base's value to the exponent's."""
        return lambda environment: _power(
            base(environment), exponent(environment), environment.budget
        )

    def application(self, function: str, arguments: list[CompiledFormula]) -> CompiledFormula:
        """Return a closure that applies a scalar or matrix-entry function; else raise Unbound."""
        if function in SCALAR_FUNCTIONS:
            apply = SCALAR_FUNCTIONS[function].on_decimals
        elif function in MATRIX_ENTRY_FUNCTIONS:
            apply = partial(matrix_entry, function)
        else:
            raise Unbound(f"{function} has no value here.")
        return lambda environment: apply(*[argument(environment) for argument in arguments])


_CLOSURES = _Closures()


def _compiled_name(node: Name) -> CompiledFormula:
    """Return a closure that looks the name up, working out its subscript first."""
    name = node.name
    if node.index is not None:
        step = _compiled_index(node.index)
        return lambda environment: environment.value(node, step(environment))
    if node.run is not None:
        return lambda environment: environment.value(node, None)
    return lambda environment: (
        environment.bound[name] if name in environment.bound else environment.value(node, None)
    )


def _compiled_sum(node: Sum) -> CompiledFormula:
    """Return a closure that adds up a finite sum term by term."""
    body, first, last = compiled(node.body), _compiled_index(node.first), _compiled_index(node.last)
    each = cost(node.body) + 6

    def add_up(environment: Environment) -> Decimal:
        """Return the sum's value, having charged the budget for all its terms.

        An upper limit one below the lower gives 0. Any lower than that raises NoSuchStep.
        """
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
    """Return the value of an endless sum. Raise Unbound unless it is geometric and converges.

    That is judged from terms 1, 2, 41 and 42 alone. A first term of 0 is refused too.
    """
    body, first = compiled(node.body), compiled(node.first)(environment)
    a, b, far, farther = (
        environment.with_binding(node.variable, first + later, body) for later in (0, 1, 40, 41)
    )
    if not a or abs(b) >= abs(a) or not within(far * b, farther * a):
        raise Unbound("The only endless sum that I can add up is a geometric series.")
    return a / (1 - b / a)


def _distant_steps(body: Node) -> list[Decimal]:
    """Return three ever larger values of t from which to estimate the limit of `body`.

    They are 1e9, 1e12 and 1e15. A body with a logarithm gets 1e10, 1e100 and 1e1000, unless it has
    a subscripted name, as a run could not reach so far.
    """
    is_run = any(name.index for name in names(body))
    if not is_run and any(is_call(node, "ln") for node in walk(body)):
        return [ONE.scaleb(exponent) for exponent in (10, 100, 1000)]
    return [FAR / 10**back for back in (6, 3, 0)]


def _limit(body: CompiledFormula, steps: list[Decimal], environment: Environment) -> Decimal:
    """Return the limit as t → ∞, estimated from three distant steps; else raise DividesByZero.

    It uses Aitken's extrapolation, which is exact for a + b/tᵖ.
    """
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


def _compiled_index(node: Node) -> Callable[[Environment], int]:
    """Return a closure that gives a subscript, or a sum's limit, as an int.

    The usual ones, such as 2 and t − 1, need no decimal arithmetic.
    """
    match node:
        case Number(value) if _is_small_and_whole(value):
            step = int(value)
            return lambda _: step
        case Add((base, Negate(Number(value)))) if _is_small_and_whole(value):
            later, back = _compiled_index(base), int(value)
            return lambda environment: later(environment) - back
    formula = compiled(node)

    def as_whole_number(environment: Environment) -> int:
        """Return the formula's value as an int. Raise NoSuchStep if it is not whole."""
        value = formula(environment)
        if value.adjusted() > 18 and value:
            raise PastLimit("That is past the limit on steps and terms.")
        step = int(value)
        if step != value:
            raise NoSuchStep("Subscripts and the limits of sums must be whole numbers.")
        return step

    return as_whole_number


def _is_small_and_whole(value: Decimal) -> bool:
    """Say whether the value is a whole number of fewer than ten digits."""
    return value.adjusted() < 9 and value == value.to_integral_value()


def _power(base: Decimal, exponent: Decimal, budget: Budget) -> Decimal:
    """Return base^exponent, with 0^0 as 1, and charge the budget if it is a slow one.

    Raise DividesByZero for a negative power of 0, and Undefined for any fractional power of a
    negative number, even a cube root.
    """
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


class Constants(Environment):
    """An environment that expands vectors which are written out, as in `2*[1, 2]`."""

    def expanded(self, formula: Node) -> Node:
        """Return the formula as a scalar one, or as a `Vector` of them. Names stay scalars."""
        return _with_vectors_expanded(formula)


@lru_cache(maxsize=256)
def _with_vectors_expanded(formula: Node) -> Node:
    """Return the formula as a scalar one, or as a `Vector` of them."""
    if not any(isinstance(node, Vector | Call) for node in walk(formula)):
        return formula
    return expand(formula)


class Arithmetic:
    """A `with` block of bounded decimal arithmetic, which compiled formulas must run in.

    It turns overflow, invalid operations and endless recursion into errors for the learner.
    """

    def __enter__(self) -> None:
        """Switch to the bounded decimal context, and remember the one before it."""
        self.outer = decimal.getcontext()
        decimal.setcontext(CONTEXT)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        """Restore the context, and turn a decimal or recursion error into a NotationError."""
        decimal.setcontext(self.outer)
        if error is None:
            return
        if isinstance(error, decimal.Overflow | decimal.Underflow):
            raise PastLimit("That overflows: the limit is 1e9999.") from None
        if isinstance(error, decimal.InvalidOperation):
            raise Undefined("That has no value.") from None
        if isinstance(error, RecursionError):
            raise PastLimit("That is defined in terms of itself, or too deeply.") from None
