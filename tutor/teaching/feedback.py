"""The results of marking an answer and of `calc`, in words, ready to be shown or sent as JSON."""

from collections.abc import Iterator

from msgspec import Struct

from tutor.course.rules import as_equation
from tutor.course.variant import Variant
from tutor.lab.plots import Plot
from tutor.marking import findings as found
from tutor.marking.calculator import Calculation
from tutor.marking.findings import Route
from tutor.marking.links import Link
from tutor.marking.verdict import Mark, Verdict
from tutor.maths.display import shown_numbers, with_value
from tutor.maths.printer import plain
from tutor.maths.tree import Prose, joined
from tutor.teaching.markdown import link_block, markdown, page
from tutor.teaching.passage import Passage
from tutor.teaching.prose import prose
from tutor.teaching.wording import ROUTES, goal_plot, why_false, words_for


class MarkedLine(Struct, frozen=True):
    """A line of a proof or of working, with its standing, such as "follows", and why."""

    read_as: Passage
    standing: str
    why: Passage


class Claim(Struct, frozen=True):
    """One item of a checklist: something that the answer should do, and whether it does."""

    met: bool
    claim: Passage


class SlippedLine(Struct, frozen=True):
    """A line of the rule, and the same line with the slip that the learner seems to have made."""

    rule: Passage
    yours: Passage


class MarkedPart(Struct, frozen=True):
    """The verdict on one answer, with its feedback in words.

    `called` names the quantity that was asked for, and `read_as` shows how `answer` was understood.
    """

    part: str
    kind: str
    called: str
    answer: str
    read_as: Passage
    verdict: Verdict
    slips: tuple[str, ...]
    feedback: Passage
    changed_lines: tuple[SlippedLine, ...]
    at: int | None  # the place in `answer` that could not be read
    checklist: tuple[Claim, ...]
    lines: tuple[MarkedLine, ...]
    is_only_working: bool  # so the answer holds no attempt
    plot: Plot | None  # of a tuned run
    printed: str  # by the learner's program
    blamed: tuple[found.BlamedLine, ...]  # the lines of that program that are at fault


class CheckedLink(Struct, frozen=True):
    """One relation in a calculation, such as `2 + 2 = 5`, whether it holds, and if not why."""

    link: Passage
    holds: bool
    why: Passage


class Calculated(Struct, frozen=True):
    """The result of `calc`: the value of what was typed, if any, and a check of each relation."""

    read_as: Passage
    value: str | None
    holds: bool | None  # None if there are no links
    links: tuple[CheckedLink, ...]
    result: Passage  # the last line, carried on to its value

    def _repr_markdown_(self) -> str:
        """Return Markdown for a notebook: a verdict on each link or, with no links, the value."""
        return page(map(link_block, self.links)) if self.links else markdown(self.result)


def describe_mark(mark: Mark, answer: str, variant: Variant) -> MarkedPart:
    """Return a mark as a MarkedPart, with its findings in words. `answer` is what was typed."""
    tuned_runs = [each for each in mark.findings if isinstance(each, found.TunedRun)]
    return MarkedPart(
        part=mark.part,
        kind=variant.exercise.parts[mark.part].kind,
        called=_quantity_name(variant, mark.part),
        answer=answer,
        read_as=Passage(mark.reading),
        verdict=mark.verdict,
        slips=mark.slips,
        feedback=feedback_on(mark, variant),
        changed_lines=tuple(_changed_lines(mark, variant)),
        at=mark.at,
        checklist=tuple(Claim(met, Passage(claim)) for met, claim in mark.checklist),
        lines=tuple(_marked_line(line, mark.part, variant) for line in mark.lines),
        is_only_working=mark.is_only_working,
        plot=goal_plot(tuned_runs) if tuned_runs else None,
        printed=mark.printed,
        blamed=mark.blamed,
    )


def feedback_on(mark: Mark, variant: Variant) -> Passage:
    """Return a mark's findings as sentences, followed by the author's note if it is correct.

    For a proof that has words in it, a last sentence says that words are not marked.
    """
    sentences = [words_for(finding, mark.part, variant) for finding in mark.findings]
    note = variant.exercise.parts[mark.part].note
    if note and mark.verdict == "correct":
        sentences.append(prose(note, variant))
    if mark.words_at:
        sentences.append(("Words are not marked.",))
    return Passage(joined(sentences, " "))


def calculated(calculation: Calculation) -> Calculated:
    """Return a calculation as a result to show, with its value and the verdict on each link."""
    links = tuple(map(_checked_link, calculation.links))
    last, value = calculation.chains[-1], calculation.value
    return Calculated(
        read_as=Passage(joined([(chain,) for chain in calculation.chains], "; ")),
        value=None if value is None else plain(shown_numbers(value, 30)),
        holds=all(link.holds for link in links) if links else None,
        links=links,
        result=Passage([last if value is None else with_value(last, value, 12)]),
    )


def _changed_lines(mark: Mark, variant: Variant) -> Iterator[SlippedLine]:
    """Yield each line of the rule that the likeliest slip changes.

    Yield nothing if the slip is not one of the rule's, or if the part asks for the rule itself.
    """
    namespace = variant.namespace
    named = [each.slips[0] for each in mark.findings if isinstance(each, found.SlipsMade)]
    if not named or mark.part not in namespace.maths_parts or variant.kept(mark.part):
        return
    slip, run = named[0].slip, namespace.focus(variant.answer(mark.part))
    if named[0].detail or run not in namespace.runs:
        return
    rule = namespace.runs[run].rule
    for key, line in rule.slipped(slip).lines.items():
        true = rule.lines.get(key) or rule.lines.get((key[0], None))
        if true and true != line:
            usual = key if key in rule.lines else (key[0], None)
            yield SlippedLine(
                Passage([as_equation(usual, true)]), Passage([as_equation(key, line)])
            )


def _marked_line(line: found.CheckedLine, part: str, variant: Variant) -> MarkedLine:
    """Return a line of a proof or of working with its standing, and the reason in words.

    The reason is given only for a route, a remark, a named quantity or an unread line's trouble.
    Why a line is false is left to the verdict's feedback.
    """
    match line.why:
        case Route():
            why: Prose = (ROUTES[line.why],)
        case found.Trouble(message) if line.standing is found.Standing.UNREAD:
            why = (message,)
        case found.IsQuantity() | found.Remark() if line.standing is not found.Standing.FALSE:
            why = words_for(line.why, part, variant)
        case _:
            why = ()  # why a line is false is the verdict's own feedback
    return MarkedLine(
        Passage([line.chain] if line.chain else []), line.standing.value, Passage(why)
    )


def _quantity_name(variant: Variant, name: str) -> str:
    """Return the words for what a part asks for, such as "the accumulator", or else "".

    They are the part's own `called` or, if its answer is one quantity or the limit of one, the
    library's words for that quantity.
    """
    namespace = variant.namespace
    if called := variant.exercise.parts[name].called:
        return called
    subject = namespace.subject(variant.answer(name)) if name in namespace.maths_parts else None
    if subject and subject.name in namespace.library.symbols:
        return namespace.library.called(subject.name)
    return ""


def _checked_link(link: Link) -> CheckedLink:
    """Return a link of a calculation as text, with whether it holds and, if it does not, why."""
    why = why_false(link, link.failure) if link.failure else ()
    return CheckedLink(Passage([link.chain]), not link.failure, Passage(why))
