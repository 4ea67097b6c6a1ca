"""The hints for a part: the author's idea, then the rule, then the rule with numbers put in."""

from collections.abc import Iterable

from tutor.course.namespace import Namespace
from tutor.course.parts import RangePart
from tutor.course.variant import Variant
from tutor.errors import at
from tutor.maths.tree import (
    Chain,
    Name,
    Node,
    Prose,
    T,
    names,
    rewrite,
)
from tutor.teaching.passage import Passage
from tutor.teaching.prose import prose, with_givens, with_step_numbers
from tutor.teaching.working import unfolded, with_run_in_front


def hints(variant: Variant, part: str) -> list[Passage]:
    """Return a part's hints in order: the author's, followed by those derived from the rule.

    Up to two are derived. Each of the author's hints after the first replaces one, earliest first.
    """
    with at("parts", part, "hints"):
        authored = [prose(text, variant) for text in variant.exercise.parts[part].hints]
        # The author's first hint gives the idea. Each further one replaces a derived hint.
        replaced = len(authored[1:])
        return [Passage(hint) for hint in authored + _derived_hints(variant, part)[replaced:]]


def _derived_hints(variant: Variant, part: str) -> list[Prose]:
    """Return up to two hints for a part: the rule's lines, and the same with the givens put in.

    There are none unless the part is a number, a vector or a formula in the givens and symbols, and
    has a line to show. The second is left out if it would repeat the first.
    """
    namespace = variant.namespace
    maths_part = namespace.maths_parts.get(part)
    if maths_part is None or isinstance(maths_part, RangePart) or variant.kept(part):
        return []
    answer = variant.answer(part)
    terms = namespace.terms(answer)
    general = _rule_lines_for([Name(term.name, T, term.run) for term in terms], namespace)
    exact = _rule_lines_for(terms, namespace)
    if part in variant.number_parts and not namespace.subject(answer):
        general.append(Chain((with_step_numbers(answer, variant),)))
        exact.append(Chain((answer,)))
    if not general:
        return []
    substituted = [_with_numbers(line, variant) for line in exact]
    derived = [
        _listed("The rule:", map(variant.as_shown, general)),
        _listed("With the givens put in:", map(variant.as_shown, substituted)),
    ]
    return derived if substituted != general else derived[:1]


def _with_numbers(line: Chain, variant: Variant) -> Chain:
    """Return an equation with its steps numbered, and the givens put into its right side.

    There g_t becomes the last of its run's listed gradients, which is the one that repeats.
    """
    *left, right = line.sides
    namespace = variant.namespace

    def gradient(node: Node) -> Node | None:
        """Return the gradient that the run settles on if the node is g_t, or else None."""
        if isinstance(node, Name) and node.name == "g" and node.index == T:
            return next(reversed(namespace.runs[namespace.run_of(node, None)].gradients), None)
        return None

    right = rewrite(right, gradient)
    named = (with_step_numbers(side, variant) for side in left)
    return Chain((*named, with_givens(right, variant)), line.relations)


def _rule_lines_for(terms: list[Name], namespace: Namespace) -> list[Chain]:
    """Return the equations for these terms and all they use from the same step, inputs first."""
    lines: dict[Node, Chain] = {}

    def visit(term: Name) -> None:
        """Add a term's equation to `lines`, after those of the same step that it uses."""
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
    """Return a heading followed by the equations, each indented on a line of its own."""
    return (heading, *(span for chain in chains for span in ("\n  ", *with_run_in_front(chain))))
