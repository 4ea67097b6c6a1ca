"""The verdict on an answer to a number, a formula, a vector or a range, with its working."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal

from msgspec import Struct, field
from msgspec.structs import replace

from tutor.errors import NotationError, Undefined, suggestion
from tutor.marking.compare import (
    TOO_FINE,
    Values,
    hides_a_term,
    needs_edges,
)
from tutor.marking.findings import (
    Astray,
    CheckedLine,
    Counterexample,
    FalseLink,
    Finding,
    FollowsFrom,
    IsQuantity,
    Remark,
    Standing,
    TooFewDigits,
    Trouble,
    WrongQuantity,
)
from tutor.marking.guesses import refuse_a_doubtful_remark, refuse_a_second_value
from tutor.marking.habits import meant_instead, refuse_a_running_total
from tutor.marking.links import failure_at_an_edge
from tutor.marking.naming import Fit, parts_named
from tutor.marking.reading.rereadings import other_formulas, other_texts
from tutor.marking.reading.vectors import other_readings
from tutor.marking.reading.working import LineOrError, WrittenLine, gathered, read_working
from tutor.marking.standings import JudgedLine, judge_line
from tutor.marking.target import Target
from tutor.marking.verdict import Mark, Verdict
from tutor.marking.working import WorkedLine, Working
from tutor.marking.wrong_answer import (
    name_the_cause,
    why_infinite,
    why_undefined,
    with_earlier_mistakes,
)
from tutor.maths.display import with_value
from tutor.maths.evaluate import at_each_place, worked_out
from tutor.maths.matrix_readings import AS_MATRICES, as_matrices, has_a_matrix
from tutor.maths.parser import parse_chain
from tutor.maths.tree import Chain, Name, Node, Number, is_number, walk
from tutor.maths.vectors import described, places, shape
from tutor.maths.words import refuse_a_question

A_SENTENCE = 5  # words; fewer, with no mathematics, are more likely a mistyped command
NOTHING = "There is nothing here to mark. Type a number or a formula."
DENIED = "Say what the value is, not what it is not."
_PERCENT = re.compile(r"\\?%|\b[Pp]er ?cent(?:age)?\b")


class Typed(Struct, frozen=True):
    """An answer's text, and what the learner brings to it from earlier in the exercise."""

    text: str
    earlier: Mapping[str, Node] = field(default_factory=dict)  # wrong values, by part
    names: Mapping[Name, Node] = field(default_factory=dict)  # that they have defined

    def read(self, target: Target) -> tuple[LineOrError, ...]:
        """Return the text's lines, read with the exercise's names and the learner's own."""
        vocabulary = target.namespace.vocabulary
        own = {name.name for name in self.names} - vocabulary.sequences - vocabulary.scalars
        return read_working(self.text, vocabulary.extended(own) if own else vocabulary)


def mark_answer(target: Target, typed: Typed) -> Mark:
    """Return the mark for an answer. Raise NotationError if it has to be asked for again.

    An answer that is unreadable is also read as a vector. So is one that is unfinished and has no
    attempt, but then the other reading counts only if it is correct.
    """
    if _PERCENT.search(typed.text) and _asks_for_a_percentage(target):
        return _mark_a_percentage(target, typed)
    try:
        mark = Marking(target, typed, typed.read(target)).mark()
    except NotationError:
        if other := next(_marks_as_a_vector(target, typed), None):
            return other
        raise
    if mark.verdict == "unfinished" and mark.final is None:
        others = _marks_as_a_vector(target, typed)
        return next((other for other in others if other.verdict == "correct"), mark)
    return mark


def _asks_for_a_percentage(target: Target) -> bool:
    """Say whether the part's answer is a number of percent, so that 40% is 40 and not 0.4."""
    if target.is_formula or not _PERCENT.search(target.part.ask):
        return False
    is_scaled = Number(Decimal(100)) in walk(target.answer)
    return is_scaled or all(value is not None and abs(value) > 1 for value in target.exact)


