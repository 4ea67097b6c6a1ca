"""The code kind: a Python file that must follow the exercise's rule.

It is marked by diagnosing it. Unlike in `tutor diagnose`, another convention counts as wrong, since
the exercise says which rule to follow.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tutor.course.parts import CodePart
from tutor.course.rules import FiledRule, Recurrences
from tutor.course.variant import Variant
from tutor.diagnosis.calling import observe, request_for
from tutor.diagnosis.differences import Difference, apply_differences, likely_differences
from tutor.diagnosis.harness.messages import Observed, Probe, Request
from tutor.diagnosis.pointing import blamed_lines
from tutor.diagnosis.probes import Case, Judge, standard_probes, trial_probes
from tutor.diagnosis.report import evidence
from tutor.diagnosis.search import Diagnosis, find_diagnosis, refused_shapes
from tutor.diagnosis.sources import Listing
from tutor.diagnosis.starters import planted_bug, starter, with_difference, write_program
from tutor.errors import ContentError, Faults, NotationError, at
from tutor.kinds.base import Context, Form, Model, Question, Submission, WrongAnswer
from tutor.marking.findings import Finding, NamedSlip, Remark, SlipsMade, Trouble
from tutor.marking.verdict import Mark
from tutor.teaching.passage import Code

INSTRUCTIONS = {
    None: "a Python function, in a file",
    "array": "Python, in a file, for one array and in any usual style",
    "tensors": "Python, in a file, for several arrays and in any usual style",
}
SIZES = ("number", "array", "tensors")  # what an optimizer can take, from least to most
TOO_SMALL = {"array": "It must take an array.", "tensors": "It must take several arrays at once."}
CAME_WITH_IT = "That is the bug that it came with."
SYMPTOM_GRADIENTS = (2.0, -1.0, 3.0, 0.5)


def validate(question: Question[CodePart], faults: Faults) -> None:
    """Check the part's rule, trials, names and bugs, and that its starter can be written."""
    part, namespace = question.part, question.variant.namespace
    with at("parts", question.name, "takes" if part.takes else "trials"):
        run = namespace.runs.get("")
        if not run or "step" not in run.rule.quantities:
            raise ContentError('A coding exercise needs one "rule", which has a line step_t.')
        if not part.takes and not part.trials:
            raise ContentError("List at least one trial.")
        # These are written into programs that are run, so they must be names and nothing more.
        arguments = (given for trial in part.trials for given in trial.given)
        for word in (
            part.function,
            *arguments,
            *run.rule.constants,
            *run.rule.vocabulary.sequences,
        ):
            if not word.isidentifier():
                raise ContentError(f'"{word}" cannot be the name of a function or a variable.')
    with at("parts", question.name, "bugs"):
        differences = likely_differences(run.rule, namespace.library, {}) if part.bugs else []
        slips = {each.slip for each in differences}
        if unknown := set(part.bugs) - slips:
            raise ContentError(f'"{min(unknown)}" is not one of the slips of {run.rule.title}.')
    starter(question.variant, part)


def ask(question: Question[CodePart]) -> Form:
    """Return the instructions for a coding part, with the symptom of its starter's bug, if any."""
    bug = planted_bug(question.variant, question.part)
    items = [("Symptom:", (_symptom(question.variant, bug),))] if bug else []
    return Form((INSTRUCTIONS[question.part.takes],), list(items))


def mark(question: Question[CodePart], answer: Submission, context: Context) -> Mark:
    """Run the learner's program, and mark it correct if it follows the rule at every step.

    It must also take the arrays that the part asks for, and refuse no shape. Raise NotationError if
    the answer is typed text, or has no optimizer that can be judged.
    """
    if isinstance(answer, str):
        usage = f"tutor check {question.variant.exercise.id} --file mine.py"
        raise NotationError(f"This part is answered with a Python file: {usage}")
    variant, name, part = question.variant, question.name, question.part
    library, request = variant.namespace.library, _request(variant, part)
    observed = _optimizer_to_mark(observe(answer, request), part)
    if observed.crash and observed.crash.kind == "setup":
        raise NotationError(observed.crash.message)
    tried = request.probes if part.takes else _with_defaults(variant, request.probes, observed)
    found = find_diagnosis(observed, tried, library)
    if part.takes and found.verdict == "unknown":
        cause = evidence(found) if observed.crash else "I cannot tell whether it is right."
        raise NotationError(f"{cause} Keep to the form of the starter.")
    findings = _findings(found, part, variant)
    reading = (f"{observed.name or part.function}()",)
    if findings or found.verdict != "right":
        is_given_away = Trouble(CAME_WITH_IT) in findings  # that line is for the learner to find
        (blamed,) = (
            [()]
            if is_given_away
            else blamed_lines([found], request, library, partial(observe, answer))
        )
        return Mark(name, "incorrect", reading, findings, printed=observed.printed, blamed=blamed)
    return Mark(name, "correct", reading, (Remark.FOLLOWS_THE_RULE,), printed=observed.printed)


