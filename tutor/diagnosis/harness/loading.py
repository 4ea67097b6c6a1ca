"""Loading a learner's file: whole, or only the statements that an optimizer needs."""

import __future__

import ast
import builtins
import dis
import inspect
import linecache
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from tutor.diagnosis.harness.crashes import Missing, NoVerdict, line_of
from tutor.diagnosis.harness.effects import (
    ANY_NAME,
    Analysis,
    Effects,
    files_of,
    imported,
    is_main_block,
    package_states,
)
from tutor.diagnosis.harness.introspection import nested_code
from tutor.diagnosis.harness.notebooks import python_of_notebook

MODULE = "learner"
DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
SLOW_IMPORT = 0.1  # seconds
FOLDERS_ABOVE = 4  # in which the file's own package is looked for


class CompiledStatement:
    """One top-level statement, compiled on its own, with the names that it reads and imports."""

    def __init__(self, node: ast.stmt, file: str) -> None:
        self.node = node
        flags = __future__.annotations.compiler_flag  # so that a type's name need not exist
        self.code = compile(ast.Module([node], []), file, "exec", flags)
        self.defines = set(_names(self.code, "STORE_NAME", "STORE_GLOBAL"))
        self.reads_names = set(_names(self.code, "LOAD_NAME", "LOAD_GLOBAL")) - {"__name__"}
        self.reads = set(self.reads_names)  # with a name for the state of each imported package
        imports = (each for each in ast.walk(node) if isinstance(each, IMPORTS))
        self.imports = {name: package for each in imports for name, package in imported(each)}
        folder = Path(file).resolve().parent
        self.reads.update(*(package_states(package, folder) for package in self.imports.values()))
        self.imports_from_beside = any(files_of(each, folder) for each in self.imports.values())
        # A function looks up its globals when it is called, by which time the whole file has run.
        self.reads_later = {
            each.argval
            for code in nested_code(self.code)
            for each in _instructions(code, "LOAD_GLOBAL")
        }


