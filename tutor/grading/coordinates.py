"""The slips that only a vector allows: coordinates that are mixed together, or swapped."""

from collections.abc import Iterator
from itertools import combinations

from tutor.course.recurrences import Lines
from tutor.grading.target import Sought
from tutor.notation.tree import (
    Add,
    Call,
    Name,
    Node,
    Power,
    T,
    Vector,
    quotient,
    replace,
    whole,
)
from tutor.notation.vectors import label, places

MOST_COORDINATES = 6  # a longer vector is not worked out by hand
SQUARE = Power(Name("g", T), whole(2))


def mixed(sought: Sought) -> Iterator[tuple[str, dict[str, Lines]]]:
    """Each slip, with the lines that it changes in each coordinate's run."""
    namespace = sought.namespace
    for run, parsed in namespace.runs.items():
        size = namespace.expansion.shape_of_run(run)
        coordinates = [label(run, place) for place in places(size)]
        if not 1 < len(coordinates) <= MOST_COORDINATES:
            continue
        squares = Add(tuple(Power(Name("g", T, each), whole(2)) for each in coordinates))
        pooled = {
            "coordinates-mixed": [squares, Call("sqrt", (squares,))],
            "one-rate": [quotient(squares, whole(len(coordinates)))],
        }
        for slip, forms in pooled.items():
            for form in forms:
                lines = {
                    key: replace(line, SQUARE, form) for key, line in parsed.rule.lines.items()
                }
                yield slip, dict.fromkeys(coordinates, lines)
        for lender in coordinates if "rate" in parsed.rule.quantities else ():
            lent: Lines = {("rate", None): Name("rate", T, lender)}
            yield "one-rate", {each: lent for each in coordinates if each != lender}


def swapped(sought: Sought) -> Iterator[Node]:
    """The answer with two of its entries, or rows, in each other's places."""
    if not sought.shape or sought.shape[0] > MOST_COORDINATES:
        return
    rows = [Call("entry", (sought.answer, whole(row + 1))) for row in range(sought.shape[0])]
    for first, second in combinations(range(len(rows)), 2):
        order = {first: second, second: first}
        yield Vector(tuple(rows[order.get(place, place)] for place in range(len(rows))))
    if sought.shape[1:] == sought.shape[:1]:
        yield Call("transpose", (sought.answer,))
