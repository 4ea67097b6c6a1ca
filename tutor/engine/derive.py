"""Derive any quantity of an exercise or a lesson as an exact formula in its givens."""

from collections.abc import Callable, Mapping
from typing import Self

import sympy

from tutor.course.declarations import ParsedRun
from tutor.course.drawing import pools_of
from tutor.course.expansion import Expansion
from tutor.course.namespace import Lookup, Namespace
from tutor.engine.algebra import (
    CONSTANTS,
    Expr,
    closed_sum,
    exact,
    in_sympys_functions,
    limit_in_t,
    linear_solution,
    matrix_entries,
    to_sympy,
    to_tree,
)
from tutor.errors import ContentError
from tutor.maths.sampling import sample
from tutor.maths.tree import Add, Call, Name, Negate, Node, Number, Sum, names
from tutor.maths.vectors import elementwise, shape, unlabelled

MAX_UNROLLED = 40  # the most steps of a run, or terms of a sum, that are written out one by one
MAX_SIZE = 2_000  # the most names, numbers and operations in one quantity's formula
ASSUMPTIONS = {
    "positive": {"positive": True},
    "fraction": {"positive": True},
    "count": {"positive": True, "integer": True},
    "whole": {"nonnegative": True, "integer": True},
    "real": {"real": True},
    "nonzero": {"real": True, "nonzero": True},
}
Bound = Mapping[str, Expr]  # the values of t, of sums' counters and of equations' unknowns


class TooLong(Exception):
    """A quantity's exact formula is past MAX_SIZE, as it soon is in a run that descends a loss."""