class Source:
    """A learner's file, from which an optimizer can be loaded without running any demo.

    With `is_whole`, every statement is run instead, as `import` would.
    """

    def __init__(self, file: str, is_whole: bool = False) -> None:
        self.file = file
        self.is_whole = is_whole
        tree = ast.parse(_read(file), file)
        self.code = compile(tree, file, "exec")
        self.statements = [
            CompiledStatement(part, file) for node in tree.body for part in _parts(node)
        ]
        self.slow_module: ModuleType | None = None  # kept if it is too slow to load each time
        self.needed: dict[str, list[CompiledStatement]] = {}
        self.folder = Path(file).resolve().parent
        self.missing: set[str] = set()  # the imports that were done without
        self.package = _join_its_package(self.folder, tree)

    def definitions(self) -> dict[str, ast.FunctionDef | ast.ClassDef]:
        """Return the syntax trees of the top-level functions and classes, by name."""
        nodes = (each.node for each in self.statements)
        return {node.name: node for node in nodes if isinstance(node, DEFINITIONS)}

    def with_definition(self, node: ast.FunctionDef | ast.ClassDef) -> "Source":
        """Return the file with this definition at its end, in place of any of the same name."""
        other = copy(self)
        same_name = self.definitions().get(node.name)
        kept = (each for each in self.statements if each.node is not same_name)
        other.statements = [*kept, CompiledStatement(node, self.file)]
        other.needed = {}
        return other

    def has(self, name: str) -> bool:
        """Say whether a top-level statement may define the name."""
        return any({name, ANY_NAME} & each.binds for each in self._effects(name))

    def import_libraries(self, name: str) -> None:
        """Run the imports that loading `name` needs, so that their time is not held against it.

        Modules beside the file are skipped, and an import's errors are ignored.
        """
        statements = self.statements if self.is_whole else self._needed_for(name)
        for each in statements:
            # The learner's own modules wait their turn, as earlier lines may set them up.
            is_relative = getattr(each.node, "level", 0)
            if isinstance(each.node, IMPORTS) and not (each.imports_from_beside or is_relative):
                with suppress(Exception, SystemExit):  # `load` meets the error again
                    exec(each.code, {})

    def load(self, name: str) -> Any:
        """Run the file, or the statements that `name` needs, and return its value, or None.

        Each call uses a new module, unless the file is run whole and proved slow to import. Raise
        NoVerdict if a demo that is left out may affect it.
        """
        if self.slow_module:
            return vars(self.slow_module).get(name)
        module = sys.modules[MODULE] = ModuleType(MODULE)
        module.__file__, module.__package__ = self.file, self.package
        if self.is_whole:
            started, known = time.monotonic(), len(sys.modules)
            exec(self.code, vars(module))
            # The time that new modules took would not be taken again.
            if time.monotonic() - started > SLOW_IMPORT and len(sys.modules) == known:
                self.slow_module = module
        else:
            for each in self._needed_for(name):
                self._run(each, vars(module), name)
            _note_syntax_trees(vars(module).get(name), self.definitions().get(name))
        return vars(module).get(name)

    def _run(self, statement: CompiledStatement, variables: dict[str, Any], name: str) -> None:
        """Run a statement. An import may fail if the optimizer does not use what it brings.

        A class that the optimizer only extends, or tests for, is then replaced by a `Missing`.
        """
        try:
            exec(statement.code, variables)
        except (ImportError, SyntaxError):
            needed = self._needed_for(name)
            if not isinstance(statement.node, IMPORTS) or _brings_what_is_used(statement, needed):
                raise
            for each in statement.imports.keys() - {ANY_NAME}:
                variables[each] = type(each, (Missing,), {})
            self.missing.add(ast.unparse(statement.node))

    def _effects(self, name: str) -> list[Effects]:
        """Return what each statement may do, taking `name` to be the optimizer."""
        return Analysis([each.node for each in self.statements], name, self.folder).effects()

    def _needed_for(self, optimizer: str) -> list[CompiledStatement]:
        """Return the statements that must be run to load the optimizer, choosing them only once."""
        if optimizer not in self.needed:
            self.needed[optimizer] = self._choose_statements(optimizer)
        return self.needed[optimizer]

    def _choose_statements(self, optimizer: str) -> list[CompiledStatement]:
        """Return the statements that may affect the optimizer. Raise NoVerdict if one is a demo."""
        effects, end = self._effects(optimizer), len(self.statements)
        last_read = {optimizer: end}  # each name that is needed, and the last place that reads it
        chosen: list[CompiledStatement] = []
        is_growing = True
        while is_growing:
            is_growing = False
            for place, (statement, effect) in enumerate(zip(self.statements, effects, strict=True)):
                affected = _affected(effect, place, last_read)
                if optimizer not in effect.changes and self._reuses_the_name(statement, optimizer):
                    affected.discard(optimizer)
                if effect.is_a_demo:
                    self._check_left_out(statement, affected, optimizer)
                elif statement not in chosen and (
                    affected or self._is_needed_indirectly(statement, effect, chosen)
                ):
                    chosen.append(statement)
                    is_growing = True
                    for name in statement.reads:
                        read_at = end if name in statement.reads_later else place
                        last_read[name] = max(read_at, last_read.get(name, 0))
        return [each for each in self.statements if each in chosen]

    def _reuses_the_name(self, statement: CompiledStatement, optimizer: str) -> bool:
        """Say whether the statement keeps a result or a list under the optimizer's name."""
        match statement.node:
            case ast.Assign(_, ast.Call(ast.Name(called))) if called == optimizer:
                return True
            case ast.Assign(_, ast.List()):
                return optimizer in self.definitions()
        return False

    def _is_needed_indirectly(
        self, statement: CompiledStatement, effect: Effects, chosen: list[CompiledStatement]
    ) -> bool:
        """Say whether a statement may be needed though the chosen ones read none of its names.

        It is if it changes `sys` or `os`, may bring the tensors whose `.grad` the chosen ones use,
        or is an unused import from beside the file that shares a module with them.
        """
        if {"sys", "os"} & effect.changes:  # sys.path and os.environ
            return True
        # Code may work on tensors without naming their library, which may be the learner's own.
        is_own_import = isinstance(statement.node, IMPORTS) and statement.imports_from_beside
        uses_tensors = any("grad" in _names(each.code, "LOAD_ATTR") for each in chosen)
        if uses_tensors and ("torch" in effect.binds or is_own_import):
            return True
        # An import whose name is never used may be there to adjust another module beside the file.
        is_unused = not any(effect.binds & each.reads for each in self.statements)
        shares_a_module = any(statement.reads & each.reads for each in chosen)
        return is_own_import and is_unused and shares_a_module

    def _check_left_out(self, demo: CompiledStatement, affected: set[str], optimizer: str) -> None:
        """Raise NoVerdict if leaving out the demo may change the optimizer."""
        for name in sorted(affected):
            if not self._is_imported_again(name, demo):
                raise NoVerdict(self._demo_message(demo, name, optimizer))

    def _is_imported_again(self, name: str, demo: CompiledStatement) -> bool:
        """Say whether a demo repeats an import that the file makes anyway."""
        imports = (each.imports for each in self.statements if isinstance(each.node, IMPORTS))
        return name in demo.imports and any(
            each.get(name) == demo.imports[name] for each in imports
        )

    def _demo_message(self, demo: CompiledStatement, name: str, optimizer: str) -> str:
        """Return the message that a demo was not run although it may change `name`."""
        needed = "" if name == optimizer else f", which {optimizer} needs"
        return (
            f"{line_of(self.file, demo.node.lineno)} may change {name.strip('<>')}{needed}. "
            "I cannot tell that statement from a demo, so I did not run it. If it is set-up, write "
            "it as plain assignments at the top of the file. If it is a demo, remove it or give it "
            "variables of its own."
        )


