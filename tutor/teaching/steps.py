"""A part broken into smaller questions: the quantities that its answer is made from."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from tutor.course.namespace import MAIN_RUN, Namespace
from tutor.course.parts import FormulaPart, MathsPart, NumberPart, RangePart, VectorPart
from tutor.course.schema import Exercise
from tutor.notation.errors import NotationError, Unbound
from tutor.notation.printer import plain
from tutor.notation.tree import Name, Node, Number, Sum, T, children, is_call, names
from tutor.notation.vectors import shape
from tutor.runs.variant import Variant
from tutor.teaching.exact import is_numeric, with_step_numbers
from tutor.teaching.working import unfolded, written_out

ASIDE = "aside"  # the name of a part that the exercise does not have
MOST_STEPS = 6
WALKED_THROUGH = 3  # a later step is reached by its closed form, and not by the steps before it


def smaller_questions(variant: Variant, part: str, known: Collection[Node] = ()) -> list[Name]:
    """Quantities of runs, and the names of earlier parts, in the order in which they are needed."""
    own = variant.namespace.maths_parts.get(part)
    if own is None or isinstance(own, RangePart) or variant.kept(part):
        return []
    answer = with_step_numbers(variant.answer(part), variant)
    needed = dict.fromkeys(_needed(answer, variant, set(known) - {answer}))
    askable = [name for name in needed if name != answer and part_for(name, variant)]
    if len(askable) > MOST_STEPS:  # a rate is only one division short of its step
        askable = [name for name in askable if name.name != "rate"]
    return askable[-MOST_STEPS:]


def part_for(name: Name, variant: Variant) -> MathsPart | None:
    """A question that asks for this quantity alone, if it has an answer that could be typed."""
    namespace = variant.namespace
    if name.name in namespace.maths_parts and name.name in namespace.definitions:
        return namespace.maths_parts[name.name]
    ask = _asking_for(name, namespace)
    with suppress(NotationError):
        if not is_numeric(name, variant):
            symbols = {plain(each) for each in names(variant.derive(name)) if not each.index}
            return FormulaPart(ask=ask, answer=plain(name), in_terms_of=(*sorted(symbols), "t"))
        if size := shape(namespace.expansion(name)):
            return VectorPart(ask=ask, answer=plain(name), shape=size)
        return NumberPart(ask=ask, answer=plain(name))
    return None


def with_aside(variant: Variant, part: MathsPart) -> Variant:
    """The variant with one more part, so that a question on the side is marked as any other is."""
    aside = underived(
        replace(variant.exercise, parts=variant.exercise.parts | {ASIDE: part}), variant
    )
    aside.given = variant.given
    return aside


def underived(exercise: Exercise, variant: Variant) -> Variant:
    """An exercise that is made up on the spot, from what was derived for another."""

    def derive(formula: Node, keep: tuple[Name, ...] = ()) -> Node:
        """What SymPy was never asked for is its own reference, which the run works out."""
        try:
            return variant.derive(formula, keep)
        except Unbound:
            return formula

    return Variant(Namespace(exercise, variant.namespace.library), derive, variant.number)


def _asking_for(term: Name, namespace: Namespace) -> str:
    opening = "What is" if term.run in (None, MAIN_RUN) else f"In {term.run}, what is"
    called = namespace.library.called(term.name)
    if term.name in called.split():
        return f"{opening} {called} at `t = {plain(term.index or T)}`?"
    return f"{opening} {called} `{plain(Name(term.name, term.index))}`?"


def _needed(node: Node, variant: Variant, known: set[Node]) -> Iterator[Name]:
    """Each name after those that it is made from."""
    namespace = variant.namespace
    if node in known or is_call(node, "limit"):
        return
    if isinstance(node, Name) and node.name in namespace.maths_parts.keys() & namespace.definitions:
        yield node
        return
    for inner in _made_from(node, variant):
        yield from _needed(inner, variant, known)
    if isinstance(node, Name) and node.index and unfolded(node, namespace) != node:
        yield node


def _made_from(node: Node, variant: Variant) -> Sequence[Node]:
    if isinstance(node, Sum):
        listed = written_out(node, variant) if is_numeric(node, variant) else node
        return () if listed == node else (listed,)
    if not isinstance(node, Name):
        return children(node)
    formula = with_step_numbers(unfolded(node, variant.namespace), variant)
    if formula == node:
        return ()
    if node.index is None or (
        isinstance(node.index, Number) and node.index.value <= WALKED_THROUGH
    ):
        return (formula,)
    return [name for name in names(formula) if name.index == node.index and name != node]
