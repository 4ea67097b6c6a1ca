"""Working is no way to guess. An answer that offers two values at once is asked about."""

import re
from contextlib import suppress

from tutor.errors import NotationError
from tutor.marking.compare import compare, is_rounding
from tutor.marking.naming import Fit, meaning_of, stem
from tutor.marking.reading.letters import DOUBTING, is_firm, stems_of
from tutor.marking.reading.working import UNNAMED
from tutor.marking.working import Offer, WorkedLine, Working
from tutor.maths.tree import Node
from tutor.maths.words import CARRYING_ON, ORDINALS, SMALL_WORDS

ONE_ANSWER = "Give one answer, not a choice of two."
LAST_WORDS = "I cannot tell whether the words after your value change it. Give it without them."

_POINTS_BACK = re.compile(r"\b(?:that|this|i|my|answer|above|it is|it's)\b|\w it\b")


def refuse_a_second_value(working: Working) -> None:
    """Raise NotationError if another line competes with the attempt to be the answer."""
    attempt = working.attempt
    if attempt is None or attempt.value is None:
        return
    own = next(place for place, line in enumerate(working.lines) if line is attempt)
    for place, line in enumerate(working.lines):
        is_next = abs(place - own) == 1
        joined_by = working.lines[max(place, own)].written.joined_by if is_next else ""
        if place != own and _competes(line, attempt, joined_by, place > own, working):
            raise NotationError(ONE_ANSWER, max(line.written.at, attempt.written.at))


def refuse_a_doubtful_remark(working: Working) -> None:
    """Raise NotationError if words after the attempt may take it back or change it.

    English has too many ways to do that. So a remark that speaks of the answer or its writer must
    be harmless, a reason, or about the exercise, as one after an option's letter must.
    """
    attempt, variant = working.attempt, working.target.variant
    if attempt is None or not attempt.written.remarks:
        return
    parts = variant.exercise.parts.values()
    said = [variant.exercise.question, *(f"{each.ask} {each.called}" for each in parts)]
    topic = set(stems_of(" ".join(said))) - set(stems_of(" ".join(SMALL_WORDS)))
    for remark in attempt.written.remarks:
        doubts = DOUBTING.intersection(stems_of(remark))
        operations = (CARRYING_ON - {"times"}).intersection(remark.split())  # "times as much"
        if (doubts or operations or _POINTS_BACK.search(remark)) and not is_firm(remark, topic):
            raise NotationError(LAST_WORDS)


def _competes(
    line: WorkedLine, attempt: WorkedLine, joined_by: str, is_later: bool, working: Working
) -> bool:
    """Say whether the line offers a value that the learner may mean in place of the attempt's."""
    target = working.target
    if line.value is None or attempt.value is None:  # a denial takes back no more than half a hedge
        return joined_by == "or" and line.written.is_denied
    is_right = target.is_met_by(line.value)
    if is_right and target.is_met_by(attempt.value):
        return False
    if is_later and line.corrects(attempt) and line.naming.fit is not Fit.OTHER:
        return True
    if joined_by == "or" or (joined_by == "and" and line.is_plain and attempt.is_plain):
        return True
    if is_right and line.offer is not Offer.NONE:  # and then a remark, as in "6.58, so about 7"
        is_finished = not target.results_used(line.value)
        is_unlabelled = attempt.naming.fit is Fit.UNLABELLED or attempt.offer is Offer.BY_VALUE
        is_a_remark = is_unlabelled or _are_alike(line.value, attempt.value, working)
        return is_finished and is_a_remark and attempt.naming.fit is not Fit.EXACT
    is_used = any(line.head in each.names_used for each in working.lines)
    if is_used or _are_alike(line.value, attempt.value, working):
        return False
    if line.offer is Offer.STATED:
        return _is_a_bare_guess(line, attempt, working)
    return attempt.offer is Offer.BY_VALUE and _is_like_the_attempt(
        line, attempt, is_later, working
    )


def _is_a_bare_guess(line: WorkedLine, attempt: WorkedLine, working: Working) -> bool:
    """Say whether an earlier attempt has no working, and is no step towards the last one.

    A plain number with the same words before it as the last attempt is a guess even if it is a
    step. A count of something else, or a piece of a sentence on another row, is never a guess.
    """
    target = working.target
    is_a_formula = target.is_formula and not target.results_used(line.sides[-1])
    if line.sides[1:] or not (line.is_plain or is_a_formula):
        return False
    written = line.written
    if meaning_of(written.after):  # it counts something else, as in "3 halvings"
        return False
    is_alone = sum(each.written.row == written.row for each in working.lines) == 1
    if not is_alone and written.row != attempt.written.row:  # it is part of a sentence of working
        return False
    is_like_the_attempt = line.is_plain and written.before == attempt.written.before
    return is_like_the_attempt or working.recognised(line) is None


def _is_like_the_attempt(
    line: WorkedLine, attempt: WorkedLine, is_later: bool, working: Working
) -> bool:
    """Say whether the line would have been the attempt, if its own value had been the right one."""
    is_a_check = attempt.head in line.names_used
    if is_a_check or line.naming.fit is Fit.OTHER or not working.fits(line.sides[-1]):
        return False
    if not (line.is_plain and attempt.is_plain):
        is_alike = is_later and line.naming.fit is attempt.naming.fit
        return is_alike and working.recognised(line) is None
    label = _label_of(line)
    if is_later or (label and label == _label_of(attempt)):
        return True
    return working.recognised(line) is None


def _label_of(line: WorkedLine) -> set[str]:
    """Return the words of a line's label without its numbering: "try" for "second try"."""
    said = meaning_of(line.written.before) - {*map(stem, ORDINALS), UNNAMED}
    return said | {line.head.name.rstrip("0123456789_")} if line.head else said


def _are_alike(one: Node, other: Node, working: Working) -> bool:
    """Say whether two values have the answer's shape and are the same, but for rounding."""
    target = working.target
    with suppress(NotationError):
        if working.fits(one):
            return not compare(target.values(one), target.values(other), is_rounding)
    return False