def _mark_a_percentage(target: Target, typed: Typed) -> Mark:
    """Mark an answer such as "40%" to a part whose answer is 40.

    The percent signs are dropped. In working such as `2/5 = 40%` they are needed, so there the last
    percentage is instead repeated on a line of its own, as the answer.
    """
    mark = mark_answer(target, replace(typed, text=_PERCENT.sub(" ", typed.text)))
    last = re.search(rf"= *([-−]?[\d.]+) *(?:{_PERCENT.pattern})\W*$", typed.text)
    if mark.verdict != "incorrect" or not last:
        return mark
    repeated = replace(typed, text=f"{typed.text}\nanswer = {last[1]}")
    return Marking(target, repeated, repeated.read(target)).mark()


def _marks_as_a_vector(target: Target, typed: Typed) -> Iterator[Mark]:
    """Yield the mark for each other way to read the text as a vector that finds an attempt.

    The lines are gathered into one vector, and then commas and brackets are read in other ways.
    Yield nothing if the exercise has no vectors.
    """
    if not target.namespace.has_vectors:
        return
    with suppress(NotationError):
        lines = gathered(typed.read(target), target.shape[0]) if target.shape else []
        if lines and (mark := Marking(target, typed, lines).mark()).final is not None:
            yield mark
    for text in other_readings(typed.text):
        with suppress(NotationError):
            other = replace(typed, text=text)
            if (mark := Marking(target, other, other.read(target)).mark()).final is not None:
                yield mark


