"""What a statement may do, worked out from the text of the file without running it."""

import ast
import builtins
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path

from tutor.diagnosis.harness import names

ANY_NAME = "*"
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda

# Calling a function of these modules leaves the module as it was.
LIBRARIES = {*sys.stdlib_module_names, "numpy", "scipy", "torch", "jax", "tensorflow"}
# Words in the name of a call that only reports on its arguments.
REPORTING = {
    "print", "pprint", "display", "plot", "plt", "show", "save", "savez", "savetxt", "savefig",
    "write", "dump", "logging", "logger", "assert", "ax", "fig",
}  # fmt: skip
LOGGING = {"logging", "logger"}  # making a logger is set-up, which the optimizer may need
DEMO_WORDS = (REPORTING - LOGGING) | {"train", "fit", "demo", "main", "input", "exec", "eval"}
# Methods that change their object.
CHANGING = {
    "append", "extend", "insert", "update", "setdefault", "pop", "popitem", "remove", "clear",
    "__setitem__", "__setattr__",
}  # fmt: skip
# Calls whose result is, or holds, the very objects that they were given.
SHARING = {
    "get", "setdefault", "values", "items", "getattr", "vars", "zip", "enumerate", "reversed",
    "sorted", "list", "tuple", "iter", "next", "asarray", "reshape", "ravel", "view", "partial",
    "staticmethod", "classmethod",
}  # fmt: skip
SETTERS = ("setattr", "delattr")
SELF = ("self", "cls")
NAME_FIELDS = ("id", "arg", "name")  # in which a node may hold the name of a variable


@dataclass
class Effects:
    """What running one top-level statement may do to the file's variables."""

    binds: set[str] = field(default_factory=set)  # names that it assigns or deletes
    changes: set[str] = field(default_factory=set)  # names whose objects it changes in place
    is_a_demo: bool = False


