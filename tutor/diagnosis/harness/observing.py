"""Finding out how one optimizer is called, and then putting every probe through it."""

import ast
import linecache
import warnings
from collections.abc import Callable, Iterator
from contextlib import (
    AbstractContextManager,
    contextmanager,
    nullcontext,
    redirect_stderr,
    redirect_stdout,
)
from dataclasses import replace
from functools import partial
from io import StringIO
from types import CodeType, FrameType
from typing import Any

from tutor.diagnosis.harness import names
from tutor.diagnosis.harness.crashes import OutOfTime, crash_of
from tutor.diagnosis.harness.driving import Driver
from tutor.diagnosis.harness.introspection import literals
from tutor.diagnosis.harness.loops import LoopDriver, drive_whole_path, returns_a_path
from tutor.diagnosis.harness.messages import (
    Crash,
    Observed,
    Probe,
    Reading,
    Request,
    Takes,
    Trace,
    Watch,
)
from tutor.diagnosis.harness.names import Role
from tutor.diagnosis.harness.outline import Code
from tutor.diagnosis.harness.signatures import Signature
from tutor.diagnosis.harness.watching import Watcher, tracing
from tutor.diagnosis.harness.ways import Trial, Way, best_trial, open_ways
from tutor.diagnosis.harness.wrappers import write_wrapper

MOST_PRINTED = 1_000  # characters
TRIAL_STEPS = 4
TRIAL_START = 100.0  # so far from 0 that a new θ cannot be mistaken for an update
IDLE_COORDINATE = 2
FEWEST_LONG_STEPS = 300
STEPS_PAST_A_COUNT = 20  # a long run goes this far past any whole number that is in the code


class _LimitedOutput(StringIO):
    """A stand-in for stdout that keeps only the first `MOST_PRINTED` characters."""

    def write(self, text: str) -> int:
        """Keep as much of the text as still fits, and return its whole length."""
        super().write(text[: max(MOST_PRINTED - self.tell(), 0)])
        return len(text)


