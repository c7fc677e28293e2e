"""Inserts many rows with each statement.

sqlite3 releases the GIL for each statement, and getting it back from another thread
takes up to a millisecond. So the writer's speed depends on how few statements it needs.
"""

from collections.abc import Sequence
from functools import lru_cache

from sqlite_utils import Database

# Sizes are powers of two, so that few statements need preparing.
_MOST_ROWS = 256


def execute_for_all(db: Database, sql: str, width: int, values: Sequence[object]) -> None:
    """`sql` has `{}` in place of the rows after VALUES. Each `width` of the values make a row."""
    done = 0
    while left := (len(values) - done) // width:
        rows = min(1 << left.bit_length() - 1, _MOST_ROWS)
        db.conn.execute(_with_blanks(sql, width, rows), values[done : done + rows * width])
        done += rows * width


@lru_cache(maxsize=64)
def _with_blanks(sql: str, width: int, rows: int) -> str:
    return sql.format(", ".join([f"({', '.join('?' * width)})"] * rows))
