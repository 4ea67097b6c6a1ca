"""What is written inside a function or a class: its numbers, its strings and the names it uses."""

import ast
import dis
import inspect
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from tutor.diagnosis.harness import names

LIBRARY_FOLDERS = {"site-packages", "dist-packages"}

# Later Pythons put these in a class. They hold numbers and strings that its author never wrote.
ADDED_BY_PYTHON = ("__firstlineno__", "__static_attributes__", "__annotate_func__")


def contents(subject: Any) -> list[object]:
    """Return a function or class and the objects in it: its code, literals, defaults and globals.

    Its base classes, and the functions and classes of its own module that it uses, are looked into
    as well.
    """
    found: list[object] = []
    bases = [each for each in getattr(subject, "__mro__", ()) if not is_installed(each)]
    modules = set(map(_module_of, [subject, *bases]))
    pending, seen = [subject], set()
    while pending:
        each = pending.pop(0)
        if id(each) not in seen:
            seen.add(id(each))
            found.append(each)
            pending += _inside(each, modules)
    return found


@dataclass
class Text:
    """What is written in some functions, as far as their source can be found."""

    functions: list[Any]

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Return every node of the functions' syntax trees."""
        return [node for each in self.functions for node in _nodes(each)]

    @cached_property
    def tests_a_rank(self) -> bool:
        """Say whether it has a test such as `if p.ndim >= 2`, which spares biases their decay."""
        tests = (node.test for node in self.nodes if isinstance(node, ast.If | ast.IfExp))
        return any(re.search(r"\.(ndim|dim\(\)) [<>]", ast.unparse(test)) for test in tests)

    @cached_property
    def returned(self) -> list[str]:
        """Return the names in the last return: ["w", ""] for `return w, m + 1`, or else [""]."""
        returns = [node for node in self.nodes if isinstance(node, ast.Return)]
        value = max(returns, key=lambda node: node.lineno).value if returns else None
        values = value.elts if isinstance(value, ast.Tuple) else [value]
        return [each.id if isinstance(each, ast.Name) else "" for each in values]

    @cached_property
    def called(self) -> set[str]:
        """Return the names and attributes that are called, such as "grad" and ".sqrt"."""
        return _names_of(node.func for node in self.nodes if isinstance(node, ast.Call))

    @cached_property
    def changed(self) -> set[str]:
        """Return the names and attributes that are changed with an operator such as +=."""
        return _names_of(node.target for node in self.nodes if isinstance(node, ast.AugAssign))

    @cached_property
    def assigned(self) -> set[str]:
        """Return the names and attributes that are given a value other than None."""
        assignments = (each for each in self.nodes if isinstance(each, ast.Assign))
        emptied = {
            target
            for each in assignments
            for target, value in assigned_pairs(each)
            if ast.unparse(value) == "None"
        }
        stored = (each for each in self.nodes if isinstance(getattr(each, "ctx", 0), ast.Store))
        return _names_of(each for each in stored if each not in emptied)

    @cached_property
    def read(self) -> set[str]:
        """Return the names and attributes that are read."""
        loaded = (each for each in self.nodes if isinstance(getattr(each, "ctx", 0), ast.Load))
        return _names_of(loaded) | self.changed

    @cached_property
    def indexed(self) -> set[str]:
        """Return the names and attributes that are given a subscript, as in m[i]."""
        return _names_of(node.value for node in self.nodes if isinstance(node, ast.Subscript))

    @cached_property
    def tested(self) -> set[str]:
        """Return the names and attributes that are tested, as in `m is None` or `not m`."""
        compared = (node.left for node in self.nodes if isinstance(node, ast.Compare))
        negated = (node.operand for node in self.nodes if isinstance(node, ast.UnaryOp))
        return _names_of([*compared, *negated])

    def keeps_state_by(self, name: str) -> bool:
        """Say whether the variable is used as a key, or is given an attribute that holds state."""
        keys = (each.slice for each in self.nodes if isinstance(each, ast.Subscript))
        stored = (each for each in self.nodes if isinstance(getattr(each, "ctx", 0), ast.Store))
        attributes = (each for each in stored if isinstance(each, ast.Attribute))
        own = (each.attr for each in attributes if _is(each.value, name))
        return any(_is(key, name) for key in keys) or any(map(names.is_named_like_state, own))

    def is_read_off_others(self, attribute: str) -> bool:
        """Say whether an attribute, such as ".lr", is read only off settings or other variables.

        `layer.lr` and `self.config.lr` are, but `self.lr` is not.
        """
        found = (each for each in self.nodes if f".{getattr(each, 'attr', '')}" == attribute)
        owners = {ast.unparse(each).rpartition(".")[0] for each in found}
        settings = {
            each for each in owners if names.is_a(names.SETTINGS, each.removeprefix("self."))
        }
        variables = self.assigned | {getattr(each, "arg", "") for each in self.nodes}
        return owners <= settings | variables - {"self"}

    def compared_with(self, word: str) -> set[str]:
        """Return the names that are compared with a string: "kind" for `self.kind == "adam"`."""
        found = (name for name, other in string_comparisons(self.nodes) if other == word)
        return set(found)

    @cached_property
    def loop_limits(self) -> set[str]:
        """Return the names that say where a loop ends, such as "n" in range(1, n + 1)."""
        ranges = (
            argument
            for node in self.nodes
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("range")
            for argument in node.args
        )
        return _names_of(each.left if isinstance(each, ast.BinOp) else each for each in ranges)

    @cached_property
    def has_a_loop(self) -> bool:
        """Say whether there is a `for` or a `while`."""
        return any(isinstance(node, ast.For | ast.While) for node in self.nodes)

    @cached_property
    def is_empty(self) -> bool:
        """Say whether the source was found, and has no arithmetic and no call: it is a stub."""
        raised = {node.exc for node in self.nodes if isinstance(node, ast.Raise)}
        working = (each for each in self.nodes if each not in raised)
        has_work = any(isinstance(each, ast.BinOp | ast.AugAssign | ast.Call) for each in working)
        return bool(self.nodes) and not has_work

    @cached_property
    def key_defaults(self) -> dict[str, float]:
        """Return the defaults of a dictionary's keys, as in config.setdefault("eps", 1e-8)."""
        found = {}
        for node in self.nodes:
            match node:
                case ast.Call(
                    ast.Attribute(_, "get" | "setdefault"),
                    [ast.Constant(str(key)), ast.Constant(float(value))],
                ):
                    found[key] = value
        return found

    def line_of_default(self, name: str) -> int:
        """Return the number of the first line with this argument or this key in it, or 0."""
        for node in self.nodes:
            if isinstance(node, ast.arg) and node.arg == name:
                return node.lineno
            if isinstance(node, ast.Constant) and node.value == name:
                return node.lineno
        return 0


