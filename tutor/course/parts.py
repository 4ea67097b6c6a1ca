"""The kinds of part, a struct for each. What each does is in the module of its name in kinds/."""

from collections.abc import Collection
from typing import ClassVar, Literal

from tutor.course.content import Content
from tutor.course.errors import ContentError


class BasePart(Content, frozen=True, kw_only=True, tag_field="kind"):
    """One thing to answer."""

    is_quick: ClassVar[bool] = True  # enough so for an exam, or to be asked again at once
    is_typed: ClassVar[bool] = True

    ask: str
    called: str = ""
    hints: tuple[str, ...] = ()
    note: str = ""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class PartSlip(Content, frozen=True, kw_only=True):
    """A wrong answer peculiar to one part. Without `say`, slips.yaml has the words."""

    answer: str
    say: str = ""


class MathsPart(BasePart, frozen=True, kw_only=True):
    """A part whose reference SymPy derives."""

    answer: str
    labels: tuple[str, ...] = ()
    bound: Literal["upper", "lower"] | None = None
    slips: dict[str, PartSlip] = {}


class NumberPart(MathsPart, frozen=True, kw_only=True, tag="number"):
    precision: Literal["3", "2", "exact"] = "3"


class FormulaPart(MathsPart, frozen=True, kw_only=True, tag="formula"):
    in_terms_of: tuple[str, ...]


class Option(Content, frozen=True, kw_only=True):
    """An option of a choice. It is the right one if `right` is true or `when` holds."""

    text: str
    right: bool = False
    when: str = ""
    words: tuple[str, ...] = ()
    tempting: str = ""


class ChoicePart(BasePart, frozen=True, kw_only=True, tag="choice"):
    options: tuple[Option, ...]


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


Part = NumberPart | FormulaPart | ChoicePart | ProofPart | RulePart | CodePart | TuningPart

# A part does not name its kind: it has one of these keys.
DECIDING_KEYS: dict[str, type[Part]] = {
    "answer": NumberPart,
    "options": ChoicePart,
    "milestones": ProofPart,
    "properties": RulePart,
    "trials": CodePart,
    "takes": CodePart,
    "tune": TuningPart,
}


def struct_for(name: str, keys: Collection[str]) -> type[Part]:
    deciding = [key for key in DECIDING_KEYS if key in keys]
    if len(deciding) != 1:
        *others, last = DECIDING_KEYS
        raise ContentError(f'The part "{name}" needs one of {", ".join(others)} and {last}.')
    if deciding == ["answer"] and "in_terms_of" in keys:
        return FormulaPart
    return DECIDING_KEYS[deciding[0]]
