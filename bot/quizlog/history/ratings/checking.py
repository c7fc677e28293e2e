"""Compares a log's stored ratings with those that its events give."""

from math import isclose

from quizlog.history.ratings import steps, stored
from quizlog_storage.rating_rows import Rated
from quizlog_storage.reader import Reader

_STORED = "SELECT * FROM ratings WHERE seq > ? AND seq <= ?"


def first_difference(reader: Reader) -> Rated | None:
    """Rows that the bot has yet to bring up to date are no fault."""
    held = steps.checked(reader, stored.progress(reader))
    newest: dict[tuple[str, str], Rated] = {}

    def latest(game: str, player: str, _: int) -> Rated | None:
        return newest.get((game, player))

    for after in range(0, held.rated, steps.EVENTS_A_STEP):
        stretch = held._replace(checked=held.rated, rated=after)
        step = steps.next_step(reader, stretch, latest)
        newest |= {(row.game, row.player): row for row in step.rows}
        found = reader.query(_STORED, [after, step.progress.rated])
        one, other = ({row[:3]: Rated(*row) for row in rows} for rows in (step.rows, found))
        for key, row in (one | other).items():
            if not _agree(one.get(key), other.get(key)):
                # A ruling may have come meanwhile.
                return row if steps.checked(reader, held).rated >= step.progress.rated else None
    return None


def _agree(due: Rated | None, held: Rated | None) -> bool:
    """Another machine's floating point may differ in the last digits."""
    if due is None or held is None:
        return False
    return all(
        isinstance(other, int | float) and isclose(one, other, abs_tol=1e-6)
        for one, other in zip(due[3:], held[3:], strict=True)
    )
