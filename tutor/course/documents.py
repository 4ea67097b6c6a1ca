"""Read one YAML file into a typed struct, reporting each mistake at its line.

Every scalar is read as text first, so that `4.10` and `1e-8` stay as their author typed them.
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

BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
LONGEST_INTEGER = 9  # digits
MAX_DEPTH = 20
LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

T = TypeVar("T")


class Document:
    """A parsed YAML file that remembers the line of every key and item.

    `problems` stop the file from loading. `strays` are mistakes that do not, such as a key that
    belongs to another kind of part. The constructor raises BrokenFile if the text is not YAML.
    """

    def __init__(self, file: str, source: bytes) -> None:
        self.file = file
        self.lines: dict[Where, int] = {}  # path of keys -> line number
        self.problems: list[Problem] = []
        self.strays: list[Problem] = []
        self.anchors: dict[str, tuple[Any, int]] = {}  # YAML anchor -> (value, size)
        self.size = 0  # roughly the characters read so far, with aliases expanded
        self.data = self._load(source)

    def problem(self, error: ContentError) -> Problem:
        """Return an error as a `Problem` at the line of its key, or the nearest enclosing key."""
        where = error.where
        while where and where not in self.lines:
            where = where[:-1]
        return Problem(self.file, self.lines.get(where, 1), str(error))

    def read(self, kind: type[T]) -> T:
        """Return the file's content as a `kind`. Raise BrokenFile with every problem found."""
        converter = _Converter()
        data = converter.convert(self.data, _type_info(cast(Hashable, kind)), ())
        self.problems += map(self.problem, converter.faults)
        self.strays += map(self.problem, converter.strays)
        if self.problems:
            raise BrokenFile(self.problems)
        return msgspec.convert(data, kind)

    def _broken(self, line: int, message: str) -> BrokenFile:
        """Return a BrokenFile error, ready to raise, with one problem at that line."""
        return BrokenFile([Problem(self.file, line, message)])

    def _load(self, source: bytes) -> Any:
        """Return the file's one YAML document as dicts, lists and strings, or raise BrokenFile.

        Empty documents are ignored, and exactly one other must remain. The text must be UTF-8 and
        within the limits on size and nesting.
        """
        if len(source) > MAX_BYTES:
            raise self._broken(1, "The file is past the limit of 1 MB. Split it.")
        try:
            text = source.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = source.count(b"\n", 0, error.start) + 1
            raise self._broken(line, "The encoding is not UTF-8. Save it as UTF-8.") from None
        # Read events, because PyYAML's composer would expand aliases and recurse without a limit.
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
            raise self._broken(
                line + 1, _syntax_advice(error, text.split("\n")[: line + 1])
            ) from None
        except yaml.YAMLError:
            raise self._broken(1, "It holds control characters. Save it as UTF-8 text.") from None
        values = [value for value in values if value]
        if len(values) != 1:
            raise self._broken(1, "The file must hold one YAML document, and not be empty.")
        return values[0]

    def _value(self, event: Any, where: Where) -> Any:
        """Return the string, list or dict that starts at `event`, and record its line."""
        line, start = event.start_mark.line + 1, self.size
        self.lines.setdefault(where, line)
        if len(where) > MAX_DEPTH:
            raise self._broken(line, f"This is nested past the limit of {MAX_DEPTH} levels.")
        value: Any
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self._broken(line, "Text that starts with * needs quotes.")
            value, size = self.anchors[event.anchor]
            self.size += size
        elif isinstance(event, yaml.ScalarEvent):
            value = event.value
            self.size += len(value)
            self._warn_if_cut_by_comment(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(item := next(self.events), yaml.SequenceEndEvent):
                value.append(self._value(item, (*where, len(value))))
        else:
            value = self._mapping(where)
        self.size += 1
        if self.size > MAX_BYTES:
            raise self._broken(line, "With its aliases expanded, it is past the limit of 1 MB.")
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self.anchors[event.anchor] = value, self.size - start
        return value

    def _mapping(self, where: Where) -> dict[str, Any]:
        """Return the mapping whose start was just read, with any `<<` keys merged into it.

        Its own keys win over merged ones. A repeated key is added to `problems`, and its last value
        is kept.
        """
        mapping: dict[str, Any] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            line = event.start_mark.line + 1 if event.start_mark else 1
            if not isinstance(event, yaml.ScalarEvent):
                raise self._broken(line, "Text that starts with { or [ needs quotes.")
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
                raise self._broken(self.lines[(*where, "<<")], "After << give a mapping's *alias.")
            mapping |= {key: value for key, value in other.items() if key not in mapping}
        return mapping

    def _warn_if_cut_by_comment(self, scalar: Any) -> None:
        """Add to `strays` if YAML cut unquoted text, taking `#3` in `box #3` for a comment."""
        end = scalar.end_mark
        rest = "".join(self.text_lines[end.line : end.line + 1])[end.column :]
        if not scalar.style and re.match(r" #\w", rest):
            message = "YAML ends this text at the #. Quote it, or put a space after a comment's #."
            self.strays.append(Problem(self.file, end.line + 1, message))


class _Converter:
    """Converts YAML's strings, lists and dicts to the types that a struct's fields want.

    `faults` stop a file from loading. `strays` are keys that belong to another kind of part.
    """

    def __init__(self) -> None:
        self.faults = Faults()
        self.strays = Faults()

    def convert(self, value: Any, shape: inspect.Type, where: Where) -> Any:
        """Return `value` as plain data of the type `shape`, or record a fault and return None.

        An empty string, `null` or `~` for an optional value is None with no fault. A lone item
        stands for a list of one. A fault inside a list or mapping leaves the rest converted.
        """
        match shape, value:
            case inspect.UnionType(types=(inner, inspect.NoneType())), _:
                return None if value in ("", "null", "~") else self.convert(value, inner, where)
            case inspect.Metadata(type=inner), _:
                return self.convert(_as_formula(value), inner, where)
            case inspect.UnionType(), dict():
                return self._part(value, shape, where)
            case inspect.VarTupleType(item_type=item), _:
                return [self.convert(v, item, (*where, n)) for n, v in enumerate(_as_list(value))]
            case inspect.DictType(value_type=item), dict() | "":
                return {k: self.convert(v, item, (*where, k)) for k, v in (value or {}).items()}
            case inspect.StructType(), dict():
                return self._struct(value, shape, where)
            case _, str() if (scalar := _scalar(value, shape)) is not None:
                return scalar
        name = next((f'"{key}"' for key in reversed(where) if isinstance(key, str)), "The file")
        self.faults.append(ContentError(f"{name} must be {_described(shape)}.", where))
        return None

    def _struct(self, value: dict[str, Any], shape: inspect.StructType, where: Where) -> Any:
        """Return a dict of a struct's converted fields, recording unknown and missing keys."""
        fields = {field.name: field for field in shape.fields}
        self._report_unknown_keys(value, list(fields), where)
        for field in shape.fields:
            if field.required and not _is_filled(value.get(field.name)):
                message = f'"{field.name}" is missing or empty. Add it.'
                self.faults.append(ContentError(message, where))
        known = (key for key in value if key in fields)
        return {key: self.convert(value[key], fields[key].type, (*where, key)) for key in known}

    def _part(self, value: dict[str, Any], union: inspect.UnionType, where: Where) -> Any:
        """Return a part's converted fields and its `kind`, or None if its keys decide no kind.

        Empty keys count as absent. Keys that mean nothing in this kind of part are dropped and
        added to `strays`.
        """
        shapes = {each.cls: each for each in union.types if isinstance(each, inspect.StructType)}
        keys = dict.fromkeys(field.name for shape in shapes.values() for field in shape.fields)
        self._report_unknown_keys(value, list(keys), where)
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

    def _report_unknown_keys(self, value: dict[str, Any], keys: list[str], where: Where) -> None:
        """Record a fault, with suggestions, for each key of `value` that is not among `keys`."""
        for key in value.keys() - keys:
            remedy = alternatives(key, keys, "keys here")
            if value[key] == "":
                remedy += " Text with a comma inside { } needs quotes."
            self.faults.append(ContentError(f'The key "{key}" is unknown.{remedy}', (*where, key)))


@cache
def _type_info(kind: Hashable) -> inspect.Type:
    """Return msgspec's description of a type and its fields."""
    return inspect.type_info(kind)


def _scalar(text: str, shape: inspect.Type) -> str | bool | int | None:
    """Return `text` as the string, boolean, integer or literal wanted, or None if it is not one.

    A string is stripped. A boolean may also be yes, no, on or off. An integer has no sign and at
    most LONGEST_INTEGER digits.
    """
    match shape:
        case inspect.StrType():
            return text.strip()
        case inspect.BoolType():
            return BOOLEANS.get(text.lower())
        case inspect.IntType() if text.isdecimal() and len(text) <= LONGEST_INTEGER:
            return int(text)
        case inspect.LiteralType(values=values) if text in values:
            return text
    return None


def _as_formula(value: Any) -> Any:
    """Return a YAML list as the text of a vector, such as "[3, 4]", and other values unchanged.

    Nested lists become a matrix. A list that holds a mapping is returned unchanged.
    """
    if not isinstance(value, list):
        return value
    entries = [_as_formula(each) for each in value]
    return f"[{', '.join(entries)}]" if all(isinstance(each, str) for each in entries) else value


def _as_list(value: Any) -> list[Any]:
    """Return `value` as a list: a single item becomes [item], and "" becomes []."""
    if isinstance(value, list):
        return value
    return [] if value == "" else [value]


def _is_filled(value: object) -> bool:
    """Say whether a value is present and is not empty or blank."""
    return bool(value.strip() if isinstance(value, str) else value)


def _described(shape: inspect.Type) -> str:
    """Return the words for a type that complete "... must be", such as "a whole number"."""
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


def _syntax_advice(error: yaml.MarkedYAMLError, lines: list[str]) -> str:
    """Return a message on how to mend a YAML syntax error in the last of `lines`."""
    if "\t" in lines[-1]:
        return "This line has a tab. YAML indents with spaces only."
    if any("\xa0" in line for line in lines[-2:]):
        return "This line or the one above has a no-break space. Type an ordinary one."
    advice = "Check the indentation, and quote text that holds a colon or starts with ` or {."
    return f"This is not valid YAML: {error.problem}. {advice}"