class Analysis:
    """Follows calls and aliases through one file, taking every branch as possible.

    After `inner = CFG["a"]`, `aliases["inner"]` is {"CFG"}: to change one may change the other.
    A method or an attribute goes by a name such as ".step", whichever object it belongs to.
    """

    def __init__(self, statements: list[ast.stmt], optimizer: str, folder: Path) -> None:
        self.optimizer = optimizer
        self.folder = folder
        self.statements = deepcopy(statements)
        module = ast.Module(self.statements, [])
        _rename_locals(module)
        nodes = list(ast.walk(module))
        self.functions: dict[str, list[Function]] = defaultdict(list)
        self.aliases: dict[str, set[str]] = defaultdict(set)
        self.steps: set[Function] = set()  # the step functions, which the harness will call
        self.libraries: set[str] = set()
        self.constants = _names_only_assigned(_is_constant, nodes)
        self.containers = _names_only_assigned(_is_new_container, nodes)
        for node in nodes:
            self._note_definition(node)
        self.steps.update(self.functions.get(optimizer, ()))
        for node in nodes:
            for name, value in self._assignments(node):
                self.aliases[name] |= self._held(value) - self.libraries
        self._note_star_imports(nodes)

    def effects(self) -> list[Effects]:
        """Return the effects of each statement, with those of the functions that it calls."""
        return [self._effects(each) for each in self.statements]

    def _note_definition(self, node: ast.AST) -> None:
        """Record the function, class or import that the node defines, if any."""
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                self.functions[name].append(node)
            case ast.Assign([ast.Name(name)], ast.Lambda() as function):
                self.functions[name].append(function)
            case ast.ClassDef():
                self._note_class(node)
            case ast.Import() | ast.ImportFrom():
                for name, package in imported(node):
                    if package in LIBRARIES:
                        self.libraries.add(name)
                    else:
                        self.aliases[name] |= package_states(package, self.folder)

    def _note_class(self, node: ast.ClassDef) -> None:
        """Record a class's methods and attributes, and which methods are the optimizer's steps."""
        self.functions.setdefault(node.name, [])
        self.aliases[".__class__"].add(node.name)
        for member in node.body:
            if not isinstance(member, ast.FunctionDef):
                for name in _stored(member):
                    self.aliases[f".{_as_written(name)}"].add(node.name)
                continue
            name = _as_written(member.name)
            self.functions[node.name if name == "__init__" else f".{name}"].append(member)
            if "classmethod" in map(ast.unparse, member.decorator_list):
                self.aliases[_parameters(member)[0]].add(node.name)
            elif node.name == self.optimizer and names.is_a(names.STEP_METHOD, name):
                self.steps.add(member)

    def _note_star_imports(self, nodes: list[ast.AST]) -> None:
        """Make each name that the file never binds an alias of whatever `import *` brings in."""
        known = {*vars(builtins), *self.functions, *self.libraries, *self.aliases}
        for node in nodes:
            if isinstance(node, ast.Name) and node.id not in known:
                self.aliases[node.id] |= self.aliases[ANY_NAME]

    def _assignments(self, node: ast.AST) -> Iterator[tuple[str, ast.expr]]:
        """Yield (name, value) for what the node assigns, stores in a list or passes on."""
        match node:
            case ast.Assign(targets, value):
                yield from ((name, value) for each in targets for name in _stored(each))
                attributes = (each for each in targets if isinstance(each, ast.Attribute))
                yield from ((f".{each.attr}", value) for each in attributes)
            case (
                ast.AnnAssign(target, value=ast.expr() as value)
                | ast.NamedExpr(target, value)
                | ast.For(target, value)
                | ast.comprehension(target, value)
            ):
                yield from ((name, value) for name in _stored(target))
            case ast.arguments(defaults=defaults):
                parameters = [each.arg for each in (*node.posonlyargs, *node.args)]
                yield from zip(reversed(parameters), reversed(defaults), strict=False)
            case ast.Call(ast.Attribute(ast.Name(name), "append" | "extend"), [value]):
                yield name, value
            case ast.Call():
                for function in self._called(node.func):
                    yield from _passed(node, function)

    def _held(self, node: ast.AST) -> set[str]:
        """Return the names whose objects the value of an expression may be, or be part of."""
        parts: Iterable[ast.AST] = ()
        match node:
            case ast.Name(name):
                return {name} - self.constants
            case ast.Attribute(value, attribute):
                return self._held(value) | {f".{attribute}"}
            case ast.Call(ast.Name("type"), [_]):
                return {".__class__"}
            case ast.Call(ast.Name("globals" | "locals" | "vars"), []):
                return {ANY_NAME}
            case ast.Call(function, arguments) if _last_name(function) in SHARING:
                parts = [function, *arguments]
            case ast.Call(function):
                called = (each for each in self._called(function) if each not in self.steps)
                nodes = (inner for each in called for inner in ast.walk(each))
                returned = (each.value for each in nodes if isinstance(each, ast.Return))
                parts = [each for each in returned if each and not _has_a_call(each)]
            case ast.Subscript(value) | ast.Starred(value) | ast.NamedExpr(_, value):
                parts = [value]
            case ast.Tuple() | ast.List() | ast.Dict() | ast.IfExp() | ast.BoolOp():
                parts = ast.iter_child_nodes(node)
        return {name for part in parts for name in self._held(part)}

    def _with_aliases(self, found: set[str]) -> set[str]:
        """Return the names, plus every name whose object they may share, directly or not."""
        while more := {each for name in found for each in self.aliases.get(name, ())} - found:
            found = found | more
        return found

    def _called(self, callee: ast.expr) -> list[Function]:
        """Return the functions of this file that calling the expression may run."""
        match callee:
            case ast.Attribute(ast.Name(name)) if name in self.libraries | self.containers:
                keys: set[str] = set()
            case ast.Attribute(ast.Attribute() | ast.Subscript(), method) if method in CHANGING:
                keys = set()  # CFG["a"].update is a dictionary's method, and not an optimizer's
            case ast.Attribute(_, method):
                keys = {f".{method}"}
            case ast.Name(name) | ast.Subscript(ast.Name(name)):
                keys = self._with_aliases({name})
            case _:
                keys = set()
        return [function for key in keys for function in self.functions.get(key, ())]

    def _effects(self, statement: ast.stmt) -> Effects:
        """Return the effects of one statement, with those of the functions that it calls."""
        found = Effects()
        pending: list[ast.AST] = [statement]
        entered: set[Function] = set()
        while pending:
            node = pending.pop()
            pending += _parts_run_with(node)
            found.binds |= _bound(node)
            found.changes |= self._changed(node)
            found.is_a_demo |= self._is_a_demo(node)
            for function in set(self._run_by(node)) - entered:
                entered.add(function)
                found.is_a_demo |= function in self.steps or _takes_gradients(function)
                # What an optimizer does to its own state is for the probes to find.
                if function not in self.steps:
                    pending += _as_list(function.body)
        match statement:  # such as torch.set_grad_enabled(False)
            case ast.Expr(ast.Call(callee)) if _last_name(callee).startswith("set"):
                found.changes |= set() if found.is_a_demo else self._held(callee) & self.libraries
        return found

    def _run_by(self, node: ast.AST) -> list[Function]:
        """Return the file's functions that a call or a decorator may run, callbacks included."""
        callees: list[ast.expr] = list(getattr(node, "decorator_list", ()))
        if isinstance(node, ast.Call):
            callees.append(node.func)
            # Code from elsewhere, such as `map`, may call a function that it is given.
            if not self._called(node.func) and _last_name(node.func) not in {*SHARING, *SETTERS}:
                callees += _arguments(node)
        return [function for each in callees for function in self._called(each)]

    def _is_a_demo(self, node: ast.AST) -> bool:
        """Say whether this one node marks a demo.

        Loops, `with` and `__main__` blocks do, and so do calls to the optimizer and calls with
        names such as print, plot or train.
        """
        if isinstance(node, ast.Call):
            callees = self._with_aliases(
                {node.func.id} if isinstance(node.func, ast.Name) else set()
            )
            return self.optimizer in callees or bool(_words(node.func) & DEMO_WORDS)
        return isinstance(node, ast.For | ast.While | ast.With) or is_main_block(node)

    def _changed(self, node: ast.AST) -> set[str]:
        """Return the names whose objects this one node may change in place."""
        match node:
            case ast.Call(ast.Attribute(ast.Name(name), method)) if method in CHANGING:
                # Appending to a list does not change what is in it, and np.append changes nothing.
                is_alone = name in self.containers | self.libraries
                return {name} - self.libraries if is_alone else self._with_aliases({name})
            case ast.Call(ast.Attribute(value, method)) if method in CHANGING:
                return self._reached(value)
            case ast.Attribute(value, _, ast.Store() | ast.Del()):
                return self._reached(value)
            case ast.Subscript(value, _, ast.Store() | ast.Del()):
                return self._reached(value)
            case ast.AugAssign(value) | ast.keyword("out", value):
                return self._reached(value)
            case ast.Call(ast.Name(name), [value, *_]) if name in (*SETTERS, "next"):
                return self._reached(value)
            case ast.Call(ast.Name("exec" | "eval")):
                return {ANY_NAME}
            case ast.Expr(ast.Call() as call):
                return self._changed_by_bare_call(call)
        return set()

    def _changed_by_bare_call(self, call: ast.Call) -> set[str]:
        """Return the names that a call made as a statement may change.

        It is empty for a call that only reports, such as print, or to a function of this file.
        """
        if self._called(call.func) or _words(call.func) & REPORTING:
            return set()  # a function of this file is judged by its own statements
        match call.func:
            case ast.Attribute(ast.Name(name), method) if name in self.containers:
                return set() if method in CHANGING else self._with_aliases({name})
        given = {name for each in _arguments(call) for name in self._reached(each)}
        # A function or class that is passed along is taken to be called, and not changed.
        return (given - set(self.functions) | self._reached(call.func)) - self.libraries

    def _reached(self, node: ast.AST) -> set[str]:
        """Return the names whose objects may change if the expression's value is changed."""
        return self._with_aliases(self._held(node))


