"""The child process that runs SymPy. It reads a job on each line, and writes a reply on each.

To learn which formulas a file needs, it makes a dry run: it builds everything that a learner could
be shown, and derives each formula that this asks for.
"""

import faulthandler
import gc
import signal
import sys
import traceback
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tutor import kinds
from tutor.course.drawing import pools_of
from tutor.course.namespace import Namespace
from tutor.course.rules import Library
from tutor.course.schema import Declarations, Exercise, Lesson
from tutor.course.variant import Instance, Variant
from tutor.engine.derive import Deriver, TooLong
from tutor.errors import ContentError, Faults, suggestion
from tutor.lab.planning import plan_in_a_pack
from tutor.maths.printer import plain
from tutor.maths.tokens import MAX_LENGTH
from tutor.maths.tree import Name, Node
from tutor.packs.client import DeriveExercise, DeriveLesson, Job, Reply, UseLibrary
from tutor.packs.pack import References, formula_key
from tutor.teaching.hints import hints
from tutor.teaching.prose import prose
from tutor.teaching.question import heading, moral
from tutor.teaching.side_questions import authored_steps, lesson_question
from tutor.teaching.solution import closing_check, shown_step, solution


def dry_run(instance: Instance) -> Faults:
    """Build all that an exercise or lesson can show, without showing it, and return the faults.

    If the declarations themselves are faulty, only those faults are returned.
    """
    faults, namespace = Faults(), instance.namespace
    with faults.at():
        _ = namespace.vocabulary, namespace.loss, namespace.runs
    for name, text in namespace.declarations.let.items():
        with faults.at("let", name):
            namespace.parse(text)
    if faults:
        return faults
    if isinstance(instance, Variant):
        _dry_run_exercise(instance, faults)
    elif isinstance(namespace.declarations, Lesson):
        _dry_run_lesson(instance, namespace.declarations, faults)
    return faults


def _dry_run_lesson(instance: Instance, lesson: Lesson, faults: Faults) -> None:
    """Build each section of a lesson, and add whatever goes wrong to `faults`."""
    if lesson.explore:
        with faults.at("explore"):
            plan_in_a_pack(lesson.explore.run, instance.namespace.library)
            prose(lesson.explore.look_for, instance)
    for place, section in enumerate(lesson.sections):
        with faults.at("sections", place):
            prose(section.heading, instance)
            if section.forecast:
                prose(section.forecast.ask + section.forecast.outcome, instance)
        for order, step in enumerate(section.steps):
            with faults.at():
                shown_step(step, instance, ("sections", place, "steps", order))
        if section.explore and not lesson.explore:
            faults.append(ContentError('The lesson has no "explore".', ("sections", place)))
        for name, part in section.questions.items():
            # A question is checked as a part of a made-up exercise, which has no place in the file.
            own = Faults()
            with own.at():
                _dry_run_part(lesson_question(name, part, instance), name, own)
            faults += [ContentError(str(x), ("sections", place, "questions", name)) for x in own]
    for place, text in enumerate(lesson.holds):
        with faults.at("holds", place):
            if not instance.holds(text):
                raise ContentError(f'"{text}" is false. Mend it, and the words that claim it.')


def _dry_run_exercise(variant: Variant, faults: Faults) -> None:
    """Build an exercise's question, parts and solution, and add what goes wrong to `faults`.

    It checks `main`, the id, `vary` and `holds` too. It stops at a bad `main`, and skips the
    solution if a part is faulty.
    """
    exercise = variant.exercise
    if exercise.main and exercise.main not in exercise.parts:
        hint = suggestion(exercise.main, exercise.parts)
        faults.append(ContentError(f'"main" must name one of the parts.{hint}', ("main",)))
        return
    if ":" in exercise.id:  # which would clash with the cards in the progress store
        faults.append(ContentError("An id cannot hold a colon. Rename it.", ("id",)))
    with faults.at("vary"):
        pools_of(variant.namespace)
    for place, text in enumerate(exercise.holds):
        with faults.at("holds", place):
            if not variant.holds(text):
                raise ContentError(f'"{text}" is false for the givens. Mend one of them.')
    with faults.at():
        heading(variant)
    count = len(faults)
    for name in exercise.parts:
        with faults.at("parts", name, "answer"):
            _dry_run_part(variant, name, faults)
    if len(faults) > count:
        return  # the solution would only repeat the faults of its parts
    with faults.at("solution"):
        solution(variant)
    with faults.at("check"):
        closing_check(variant)
    with faults.at():
        moral(variant)


