"""YAML records with keys such as `question` and `answer`: in a list, by id, or one a document."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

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
_ID = re.compile(r"""["']?[\w.-]{1,40}["']?:""")
_NEW_DOCUMENT = "---"
# The key of the question in a file that has no better one. Elsewhere it is that of a choice.
_VAGUE_KEY = "text"


def fits(sample: list[str]) -> bool:
    """Whether the keys for question and answer recur, and something sets the records apart."""
    lines = _content(sample)
    vague = _is_vague(lines)
    asked = [line for line in lines if _question_indent(line, vague) is not None]
    answered = sum(map(_has_answer, lines))
    starts = sum(line == "-" or (line[:1] == "-" and bool(_FIELD.match(line))) for line in lines)
    # MoxQuizz has the same keys with capitals, and people rule its records off with dashes.
    if not any(line.startswith(("Question", "QUESTION")) for line in asked):
        above = [a for a, b in pairwise(lines) if _FIELD.match(b) and not _has_answer(a)]
        starts += above.count(_NEW_DOCUMENT) + len(set(filter(_ID.fullmatch, above)))
    return bool(asked) and min(answered, starts) * 2 >= len(asked) and len(asked) * 60 >= len(lines)


def read(document: Document) -> Records:
    return keyed.read(_entries(document))


def _content(sample: list[str]) -> list[str]:
    return [yaml_nodes.readable(line) for line in sample if not line.startswith("#")]


def _is_vague(sample: list[str]) -> bool:
    return not any(_question_indent(line, vague=False) is not None for line in sample)


def _question_indent(line: str, vague: bool) -> int | None:
    """Where the key stands, if the line gives a question."""
    if not (found := _FIELD.match(line)):
        return None
    keys = [] if found[3] in (None, "#", "[") else [found[2]]
    keys += _INLINE_KEY.findall(line) if "{" in found[1] else []
    asks = _VAGUE_KEY in keys if vague else Role.QUESTION in map(role_of, keys)
    return len(found[1]) if asks else None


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
    item = yaml_nodes.node(opening, events)
    if isinstance(item, list) and item:
        item = item[0]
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
    """Each record on its own, so that a broken one does not stop the rest."""
    vague = _is_vague(_content(document.sample))
    indent, is_listed = _record_indent(document, vague)
    first_line = 0
    lines: list[str] = []
    for number, line in yaml_nodes.lines(document):
        depth = len(line) - len(line.lstrip(" "))
        is_key = not is_listed and depth == indent and line not in (_NEW_DOCUMENT, "...")
        if depth > indent or is_key or line[depth : depth + 1] in ("", "#"):
            if lines:
                lines.append(line)
                continue
        elif lines:
            yield first_line, lines
            lines = []
        if depth == indent and (_ITEM.match(line) if is_listed else _FIELD.match(line)):
            first_line, lines = number, [line]
        elif _question_indent(line, vague) is not None:
            within = "in a list item " if is_listed else ""
            yield number, Flaw(f"the question is not {within}indented like the first")
    if lines:
        yield first_line, lines


def _record_indent(document: Document, vague: bool) -> tuple[int, bool]:
    """The indent of the first record's dash, or else of its keys; and whether it has a dash.

    Lists of categories may lie around it.
    """
    dashes: list[int] = []
    unlisted: list[int] = []
    # A choice's text lies deeper than the question's, and may come first.
    first = islice(yaml_nodes.lines(document), limits.RECORDS_SURVEYED if vague else 0)
    texts = (_question_indent(line, vague) for _, line in first)
    deepest = min((indent for indent in texts if indent), default=limits.LINE_BYTES)
    for _, line in yaml_nodes.lines(document):
        if line.lstrip()[:1] not in ("", "#"):
            depth = len(line) - len(line.lstrip(" "))
            dashes = [dash for dash in dashes if dash < depth]
            dashes += [depth] if _ITEM.match(line) else []
        if (indent := _question_indent(line, vague)) is None or indent > deepest:
            continue
        if outer := [dash for dash in dashes if dash < indent]:
            return outer[-1], True
        # One alone may be a setting above the list, such as "prompt".
        unlisted.append(indent)
        if unlisted.count(indent) > 1:
            return indent, False
    return (unlisted[0], False) if unlisted else (0, True)
