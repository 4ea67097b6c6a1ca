"""The child process's work: find each optimizer in a file, and observe it within a time limit."""

import ast
import json
import linecache
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from functools import partial
from pathlib import Path

from tutor.diagnosis.harness import names
from tutor.diagnosis.harness.crashes import NoVerdict, OutOfTime, crash_of
from tutor.diagnosis.harness.extraction import (
    as_a_function,
    extracted,
    given_its_gradient,
    own_updates,
    updates_in,
)
from tutor.diagnosis.harness.guard import Guard
from tutor.diagnosis.harness.introspection import string_comparisons
from tutor.diagnosis.harness.loading import Source
from tutor.diagnosis.harness.messages import Crash, Observed, Probe, Request, Watch
from tutor.diagnosis.harness.observing import Observer

CPU_SECONDS = 4  # for each optimizer, once its imports are done
FRAMEWORK_SECONDS = 20  # PyTorch and JAX do much of their importing when they are first used
LOADING_SECONDS = 20
MOST_OPTIMIZERS = 20
MOST_PARTS = 4  # of one optimizer, such as its weights and its bias


def main(file: str, request_file: str, results_file: str, scratch: str) -> None:
    """Read a JSON request, observe the learner's file under the guard, and write JSON results.

    Both go through files, so that nothing that the code prints can get among them.
    """
    fields = json.loads(Path(request_file).read_bytes())
    fields["probes"] = [Probe(**each) for each in fields["probes"]]
    fields["watches"] = {name: Watch(**each) for name, each in fields["watches"].items()}
    request = Request(**fields)
    sys.argv = [file]
    # Opening it now shows that the harness could start, and the guard would refuse it later.
    with open(results_file, "w", encoding="utf-8") as results:
        guard = Guard(scratch, file)
        guard.install()
        results.write(json.dumps(observe_file(file, request, guard), default=vars))


def observe_file(file: str, request: Request, guard: Guard) -> list[Observed]:
    """Return what each optimizer in the file does, or only the one that the request names.

    At most `MOST_OPTIMIZERS` are run, and one that the guard refused anything has only a crash. A
    file that cannot be parsed, or lacks the name, gives one result with a crash. An empty list
    means that nothing in it looks like an optimizer.
    """
    try:
        source = Source(file, request.is_exercise)
    except (SyntaxError, ValueError, RecursionError, MemoryError, NoVerdict) as error:
        rule = request.rule or names.rule_named(request.name, request.rules)
        lines = linecache.getlines(file)
        return [Observed(request.name, rule, crash=crash_of(error, file), source=lines)]
    loops = {} if request.is_exercise else _loops(source)
    if request.name and not (
        request.name in loops or source.has(names.parts_of_a_name(request.name)[0])
    ):
        crash = Crash(f"The file has no function or class called {request.name}.")
        return [Observed(request.name, crash=crash)]
    found = [request.name] if request.name else [*_optimizers(source, request), *loops]
    results = []
    for name in found[:MOST_OPTIMIZERS]:
        for part, own_source in _parts(source, name, loops).items():
            if request.watches and f"{name}{part}" not in request.watches:
                continue
            guard.refusals.clear()
            observed = _observe(own_source, name, part, request)
            if guard.refusals:  # even one that the code caught may have changed what it does
                crash = Crash(guard.refusals[0], "setup")
                observed = Observed(name, observed.rule, crash=crash, part=part)
            results.append(observed)
    return results


def _loops(source: Source) -> dict[str, ast.FunctionDef]:
    """Return each training loop at the top level of a script as a function, such as loop_1."""
    nodes = [each.node for each in source.statements]
    ends = [place + 1 for place, node in enumerate(nodes) if any(updates_in([node]))]
    found = {}
    for number, end in enumerate(ends, 1):
        earlier = (node for node in nodes[: end - 1] if not any(updates_in([node])))
        found[f"loop_{number}"] = as_a_function(f"loop_{number}", [*earlier, nodes[end - 1]])
    return found


def _parts(source: Source, name: str, loops: dict[str, ast.FunctionDef]) -> dict[str, Source]:
    """Return the file as it must be loaded for each variable that an optimizer's loop updates.

    Code that is given its gradients needs no change, and has one part, called "".
    """
    defined, method, _ = names.parts_of_a_name(name)
    definition = (source.definitions() | loops).get(defined)
    function = definition
    if isinstance(definition, ast.ClassDef):
        methods = (each for each in definition.body if isinstance(each, ast.FunctionDef))
        function = next((each for each in methods if each.name == method), None)
    if source.is_whole or not isinstance(function, ast.FunctionDef):
        return {"": source}
    copies = {each.theta: extracted(function, each) for each in own_updates(function)[:MOST_PARTS]}
    if not copies and (step := given_its_gradient(function)):
        copies = {"θ": step}
    found = {}
    for theta, own_copy in copies.items():
        changed: ast.FunctionDef | ast.ClassDef = own_copy
        if isinstance(definition, ast.ClassDef):
            body = [changed if each is function else each for each in definition.body]
            changed = copy(definition)
            changed.body = body
        found[theta] = source.with_definition(changed)
    return found or {"": source}


