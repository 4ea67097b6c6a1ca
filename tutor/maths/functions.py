"""The table of every function that a formula may call.

To add a function, add one entry to `TABLE`. The parser, the decimal and float evaluators, the
slopes, SymPy, the printers and the messages that list functions all read it from there.
"""

import math
from collections.abc import Callable
from decimal import Decimal
from functools import partial

from msgspec import Struct

from tutor.maths import decimals, vectors
from tutor.maths.tree import (
    ONE,
    Add,
    Call,
    Multiply,
    Negate,
    Node,
    Power,
    Vector,
    difference,
    quotient,
    whole,
)

ZERO, TWO = whole(0), whole(2)
MANY = 99  # arguments
SLOW = 200  # the operations that a logarithm or an exponential counts as, in a budget of work

# Before a bracket, these are functions even where a pack has a name of the same spelling. Every
# other function gives way to such a name, so a new entry never changes what a pack means.
RESERVED = frozenset({
    "sqrt", "abs", "exp", "ln", "log", "min", "max", "sign", "ceil", "floor", "sin", "cos", "pow",
    "square", "float", "clip", "norm", "dot", "outer", "transpose", "diag", "eigenvalues", "inv",
    "sqrtm", "sum", "limit", "solve", "loss", "gradient", "hessian",
})  # fmt: skip


class MathFunction(Struct, frozen=True):
    r"""How a function is typed and printed.

    `latex` and `unicode` are either what stands before the bracket, such as `\tanh`, or a pattern
    with `#` for the arguments, such as `\sqrt{#}`. If they are empty, the name is printed.
    """

    name: str
    aliases: tuple[str, ...] = ()
    arguments: tuple[int, int] = (1, 1)  # the fewest and the most
    latex: str = ""
    unicode: str = ""
    needs_vectors: bool = False  # it is a function only where there are vectors
    for_author: bool = False  # learners cannot call it
    is_listed: bool = True  # in the message about an unknown function
    is_often_a_name: bool = False  # so it is a function only before its argument


class ScalarFunction(MathFunction, frozen=True, kw_only=True):
    """A function of numbers, which acts on a vector entry by entry.

    `slopes` takes the arguments' trees and returns the derivative with respect to each of them.
    Give either `sympy`, which is the function's name there, or a `formula` in other functions.
    """

    on_decimals: Callable[..., Decimal]
    on_floats: Callable[..., float]
    slopes: Callable[..., list[Node]]
    sympy: str = ""
    formula: Callable[..., Node] | None = None
    numpy: str = ""  # its name in NumPy, if that differs and there is no formula
    cost: int = 2  # in operations
    has_corners: bool = False  # or jumps, so that marking must try it at the edges of a domain


class Shorthand(MathFunction, frozen=True, kw_only=True):
    """A function that the parser replaces at once with the tree that `meaning` returns."""

    meaning: Callable[..., Node]


class VectorFunction(MathFunction, frozen=True, kw_only=True):
    """A function of whole vectors, which `expand` writes out as formulas in their entries."""

    expand: Callable[..., Node]


def _call(function: str, *arguments: Node) -> Call:
    """Return the tree of `function(*arguments)`."""
    return Call(function, arguments)


def _log(value: Node, base: Node | None = None) -> Node:
    """Return the tree of a logarithm, which is the natural one if there is no base."""
    return quotient(_call("ln", value), _call("ln", base)) if base else _call("ln", value)


def _slopes_of_max(first: Node, second: Node) -> list[Node]:
    """Return formulas that are 1 for the larger argument, 0 for the other, and 1/2 at a tie."""
    share = quotient(Add((ONE, _call("sign", difference(first, second)))), TWO)
    return [share, difference(ONE, share)]


def _slopes_of_min(first: Node, second: Node) -> list[Node]:
    """Return formulas that are 1 for the smaller argument, 0 for the other, and 1/2 at a tie."""
    return _slopes_of_max(second, first)


def _without_noise(value: float) -> float:
    """Return `value` rounded to 15 digits, without which floor(0.29*100) would be 28."""
    return float(f"{value:.15g}")


def _float_sigmoid(value: float) -> float:
    """Return 1/(1 + exp(-value)), without overflow however large the value is."""
    small = math.exp(-abs(value))
    return (1.0 if value >= 0 else small) / (1 + small)


