"""`calc`: the value of an expression, or a chain checked link by link, in any short names."""

from decimal import Decimal

from msgspec import Struct

from tutor.errors import NotationError
from tutor.marking.compare import TOO_FINE, hides_a_term
from tutor.marking.links import Link, chain_of, check_link
from tutor.marking.reading.vectors import has_vector
from tutor.marking.reading.working import read_working
from tutor.maths.display import as_shown
from tutor.maths.environment import Budget, Environment
from tutor.maths.evaluate import Constants, at_each_place, worked_out
from tutor.maths.sampling import sample, seeded
from tutor.maths.spellings import CONSTANTS
from tutor.maths.tree import Call, Chain, Name, Node, Power, Sum, free_names, names, walk
from tutor.maths.vocabulary import Vocabulary, open_vocabulary

POINTS = 40
POSITIVE, FRACTIONS, ALL_ZERO, SMALL_WHOLE = range(10), range(10, 16), range(16, 17), range(17, 28)


class Calculation(Struct, frozen=True):
    """The chains that were typed, each of their links checked, and the final value."""

    chains: list[Chain]
    links: list[Link]
    value: Node | None  # of the last side, unless it depends on a name


def calculate(text: str) -> Calculation:
    """Return the text's chains with their links checked, and the value of its last side."""
    return calculate_chains(read_chains(text, open_vocabulary(text, has_vector(text))))


def read_chains(text: str, vocabulary: Vocabulary) -> list[Chain]:
    """Return one chain for each line of the text."""
    return [line.chain for line in read_working(text, vocabulary, labelled=False)]


def calculate_chains(typed: list[Chain]) -> Calculation:
    """Return the chains with their links checked at seeded points, and the last side's value."""
    points = _points([side for chain in typed for side in chain.sides])
    chains, links = [], []
    for chain in typed:
        checked = [check_link(*link, points) for link in chain.links()]
        chains.append(as_shown(chain_of(chain.sides[0], checked), points[0]))
        links += checked
    for link in links:
        is_equality = not link.failure and link.relation == "="
        for point in at_each_place(points[:1], *link.chain.sides) if is_equality else ():
            if any(hides_a_term(side, point) for side in link.chain.sides):
                raise NotationError(TOO_FINE)
    last = typed[-1].sides[-1]
    points[0].expanded(last)  # which refuses shapes that do not fit
    return Calculation(chains, links, None if _has_variables(last) else worked_out(last, points[0]))


def _has_variables(side: Node) -> bool:
    """Say whether the formula has any name that is not a constant such as π."""
    return any(name.name not in CONSTANTS for name in free_names(side))


def _points(sides: list[Node]) -> list[Environment]:
    """Return the points to check the sides at: many if they have variables, or else one."""
    nodes = [node for side in sides for node in walk(side)]
    counts, is_steep = _counting_names(nodes), any(map(_is_exponential, nodes))
    budget = Budget()
    size = POINTS if any(map(_has_variables, sides)) else 1
    return [_Point(point, counts, is_steep, budget) for point in range(size)]


class _Point(Constants):
    """One point, with a seeded value for any name. Early points are positive, for roots."""

    def __init__(self, point: int, counts: set[str], is_steep: bool, budget: Budget) -> None:
        super().__init__(budget=budget)
        self.point, self.counts, self.is_steep = point, counts, is_steep

    def value(self, name: Name, index: int | None) -> Decimal:
        """Return the name's value here: a whole number if it counts, or else a real one."""
        if name.name in CONSTANTS:
            return super().value(name, index)
        label = f"{name.name} {index}"
        if name.name in self.counts and index is None:
            return sample(name.name, "count", self.point)
        value = self._real(label)
        # Exponentials of large values would swamp the 50 digits.
        return value % 40 if self.is_steep else value

    def _real(self, label: str) -> Decimal:
        """Return a seeded real number, of the kind that this point is for."""
        if self.point in POSITIVE:
            return sample(label, "positive", self.point)
        if self.point in FRACTIONS:
            return sample(label, "fraction", self.point)
        if self.point in ALL_ZERO:
            return Decimal(0)
        if self.point in SMALL_WHOLE:
            return Decimal(seeded(label, self.point) % 7 - 3)
        return sample(label, "nonzero", self.point)


def _counting_names(nodes: list[Node]) -> set[str]:
    """Return the names in subscripts and in the limits of sums, which must be whole numbers."""
    places = [node.index for node in nodes if isinstance(node, Name) and node.index]
    places += [limit for n in nodes if isinstance(n, Sum) for limit in (n.first, n.last)]
    return {name.name for place in places for name in names(place)}


def _is_exponential(node: Node) -> bool:
    """Say whether the node is a call of exp, or a power with a name in its exponent."""
    is_power = isinstance(node, Power) and bool(names(node.exponent))
    return is_power or (isinstance(node, Call) and node.function == "exp")
