from decimal import Decimal

import pytest
import sympy

from tutor.lab.losses import NAMED, read_formula
from tutor.maths.environment import Budget, Environment
from tutor.maths.evaluate import evaluate
from tutor.maths.slopes import slope
from tutor.maths.tree import Name

LOSSES = [
    *(formula for formula, _ in NAMED.values()),
    "x/(y*x + 3)/y - 2/x",
    "x^y + 2^(x*y) + x^x + y^(-2) + x^0.5",
    "sqrt(x^2 + y^2)*exp(-x)*ln(y + x)",
    "abs(x - y)^3 + sin(x*y)*cos(x)^2",
    "max(x, y, 1)^2 - min(x^2, 2*y, 3)",
]


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("point", [("0.7", "1.9"), ("2.3", "0.4"), ("0.2", "0.6")])
def test_slopes_agree_with_sympy(loss, point):
    symbols = {name: sympy.Symbol(name, real=True) for name in "xy"}
    expression = sympy.sympify(loss, symbols | {"max": sympy.Max, "min": sympy.Min})
    at = Environment(dict(zip("xy", map(Decimal, point), strict=True)))
    for name, symbol in symbols.items():
        ours = evaluate(slope(read_formula(loss), Name(name), Budget()), at)
        theirs = expression.diff(symbol).subs({symbols[n]: float(v) for n, v in at.bound.items()})
        assert float(ours) == pytest.approx(float(theirs), rel=1e-12)


@pytest.mark.parametrize(("text", "value"), [("sin(pi)", 0), ("cos(pi/3)", 0.5), ("sin(0)", 0)])
def test_sine_and_cosine(text, value):
    assert float(evaluate(read_formula(text), Environment())) == value
