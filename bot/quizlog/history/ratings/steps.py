"""Rates the matches of a log in the order in which they ended, a stretch at a time.

A ruling, or an answer that comes after a match's end, takes the work back to that match. The rows
depend on the events alone, so they are the same however the work was divided.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from quizlog.games.engine.events import Attempted, MatchEnded
from quizlog.games.registry import GAMES
from quizlog.history.corrections import corrected_matches
from quizlog.history.ratings.sides import Side, sides
from quizlog.ranks import shared_ranks
from quizlog_storage.rating_rows import Progress, Rated, RatingStep
from quizlog_storage.reader import Reader
from quizlog_storage.statistics_views import FIRST_RATING

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

# Raise it with any change that gives other ratings. Stored ones are then worked out again.
METHOD = 1
START = Progress(METHOD)
EVENTS_A_STEP = 5_000

_POINTS_A_MU = 20
_ENDED = f"""
    SELECT seq, id, game FROM main.events CROSS JOIN matches ON id = match
    WHERE seq > ? AND seq <= ? AND type = '{MatchEnded.TYPE}' AND NOT voided ORDER BY seq"""
# The first end among these matches and those with an answer in a stretch of the log.
_FIRST_END = f"""
    SELECT min((
        SELECT seq FROM main.events WHERE match = id AND type = '{MatchEnded.TYPE}'
        ORDER BY position DESC LIMIT 1))
    FROM matches WHERE ended_at IS NOT NULL AND id IN (
        SELECT value FROM json_each(?)
        UNION SELECT match FROM main.events
        WHERE seq > ? AND seq <= ? AND type = '{Attempted.TYPE}')"""

# A player's last row in a game, up to a `seq`.
Latest = Callable[[str, str, int], Rated | None]


def checked(reader: Reader, progress: Progress) -> Progress:
    """As of now: taken back to before the first rated match that has changed since."""
    last = reader.value("SELECT coalesce(max(seq), 0) FROM main.events")
    if not progress.rated:
        return Progress(METHOD, last)
    corrected = [each.id for each in corrected_matches(reader, progress.checked, last)]
    end = reader.value(_FIRST_END, [json.dumps(corrected), progress.checked, last])
    return Progress(METHOD, last, min(progress.rated, end - 1) if end else progress.rated)


def next_step(reader: Reader, progress: Progress, latest: Latest) -> RatingStep:
    """`progress` is fresh from `checked`."""
    after = progress.rated
    through = min(after + EVENTS_A_STEP, progress.checked)
    rows: list[Rated] = []
    newest: dict[tuple[str, str], Rated] = {}
    for seq, match_id, game in reader.query(_ENDED, [after, through]):
        if game in GAMES and len(found := sides(reader, match_id, GAMES[game])) > 1:
            players = (player for side in found for player in side.players)
            before = {p: newest.get((game, p)) or latest(game, p, after) for p in players}
            for row in _rated(game, seq, found, before):
                rows.append(row)
                newest[game, row.player] = row
    return RatingStep(after, progress._replace(rated=through), rows)


def _rated(
    game: str, seq: int, best_first: Sequence[Side], before: dict[str, Rated | None]
) -> Iterator[Rated]:
    model, places = _model(), shared_ranks(side.merit for side in best_first)
    teams = [
        [
            model.rating(old.mu, old.sigma) if (old := before[player]) else model.rating()
            for player in side.players
        ]
        for side in best_first
    ]
    outcomes = model.rate(teams, ranks=list(map(float, places)))
    for side, place, team in zip(best_first, places, outcomes, strict=True):
        for player, new in zip(side.players, team, strict=True):
            matches = old.matches + 1 if (old := before[player]) else 1
            rating = round(FIRST_RATING + _POINTS_A_MU * new.mu)
            yield Rated(game, player, seq, place, matches, rating, new.mu, new.sigma)


@cache
def _model() -> "PlackettLuce":
    # Slow to import, and a reader of stored ratings never needs it.
    from openskill.models import PlackettLuce

    # A team's skill is its members' sum. From 0, a larger team is not taken to be a better one.
    return PlackettLuce(mu=0.0)
