"""The fewest differences with which a rule does what the code did."""

from collections.abc import Iterator
from itertools import combinations, islice, product

from msgspec import Struct

from tutor.course.library import Library
from tutor.course.recurrences import FiledRule, Lines
from tutor.programs.cases import Case, Judge
from tutor.programs.differences import Difference, changed, likely, unlikely

MOST_DIFFERENCES = 3
MOST_TRIED = 30_000  # at each number of differences
MOST_FITS = 24
LARGEST_EPS = 0.01
SMALLEST_RATE = 1e-5
USUAL_EPS = 1e-8


class Explanation(Struct, frozen=True):
    differences: tuple[Difference, ...]
    lines: Lines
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
        self.likely = likely(rule, library, ignorable)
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
        lines = changed(self.rule.lines, differences)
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
                self._unlikely = unlikely(self.rule, self.library, self.likely)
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
