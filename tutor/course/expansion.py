"""Expand formulas and runs on vectors into scalar ones, so that no calculator meets a vector.

A rule acts on each coordinate alone, so a run `A` on vectors becomes the runs `A[1]`, `A[2]`, ...
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial

from msgspec.structs import replace

from tutor.course.declarations import ParsedDeclarations, ParsedRun
from tutor.course.rules import FiledRule
from tutor.errors import ContentError, Unbound
from tutor.maths.expand import expand
from tutor.maths.tree import Call, Name, Node, Number, T, names, rewrite
from tutor.maths.vectors import (
    Place,
    Shape,
    WrongShape,
    built,
    common_shape,
    described,
    entries,
    entry,
    label,
    places,
    shape,
    unlabelled,
)

Differentiate = Callable[[Node, Name], Node]  # (formula, variable) -> derivative


class Expansion:
    """Expands the formulas and runs of one file, with `differentiate` for the slopes of its loss.

    In every method, `focus` is the run that a quantity without a prefix belongs to.
    """

    def __init__(self, declared: ParsedDeclarations, differentiate: Differentiate) -> None:
        self.declared = declared
        self.differentiate = differentiate
        self._expanded = lru_cache(maxsize=4096)(self._expand)
        self.definition = cache(self._definition)
        self._shapes: dict[str, Shape] = {}
        self._runs: dict[str, ParsedRun] = {}

    def __call__(self, node: Node, focus: str | None = None) -> Node:
        """Return a formula as a scalar formula, or as a `Vector` of scalar formulas.

        In a file that has no vectors, the formula is returned unchanged.
        """
        return self._expanded(node, focus) if self.declared.has_vectors else node

    def _expand(self, node: Node, focus: str | None) -> Node:
        """Return the expanded formula, uncached. Raise ContentError if a definition is circular."""
        try:
            return expand(node, partial(self._meaning, focus))
        except RecursionError:
            raise ContentError("This is defined in terms of itself.") from None

    def _definition(self, name: str, focus: str | None) -> Node | None:
        """Return the scalar formula of a defined name or entry (`v[2]`), or None if undefined."""
        text = self.declared.definitions.get(unlabelled(name))
        if text is None:
            return None
        formula = self(self.declared.parse(text), focus)
        return entry(formula, _place_of(name, shape(formula)))

    def names_behind(self, formula: Node) -> set[Name]:
        """Return the names in a formula, with each defined name replaced by those it uses.

        Replacing goes on until no defined name is left, and vectors are split into their entries. A
        name with a run's prefix is never replaced.
        """
        found: set[Name] = set()
        opened: set[Name] = set()
        waiting = list(names(self(formula)))
        while waiting:
            name = waiting.pop()
            definition = self.definition(name.name, None) if name.run is None else None
            if definition is None:
                found.add(name)
            elif name not in opened:
                opened.add(name)
                waiting += names(definition)
        return found

    def run(self, name: str) -> ParsedRun:
        """Return a scalar run by name: a whole run, or one coordinate of one, such as `A[2]`."""
        if name not in self._runs:
            whole = unlabelled(name)
            parsed = self.declared.runs[whole]
            if name != whole or (self.declared.has_vectors and not self.shape_of_run(whole)):
                parsed = self._coordinate(whole, _place_of(name, self.shape_of_run(whole)))
            self._runs[name] = replace(
                parsed,
                steady_from=self._steady_from(parsed),
                is_independent=self._is_independent(parsed),
            )
        return self._runs[name]

    def shape_of_run(self, run: str) -> Shape:
        """Return the shape of a run's quantities: () for numbers, (2,) for vectors of two entries.

        It comes from the run's starting values, its constants, and any gradients that use no run.
        """
        if run not in self._shapes:
            gradients = self.declared.runs[run].gradients
            listed = [each for each in gradients if not self.declared.terms(each)]
            self._shapes[run] = ()  # a stand-in, in case its constants refer back to it
            known = [*self._constants(run).values(), *(self(each, run) for each in listed)]
            self._shapes[run] = common_shape(known)
        return self._shapes[run]

    def _steady_from(self, run: ParsedRun) -> int | None:
        """Return the step from which a run's gradient is constant, or None if that is not known.

        It is the number of gradients listed. It is None if none is listed, or if the last one uses
        t, a defined name or a run's result.
        """
        last = (name for formula in run.gradients[-1:] for name in names(formula))
        is_steady = all(name != T and self.declared.is_given(name) for name in last)
        return len(run.gradients) if run.gradients and is_steady else None

    def _is_independent(self, run: ParsedRun) -> bool:
        """Say whether a run's gradients, constants and starting values use only the givens.

        It is also False if the file defines one of the rule's constants or starting values by a
        `let` or a part.
        """
        starts = (f"{quantity}_0" for quantity in run.rule.quantities)
        if self.declared.definitions.keys() & {*run.rule.defaults, *starts}:
            return False
        used = (
            name for formula in (*run.gradients, *run.given.values()) for name in names(formula)
        )
        return all(name.run is None and self.declared.is_given(name) for name in used)

    def _coordinate(self, run: str, place: Place) -> ParsedRun:
        """Return the scalar run for the coordinate at `place` of a run on vectors."""
        parsed = self.declared.runs[run]
        gradients = tuple(entry(self(each, run), place) for each in parsed.gradients)
        given = {name: entry(value, place) for name, value in self._constants(run).items()}
        return ParsedRun(parsed.rule, gradients, given)

    def _constants(self, run: str) -> dict[str, Node]:
        """Return a run's own givens, expanded, and any vectors that it takes from the file."""
        parsed = self.declared.runs[run]
        own = {name: self(value, run) for name, value in parsed.given.items()}
        return dict(self._file_vectors(parsed.rule, run)) | own

    def _file_vectors(self, rule: FiledRule, run: str) -> Iterator[tuple[str, Node]]:
        """Yield (name, vector of entry names) for each constant or start that is a vector."""
        for name in (*rule.defaults, *(f"{quantity}_0" for quantity in rule.quantities)):
            if size := self._shape_of_name(name, run):
                yield name, _entries_named(name, size)

    def _shape_of_name(self, name: str, focus: str | None) -> Shape:
        """Return the shape of a given or a defined name. Any other name has the shape ()."""
        if name in self.declared.definitions:
            return shape(self(self.declared.parse(self.declared.definitions[name]), focus))
        return self.declared.shapes.get(name, ())

    def _meaning(self, focus: str | None, node: Name | Call) -> Node:
        """Return the expansion of one name, or of a call of `loss`, `gradient` or `hessian`."""
        if isinstance(node, Call):
            return self._loss_at(node.function, node.arguments[0])
        key = f"{node.name}_{node.index.value}" if isinstance(node.index, Number) else node.name
        if node.run is None and key in self.declared.shapes:
            size = self.declared.shapes[key]
            return _entries_named(key, size) if size else node
        if node.name in self.declared.sequences:
            run = self.declared.run_of(node, focus)
            size = self.shape_of_run(run)
            return (
                built(size, lambda at: Name(node.name, node.index, label(run, at)))
                if size
                else node
            )
        if node.run is not None:
            return self._constants(node.run).get(node.name, node)
        return _entries_named(key, self._shape_of_name(key, focus))

    def _loss_at(self, function: str, point: Node) -> Node:
        """Return the formula of the loss, its gradient or its Hessian (`function`) at `point`.

        Raise Unbound if the file has no loss, and WrongShape if `point` does not fit its variables.
        """
        loss = self.declared.loss
        variables = list(map(Name, self.declared.declarations.variables))
        if loss is None:
            raise Unbound('There is no "loss" here.')
        size: Shape = (len(variables),) if variables[1:] else ()
        if shape(point) != size:
            raise WrongShape(f"The loss takes {described(size)}. Check theta_0, or the point.")
        values: dict[Node, Node] = dict(zip(variables, entries(point), strict=True))
        order = ("loss", "gradient", "hessian").index(function)
        inlined = entry(self._inline_definitions(self(loss)), ())

        def derivative(place: Place) -> Node:
            """Return the result's entry at `place`: the loss, differentiated `order` times."""
            formula = inlined
            for by in place or (0,) * order:
                formula = self.differentiate(formula, variables[by])
            return rewrite(formula, values.get)

        return built(size * order, derivative)

    def _inline_definitions(self, node: Node) -> Node:
        """Return `node` with each defined name replaced by its formula, so that variables show."""

        def defined(each: Node) -> Node | None:
            """Return the inlined formula of a defined name, or None for any other node."""
            formula = self.definition(each.name, None) if isinstance(each, Name) else None
            return formula and self._inline_definitions(formula)

        return rewrite(node, defined)


def _entries_named(name: str, size: Shape) -> Node:
    """Return a vector of names for the entries, such as [v[1], v[2]], or one name if a scalar."""
    return built(size, lambda place: Name(label(name, place)))


def _place_of(name: str, size: Shape) -> Place:
    """Return the place of the entry that `name` labels: (1,) for `v[2]`, or () if there is none."""
    return next((at for at in places(size) if label(unlabelled(name), at) == name), ())
