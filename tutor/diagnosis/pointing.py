"""From a diagnosis to the lines of the learner's file that are at fault, ready to be shown."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from msgspec import structs

from tutor.course.rules import Library, RuleLines
from tutor.diagnosis.blame import Culprit, Inquiry, Pieces
from tutor.diagnosis.differences import COUNTERS, Difference, apply_differences
from tutor.diagnosis.harness.messages import Event, Observed, Request, Watch
from tutor.diagnosis.harness.notebooks import place_in_notebook
from tutor.diagnosis.probes import MIXED, Disagreement, Judge
from tutor.diagnosis.search import Diagnosis
from tutor.marking.findings import BlamedLine, SourceLine
from tutor.maths.display import apart

STEPS_AFTER = 3  # that are watched, since one step cannot tell a right value from a coincidence
LINES_AROUND = 1


def blamed_lines(
    diagnoses: Sequence[Diagnosis],
    request: Request,
    library: Library,
    observe: Callable[[Request], list[Observed]],
) -> list[tuple[BlamedLine, ...]]:
    """Return the lines to blame for each diagnosis. Only a bug has any.

    `observe` runs the code again, once for them all, with the steps that went wrong being watched.
    """
    bugs = [each for each in diagnoses if each.verdict == "bug"]
    watches = {each.observed.key: watch for each in bugs if (watch := _watch(each, request))}
    watched = observe(replace(request, watches=watches)) if watches else []
    events = {each.key: each.events for each in watched}
    found = []
    for each in diagnoses:
        lines: dict[tuple[int, int], BlamedLine] = {}
        for line in (
            _lines(each, events.get(each.observed.key, []), library) if each in bugs else ()
        ):
            lines.setdefault((line.cell, line.line), line)
        found.append(tuple(lines[place] for place in sorted(lines)))
    return found


def _watch(diagnosis: Diagnosis, request: Request) -> Watch | None:
    """Return which steps of which run to watch, or None if the code could not be run."""
    if not diagnosis.reading:
        return None
    reading = next(
        n for n, each in enumerate(diagnosis.observed.readings) if each is diagnosis.reading
    )
    if not (first := diagnosis.first_bug):
        return Watch(reading, request.probes[0].name, 0, 0, 1, 1)
    case, step = first.case, first.step
    return Watch(reading, case.probe, case.tensor, case.coordinate, step - 1, step + STEPS_AFTER)


def _lines(diagnosis: Diagnosis, events: list[Event], library: Library) -> Iterator[BlamedLine]:
    """Yield the lines to blame for one bug: a crash, a default, or a value that is wrong."""
    observed, first = diagnosis.observed, diagnosis.first_bug
    source = observed.source
    crash = observed.crash or (first and first.crash)
    if crash and crash.line:
        yield _shown(source, crash.line, crash.line, "It crashes here.")
    for name in diagnosis.defaults.bad_defaults:
        if line := observed.defaults_lines.get(name):
            yield _shown(source, line, line, "The default is set here.")
    if any(each.difference.slip == "gradient-overwritten" for each in diagnosis.found):
        gradients = (each for each in events if each.is_in_place and each.step == 1)
        for event in gradients:
            if event.read.get(event.name) == [MIXED[0]] != event.made:
                say = (
                    f"This changes `{event.name}` in place, and the caller still holds that array."
                )
                yield _shown(source, event.line, event.last_line, say)
    if first and not crash:
        for culprit in _culprits(diagnosis, first, events, library):
            yield _explained(source, culprit)


def _culprits(
    diagnosis: Diagnosis, first: Disagreement, events: list[Event], library: Library
) -> Iterator[Culprit]:
    """Yield the statements to blame for each bug, set against a rule that has all the others."""
    assert diagnosis.reading
    rule, fitted, judge = library.rule(diagnosis.reading.rule), diagnosis.constants, Judge()
    case = first.case.up_to(first.step + STEPS_AFTER)
    differences = [
        each.difference
        for each in diagnosis.found
        if each.tensor != ("first" if case.tensor else "second")
    ]
    bugs = [
        each
        for each in differences
        if not library.slips[each.slip].convention and each.edits_the_rule
    ]

    def lines_without(bug: Difference | None) -> RuleLines:
        """Return the rule's lines with every difference of the code's but one."""
        return (
            apply_differences(rule.lines, [each for each in differences if each is not bug])
            or rule.lines
        )

    behaviour = lines_without(None)
    is_explained = not judge.first_disagreement(behaviour, fitted, [case])
    wrong = Pieces(behaviour, fitted, case) if is_explained else None
    for bug in bugs if is_explained else [None]:
        if differing := judge.first_disagreement(lines_without(bug), fitted, [case]):
            right = Pieces(lines_without(bug), fitted, case)
            inquiry = Inquiry(
                events, case, differing.step, rule, right, wrong, diagnosis.reading.passed
            )
            slips = [bug.slip] if bug else [each.slip for each in differences]
            with_counter = any(each in COUNTERS or "counter" in each for each in slips)
            culprits = inquiry.culprits(with_counter)
            for each in (*culprits[:1], *culprits[1:][-1:]):
                # What is right but for another bug must not be called right.
                yield structs.replace(each, right_so_far=()) if bugs[1:] else each


def _explained(source: list[str], culprit: Culprit) -> BlamedLine:
    """Return a culprit's line, with a sentence on its value and the Python for the right one."""
    event, spoilt = culprit.event, culprit.spoilt
    name = f"`{event.name}`" if event.name else "what it returns"
    if culprit.is_not_kept:
        say = f"This makes the right new value, but {name} is not the array that the caller holds."
        return _shown(source, event.line, event.last_line, say)
    if not spoilt or culprit.right_value is None:
        say = f"This sets the counter {name}, which should count the steps: 1, 2, 3 and so on."
        return _shown(source, event.line, event.last_line, say)
    sentences = []
    if right := [f"`{each}`" for each in culprit.right_so_far]:
        listed = f"{', '.join(right[:-1])} and {right[-1]} are" if right[1:] else f"{right[0]} is"
        sentences.append(f"{listed} right, and this is the first line to differ.")
    target = f"`{spoilt.name}`" if spoilt.name else "the result"
    if spoilt.line != event.line:
        line = place_in_notebook(source, spoilt.line)[1]
        sentences.append(f"Through {name}, it spoils line {line}.")
    yours, value = (
        apart(Decimal(spoilt.made[0] or 0), Decimal(culprit.right_value))
        if abs(culprit.right_value) < float("inf")
        else ("", "")
    )
    if spoilt.made[0] is not None and math.isclose(spoilt.made[0], culprit.right_value):
        say = f"This makes the right {name}, but it is changed or lost before it is used."
        return _shown(source, event.line, event.last_line, say)
    if value and len(set(spoilt.made)) == 1:
        yours = "not finite" if spoilt.made[0] is None else yours
        sentences.append(f"At step {spoilt.step}, {target} is {yours} where it should be {value}.")
    statement = "".join(source[spoilt.line - 1 : spoilt.last_line])
    library = re.search(r"\b(jnp|torch|math|numpy)\.", statement)
    formula = re.sub(r"\bnp\.", library[0], culprit.formula) if library else culprit.formula
    should_be = f"{spoilt.name} = {formula}" if spoilt.name and formula else formula
    if spoilt.line != event.line:  # the formula is not for the marked line
        if should_be and spoilt.step == event.step:
            sentences.append(f"Together they should work out `{should_be}`.")
        should_be = ""
    elif should_be and _reads_the_same(should_be, statement):
        sentences.append(f"The formula is right, but {name} has lost its value from the last step.")
        should_be = ""
    return _shown(source, event.line, event.last_line, " ".join(sentences), should_be)


def _reads_the_same(one: str, other: str) -> bool:
    """Say whether two statements differ only in spaces, a comment, or `g*g` for `g**2`."""
    tight = (re.sub(r"\s|#.*", "", each) for each in (one, other))
    return len({re.sub(r"([\w.]+)\*\*2\b", r"\1*\1", each) for each in tight}) == 1


def _shown(source: list[str], first: int, last: int, say: str, should_be: str = "") -> BlamedLine:
    """Return a statement of the source, marked among the lines around it."""
    cell, line = place_in_notebook(source, first)
    excerpt = []
    for number in range(max(first - LINES_AROUND, 1), min(last + LINES_AROUND, len(source)) + 1):
        own_cell, own_line = place_in_notebook(source, number)
        if own_cell == cell and own_line and source[number - 1].strip():
            excerpt.append(
                SourceLine(own_line, source[number - 1].rstrip(), first <= number <= last)
            )
    return BlamedLine(line, cell, tuple(excerpt), say, should_be)
