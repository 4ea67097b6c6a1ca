import pytest

from tutor import calc
from tutor.errors import NotationError

TRUE = [
    "(a+b)^2 = a^2 + 2ab + b^2", "sqrt(x^2) = |x|", "sqrt(x)^2 = x", "ln(a*b) = ln(a) + log(b)",
    "(x^2-1)/(x-1) = x + 1", "sum(k, k, 1, n) = n(n+1)/2", "exp(x) + 1 - e^x = 1", "1/3 = 0.33",
    "x^2 >= 0", "min(a, b) + max(a, b) = a + b", "pi ≈ 3.14", "lr*2 = lr + lr", "2 x 3 = 6",
    "(1-r)*sum(r^k, k, 0, n-1) = 1 - r^n", "g_1 + g_2 = sum(g_k, k, 1, 2)",
]  # fmt: skip
FALSE = [
    "9 + 4 = 25", "sqrt(x^2) = x", "x^2 > 0", "1e-60 = 0", "1e-30 = 2e-30", "1/3 = 0.3", "a = b",
    "10^40 + 1 = 10^40", "2^x < 1000", "10^47 + 1 - 10^47 = 0",
    "100 + 1 = 100", "x + 1e-8 = x", "(a+b)^2 = a^2 + b^2", "1 = 1 = 2", "abs(x - 100) = 100 - x",
    "x < x", "1 < 1", "tanh(x) < tanh(x)", "tanh(x) > 1", "tanh(x)^2 > 0", "sigmoid(x) < 0.99",
    "exp(x) > 1 + x", "sqrt(2)^2 < 2", "2x ≈ x", "pi ≈ 4",
]  # fmt: skip


@pytest.mark.parametrize("text", TRUE + FALSE)
def test_sides_are_compared_where_both_are_defined(text):
    assert calc(text).holds is (text in TRUE)


def test_an_expression_has_a_value_unless_it_has_a_variable():
    assert float(calc("0.1/sqrt(10.9)").value) == pytest.approx(0.0302891266408)
    assert (calc("2x").value, calc("2x").holds) == (None, None)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("sqrt(-1)", "negative"),
        ("tan(0) = 1", "function"),
        ("limit((-1)^t)", "no finite"),
        ("9^9^9^9", "overflows"),
        ("1/0", "zero"),
        ("[1,2]*[1,2,3]", "a vector of 2 entries with a vector of 3"),
        ("10^45+1 = 10^45", "cannot tell"),
        ("x + 1e-40*x = x", "cannot tell"),
        ("tanh(x) < 1", "cannot tell"),
        ("1 - sigmoid(x) > 0", "cannot tell"),
        ("tanh(100) < 1", "cannot tell"),
        ("exp(1e-40) > 1", "cannot tell"),
        ("x + 1e-40 > x", "cannot tell"),
        ("1 - 1e-60 >= 1", "cannot tell"),
        ("tanh(100) >= 1", "cannot tell"),
        ("sigmoid(100) = 1", "cannot tell"),
        ("sqrt(x^2+1e-8) ≈ abs(x)", "close for some values"),
        ("sin(x) ≈ x", "close for some values"),
        ("g_{1,i} = g_{1,j}", "one coordinate"),
    ],
)
def test_what_has_no_value_gets_a_clear_message(text, says):
    with pytest.raises(NotationError, match=says):
        calc(text)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("10\u2007000", "10000"), ("1\u200a250\u200a000", "1250000"), ("0.125\u20095", "0.1255"),
        (r"0.125\,5", "0.1255"), ("1\u200b0\u20605", "105"), ("‒0.5", "-0.5"), ("25e–2", "0.25"),
        ("3 ﹣ 1", "2"), ("⌈6.2⌉", "7"), ("2⌊-6.2⌋", "-14"), (r"\lceil 7/2 \rceil", "4"),
        (r"\left\lfloor \frac{7}{2} \right\rfloor", "3"), ("⌈⌊2.5⌋/3⌉^2", "1"),
        ("7 // 2", "3"), ("-7 // 2", "-4"), ("3 * 5 // 2 * 2", "14"), ("1 + 9//2^2", "3"),
    ],
)  # fmt: skip
def test_pasted_spaces_dashes_and_rounding_brackets_are_read(text, value):
    assert calc(text).value == value


@pytest.mark.parametrize("text", ["⌊2.5⌉", "(2.5⌉", "7 / / 2"])
def test_rounding_that_is_unclear_is_refused(text):
    with pytest.raises(NotationError):
        calc(text)


@pytest.mark.parametrize("text", ["lr = 0.5; lr*sqrt(16)", "m = 3*2; v = 9; m/sqrt(v)", "50% of 4"])
def test_an_assignment_is_made_and_is_not_called_false(text):
    assert (calc(text).value, calc(text).holds) == ("2", None)
