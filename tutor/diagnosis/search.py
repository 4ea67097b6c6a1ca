"""From what an optimizer was seen to do, to a verdict and its differences from the rule.

Its runs on a single number are explained first. Its other runs then show what a single number
cannot: whether coordinates, tensors or runs affect one another.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tutor.course.rules import Library
from tutor.diagnosis.differences import Difference
from tutor.diagnosis.explanations import MOST_DIFFERENCES, Explanation, Search
from tutor.diagnosis.harness.messages import Observed, Probe, Reading
from tutor.diagnosis.probes import Case, Disagreement, cases_of

CodeVerdict = Literal["right", "convention", "bug", "unknown"]

FEWEST_STEPS = 3  # code that takes fewer in the first probe counts as untested
MOST_DECIMALS = 9  # results with this many decimals do not count as rounded
FEWEST_DECIMALS = 3  # results that are rounded to fewer cannot tell one slip from another
FEWEST_VALUES = 4  # it takes this many different results to tell that code rounds
# Probes at which code may crash and still be right, for the shapes that it is meant for.
SHAPES = {"matrix": "a matrix", "ragged": "arrays of different shapes"}


class TensorCheck(Struct, frozen=True):
    """What the runs on arrays and on several tensors add to the runs on a single number.

    `second` explains the second tensor, if the code treats it differently from the first.
    """

    differences: tuple[Difference, ...] = ()
    second: Explanation | None = None
    disagreement: Disagreement | None = None  # with the correct rule, in the first probe to fail
    place: str = ""  # such as "the third of three tensors"
    is_explained: bool = True


class FoundDifference(Struct, frozen=True):
    """A difference that the code has, and which of two tensors has it, if only one does."""

    difference: Difference
    tensor: Literal["", "first", "second"] = ""  # if it is in only one of the two


class Diagnosis(Struct, frozen=True):
    """The verdict on one optimizer, with its differences from the rule and the evidence."""

    observed: Observed
    verdict: CodeVerdict
    reading: Reading | None = None
    found: tuple[FoundDifference, ...] = ()
    fitted: dict[str, float] = {}  # the constants that are taken to be written into the code
    disagreement: Disagreement | None = None
    place: str = ""  # which tensor the disagreement is in, unless it is on a single number
    is_explained: bool = True  # the differences account for all that the code did
    is_a_guess: bool = False  # the code has no value at any step, so the cause is uncertain


def find_diagnosis(observed: Observed, probes: list[Probe], library: Library) -> Diagnosis:
    """Return the verdict on an observed optimizer, with the fewest differences that explain it.

    It tries up to `MOST_DIFFERENCES`, or just one if nothing names the rule. A crash before any
    probe is a "bug" if it is surely the code's fault and the rule is named, or else "unknown".
    """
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


def refused_shapes(reading: Reading) -> list[str]:
    """Return a sentence for each of a matrix and ragged arrays that crashes the code.

    The list is empty if the code was not run on a vector, or crashed on that too.
    """
    if "vector" not in reading.traces or reading.traces["vector"].crash:
        return []
    crashes = {
        what: reading.traces[name].crash for name, what in SHAPES.items() if name in reading.traces
    }
    return [f"It does not take {what}. {crash.message}" for what, crash in crashes.items() if crash]


class _Hypothesis:
    """One guess at the code's rule and how to call it, with its runs on a single number."""

    def __init__(self, observed: Observed, reading: Reading, probes: list[Probe], library: Library):
        self.reading = reading
        self.search = Search(
            library.rule(reading.rule), library, [*reading.passed], observed.literals
        )
        single = [each for each in probes if each.shapes == [[1]] and not each.is_repeat]
        self.cases = [case for each in single if not each.etas for case in cases_of(each, reading)]
        self.scheduled = [case for each in single if each.etas for case in cases_of(each, reading)]
        self.has_no_value = all(case.thetas == [None] for case in self.cases)
        self.decimals = _decimals_kept(self.cases[0])
        self.slack = 0.0 if self.decimals is None else 10.0 ** (1 - self.decimals)
        if self.decimals is not None:
            # Rounding ruins small values, so leave out the later probes, which have them.
            self.cases = [replace(case, slack=self.slack) for case in self.cases[:3]]
            self.scheduled = []

    def explanation(self, size: int) -> Explanation | None:
        """Return an explanation with `size` differences, perhaps plus a convention, or None.

        It is None too if the runs say too little: the code crashes other than in its arithmetic,
        never moves θ in the first probe, or rounds to fewer than `FEWEST_DECIMALS` decimals.
        """
        crashes = (case.crash for case in self.cases if case.crash)
        if self.cases[0].stands_still or any(each.kind != "no value" for each in crashes):
            return None
        if self.decimals is not None and self.decimals < FEWEST_DECIMALS:
            return None
        found = self.search.explanation(self.cases, size)
        return found and self.search.refined(found, self.cases, self.scheduled)

    def disagreement(self, fitted: dict[str, float]) -> Disagreement | None:
        """Return where the code first differs from the correct rule, or None if it never does.

        Only the runs on a single number count, and no slack is allowed for code that rounds.
        """
        exact: list[Case] = [replace(case, slack=0) for case in self.cases + self.scheduled]
        return self.search.judge.first_disagreement(self.search.rule.lines, fitted, exact)


