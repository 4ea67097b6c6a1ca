"""`calc`: the value of an expression, or a chain checked link by link, in any short names."""

from decimal import Decimal

from msgspec import Struct

from tutor.grading.links import Link, check_link, shown_chain
from tutor.notation.evaluate import Budget, Scope, evaluate
from tutor.notation.sampling import sample, seeded
from tutor.notation.tables import CONSTANTS
from tutor.notation.tree import Call, Name, Node, Power, Sum, free_names, names, walk
from tutor.notation.vocabulary import open_vocabulary
from tutor.notation.working import read_working

POINTS = 40


class Calculation(Struct, frozen=True):
    read_as: str
    last: Node
    value: Decimal | None  # of the last side, unless it depends on a name
    links: list[Link]

    @property
    def holds(self) -> bool | None:
        return not any(link.failure for link in self.links) if self.links else None


def calculate(text: str) -> Calculation:
    chains = [line.chain for line in read_working(text, open_vocabulary(text), labelled=False)]
    sides = [side for chain in chains for side in chain.sides]
    has_variables = any(n.name not in CONSTANTS for side in sides for n in free_names(side))
    budget, nodes = Budget(), [node for side in sides for node in walk(side)]
    counts, is_steep = _counting_names(nodes), any(map(_is_exponential, nodes))
    points = [_Point(p, counts, is_steep, budget) for p in range(POINTS if has_variables else 1)]
    links = [[check_link(*link, points) for link in chain.links()] for chain in chains]
    read_as = "; ".join(shown_chain(c.sides[0], own) for c, own in zip(chains, links, strict=True))
    last = sides[-1]
    is_number = all(name.name in CONSTANTS for name in free_names(last))
    value = evaluate(last, points[0]) if is_number else None
    return Calculation(read_as, last, value, [link for own in links for link in own])


class _Point(Scope):
    """Seeded real values. Early points are positive, so that roots and logarithms get tested."""

    def __init__(self, point: int, counts: set[str], is_steep: bool, budget: Budget) -> None:
        super().__init__(budget=budget)
        self.point, self.counts, self.is_steep = point, counts, is_steep

    def value(self, name: Name, index: int | None) -> Decimal:
        if name.name in CONSTANTS:
            return super().value(name, index)
        label = f"{name.name} {index}"
        if name.name in self.counts and index is None:
            return sample(name.name, "count", self.point)
        if self.point < 16:
            value = sample(label, "positive" if self.point < 10 else "fraction", self.point)
        elif self.point < 28:
            value = Decimal(seeded(label, self.point) % 7 - 3) * (self.point != 16)
        else:
            value = sample(label, "nonzero", self.point)
        # Exponentials of large values would swamp the 50 digits.
        return value % 40 if self.is_steep else value


def _counting_names(nodes: list[Node]) -> set[str]:
    """Names in subscripts and in the limits of sums are whole numbers."""
    places = [node.index for node in nodes if isinstance(node, Name) and node.index]
    places += [limit for n in nodes if isinstance(n, Sum) for limit in (n.first, n.last)]
    return {name.name for place in places for name in names(place)}


def _is_exponential(node: Node) -> bool:
    is_power = isinstance(node, Power) and bool(names(node.exponent))
    return is_power or (isinstance(node, Call) and node.function == "exp")
