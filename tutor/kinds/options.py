"""Lettering, checking and picking options, for the choice, select and match kinds."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import TypeVar

from tutor.course.parts import BasePart, Option, Pair
from tutor.course.valuation import Valuation
from tutor.errors import ContentError, Faults
from tutor.kinds.base import Question
from tutor.marking.reading.options import OptionReader, Wording
from tutor.maths.sampling import seeded
from tutor.maths.tree import Prose
from tutor.teaching.prose import filled_passage, prose

T = TypeVar("T")


def shuffled(items: Sequence[T], question: Question[BasePart], purpose: str = "options") -> list[T]:
    """Return the items in a shuffled order that is fixed for this part, variant and `purpose`.

    Each part has its own order, so that neither a letter nor a pattern is worth learning.
    """
    labels = question.variant.exercise.id, question.name, question.variant.number, purpose
    return [items[at] for at in sorted(range(len(items)), key=lambda at: seeded(*labels, at))]


def lettered(options: Sequence[Option], question: Question[BasePart]) -> dict[str, Option]:
    """Return the options keyed by letter, from "A", with any that are marked `last` at the end.

    They are shuffled, except in variant 0 and where there are only two.
    """
    if question.variant.number and len(options) > 2:
        options = shuffled(options, question)
    return dict(zip(ascii_uppercase, sorted(options, key=lambda each: each.last), strict=False))


def check_count(options: Sequence[Option | Pair], question: Question[BasePart]) -> None:
    """Raise ContentError if there are more options than letters of the alphabet."""
    if len(options) > len(ascii_uppercase):
        raise ContentError("A part can have at most 26 options.", ("parts", question.name, "ask"))


def check_options(
    options: Sequence[Option], question: Question[BasePart], key: str, faults: Faults
) -> None:
    """Check the number of options, and add a fault under `key` for each that cannot be shown."""
    check_count(options, question)
    for place, option in enumerate(options):
        with faults.at("parts", question.name, key, place):
            prose(option.text + option.tempting, question.variant)


def right_letters(
    options: dict[str, Option], question: Question[BasePart], points: list[Valuation] | None = None
) -> list[str]:
    """Return the letters of the options that are marked right or whose `when` holds.

    A `when` must hold at all of `points`, which by default are the variant's own.
    """
    return [
        letter
        for letter, option in options.items()
        if option.right or (option.when and question.variant.holds(option.when, points))
    ]


def items(options: dict[str, Option], question: Question[BasePart]) -> list[tuple[str, Prose]]:
    """Return a (label, text) pair for each option, such as ("A.", text), to list in a Form."""
    return [(f"{letter}.", prose(each.text, question.variant)) for letter, each in options.items()]


def shown(letter: str, options: dict[str, Option], question: Question[BasePart]) -> Prose:
    """Return one option as spans: its letter, a full stop and its text."""
    return (f"{letter}. ", *prose(options[letter].text, question.variant))


def reader(options: dict[str, Option], question: Question[BasePart]) -> OptionReader:
    """Return the reader of answers that pick among these options."""
    variant, exercise = question.variant, question.variant.exercise
    wordings = {
        letter: Wording(each.text, filled_passage(each.text, variant), each.words)
        for letter, each in options.items()
    }
    proper_names = re.findall(r"\b[A-Z]\w*[A-Z]\w*", exercise.question)  # such as AdaGrad
    topic = [exercise.title, exercise.question, *(each.tempting for each in options.values())]
    topic += [text for part in exercise.parts.values() for text in (part.note, *part.hints)]
    return OptionReader(
        wordings,
        filled_passage(question.part.ask, variant),
        " ".join([*proper_names, *exercise.padding]),
        " ".join(topic),
    )
