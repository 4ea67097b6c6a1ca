import pytest

from tutor.kinds import mark
from tutor.marking.findings import Remark


@pytest.mark.parametrize(
    ("slip", "exercise", "part", "text"),
    [
        ("no-root", "4.1", "rate", "0.1/10.9"),
        ("no-eta", "2.16", "step", "[1, -1, -1]"),
        ("sign", "2.12", "g1", "[14, 6]"),
        ("sign", "2.14", "plain", "1.3"),
        ("factor-dropped", "4.11", "level", "0.08"),
        ("other-quantity", "2.1", "step1", "0.5/3"),
        ("not-rounded", "4.12", "sgd", "ln(10000)/ln(1.05)"),
        ("not-rounded", "4.4", "wait", "ln(((2/0.9)^2 - 4)/79.2)/ln(0.8)"),
        ("no-root", "C7", "frequent", "5e-5"),
        ("no-root", "3.1", "rate", "eta/(c*t)"),
        ("no-square", "4.1", "E", "1.9"),
        ("abs-for-square", "1.1", "recurrence", "G_{t-1} + |g_t|"),
        ("square-for-root", "2.1", "step2", "0.5*4/625"),
        ("squared-sum", "2.1", "G2", "49"),
        ("swapped-weights", "4.1", "E", "90.1"),
        ("swapped-weights", "3.3", "fade", "(1-rho)^n"),
        ("weight-dropped", "3.2", "steady", "c^2/(1-rho)"),
        ("no-history", "2.1", "G2", "16"),
        ("not-decayed", "C4", "E", "0.5"),
        ("first-average", "2.2", "E2", "4"),
        ("stale-accumulator", "C2", "step2", "-0.316"),
        ("stale-accumulator", "3.1", "rate", "eta/(c*sqrt(t-1))"),
        ("other-rule", "2.2", "E2", "8"),
        ("other-rule", "3.2", "rate", "eta/(c*sqrt(t))"),
        ("plain-sgd", "2.1", "step2", "2"),
        ("no-eta", "2.1", "step2", "0.8"),
        ("eta-in-accumulator", "2.1", "G2", "12.5"),
        ("times-root", "2.1", "step2", "10"),
        ("no-eps", "C5", "step1", "0/0"),
        ("no-correction", "4.2", "v_hat", "c^2*(1-beta_2^t)"),
        ("times-correction", "4.2", "v_hat", "c^2*(1-beta_2^t)^2"),
        ("fixed-correction", "4.2", "v_hat", "c^2*(1-beta_2^t)/(1-beta_2)"),
        ("other-quantity", "4.1", "rate", "0.303"),
        ("other-quantity", "4.1", "rate", "10.9"),
        ("root-of-accumulator", "2.1", "G2", "5"),
        ("off-by-one", "3.1", "G", "(t-1)*c^2"),
        ("sign", "C2", "step2", "0.229"),
        ("power-of-ten", "4.1", "rate", "0.00303"),
        ("no-absolute-value", "5.2", "bound", "eta/g_1"),
        ("last-for-total", "5.3", "rmsprop", "0.192"),
        ("first-step-for-limit", "C3", "rmsprop", "0.316"),
        ("step-t-for-limit", "3.2", "steady", "c^2*(1-rho^t)"),
        ("upside-down", "C7", "ratio", "0.01"),
        ("frozen-counter", "3.3", "unrolled", "(1-rho)*sum(rho^(t-k)*g_t^2, k, 1, t)"),
        ("reversed-weights", "3.3", "unrolled", "(1-rho)*sum(rho^k*g_k^2, k, 1, t)"),
        ("window-for-half-life", "3.3", "half_life", "10"),
    ],
)
def test_a_slip_is_named_and_explained(told, slip, exercise, part, text):
    result = told(exercise, part, text)
    assert result.verdict == "incorrect"
    assert slip in result.slips
    assert len(result.slips) <= 2
    assert result.feedback


def test_an_arbitrary_number_is_given_no_slip(pack):
    assert mark(pack.variant("4.1"), "rate", "0.777").slips == ()


def test_every_slip_is_drilled_by_an_exercise(pack):
    assert {slip.drill for slip in pack.library.slips.values()} <= {e.id for e in pack.exercises}


@pytest.mark.parametrize(
    ("exercise", "part", "text", "slips"),
    [
        ("3.2", "steady", "c^2*(1-rho^t)", ("step-t-for-limit",)),
        ("C8", "newest", "0.001", ("power-of-ten",)),
        ("2.1", "G1", "3^2 = 6 = 9", ("doubled",)),
    ],
)
def test_a_slip_that_could_not_have_been_made_is_not_named(pack, exercise, part, text, slips):
    assert mark(pack.variant(exercise), part, text).slips == slips


@pytest.mark.parametrize(
    ("exercise", "part", "text", "slips"),
    [
        ("2.5", "m2", "mu*4 + (1-mu)*2", ("averaged-momentum",)),
        ("2.2", "E1", "((1-rho)*g_1)^2", ("weight-squared",)),
        ("2.6", "v1", "1.6", ("beta-1-for-beta-2",)),
        ("5.10", "adamw", "eta", ("no-decay", "l2-for-decay")),
        ("3.1", "limit", "eta/c", ("other-rule",)),
        ("2.1", "G2", "3+4", ("no-square",)),
        ("2.1", "G2", "|3| + |4|", ("abs-for-square",)),
        ("2.1", "G2", "7", ("no-square", "abs-for-square")),
        ("4.1", "rate", "0.1*10/sqrt(0.9*1 + (1-0.9)*10^2)", ("other-quantity",)),
    ],
)
def test_the_working_tells_slips_of_one_value_apart(pack, exercise, part, text, slips):
    assert mark(pack.variant(exercise), part, text).slips == slips


@pytest.mark.parametrize(
    ("exercise", "part", "text"),
    [("2.8", "G2", "[25, 25]"), ("2.10", "square", "[1, 1]"), ("5.17", "S", "[[17,17],[17,17]]")],
)
def test_an_entry_that_is_repeated_is_no_swap(pack, exercise, part, text):
    marked = mark(pack.variant(exercise), part, text)
    assert marked.verdict == "incorrect"
    assert "coordinates-swapped" not in marked.slips


def test_a_rounded_value_is_told_to_be_exact(pack):
    assert mark(pack.variant("4.3"), "rho_max", "0.938").findings == (Remark.WAS_ROUNDED,)
    assert mark(pack.variant("4.3"), "rho_max", "0.931").findings == (Remark.NO_SLIP_FITS,)


@pytest.mark.parametrize(
    ("exercise", "part", "text", "lacks_digits"),
    [
        ("2.5", "theta3", "0.8", True),
        ("5.3", "rmsprop", "about 0.7", True),
        ("2.10", "step2", "[0.1, -0.005]", True),
        ("4.1", "rate", "0.04", False),
        ("4.1", "E", "10", False),
        ("2.1", "G2", "30", False),
    ],
)
def test_a_value_rounded_to_one_digit_is_told_so(told, exercise, part, text, lacks_digits):
    result = told(exercise, part, text)
    assert result.verdict == "incorrect"
    assert ("significant digits" in result.feedback and not result.slips) == lacks_digits
