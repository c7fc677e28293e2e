"""The SQL views of any log, with its ratings as of now. An older log is lent those it lacks."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from quizlog.history import NotFound
from quizlog.history.ratings.current import Ratings
from quizlog_storage import statistics_tables
from quizlog_storage.reader import Reader
from quizlog_storage.statistics_views import VIEWS_2
from quizlog_storage.views import VIEWS_1

VIEWS = (*VIEWS_1, *VIEWS_2)
# The views that grow with the events, and the column by which they are read a match at a time.
BY_MATCH = {"matches_v1": "id"} | dict.fromkeys(
    (
        *("rounds_v1", "attempts_v1", "points_v1"),
        *("rounds_v2", "attempts_v2", "participants_v1", "rating_changes_v1"),
    ),
    "match",
)
_OF_RATINGS = ("ratings_v1", "rating_changes_v1")
# As far as the views read them. A log that lacks these tables has had no such match.
_OF_TEAMS = {
    "teams": "(match, team, network, channel, name, alone, members, place, points, ms)",
    "visitors": "(match, player, network, channel)",
}


def lend(reader: Reader, with_ratings: bool = True) -> None:
    """Makes temporary tables and views, which hide the log's own. Call it once for a reader."""
    ratings = Ratings.of(reader) if with_ratings else Ratings()
    for name, columns in (statistics_tables.TABLES | _OF_TEAMS).items():
        if name == "ratings" or not reader.has(name):
            reader.query(f"CREATE TEMP TABLE {name} {columns}")
    if not reader.has("disqualified"):
        reader.query(statistics_tables.FILL_DISQUALIFIED)
    if through := ratings.stored_through:
        reader.query(
            "INSERT INTO temp.ratings SELECT * FROM main.ratings WHERE seq <= ?", [through]
        )
    for row in ratings.unstored():
        reader.query("INSERT INTO temp.ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
    reader.query("CREATE INDEX temp.lent_ratings_by_seq ON ratings (seq)")
    for name, query in VIEWS_2.items():
        reader.query(f"CREATE TEMP VIEW {name} AS {query}")


def match_ids(reader: Reader) -> Iterator[str]:
    after = ""
    while after := reader.value("SELECT min(id) FROM matches WHERE id > ?", [after]):
        yield after


def of_match(reader: Reader, view: str, match_id: str) -> list[tuple[Any, ...]]:
    return reader.query(f"SELECT * FROM {view} WHERE {BY_MATCH.get(view, 'match')} = ?", [match_id])


def rows(reader: Reader, view: str) -> Iterator[tuple[Any, ...]]:
    """A match at a time, since one long read would make a running bot's WAL grow."""
    if view not in BY_MATCH:
        yield from reader.query(f"SELECT * FROM {view}")
        return
    for match_id in match_ids(reader):
        yield from of_match(reader, view, match_id)


def records(path: Path, view: str, match_id: str | None = None) -> Iterator[dict[str, Any]]:
    with closing(Reader(path)) as reader:
        lend(reader, with_ratings=view in _OF_RATINGS)
        names = [name for _, name, *_ in reader.query(f"PRAGMA table_info({view})")]
        if match_id and BY_MATCH.get(view, "match") not in names:
            raise NotFound(f"the rows of {view} belong to no match")
        for row in of_match(reader, view, match_id) if match_id else rows(reader, view):
            yield dict(zip(names, row, strict=True))
