"""What proofs and designed rules share: a model that the author writes out."""

from tutor.course.errors import ContentError
from tutor.course.parts import ProofPart, RulePart
from tutor.kinds.base import Model, Question
from tutor.teaching.prose import prose


def model_from_lines(question: Question[ProofPart | RulePart]) -> Model:
    lines = question.part.model
    if not lines:
        message = 'This part needs a "model": the lines of one right answer.'
        raise ContentError(message, ("parts", question.name))
    return Model("; ".join(lines), [prose(f"`{line}`", question.variant) for line in lines])
