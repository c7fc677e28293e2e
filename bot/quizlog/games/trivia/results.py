"""Standings and streaks. They are read off the scorecard, so that they follow its rulings."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from quizlog.games.engine.events import PlayerId, Result
from quizlog.games.engine.game import Outcome
from quizlog.games.engine.ruling_events import AfterRuling
from quizlog.games.engine.scorecard import PastMatch, RoundScore
from quizlog.games.trivia.events import RecordCarried, Streak, StreakCarried
from quizlog.games.trivia.state import TriviaMatch

SHORTEST_STREAK = 2


class Streaks(NamedTuple):
    """The streak that is running, and the channel's longest."""

    current: Streak | None
    record: Streak | None


def ranking(match: TriviaMatch) -> list[tuple[PlayerId, int]]:
    """Those with points, from the top. Among equals, whoever scored first."""
    totals: Counter[PlayerId] = +match.card.totals()
    return totals.most_common()


def final(match: TriviaMatch) -> Outcome:
    ranked = ranking(match)
    winners = tuple(player for player, points in ranked if points == ranked[0][1])
    return winners, tuple(Result(player) for player, _ in ranked)


def outcome(match: TriviaMatch) -> Outcome:
    return final(match) if match.ending and match.ending.status == "finished" else ((), ())


def streaks(match: TriviaMatch) -> Streaks:
    """While the running streak holds the record, the two are one object."""
    streak, record = match.play.streak, match.play.record
    carried = Streaks(streak, streak if record == streak else record)
    return _after(carried, match.card.rounds().values())


def recount(earlier: Iterable[PastMatch]) -> list[AfterRuling]:
    """Work out the record and the running streak afresh, from all earlier matches.

    When a ruling takes a record away, the next best may lie in any of them.
    """
    carried = Streaks(None, None)
    for rounds, continues in earlier:
        current, record = _after(carried, rounds)
        carried = Streaks(current if continues else None, record)
    return [RecordCarried(carried.record), StreakCarried(carried.current)]


def _after(carried: Streaks, rounds: Iterable[RoundScore]) -> Streaks:
    """The streaks after these rounds. Lists and void rounds neither lengthen one nor end it."""
    current, record = carried
    for score in rounds:
        if score.voided or score.is_list:
            continue
        before = current.length if current and current.player == score.winner else 0
        current = Streak(score.winner, before + 1) if score.winner else None
        if current and current.length > max(_length(record), SHORTEST_STREAK - 1):
            record = current
    return Streaks(current, record)


def carry_over(
    before: TriviaMatch, after: TriviaMatch, latest: TriviaMatch
) -> RecordCarried | None:
    """A ruling on an earlier match can take away the record that it set, or make one."""
    was, now, carried = streaks(before).record, streaks(after).record, latest.play.record
    if latest.id == after.id or was == now:
        return None
    return RecordCarried(now) if carried == was or _length(now) > _length(carried) else None


def _length(streak: Streak | None) -> int:
    return streak.length if streak else 0
