"""Results as Markdown, which a notebook displays with its mathematics."""

from collections.abc import Iterable, Mapping, Sequence

from tutor.teaching.feedback import MarkedPart
from tutor.teaching.markdown import answer_block, escaped, markdown, part_blocks, question_blocks
from tutor.teaching.passage import Passage
from tutor.teaching.question import AskedPart, Heading
from tutor.teaching.solution import ShownStep


def verdicts(parts: Iterable[MarkedPart], remaining: Sequence[str]) -> str:
    blocks = []
    for part in parts:
        blocks += [
            f"{markdown(line.read_as)} *({line.standing})* {markdown(line.why)}"
            for line in part.lines
        ]
        reading = f" {markdown(part.read_as)}." if part.read_as else ""
        verdict = f"**{part.verdict.capitalize()}** for {escaped(part.part)}:"
        blocks.append(f"{verdict}{reading} {markdown(part.feedback)}".strip())
        claims = (f"- {'✓' if each.met else '✗'} {markdown(each.claim)}" for each in part.checklist)
        blocks.append("\n".join(claims))
    if remaining:
        blocks.append(f"Still open: {escaped(', '.join(remaining))}.")
    return _page(blocks)


def question(heading: Heading, parts: Iterable[tuple[AskedPart, Sequence[Passage]]]) -> str:
    blocks = question_blocks(heading)
    for asked, hints in parts:
        blocks += part_blocks(asked)
        blocks += [f"*Hint {number}.* {markdown(hint)}" for number, hint in enumerate(hints, 1)]
    return _page(blocks)


def solution(
    heading: Heading,
    steps: Iterable[ShownStep],
    answers: Mapping[str, Sequence[Passage]],
    lesson: Passage,
) -> str:
    blocks = question_blocks(heading)
    blocks += [markdown(line) for step in steps for line in (step.say, *step.work)]
    blocks += [answer_block(name, lines) for name, lines in answers.items()]
    return _page([*blocks, markdown(lesson)])


def _page(blocks: list[str]) -> str:
    return "\n\n".join(filter(None, blocks))
