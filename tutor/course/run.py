"""Run one rule on one stream of gradients in decimals, computing only the steps asked for."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from decimal import Decimal
from functools import cache
from typing import Self

from tutor.course.rules import Recurrences
from tutor.errors import NoSuchStep
from tutor.maths.decimals import ONE, ZERO
from tutor.maths.environment import Budget, Environment
from tutor.maths.evaluate import compiled, cost
from tutor.maths.numbers import within
from tutor.maths.tree import PREVIOUS, Call, Name, Node, T, degree, names, replace, whole

LARGEST = 1e150  # the largest value that a run may reach and still be plotted with floats
LEAPS_FROM = 12  # steps up to this one are quicker to take one by one than to leap to
STANDS_FOR_A_LIMIT = 10**9  # only a limit, and never a question, asks for a step as late as this
TAKEN_EXACTLY = 300  # the steps that an ExtrapolatedRun takes before it starts to estimate
NUDGE = Decimal("1e-12")  # the relative change with which a line's slope is measured


class Run(Environment):
    """A rule's quantities at each step, computed on demand. Call `at` inside `Arithmetic()`.

    `constant(name)` returns a constant or a starting value, such as η or G_0, or None if it is
    unset. `gradient(t)` returns g_t. `steady_from` is the step from which the gradient no longer
    changes, if there is one. From there, a linear line leaps straight to any step beyond
    `leaps_from`.
    """

    def __init__(
        self,
        rule: Recurrences,
        constant: Callable[[str], Decimal | None],
        gradient: Callable[[int], Decimal],
        budget: Budget,
        steady_from: int | None = None,
        leaps_from: int = LEAPS_FROM,
    ) -> None:
        super().__init__(budget=budget)
        self.rule = rule
        self.constant = constant
        self.gradient = gradient
        self.steady_from = steady_from
        self.leaps_from = leaps_from
        self.other_runs: Environment | None = None  # for a slip that reads another coordinate
        self.known: dict[tuple[str, int], Decimal] = {}  # (quantity, step) -> value
        self._reached = dict.fromkeys(rule.state, 0)  # the latest step computed of each state
        self._step = math.inf  # the step whose line is being evaluated
        self._coefficients: dict[str, tuple[Decimal, Decimal]] = {}  # (a, b) of linear lines

    @classmethod
    def on(
        cls,
        rule: Recurrences,
        constants: Mapping[str, Decimal],
        gradients: Sequence[Decimal],
        budget: Budget,
    ) -> Self:
        """Return a run of `rule` on a list of gradients, the last of which repeats for ever."""
        last = len(gradients)
        return cls(rule, constants.get, lambda t: gradients[min(t, last) - 1], budget, last)

    def slipped(self, rule: Recurrences, unchanged: Collection[str], budget: Budget) -> "Run":
        """Return a run of another rule on the same inputs, reusing the `unchanged` quantities."""
        other = Run(rule, self.constant, self.gradient, budget, self.steady_from, self.leaps_from)
        other.bound = dict(self.bound)
        other.known = {key: value for key, value in self.known.items() if key[0] in unchanged}
        return other

    def at(self, name: str, t: int) -> Decimal:
        """Return the value of the quantity `name` at step `t`.

        Step 0 holds its starting value, which is 0 if unset. Raise NoSuchStep for a negative step,
        and for g at step 0.
        """
        value = self.known.get((name, t))
        if value is None:
            value = self.known[name, t] = self._compute(name, t)
        return value

    def value(self, name: Name, index: int | None) -> Decimal:
        """Return the value of a name in a rule's line: a constant, or a quantity at `index`.

        A negative step, or g at step 0, gives 0. A name with a run's prefix is read from
        `other_runs`, if that is set. Raise NoSuchStep for a step after the one being computed.
        """
        if index is None:
            constant = self.constant(name.name)
            if constant is None:
                return super().value(name, index)
            self.bound[name.name] = constant
            return constant
        if name.run is not None and self.other_runs:
            return self.other_runs.value(name, index)
        if index > self._step:
            raise NoSuchStep(f"A rule cannot use {name.name} from a later step.")
        if index < 1 and (index < 0 or name.name == "g"):
            return ZERO  # a rule that looks further back than the start finds nothing there
        return self.at(name.name, index)

    def _compute(self, name: str, t: int) -> Decimal:
        """Return a quantity's value at step `t`, computing first the earlier steps it needs."""
        if t < 1:
            if t < 0 or name == "g":
                raise NoSuchStep(f"There is no {name} at step {t}: steps count from 1.")
            return self.constant(f"{name}_0") or ZERO
        if name == "g" and ("g", t) not in self.rule.lines:
            return self.gradient(t)
        reached = self._reached.get(name)  # None unless it is state
        if reached is not None and t > reached + 1:
            if (value := self.shortcut(name, t)) is not None:
                return value
            self.budget.spend(t - reached)
            if (name, t - 1) not in self.known:
                self.budget.require((t - reached) * cost(self.rule.line(name, t)))
            # Taking the steps in order keeps the recursion shallow.
            for earlier in range(reached + 1, t):
                self.at(name, earlier)
        value = self.formula_at(self.rule.line(name, t), t)
        if reached is not None and t > self._reached[name]:
            self._reached[name] = t
        return value

    def shortcut(self, name: str, t: int) -> Decimal | None:
        """Return a state's value at step `t` without the steps between, or None if it cannot.

        A linear line leaps to a step beyond `leaps_from` once the gradient is steady. A running
        maximum or minimum is estimated from STANDS_FOR_A_LIMIT on. Steps up to LEAPS_FROM always
        give None.
        """
        if t <= LEAPS_FROM:
            return None
        start = max(self.steady_from or t, self.rule.last_special_step)
        if t > max(start + 1, self.leaps_from) and self.is_linear(name):
            return self._leap(name, start, t)
        if t >= STANDS_FOR_A_LIMIT and _is_running_extreme(self.rule.lines[name, None], name):
            # Under a steady gradient, a running maximum is set either early on or at the very end.
            return self.line_from(self.at(name, start + LEAPS_FROM), name, t)
        return None

    def is_linear(self, name: str) -> bool:
        """Say whether a quantity's line is x_t = a·x_{t−1} + b, under a constant gradient."""
        return _is_linear(self.rule.lines[name, None], name)

    def formula_at(self, line: Node, t: int) -> Decimal:
        """Return the value of a formula in the run's quantities and constants, at step `t`."""
        self.budget.spend(cost(line) + 10)
        outer = self._step, self.bound.get("t", ZERO)
        self._step, self.bound["t"] = t, Decimal(t)
        try:
            return compiled(line)(self)
        finally:
            self._step, self.bound["t"] = outer

    def line_from(self, past: Decimal, name: str, t: int) -> Decimal:
        """Return the value that `name` would have at step `t` if it were `past` at step t − 1."""
        real = self.known.pop((name, t - 1), None)
        self.known[name, t - 1] = past
        try:
            return self.formula_at(self.rule.line(name, t), t)
        finally:
            del self.known[name, t - 1]
            if real is not None:
                self.known[name, t - 1] = real

    def _leap(self, name: str, start: int, t: int) -> Decimal:
        """Return step `t` of a linear line, from step `start`, by summing the geometric series."""
        value = self.at(name, start)
        if name not in self._coefficients:
            b = self.line_from(ZERO, name, t)
            scale = abs(b) or ONE  # so that a is not lost in the rounding of b
            self._coefficients[name] = (self.line_from(scale, name, t) - b) / scale, b
        a, b = self._coefficients[name]
        if within(a, ONE):
            return value + (t - start) * b
        fade = a ** (t - start)
        return fade * value + b * (1 - fade) / (1 - a)


