"""The child process that runs SymPy: a job on each line in, a reply on each line out."""

import faulthandler
import gc
import signal
import sys
import traceback
from pathlib import Path

import msgspec

from tutor.course.errors import ContentError, Faults
from tutor.course.library import Library
from tutor.course.namespace import Namespace
from tutor.course.schema import Declarations, Exercise
from tutor.engine.derive import Deriver, TooLong
from tutor.notation.printer import plain
from tutor.notation.tokens import MAX_LENGTH
from tutor.notation.tree import Name, Node
from tutor.packs.jobs import DeriveExercise, DeriveLesson, Job, Reply, UseLibrary
from tutor.packs.references import References, key
from tutor.packs.rehearsal import rehearse
from tutor.runs.instance import Instance
from tutor.runs.variant import Variant


class Recorder(References):
    """Derives each formula the first time that it is asked for."""

    def __call__(self, formula: Node, keep: tuple[Name, ...] = ()) -> Node:
        if key(formula, keep) not in self.formulas:
            self.formulas[key(formula, keep)] = self._text(formula, keep)
        return super().__call__(formula, keep)

    def _text(self, formula: Node, keep: tuple[Name, ...]) -> str:
        """Where the exact formula would be too long, the run itself is the reference."""
        try:
            text = plain(Deriver(self.namespace, keep).derive(formula))
        except TooLong:
            return plain(formula)
        except RecursionError:
            raise ContentError("This is defined in terms of itself.") from None
        except (ArithmeticError, NotImplementedError, TypeError, ValueError) as error:
            raise ContentError(f"SymPy cannot derive this: {error}") from None
        return text if len(text) <= MAX_LENGTH else plain(formula)


def derived(declarations: Declarations, library: Library) -> Reply:
    formulas: dict[str, str] = {}
    faults = Faults()
    with faults.at():
        namespace = Namespace(declarations, library)
        kind = Variant if isinstance(declarations, Exercise) else Instance
        faults += rehearse(kind(namespace, Recorder(namespace, formulas)))
    return Reply(formulas, [(str(fault), fault.where) for fault in faults])


def reply_to(job: DeriveExercise | DeriveLesson, library: Library) -> Reply:
    try:
        return derived(job.declarations, library)
    except MemoryError:
        problem = "Deriving this went past the limit on memory. Simplify it."
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}, line {frame.lineno}"
        problem = f"This has met a bug in the tutor: {type(error).__name__}: {error} ({place})."
    return Reply(faults=[(problem, ())])


def end_after(cpu_seconds: float) -> None:
    """The system ends the process, even in the middle of one long multiplication."""
    if sys.platform == "win32":  # which has no timer for CPU time
        faulthandler.dump_traceback_later(6 * cpu_seconds, exit=True)
    else:
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)


def serve() -> None:
    gc.freeze()
    gc.set_threshold(50_000)
    for line in sys.stdin.buffer:
        job: Job = msgspec.json.decode(line, type=Job)
        if isinstance(job, UseLibrary):
            library, cpu_limit, reply = job.library, job.cpu_limit, Reply()
        else:
            end_after(cpu_limit)
            reply = reply_to(job, library)
        sys.stdout.buffer.write(msgspec.json.encode(reply) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
