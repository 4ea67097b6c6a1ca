"""A diagnosis in words."""

from decimal import Decimal

from msgspec import Struct

from tutor.course.rules import Library, Recurrences, as_equation
from tutor.diagnosis.differences import apply_differences
from tutor.diagnosis.probes import Parting
from tutor.diagnosis.search import CodeVerdict, Diagnosis, Found, refused_shapes
from tutor.maths.display import apart
from tutor.maths.tree import Prose, joined
from tutor.teaching.passage import Passage
from tutor.teaching.prose import plain_prose

MOST_GRADIENTS = 8
HOW_TO_WRAP = (
    "To have it diagnosed, wrap it in a class with a method step(self, theta, grad) that returns "
    "the new theta, and whose __init__ takes lr and its other constants."
)


class ChangedLine(Struct, frozen=True):
    rule: Passage
    code: Passage  # the line that the code behaves like


class NamedDifference(Struct, frozen=True):
    slip: str
    title: str
    is_a_convention: bool
    say: Passage
    lines: tuple[ChangedLine, ...]


class Optimizer(Struct, frozen=True):
    """`feedback` is all of the words in one text, and the fields after it are its pieces."""

    name: str
    rule: str | None
    verdict: CodeVerdict
    slips: tuple[str, ...]
    feedback: Passage
    summary: Passage
    differences: tuple[NamedDifference, ...]
    evidence: Passage
    notes: Passage
    printed: str


def report_diagnosis(found: Diagnosis, library: Library) -> Optimizer:
    name = found.reading.rule if found.reading else found.observed.rule
    is_known = name in library.rules and (found.observed.rule or found.verdict != "unknown")
    rule = library.rule(name) if is_known else None
    differences = tuple(_named(each, rule, library) for each in found.found if rule)
    summary, notes = Passage([_summary(found, rule)]), Passage([" ".join(_notes(found))])
    shown = Passage([evidence(found) if rule or found.observed.crash else ""])
    said = [summary.spans, *map(_in_a_sentence, differences), shown.spans, notes.spans]
    return Optimizer(
        name=found.observed.name,
        rule=name if rule else None,
        verdict=found.verdict,
        slips=tuple(each.slip for each in differences),
        feedback=Passage(joined((each for each in said if any(each)), " ")),
        summary=summary,
        differences=differences,
        evidence=shown,
        notes=notes,
        printed=found.observed.printed,
    )


def _in_a_sentence(named: NamedDifference) -> Prose:
    lines = [
        ("It behaves like ", *line.code.spans, ", where the rule has ", *line.rule.spans, ".")
        for line in named.lines
    ]
    return joined([named.say.spans, *lines], " ")


def evidence(found: Diagnosis) -> str:
    """The crash, or the first step at which the code and the rule part."""
    if crash := found.observed.crash:
        return crash.message
    return _parted(found.parting, found.place) if found.parting else ""


def _parted(parting: Parting, place: str) -> str:
    case, step = parting.case, parting.step
    theta = case.thetas[step - 1]
    if theta is None and case.crash:
        return case.crash.message
    if case.stands_still:
        return "It never changes theta. Return the new value, or change the array in place."
    yours, right = apart(Decimal(theta or 0), Decimal(parting.right))
    given = ", ".join(f"{name}={value:g}" for name, value in case.constants.items())
    gradients = [f"{each['g']:g}" for each in case.inputs[:step]]
    if len(gradients) > MOST_GRADIENTS:
        gradients[3:-2] = ["…"]
    where = f" in {place}" if place else ""
    if "eta" in case.inputs[0]:
        where = " once the rate is lowered during the run"
    return (
        f"Step {step} is the first that differs{where}: from theta={case.start:.6g}, with "
        f"{given + ' and ' if given else ''}gradients {', '.join(gradients)}, your theta is "
        f"{'not finite' if theta is None else yours} and the rule's is {right}."
    )


def _summary(found: Diagnosis, rule: Recurrences | None) -> str:
    if found.observed.crash or not rule:
        if found.observed.crash:
            return "It crashes." if found.verdict == "bug" else "I could not run it."
        return "It is not like any rule that I know. Say which it is meant to be with --as RULE."
    if found.verdict == "right":
        return f"It agrees with {rule.title} at every step that I tried."
    if found.verdict == "convention":
        return f"It is {rule.title}, in another form than PyTorch's."
    if found.verdict == "unknown" and not found.parting:
        return f"It took too few steps to be tested. {HOW_TO_WRAP}"
    if not found.is_explained and not (found.found or (found.parting and found.parting.case.crash)):
        return f"It differs from {rule.title} in a way that I cannot name."
    return f"It differs from {rule.title}."


def _notes(found: Diagnosis) -> list[str]:
    crash, reading = found.observed.crash, found.reading
    if not reading:
        return [HOW_TO_WRAP] if crash and crash.kind == "other" and found.observed.name else []
    notes = []
    if found.is_a_guess and found.found:
        notes.append("It has no value from the first step on, so that is only the likeliest cause.")
    if reading.assumed and (found.verdict != "right" or " 0" in reading.assumed):
        notes.append(reading.assumed)
    if found.fitted and not found.is_a_guess:
        fixed = ", ".join(f"{name}={value:g}" for name, value in found.fitted.items())
        notes.append(f"Taken as fixed in the code: {fixed}.")
    if reading.untested:
        notes.append(f"Not tested: {', '.join(reading.untested)}.")
    if reading.guessed and found.verdict != "right":
        notes.append(f"I had to guess what to pass for {', '.join(reading.guessed)}.")
    if found.verdict == "unknown" and found.parting and found.observed.rule:
        notes.append("So the difference need not be a bug.")
    if reading.takes == "number":
        notes.append("It was tried on single numbers only.")
    return notes + refused_shapes(reading)


def _named(found: Found, rule: Recurrences, library: Library) -> NamedDifference:
    difference, slip = found.difference, library.slips[found.difference.slip]
    say = plain_prose(slip.convention or slip.in_code or slip.say)
    if difference.exchange and difference.slip != "wrong-sign":
        belongs, used = difference.exchange
        say = ("It uses ", used, " where ", belongs, " belongs. ", *say)
    if found.tensor:
        say = (*say, f" This is so for the {found.tensor} of two tensors only.")
    lines = []
    for key, line in (apply_differences(rule.lines, [difference]) or {}).items():
        if line != rule.lines.get(key) and key[0] in rule.quantities:
            right = rule.lines.get(key) or rule.lines[key[0], None]
            lines.append(
                ChangedLine(*(Passage([as_equation(key, each)]) for each in (right, line)))
            )
    return NamedDifference(
        difference.slip, slip.title, bool(slip.convention), Passage(say), tuple(lines)
    )
