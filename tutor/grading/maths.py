"""Marking a number or a formula, and the working that leads to it."""

import re
from collections.abc import Mapping

from tutor.grading.bands import CLOSE, Values, all_correct, is_correct
from tutor.grading.chains import Working
from tutor.grading.follow_through import carried
from tutor.grading.links import Link, apart, false_link, point, shown_chain, with_value
from tutor.grading.rereadings import other_endings, rereadings
from tutor.grading.slips import Diagnosis, diagnose
from tutor.grading.target import Target
from tutor.grading.verdict import Mark, Verdict, sentences
from tutor.notation.errors import DividesByZero, NoSuchStep, NotationError, Undefined
from tutor.notation.numbers import within
from tutor.notation.printer import unicode
from tutor.notation.tree import Divisor, Multiply, Name, Node
from tutor.notation.working import Line, read_working
from tutor.runs.scene import Scene


class MathsMarking:
    def __init__(self, target: Target, text: str) -> None:
        self.target, self.text = target, text
        lines = read_working(text, target.setting.vocabulary)
        self.working = Working(lines, target.variant, target.name)
        self.final = self.working.final
        self.read_as = unicode(self.final)

    def mark(self, earlier: Mapping[str, Node]) -> Mark:
        target = self.target
        if self.final == Name("inf"):
            return self._incorrect("", diagnose(target, None))
        try:
            values = target.values(self.final)
            links = self.working.links(target.scenes)
        except Undefined as error:
            self._refuse_if_misread()
            return self._undefined(error)
        self._describe(values, links[-1])
        broken = _first_false(links)
        if not broken and (verdict := self._by_value(values)):
            return verdict
        for source, scenes in carried(target.variant, target.name, earlier, target.scenes):
            if self._is_all_right(self.working.lines, scenes):
                return self._verdict(
                    "follows", f"That follows from your earlier value for {source}."
                )
        self._refuse_if_misread()
        if broken:
            # Where the last value is right, the slip is on one side of the false link.
            sides = (self.final, broken.left, broken.right)
            wrong = next((side for side in sides if not target.is_met_by(side)), self.final)
            return self._incorrect(false_link(broken), diagnose(target, target.values(wrong)))
        found = diagnose(target, values)
        return self._incorrect("" if found.slips else self._counterexample(values), found)

    def _by_value(self, values: Values) -> Mark | None:
        target = self.target
        is_right = all_correct(values, target.exact, target.part)
        if left_to_do := target.left_to_do(self.final, is_right):
            return self._verdict("unfinished", left_to_do)
        if is_right:
            return self._verdict("correct")
        if target.is_close(values):
            advice = f"Give {target.part.precision} significant digits, and round only at the end."
            return self._verdict("close", advice)
        return None

    def _verdict(self, verdict: Verdict, feedback: str = "", slips: tuple[str, ...] = ()) -> Mark:
        wrong_value = self.final if verdict in ("incorrect", "close", "follows") else None
        return Mark(self.target.name, verdict, self.read_as, feedback, slips, value=wrong_value)

    def _incorrect(self, reason: str, found: Diagnosis) -> Mark:
        return self._verdict("incorrect", sentences(reason, found.feedback), found.slips)

    def _undefined(self, error: Undefined) -> Mark:
        """A formula may fail at only some points, as 1/(t − 1) does. The rest can show a slip."""
        values: Values = []
        for scene in self.target.scenes:
            try:
                values.append(scene(self.final))
            except (Undefined, NoSuchStep):
                values.append(None)
        if all(value is None for value in values) and isinstance(error, DividesByZero):
            return self._incorrect(str(error), diagnose(self.target, None))
        if 0 < values.count(None) < len(values):
            where = point([self.final], self.target.scenes[values.index(None)])
            return self._incorrect(f"{error} Try {where}.", diagnose(self.target, values))
        return self._incorrect(str(error), Diagnosis())

    def _is_all_right(self, lines: list[Line], scenes: list[Scene] | None = None) -> bool:
        target = self.target
        try:
            working = Working(lines, target.variant, target.name)
            if target.results_used(working.final) or not target.is_met_by(working.final, scenes):
                return False
            return not _first_false(working.links(scenes or target.scenes))
        except NotationError:
            return False

    def _refuse_if_misread(self) -> None:
        """An answer that another reading would make right is asked for again, not marked wrong."""
        if isinstance(self.final, Multiply) and re.search(r"\s\([^=]*\)\W*$", self.text):
            *head, bracket = self.final.factors
            halves = [] if isinstance(bracket, Divisor) else [Multiply(tuple(head)), bracket]
            if halves and all(map(self.target.is_met_by, halves)):
                raise NotationError("Is the bracket a factor or a remark? Put * or = before it.")
        typed, vocabulary = self.working.lines, self.target.setting.vocabulary
        for advice, lines in (*rereadings(self.text, typed, vocabulary), *other_endings(typed)):
            if self._is_all_right(lines):
                raise NotationError(advice)

    def _describe(self, values: Values, links: list[Link]) -> None:
        if links:
            self.read_as = shown_chain(links[0].left, links)
        is_number = self.target.part.kind == "number" and len(set(values)) == 1
        # The value of an echo such as G_2 would be the answer.
        if is_number and values[0] is not None and not self.target.results_used(self.final):
            self.read_as += with_value(self.final, values[0])

    def _counterexample(self, values: Values) -> str:
        target = self.target
        points = zip(values, target.exact, target.scenes, strict=True)
        for value, exact, scene in points if target.part.kind == "formula" else ():
            if value is not None and not is_correct(value, exact, target.part):
                asked = map(target.setting.parse, target.part.in_terms_of)
                where, (yours, right) = point([*asked, self.final], scene), apart(value, exact)
                example = f"For example, at {where}, it gives {yours} and should give {right}."
                is_near = within(value, exact, CLOSE)
                return sentences(example, "A formula must be exact." if is_near else "")
        return "None of the usual slips gives that. Check each step of your working."


def _first_false(lines: list[list[Link]]) -> Link | None:
    return next((link for line in lines for link in line if link.failure), None)
