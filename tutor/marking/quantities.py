"""Every value that someone may meet on the way to a part's answer, for recognising their working.

Nothing is listed by hand. The values are those of the parts, the runs and the givens, and of each
piece of each formula in the rules, the answers, the hints and the solution.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cached_property
from itertools import combinations, product

from msgspec import Struct

from tutor.course.valuation import Valuation
from tutor.errors import NotationError, TutorError
from tutor.marking.compare import CLOSE, CORRECT, is_shortened
from tutor.marking.reading.own_names import DERIVATIVE_NAME
from tutor.marking.target import Target
from tutor.maths.display import numbers_in
from tutor.maths.environment import Budget
from tutor.maths.evaluate import worked_out
from tutor.maths.numbers import is_whole, within
from tutor.maths.sampling import sample
from tutor.maths.tree import (
    ONE,
    PREVIOUS,
    Add,
    Call,
    Chain,
    Divisor,
    Multiply,
    Name,
    Node,
    Number,
    Power,
    Sum,
    T,
    Vector,
    free_names,
    is_call,
    is_number,
    quotient,
    walk,
    whole,
)
from tutor.maths.vectors import Place, places, shape

POINTS_COMPARED = 3
FIRST_STEPS = 3  # which anyone may work out by hand, whichever step is asked for
LATE_STEP = 100
MOST_OPERANDS = 6  # of a sum or a product that is taken apart


class Quantity(Struct, frozen=True):
    """A formula, evaluated in one run at one step. A mere piece of a formula has no `name`."""

    formula: Node
    run: str | None
    step: Decimal | None
    name: Name | None = None
    slip: str = ""  # that is made in the runs first


class Recognised(Struct, frozen=True):
    """The quantity that a value is, and which of its entries, if it is only one of them."""

    quantity: Quantity
    place: Place = ()


class Quantities:
    """The values on the way to one part's answer. Each is worked out when it is first needed."""

    def __init__(self, target: Target) -> None:
        self.target, self.namespace = target, target.namespace
        self.focus = self.namespace.focus(target.answer)
        # The loss's variables, where they are not symbols too.
        self.unvalued = {*self.namespace.declarations.variables} - target.points[0].values.keys()
        self._values: dict[tuple[Quantity, int], Node | None] = {}

    def points(self, unknowns: frozenset[str] = frozenset()) -> list[Valuation]:
        """Return the sample points, with seeded values for `unknowns` and the loss's variables."""
        own = [point.at_place(()) for point in self.target.points if not any(point.place)]
        unvalued = unknowns | self.unvalued
        if not unvalued:
            return own
        points = []
        for number in range(max(len(own), POINTS_COMPARED)):
            point = own[number % len(own)].focused(self.focus)
            point.bound |= {name: sample(name, "positive", number) for name in unvalued}
            points.append(point)
        return points

    @cached_property
    def steps(self) -> list[Decimal | None]:
        """Return the steps that working may be about, the likeliest first. None stands for t."""
        target = self.target
        if is_call(target.answer, "limit") or ("t" in self.namespace.symbols and target.is_formula):
            return [target.step]
        answers = (target.answer, *map(self.namespace.answer, self.namespace.maths_parts))
        steps = [step for answer in answers for step in self._steps_named(answer)] or [Decimal(1)]
        early = [Decimal(step) for step in range(FIRST_STEPS, 0, -1) if step <= max(steps)]
        general = [None] if "t" in self.namespace.symbols else []
        return list(dict.fromkeys([*steps, *early, *general]))

    @cached_property
    def step(self) -> Decimal | None:
        """Return the step that `t` and names with no subscript mean, or None if t stays free."""
        has_its_own_t = "t" in self.namespace.symbols or "t" in self.target.variant.given
        return self.target.step or (None if has_its_own_t else self.steps[0])

    def recognise(self, value: Node, name: str = "") -> Recognised | None:
        """Return the quantity that has this value, or has it as an entry, or else None.

        Three digits are enough. One called `name` comes first, and pieces of formulas come last.
        """
        typed = Quantity(value, self.focus, self.step)
        if self.value_of(typed) is None:
            return None
        named = sorted(self.named, key=lambda each: not each.name or each.name.name != name)
        for group in (named, self.pieces):
            for quantity in group:
                if (place := self._place_in(typed, quantity)) is not None:
                    return Recognised(quantity, place)
        return None

    def value_of(self, quantity: Quantity, point: int = 0) -> Node | None:
        """Return the quantity's number or vector at a sample point, or None if it has none."""
        if (quantity, point) not in self._values:
            view = self._points[point].focused(quantity.run, quantity.step)
            view = view.altered(quantity.slip) if quantity.slip else view
            try:
                self._values[quantity, point] = worked_out(quantity.formula, view)
            except TutorError:
                self._values[quantity, point] = None
        return self._values[quantity, point]

    @cached_property
    def named(self) -> list[Quantity]:
        """Return the parts, each run's quantities at each step, the `let` names and the givens."""
        namespace, variant = self.namespace, self.target.variant
        found = []
        for part in (self.target.name, *namespace.maths_parts):
            answer = variant.answer(part)
            name = answer if isinstance(answer, Name) and answer.index else Name(part)
            found.append(Quantity(answer, namespace.focus(answer), variant.step_of(part), name))
        for run in sorted(namespace.runs, key=lambda each: each != self.focus):
            for step in self.steps:
                for index in (T, PREVIOUS) if step is None else (Number(step),):
                    for quantity in (*self._quantities_at(run, step), "g"):
                        term = Name(quantity, index, run or None)
                        found.append(Quantity(term, run, step, term))
        for text in (*namespace.declarations.let, *namespace.declarations.given):
            with suppress(TutorError):
                name = namespace.term(text) or Name(text)
                found.append(Quantity(name, self.focus, self.step, name))
        return found

    @cached_property
    def pieces(self) -> list[Quantity]:
        """Return each piece of each formula that leads to the answer, the rules' lines included.

        The list also has the answer divided by each given, and the lengths, traces and eigenvalues
        of the named vectors and matrices.
        """
        target, step = self.target, self.step
        found = [
            Quantity(piece, self.focus, step)
            for each in self._formulas()
            for piece in _pieces(each)
        ]
        for (run, parsed), each in product(self.namespace.runs.items(), self.steps):
            lines = (parsed.rule.lines[name, None] for name in self._quantities_at(run, each))
            found += [Quantity(piece, run, each) for line in lines for piece in _pieces(line)]
        for quantity in self.named:
            if quantity.name and quantity.name.name in self.namespace.declarations.given:
                # The answer, but for a last multiplication by the learning rate or the like.
                found.append(Quantity(quotient(target.answer, quantity.formula), self.focus, step))
            if value := self.value_of(quantity):
                facts = _facts_of(quantity.formula, len(shape(value)))
                found += [Quantity(fact, quantity.run, quantity.step) for fact in facts]
        return list(dict.fromkeys(found))

    @cached_property
    def names_mentioned(self) -> set[Name]:
        """Return the names that the question, the part's ask and hints, and the solution use."""
        sides = (side for chain in self.chains_mentioned() for side in chain.sides)
        return {name for side in sides for name in free_names(side)}

    def derivative_named(self, name: Name) -> Node | None:
        """Return the derivative of the loss that a name such as `dLdx` stands for, or None."""
        variables = list(self.namespace.declarations.variables)
        by = DERIVATIVE_NAME.fullmatch(name.name)
        if by is None or not {by[1], by[2] or by[1]} <= {*variables}:
            return None
        point = Vector(tuple(map(Name, variables))) if variables[1:] else Name(variables[0])
        derivative: Node = Call("hessian" if by[2] else "gradient", (point,))
        for variable in filter(None, by.groups()) if variables[1:] else ():
            derivative = Call("entry", (derivative, whole(variables.index(variable) + 1)))
        return derivative

    def is_constant(self, formula: Node) -> bool:
        """Say whether the formula has the same value at every sample point, or a value at none."""
        quantity = Quantity(formula, self.focus, self.step)
        return len({self.value_of(quantity, point) for point in range(len(self._points))}) == 1

    def chains_mentioned(self) -> Iterator[Chain]:
        """Yield the solution's lines of working, then the formulas that the exercise quotes.

        Those are in backticks in the question, the part's ask and hints, and the solution's words.
        Any that cannot be parsed is skipped.
        """
        steps = self.target.variant.exercise.solution
        texts = [
            self.target.variant.exercise.question,
            self.target.part.ask,
            *self.target.part.hints,
            *(step.say for step in steps),
        ]
        quoted = (each for text in texts for each in _formulas_quoted(text))
        for text in (*(line for step in steps for line in step.work), *quoted):
            with suppress(TutorError):  # a formula in prose may have letters of its own
                yield self.namespace.chain(text)

    @cached_property
    def _points(self) -> list[Valuation]:
        """Return the few points at which values are compared, with their own budget of work."""
        budget = Budget()
        return [point.altered(budget=budget) for point in self.points()[:POINTS_COMPARED]]

    def _quantities_at(self, run: str, step: Decimal | None) -> list[str]:
        """Return the run's quantities, but not θ at a late step, which takes every step to find."""
        is_late = step is not None and step > LATE_STEP
        return [
            name
            for name in self.namespace.runs[run].rule.quantities
            if not (is_late and name == "theta")
        ]

    def _formulas(self) -> Iterator[Node]:
        """Yield the formulas that the exercise's author wrote, and the reference."""
        namespace = self.namespace
        yield from map(namespace.parse, namespace.definitions.values())
        yield from map(namespace.answer, namespace.maths_parts)
        yield from filter(None, (namespace.loss, self.target.reference))
        yield from (side for chain in self.chains_mentioned() for side in chain.sides)

    def _steps_named(self, answer: Node) -> Iterator[Decimal]:
        """Yield the step of each quantity in an answer, and the last step of each of its sums."""
        indices = [term.index for term in self.namespace.terms(answer) if term.index]
        for index in (*indices, *(node.last for node in walk(answer) if isinstance(node, Sum))):
            with suppress(NotationError):
                yield self.target.variant.valuation()(index)

    def _place_in(self, typed: Quantity, quantity: Quantity) -> Place | None:
        """Return () if the two are equal, the entry of `quantity` that `typed` is, or else None."""
        fitting: list[Place] | None = None
        for point in range(len(self._points)):
            own, other = self.value_of(typed, point), self.value_of(quantity, point)
            if own is None or other is None:
                return None
            numbers, others = numbers_in(own), numbers_in(other)
            here: list[Place] = []
            if shape(own) == shape(other):
                here = [()] if all(map(_stands_for, numbers, others)) else []
            elif not shape(own):
                entries = zip(places(shape(other)), others, strict=True)
                here = [at for at, each in entries if _stands_for(numbers[0], each)]
            fitting = [at for at in here if fitting is None or at in fitting]
            if not fitting:
                return None
        return fitting[0] if fitting else None


