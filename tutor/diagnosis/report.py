"""A diagnosis in words."""

from decimal import Decimal

from msgspec import Struct

from tutor.course.rules import Library, Recurrences, as_equation
from tutor.diagnosis.differences import apply_differences
from tutor.diagnosis.harness.wrappers import blank_wrapper, wrapper_name
from tutor.diagnosis.probes import Disagreement
from tutor.diagnosis.search import CodeVerdict, Diagnosis, FoundDifference, refused_shapes
from tutor.marking.findings import BlamedLine
from tutor.maths.display import apart
from tutor.maths.tree import Prose, joined
from tutor.teaching.passage import Passage
from tutor.teaching.prose import plain_prose

MOST_GRADIENTS = 8  # that are listed in full


class ChangedLine(Struct, frozen=True):
    """A line of the rule, next to what the code does in its place."""

    rule: Passage
    code: Passage  # the line that the code behaves like


class NamedDifference(Struct, frozen=True):
    """One slip or convention that the code has, in words, with the lines that it changes."""

    slip: str
    title: str
    is_a_convention: bool
    say: Passage
    lines: tuple[ChangedLine, ...]


class Optimizer(Struct, frozen=True):
    """The report on one optimizer.

    `feedback` is the whole report as one text. `summary`, `differences`, `evidence` and `notes` are
    its pieces, and `printed` is what the code printed.
    """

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
    lines: tuple[int, ...]  # the numbers of the blamed lines; in a notebook, within their cells
    blamed: tuple[BlamedLine, ...]
    wrapper: str  # Python to paste and finish, if the code could not be judged as it stands


def report_diagnosis(
    diagnosis: Diagnosis, blamed: tuple[BlamedLine, ...], library: Library
) -> Optimizer:
    """Return the diagnosis in words, as the report that the learner sees.

    With the verdict "unknown" it names no slip, since the code may be right. Its `rule` is then
    None too, unless something named the rule.
    """
    name = diagnosis.reading.rule if diagnosis.reading else diagnosis.observed.rule
    is_known = name in library.rules and (diagnosis.observed.rule or diagnosis.verdict != "unknown")
    rule = library.rule(name) if is_known else None
    found = diagnosis.found if diagnosis.verdict != "unknown" else ()
    differences = tuple(_named_difference(each, rule, library) for each in found if rule)
    summary, notes = Passage([_summary(diagnosis, rule)]), Passage([" ".join(_notes(diagnosis))])
    shown = Passage([evidence(diagnosis) if rule or diagnosis.observed.crash else ""])
    said = [
        summary.spans,
        *map(_in_sentences, differences),
        *map(_blame_in_sentences, blamed),
        shown.spans,
        notes.spans,
    ]
    return Optimizer(
        name=diagnosis.observed.name,
        rule=name if rule else None,
        verdict=diagnosis.verdict,
        slips=tuple(each.slip for each in differences),
        feedback=Passage(joined((each for each in said if any(each)), " ")),
        summary=summary,
        differences=differences,
        evidence=shown,
        notes=notes,
        printed=diagnosis.observed.printed,
        lines=tuple(each.line for each in blamed),
        blamed=blamed,
        wrapper=_wrapper(diagnosis),
    )


def _blame_in_sentences(blamed: BlamedLine) -> Prose:
    """Return a blamed line's number, its fault and what it should compute, as sentences."""
    should_be = f" It should be `{blamed.should_be}`." if blamed.should_be else ""
    return (f"{blamed.place}: {blamed.say}{should_be}",)


def _wrapper(diagnosis: Diagnosis) -> str:
    """Return a wrapper for code with no verdict, unless something else stopped it from running."""
    observed = diagnosis.observed
    is_stopped = observed.crash and observed.crash.kind == "setup"
    if diagnosis.verdict != "unknown" or is_stopped or not observed.name:
        return ""
    return observed.wrapper or blank_wrapper(observed.name)


def _in_sentences(named: NamedDifference) -> Prose:
    """Return a difference's explanation, followed by a sentence for each line that it changes."""
    lines = [
        ("It behaves like ", *line.code.spans, ", where the rule has ", *line.rule.spans, ".")
        for line in named.lines
    ]
    return joined([named.say.spans, *lines], " ")


def evidence(diagnosis: Diagnosis) -> str:
    """Return a sentence on the crash or the first step that differs, or "" if there is neither."""
    if crash := diagnosis.observed.crash:
        return crash.message
    if disagreement := diagnosis.disagreement:
        return _disagreement_in_words(disagreement, diagnosis.place)
    return ""


