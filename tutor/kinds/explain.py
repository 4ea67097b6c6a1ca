"""The explain kind: a sentence or two, which learners mark themselves against the key points."""

from collections.abc import Iterator

from tutor.course.parts import ExplainPart
from tutor.errors import ContentError, Faults, NotationError
from tutor.kinds.base import Context, Form, Model, Question, WrongAnswer
from tutor.marking.findings import Remark
from tutor.marking.verdict import Mark
from tutor.maths.tree import Prose
from tutor.teaching.prose import filled_passage, prose

FEWEST_WORDS = 3
MOST_POINTS = 9  # so that each is ticked with one digit


def validate(question: Question[ExplainPart], faults: Faults) -> None:
    """Check that there are at most nine key points, and that each can be shown."""
    if len(question.part.key_points) > MOST_POINTS:
        raise ContentError(f"List at most {MOST_POINTS} key points.")
    for place, point in enumerate(question.part.key_points):
        with faults.at("parts", question.name, "key_points", place):
            prose(point, question.variant)


def ask(question: Question[ExplainPart]) -> Form:
    """Return the instructions for a written explanation."""
    return Form(("a sentence or two, which you then mark yourself",))


def mark(question: Question[ExplainPart], answer: str, context: Context) -> Mark:
    """Return a "self-marked" mark whose checklist is the key points, none of them ticked.

    Raise NotationError if the answer has fewer than three words.
    """
    if len(answer.split()) < FEWEST_WORDS:
        raise NotationError("Put it in a sentence or two. Then you will see the key points.")
    points = tuple((False, point) for point in _key_points(question))
    return Mark(question.name, "self-marked", (), (Remark.MARK_IT_YOURSELF,), checklist=points)


def model(question: Question[ExplainPart]) -> Model:
    """Return the key points as a right answer: joined into one text, and as a bulleted list."""
    whole = " ".join(filled_passage(point, question.variant) for point in question.part.key_points)
    return Model(whole, [("• ", *point) for point in _key_points(question)])


def wrong_answers(question: Question[ExplainPart]) -> Iterator[WrongAnswer]:
    """Yield nothing, since the tutor does not mark words."""
    return iter(())


def _key_points(question: Question[ExplainPart]) -> list[Prose]:
    """Return the part's key points as spans, with their numbers filled in."""
    return [prose(point, question.variant) for point in question.part.key_points]
