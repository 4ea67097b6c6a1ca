"""The choice kind: one option among several, given by its letter or its words."""

from collections.abc import Iterator
from contextlib import suppress

from tutor.course.parts import ChoicePart, Option
from tutor.course.valuation import Valuation
from tutor.errors import ContentError, Faults, NotationError
from tutor.kinds import options
from tutor.kinds.base import Context, Form, Model, Question, WrongAnswer
from tutor.marking.findings import AuthorSays, FollowsFrom
from tutor.marking.verdict import Mark
from tutor.marking.wrong_answer import with_earlier_mistakes
from tutor.teaching.prose import filled_passage


def validate(question: Question[ChoicePart], faults: Faults) -> None:
    """Check that there are at most 26 options, and that the text of each can be shown."""
    options.check_options(question.part.options, question, "options", faults)


def ask(question: Question[ChoicePart]) -> Form:
    """Return the instructions for a choice, with its lettered options."""
    return Form(("a letter, or the option's words",), options.items(_lettered(question), question))


def mark(question: Question[ChoicePart], answer: str, context: Context) -> Mark:
    """Mark the chosen option, which "follows" if it is right for an earlier wrong value.

    An option that reads the same as the right one, with its numbers filled in, is also correct.
    """
    variant, name, lettered = question.variant, question.name, _lettered(question)
    letter = options.reader(lettered, question).one(answer)
    reading = options.shown(letter, lettered, question)
    # A wrong option may come to read just as the right one does.
    if filled_passage(lettered[letter].text, variant) == filled_passage(
        lettered[_right_letter(question)].text, variant
    ):
        return Mark(name, "correct", reading)
    for sources, points in with_earlier_mistakes(variant, name, context.earlier, variant.points()):
        with suppress(ContentError, NotationError):
            if letter == _right_letter(question, points):
                return Mark(name, "follows", reading, (FollowsFrom(sources),))
    return Mark(name, "incorrect", reading, (AuthorSays(lettered[letter].tempting),))


def model(question: Question[ChoicePart]) -> Model:
    """Return the right option: its letter to type, and its letter and text to read."""
    letter = _right_letter(question)
    return Model(letter, [options.shown(letter, _lettered(question), question)])


def wrong_answers(question: Question[ChoicePart]) -> Iterator[WrongAnswer]:
    """Yield the letter of every option but the right one."""
    right = _right_letter(question)
    return (WrongAnswer(letter) for letter in _lettered(question) if letter != right)


def _right_letter(question: Question[ChoicePart], points: list[Valuation] | None = None) -> str:
    """Return the letter of the right option. Raise ContentError unless there is exactly one.

    The options' conditions are tested at `points`, or by default with the variant's own numbers.
    """
    right = options.right_letters(_lettered(question), question, points)
    if len(right) != 1:
        raise ContentError(
            f'The choice "{question.name}" has {len(right) or "no"} right options. '
            'Exactly one must have "right: true" or a "when" that holds.',
            ("parts", question.name, "options"),
        )
    return right[0]


def _lettered(question: Question[ChoicePart]) -> dict[str, Option]:
    """Return the part's options by letter, in this variant's order."""
    return options.lettered(question.part.options, question)
