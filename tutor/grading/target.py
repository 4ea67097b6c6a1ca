"""What a number or formula part asks for, and whether a formula is that."""

from tutor.grading.bands import Values, all_correct, is_close
from tutor.notation.errors import NoSuchStep, NotationError
from tutor.notation.evaluate import Budget
from tutor.notation.printer import unicode
from tutor.notation.tree import Call, Name, Node, T, free_names, has_sum, is_call, walk
from tutor.runs.scene import Scene
from tutor.runs.variant import Variant


class Target:
    def __init__(self, variant: Variant, name: str, budget: Budget) -> None:
        self.variant, self.setting, self.budget = variant, variant.setting, budget
        self.name, self.part = name, variant.exercise.parts[name]
        self.answer, self.reference = variant.answer(name), variant.reference(name)
        self.scenes = self._points(symbolic=self.part.kind == "formula")
        self.exact = [scene(self.reference) for scene in self.scenes]

    def values(self, formula: Node, scenes: list[Scene] | None = None) -> Values:
        """A formula may reach back before step 1 at a few points, as g_{t-1} does at t = 1."""
        values: Values = []
        for scene in scenes or self.scenes:
            try:
                values.append(scene(formula))
            except NoSuchStep:
                values.append(None)
                if 2 * values.count(None) > len(self.scenes):
                    raise
        return values

    def is_met_by(self, formula: Node, scenes: list[Scene] | None = None) -> bool:
        """In other scenes, the target is what the rule gives there."""
        exact = (scene(self.answer) for scene in scenes) if scenes else self.exact
        try:
            return all_correct(self.values(formula, scenes), exact, self.part)
        except NotationError:
            return False

    def is_close(self, values: Values) -> bool:
        pairs = zip(values, self.exact, strict=True)
        return all(v is not None and is_close(v, exact, self.part) for v, exact in pairs)

    def results_used(self, formula: Node) -> list[Name]:
        """The names in `formula` that are themselves still to be worked out."""
        allowed = self.variant.kept(self.name)
        has_t = "t" in self.setting.setup.symbols or "t" in self.variant.given
        return [
            name
            for name in free_names(formula)
            if not (self.setting.is_given(name) or name in allowed) or (name == T and not has_t)
        ]

    def left_to_do(self, formula: Node, is_right: bool) -> str:
        """Why `formula`, if it is true in any sense, is not in the terms that were asked for."""
        is_formula = self.part.kind == "formula"
        if not is_right and is_formula and self.is_met_by(formula, self._points(symbolic=False)):
            return "That is true of this exercise's numbers. Keep the symbols as symbols."
        if not is_right and not self._is_met_once_settled(formula):
            return ""
        if used := self.results_used(formula):
            return f"That is true, but it uses {unicode(used[0])}. Work that out too."
        if any(is_call(node, "limit") or is_call(node, "solve") for node in walk(formula)):
            return "That is true, but it still has to be worked out."
        if is_formula and has_sum(formula) and not has_sum(self.reference):
            return "That is true, but the sum has a closed form. Add it up."
        return ""

    def _is_met_once_settled(self, formula: Node) -> bool:
        """True of η/√E for a steady rate."""
        may_settle = is_call(self.answer, "limit") and bool(self.setting.terms(formula))
        return may_settle and self.is_met_by(Call("limit", (formula,)))

    def _points(self, symbolic: bool) -> list[Scene]:
        scenes = self.variant.points(self.setting.setup.symbols if symbolic else (), self.budget)
        focus, step = self.setting.focus(self.answer), self.variant.step_of(self.name)
        return [scene.focused(focus, step) for scene in scenes]
