"""YAML with a list of records, each with keys such as `question` and `answer`."""

import re
from collections.abc import Iterator

import yaml

from quizlog.questions.formats import keyed, limits, yaml_nodes
from quizlog.questions.formats.document import Document
from quizlog.questions.formats.headings import Role, role_of
from quizlog.questions.formats.keyed import Entries
from quizlog.questions.formats.records import Flaw, Records
from quizlog.questions.formats.yaml_nodes import Node

_ITEM = re.compile(r"( *)-(?: |$)")
_FIELD = re.compile(r"""( *(?:- +)?\{? *)["']?(\w[\w -]{0,30})["']? *:(?: +(\S)|$)""")
_INLINE_KEY = re.compile(r"""[{,] *["']?(\w+)["']? *: """)


def fits(sample: list[str]) -> bool:
    """Whether the keys for question and answer recur in the items of a list."""
    lines = [line for line in sample if not line.startswith("#")]
    asked = sum(_question_indent(line) is not None for line in lines)
    answered = sum(map(_has_answer, lines))
    items = sum(line == "-" or (line[0] == "-" and bool(_FIELD.match(line))) for line in lines)
    return asked > 0 and min(answered, items) * 2 >= asked and asked * 60 >= len(lines)


def read(document: Document) -> Records:
    return keyed.read(_entries(document))


def _question_indent(line: str) -> int | None:
    """Where the key stands, if the line gives a question."""
    found = _FIELD.match(line)
    if found and found[3] not in (None, "#", "[") and _asks(found[2]):
        return len(found[1])
    is_inline = found and "{" in found[1] and any(map(_asks, _INLINE_KEY.findall(line)))
    return len(found[1]) if found and is_inline else None


def _asks(key: str) -> bool:
    return role_of(key) is Role.QUESTION


def _has_answer(line: str) -> bool:
    if not (found := _FIELD.match(line)):
        return False
    keys = _INLINE_KEY.findall(line) if "{" in line else []
    return keyed.has_answer(dict.fromkeys((found[2], *keys)))


def _entries(document: Document) -> Entries:
    anchors: set[str] = set()
    for first_line, lines in _items(document):
        if isinstance(lines, Flaw):
            yield first_line, lines
            continue
        if note := yaml_nodes.note_on_comment(lines):
            yield first_line, note
        if sum(map(len, lines)) > limits.RECORD_CHARACTERS:
            yield first_line, Flaw("the record is too long")
        elif (entry := _entry(first_line, lines, anchors)) is not None:
            yield first_line, entry


def _entry(first_line: int, lines: list[str], anchors: set[str]) -> keyed.Entry | Flaw | None:
    """None for an item of some other list."""
    try:
        events = iter(list(yaml_nodes.events(first_line, lines, anchors)))
    except yaml.YAMLError as error:
        return yaml_nodes.broken(error)
    opening = next(event for event in events if isinstance(event, yaml.NodeEvent))
    listed = yaml_nodes.node(opening, events)
    item = listed[0] if isinstance(listed, list) and listed else None
    if not isinstance(item, dict):
        return None
    entry: keyed.Entry = {key: _value(key, value) for key, value in item.items()}
    if not (keyed.is_record(entry) or keyed.has_answer(entry)):
        return None
    if any(role_of(key) and _has_markup(value) for key, value in item.items()):
        return Flaw("a key is there twice, or its value is not plain text; put it in quotes")
    return entry


def _value(key: str, value: Node) -> Node:
    """An answer may well be "null"."""
    return None if value in ("null", "~") and not keyed.has_answer({key: value}) else value


def _has_markup(value: Node) -> bool:
    return value is None or (isinstance(value, list) and None in value)


def _items(document: Document) -> Iterator[tuple[int, list[str] | Flaw]]:
    """Each item on its own, so that a broken one does not stop the rest."""
    indent = _record_indent(document)
    first_line = 0
    lines: list[str] = []
    for number, line in yaml_nodes.lines(document):
        depth = len(line) - len(line.lstrip(" "))
        if depth > indent or line[depth : depth + 1] in ("", "#"):
            if lines:
                lines.append(line)
                continue
        elif lines:
            yield first_line, lines
            lines = []
        if depth == indent and _ITEM.match(line):
            first_line, lines = number, [line]
        elif _question_indent(line) is not None:
            yield number, Flaw("the question is not in a list item indented like the first")
    if lines:
        yield first_line, lines


def _record_indent(document: Document) -> int:
    """That of the dash which starts the first record. Lists of categories may lie around it."""
    dashes: list[int] = []
    for _, line in yaml_nodes.lines(document):
        if item := _ITEM.match(line):
            dashes = [*(dash for dash in dashes if dash < len(item[1])), len(item[1])]
        if (indent := _question_indent(line)) and (outer := [d for d in dashes if d < indent]):
            return outer[-1]
    return 0
