"""What authors write. Every scalar is read as text, so that `4.10` and `1e-8` stay as typed.

The kinds of part, a struct for each. What each does is in the module of its name in kinds/.
"""

import re
from collections.abc import Collection
from decimal import Decimal
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from tutor.errors import ContentError

# YAML takes the vector [3, 4] for a list, so where a formula is wanted a list is one too.
Formula = Annotated[str, Meta(extra_json_schema={"format": "formula"})]


class Content(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class BasePart(Content, frozen=True, kw_only=True, tag_field="kind"):
    """One thing to answer."""

    is_quick: ClassVar[bool] = True  # enough so for an exam, or to be asked again at once
    is_typed: ClassVar[bool] = True
    is_marked: ClassVar[bool] = True  # by the tutor, and not by the learner
    unused_keys: ClassVar[tuple[str, ...]] = ()  # of those that it inherits

    ask: str
    figure: str = ""
    called: str = ""
    hints: tuple[str, ...] = ()
    note: str = ""
    points: str = "1"

    @property
    def worth(self) -> Decimal:
        if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,4})?", self.points):
            raise ContentError('"points" must be a number, such as 2 or 0.5.')
        return Decimal(self.points)

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class PartSlip(Content, frozen=True, kw_only=True):
    """A wrong answer peculiar to one part. Without `say`, slips.yaml has the words."""

    answer: Formula
    say: str = ""


class MathsPart(BasePart, frozen=True, kw_only=True):
    """A part whose reference SymPy derives."""

    answer: Formula
    in_terms_of: tuple[str, ...] = ()
    precision: Literal["3", "2", "exact"] = "3"  # unless it is in terms of something
    labels: tuple[str, ...] = ()
    bound: Literal["upper", "lower"] | None = None
    slips: dict[str, PartSlip] = {}

    @property
    def is_formula(self) -> bool:
        return bool(self.in_terms_of)

    def as_formula(self, answer: str) -> str:
        """The part's answer, or a slip's, as one formula."""
        return answer


class NumberPart(MathsPart, frozen=True, kw_only=True, tag="number"):
    pass


class FormulaPart(MathsPart, frozen=True, kw_only=True, tag="formula"):
    unused_keys: ClassVar[tuple[str, ...]] = ("precision",)


class VectorPart(MathsPart, frozen=True, kw_only=True, tag="vector"):
    unused_keys: ClassVar[tuple[str, ...]] = ("bound",)

    shape: tuple[int, ...]


class RangePart(MathsPart, frozen=True, kw_only=True, tag="range"):
    """Its answer is an inequality, and is derived and marked as the vector of its ends."""

    unused_keys: ClassVar[tuple[str, ...]] = ("bound",)

    range_of: str

    def as_formula(self, answer: str) -> str:
        from tutor.maths.ranges import read_range  # which most exercises do without

        return read_range(answer, [self.range_of]).ends()


class Option(Content, frozen=True, kw_only=True):
    """An option of a choice. It is the right one if `right` is true or `when` holds."""

    text: str
    right: bool = False
    when: str = ""
    words: tuple[str, ...] = ()
    tempting: str = ""
    last: bool = False  # however the others are shuffled, as for "None of the above"


class ChoicePart(BasePart, frozen=True, kw_only=True, tag="choice"):
    options: tuple[Option, ...]


class SelectPart(BasePart, frozen=True, kw_only=True, tag="select"):
    select: tuple[Option, ...]


class Pair(Content, frozen=True, kw_only=True):
    """An item, or the label of a curve in the part's figure, and the option that it goes with.

    With neither, the options are to be put in the order in which they are listed.
    """

    item: str = ""
    curve: str = ""
    text: str
    clue: str = ""  # said when the item is matched wrongly


class MatchPart(BasePart, frozen=True, kw_only=True, tag="match"):
    match: tuple[Pair, ...]


class ExplainPart(BasePart, frozen=True, kw_only=True, tag="explain"):
    is_quick: ClassVar[bool] = False
    is_marked: ClassVar[bool] = False

    key_points: tuple[str, ...]


class Milestone(Content, frozen=True, kw_only=True):
    """A result on the way through a proof, in any one of these forms. The last is its goal."""

    say: str
    forms: tuple[str, ...]


class ProofPart(BasePart, frozen=True, kw_only=True, tag="proof"):
    is_quick: ClassVar[bool] = False

    milestones: tuple[Milestone, ...]
    rule_suffices: bool = False  # to get to every step, since all of its steps are alike
    model: tuple[str, ...] = ()


class Property(Content, frozen=True, kw_only=True):
    """What a designed rule must do on each stream of gradients, from step `since` to `steps`."""

    say: str
    holds: str
    gradients: tuple[str, ...]
    steps: int = 12
    since: int = 1
    scale: str = "1"
    in_the_limit: str = ""  # a claim about limits which, wherever it can be settled, decides


class RulePart(BasePart, frozen=True, kw_only=True, tag="rule"):
    is_quick: ClassVar[bool] = False

    properties: tuple[Property, ...]
    model: tuple[str, ...] = ()


class Trial(Content, frozen=True, kw_only=True):
    """The arguments of one call of the learner's function."""

    given: dict[str, str]
    gradients: tuple[str, ...]


class CodePart(BasePart, frozen=True, kw_only=True, tag="code"):
    is_quick: ClassVar[bool] = False
    is_typed: ClassVar[bool] = False

    trials: tuple[Trial, ...] = ()  # of a function that takes every step
    takes: Literal["array", "tensors"] | None = None  # or one step at a time, in any style
    function: str = ""
    bugs: tuple[str, ...] = ()  # slips, one of which is written into each variant's starter


class Goal(Content, frozen=True, kw_only=True):
    """Where a rule's loss must be at the last step, or at every step from `since`."""

    rule: str
    below: str = ""
    above: str = ""
    since: int = 0


class TuningPart(BasePart, frozen=True, kw_only=True, tag="tuning"):
    is_quick: ClassVar[bool] = False

    tune: tuple[str, ...]
    schedules: bool = False  # whether a setting may be a formula in t
    loss: str
    start: dict[str, str]
    steps: int
    goals: tuple[Goal, ...]
    model: dict[str, str]


Part = (
    NumberPart
    | FormulaPart
    | VectorPart
    | RangePart
    | ChoicePart
    | SelectPart
    | MatchPart
    | ExplainPart
    | ProofPart
    | RulePart
    | CodePart
    | TuningPart
)

# A part does not name its kind: it has one of these keys.
DECIDING_KEYS: dict[str, type[Part]] = {
    "answer": NumberPart,
    "options": ChoicePart,
    "select": SelectPart,
    "match": MatchPart,
    "key_points": ExplainPart,
    "milestones": ProofPart,
    "properties": RulePart,
    "trials": CodePart,
    "takes": CodePart,
    "tune": TuningPart,
}
# Beside "answer", the first of these makes it more than a number.
REFINING_KEYS: dict[str, type[Part]] = {
    "shape": VectorPart,
    "range_of": RangePart,
    "in_terms_of": FormulaPart,
}


def struct_for(name: str, keys: Collection[str]) -> type[Part]:
    deciding = [key for key in DECIDING_KEYS if key in keys]
    if len(deciding) != 1:
        *others, last = DECIDING_KEYS
        raise ContentError(f'The part "{name}" needs one of {", ".join(others)} and {last}.')
    refined = [struct for key, struct in REFINING_KEYS.items() if key in keys]
    return refined[0] if deciding == ["answer"] and refined else DECIDING_KEYS[deciding[0]]
