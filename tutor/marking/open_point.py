"""Sample points for formulas that belong to no exercise, in which any name is a variable."""

from collections.abc import Mapping, Sequence
from copy import copy
from decimal import Decimal
from typing import Self

from tutor.marking.compare import CORNERS
from tutor.maths.environment import Budget, Environment
from tutor.maths.evaluate import Constants
from tutor.maths.sampling import Domain, sample, seeded
from tutor.maths.spellings import CONSTANTS
from tutor.maths.tree import Call, Name, Node, Number, Power, Sum, free_names, names, walk

POINTS = 40
POSITIVE, FRACTIONS, ALL_ZERO, SMALL_WHOLE = range(10), range(10, 16), range(16, 17), range(17, 28)
MODERATE = range(-4, 7)  # powers of ten at which a polynomial loses no term to rounding


def variables(formulas: Sequence[Node]) -> list[Name]:
    """Return the formulas' names, except constants such as π and the counters of sums."""
    return [name for each in formulas for name in free_names(each) if name.name not in CONSTANTS]


def open_points(sides: Sequence[Node]) -> list[Environment]:
    """Return the points to check the sides at: many if they have variables, or else one."""
    first = OpenPoint(sides)
    return [first.numbered(point) for point in range(POINTS if variables(sides) else 1)]


class OpenPoint(Constants):
    """One point, with a seeded value for any name. Early points are positive, for roots."""

    def __init__(self, sides: Sequence[Node]) -> None:
        super().__init__()
        nodes = [node for side in sides for node in walk(side)]
        self.counts = _counting_names(nodes)
        self.is_steep = any(map(_is_exponential, nodes))
        self.has_curves = any(isinstance(n, Call) and n.function not in CORNERS for n in nodes)
        self.point = 0
        self.values: Mapping[str, Decimal] = {}  # in place of the seeded ones, as {"x": 1e9}

    @property
    def is_extreme(self) -> bool:
        """Say whether rounding may make two values tie here that are not equal."""
        is_far = any(value.adjusted() not in MODERATE for value in self.values.values())
        return bool(self.values) and (is_far or self.is_steep or self.has_curves)

    def numbered(self, point: int) -> Self:
        """Return the sample point of that number, which shares this one's budget."""
        other = copy(self)
        other.point, other.bound = point, {}
        return other

    def moved(self, values: Mapping[str, Decimal], budget: Budget) -> Self:
        """Return this point with other values for some names, and with a budget of its own."""
        other = self.numbered(self.point)
        other.values, other.budget = values, budget
        return other

    def domains(self, formulas: Sequence[Node]) -> dict[str, Domain]:
        """Return the domain of each variable. "g_1" is one term, and "g" is all the others."""
        found: dict[str, Domain] = {}
        for name in variables(formulas):
            if isinstance(name.index, Number):
                found[f"{name.name}_{name.index.value}"] = "real"
            else:
                found[name.name] = "count" if name.name in self.counts else "real"
        return found

    def value(self, name: Name, index: int | None) -> Decimal:
        """Return the name's value here: a whole number if it counts, or else a real one.

        Constants such as π keep their values, and `values` takes the place of the seeded ones.
        """
        if name.name in CONSTANTS:
            return super().value(name, index)
        for key in (f"{name.name}_{index}", name.name):
            if key in self.values:
                return self.values[key]
        if name.name in self.counts and index is None:
            return sample(name.name, "count", self.point)
        value = self._real(f"{name.name} {index}")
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