class Deriver:
    """Derives a namespace's formulas. The quantities in `keep`, such as G_{t-1}, are left as is."""

    def __init__(self, namespace: Namespace, keep: tuple[Name, ...] = ()) -> None:
        self.namespace = namespace
        self.expansion = Expansion(namespace, self._slope)
        self.symbols = _symbols(namespace)
        self.t = self.symbols.get("t", sympy.Symbol("t", positive=True, integer=True))
        values = {name: sample(name, domain, 0) for name, domain in namespace.symbols.items()}
        values |= namespace.given
        # One value for each symbol, to decide signs and sizes that SymPy cannot.
        self.typical = {self.symbols[name]: exact(value) for name, value in values.items()}
        self.known: dict[tuple[str, str, Expr], Expr] = {}  # (run, quantity, step) -> formula
        self.solving: set[tuple[str, str]] = set()  # (run, quantity) whose closed form is under way
        self.sizes: dict[Expr, int] = {}
        self.switches: dict[Expr, Expr] = {}  # factors that are 0 at first -> their later value
        for term in keep:
            if shape(self.expansion(term)):
                raise ContentError(f"{term.name} is a vector. Ask this of one coordinate.")
            index = self._scope().value_of(term.index) if term.index else self.t
            placeholder = sympy.Function(f"{term.run or ''}.{term.name}", real=True)
            self.known[namespace.run_of(term, None), term.name, index] = placeholder(index)

    def derive(self, formula: Node) -> Node:
        """Return a formula's exact form in the givens and symbols, entry by entry for a vector."""
        return elementwise(self._derive_scalar, self.expansion(formula))

    def _slope(self, formula: Node, variable: Name) -> Node:
        """Return the derivative of a loss's formula with respect to one of its variables."""

        def symbol(node: Node) -> Expr:
            """Return the SymPy constant or real symbol for a plain name, and refuse all else."""
            if not isinstance(node, Name) or node.index:
                raise ContentError("A loss holds only its variables, givens and `let` names.")
            return CONSTANTS.get(node.name, sympy.Symbol(node.name, real=True))

        return to_tree(sympy.diff(to_sympy(formula, symbol), symbol(variable)))

    def _derive_scalar(self, formula: Node) -> Node:
        """Return the exact form of a scalar formula, as a tree."""
        expr = self._scope().value_of(formula)
        if self.namespace.symbols and not expr.has(sympy.Sum):
            # A formula is read by people, so common factors are cancelled where that is shorter.
            expr = min(expr, sympy.factor_terms(expr), key=sympy.count_ops)
        return to_tree(expr)

    def _scope(self, bound: Bound | None = None, focus: str | None = None) -> "_Scope":
        """Return the scope that turns formulas into SymPy, with these bindings and this focus."""
        return _Scope(self, bound or {}, focus)

    def _constant(self, run: str, name: str) -> Expr:
        """Return the SymPy expression for a run's constant or starting value.

        A name that the run does not set gives 0, unless it is e or pi.
        """
        value = self._scope().inside(run).constant(self.expansion.run(run), name)
        return CONSTANTS.get(name, sympy.S.Zero) if value is None else value

    def quantity(self, run: str, name: str, step: Expr) -> Expr:
        """Return the formula of a run's quantity at `step`. Raise TooLong if it is too large."""
        if (run, name, step) not in self.known:
            self.known[run, name, step] = self._derive_quantity(run, name, step)
        if self._size(self.known[run, name, step]) > MAX_SIZE:
            raise TooLong
        return self.known[run, name, step]

    def _size(self, expr: Expr) -> int:
        """Return the number of nodes in `expr` as written out, counting repeats every time."""
        if expr not in self.sizes:
            self.sizes[expr] = 1 + sum(map(self._size, expr.args))
        return self.sizes[expr]

    def _derive_quantity(self, run: str, name: str, step: Expr) -> Expr:
        """Return the formula of a run's quantity at `step`, by unrolling or in closed form.

        Step 0 gives its starting value, and earlier steps give 0. If a state has no closed form,
        raise ContentError unless `step` is a number up to `MAX_UNROLLED`.
        """
        parsed_run = self.expansion.run(run)
        if name == "g":
            return self._gradient(run, step)
        if step.is_Integer and step <= 0:
            return self._constant(run, f"{name}_0") if step == 0 else sympy.S.Zero
        start = max(_steady_from(parsed_run) - 1, *(s or 0 for _, s in parsed_run.rule.lines))
        is_early = step.is_Integer and step <= start + 3
        if name not in parsed_run.rule.state or is_early or (run, name, step - 1) in self.known:
            return self._line(run, name, step)
        try:
            return self._closed_form(run, name, start, step)
        except ContentError:
            if not step.is_Integer or step > MAX_UNROLLED:
                raise
            return self._line(run, name, step)

    def _gradient(self, run: str, step: Expr) -> Expr:
        """Return the formula of a run's gradient at `step`, or a symbol if the run lists none.

        At a numbered step before 1 it is always 0.
        """
        parsed_run = self.expansion.run(run)
        if step.is_Integer and step < 1:
            return sympy.S.Zero  # as a rule finds, when it looks back from its first steps
        if not parsed_run.gradients:
            free = sympy.Function(".g", real=True)
            return self.symbols.get(f"g_{step}", free(step))
        formula = parsed_run.gradient_at(int(step) if step.is_Integer else None)
        return self._scope({"t": step}, unlabelled(run)).value_of(formula)

    def _gradient_in_a_line(self, run: str, step: Expr) -> Expr:
        """Return the gradient that a rule's line reads at `step`, which is 0 before step 1."""
        gradient, earliest = self.quantity(run, "g", step), step.subs(self.t, 1)
        may_be_too_early = step.has(self.t) and earliest.is_Integer and earliest < 1
        if not may_be_too_early or not self.expansion.run(run).gradients:
            return gradient
        switch = sympy.Min(1, sympy.Max(0, step))
        self.switches[switch] = sympy.S.One
        return gradient * switch

    def _line(self, run: str, name: str, step: Expr) -> Expr:
        """Return the rule's line for `name` at `step`, with every name in it derived in turn."""
        lines = self.expansion.run(run).rule.lines
        line = lines.get((name, int(step) if step.is_Integer else None)) or lines[name, None]

        def meaning(node: Node) -> Expr:
            """Return the SymPy expression for a name in the line: t, a constant or a quantity."""
            match node:
                case Name("t"):
                    return step
                case Name(constant, None):
                    return self._constant(run, constant)
                case Name("g", Node() as index):
                    return self._gradient_in_a_line(run, to_sympy(index, meaning))
                case Name(quantity, Node() as index):
                    return self.quantity(run, quantity, to_sympy(index, meaning))
            raise ContentError("A rule's line cannot hold a sum, a limit or an equation.")

        return to_sympy(line, meaning)

    def _closed_form(self, run: str, name: str, start: int, step: Expr) -> Expr:
        """Return a state's formula at `step`, by solving its recurrence from step `start` on.

        Raise ContentError unless the recurrence is linear, with a constant coefficient.
        """
        if (run, name) in self.solving:
            raise ContentError(f"{name} has no closed form. Ask for it at a step such as {name}_2.")
        k, past = sympy.Dummy("k", positive=True, integer=True), sympy.Dummy(real=True)
        self.solving.add((run, name))
        self.known[run, name, k - 1] = past
        try:
            line = self._line(run, name, k)
        finally:
            self.solving.remove((run, name))
        return linear_solution(
            line, past, k, self.quantity(run, name, sympy.Integer(start)), start, step
        )

    def sum_of(self, term: Callable[[Expr], Expr], variable: str, first: Expr, last: Expr) -> Expr:
        """Return the sum of `term(k)` for k from `first` to `last`, in closed form if possible.

        A sum between numbers that ends by `MAX_UNROLLED` is written out term by term. So are the
        numbered terms of any other sum, until every run's gradient has settled.
        """
        # The first steps, before the gradient settles, are not those of the closed form.
        steady_from = max(map(_steady_from, self.namespace.runs.values()), default=0)
        listed = []

        def is_written_out(counter: Expr) -> bool:
            """Say whether the term at `counter` is listed, and not left to the closed form."""
            if not counter.is_Integer:
                return False
            if not last.is_Integer:
                return bool(counter < steady_from)
            return bool(counter <= last and (last <= MAX_UNROLLED or counter < steady_from))

        while is_written_out(first):
            listed.append(term(first))
            first += 1
        if first.is_Integer and last.is_Integer and first > last:
            return sympy.Add(*listed)
        k = sympy.Symbol(variable, positive=True, integer=True)
        return sympy.Add(*listed, closed_sum(term(k), k, first, last))

    def root_of(self, difference: Expr, unknown: Expr) -> Expr:
        """Return the one real root of `difference` = 0, or else its one positive root.

        Raise ContentError if there is neither. Roots are judged at the symbols' typical values.
        """
        try:
            roots = sympy.solve(
                in_sympys_functions(difference), unknown, check=False, simplify=False
            )
        except NotImplementedError:
            roots = []
        roots = list(dict.fromkeys([*roots, *map(self._with_real_cube_roots, roots)]))
        values = {root: root.subs(self.typical).evalf() for root in roots}
        # Squaring, on the way to a root, may have brought in a false one.
        residues = {r: difference.subs(unknown, r).subs(self.typical).evalf() for r in roots}
        sound = (root for root in roots if values[root].is_real and _vanishes(residues[root]))
        real = list({values[root]: root for root in sound if not root.has(sympy.I)}.values())
        candidates = real if len(real) == 1 else [root for root in real if values[root] > 0]
        if len(candidates) != 1:
            raise ContentError("The equation needs one real solution, or one positive one.")
        return candidates[0]

    def _with_real_cube_roots(self, root: Expr) -> Expr:
        """Return `root` with odd roots of negative values made real, where SymPy's are complex."""

        def is_odd_root(each: Expr) -> bool:
            """Say whether `each` is an odd root, such as a cube root, of a negative value."""
            is_root = each.is_Pow and each.exp.is_Rational and each.exp.p == each.exp.q % 2 == 1
            return bool(is_root and each.base.subs(self.typical).is_negative)

        return root.replace(
            is_odd_root, lambda each: sympy.sign(each.base) * abs(each.base) ** each.exp
        )


