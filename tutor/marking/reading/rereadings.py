"""What else an answer could have meant, but for a subscript, a letter's case or the like."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from tutor.marking.reading.chains import a_step_back
from tutor.marking.reading.working import POINT_OR_TIMES, WrittenLine
from tutor.maths.matrix_readings import AS_MATRICES, BY_ENTRIES, as_matrices, by_entries
from tutor.maths.tree import (
    Call,
    Multiply,
    Name,
    Node,
    children,
    is_call,
    names,
    rewrite,
    single_changes,
    walk,
    with_children,
)
from tutor.maths.vocabulary import Vocabulary

MAX_SINGLE_CHANGES = 6
BRACKETS = "Put a subscript of more than one symbol in braces, as in G_{t-1}."
WHICH_STEP = "Say which step each quantity is from, as in G_{t-1} and g_t."
CASE = "Check your capitals: {} and {} are different quantities."
COMPARISON = "Which of those is your answer? Give it without the comparison."
RESPELLINGS = (
    (r"(?<![0-9.])([0-9]+)·([0-9]+)(?![0-9.])", r"\1.\2", POINT_OR_TIMES),
    (r"(ln|log) *([0-9.]+/[0-9.]+)", r"\1(\2)", "How far does the logarithm reach? Add brackets."),
    (r"(\.[0-9]+)\(([0-9]+)\)", r"\1\2\2\2\2\2\2", "Write a repeating decimal out."),
    (r"([^\W\d]{2}) - (?=\d)", r"\1 = ", "Is that a dash or a minus sign? For a dash, type =."),
    (r"[,;] [a-z ']*[\d.]+ ?(?:%|percent|times) [a-z][a-z ]*", "", COMPARISON),
)
OF_VECTORS: dict[str, tuple[Callable[[tuple[Node, ...]], Node], str]] = {
    "abs": (partial(Call, "norm"), "Bars act on each entry. For a length, write norm(…)."),
    "dot": (Multiply, "Between vectors · is the dot product. For entry by entry, write *."),
    "sqrt": (partial(Call, "sqrtm"), "sqrt acts on each entry. For a matrix's root, write sqrtm."),
}


def other_formulas(line: WrittenLine, vocabulary: Vocabulary) -> Iterator[tuple[str, Node]]:
    """Yield (advice, formula) for each other thing that the line's last side may mean."""
    typed = line.chain.sides[-1]
    if line.greedy != typed:
        yield BRACKETS, line.greedy
    known = vocabulary.sequences | vocabulary.scalars

    def recased(node: Node) -> list[Node]:
        """Return a name in the other letter case, if the exercise has that too."""
        if isinstance(node, Name) and node.name.swapcase() in known:
            return [Name(node.name.swapcase(), node.index, node.run)]
        return []

    for final in dict.fromkeys((typed, line.greedy)):
        if (earlier := a_step_back(final, vocabulary)) != final:
            yield WHICH_STEP, earlier
        for function, (meant, advice) in OF_VECTORS.items():
            if vocabulary.has_vectors and any(is_call(node, function) for node in walk(final)):
                yield advice, _with_calls_changed(final, function, meant)
        for meaning, advice in ((as_matrices, AS_MATRICES), (by_entries, BY_ENTRIES)):
            if vocabulary.has_vectors and meaning(final) != final:
                yield advice, meaning(final)
        if twins := [name.name for name in names(final) if recased(name)]:
            every = rewrite(final, lambda node: next(iter(recased(node)), None))
            for other in (every, *islice(single_changes(final, recased), MAX_SINGLE_CHANGES)):
                yield CASE.format(twins[0], twins[0].swapcase()), other


def other_texts(text: str) -> Iterator[tuple[str, str]]:
    """Yield (advice, text) for each other thing that the spelling may mean, as 0·4 may be 0.4."""
    for pattern, meant, advice in RESPELLINGS:
        if (respelt := re.sub(pattern, meant, text)) != text:
            yield advice, respelt


def _with_calls_changed(
    node: Node, function: str, other: Callable[[tuple[Node, ...]], Node]
) -> Node:
    """Return the formula with each call of `function` replaced by what `other` makes of it."""
    inner = tuple(_with_calls_changed(child, function, other) for child in children(node))
    return other(inner) if is_call(node, function) else with_children(node, inner)
