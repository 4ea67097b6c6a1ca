"""Cutting the update rule out of a training loop that works out its own gradient.

Such a loop cannot be given a gradient as it stands. So a copy is made that keeps only the
statements which θ depends on, and that asks a function for the gradient. Every kept statement
keeps its line number.
"""

import ast
import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass

from tutor.diagnosis.harness import names
from tutor.diagnosis.harness.introspection import assigned_pairs
from tutor.diagnosis.harness.names import is_a

Loop = ast.For | ast.While
ENDLESS = 10**9  # passes of the outermost loop, which the harness stops when it has seen enough
BATCHES = 3  # passes of a loop within that one
STARTING_VALUES = ("zeros", "zeros_like", "ones", "ones_like")
CHANGING_METHODS = ("append", "extend")


@dataclass
class Update:
    """A variable that a loop moves, step by step, by a gradient that the loop works out itself."""

    theta: str  # as the code writes it, such as "w" or "self.w"
    gradient: str
    loops: list[Loop]  # from the outermost, to the one whose body works out the gradient
    asking: ast.stmt  # the statement of that body after which the gradient is complete
    point: str  # where the gradient is taken, as Python


def own_updates(function: ast.FunctionDef) -> list[Update]:
    """Return the updates in a function's loops, unless it can be given θ and its gradient."""
    given = {each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg)}
    called = {ast.unparse(each.func) for each in ast.walk(function) if isinstance(each, ast.Call)}
    oracles = (each for each in given & called if not is_a(names.OBJECTIVE, each))
    takes_gradients = any(oracles) or any(is_a(names.GRADIENTS, each) for each in given)
    takes_theta = any(is_a(names.PARAMETERS, each) for each in given)
    return [] if takes_gradients and takes_theta else list(updates_in(function.body))


def given_its_gradient(function: ast.FunctionDef) -> ast.FunctionDef | None:
    """Return a copy of a single step that takes its gradient, where the step works it out itself.

    The arguments that only the gradient needed, such as the data, are left out. Return None unless
    the function begins by calling something for the gradient at θ.
    """
    given = [each.arg for each in function.args.args]
    first = next((each for each in function.body if not isinstance(each, ast.Expr)), None)
    match first:
        case ast.Assign(targets=[ast.Name(id=gradient)], value=ast.Call() as call):
            used = {ast.unparse(each) for each in call.args}
        case _:
            return None
    rest = [each for each in function.body if each is not first]
    read = {each for statement in rest for each in _variables(statement, ast.Load)}
    is_at_theta = any(is_a(names.PARAMETERS, each) for each in used & read & set(given))
    is_asked_of_an_argument = ast.unparse(call.func) in given
    if not is_a(names.GRADIENTS, gradient) or gradient in given:
        return None
    if not is_at_theta or is_asked_of_an_argument:
        return None
    function = deepcopy(function)
    function.body = deepcopy(rest)
    required = len(given) - len(function.args.defaults)
    kept = [each for each in function.args.args[:required] if each.arg in read | {"self"}]
    function.args.args = [*kept, ast.arg(gradient), *function.args.args[required:]]
    return ast.fix_missing_locations(function)


def as_a_function(name: str, statements: list[ast.stmt]) -> ast.FunctionDef:
    """Return a function whose body is a script's statements, without its definitions."""
    function = _statement(f"def {name}(): pass", statements[0])
    assert isinstance(function, ast.FunctionDef)
    function.body = [
        each for each in statements if not isinstance(each, ast.FunctionDef | ast.ClassDef)
    ]
    function.end_lineno = statements[-1].end_lineno
    return function


def updates_in(statements: list[ast.stmt], around: tuple[Loop, ...] = ()) -> Iterator[Update]:
    """Yield each update in the statements' loops. `around` are the loops that hold them."""
    for statement in statements:
        if isinstance(statement, Loop) and (around or _goes_through_time(statement)):
            loops = (*around, statement)
            inner = list(updates_in(statement.body, loops))
            yield from inner or _updates_of(list(loops))
        elif isinstance(statement, ast.If | ast.With):
            yield from updates_in(statement.body, around)


