"""The tables `ratings` and `rating_progress`.

Unlike a projection they are written some time after their events, a step at a time, since one
ruling can change every later row.
"""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple


class Rated(NamedTuple):
    """A row of `ratings`: one player after one match."""

    game: str
    player: str
    # Of the match's end.
    seq: int
    # In that match, from 1. Equals share one.
    place: int
    matches: int
    rating: int
    mu: float
    sigma: float


class Progress(NamedTuple):
    """The rows up to the `seq` in `rated` hold, as far as the events up to `checked` go."""

    method: int
    checked: int = 0
    rated: int = 0


class RatingStep(NamedTuple):
    """The rows of the matches that ended after the `seq` in `after`, up to `progress.rated`."""

    after: int
    progress: Progress
    rows: Sequence[Rated]

    @property
    def is_last(self) -> bool:
        return self.progress.rated == self.progress.checked


def store(connection: sqlite3.Connection, step: RatingStep) -> None:
    through = None if step.is_last else step.progress.rated
    connection.execute(
        "DELETE FROM ratings WHERE seq > ? AND seq <= coalesce(?, 1e18)", [step.after, through]
    )
    connection.executemany("INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", step.rows)
    connection.execute("INSERT OR REPLACE INTO rating_progress VALUES (1, ?, ?, ?)", step.progress)
