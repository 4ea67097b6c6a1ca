"""The ladder of hints for a part: the idea, the rule, the substitution."""

from collections.abc import Iterable

from tutor.course.errors import at
from tutor.course.namespace import Namespace
from tutor.course.parts import RangePart
from tutor.notation.tree import Chain, Name, Node, Prose, T, names, rewrite
from tutor.runs.variant import Variant
from tutor.teaching.exact import with_givens, with_step_numbers
from tutor.teaching.passage import Passage
from tutor.teaching.prose import prose
from tutor.teaching.working import attributed, unfolded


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