def extracted(function: ast.FunctionDef, update: Update) -> ast.FunctionDef:
    """Return a copy of the function that takes θ and a gradient function, and only updates θ.

    A decimal number that is set before the loop becomes an argument, so that it can be varied.
    """
    function = deepcopy(function)
    needed = {update.theta}
    while True:
        body = _Slicer(update, needed).kept(deepcopy(function.body))
        read = {each for statement in body for each in _variables(statement, ast.Load)}
        if read <= needed:
            break
        needed |= read
    given = function.args.args
    defaults = dict(zip(reversed(given), reversed(function.args.defaults), strict=False))
    arguments = {
        each.arg: defaults.get(each)
        for each in given
        if each.arg in needed | {"self"} and each.arg != update.theta
    }
    body, constants = _without_constants(body)
    own = ["self"] if "self" in arguments else []
    arguments = {name: value for name, value in (arguments | constants).items() if name not in own}
    function.args = ast.arguments(
        posonlyargs=[],
        args=[ast.arg(each) for each in (*own, "start", "gradient_function")],
        kwonlyargs=[ast.arg(each) for each in arguments],
        kw_defaults=list(arguments.values()),
        defaults=[],
    )
    function.body = [_statement(f"{update.theta} = start", function), *body]
    is_static = "staticmethod" in map(ast.unparse, function.decorator_list)
    function.decorator_list = [ast.Name("staticmethod", ast.Load())] if is_static else []
    return ast.fix_missing_locations(function)