def _explained(
    observed: Observed, hypothesis: _Hypothesis, explanation: Explanation, probes: list[Probe]
) -> Diagnosis:
    """Return the diagnosis of code whose runs on a single number are explained.

    Its runs on tensors, its leaks and its rounding are checked here, and may add differences. The
    verdict is "unknown" if it stopped short of `FEWEST_STEPS` steps without failing.
    """
    reading, search, first = hypothesis.reading, hypothesis.search, hypothesis.cases[0]
    if len(first.thetas) < min(FEWEST_STEPS, len(probes[0].gradients)) and None not in first.thetas:
        return Diagnosis(observed, "unknown", reading, is_explained=False)
    by_name = {each.name: each for each in probes}
    tensors = _check_tensors(by_name, reading, search, explanation, hypothesis.slack)
    leaks_and_rounding = _rule_independent_differences(hypothesis)
    differences = [
        *_by_tensor(explanation, tensors),
        *map(FoundDifference, (*tensors.differences, *leaks_and_rounding)),
    ]
    is_explained = tensors.is_explained or bool(_couplings(reading))
    slips = search.library.slips
    if not is_explained or any(not slips[each.difference.slip].convention for each in differences):
        verdict: CodeVerdict = "bug"
    else:
        verdict = "convention" if differences else "right"
    disagreement = hypothesis.disagreement(explanation.fitted) if explanation.differences else None
    not_passed = [name for name in search.rule.constants if name not in reading.passed]
    return Diagnosis(
        observed,
        verdict,
        reading,
        tuple(differences),
        {name: explanation.fitted[name] for name in not_passed},
        disagreement or tensors.disagreement,
        "" if disagreement else tensors.place,
        is_explained,
        is_a_guess=hypothesis.has_no_value,
    )


def _unexplained(observed: Observed, hypothesis: _Hypothesis) -> Diagnosis:
    """Return the diagnosis of code that no slips explain: "bug", or "unknown" if in doubt.

    It is in doubt if nothing names its rule, an untested option is on, or an argument was guessed.
    """
    reading, search = hypothesis.reading, hypothesis.search
    found = tuple(map(FoundDifference, _rule_independent_differences(hypothesis)))
    # Show the guess at the constants with which the rule follows the code for longest.
    disagreements = filter(None, map(hypothesis.disagreement, search.fits))
    disagreement = max(disagreements, key=lambda each: each.step, default=None)
    # An unknown option that is switched on may be the cause of the difference, and rightly so.
    is_in_doubt = not observed.rule or any(reading.untested.values()) or reading.guessed
    verdict: CodeVerdict = "unknown" if is_in_doubt else "bug"
    return Diagnosis(observed, verdict, reading, found, {}, disagreement, is_explained=False)


def _rule_independent_differences(hypothesis: _Hypothesis) -> list[Difference]:
    """Return the faults that show without knowing the rule: leaks between values, and rounding."""
    rounding = [Difference("rounding")] if hypothesis.decimals is not None else []
    return _couplings(hypothesis.reading) + rounding


