"""The exercises on connected topics, against plain float arithmetic that shares no engine code."""

from itertools import count
from math import hypot, sqrt
from string import ascii_uppercase
from types import SimpleNamespace

import pytest

from tutor.kinds import ask, mark

VARIANTS = (0, 3, 11)
SETTLED = 5_000  # steps, after which any momentum here has converged


def averaged(values, keep, start=0.0):
    for value in values:
        start = keep * start + (1 - keep) * value
    return start


def momentum(gradients, mu, start=0.0):
    for gradient in gradients:
        start = mu * start + gradient
    return start


def rmsprop_rate(gradients, eta, rho, start=0.0):
    return eta / sqrt(averaged((g * g for g in gradients), rho, start))


def rmsprop_step(gradients, eta, rho, start=0.0):
    return rmsprop_rate(gradients, eta, rho, start) * gradients[-1]


def corrected(values, keep):
    return averaged(values, keep) / averaged([1] * len(values), keep)


def adam_step(gradients, x):
    squares = [g * g for g in gradients]
    return x.eta * corrected(gradients, x.beta_1) / sqrt(corrected(squares, x.beta_2))


def sgd_in_bowl(theta, curvature, eta, steps):
    for _ in range(steps):
        theta -= eta * curvature * theta
    return theta


def rmsprop_in_bowl(theta, curvature, x):
    gradients = []
    for _ in range(2):
        gradients.append(curvature * theta)
        theta -= rmsprop_step(gradients, x.eta, x.rho)
    return theta


def momentum_position(x):
    gradients = [x.g_1, x.g_2, x.g_3]
    return x.theta_0 - sum(x.eta * momentum(gradients[:t], x.mu) for t in (1, 2, 3))


def terminal(x, mu):
    return momentum([x.c] * SETTLED, mu)


def step_decay(x):
    rate = x.eta
    for finished in range(1, int(x.N)):
        if finished % x.K == 0:
            rate *= x.f
    return rate


def rate_after_spike(x, steps):
    return rmsprop_rate([x.g_1] + [x.c] * int(steps), x.eta, x.rho, x.E_0)


def steady_step(x, rho, steps):
    return rmsprop_step([x.c] * int(steps), x.eta, rho)


def fate(x):
    after = sgd_in_bowl(1, x.a, x.eta, 1)
    side = "stays on one side of the minimum" if after > 0 else "jumps from side to side"
    end = "gets ever" if abs(after) > 1 else "closes in" if after > 0 else "still closes in"
    return f"{side}, and {end}"