class Observer:
    """Works out how to call one optimizer, and runs the request's probes through it.

    `load` returns the function or class, loaded afresh if it can be. `first_count` is where the
    code's own set-up starts its counter, if that is known.
    """

    code: Code

    def __init__(
        self, load: Callable[[], Any], file: str, request: Request, first_count: int | None = None
    ) -> None:
        self.load = load
        self.file = file
        self.request = request
        self.first_count = first_count
        self.subject: Any = None
        self.driver: Driver | None = None
        self.printed = ""
        self.traces: dict[object, dict[str, Trace]] = {}  # shared by rules that are called alike

    def observe(self, name: str, rule: str, part: str = "") -> Observed:
        """Return the optimizer's runs on all the probes, or the crash that prevented them.

        `rule` is what it is meant to be, or "" if that is not known. A name such as Net.adam is
        that of one method of a class. `part` is the variable, if its update was cut out of a loop.
        """
        observed = Observed(name, rule, source=linecache.getlines(self.file), part=part)
        if rule and rule not in self.request.rules:
            observed.crash = Crash(f"The tutor has no rule for {rule} to compare it with.", "setup")
            return observed
        try:
            with self._quietly(is_shown=True):
                self.subject = self.load()
                self.code = Code(self.subject, name, self.first_count)
            observed.literals = literals(self.code.contents)
            observed.does_clip = any(
                "clip" in each or "clamp" in each for each in self.code.text.called
            )
            self._observe(observed)
        except (Exception, SystemExit, OutOfTime) as error:
            observed.crash = crash_of(error, self.file)
        observed.printed = self.printed
        return observed

    def _observe(self, observed: Observed) -> None:
        """Fill in the readings of loaded code, or its events if it is to be watched, or a crash."""
        watch = self.request.watches.get(observed.key)
        if self.request.is_positional:
            passed = {name: name for probe in self.request.probes for name in probe.constants}
            run = partial(drive_whole_path, None)
            observed.readings = [Reading(observed.rule, passed, traces=self._paths(run))]
            if watch:
                self._watch(observed, watch, run)
            return
        signatures = self._signatures(observed)
        if watch:
            self._watch(observed, watch, self._runner(signatures[watch.reading]))
        else:
            observed.readings = [self._reading(each) for each in signatures]
            own_names = {name for each in observed.readings for name in each.defaults}
            lines = (self.code.text.line_of_default(each.partition("[")[0]) for each in own_names)
            observed.defaults_lines = dict(zip(own_names, lines, strict=True))

    def _signatures(self, observed: Observed) -> list[Signature]:
        """Return each way of calling the code that works, for each rule that it may be.

        If no way works, the list is empty, and `observed` is given the crash.
        """
        found: list[Signature] = []
        start = Way()
        for rule in self._possible_rules(observed.rule):
            attempt = partial(self._attempt, rule)
            best = best_trial(attempt, start)
            signature = Signature(self.code, rule, self.request, best.way)
            observed.wrapper = observed.wrapper or write_wrapper(observed.name, signature)
            if best.outcome == "crashed":
                observed.crash = None if found else _in_doubt(best)
                break
            found += [
                Signature(self.code, rule, self.request, way) for way in open_ways(attempt, best)
            ]
            closed = best.way.answers.keys() - best.way.open_questions
            start = Way({question: best.way.answers[question] for question in closed})
        return found

    def _possible_rules(self, meant: str) -> list[str]:
        """Return the rules that the code may be: those of them that use the most of its options.

        With no `meant`, every rule is possible. If only a name suggested `meant`, its `EXTENDED`
        rules are possible too, provided that it is SGD or an option such as weight decay is on.
        """
        rules = self.request.rules
        if meant in ("adam", "adamw") and self.code.text.tests_a_rank and not self.request.rule:
            return ["adam"]  # no rule decays only some tensors, so the decay is switched off
        possible = [meant] if meant else list(rules)
        signatures = {each: Signature(self.code, each, self.request, Way()) for each in possible}
        if meant and not self.request.rule:
            usual = signatures[meant]
            has_an_option = meant == "sgd" or any(each.is_on for each in usual.with_role(Role.ZERO))
            if has_an_option:
                for rule in (each for each in names.EXTENDED.get(meant, ()) if each in rules):
                    extended = Signature(self.code, rule, self.request, Way())
                    if extended.passed.keys() >= usual.passed.keys():
                        signatures[rule] = extended
        most = max(each.constants_used for each in signatures.values())
        return [rule for rule, each in signatures.items() if each.constants_used == most]

    def _attempt(self, rule: str, way: Way) -> Trial:
        """Call the code in one way for a few steps, and return how that went."""
        signature = Signature(self.code, rule, self.request, way)
        if returns_a_path(signature):
            return Trial(way, "moved", 0, None)
        sizes = [4]  # a tensor of 4 or more cannot be unpacked by mistake, as if it were a pair
        with self._quietly():
            try:
                takes = self._takes(signature)
            except Exception as error:
                return Trial(way, "crashed", 0, crash_of(error, self.file))
        if takes == "number":
            sizes = [1]
        elif takes == "tensors":
            # Tensors of different sizes cannot be mistaken for one array.
            is_plural = any(
                each.name.endswith("s") for each in signature.with_role(Role.PARAMETERS)
            )
            sizes = [4, way.pick("size of the second tensor", [5, 4]) if is_plural else 5]
        probe = _trial(sizes, self.request.probes[0].constants)
        lines: set[tuple[str, int]] = set()

        def note(frame: FrameType, *_: object) -> None:
            """Note that the code has reached a line."""
            lines.add((frame.f_code.co_filename, frame.f_lineno))

        files = {each.co_filename for each in self.code.contents if isinstance(each, CodeType)}
        trace = self._trace(self._runner(signature), probe, tracing(files, note))
        path = [probe.start[0][0], *(step[0][0] for step in trace.thetas)]
        if _has_moved_as_it_should(trace, has_decay="decay" in self.request.rules[rule]):
            # Most probes have a single number, so a way that cannot take one is of no use.
            crash = self._trace(self._runner(signature), _trial([1], probe.constants)).crash
            if not crash or crash.kind == "no value":
                return Trial(way, "moved", len(lines), None)
            return Trial(way, "crashed", len(lines), crash)
        if trace.crash and trace.crash.kind != "no value" and not trace.thetas:
            return Trial(way, "crashed", len(lines), trace.crash)
        if not trace.crash and len(set(path)) == 1 and not self._has_reached_the_update(lines):
            crash = Crash("It passes over the parameters that I give it, and updates none.")
            return Trial(way, "crashed", len(lines), crash)
        return Trial(way, "ran", len(lines) + len(set(path)), trace.crash)

    def _has_reached_the_update(self, lines: set[tuple[str, int]]) -> bool:
        """Say whether a run that reached these lines did any multiplying, as every rule must."""
        nodes = self.code.text.nodes
        products = (
            each for each in nodes if isinstance(getattr(each, "op", 0), ast.Mult | ast.Div)
        )
        multiplying = {getattr(each, "lineno", 0) for each in products}
        has_run = not nodes or any(line in multiplying for _, line in lines)
        supply = self.driver.supply if self.driver else None
        return has_run and bool(supply and supply.has_given_gradients)

    def _takes(self, signature: Signature) -> Takes:
        """Return the most that the code can update, when it is called in the signature's way."""
        if returns_a_path(signature):
            return "number"
        return _driver(signature, _trial([1], {}), Trace()).takes

    def _runner(self, signature: Signature) -> Callable[[Probe, Any, Trace], None]:
        """Return a function that runs a probe through the code, and fills in a trace."""
        if returns_a_path(signature):
            return partial(drive_whole_path, signature.passed)

        def run(probe: Probe, subject: Any, trace: Trace) -> None:
            """Run the probe with a new driver."""
            self.driver = _driver(signature, probe, trace)
            self.driver.run(subject)

        return run

    def _reading(self, signature: Signature) -> Reading:
        """Return the code's runs on the probes that suit one way of calling it."""
        run, takes, way = self._runner(signature), self._takes(signature), signature.way
        key = (way.key, repr(signature.passed), tuple(each.role for each in signature.slots))
        if returns_a_path(signature):
            self.traces[key] = self._paths(run)
        elif key not in self.traces:
            probes = (each for each in self.request.probes if _suits(each, takes, signature))
            self.traces[key] = {each.name: self._trace(run, self._cut(each)) for each in probes}
        return Reading(
            signature.rule,
            signature.passed,
            takes,
            self.traces[key],
            signature.untested,
            list(way.guessed),
            any(question.startswith("value of") for question in way.asked),
            list(way.assumed.values()),
            signature.defaults,
            returns_an_update="direction" in way.asked,
            takes_own_gradients=bool(signature.with_role(Role.GRADIENT_FUNCTION)),
        )

    def _cut(self, probe: Probe) -> Probe:
        """Return a long probe cut to `FEWEST_LONG_STEPS`, or to just past a count in the code."""
        written = (each for node in self.code.text.nodes for each in _counts_in(node))
        counts = (each for each in written if each < len(probe.gradients))
        steps = max(FEWEST_LONG_STEPS, max(counts, default=0) + STEPS_PAST_A_COUNT)
        return replace(probe, gradients=probe.gradients[:steps])

    def _paths(self, run: Callable[[Probe, Any, Trace], None]) -> dict[str, Trace]:
        """Return {probe name: trace} for a function that returns its whole path in one call.

        Only the probes on a single number with a fixed rate are run.
        """
        single = (each for each in self.request.probes if each.shapes == [[1]])
        probes = (each for each in single if not each.etas and not each.keeps_defaults)
        return {each.name: self._trace(run, self._cut(each)) for each in probes}

    def _watch(
        self, observed: Observed, watch: Watch, run: Callable[[Probe, Any, Trace], None]
    ) -> None:
        """Run the watched probe, and put what each statement made in `observed.events`."""
        probe = next(each for each in self.request.probes if each.name == watch.probe)
        probe = replace(probe, gradients=probe.gradients[: watch.last_step], is_repeat=False)
        self.driver = None

        def step() -> int:
            """Return the number of the step under way, or −1 if the code keeps its own count."""
            return self.driver.supply.step + 1 if self.driver else -1

        watcher = Watcher(self.file, watch, len(probe.start[watch.tensor]), step)
        self._trace(run, probe, tracing({self.file}, watcher.trace))
        observed.events = watcher.events

    def _trace(
        self,
        run: Callable[[Probe, Any, Trace], None],
        probe: Probe,
        following: AbstractContextManager[None] | None = None,
    ) -> Trace:
        """Run one probe on freshly loaded code, and return its trace with any crash in it.

        A probe that is a repeat reuses the code as the last one left it.
        """
        trace = Trace()
        try:
            with self._quietly(is_shown=probe.name == self.request.probes[0].name):
                if not probe.is_repeat:
                    self.subject = self.load()
                with following or nullcontext():
                    run(probe, self.subject, trace)
        except (Exception, SystemExit) as error:
            trace.crash = crash_of(error, self.file, self.code.text.assigned)
        return trace

    @contextmanager
    def _quietly(self, is_shown: bool = False) -> Iterator[None]:
        """Capture the block's output and hide its warnings. `is_shown` keeps it as `printed`."""
        printed = _LimitedOutput()
        try:
            with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings():
                warnings.simplefilter("ignore")
                yield
        finally:
            if is_shown:
                self.printed = printed.getvalue()


