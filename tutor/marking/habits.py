"""Habits from working on paper that, read to the letter, would make a right answer wrong."""

import re

from tutor.errors import NotationError
from tutor.marking.compare import is_rounding
from tutor.marking.findings import CheckedLine, FalseLink
from tutor.marking.working import WorkedLine, Working
from tutor.maths.tree import Add, Divisor, Multiply, Node, Number, children

FACTOR_OR_REMARK = "Is the bracket a factor or a remark? Put * or = before it."
RUNNING_TOTAL = (
    "An = says that its two sides are equal, so start a new line before you carry on from a result."
)


def meant_instead(attempt: WorkedLine, working: Working, text: str) -> Node | None:
    """Return what a wrong attempt's last side plainly means, or None if it means what it says.

    `G_t-1` means `G_{t-1}` if that makes it right, and `25 (9 + 16)` gives one value twice. Raise
    NotationError if a right value is followed by a bracket that may be a factor.
    """
    target, typed = working.target, attempt.written.chain.sides[-1]
    if (greedy := attempt.written.greedy) != typed:
        value = working.expanded(greedy)
        if target.is_met_by(value) and not target.results_used(value):
            return greedy
    halves = _value_and_aside(text, typed)
    right = [half for half in halves if target.is_met_by(working.expanded(half))]
    if halves and all(half in right or working.is_close(working.expanded(half)) for half in halves):
        return (right or halves)[0]
    if halves and halves[0] in right:
        raise NotationError(FACTOR_OR_REMARK)
    return None


def refuse_a_running_total(line: CheckedLine) -> None:
    """Raise NotationError if a link is false only as the first is in `13^2 = 169 + 49 = 218`."""
    link = line.why.link if isinstance(line.why, FalseLink) else None
    if not (link and link.failure and link.relation in "=≈" and line.chain):
        return
    first = link.right
    while isinstance(first, Add | Multiply):
        first = children(first)[0]
    is_carried_on = first != link.right and link.right != line.chain.sides[-1]
    if is_carried_on and isinstance(first, Number) and is_rounding(link.failure.left, first.value):
        raise NotationError(RUNNING_TOTAL, line.at)


def _value_and_aside(text: str, final: Node) -> list[Node]:
    """Return the two halves of `25 (9+16)`, which parses as a product, or else an empty list.

    The bracket must end the text, have a space before it, and not be a divisor.
    """
    if not isinstance(final, Multiply) or not re.search(r"\s\([^=]*\)\W*$", text):
        return []
    *head, bracket = final.factors
    if isinstance(bracket, Divisor):
        return []
    return [Multiply(tuple(head)) if head[1:] else head[0], bracket]
