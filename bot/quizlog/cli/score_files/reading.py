"""Reads another bot's scores: a table of name and points, a JSON object, or the bot's own file."""

import re
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from quizlog.cli.score_files import bogustrivia, columns, mirc, moxquizz, tables, triviatime
from quizlog.cli.score_files.cells import SUM_LABEL, THREE_DECIMALS, Listed, read_score
from quizlog.cli.score_files.rows import HEADER, BotFile, Row
from quizlog.history.score_imports import MOST_SCORES
from quizlog.questions.formats.document import Document
from quizlog.questions.formats.limits import MIB
from quizlog.questions.formats.records import FileRefused, Flaw, quote

MOST_MIB = 16

# A nick may begin with a bracket too.
_JSON_START = re.compile(rb'\s*(?:\[\s*)?(?:\{\s*["}]|\]\s*$)')


class ScoreTable(NamedTuple):
    """The readable rows of a score file, and what is wrong with the others."""

    rows: list[Listed]
    # The line and the cause, for each row that cannot be read.
    flaws: list[tuple[int | None, str]]
    # How the file was read, with a line where there is one.
    notes: list[tuple[int | None, str]]
    # Rows of other channels.
    left_out: int
    # Whether a name has several rows by design.
    adds_up: bool = False


def load(path: Path, encoding: str | None, channel: str) -> ScoreTable:
    """The scores of one channel. Raises `FileRefused` when the file as a whole is unusable."""
    if triviatime.is_database(path):
        return _of_a_bot(triviatime.read(path, encoding), channel)
    return read(Document.load(path, encoding, MOST_MIB * MIB), channel)


def read(document: Document, channel: str) -> ScoreTable:
    if document.is_workbook:
        table = _table(tables.from_workbook(document), channel)
    elif _JSON_START.match(document.raw):
        table = _table(tables.from_json(document), channel)
    elif own := bogustrivia.read(document) or moxquizz.read(document) or mirc.read(document):
        table = _of_a_bot(own, channel)
    else:
        table = _table(tables.from_text(document), channel, is_text=True)
    if note := document.encoding_note("--encoding"):
        table.notes.insert(0, note)
    return table


def _of_a_bot(file: BotFile, channel: str) -> ScoreTable:
    table = _table(tables.trimmed(chain([HEADER], file.rows)), channel, has_total=False)
    if file.note:
        table.notes.append((None, file.note))
    return table._replace(adds_up=True)


def _table(
    rows: list[Row], channel: str, *, is_text: bool = False, has_total: bool = True
) -> ScoreTable:
    cells, left_out = columns.of_channel(list(columns.score_cells(rows)), channel)
    amounts = [pair[1] for _, pair in cells if not isinstance(pair, Flaw)]
    # A column in which every value has three digits after its mark may just as well be decimals.
    has_thousands = is_text and not all(map(THREE_DECIMALS.fullmatch, amounts))
    table = ScoreTable([], [], [], left_out)
    for line, pair in cells:
        score = (
            pair if isinstance(pair, Flaw) else read_score(line, pair[0], pair[1], has_thousands)
        )
        if isinstance(score, Flaw):
            table.flaws.append((line, score.cause))
        else:
            table.rows.append(score)
    if has_total and len(table.rows) > 1 and SUM_LABEL.fullmatch(table.rows[-1].name):
        last = table.rows.pop()
        if last.points != sum(row.points for row in table.rows) and not table.flaws:
            cause = f"{quote(last.name)} is not the sum of the rows; for a player, write nick:NAME"
            table.flaws.append((last.line, cause))
    if len(table.rows) > MOST_SCORES:
        raise FileRefused(tables.TOO_LONG)
    if not (table.rows or table.flaws):
        raise FileRefused("holds no scores")
    return table
