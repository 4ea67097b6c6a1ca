"""Questions that are made up on the spot, and marked as an exercise's own parts are.

These are the smaller questions that lead up to a part, the question behind a card, and those
that a lesson asks as it goes.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from msgspec import Struct, json
from msgspec.structs import replace

from tutor.course.declarations import MAIN_RUN
from tutor.course.namespace import Namespace
from tutor.course.parts import FormulaPart, MathsPart, NumberPart, Part, RangePart, VectorPart
from tutor.course.schema import Card, Declarations, Exercise
from tutor.course.variant import Instance, Variant
from tutor.errors import NotationError, Unbound, at
from tutor.maths.display import numbers_in, shown_numbers
from tutor.maths.evaluate import worked_out
from tutor.maths.printer import plain
from tutor.maths.spellings import CONSTANTS
from tutor.maths.tree import (
    Call,
    Chain,
    Divisor,
    Name,
    Negate,
    Node,
    Number,
    Sum,
    T,
    children,
    is_call,
    names,
    rewrite,
    walk,
)
from tutor.maths.vectors import shape
from tutor.teaching.passage import Passage
from tutor.teaching.prose import (
    exact_form,
    in_variables,
    is_numeric,
    with_givens,
    with_step_numbers,
)
from tutor.teaching.working import line_of_working, unfolded, with_run_in_front, written_out

ASIDE = "aside"  # the name of the part that holds a side question
MOST_QUESTIONS = 6
LAST_STEP_UNROLLED = 3  # a later step is reached by its closed form, not by the earlier steps

# A value that a question states: `rho = 0.99`, or `eta = {{slow}}`.
_STATED = re.compile(r"`([a-z]+(?:_[12])?) = (?:(-?[\d.]+(?:e-?\d+)?)|\{\{(\w+)\}\})`")


class SmallerQuestion(Struct, frozen=True):
    """A question on the way to a part. It asks for `formula`, and is `part` of `variant`.

    That is the exercise's own variant if one of its parts asks for the formula. Otherwise it is a
    copy with one more part, named ASIDE.
    """

    formula: Node
    variant: Variant
    part: str

    def working(self) -> Passage:
        """Return the line of working that answers the question."""
        shown = self.formula
        if not (isinstance(shown, Name) and shown.index):
            if self.variant.in_terms_of(self.part):
                return Passage([in_variables(self.variant.reference(self.part), self.variant)])
            # The author's own names for the givens may never have been shown.
            shown = with_givens(unfolded(shown, self.variant.namespace), self.variant)
        try:
            return Passage(line_of_working(plain(shown), self.variant))
        except Unbound:  # the working needs a formula that was never derived
            answer = self.variant.reference(self.part)
            return Passage([Chain((self.formula, exact_form(answer, self.variant)), ("=",))])


def smaller_questions(
    variant: Variant, part: str, known: Collection[Node] = ()
) -> list[SmallerQuestion]:
    """Return the questions on the way to a part, in working order, but none for what is `known`.

    They are the author's `steps`, if there are any. Otherwise they ask for the quantities and
    earlier parts that the answer needs or, failing those, for the pieces of its own formula.
    """
    maths_part = variant.namespace.maths_parts.get(part)
    if maths_part and maths_part.steps:
        return [each for each in authored_steps(variant, part) if each.formula not in known]
    if maths_part is None or isinstance(maths_part, RangePart) or variant.kept(part):
        return []
    answer = with_step_numbers(variant.answer(part), variant)
    needed = dict.fromkeys(_needed_names(answer, variant, set(known) - {answer}))
    needed.pop(answer, None)
    if len(needed) > MOST_QUESTIONS:  # a rate is only one division short of its step
        needed = {name: None for name in needed if not _is_a_rate(name)}
    if not needed and not maths_part.is_formula:
        needed = {piece: None for piece in _pieces(answer, variant) if piece not in known}
    return list(filter(None, (_asking_for(each, variant) for each in needed)))[-MOST_QUESTIONS:]


def authored_steps(variant: Variant, part: str) -> list[SmallerQuestion]:
    """Return the questions that a mathematical part lists as its `steps`."""
    questions = []
    for place, step in enumerate(variant.namespace.maths_parts[part].steps):
        with at("parts", part, "steps", place):
            formula = variant.namespace.parse(step.answer)
            aside = _part_for(formula, step.ask, step.in_terms_of, variant)
            questions.append(SmallerQuestion(formula, with_aside(variant, aside), ASIDE))
    return questions


def _asking_for(formula: Node, variant: Variant) -> SmallerQuestion | None:
    """Return a question that asks for a quantity or a formula, or None if it has no value."""
    namespace = variant.namespace
    for part in namespace.maths_parts:
        if formula in (variant.answer(part), Name(part)):
            return SmallerQuestion(formula, variant, part)
    with suppress(NotationError):
        symbols: tuple[str, ...] = ()
        if not is_numeric(formula, variant):
            used = {plain(each) for each in names(variant.derive(formula)) if not each.index}
            symbols = (*sorted(used), "t")
        aside = _part_for(formula, _question_text(formula, variant), symbols, variant)
        return SmallerQuestion(formula, with_aside(variant, aside), ASIDE)
    return None


def _part_for(formula: Node, ask: str, in_terms_of: tuple[str, ...], variant: Variant) -> MathsPart:
    """Return a vector, formula or number part, whichever suits the formula that it asks for."""
    if size := shape(variant.namespace.expansion(formula)):
        return VectorPart(ask=ask, answer=plain(formula), in_terms_of=in_terms_of, shape=size)
    kind = FormulaPart if in_terms_of else NumberPart
    return kind(ask=ask, answer=plain(formula), in_terms_of=in_terms_of)


def with_aside(variant: Variant, part: MathsPart) -> Variant:
    """Return a copy of the variant with `part` added under the name ASIDE, so it can be marked."""
    aside = _made_up_variant(
        replace(variant.exercise, parts=variant.exercise.parts | {ASIDE: part}), variant
    )
    aside.given = variant.given
    return aside


def card_question(card: Card, variant: Variant) -> tuple[Variant, str] | None:
    """Return the (variant, part name) to mark a card against, or None if it has no `answer`.

    An answer that names one of the exercise's mathematical parts gives that part of `variant`. Any
    other gives the part ASIDE of a made-up variant, which has none of the exercise's givens.
    """
    if not card.answer:
        return None
    if card.answer in variant.namespace.maths_parts:
        return variant, card.answer
    kind = FormulaPart if card.in_terms_of else NumberPart
    part = kind(
        ask=card.front, answer=card.answer, in_terms_of=card.in_terms_of, labels=card.labels
    )
    rule = variant.exercise.rule
    own = Exercise(title="", question="", rule=rule, symbols=card.symbols, parts={ASIDE: part})
    return _made_up_variant(own, variant), ASIDE


def lesson_question(name: str, part: Part, instance: Instance) -> Variant:
    """Return a variant whose one part is a lesson's question.

    A question about one of the lesson's runs has all of the lesson's names. Any other has only
    the givens that it uses and the values that it states. So after "With `rho = 0.99`", a learner's
    ρ is 0.99, whatever it is in the rest of the lesson.
    """
    namespace = instance.namespace
    lesson = namespace.declarations
    declared = {field: getattr(lesson, field) for field in Declarations.__struct_fields__}
    used = _names_in_formulas(part)
    of_a_run = {*lesson.runs, *lesson.let, "loss", "gradient", "hessian"}
    stems = {each.rpartition("_")[0] for each in used}
    if isinstance(part, MathsPart) and not (used & of_a_run or stems & namespace.sequences):
        stated = {
            constant: lesson.given.get(placeholder, number)
            for constant, number, placeholder in _STATED.findall(part.ask)
            if number or placeholder in lesson.given
        }
        own = {given: value for given, value in lesson.given.items() if given in used}
        declared = {"given": stated | own, "symbols": lesson.symbols, "aliases": lesson.aliases}
    exercise = Exercise(title="", question="", parts={name: part}, **declared)
    return _made_up_variant(exercise, instance)


def _names_in_formulas(part: Part) -> set[str]:
    """Return the names in a part's answer, its slips, its steps and its {{placeholders}}."""
    written = json.encode(part).decode()
    formulas = re.findall(r'"(?:answer|when|curve)":"([^"]*)"|\{\{(.+?)\}\}', written)
    return set(re.findall(r"[^\W\d]\w*", " ".join(map(" ".join, formulas))))


