"""Reading logs from Python. What this module exports is stable: see docs/reference/stability.md.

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
    seasons,
    standings,
    views,
)
from quizlog.history.audit import Attempt, Audit, Race, StillLive
from quizlog.history.disputes import Dispute
from quizlog.history.duplicates import without_copies
from quizlog.history.feed import BadCursor, Feed
from quizlog.history.matches import Filter, Summary
from quizlog.history.periods import Span
from quizlog.history.question_stats import Figures
from quizlog.history.ratings import listing
from quizlog.history.ratings.current import Ratings
from quizlog.history.ratings.listing import Meetings, Rating, RatingChange
from quizlog.history.replay import Excerpt, Scene
from quizlog.history.reports import Report
from quizlog.history.seasons import Championship
from quizlog.history.standings import Career, Profile, Scope, Standing
from quizlog.history.teams import TeamStanding
from quizlog_storage.reader import Reader
from quizlog_storage.records import LogError

__all__ = [
    "Attempt",
    "Audit",
    "BadCursor",
    "Career",
    "Championship",
    "Dispute",
    "Excerpt",
    "Figures",
    "History",
    "LevelTally",
    "LogError",
    "Meetings",
    "NotFound",
    "Place",
    "PlayerId",
    "Profile",
    "Race",
    "Rating",
    "RatingChange",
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
        self._ratings = {reader: Ratings() for reader in self._readers}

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

    def ratings(self, game: str, *, network: str | None = None) -> list[Rating]:
        """The best first."""
        return listing.table(self._rated(), _known(game), network)

    def rating_changes(self, game: str, player: PlayerId) -> list[RatingChange]:
        """Oldest first. `player` is the `id` of a `Rating` or a `Profile`."""
        return listing.changes(self._rated(), _known(game), player)

    def versus(self, game: str, player: PlayerId, other: PlayerId) -> Meetings:
        return listing.meetings(self._rated(), _known(game), player, other)

    def seasons(
        self, *, game: str | None = None, network: str | None = None, channel: str | None = None
    ) -> list[Championship]:
        """Of the seasons that are over, the latest first."""
        return seasons.championships(self._readers, game and _known(game), network, channel)

    def view(self, name: str, *, match: str | None = None) -> Iterator[dict[str, Any]]:
        """The rows of an SQL view, of one log after another. It works on logs of any format."""
        if name not in views.VIEWS:
            raise NotFound(f"there is no view {name}; choose from {', '.join(views.VIEWS)}")
        if match is None:
            return (row for reader in self._readers for row in views.records(reader.path, name))
        found = matches.find(self._readers, match)
        return views.records(found.reader.path, name, found.id)

    def questions(self, *, game: str | None = None) -> list[Figures]:
        return question_stats.question_figures(self._readers, game and _known(game))

    def disputes(self, *, include_closed: bool = False) -> Iterator[Dispute]:
        return disputes.disputes(self._readers, include_closed)

    def reports(self, *, include_closed: bool = False) -> Iterator[Report]:
        return reports.reports(self._readers, include_closed)

    def events(self, since: str | None = None) -> Iterator[dict[str, Any]]:
        """As `quizlog events` prints them. `since` is the `cursor` of the last one dealt with."""
        return Feed(self._readers, since).news()

    def _rated(self) -> listing.Rateds:
        for reader, ratings in self._ratings.items():
            ratings.catch_up(reader)
        return self._ratings


def _known(game: str) -> str:
    if game not in GAMES:
        raise NotFound(f"there is no game {game}; choose from {', '.join(GAMES)}")
    return game
