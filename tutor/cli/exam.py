"""A paper sat without hints, and marked aloud only at the end."""

from tutor.cli import views
from tutor.cli.prompt import Quit, read_line
from tutor.cli.screen import count, say
from tutor.engine.pack import Pack
from tutor.errors import TutorError
from tutor.study.plans import Plan
from tutor.study.sitting import Sitting
from tutor.study.store import Store
from tutor.teaching.question import ask
from tutor.teaching.solution import shown_answer

NOT_IN_AN_EXAM = ("hint", "reveal", "explain", "calc", "help")


def sit_exam(pack: Pack, store: Store, plan: Plan) -> None:
    if not plan.tasks:
        raise TutorError("An exam needs number, formula or choice parts, and these have none.")
    total, start = sum(len(task.parts) for task in plan.tasks), store.clock()
    size = f"{count(len(plan.tasks), 'exercise')}, {count(total, 'part')}"
    say((f"Exam: {size}. ", "bold"), "One try each, and no verdicts until the end. skip · quit")
    sittings: list[Sitting] = []
    try:
        for number, task in enumerate(plan.tasks, 1):
            sittings.append(sitting := Sitting(pack.variant(task.item, task.variant), store))
            say()
            views.heading(sitting.variant, f"{number} of {len(plan.tasks)}")
            for part in task.parts:
                _ask(sitting, part)
    except (Quit, KeyboardInterrupt):
        pass
    _report(plan, sittings, total, round(store.clock() - start))


def _ask(sitting: Sitting, part: str) -> None:
    say()
    views.ask(ask(sitting.variant, part))
    while (line := read_line()).casefold() != "skip":
        if line.casefold().partition(" ")[0] in NOT_IN_AN_EXAM:
            say("Not in an exam. Type an answer, which may be an expression, or skip, or quit.")
        elif line:
            mark = sitting.answer(part, line)
            if mark.verdict != "unreadable":
                return
            views.unreadable(line, mark.feedback, mark.at)


def _report(plan: Plan, sittings: list[Sitting], total: int, seconds: int) -> None:
    score = sum(len(sitting.solved) for sitting in sittings)
    unanswered = total - sum(len(sitting.marks) for sitting in sittings)
    say()
    say(
        (f"Score: {score} of {total} ({score / total:.0%}). ", "bold"),
        f"Time: {seconds // 60} min {seconds % 60} s.",
        f" Not answered: {unanswered}." if unanswered else "",
    )
    for sitting, task in zip(sittings, plan.tasks, strict=False):
        variant = sitting.variant
        say()
        say(
            (f"{variant.exercise.id}  {variant.exercise.title}", "bold"),
            (f"  variant {variant.number}", "dim"),
        )
        for mark in sitting.marks:
            views.verdict(mark, mark.part)
            if mark.verdict != "correct":
                sitting.reveal(mark.part)
                views.answer("  Answer", shown_answer(variant, mark.part))
        answered = {mark.part for mark in sitting.marks}
        if skipped := [part for part in task.parts if part not in answered]:
            say(f"Not answered: {', '.join(skipped)}.", lead="· ")
        if len(sitting.solved) < len(task.parts):
            call = f"tutor reveal {task.item} --variant {task.variant}"
            say((f"Every step: {call}", "dim"))