NUMBERS = {
    ("1.4", "theta1"): lambda x: sgd_in_bowl(x.theta_0, x.a, x.eta, 1),
    ("1.4", "theta2"): lambda x: sgd_in_bowl(x.theta_0, x.a, x.eta, 2),
    ("1.5", "coast"): lambda x: x.eta * momentum([0], x.mu, x.m_0),
    ("1.6", "shrunk"): lambda x: x.g * x.a**x.n,
    ("1.6", "grown"): lambda x: x.g * x.b**x.n,
    ("2.4", "A1"): lambda x: averaged([x.g_1], x.rho),
    ("2.4", "A3"): lambda x: averaged([x.g_1, x.g_2, x.g_3], x.rho),
    ("2.4", "corrected"): lambda x: corrected([x.g_1, x.g_2, x.g_3], x.rho),
    ("2.5", "m2"): lambda x: momentum([x.g_1, x.g_2], x.mu),
    ("2.5", "step3"): lambda x: x.eta * momentum([x.g_1, x.g_2, x.g_3], x.mu),
    ("2.5", "theta3"): momentum_position,
    ("2.6", "m1"): lambda x: averaged([x.g_1], x.beta_1),
    ("2.6", "v1"): lambda x: averaged([x.g_1**2], x.beta_2),
    ("2.6", "step1"): lambda x: adam_step([x.g_1], x),
    ("2.7", "norm"): lambda x: hypot(x.g_a, x.g_b),
    ("2.7", "clipped_a"): lambda x: x.g_a * min(1, x.c / hypot(x.g_a, x.g_b)),
    ("2.7", "step_b"): lambda x: x.eta * x.g_b * min(1, x.c / hypot(x.g_a, x.g_b)),
    ("3.4", "edge"): lambda x: 2 / x.a,
    ("3.5", "speed"): lambda x: x.eta * terminal(x, x.mu),
    ("3.5", "eta_new"): lambda x: x.eta * terminal(x, x.mu) / terminal(x, x.mu_new),
    ("3.6", "mean"): lambda x: corrected([x.g_1, x.g_2], x.beta_1),
    ("3.6", "square"): lambda x: corrected([x.g_1**2, x.g_2**2], x.beta_2),
    ("3.6", "step2"): lambda x: adam_step([x.g_1, x.g_2], x),
    ("3.7", "stepped"): step_decay,
    ("3.7", "root"): lambda x: x.eta / sqrt(x.N),
    ("3.7", "adagrad"): lambda x: x.eta / hypot(*[x.c] * int(x.N)),
    ("4.3", "spike"): lambda x: rmsprop_step([x.g_1], x.eta, x.rho, x.E_0),
    ("4.3", "rho_max"): lambda x: 1 - x.k**-2,
    ("4.4", "excess"): lambda x: averaged([x.g_1**2], x.rho, x.E_0) - x.E_0,
    ("4.4", "rate"): lambda x: rate_after_spike(x, x.N),
    ("4.4", "wait"): lambda x: next(
        n for n in count() if rate_after_spike(x, n) >= x.share * x.eta / sqrt(x.E_0)
    ),
    ("4.5", "rmsprop"): lambda x: rmsprop_step([x.k * x.a, x.k * x.b], x.eta, x.rho),
    ("4.5", "sgd"): lambda x: x.eta * x.k * x.b,
    ("4.6", "outside"): lambda x: x.eta * x.g_1 / (abs(x.g_1) + x.eps),
    ("4.6", "inside"): lambda x: x.eta * x.g_1 / sqrt(x.g_1**2 + x.eps),
    ("4.6", "threshold"): lambda x: sqrt(x.eps),
    ("5.9", "recipe"): lambda x: steady_step(x, x.rho, 1),
    ("5.9", "port"): lambda x: steady_step(x, 0.99, 1),
    ("5.9", "ratio"): lambda x: steady_step(x, 0.99, x.N) / steady_step(x, x.rho, x.N),
    ("5.10", "penalty"): lambda x: adam_step([x.g_1 + x.decay * x.theta_0], x),
    ("5.10", "adamw"): lambda x: adam_step([x.g_1], x) + x.eta * x.decay * x.theta_0,
    ("5.10", "ratio"): lambda x: (
        adam_step([x.decay * x.theta_0], x) / (x.eta * x.decay * x.theta_0)
    ),
    ("5.11", "steep"): lambda x: sgd_in_bowl(x.s, x.a, x.eta, 2),
    ("5.11", "flat"): lambda x: x.s - sgd_in_bowl(x.s, x.b, x.eta, 2),
    ("5.11", "rmsprop"): lambda x: rmsprop_in_bowl(x.s, x.b, x),
}

# A right formula, and a wrong one.
FORMULAS = {
    ("1.5", "recurrence"): ("g_t + mu*m_{t-1}", "mu*m_{t-1} + (1-mu)*g_t"),
    ("3.4", "factor"): ("1 - a*eta", "1 + a*eta"),
    ("3.5", "steady"): ("c/(1 - mu)", "c"),
    ("4.3", "ceiling"): ("eta*sqrt(1/(1 - rho))", "eta/(1 - rho)"),
    ("4.5", "growth"): ("k*k", "k"),
}

# Words that only the right option holds.
CHOICES = {
    ("1.4", "why"): "less steep",
    ("1.5", "rmsprop"): "Stop at once",
    ("1.6", "why"): "gap between layers remains",
    ("2.6", "larger"): "Just as long",
    ("2.7", "by_value"): "turn the vector",
    ("3.4", "fate"): fate,
    ("3.6", "why"): "partly cancel",
    ("3.7", "pause"): "AdaGrad's holds",
    ("4.3", "quiet"): "Close to the ceiling",
    ("4.5", "breaks"): "A fixed ε",
    ("4.6", "port"): "The square of",
    ("5.9", "fix"): lambda x: f"alpha={x.rho},",
    ("5.10", "why"): "large gradients",
    ("5.11", "across"): "Just where y is",
}

