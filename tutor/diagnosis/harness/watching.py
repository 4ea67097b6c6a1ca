"""Following a learner's code line by line: how far it gets, and what each statement makes."""

import ast
import linecache
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from types import FrameType
from typing import Any

from tutor.diagnosis.harness.driving import NOT_THETA
from tutor.diagnosis.harness.forms import StandIn
from tutor.diagnosis.harness.messages import Event, Numbers, Watch
from tutor.diagnosis.harness.tensors import flatten

MOST_EVENTS = 5_000
MOST_ITEMS = 12  # of a list or a dictionary, whose numbers are noted

Tracer = Callable[[FrameType, str, Any], Any]


@contextmanager
def tracing(files: Collection[str], tracer: Tracer) -> Iterator[None]:
    """Call `tracer` at each line and each return of the functions in these files."""

    def enter(frame: FrameType, *_: object) -> Tracer | None:
        """Return the tracer for a function of the learner's. A comprehension gets none."""
        code = frame.f_code
        return tracer if code.co_filename in files and not code.co_name.startswith("<") else None

    before = sys.gettrace()
    sys.settrace(enter)
    try:
        yield
    finally:
        sys.settrace(before)


@dataclass
class _Running:
    """The statements of one line, which have begun in a frame and not yet finished."""

    statements: list[ast.stmt]
    read: dict[str, Numbers]
    before: dict[str, Numbers]  # the values of what they assign
    began: int


class Watcher:
    """Notes an Event for each value that the file's statements make, during the watched steps.

    `step` returns the number of the step that is being taken, and `size` is the watched tensor's.
    """

    def __init__(self, file: str, watch: Watch, size: int, step: Callable[[], int]) -> None:
        self.watch = watch
        self.size = size
        self.step = step
        self.events: list[Event] = []
        self.running: dict[FrameType, _Running] = {}
        self.statements: dict[int, list[ast.stmt]] = {}  # by each line that they cover
        self.headers: set[int] = set()  # lines such as `if a: b = 1`, where b may not be set
        for node in ast.walk(ast.parse("".join(linecache.getlines(file)))):
            if isinstance(node, ast.If):
                self.headers.add(node.lineno)
            elif isinstance(node, ast.stmt) and _targets(node):
                for line in range(node.lineno, _last_line(node) + 1):
                    self.statements.setdefault(line, []).append(node)

    def trace(self, frame: FrameType, kind: str, returned: Any) -> None:
        """Finish the statements that were running in the frame, and begin those of its new line."""
        statements = self.statements.get(frame.f_lineno, []) if kind == "line" else []
        running = self.running.get(frame)
        if running and running.statements == statements:
            return
        self.running.pop(frame, None)
        if running and kind != "exception":
            self._finish(running, frame, returned)
        is_watched = (
            self.step() <= 0 or self.watch.first_step <= self.step() <= self.watch.last_step
        )
        if statements and is_watched and len(self.events) < MOST_EVENTS:
            read = (place for each in statements for place in _places_read(each))
            assigned = (target for each in statements for target in _targets(each))
            self.running[frame] = _Running(
                statements,
                self._values(read, frame),
                self._values(assigned, frame),
                len(self.events),
            )

    def _finish(self, running: _Running, frame: FrameType, returned: Any) -> None:
        """Note what each of the statements has made."""
        for statement in running.statements:
            targets = _targets(statement)
            if isinstance(statement, ast.Return):
                results = returned if isinstance(returned, tuple) else [returned]
                made = [("", each) for each in results]
            else:
                made = [(ast.unparse(each), _evaluate(each, frame)) for each in targets]
            for name, value in made:
                numbers = self._numbers(value)
                is_skipped = statement.lineno in self.headers and numbers == running.before.get(
                    name
                )
                if numbers and not is_skipped:
                    event = Event(
                        self.step(),
                        statement.lineno,
                        _last_line(statement),
                        name,
                        numbers,
                        running.read,
                        running.began,
                        is_count=isinstance(value, int)
                        and (value != 0 or isinstance(statement, ast.For)),
                        is_in_place=isinstance(statement, ast.AugAssign | ast.Expr),
                    )
                    self.events.append(event)

    def _values(self, places: Iterator[ast.expr], frame: FrameType) -> dict[str, Numbers]:
        """Return the numbers that each place holds now, by its text, if it holds any."""
        found = {ast.unparse(each): self._numbers(_evaluate(each, frame)) for each in places}
        return {text: numbers for text, numbers in found.items() if numbers}

    def _numbers(self, value: Any, depth: int = 3) -> Numbers:
        """Return the watched coordinate of each tensor in a value. A lone number is itself."""
        if type(value) is StandIn:
            value = [tensor for _, tensor in value.stand_in_tensors()]
        if isinstance(value, dict):
            value = list(value.values())
        if isinstance(value, list | tuple):
            items = value[:MOST_ITEMS] if depth else ()
            return [each for item in items for each in self._numbers(item, depth - 1)]
        with suppress(*NOT_THETA):
            numbers = [] if isinstance(value, str | bool) or callable(value) else flatten(value)
            return (
                numbers[self.watch.coordinate :][:1] if len(numbers) == self.size else numbers[:1]
            )
        return []


