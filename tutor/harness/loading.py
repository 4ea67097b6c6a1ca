"""A learner's file. Only the statements that an optimizer needs are run, and so no demo is."""

import __future__

import ast
import dis
import sys
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

MODULE = "learner"
DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)


class Statement:
    def __init__(self, node: ast.stmt, file: str) -> None:
        self.node = node
        flags = __future__.annotations.compiler_flag  # so that a type's name need not exist
        self.code = compile(ast.Module([node], []), file, "exec", flags)
        self.reads = set(_names(self.code, "LOAD_NAME", "LOAD_GLOBAL"))
        # Code may work on tensors without once naming their library.
        if "grad" in set(_names(self.code, "LOAD_ATTR")):
            self.reads.add("torch")
        self.binds = {each.argval for each in _instructions(self.code, "STORE_NAME")}
        if not isinstance(node, DEFINITIONS):
            self.binds |= set(_changed(node))
        self.is_always_run = _is_star_import(node) or _alters_the_path(node)


class Source:
    def __init__(self, file: str) -> None:
        self.file = file
        tree = ast.parse(Path(file).read_bytes(), file)
        self.statements = [Statement(node, file) for node in tree.body if not _is_main(node)]
        sys.path.insert(0, str(Path(file).resolve().parent))

    def definitions(self) -> dict[str, ast.stmt]:
        nodes = (each.node for each in self.statements)
        return {node.name: node for node in nodes if isinstance(node, DEFINITIONS)}

    def has(self, name: str) -> bool:
        return any(name in each.binds or _is_star_import(each.node) for each in self.statements)

    def load(self, name: str, only_imports: bool = False) -> Any:
        """What the name stands for, in a module that is new each time."""
        module = sys.modules[MODULE] = ModuleType(MODULE)
        module.__file__ = self.file
        for each in self._needed_for(name):
            if isinstance(each.node, IMPORTS) or each.is_always_run or not only_imports:
                exec(each.code, vars(module))
        return vars(module).get(name)

    def _needed_for(self, name: str) -> list[Statement]:
        wanted = {name}
        while True:
            needed = [each for each in self.statements if each.binds & wanted or each.is_always_run]
            more = {read for each in needed for read in each.reads} - wanted
            if not more:
                return needed
            wanted |= more


def nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def _instructions(code: CodeType, *operations: str) -> Iterator[dis.Instruction]:
    return (each for each in dis.get_instructions(code) if each.opname in operations)


def _names(code: CodeType, *operations: str) -> Iterator[str]:
    return (each.argval for inner in nested(code) for each in _instructions(inner, *operations))


def _changed(node: ast.stmt) -> Iterator[str]:
    """The CONFIG of `CONFIG["lr"] = 0.1`."""
    for target in node.targets if isinstance(node, ast.Assign) else ():
        if isinstance(target, ast.Subscript | ast.Attribute) and isinstance(target.value, ast.Name):
            yield target.value.id


def _is_main(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and "'__main__'" in ast.unparse(node.test)


def _is_star_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.names[0].name == "*"


def _alters_the_path(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and ast.unparse(node).startswith("sys.path.")
