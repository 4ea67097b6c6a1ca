import pytest

from tutor import calc
from tutor.errors import CannotTell
from tutor.marking.proofs.testing import Tester as LinkTester

TRUE = [
    "max(x, 50000) >= 50000", "max(x, 500) + min(x, 500) = x + 500", "exp(x) >= 1 + x",
    "ln(x) <= x - 1", "x^2 + 2500 >= 100x", "|x + y| <= |x| + |y|", "exp(-x) > 0",
    "(x + 1000)^2 = x^2 + 2000x + 10^6", "x^2 + y^2 >= 2xy", "sqrt(x^2 + 1e-8) > |x|",
    "sum(1/k^2, k, 1, n) < 3", "floor(x) <= x", "ceil(x/300) >= x/300", "sigmoid(3x) > 0",
    "ln(1 + x) <= x", "x/(x^2 + 9) <= 1/6", "sin(3x) <= 1", "sqrt(x^2 + 9) >= 3",
    "mod(x, 7) < 7", "relu(x - 5) >= 0", "|1000x| = 1000|x|", "sum(k, k, 1, n) <= 3n^2",
]  # fmt: skip
FALSE = [
    "max(x, 50000) = 50000", "min(x, 1e12) = x", "x < 10^7", "max(x, -10^6) = x", "x^2 < 1e30",
    "min(x, -y) < 50000", "max(x*y, 1e12) = 1e12", "|x - 7| > 0", "max(x, 50000.4) = 50000",
    "floor(x^2/1e12) = 0", "g_1 - g_2 < 1e6", "sum(1, k, 1, n) < 400", "exp(x) < 1e40",
    "exp(-x/100) < 1e30",
]  # fmt: skip
OUT_OF_REACH = [
    "ln(x) < 100", "max(ln(x), 90) = 90", "sum(1/k, k, 1, n) < 20", "sum(1, k, 1, n) < 10^6",
    "|x|^0.001 < 3", "ln(x) > -100", "sum(sum(1, j, 1, k), k, 1, n) < 10^6",
]  # fmt: skip


@pytest.mark.parametrize("text", TRUE + FALSE)
def test_calc_tries_a_claim_around_its_constants_and_beyond(text):
    assert calc(text).holds is (text in TRUE)


@pytest.mark.parametrize("text", OUT_OF_REACH)
def test_calc_does_not_confirm_what_it_cannot_reach(text):
    with pytest.raises(CannotTell, match="I cannot tell"):
        calc(text)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("1 - rho^min(t, 300)", "incorrect"),
        ("1 - rho^min(t, 10^12)", "incorrect"),
        ("1 - rho^mod(t, 5000)", "incorrect"),
        ("1 - max(rho^t, 1e-40)", "unreadable"),
        ("1 - rho^min(t, 10^30)", "unreadable"),
        ("1 - rho^max(t, 1)", "correct"),
        ("1 - rho^max(t, 0.5)", "correct"),
        ("min(1 - rho^t, 300)", "correct"),
        ("(1000 - 1000*rho^t)/1000", "correct"),
    ],
)
def test_a_formula_that_parts_from_the_answer_late_is_not_correct(told, text, verdict):
    assert told("3.20", "total", text).verdict == verdict


@pytest.mark.parametrize(
    ("exercise", "text", "found"),
    [
        ("5.2", "G_t >= t*g_1^2/5000", "false"),
        ("5.2", "G_t >= 0.0001*sqrt(t)*g_1^2", "false"),
        ("5.2", "G_t >= t*g_1^2/90/90/90/90/90", "false"),
        ("5.2", "rate_t <= 1000*eta/(abs(g_1)*sqrt(t))", "false"),
        ("5.2", "G_t >= ln(t)*g_1^2/50", "unknown"),
        ("5.2", "G_t >= t^0.001*g_1^2/2", "unknown"),
        ("5.2", "G_t >= t*g_1^2/1e60", "unknown"),
        ("5.2", "sum(g_k^2, k, 1, t) >= t*g_1^2/50000", "unknown"),
        ("5.2", "G_t >= g_1^2/5000", "true"),
        ("5.2", "sum(g_k^2, k, 1, t) >= g_1^2/3", "true"),
        ("5.2", "rate_t <= 3*eta/abs(g_1)", "true"),
        ("3.20", "A_t <= 3", "true"),
        ("3.20", "A_t >= (1 - rho)/3", "true"),
        ("3.20", "A_t >= t*(1 - rho)/5000", "false"),
    ],
)
def test_a_bound_that_fails_only_late_is_not_true(pack, exercise, text, found):
    variant = pack.variant(exercise)
    link = variant.namespace.chain(text)
    try:
        failure = LinkTester(variant, link.sides[0]).check(link).failure
    except CannotTell:
        assert found == "unknown"
    else:
        assert found == ("false" if failure else "true")