class Marking:
    """Marks one reading of one answer. `may_attempt` limits which lines can be its attempt."""

    def __init__(
        self,
        target: Target,
        typed: Typed,
        readings: Sequence[LineOrError],
        may_attempt: Sequence[WrittenLine] | None = None,
    ) -> None:
        self.target, self.typed, self.may_attempt = target, typed, may_attempt
        self.written = [each for each in readings if isinstance(each, WrittenLine)]
        self.errors = [each for each in readings if isinstance(each, NotationError)]
        if len(readings) < 2:
            refuse_a_question(typed.text)
        self.working = self._working(target, self.written)
        self.attempt = self.working.attempt
        self.judged = [judge_line(line, self.working) for line in self.working.lines]

    def mark(self) -> Mark:
        """Return the mark for the attempt or, if there is none, for the working."""
        if not self.written and not self.errors and len(self.typed.text.split()) >= A_SENTENCE:
            return Mark(
                self.target.name, "unfinished", (), (Remark.ONLY_WORDS,), is_only_working=True
            )
        attempt = self.attempt
        is_right = bool(attempt and attempt.value and self.target.is_met_by(attempt.value))
        false = self._first_false(is_right)
        if not false:
            self._refuse_if_unclear(is_right)
        if attempt is None or attempt.value is None:
            return self._follows() or self._mark_the_working(false)
        final = attempt.value
        if final == Name("inf"):
            return self._mark("incorrect", *why_infinite(self.target))
        try:
            values = self.target.values(final)
        except Undefined as error:
            self._refuse_if_misread(attempt)
            return self._mark("incorrect", *why_undefined(self.target, final, error))
        if not (false and false.is_sure) and (by_value := self._by_value(final, values)):
            return by_value
        if follows := self._follows():
            return follows
        if not is_right and (meant := meant_instead(attempt, self.working, self.typed.text)):
            return self._marked_with(attempt, meant)
        if is_right and false:
            refuse_a_running_total(false.shown)
        self._refuse_if_misread(attempt)
        return self._mark("incorrect", *self._causes(attempt, values, false))

    def _marked_with(self, attempt: WorkedLine, last_side: Node) -> Mark:
        """Return the mark that the answer gets with another last side for its attempt."""
        chain = attempt.written.chain
        other = attempt.written.with_chain(Chain((*chain.sides[:-1], last_side), chain.relations))
        lines = [other if line is attempt else line.written for line in self.working.lines]
        return Marking(self.target, self.typed, [*lines, *self.errors], self.may_attempt).mark()

    def _working(self, target: Target, lines: Sequence[WrittenLine]) -> Working:
        """Return the lines, checked against this target."""
        has_log = bool(re.search(r"(?<![.\w])log(?![_\d])", self.typed.text))
        return Working(target, lines, self.typed.names, has_log, self.may_attempt)

    def _first_false(self, is_right: bool) -> JudgedLine | None:
        """Return the first false line that counts against the answer, or None.

        If the attempt `is_right`, a line is excused if it is not surely false, if it comes after
        the attempt and names another quantity, or if the attempt corrects it, as with "oops".
        """
        is_past_the_attempt = False
        lines = self.working.lines
        for line, later, judged in zip(lines, [*lines[1:], None], self.judged, strict=False):
            is_for_another_part = is_past_the_attempt and line.naming.fit is Fit.OTHER
            is_corrected = later and later is self.attempt and later.corrects(line)
            is_excused = is_right and (is_for_another_part or is_corrected or not judged.is_sure)
            if judged.shown.standing is Standing.FALSE and not is_excused:
                return judged
            is_past_the_attempt |= line is self.attempt
        return None

    def _refuse_if_unclear(self, is_right: bool) -> None:
        """Raise NotationError if a line that matters is unread, or if no one value is offered."""
        attempt, lines, text = self.attempt, self.working.lines, self.typed.text
        for error in self.errors:
            at = error.at or 0
            is_last = not lines or at > lines[-1].written.at
            is_working = "=" in text[text.rfind("\n", 0, at) + 1 :] and " or " not in text
            if attempt is None or not is_right:
                is_working = attempt is None and not is_last
            if not is_working and (is_last or not is_right):
                raise error
        if not lines:
            if text.strip():  # the parser raises an error that names the word it does not know
                parse_chain(text, self.target.namespace.vocabulary)
            raise NotationError(NOTHING)
        if all(line.written.is_denied for line in lines):
            raise NotationError(DENIED)
        if attempt is None:
            self._refuse_what_cannot_be_the_answer(lines[-1])
        refuse_a_second_value(self.working)
        refuse_a_doubtful_remark(self.working)

    def _refuse_what_cannot_be_the_answer(self, line: WorkedLine) -> None:
        """Raise NotationError if the line is meant for the answer, but has the wrong form."""
        is_bare = line.naming.fit is Fit.UNLABELLED and len(line.sides) == 1
        if line.value is None or not (is_bare or line.naming.fit is Fit.EXACT):
            return
        if self.may_attempt is not None or (line.head and line.head not in self.working.names):
            return
        vocabulary = self.target.namespace.vocabulary
        unknowns = self.working.claims.unknowns(line.value)
        if len(unknowns) > 1 or (unknowns and line.written.lead and not line.head):
            return
        for name in unknowns:
            hint = suggestion(name, vocabulary.scalars | vocabulary.sequences)
            raise NotationError(f'I do not know "{name[:40]}" here.{hint}', line.written.at)
        size, lines = shape(self.target.points[0].expanded(line.value)), self.working.lines
        are_all_bare = is_bare and all(each.naming.fit is Fit.UNLABELLED for each in lines)
        if size != self.target.shape and (are_all_bare or not self.working.recognised(line)):
            wanted = f"and this part asks for {described(self.target.shape)}"
            raise NotationError(f"That is {described(size)}, {wanted}.")

    def _mark_the_working(self, false: JudgedLine | None) -> Mark:
        """Return the mark for an answer that holds no attempt."""
        if false:
            return self._mark("incorrect", *_why_false(false))
        last = self.judged[-1].shown
        is_misnamed = self.working.lines[-1].naming.fit is Fit.OTHER
        if last.why is Remark.SATISFIED:
            return self._mark("unfinished", Remark.NOT_SOLVED)
        is_a_step = (last.standing is Standing.TRUE and last.why) or is_misnamed
        return self._mark("unfinished", Remark.GO_ON if is_a_step else Remark.NO_ATTEMPT)

    def _by_value(self, final: Node, values: Values) -> Mark | None:
        """Return the mark for a value that is right, close or unfinished, or else None.

        A formula that is right at the sample points, but wrong at an edge, is marked incorrect.
        """
        target = self.target
        is_right = not target.difference(values, target.exact)
        if left_to_do := target.left_to_do(final, is_right):
            return self._mark("unfinished", left_to_do)
        if is_right:
            return self._at_the_edges(final) or self._mark("correct")
        if target.is_close(values) and not target.lacks_numbers(final):
            return self._mark("close", TooFewDigits(target.part.precision))
        return None

    def _at_the_edges(self, final: Node) -> Mark | None:
        """Return the mark for a formula that is wrong only at extreme points, or else None.

        Raise NotationError if the edges cannot decide, or if a term is too small to be seen.
        """
        target = self.target
        if not target.is_formula:
            return None
        is_unusual = needs_edges([final, target.reference])
        for base in at_each_place(target.points[:1], final):
            if is_unusual and (found := failure_at_an_edge(final, "=", target.reference, base)):
                example = Counterexample(found.at or {}, found.left, found.right)
                return self._mark("incorrect", example)
            if hides_a_term(final, base):
                raise NotationError(TOO_FINE)
        return None

    def _follows(self) -> Mark | None:
        """Return the mark `follows` if earlier wrong values would make it all right, or None.

        With that mark, the working that was checked against those values replaces `self.working`.
        """
        target = self.target
        mistakes = with_earlier_mistakes(
            target.variant, target.name, self.typed.earlier, target.points
        )
        for sources, points in mistakes:
            with suppress(NotationError):
                working = self._working(target.at(points), self.written)
                if _is_all_right(working):
                    self.working, self.attempt = working, working.attempt
                    self.judged = [judge_line(line, working) for line in working.lines]
                    return self._mark("follows", FollowsFrom(sources))
        return None

    def _refuse_if_misread(self, attempt: WorkedLine) -> None:
        """Raise NotationError if another reading would make a wrong answer right."""
        target, vocabulary = self.target, self.target.namespace.vocabulary
        for advice, formula in other_formulas(attempt.written, vocabulary):
            value = self.working.expanded(formula)
            if target.is_met_by(value) and not target.results_used(value):
                raise NotationError(advice)
        if attempt.value and has_a_matrix([attempt.value], target.points[0]):  # even with a result
            is_right_as_matrices = target.is_met_by(as_matrices(attempt.value))
            if is_right_as_matrices and not target.is_met_by(attempt.value):
                raise NotationError(AS_MATRICES)
        for advice, text in other_texts(self.typed.text):
            readings = replace(self.typed, text=text).read(target)
            lines = [each for each in readings if isinstance(each, WrittenLine)]
            if _is_all_right(self._working(target, lines)):
                raise NotationError(advice)

    def _causes(
        self, attempt: WorkedLine, values: Values, false: JudgedLine | None
    ) -> list[Finding | None]:
        """Return why an attempt is wrong, beginning with the first line that went astray."""
        target = self.target
        causes = name_the_cause(target, attempt.sides, values, has_a_false_link=bool(false))
        if false:
            why, slips = _why_false(false)
            return [why, *(causes if any(causes) else [slips])]
        for line, judged in zip(self.working.lines, self.judged, strict=True):
            is_used = line.head in attempt.names_used or not line.is_plain
            if line is attempt or not is_used or line.value is None:
                continue
            if (
                judged.shown.why is None
                and judged.shown.chain
                and not self.working.recognised(line)
            ):
                return [
                    Astray(judged.shown.chain),
                    *(x for x in causes if x is not Remark.NO_SLIP_FITS),
                ]
        return causes

    def _mark(self, verdict: Verdict, *findings: Finding | None) -> Mark:
        """Return the mark with this verdict, and with the standing of each line."""
        attempt = self.attempt
        final = attempt.value if attempt else None
        shown = []
        for line, judged in zip(self.working.lines, self.judged, strict=True):
            each = judged.shown
            if line is attempt and each.standing is not Standing.FALSE:
                is_true = verdict in ("correct", "unfinished", "follows")
                standing = Standing.NOTED if verdict == "close" else Standing.FALSE
                each = replace(each, standing=Standing.TRUE if is_true else standing)
            elif verdict == "correct" and not judged.is_sure:
                each = replace(each, standing=Standing.NOTED, why=None)
            shown.append(each)
        unread = [
            CheckedLine(error.at or 0, None, Standing.UNREAD, Trouble(str(error)))
            for error in self.errors
        ]
        return Mark(
            self.target.name,
            verdict,
            (self._reading(shown),),
            tuple(filter(None, findings)),
            lines=tuple(sorted([*shown, *unread], key=lambda each: each.at)),
            value=final if verdict in ("incorrect", "close", "follows") else None,
            final=final,
            is_only_working=final is None,
            names=self.working.names_to_keep() if verdict != "incorrect" else {},
            names_in_this_part=self.working.names
            if final is None and verdict != "incorrect"
            else {},
            quantities=tuple(each.why.name for each in shown if isinstance(each.why, IsQuantity)),
            other_parts=tuple(self._other_parts_answered()),
        )

    def _reading(self, shown: list[CheckedLine]) -> Chain:
        """Return the attempt as it was read, carried on to its value, or else the last line."""
        attempt, target = self.attempt, self.target
        pairs = zip(self.working.lines, shown, strict=True)
        chain = next((each for line, each in pairs if line is attempt), shown[-1]).chain
        assert chain
        if attempt is None or attempt.value is None:
            return chain
        if (attempt.head and attempt.head_claim is None) or attempt.naming.fit is Fit.EXACT:
            chain = Chain(chain.sides[bool(attempt.head) :], chain.relations[bool(attempt.head) :])
        # The value of an echo such as G_2 would be the answer.
        if target.is_formula or target.results_used(attempt.value) or is_number(chain.sides[-1]):
            return chain
        with suppress(NotationError):
            values = zip(
                (each.place for each in target.points), target.values(attempt.value), strict=True
            )
            if len(set(values)) == len(places(target.shape)):
                return with_value(chain, worked_out(attempt.value, target.points[0]))
        return chain

    def _other_parts_answered(self) -> Iterator[str]:
        """Yield each other part, except a range, that a line names and answers rightly."""
        target = self.target
        for line in self.working.lines:
            if line.naming.fit is not Fit.OTHER or line.value is None:
                continue
            for part in parts_named(line.written, target.variant):
                with suppress(NotationError):
                    other = Target(target.variant, part, target.budget)
                    alone = Working(other, [line.written], self.working.names)
                    if other.part.kind != "range" and _is_all_right(alone):
                        yield part


def _why_false(line: JudgedLine) -> list[Finding | None]:
    """Return what is false in a line, and any slips that explain it."""
    why = line.shown.why
    assert isinstance(why, FalseLink | WrongQuantity | Remark)
    return [why, line.slips]


def _is_all_right(working: Working) -> bool:
    """Say whether the last attempt is right and finished, and no line is surely false."""
    attempt, target = working.attempt, working.target
    if attempt is None or attempt.value is None or not target.is_met_by(attempt.value):
        return False
    judged = (judge_line(line, working) for line in working.lines)
    has_a_false_line = any(
        each.shown.standing is Standing.FALSE and each.is_sure for each in judged
    )
    return not has_a_false_line and not target.left_to_do(attempt.value, is_right=True)
