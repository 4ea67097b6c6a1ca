"""The match kind: numbered items or curves, each to be matched with a lettered option.

A part with no items and no curves asks for its options to be put in order.
"""

from collections.abc import Iterator
from itertools import combinations
from string import ascii_uppercase

from msgspec.structs import replace

from tutor.course.parts import MatchPart, Pair
from tutor.errors import ContentError, Faults
from tutor.kinds import options
from tutor.kinds.base import Context, Form, Model, Question, WrongAnswer
from tutor.marking.findings import AuthorSays, RightInPart
from tutor.marking.reading.matches import MatchReader
from tutor.marking.verdict import Mark
from tutor.maths.tree import Prose
from tutor.teaching.prose import filled_passage, prose
from tutor.teaching.question import Drawing, drawing


def validate(question: Question[MatchPart], faults: Faults) -> None:
    """Check that every pair can be shown, and that there are two or more distinct items."""
    options.check_count(question.part.match, question)
    for place, pair in enumerate(question.part.match):
        with faults.at("parts", question.name, "match", place):
            prose(pair.item + pair.text + pair.clue, question.variant)
    items = [
        filled_passage(pair.item, question.variant) for pair in question.part.match if pair.item
    ]
    if len(_numbered(question)) < 2 or len(set(items)) < len(items):
        raise ContentError("A match needs two items or more, which all read differently.")


def ask(question: Question[MatchPart]) -> Form:
    """Return the instructions for a match, with its items, its options and any numbered curves.

    If the part has no items and no curves, they ask for the letters in order.
    """
    variant, numbered = question.variant, _numbered(question)
    items = [
        (f"{n}.", prose(pair.item, variant)) for n, pair in enumerate(numbered, 1) if pair.item
    ]
    items += [
        (f"{letter}.", prose(pair.text, variant)) for letter, pair in _lettered(question).items()
    ]
    if not any(pair.item or pair.curve for pair in numbered):
        return Form(("the letters, in that order",), items)
    blanks = " ".join(f"{number}…" for number in range(1, len(numbered) + 1))
    return Form((f"a letter for each number: {blanks}",), items, figure=_numbered_figure(question))


def mark(question: Question[MatchPart], answer: str, context: Context) -> Mark:
    """Mark a match. If it is wrong, the mark says which numbers are, and gives at most one clue.

    Options that read the same, with their numbers filled in, may stand for each other.
    """
    variant, lettered, numbered = question.variant, _lettered(question), _numbered(question)
    letters = MatchReader(
        [filled_passage(pair.item, variant) for pair in numbered],
        {letter: filled_passage(pair.text, variant) for letter, pair in lettered.items()},
        "" if any(pair.item or pair.curve for pair in numbered) else question.part.ask,
    ).read(answer, _right_letters(question))
    reading = (_typed(letters),)
    wrong = {
        number: pair
        for number, (pair, letter) in enumerate(zip(numbered, letters, strict=True), 1)
        if filled_passage(lettered[letter].text, variant) != filled_passage(pair.text, variant)
    }
    if not wrong:
        return Mark(question.name, "correct", reading)
    clues = [
        AuthorSays(f"For {number}: {pair.clue}") for number, pair in wrong.items() if pair.clue
    ]
    score = RightInPart(tuple(wrong), len(numbered))
    return Mark(question.name, "incorrect", reading, (score, *clues[:1]))


def model(question: Question[MatchPart]) -> Model:
    """Return the right matching: typed as in "1B 2C 3A", and with a line to read for each pair."""
    letters = _right_letters(question)
    lines: list[Prose] = []
    for number, (pair, letter) in enumerate(zip(_numbered(question), letters, strict=True), 1):
        text = f"{pair.item} – {pair.text}" if pair.item else pair.text
        lines.append((f"{number}{letter}: ", *prose(text, question.variant)))
    return Model(_typed(letters), lines)


def wrong_answers(question: Question[MatchPart]) -> Iterator[WrongAnswer]:
    """Yield the right matching with two of its letters swapped, for every such pair."""
    right = _right_letters(question)
    for first, second in combinations(right, 2):
        yield WrongAnswer(
            _typed([{first: second, second: first}.get(each, each) for each in right])
        )


def _numbered(question: Question[MatchPart]) -> list[Pair]:
    """Return the pairs that need a letter, in the order in which they are numbered from 1.

    An option with no item or curve is a spare and is left out, unless all are so and the part asks
    for an order. Curves are shuffled.
    """
    pairs = [pair for pair in question.part.match if pair.item or pair.curve]
    if any(pair.curve for pair in pairs):
        return options.shuffled(pairs, question, "curves")
    return pairs or list(question.part.match)


def _lettered(question: Question[MatchPart]) -> dict[str, Pair]:
    """Return all of the part's pairs, shuffled and keyed by the letter of their option."""
    return dict(zip(ascii_uppercase, options.shuffled(question.part.match, question), strict=False))


def _right_letters(question: Question[MatchPart]) -> list[str]:
    """Return the right letter for each numbered item, in order."""
    letters = {id(pair): letter for letter, pair in _lettered(question).items()}
    return [letters[id(pair)] for pair in _numbered(question)]


def _typed(letters: list[str]) -> str:
    """Return a letter for each number as a learner would type them, such as "1B 2C 3A"."""
    return " ".join(f"{number}{letter}" for number, letter in enumerate(letters, 1))


def _numbered_figure(question: Question[MatchPart]) -> Drawing | None:
    """Return the part's figure with numbers for its curves' labels; None if no pair has a curve.

    Raise ContentError if a pair names a curve that the figure does not have.
    """
    pairs = enumerate(_numbered(question), 1)
    numbers = {pair.curve: str(number) for number, pair in pairs if pair.curve}
    if not numbers:
        return None
    labelled, plots = drawing(question.part.figure, question.variant), []
    for plot in labelled.plots:
        curves = [replace(each, label=numbers.get(each.label, each.label)) for each in plot.curves]
        plots.append(replace(plot, curves=sorted(curves, key=lambda curve: curve.label)))
    if missing := numbers.keys() - {each.label for plot in labelled.plots for each in plot.curves}:
        raise ContentError(f'The figure has no curve "{min(missing)}".')
    return Drawing(labelled.title, plots)