def _made_up_variant(exercise: Exercise, variant: Instance) -> Variant:
    """Return a Variant of a made-up exercise, which reuses the formulas derived for `variant`."""

    def derive(formula: Node, keep: tuple[Name, ...] = ()) -> Node:
        """Return the derived formula or, if none was recorded, the formula itself to be run."""
        try:
            return variant.derive(formula, keep)
        except Unbound:
            return formula

    number = variant.number if isinstance(variant, Variant) else 0
    return Variant(Namespace(exercise, variant.namespace.library), derive, number)


def _question_text(term: Node, variant: Variant) -> str:
    """Return the words that ask for a quantity, such as "What is the accumulator `G_2`?"."""
    runs = {name.run for name in names(term)} - {None, MAIN_RUN}
    opening = f"In {runs.pop()}, what is" if len(runs) == 1 else "What is"
    namespace = variant.namespace
    if not isinstance(term, Name):
        if not any(name.index for name in names(term)):  # its names may never have been shown
            term = rewrite(term, lambda node: _number_for(node, variant))
        *_, chain = with_run_in_front(Chain((term,)))
        assert isinstance(chain, Chain)
        return f"{opening} `{plain(chain)}`?"
    called = namespace.library.called(term.name)
    if term.name in called.split():
        return f"{opening} {called} at `t = {plain(term.index or T)}`?"
    return f"{opening} {called} `{plain(Name(term.name, term.index))}`?"