class ExtrapolatedRun(Run):
    """A run that estimates steps that are too late to reach, to see where a rule is heading."""

    def shortcut(self, name: str, t: int) -> Decimal | None:
        """Return an estimate of a state at step `t`, or None if the steps should be taken in turn.

        From step t/2 on, the line is treated as linear, with the slope that it has at step `t`.
        Linear lines, and steps up to TAKEN_EXACTLY, are left to `Run.shortcut`.
        """
        if t <= TAKEN_EXACTLY or self.is_linear(name):
            return super().shortcut(name, t)
        # Computing ..., t/8 and t/4 first, in that order, keeps the recursion shallow.
        for halvings in range((t // TAKEN_EXACTLY).bit_length(), 1, -1):
            self.at(name, t >> halvings)
        start = t // 2
        past = self.at(name, start)
        value = self.line_from(past, name, t)
        if value == past:
            return past
        # The slope is taken behind the state, since a corner may lie just ahead of it.
        nudge = ((abs(past) or ONE) * NUDGE).copy_sign(past - value)
        slope = (self.line_from(past + nudge, name, t) - value) / nudge
        if within(slope, ONE):
            return past + (t - start) * (value - past)
        fade = slope ** (t - start) if abs(slope) > Decimal("0.5") else ZERO
        return past + (value - past) * (1 - fade) / (1 - slope)


@cache
def _is_linear(line: Node, name: str) -> bool:
    """Say whether the line is x_t = a·x_{t−1} + b, where a and b are constant if g is.

    It is False if the line uses t itself, or any sequence but x_{t−1} and g_t.
    """
    past = Name(name, PREVIOUS)
    rest = replace(replace(line, past, whole(1)), Name("g", T), whole(1))
    return degree(line, past) <= 1 and not any(each.index or each == T for each in names(rest))


def _is_running_extreme(line: Node, name: str) -> bool:
    """Say whether the line keeps the greatest or least value so far, as max(M_{t-1}, v_t) does."""
    past = Name(name, PREVIOUS)
    keeps = isinstance(line, Call) and line.function in ("max", "min") and past in line.arguments
    return keeps and names(line).count(past) == 1
