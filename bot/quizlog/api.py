"""Reading logs from Python. What this module exports is stable: see docs/stability.md.

It opens logs read-only, works beside a running bot, and shows nothing of a live round's secrets.
"""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from datetime import datetime
from os import PathLike
from pathlib import Path
from typing import Any, Self

from quizlog.games.engine.events import LevelTally, Place, PlayerId
from quizlog.games.registry import GAMES
from quizlog.history import (
    NotFound,
    audit,
    disputes,
    matches,
    question_stats,
    replay,
    reports,
    standings,
)
from quizlog.history.audit import Attempt, Audit, Race, StillLive
from quizlog.history.disputes import Dispute
from quizlog.history.duplicates import without_copies
from quizlog.history.feed import BadCursor, Feed
from quizlog.history.matches import Filter, Summary
from quizlog.history.periods import Span
from quizlog.history.question_stats import Figures
from quizlog.history.replay import Excerpt, Scene
from quizlog.history.reports import Report
from quizlog.history.standings import Career, Profile, Scope, Standing
from quizlog.history.teams import TeamStanding
from quizlog_storage.reader import Reader
from quizlog_storage.records import LogError

__all__ = [
    "Attempt",
    "Audit",
    "BadCursor",
    "Career",
    "Dispute",
    "Excerpt",
    "Figures",
    "History",
    "LevelTally",
    "LogError",
    "NotFound",
    "Place",
    "PlayerId",
    "Profile",
    "Race",
    "Report",
    "Scene",
    "Standing",
    "StillLive",
    "Summary",
    "TeamStanding",
]


class History:
    """One or more logs. `since` is inclusive and `before` is not; naive times are local."""

    def __init__(self, path: str | PathLike[str], *more: str | PathLike[str]) -> None:
        with ExitStack() as opened:
            readers = [opened.enter_context(closing(Reader(Path(p)))) for p in (path, *more)]
            self._readers = without_copies(readers)
            self._opened = opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._opened.close()

    def matches(
        self,
        *,
        game: str | None = None,
        network: str | None = None,
        channel: str | None = None,
        player: str | None = None,
        since: datetime | None = None,
        before: datetime | None = None,
    ) -> Iterator[Summary]:
        """Newest first."""
        wanted = Filter(
            None, network, channel, game and _known(game), player, Span.of(since, before)
        )
        return matches.newest_first(self._readers, wanted)

    def replay(self, match: str) -> Excerpt:
        """`match` is an id, or `last`."""
        return replay.excerpt(matches.find(self._readers, match))

    def audit(self, match: str, number: int) -> Audit:
        return audit.audit(matches.find(self._readers, match), number)

    def top(
        self,
        game: str,
        *,
        network: str | None = None,
        channel: str | None = None,
        since: datetime | None = None,
        before: datetime | None = None,
        limit: int | None = None,
    ) -> list[Standing]:
        scope = Scope(_known(game), network, channel, Span.of(since, before))
        return standings.top(self._readers, scope, limit)

    def player(self, name: str, *, network: str | None = None) -> list[Profile]:
        """All who go by the name."""
        return standings.profiles(self._readers, name, Scope("", network))

    def questions(self, *, game: str | None = None) -> list[Figures]:
        return question_stats.question_figures(self._readers, game and _known(game))

    def disputes(self, *, include_closed: bool = False) -> Iterator[Dispute]:
        return disputes.disputes(self._readers, include_closed)

    def reports(self, *, include_closed: bool = False) -> Iterator[Report]:
        return reports.reports(self._readers, include_closed)

    def events(self, since: str | None = None) -> Iterator[dict[str, Any]]:
        """As `quizlog events` prints them. `since` is the `cursor` of the last one dealt with."""
        return Feed(self._readers, since).news()


def _known(game: str) -> str:
    if game not in GAMES:
        raise NotFound(f"there is no game {game}; choose from {', '.join(GAMES)}")
    return game
