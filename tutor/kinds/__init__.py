"""Asking, marking and checking a part of any kind.

Each kind of part (number, choice, proof and so on) has a module of that name here, with the
functions of `base.Kind`. The rest of the tutor calls the functions below, which take a variant and
the name of one of its parts, and pass the work to the right module.
"""

from collections.abc import Mapping
from importlib import import_module
from typing import cast

from tutor.course import parts
from tutor.course.variant import Variant
from tutor.errors import Faults, NotationError, at
from tutor.kinds.base import Context, Kind, Model, Question, Submission, WrongAnswer
from tutor.marking.verdict import Mark, unreadable
from tutor.maths.display import shown_numbers
from tutor.maths.environment import Budget
from tutor.maths.numbers import SHOWN_DIGITS
from tutor.maths.printer import plain
from tutor.maths.tokens import check_length
from tutor.maths.tree import Name, Node
from tutor.teaching.passage import Passage
from tutor.teaching.prose import filled_passage
from tutor.teaching.question import AskedPart, figure_of


def kind_of(part: parts.Part) -> Kind:
    """Return the module of this package that handles the part, which is named for its kind."""
    # Only the kind in use is loaded: marking code or a tuned run needs much that a number does not.
    return cast(Kind, import_module(f"{__name__}.{part.kind}"))


def validate(variant: Variant, name: str, faults: Faults) -> None:
    """Check a part for its author's mistakes, adding them to `faults` or raising ContentError."""
    kind, question = _look_up(variant, name)
    kind.validate(question, faults)


def ask(variant: Variant, name: str) -> AskedPart:
    """Return a part as it is shown: its question, how to answer, and any options or figure."""
    kind, question = _look_up(variant, name)
    with at("parts", name, "ask"):
        form = kind.ask(question)
        items = tuple(Passage((f"{bullet} ", *text)) for bullet, text in form.items)
        asked = filled_passage(question.part.ask, variant)
    with at("parts", name, "figure"):
        figure = form.figure or figure_of(question.part.figure, variant)
    how = Passage(form.how)
    return AskedPart(name, question.part.kind, asked, how, form.before_items, items, figure)


def mark(
    variant: Variant,
    name: str,
    answer: Submission,
    earlier: Mapping[str, Node] | None = None,
    budget: Budget | None = None,
    needs_numbers: bool = False,
    is_a_test: bool = False,
    names: Mapping[Name, Node] | None = None,
) -> Mark:
    """Mark an answer to a part. One that cannot be read gets the verdict "unreadable".

    `earlier` holds the learner's wrong values for other parts, to follow through from, and `names`
    what their working has defined so far. With `needs_numbers`, a formula in the givens does not
    count as a number. With `is_a_test`, a line's label alone says whether it is an attempt.
    """
    kind, question = _look_up(variant, name)
    try:
        if isinstance(answer, str):
            check_length(answer)
        return kind.mark(
            question,
            answer,
            Context(earlier or {}, budget or Budget(), needs_numbers, is_a_test, names or {}),
        )
    except NotationError as error:
        return unreadable(name, error)


def model(variant: Variant, name: str) -> Model:
    """Return a right answer to a part, both as it would be handed in and as lines to read."""
    kind, question = _look_up(variant, name)
    return kind.model(question)


def model_lines(variant: Variant, name: str) -> tuple[Passage, ...]:
    """Return a right answer to a part as lines of text to show."""
    return tuple(map(Passage, model(variant, name).lines))


def key_answer(variant: Variant, name: str) -> str:
    """Return a right answer for a teacher's key, short and as typed, or "" for a program.

    A number or a vector of numbers is rounded to SHOWN_DIGITS, or to 15 if it must be exact.
    """
    if name in variant.number_parts and variant.exercise.parts[name].kind != "range":
        is_exact = variant.number_parts[name].precision == "exact"
        return plain(shown_numbers(variant.value(name), 15 if is_exact else SHOWN_DIGITS))
    answer = model(variant, name).answer
    return answer if isinstance(answer, str) else ""


def wrong_answers(variant: Variant, name: str) -> list[WrongAnswer]:
    """Return the wrong answers that a part foresees, none of which may be marked correct."""
    kind, question = _look_up(variant, name)
    return list(kind.wrong_answers(question))


def _look_up(variant: Variant, name: str) -> tuple[Kind, Question[parts.Part]]:
    """Return the module that handles the named part, and the Question to pass to it."""
    part = variant.exercise.parts[name]
    return kind_of(part), Question(variant, name, part)
