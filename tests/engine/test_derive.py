import pytest

from tutor.course.errors import ContentError
from tutor.course.namespace import Namespace
from tutor.course.schema import Declarations
from tutor.engine.derive import Deriver
from tutor.notation.printer import plain

SYMBOLS = {"eta": "positive", "c": "positive", "rho": "fraction", "mu": "fraction", "t": "count"}


def derived(pack, rule, gradient, text):
    declarations = Declarations(
        rule=rule, gradients=(gradient,), symbols=SYMBOLS | {"theta_0": "real"}
    )
    namespace = Namespace(declarations, pack.library)
    return plain(Deriver(namespace).derive(namespace.parse(text)))


@pytest.mark.parametrize(
    ("rule", "gradient", "text", "formula"),
    [
        ("adagrad", "c", "rate_t", "eta/(c*sqrt(t))"),
        ("adagrad", "c", "limit(step_t)", "0"),
        ("adagrad", "sqrt(t)", "G_t", "t*(t + 1)/2"),
        ("rmsprop", "c", "E_t", "c^2*(1 - rho^t)"),
        ("momentum", "c", "limit(step_t)", "c*eta/(1 - mu)"),
        ("sgd", "c*theta_{t-1}", "theta_t", "theta_0*(1 - c*eta)^t"),
        ("sgd", "c", "sum(step_k, k, 1, t)", "c*eta*t"),
        ("sgd", "c", "solve(rho^n = 1/2, n)", "-ln(2)/ln(rho)"),
    ],
)
def test_closed_forms_limits_and_solutions_come_from_the_rule(pack, rule, gradient, text, formula):
    assert derived(pack, rule, gradient, text) == formula


def test_a_quantity_without_a_closed_form_says_so(pack):
    with pytest.raises(ContentError, match="no closed form"):
        derived(pack, "adagrad", "theta_{t-1}", "theta_t")