def _float_mod(value: float, divisor: float) -> float:
    """Return `value % divisor`, or 0 where only rounding keeps it from 0, as in mod(0.3, 0.1)."""
    are_whole = value % 1 == 0 and divisor % 1 == 0
    if not are_whole and _without_noise(value / divisor).is_integer():
        return 0.0
    return value % divisor


TABLE: tuple[MathFunction, ...] = (
    ScalarFunction(
        "sqrt",
        on_decimals=decimals.root,
        on_floats=math.sqrt,
        slopes=lambda x: [quotient(ONE, Multiply((TWO, _call("sqrt", x))))],
        sympy="sqrt",
        latex=r"\sqrt{#}",
        cost=25,
    ),
    ScalarFunction(
        "abs",
        aliases=("fabs", "absolute"),
        on_decimals=abs,
        on_floats=abs,
        slopes=lambda x: [_call("sign", x)],
        sympy="Abs",
        latex=r"\left|#\right|",
        has_corners=True,
    ),
    ScalarFunction(
        "exp",
        on_decimals=lambda x: (+x).exp(),
        on_floats=math.exp,
        slopes=lambda x: [_call("exp", x)],
        sympy="exp",
        cost=SLOW,
    ),
    ScalarFunction(
        "ln",
        on_decimals=decimals.logarithm,
        on_floats=math.log,
        slopes=lambda x: [quotient(ONE, x)],
        sympy="log",
        numpy="log",
        cost=SLOW,
    ),
    ScalarFunction(
        "min",
        aliases=("minimum",),
        arguments=(1, MANY),
        on_decimals=min,
        on_floats=min,
        slopes=_slopes_of_min,
        sympy="Min",
        numpy="minimum",
        has_corners=True,
    ),
    ScalarFunction(
        "max",
        aliases=("maximum",),
        arguments=(1, MANY),
        on_decimals=max,
        on_floats=max,
        slopes=_slopes_of_max,
        sympy="Max",
        numpy="maximum",
        has_corners=True,
    ),
    ScalarFunction(
        "sign",
        aliases=("sgn",),
        on_decimals=lambda x: x.compare(0),
        on_floats=lambda x: math.copysign(1.0, x) if x else 0.0,
        slopes=lambda _: [ZERO],
        sympy="sign",
        has_corners=True,
    ),
    ScalarFunction(
        "ceil",
        on_decimals=decimals.ceiling,
        on_floats=lambda x: math.ceil(_without_noise(x)),
        slopes=lambda _: [ZERO],
        sympy="ceiling",
        has_corners=True,
    ),
    ScalarFunction(
        "floor",
        on_decimals=decimals.floor,
        on_floats=lambda x: math.floor(_without_noise(x)),
        slopes=lambda _: [ZERO],
        sympy="floor",
        has_corners=True,
    ),
    ScalarFunction(
        "mod",
        arguments=(2, 2),
        on_decimals=decimals.mod,
        on_floats=_float_mod,
        slopes=lambda a, b: [ONE, Negate(_call("floor", quotient(a, b)))],
        formula=lambda a, b: difference(a, Multiply((b, _call("floor", quotient(a, b))))),
        has_corners=True,
    ),
    ScalarFunction(
        "sin",
        on_decimals=partial(decimals.trigonometric, "sin"),
        on_floats=math.sin,
        slopes=lambda x: [_call("cos", x)],
        sympy="sin",
        cost=SLOW,
    ),
    ScalarFunction(
        "cos",
        on_decimals=partial(decimals.trigonometric, "cos"),
        on_floats=math.cos,
        slopes=lambda x: [Negate(_call("sin", x))],
        sympy="cos",
        cost=SLOW,
    ),
    ScalarFunction(
        "tanh",
        on_decimals=decimals.tanh,
        on_floats=math.tanh,
        slopes=lambda x: [difference(ONE, Power(_call("tanh", x), TWO))],
        sympy="tanh",
        latex=r"\tanh",
        cost=SLOW,
    ),
    ScalarFunction(
        "sigmoid",
        on_decimals=decimals.sigmoid,
        on_floats=_float_sigmoid,
        # Unlike 1 - sigmoid(x), sigmoid(-x) keeps its digits when x is large.
        slopes=lambda x: [Multiply((_call("sigmoid", x), _call("sigmoid", Negate(x))))],
        formula=lambda x: quotient(ONE, Add((ONE, _call("exp", Negate(x))))),
        cost=SLOW,
    ),
    ScalarFunction(
        "relu",
        on_decimals=lambda x: max(x, decimals.ZERO),
        on_floats=lambda x: max(x, 0.0),
        slopes=lambda x: [_call("relu", _call("sign", x))],  # 0 at the corner
        formula=lambda x: _call("max", x, ZERO),
        has_corners=True,
    ),
    Shorthand("log", arguments=(1, 2), meaning=_log),
    Shorthand("pow", aliases=("power",), arguments=(2, 2), meaning=Power),
    Shorthand("square", meaning=lambda x: Power(x, TWO)),
    Shorthand("float", aliases=("tensor", "array"), meaning=lambda x: x, is_listed=False),
    Shorthand(
        "clip",
        aliases=("clamp",),
        arguments=(3, 3),
        meaning=lambda x, low, high: _call("min", _call("max", x, low), high),
        needs_vectors=True,
    ),
    VectorFunction("sum", expand=vectors.total),  # given a counter and limits, it is a `Sum`
    VectorFunction(
        "norm",
        aliases=("hypot",),
        arguments=(1, MANY),
        expand=vectors.norm,
        latex=r"\left\|#\right\|",
        unicode="‖#‖",
    ),
    VectorFunction(
        "dot", aliases=("matmul", "inner"), arguments=(2, 2), expand=vectors.dot, needs_vectors=True
    ),
    VectorFunction("outer", arguments=(2, 2), expand=vectors.outer, needs_vectors=True),
    VectorFunction("transpose", expand=vectors.transpose, needs_vectors=True),
    VectorFunction("diag", arguments=(1, MANY), expand=vectors.diagonal, needs_vectors=True),
    VectorFunction(
        "eigenvalues",
        aliases=("eigvals", "eigvalsh", "eig"),
        expand=vectors.eigenvalues,
        needs_vectors=True,
    ),
    VectorFunction("inv", aliases=("inverse",), expand=vectors.inverse, needs_vectors=True),
    VectorFunction("sqrtm", expand=vectors.matrix_root, needs_vectors=True),
    VectorFunction(
        "trace", aliases=("tr",), expand=vectors.trace, needs_vectors=True, is_often_a_name=True
    ),
    VectorFunction("det", expand=vectors.determinant, needs_vectors=True, is_often_a_name=True),
    # These two have a syntax of their own, in `calls.py`.
    MathFunction("limit", aliases=("lim",), is_listed=False),
    MathFunction("solve", is_listed=False),
    # These three get their meaning from the exercise's loss.
    MathFunction("loss", latex="L", unicode="L", needs_vectors=True, for_author=True),
    MathFunction("gradient", latex=r"\nabla L", unicode="∇L", needs_vectors=True, for_author=True),
    MathFunction(
        "hessian", latex=r"\nabla^{2} L", unicode="∇²L", needs_vectors=True, for_author=True
    ),
)

FUNCTIONS = {function.name: function for function in TABLE}
SCALAR_FUNCTIONS = {each.name: each for each in TABLE if isinstance(each, ScalarFunction)}


def function_spellings(has_vectors: bool = False, for_author: bool = False) -> dict[str, str]:
    """Return {spelling: name} for the functions that may be called, as in {"sgn": "sign"}."""
    return {
        spelling: function.name
        for function in TABLE
        if (has_vectors or not function.needs_vectors) and (for_author or not function.for_author)
        for spelling in (function.name, *function.aliases)
    }


def applied(name: str, arguments: list[Node]) -> Node:
    """Return the tree of a call of the named function, with any shorthand written out.

    Several arguments of norm or diag become one vector: `norm(3, 4)` is `norm([3, 4])`.
    """
    function = FUNCTIONS[name]
    if isinstance(function, Shorthand):
        return function.meaning(*arguments)
    takes_loose_entries = isinstance(function, VectorFunction) and function.arguments[1] == MANY
    if takes_loose_entries and len(arguments) > 1:  # norm(3, 4) is norm([3, 4])
        return _call(name, Vector(tuple(arguments)))
    return _call(name, *arguments)
