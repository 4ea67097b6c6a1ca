"""What marking can find out about an answer. teaching/wording.py has the words for each."""

from decimal import Decimal
from enum import Enum, auto
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from tutor.marking.compare import NameValues
from tutor.marking.links import Link
from tutor.maths.tree import Chain, Name
from tutor.maths.vectors import Place

if TYPE_CHECKING:  # so that marking a number does not load the lab
    from tutor.lab.experiment import Trajectory
    from tutor.lab.outcomes import Outcome


class Remark(Enum):
    """A finding that needs no details."""

    KEEP_THE_SYMBOLS = auto()
    NOT_WORKED_OUT = auto()
    NOT_SOLVED = auto()
    SATISFIED = auto()
    NOT_SATISFIED = auto()
    ON_THE_WAY = auto()
    GO_ON = auto()
    NO_ATTEMPT = auto()
    ONLY_WORDS = auto()
    SUM_HAS_A_CLOSED_FORM = auto()
    MUST_BE_EXACT = auto()
    WAS_ROUNDED = auto()
    NO_SLIP_FITS = auto()
    FOLLOWS_THE_RULE = auto()
    PUT_THE_NUMBERS_IN = auto()
    MORE_APPLY = auto()
    MARK_IT_YOURSELF = auto()


class AuthorSays(Struct, frozen=True):
    """The author's text for this case, with its numbers still to be filled in."""

    text: str


class Trouble(Struct, frozen=True):
    """The message of an error met in reading, evaluating or running the answer."""

    message: str
    at: NameValues | None = None


class SourceLine(Struct, frozen=True):
    """One line of a learner's program, with its number in its file or its notebook cell."""

    number: int
    text: str
    is_marked: bool


class BlamedLine(Struct, frozen=True):
    """A statement of a learner's program that is at fault, shown among the lines around it."""

    line: int
    cell: int  # which code cell of a notebook it is in, or 0 in any other file
    excerpt: tuple[SourceLine, ...]
    say: str
    should_be: str  # Python in the learner's own names, or "" if the remedy is not a formula

    @property
    def place(self) -> str:
        """Return "Line 3", or "Line 3 of cell 2"."""
        return f"Line {self.line} of cell {self.cell}" if self.cell else f"Line {self.line}"


class UsesResult(Struct, frozen=True):
    """The answer is in terms of `name`, which the learner has still to work out."""

    name: Name


class TooFewDigits(Struct, frozen=True):
    """The value is near, but has fewer significant digits than are `wanted`."""

    wanted: str


class FollowsFrom(Struct, frozen=True):
    """The answer would be right if the learner's wrong answers to these parts were."""

    parts: tuple[str, ...]


class FalseLink(Struct, frozen=True):
    """The first link of the working that is not true."""

    link: Link


class IsQuantity(Struct, frozen=True):
    """A line of working has found this quantity or part, or one entry of it."""

    name: Name
    place: Place = ()


class WrongQuantity(Struct, frozen=True):
    """A line of working gives this quantity or part a value that it does not have."""

    name: Name


class Astray(Struct, frozen=True):
    """The first line behind a wrong answer whose value is no step towards the right one."""

    chain: Chain


class Counterexample(Struct, frozen=True):
    """A point at which the learner's formula and the right one have different values."""

    at: NameValues
    yours: Decimal
    right: Decimal


class WrongEntries(Struct, frozen=True):
    """The wrong entries of a vector or a matrix, or the wrong ends of a range."""

    places: tuple[Place, ...]


class WrongEnd(Struct, frozen=True):
    """An end of a range that is missing, should not be there, or is open where it is closed."""

    end: str  # "lower" or "upper"
    fault: Literal["missing", "needless", "open", "closed"]


class RightInPart(Struct, frozen=True):
    """The numbers of the items of a match that are wrong, and how many items there are."""

    wrong: tuple[int, ...]
    out_of: int


class OtherQuantity(Struct, frozen=True):
    """The learner gave one quantity of the rule where another was asked for."""

    given: str
    asked: str


class OtherPart(Struct, frozen=True):
    """The learner gave the answer to another part."""

    earlier: str  # empty for a later part, whose name would hand over its answer


class WrongName(Struct, frozen=True):
    """The learner used one given in place of another that looks like it."""

    used: Name
    wanted: Name


