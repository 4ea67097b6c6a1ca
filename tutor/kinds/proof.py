"""The proof kind: an argument entered a line at a time, which must reach its milestones."""

from collections.abc import Iterator

from tutor.course.parts import ProofPart
from tutor.course.variant import Variant
from tutor.errors import ContentError, Faults
from tutor.kinds.base import Context, Form, Model, Question, WrongAnswer, model_from_lines
from tutor.marking.proofs.marking import mark_proof
from tutor.marking.proofs.testing import steps_of
from tutor.marking.reading.chains import ChainReader
from tutor.marking.reading.lines import is_relation, line_tokens
from tutor.marking.reading.spans import Span, pieces
from tutor.marking.verdict import Mark


def validate(question: Question[ProofPart], faults: Faults) -> None:
    """Add a fault for each milestone that has a form which is not one true relation."""
    variant = question.variant
    for place, milestone in enumerate(question.part.milestones):
        with faults.at("parts", question.name, "milestones", place):
            for form in milestone.forms:
                if len(variant.namespace.chain(form).relations) != 1 or not variant.holds(form):
                    raise ContentError(f'The milestone "{form}" must be one true relation.')


def ask(question: Question[ProofPart]) -> Form:
    """Return the instructions for entering a proof."""
    return Form(("a line at a time; words are welcome, but only the mathematics is marked",))


def mark(question: Question[ProofPart], answer: str, context: Context) -> Mark:
    """Mark the lines of a proof so far, with a standing for each line."""
    return mark_proof(question.variant, question.name, question.part, answer)


def model(question: Question[ProofPart]) -> Model:
    """Return the proof that the author wrote out, with its words kept apart from its formulas."""
    return model_from_lines(question, lambda line: _with_backticks(line, question.variant))


def _with_backticks(line: str, variant: Variant) -> str:
    """Return a line of a proof with each whole relation in backticks: "assume `A_t = 1`".

    A formula is left bare if it has no relation, begins with one, or has a word in it.
    """
    tokens = line_tokens(line)
    vocabulary = ChainReader(variant.namespace.vocabulary, "").vocabulary
    for piece in reversed(pieces(tokens, vocabulary)):
        if isinstance(piece, Span) and any(map(is_relation, piece.tokens[1:-1])):
            start, last = piece.tokens[0].at, max(token.at for token in piece.tokens)
            end = min((token.at for token in tokens if token.at > last), default=len(line))
            formula = line[start:end].rstrip()
            if not any(token.word for token in piece.tokens) and not is_relation(piece.tokens[0]):
                line = f"{line[:start]}`{formula}`{line[start + len(formula) :]}"
    return line


def wrong_answers(question: Question[ProofPart]) -> Iterator[WrongAnswer]:
    """Yield two non-proofs: the goal alone, and the earlier milestones merely stated before it.

    The second is left out if there are none. A milestone that relates different steps is not used,
    since it unrolls the rule, which is a real argument.
    """
    namespace = question.variant.namespace
    *earlier, goal = (milestone.forms[0] for milestone in question.part.milestones)
    yield WrongAnswer(goal)
    steps = {form: steps_of(namespace.chain(form).sides, namespace.quantities) for form in earlier}
    results = [form for form in earlier if len(steps[form].offsets) == 1]
    if results:
        yield WrongAnswer("\n".join([*results, goal]))