class _Scope(Lookup[Expr]):
    """Turns formulas into SymPy. `bound` holds the counters and unknowns that are in force."""

    def __init__(self, deriver: Deriver, bound: Bound, focus: str | None) -> None:
        super().__init__(deriver.namespace, deriver.expansion, focus)
        self.deriver = deriver
        self.bound = bound

    def assigned(self, name: str) -> Expr | None:
        """Return the SymPy symbol for a name, or None if it has none or stands for a formula."""
        if unlabelled(name) in self.namespace.definitions:
            return None
        return self.deriver.t if name == "t" else self.deriver.symbols.get(name)

    def value_of(self, formula: Node) -> Expr:
        """Return a scalar formula as a SymPy expression in the givens and symbols."""
        return to_sympy(formula, self._meaning)

    def quantity(self, run: str, name: str, step: Expr) -> Expr:
        """Return the SymPy expression for a run's quantity `name` at `step`."""
        return self.deriver.quantity(run, name, step)

    def inside(self, run: str) -> Self:
        """Return a scope that is focused on `run` and has no variable bound."""
        return type(self)(self.deriver, {}, unlabelled(run))

    def _with_binding(self, name: str, value: Expr, formula: Node) -> Expr:
        """Return `formula` in SymPy, with `value` in place of the variable `name`."""
        return _Scope(self.deriver, {**self.bound, name: value}, self.focus).value_of(formula)

    def _meaning(self, node: Node) -> Expr:
        """Return the SymPy form of a name, a sum, a limit, an equation or a matrix function."""
        deriver = self.deriver
        match node:
            case Name():
                return self._name(node)
            case Sum(body, variable, first, last):
                limits = self.value_of(first), self.value_of(last)
                return deriver.sum_of(
                    lambda k: self._with_binding(variable, k, body), variable, *limits
                )
            case Call("limit", (body,)):
                in_t = self._with_binding("t", deriver.t, body).xreplace(deriver.switches)
                return limit_in_t(in_t, deriver.t, deriver.typical)
            case Call("solve", (left, right, Name(name))):
                unknown = sympy.Dummy(real=True)
                difference = self._with_binding(name, unknown, Add((left, Negate(right))))
                return deriver.root_of(difference, unknown)
            case Call(function, (Number(number), *entries)):
                values = tuple(map(self.value_of, entries))
                return matrix_entries(function, values, tuple(deriver.typical.items()))[int(number)]
        raise AssertionError(node)

    def _name(self, name: Name) -> Expr:
        """Return the SymPy expression for a name. Raise ContentError if it has no value."""
        if name.index is None and name.run is None and name.name in self.bound:
            return self.bound[name.name]
        if name.name in self.namespace.sequences:
            step = self.value_of(name.index) if name.index else self.bound.get("t", self.deriver.t)
            return self.term(name, step)
        if (value := self.scalar(name)) is not None:
            return value
        if name.name in CONSTANTS:
            return CONSTANTS[name.name]
        if name.run is not None:
            raise ContentError(f'The rule of "{name.run}" has no constant "{name.name}".')
        raise ContentError(f'"{name.name}" has no value. Add it to "given" or to "symbols".')


