"""Draws that differ only in what a run never reads, such as the step asked for, share that run."""

from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from functools import cache

from tutor.course.namespace import Namespace
from tutor.course.run import Run
from tutor.maths.tree import names
from tutor.maths.vectors import unlabelled

MOST_KEPT = 8_000


class SharedRuns:
    def __init__(self, namespace: Namespace, drawn: Collection[str]) -> None:
        self.namespace = namespace
        self.drawn = drawn
        self._runs: dict[tuple[object, ...], Run] = {}
        self._read_by = cache(self._givens_read_by)

    def run(
        self, name: str, slip: str, given: Mapping[str, Decimal], begin: Callable[[str], Run]
    ) -> Run:
        read = self._read_by(name, slip)
        if len(read) == len(self.drawn):
            return begin(name)  # as no other draw could use it
        key = (name, slip, *map(given.get, read))
        if key not in self._runs:
            if len(self._runs) == MOST_KEPT:
                self._runs.clear()
            self._runs[key] = begin(name)
        return self._runs[key]

    def _givens_read_by(self, name: str, slip: str) -> list[str]:
        """Those of the drawn ones that may bear on the run."""
        run = self.namespace.expansion.run(name)
        formulas = (*run.gradients, *run.given.values())
        named = {each.name for formula in formulas for each in names(formula)}
        if not run.is_on_givens or named - {*self.namespace.given, "g", "t"}:
            return list(self.drawn)
        # The true run lends its constants to every slipped one.
        constants = run.rule.slipped(slip).constants if slip else run.rule.defaults
        named |= set(constants) - run.given.keys()
        is_term = self.namespace.term  # a gradient or a start, as g_1 and E_0 are
        return [each for each in self.drawn if each in named or is_term(unlabelled(each))]
