"""Questions that are made up on the spot, and marked as an exercise's own parts are.

These are the smaller questions that lead up to a part, and the question behind a card.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from tutor.course.declarations import MAIN_RUN
from tutor.course.namespace import Namespace
from tutor.course.parts import FormulaPart, MathsPart, NumberPart, RangePart, VectorPart
from tutor.course.schema import Card, Exercise
from tutor.course.variant import Variant
from tutor.errors import NotationError, Unbound
from tutor.maths.printer import plain
from tutor.maths.tree import (
    Name,
    Node,
    Number,
    Sum,
    T,
    children,
    is_call,
    names,
)
from tutor.maths.vectors import shape
from tutor.teaching.prose import is_numeric, with_step_numbers
from tutor.teaching.working import unfolded, written_out

ASIDE = "aside"  # the name of the part that holds a side question
MOST_QUESTIONS = 6
LAST_STEP_UNROLLED = 3  # a later step is reached by its closed form, not by the earlier steps


def smaller_questions(variant: Variant, part: str, known: Collection[Node] = ()) -> list[Name]:
    """Return the quantities and earlier parts to ask for on the way to a part, in working order.

    None that is `known` is returned. Of more than six, rates are dropped and the last six are kept.
    The list is empty for a part that is not mathematics, is a range, or is answered in terms of run
    quantities such as G_{t-1}.
    """
    maths_part = variant.namespace.maths_parts.get(part)
    if maths_part is None or isinstance(maths_part, RangePart) or variant.kept(part):
        return []
    answer = with_step_numbers(variant.answer(part), variant)
    needed = dict.fromkeys(_needed_names(answer, variant, set(known) - {answer}))
    askable = [name for name in needed if name != answer and part_for(name, variant)]
    if len(askable) > MOST_QUESTIONS:  # a rate is only one division short of its step
        askable = [name for name in askable if name.name != "rate"]
    return askable[-MOST_QUESTIONS:]


def part_for(name: Name, variant: Variant) -> MathsPart | None:
    """Return a part that asks for one quantity, or None if the quantity cannot be worked out.

    It asks for a formula if the quantity depends on a symbol, and else for a number or a vector.
    The name of one of the exercise's own parts gives that part.
    """
    namespace = variant.namespace
    if name.name in namespace.maths_parts and name.name in namespace.definitions:
        return namespace.maths_parts[name.name]
    ask = _question_text(name, namespace)
    with suppress(NotationError):
        if not is_numeric(name, variant):
            symbols = {plain(each) for each in names(variant.derive(name)) if not each.index}
            return FormulaPart(ask=ask, answer=plain(name), in_terms_of=(*sorted(symbols), "t"))
        if size := shape(namespace.expansion(name)):
            return VectorPart(ask=ask, answer=plain(name), shape=size)
        return NumberPart(ask=ask, answer=plain(name))
    return None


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


def _made_up_variant(exercise: Exercise, variant: Variant) -> Variant:
    """Return a Variant of a made-up exercise, which reuses the formulas derived for `variant`."""

    def derive(formula: Node, keep: tuple[Name, ...] = ()) -> Node:
        """Return the derived formula or, if none was recorded, the formula itself to be run."""
        try:
            return variant.derive(formula, keep)
        except Unbound:
            return formula

    return Variant(Namespace(exercise, variant.namespace.library), derive, variant.number)


def _question_text(term: Name, namespace: Namespace) -> str:
    """Return the words that ask for a quantity, such as "What is the accumulator `G_2`?"."""
    opening = "What is" if term.run in (None, MAIN_RUN) else f"In {term.run}, what is"
    called = namespace.library.called(term.name)
    if term.name in called.split():
        return f"{opening} {called} at `t = {plain(term.index or T)}`?"
    return f"{opening} {called} `{plain(Name(term.name, term.index))}`?"


def _needed_names(node: Node, variant: Variant, known: set[Node]) -> Iterator[Name]:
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