def _steady_from(run: ParsedRun) -> int:
    """Return the first step at which every gradient that the rule reads is the last one listed.

    A run that lists no gradients counts as listing one.
    """
    read = (name for line in run.rule.lines.values() for name in names(line) if name.name == "g")
    steps_back = [0]
    for name in read:
        match name.index:
            case Add((Name("t"), Negate(Number(back)))):
                steps_back.append(int(back))
    return max(len(run.gradients), 1) + max(steps_back)


def _vanishes(residue: Expr) -> bool:
    """Say whether a residue is within 1e-9 of 0. One that still holds a symbol counts as 0."""
    return not residue.is_number or bool(residue.is_finite and abs(residue) < 1e-9)


def _symbols(namespace: Namespace) -> dict[str, Expr]:
    """Return a SymPy symbol for each given, symbol and variable of the loss, by name.

    A given is assumed to be positive only if it is so in every variant.
    """
    declarations = namespace.declarations
    pools = pools_of(namespace)
    symbols = {}
    for name, value in namespace.given.items():
        values = [Number(value), *(pools[name].choices if name in pools else ())]
        is_positive = all(isinstance(each, Number) and each.value > 0 for each in values)
        symbols[name] = sympy.Symbol(name, **ASSUMPTIONS["positive" if is_positive else "real"])
    for name, domain in (
        dict.fromkeys(declarations.variables, "real") | declarations.symbols
    ).items():
        symbols[name] = sympy.Symbol(name, **ASSUMPTIONS[domain])
    return symbols