def _dry_run_part(variant: Variant, name: str, faults: Faults) -> None:
    """Validate a part and build its question, hints, note and answer, adding to `faults`."""
    kinds.validate(variant, name, faults)
    kinds.ask(variant, name)
    with faults.at("parts", name, "points"):
        _ = variant.exercise.parts[name].worth
    hints(variant, name)
    prose(variant.exercise.parts[name].note, variant)
    with faults.at("parts", name, "why"):
        prose(variant.exercise.parts[name].why, variant)
    kinds.model(variant, name)
    steps = authored_steps(variant, name) if name in variant.namespace.maths_parts else []
    for place, step in enumerate(steps):
        with faults.at("parts", name, "steps", place):
            prose(step.variant.exercise.parts[step.part].ask, variant)
            step.working()


class Recorder(References):
    """References that derive each formula with SymPy when it is first asked for, and keep it."""

    def __call__(self, formula: Node, keep: tuple[Name, ...] = ()) -> Node:
        """Return the derived form of `formula`, deriving and storing it if it is new."""
        if formula_key(formula, keep) not in self.formulas:
            self.formulas[formula_key(formula, keep)] = self._derive(formula, keep)
        return super().__call__(formula, keep)

    def _derive(self, formula: Node, keep: tuple[Name, ...]) -> str:
        """Return the text of the exact formula that SymPy derives for `formula`.

        If that would be too long, return the text of `formula` itself, which is then worked out by
        running the rule.
        """
        try:
            text = plain(Deriver(self.namespace, keep).derive(formula))
        except TooLong:
            return plain(formula)
        except RecursionError:
            raise ContentError("This is defined in terms of itself.") from None
        except (ArithmeticError, NotImplementedError, TypeError, ValueError) as error:
            raise ContentError(f"SymPy cannot derive this: {error}") from None
        return text if len(text) <= MAX_LENGTH else plain(formula)


def derive_file(declarations: Declarations, library: Library) -> Reply:
    """Return a reply with every formula that an exercise or lesson needs, and its faults."""
    formulas: dict[str, str] = {}
    faults = Faults()
    with faults.at():
        namespace = Namespace(declarations, library)
        kind = Variant if isinstance(declarations, Exercise) else Instance
        faults += dry_run(kind(namespace, Recorder(namespace, formulas)))
    return Reply(formulas, [(str(fault), fault.where) for fault in faults])


def reply_to(job: DeriveExercise | DeriveLesson, library: Library) -> Reply:
    """Return the reply to a job. A crash or a lack of memory becomes a fault in the reply."""
    try:
        return derive_file(job.declarations, library)
    except MemoryError:
        problem = "Deriving this went past the limit on memory. Simplify it."
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}, line {frame.lineno}"
        problem = f"This has met a bug in the tutor: {type(error).__name__}: {error} ({place})."
    return Reply(faults=[(problem, ())])


def limit_cpu_time(cpu_seconds: float) -> None:
    """Have the system end this process after so much more CPU time, even in mid-calculation.

    Windows has no timer for CPU time, so there the limit is six times as long by the clock.
    """
    if sys.platform == "win32":  # which has no timer for CPU time
        faulthandler.dump_traceback_later(6 * cpu_seconds, exit=True)
    else:
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)


def _without_training(library: Library) -> Library:
    """Return the library with each figure of a model made a single step down a bowl instead.

    Training needs no formula derived, and would be a fifth of the first command's wait. `tutor
    verify` draws the real figures.
    """
    for name, figure in library.figures.items():
        if figure.run and figure.run.model:
            run = replace(figure.run, model=None, batch=None, loss="bowl", steps=1)
            library.figures[name] = replace(figure, run=run)
    return library


def serve() -> None:
    """Answer each job on standard input with a reply on standard output, until the input ends."""
    for line in sys.stdin.buffer:
        job: Job = msgspec.json.decode(line, type=Job)
        if isinstance(job, UseLibrary):
            library, cpu_limit, reply = _without_training(job.library), job.cpu_limit, Reply()
        else:
            limit_cpu_time(cpu_limit)
            reply = reply_to(job, library)
        sys.stdout.buffer.write(msgspec.json.encode(reply) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    gc.freeze()  # so that collecting garbage does not go through all of SymPy each time
    gc.set_threshold(50_000)
    serve()
