"""A player's best streak, fastest answer and best category, in the games that are races."""

import json
from collections import Counter
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from quizlog.eventlog.codec import decoded
from quizlog.games.engine.events import Event, MatchEnded, RoundPosed
from quizlog.games.registry import GAMES
from quizlog.questions.categories import category_of
from quizlog.questions.model import Question
from quizlog_storage.reader import Reader
from quizlog_storage.records import as_rows

# After an award, the time that the round has is someone else's.
_ROUNDS = """
    WITH own (id) AS (SELECT id FROM players WHERE id = ?1 OR same_as = ?1)
    SELECT m.channel, m.game, m.id, posed_seq, winner IN own, iif(EXISTS (
        SELECT 1 FROM rulings u WHERE u.match = m.id AND u.round = r.round
            AND kind = 'award' AND undone_by IS NULL), NULL, first_right_ms)
    FROM matches m CROSS JOIN rounds r ON r.match = m.id
    WHERE m.id IN (SELECT match FROM appearances WHERE player IN own)
        AND m.game IN (SELECT value FROM json_each(?2))
        AND closed_seq IS NOT NULL AND outcome != 'unfinished' AND NOT (r.voided OR m.voided)
    ORDER BY m.channel, m.game, posed_seq"""
_ENDING = "SELECT * FROM events WHERE match = ? AND type = ? ORDER BY position DESC LIMIT 1"


class Bests(NamedTuple):
    """`category` is the one in which they have won most rounds."""

    streak: int
    fastest_ms: int | None
    category: str | None


def of(reader: Reader, player: str) -> Bests:
    """Follows rulings. Its time grows with the rounds that they have played."""
    games = json.dumps([name for name, game in GAMES.items() if game.scoring.sums_points])
    best = streak = 0
    times, categories = [], Counter[str]()
    for (*_, match_id), rounds in groupby(
        reader.query(_ROUNDS, [player, games]), itemgetter(0, 1, 2)
    ):
        for *_, posed_seq, is_won, ms in rounds:
            if is_won:
                streak += 1
                best = max(best, streak)
                times += [ms] if ms is not None else []
                categories[category_of(_question(reader, posed_seq))] += 1
            elif streak and not (is_won is None and _question(reader, posed_seq).kind == "list"):
                streak = 0
        if streak and not _continues(reader, match_id):
            streak = 0
    del categories[""]
    return Bests(
        best, min(times, default=None), max(categories, key=categories.__getitem__, default=None)
    )


def _question(reader: Reader, seq: int) -> Question:
    posed = _event(reader, "SELECT * FROM events WHERE seq = ?", [seq])
    return posed.question if isinstance(posed, RoundPosed) else Question("", ())


def _continues(reader: Reader, match_id: str) -> bool:
    ending = _event(reader, _ENDING, [match_id, MatchEnded.TYPE])
    return isinstance(ending, MatchEnded) and ending.continues


def _event(reader: Reader, sql: str, values: list[object]) -> Event | None:
    found = (event for _, event in decoded(as_rows(reader.query(sql, values))))
    return next((event for event in found if isinstance(event, Event)), None)
