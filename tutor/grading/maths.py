"""Marking a number or a formula, and the working that leads to it."""

import re
from collections.abc import Mapping
from itertools import chain

from tutor.grading.bands import CLOSE, Values, all_correct, is_close
from tutor.grading.chains import Working
from tutor.grading.follow_through import carried
from tutor.grading.links import Link, apart, false_link, point, shown_chain, with_value
from tutor.grading.rereadings import other_endings, rereadings
from tutor.grading.slips import Diagnosis, diagnose
from tutor.grading.verdict import Mark, Verdict, sentences
from tutor.notation.errors import DividesByZero, NoSuchStep, NotationError, Undefined
from tutor.notation.evaluate import Budget
from tutor.notation.numbers import within
from tutor.notation.printer import unicode
from tutor.notation.tree import Call, Divisor, Multiply, Name, Node, T, free_names, has_sum, walk
from tutor.notation.working import Line, read_working
from tutor.runs.scene import Scene
from tutor.runs.variant import Variant


class MathsMarking:
    def __init__(self, variant: Variant, name: str, text: str, budget: Budget) -> None:
        self.variant, self.setting, self.budget = variant, variant.setting, budget
        self.name, self.part, self.text = name, variant.exercise.parts[name], text
        self.working = Working(read_working(text, self.setting.vocabulary), variant, name)
        self.final = self.working.final
        self.reference = variant.reference(name)
        self.scenes = self._points(symbolic=self.part.kind == "formula")
        self.exact = [scene(self.reference) for scene in self.scenes]
        self.read_as = unicode(self.final)

    def mark(self, earlier: Mapping[str, Node]) -> Mark:
        if self.final == Name("inf"):
            return self._incorrect("", self._diagnose(None))
        try:
            values = self._values(self.final, self.scenes)
            lines = self.working.links(self.scenes)
        except Undefined as error:
            self._refuse_if_misread()
            return self._undefined(error)
        self._describe(values, lines[-1])
        broken = _first_false(lines)
        is_right = all_correct(values, self.exact, self.part)
        if not broken and (missing := self._what_is_missing(is_right)):
            return self._verdict("unfinished", missing)
        if not broken and is_right:
            return self._verdict("correct")
        if not broken and self._is_close(values):
            advice = f"Give {self.part.precision} significant digits, and round only at the end."
            return self._verdict("close", advice)
        if source := self._followed(earlier):
            return self._verdict("follows", f"That follows from your earlier value for {source}.")
        self._refuse_if_misread()
        if broken:
            # Where the last value is right, the slip is on one side of the false link.
            sides = (self.final, broken.left, broken.right)
            wrong = next((s for s in sides if not self._would_be_right(s, self.scenes)), self.final)
            suspect = self._values(wrong, self.scenes)
            return self._incorrect(false_link(broken), self._diagnose(suspect))
        found = self._diagnose(values)
        return self._incorrect("" if found.slips else self._counterexample(values), found)

    def is_true(self) -> bool:
        return self._would_be_right(self.final, self.scenes)

    def _verdict(self, verdict: Verdict, feedback: str = "", slips: tuple[str, ...] = ()) -> Mark:
        wrong_value = self.final if verdict in ("incorrect", "close", "follows") else None
        return Mark(self.name, verdict, self.read_as, feedback, slips, value=wrong_value)

    def _incorrect(self, reason: str, found: Diagnosis) -> Mark:
        return self._verdict("incorrect", sentences(reason, found.feedback), found.slips)

    def _undefined(self, error: Undefined) -> Mark:
        """A formula may fail at only some points, as 1/(t − 1) does. The rest can show a slip."""
        values: Values = []
        where = ""
        for scene in self.scenes:
            try:
                values.append(scene(self.final))
            except (Undefined, NoSuchStep):
                values.append(None)
                where = where or point([self.final], scene) * (self.part.kind == "formula")
        reason = f"A{where[1:]}{str(error)[0].lower()}{str(error)[1:]}" if where else str(error)
        has_values = values.count(None) < len(values)
        if has_values and None in values:
            return self._incorrect(reason, self._diagnose(values))
        divides = isinstance(error, DividesByZero) and not has_values
        return self._incorrect(reason, self._diagnose(None) if divides else Diagnosis())

    def _diagnose(self, values: Values | None) -> Diagnosis:
        return diagnose(self.variant, self.name, self.scenes, values, self.exact)

    def _points(self, symbolic: bool) -> list[Scene]:
        scenes = self.variant.points(self.setting.setup.symbols if symbolic else (), self.budget)
        focus, step = self.setting.focus(self.working.answer), self.variant.step_of(self.name)
        return [scene.focused(focus, step) for scene in scenes]

    def _values(self, formula: Node, scenes: list[Scene]) -> Values:
        """A formula may reach back before step 1 at a few points, as g_{t-1} does at t = 1."""
        values: Values = []
        for scene in scenes:
            try:
                values.append(scene(formula))
            except NoSuchStep:
                values.append(None)
                if 2 * values.count(None) > len(scenes):
                    raise
        return values

    def _is_right(self, formula: Node, scenes: list[Scene], target: Node | None = None) -> bool:
        exact = (scene(target or self.reference) for scene in scenes)
        return all_correct(self._values(formula, scenes), exact, self.part)

    def _would_be_right(self, formula: Node, scenes: list[Scene]) -> bool:
        try:
            return self._is_right(formula, scenes)
        except NotationError:
            return False

    def _is_all_right(
        self, lines: list[Line], scenes: list[Scene], target: Node | None = None
    ) -> bool:
        try:
            working = Working(lines, self.variant, self.name)
            is_right = self._is_right(working.final, scenes, target)
            is_right &= not self._results_used(working.final)
            return is_right and not _first_false(working.links(scenes))
        except NotationError:
            return False

    def _is_close(self, values: Values) -> bool:
        pairs = zip(values, self.exact, strict=True)
        return all(
            value is not None and is_close(value, exact, self.part) for value, exact in pairs
        )

    def _describe(self, values: Values, links: list[Link]) -> None:
        if links:
            self.read_as = shown_chain(links[0].left, links)
        value = values[0] if len(set(values)) == 1 else None
        # The value of an echo such as G_2 would be the answer.
        if value is not None and self.part.kind == "number" and not self._results_used(self.final):
            self.read_as += with_value(self.final, value)

    def _results_used(self, formula: Node) -> list[Name]:
        """The names in `formula` that are themselves still to be worked out."""
        allowed = self.variant.kept(self.name)
        has_t = "t" in self.setting.setup.symbols or "t" in self.variant.given
        return [
            name
            for name in free_names(formula)
            if not (self.setting.is_given(name) or name in allowed) or (name == T and not has_t)
        ]

    def _what_is_missing(self, is_right: bool) -> str:
        """Why a true answer is not in the terms that were asked for."""
        used = self._results_used(self.final)
        if not is_right:
            if self.part.kind == "formula" and self._would_be_right(
                self.final, self._points(False)
            ):
                return "That is true of this exercise's numbers. Keep the symbols as symbols."
            in_limit = self.working.is_limit and self.setting.terms(self.final)
            if not (in_limit and self._would_be_right(Call("limit", (self.final,)), self.scenes)):
                return ""
        if used:
            return f"That is true, but it uses {unicode(used[0])}. Work that out too."
        if any(isinstance(n, Call) and n.function in ("limit", "solve") for n in walk(self.final)):
            return "That is true, but it still has to be worked out."
        if self.part.kind == "formula" and has_sum(self.final) and not has_sum(self.reference):
            return "That is true, but the sum has a closed form. Add it up."
        return ""

    def _followed(self, earlier: Mapping[str, Node]) -> str:
        """The earlier parts whose wrong values make this answer right, if there are any."""
        for source, scenes in carried(self.variant, self.name, earlier, self.scenes):
            if self._is_all_right(self.working.lines, scenes, self.working.answer):
                return source
        return ""

    def _refuse_if_misread(self) -> None:
        """An answer that another reading would make right is asked for again, not marked wrong."""
        if isinstance(self.final, Multiply) and re.search(r"\s\([^=]*\)\W*$", self.text):
            *head, bracket = self.final.factors
            halves = [Multiply(tuple(head)), bracket] if not isinstance(bracket, Divisor) else []
            if halves and all(self._would_be_right(half, self.scenes) for half in halves):
                raise NotationError("Is the bracket a factor or a remark? Put * or = before it.")
        typed = self.working.lines
        for advice, lines in chain(
            rereadings(self.text, typed, self.setting.vocabulary), other_endings(typed)
        ):
            if self._is_all_right(lines, self.scenes):
                raise NotationError(advice)

    def _counterexample(self, values: Values) -> str:
        for value, exact, scene in zip(values, self.exact, self.scenes, strict=True):
            if self.part.kind == "formula" and not all_correct([value], [exact], self.part):
                assert value is not None
                yours, right = apart(value, exact)
                asked = map(self.setting.parse, self.part.in_terms_of)
                where = point([*asked, self.final], scene)
                rounded = " A formula must be exact, so round nothing." * within(
                    value, exact, CLOSE
                )
                return f"For example, {where}it gives {yours} and should give {right}.{rounded}"
        return "None of the usual slips gives that. Check each step of your working."


def _first_false(lines: list[list[Link]]) -> Link | None:
    return next((link for line in lines for link in line if link.failure), None)
