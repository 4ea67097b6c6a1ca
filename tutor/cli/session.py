"""Running a session or an exam at the prompt, and how each of its events looks."""

from typing import assert_never

from tutor.cli import views
from tutor.cli.prompt import has_footer, read_line, show_yes_or_no_question
from tutor.cli.screen import say
from tutor.maths.numbers import count
from tutor.packs.glossary import Page
from tutor.study.dialogue import (
    AnswerShown,
    CardAsked,
    CardTurned,
    CommandsNamed,
    Cue,
    Dialogue,
    Event,
    ExamBegun,
    ExamReport,
    ExerciseBegun,
    ForecastAsked,
    HelpShown,
    Hinted,
    NotCalculated,
    Notice,
    PartAsked,
    PartRecalled,
    SessionSummary,
    SolutionOffered,
    StepAsked,
    StepMarked,
    UnitBegun,
    YesOrNoAsked,
)
from tutor.teaching.feedback import Calculated, MarkedPart
from tutor.teaching.question import Moral
from tutor.teaching.solution import ShownStep

CUES = {
    Cue.OFFER_STEPS: "Type steps to take it in smaller questions.",
    Cue.OFFER_A_HINT: "Type hint for a nudge, or reveal to see the answer.",
    Cue.OFFER_THE_TEST: "Press Enter to begin. If you know this already, type test.",
    Cue.PRESS_ENTER: "Press Enter for each step.",
    Cue.ON_TO_THE_EXAMPLE: "Press Enter for a worked example.",
    Cue.ON_TO_THE_EXERCISES: "Press Enter for the exercises. Type idk whenever you are stuck.",
    Cue.NOT_UNDERSTOOD: (
        "I cannot answer that. I can look up any word in explain glossary, and idk gets help."
    ),
    Cue.NOT_IN_A_TEST: "There is no help in a test. Type skip, and you get the lesson.",
    Cue.NO_HINTS: "This part has no hints. Type reveal to see its answer.",
    Cue.NOT_IN_AN_EXAM: "Not in an exam. Type an answer, or skip, or quit.",
    Cue.TYPE_YES_OR_NO: "Type y or n.",
    Cue.WHICH_POINTS: "Which of them did you make? Type their numbers, all or none.",
    Cue.GAP: "",
}


def run_dialogue(dialogue: Dialogue) -> None:
    """Send typed lines to the dialogue and print its replies until it ends or the user leaves."""
    try:
        _show_events(dialogue.start())
        while not dialogue.is_over:
            _show_events(dialogue.send(read_line(dialogue.commands)))
    except (EOFError, KeyboardInterrupt):
        _show_events(dialogue.quit())


def _show_events(events: list[Event]) -> None:
    """Print the events in order."""
    for event in events:
        _show_event(event)