def _driver(signature: Signature, probe: Probe, trace: Trace) -> Driver:
    """Return the kind of driver that the code needs, ready to run the probe."""
    kind = LoopDriver if signature.with_role(Role.GRADIENT_FUNCTION) else Driver
    return kind(signature, probe, trace)


def _in_doubt(trial: Trial) -> Crash | None:
    """Return a trial's crash, which is not surely the code's fault if an argument was guessed."""
    if not trial.crash or not trial.way.guessed or trial.crash.kind == "setup":
        return trial.crash
    guessed = ", ".join(trial.way.guessed)
    return Crash(
        f"I do not know what to pass for {guessed}. With my best guess: {trial.crash.message}"
    )


def _counts_in(node: ast.AST) -> Iterator[int]:
    """Yield the whole numbers that a comparison, a remainder or a `min` sets against something."""
    is_a_bound = isinstance(node, ast.Call) and ast.unparse(node.func) == "min"
    is_a_period = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod | ast.FloorDiv)
    if isinstance(node, ast.Compare) or is_a_bound or is_a_period:
        values = (getattr(each, "value", None) for each in ast.iter_child_nodes(node))
        yield from (each for each in values if isinstance(each, int))


def _trial(sizes: list[int], constants: dict[str, float]) -> Probe:
    """Return a short probe on which to try a way of calling the code.

    Its gradients are 1, except at `IDLE_COORDINATE`, where they are 0.
    """
    start = [[TRIAL_START] * size for size in sizes]
    gradients = [[float(place != IDLE_COORDINATE) for place in range(size)] for size in sizes]
    return Probe("trial", constants, [[size] for size in sizes], start, [gradients] * TRIAL_STEPS)


