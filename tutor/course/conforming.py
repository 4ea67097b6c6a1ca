"""A file's text made into what its struct wants, with a problem for each mismatch."""

from collections.abc import Hashable
from functools import cache
from typing import Any

from msgspec import inspect

from tutor.course.errors import ContentError, Faults, Where
from tutor.course.parts import struct_for
from tutor.errors import alternatives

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
