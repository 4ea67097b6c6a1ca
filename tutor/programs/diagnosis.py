"""From what an optimizer was seen to do, to how it differs from its rule."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tutor.course.library import Library
from tutor.harness.messages import Observed, Probe, Reading
from tutor.programs.cases import Case, Parting, cases
from tutor.programs.coupling import OnTensors, couplings, decimals_kept, on_tensors
from tutor.programs.differences import Difference
from tutor.programs.search import MOST_DIFFERENCES, Explanation, Search

Verdict = Literal["right", "convention", "bug", "unknown"]

FEWEST_STEPS = 3  # of the first probe, for code to count as tested
FEWEST_DECIMALS = 3  # with which rounded results can still tell one slip from another


class Found(Struct, frozen=True):
    difference: Difference
    tensor: Literal["", "first", "second"] = ""  # if it is in only one of the two


class Diagnosis(Struct, frozen=True):
    observed: Observed
    verdict: Verdict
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
        self.cases = [case for each in single if not each.etas for case in cases(each, reading)]
        self.scheduled = [case for each in single if each.etas for case in cases(each, reading)]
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


def diagnosis(observed: Observed, probes: list[Probe], library: Library) -> Diagnosis:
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
        verdict: Verdict = "bug"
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
    verdict: Verdict = "unknown" if is_in_doubt else "bug"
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
