"""Describes what the code declares: stored events, settings, the command line and the API.

Whatever may grow is the key of an object, since `comparing` allows more keys.
"""

import inspect
import json
import re
from typing import get_args, get_origin, get_type_hints

import click
import msgspec
from msgspec import inspect as types

from quizlog import api
from tests.released import internals
from tests.released.outputs import field_names

_LIMITS = ("gt", "ge", "lt", "le", "min_length", "max_length")
# These options of a struct change how all its fields are stored.
_ENCODING = ("array_like", "omit_defaults", "tag")


def events():
    found = {}
    for (name, version), kind in internals.STORED_EVENTS.items():
        event = f"{name} v{version}"
        found[event] = _record(kind)
        found |= _fields(types.type_info(kind), f"{event}: ")
    return found


def settings():
    found = {}
    for table, kind in internals.CONFIG_TABLES.items():
        found |= _fields(types.type_info(kind), f"{table}.")
        for name, file in kind.BANKS.items():
            found[f"{table}.{name}"]["default file"] = file
    return found


def irc_commands():
    return dict.fromkeys(sorted(internals.IRC_COMMANDS), True)


def _record(kind):
    encoding = {name: getattr(kind.__struct_config__, name) for name in _ENCODING}
    # One more of these would make old logs or configs unreadable.
    required = [each.encode_name for each in msgspec.structs.fields(kind) if each.required]
    return encoding | {"required": sorted(required)}


def _fields(struct, prefix):
    """A nested record's fields follow under a dotted name. Class names are internal."""
    found = {}
    for field in struct.fields:
        name, nested = prefix + field.encode_name, []
        found[name] = {"type": _alternatives(field.type, nested)}
        if not field.required:
            made = field.default_factory
            default = field.default if made is msgspec.NODEFAULT else made()
            found[name]["default"] = msgspec.to_builtins(default)
        for each in nested:
            found |= _fields(each, f"{name}.")
    return found


def _alternatives(kind, nested):
    """The kinds of value that a type takes. The records among them are added to `nested`."""
    match kind:
        case types.Metadata():
            return _alternatives(kind.type, nested)
        case types.UnionType():
            return dict(pair for each in kind.types for pair in _alternatives(each, nested).items())
        case types.LiteralType():
            return dict.fromkeys(map(json.dumps, kind.values), True)
        case types.StructType():
            nested.append(kind)
            return {"record": _record(kind.cls)}
        case types.CollectionType():
            return {"list": _alternatives(kind.item_type, nested)}
        case types.TupleType():
            return {"tuple": [_alternatives(each, nested) for each in kind.item_types]}
        case types.CustomType() if issubclass(kind.cls, str):
            return {"str": {}}
    limits = {name: getattr(kind, name) for name in _LIMITS if hasattr(kind, name)}
    name = type(kind).__name__.removesuffix("Type").lower()
    return {name: {key: value for key, value in limits.items() if value is not None}}


def command_line(command=internals.COMMAND_LINE, path="quizlog", parent=None):
    context = click.Context(command, parent, **command.context_settings)
    found, required, place = {}, [], 0
    for parameter in command.get_params(context):
        place += isinstance(parameter, click.Argument)
        is_option = isinstance(parameter, click.Option)
        names = parameter.opts + parameter.secondary_opts if is_option else [f"argument {place}"]
        found |= {f"{path} {name}": _parameter(parameter) for name in names}
        required += [max(names, key=len)] * parameter.required
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            found |= command_line(command.get_command(context, name), f"{path} {name}", context)
    return {path: {"required": sorted(required)}} | found


def _parameter(parameter):
    info = parameter.to_info_dict()
    default = info["default"]
    found = {
        "type": parameter.type.name,
        "values": 0 if info.get("is_flag") else info["nargs"],
        "default": "computed" if callable(default) else str(default) if default else None,
    }
    if info["multiple"]:
        found["repeats"] = True
    if choices := info["type"].get("choices"):
        found["choices"] = dict.fromkeys(choices, True)
    return found


def api_classes():
    """The classes that `quizlog.api` exports, and all of ours that their annotations lead to."""
    found, waiting = set(), [getattr(api, name) for name in api.__all__]
    while waiting:
        hint = waiting.pop()
        waiting += get_args(hint)
        kind = get_origin(hint) or hint
        if isinstance(kind, type) and kind.__module__.startswith("quizlog") and kind not in found:
            found.add(kind)
            waiting += [get_type_hints(kind)[name] for name in field_names(kind)]
            for method in _methods(kind).values():
                waiting += get_type_hints(method).values()
            if issubclass(kind, Exception):
                # Only the writer raises that one, and the API only reads.
                waiting += (e for e in kind.__subclasses__() if e.__name__ != "LogDisplaced")
    return found


def python_api():
    found = {}
    for kind in sorted(api_classes(), key=lambda each: each.__name__):
        name, hints = kind.__name__, get_type_hints(kind)
        bases = [each for each in kind.__mro__[1:] if _is_public(each)]
        found[name] = {"is a": {each.__name__: True for each in bases}}
        for place, field in enumerate(field_names(kind)):
            found[f"{name}.{field}"] = {"place": place, "type": _spelled(hints[field])}
        for method, function in _methods(kind).items():
            found[f"{name}.{method}()"] = _signature(function)
    return found


def _is_public(kind):
    return kind.__name__ in api.__all__ or kind.__module__ == "builtins"


def _methods(kind):
    special = ("__init__", "__enter__", "__exit__") if kind is api.History else ()
    return {
        name: member
        for name, member in inspect.getmembers(kind, inspect.isfunction)
        if name in special or not name.startswith("_")
    }


def _signature(function):
    hints, parameters = get_type_hints(function), {}
    given = list(inspect.signature(function).parameters.values())[1:]
    for place, each in enumerate(given):
        parameters[each.name] = {"type": _spelled(hints[each.name])}
        if each.kind is not each.KEYWORD_ONLY:
            parameters[each.name] |= {"place": place, "kind": each.kind.description}
        if each.default is not each.empty:
            parameters[each.name]["default"] = each.default
    required = [each.name for each in given if each.default is each.empty]
    return {"parameters": parameters, "required": required, "returns": _spelled(hints["return"])}


def _spelled(hint):
    """Without modules, which are internal."""
    return re.sub(r"\b(?:\w+\.)+(?=\w)", "", inspect.formatannotation(hint))


SNAPSHOTS = {
    "events": events,
    "settings": settings,
    "irc-commands": irc_commands,
    "command-line": command_line,
    "api": python_api,
}
