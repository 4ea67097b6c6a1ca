from decimal import Decimal

import pytest

from tutor.errors import NotationError, PastLimit
from tutor.maths.environment import Environment
from tutor.maths.evaluate import evaluate
from tutor.maths.parser import parse
from tutor.maths.vocabulary import Vocabulary

NAMES = Vocabulary(["eta", "rho", "beta_2", "c", "t"], ["g", "G", "v_hat"], {"eta": ["lr"]})


class Values(Environment):
    def __init__(self):
        known = {"eta": "0.3", "rho": "0.8", "beta_2": "0.6", "c": "2", "t": "5"}
        super().__init__({name: Decimal(value) for name, value in known.items()})

    def value(self, name, index):
        return super().value(name, index) if index is None else Decimal(len(name.name) + index**2)


def value(text):
    return float(evaluate(parse(text, NAMES), Values()))


SPELLINGS = {
    "0.0303": [".0303", "3.03e-2", "3.03 e-2", "3.03E−02", "3.03×10⁻²", "3.03 x 10^-2", "0,0303",
               "3.03%", r"3.03\times10^{-2}", "0{,}0303", "np.float64(0.0303)", "０.０３０３"],
    "10000": ["10,000", "10_000", "10 000", r"10\,000", "**10000**", "1e4", "10{,}000"],
    "1/2": ["½", r"\frac12", r"\dfrac{1}{2}", "1÷2", "50 percent", "one/two"],
    "eta/(c*sqrt(t))": ["η/(c√t)", "eta*sqrt(1/t)/c", r"$\boxed{\frac{\eta}{c\,\sqrt{t}}}$",
                        "lr/(c*np.sqrt(t))", "𝜂/(𝑐√𝑡)", "eta/c*t**-0.5", "eta/(c sqrt t)"],
    "t*c^2": ["tc^2", "c²t", "c^2 t", "t·c²", "pow(c, 2)*t", "np.square(c)*t", "(t)(c)(c)",
              "c^2 + c^2 + ... + c^2", r"{t c \over 1} \odot c"],
    "1 - beta_2^t": ["1 − β₂ᵗ", r"1-\beta_{2}^{t}", "1-beta2**t", r"1-\beta^{t}_{2}"],
    "g_1^2": ["g1^2", "g[1]**2", "g(1)^2", "g_{1,i}^2", "g₁²", "g^2_1", "|g_1|^2", "g[1][i]^2"],
    "G_{t-1}": ["G[t-1]", "G(t-1)", "G_(t-1)", "Gₜ₋₁", "G_prev", "G_{i,t-1}"],
    "v_hat_t": [r"\hat{v}_t", "v̂ₜ", r"\hat v_t", r"\hat{v_t}", "vhat[t]"],
    "abs(abs(c) - abs(t))": ["||c| - |t||", r"\left|\lvert c\rvert-|t|\right|"],
    "abs(-c*abs(t - 9)*c)": [r"\left|-c\left|t-9\right|c\right|"],
    "ln(8)/ln(2)": ["log(8, 2)", "log2(8)", "log_2 8", r"\log_{2}(8)", "ln 8 / ln 2"],
    "sum(rho^(t-k)*g_k^2, k, 1, t)": [
        r"\sum_{k=1}^t \rho^{t-k} g_k^2", "Sum(rho**(t-k)*g(k)**2, (k, 1, t))",
        "sum(rho^(t-k) g_k^2, k=1..t)", "sum from k=1 to t of rho^(t-k) g_k^2",
        "sum([rho**(t-i)*g[i]**2 for i in range(1, t+1)])", "Σₖ₌₁ᵗ ρᵗ⁻ᵏgₖ²",
        "Σ(k=1..t) rho^(t-k) g_k^2", "sum(k=1..t, rho^(t-k) g_k^2)",
        r"\sum^{t-1}_{n=0} \rho^n g_{t-n}^2", "sum of rho^(t-k) g_k^2 for k=1 to t",
        "sum of (rho^(t-k))*g_k^2 for k = 1 to t",
        "g_t^2 + rho g_{t-1}^2 + ... + rho^(t-1) g_1^2", "rho^(t-1)*g_1^2 + … + g_t^2",
    ],
}  # fmt: skip


@pytest.mark.parametrize(
    ("plain", "typed"), [(plain, typed) for plain, forms in SPELLINGS.items() for typed in forms]
)
def test_every_spelling_has_the_plain_value(plain, typed):
    assert value(typed) == pytest.approx(value(plain), rel=1e-14)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-2^2", -4),
        ("2^3^2", 512),
        ("8/2/2", 2),
        ("1-2-3", -4),
        (r"0.1\sqrt(4)", 0.2),
        ("2^-1", 0.5),
    ],
)
def test_precedence_is_the_usual_one(text, expected):
    assert value(text) == expected


@pytest.mark.parametrize(
    ("text", "at", "says"),
    [
        ("eta/(c*sqrt(t)", 4, "never closed"),
        ("η/c√t", 3, "Add brackets"),
        ("1/2c", 3, "Add brackets"),
        ("√tc", 2, "Add brackets"),
        ("1/3×10^2", 3, "Add brackets"),
        ("1,895", 1, "1.895 or 1895"),
        ("10 squared", 3, '"squared"'),
        ("3 million", 2, '"million"'),
        ("1 00", 2, "operator is missing"),
        ("1½", 1, "added or multiplied"),
        ("3.03 e - 2", 5, "e-notation"),
        ("tan(1)", 0, 'function "tan"'),
        ("etaa", 0, 'Did you mean "eta"'),
        ("2*k", 2, '"k"'),
        ("sum(g_k^2)", 10, "both limits"),
        ("1 + 2 + ... + c", 8, "dots"),
        ("1 +", 3, "missing"),
        ("±1", 0, '"±"'),
        ("__import__('os')", 0, "did not expect"),
    ],
)
def test_what_is_unclear_is_refused_at_its_place(text, at, says):
    with pytest.raises(NotationError, match=says) as caught:
        parse(text, NAMES)
    assert caught.value.at == at


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1+" * 2000 + "1", "4,000 characters"),
        ("(" * 51 + "1" + ")" * 51, "50 levels"),
        ("-" * 60 + "1", "50 levels"),
        (r"\frac{" * 300 + "1" + "}{1}" * 300, "50 levels"),
        ("sum_{k=1}^1 " * 300 + "1", "50 levels"),
        ("9^9^9^9", "overflows"),
        ("1e99999999999999999999999", "1e9999"),
        ("sum(k, k, 1, 1000000000)", "limit on work"),
        ("sum(sum(ln(j+k), j, 1, 500), k, 1, 500)", "limit on work"),
    ],
)
def test_past_a_limit_the_limit_is_named(text, limit):
    with pytest.raises(PastLimit, match=limit):
        value(text)


def test_up_to_the_limits_all_is_well():
    assert value("1+" * 1999 + "1") == 2000
    assert value("1*" * 1999 + "1") == 1
    assert value("(" * 50 + "1" + ")" * 50) == 1
