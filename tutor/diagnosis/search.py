"""The fewest differences with which a rule does what the code did.

What one number cannot show: how coordinates, tensors and runs affect one another.

From what an optimizer was seen to do, to how it differs from its rule.
"""

from collections.abc import Iterator
from itertools import combinations, islice, product
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tutor.course.rules import FiledRule, Library, RuleLines
from tutor.diagnosis.differences import (
    Difference,
    apply_differences,
    likely_differences,
    unlikely_differences,
)
from tutor.diagnosis.harness.messages import Observed, Probe, Reading
from tutor.diagnosis.probes import Case, Judge, Parting, cases_of

MOST_DIFFERENCES = 3
MOST_TRIED = 30_000  # at each number of differences
MOST_FITS = 24
LARGEST_EPS = 0.01
SMALLEST_RATE = 1e-5
USUAL_EPS = 1e-8


class Explanation(Struct, frozen=True):
    differences: tuple[Difference, ...]
    lines: RuleLines
    fitted: dict[str, float]  # the constants that the code holds itself


class Search:
    def __init__(self, rule: FiledRule, library: Library, passed: list[str], literals: list[float]):
        self.rule = rule
        self.library = library
        self.judge = Judge()
        self.fits = _fits(rule, passed, literals)
        ignorable = {
            name: _could_be(name, literals)[:3] for name in rule.constants if name in passed
        }
        self.likely = likely_differences(rule, library, ignorable)
        self._unlikely: list[Difference] | None = None

    def explanation(self, cases: list[Case], size: int) -> Explanation | None:
        """One with exactly that many differences."""
        # Code that never has a value says too little to tell the rarer causes apart.
        is_silent = all(theta is None for case in cases for theta in case.thetas)
        if is_silent and size > 1:
            return None
        candidates = product(self.fits, list(self._sets(size, only_likely=is_silent)))
        for fitted, differences in islice(candidates, MOST_TRIED):
            if found := self.tried(differences, fitted, cases):
                return found
        return None

    def best(self, cases: list[Case]) -> Explanation | None:
        found = (self.explanation(cases, size) for size in range(MOST_DIFFERENCES + 1))
        return next(filter(None, found), None)

    def tried(
        self, differences: tuple[Difference, ...], fitted: dict[str, float], cases: list[Case]
    ) -> Explanation | None:
        lines = apply_differences(self.rule.lines, differences)
        if lines is None or self.judge.parting(lines, fitted, cases):
            return None
        return Explanation(differences, lines, fitted)

    def refined(self, found: Explanation, cases: list[Case], scheduled: list[Case]) -> Explanation:
        """Some conventions show only when the rate changes. Not all code lets it be changed."""
        if self.judge.parting(found.lines, found.fitted, scheduled):
            for each in self.likely:
                if self.library.slips[each.slip].convention:
                    more = (*found.differences, each)
                    if better := self.tried(more, found.fitted, cases + scheduled):
                        return better
        return found

    def _sets(self, size: int, only_likely: bool) -> Iterator[tuple[Difference, ...]]:
        yield from combinations(self.likely, size)
        if size in (1, 2) and not only_likely:
            if self._unlikely is None:
                self._unlikely = unlikely_differences(self.rule, self.library, self.likely)
            for rare, others in product(self._unlikely, combinations(self.likely, size - 1)):
                yield (*others, rare)


def _fits(rule: FiledRule, passed: list[str], literals: list[float]) -> list[dict[str, float]]:
    """A constant that is not a parameter is one of the code's numbers, or else the usual one."""
    defaults = {name: float(value) for name, value in rule.defaults.items()}
    options = {}
    for name in rule.constants:
        if name not in passed:
            usual = defaults[name] or (USUAL_EPS if name == "eps" else 0)
            options[name] = list(dict.fromkeys([*_could_be(name, literals), usual]))
    fits = (defaults | dict(zip(options, each, strict=True)) for each in product(*options.values()))
    in_order = (each for each in fits if not _has_betas_crossed(each, options))
    return list(islice(in_order, MOST_FITS))


def _has_betas_crossed(fit: dict[str, float], options: dict[str, list[float]]) -> bool:
    """A fit must not hide a slip, as β₂ = 0.9 beside β₁ = 0.9 would."""
    return {"beta_1", "beta_2"} <= options.keys() and fit["beta_1"] >= fit["beta_2"]


def _could_be(constant: str, literals: list[float]) -> list[float]:
    if constant == "eps":
        return sorted(each for each in literals if each <= LARGEST_EPS)
    if constant.startswith(("beta", "rho", "mu")):
        return sorted((each for each in literals if 0.5 <= each < 1), key=lambda each: each == 0.5)
    # A rate of 1, or a decay as small as an ε, is the same as having left it out.
    possible = (each for each in literals if SMALLEST_RATE <= each < 1)
    return sorted(possible, key=lambda each: abs(each - 0.05))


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
        own = cases_of(probes[name], reading, tensor, counts_tensors) if name in probes else []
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


CodeVerdict = Literal["right", "convention", "bug", "unknown"]

FEWEST_STEPS = 3  # of the first probe, for code to count as tested
FEWEST_DECIMALS = 3  # with which rounded results can still tell one slip from another


class Found(Struct, frozen=True):
    difference: Difference
    tensor: Literal["", "first", "second"] = ""  # if it is in only one of the two


