"""What else an answer could have meant, but for a subscript, a letter's case or the like."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from msgspec.structs import replace

from tutor.errors import NotationError
from tutor.marking.reading.working import POINT_OR_TIMES, Lines, a_step_back, read_working
from tutor.maths.matrix_readings import AS_MATRICES, BY_ENTRIES, as_matrices, by_entries
from tutor.maths.tree import (
    Call,
    Chain,
    Divisor,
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
ONE_VALUE = "Give just the value that is asked for, or working that ends with it."
FACTOR_OR_REMARK = "Is the bracket a factor or a remark? Put * or = before it."
CASE = "Check your capitals: {} and {} are different quantities."
RESPELLINGS = (
    (r"(?<![0-9.])([0-9]+)·([0-9]+)(?![0-9.])", r"\1.\2", POINT_OR_TIMES),
    (r"(ln|log) *([0-9.]+/[0-9.]+)", r"\1(\2)", "How far does the logarithm reach? Add brackets."),
    (r"(\.[0-9]+)\(([0-9]+)\)", r"\1\2\2\2\2\2\2", "Write a repeating decimal out."),
)
OF_VECTORS: dict[str, tuple[Callable[[tuple[Node, ...]], Node], str]] = {
    "abs": (partial(Call, "norm"), "Bars act on each entry. For a length, write norm(…)."),
    "dot": (Multiply, "Between vectors · is the dot product. For entry by entry, write *."),
    "sqrt": (partial(Call, "sqrtm"), "sqrt acts on each entry. For a matrix's root, write sqrtm."),
}


def rereadings(text: str, lines: Lines, vocabulary: Vocabulary) -> Iterator[tuple[str, Lines]]:
    """Each other reading, after the advice to give if it is the right one."""
    readings = [lines]
    try:
        if (greedy := read_working(text, vocabulary, greedy_subscripts=True)) != lines:
            readings.append(greedy)
            yield BRACKETS, greedy
    except NotationError:
        pass
    yield from _respellings(text, vocabulary)
    known = vocabulary.sequences | vocabulary.scalars

    def recased(node: Node) -> list[Node]:
        if isinstance(node, Name) and node.name.swapcase() in known:
            return [Name(node.name.swapcase(), node.index, node.run)]
        return []

    for reading in readings:
        final = reading[-1].chain.sides[-1]
        if (earlier := a_step_back(final, vocabulary)) != final:
            yield WHICH_STEP, _ending_in(earlier, reading)
        for function, (meant, advice) in OF_VECTORS.items():
            if vocabulary.has_vectors and any(is_call(node, function) for node in walk(final)):
                yield advice, _ending_in(_with_calls_changed(final, function, meant), reading)
        for meaning, advice in ((as_matrices, AS_MATRICES), (by_entries, BY_ENTRIES)):
            if vocabulary.has_vectors and meaning(final) != final:
                yield advice, _ending_in(meaning(final), reading)
        if twins := [name.name for name in names(final) if recased(name)]:
            every = rewrite(final, lambda node: next(iter(recased(node)), None))
            for other in (every, *islice(single_changes(final, recased), MAX_SINGLE_CHANGES)):
                yield CASE.format(twins[0], twins[0].swapcase()), _ending_in(other, reading)


def _with_calls_changed(
    node: Node, function: str, other: Callable[[tuple[Node, ...]], Node]
) -> Node:
    inner = tuple(_with_calls_changed(child, function, other) for child in children(node))
    return other(inner) if is_call(node, function) else with_children(node, inner)


def _respellings(text: str, vocabulary: Vocabulary) -> Iterator[tuple[str, Lines]]:
    for pattern, meant, advice in RESPELLINGS:
        respelt = re.sub(pattern, meant, text)
        if respelt != text:
            with suppress(NotationError):
                yield advice, read_working(respelt, vocabulary)


def _ending_in(final: Node, lines: Lines) -> Lines:
    *before, last = lines
    chain = Chain((*last.chain.sides[:-1], final), last.chain.relations)
    return (*before, replace(last, chain=chain))


def other_endings(lines: Lines) -> Iterator[tuple[str, Lines]]:
    """Readings in which an arrow or an inequality is a comment on the answer, and not working."""
    *before, last = lines
    sides, relations = last.chain.sides, last.chain.relations
    if relations and relations[-1] not in "=≈":  # the answer, and then its limit or its role
        yield ONE_VALUE, (*before, replace(last, chain=Chain(sides[:-1], relations[:-1])))
    if relations and relations[-1] == "→":  # the old value, and then the new one
        yield ONE_VALUE, (*before, replace(last, chain=Chain(sides[-1:])))


def value_and_aside(text: str, final: Node) -> list[Node]:
    """The two halves of `25 (9+16)`, which parses as a product. Empty for anything else."""
    if not isinstance(final, Multiply) or not re.search(r"\s\([^=]*\)\W*$", text):
        return []
    *head, bracket = final.factors
    return [] if isinstance(bracket, Divisor) else [Multiply(tuple(head)), bracket]
