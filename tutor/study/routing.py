"""Which part each answer of one `tutor check` is for."""

import re
from collections.abc import Sequence

from tutor.course.parts import (
    ChoicePart,
    CodePart,
    ExplainPart,
    FormulaPart,
    MatchPart,
    NumberPart,
    ProofPart,
    RangePart,
    SelectPart,
    TuningPart,
    VectorPart,
)
from tutor.course.variant import Variant
from tutor.errors import NotationError, TutorError, suggestion
from tutor.kinds import mark
from tutor.marking.answers import MathsMarking
from tutor.marking.chains import named_parts
from tutor.marking.reading.labels import leading_label
from tutor.marking.reading.letters import leading_letter
from tutor.marking.reading.statements import has_several_statements, split_answers
from tutor.marking.reading.working import read_working
from tutor.marking.target import Target
from tutor.marking.verdict import Mark, unreadable
from tutor.maths.environment import Budget
from tutor.maths.tree import Node

ARE_VALUES = (NumberPart, FormulaPart, VectorPart)
HAVE_SPACES = (TuningPart, VectorPart, SelectPart, MatchPart, ExplainPart)


class TooManyAnswers(NotationError):
    pass


def part_named(variant: Variant, name: str) -> str:
    parts = variant.exercise.parts
    if found := _part(variant, name):
        return found
    raise TutorError(
        f'{variant.exercise.id} has no part "{name}".{suggestion(name, parts)} '
        f"Its parts are {', '.join(parts)}."
    )


def coding_part(variant: Variant) -> tuple[str, CodePart]:
    for name, part in variant.exercise.parts.items():
        if isinstance(part, CodePart):
            return name, part
    exercise = variant.exercise.id
    raise TutorError(f"{exercise} is not a coding exercise. `tutor show` gives its parts.")


def mark_all(variant: Variant, texts: Sequence[str], part: str | None) -> list[tuple[str, Mark]]:
    """Each answer's text and mark, in the order of the parts."""
    parts = list(variant.exercise.parts)
    only = variant.exercise.parts[part or parts[0]] if part or not parts[1:] else None
    if isinstance(only, HAVE_SPACES):
        texts = [" ".join(texts)]  # as they were typed without quotes
    if not part:
        texts = [piece for text in texts for piece in _pieces(variant, text)]
    named = {_part(variant, leading_label(text)[0]) for text in texts}
    parts = [name for name in parts if name in variant.marked_parts or name in named] or parts
    if len(texts) > (1 if part else len(parts)):
        wanted = f'the part "{part}" takes one' if part else f"there are {len(parts)} parts"
        raise TooManyAnswers(f"That is {len(texts)} answers, and {wanted}.")
    if len(texts) == 1:
        fitting, text = _fitting(variant, texts[0], part)
        return [(text, _mark_lone(variant, text, fitting))]
    return _mark_in_order(variant, _assigned(variant, texts))


def _mark_in_order(variant: Variant, texts: dict[str, str]) -> list[tuple[str, Mark]]:
    marked = []
    earlier: dict[str, Node] = {}
    for name in variant.exercise.parts:
        if name in texts:
            result = mark(variant, name, texts[name], earlier)
            marked.append((texts[name], result))
            if result.value:
                earlier[name] = result.value
    return marked


def _part(variant: Variant, name: str) -> str | None:
    parts = variant.exercise.parts
    return name if name in parts else {part.casefold(): part for part in parts}.get(name.casefold())


def _pieces(variant: Variant, text: str) -> list[str]:
    """A comma and a space separate answers, but not the lines of a proof or a sentence."""
    (likeliest, *_), rest = _fitting(variant, text, None)
    if likeliest not in variant.namespace.maths_parts:
        return [text]
    takes_several = isinstance(variant.exercise.parts[likeliest], VectorPart | RangePart)
    if takes_several and mark(variant, likeliest, rest).verdict != "unreadable":
        return [text]
    lines = [line for line in re.split("[;\n]", text) if line.strip()]
    if 1 < len(lines) <= len(variant.exercise.parts):  # as in "E = 10.9; rate = 0.0303"
        named = [tuple(_labelled(variant, line)) for line in lines]
        if all(named) and len(set(named)) == len(named):
            return lines
    try:
        return split_answers(text, variant.namespace.vocabulary)
    except NotationError:
        return [text]