def assigned_pairs(assignment: ast.Assign) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Yield each target of an assignment with its value. `a, b = 0, 1` gives two pairs."""
    for target in assignment.targets:
        if isinstance(target, ast.Tuple) and isinstance(assignment.value, ast.Tuple):
            yield from zip(target.elts, assignment.value.elts, strict=False)
        else:
            yield target, assignment.value


def string_comparisons(nodes: Iterable[ast.AST]) -> Iterator[tuple[str, str]]:
    """Yield (variable, string) for each test such as `self.kind.lower() == "adam"`, or `case`."""
    for node in nodes:
        if isinstance(node, ast.Compare):
            subject, others = node.left, list[ast.AST](node.comparators)
        elif isinstance(node, ast.Match):
            subject, others = node.subject, [each.pattern for each in node.cases]
        else:
            continue
        variable = ast.unparse(subject).removesuffix(".lower()").rpartition(".")[2]
        for each in (inner for other in others for inner in ast.walk(other)):
            if isinstance(each, ast.Constant) and isinstance(each.value, str):
                yield variable.strip("_"), each.value


def whole_text(found: list[object]) -> Text:
    """Return the text of all the learner's own functions among the objects of `contents`."""
    functions = (each for each in found if isinstance(each, FunctionType))
    return Text([each for each in functions if not is_installed(each)])


def is_installed(thing: object) -> bool:
    """Say whether a function, a class or a module comes from a library, and not the learner."""
    module = thing if isinstance(thing, ModuleType) else sys.modules.get(_module_of(thing))
    is_standard = getattr(module, "__name__", "").partition(".")[0] in sys.stdlib_module_names
    return is_standard or bool(
        LIBRARY_FOLDERS & {*Path(getattr(module, "__file__", "") or "").parts}
    )