def _evaluate(place: ast.expr, frame: FrameType) -> Any:
    """Return what a variable, an attribute or an item of the learner's holds now, or None."""
    with suppress(Exception):
        if isinstance(place, ast.Subscript):
            holder = _evaluate(place.value, frame)
            # Looking in a defaultdict would add the key, and so change what the code does.
            if isinstance(holder, dict) and _evaluate(place.slice, frame) not in holder:
                return None
        return eval(ast.unparse(place), frame.f_globals, frame.f_locals)
    return None


def _last_line(statement: ast.stmt) -> int:
    """Return the number of a statement's last line, or of the last line of a loop's header."""
    last = statement.iter if isinstance(statement, ast.For) else statement
    return last.end_lineno or statement.lineno


def _targets(statement: ast.AST) -> list[ast.expr]:
    """Return what a statement assigns, returns, or changes in place as in m.mul_(a).add_(g)."""
    found: list[ast.expr] = []
    match statement:
        case ast.Assign(targets):
            found = targets
        case ast.AugAssign(target) | ast.AnnAssign(target, value=ast.expr()) | ast.For(target):
            found = [target]
        case ast.Return(ast.expr() as value):
            return [value]
        case ast.Expr(ast.Call(keywords=[*_, ast.keyword("out", target)])):
            found = [target]
        case ast.Expr(ast.Call() as target):
            while isinstance(target, ast.Call) and isinstance(target.func, ast.Attribute):
                target = target.func.value
            found = [target]
    while any(isinstance(each, ast.Tuple | ast.List) for each in found):
        found = [item for each in found for item in getattr(each, "elts", [each])]
    return [each for each in found if _is_a_place(each)]


def _is_a_place(node: ast.AST) -> bool:
    """Say whether an expression only looks something up, as self.m[i] and state.get("m", 0) do."""
    calls = (ast.unparse(each.func) for each in ast.walk(node) if isinstance(each, ast.Call))
    is_harmless = all(each in ("str", "id", "len") or each.endswith(".get") for each in calls)
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return is_harmless and isinstance(node, ast.Name)


def _places_read(node: ast.AST) -> Iterator[ast.expr]:
    """Yield the whole variables, attributes and items that a statement or an expression reads."""
    if isinstance(node, ast.expr) and _is_a_place(node):
        yield node
        return
    parts = list(ast.iter_child_nodes(node))
    match node:
        case ast.Assign(_, value) | ast.For(_, value):
            parts = [value]
        case ast.Call(ast.Attribute(value)):
            parts[0] = value
    for each in parts:
        yield from _places_read(each)