def model(question: Question[CodePart]) -> Model:
    """Return a program, written from the exercise's rule, that is a right answer."""
    listing = _listing(_rule(question.variant), question.part)
    return Model(listing, [(Code(line),) for line in listing.source.splitlines()])


def wrong_answers(question: Question[CodePart]) -> Iterator[WrongAnswer]:
    """Yield the program with its planted bug, if the part has one.

    Otherwise yield a program for each of the rule's slips if the part is marked by trials, and
    nothing if it has `takes`.
    """
    rule, part = _rule(question.variant), question.part
    if bug := planted_bug(question.variant, part):
        yield WrongAnswer(_listing(with_difference(rule, bug), part))
    elif not part.takes:
        for slip in rule.source.slips:
            yield WrongAnswer(_listing(rule.slipped(slip), part), slip)


def _rule(variant: Variant) -> FiledRule:
    """Return the rule that a coding exercise asks the learner to implement."""
    return variant.namespace.runs[""].rule


def _listing(rule: Recurrences, part: CodePart) -> Listing:
    """Return the source of a program that implements the rule, in the form the part asks for."""
    return Listing(write_program(rule, part))


def _symptom(variant: Variant, bug: Difference) -> str:
    """Return text that contrasts θ over four steps with the bug and under the true rule."""
    rule = _rule(variant)
    constants = {name: float(value) for name, value in {**rule.defaults, **variant.given}.items()}
    inputs = [{"g": g, "t": t} for t, g in enumerate(SYMPTOM_GRADIENTS, 1)]
    case = Case({}, 1.0, inputs, [], None)
    wrong, right = (
        ", ".join(f"{theta:.4g}" for theta in Judge().path(lines, constants, case))
        for lines in (apply_differences(rule.lines, [bug]) or {}, rule.lines)
    )
    given = ", ".join(f"{name}={constants[name]:g}" for name in rule.constants)
    gradients = ", ".join(f"{g:g}" for g in SYMPTOM_GRADIENTS)
    return (
        f"from theta=1, with {given} and gradients {gradients}, it goes to {wrong}. "
        f"{rule.title} goes to {right}."
    )


def _request(variant: Variant, part: CodePart) -> Request:
    """Return the request that tells the harness how to call the learner's code, and on what."""
    library = variant.namespace.library
    rule = _rule(variant).name
    if part.takes:
        return replace(request_for(library, standard_probes(library), rule=rule), is_exercise=True)
    request = request_for(library, trial_probes(part.trials), part.function, rule)
    return replace(request, is_positional=True, is_exercise=True)


def _with_defaults(variant: Variant, trials: list[Probe], observed: Observed) -> list[Probe]:
    """Return the trials with the rule's default for each constant that a trial does not give.

    Those constants are also noted in `observed` as passed, so that diagnosis does not fit them.
    """
    rule = _rule(variant)
    defaults = {name: float(rule.defaults[name]) for name in rule.constants}
    for reading in observed.readings:
        reading.passed |= {name: name for name in defaults}
    return [replace(each, constants=defaults | each.constants) for each in trials]


def _optimizer_to_mark(observed: list[Observed], part: CodePart) -> Observed:
    """Return the optimizer with the starter's name or, failing that, the last that did not crash.

    If all crashed it is the last of them. Raise NotationError if the file has none.
    """
    if not observed:
        raise NotationError("I found no optimizer in the file. Keep to the form of the starter.")
    return max(reversed(observed), key=lambda each: (each.name == part.function, not each.crash))


def _findings(found: Diagnosis, part: CodePart, variant: Variant) -> tuple[Finding, ...]:
    """Return what is wrong with a diagnosed program: evidence, slips, and shapes it refuses.

    Taking less than the part's `takes` is a fault too. If the only difference is the starter's
    planted bug, the findings say so and do not name the slip.
    """
    faults: list[Finding] = []
    if found.verdict != "right" and (shown := evidence(found)):
        faults.append(Trouble(shown))
    slips = dict.fromkeys(each.difference.slip for each in found.found)
    if found.decimals is not None:  # the exercise asks for the rule's own numbers
        slips["rounding"] = None
    bug = planted_bug(variant, part)
    symptoms = (_symptom(variant, each.difference) for each in found.found)
    if bug and list(symptoms) == [_symptom(variant, bug)]:
        faults.append(Trouble(CAME_WITH_IT))
    elif slips:
        faults.append(SlipsMade(tuple(map(NamedSlip, slips)), are_together=True))
    takes = found.reading.takes if found.reading else "tensors"
    if part.takes and SIZES.index(takes) < SIZES.index(part.takes):
        faults.append(Trouble(TOO_SMALL[part.takes]))
    if found.reading:
        faults += map(Trouble, refused_shapes(found.reading))
    return tuple(faults)
