"""The select kind: all of the options that apply, which may be none."""

from collections.abc import Iterator
from contextlib import suppress

from tutor.course.parts import Option, SelectPart
from tutor.errors import ContentError, Faults, NotationError
from tutor.kinds import options
from tutor.kinds.base import Context, Form, Model, Question, WrongAnswer
from tutor.marking.findings import AuthorSays, FollowsFrom, Remark
from tutor.marking.reading.selections import selected
from tutor.marking.verdict import Mark
from tutor.marking.wrong_answer import with_earlier_mistakes
from tutor.teaching.prose import filled_passage


def validate(question: Question[SelectPart], faults: Faults) -> None:
    """Check that every option can be shown, and that no two read the same."""
    options.check_options(question.part.select, question, "select", faults)
    texts = [filled_passage(option.text, question.variant) for option in question.part.select]
    if len(set(texts)) < len(texts):
        raise ContentError("Two options read the same. Reword one.", ("parts", question.name))


def ask(question: Question[SelectPart]) -> Form:
    """Return the instructions for selecting, with the lettered options."""
    return Form(("the letters of all that apply",), options.items(_lettered(question), question))


def mark(question: Question[SelectPart], answer: str, context: Context) -> Mark:
    """Mark the chosen options, which "follow" if they are right for an earlier wrong value.

    If they are incorrect, the mark names the first that does not apply, or else says that more do.
    """
    variant, name, lettered = question.variant, question.name, _lettered(question)
    right = options.right_letters(lettered, question)
    letters = selected(answer, options.reader(lettered, question), right)
    reading = (_typed(letters),)
    if letters == right:
        return Mark(name, "correct", reading)
    for sources, points in with_earlier_mistakes(variant, name, context.earlier, variant.points()):
        with suppress(NotationError):
            if letters == options.right_letters(lettered, question, points):
                return Mark(name, "follows", reading, (FollowsFrom(sources),))
    # One wrong option at a time, so that the rest are still the learner's to decide.
    for letter in letters:
        if letter not in right:
            words = AuthorSays(f"{letter} does not apply. {lettered[letter].tempting}".strip())
            return Mark(name, "incorrect", reading, (words,))
    return Mark(name, "incorrect", reading, (Remark.MORE_APPLY,))


def model(question: Question[SelectPart]) -> Model:
    """Return the options that apply: their letters to type, and a line to read for each."""
    lettered = _lettered(question)
    right = options.right_letters(lettered, question)
    lines = [options.shown(letter, lettered, question) for letter in right]
    return Model(_typed(right), lines or [("None of them.",)])


def wrong_answers(question: Question[SelectPart]) -> Iterator[WrongAnswer]:
    """Yield the right selection with one letter added or removed, for each letter."""
    lettered = _lettered(question)
    right = set(options.right_letters(lettered, question))
    return (WrongAnswer(_typed(sorted(right ^ {letter}))) for letter in lettered)


def _typed(letters: list[str]) -> str:
    """Return letters as a learner would type them, such as "A, C", or "none" if there are none."""
    return ", ".join(letters) or "none"


def _lettered(question: Question[SelectPart]) -> dict[str, Option]:
    """Return the part's options by letter, in this variant's order."""
    return options.lettered(question.part.select, question)
