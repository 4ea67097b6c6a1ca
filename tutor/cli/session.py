"""A session or an exam at the prompt: lines go in, and its events are shown."""

import gc
from typing import assert_never

from tutor.cli import aids, views
from tutor.cli.prompt import ask_yes_or_no, read_line
from tutor.cli.screen import say
from tutor.notation.numbers import count
from tutor.study import events
from tutor.study.dialogue import Dialogue
from tutor.study.events import Cue, Event
from tutor.study.explanations import Page
from tutor.teaching.calculation import Calculated
from tutor.teaching.feedback import MarkedPart
from tutor.teaching.question import Moral

KEYS = "hint · skip · reveal · explain · calc · quit"
HELP = (
    ("hint", "the next hint: the idea, then the rule, then the substitution"),
    ("skip", "leave this part for another time"),
    ("reveal", "show this part's answer"),
    ("back", "take the last line of a proof away"),
    ("explain", "this exercise's lesson; or explain rho, explain adam"),
    ("calc", "work something out, as in calc 0.1/sqrt(2)"),
    ("quit", "stop here; your progress is kept"),
)


def converse(dialogue: Dialogue) -> None:
    try:
        _show_all(dialogue.start())
        while not dialogue.is_over:
            gc.collect(0)  # now, and not in the middle of a verdict
            _show_all(dialogue.send(read_line()))
    except (EOFError, KeyboardInterrupt):
        _show_all(dialogue.quit())


def _show_all(happened: list[Event]) -> None:
    for event in happened:
        _show(event)


def _show(event: Event) -> None:
    match event:
        case Cue():
            _cue(event)
        case events.Notice(text):
            say(text)
        case events.ExerciseBegun(heading, place):
            views.heading(heading, place)
        case events.ForecastAsked(forecast):
            say("\n", ("Forecast: ", "bold"), forecast, (" (any guess; it is not marked)", "dim"))
        case events.PartAsked(asked):
            say()
            views.ask(asked)
        case MarkedPart():
            _marked(event)
        case events.Hinted(rung, rungs, words):
            views.hint(rung, rungs, words)
        case events.AnswerShown(step, lines):
            if step:
                views.step(step)
            views.answer("Answer", lines)
        case Calculated():
            aids.calculation(event)
        case events.NotCalculated(typed, error):
            aids.not_calculated(typed, error)
        case Page():
            aids.page(event)
        case Moral(outcome, lesson):
            say()
            views.moral(outcome, lesson)
        case events.SolutionOffered(exercise, variant):
            _offer_solution(exercise, variant)
        case events.CardAsked(front, place):
            say(("Card", "bold"), (f"  {place}", "dim"))
            say(front, (" (recall it, then press Enter)", "dim"))
        case events.CardTurned(back):
            say((back, views.MATHS))
        case events.YesOrNoAsked(question, default):
            ask_yes_or_no(question, default)
        case events.Summary():
            _summary(event)
        case events.ExamBegun(exercises, parts):
            size = f"Exam: {count(exercises, 'exercise')}, {count(parts, 'part')}. "
            say((size, "bold"), "One try each, and no verdicts until the end. skip · quit")
        case events.ExamReport():
            _report(event)
        case _:
            assert_never(event)


def _cue(cue: Cue) -> None:
    match cue:
        case Cue.KEYS:
            say((KEYS, "dim"))
        case Cue.HELP:
            for key, meaning in HELP:
                say(meaning, lead=(f"  {key:9}", "bold"))
        case Cue.NO_HINTS:
            say("This part has no hints.")
        case Cue.NOT_IN_AN_EXAM:
            say("Not in an exam. Type an answer, which may be an expression, or skip, or quit.")
        case Cue.TYPE_YES_OR_NO:
            say("Type y or n.")
        case Cue.WHICH_POINTS:
            say(("Which of them did you make?", "bold"), (" (their numbers, all or none)", "dim"))
        case Cue.GAP:
            say()
        case _:
            assert_never(cue)


def _marked(part: MarkedPart) -> None:
    if part.verdict == "unreadable":
        views.unreadable(part.answer, part.feedback, part.at)
    elif part.kind == "proof" and part.verdict == "unfinished":
        views.proof_lines(part)
        say((part.feedback, "dim"), lead="  ")
    else:
        views.verdict(part)


def _offer_solution(exercise: str, variant: int) -> None:
    option = f" --variant {variant}" if variant else ""
    say((f"Every step: tutor reveal {exercise}{option}", "dim"))


def _summary(summary: events.Summary) -> None:
    facts = []
    if summary.asked:
        solved = f"{summary.solved} of {count(summary.asked, 'part')} solved"
        facts.append(f"{solved}, {summary.at_first_try} at the first try.")
    if summary.cards:
        facts.append(f"{summary.recalled} of {count(summary.cards, 'card')} recalled.")
    say(("Summary. ", "bold"), " ".join(facts) or "Nothing was answered.")
    if summary.slips:
        say("; ".join(summary.slips) + ".", lead="Watch for: ")
    say(("`tutor` says what to do next.", "dim"))


def _report(report: events.ExamReport) -> None:
    minutes, seconds = divmod(report.seconds, 60)
    say(
        "\n",
        (
            f"Score: {report.score} of {report.out_of} ({report.score / report.out_of:.0%}). ",
            "bold",
        ),
        f"Time: {minutes} min {seconds} s.",
        f" Not answered: {report.unanswered}." if report.unanswered else "",
    )
    for exercise in report.exercises:
        heading = exercise.heading
        title = f"{heading.exercise}  {heading.title}"
        say("\n", (title, "bold"), (f"  variant {heading.variant}", "dim"))
        for answer in exercise.answers:
            views.verdict(answer.marked, answer.marked.part)
            if answer.right:
                views.answer("  Answer", answer.right)
        if exercise.skipped:
            say(f"Not answered: {', '.join(exercise.skipped)}.", lead="· ")
        if exercise.skipped or any(answer.right for answer in exercise.answers):
            _offer_solution(heading.exercise, heading.variant)
