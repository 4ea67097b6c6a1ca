"""A file's text made into what its struct wants, with a problem for each mismatch.

One YAML file to typed content, remembering the line of everything in it.
"""

import re
from collections.abc import Hashable
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
import yaml
from msgspec import inspect

from tutor.course.files import MAX_BYTES
from tutor.course.parts import struct_for
from tutor.errors import BrokenFile, ContentError, Faults, Problem, Where, alternatives

TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
LONGEST_INTEGER = 9  # digits


@cache
def shape_of(kind: Hashable) -> inspect.Type:
    return inspect.type_info(kind)


class Conformer:
    """`faults` stop a file from loading. `strays` are keys that belong to another kind of part."""

    def __init__(self) -> None:
        self.faults = Faults()
        self.strays = Faults()

    def conform(self, value: Any, shape: inspect.Type, where: Where) -> Any:
        match shape, value:
            case inspect.UnionType(types=(inner, inspect.NoneType())), _:
                return None if value in ("", "null", "~") else self.conform(value, inner, where)
            case inspect.Metadata(type=inner), _:
                return self.conform(_as_formula(value), inner, where)
            case inspect.UnionType(), dict():
                return self._part(value, shape, where)
            case inspect.VarTupleType(item_type=item), _:
                return [self.conform(v, item, (*where, n)) for n, v in enumerate(_listed(value))]
            case inspect.DictType(value_type=item), dict() | "":
                return {k: self.conform(v, item, (*where, k)) for k, v in (value or {}).items()}
            case inspect.StructType(), dict():
                return self._struct(value, shape, where)
            case _, str() if (scalar := _scalar(value, shape)) is not None:
                return scalar
        name = next((f'"{key}"' for key in reversed(where) if isinstance(key, str)), "The file")
        self.faults.append(ContentError(f"{name} must be {_described(shape)}.", where))
        return None

    def _struct(self, value: dict[str, Any], shape: inspect.StructType, where: Where) -> Any:
        fields = {field.name: field for field in shape.fields}
        self._refuse_unknown(value, list(fields), where)
        for field in shape.fields:
            if field.required and not _is_filled(value.get(field.name)):
                message = f'"{field.name}" is missing or empty. Add it.'
                self.faults.append(ContentError(message, where))
        known = (key for key in value if key in fields)
        return {key: self.conform(value[key], fields[key].type, (*where, key)) for key in known}

    def _part(self, value: dict[str, Any], union: inspect.UnionType, where: Where) -> Any:
        shapes = {each.cls: each for each in union.types if isinstance(each, inspect.StructType)}
        keys = dict.fromkeys(field.name for shape in shapes.values() for field in shape.fields)
        self._refuse_unknown(value, list(keys), where)
        filled = {key: text for key, text in value.items() if key in keys and _is_filled(text)}
        with self.faults.at(*where):
            struct = struct_for(str(where[-1]), filled)
            shape = shapes[struct]
            own = {field.name for field in shape.fields} - {*struct.unused_keys}
            for key in filled.keys() - own:
                message = f'"{key}" means nothing in a part of the kind "{shape.tag}". Remove it.'
                self.strays.append(ContentError(message, (*where, key)))
                del filled[key]
            return {"kind": shape.tag} | self._struct(filled, shape, where)
        return None

    def _refuse_unknown(self, value: dict[str, Any], keys: list[str], where: Where) -> None:
        for key in value.keys() - keys:
            remedy = alternatives(key, keys, "keys here")
            if value[key] == "":
                remedy += " Text with a comma inside { } needs quotes."
            self.faults.append(ContentError(f'The key "{key}" is unknown.{remedy}', (*where, key)))


def _scalar(text: str, shape: inspect.Type) -> str | bool | int | None:
    match shape:
        case inspect.StrType():
            return text.strip()
        case inspect.BoolType():
            return TRUTH.get(text.lower())
        case inspect.IntType() if text.isdecimal() and len(text) <= LONGEST_INTEGER:
            return int(text)
        case inspect.LiteralType(values=values) if text in values:
            return text
    return None