def _show_event(event: Event) -> None:
    """Print one event of a dialogue, such as a question, a verdict or a hint."""
    match event:
        case HelpShown(commands):
            for command in commands:
                say(command.meaning, lead=(f"  {command.word:9}", "bold"))
        case CommandsNamed(commands):
            if not has_footer():
                say((" · ".join(command.word for command in commands), "dim"))
        case Cue():
            say(CUES[event])
        case UnitBegun(title, place):
            say((title, "bold underline"), (f"  {place}", "dim"))
        case ShownStep():
            views.show_step(event)
        case StepAsked(number, of, ask):
            say((f"Step {number} of {of}. ", "yellow"), (ask, "bold"))
        case StepMarked(term, marked):
            views.show_verdict(marked, term)
        case Notice(text):
            say(text)
        case ExerciseBegun(heading, place):
            views.show_heading(heading, place)
        case ForecastAsked(forecast):
            say("\n", ("Forecast: ", "bold"), forecast, (" (any guess; it is not marked)", "dim"))
        case PartAsked(asked):
            say()
            views.show_part(asked)
        case PartRecalled(asked):
            say()
            views.show_passage(asked.ask, "dim", lead=("Earlier: ", "dim"))
            views.show_figure(asked.figure)
        case MarkedPart():
            _show_marked_part(event)
        case Hinted(rung, rungs, words):
            views.show_hint(rung, rungs, words)
            if rung == rungs:
                say(("That is the last hint. Type reveal to see the answer.", "dim"))
        case AnswerShown(step, lines, reasons):
            if step:
                views.show_step(step)
            views.show_answer("Answer", lines)
            for reason in reasons:
                say(reason)
        case Calculated():
            views.show_calculation(event)
        case NotCalculated(typed, error):
            views.show_calculation_error(typed, error)
        case Page():
            views.show_page(event)
        case Moral(outcome, lesson):
            say()
            views.show_moral(outcome, lesson)
        case SolutionOffered(exercise, variant):
            _offer_solution(exercise, variant)
        case CardAsked(front, is_marked, place):
            say(("Card", "bold"), (f"  {place}", "dim"))
            how = (
                "type it, or recall it and press Enter"
                if is_marked
                else "recall it, then press Enter"
            )
            say(front, (f" ({how})", "dim"))
        case CardTurned(back):
            say((back, views.MATHS))
        case YesOrNoAsked(question, default):
            show_yes_or_no_question(question, default)
        case SessionSummary():
            _show_summary(event)
        case ExamBegun(exercises, parts, commands):
            size = f"Exam: {count(exercises, 'exercise')}, {count(parts, 'part')}. "
            offered = " · ".join(command.word for command in commands)
            say((size, "bold"), f"One try each, and no verdicts until the end. {offered}")
        case ExamReport():
            _show_exam_report(event)
        case _:
            assert_never(event)


def _show_marked_part(part: MarkedPart) -> None:
    """Print the verdict on an answer. Unfinished working gets its lines and a quiet note."""
    if part.verdict == "unreadable":
        views.show_unreadable(part.answer, part.feedback, part.at)
    elif part.verdict == "unfinished" and (part.kind == "proof" or part.is_only_working):
        views.show_lines(part)
        say((part.feedback, "dim"), lead="  ")
    else:
        views.show_verdict(part)


def _offer_solution(exercise: str, variant: int) -> None:
    """Print the `tutor reveal` command that shows this variant's whole solution."""
    option = f" --variant {variant}" if variant else ""
    say((f"Every step: tutor reveal {exercise}{option}", "dim"))


def _show_summary(summary: SessionSummary) -> None:
    """Print how a session went: parts solved, cards recalled, and slips to watch for."""
    facts = []
    if summary.asked:
        solved = f"{summary.solved} of {count(summary.asked, 'part')} solved"
        facts.append(f"{solved}, {summary.at_first_try} at the first try.")
    if summary.cards:
        facts.append(f"{summary.recalled} of {count(summary.cards, 'card')} recalled.")
    say(("Summary. ", "bold"), " ".join(facts) or "Nothing was answered.")
    for slip in summary.slips:
        times = f", {slip.times} times" if slip.times > 1 else ""
        say((f"Watch for this: {slip.title}{times}. ", "bold"), slip.words, lead="• ")
        if slip.drill:
            say((f"Drill it: {slip.drill}", "dim"), lead="  ")
    say(("`tutor` says what to do next.", "dim"))


def _show_exam_report(report: ExamReport) -> None:
    """Print an exam's score and time, each part's verdict, and the answers that were missed."""
    minutes, seconds = divmod(report.seconds, 60)
    share = report.score / report.out_of
    say(
        "\n",
        (f"Score: {report.score} of {report.out_of} ({share:.0%}). ", "bold"),
        f"Time: {minutes} min {seconds} s.",
        f" Not answered: {report.unanswered}." if report.unanswered else "",
    )
    for exercise in report.exercises:
        say()
        views.show_heading(exercise.heading)
        for answer in exercise.answers:
            say((answer.asked.ask, "bold"))
            if answer.marked:
                views.show_verdict(answer.marked, answer.marked.part)
            else:
                say("Not answered.", lead="· ")
            if answer.right:
                views.show_answer("  Answer", answer.right)
        if any(answer.right for answer in exercise.answers):
            _offer_solution(exercise.heading.exercise, exercise.heading.variant)