def _has_moved_as_it_should(trace: Trace, has_decay: bool) -> bool:
    """Say whether a trial moved each tensor a little at each step, or else lost its value."""
    path = [TRIAL_START, *(step[0][0] for step in trace.thetas)]
    if trace.crash or len(path) <= 2:
        return False
    is_near = all(each is None or abs(each - TRIAL_START) < TRIAL_START / 2 for each in path)
    # Some slips make the first step 0.
    keeps_moving = None in path or len(set(path[1:])) == len(path[1:])
    has_moved_all = all(tensor[0] != TRIAL_START for tensor in trace.thetas[-1])
    # Without weight decay, a coordinate with no gradient that moves has been given another's.
    idle = {each for step in trace.thetas for each in step[0][IDLE_COORDINATE:][:1]}
    return is_near and keeps_moving and has_moved_all and (has_decay or idle <= {TRIAL_START, None})


def _suits(probe: Probe, takes: Takes, signature: Signature) -> bool:
    """Say whether the probe can be run on code that takes this much, and has this signature.

    Three tensors need a list or a dictionary. A repeat needs code that has a constructor, or takes
    state, settings or a gradient function.
    """
    if probe.is_repeat:
        # A function that is given no state can only keep it in globals.
        holds_state = (Role.STATE, Role.SETTINGS, Role.GRADIENT_FUNCTION)
        return signature.code.constructor is not None or any(map(signature.with_role, holds_state))
    if probe.shapes[2:]:
        return takes == "tensors" and signature.way.answer("form of θ") in (
            "list",
            "dict",
            "objects",
        )
    if probe.shapes[1:]:
        return takes == "tensors"
    return takes != "number" or probe.shapes == [[1]]