def _formulas_quoted(text: str) -> list[str]:
    """Return what an author's text has in backticks, with each {{formula}} in plain brackets."""
    filled = re.sub(r"\{\{(.+?)(?: as \w+| to \d+ digits)?\}\}(?!\})", r"(\1)", text)
    return re.findall(r"`([^`]+)`", filled)


def _stands_for(typed: Decimal, exact: Decimal) -> bool:
    """Say whether `typed` is `exact` to three digits or more, or nearly so if neither is whole."""
    if not within(typed, exact, CLOSE):
        return False
    may_be_near = not is_whole(typed) and not is_whole(exact)  # 390.625 is not the count 391
    return is_shortened(typed, exact) or (may_be_near and within(typed, exact, CORRECT))


def _pieces(formula: Node) -> Iterator[Node]:
    """Yield each part of a formula, and each sum or product with some of its operands left out.

    Bare numbers and subscripts are skipped. A `ceil` is also yielded as a `floor`.
    """
    subscripts = {node.index for node in walk(formula) if isinstance(node, Name)}
    for node in walk(formula):
        if isinstance(node, Divisor) or is_number(node) or node in subscripts:
            continue
        yield node
        if isinstance(node, Call) and node.function in ("ceil", "floor"):
            yield Call("floor", node.arguments)  # the whole ones, to which a last one is added
        operands = node.factors if isinstance(node, Multiply) else getattr(node, "terms", ())
        if not 1 < len(operands) <= MOST_OPERANDS:
            continue
        ends = combinations(range(len(operands) + 1), 2)
        some = [operands[start:end] for start, end in ends]
        some += [operands[:place] + operands[place + 1 :] for place in range(len(operands))]
        for kept in some:
            if 1 < len(kept) < len(operands) or isinstance(kept[0], Divisor):
                yield Add(kept) if isinstance(node, Add) else Multiply((ONE, *kept))


def _facts_of(formula: Node, rank: int) -> list[Node]:
    """Return a vector's length and its square, or a matrix's trace and eigenvalues."""
    if rank == 1:
        return [Call("norm", (formula,)), Power(Call("norm", (formula,)), whole(2))]
    if rank == 2:
        return [Call("sum", (Call("diag", (formula,)),)), Call("eigenvalues", (formula,))]
    return []
