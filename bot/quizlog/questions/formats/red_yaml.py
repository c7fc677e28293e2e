"""Red's trivia lists: a YAML mapping from each question to its accepted answers.

It is read as parser events, which keeps `007` and `No` as written, keeps a repeated question,
and builds nothing that the file asks for.
"""

import re
from collections.abc import Iterator

import yaml

from quizlog.questions.formats import limits
from quizlog.questions.formats.document import Document
from quizlog.questions.formats.records import FileRefused, Flaw, Records, finish, quote
from quizlog.questions.model import Question

_NOT_QUESTIONS = frozenset({"AUTHOR", "DESCRIPTION", "CONFIG", "$schema"})
_TEXT_TAG = "tag:yaml.org,2002:str"
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# YAML refuses controls, and takes U+0085 and U+2028 for line breaks.
_UNREADABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
_CONTINUES_ENTRY = re.compile(r"$|[\s#\]}]|[-:](?:\s|$)")
_NUMBER_AS_COMMENT = re.compile(r"""\s*+(?:- )?+\s*+[^#"'][^#]*\s(#[0-9].*)""")

# Text, a list, or None for anything else.
_Node = str | list["_Node"] | None


def read(document: Document) -> Records:
    anchors: set[str] = set()
    for first_line, lines in _entries(document):
        try:
            records = list(_read_entry(first_line, _events(first_line, lines, anchors)))
        except yaml.YAMLError as error:
            cause = getattr(error, "problem", None) or "it cannot be parsed"
            records = [(first_line, Flaw(f"broken YAML: {cause}; put the text in quotes"))]
        if cut := next(filter(None, map(_NUMBER_AS_COMMENT.match, lines)), None):
            cause = f"YAML takes {quote(cut[1])} for a comment; if it is text, put it in quotes"
            yield first_line, Flaw(cause, skipped=False)
        yield from records


def _entries(document: Document) -> Iterator[tuple[int, list[str]]]:
    """Each top-level entry on its own, so that a broken one does not stop the rest."""
    first_line, indent = 0, None
    lines: list[str] = []
    for number, raw_line in document.lines():
        line = _UNREADABLE.sub(" ", raw_line).replace("\t", "  ").rstrip()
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


def _events(first_line: int, lines: list[str], anchors: set[str]) -> Iterator[yaml.Event]:
    """Refuses aliases and deep nesting: no list needs them, and they can exhaust memory."""
    depth = 0
    for event in yaml.parse("\n".join(lines), _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > limits.YAML_DEPTH:
            raise FileRefused(f"is nested more than {limits.YAML_DEPTH} deep", first_line)
        if isinstance(event, yaml.NodeEvent) and event.anchor:
            if not isinstance(event, yaml.AliasEvent):
                anchors.add(event.anchor)
            # Without an anchor, `*NSYNC` is only an answer that lacks its quotes.
            elif event.anchor in anchors:
                raise FileRefused("uses YAML aliases; write the answers out", first_line)
        yield event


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
        key, value = _node(event, events), _node(next(events), events)
        if not isinstance(key, str) or key not in _NOT_QUESTIONS:
            yield line, _question(key, value)


def _node(event: yaml.Event, events: Iterator[yaml.Event]) -> _Node:
    if isinstance(event, yaml.AliasEvent):
        return None
    if isinstance(event, yaml.ScalarEvent):
        # YAML takes the first word of `!Kung people` or `&c and so on` for markup.
        return None if event.anchor or event.tag not in (None, _TEXT_TAG) else event.value
    items = []
    while not isinstance(inner := next(events), yaml.CollectionEndEvent):
        items.append(_node(inner, events))
    return items if isinstance(event, yaml.SequenceStartEvent) else None


def _question(key: _Node, value: _Node) -> Question | Flaw:
    items = value if isinstance(value, list) else [value]
    answers = tuple(item for item in items if isinstance(item, str))
    if not isinstance(key, str) or len(answers) < len(items):
        return Flaw("the question or an answer is not plain text; put it in quotes")
    return finish(Question(key, answers))