def is_main_block(node: ast.AST) -> bool:
    """Say whether the node is an `if` whose test has "__main__", and no `!=` or `not`."""
    test = ast.unparse(node.test) if isinstance(node, ast.If) else ""
    return "'__main__'" in test and "!=" not in test and not test.startswith("not ")


def imported(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, str]]:
    """Yield (name, package) for each name that an import binds, such as ("np", "numpy")."""
    for each in node.names:
        module = (node.module or "") if isinstance(node, ast.ImportFrom) else each.name
        yield each.asname or each.name.partition(".")[0], module.partition(".")[0]


def package_states(package: str, folder: Path) -> set[str]:
    """Return names such as "<helpers>", each standing for all the variables inside a package.

    They are for this package, and for those in the folder that it imports, directly or not.
    """
    found, pending = {package}, [package]
    while pending:
        more = {each for each in _imported_by(pending.pop(), folder) if files_of(each, folder)}
        pending += more - found
        found |= more
    return {f"<{each}>" for each in found}


def files_of(package: str, folder: Path) -> list[Path]:
    """Return the Python files of a module or package, if it is in the folder."""
    return [*folder.glob(f"{package}.py"), *folder.glob(f"{package}/*.py")] if package else []


def _imported_by(package: str, folder: Path) -> Iterator[str]:
    """Yield the packages that the files of a package in the folder import."""
    for file in files_of(package, folder):
        with suppress(OSError, SyntaxError, ValueError):  # importing it will report the error
            for node in ast.walk(ast.parse(file.read_bytes())):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    yield from (other for _, other in imported(node))


