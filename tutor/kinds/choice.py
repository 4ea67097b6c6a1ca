"""One option among several, given by its letter or its words."""

from collections.abc import Iterator
from contextlib import suppress
from string import ascii_uppercase

from tutor.course.errors import ContentError, Faults
from tutor.course.parts import ChoicePart, Option
from tutor.grading.findings import AuthorSays, FollowsFrom
from tutor.grading.follow_through import carried
from tutor.grading.verdict import Mark
from tutor.kinds.base import Context, Form, Model, Question, WrongAnswer
from tutor.notation.errors import NotationError
from tutor.notation.sampling import seeded
from tutor.notation.tree import Prose
from tutor.reading.options import Wording, picked_option, proper_names
from tutor.runs.valuation import Valuation
from tutor.teaching.prose import prose, said


def validate(question: Question[ChoicePart], faults: Faults) -> None:
    if len(question.part.options) > len(ascii_uppercase):
        raise ContentError("A choice can have at most 26 options.", ("parts", question.name, "ask"))
    for place, option in enumerate(question.part.options):
        with faults.at("parts", question.name, "options", place):
            prose(option.text + option.tempting, question.variant)


def twins(question: Question[ChoicePart]) -> list[str]:
    """The letters of the options that read just as the right one does."""
    shown = {letter: said(o.text, question.variant) for letter, o in _lettered(question).items()}
    right = right_letter(question)
    return [letter for letter, text in shown.items() if text == shown[right] and letter != right]


def ask(question: Question[ChoicePart]) -> Form:
    options = _lettered(question).items()
    items = [(f"{letter}.", prose(option.text, question.variant)) for letter, option in options]
    return Form(("a letter, or the option's words",), items)


def mark(question: Question[ChoicePart], answer: str, context: Context) -> Mark:
    variant, name = question.variant, question.name
    letter = _picked(question, answer)
    reading = _shown(question, letter)
    if letter == right_letter(question) or letter in twins(question):
        return Mark(name, "correct", reading)
    for sources, points in carried(variant, name, context.earlier, variant.points()):
        with suppress(ContentError, NotationError):
            if letter == right_letter(question, points):
                return Mark(name, "follows", reading, (FollowsFrom(sources),))
    return Mark(name, "incorrect", reading, (AuthorSays(_lettered(question)[letter].tempting),))


def model(question: Question[ChoicePart]) -> Model:
    letter = right_letter(question)
    return Model(letter, [_shown(question, letter)])


def wrong_answers(question: Question[ChoicePart]) -> Iterator[WrongAnswer]:
    right = right_letter(question)
    return (WrongAnswer(letter) for letter in _lettered(question) if letter != right)


def right_letter(question: Question[ChoicePart], points: list[Valuation] | None = None) -> str:
    right = [
        letter
        for letter, option in _lettered(question).items()
        if option.right or (option.when and question.variant.holds(option.when, points))
    ]
    if len(right) != 1:
        raise ContentError(
            f'The choice "{question.name}" has {len(right) or "no"} right options. '
            'Exactly one must have "right: true" or a "when" that holds.',
            ("parts", question.name, "options"),
        )
    return right[0]


def _lettered(question: Question[ChoicePart]) -> dict[str, Option]:
    """Fresh variants shuffle the options, so that a letter is not worth remembering."""
    options, number = question.part.options, question.variant.number
    places = list(range(len(options)))
    if number and len(options) > 2:
        places.sort(key=lambda place: seeded(number, place))
    return {letter: options[place] for letter, place in zip(ascii_uppercase, places, strict=False)}


def _shown(question: Question[ChoicePart], letter: str) -> Prose:
    return (f"{letter}. ", *prose(_lettered(question)[letter].text, question.variant))


def _picked(question: Question[ChoicePart], text: str) -> str:
    variant, exercise = question.variant, question.variant.exercise
    wordings = [
        Wording(option.text, said(option.text, variant), option.words)
        for option in _lettered(question).values()
    ]
    around = [said(question.part.ask, variant), *proper_names(exercise.question), *exercise.padding]
    return ascii_uppercase[picked_option(text, wordings, " ".join(around))]