def _note_syntax_trees(made: Any, node: ast.stmt | None) -> None:
    """Give a function, or a class's methods, their syntax trees, which may not be the file's."""
    if isinstance(node, ast.FunctionDef) and isinstance(made, FunctionType):
        vars(inspect.unwrap(made))["syntax_tree"] = node
    elif isinstance(node, ast.ClassDef) and isinstance(made, type):
        for method in (each for each in node.body if isinstance(each, ast.FunctionDef)):
            _note_syntax_trees(getattr(made, method.name, None), method)


def _read(file: str) -> bytes | str:
    """Return a file's Python. A notebook's is put where tracebacks and `inspect` will find it."""
    if not file.endswith(".ipynb"):
        return Path(file).read_bytes()
    try:
        text = python_of_notebook(Path(file).read_bytes())
    except ValueError as why:
        raise NoVerdict(f"I cannot read {Path(file).name}: {why}.") from None
    linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)
    return text


def _join_its_package(folder: Path, tree: ast.Module) -> str:
    """Let the file import from its own folder and from those above it. Return its package's name.

    The name is "" unless the file has a relative import, which needs one.
    """
    is_in_a_package = (folder / "__init__.py").exists()
    # A package's modules, such as its own random.py, must not hide those of the standard library.
    sys.path.insert(len(sys.path) if is_in_a_package else 0, str(folder))
    sys.path += map(str, folder.parents[:FOLDERS_ABOVE])
    levels = [node.level for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    if not any(levels):
        return ""
    folders = [folder, *folder.parents]
    depth = max(levels)
    while depth < len(folders) - 1 and (folders[depth] / "__init__.py").exists():
        depth += 1
    sys.path.append(str(folders[min(depth, len(folders) - 1)]))
    return ".".join(each.name for each in reversed(folders[:depth]))


def _brings_what_is_used(statement: CompiledStatement, needed: list[CompiledStatement]) -> bool:
    """Say whether the needed statements use an import, other than as a base class or a type."""
    nodes = [node for each in needed for node in ast.walk(each.node)]
    brought = set(statement.imports)
    if ANY_NAME in brought:
        defined = {name for each in needed for name in each.defines} | set(vars(builtins))
        return any(each.reads_names - defined for each in needed)
    only_named: list[ast.AST | None] = []
    for node in nodes:
        match node:
            case ast.ClassDef(bases=bases):
                only_named += bases
            case ast.Call(ast.Name("isinstance"), [_, kinds]):
                only_named += getattr(kinds, "elts", [kinds])
            case ast.arg() | ast.AnnAssign() | ast.FunctionDef():
                hint = getattr(node, "annotation", None) or getattr(node, "returns", None)
                only_named += ast.walk(hint) if hint else ()
    used = (each for each in nodes if isinstance(each, ast.Name) and each not in only_named)
    return any(each.id in brought for each in used)


def _affected(effect: Effects, place: int, last_read: dict[str, int]) -> set[str]:
    """Return the needed names that a statement changes, or assigns before they are last read.

    `place` is the statement's index, and `last_read` has the index of each needed name's last
    reader. A statement that may touch any name, as `exec` may, counts as touching each.
    """
    return {
        name
        for name, read_at in last_read.items()
        if {name, ANY_NAME} & (effect.changes | (effect.binds if place < read_at else set()))
    }


def _instructions(code: CodeType, *operations: str) -> Iterator[dis.Instruction]:
    """Yield the bytecode instructions with these opnames, leaving out nested functions."""
    return (each for each in dis.get_instructions(code) if each.opname in operations)


def _names(code: CodeType, *operations: str) -> Iterator[str]:
    """Yield the names that these bytecode operations use, in nested functions too."""
    return (
        each.argval for inner in nested_code(code) for each in _instructions(inner, *operations)
    )


def _parts(node: ast.stmt) -> Iterator[ast.stmt]:
    """Yield the statement, but split `import a, b` in two, and a `__main__` block from its else."""
    if isinstance(node, ast.Import):
        yield from (ast.copy_location(ast.Import([each]), node) for each in node.names)
    elif isinstance(node, ast.If) and is_main_block(node):
        block = copy(node)
        block.orelse = []
        yield from (block, *node.orelse)
    else:
        yield node
