"""Whether each link of a chain is true."""

from collections.abc import Sequence
from decimal import Decimal

from msgspec import Struct

from tutor.grading.bands import is_rounding
from tutor.notation.errors import NoSuchStep, NotationError, OverBudget, PastLimit, Undefined
from tutor.notation.evaluate import Scope, evaluate
from tutor.notation.numbers import is_short, within, written
from tutor.notation.printer import unicode
from tutor.notation.tree import Call, Chain, Name, Negate, Node, Number, free_names
from tutor.runs.variant import related

MOST_NAMED = 8


class Link(Struct, frozen=True):
    left: Node
    relation: str  # ≈ where = held only after rounding
    right: Node
    failure: str = ""  # empty if the link holds
    is_numeric: bool = False

    def __str__(self) -> str:
        return unicode(Chain((self.left, self.right), (self.relation,)))


def check_link(
    left: Node, relation: str, right: Node, scopes: Sequence[Scope], in_the_limit: bool = False
) -> Link:
    """Compares the sides wherever both are defined. `→` may also hold as t grows without end."""
    link = _compare(left, relation, right, scopes)
    if link.failure and (relation == "→" or (in_the_limit and relation in "=≈")):
        try:
            if not _compare(Call("limit", (left,)), "=", Call("limit", (right,)), scopes).failure:
                return Link(left, relation, right)
        except Undefined:
            pass
    return link


def _compare(left: Node, relation: str, right: Node, scopes: Sequence[Scope]) -> Link:
    pairs: list[tuple[Decimal, Decimal, Scope]] = []
    errors: list[NotationError] = []
    for scope in scopes:
        try:
            pairs.append((evaluate(left, scope), evaluate(right, scope), scope))
        except OverBudget:
            raise
        except (Undefined, NoSuchStep, PastLimit) as error:
            errors.append(error)
    if not pairs:
        raise errors[0]
    first_left, first_right, _ = pairs[0]
    is_numeric = all(within(a, first_left) and within(b, first_right) for a, b, _ in pairs)
    for a, b, scope in pairs:
        if related(a, "=" if relation in "≈→" else relation, b):
            continue
        if is_numeric and relation in "=≈→" and is_rounding(a, b):
            return Link(left, "≈", right)
        return Link(
            left,
            relation,
            right,
            _failure((left, right), (a, b), None if is_numeric else scope),
            is_numeric,
        )
    return Link(left, relation, right)


def _failure(sides: tuple[Node, Node], values: tuple[Decimal, Decimal], scope: Scope | None) -> str:
    """A side that is a lone name or a plain number speaks for itself."""
    shown = zip(("left", "right"), sides, apart(*values), strict=True)
    facts = [f"the {which} side is {v}" for which, side, v in shown if not isinstance(side, Number)]
    where = point([side for side in sides if not isinstance(side, Name)], scope) if scope else ""
    return (f"at {where}, " if where else "") + (" and ".join(facts) or "the numbers say otherwise")


def digits_apart(a: Decimal, b: Decimal) -> int:
    """Enough digits to show that two values differ, if they do."""
    telling = (n for n in (4, 8, 12, 20) if written(a, n) != written(b, n) or within(a, b))
    return next(telling, 32)


def apart(a: Decimal, b: Decimal) -> tuple[str, str]:
    return shown_value(a, digits_apart(a, b)), shown_value(b, digits_apart(a, b))


def shown_value(value: Decimal, digits: int = 6) -> str:
    return unicode(Number(Decimal(written(value, max(digits, 6) if is_short(value) else digits))))


def with_value(formula: Node, value: Decimal, digits: int = 6) -> str:
    """What to write after a formula to give its value. A plain number needs nothing."""
    if isinstance(formula.operand if isinstance(formula, Negate) else formula, Number):
        return ""
    return f" {'=' if is_short(value, digits) else '≈'} {shown_value(value, digits)}"


def point(formulas: Sequence[Node], scope: Scope) -> str:
    """The values that the formulas' names have there: "c = 2, t = 3"."""
    values: dict[str, str] = {}
    for name in (name for formula in formulas for name in free_names(formula)):
        try:
            step = Number(evaluate(name.index, scope)) if name.index else None
            values[unicode(Name(name.name, step, name.run))] = shown_value(evaluate(name, scope))
        except NotationError:
            continue  # a term inside a sum has no one value
    return ", ".join(f"{name} = {value}" for name, value in list(values.items())[:MOST_NAMED])


def shown_chain(first: Node, links: Sequence[Link]) -> str:
    sides = (first, *(link.right for link in links))
    return unicode(Chain(sides, tuple(link.relation for link in links)))


def false_link(link: Link) -> str:
    """The true value of a side that is a number could be the answer, so it is not told."""
    return f"The link {link} is false{'' if link.is_numeric else ': ' + link.failure}."
