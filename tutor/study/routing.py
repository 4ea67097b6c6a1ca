"""Deciding which part each answer of one `tutor check` is for."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from tutor.course.parts import CodePart
from tutor.course.variant import Variant
from tutor.errors import NotationError, TutorError, suggestion
from tutor.kinds import mark
from tutor.marking.naming import head_of, parts_named
from tutor.marking.reading.options import gives_a_letter
from tutor.marking.reading.working import WrittenLine, read_working
from tutor.marking.verdict import Mark, unreadable
from tutor.maths.environment import Budget
from tutor.maths.tokens import tokenize, top_level
from tutor.maths.tree import Name, Node
from tutor.maths.words import SMALL_WORDS


class TooManyAnswers(NotationError):
    """There are more answers than parts for them to go to."""


def part_named(variant: Variant, name: str) -> str:
    """Return the part with this number, or this name in any letter case, or raise TutorError."""
    parts = variant.exercise.parts
    if found := _part(variant, name):
        return found
    if found := {str(number): part for number, part in enumerate(parts, 1)}.get(name):
        return found
    raise TutorError(
        f'{variant.exercise.id} has no part "{name}".{suggestion(name, parts)} '
        f"Its parts are {', '.join(parts)}."
    )


def coding_part(variant: Variant) -> tuple[str, CodePart]:
    """Return (name, part) for the exercise's coding part, or raise TutorError."""
    for name, part in variant.exercise.parts.items():
        if isinstance(part, CodePart):
            return name, part
    exercise = variant.exercise.id
    raise TutorError(f"{exercise} is not a coding exercise. `tutor show` gives its parts.")


def mark_all(variant: Variant, texts: Sequence[str], part: str | None) -> list[tuple[str, Mark]]:
    """Decide which part each answer is for, and return (text, mark) in the order of the parts.

    If `part` is given, the one answer is for it. Otherwise a text such as `9, 25` may be split into
    several answers. Raise TooManyAnswers if there are too many, or two for one part.
    """
    parts = list(variant.exercise.parts)
    only = variant.exercise.parts[part or parts[0]] if part or not parts[1:] else None
    if only and only.has_spaces:
        texts = [" ".join(texts)]  # as they were typed without quotes
    if not part:
        texts = [piece for text in texts for piece in _pieces(variant, text)]
    named = {_part(variant, _leading_label(text)[0]) for text in texts}
    parts = [name for name in parts if name in variant.marked_parts or name in named] or parts
    if len(texts) > (1 if part else len(parts)):
        wanted = f'the part "{part}" takes one' if part else f"there are {len(parts)} parts"
        raise TooManyAnswers(f"That is {len(texts)} answers, and {wanted}.")
    if len(texts) == 1:
        fitting, text = _fitting(variant, texts[0], part)
        return [(text, _mark_lone(variant, text, fitting))]
    return _mark_in_order(variant, _assigned(variant, texts))


def _mark_in_order(variant: Variant, texts: dict[str, str]) -> list[tuple[str, Mark]]:
    """Return (text, mark) for each part's answer, following through from earlier mistakes."""
    marked = []
    earlier: dict[str, Node] = {}
    names: dict[Name, Node] = {}
    for name in variant.exercise.parts:
        if name in texts:
            result = mark(variant, name, texts[name], earlier, names=names)
            names |= result.names
            marked.append((texts[name], result))
            if result.value:
                earlier[name] = result.value
    return marked


def _part(variant: Variant, name: str) -> str | None:
    """Return the part that has this name in any letter case, or None."""
    parts = variant.exercise.parts
    return name if name in parts else {part.casefold(): part for part in parts}.get(name.casefold())


def _pieces(variant: Variant, text: str) -> list[str]:
    """Split a text such as `9, 25` or `E = 10.9; rate = 0.03` into answers, or return [text].

    It is split if each piece names a different part, or if it is a comma-separated list of bare or
    labelled answers. A readable vector stays whole, as does a text whose likeliest part is not
    mathematical.
    """
    (likeliest, *_), rest = _fitting(variant, text, None)
    if likeliest not in variant.namespace.maths_parts:
        return [text]
    has_commas = variant.exercise.parts[likeliest].has_commas
    if has_commas and mark(variant, likeliest, rest).verdict != "unreadable":
        return [text]
    pieces = _cut(text)
    named = [tuple(_labelled(variant, piece)) for piece in pieces]
    if all(named) and len(set(named)) == len(named):  # as in "E = 10.9; rate = 0.0303"
        return pieces
    is_a_list = not re.search("[;\n]", text) and all(
        own or _is_a_bare_answer(variant, piece) for own, piece in zip(named, pieces, strict=True)
    )
    return pieces if is_a_list else [text]


