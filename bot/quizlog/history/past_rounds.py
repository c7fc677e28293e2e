"""Who has won each round of one game in one channel, with the rulings in force."""

from collections.abc import Iterator, Mapping

from quizlog.eventlog.codec import decoded
from quizlog.games.engine.events import Event, MatchEnded, Place, PlayerId, RoundPosed
from quizlog.games.engine.scorecard import PastMatch, RoundScore, Scorecard
from quizlog.questions.model import Question
from quizlog_storage.reader import Reader
from quizlog_storage.records import as_rows

_MATCHES = "SELECT id FROM matches WHERE (network, channel, game) = (?, ?, ?) ORDER BY first_seq"
_ROUNDS = """
    SELECT winner, voided, posed_seq FROM rounds WHERE match = ? AND closed_seq IS NOT NULL
    ORDER BY round"""
_ENDING = "SELECT * FROM events WHERE match = ? AND type = ? ORDER BY position DESC LIMIT 1"


def before_latest(
    reader: Reader, place: Place, game: str, latest_id: str, unstored: Mapping[str, Scorecard]
) -> Iterator[PastMatch]:
    """Oldest first, and without points. `unstored` has the cards that a ruling is to change."""
    for (match_id,) in reader.query(_MATCHES, [*place, game]):
        if match_id == latest_id:
            return
        card = unstored.get(match_id)
        rounds = list(card.rounds().values() if card else _rounds(reader, match_id))
        yield PastMatch(rounds, continues(reader, match_id))


def question(reader: Reader, posed_seq: int) -> Question:
    posed = event_at(reader, posed_seq)
    return posed.question if isinstance(posed, RoundPosed) else Question("", ())


def is_list(reader: Reader, posed_seq: int) -> bool:
    return question(reader, posed_seq).kind == "list"


def continues(reader: Reader, match_id: str) -> bool:
    ending = _event(reader, _ENDING, [match_id, MatchEnded.TYPE])
    return isinstance(ending, MatchEnded) and ending.continues


def event_at(reader: Reader, seq: int) -> Event | None:
    return _event(reader, "SELECT * FROM events WHERE seq = ?", [seq])


def _rounds(reader: Reader, match_id: str) -> Iterator[RoundScore]:
    for winner, voided, posed_seq in reader.query(_ROUNDS, [match_id]):
        # A list has no winner, which spares most look-ups.
        has_items = not winner and is_list(reader, posed_seq)
        won_by = PlayerId(winner) if winner else None
        yield RoundScore(None, None, {}, won_by, voided=bool(voided), is_list=has_items)


def _event(reader: Reader, sql: str, values: list[object]) -> Event | None:
    found = (event for _, event in decoded(as_rows(reader.query(sql, values))))
    return next((event for event in found if isinstance(event, Event)), None)
