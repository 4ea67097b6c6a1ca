"""`tutor.check`, which marks answers to an exercise, and `tutor.calc`, the calculator."""

from os import PathLike
from pathlib import Path

from msgspec import Struct

from tutor import kinds
from tutor.api.options import PackOption, RecordOption, pack_from, store_from
from tutor.course.variant import Variant
from tutor.diagnosis.sources import File
from tutor.errors import TutorError, system_errors
from tutor.marking.calculator import calculate
from tutor.marking.verdict import Mark, unreadable
from tutor.study.routing import TooManyAnswers, coding_part, mark_all, part_named
from tutor.study.sheet import AnswerSheet
from tutor.teaching.feedback import Calculated, MarkedPart, calculated, describe_mark
from tutor.teaching.markdown import page, verdict_blocks


class Checked(Struct, frozen=True):
    """The marked answers, and the names of the parts that are `remaining` to be got right.

    If any answer is unreadable, `parts` holds only those, and `advice` says what to do.
    """

    exercise: str
    variant: int
    remaining: tuple[str, ...]
    parts: tuple[MarkedPart, ...]
    advice: str

    def _repr_markdown_(self) -> str:
        """Return the verdicts as Markdown, for a notebook to show."""
        return page(verdict_blocks(self.parts, self.remaining))


@system_errors()
def check(
    exercise: str,
    *answers: str | float,
    part: str | None = None,
    file: str | PathLike[str] | None = None,
    python: str | None = None,
    variant: int = 0,
    pack: PackOption = None,
    record: RecordOption = False,
) -> Checked:
    """Mark answers to an exercise, or run and mark the Python in `file`, and return the marks.

    If any answer is unreadable, only those are returned and nothing is recorded. `remaining` counts
    this call's answers alone. Raise TutorError if given both answers and a file, or neither.
    """
    pack = pack_from(pack)
    chosen = pack.variant(exercise, variant)
    part = None if part is None else part_named(chosen, part)
    if file is not None and answers:
        raise TutorError("Give either answers or --file, not both.")
    if file is None:
        marked = _mark_texts(chosen, [str(answer).strip() for answer in answers], part)
    else:
        name, _ = coding_part(chosen)
        marked = [(Path(file).name, kinds.mark(chosen, name, File(Path(file), python)))]
    if unread := [(text, mark) for text, mark in marked if mark.verdict == "unreadable"]:
        is_for_one_part = file or (part and len(answers) == 1)
        usage = "" if is_for_one_part else f" {_usage(chosen, part)}"
        return _checked(chosen, unread, advice=f"Nothing was marked.{usage}")
    if store := store_from(record, pack):
        sheet = AnswerSheet(chosen, store)
        for text, mark in marked:
            sheet.keep(text, mark)
    return _checked(chosen, marked)


def calc(text: str) -> Calculated:
    """Return the value of an expression, or the result of checking a chain link by link."""
    return calculated(calculate(str(text).strip()))


def _mark_texts(variant: Variant, texts: list[str], part: str | None) -> list[tuple[str, Mark]]:
    """Return (text, mark) pairs for typed answers. Too many answers give one unreadable mark."""
    if not texts:
        raise TutorError(f"Give an answer to mark. {_usage(variant, part)}")
    try:
        return mark_all(variant, texts, part)
    except TooManyAnswers as error:
        return [("", unreadable(part or variant.main, error))]


def _checked(variant: Variant, marked: list[tuple[str, Mark]], advice: str = "") -> Checked:
    """Return the result for (text, mark) pairs, with each mark's feedback put into words."""
    solved = {mark.part for _, mark in marked if mark.verdict == "correct"}
    remaining = tuple(name for name in variant.marked_parts if name not in solved)
    parts = tuple(describe_mark(mark, text, variant) for text, mark in marked)
    return Checked(variant.exercise.id, variant.number, remaining, parts, advice)


def _usage(variant: Variant, part: str | None) -> str:
    """Return advice on how to give `tutor check` an answer to a part, or else the main part."""
    exercise, name = variant.exercise, part or variant.main
    if not exercise.parts[name].is_typed:
        return f"Name your file: tutor check {exercise.id} --file mine.py"
    return (
        f"Put each answer in single quotes, as in: tutor check {exercise.id} '{name}=…'. "
        f"The parts are {', '.join(exercise.parts)}."
    )
