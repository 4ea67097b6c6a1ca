from collections.abc import Mapping
from types import MappingProxyType

from msgspec.structs import asdict

from tutor import kinds
from tutor.api import notebook
from tutor.api.options import PackOption, RecordOption, pack_from, store_from
from tutor.errors import system_errors
from tutor.study.sheet import AnswerSheet
from tutor.teaching.passage import Passage
from tutor.teaching.question import Heading, heading, moral
from tutor.teaching.solution import ShownStep, closing_check, solution


class Revealed(Heading, frozen=True):
    """`answers` are as `check` accepts them, and `answer_lines` are for reading."""

    answers: Mapping[str, str]
    answer_lines: Mapping[str, tuple[Passage, ...]]
    steps: tuple[ShownStep, ...]  # a worked example's closing check is last, and has a heading
    outcome: Passage
    lesson: Passage
    topics: tuple[str, ...]
    lessons: tuple[str, ...]  # the topics that `explain` has one on

    def _repr_markdown_(self) -> str:
        return notebook.solution(self, self.steps, self.answer_lines, self.lesson)


@system_errors()
def reveal(
    exercise: str, *, variant: int = 0, pack: PackOption = None, record: RecordOption = False
) -> Revealed:
    """An exercise's solution and answers."""
    pack = pack_from(pack)
    chosen = pack.variant(exercise, variant)
    if store := store_from(record, pack):
        AnswerSheet(chosen, store).look_up("reveal", chosen.exercise.parts)
    models = {name: kinds.model(chosen, name) for name in chosen.exercise.parts}
    answers = {name: models[name].answer for name in chosen.marked_parts}
    typed = {name: answer for name, answer in answers.items() if isinstance(answer, str)}
    lines = {name: tuple(map(Passage, each.lines)) for name, each in models.items()}
    check = closing_check(chosen)
    return Revealed(
        **asdict(heading(chosen)),
        **asdict(moral(chosen)),
        answers=MappingProxyType(typed),
        answer_lines=MappingProxyType(lines),
        steps=(*solution(chosen), check) if check else tuple(solution(chosen)),
        topics=chosen.exercise.topics,
        lessons=tuple(topic for topic in chosen.exercise.topics if pack.lesson(topic)),
    )
