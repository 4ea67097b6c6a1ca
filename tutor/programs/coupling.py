"""What one number cannot show: how coordinates, tensors and runs affect one another."""

from msgspec import Struct
from msgspec.structs import replace

from tutor.harness.messages import Probe, Reading
from tutor.programs.cases import Case, Parting, cases
from tutor.programs.differences import Difference
from tutor.programs.search import Explanation, Search

MOST_DECIMALS = 9
FEWEST_VALUES = 4
# Probes at which code may crash and still be right, for the shapes that it is meant for.
SHAPES = {"matrix": "a matrix", "ragged": "arrays of different shapes"}


class OnTensors(Struct, frozen=True):
    """`second` is for code that treats its second tensor by another rule than its first."""

    differences: tuple[Difference, ...] = ()
    second: Explanation | None = None
    parting: Parting | None = None  # from the rule, in the first probe that went otherwise
    place: str = ""
    is_explained: bool = True


def couplings(reading: Reading) -> list[Difference]:
    """Each is seen by changing what should make no difference, whatever the rule."""
    changes = {
        "state-outlives-the-run": _differ(reading, "mixed", "again", 0, 0),
        "coordinates-mixed": _differ(reading, "vector", "vector, changed", 0, 2),
        "state-shared": _differ(reading, "pair", "pair, changed", 1, 0),
        "layers-differ": any(trace.has_uneven_layers for trace in reading.traces.values()),
    }
    return [Difference(slip) for slip, has_changed in changes.items() if has_changed]


def _differ(reading: Reading, first: str, second: str, tensor: int, place: int) -> bool:
    if second not in reading.traces:
        return False
    steps = zip(reading.traces[first].thetas, reading.traces[second].thetas, strict=False)
    return any(one[tensor][place] != other[tensor][place] for one, other in steps)


def refused_shapes(reading: Reading) -> list[str]:
    """A sentence for each shape at which the code crashes, where on a vector it does not."""
    if "vector" not in reading.traces or reading.traces["vector"].crash:
        return []
    crashes = {
        what: reading.traces[name].crash for name, what in SHAPES.items() if name in reading.traces
    }
    return [f"It does not take {what}. {crash.message}" for what, crash in crashes.items() if crash]


def decimals_kept(case: Case) -> int | None:
    """Of code that rounds its result."""
    thetas = {theta for theta in case.thetas if theta is not None}
    # From a round start, or over very few values, results may be round by chance.
    if len(thetas) < FEWEST_VALUES or round(case.start, MOST_DECIMALS) == case.start:
        return None
    for decimals in range(MOST_DECIMALS):
        if all(round(theta, decimals) == theta for theta in thetas):
            return decimals
    return None


def on_tensors(
    probes: dict[str, Probe], reading: Reading, search: Search, found: Explanation, slack: float
) -> OnTensors:
    """Whether arrays and pairs of them go as single numbers did."""

    def of(name: str, tensor: int = 0, counts_tensors: bool = False) -> list[Case]:
        own = cases(probes[name], reading, tensor, counts_tensors) if name in probes else []
        return [replace(c, slack=slack) for c in own if not (name in SHAPES and c.crash)]

    def fits(tried: list[Case]) -> bool:
        return not search.judge.parting(found.lines, found.fitted, tried)

    def parting(tried: list[Case]) -> Parting | None:
        return search.judge.parting(search.rule.lines, found.fitted, tried)

    if not fits(arrays := of("vector") + of("signed") + of("matrix")):
        return OnTensors((), None, parting(arrays), "one coordinate of an array", False)
    first, second = of("pair") + of("ragged"), of("pair", 1) + of("ragged", 1)
    if fits(first + second):
        if fits(third := of("three", 2)):
            return OnTensors()
        return OnTensors((), None, parting(third), "the third of three tensors", False)
    place = (
        "a coordinate of the second of two tensors" if fits(first) else "the first of two tensors"
    )
    parted = parting(second if fits(first) else first)
    if fits(of("pair", 0, counts_tensors=True) + of("pair", 1, counts_tensors=True)):
        return OnTensors((Difference("counter-per-tensor"),), None, parted, place)
    is_apart = fits(first) and not couplings(reading)
    other = search.best(second) if is_apart else None
    return OnTensors((), other, parted, place, is_explained=bool(other))