def _rename_locals(module: ast.Module) -> None:
    """Rename each local variable, as `lr` to `lr@7`, so that a name means one thing in the file."""
    scopes = (*FUNCTIONS, *COMPREHENSIONS, ast.ClassDef)
    inner_first = reversed([node for node in ast.walk(module) if isinstance(node, scopes)])
    for number, scope in enumerate(inner_first):
        body = getattr(scope, "body", [scope])
        inside = [node for each in _as_list(body) for node in ast.walk(each)]
        if isinstance(scope, FUNCTIONS):
            inside += [node for node in ast.walk(scope.args) if isinstance(node, ast.arg)]
        local = {name for node in inside for name in _bound(node)}
        local |= {node.arg for node in inside if isinstance(node, ast.arg)}
        local -= {name for node in inside if isinstance(node, ast.Global) for name in node.names}
        for node in inside:
            if isinstance(node, ast.alias) and (node.asname or node.name) in local:
                node.asname = f"{node.asname or node.name}@{number}"
            for attribute in () if isinstance(node, ast.alias | ast.keyword) else NAME_FIELDS:
                name = getattr(node, attribute, None)
                if name in local and "@" not in name:
                    setattr(node, attribute, f"{name}@{number}")


def _as_list(body: ast.AST | Sequence[ast.AST]) -> list[ast.AST]:
    """Return a body as a list of nodes. A lambda's body is a single node."""
    return [body] if isinstance(body, ast.AST) else list(body)


def _as_written(name: str) -> str:
    """Return a name without the suffix that `_rename_locals` added: `lr` for `lr@7`."""
    return name.partition("@")[0]