def literals(found: list[object]) -> list[float]:
    """Return the distinct numbers in the code that could be a rule's constants: 0 < x ≤ 10.

    If the code uses `finfo` or `float_info`, the machine epsilons are included.
    """
    if mentions(found, "finfo") or mentions(found, "float_info"):
        found = [*found, sys.float_info.epsilon, 2.0**-23, sys.float_info.min]
    numbers = (each for each in found if isinstance(each, int | float))
    return list(dict.fromkeys(float(each) for each in numbers if 0 < each <= 10))


def uses(found: list[object], library: str) -> bool:
    """Say whether any of the objects that `contents` found comes from this library."""
    homes = (each.__name__ if isinstance(each, ModuleType) else _module_of(each) for each in found)
    return any(home.partition(".")[0] == library for home in homes)


def mentions(found: list[object], attribute: str) -> bool:
    """Say whether any code that `contents` found uses this attribute or global name."""
    return any(attribute in each.co_names for each in found if isinstance(each, CodeType))


def nested_code(code: CodeType) -> Iterator[CodeType]:
    """Yield a code object, and those of all the functions and classes defined within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


def _nodes(function: Any) -> list[ast.AST]:
    """Return every node of the function's syntax tree, or [] if its source cannot be found."""
    if tree := getattr(function, "syntax_tree", None):  # the harness made it from the learner's
        return list(ast.walk(tree))
    try:
        lines, first = inspect.getsourcelines(function)
        # An indented definition parses inside a block, whatever the indents of its comments.
        opening = "if True:\n" if lines[0][0].isspace() else "\n"
        return list(ast.walk(ast.increment_lineno(ast.parse(opening + "".join(lines)), first - 2)))
    except (OSError, TypeError, SyntaxError):  # as at Python's own prompt, which keeps no source
        return []


def _names_of(nodes: Iterable[ast.AST]) -> set[str]:
    """Return "x" for each plain name among the nodes, and ".x" for each attribute."""
    return {
        node.id if isinstance(node, ast.Name) else f".{node.attr}"
        for node in nodes
        if isinstance(node, ast.Name | ast.Attribute)
    }


def _module_of(thing: object) -> str:
    """Return the name of the module that defined the object, or "" if it has none."""
    return str(getattr(thing, "__module__", ""))


def _inside(thing: Any, modules: set[str]) -> Iterator[object]:
    """Yield the objects that `thing` directly holds or uses.

    A function or class yields nothing unless it is from one of `modules`.
    """
    if isinstance(thing, tuple | frozenset):
        yield from thing
    elif type(thing) is dict and len(thing) < 50:
        yield from (*thing, *thing.values())
    elif isinstance(thing, type) and _module_of(thing) in modules:
        yield from (value for name, value in vars(thing).items() if name not in ADDED_BY_PYTHON)
        yield from thing.__bases__
    elif isinstance(thing, staticmethod | classmethod):
        yield thing.__func__
    elif callable(thing) and _module_of(thing) in modules and hasattr(thing, "__wrapped__"):
        yield thing.__wrapped__  # as under jax.jit or torch.no_grad
    elif isinstance(thing, FunctionType) and _module_of(thing) in modules:
        yield from (thing.__defaults__, thing.__kwdefaults__)
        with suppress(ValueError):  # an empty cell
            yield from [cell.cell_contents for cell in thing.__closure__ or ()]
        for code in nested_code(thing.__code__):
            yield from (code, code.co_consts)
            # From Python 3.14, a small whole number is in its instruction, and not in co_consts.
            instructions = dis.get_instructions(code)
            yield from (each.argval for each in instructions if each.opname == "LOAD_SMALL_INT")
            for value in map(thing.__globals__.get, code.co_names):
                yield value
                if isinstance(value, ModuleType) and not is_installed(value):  # as in config.LR
                    yield from map(vars(value).get, code.co_names)


def _is(node: ast.AST, name: str) -> bool:
    """Say whether a node is the variable with this name."""
    return isinstance(node, ast.Name) and node.id == name
