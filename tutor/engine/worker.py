"""The child process that runs SymPy: a job on each line in, a reply on each line out."""

import gc
import signal
import sys

import msgspec

from tutor.course.errors import ContentError, Faults
from tutor.course.library import Library
from tutor.course.schema import Setup
from tutor.course.setting import Setting
from tutor.engine.derive import Deriver
from tutor.engine.jobs import Differentiate, Job, Reply, UseLibrary
from tutor.engine.losses import gradient
from tutor.engine.references import References, key
from tutor.engine.rehearsal import rehearse
from tutor.notation.parser import parse
from tutor.notation.printer import plain
from tutor.notation.tokens import MAX_LENGTH
from tutor.notation.tree import Name, Node
from tutor.notation.vocabulary import Vocabulary
from tutor.runs.variant import Variant


class Recorder(References):
    """Derives each formula the first time that it is asked for."""

    def __call__(self, formula: Node, keep: tuple[Name, ...] = ()) -> Node:
        if key(formula, keep) not in self.formulas:
            try:
                text = plain(Deriver(self.setting, keep).derive(formula))
            except RecursionError:
                raise ContentError("This is defined in terms of itself.") from None
            except (ArithmeticError, NotImplementedError, TypeError, ValueError) as error:
                raise ContentError(f"SymPy cannot derive this: {error}") from None
            if len(text) > MAX_LENGTH:
                raise ContentError("The exact formula is too long. Ask for an earlier step.")
            self.formulas[key(formula, keep)] = text
        return super().__call__(formula, keep)


def derived(setup: Setup, library: Library) -> Reply:
    formulas: dict[str, str] = {}
    faults = Faults()
    with faults.at():
        setting = Setting(setup, library)
        faults += rehearse(Variant(setting, Recorder(setting, formulas)))
    return Reply(formulas, [(str(fault), fault.where) for fault in faults])


def differentiated(job: Differentiate) -> Reply:
    try:
        slopes = gradient(parse(job.loss, Vocabulary(job.variables)), job.variables)
    except ContentError as error:
        return Reply(faults=[(str(error), ())])
    return Reply({name: plain(slope) for name, slope in slopes.items()})


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    gc.freeze()
    for line in sys.stdin.buffer:
        job: Job = msgspec.json.decode(line, type=Job)
        if isinstance(job, UseLibrary):
            library, reply = job.library, Reply()
        elif isinstance(job, Differentiate):
            reply = differentiated(job)
        else:
            reply = derived(job.setup, library)
        sys.stdout.buffer.write(msgspec.json.encode(reply) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
