"""Turns TOML values into typed settings, or says which key is wrong and how to mend it."""

import difflib
import json
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, get_args

import msgspec
from msgspec import inspect

from quizlog_config.text_decoding import EncodingError
from quizlog_config.values import Section

Key = tuple[str, ...]
S = TypeVar("S", bound=Section)

# Other bots' words for our keys, where the spelling would suggest nothing, or the wrong key.
_SYNONYMS = {"ssl": "tls", "server": "host", "username": "account", "db": "database"}
# Working these out takes longer than all the checking, and each channel needs them again.
_fields_of = cache(msgspec.structs.fields)
_shape_of = cache(inspect.type_info)


class Mistake(Exception):
    """What is wrong with one key of the config."""

    def __init__(self, key: Key, problem: str) -> None:
        super().__init__(f"{dotted(key)}: {problem}" if key else problem)


def dotted(key: Key) -> str:
    return ".".join(part if re.fullmatch(r"[\w-]+", part) else _quoted(part) for part in key)


def suggestion(word: str, known: Collection[str]) -> str:
    close = difflib.get_close_matches(_SYNONYMS.get(word.lower(), word.lower()), known, n=1)
    return f"did you mean {close[0]}?" if close else f"choose from {', '.join(known)}"


def table(value: object, key: Key) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Mistake(key, f"expected a table: write [{dotted(key)}] with its keys below")
    return value


def fields(
    section: type[Section],
    values: Mapping[str, Any],
    key: Key,
    nested: Collection[str] = (),
    elsewhere: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    """Check the keys that a table gives, apart from the `nested` tables that its caller reads.

    `elsewhere` has advice for keys that exist but do not belong here.
    """
    types = {field.name: field.type for field in _fields_of(section)}
    checked = {}
    for name, value in values.items():
        if name in types:
            checked[name] = convert(value, types[name], (*key, name))
        elif name == "password" and "password_env" in types:
            raise Mistake(
                (*key, name), "passwords stay out of this file: use password_env or password_file"
            )
        elif name not in nested:
            advice = (elsewhere or {}).get(name) or suggestion(name, [*types, *nested])
            raise Mistake((*key, name), f"unknown key; {advice}")
    return checked


def build(section: type[S], checked: Mapping[str, Any], key: Key) -> S:
    for field in _fields_of(section):
        if field.required and field.name not in checked:
            expected = _describe(_shape_of(field.type))
            raise Mistake((*key, field.name), f"missing; add it, with {expected}")
    try:
        return section(**checked)
    except EncodingError as error:
        raise Mistake((*key, "encoding"), str(error)) from None


def convert(value: object, annotation: Any, key: Key) -> Any:
    shape = _without_none(_shape_of(annotation))
    if isinstance(shape, inspect.StructType) and issubclass(shape.cls, Section):
        return _section(shape.cls, value, key)
    for choice in shape.types if isinstance(shape, inspect.UnionType) else ():
        if isinstance(choice, inspect.StructType) and isinstance(value, dict):
            return convert(value, choice.cls, key)
    if isinstance(shape, inspect.VarTupleType):
        # One value where a list is wanted can mean only one thing.
        items = value if isinstance(value, list) else [value]
        return tuple(convert(item, annotation.__args__[0], key) for item in items)
    is_choice = isinstance(shape, inspect.LiteralType | inspect.UnionType)
    if isinstance(value, str):
        value = value.strip().lower() if is_choice else value.strip()
    # One at a time, since a union that takes any text would not read a quoted "true".
    for kind in get_args(annotation) if isinstance(shape, inspect.UnionType) else [annotation]:
        with suppress(msgspec.ValidationError):
            # Not strict, so that a quoted "6697" or "true" is read as it was meant.
            return msgspec.convert(value, kind, strict=False)
    # People paste the password itself where its variable or file should be named.
    given = "" if key[-1].startswith("password") else f", not {_quoted(value)}"
    raise Mistake(key, f"expected {_describe(shape)}{given}")


def _section(section: type[Section], value: object, key: Key) -> Section:
    if section.SHORT and not isinstance(value, dict):
        value = {section.SHORT: value}
    return build(section, fields(section, table(value, key), key), key)


def _without_none(shape: inspect.Type) -> inspect.Type:
    return shape.types[0] if isinstance(shape, inspect.UnionType) and shape.includes_none else shape


def _describe(shape: inspect.Type) -> str:
    match shape:
        case inspect.Metadata(extra_json_schema={"description": description}):
            return str(description)
        case inspect.LiteralType():
            return " or ".join(map(_quoted, shape.values))
        case inspect.UnionType():
            return " or ".join(map(_describe, shape.types))
        case inspect.StructType():
            return f"a table with {' and '.join(field.name for field in shape.fields)}"
        case inspect.DictType():
            return 'a table such as { word = "text" }'
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType():
            return f"a whole number from {shape.ge} to {shape.le}"
        case inspect.FloatType(gt=None):
            return f"a number from {shape.ge} to {shape.le}"
        case inspect.FloatType():
            return f"a number above {shape.gt} and up to {shape.le}"
    return "text in quotes"


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
