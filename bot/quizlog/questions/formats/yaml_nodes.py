"""Reads YAML as parser events: `007` and `No` stay as written, and nothing is constructed."""

import re
from collections.abc import Iterator

import yaml

from quizlog.questions.formats import limits
from quizlog.questions.formats.document import Document
from quizlog.questions.formats.records import FileRefused, Flaw, quote

_TEXT_TAG = "tag:yaml.org,2002:str"
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# YAML refuses controls, takes U+0085 and U+2028 for line breaks, and U+00A0 for no space.
_UNREADABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\xa0\u2028\u2029\ufffe\uffff]")
_NUMBER_AS_COMMENT = re.compile(r"""\s*+(?>(?:- )?)\s*+(?>(?:\w+: +)?)[^#"'][^#]*\s(#[0-9].*)""")

# None is whatever is not plain text.
Node = str | list["Node"] | dict[str, "Node"] | None


def lines(document: Document) -> Iterator[tuple[int, str]]:
    for number, line in document.lines():
        yield number, readable(line)


def readable(line: str) -> str:
    return _UNREADABLE.sub(" ", line).replace("\t", "  ").rstrip()


def events(first_line: int, lines: list[str], anchors: set[str]) -> Iterator[yaml.Event]:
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


def node(event: yaml.Event, events: Iterator[yaml.Event]) -> Node:
    if isinstance(event, yaml.AliasEvent):
        return None
    if isinstance(event, yaml.ScalarEvent):
        # YAML takes the first word of `!Kung people` or `&c and so on` for markup.
        return None if event.anchor or event.tag not in (None, _TEXT_TAG) else event.value
    items = []
    while not isinstance(inner := next(events), yaml.CollectionEndEvent):
        items.append(node(inner, events))
    if isinstance(event, yaml.SequenceStartEvent):
        return items
    mapping: dict[str, Node] = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        # A repeated key is what is left of two records when the second has lost its dash.
        mapping[str(key)] = None if str(key) in mapping else value
    return mapping


def broken(error: yaml.YAMLError) -> Flaw:
    cause = getattr(error, "problem", None) or "it cannot be parsed"
    return Flaw(f"broken YAML: {cause}; check its indent, and put the text in quotes")


def note_on_comment(lines: list[str]) -> Flaw | None:
    for line in lines:
        if "#" in line and (cut := _NUMBER_AS_COMMENT.match(line)):
            cause = f"YAML takes {quote(cut[1])} for a comment; if it is text, put it in quotes"
            return Flaw(cause, skipped=False)
    return None
