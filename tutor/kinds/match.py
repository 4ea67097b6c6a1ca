"""Numbered items, or the curves of a figure, each matched with a lettered option; or an order."""

from collections.abc import Iterator
from itertools import combinations
from string import ascii_uppercase

from msgspec.structs import replace

from tutor.course.parts import MatchPart, Pair
from tutor.errors import ContentError, Faults
from tutor.kinds import options
from tutor.kinds.base import Context, Form, Model, Question, WrongAnswer
from tutor.marking.findings import AuthorSays, RightInPart
from tutor.marking.reading.selections import matched
from tutor.marking.verdict import Mark
from tutor.maths.tree import Prose
from tutor.teaching.prose import prose, said
from tutor.teaching.question import Drawing, drawing


def validate(question: Question[MatchPart], faults: Faults) -> None:
    options.check_count(question.part.match, question)
    for place, pair in enumerate(question.part.match):
        with faults.at("parts", question.name, "match", place):
            prose(pair.item + pair.text + pair.clue, question.variant)
    items = [said(pair.item, question.variant) for pair in question.part.match if pair.item]
    if len(_numbered(question)) < 2 or len(set(items)) < len(items):
        raise ContentError("A match needs two items or more, which all read differently.")


def ask(question: Question[MatchPart]) -> Form:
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
    return Form((f"a letter for each number: {blanks}",), items, figure=_figure(question))


def mark(question: Question[MatchPart], answer: str, context: Context) -> Mark:
    variant, lettered, numbered = question.variant, _lettered(question), _numbered(question)
    letters = matched(answer, len(numbered), list(lettered))
    reading = (_typed(letters),)
    wrong = {
        number: pair
        for number, (pair, letter) in enumerate(zip(numbered, letters, strict=True), 1)
        if said(lettered[letter].text, variant) != said(pair.text, variant)
    }
    if not wrong:
        return Mark(question.name, "correct", reading)
    clues = [
        AuthorSays(f"For {number}: {pair.clue}") for number, pair in wrong.items() if pair.clue
    ]
    score = RightInPart(tuple(wrong), len(numbered))
    return Mark(question.name, "incorrect", reading, (score, *clues[:1]))


def model(question: Question[MatchPart]) -> Model:
    letters = _right(question)
    lines: list[Prose] = []
    for number, (pair, letter) in enumerate(zip(_numbered(question), letters, strict=True), 1):
        text = f"{pair.item} – {pair.text}" if pair.item else pair.text
        lines.append((f"{number}{letter}: ", *prose(text, question.variant)))
    return Model(_typed(letters), lines)


def wrong_answers(question: Question[MatchPart]) -> Iterator[WrongAnswer]:
    """Any two in each other's places."""
    right = _right(question)
    for first, second in combinations(right, 2):
        yield WrongAnswer(
            _typed([{first: second, second: first}.get(each, each) for each in right])
        )


def _numbered(question: Question[MatchPart]) -> list[Pair]:
    """An option without an item is a spare, unless none has one, and they are in order."""
    pairs = [pair for pair in question.part.match if pair.item or pair.curve]
    if any(pair.curve for pair in pairs):
        return options.shuffled(pairs, question, "curves")
    return pairs or list(question.part.match)


def _lettered(question: Question[MatchPart]) -> dict[str, Pair]:
    return dict(zip(ascii_uppercase, options.shuffled(question.part.match, question), strict=False))


def _right(question: Question[MatchPart]) -> list[str]:
    letters = {id(pair): letter for letter, pair in _lettered(question).items()}
    return [letters[id(pair)] for pair in _numbered(question)]


def _typed(letters: list[str]) -> str:
    return " ".join(f"{number}{letter}" for number, letter in enumerate(letters, 1))


def _figure(question: Question[MatchPart]) -> Drawing | None:
    """With numbers in place of the labels that would give the curves away."""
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
