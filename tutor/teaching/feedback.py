"""A mark as a result, in words.

What `calc` found, in words.
"""

from typing import TYPE_CHECKING

from msgspec import Struct

from tutor.course.variant import Variant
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
from tutor.teaching.wording import ROUTES, why_false, words_for

if TYPE_CHECKING:
    from tutor.lab.plots import Plot


class MarkedLine(Struct, frozen=True):
    """A line of a proof, or as much of one as has the same standing."""

    read_as: Passage
    standing: str
    why: Passage


class Claim(Struct, frozen=True):
    met: bool
    claim: Passage


class MarkedPart(Struct, frozen=True):
    part: str
    kind: str
    called: str
    answer: str
    read_as: Passage
    verdict: Verdict
    slips: tuple[str, ...]
    feedback: Passage
    at: int | None  # the place in `answer` that could not be read
    checklist: tuple[Claim, ...]
    lines: tuple[MarkedLine, ...]
    plot: "Plot | None"  # of a tuned run
    printed: str  # by a program


def feedback_on(mark: Mark, variant: Variant) -> Passage:
    sentences = [words_for(finding, mark.part, variant) for finding in mark.findings]
    note = variant.exercise.parts[mark.part].note
    if note and mark.verdict == "correct":
        sentences.append(prose(note, variant))
    if mark.words_at:
        sentences.append(("Words are not marked.",))
    return Passage(joined(sentences, " "))


def worded(mark: Mark, answer: str, variant: Variant) -> MarkedPart:
    return MarkedPart(
        part=mark.part,
        kind=variant.exercise.parts[mark.part].kind,
        called=_called(variant, mark.part),
        answer=answer,
        read_as=Passage(mark.reading),
        verdict=mark.verdict,
        slips=mark.slips,
        feedback=feedback_on(mark, variant),
        at=mark.at,
        checklist=tuple(Claim(met, Passage(claim)) for met, claim in mark.checklist),
        lines=tuple(map(_line, mark.lines)),
        plot=_plot([each for each in mark.findings if isinstance(each, found.TunedRun)]),
        printed=mark.printed,
    )


def _plot(runs: list[found.TunedRun]) -> "Plot | None":
    if not runs:
        return None
    from tutor.teaching.wording import goal_plot

    return goal_plot(runs)


def _line(line: found.ProofLine) -> MarkedLine:
    match line.why:
        case Route():
            why: Prose = (ROUTES[line.why],)
        case found.Trouble(message) if line.standing is found.Standing.UNREAD:
            why = (message,)
        case _:
            why = ()  # why a line is false is the verdict's own feedback
    return MarkedLine(
        Passage([line.chain] if line.chain else []), line.standing.value, Passage(why)
    )


def _called(variant: Variant, name: str) -> str:
    """What a part is the value of, in words."""
    namespace = variant.namespace
    if called := variant.exercise.parts[name].called:
        return called
    subject = namespace.subject(variant.answer(name)) if name in namespace.maths_parts else None
    if subject and subject.name in namespace.library.symbols:
        return namespace.library.called(subject.name)
    return ""


class CheckedLink(Struct, frozen=True):
    link: Passage
    holds: bool
    why: Passage


class Calculated(Struct, frozen=True):
    read_as: Passage
    value: str | None
    holds: bool | None  # None if there are no links
    links: tuple[CheckedLink, ...]
    result: Passage  # the last line, carried on to its value

    def _repr_markdown_(self) -> str:
        return page(map(link_block, self.links)) if self.links else markdown(self.result)


def calculated(calculation: Calculation) -> Calculated:
    links = tuple(map(_checked, calculation.links))
    last, value = calculation.chains[-1], calculation.value
    return Calculated(
        read_as=Passage(joined([(chain,) for chain in calculation.chains], "; ")),
        value=None if value is None else plain(shown_numbers(value, 30)),
        holds=all(link.holds for link in links) if links else None,
        links=links,
        result=Passage([last if value is None else with_value(last, value, 12)]),
    )


def _checked(link: Link) -> CheckedLink:
    why = why_false(link, link.failure) if link.failure else ()
    return CheckedLink(Passage([link.chain]), not link.failure, Passage(why))
