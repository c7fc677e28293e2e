"""MoxQuizz's `rankallstars.data`, with a line for each game won, and `rank.data`."""

import re
from collections.abc import Iterator

from quizlog.cli.score_files.rows import BotFile, Row
from quizlog.questions.formats.document import Document
from quizlog.questions.formats.records import Flaw

# Time, duration, everyone's points, the winner's points, nick and mask.
_GAME_WON = re.compile(r"\d+\s+\d+\s+:\s+-?\d+\s+(?P<points>\S+)\s+--\s+(?P<nick>\S+)(?:\s.*)?")
# Time, points, nick and mask.
_RANK = re.compile(r"\d+\s+(?P<points>\S+)\s+:\s+(?P<nick>\S+)\s+at(?:\s.*)?")
_NO_SCORE = re.compile(r"#|(?:winscore|rankreset|ranksave|qnumber|lastsolver):")
_IGNORE = re.compile(r"#!ignore\s+(\S+)")
_NOTES = {
    _GAME_WON: "each winner gets the points of the games won, not MoxQuizz's all-star rating",
    _RANK: "this is MoxQuizz's current game alone; rankallstars.data has the games won",
}


def read(document: Document) -> BotFile | None:
    first = [line for line in document.sample if not _NO_SCORE.match(line)][:3]
    for layout, note in _NOTES.items():
        if any(map(layout.fullmatch, first)):
            return BotFile(_rows(document, layout), note)
    return None


def _rows(document: Document, layout: re.Pattern[str]) -> Iterator[Row]:
    marks = (_IGNORE.match(line) for _, line in document.filled_lines())
    ignored = {mark[1].lower() for mark in marks if mark}
    for number, line in document.filled_lines():
        if found := layout.fullmatch(line):
            if found["nick"].lower() not in ignored:
                yield number, [found["nick"], found["points"]]
        elif not _NO_SCORE.match(line):
            yield number, Flaw("is not a score as MoxQuizz writes it")