def _disagreement_in_words(disagreement: Disagreement, place: str) -> str:
    """Return a sentence with the step, its inputs and both values of θ, or else the crash.

    Code that never moves θ is told that instead. `place` names the tensor, and may be empty.
    """
    case, step = disagreement.case, disagreement.step
    theta = case.thetas[step - 1]
    if disagreement.crash:
        return disagreement.crash.message
    if case.stands_still:
        return "It never changes theta. Return the new value, or change the array in place."
    yours, right = apart(Decimal(theta or 0), Decimal(disagreement.right))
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


def _summary(diagnosis: Diagnosis, rule: Recurrences | None) -> str:
    """Return the report's opening sentence, which says whether the code agrees with the rule.

    If the code crashed before any probe, is like no known rule, or took too few steps, it says that
    instead.
    """
    if diagnosis.observed.crash:
        return "It crashes." if diagnosis.verdict == "bug" else "I could not run it."
    if not rule:
        return "It is not like any rule that I know. Say which it is meant to be with --as RULE."
    if diagnosis.verdict == "right":
        assert diagnosis.reading
        runs = [len(each.thetas) for each in diagnosis.reading.traces.values()]
        return f"It agrees with {rule.title} in {len(runs)} runs of up to {max(runs)} steps."
    if diagnosis.verdict == "convention":
        return f"It is {rule.title}, in another form than PyTorch's."
    if diagnosis.verdict == "unknown" and not diagnosis.disagreement:
        return "It took too few steps to be tested."
    has_crashed = diagnosis.disagreement and diagnosis.disagreement.case.crash
    if not (diagnosis.is_explained or diagnosis.found or has_crashed):
        return f"It differs from {rule.title} in a way that I cannot name."
    return f"It differs from {rule.title}."


def _notes(diagnosis: Diagnosis) -> list[str]:
    """Return sentences on what was assumed, guessed or left untested, and on refused shapes.

    The last says how to use the wrapper, if there is one.
    """
    name, reading = wrapper_name(diagnosis.observed.name), diagnosis.reading
    wrap = f"To get a verdict, add this to your file, fill in each ..., and diagnose {name}."
    wrapping = [wrap] if _wrapper(diagnosis) else []
    if not reading:
        return wrapping
    notes = []
    if diagnosis.decimals is not None and diagnosis.verdict != "unknown":
        notes.append(f"It rounds to {diagnosis.decimals} decimals, so I compared only those.")
    if diagnosis.found and not diagnosis.is_explained and diagnosis.verdict != "unknown":
        notes.append("That does not explain all of the difference.")
    if diagnosis.is_a_guess and diagnosis.found:
        notes.append("It has no value from the first step on, so that is only the likeliest cause.")
    if part := diagnosis.observed.part:
        notes.append(f"I ran only the lines that update {part}, on gradients of my own.")
    notes += reading.assumed
    if diagnosis.fitted and not diagnosis.is_a_guess:
        fixed = ", ".join(f"{name}={value:g}" for name, value in diagnosis.fitted.items())
        notes.append(f"Taken as fixed in the code: {fixed}.")
    if untested := [each for each in reading.untested if each not in diagnosis.defaults.tested]:
        notes.append(f"Not tested: {', '.join(untested)}.")
    if bad := diagnosis.defaults.bad_defaults:
        notes.append(f"Its defaults have {', '.join(f'{n}={reading.defaults[n]:g}' for n in bad)}.")
    if reading.guessed:
        notes.append(f"I had to guess what to pass for {', '.join(reading.guessed)}.")
    if diagnosis.verdict == "unknown" and diagnosis.disagreement and diagnosis.observed.rule:
        notes.append("So the difference need not be a bug.")
    if reading.takes == "number":
        notes.append("It was tried on single numbers only.")
    return notes + refused_shapes(reading) + wrapping


def _named_difference(
    found: FoundDifference, rule: Recurrences, library: Library
) -> NamedDifference:
    """Return a difference with its title, its explanation and the lines that it changes."""
    difference, slip = found.difference, library.slips[found.difference.slip]
    say = plain_prose(slip.convention or slip.in_code or slip.say)
    if difference.exchange and difference.slip != "wrong-sign":
        belongs, used = difference.exchange
        say = ("It uses ", used, " where ", belongs, " belongs. ", *say)
    if found.tensor:
        say = (*say, f" This is so for the {found.tensor} of two tensors only.")
    lines = []
    changed = (
        {} if difference.slip == "own-schedule" else apply_differences(rule.lines, [difference])
    )
    for key, line in (changed or {}).items():
        if line != rule.lines.get(key) and key[0] in rule.quantities:
            right = rule.lines.get(key) or rule.lines[key[0], None]
            lines.append(
                ChangedLine(*(Passage([as_equation(key, each)]) for each in (right, line)))
            )
    return NamedDifference(
        difference.slip, slip.title, bool(slip.convention), Passage(say), tuple(lines)
    )
