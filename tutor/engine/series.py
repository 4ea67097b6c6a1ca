"""Closed forms of linear recurrences, of sums and of limits."""

from collections.abc import Mapping

import sympy

from tutor.course.errors import ContentError
from tutor.engine.algebra import Expr


def linear_solution(line: Expr, past: Expr, k: Expr, initial: Expr, start: int, t: Expr) -> Expr:
    """x_k = a·x_{k−1} + b_k has x_t = a^(t−s)·x_s + Σ a^(t−k)·b_k, summed from s + 1."""
    a, b = sympy.diff(line, past), line.subs(past, 0)
    if a.has(past, k):
        raise ContentError("This has no closed form. Ask for it at a step number, such as 2.")
    carried = a ** (t - start) * initial
    if not b.has(k):
        return carried + b * _geometric(a, t - start)
    counter = sympy.Symbol(
        "j" if t.has(sympy.Symbol("k", **k.assumptions0)) else "k", positive=True, integer=True
    )
    constant, varying = b.subs(k, counter).as_independent(counter, as_Add=False)
    return carried + constant * closed_sum(a ** (t - counter) * varying, counter, start + 1, t)


def closed_sum(term: Expr, k: Expr, first: Expr, last: Expr) -> Expr:
    """Polynomial and geometric terms are added up. Any other sum stays a sum."""
    if term.is_polynomial(k):
        return sympy.factor(sympy.summation(term, (k, first, last)))
    total = sympy.S.Zero
    for piece in sympy.Add.make_args(sympy.expand(term, power_base=False)):
        ratio = sympy.powsimp(piece.subs(k, k + 1) / piece)
        if ratio.has(k):
            return sympy.Sum(term, (k, first, last))
        total += piece.subs(k, first) * _geometric(ratio, last - first + 1)
    return total


def _geometric(ratio: Expr, count: Expr) -> Expr:
    return count if ratio == 1 else (1 - ratio**count) / (1 - ratio)


def limit_in_t(expr: Expr, t: Expr, typical: Mapping[Expr, Expr]) -> Expr:
    """SymPy cannot be told that |ρ| < 1, so powers such as ρᵗ are dropped before it is asked."""

    def fades(each: Expr) -> bool:
        if not each.is_Pow or each.base.has(t) or not each.exp.has(t):
            return False
        factor = abs((each.base ** sympy.diff(each.exp, t)).subs(typical).subs(t, 1))
        return bool(factor.is_comparable and factor < 1)

    faded = expr.replace(fades, lambda _: sympy.S.Zero)
    if faded.has(sympy.nan, sympy.zoo):  # 0/0, which the sizes of the bases decide
        faded = expr.replace(fades, lambda each: each.base.subs(typical) ** each.exp)
    return sympy.limit(faded, t, sympy.oo) if faded.has(t) else faded
