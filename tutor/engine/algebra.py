"""Trees to SymPy and back, and closed forms for recurrences, sums, limits and matrices.

No text ever reaches SymPy's parsers.
"""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from math import isqrt
from typing import Any, ClassVar

import sympy

from tutor.errors import ContentError
from tutor.maths.functions import SCALAR_FUNCTIONS, ScalarFunction
from tutor.maths.tree import (
    ONE,
    Add,
    Call,
    Divisor,
    Multiply,
    Name,
    Negate,
    Node,
    Number,
    Power,
    Sum,
    multiplied,
    whole,
)

Expr = Any  # SymPy has no type annotations

CONSTANTS = {"e": sympy.E, "pi": sympy.pi}


class TabledFunction(sympy.Function):  # type: ignore[misc]
    """A function that SymPy lacks, which the table of functions defines by a formula.

    It keeps its name through a derivation, so that a solution says `sigmoid(z)` and the result is
    still evaluated in the way that cannot overflow.
    """

    entry: ClassVar[ScalarFunction]
    is_real = True

    @classmethod
    def eval(cls, *arguments: Expr) -> Expr:
        """Return the value if it is a plain fraction, as relu(3) is; else None, to stay a call."""
        if not all(argument.is_number for argument in arguments):
            return None
        value = cls.formula_at(*arguments)
        return value if value.is_Rational else None

    @classmethod
    def formula_at(cls, *arguments: Expr) -> Expr:
        """Return the function's defining formula, with these arguments put in."""
        assert cls.entry.formula
        return _formula_in_sympy(cls.entry.formula, arguments)

    def fdiff(self, argindex: int = 1) -> Expr:
        """Return the derivative with respect to one argument, counted from 1."""
        return _formula_in_sympy(lambda *trees: self.entry.slopes(*trees)[argindex - 1], self.args)

    def _eval_evalf(self, prec: int) -> Expr:
        """Return the value as a SymPy float of `prec` bits, or None if it holds a symbol."""
        return self.formula_at(*self.args)._eval_evalf(prec) if self.is_number else None


def _sympy_function(function: ScalarFunction) -> Expr:
    """Return SymPy's own function for an entry of the table, or else a new `TabledFunction`."""
    if function.sympy:
        return getattr(sympy, function.sympy)
    return type(function.name, (TabledFunction,), {"entry": function})


FUNCTIONS = {name: _sympy_function(function) for name, function in SCALAR_FUNCTIONS.items()}


def _formula_in_sympy(formula: Callable[..., Node], arguments: Sequence[Expr]) -> Expr:
    """Return `formula(*arguments)`, where `formula` works on trees and the rest is SymPy's."""
    values: dict[Node, Expr] = {Name(f"x{n}"): each for n, each in enumerate(arguments)}
    return to_sympy(formula(*values), values.__getitem__)


def in_sympys_functions(expr: Expr) -> Expr:
    """Return `expr` with each `TabledFunction` replaced by its formula, for SymPy's solvers."""
    return expr.replace(
        lambda each: isinstance(each, TabledFunction), lambda each: each.formula_at(*each.args)
    )


def exact(value: Decimal) -> Expr:
    """Return a decimal as the SymPy fraction that equals it exactly."""
    return sympy.Rational(*value.as_integer_ratio())


def to_sympy(node: Node, special: Callable[[Node], Expr]) -> Expr:
    """Return the tree in SymPy's form.

    `special` converts names, sums, and calls of anything but a scalar function, such as a limit.
    """
    match node:
        case Number(value):
            return exact(value)
        case Negate(operand):
            return -to_sympy(operand, special)
        case Divisor(operand):
            return 1 / to_sympy(operand, special)
        case Add(terms):
            return sympy.Add(*(to_sympy(term, special) for term in terms))
        case Multiply(factors):
            return sympy.Mul(*(to_sympy(factor, special) for factor in factors))
        case Power(base, exponent):
            return to_sympy(base, special) ** to_sympy(exponent, special)
        case Call(function, arguments) if function in FUNCTIONS:
            return FUNCTIONS[function](*(to_sympy(each, special) for each in arguments))
    return special(node)


