"""What is written inside a function or a class: its numbers, its strings, and what it returns."""

import ast
import inspect
import sys
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

from tutor.harness.loading import nested


def contents(subject: Any) -> list[object]:
    """Its constants, defaults and globals, and those of the learner's functions that it uses."""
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
    """Its numbers that could be a rule's constants."""
    found = contents(subject)
    found += [sys.float_info.epsilon, 2.0**-23] if mentions(found, "finfo") else []
    numbers = (each for each in found if isinstance(each, int | float))
    return list(dict.fromkeys(float(each) for each in numbers if 0 < each <= 10))


def uses_torch(found: list[object]) -> bool:
    homes = (each.__name__ if isinstance(each, ModuleType) else _home(each) for each in found)
    return any(home.partition(".")[0] == "torch" for home in homes)


def mentions(found: list[object], attribute: str) -> bool:
    return any(attribute in each.co_names for each in found if isinstance(each, CodeType))


def returned_names(function: Any) -> list[str]:
    """Those of its last `return a, b`. An expression has the name ""."""
    returns = [node for node in _nodes(function) if isinstance(node, ast.Return)]
    value = max(returns, key=lambda node: node.lineno).value if returns else None
    values = value.elts if isinstance(value, ast.Tuple) else [value]
    return [each.id if isinstance(each, ast.Name) else "" for each in values]


def called_names(function: Any) -> set[str]:
    called = (node.func for node in _nodes(function) if isinstance(node, ast.Call))
    return {each.id for each in called if isinstance(each, ast.Name)}


def changed_names(function: Any) -> set[str]:
    """Those that are changed in place, as by +=."""
    changed = (node.target for node in _nodes(function) if isinstance(node, ast.AugAssign))
    return {each.id for each in changed if isinstance(each, ast.Name)}


def _nodes(function: Any) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(textwrap.dedent(inspect.getsource(function)))))
    except (OSError, TypeError, SyntaxError):  # as at Python's own prompt, which keeps no source
        return []


def _home(thing: object) -> str:
    return str(getattr(thing, "__module__", ""))


def _inside(thing: Any, subject: Any) -> Iterator[object]:
    if isinstance(thing, tuple | frozenset):
        yield from thing
    elif type(thing) is dict and len(thing) < 50:
        yield from (*thing, *thing.values())
    elif isinstance(thing, type) and _home(thing) == _home(subject):
        yield from (value for name, value in vars(thing).items() if name != "__firstlineno__")
        yield from thing.__bases__
    elif isinstance(thing, staticmethod):
        yield thing.__func__
    elif isinstance(thing, FunctionType) and _home(thing) == _home(subject):
        function = inspect.unwrap(thing)
        yield from (function.__defaults__, function.__kwdefaults__)
        with suppress(ValueError):  # an empty cell
            yield from [cell.cell_contents for cell in function.__closure__ or ()]
        for code in nested(function.__code__):
            yield from (code, code.co_consts)
            yield from (function.__globals__.get(name) for name in code.co_names)