def _cut(text: str) -> list[str]:
    """Return the text cut outside brackets, at new lines, semicolons and spaced commas."""
    tokens = tokenize(text, lenient=True)
    stops = (tokens[place] for place in top_level(tokens))
    cuts = [
        each.at for each in stops if each.text in ",;" and re.match(r"[;\n]|,\s", text[each.at :])
    ]
    pieces = (text[start + 1 : end].strip() for start, end in pairwise([-1, *cuts, len(text)]))
    return [piece for piece in pieces if piece]


def _is_a_bare_answer(variant: Variant, text: str) -> bool:
    """Say whether the text is one value or one option's letter, with no label or remark.

    Small words may come before the value.
    """
    match _lines(variant, text):
        case [line]:
            return not (head_of(line) or set(map(str.lower, line.before)) - SMALL_WORDS)
    return gives_a_letter(text)


def _lines(variant: Variant, text: str) -> list[WrittenLine]:
    """Return those lines of working in the text that can be read."""
    with suppress(NotationError):
        readings = read_working(text, variant.namespace.vocabulary)
        return [each for each in readings if isinstance(each, WrittenLine)]
    return []


def _leading_label(text: str) -> tuple[str, str]:
    """Return `why=B` as ("why", "B"). Without a label, the first is empty."""
    match = re.match(r"\s*(\w+)\s*[=:]", text)
    return (match[1], text[match.end() :].strip()) if match else ("", text)


def _fitting(variant: Variant, text: str, asked: str | None) -> tuple[list[str], str]:
    """Return (the parts that an answer may be for, likeliest first; the text to mark).

    `asked`, or else a label in the text, narrows the parts. With neither, all marked parts fit, the
    main one first. A leading `part=` is removed only if that part does not read labels itself.
    """
    label, rest = _leading_label(text)
    named = _part(variant, label)
    # A number or a formula reads its own label, which may be mathematics too.
    reads_labels = named and variant.exercise.parts[named].reads_labels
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
    """Return the parts that the text's label names, or [] if it names none.

    The label is a leading part name, or else that of the last line of working. If several lines
    have relations and the exercise has proof parts, return those parts instead.
    """
    parts = variant.exercise.parts
    proofs = [name for name, part in parts.items() if part.has_lines]
    lines, (label, _) = _lines(variant, text), _leading_label(text)
    if proofs and sum(bool(line.chain.relations) for line in lines) > 1:
        return proofs
    if label in parts and not (lines and parts[label].reads_labels):
        return [label]
    return parts_named(lines[-1], variant) if lines else []


def _assigned(variant: Variant, texts: Sequence[str]) -> dict[str, str]:
    """Return {part name: answer}. Answers that fit one part take it, and the rest go in order.

    Raise TooManyAnswers if every part that an answer fits is already taken.
    """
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
    """Return the mark for the likeliest part, unless the answer suits another part better.

    `fitting` lists the candidate parts, likeliest first, and `_best` chooses. A bare letter is
    never passed on to a choice part: if the likeliest part cannot read it, the mark asks which part
    it is for.
    """
    budget = Budget()
    likeliest, *rest = fitting
    first = mark(variant, likeliest, text, budget=budget)
    if first.verdict == "correct":
        return first
    rivals = [name for name in rest if _may_claim(variant, name, text)]
    others = [mark(variant, name, text, budget=budget) for name in rivals]
    choices = [name for name in rest if variant.exercise.parts[name].has_options]
    if first.verdict == "unreadable" and choices and len(text) == 1 and gives_a_letter(text):
        advice = f"Say which part a letter is for, as in {choices[0]}={text}."
        first = unreadable(likeliest, NotationError(advice))
        others = [other for other in others if other.verdict != "incorrect" or other.slips]
    return _best(first, others)


def _best(first: Mark, others: list[Mark]) -> Mark:
    """Return the first of `others` that is a better reading of the answer, or else `first`.

    A correct mark is best. Next, if `first` is incorrect or unreadable and has no slip, is one that
    has a slip or is close. Last, if `first` is unreadable, is any readable one.
    """
    preferred = [other for other in others if other.verdict == "correct"]
    if first.verdict in ("incorrect", "unreadable") and not first.slips:
        preferred += [other for other in others if other.slips or other.verdict == "close"]
    if first.verdict == "unreadable":
        preferred += [other for other in others if other.verdict != "unreadable"]
    return preferred[0] if preferred else first


def _may_claim(variant: Variant, part: str, text: str) -> bool:
    """Say whether an unlabelled answer may go to this part, though it is not the likeliest.

    A mathematical part may take any answer, and a part with options any but an option's letter. No
    other kind of part may.
    """
    if variant.exercise.parts[part].has_options:
        return not gives_a_letter(text)
    return part in variant.namespace.maths_parts
