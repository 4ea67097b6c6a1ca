"""The search for the fewest differences with which a rule does what the code did."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, islice, pairwise, product

from msgspec import Struct

from tutor.course.rules import FiledRule, Library, RuleLines
from tutor.diagnosis.differences import (
    Difference,
    apply_differences,
    clippings,
    likely_differences,
    own_schedule,
    unlikely_differences,
)
from tutor.diagnosis.harness.messages import Observed, Reading
from tutor.diagnosis.probes import Case, Judge

MOST_DIFFERENCES = 3
MOST_TRIED = 30_000  # candidates, for each number of differences
MOST_FITS = 24  # guesses at the constants that are written into the code
LARGEST_EPS = 0.01
SMALLEST_RATE = 1e-5
USUAL_EPS = 1e-8


class Explanation(Struct, frozen=True):
    """Differences with which a rule reproduces the code's results, and the lines that they give."""

    differences: tuple[Difference, ...]
    lines: RuleLines
    fitted: dict[str, float]  # values for the constants that the code takes no argument for


class Search:
    """Tries combinations of differences on one rule, until it does what the code did.

    `reading` says which constants the code was given, and `observed` has the numbers written in it.
    """

    def __init__(self, library: Library, observed: Observed, reading: Reading):
        passed, literals = [*reading.passed], observed.literals
        self.rule = rule = library.rule(reading.rule)
        self.library = library
        self.judge = Judge()
        self.fits = _fits(rule, passed, literals)
        if reading.returns_an_update and "eta" not in passed:  # its caller may apply the rate
            self.fits += [each | {"eta": 1.0} for each in self.fits[: MOST_FITS // 4]]
        hard_coded = {
            name: _plausible_values(name, literals)[:3] for name in rule.constants if name in passed
        }
        self.likely = likely_differences(rule, library, hard_coded)
        self.likely += clippings(literals) if observed.does_clip else []
        # An option with an unknown name may be the missing constant, which a rare slip could mimic.
        lacks_a_constant = not set(rule.constants) <= set(passed)
        self.is_in_doubt = lacks_a_constant and any(reading.untested.values())

    @cached_property
    def unlikely(self) -> list[Difference]:
        """Return the rarer differences, which are worked out only if they are needed."""
        return unlikely_differences(self.rule, self.library, self.likely)

    def explanation(
        self, cases: list[Case], size: int, only_conventions: bool = False
    ) -> Explanation | None:
        """Return the likeliest explanation with exactly `size` differences, or None if none fits.

        At most `MOST_TRIED` candidates are tried. Code that never has a value is explained by at
        most one difference, and only by a likely one.
        """
        # Code that never has a value says too little to tell the rarer causes apart.
        has_no_value = all(theta is None for case in cases for theta in case.thetas)
        if has_no_value and size > 1:
            return None
        conventions = [each for each in self.likely if self.library.slips[each.slip].convention]
        tried = self._combinations(size, only_likely=has_no_value or self.is_in_doubt)
        candidates = product(
            self.fits, combinations(conventions, size) if only_conventions else tried
        )
        for fitted, differences in islice(candidates, MOST_TRIED):
            if found := self._checked(differences, fitted, cases):
                return found
        return None

    def with_a_schedule(self, cases: list[Case]) -> Explanation | None:
        """Return an explanation in which the code lowers its own rate, or None if there is none.

        The rate is worked out from the longest case, and must then fit all the others, which have
        other gradients and constants. One convention may go with it.
        """
        longest = max(cases, key=lambda each: len(each.thetas))
        conventions = [(each,) for each in self.likely if self.library.slips[each.slip].convention]
        for fitted, differences in product(self.fits[:3], [(), *conventions]):
            lines = apply_differences(self.rule.lines, differences) or self.rule.lines
            eta = longest.constants.get("eta", fitted["eta"])
            if not self.judge.first_disagreement(lines, fitted, [longest]):
                continue
            shares = [each / eta for each in self.judge.rates(lines, fitted, longest)]
            if len(shares) < len(longest.thetas) or not _is_a_schedule(shares):
                continue
            if found := self._checked((*differences, own_schedule(shares)), fitted, cases):
                return found
        return None

    def best(self, cases: list[Case]) -> Explanation | None:
        """Return an explanation of the cases with the fewest differences.

        Return None if there is none with `MOST_DIFFERENCES` or fewer.
        """
        found = (self.explanation(cases, size) for size in range(MOST_DIFFERENCES + 1))
        return next(filter(None, found), None)

    def _checked(
        self, differences: tuple[Difference, ...], fitted: dict[str, float], cases: list[Case]
    ) -> Explanation | None:
        """Return these differences as an Explanation if they reproduce every case, or else None."""
        lines = apply_differences(self.rule.lines, differences)
        if lines is None or self.judge.first_disagreement(lines, fitted, cases):
            return None
        return Explanation(differences, lines, fitted)

    def refined(self, found: Explanation, cases: list[Case], scheduled: list[Case]) -> Explanation:
        """Return the explanation, plus one convention if that makes it fit `scheduled` as well.

        Some conventions show only when the rate changes during a run, as it does in those cases.
        Not all code lets it be changed, so a failure to fit them is not held against it.
        """
        if self.judge.first_disagreement(found.lines, found.fitted, scheduled):
            for each in self.likely:
                if self.library.slips[each.slip].convention:
                    more = (*found.differences, each)
                    if better := self._checked(more, found.fitted, cases + scheduled):
                        return better
        return found

    def _combinations(self, size: int, only_likely: bool) -> Iterator[tuple[Difference, ...]]:
        """Yield tuples of `size` differences, beginning with those in which all are likely.

        For a size of 1 or 2, those with one unlikely difference follow, unless `only_likely` is
        set.
        """
        yield from combinations(self.likely, size)
        if size in (1, 2) and not only_likely:
            for rare, others in product(self.unlikely, combinations(self.likely, size - 1)):
                yield (*others, rare)


def _is_a_schedule(shares: list[float]) -> bool:
    """Say whether shares of the rate look meant: up to 1, and rising at most once before they fall.

    They must change within the first few steps, where every probe checks them, or only in jumps.
    """
    rounded = [float(f"{each:.6g}") for each in shares]
    changes = [later > earlier for earlier, later in pairwise(rounded) if later != earlier]
    if not changes or not all(0 < each <= 1 for each in rounded):
        return False
    is_checked = rounded[0] != rounded[3] or len(changes) < len(shares) / 4
    return is_checked and changes == sorted(changes, reverse=True)


def _fits(rule: FiledRule, passed: list[str], literals: list[float]) -> list[dict[str, float]]:
    """Return up to `MOST_FITS` guesses at the values of the rule's constants, likeliest first.

    A constant that the code is not passed is one of the numbers in the code, or else its default.
    If both betas are guessed, guesses with β₁ ≥ β₂ are left out.
    """
    defaults = {name: float(value) for name, value in rule.defaults.items()}
    options = {}
    for name in rule.constants:
        if name not in passed:
            usual = defaults[name] or (USUAL_EPS if name == "eps" else 0)
            options[name] = list(dict.fromkeys([*_plausible_values(name, literals), usual]))
    fits = (defaults | dict(zip(options, each, strict=True)) for each in product(*options.values()))
    in_order = (each for each in fits if not _has_betas_crossed(each, options))
    return list(islice(in_order, MOST_FITS))


def _has_betas_crossed(fit: dict[str, float], options: dict[str, list[float]]) -> bool:
    """Say whether both betas were guessed, with β₁ ≥ β₂. Such a guess could hide a slip."""
    return {"beta_1", "beta_2"} <= options.keys() and fit["beta_1"] >= fit["beta_2"]


def _plausible_values(constant: str, literals: list[float]) -> list[float]:
    """Return the code's numbers that are of the right size for the constant, likeliest first.

    For ε that is up to `LARGEST_EPS`, smallest first. For β, ρ and μ it is 0.5 ≤ x < 1, with 0.5
    last. For any other it is `SMALLEST_RATE` ≤ x < 1, nearest to 0.05 first.
    """
    if constant == "eps":
        return sorted(each for each in literals if each <= LARGEST_EPS)
    if constant.startswith(("beta", "rho", "mu")):
        return sorted((each for each in literals if 0.5 <= each < 1), key=lambda each: each == 0.5)
    # A rate of 1, or a decay as small as an ε, is the same as having left it out.
    possible = (each for each in literals if SMALLEST_RATE <= each < 1)
    return sorted(possible, key=lambda each: abs(each - 0.05))