def _fitting(variant: Variant, text: str, asked: str | None) -> tuple[list[str], str]:
    """The parts that an answer may be for, likeliest first, and its text less any part name."""
    label, rest = leading_label(text)
    named = _part(variant, label)
    # A number or a formula reads its own label, which may be mathematics too.
    reads_labels = named and isinstance(variant.exercise.parts[named], ARE_VALUES)
    if named and not reads_labels and asked in (None, named):
        return [named], rest
    if asked:
        return [asked], text
    # Words are taken for an explanation only where they are said to be one.
    unnamed = variant.marked_parts or list(variant.exercise.parts)
    order = sorted(unnamed, key=lambda name: name != variant.main)
    labelled = _labelled(variant, text)
    return [name for name in order if name in labelled] or order, text


def _labelled(variant: Variant, text: str) -> list[str]:
    parts = variant.exercise.parts
    proofs = [name for name, part in parts.items() if isinstance(part, ProofPart)]
    try:
        lines = read_working(text, variant.namespace.vocabulary)
    except NotationError:
        label, _ = leading_label(text)
        if proofs and has_several_statements(text):
            return proofs
        return [label] if label in parts else []
    return proofs if proofs and len(lines) > 1 else named_parts(lines[-1], variant)


def _assigned(variant: Variant, texts: Sequence[str]) -> dict[str, str]:
    """Answers that name one part take it. The rest fill the open parts in order."""
    order = list(variant.exercise.parts)
    fittings = [_fitting(variant, text, None) for text in texts]
    assigned: dict[str, str] = {}
    for fitting, text in sorted(fittings, key=lambda each: len(each[0]) > 1):
        name = next((name for name in order if name in fitting and name not in assigned), None)
        if name is None:
            raise TooManyAnswers(f'Two answers are for the part "{fitting[0]}".')
        assigned[name] = text
    return assigned


def _mark_lone(variant: Variant, text: str, fitting: list[str]) -> Mark:
    """For the first part, unless it is right for another or only another's slip explains it."""
    budget = Budget()
    likeliest, *rest = fitting
    first = mark(variant, likeliest, text, budget=budget)
    if first.verdict == "correct":
        return first
    rivals = [name for name in rest if _may_claim(variant, name, text)]
    if first.slips:  # only a right answer could do better, and looking for slips takes time
        rivals = [name for name in rivals if _could_be_right(variant, name, text, budget)]
    others = [mark(variant, name, text, budget=budget) for name in rivals]
    choices = [name for name in rest if isinstance(variant.exercise.parts[name], ChoicePart)]
    if first.verdict == "unreadable" and choices and len(text) == 1 and leading_letter(text):
        advice = f"Say which part a letter is for, as in {choices[0]}={text}."
        first = unreadable(likeliest, NotationError(advice))
        others = [other for other in others if other.verdict != "incorrect" or other.slips]
    return _best(first, others)


def _best(first: Mark, others: list[Mark]) -> Mark:
    preferred = [other for other in others if other.verdict == "correct"]
    if first.verdict in ("incorrect", "unreadable") and not first.slips:
        preferred += [other for other in others if other.slips or other.verdict == "close"]
    if first.verdict == "unreadable":
        preferred += [other for other in others if other.verdict != "unreadable"]
    return preferred[0] if preferred else first


def _may_claim(variant: Variant, part: str, text: str) -> bool:
    """An option's letter never picks its own part, and a numeral picks only a number."""
    own = variant.exercise.parts[part]
    if isinstance(own, ChoicePart):
        is_numeral = text.lstrip("-").replace(".", "", 1).isdecimal()
        return _may_offer_a_number(own) if is_numeral else not leading_letter(text)
    if isinstance(own, MatchPart):
        return any(map(str.isdigit, text))
    return part in variant.namespace.maths_parts


def _may_offer_a_number(choice: ChoicePart) -> bool:
    """Whether an option has a number in it, or a {{figure}} that may become one."""
    wordings = (each for option in choice.options for each in (option.text, *option.words))
    return any("{{" in each or any(map(str.isnumeric, each)) for each in wordings)


def _could_be_right(variant: Variant, part: str, text: str, budget: Budget) -> bool:
    if not isinstance(variant.exercise.parts[part], ARE_VALUES):
        return True
    try:
        target = Target(variant, part, budget)
        return target.is_met_by(MathsMarking(target, text).final)
    except NotationError:
        return False
