"""What a file's names stand for, entry by entry.

A rule acts on each coordinate alone, so a run on vectors is one run for each coordinate.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from tutor.course.rules import FiledRule
from tutor.errors import ContentError, Unbound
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

if TYPE_CHECKING:
    from tutor.course.namespace import Namespace

Differentiate = Callable[[Node, Name], Node]


class ParsedRun(Struct, frozen=True):
    """With no gradients, they are any sequence at all."""

    rule: FiledRule
    gradients: tuple[Node, ...]
    given: dict[str, Node]
    steady_from: int | None = None  # the step from which the gradient no longer changes
    is_on_givens: bool = False  # and so no run has any bearing on its gradients or its constants


class Expansion:
    """`focus` is the run that a bare quantity belongs to."""

    def __init__(self, namespace: "Namespace", differentiate: Differentiate) -> None:
        self.namespace = namespace
        self.differentiate = differentiate
        self._expanded = lru_cache(maxsize=4096)(self._expand)
        self.definition = cache(self._definition)
        self._shapes: dict[str, Shape] = {}
        self._runs: dict[str, ParsedRun] = {}

    def __call__(self, node: Node, focus: str | None = None) -> Node:
        return self._expanded(node, focus) if self.namespace.has_vectors else node

    def _expand(self, node: Node, focus: str | None) -> Node:
        from tutor.maths.vectors import expand  # which most exercises do without

        try:
            return expand(node, partial(self._meaning, focus))
        except RecursionError:
            raise ContentError("This is defined in terms of itself.") from None

    def _definition(self, name: str, focus: str | None) -> Node | None:
        """The scalar formula behind a defined name, or behind one entry of it."""
        text = self.namespace.definitions.get(unlabelled(name))
        if text is None:
            return None
        formula = self(self.namespace.parse(text), focus)
        return entry(formula, _place_of(name, shape(formula)))

    def names_behind(self, formula: Node) -> set[Name]:
        """Those that its value comes from: a defined name gives way to those in its definition."""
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
        """A run on scalars, or one coordinate of a run, such as `A[2]`."""
        if name not in self._runs:
            whole = unlabelled(name)
            parsed = self.namespace.runs[whole]
            if name != whole or (self.namespace.has_vectors and not self.shape_of_run(whole)):
                parsed = self._coordinate(whole, _place_of(name, self.shape_of_run(whole)))
            self._runs[name] = replace(
                parsed,
                steady_from=self._steady_from(parsed),
                is_on_givens=self._is_on_givens(parsed),
            )
        return self._runs[name]

    def shape_of_run(self, run: str) -> Shape:
        """That of its start, its constants, or those gradients that do not depend on it."""
        if run not in self._shapes:
            gradients = self.namespace.runs[run].gradients
            listed = [each for each in gradients if not self.namespace.terms(each)]
            self._shapes[run] = ()  # while its own terms are being expanded
            known = [*self._constants(run).values(), *(self(each, run) for each in listed)]
            self._shapes[run] = common_shape(known)
        return self._shapes[run]

    def _steady_from(self, run: ParsedRun) -> int | None:
        last = (name for formula in run.gradients[-1:] for name in names(formula))
        is_steady = all(name != T and self.namespace.is_given(name) for name in last)
        return len(run.gradients) if run.gradients and is_steady else None

    def _is_on_givens(self, run: ParsedRun) -> bool:
        starts = (f"{quantity}_0" for quantity in run.rule.quantities)
        if self.namespace.definitions.keys() & {*run.rule.defaults, *starts}:
            return False
        used = (
            name for formula in (*run.gradients, *run.given.values()) for name in names(formula)
        )
        return all(name.run is None and self.namespace.is_given(name) for name in used)

    def _coordinate(self, run: str, place: Place) -> ParsedRun:
        parsed = self.namespace.runs[run]
        gradients = tuple(entry(self(each, run), place) for each in parsed.gradients)
        given = {name: entry(value, place) for name, value in self._constants(run).items()}
        return ParsedRun(parsed.rule, gradients, given)

    def _constants(self, run: str) -> dict[str, Node]:
        """The run's own, and those of the file's that are vectors."""
        parsed = self.namespace.runs[run]
        own = {name: self(value, run) for name, value in parsed.given.items()}
        return dict(self._shared_vectors(parsed.rule, run)) | own

    def _shared_vectors(self, rule: FiledRule, run: str) -> Iterator[tuple[str, Node]]:
        for name in (*rule.defaults, *(f"{quantity}_0" for quantity in rule.quantities)):
            if size := self._shape_of_name(name, run):
                yield name, _entries_named(name, size)

    def _shape_of_name(self, name: str, focus: str | None) -> Shape:
        if name in self.namespace.definitions:
            return shape(self(self.namespace.parse(self.namespace.definitions[name]), focus))
        return self.namespace.shapes.get(name, ())

    def _meaning(self, focus: str | None, node: Name | Call) -> Node:
        if isinstance(node, Call):
            return self._of_the_loss(node.function, node.arguments[0])
        key = f"{node.name}_{node.index.value}" if isinstance(node.index, Number) else node.name
        if node.run is None and key in self.namespace.shapes:
            size = self.namespace.shapes[key]
            return _entries_named(key, size) if size else node
        if node.name in self.namespace.sequences:
            run = self.namespace.run_of(node, focus)
            size = self.shape_of_run(run)
            return (
                built(size, lambda at: Name(node.name, node.index, label(run, at)))
                if size
                else node
            )
        if node.run is not None:
            return self._constants(node.run).get(node.name, node)
        return _entries_named(key, self._shape_of_name(key, focus))

    def _of_the_loss(self, function: str, point: Node) -> Node:
        loss = self.namespace.loss
        variables = list(map(Name, self.namespace.declarations.variables))
        if loss is None:
            raise Unbound('There is no "loss" here.')
        size: Shape = (len(variables),) if variables[1:] else ()
        if shape(point) != size:
            raise WrongShape(f"The loss takes {described(size)}. Check theta_0, or the point.")
        values: dict[Node, Node] = dict(zip(variables, entries(point), strict=True))
        order = ("loss", "gradient", "hessian").index(function)
        written_out = entry(self._written_out(self(loss)), ())

        def derivative(place: Place) -> Node:
            formula = written_out
            for by in place or (0,) * order:
                formula = self.differentiate(formula, variables[by])
            return rewrite(formula, values.get)

        return built(size * order, derivative)

    def _written_out(self, node: Node) -> Node:
        """With no defined name left, since one may hold a variable."""

        def defined(each: Node) -> Node | None:
            formula = self.definition(each.name, None) if isinstance(each, Name) else None
            return formula and self._written_out(formula)

        return rewrite(node, defined)


def _entries_named(name: str, size: Shape) -> Node:
    return built(size, lambda place: Name(label(name, place)))


def _place_of(name: str, size: Shape) -> Place:
    return next((at for at in places(size) if label(unlabelled(name), at) == name), ())