def _optimizers(source: Source, request: Request) -> list[str]:
    """Return the names of the file's functions, classes and methods that look like optimizers.

    First come those named for a rule. Then come others that mention a learning rate: any, if there
    are no such names, and otherwise those named for a step that no other one calls. Helpers such as
    plot_adam never count, and a private name counts only if there is nothing else.
    """
    helpers = names.HELPER_WORDS | names.SET_UP_WORDS
    definitions = source.definitions()
    for name, node in list(definitions.items()):
        methods = (each for each in node.body if isinstance(each, ast.FunctionDef))
        is_named = names.rule_named(name, request.rules)
        for method in methods if isinstance(node, ast.ClassDef) else ():
            if (not is_named and names.rule_named(method.name, request.rules)) or own_updates(
                method
            ):
                definitions.pop(name, None)
                definitions[f"{name}.{method.name}"] = method
    for name, node in list(definitions.items()):
        compared = dict.fromkeys(word for _, word in string_comparisons(ast.walk(node)))
        choices = [word for word in compared if names.rule_named(word, request.rules)]
        if choices[1:] and _does_arithmetic_with_a_rate(node, request):
            del definitions[name]
            definitions |= {f"{name}:{word}": node for word in choices}
    likely = [name for name in definitions if helpers.isdisjoint(names.words_in(name))]
    likely = [name for name in likely if not _is_only_data(definitions[name])]
    public = [name for name in likely if not name.startswith("_")]
    rates = set(map(names.plain, request.spellings.get("eta", ())))
    for candidates in (public, likely):
        named = [name for name in candidates if names.rule_named(name, request.rules)]
        others = [name for name in candidates if name not in named]
        others = [name for name in others if rates & set(_words(definitions[name]))]
        if named:
            nodes = (node for name in named for node in ast.walk(definitions[name]))
            called = {ast.unparse(each.func) for each in nodes if isinstance(each, ast.Call)}
            others = [
                name for name in others if name not in called and names.is_a(names.AN_UPDATE, name)
            ]
        if named or others:
            return named + others
    return []


def _is_only_data(definition: ast.stmt) -> bool:
    """Say whether a definition is a class of fields alone, such as a dataclass of settings."""
    if not isinstance(definition, ast.ClassDef):
        return False
    has_fields = any(isinstance(each, ast.AnnAssign) for each in definition.body)
    return has_fields and not any(isinstance(each, ast.FunctionDef) for each in definition.body)


def _does_arithmetic_with_a_rate(definition: ast.stmt, request: Request) -> bool:
    """Say whether a definition multiplies or divides a learning rate, and so holds an update."""
    rates = set(map(names.plain, request.spellings.get("eta", ())))
    operations = (each for each in ast.walk(definition) if isinstance(each, ast.BinOp))
    operands = (ast.unparse(each) for node in operations for each in (node.left, node.right))
    return any(names.plain(each.rpartition(".")[2]) in rates for each in operands)


def _words(definition: ast.stmt) -> Iterator[str]:
    """Yield the parameter names and the strings in a definition, as `names.plain` spells them."""
    for node in ast.walk(definition):
        if isinstance(node, ast.arg):
            yield names.plain(node.arg)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield names.plain(node.value)


def _observe(source: Source, name: str, part: str, request: Request) -> Observed:
    """Load one optimizer and return what it does on the probes, within the limits on CPU time.

    Its rule is the request's, or else the one in its own name, or else the one in the file's name.
    """
    defined, method, choice = names.parts_of_a_name(name)
    own_names = (choice, method, defined, Path(source.file).stem)
    hints = (names.rule_named(each, request.rules) for each in own_names)
    rule = request.rule or next(filter(None, hints), "")
    try:
        source.import_libraries(defined)
        with _cpu_limit(LOADING_SECONDS):
            source.load(defined)  # this imports the learner's own modules, and what they import
    except (NoVerdict, OutOfTime) as error:
        return Observed(name, rule, crash=crash_of(error, source.file), part=part)
    except (Exception, SystemExit):
        pass  # the observer loads it again, and reports the error with what was printed
    is_slow = "torch" in sys.modules or "jax" in sys.modules
    with _cpu_limit(FRAMEWORK_SECONDS if is_slow else CPU_SECONDS):
        load = partial(source.load, defined)
        observer = Observer(load, source.file, request, _first_count(source))
        observed = observer.observe(name, rule, part)
    for reading in observed.readings:
        reading.assumed += [f"I did without `{each}`, which fails here." for each in source.missing]
    return observed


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
