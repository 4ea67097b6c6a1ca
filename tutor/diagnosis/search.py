"""From what an optimizer was seen to do, to a verdict and its differences from the rule.

Its runs on a single number are explained first. Its other runs then show what a single number
cannot: whether coordinates, tensors or runs affect one another.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tutor.course.rules import Library
from tutor.diagnosis.as_called import DefaultsCheck, check_defaults
from tutor.diagnosis.differences import Difference, apply_differences
from tutor.diagnosis.explanations import MOST_DIFFERENCES, Explanation, Search
from tutor.diagnosis.harness.messages import Numbers, Observed, Probe, Reading
from tutor.diagnosis.probes import Case, Disagreement, cases_of

CodeVerdict = Literal["right", "convention", "bug", "unknown"]

MOST_HYPOTHESES = 4  # that are searched for two differences or more, which is slow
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
    constants: dict[str, float] = {}  # for running the rule: `fitted`, and the rule's defaults
    first_bug: Disagreement | None = None  # where the code departs from its own conventions
    defaults: DefaultsCheck = DefaultsCheck()
    decimals: int | None = None  # that it rounds θ to


def find_diagnosis(observed: Observed, probes: list[Probe], library: Library) -> Diagnosis:
    """Return the verdict on an observed optimizer, with the fewest differences that explain it.

    It tries up to `MOST_DIFFERENCES`, or just one if nothing names the rule. A crash before any
    probe is a "bug" if it is surely the code's fault and the rule is named, or else "unknown".
    """
    if observed.crash:
        is_a_bug = observed.crash.kind == "fault" and bool(observed.rule) and not observed.part
        return Diagnosis(observed, "bug" if is_a_bug else "unknown")
    hypotheses = [_Hypothesis(observed, each, probes, library) for each in observed.readings]
    # A way of calling that gives no value at all, as t = 0 may, is the last resort.
    hypotheses = [each for each in hypotheses if not each.has_no_value] or hypotheses
    for hypothesis, found in _explanations(hypotheses, is_named=bool(observed.rule)):
        if found and not (hypothesis.has_no_value and hypothesis.reading.guessed):
            return _explained(observed, hypothesis, found, probes)
    return _unexplained(observed, hypotheses[0])


def worst_parts(diagnoses: Iterable[Diagnosis]) -> list[Diagnosis]:
    """Return one diagnosis for each optimizer: the worst, if its variables were run one by one."""
    order = ["bug", "unknown", "convention", "right"]
    by_name: dict[str, list[Diagnosis]] = {}
    for each in diagnoses:
        by_name.setdefault(each.observed.name, []).append(each)
    return [min(parts, key=lambda each: order.index(each.verdict)) for parts in by_name.values()]


def _explanations(
    hypotheses: list["_Hypothesis"], is_named: bool
) -> Iterator[tuple["_Hypothesis", Explanation | None]]:
    """Yield each attempt to explain the code, from the simplest, with the hypothesis behind it."""
    yield from ((each, each.explanation(0)) for each in hypotheses)
    # Several conventions are likelier than one bug that does the same.
    for size in range(1, MOST_DIFFERENCES + 1 if is_named else 2):
        yield from ((each, each.explanation(size, only_conventions=True)) for each in hypotheses)
    yield from ((each, each.explanation(1)) for each in hypotheses)
    # With no name to go by, enough differences would turn any rule into any other.
    likeliest = hypotheses[:MOST_HYPOTHESES] if is_named else []
    for each in likeliest:
        yield each, each.search.with_a_schedule(each.cases) if each.is_testable else None
        repeating = each.with_repeated_steps()
        yield repeating, repeating.explanation(0)
    for size in range(2, MOST_DIFFERENCES + 1):
        yield from ((each, each.explanation(size)) for each in likeliest)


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
        self.search = Search(library, observed, reading)
        single = [each for each in probes if each.shapes == [[1]]]
        single = [each for each in single if not each.is_repeat and not each.keeps_defaults]
        self.cases = [case for each in single if not each.etas for case in cases_of(each, reading)]
        self.scheduled = [case for each in single if each.etas for case in cases_of(each, reading)]
        self.has_no_value = all(case.thetas == [None] for case in self.cases)
        returned = reading.traces[self.cases[0].probe].returned
        self.decimals = _decimals_kept(self.cases[0].start, returned or self.cases[0].thetas)
        self.slack = 0.0 if self.decimals is None else 3 * 10.0**-self.decimals
        if self.decimals is not None:
            # Rounding ruins small values, so leave out the later probes, which have them.
            self.cases = [replace(case, slack=self.slack) for case in self.cases[:3]]
            self.scheduled = [replace(case, slack=self.slack) for case in self.scheduled]

    @property
    def is_testable(self) -> bool:
        """Say whether the runs say enough to be explained.

        They do not if the code crashes other than in its arithmetic, never moves θ in the first
        probe, or rounds to fewer than `FEWEST_DECIMALS` decimals.
        """
        crashes = (case.crash for case in self.cases if case.crash)
        if self.cases[0].stands_still or any(each.kind != "no value" for each in crashes):
            return False
        return self.decimals is None or self.decimals >= FEWEST_DECIMALS

    def explanation(self, size: int, only_conventions: bool = False) -> Explanation | None:
        """Return an explanation with `size` differences, perhaps plus a convention, or None."""
        if not self.is_testable or (only_conventions and self.has_no_value):
            return None
        found = self.search.explanation(self.cases, size, only_conventions)
        return found and self.search.refined(found, self.cases, self.scheduled)

    def with_repeated_steps(self) -> "_Hypothesis":
        """Return the guess that code which is told "this is step t" takes t steps."""
        other = copy(self)
        other.cases = [replace(case, repeats_steps=True) for case in self.cases[:3]]
        other.scheduled = []
        return other

    def disagreement(
        self, fitted: dict[str, float], differences: Sequence[Difference] = ()
    ) -> Disagreement | None:
        """Return where the code first differs from the correct rule, or None if it never does.

        Only the runs on a single number count. The rule is first given the `differences`.
        """
        cases = [replace(case, repeats_steps=False) for case in self.cases + self.scheduled]
        lines = apply_differences(self.search.rule.lines, differences) or self.search.rule.lines
        return self.search.judge.first_disagreement(lines, fitted, cases)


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
    slips, fitted = search.library.slips, explanation.fitted
    if any(each.slip == "clipped-gradient" for each in explanation.differences):
        tensors, others = TensorCheck(), []  # clipping by the norm rightly joins the coordinates
    elif first.repeats_steps:
        tensors, others = TensorCheck(), [Difference("steps-repeated")]
    else:
        by_name = {each.name: each for each in probes}
        tensors = _check_tensors(by_name, reading, search, explanation, hypothesis.slack)
        others = _rule_independent_differences(hypothesis)
    defaults = DefaultsCheck()
    if not first.repeats_steps:
        defaults = check_defaults(probes, reading, explanation.lines, fitted, hypothesis.slack)
    as_called = _as_called(explanation, reading.takes_own_gradients or bool(observed.part))
    differences = [
        *_by_tensor(as_called, tensors),
        *map(FoundDifference, (*tensors.differences, *others, *defaults.differences)),
    ]
    is_explained = tensors.is_explained or bool(_couplings(reading))
    conventions = [
        each.difference for each in differences if slips[each.difference.slip].convention
    ]
    if not is_explained or len(conventions) < len(differences):
        verdict: CodeVerdict = "unknown" if reading.has_made_up_values else "bug"
    else:
        verdict = "convention" if differences else "right"
    is_different = bool(explanation.differences) or first.repeats_steps
    disagreement = hypothesis.disagreement(fitted) if is_different else None
    has_a_bug = first.repeats_steps or any(
        each not in conventions for each in explanation.differences
    )
    first_bug = hypothesis.disagreement(fitted, conventions) if has_a_bug else None
    return Diagnosis(
        observed,
        verdict,
        reading,
        tuple(differences),
        {name: fitted[name] for name in search.rule.constants if name not in reading.passed},
        disagreement or tensors.disagreement or defaults.disagreement,
        "" if disagreement else tensors.place,
        is_explained,
        is_a_guess=hypothesis.has_no_value,
        constants=fitted,
        first_bug=first_bug or tensors.disagreement or defaults.disagreement,
        defaults=defaults,
        decimals=hypothesis.decimals,
    )


def _as_called(explanation: Explanation, takes_own_gradients: bool) -> Explanation:
    """Return the explanation, but with no look-ahead left to a caller who takes no gradients."""
    renamed = {"no-look-ahead": "look-ahead-missing"} if takes_own_gradients else {}
    differences = (
        replace(each, slip=renamed.get(each.slip, each.slip)) for each in explanation.differences
    )
    return replace(explanation, differences=tuple(differences))


def _unexplained(observed: Observed, hypothesis: _Hypothesis) -> Diagnosis:
    """Return the diagnosis of code that no slips explain: "bug", or "unknown" if in doubt.

    It is in doubt if nothing names its rule, an untested option is on, or an argument was guessed.
    """
    reading, search = hypothesis.reading, hypothesis.search
    found = tuple(map(FoundDifference, _rule_independent_differences(hypothesis)))
    # Show the guess at the constants with which the rule follows the code for longest.
    guesses = [(each, first) for each in search.fits if (first := hypothesis.disagreement(each))]
    fitted, disagreement = max(guesses, key=lambda each: each[1].step, default=({}, None))
    # An unknown option that is switched on may be the cause of the difference, and rightly so.
    is_in_doubt = not observed.rule or any(reading.untested.values()) or bool(reading.guessed)
    if disagreement and (crash := disagreement.crash) and observed.rule and not reading.guessed:
        # An error before any step may come of how it was called, and one that is its own may not.
        is_in_doubt = crash.kind == "other" and (is_in_doubt or disagreement.step == 1)
    return Diagnosis(
        observed,
        "unknown" if is_in_doubt else "bug",
        reading,
        found,
        disagreement=disagreement,
        is_explained=False,
        constants=fitted,
        first_bug=disagreement,
    )


def _rule_independent_differences(hypothesis: _Hypothesis) -> list[Difference]:
    """Return the faults that show without knowing the rule, such as leaks between values."""
    found = _couplings(hypothesis.reading)
    if hypothesis.decimals is not None and hypothesis.decimals < FEWEST_DECIMALS:
        found.append(Difference("rounding"))
    if any(each.has_changed_gradient for each in hypothesis.reading.traces.values()):
        found.append(Difference("gradient-overwritten"))
    return found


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


def _decimals_kept(start: float, values: Numbers) -> int | None:
    """Return how many decimals the code rounds θ to, or None if it does not seem to round.

    It is None too if θ starts at a round number, or has under `FEWEST_VALUES` different θs.
    """
    thetas = {theta for theta in values if theta is not None}
    # From a round start, or over very few values, results may be round by chance.
    if len(thetas) < FEWEST_VALUES or round(start, MOST_DECIMALS) == start:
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
