"""The score files of mIRC scripts: INI in its usual layouts, and `TriviaScores.fil`.

configparser would not tell the line of a score, and takes the nick of `[bob]=5` for a section.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from quizlog.cli.score_files.rows import CHANNEL_NAME, POINTS_HEADING, BotFile, Row, is_heading
from quizlog.questions.formats.document import Document
from quizlog.questions.formats.records import FileRefused, Flaw, quote

_SECTION = re.compile(r"\[([^=]*)\]")
_SETTING = re.compile(r"([^\s=,;|\"][^\s=,;\"]*)\s*=\s*(.*)")
_COMMENT = re.compile(r";|#(?!\S*=)|sep=.$")
_REMARK = re.compile(r"\s[;#].*")
_BRACKETS = re.compile(r"~([^~]*)~")
# Nick, score, best time, streak, words a minute, the date of the last win, and more.
_FIL_LINE = re.compile(r"[^;]+;-?[0-9]+;(?:[0-9.]*;){3}[0-9]+/[0-9]+/[0-9]+(?:;.*)?")
_SECTIONS_NAMED = 8


class _Line(NamedTuple):
    number: int
    key: str
    # None if the line has no equals sign.
    value: str | None


_Sections = dict[str, list[_Line]]


def read(document: Document) -> BotFile | None:
    lines = [line for line in document.sample if not _COMMENT.match(line)]
    if lines and _FIL_LINE.fullmatch(lines[0]):
        return BotFile((number, line.split(";")[:2]) for number, line in document.filled_lines())
    fitting = sum(bool(_SECTION.fullmatch(line) or _SETTING.fullmatch(line)) for line in lines)
    if fitting * 2 <= len(lines):
        return None
    sections = _sections(document)
    if _is_one_a_player(sections):
        return BotFile(_player_rows(sections))
    chosen = _score_sections(sections)
    others = [name for name in sections if name not in chosen]
    rows = (_row(line, line.key, name) for name in chosen for line in sections[name])
    return BotFile(rows, f"sections left out: {_named(others)}" if others else None)


def _sections(document: Document) -> _Sections:
    sections: _Sections = {}
    name = ""
    for number, line in document.filled_lines():
        if found := _SECTION.fullmatch(line):
            name = found[1].strip()
        elif not _COMMENT.match(line):
            key, equals, value = line.partition("=")
            value = _REMARK.sub("", value).strip(' \t"')
            sections.setdefault(name, []).append(
                _Line(number, key.strip(), value if equals else None)
            )
    return sections


def _holds_points(name: str) -> bool:
    return is_heading(POINTS_HEADING, name)


def _is_one_a_player(sections: _Sections) -> bool:
    """As in `[ann]` above `score=120`, unlike a list in which someone is called Total."""
    lists = [
        name for name in sections if not name or _holds_points(name) or CHANNEL_NAME.match(name)
    ]
    scored = sum(any(_holds_points(line.key) for line in lines) for lines in sections.values())
    return scored * 2 >= len(sections) and scored > len(lists)


def _player_rows(sections: _Sections) -> Iterator[Row]:
    for name, lines in sections.items():
        points = [line for line in lines if _holds_points(line.key)]
        if len(points) > 1:
            both = f"{quote(points[0].key)} and {quote(points[1].key)}"
            yield points[1].number, Flaw(f"has both {both}; rename the one that is not meant")
        elif points:
            yield _row(points[0], name, "")


def _score_sections(sections: _Sections) -> list[str]:
    """Those of channels, or else the only one that there is or that is named like scores."""
    if channels := [name for name in sections if CHANNEL_NAME.fullmatch(name)]:
        return channels
    chosen = [name for name in sections if _holds_points(name)] or list(sections)
    if len(chosen) > 1:
        raise FileRefused(
            f"has several sections that may hold the scores ({_named(chosen)});"
            " head the one meant, and no other, [scores]"
        )
    return chosen


def _row(line: _Line, nick: str, section: str) -> Row:
    if line.value is None:
        return line.number, Flaw(f"{quote(line.key)} has no = before its points")
    # INI has no room for brackets in a name, and no nick has a tilde.
    nick = _BRACKETS.sub(r"[\1]", nick)
    if "~" in nick:
        return line.number, Flaw(f"the ~ in {quote(nick)} may be [ or ]; write the nick out")
    return line.number, [nick, line.value, section if CHANNEL_NAME.fullmatch(section) else ""]


def _named(sections: list[str]) -> str:
    more = ", …" if len(sections) > _SECTIONS_NAMED else ""
    return ", ".join(f"[{name}]" for name in sections[:_SECTIONS_NAMED]) + more
