"""A reader that numbers each match's events from one."""

from collections.abc import Iterator

from msgspec.structs import replace

from quizlog_storage.reader import Reader
from quizlog_storage.records import Row


class NumberedReader(Reader):
    """Gives an event its position as `seq`, whose gaps would tell of hidden events."""

    def rows(self, match: str, where: str = "true") -> Iterator[Row]:
        return (replace(row, seq=row.position) for row in super().rows(match, where))
