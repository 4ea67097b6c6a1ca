"""A class's exercises as pieces of HTML, from which its page and its feedback are put together."""

from collections.abc import Iterable
from contextlib import closing

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from tutor import kinds
from tutor.course.parts import KINDS_WITH_OPTIONS
from tutor.course.variant import Variant
from tutor.processes import on_every_core
from tutor.teacher.html import html, inline_html
from tutor.teacher.record import ProgressBar, Student, Variants
from tutor.teacher.worksheet import letter, marks, starter_code, worked_solution
from tutor.teaching.markdown import (
    KINDS_WITH_INSTRUCTIONS,
    Draw,
    figure_blocks,
    markdown,
    part_blocks,
    question_blocks,
)
from tutor.teaching.passage import Passage
from tutor.teaching.question import drawing, heading
from tutor.teaching.solution import solution

BATCH = 20  # variants
ILLUSTRATION = "Here is a picture of it. Its numbers may differ from yours."

VariantKey = tuple[str, int]  # (exercise id, variant number)


class TypesetPart(Struct, frozen=True):
    """One part of an exercise, in HTML."""

    name: str  # such as "2.1 G1"
    kind: str
    question: Markup  # without the options
    options: dict[str, Markup]  # by letter; a match has its numbered items here too
    how_to_type: Markup  # if the question does not say
    starter: str  # the code to begin with
    blanks: int  # how many letters a match asks for
    marks: str  # such as "2 marks"
    answer: list[Markup]  # a right answer, a line at a time


class TypesetExercise(Struct, frozen=True):
    """One variant of an exercise, in HTML."""

    question: Markup
    parts: list[TypesetPart]
    solution: Markup


class Typesetter:
    """Typesets a homework's variants. Without `with_solutions`, no answer is put in them."""

    def __init__(self, variants: Variants, draw: Draw, with_solutions: bool) -> None:
        self.variants, self.draw, self.with_solutions = variants, draw, with_solutions
        self._illustrations: dict[str, Markup] = {}  # by exercise

    def exercises_of(
        self, students: Iterable[Student], progress: ProgressBar
    ) -> dict[VariantKey, TypesetExercise]:
        """Return each variant that any of the students has, typeset once, in several processes."""
        keys = sorted({key for student in students for key in student.variants.items()})
        with closing(on_every_core(Typesetter.exercise, self, keys, BATCH)) as results:
            return {key: typeset for typeset, key in zip(results, progress(keys), strict=True)}

    def exercise(self, key: VariantKey) -> TypesetExercise:
        """Return one variant, typeset."""
        variant = self.variants.of(*key)
        names = enumerate(variant.exercise.parts)
        return TypesetExercise(
            question=html(question_blocks(heading(variant), self.draw)),
            parts=[self._part(variant, name, letter(place)) for place, name in names],
            solution=self._solution(variant) if self.with_solutions else Markup(),
        )

    def _solution(self, variant: Variant) -> Markup:
        """Return the worked solution, with the variant's numbers in its words and its working.

        Its figures have the author's numbers, since drawing each student's would take minutes.
        """
        name = variant.exercise.id
        if name not in self._illustrations:
            self._illustrations[name] = self._illustration(self.variants.pack.variant(name))
        steps = solution(variant, with_figures=False)
        return html(worked_solution(variant, steps, self.draw)) + self._illustrations[name]

    def _illustration(self, base: Variant) -> Markup:
        """Return the figures of an exercise's solution, but for any that its question shows."""
        exercise = base.exercise
        shown = {exercise.figure, *(part.figure for part in exercise.parts.values())}
        names = dict.fromkeys(step.figure for step in exercise.solution if step.figure)
        figures = (drawing(name, base) for name in names if name not in shown)
        blocks = [block for figure in figures for block in figure_blocks(figure, self.draw)]
        return html([ILLUSTRATION, *blocks] if blocks else [])

    def _part(self, variant: Variant, name: str, label: str) -> TypesetPart:
        """Return one part, typeset under a label such as "(a)"."""
        part, asked = variant.exercise.parts[name], kinds.ask(variant, name)
        options = {}
        if part.kind in KINDS_WITH_OPTIONS:
            for item in asked.items:
                options[item.partition(".")[0]] = _inline(Passage(item.spans[1:]))
            asked = replace(asked, items=())
        is_explained = part.kind in (*KINDS_WITH_INSTRUCTIONS, *KINDS_WITH_OPTIONS)
        is_read_by_the_tutor = part.is_typed and part.is_marked
        answer = kinds.model_lines(variant, name) if self.with_solutions else ()
        return TypesetPart(
            name=f"{variant.exercise.id} {name}",
            kind=part.kind,
            question=html(part_blocks(asked, self.draw, label)),
            options=options,
            how_to_type=_inline(
                asked.form if is_read_by_the_tutor and not is_explained else Passage()
            ),
            starter=starter_code(variant, name),
            blanks=len(kinds.model(variant, name).lines) if part.kind == "match" else 0,
            marks=marks(part.worth),
            answer=[_inline(line) for line in answer] if part.is_typed else [_code(answer)],
        )


def _inline(passage: Passage) -> Markup:
    """Return a passage as HTML, with no paragraph around it."""
    return inline_html(markdown(passage))


def _code(lines: Iterable[Passage]) -> Markup:
    """Return the lines of a program as HTML that keeps their indentation."""
    return Markup("<pre>{}</pre>").format("\n".join(lines))
