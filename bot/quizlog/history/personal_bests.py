"""A player's best streak, fastest answer and best category, in the games that are races."""

import json
from collections import Counter
from collections.abc import Collection
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from quizlog.games.engine.events import RoundClosed
from quizlog.games.registry import GAMES
from quizlog.history import past_rounds
from quizlog.questions.categories import category_of
from quizlog_storage.reader import Reader

_OWN = "SELECT id FROM players WHERE id = ?1 OR same_as = ?1"
# An awarded round has no time, since its first right answer was someone else's.
_ROUNDS = f"""
    WITH own (id) AS ({_OWN})
    SELECT m.channel, m.game, m.id, posed_seq, closed_seq, winner IN own, iif(EXISTS (
        SELECT 1 FROM rulings u WHERE u.match = m.id AND u.round = r.round
            AND kind = 'award' AND undone_by IS NULL), NULL, first_right_ms)
    FROM matches m CROSS JOIN rounds r ON r.match = m.id
    WHERE m.id IN (SELECT match FROM appearances WHERE player IN own)
        AND m.game IN (SELECT value FROM json_each(?2))
        AND closed_seq IS NOT NULL AND outcome != 'unfinished' AND NOT (r.voided OR m.voided)
    ORDER BY m.network, m.channel, m.game, posed_seq"""
_MATCH_BEFORE = """
    SELECT p.id FROM matches m JOIN matches p USING (network, channel, game)
    WHERE m.id = ? AND p.first_seq < m.first_seq ORDER BY p.first_seq DESC LIMIT 1"""


class Bests(NamedTuple):
    """A player's records. `category` is the one in which they have won most rounds."""

    streak: int
    fastest_ms: int | None
    category: str | None


def of(reader: Reader, player: str) -> Bests:
    """A player's bests, with the rulings in force. It reads every round that they played."""
    games = json.dumps([name for name, game in GAMES.items() if game.scoring.sums_points])
    best, streak, last_id = 0, 0, ""
    times, categories = [], Counter[str]()
    for (*_, match_id), rounds in groupby(
        reader.query(_ROUNDS, [player, games]), itemgetter(0, 1, 2)
    ):
        if streak and not _goes_on(reader, last_id, match_id):
            streak = 0
        last_id = match_id
        for *_, posed_seq, closed_seq, is_won, ms in rounds:
            if is_won:
                streak += 1
                best = max(best, streak)
                times += [(ms, closed_seq)] if ms is not None else []
                categories[category_of(past_rounds.question(reader, posed_seq))] += 1
            elif streak and not (is_won is None and past_rounds.is_list(reader, posed_seq)):
                streak = 0
    del categories[""]
    # A round that passed to them from a disqualified player has that player's time.
    own = {each for (each,) in reader.query(_OWN, [player])}
    fastest = next((ms for ms, seq in sorted(times) if _was_first(reader, seq, own)), None)
    return Bests(best, fastest, max(categories, key=categories.__getitem__, default=None))


def _goes_on(reader: Reader, earlier: str, later: str) -> bool:
    """Whether an endless game went straight from the one match into the other."""
    is_next: bool = reader.value(_MATCH_BEFORE, [later]) == earlier
    return is_next and past_rounds.continues(reader, earlier)


def _was_first(reader: Reader, closed_seq: int, own: Collection[str]) -> bool:
    closed = past_rounds.event_at(reader, closed_seq)
    return isinstance(closed, RoundClosed) and closed.winner in own
