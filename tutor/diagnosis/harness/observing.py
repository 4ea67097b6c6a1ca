"""Finding out how one optimizer is called, and then putting every probe through it."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import partial
from io import StringIO
from typing import Any

from tutor.diagnosis.harness import names
from tutor.diagnosis.harness.crashes import OutOfTime, crash_of
from tutor.diagnosis.harness.driving import drive, drive_whole_path, returns_a_path
from tutor.diagnosis.harness.introspection import literals
from tutor.diagnosis.harness.layouts import Layout, possible_layouts
from tutor.diagnosis.harness.messages import Crash, Observed, Probe, Reading, Request, Trace
from tutor.diagnosis.harness.names import Role
from tutor.diagnosis.harness.signatures import Signature

MOST_PRINTED = 1_000  # characters
TRIAL_STEPS = 4


class _LimitedOutput(StringIO):
    """A stand-in for stdout that keeps only the first `MOST_PRINTED` characters."""

    def write(self, text: str) -> int:
        """Keep as much of the text as still fits, and return its whole length."""
        super().write(text[: max(MOST_PRINTED - self.tell(), 0)])
        return len(text)


class _NoLayout(Exception):
    """The code crashed in every layout. `crash` is the most informative of those crashes."""

    def __init__(self, crash: Crash) -> None:
        self.crash = crash


class Observer:
    """Works out how to call one optimizer, and runs the request's probes through it.

    `load` returns the function or class, loaded afresh if it can be. `first_count` is where the
    code's own set-up starts its counter, if that is known.
    """

    def __init__(
        self, load: Callable[[], Any], file: str, request: Request, first_count: int | None = None
    ) -> None:
        self.load = load
        self.file = file
        self.request = request
        self.first_count = first_count
        self.subject: Any = None
        self.printed = ""

    def observe(self, name: str, rule: str) -> Observed:
        """Return the optimizer's runs on all the probes, or the crash that prevented them.

        `rule` is what it is meant to be, or "" if that is not known.
        """
        observed = Observed(name, rule)
        if rule and rule not in self.request.rules:
            observed.crash = Crash(f"The tutor has no rule for {rule} to compare it with.", "setup")
            return observed
        try:
            with self._quietly(is_shown=True):
                self.subject = self.load()
            observed.literals = literals(self.subject)
            observed.readings = list(self._readings(observed))
        except _NoLayout as failure:
            observed.crash = failure.crash
        except (Exception, SystemExit, OutOfTime) as error:
            observed.crash = crash_of(error, self.file)
        observed.printed = self.printed
        return observed

    def _readings(self, observed: Observed) -> Iterator[Reading]:
        """Yield the code's runs for each rule that it may be, and each way of calling it."""
        if self.request.is_positional:
            passed = {name: name for probe in self.request.probes for name in probe.constants}
            yield Reading(observed.rule, passed, {}, [], "number", self._paths(None))
            return
        alike: dict[str, list[Reading]] = {}
        for rule, signature in self._signatures(observed.rule).items():
            if (key := repr(signature.passed)) not in alike:
                alike[key] = list(self._readings_for(signature))
            yield from (replace(each, rule=rule) for each in alike[key])

    def _signatures(self, meant: str) -> dict[str, Signature]:
        """Return {rule: signature} for the possible rules that use most of the code's options.

        With no `meant`, every rule is possible. If only a name suggested `meant`, its `EXTENDED`
        rules are possible too, provided that it is SGD or an option such as weight decay is on.
        """
        rules, spellings = self.request.rules, self.request.spellings
        possible = [meant] if meant else list(rules)
        if meant and not self.request.rule:
            usual = Signature(self.subject, rules[meant], spellings)
            if meant == "sgd" or any(each.is_on for each in usual.with_role(Role.ZERO)):
                possible += [each for each in names.EXTENDED.get(meant, ()) if each in rules]
        with self._quietly():
            found = {rule: Signature(self.subject, rules[rule], spellings) for rule in possible}
        most = max(len(each.passed) for each in found.values())
        return {rule: each for rule, each in found.items() if len(each.passed) == most}

    def _readings_for(self, signature: Signature) -> Iterator[Reading]:
        """Yield the code's runs for each way of calling it, with the rule left blank."""
        reading = partial(Reading, "", signature.passed, signature.untested, signature.guessed)
        if returns_a_path(signature):
            yield reading("number", self._paths(signature.passed))
            return
        for layout, assumed in self._conventions(signature, self._layout(signature)):
            probes = [probe for probe in self.request.probes if _suits(probe, layout, signature)]
            run = partial(drive, signature, layout)
            yield reading(
                layout.takes, {each.name: self._trace(run, each) for each in probes}, assumed
            )

    def _paths(self, passed: dict[str, str] | None) -> dict[str, Trace]:
        """Return {probe name: trace} for a function that returns its whole path in one call.

        Only the probes on a single number with a fixed rate are run.
        """
        probes = (each for each in self.request.probes if each.shapes == [[1]] and not each.etas)
        return {each.name: self._trace(partial(drive_whole_path, passed), each) for each in probes}

    def _layout(self, signature: Signature) -> Layout:
        """Return the first layout in which θ moves without a crash, on a short trial run.

        Failing that, return one that does not crash, takes a step, or fails only in its arithmetic.
        Raise _NoLayout if there is none.
        """
        tried = {}
        for layout in possible_layouts(signature):
            probe = _trial(layout, self.request.probes[0].constants)
            trace = tried[layout] = self._trace(partial(drive, signature, layout), probe)
            if not trace.crash and trace.thetas and trace.thetas[-1] != probe.start:
                # A loop may ask for the gradient twice at each point.
                points = [each for each in trace.thetas if each != probe.start]
                return replace(layout, calls_per_step=max(map(points.count, points)))
        crashes = []
        for layout in sorted(tried, key=lambda each: each.holder != signature.usual_holder):
            crash = tried[layout].crash
            if not crash or crash.kind == "no value" or tried[layout].thetas:
                return layout
            crashes.append(crash)
        raise _NoLayout(min(crashes, key=lambda each: each.kind == "other"))

    def _conventions(self, signature: Signature, layout: Layout) -> list[tuple[Layout, str]]:
        """Return (layout, sentence) for each way of calling that the signature leaves open.

        The counter may start at 0 or 1, and a returned update may be added or subtracted. The
        sentence tells the learner what was assumed, and may be empty.
        """
        if not signature.with_role(Role.PARAMETERS):
            return [
                (layout, "I subtracted what it returns from θ."),
                (replace(layout, direction=1), "I added what it returns to θ."),
            ]
        from_zero = replace(layout, first_count=0)
        for slot in signature.with_role(Role.COUNTER):
            is_open = slot.name in signature.returned or slot.default == 0
            ways = (
                [layout, from_zero]
                if is_open or names.is_a(names.LOOP_INDEX, slot.name)
                else [layout]
            )
            return [
                (each, f"I passed {slot.name} = {each.first_count} for the first step.")
                for each in ways
            ]
        if self.first_count is not None:
            return [(replace(layout, first_count=self.first_count), "")]
        if signature.with_role(Role.GRADIENTS) and signature.keys:
            return [(layout, ""), (from_zero, "I started its counter at 0.")]
        return [(layout, "")]

    def _trace(self, run: Callable[[Probe, Any, Trace], None], probe: Probe) -> Trace:
        """Run one probe on freshly loaded code, and return its trace with any crash in it.

        A probe that is a repeat reuses the code as the last one left it.
        """
        trace = Trace()
        try:
            with self._quietly(is_shown=probe is self.request.probes[0]):
                if not probe.is_repeat:
                    self.subject = self.load()
                run(probe, self.subject, trace)
        except (Exception, SystemExit) as error:
            trace.crash = crash_of(error, self.file)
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


def _trial(layout: Layout, constants: dict[str, float]) -> Probe:
    """Return a short probe, all ones, with which to find out whether a layout suits the code."""
    # A tensor of 4 or more cannot be unpacked by mistake, as if it were a pair of states.
    sizes = {"number": [1], "array": [4], "tensors": [4, 5 if layout.is_ragged else 4]}
    ones = [[1.0] * size for size in sizes[layout.takes]]
    return Probe("trial", constants, [[len(each)] for each in ones], ones, [ones] * TRIAL_STEPS)


def _suits(probe: Probe, layout: Layout, signature: Signature) -> bool:
    """Say whether the probe can be run on code with this layout and signature.

    The layout must hold the probe's tensors, and three need a list or a dict. A repeat needs code
    that has a constructor, or takes state, settings or a gradient function.
    """
    if probe.is_repeat:
        # A function that is given no state can only keep it in globals.
        holds_state = (Role.STATE, Role.SETTINGS, Role.GRADIENT_FUNCTION)
        return signature.has_constructor or any(map(signature.with_role, holds_state))
    if probe.shapes[2:]:
        return layout.holder in ("list", "dict")
    if probe.shapes[1:]:
        return layout.takes == "tensors"
    return layout.takes != "number" or probe.shapes == [[1]]
