import pytest

from tutor.course.namespace import Namespace
from tutor.course.schema import Declarations, DeclaredRun
from tutor.engine.derive import Deriver
from tutor.errors import BrokenFile, ContentError
from tutor.maths.printer import plain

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


@pytest.mark.parametrize(
    ("declared", "answer", "value"),
    [
        ("", "solve(x^3 = -8, x)", -2),
        ("given: {b: -8}", "solve(x^3 = b, x)", -2),
        ("given: {b: 8}", "solve(x^3 = -b, x)", -2),
        ("", "limit(0.5^t/(0.5^t + 0.4^t))", 1),
        ("given: {a: 3}", "limit(a/ln(t))", 0),
        ("given: {a: 3}", "limit(a + a/ln(t))", 3),
        ("loss: x^4\nvariables: x", "hessian(2) + gradient(1) + loss(1)", 53),
        ("", "eigenvalues([[2, 1, 0], [1, 2, 0], [0, 0, 7]])[2]", 3),
    ],
)
def test_what_has_a_plain_value_is_derived(make_pack, declared, answer, value):
    exercise = f"title: T\nquestion: Q\n{declared}\nparts: {{p: {{ask: A, answer: '{answer}'}}}}"
    assert float(make_pack({"x.yaml": exercise}).variant("x").value("p").value) == pytest.approx(
        value
    )


@pytest.mark.parametrize("steps", [8, 30])
def test_a_short_run_down_a_loss_is_computed(make_pack, steps):
    exercise = f"""
        title: T
        question: Q
        rule: momentum
        gradients: a*theta_{{t-1}}
        given: {{eta: 0.1, mu: 0.9, a: 3, theta_0: 2}}
        parts:
          p: {{ask: A, answer: theta_{steps}}}
    """
    theta, m = 2, 0
    for _ in range(steps):
        m = 0.9 * m + 3 * theta
        theta -= 0.1 * m
    assert float(make_pack({"x.yaml": exercise}).variant("x").value("p").value) == pytest.approx(
        theta
    )


@pytest.mark.parametrize(
    ("answer", "value"),
    [
        ("A.eta", 3),  # the run's own given
        ("B.eta", 2),  # the file's given
        ("eta", 2),
        ("B.mu", 0.25),  # a `let`
        ("A.rho", 0.9),  # the rule's default
        ("rho", 0.9),  # of the only run that has it
        ("A.E_0", 0),
        ("B.step_2", 12.5),
    ],
)
def test_both_calculators_look_a_name_up_alike(make_pack, answer, value):
    exercise = f"""
        title: T
        question: Q
        runs:
          A: {{rule: rmsprop, gradients: 1, given: {{eta: 3}}}}
          B: {{rule: momentum, gradients: c}}
        given: {{eta: 2, c: 5}}
        let: {{mu: 1/4}}
        parts:
          p: {{ask: A, answer: {answer}}}
    """
    variant = make_pack({"x.yaml": exercise}).variant("x")
    assert float(variant.value("p").value) == value
    assert float(variant.valuation()(variant.answer("p"))) == value


def test_a_prefix_is_refused_on_a_name_that_is_no_constant_of_the_rule(pack):
    runs = {"A": DeclaredRun(rule="sgd", gradients=("c",))}
    namespace = Namespace(Declarations(runs=runs, given={"c": "2"}), pack.library)
    with pytest.raises(ContentError, match='no constant "c"'):
        Deriver(namespace).derive(namespace.parse("A.c"))


@pytest.mark.parametrize("gradients", ["3", "[3, 5, 7]"])
@pytest.mark.parametrize("back", [1, 2])
def test_both_calculators_find_no_gradient_before_step_1(make_pack, gradients, back):
    rule = f"steps:\n  m_t: m_{{t-1}}/2 + g_{{t-{back}}}\n  step_t: 2*g_t - g_{{t-{back}}}"
    answers = ["step_1", "step_2", "m_1", "m_3", "m_30", "sum(step_k, k, 1, 60)", "limit(step_t)"]
    parts = "".join(f"\n  p{n}: {{ask: A, answer: '{text}'}}" for n, text in enumerate(answers))
    exercise = f"title: T\nquestion: Q\nrule: late\ngradients: {gradients}\nparts:{parts}"
    variant = make_pack({"rules/late.yaml": rule, "x.yaml": exercise}).variant("x")
    assert variant.value("p0").value == 6
    for part in variant.exercise.parts:
        run = variant.valuation()(variant.answer(part))
        assert float(variant.value(part).value) == pytest.approx(float(run), rel=1e-13)


def test_a_formula_in_t_finds_no_gradient_before_step_1(make_pack):
    exercise = """
        title: T
        question: Q
        rule: late
        gradients: c
        symbols: {c: positive, t: count}
        parts:
          p: {ask: A, answer: step_t, in_terms_of: [c, t]}
    """
    rule = "steps:\n  step_t: 2*g_t - g_{t-1}"
    variant = make_pack({"rules/late.yaml": rule, "x.yaml": exercise}).variant("x")
    for point in variant.points():
        assert point(variant.reference("p")) == point(variant.answer("p"))


@pytest.mark.parametrize("declared", ["given: {a: 2}", "symbols: {a: real}"])
def test_a_let_may_not_have_the_name_of_a_given_or_a_symbol(make_pack, declared):
    parts = "parts: {p: {ask: A, answer: a}}"
    exercise = f"title: T\nquestion: Q\n{declared}\nlet: {{a: 3}}\n{parts}"
    with pytest.raises(BrokenFile, match="already a given or a symbol"):
        make_pack({"x.yaml": exercise}).variant("x")
