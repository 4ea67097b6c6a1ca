from decimal import Decimal

import pytest

from tutor.course.run import Run
from tutor.course.typed_rules import typed_rule
from tutor.errors import NoSuchStep, OverBudget
from tutor.maths.environment import Budget
from tutor.maths.evaluate import Arithmetic
from tutor.maths.numbers import within


def value(rule, name, t, gradients=(3, -1, 2), budget=None, leaps=True):
    run = Run.on(rule, rule.defaults, [Decimal(g) for g in gradients], budget or Budget())
    if not leaps:
        run.leaps_from = t
    with Arithmetic():
        return run.at(name, t)


@pytest.mark.parametrize(
    ("name", "t", "expected"),
    [("G", 0, 0), ("G", 2, 10), ("G", 5, 22), ("g", 9, 2), ("step", 1, 0.1)],
)
def test_state_starts_at_zero_and_the_last_gradient_repeats(pack, name, t, expected):
    assert float(value(pack.library.rule("adagrad"), name, t)) == expected


@pytest.mark.parametrize("rule", ["adagrad", "rmsprop", "momentum", "adam"])
def test_a_leap_lands_where_the_steps_do_for_far_less_work(pack, rule):
    rule = pack.library.rule(rule)
    leapt = value(rule, "step", 900, budget=Budget(2_000))
    assert within(leapt, value(rule, "step", 900, leaps=False))


def test_a_line_that_is_not_linear_is_taken_step_by_step_within_the_budget():
    rule = typed_rule("x_t = sqrt(x_{t-1} + g_t); step_t = x_t", {}, {})
    assert float(value(rule, "x", 2_000)) == 2
    with pytest.raises(OverBudget):
        value(rule, "x", 10**7)


@pytest.mark.parametrize(("name", "t"), [("g", 0), ("G", -1)])
def test_there_is_nothing_before_the_start(pack, name, t):
    with pytest.raises(NoSuchStep):
        value(pack.library.rule("adagrad"), name, t)


def test_steps_that_cannot_be_afforded_are_refused_before_any_is_taken(pack):
    budget = Budget(10_000)
    with pytest.raises(OverBudget):
        value(pack.library.rule("adagrad"), "G", 2_000, budget=budget, leaps=False)
    assert budget.left > 7_000
