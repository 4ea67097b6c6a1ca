from decimal import Decimal

import pytest
import sympy

from tutor import calc, check, run
from tutor.engine.algebra import exact, to_sympy, to_tree
from tutor.errors import NotationError
from tutor.maths.environment import Budget, Environment
from tutor.maths.evaluate import Constants, evaluate
from tutor.maths.functions import SCALAR_FUNCTIONS, TABLE
from tutor.maths.parser import parse
from tutor.maths.printer import latex, plain, unicode
from tutor.maths.slopes import slope
from tutor.maths.tree import Call, Name
from tutor.maths.vocabulary import Vocabulary, open_vocabulary

POINTS = [("0.7", "1.9"), ("2.3", "0.4"), ("-1.6", "0.7"), ("5.2", "-1.5")]
SYMBOLS = {Name(letter): sympy.Symbol(letter, real=True) for letter in "xy"}
each_function = pytest.mark.parametrize("function", SCALAR_FUNCTIONS.values(), ids=SCALAR_FUNCTIONS)


def call_of(function):
    return Call(function.name, tuple(SYMBOLS)[: min(function.arguments[1], 2)])


def value_at(tree, x, y):
    return evaluate(tree, Environment({"x": Decimal(x), "y": Decimal(y)}))


def points_of(function):
    return POINTS[:2] if function.name in ("sqrt", "ln") else POINTS


def value(text):
    return evaluate(parse(text, Vocabulary()), Constants())


@each_function
def test_the_decimal_float_and_sympy_forms_agree(function):
    call = call_of(function)
    expression = to_sympy(call, SYMBOLS.get)
    for point in points_of(function):
        ours = value_at(call, *point)
        floats = map(float, point[: len(call.arguments)])
        assert function.on_floats(*floats) == pytest.approx(float(ours), rel=1e-13)
        values = dict(zip(SYMBOLS.values(), map(exact, map(Decimal, point)), strict=True))
        assert abs(sympy.N(expression.subs(values), 60) - exact(ours)) < 1e-45
        assert value_at(to_tree(expression), *point) == ours


@each_function
def test_the_slope_is_that_of_the_values(function):
    call, nudge = call_of(function), Decimal("1e-15")
    for point in points_of(function):
        x, y = map(Decimal, point)
        for variable, (dx, dy) in zip(SYMBOLS, [(nudge, 0), (0, nudge)], strict=True):
            rise = value_at(call, x + dx, y + dy) - value_at(call, x - dx, y - dy)
            ours = value_at(slope(call, variable, Budget()), x, y)
            assert float(ours) == pytest.approx(float(rise / (2 * nudge)), rel=1e-12)


@each_function
@pytest.mark.parametrize("style", [plain, unicode, latex])
def test_what_is_printed_parses_back(function, style):
    assert parse(style(call_of(function)), Vocabulary("xy")) == call_of(function)


def test_each_entry_has_its_own_spellings_and_one_sympy_form():
    spellings = [word for function in TABLE for word in (function.name, *function.aliases)]
    assert len(spellings) == len(set(spellings))
    assert all(bool(each.sympy) != bool(each.formula) for each in SCALAR_FUNCTIONS.values())


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("sigmoid", ["-1000"], "5.0759588975494567653e-435"), ("sigmoid", ["1e30"], "1"),
        ("sigmoid", ["-1e30"], "0"), ("tanh", ["1e6"], "1"), ("tanh", ["-1e300"], "-1"),
        ("tanh", ["1e-20"], "1e-20"), ("tanh", ["1e-200"], "1e-200"), ("tanh", ["0"], "0"),
        ("mod", ["0.3", "0.1"], "0"), ("mod", ["-7", "3"], "2"), ("mod", ["7", "-3"], "-2"),
        ("mod", ["1e20", "7"], "2"), ("relu", ["-1e300"], "0"),
    ],
)  # fmt: skip
def test_extreme_arguments_lose_nothing(name, arguments, expected):
    ours, expected = value(f"{name}({', '.join(arguments)})"), Decimal(expected)
    assert abs(ours - expected) <= abs(expected) / 10**19
    assert SCALAR_FUNCTIONS[name].on_floats(*map(float, arguments)) == float(expected)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("sum([1,2,3])", "6"), ("np.sum([[1, 2], [3, 4]])/2", "5"), ("mod(7,3)", "1"),
        ("mod(1, 1/3)", "0"), ("sum(relu([-1, 2, 3])^2)", "13"), ("ReLU(2)", "2"),
        (r"\tanh 0", "0"), ("tanh^2(0)", "0"), ("sum([k for k in range(4)])", "6"),
    ],
)  # fmt: skip
def test_calc_knows_the_functions(text, same):
    assert calc(text).value == calc(same).value


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("foo(1)", "I know sqrt, .*mod, .*tanh, sigmoid, relu, .*sum"),
        ("mod(1)", "takes 2 arguments"),
        ("mod(1, 0)", "divides by zero"),
        ("mod(1e60, 7)", "too large"),
        ("sum(3)", "both limits"),
    ],
)
def test_a_bad_call_is_explained(text, says):
    with pytest.raises(NotationError, match=says):
        value(text)