Detail = AuthorSays | OtherQuantity | OtherPart | WrongName


class NamedSlip(Struct, frozen=True):
    """A slip that explains the answer, by its name in slips.yaml."""

    slip: str
    detail: Detail | None = None  # in place of its usual words


class SlipsMade(Struct, frozen=True):
    """The slips that explain the answer, the likeliest first."""

    slips: tuple[NamedSlip, ...]
    are_together: bool = False  # and not each an explanation by itself


class Standing(Enum):
    """How a line of a proof, or of working, stands."""

    FOLLOWS = "follows"
    NOT_SHOWN = "not shown"
    CLAIMED = "claimed"
    ASSUMED = "assumed"
    FROM_THE_ASSUMPTION = "from the assumption"
    CASE = "case"
    IN_A_CASE = "in a case"
    DEFINED = "defined"
    TRUE = "true"
    NOTED = "noted"
    FALSE = "false"
    UNREAD = "unread"


class Route(Enum):
    """A way of getting from a fact about one step to a fact about every step."""

    INDUCTION = auto()
    UNROLLING = auto()
    CASES = auto()  # numbered steps, where the author lets their pattern suffice
    SPLIT = auto()  # cases such as g_t ≥ 0 and g_t < 0
    TELESCOPING = auto()
    MONOTONE = auto()
    CITATION = auto()
    EQUAL_STEPS = auto()
    ONE_STEP = auto()


class Owed(Enum):
    """What an unfinished proof lacks."""

    BASE = auto()
    STEP = auto()
    BASE_AND_STEP = auto()
    THE_NEXT_STEP = auto()
    ALL_STEPS = auto()
    MORE_THAN_CASES = auto()
    THE_RULE = auto()
    CONTRADICTION = auto()
    A_READABLE_LINE = auto()


class CheckedLine(Struct, frozen=True):
    """One line of a proof or of working as it was read, how it stands, and why."""

    at: int  # the place in the text where its line begins, or what cannot be read
    chain: Chain | None
    standing: Standing
    why: Route | FalseLink | Trouble | IsQuantity | WrongQuantity | Remark | None = None


class Proved(Struct, frozen=True):
    """The proof is complete, by these routes."""

    routes: tuple[Route, ...]


class StillToShow(Struct, frozen=True):
    """The proof has not reached this milestone, which is in the author's words."""

    milestone: str


class NotShown(Struct, frozen=True):
    """The first link of a proof that is true, but that nothing in the proof shows."""

    link: Chain


class ClaimLeft(Struct, frozen=True):
    """A proof that works backwards has come down to this link, and has not shown it."""

    link: Chain


class CaseLeft(Struct, frozen=True):
    """The goal is shown in some cases, but not in this one."""

    condition: Chain


class OneSideLeft(Struct, frozen=True):
    """One half of a bound on an absolute value is shown, and this half is not."""

    half: Chain


class StepsTaken(Struct, frozen=True):
    """A designed rule's steps or rates, and the same with the gradients scaled if that matters."""

    quantity: str
    values: dict[int, Decimal]
    digits: int
    scale: Decimal
    scaled: list[Decimal]


class NoValue(Struct, frozen=True):
    """A designed rule has no value at this step."""

    step: int
    reason: str  # empty for an overflow


class BrokenProperty(Struct, frozen=True):
    """Gradients on which a designed rule lacks a property that is asked for."""

    gradients: list[Decimal]
    evidence: StepsTaken | NoValue | None  # None if it fails only in the long run


class TunedRun(Struct, frozen=True):
    """A run with the learner's settings, and whether it meets a goal for the loss.

    `step` is the one, of those that the goal is about, at which the loss is worst for it.
    """

    run: "Trajectory"
    outcome: "Outcome"
    level: float
    step: int
    is_met: bool


Finding = (
    Remark
    | AuthorSays
    | Trouble
    | UsesResult
    | TooFewDigits
    | FollowsFrom
    | FalseLink
    | IsQuantity
    | WrongQuantity
    | Astray
    | Counterexample
    | WrongEntries
    | WrongEnd
    | RightInPart
    | SlipsMade
    | Owed
    | Proved
    | StillToShow
    | NotShown
    | ClaimLeft
    | CaseLeft
    | OneSideLeft
    | BrokenProperty
    | TunedRun
)