def _as_formula(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    entries = [_as_formula(each) for each in value]
    return f"[{', '.join(entries)}]" if all(isinstance(each, str) for each in entries) else value


def _listed(value: Any) -> list[Any]:
    """A single item needs no brackets."""
    if isinstance(value, list):
        return value
    return [] if value == "" else [value]


def _is_filled(value: object) -> bool:
    return bool(value.strip() if isinstance(value, str) else value)


def _described(shape: inspect.Type) -> str:
    match shape:
        case inspect.StrType():
            return "text. Put it in quotes if it holds a colon or starts with a bracket"
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType():
            return "a whole number"
        case inspect.LiteralType(values=values):
            return "one of " + ", ".join(map(str, values))
    return 'a set of "key: value" lines'


MAX_DEPTH = 20
LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

T = TypeVar("T")


class Document:
    def __init__(self, file: str, source: bytes) -> None:
        self.file = file
        self.lines: dict[Where, int] = {}
        self.problems: list[Problem] = []
        self.strays: list[Problem] = []
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.size = 0
        self.data = self._load(source)

    def problem(self, error: ContentError) -> Problem:
        where = error.where
        while where and where not in self.lines:
            where = where[:-1]
        return Problem(self.file, self.lines.get(where, 1), str(error))

    def read(self, kind: type[T]) -> T:
        """The file as a `kind`, or all the reasons why it is not one."""
        conformer = Conformer()
        data = conformer.conform(self.data, shape_of(cast(Hashable, kind)), ())
        self.problems += map(self.problem, conformer.faults)
        self.strays += map(self.problem, conformer.strays)
        if self.problems:
            raise BrokenFile(self.problems)
        return msgspec.convert(data, kind)

    def _refuse(self, line: int, message: str) -> BrokenFile:
        return BrokenFile([Problem(self.file, line, message)])

    def _load(self, source: bytes) -> Any:
        if len(source) > MAX_BYTES:
            raise self._refuse(1, "The file is past the limit of 1 MB. Split it.")
        try:
            text = source.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = source.count(b"\n", 0, error.start) + 1
            raise self._refuse(line, "The encoding is not UTF-8. Save it as UTF-8.") from None
        # Events, because the composer would expand aliases and recurse without a limit.
        self.events = yaml.parse(text, LOADER)
        self.text_lines = text.split("\n")
        try:
            values = [
                self._value(next(self.events), ())
                for event in self.events
                if isinstance(event, yaml.DocumentStartEvent)
            ]
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line if error.problem_mark else 0
            raise self._refuse(
                line + 1, _syntax_advice(error, text.split("\n")[: line + 1])
            ) from None
        except yaml.YAMLError:
            raise self._refuse(1, "It holds control characters. Save it as UTF-8 text.") from None
        values = [value for value in values if value]
        if len(values) != 1:
            raise self._refuse(1, "The file must hold one YAML document, and not be empty.")
        return values[0]

    def _value(self, event: Any, where: Where) -> Any:
        line, start = event.start_mark.line + 1, self.size
        self.lines.setdefault(where, line)
        if len(where) > MAX_DEPTH:
            raise self._refuse(line, f"This is nested past the limit of {MAX_DEPTH} levels.")
        value: Any
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self._refuse(line, "Text that starts with * needs quotes.")
            value, size = self.anchors[event.anchor]
            self.size += size
        elif isinstance(event, yaml.ScalarEvent):
            value = event.value
            self.size += len(value)
            self._note_a_cut(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(item := next(self.events), yaml.SequenceEndEvent):
                value.append(self._value(item, (*where, len(value))))
        else:
            value = self._mapping(where)
        self.size += 1
        if self.size > MAX_BYTES:
            raise self._refuse(line, "With its aliases expanded, it is past the limit of 1 MB.")
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self.anchors[event.anchor] = value, self.size - start
        return value

    def _mapping(self, where: Where) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            line = event.start_mark.line + 1 if event.start_mark else 1
            if not isinstance(event, yaml.ScalarEvent):
                raise self._refuse(line, "Text that starts with { or [ needs quotes.")
            if event.value in mapping:
                message = f'The key "{event.value}" is repeated. Remove or rename one.'
                self.problems.append(Problem(self.file, line, message))
            self.lines[(*where, event.value)] = line
            self.size += len(event.value)
            mapping[event.value] = self._value(next(self.events), (*where, event.value))
        # YAML's << brings in the keys of other mappings, unless they are given here.
        merged = mapping.pop("<<", [])
        for other in merged if isinstance(merged, list) else [merged]:
            if not isinstance(other, dict):
                raise self._refuse(self.lines[(*where, "<<")], "After << give a mapping's *alias.")
            mapping |= {key: value for key, value in other.items() if key not in mapping}
        return mapping

    def _note_a_cut(self, scalar: Any) -> None:
        """In `box #3`, YAML takes the #3 for a comment."""
        end = scalar.end_mark
        rest = "".join(self.text_lines[end.line : end.line + 1])[end.column :]
        if not scalar.style and re.match(r" #\w", rest):
            message = "YAML ends this text at the #. Quote it, or put a space after a comment's #."
            self.strays.append(Problem(self.file, end.line + 1, message))


def _syntax_advice(error: yaml.MarkedYAMLError, lines: list[str]) -> str:
    if "\t" in lines[-1]:
        return "This line has a tab. YAML indents with spaces only."
    if any("\xa0" in line for line in lines[-2:]):
        return "This line or the one above has a no-break space. Type an ordinary one."
    advice = "Check the indentation, and quote text that holds a colon or starts with ` or {."
    return f"This is not valid YAML: {error.problem}. {advice}"
