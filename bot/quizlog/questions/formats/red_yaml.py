"""Red's trivia lists: a YAML mapping from each question to its accepted answers."""

import re
from collections.abc import Iterator

import yaml

from quizlog.questions.formats import yaml_nodes
from quizlog.questions.formats.document import Document
from quizlog.questions.formats.records import Flaw, Records, finish
from quizlog.questions.formats.yaml_nodes import Node, node
from quizlog.questions.model import Question

_NOT_QUESTIONS = frozenset({"AUTHOR", "DESCRIPTION", "CONFIG", "$schema"})
_CONTINUES_ENTRY = re.compile(r"$|[\s#\]}]|[-:](?:\s|$)")


def read(document: Document) -> Records:
    anchors: set[str] = set()
    for first_line, lines in _entries(document):
        try:
            records = list(_read_entry(first_line, yaml_nodes.events(first_line, lines, anchors)))
        except yaml.YAMLError as error:
            records = [(first_line, yaml_nodes.broken(error))]
        if note := yaml_nodes.note_on_comment(lines):
            yield first_line, note
        yield from records


def _entries(document: Document) -> Iterator[tuple[int, list[str]]]:
    """Each top-level entry on its own, so that a broken one does not stop the rest."""
    first_line, indent = 0, None
    lines: list[str] = []
    for number, line in yaml_nodes.lines(document):
        if line in ("---", "...") or (not lines and line.lstrip()[:1] in ("", "#", "%")):
            continue
        if indent is None:
            indent = line[: len(line) - len(line.lstrip())]
        line = line.removeprefix(indent)
        if lines and not _CONTINUES_ENTRY.match(line):
            yield first_line, lines
            lines = []
        if not lines:
            first_line = number
        lines.append(line)
    if lines:
        yield first_line, lines


def _read_entry(first_line: int, events: Iterator[yaml.Event]) -> Records:
    opening = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
    if not isinstance(opening, yaml.MappingStartEvent):
        yield first_line, Flaw("not a question with a colon after it and answers below it")
        return
    for event in events:
        if isinstance(event, yaml.MappingEndEvent):
            continue
        if not isinstance(event, yaml.NodeEvent):
            break
        line = first_line + (event.start_mark.line if event.start_mark else 0)
        key, value = node(event, events), node(next(events), events)
        if not isinstance(key, str) or key not in _NOT_QUESTIONS:
            yield line, _question(key, value)


def _question(key: Node, value: Node) -> Question | Flaw:
    items = value if isinstance(value, list) else [value]
    answers = tuple(item for item in items if isinstance(item, str))
    if not isinstance(key, str) or len(answers) < len(items):
        return Flaw("the question or an answer is not plain text; put it in quotes")
    return finish(Question(key, answers))