def to_tree(expr: Expr) -> Node:
    """Return `expr` as a tree, laid out as a person would write it, with one fraction bar.

    Raise ContentError if it is infinite, or holds something that the notation cannot say.
    """
    if expr.is_Symbol:
        return Name(expr.name)
    if expr.is_Integer and expr >= 0:
        return whole(int(expr))
    if expr.is_Add:
        terms = sorted(expr.as_ordered_terms(), key=lambda term: term.could_extract_minus_sign())
        return Add(tuple(map(to_tree, terms)))
    if expr.is_Mul or expr.is_Rational or _is_divisor(expr):
        return _product_to_tree(expr)
    if expr.is_Pow:
        base = to_tree(expr.base)
        return Call("sqrt", (base,)) if expr.exp == sympy.S.Half else Power(base, to_tree(expr.exp))
    return _applied_to_tree(expr)


def _is_divisor(expr: Expr) -> bool:
    """Say whether `expr` is a power whose exponent is a negative number, as 1/x is."""
    return bool(expr.is_Pow and expr.exp.is_number and expr.exp.is_negative)


def _applied_to_tree(expr: Expr) -> Node:
    """Return the tree of a sum, a term of a run, a call or a constant; else raise ContentError."""
    if isinstance(expr, sympy.Sum) and len(expr.limits) == 1:
        counter, first, last = expr.limits[0]
        return Sum(to_tree(expr.function), counter.name, to_tree(first), to_tree(last))
    if isinstance(expr, sympy.core.function.AppliedUndef):
        run, _, name = expr.name.rpartition(".")
        return Name(name, to_tree(expr.args[0]), run or None)
    if isinstance(expr, sympy.DiracDelta):  # the slope of a jump, which `slopes.py` takes as 0
        return whole(0)
    for name, meaning in (FUNCTIONS | CONSTANTS).items():
        if expr == meaning:
            return Name(name)
        if expr.func == meaning:
            return Call(name, tuple(map(to_tree, expr.args)))
    if expr in (sympy.nan, sympy.zoo, sympy.oo, -sympy.oo):
        raise ContentError("This has no finite value. Check for a division by zero.")
    raise ContentError(f"This cannot be derived in closed form: it comes to {str(expr)[:60]}.")


def _product_to_tree(expr: Expr) -> Node:
    """Return the tree of a product or a fraction, with all its divisors below one bar."""
    coefficient, rest = expr.as_coeff_Mul()
    if not coefficient.is_Rational:
        return to_tree(coefficient)
    top: list[Node] = [whole(abs(coefficient.p))] if abs(coefficient.p) != 1 else []
    bottom: list[Node] = [whole(coefficient.q)] if coefficient.q != 1 else []
    for factor in sorted(rest.as_ordered_factors() if rest != 1 else [], key=_writing_order):
        if _is_divisor(factor):
            bottom.append(to_tree(factor.base**-factor.exp))
        else:
            top.append(to_tree(factor))
    factors = top or [ONE]
    if bottom:
        factors.append(Divisor(multiplied(bottom)))
    product = multiplied(factors)
    return Negate(product) if coefficient < 0 else product


def _writing_order(factor: Expr) -> tuple[bool, bool, bool]:
    """Return a sort key for factors: names first, then their powers, then the rest, then sums."""
    is_power_of_name = factor.is_Pow and factor.base.is_Symbol
    is_bare = factor.is_Symbol or (factor.is_Pow and factor.exp == -1 and factor.base.is_Symbol)
    return isinstance(factor, sympy.Sum), not (is_bare or is_power_of_name), not is_bare


@lru_cache(maxsize=64)
def matrix_entries(
    function: str, entries: tuple[Expr, ...], typical: tuple[tuple[Expr, Expr], ...]
) -> list[Expr]:
    """Return a square matrix's exact eigenvalues, or the entries of its inverse or its root.

    `function` is "eigenvalue", "inverse_entry" or "root_entry", and entries go row by row. The
    eigenvalues are sorted, largest first, by their values at `typical`: (symbol, value) pairs.
    Raise ContentError if they have no short closed form, or for a root unless the matrix is 2 × 2.
    """
    size = isqrt(len(entries))
    matrix = sympy.Matrix(size, size, entries)
    if function == "inverse_entry":
        return list(matrix.adjugate(method="laplace") / matrix.det(method="laplace"))
    if function == "eigenvalue":
        values = list(matrix.diagonal()) if matrix.is_diagonal() else _eigenvalues(matrix)
        return sorted(values, key=lambda value: -sympy.re(value.subs(typical).evalf()))
    if size != 2:
        raise ContentError("The root of a matrix is derived only for two rows.")
    # By Cayley and Hamilton, this squares to the matrix.
    root = sympy.sqrt(matrix.det(method="laplace"))
    return list((matrix + root * sympy.eye(2)) / sympy.sqrt(matrix.trace() + 2 * root))


