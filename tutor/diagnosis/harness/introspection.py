"""What is written inside a function or a class: its numbers, its strings and the names it uses."""

import ast
import inspect
import sys
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any


def contents(subject: Any) -> list[object]:
    """Return a function or class and the objects in it: its code, literals, defaults and globals.

    Functions and classes of the same module that it uses are looked into as well.
    """
    found: list[object] = []
    pending, seen = [subject], set()
    while pending:
        each = pending.pop(0)
        if id(each) not in seen:
            seen.add(id(each))
            found.append(each)
            pending += _inside(each, subject)
    return found


def literals(subject: Any) -> list[float]:
    """Return the distinct numbers in the code that could be a rule's constants: 0 < x ≤ 10.

    If the code uses `finfo`, the machine epsilons of float64 and float32 are included.
    """
    found = contents(subject)
    found += [sys.float_info.epsilon, 2.0**-23] if mentions(found, "finfo") else []
    numbers = (each for each in found if isinstance(each, int | float))
    return list(dict.fromkeys(float(each) for each in numbers if 0 < each <= 10))


def uses_torch(found: list[object]) -> bool:
    """Say whether any of the objects that `contents` found comes from PyTorch."""
    homes = (each.__name__ if isinstance(each, ModuleType) else _module_of(each) for each in found)
    return any(home.partition(".")[0] == "torch" for home in homes)


def mentions(found: list[object], attribute: str) -> bool:
    """Say whether any code that `contents` found uses this attribute or global name."""
    return any(attribute in each.co_names for each in found if isinstance(each, CodeType))


def returned_names(function: Any) -> list[str]:
    """Return the names in the function's last return: ["w", ""] for `return w, m + 1`.

    The result is [""] if it returns nothing, or if its source cannot be found.
    """
    returns = [node for node in _nodes(function) if isinstance(node, ast.Return)]
    value = max(returns, key=lambda node: node.lineno).value if returns else None
    values = value.elts if isinstance(value, ast.Tuple) else [value]
    return [each.id if isinstance(each, ast.Name) else "" for each in values]


def called_names(function: Any) -> set[str]:
    """Return the plain names that the function calls, such as `grad` in grad(x)."""
    called = (node.func for node in _nodes(function) if isinstance(node, ast.Call))
    return {each.id for each in called if isinstance(each, ast.Name)}


def changed_names(function: Any) -> set[str]:
    """Return the names that the function changes with an operator such as +=."""
    changed = (node.target for node in _nodes(function) if isinstance(node, ast.AugAssign))
    return {each.id for each in changed if isinstance(each, ast.Name)}


def nested_code(code: CodeType) -> Iterator[CodeType]:
    """Yield a code object, and those of all the functions and classes defined within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


def _nodes(function: Any) -> list[ast.AST]:
    """Return every node of the function's syntax tree, or [] if its source cannot be found."""
    try:
        return list(ast.walk(ast.parse(textwrap.dedent(inspect.getsource(function)))))
    except (OSError, TypeError, SyntaxError):  # as at Python's own prompt, which keeps no source
        return []


def _module_of(thing: object) -> str:
    """Return the name of the module that defined the object, or "" if it has none."""
    return str(getattr(thing, "__module__", ""))


def _inside(thing: Any, subject: Any) -> Iterator[object]:
    """Yield the objects that `thing` directly holds or uses.

    A function or class yields nothing unless it is from the same module as `subject`.
    """
    if isinstance(thing, tuple | frozenset):
        yield from thing
    elif type(thing) is dict and len(thing) < 50:
        yield from (*thing, *thing.values())
    elif isinstance(thing, type) and _module_of(thing) == _module_of(subject):
        yield from (value for name, value in vars(thing).items() if name != "__firstlineno__")
        yield from thing.__bases__
    elif isinstance(thing, staticmethod):
        yield thing.__func__
    elif isinstance(thing, FunctionType) and _module_of(thing) == _module_of(subject):
        function = inspect.unwrap(thing)
        yield from (function.__defaults__, function.__kwdefaults__)
        with suppress(ValueError):  # an empty cell
            yield from [cell.cell_contents for cell in function.__closure__ or ()]
        for code in nested_code(function.__code__):
            yield from (code, code.co_consts)
            yield from (function.__globals__.get(name) for name in code.co_names)