def _number_for(node: Node, variant: Variant) -> Node | None:
    """Return the value of a name that is not a constant such as pi, or None for any other node."""
    if not isinstance(node, Name) or node.name in CONSTANTS - variant.given.keys():
        return None
    return shown_numbers(worked_out(node, variant.valuation()))


def _needed_names(node: Node, variant: Variant, known: set[Node]) -> Iterator[Node]:
    """Yield the quantities and earlier parts that a formula is computed from, inputs first.

    A formula that is itself a computed quantity comes last, and a name may come more than once.
    Givens, what is `known`, and what is inside a limit or an earlier part are skipped.
    """
    namespace = variant.namespace
    if node in known or is_call(node, "limit"):
        return
    if isinstance(node, Name) and node.name in namespace.maths_parts.keys() & namespace.definitions:
        yield node
        return
    for inner in _ingredients(node, variant):
        yield from _needed_names(inner, variant, known)
    if isinstance(node, Name) and node.index and unfolded(node, namespace) != node:
        yield node


def _ingredients(node: Node, variant: Variant) -> Sequence[Node]:
    """Return the formulas that a node is directly computed from, or nothing if it is a given.

    A numeric sum of two to six terms gives them added up, and any other sum nothing. A quantity
    gives its rule's line or, after step 3 or at a symbolic step, only the names in that line that
    belong to the same step. Other nodes give their children.
    """
    if isinstance(node, Sum):
        listed = written_out(node, variant) if is_numeric(node, variant) else node
        return () if listed == node else (listed,)
    if not isinstance(node, Name):
        return children(node)
    formula = with_step_numbers(unfolded(node, variant.namespace), variant)
    if formula == node:
        return ()
    if node.index is None or (
        isinstance(node.index, Number) and node.index.value <= LAST_STEP_UNROLLED
    ):
        return (formula,)
    return [name for name in names(formula) if name.index == node.index and name != node]


def _is_a_rate(node: Node) -> bool:
    """Say whether the node is an effective rate, at any step."""
    return isinstance(node, Name) and node.name == "rate"


def _pieces(answer: Node, variant: Variant) -> list[Node]:
    """Return the operands of an answer's own formula that have themselves to be worked out.

    For E₂ they are ρ·E₁ and (1 − ρ)·g₂². One that comes to 0 is left out, and one that is the whole
    answer gives its own pieces.
    """
    formula = with_step_numbers(unfolded(answer, variant.namespace), variant)
    is_derived = any(is_call(each, "limit") or is_call(each, "solve") for each in walk(formula))
    if is_derived or isinstance(formula, Call) or not is_numeric(formula, variant):
        return []
    pieces, valuation = [], variant.valuation()
    for child in children(formula):
        piece = child.operand if isinstance(child, Divisor | Negate) else child
        if isinstance(piece, Name | Number) or not is_numeric(piece, variant):
            continue
        value = worked_out(piece, valuation)
        if value == worked_out(answer, valuation):
            pieces += _pieces(piece, variant)
        elif any(numbers_in(value)):
            pieces.append(piece)
    return pieces