def _eigenvalues(matrix: Expr) -> list[Expr]:
    """Return the eigenvalues, in any order. Raise ContentError if no closed form is short."""
    unknown = sympy.Dummy()
    polynomial = (matrix - unknown * sympy.eye(matrix.rows)).det(method="laplace")
    roots: list[Expr] = sympy.roots(
        polynomial, unknown, multiple=True, cubics=False, quartics=False
    )
    if len(roots) != matrix.rows:
        raise ContentError("These eigenvalues have no short closed form. Use a simpler matrix.")
    return roots


def linear_solution(line: Expr, past: Expr, k: Expr, initial: Expr, start: int, t: Expr) -> Expr:
    """Return x_t in closed form, where x_k = `line`, `past` is x_{k−1} and x_start = `initial`.

    x_k = a·x_{k−1} + b_k gives x_t = a^(t−start)·x_start + Σ a^(t−k)·b_k, summed from start + 1.
    The sum stays a `sympy.Sum` if it cannot be added up. Raise ContentError if the line is not of
    that form, with an a that does not depend on k.
    """
    a, b = sympy.diff(line, past), line.subs(past, 0)
    # mod(x, 3) has a constant slope, and yet is not linear.
    if a.has(past, k) or any(call.has(past) for call in line.atoms(TabledFunction)):
        raise ContentError("This has no closed form. Ask for it at a step number, such as 2.")
    carried = a ** (t - start) * initial
    if not b.has(k):
        return carried + b * _geometric_sum(a, t - start)
    counter = sympy.Symbol(
        "j" if t.has(sympy.Symbol("k", **k.assumptions0)) else "k", positive=True, integer=True
    )
    constant, varying = b.subs(k, counter).as_independent(counter, as_Add=False)
    return carried + constant * closed_sum(a ** (t - counter) * varying, counter, start + 1, t)


def closed_sum(term: Expr, k: Expr, first: Expr, last: Expr) -> Expr:
    """Return the sum of `term` for k from `first` to `last`, in closed form if it can.

    Polynomial and geometric terms are added up. Any other sum is returned as a `sympy.Sum`.
    """
    if term.is_polynomial(k):
        return sympy.factor(sympy.summation(term, (k, first, last)))
    total = sympy.S.Zero
    for piece in sympy.Add.make_args(sympy.expand(term, power_base=False)):
        ratio = sympy.powsimp(piece.subs(k, k + 1) / piece)
        if ratio.has(k):
            return sympy.Sum(term, (k, first, last))
        total += piece.subs(k, first) * _geometric_sum(ratio, last - first + 1)
    return total


def _geometric_sum(ratio: Expr, count: Expr) -> Expr:
    """Return 1 + ratio + ratio² + …, to `count` terms, in closed form."""
    return count if ratio == 1 else (1 - ratio**count) / (1 - ratio)


def limit_in_t(expr: Expr, t: Expr, typical: Mapping[Expr, Expr]) -> Expr:
    """Return the limit of `expr` as t → ∞.

    SymPy cannot be told that |ρ| < 1, so powers such as ρᵗ that fade at the `typical` values of
    their symbols are dropped before it is asked.
    """

    def fades(each: Expr) -> bool:
        """Say whether `each` is a power such as ρᵗ, which tends to 0 at the typical values."""
        if not each.is_Pow or each.base.has(t) or not each.exp.has(t):
            return False
        factor = abs((each.base ** sympy.diff(each.exp, t)).subs(typical).subs(t, 1))
        return bool(factor.is_comparable and factor < 1)

    faded = expr.replace(fades, lambda _: sympy.S.Zero)
    if faded.has(sympy.nan, sympy.zoo):  # 0/0, which the sizes of the bases decide
        faded = expr.replace(fades, lambda each: each.base.subs(typical) ** each.exp)
    return sympy.limit(in_sympys_functions(faded), t, sympy.oo) if faded.has(t) else faded
