"""Running a session or an exam at the prompt, and how each of its events looks."""

from typing import assert_never

from rich.console import RenderableType

from tutor.cli import verdicts, views
from tutor.cli.formulas import working
from tutor.cli.prompt import PROMPT, has_footer, read_line, show_yes_or_no_question
from tutor.cli.screen import Paragraph, is_terminal, say, show
from tutor.errors import TutorError
from tutor.maths.numbers import count
from tutor.packs.glossary import Page
from tutor.packs.pack import Pack
from tutor.study.dialogue import (
    AnswerShown,
    CardAsked,
    CardTurned,
    CommandsNamed,
    Cue,
    Dialogue,
    Event,
    ExamAnswer,
    ExamBegun,
    ExamReport,
    ExerciseBegun,
    ExploreOpened,
    ForecastAsked,
    HelpShown,
    Hinted,
    NotCalculated,
    Notice,
    PartAsked,
    PartRecalled,
    Reason,
    SessionSummary,
    SolutionOffered,
    SolutionPiece,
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
        "I cannot answer that. Type explain for the lesson, explain glossary for the words that I "
        "know, or idk for help with the question."
    ),
    Cue.NOT_IN_A_TEST: "There is no help in a test. Type skip, and you get the lesson.",
    Cue.OFFER_TO_EXPLORE: "Type explore to turn the constants yourself, and watch the run change.",
    Cue.NOTHING_TO_EXPLORE: "There is nothing to explore here. `tutor explore` takes any rule.",
    Cue.YOUR_TURN: "Your turn. Nothing is recorded, and Enter shows the answer.",
    Cue.GO_ON: "Press Enter to go on.",
    Cue.NO_SUCH_COMMAND: "That is neither an answer nor a command. These are the commands:",
    Cue.THE_SOLUTION_IS_NEXT: "That is the last hint. Ask again, and we begin the solution.",
    Cue.THE_ANSWER_IS_NEXT: "Only the answer is left. Ask again to see it.",
    Cue.NOT_IN_AN_EXAM: "Not in an exam. Type an answer, or skip, or quit.",
    Cue.TYPE_YES_OR_NO: "Type y or n.",
    Cue.WHICH_POINTS: "Which of them did you make? Type their numbers, all or none.",
    Cue.GAP: "",
}


def run_dialogue(dialogue: Dialogue) -> None:
    """Send typed lines to the dialogue and print its replies until it ends or the user leaves."""
    try:
        _show_events(dialogue.start(), dialogue.pack)
        while not dialogue.is_over:
            _show_events(dialogue.send(read_line(dialogue.commands)), dialogue.pack)
    except (EOFError, KeyboardInterrupt):
        _show_events(dialogue.quit(), dialogue.pack)


def _show_events(events: list[Event], pack: Pack) -> None:
    """Print the events in order."""
    for event in events:
        _show_event(event, pack)


def _show_event(event: Event, pack: Pack) -> None:
    """Print one event of a dialogue, such as a question, a verdict or a hint."""
    match event:
        case HelpShown(commands):
            views.show_terms({each.word: each.meaning for each in commands}, "accent")
        case CommandsNamed(commands):
            if not has_footer():
                say((" · ".join(command.word for command in commands), "dim"))
        case Cue.THE_SOLUTION_IS_NEXT | Cue.THE_ANSWER_IS_NEXT | Cue.OFFER_STEPS | Cue.OFFER_A_HINT:
            _reply(Paragraph((CUES[event], "dim")))
        case Cue.YOUR_TURN:
            say("\n", (CUES[event], "accent"))
        case Cue.GO_ON:
            say((CUES[event], "dim"))
        case Cue():
            say(CUES[event])
        case UnitBegun(title, place):
            views.show_title(title, place, "bold accent")
        case ShownStep():
            views.show_step(event)
        case StepAsked(number, of, asked):
            place = f"Step {number} of {of}. " if of > 1 else "First: "
            views.show_part(asked, lead=(place, "bold unsure"))
        case StepMarked(term, marked):
            _reply(*_marked_part(marked, term))
        case Notice(text):
            say(text)
        case ExerciseBegun(heading, place):
            views.show_heading(heading, place)
        case ForecastAsked(forecast):
            say("\n", ("Forecast: ", "bold"), forecast, (" (any guess; it is not marked)", "dim"))
        case PartAsked(asked, number, of):
            say()
            if of > 1 and is_terminal():
                views.show_title(f"Part {number} of {of}", style="dim")
            views.show_part(asked)
        case PartRecalled(stated, figure):
            show(*views.passage(stated))
            views.show_figure(figure)
        case MarkedPart():
            _reply(*_marked_part(event))
        case Hinted(rung, rungs, words):
            _reply(*views.hint(rung, rungs, words))
        case Reason(words):
            _reply(*views.after_opening(("Why. ", "bold unsure"), words))
        case SolutionPiece(step):
            opening = ("From the solution: ", "bold unsure")
            _reply(*views.after_opening(opening, step.say), *working(step.work, indent=2))
        case AnswerShown(step, lines, reasons):
            _reply(*(views.step(step) if step else ()), *views.answer("Answer", lines))
            _reply(*(block for reason in reasons for block in views.passage(reason)))
        case Calculated():
            _reply(*verdicts.calculation(event))
        case NotCalculated(typed, error):
            _reply(*verdicts.calculation_error(typed, error))
        case Page():
            views.show_page(event)
        case Moral(outcome, lesson):
            say()
            views.show_moral(outcome, lesson)
        case ExploreOpened():
            _explore(event, pack)
        case SolutionOffered(exercise, variant):
            _offer_solution(exercise, variant)
        case CardAsked(front, is_marked, place):
            views.show_framed("Card", place, *views.passage(front))
            how = "Type it, or recall it and" if is_marked else "Recall it, then"
            say((f"{how} press Enter.", "dim"))
        case CardTurned(back):
            _reply(*views.passage(back))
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