def _by_tensor(explanation: Explanation, tensors: TensorCheck) -> list[FoundDifference]:
    """Return the differences of both tensors, marking any that only one of the two has."""
    first = explanation.differences
    second = tensors.second.differences if tensors.second else first
    return [
        *(FoundDifference(each, "" if each in second else "first") for each in first),
        *(FoundDifference(each, "second") for each in second if each not in first),
    ]


def _couplings(reading: Reading) -> list[Difference]:
    """Return a difference for each leak between runs, coordinates, tensors or layers.

    A leak shows as a change in the results after a change that no rule should notice.
    """
    changes = {
        "state-outlives-the-run": _runs_differ(reading, "mixed", "again", 0, 0),
        "coordinates-mixed": _runs_differ(reading, "vector", "vector, changed", 0, 2),
        "state-shared": _runs_differ(reading, "pair", "pair, changed", 1, 0),
        "layers-differ": any(trace.has_uneven_layers for trace in reading.traces.values()),
    }
    return [Difference(slip) for slip, has_changed in changes.items() if has_changed]


def _runs_differ(reading: Reading, first: str, second: str, tensor: int, place: int) -> bool:
    """Say whether one coordinate took different values in the two named probes.

    Only the steps that both took are compared. It is False if the second probe was not run.
    """
    if second not in reading.traces:
        return False
    steps = zip(reading.traces[first].thetas, reading.traces[second].thetas, strict=False)
    return any(one[tensor][place] != other[tensor][place] for one, other in steps)


def _decimals_kept(case: Case) -> int | None:
    """Return how many decimals the code rounds θ to, or None if it does not seem to round.

    It is None too if the case starts at a round number, or has under `FEWEST_VALUES` different θs.
    """
    thetas = {theta for theta in case.thetas if theta is not None}
    # From a round start, or over very few values, results may be round by chance.
    if len(thetas) < FEWEST_VALUES or round(case.start, MOST_DECIMALS) == case.start:
        return None
    for decimals in range(MOST_DECIMALS):
        if all(round(theta, decimals) == theta for theta in thetas):
            return decimals
    return None


def _check_tensors(
    probes: dict[str, Probe],
    reading: Reading,
    search: Search,
    explanation: Explanation,
    slack: float,
) -> TensorCheck:
    """Return how the code's runs on arrays and several tensors depart from the explanation.

    Only the first failure is reported, trying single arrays, then two tensors, then three. With
    two, it may be explained by a counter that advances per tensor, or by other slips in the second.
    """

    def cases_in(name: str, tensor: int = 0, counts_tensors: bool = False) -> list[Case]:
        """Return one tensor's cases in the named probe, less any crashes on an optional shape."""
        own = cases_of(probes[name], reading, tensor, counts_tensors) if name in probes else []
        return [replace(c, slack=slack) for c in own if not (name in SHAPES and c.crash)]

    def fits(tried: list[Case]) -> bool:
        """Say whether the explanation reproduces all of these cases."""
        return not search.judge.first_disagreement(explanation.lines, explanation.fitted, tried)

    def disagreement(tried: list[Case]) -> Disagreement | None:
        """Return where these cases first differ from the correct rule, or None."""
        return search.judge.first_disagreement(search.rule.lines, explanation.fitted, tried)

    if not fits(arrays := cases_in("vector") + cases_in("signed") + cases_in("matrix")):
        return TensorCheck((), None, disagreement(arrays), "one coordinate of an array", False)
    first = cases_in("pair") + cases_in("ragged")
    second = cases_in("pair", 1) + cases_in("ragged", 1)
    if fits(first + second):
        if fits(third := cases_in("three", 2)):
            return TensorCheck()
        return TensorCheck((), None, disagreement(third), "the third of three tensors", False)
    place = (
        "a coordinate of the second of two tensors" if fits(first) else "the first of two tensors"
    )
    first_disagreement = disagreement(second if fits(first) else first)
    if fits(cases_in("pair", 0, counts_tensors=True) + cases_in("pair", 1, counts_tensors=True)):
        return TensorCheck((Difference("counter-per-tensor"),), None, first_disagreement, place)
    is_apart = fits(first) and not _couplings(reading)
    other = search.best(second) if is_apart else None
    return TensorCheck((), other, first_disagreement, place, is_explained=bool(other))
