"""The child process's work: find each optimizer in a file, and observe it within a time limit."""

import ast
import json
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path

from tutor.diagnosis.harness import names
from tutor.diagnosis.harness.crashes import NoVerdict, OutOfTime, crash_of
from tutor.diagnosis.harness.guard import Guard
from tutor.diagnosis.harness.loading import Source
from tutor.diagnosis.harness.messages import Crash, Observed, Probe, Request
from tutor.diagnosis.harness.observing import Observer

CPU_SECONDS = 4  # for each optimizer, once its imports are done
TORCH_SECONDS = 20  # PyTorch does most of its importing when it is first used
LOADING_SECONDS = 20
MOST_OPTIMIZERS = 20


def main(file: str, request_file: str, results_file: str, scratch: str) -> None:
    """Read a JSON request, observe the learner's file under the guard, and write JSON results.

    Both go through files, so that nothing that the code prints can get among them.
    """
    fields = json.loads(Path(request_file).read_bytes())
    request = Request(**fields | {"probes": [Probe(**each) for each in fields["probes"]]})
    sys.argv = [file]
    # Opening it now shows that the harness could start, and the guard would refuse it later.
    with open(results_file, "w", encoding="utf-8") as results:
        guard = Guard(scratch, file)
        guard.install()
        json.dump([asdict(each) for each in observe_file(file, request, guard)], results)


def observe_file(file: str, request: Request, guard: Guard) -> list[Observed]:
    """Return what each optimizer in the file does, or only the one that the request names.

    At most `MOST_OPTIMIZERS` are run, and one that the guard refused anything has only a crash. A
    file that cannot be parsed, or lacks the name, gives one result with a crash. An empty list
    means that nothing in it looks like an optimizer.
    """
    try:
        source = Source(file, request.is_whole)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return [Observed(request.name, crash=crash_of(error, file))]
    if request.name and not source.has(request.name):
        crash = Crash(f"The file has no function or class called {request.name}.")
        return [Observed(request.name, crash=crash)]
    found = [request.name] if request.name else list(_optimizers(source, request))
    results = []
    for name in found[:MOST_OPTIMIZERS]:
        guard.refusals.clear()
        observed = _observe(source, name, request)
        if guard.refusals:  # even one that the code caught may have changed what it does
            observed = Observed(name, observed.rule, crash=Crash(guard.refusals[0], "setup"))
        results.append(observed)
    return results


def _optimizers(source: Source, request: Request) -> Iterator[str]:
    """Return the names of the file's functions and classes that look like optimizers.

    They are those named for a rule or, if there are none, any that mention a learning rate. Private
    names, and helpers such as plot_adam and init_adam, never count.
    """
    definitions = source.definitions()
    helpers = names.HELPER_WORDS | names.SET_UP_WORDS
    public = (name for name in definitions if not name.startswith("_"))
    likely = [name for name in public if helpers.isdisjoint(names.words_in(name))]
    named = [name for name in likely if names.rule_named(name, request.rules)]
    rates = set(map(names.plain, request.spellings.get("eta", ())))
    return iter(named or [name for name in likely if rates & set(_words(definitions[name]))])


def _words(definition: ast.stmt) -> Iterator[str]:
    """Yield the parameter names and the strings in a definition, as `names.plain` spells them."""
    for node in ast.walk(definition):
        if isinstance(node, ast.arg):
            yield names.plain(node.arg)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield names.plain(node.value)


def _observe(source: Source, name: str, request: Request) -> Observed:
    """Load one optimizer and return what it does on the probes, within the limits on CPU time.

    Its rule is the request's, or else the one in its own name, or else the one in the file's name.
    """
    hints = (names.rule_named(each, request.rules) for each in (name, Path(source.file).stem))
    rule = request.rule or next(filter(None, hints), "")
    try:
        source.import_libraries(name)
        with _cpu_limit(LOADING_SECONDS):
            source.load(name)  # this imports the learner's own modules, and whatever they import
    except (NoVerdict, OutOfTime) as error:
        return Observed(name, rule, crash=crash_of(error, source.file))
    except (Exception, SystemExit):
        pass  # the observer loads it again, and reports the error with what was printed
    with _cpu_limit(TORCH_SECONDS if "torch" in sys.modules else CPU_SECONDS):
        observer = Observer(partial(source.load, name), source.file, request, _first_count(source))
        return observer.observe(name, rule)


def _first_count(source: Source) -> int | None:
    """Return where a set-up function starts the counter, such as the 0 of {"step": 0}, or None."""
    definitions = source.definitions().items()
    setting_up = (
        node for name, node in definitions if names.SET_UP_WORDS & {*names.words_in(name)}
    )
    for node in (each for definition in setting_up for each in ast.walk(definition)):
        for pair in zip(node.keys, node.values, strict=True) if isinstance(node, ast.Dict) else ():
            match pair:
                case ast.Constant(str(key)), ast.Constant(int(n)) if names.is_a(names.COUNTER, key):
                    return n
    return None


@contextmanager
def _cpu_limit(seconds: int) -> Iterator[None]:
    """Raise OutOfTime inside the block once it has used this much CPU time.

    CPU time is used so that a busy machine changes no verdict. Windows has no such timer, and there
    this does nothing.
    """
    if sys.platform == "win32":
        yield
        return

    def stop(*_: object) -> None:
        """Raise OutOfTime when the timer's signal comes."""
        raise OutOfTime(f"the limit of {seconds} seconds")

    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