# What a learner who makes the slip would type, with the exercise's own numbers.
SLIPS = [
    ("1.4", "theta2", "1", "stale-gradient"),
    ("1.5", "recurrence", "mu*m_{t-1} + (1-mu)*g_t", "averaged-momentum"),
    ("1.5", "coast", "0", "no-coasting"),
    ("1.6", "grown", "12", "simple-growth"),
    ("2.4", "A1", "10", "first-value"),
    ("2.4", "A1", "20", "needless-square"),
    ("2.5", "m2", "0.56", "averaged-momentum"),
    ("2.6", "step1", "-0.0316", "no-correction"),
    ("2.7", "clipped_a", "5", "clipped-by-value"),
    ("3.4", "edge", "0.125", "one-step-rate"),
    ("3.5", "eta_new", "0.25", "wrong-way"),
    ("3.6", "mean", "1.6", "fixed-correction"),
    ("3.7", "adagrad", "0.04", "schedule-for-adagrad"),
    ("4.3", "ceiling", "eta", "steady-for-ceiling"),
    ("4.4", "wait", "19", "rounded-down"),
    ("4.5", "rmsprop", "26.7", "only-gradient-scaled"),
    ("4.6", "outside", "0.001", "eps-inside"),
    ("4.6", "inside", "0.0990", "eps-outside"),
    ("5.9", "ratio", "3.16", "first-ratio"),
    ("5.10", "penalty", "0.014", "decay-for-l2"),
    ("5.10", "adamw", "0.01", "l2-for-decay"),
    ("5.11", "steep", "-2.6", "stale-gradient"),
]


def givens(variant):
    return SimpleNamespace(**{name: float(value) for name, value in variant.given.items()})


@pytest.mark.parametrize("n", VARIANTS)
@pytest.mark.parametrize(("exercise", "part"), NUMBERS)
def test_number_agrees_with_float_arithmetic(pack, exercise, part, n):
    variant = pack.variant(exercise, n)
    expected = NUMBERS[exercise, part](givens(variant))
    assert float(variant.value(part).value) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("n", VARIANTS)
@pytest.mark.parametrize(("exercise", "part"), FORMULAS)
def test_formula_is_told_from_a_wrong_one(pack, exercise, part, n):
    variant = pack.variant(exercise, n)
    verdicts = [mark(variant, part, text).verdict for text in FORMULAS[exercise, part]]
    assert verdicts == ["correct", "incorrect"]


@pytest.mark.parametrize("n", VARIANTS)
@pytest.mark.parametrize(("exercise", "part"), CHOICES)
def test_only_the_right_option_is_correct(pack, exercise, part, n):
    variant = pack.variant(exercise, n)
    words = CHOICES[exercise, part]
    words = words(givens(variant)) if callable(words) else words
    options = ask(variant, part).items
    expected = ["correct" if words in o else "incorrect" for o in options]
    letters = ascii_uppercase[: len(options)]
    assert expected.count("correct") == 1
    assert [mark(variant, part, letter).verdict for letter in letters] == expected


@pytest.mark.parametrize(("exercise", "part", "text", "slip"), SLIPS)
def test_slip_is_named(pack, exercise, part, text, slip):
    result = mark(pack.variant(exercise, 0), part, text)
    assert result.verdict == "incorrect"
    assert slip in result.slips


@pytest.mark.parametrize("n", VARIANTS)
def test_rmsprop_moves_both_coordinates_of_the_valley_alike(pack, n):
    x = givens(pack.variant("5.11", n))
    assert rmsprop_in_bowl(x.s, x.a, x) == pytest.approx(rmsprop_in_bowl(x.s, x.b, x))


@pytest.mark.parametrize("exercise", sorted({exercise for exercise, _ in NUMBERS}))
def test_every_part_is_in_a_table(pack, exercise):
    tabled = {part for each, part in (*NUMBERS, *FORMULAS, *CHOICES) if each == exercise}
    assert tabled == set(pack.variant(exercise, 0).exercise.parts)