def _parts_run_with(node: ast.AST) -> list[ast.AST]:
    """Return the children that run with a node: not a function's body, nor a print in `except`."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            return [node.args, *node.decorator_list]
        case ast.Assign([ast.Name() as target], ast.Lambda()):
            return [target]
        case ast.ExceptHandler(body=body):  # where a print is a warning, and not a demo
            return [each for each in body if not ast.unparse(each).startswith("print(")]
    return list(ast.iter_child_nodes(node))


def _bound(node: ast.AST) -> set[str]:
    """Return the names that this one node assigns or deletes."""
    match node:
        case ast.Name(name, ast.Store() | ast.Del()) | ast.MatchAs(name=str(name)):
            return {name}
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.Import() | ast.ImportFrom():
            return {name for name, _ in imported(node)}
    return set()


def _stored(target: ast.AST) -> set[str]:
    """Return the names that are assigned or deleted anywhere within the node."""
    return {name for node in ast.walk(target) for name in _bound(node)}


def _names_only_assigned(fits: Callable[[ast.expr], bool], nodes: list[ast.AST]) -> set[str]:
    """Return the names that are bound only by plain assignments of values that satisfy `fits`."""
    targets: set[ast.AST] = set()
    for node in nodes:
        match node:
            case ast.Assign([target], value) | ast.AnnAssign(target, value=ast.expr() as value):
                if fits(value) and (isinstance(target, ast.Name) or _is_constant(value)):
                    targets.update(ast.walk(target))
    others = {name for node in nodes if node not in targets for name in _bound(node)}
    others |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return {name for node in targets for name in _bound(node)} - others


def _is_constant(value: ast.expr) -> bool:
    """Say whether a value is made of numbers and strings alone, so that nothing can change it."""
    literal = (ast.Constant, ast.Tuple, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop, ast.Load)
    return all(isinstance(each, literal) for each in ast.walk(value))


def _is_new_container(value: ast.expr) -> bool:
    """Say whether the expression makes a new list or dictionary."""
    is_called = isinstance(value, ast.Call) and _last_name(value.func) in ("dict", "list")
    return is_called or isinstance(value, ast.List | ast.Dict)


def _parameters(function: Function) -> list[str]:
    """Return the names of a function's parameters, without *args and **kwargs."""
    arguments = function.args
    return [each.arg for each in (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs)]


def _passed(call: ast.Call, function: Function) -> Iterator[tuple[str, ast.expr]]:
    """Yield (parameter, argument) for a call of the function."""
    parameters = _parameters(function)
    if "." in ast.unparse(call.func) or getattr(function, "name", "").startswith("__init__"):
        selves = [each for each in parameters[:1] if _as_written(each) in SELF]
        parameters = parameters[len(selves) :]
        if isinstance(call.func, ast.Attribute):
            yield from ((each, call.func.value) for each in selves)
    yield from zip(parameters, call.args, strict=False)
    for keyword in call.keywords:
        yield from (
            (name, keyword.value) for name in parameters if _as_written(name) == keyword.arg
        )


def _takes_gradients(function: Function) -> bool:
    """Say whether the function has a parameter that is named like a gradient."""
    return any(names.is_a(names.GRADIENTS, _as_written(each)) for each in _parameters(function))


def _arguments(call: ast.Call) -> list[ast.expr]:
    """Return a call's positional and keyword arguments, without **kwargs."""
    return [*call.args, *(each.value for each in call.keywords if each.arg)]


def _has_a_call(node: ast.expr) -> bool:
    """Say whether the expression holds a call to anything other than the names in `SHARING`."""
    calls = (each for each in ast.walk(node) if isinstance(each, ast.Call))
    return any(_last_name(each.func) not in SHARING for each in calls)


def _last_name(callee: ast.expr) -> str:
    """Return the last part of a dotted name: "sqrt" for np.sqrt, or "" if it is no name."""
    return str(getattr(callee, "attr", getattr(callee, "id", "")))


def _words(callee: ast.expr) -> set[str]:
    """Return the words in a dotted name: {"plt", "set", "title"} for plt.set_title."""
    before = _words(callee.value) if isinstance(callee, ast.Attribute) else set()
    return before | set(names.words_in(_as_written(_last_name(callee))))
