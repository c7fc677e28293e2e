"""Tells a file's format from its content, and refuses where it would have to guess."""

import re
from itertools import pairwise

from quizlog.questions.formats import headerless, jsonl, keyed, opentriviaqa, table
from quizlog.questions.formats.document import Document
from quizlog.questions.formats.headings import Role, role_of
from quizlog.questions.formats.line_detection import NAME_THE_FORMAT, detect_line_format
from quizlog.questions.formats.records import FileRefused

_JSON_START = re.compile(r'(?:\[\s*)*\{\s*["}]')
_JSON_ROWS = re.compile(r'\[\s*\[\s*"')
_JSON_KEY = re.compile(r'"([^"\n]{1,40})"\s*:')
_JSON_RECORD = 'write each as {"question": "…", "answer": "…"}'
_JSON_LINES_TRIED = 20
_OPENTDB_KEYS = ('"question"', '"correct_answer"', '"incorrect_answers"')
_MOXQUIZZ_QUESTION = re.compile(r"question\s*:", re.IGNORECASE)
_MOXQUIZZ_ANSWER = re.compile(r"answer\s*:", re.IGNORECASE)
_YAML_HEAD = ("AUTHOR:", "DESCRIPTION:", "CONFIG:")
_YAML_ITEM = ("- ", "-\t")
_YAML_KEY = re.compile(r".+:(?:\s+[&#].*)?|: -.*")
_YAML_INLINE_LIST = re.compile(r".*\S:\s+\[")
_YAML_ANCHOR = re.compile(r":\s+&(\w+)(?!\S)")
_YAML_ALIAS = re.compile(r"[\s\[,]\*(\w+)")
_AIKEN_KEY = re.compile(r"ANSWER\s*:\s*[A-Z]", re.IGNORECASE)
_AIKEN_CHOICE = re.compile(r"[A-Z][.)]\s", re.IGNORECASE)
_GIFT_BLOCK = re.compile(
    r"\{\s*(?:[=~]|#\s*[-=\d]|(?:T|F|TRUE|FALSE)\s*[#}])|^::.+::", re.MULTILINE
)
# A record of several lines shows its mark at least this often.
_MOST_LINES_A_RECORD = 15


def detect(document: Document) -> str:
    if document.is_workbook:
        return "table"
    lines = document.sample
    if not lines:
        raise FileRefused("is empty")
    if name := _json_format(lines):
        return name
    next(document.lines())  # An overlong line spoils the sample, so it is named first.
    if table.delimiter_of(document):
        return "table"
    if name := _record_format(lines) or _line_format(lines):
        return name
    raise FileRefused(
        "is of no known format (a table needs a header row or the same columns throughout, and"
        f" other formats a separator on most lines); {NAME_THE_FORMAT}"
    )


def _line_format(lines: list[str]) -> str | None:
    """A table without a header comes last, since commas are in the lines of every format."""
    if headerless.delimiter_of(lines, plainly=True):
        return "table"
    return detect_line_format(lines) or ("table" if headerless.delimiter_of(lines) else None)


def _json_format(lines: list[str]) -> str | None:
    start = "".join(lines[:4])
    if _JSON_ROWS.match(start):
        raise FileRefused(f"is JSON, but its questions are not objects; {_JSON_RECORD}")
    objects = [line for line in lines if _JSON_START.match(line)]
    if not _JSON_START.match(start) and len(objects) * 2 < len(lines):
        return None
    text = "\n".join(lines)
    if all(key in text for key in _OPENTDB_KEYS):
        return "opentdb"
    entries = map(jsonl.entry_on, objects[:_JSON_LINES_TRIED])
    has_record_lines = any(isinstance(each, dict) and keyed.is_record(each) for each in entries)
    if has_record_lines and not (lines[0].startswith("[") or lines[0].endswith(("[", "{"))):
        return "jsonl"
    if {Role.QUESTION, Role.ANSWER, Role.RIGHT}.isdisjoint(map(role_of, _JSON_KEY.findall(text))):
        raise FileRefused(f"is JSON, but has no keys for questions; {_JSON_RECORD}")
    return "json"


def _record_format(lines: list[str]) -> str | None:
    """The formats whose records take several lines."""
    from quizlog.questions.formats import yaml_records  # PyYAML is slow to import.

    content = sum(not line.startswith(("#", "//")) for line in lines)

    def often(marks: int) -> bool:
        return marks > 0 and marks * _MOST_LINES_A_RECORD >= content

    carets = sum(line.startswith("^") for line in lines)
    if often(min(carets, sum(map(opentriviaqa.starts_question, lines)))):
        return "opentriviaqa"
    neighbours = list(pairwise(line for line in lines if not line.startswith("#")))
    if often(sum(bool(_AIKEN_CHOICE.match(a) and _AIKEN_KEY.fullmatch(b)) for a, b in neighbours)):
        raise FileRefused("is in the Aiken format, which is not supported")
    if yaml_records.fits(lines):
        return "yaml"
    if often(min(_count(_MOXQUIZZ_QUESTION, lines), _count(_MOXQUIZZ_ANSWER, lines))):
        return "moxquizz"
    if _is_yaml([line for line in lines if not line.startswith("#")]):
        return "yaml"
    if often(len(_GIFT_BLOCK.findall("\n".join(lines)))):
        raise FileRefused("is in the GIFT format, which is not supported")
    return None


def _is_yaml(lines: list[str]) -> bool:
    text = "\n".join(lines)
    # With its stars, a file of aliases could pass for the star format.
    if set(_YAML_ANCHOR.findall(text)) & set(_YAML_ALIAS.findall(text)):
        return True
    items = sum(line.startswith(_YAML_ITEM) for line in lines)
    lists = sum(
        b.startswith(_YAML_ITEM) and bool(_YAML_KEY.fullmatch(a)) for a, b in pairwise(lines)
    )
    lists += _count(_YAML_INLINE_LIST, [line for line in lines if line.endswith("]")])
    has_head = any(line.startswith(_YAML_HEAD) for line in lines[:3])
    return lists > 0 and (has_head or (lists + items) * 2 >= len(lines))


def _count(pattern: re.Pattern[str], lines: list[str]) -> int:
    return sum(pattern.match(line) is not None for line in lines)
