"""A log's ratings as of now: the stored ones that still hold, and the rest worked out in memory."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Self

from quizlog.history.ratings import steps, stored
from quizlog_storage.rating_rows import Rated
from quizlog_storage.reader import Reader


class Ratings:
    """It keeps no reader, so it can be kept and caught up again through another."""

    def __init__(self) -> None:
        # The stored rows up to this `seq` are used, and `_fresh` follows them.
        self.stored_through = 0
        self._progress = steps.START
        self._fresh: dict[str, dict[str, list[Rated]]] = defaultdict(dict)

    @classmethod
    def of(cls, reader: Reader) -> Self:
        ratings = cls()
        ratings.catch_up(reader)
        return ratings

    def catch_up(self, reader: Reader, most_steps: int | None = None) -> bool:
        """False if that takes more steps. What it then gives is as of some earlier day."""
        held = steps.checked(reader, stored.progress(reader))
        if held.rated >= self._progress.rated or held.rated < self.stored_through:
            self._progress, self.stored_through = held, held.rated
            self._fresh.clear()
        for _ in count() if most_steps is None else range(most_steps):
            progress = steps.checked(reader, self._progress)
            if progress.rated < self._progress.rated:
                self._go_back(progress.rated)
            step = steps.next_step(reader, progress, partial(self._latest, reader))
            for row in step.rows:
                self._fresh[row.game].setdefault(row.player, []).append(row)
            self._progress = step.progress
            if step.is_last:
                return True
        return False

    def history(self, reader: Reader, game: str, player: str, most: int = -1) -> list[Rated]:
        """The newest first."""
        found = self._fresh[game].get(player, [])[::-1]
        if 0 <= most <= len(found):
            return found[:most]
        return found + stored.history(reader, game, player, self.stored_through, most - len(found))

    def latest_of_all(self, reader: Reader, game: str) -> list[Rated]:
        found = {row.player: row for row in stored.latest_of_all(reader, game, self.stored_through)}
        fresh = {player: rows[-1] for player, rows in self._fresh[game].items() if rows}
        return list((found | fresh).values())

    def unstored(self) -> Iterator[Rated]:
        return (row for game in self._fresh.values() for rows in game.values() for row in rows)

    def _latest(self, reader: Reader, game: str, player: str, _: int) -> Rated | None:
        fresh = self._fresh[game].get(player)
        return fresh[-1] if fresh else stored.latest(reader, game, player, self.stored_through)

    def _go_back(self, seq: int) -> None:
        self.stored_through = min(self.stored_through, seq)
        for rows in (rows for game in self._fresh.values() for rows in game.values()):
            while rows and rows[-1].seq > seq:
                rows.pop()
