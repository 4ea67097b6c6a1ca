"""Which part each answer of one `tutor check` is for."""

import re
from collections.abc import Sequence

from tutor.errors import TutorError, suggestion
from tutor.grading.labels import named_parts
from tutor.grading.marking import could_be_right, mark
from tutor.grading.verdict import Mark
from tutor.notation.errors import NotationError
from tutor.notation.evaluate import Budget
from tutor.notation.statements import split_answers
from tutor.notation.tree import Node
from tutor.notation.working import read_working
from tutor.runs.variant import Variant

_LABEL = re.compile(r"\s*(\w+)\s*[=:]")


class TooManyAnswers(TutorError):
    pass


def part_named(variant: Variant, name: str) -> str:
    parts = variant.exercise.parts
    if found := _part(variant, name):
        return found
    raise TutorError(
        f'{variant.exercise.id} has no part "{name}".{suggestion(name, parts)} '
        f"Its parts are {', '.join(parts)}."
    )


def mark_all(variant: Variant, texts: Sequence[str], part: str | None) -> list[tuple[str, Mark]]:
    """Each answer's text and mark, in the order of the parts."""
    parts = list(variant.exercise.parts)
    if not part:
        texts = [piece for text in texts for piece in _pieces(variant, text)]
    if len(texts) > (1 if part else len(parts)):
        wanted = f'the part "{part}" takes one' if part else f"there are {len(parts)} parts"
        raise TooManyAnswers(f"That is {len(texts)} answers, and {wanted}.")
    if part or len(texts) == 1:
        fitting, text = _fitting(variant, texts[0], part)
        return [(text, _mark_lone(variant, text, fitting))]
    marks, earlier = [], dict[str, Node]()
    for name, text in sorted(_assigned(variant, texts).items(), key=lambda a: parts.index(a[0])):
        marks.append((text, result := mark(variant, name, text, earlier)))
        if result.value:
            earlier[name] = result.value
    return marks


def _part(variant: Variant, name: str) -> str | None:
    parts = variant.exercise.parts
    return name if name in parts else {part.casefold(): part for part in parts}.get(name.casefold())


def _pieces(variant: Variant, text: str) -> list[str]:
    """A comma and a space separate answers, but not the lines of a proof or a sentence."""
    likeliest = _fitting(variant, text, None)[0][0]
    if not variant.exercise.parts[likeliest].answer:
        return [text]
    lines = [line for line in re.split("[;\n]", text) if line.strip()]
    if 1 < len(lines) <= len(variant.exercise.parts):  # as in "E = 10.9; rate = 0.0303"
        named = [tuple(_labelled(variant, line)) for line in lines]
        if all(named) and len(set(named)) == len(named):
            return lines
    try:
        return split_answers(text, variant.setting.vocabulary)
    except NotationError:
        return [text]


def _fitting(variant: Variant, text: str, asked: str | None) -> tuple[list[str], str]:
    """The parts that an answer may be for, likeliest first, and its text less any part name."""
    parts = variant.exercise.parts
    match = _LABEL.match(text)
    named = _part(variant, match[1]) if match else None
    if match and named and not parts[named].answer and asked in (None, named):
        return [named], text[match.end() :].strip()
    if asked:
        return [asked], text
    order = sorted(parts, key=lambda name: name != variant.main)
    labelled = _labelled(variant, text)
    return [name for name in order if name in labelled] or order, text


def _labelled(variant: Variant, text: str) -> list[str]:
    try:
        lines = read_working(text, variant.setting.vocabulary)
    except NotationError:
        match = _LABEL.match(text)
        return [match[1]] if match and match[1] in variant.exercise.parts else []
    proofs = [name for name, part in variant.exercise.parts.items() if part.kind == "proof"]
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
    first = mark(variant, fitting[0], text, budget=budget)
    if first.verdict == "correct":
        return first
    others = [
        mark(variant, name, text, budget=budget)
        for name in fitting[1:]
        if _may_claim(variant, name, text)
        and (not first.slips or could_be_right(variant, name, text, budget))
    ]
    if right := next((other for other in others if other.verdict == "correct"), None):
        return right
    if first.slips or first.verdict not in ("incorrect", "unreadable"):
        return first
    if explained := [other for other in others if other.slips or other.verdict == "close"]:
        return explained[0]
    if first.verdict == "incorrect":
        return first
    choices = [name for name in fitting if variant.exercise.parts[name].kind == "choice"]
    if choices and choices[0] != first.part and re.fullmatch("[A-Da-d]", text):
        advice = f"Say which part a letter is for, as in {choices[0]}={text}."
        return Mark(first.part, "unreadable", feedback=advice)
    return next((other for other in others if other.verdict != "unreadable"), first)


def _may_claim(variant: Variant, part: str, text: str) -> bool:
    """An option's letter never picks its own part."""
    if variant.exercise.parts[part].kind != "choice":
        return bool(variant.exercise.parts[part].answer)
    return not re.match(r"\W*(?:option |answer )?[a-z](?:[).:,]|$)", text, re.IGNORECASE)
