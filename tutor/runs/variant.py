"""An exercise, or a lesson, with one set of numbers."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from functools import cached_property

from tutor.course.errors import ContentError
from tutor.course.schema import Exercise, Option
from tutor.course.setting import Setting
from tutor.notation.errors import NoSuchStep, Unbound
from tutor.notation.evaluate import FAR, Budget
from tutor.notation.numbers import within, written
from tutor.notation.sampling import POINTS, sample, seeded
from tutor.notation.tree import Chain, Name, Node, T, is_call, names
from tutor.runs.scene import Derive, Scene

CONTENT_BUDGET = 4_000_000
AGREEMENT = Decimal("1e-9")  # of a reference with the run, whose limits are only extrapolated


class Variant:
    def __init__(
        self,
        setting: Setting,
        derive: Derive,
        number: int = 0,
        given: Mapping[str, Decimal] | None = None,
    ) -> None:
        self.setting = setting
        self.derive = derive
        self.number = number
        self.given = setting.given | dict(given or {})

    @property
    def exercise(self) -> Exercise:
        assert isinstance(self.setting.setup, Exercise)
        return self.setting.setup

    @property
    def main(self) -> str:
        return self.exercise.main or next(iter(self.exercise.parts))

    @cached_property
    def numbers(self) -> str:
        """The givens in a line, to tell whether two variants ask the same thing."""
        return " ".join(f"{name}={written(value, 50)}" for name, value in self.given.items())

    def scene(self) -> Scene:
        """The givens alone."""
        return Scene(self.setting, self.given, self.derive, budget=Budget(CONTENT_BUDGET))

    def points(self, free: Collection[str] = (), budget: Budget | None = None) -> list[Scene]:
        """Scenes at seeded points. A symbol that is also a given keeps its value unless `free`."""
        budget = budget or Budget(CONTENT_BUDGET)
        domains = {
            name: domain
            for name, domain in self.setting.setup.symbols.items()
            if name not in self.given or name in free
        }
        return [
            Scene(
                self.setting,
                self.given | {name: sample(name, domains[name], point) for name in domains},
                self.derive,
                point,
                budget,
            )
            for point in range(POINTS if domains else 1)
        ]

    def answer(self, part: str) -> Node:
        """The quantity that a part asks for, as its author wrote it."""
        return self.setting.parse(self.exercise.parts[part].answer)

    def reference(self, part: str) -> Node:
        """The part's exact answer, as a formula in the givens."""
        return self.derive(self.answer(part), self.kept(part))

    def kept(self, part: str) -> tuple[Name, ...]:
        """The quantities of a run that the answer may be left in terms of."""
        asked = map(self.setting.parse, self.exercise.parts[part].in_terms_of)
        return tuple(term for tree in asked for term in self.setting.terms(tree))

    def value(self, part: str) -> Decimal:
        return self.points()[0](self.reference(part))

    def step_of(self, part: str) -> Decimal | None:
        """What t means in a part that is about one step."""
        answer = self.answer(part)
        if "t" in self.setting.setup.symbols:
            return None
        if is_call(answer, "limit"):
            return FAR
        indices = {term.index for term in self.setting.terms(answer) if term.index}
        if not indices or any(T in names(index) for index in indices):
            return None
        try:
            return max(map(self.scene(), indices))
        except Unbound:
            return None

    def options(self, part: str) -> list[Option]:
        """Fresh variants shuffle the options, so that a letter is not worth remembering."""
        options = list(self.exercise.parts[part].options)
        if self.number and len(options) > 2:
            return sorted(options, key=lambda option: seeded(self.number, options.index(option)))
        return options

    def letter(self, part: str, option: Option) -> str:
        return chr(ord("A") + self.options(part).index(option))

    def right_option(self, part: str, scenes: list[Scene] | None = None) -> Option:
        right = [
            option
            for option in self.exercise.parts[part].options
            if option.right or (option.when and self.holds(option.when, scenes))
        ]
        if len(right) != 1:
            raise ContentError(
                f'The choice "{part}" has {len(right) or "no"} right options. '
                'Exactly one must have "right: true" or a "when" that holds.',
                ("parts", part, "options"),
            )
        return right[0]

    def holds(self, condition: str, scenes: list[Scene] | None = None) -> bool:
        chain = self.setting.chain(condition)
        if not chain.relations:
            raise ContentError(f'"{condition}" is not a condition. Use =, <, >, <=, >= or !=.')
        return all(_holds_in(chain, scene) for scene in scenes or self.points())


def _holds_in(chain: Chain, scene: Scene) -> bool:
    try:
        return all(related(scene(a), relation, scene(b)) for a, relation, b in chain.links())
    except NoSuchStep:
        return True


def related(left: Decimal, relation: str, right: Decimal) -> bool:
    """Whether the relation holds, allowing only for rounding; `≈` allows 1%."""
    equal = within(left, right, Decimal("0.01")) if relation == "≈" else within(left, right)
    if equal:
        return relation not in "<>≠"
    return relation in ("<≤≠" if left < right else ">≥≠")