def _reply(*things: RenderableType) -> None:
    """Print the tutor's reply to a line. At a terminal it is indented under the learner's words."""
    show(*things, indent=len(PROMPT) if is_terminal() else 0)


def _marked_part(part: MarkedPart, quantity: str = "") -> list[RenderableType]:
    """Return the verdict on an answer. Unfinished working gets only its lines, and a quiet note.

    The note is left out if the last line of working has already been given its meaning.
    """
    if part.verdict == "unreadable":
        return verdicts.unreadable(part.answer, part.feedback, part.at)
    if part.verdict != "unfinished" or not (part.kind == "proof" or part.is_only_working):
        return verdicts.verdict(part, quantity)
    is_explained = part.is_only_working and any(line.why for line in part.lines[-1:])
    note = [] if is_explained else [Paragraph((part.feedback, "dim"), lead="  ")]
    return [*verdicts.marked_lines(part), *note]


def _explore(opened: ExploreOpened, pack: Pack) -> None:
    """Fill the screen with the runs until the learner leaves, and print the command for them.

    Away from a terminal, only the command is printed.
    """
    from tutor.cli.explore import explore  # slow: it loads NumPy
    from tutor.lab.exploring import Exploration, command_for

    options = opened.options
    if has_footer():
        try:
            exploration = Exploration(options, pack.library)
        except TutorError as error:
            _reply(Paragraph(str(error)))
        else:
            explore(exploration, opened.look_for)
            options = exploration.on_the_screen()
    views.show_command(command_for(options, pack.option))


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
    say(("Summary. ", "bold"), " ".join(facts) or "No exercise was answered.")
    for slip in summary.slips:
        times = f", {slip.times} times" if slip.times > 1 else ""
        say((f"Watch for this: {slip.title}{times}. ", "bold"), slip.words, lead="• ")
        if slip.drill:
            say(("Drill it: ", "dim"), (slip.drill, "accent"), lead="  ")
    say(("`tutor` says what to do next.", "dim"))


def _show_exam_report(report: ExamReport) -> None:
    """Print each part's verdict and any answer that was missed, then the score and the advice."""
    for exercise in report.exercises:
        say()
        if not any(answer.marked for answer in exercise.answers):
            say((f"{exercise.heading.exercise}  {exercise.heading.title}: not answered.", "dim"))
        else:
            views.show_heading(exercise.heading)
            for answer in exercise.answers:
                _show_exam_answer(answer)
        if any(answer.right or not answer.marked for answer in exercise.answers):
            _offer_solution(exercise.heading.exercise, exercise.heading.variant)
    minutes, seconds = divmod(report.seconds, 60)
    score = f"Score: {report.score} of {report.out_of} ({report.score / report.out_of:.0%}). "
    unanswered = f" Not answered: {report.unanswered}." if report.unanswered else ""
    body = [Paragraph((score, "bold"), f"Time: {minutes} min {seconds} s.{unanswered}")]
    for each in report.revise:
        lost = f"Revise {each.title}, where you lost {count(each.marks_lost, 'mark')}: "
        body.append(Paragraph(lost, (each.command, "accent"), lead="• "))
    say()
    views.show_framed("Your exam", "", *body)


def _show_exam_answer(answer: ExamAnswer) -> None:
    """Print one part of an exam with its verdict and, if it was missed, its answer."""
    say((answer.asked.ask, "bold"))
    if not answer.marked:
        _reply(Paragraph("Not answered.", lead="· "))
        return
    _reply(*verdicts.verdict(answer.marked, answer.marked.part))
    if answer.right:
        _reply(*views.answer("  Answer", answer.right))
