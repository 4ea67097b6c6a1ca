from decimal import Decimal

import pytest

from tutor.course.run import Run
from tutor.course.typed_rules import typed_rule
from tutor.kinds import mark
from tutor.maths.environment import Budget
from tutor.maths.evaluate import Arithmetic

AVERAGE = "E_t = rho*E_{t-1} + (1-rho)*g_t^2"
RMSPROP = f"{AVERAGE}; step_t = eta*g_t/sqrt(E_t)"
ADAGRAD = "G_t = G_{t-1} + g_t^2; step_t = eta*g_t/sqrt(G_t)"
ADAM = (
    "m_t = beta_1*m_{t-1} + (1-beta_1)*g_t; v_t = β₂ v_{t-1} + (1-β₂) g_t²;"
    "m_hat_t = m_t/(1-b1^t); v̂_t = v_t/(1-b2^t); step_t = lr*m_hat_t/sqrt(v_hat_t)"
)
PEAK = "M_t = max(M_{t-1}, abs(g_t)); "
SLOW_AMSGRAD = (
    "v_t = 0.999*v_{t-1} + 0.001*g_t^2; M_t = max(M_{t-1}, v_t); step_t = eta*g_t/sqrt(M_t)"
)


@pytest.mark.parametrize(
    ("exercise", "rule", "ticks"),
    [
        ("5.4", f"{AVERAGE}; step_t = eta*g_t/sqrt(E_t/(1 - rho^t))", [True] * 4),
        ("5.4", "step = eta*g/sqrt(total/t)\ntotal = total_{t-1} + g^2", [True] * 4),
        ("5.4", ADAM, [True] * 4),
        ("5.4", RMSPROP, [False, True, True, True]),
        ("5.4", "step_t = eta*g_t", [False, False, True, False]),
        ("5.4", "step_t = eta*sign(g_t)", [True, True, False, True]),
        ("5.5", "M_t = max(M_{t-1}, abs(g_t)); step_t = eta*g_t/M_t", [True] * 4),
        ("5.5", PEAK + "theta_t = theta_{t-1} - eta*(1 + 1/t)*g_t/M_t", [True] * 4),
        ("5.5", SLOW_AMSGRAD, [True] * 4),
        ("5.5", PEAK + "step_t = eta*g_t/M_t*(1 + 0.9999^t)", [True] * 4),
        ("5.5", PEAK + "step_t = eta*g_t/M_t*min(1, 2000/t)", [True, False, True, True]),
        ("5.4", "step_t = eta*g_t/abs(g_1)", [True, True, True, False]),
        ("5.5", "step_t = eta*g_t/abs(g_1)", [True, True, True, False]),
        ("5.4", PEAK + "step_t = eta*g_t/M_t/max(1, t/10^7)", [False, True, True, True]),
        ("5.4", PEAK + "step_t = eta*g_t/min(M_t, 1e15)", [False, False, True, False]),
        ("5.5", ADAGRAD.replace("g_t^2", "g_t^2/t^1.1"), [True] * 4),
        ("5.5", ADAGRAD.replace("g_t^2", "g_t^2/(t*ln(t + 1))"), [True, False, True, True]),
        ("5.5", ADAGRAD, [True, False, True, True]),
        ("5.5", PEAK + "step_t = eta*g_t/(M_t*ln(1 + t))", [True, False, True, True]),
        ("5.5", RMSPROP, [False, True, True, True]),
        ("5.5", "step_t = eta*g_t", [True, True, False, False]),
    ],
)
def test_any_rule_with_the_properties_is_correct(pack, exercise, rule, ticks):
    result = mark(pack.variant(exercise), "rule", rule)
    assert [holds for holds, _ in result.checklist] == ticks
    assert result.verdict == ("correct" if all(ticks) else "incorrect")


def test_a_failure_shows_the_gradients_and_steps_that_break_it(told):
    feedback = told("5.4", "rule", RMSPROP).feedback
    assert feedback == "With gradients 1, … your step at t = 1 is 0.3162."


@pytest.mark.parametrize(
    ("rule", "says"),
    [
        (AVERAGE, "needs a line step_t"),
        ("E_t = E_t + g_t; step_t = E_t", "in terms of itself"),
        ("E_t = E_t + g_t; E_1 = g_1; step_t = E_t", "in terms of itself"),
        ("step_t = eta*g_t/Q_t", '"Q"'),
        ("step_t = g_{t+1}", "later step"),
        ("eta*g_t", "define one quantity"),
        ("step = eta*g/size; size = abs(g)", "size is used before it is set"),
        ("lr *= 0.99; step = lr*g", "lr is used before it is set"),
        ("step = eta*g/t; t += 1", "counts the steps"),
    ],
)
def test_a_rule_that_cannot_run_says_why(told, rule, says):
    result = told("5.4", "rule", rule)
    assert result.verdict == "unreadable"
    assert says in result.feedback


@pytest.mark.parametrize(
    ("code", "steps"),
    [
        ("G = G + g^2; step = g/sqrt(G)", [1, 0.8]),
        ("G = 0  # a sum; of squares\nG += g**2\ntheta -= g/np.sqrt(G)", [1, 0.8]),
        ("G = 7; G += g*g; step = G", [16, 32]),
        ("step = G; G += g", [0, 3]),
        ("E *= 0.5; E += g; step = E", [3, 5.5]),
        ("E += g; E = 2*E; step = E", [6, 20]),
        ("new = old + g; step = new; old = new", [3, 7]),
        ("last = 1; step = g - last; last = g", [2, 1]),
        ("g = min(g, 3.5); step = g", [3, 3.5]),
        ("step = -g; theta += step", [3, 4]),
        ("step = g; w -= lr*step", [0.3, 0.4]),
        ("theta = 0; step = g", [3, 4]),
        ("theta = 10; theta *= 0.5; theta -= g", [8, 5]),
        ("t = 0; t += 1; bias2 = 1/t; self.rate = bias2; step = self.rate*g", [3, 2]),
        ("lr = 2; step = lr*g", [6, 8]),
        ("lr = eta/t; step = lr*g", [0.3, 0.2]),
        ("step_t = g_t/size; size = 2*g_t", [0.5, 0.5]),
    ],
)
def test_assignments_happen_in_order_as_in_a_program(pack, code, steps):
    defaults = {"eta": Decimal("0.1")}
    rule = typed_rule(code, defaults, pack.library.aliases)
    run = Run.on(rule, rule.defaults, [Decimal(3), Decimal(4)], Budget())
    with Arithmetic():
        assert [float(run.at("step", t)) for t in (1, 2)] == pytest.approx(steps)
