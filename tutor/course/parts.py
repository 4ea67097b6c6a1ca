"""The structs that an exercise's parts are read into, one for each kind of part.

What a kind does is in the module of its name in kinds/. The docstrings of these structs become the
descriptions in the JSON schemas that `tutor new` writes.
"""

import re
from collections.abc import Collection
from decimal import Decimal
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from tutor.errors import ContentError
from tutor.maths.ranges import read_range

# The text of a formula. YAML reads the vector [3, 4] as a list, so a list is accepted here too.
Formula = Annotated[str, Meta(extra_json_schema={"format": "formula"})]

KINDS_WITH_OPTIONS = ("choice", "select", "match")


class Content(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base of every struct that is read from a pack's YAML."""


class BasePart(Content, frozen=True, kw_only=True, tag_field="kind"):
    """One question within an exercise, with the keys that every kind of part has."""

    is_quick: ClassVar[bool] = True  # quick enough for an exam, or to be asked again at once
    is_typed: ClassVar[bool] = True  # answered by typing, and not with a file
    is_marked: ClassVar[bool] = True  # marked by the tutor, and not by the learner
    has_spaces: ClassVar[bool] = False  # so words on a command line are all one answer
    has_commas: ClassVar[bool] = False  # so a comma need not begin another answer
    has_lines: ClassVar[bool] = False  # so several statements are likely to be one answer to it
    has_options: ClassVar[bool] = False  # which an answer may name, and so show what part it is for
    reads_labels: ClassVar[bool] = False  # so `E = 10.9` is handed to it whole, and not as `10.9`
    unused_keys: ClassVar[tuple[str, ...]] = ()  # inherited keys that mean nothing in this kind

    ask: str
    figure: str = ""
    called: str = ""  # the asked quantity, in words
    hints: tuple[str, ...] = ()
    why: str = ""  # the reason that its method works, for a learner who types `why`
    note: str = ""  # shown once the part is right
    points: str = "1"

    @property
    def worth(self) -> Decimal:
        """Return the part's `points` as a number. Raise ContentError if it is not one."""
        if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,4})?", self.points):
            raise ContentError('"points" must be a number, such as 2 or 0.5.')
        return Decimal(self.points)

    @property
    def kind(self) -> str:
        """Return the name of the part's kind, such as "number" or "choice"."""
        return str(self.__struct_config__.tag)


class PartSlip(Content, frozen=True, kw_only=True):
    """A wrong answer foreseen for one part. Without `say`, its feedback comes from slips.yaml."""

    answer: Formula
    say: str = ""


class PartStep(Content, frozen=True, kw_only=True):
    """A smaller question on the way to a part, which is asked when the learner types `steps`."""

    ask: str
    answer: Formula
    in_terms_of: tuple[str, ...] = ()


class MathsPart(BasePart, frozen=True, kw_only=True):
    """A part whose `answer` is a formula, from which SymPy derives the reference."""

    answer: Formula
    in_terms_of: tuple[str, ...] = ()
    precision: Literal["3", "2", "exact"] = "3"  # significant digits of a numeric answer
    labels: tuple[str, ...] = ()  # other names for the left side of an answer
    bound: Literal["upper", "lower"] | None = None  # lets the answer be given as an inequality
    slips: dict[str, PartSlip] = {}
    steps: tuple[PartStep, ...] = ()  # in place of those that follow from the rule

    @property
    def is_formula(self) -> bool:
        """Say whether the learner answers with a formula, and not with numbers."""
        return bool(self.in_terms_of)

    def as_formula(self, answer: str) -> str:
        """Return the text of the part's answer, or of a slip's, as one formula to be parsed."""
        return answer


class NumberPart(MathsPart, frozen=True, kw_only=True, tag="number"):
    """A part that is answered with one number."""

    reads_labels: ClassVar[bool] = True


class FormulaPart(MathsPart, frozen=True, kw_only=True, tag="formula"):
    """A part that is answered with a formula in the names listed in `in_terms_of`."""

    reads_labels: ClassVar[bool] = True
    unused_keys: ClassVar[tuple[str, ...]] = ("precision",)


class VectorPart(MathsPart, frozen=True, kw_only=True, tag="vector"):
    """A part that is answered with a vector or a matrix of the given `shape`."""

    has_spaces: ClassVar[bool] = True
    has_commas: ClassVar[bool] = True
    reads_labels: ClassVar[bool] = True
    unused_keys: ClassVar[tuple[str, ...]] = ("bound",)

    shape: tuple[int, ...]


class RangePart(MathsPart, frozen=True, kw_only=True, tag="range"):
    """A part that is answered with an inequality, which is marked as the vector of its ends."""

    has_commas: ClassVar[bool] = True
    unused_keys: ClassVar[tuple[str, ...]] = ("bound",)

    range_of: str

    def as_formula(self, answer: str) -> str:
        """Return an inequality's finite ends as the text of a vector, or a scalar if just one."""
        return read_range(answer, self.range_of).ends()


