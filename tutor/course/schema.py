"""What authors write. Every scalar is read as text, so that `4.10` and `1e-8` stay as typed."""

from typing import Literal

from msgspec import Struct

from tutor.notation.sampling import Domain

FORMAT = 1

Kind = Literal["number", "formula", "choice", "proof", "rule", "code"]


class Content(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Manifest(Content, frozen=True, kw_only=True):
    """pack.yaml: the pack's format version, and the name that its progress is kept under."""

    format: int
    name: str
    title: str = ""
    levels: dict[str, str] = {}


class Symbol(Content, frozen=True, kw_only=True):
    """An entry of symbols.yaml: what a name is called, what it means, and its other spellings."""

    called: str
    means: str = ""
    aliases: tuple[str, ...] = ()


class Slip(Content, frozen=True, kw_only=True):
    """An entry of slips.yaml: a mistake's name, what to say of it, and where to drill it."""

    title: str
    say: str
    drill: str = ""


class Rule(Content, frozen=True, kw_only=True):
    """An optimizer: default givens, recurrences, and for each slip the lines that it changes."""

    title: str = ""
    given: dict[str, str] = {}
    steps: dict[str, str]
    slips: dict[str, dict[str, str]] = {}


class RunPlan(Content, frozen=True, kw_only=True):
    """One rule on one stream of gradients, whose last value repeats."""

    rule: str = ""
    gradients: tuple[str, ...] = ()
    given: dict[str, str] = {}


class Setup(Content, frozen=True, kw_only=True):
    """The rules, numbers and symbols that a file's formulas can use."""

    rule: str = ""
    gradients: tuple[str, ...] = ()
    runs: dict[str, RunPlan] = {}
    given: dict[str, str] = {}
    symbols: dict[str, Domain] = {}
    let: dict[str, str] = {}
    aliases: dict[str, tuple[str, ...]] = {}


class Option(Content, frozen=True, kw_only=True):
    """An option of a choice. It is the right one if `right` is true or `when` holds."""

    text: str
    right: bool = False
    when: str = ""
    words: tuple[str, ...] = ()
    tempting: str = ""


class PartSlip(Content, frozen=True, kw_only=True):
    """A wrong answer peculiar to one part. Without `say`, slips.yaml has the words."""

    answer: str
    say: str = ""


class Milestone(Content, frozen=True, kw_only=True):
    """Something that a proof must state, in any one of these forms."""

    say: str
    forms: tuple[str, ...]


class Property(Content, frozen=True, kw_only=True):
    """What a designed rule must do on each stream of gradients, from step `since` to `steps`."""

    say: str
    holds: str
    gradients: tuple[str, ...]
    steps: int = 12
    since: int = 1
    scale: str = "1"
    in_the_limit: str = ""  # a claim about limits which, wherever it can be settled, decides


class Trial(Content, frozen=True, kw_only=True):
    """The arguments of one call of the learner's function."""

    given: dict[str, str]
    gradients: str


class Part(Content, frozen=True, kw_only=True):
    """One thing to answer. The keys that it has decide its kind."""

    ask: str
    called: str = ""
    hints: tuple[str, ...] = ()
    note: str = ""
    labels: tuple[str, ...] = ()
    answer: str = ""
    in_terms_of: tuple[str, ...] = ()
    precision: Literal["3", "2", "exact"] = "3"
    slips: dict[str, PartSlip] = {}
    options: tuple[Option, ...] = ()
    milestones: tuple[Milestone, ...] = ()
    properties: tuple[Property, ...] = ()
    model: tuple[str, ...] = ()
    function: str = ""
    trials: tuple[Trial, ...] = ()

    @property
    def kind(self) -> Kind:
        if self.options:
            return "choice"
        if self.milestones:
            return "proof"
        if self.properties:
            return "rule"
        if self.trials:
            return "code"
        return "formula" if self.in_terms_of else "number"


class Step(Content, frozen=True, kw_only=True):
    """A step of a solution or a lesson: why it is taken, and the working that it shows."""

    say: str = ""
    work: tuple[str, ...] = ()
    rule: str = ""
    figure: str = ""


class Forecast(Content, frozen=True, kw_only=True):
    """The guess that opens a worked example, and how it turns out."""

    ask: str
    outcome: str


class Exercise(Setup, frozen=True, kw_only=True):
    """An exercise. Its id is the file's name unless it gives one."""

    id: str = ""
    title: str
    level: int | None = None
    topics: tuple[str, ...] = ()
    vary: dict[str, tuple[str, ...]] = {}
    holds: tuple[str, ...] = ()
    question: str
    forecast: Forecast | None = None
    main: str = ""
    parts: dict[str, Part]
    solution: tuple[Step, ...] = ()
    check: Step | None = None
    lesson: str = ""


class Section(Content, frozen=True, kw_only=True):
    heading: str
    steps: tuple[Step, ...]


class Lesson(Setup, frozen=True, kw_only=True):
    """A lesson on the topic that its file is named for."""

    title: str
    also_called: tuple[str, ...] = ()
    sections: tuple[Section, ...]


class Panel(Content, frozen=True, kw_only=True):
    y: str
    curves: dict[str, str]
    log: bool = False


class Figure(Setup, frozen=True, kw_only=True):
    """Curves against the step. An exercise's givens replace those of the same name."""

    title: str
    steps: int
    x: str = "t"
    x_label: str = "step t"
    panels: tuple[Panel, ...]


class Card(Content, frozen=True, kw_only=True):
    """An entry of cards.yaml. It speaks in its exercise's numbers; its back is that one's lesson
    unless it has its own."""

    exercise: str
    front: str
    back: str = ""