class Diagnosis(Struct, frozen=True):
    observed: Observed
    verdict: CodeVerdict
    reading: Reading | None = None
    found: tuple[Found, ...] = ()
    fitted: dict[str, float] = {}
    parting: Parting | None = None
    place: str = ""  # of the parting, if it is not on one number
    is_explained: bool = True
    is_a_guess: bool = False  # as the code has no value at any step


class _Hypothesis:
    """One reading of the code, with its runs on one number."""

    def __init__(self, observed: Observed, reading: Reading, probes: list[Probe], library: Library):
        self.reading = reading
        self.search = Search(
            library.rule(reading.rule), library, [*reading.passed], observed.literals
        )
        single = [each for each in probes if each.shapes == [[1]] and not each.is_repeat]
        self.cases = [case for each in single if not each.etas for case in cases_of(each, reading)]
        self.scheduled = [case for each in single if each.etas for case in cases_of(each, reading)]
        self.has_no_value = all(case.thetas == [None] for case in self.cases)
        self.decimals = decimals_kept(self.cases[0])
        self.slack = 0.0 if self.decimals is None else 10.0 ** (1 - self.decimals)
        if self.decimals is not None:
            # Rounded state is far out wherever it is small.
            self.cases = [replace(case, slack=self.slack) for case in self.cases[:3]]
            self.scheduled = []

    def explanation(self, size: int) -> Explanation | None:
        crashes = (case.crash for case in self.cases if case.crash)
        if self.cases[0].stands_still or any(each.kind != "no value" for each in crashes):
            return None
        if self.decimals is not None and self.decimals < FEWEST_DECIMALS:
            return None
        found = self.search.explanation(self.cases, size)
        return found and self.search.refined(found, self.cases, self.scheduled)

    def parting(self, fitted: dict[str, float]) -> Parting | None:
        """Where the code first differs from the rule as it should be."""
        exact: list[Case] = [replace(case, slack=0) for case in self.cases + self.scheduled]
        return self.search.judge.parting(self.search.rule.lines, fitted, exact)


def find_diagnosis(observed: Observed, probes: list[Probe], library: Library) -> Diagnosis:
    if observed.crash:
        is_a_bug = observed.crash.kind == "fault" and bool(observed.rule)
        return Diagnosis(observed, "bug" if is_a_bug else "unknown")
    hypotheses = [_Hypothesis(observed, each, probes, library) for each in observed.readings]
    # With no name to go by, enough slips would turn any rule into any other.
    for size in range((MOST_DIFFERENCES if observed.rule else 1) + 1):
        for each in hypotheses:
            found = each.explanation(size)
            if found and not (each.has_no_value and each.reading.guessed):
                return _explained(observed, each, found, probes)
    return _unexplained(observed, hypotheses[0])


def _explained(
    observed: Observed, hypothesis: _Hypothesis, found: Explanation, probes: list[Probe]
) -> Diagnosis:
    reading, search, first = hypothesis.reading, hypothesis.search, hypothesis.cases[0]
    if len(first.thetas) < min(FEWEST_STEPS, len(probes[0].gradients)) and None not in first.thetas:
        return Diagnosis(observed, "unknown", reading, is_explained=False)
    by_name = {each.name: each for each in probes}
    tensors = on_tensors(by_name, reading, search, found, hypothesis.slack)
    coupled = _whatever_the_rule(hypothesis)
    differences = [*_by_tensor(found, tensors), *map(Found, (*tensors.differences, *coupled))]
    is_explained = tensors.is_explained or bool(couplings(reading))
    slips = search.library.slips
    if not is_explained or any(not slips[each.difference.slip].convention for each in differences):
        verdict: CodeVerdict = "bug"
    else:
        verdict = "convention" if differences else "right"
    parting = hypothesis.parting(found.fitted) if found.differences else None
    return Diagnosis(
        observed,
        verdict,
        reading,
        tuple(differences),
        {name: found.fitted[name] for name in search.rule.constants if name not in reading.passed},
        parting or tensors.parting,
        "" if parting else tensors.place,
        is_explained,
        is_a_guess=hypothesis.has_no_value,
    )


def _unexplained(observed: Observed, hypothesis: _Hypothesis) -> Diagnosis:
    reading, search = hypothesis.reading, hypothesis.search
    found = tuple(map(Found, _whatever_the_rule(hypothesis)))
    partings = filter(None, map(hypothesis.parting, search.fits))
    parting = max(partings, key=lambda each: each.step, default=None)
    # An option that is on, and that I know nothing of, may be doing just what it should.
    is_in_doubt = not observed.rule or any(reading.untested.values()) or reading.guessed
    verdict: CodeVerdict = "unknown" if is_in_doubt else "bug"
    return Diagnosis(observed, verdict, reading, found, {}, parting, is_explained=False)


def _whatever_the_rule(hypothesis: _Hypothesis) -> list[Difference]:
    rounding = [Difference("rounding")] if hypothesis.decimals is not None else []
    return couplings(hypothesis.reading) + rounding


def _by_tensor(found: Explanation, tensors: OnTensors) -> list[Found]:
    first = found.differences
    second = tensors.second.differences if tensors.second else first
    return [
        *(Found(each, "" if each in second else "first") for each in first),
        *(Found(each, "second") for each in second if each not in first),
    ]
