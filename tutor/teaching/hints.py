"""The ladder of hints for a part: the idea, the rule, the substitution.

A part broken into smaller questions: the quantities that its answer is made from.

The question that a formula typed at a card is marked against.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from tutor.course.namespace import MAIN_RUN, Namespace
from tutor.course.parts import FormulaPart, MathsPart, NumberPart, RangePart, VectorPart
from tutor.course.schema import Card, Exercise
from tutor.course.variant import Variant
from tutor.errors import NotationError, Unbound, at
from tutor.maths.printer import plain
from tutor.maths.tree import (
    Chain,
    Name,
    Node,
    Number,
    Prose,
    Sum,
    T,
    children,
    is_call,
    names,
    rewrite,
)
from tutor.maths.vectors import shape
from tutor.teaching.passage import Passage
from tutor.teaching.prose import is_numeric, prose, with_givens, with_step_numbers
from tutor.teaching.working import attributed, unfolded, written_out


def hints(variant: Variant, part: str) -> list[Passage]:
    """The author's rungs, and after them those that the rule supplies."""
    with at("parts", part, "hints"):
        authored = [prose(text, variant) for text in variant.exercise.parts[part].hints]
        # The first rung is the idea. Any more of the author's stand in for derived ones.
        replaced = len(authored[1:])
        return [Passage(rung) for rung in authored + _derived(variant, part)[replaced:]]


def _derived(variant: Variant, part: str) -> list[Prose]:
    namespace = variant.namespace
    own = namespace.maths_parts.get(part)
    if own is None or isinstance(own, RangePart) or variant.kept(part):
        return []
    answer = variant.answer(part)
    terms = namespace.terms(answer)
    general = _lines([Name(term.name, T, term.run) for term in terms], namespace)
    exact = _lines(terms, namespace)
    if part in variant.number_parts and not namespace.subject(answer):
        general.append(Chain((with_step_numbers(answer, variant),)))
        exact.append(Chain((answer,)))
    if not general:
        return []
    substituted = [_with_numbers(line, variant) for line in exact]
    rungs = [
        _listed("The rule:", map(variant.as_shown, general)),
        _listed("With the givens put in:", map(variant.as_shown, substituted)),
    ]
    return rungs if substituted != general else rungs[:1]


def _with_numbers(line: Chain, variant: Variant) -> Chain:
    *left, right = line.sides
    namespace = variant.namespace

    def gradient(node: Node) -> Node | None:
        if isinstance(node, Name) and node.name == "g" and node.index == T:
            return next(reversed(namespace.runs[namespace.run_of(node, None)].gradients), None)
        return None

    right = rewrite(right, gradient)
    named = (with_step_numbers(side, variant) for side in left)
    return Chain((*named, with_givens(right, variant)), line.relations)


def _lines(terms: list[Name], namespace: Namespace) -> list[Chain]:
    """The rule's lines that these terms need within their own step, in the order of use."""
    lines: dict[Node, Chain] = {}

    def visit(term: Name) -> None:
        formula = unfolded(term, namespace)
        if term not in lines and formula != term:
            for name in names(formula):
                if name.index == term.index and name != term:
                    visit(name)
            lines[term] = Chain((term, formula), ("=",))

    for term in terms:
        visit(term)
    return list(lines.values())


def _listed(heading: str, chains: Iterable[Chain]) -> Prose:
    return (heading, *(span for chain in chains for span in ("\n  ", *attributed(chain))))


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


def card_question(card: Card, variant: Variant) -> tuple[Variant, str] | None:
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
    return underived(own, variant), ASIDE