@pytest.mark.parametrize(
    ("text", "read_as"),
    [("sigmoid(1 - sigmoid)", "sigmoid*(1 - sigmoid)"), ("2 mod", "2*mod"),
     ("relu_out + relu(1)", "relu_out + relu(1)"), ("tanh[t]", "tanh_{t}"),
     ("floor(floor)", "floor(floor)")],
)  # fmt: skip
def test_a_name_of_the_packs_own_is_not_taken_for_a_function(text, read_as):
    names = Vocabulary(["sigmoid", "mod", "relu_out", "floor", "t"], ["tanh"])
    assert plain(parse(text, names)) == read_as


def test_where_no_names_are_declared_a_word_without_an_argument_is_a_name():
    text = "mod^2 + tanh x"
    assert plain(parse(text, open_vocabulary(text))) == "mod^2 + tanh(x)"


@pytest.mark.parametrize(
    ("rule", "loss", "theta"),
    [
        ("step_t = 0.5*g_t", "relu(x)^2 + sum([x, mod(x, 3)])", -1),
        ("step_t = sigmoid(-1000*g_t) + tanh(1e6*g_t) + mod(t, 2) + relu(-g_t)", "x^2", 0),
        ("mod_t = mod_{t-1} + g_t; step_t = mod_t/4", "x^2", 1),
    ],
)
def test_losses_and_typed_rules_use_the_functions(pack, rule, loss, theta):
    (done,) = run(rule, loss=loss, start=[2], steps=1, pack=pack).runs
    assert done.steps[-1].theta == pytest.approx(theta)


EXERCISE = """
    id: "1"
    title: Trial
    question: Work it out.
    {declared}
    parts:
      a: {{ask: What is it, answer: "{answer}"{terms}}}
"""
SYMBOL = "symbols: {z: real}"
VECTORS = 'given: {z: "[1, 2, 4]", A: "[[1, 2], [3, 4]]", n: 3}'
LOSS = 'given: {z: "[1, 2, 4]"}\n    variables: [x]\n    loss: '


def one_part_pack(make_pack, declared, answer):
    terms = ", in_terms_of: [z]" if declared == SYMBOL else ""
    return make_pack({"1.yaml": EXERCISE.format(declared=declared, answer=answer, terms=terms)})


@pytest.mark.parametrize(
    ("declared", "answer", "typed"),
    [
        ("given: {z: 2}", "sigmoid(-1e6*z) + tanh(z) + relu(-z) + mod(7, z)", "1.964"),
        (SYMBOL, "sigmoid(z)", "(1 + tanh(z/2))/2"),
        (SYMBOL, "relu(z)", "(z + abs(z))/2"),
        ("given: {p: 0.9}\n    symbols: {t: count}", "limit(p*sigmoid(t))", "0.9"),
        ("given: {p: 0.9}", "solve(sigmoid(z) = p, z)", "ln(9)"),
        ("given: {mod: 3, sigmoid: 0.25}", "mod*sigmoid(1 - sigmoid)", "0.5625"),
        (LOSS + "relu(x)^3 + sigmoid(x - 2) + mod(x, 3)", "gradient(2) + hessian(2)", "25.25"),
        (LOSS + "sum((x - z[k])^2, k, 1, 3)", "gradient(0)", "-14"),
        (VECTORS, "sum(exp(z[k]), k, 1, 3)", "e + e^2 + e^4"),
        (VECTORS, "sum(z) + sum(A)", "17"),
    ],
)
def test_a_pack_derives_the_right_key(make_pack, declared, answer, typed):
    pack = one_part_pack(make_pack, declared, answer)
    assert check("1", typed, pack=pack).parts[0].verdict == "correct"
