"""The files of a pack, as structs."""

from tutor.course.parts import Content, Formula, Part
from tutor.maths.sampling import Domain

FORMAT = 1


class Unit(Content, frozen=True, kw_only=True):
    """A unit of `tutor learn`. Each `test` is an exercise's id and a part's name."""

    lesson: str
    example: str = ""  # a worked example, in place of the lesson's own
    exercises: tuple[str, ...]
    test: tuple[str, ...] = ()


class Manifest(Content, frozen=True, kw_only=True):
    """pack.yaml: the pack's format version, and the name that its progress is kept under."""

    format: int
    name: str
    title: str = ""
    levels: dict[str, str] = {}
    units: tuple[Unit, ...] = ()


class Symbol(Content, frozen=True, kw_only=True):
    """An entry of symbols.yaml: what a name is called, what it means, and its other spellings."""

    called: str
    means: str = ""
    aliases: tuple[str, ...] = ()
    in_code: tuple[str, ...] = ()  # a constant's names as a parameter, likeliest first


class Slip(Content, frozen=True, kw_only=True):
    """An entry of slips.yaml: a mistake's name, what to say of it, and where to drill it."""

    title: str
    say: str
    drill: str = ""
    in_code: str = ""  # in place of `say`, where the slip is in a program
    convention: str = ""  # whose form it is and when that matters, if it is no bug in a program


class Rule(Content, frozen=True, kw_only=True):
    """An optimizer: default givens, recurrences, and for each slip the lines that it changes."""

    title: str = ""
    means: str = ""
    given: dict[str, str] = {}
    steps: dict[str, str]
    slips: dict[str, dict[str, str]] = {}
    late_slips: tuple[str, ...] = ()  # which variants ignore, so that their numbers stay the same
    code_slips: dict[str, tuple[dict[str, str], ...]] = {}  # in programs only, each in its forms
    like: str = ""  # a rule whose slips are looked for in this one's programs too
    is_diagnosed: bool = True


class DeclaredRun(Content, frozen=True, kw_only=True):
    """One rule on one stream of gradients, whose last value repeats."""

    rule: str = ""
    gradients: tuple[Formula, ...] = ()
    given: dict[str, Formula] = {}


class Declarations(Content, frozen=True, kw_only=True):
    """The rules, numbers and symbols that a file's formulas can use."""

    rule: str = ""
    gradients: tuple[Formula, ...] = ()
    loss: str = ""  # which a run without gradients descends
    variables: tuple[str, ...] = ()  # of the loss, in the order of θ's entries
    runs: dict[str, DeclaredRun] = {}
    given: dict[str, Formula] = {}
    symbols: dict[str, Domain] = {}
    let: dict[str, Formula] = {}
    aliases: dict[str, tuple[str, ...]] = {}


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


class Exercise(Declarations, frozen=True, kw_only=True):
    """An exercise. Its id is the file's name unless it gives one."""

    id: str = ""
    title: str
    level: int | None = None
    topics: tuple[str, ...] = ()
    vary: dict[str, tuple[Formula, ...]] = {}
    holds: tuple[str, ...] = ()
    padding: tuple[str, ...] = ()
    question: str
    figure: str = ""
    forecast: Forecast | None = None
    main: str = ""
    parts: dict[str, Part]
    solution: tuple[Step, ...] = ()
    check: Step | None = None
    lesson: str = ""


class Section(Content, frozen=True, kw_only=True):
    """One with a `forecast` is the lesson's worked example."""

    heading: str
    forecast: Forecast | None = None
    steps: tuple[Step, ...]


class Lesson(Declarations, frozen=True, kw_only=True):
    """A lesson on the topic that its file is named for."""

    title: str
    also_called: tuple[str, ...] = ()
    sections: tuple[Section, ...]
    terms: dict[str, str] = {}  # for the glossary


class Panel(Content, frozen=True, kw_only=True):
    y: str
    curves: dict[str, str]
    log: bool = False


class Figure(Declarations, frozen=True, kw_only=True):
    """Curves against the step. An exercise's givens replace those of the same name."""

    title: str
    steps: int
    x: str = "t"
    x_label: str = "step t"
    panels: tuple[Panel, ...]


class Card(Content, frozen=True, kw_only=True):
    """An entry of cards.yaml. It speaks in its exercise's numbers; its back is that one's lesson
    unless it has its own. An `answer`, which is a part's name or a formula, lets it be marked."""

    exercise: str
    front: str
    back: str = ""
    answer: str = ""
    in_terms_of: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    symbols: dict[str, Domain] = {}