class _Slicer:
    """Keeps the statements that assign any of the `needed` variables."""

    def __init__(self, update: Update, needed: set[str]) -> None:
        self.update = update
        self.needed = needed - {update.gradient}
        self.loop_lines = [each.lineno for each in update.loops]

    def kept(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        """Return what is kept of a block, which it changes."""
        found = []
        for statement in statements:
            if statement.lineno > (self.update.loops[0].end_lineno or 0):
                break
            if statement.lineno == self.update.asking.lineno:
                asking = f"{self.update.gradient} = gradient_function({self.update.point})"
                found.append(_statement(asking, statement))
            elif isinstance(statement, Loop | ast.If | ast.With):
                found += self._block(statement)
            elif isinstance(statement, ast.FunctionDef):
                found += [statement] if statement.name in self.needed else []
            else:
                found += self._simple(statement)
        return found

    def _block(self, block: Loop | ast.If | ast.With) -> list[ast.stmt]:
        """Return what is kept of a loop, an `if` or a `with`."""
        body, otherwise = self.kept(block.body), self.kept(getattr(block, "orelse", []))
        if isinstance(block, ast.With) or not (body or otherwise):
            return body
        block.body, block.orelse = body or [_statement("pass", block)], otherwise
        if block.lineno in self.loop_lines and isinstance(block, Loop):
            return [self._on_no_data(block, is_outermost=block.lineno == self.loop_lines[0])]
        if isinstance(block, ast.For):
            self._size_by_theta(block.iter)
        return [block]

    def _on_no_data(self, loop: Loop, is_outermost: bool) -> ast.stmt:
        """Return a loop over epochs or batches, changed to count as it did but to need no data."""
        passes = ENDLESS if is_outermost else BATCHES
        counter, first = "_", "0"
        if isinstance(loop, ast.For):
            counter = ast.unparse(getattr(loop.target, "elts", [loop.target])[0])
            for call in (each for each in ast.walk(loop.iter) if isinstance(each, ast.Call)):
                called = ast.unparse(call.func)
                if called.endswith("range") and call.args[1:]:
                    first = ast.unparse(call.args[0])
                elif called == "enumerate":
                    starts = [*call.args[1:], *(each.value for each in call.keywords)]
                    first = ast.unparse(starts[0]) if starts else first
        made = _statement(f"for {counter} in range({first}, {first} + {passes}): pass", loop)
        assert isinstance(made, ast.For)
        made.body = loop.body
        return made

    def _simple(self, statement: ast.stmt) -> list[ast.stmt]:
        """Return what is kept of a statement that has no block, such as an assignment."""
        is_set_up = statement.lineno < self.loop_lines[0]
        needed = self.needed - {self.update.theta} if is_set_up else self.needed
        if not _assigned(statement) & needed:
            return []
        if isinstance(statement, ast.Assign) and len(statement.targets) == 1:
            pairs = [pair for pair in assigned_pairs(statement) if _assigned(pair[0]) & needed]
            if isinstance(statement.targets[0], ast.Tuple) and len(pairs) == 1:
                statement.targets, statement.value = [pairs[0][0]], pairs[0][1]
            elif pairs[1:]:
                targets, values = zip(*pairs, strict=True)
                statement.targets = [ast.Tuple(list(targets), ast.Store())]
                statement.value = ast.Tuple(list(values), ast.Load())
        self._size_by_theta(statement)
        return [statement]

    def _size_by_theta(self, node: ast.AST) -> None:
        """Make state, and any loop over the coordinates, take its size from θ and not the data."""
        for call in (each for each in ast.walk(node) if isinstance(each, ast.Call)):
            if isinstance(call.func, ast.Attribute) and call.func.attr in STARTING_VALUES:
                call.func.attr = call.func.attr.removesuffix("_like") + "_like"
                size = self.update.theta
            elif ast.unparse(call.func) == "range" and len(call.args) == 1:
                size = f"len({self.update.theta})"
            else:
                continue
            argument = ast.increment_lineno(ast.parse(size, mode="eval").body, call.lineno - 1)
            call.args, call.keywords = [argument], []


def _goes_through_time(loop: Loop) -> bool:
    """Say whether a loop counts steps or epochs, and does not go through layers or parameters."""
    if isinstance(loop, ast.While):
        return True
    text = ast.unparse(loop.iter)
    return "range(" in text and not re.search(r"layer|len\((self\.)?(param|weight|grad)", text)


def _updates_of(loops: list[Loop]) -> Iterator[Update]:
    """Yield the updates whose gradients are worked out in the body of the last of the loops."""
    body = loops[-1].body
    assignments = [each for statement in body for each in _assignments(statement)]
    sources: dict[str, set[str]] = {}
    for name, value in assignments:
        sources.setdefault(name, set()).update(_variables(value, ast.Load))
    moved = [name for name, value in assignments if _is_moved(name, value)]
    gradients = [
        name
        for name, value in assignments
        if _is_a_gradient(name, value, _reached(name, sources, {*moved}) & sources.keys())
    ]
    # However θ is remade, it is what a gradient function is called with.
    calls = (
        value for name, value in assignments if name in gradients and isinstance(value, ast.Call)
    )
    given = (ast.unparse(each).partition("[")[0] for call in calls for each in call.args)
    moved = moved + [
        each for each in given if each in sources and each not in _shifted(assignments)
    ]
    for theta in dict.fromkeys(moved):
        others = set(gradients) | {each for each in moved if _is_named_like_theta(each)}
        reached = _reached(theta, sources, others - {theta})
        own = reached & set(gradients) - {theta}
        # State such as m is moved by the gradient too, but θ is then made from it.
        is_state = any(
            theta in _reached(each, sources, set(gradients)) for each in set(moved) - {theta}
        )
        if len(own) == 1 and not is_state and theta not in gradients:
            gradient = own.pop()
            asking = [each for each in body if gradient in dict(_assignments(each))][-1]
            if theta not in dict(_assignments(asking)):
                before = [value for _, value in assignments if _line(value) <= _line(asking)]
                state = reached & sources.keys() - {theta, gradient}
                point = _point(theta, before, state, reached | {theta})
                yield Update(theta, gradient, loops, asking, point)


def _line(node: ast.AST) -> int:
    """Return the number of a node's last line, or of that of its last part."""
    return max(getattr(each, "end_lineno", None) or 0 for each in ast.walk(node))


def _shifted(assignments: list[tuple[str, ast.expr]]) -> set[str]:
    """Return the variables that are another one plus or minus something, as a look-ahead is."""
    return {name for name, value in assignments if _start_of_a_sum(value) not in ("", name)}


def _point(theta: str, before: list[ast.expr], state: set[str], in_the_rule: set[str]) -> str:
    """Return where the gradient is taken: at θ, or at a point ahead of it such as w - mu * v.

    `before` are the values that the loop works out, up to the gradient. A point ahead is made from
    the `state`, and only from variables that are `in_the_rule`.
    """
    for node in (each for value in before for each in ast.walk(value)):
        used = set(_variables(node, ast.Load))
        is_ahead = bool(used & state) and used <= in_the_rule
        if isinstance(node, ast.expr) and _start_of_a_sum(node) == theta and is_ahead:
            return ast.unparse(node)
    return theta


def _start_of_a_sum(value: ast.expr) -> str:
    """Return the variable that a sum or a difference begins with, or "" if it is neither."""
    first = value
    while isinstance(first, ast.BinOp) and isinstance(first.op, ast.Add | ast.Sub):
        first = first.left
    is_a_variable = isinstance(first, ast.Name | ast.Attribute | ast.Subscript)
    return ast.unparse(first).partition("[")[0] if first is not value and is_a_variable else ""


def _is_named_like_theta(name: str) -> bool:
    """Say whether a variable is named like weights or like a bias."""
    return any(is_a(each, name.removeprefix("self.")) for each in (names.WEIGHT, names.BIAS))


def _is_a_gradient(name: str, value: ast.expr, made_from: set[str]) -> bool:
    """Say whether an assignment makes a gradient, by its name or by the function that it calls.

    What is worked out from another gradient, as grad_squared is, does not count.
    """

    def is_named(text: str) -> bool:
        """Say whether a variable or a function is named like a gradient."""
        last = text.rpartition(".")[2]
        is_short = len(last) <= 3 and last.startswith(("d", "g"))  # such as dx and g1
        return is_short or (is_a(names.GRADIENTS, last) or is_a(names.HELD_GRADIENT, last))

    is_called_for = isinstance(value, ast.Call) and is_named(ast.unparse(value.func))
    is_a_history = any(word in name.lower() for word in names.HISTORY_WORDS)
    is_derived = _is_elementwise(value) and any(map(is_named, made_from - {name}))
    return is_called_for or (is_named(name) and not is_a_history and not is_derived and name != "G")


def _is_elementwise(value: ast.expr) -> bool:
    """Say whether an expression has no product of matrices, sum or mean, and takes no item."""
    text = ast.unparse(value)
    return not any(each in text for each in ("dot(", "matmul(", "@", "sum(", "mean(", "["))


def _is_moved(name: str, value: ast.expr) -> bool:
    """Say whether a variable is given its own value plus or minus something, or a new θ's."""
    if isinstance(value, ast.Name):
        return names.stem(value.id) == name != value.id and _is_named_like_theta(name)
    return _start_of_a_sum(value) == name


def _reached(name: str, sources: dict[str, set[str]], ends: set[str]) -> set[str]:
    """Return the variables that one is worked out from, without looking behind the `ends`."""
    found: set[str] = set()
    pending = [name]
    while pending:
        new = sources.get(pending.pop(), set()) - found
        found |= new
        pending += new - ends
    return found


def _assignments(statement: ast.stmt) -> Iterator[tuple[str, ast.expr]]:
    """Yield each variable that a statement assigns, with its value. `a += b` gives a + b."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Assign):
            for target, value in assigned_pairs(node):
                yield from ((name, value) for name in sorted(_assigned(target)))
        elif isinstance(node, ast.AugAssign):
            for name in _assigned(node.target):
                own = ast.parse(name, mode="eval").body
                yield name, ast.BinOp(own, node.op, node.value)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            yield from ((name, each) for name in _assigned(node) for each in node.value.args)


def _assigned(node: ast.AST) -> set[str]:
    """Return the variables that a node assigns, or changes by an item or as a list."""
    found = set(_variables(node, ast.Store))
    for each in ast.walk(node):
        if isinstance(each, ast.Subscript) and isinstance(each.ctx, ast.Store):
            found.add(ast.unparse(each).partition("[")[0])
        elif isinstance(each, ast.Attribute) and each.attr in CHANGING_METHODS:
            found.add(ast.unparse(each.value))
    return found


def _variables(node: ast.AST, use: type[ast.expr_context]) -> Iterator[str]:
    """Yield the variables, such as "m" and "self.m", that are read (Load) or assigned (Store)."""
    for each in ast.walk(node):
        if isinstance(each, ast.AugAssign) and use is ast.Load:
            yield from _assigned(each.target)
        is_own = isinstance(each, ast.Attribute) and ast.unparse(each.value) == "self"
        if (isinstance(each, ast.Name) or is_own) and isinstance(getattr(each, "ctx", 0), use):
            yield ast.unparse(each)


def _without_constants(body: list[ast.stmt]) -> tuple[list[ast.stmt], dict[str, ast.expr]]:
    """Return the body without its assignments of decimal numbers, and those numbers by name.

    A variable that the loop changes stays as it is. Of several assignments, the last counts.
    """
    blocks = (each for each in body if not isinstance(each, ast.Assign))
    changed = {name for each in blocks for name in _assigned(each)}
    rest = []
    constants: dict[str, ast.expr] = {}
    for statement in body:
        pairs = list(assigned_pairs(statement)) if isinstance(statement, ast.Assign) else []
        own = {
            target.id: value
            for target, value in pairs
            if isinstance(target, ast.Name) and isinstance(getattr(value, "value", 0), float)
        }
        if pairs and len(own) == len(pairs) and changed.isdisjoint(own):
            constants |= own
        else:
            rest.append(statement)
    return rest, constants


def _statement(text: str, in_place_of: ast.stmt) -> ast.stmt:
    """Return the statement in the text, placed on the first line of another."""
    return ast.increment_lineno(ast.parse(text).body[0], in_place_of.lineno - 1)