class Option(Content, frozen=True, kw_only=True):
    """An option of a choice. It is the right one if `right` is true or `when` holds."""

    text: str
    right: bool = False
    when: str = ""
    words: tuple[str, ...] = ()  # other ways to say it
    tempting: str = ""  # said when it is wrongly picked
    last: bool = False  # stays last when the others are shuffled, as "None of the above" does


class ChoicePart(BasePart, frozen=True, kw_only=True, tag="choice"):
    """A part that is answered by picking the one right option."""

    has_options: ClassVar[bool] = True

    options: tuple[Option, ...]


class SelectPart(BasePart, frozen=True, kw_only=True, tag="select"):
    """A part that is answered by picking all the options that are right."""

    has_spaces: ClassVar[bool] = True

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
    """A part that is answered by matching items with options, or by putting options in order."""

    has_spaces: ClassVar[bool] = True
    has_options: ClassVar[bool] = True

    match: tuple[Pair, ...]


class ExplainPart(BasePart, frozen=True, kw_only=True, tag="explain"):
    """A part that is answered in words, which learners mark against the key points themselves."""

    has_spaces: ClassVar[bool] = True
    is_quick: ClassVar[bool] = False
    is_marked: ClassVar[bool] = False

    key_points: tuple[str, ...]


class Milestone(Content, frozen=True, kw_only=True):
    """A result that a proof passes through, in any of these forms. The last one is the goal."""

    say: str
    forms: tuple[str, ...]


class ProofPart(BasePart, frozen=True, kw_only=True, tag="proof"):
    """A part that is answered with a proof. `model` is the lines of one right proof."""

    has_lines: ClassVar[bool] = True
    is_quick: ClassVar[bool] = False

    milestones: tuple[Milestone, ...]
    rule_suffices: bool = False  # citing the rule proves a claim for every step
    cases_suffice: bool = False  # so does working out two numbered steps in a row
    model: tuple[str, ...] = ()


class Property(Content, frozen=True, kw_only=True):
    """What a designed rule must do on each stream of gradients, from step `since` to `steps`."""

    say: str
    holds: str
    gradients: tuple[str, ...]
    steps: int = 12
    since: int = 1
    scale: str = "1"  # multiplies every gradient of the run called `scaled`
    in_the_limit: str = ""  # a claim that replaces `holds` wherever its limits can be found


class RulePart(BasePart, frozen=True, kw_only=True, tag="rule"):
    """A part that is answered by designing a rule with these properties. `model` is one such."""

    is_quick: ClassVar[bool] = False

    properties: tuple[Property, ...]
    model: tuple[str, ...] = ()


class Trial(Content, frozen=True, kw_only=True):
    """The arguments of one call of the learner's function."""

    given: dict[str, str]
    gradients: tuple[str, ...]


class CodePart(BasePart, frozen=True, kw_only=True, tag="code"):
    """A part that is answered with Python code, which is compared with the exercise's rule."""

    is_quick: ClassVar[bool] = False
    is_typed: ClassVar[bool] = False

    trials: tuple[Trial, ...] = ()  # for a function that takes all the steps in one call
    takes: Literal["array", "tensors"] | None = None  # for code that takes one step a call
    function: str = ""
    bugs: tuple[str, ...] = ()  # slips, one of which is written into each variant's starter


class Goal(Content, frozen=True, kw_only=True):
    """A bound on a rule's loss, to be met at the last step, or at every step from `since`."""

    rule: str
    below: str = ""
    above: str = ""
    since: int = 0


class TuningPart(BasePart, frozen=True, kw_only=True, tag="tuning"):
    """A part that is answered with values of the constants in `tune` that reach the goals."""

    has_spaces: ClassVar[bool] = True
    is_quick: ClassVar[bool] = False

    tune: tuple[str, ...]
    schedules: bool = False  # whether a setting may be a formula in t
    loss: str  # a formula, or with no `start` the name of a model
    start: dict[str, str] = {}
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
# A part with "answer" is a number, unless it has one of these too. The first listed decides.
REFINING_KEYS: dict[str, type[Part]] = {
    "shape": VectorPart,
    "range_of": RangePart,
    "in_terms_of": FormulaPart,
}


def struct_for(name: str, keys: Collection[str]) -> type[Part]:
    """Return the struct for a part that has these keys. Raise ContentError unless just one fits."""
    deciding = [key for key in DECIDING_KEYS if key in keys]
    if len(deciding) != 1:
        *others, last = DECIDING_KEYS
        raise ContentError(f'The part "{name}" needs one of {", ".join(others)} and {last}.')
    refined = [struct for key, struct in REFINING_KEYS.items() if key in keys]
    return refined[0] if deciding == ["answer"] and refined else DECIDING_KEYS[deciding[0]]
