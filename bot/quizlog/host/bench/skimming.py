"""An audit for a running bot, whose channels all wait while it reads."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from quizlog.games.events import Attempted
from quizlog.history.audit import Audit, audit
from quizlog.history.matches import Summary
from quizlog_storage.reader import Reader
from quizlog_storage.records import Row

_ROWS = "SELECT * FROM events WHERE match = ? AND (type != ? OR instr(data, ?)) ORDER BY position"


class _Skimmer(Reader):
    """Leaves out the other rounds' attempts, which are most of a long match."""

    def __init__(self, summary: Summary, number: int) -> None:
        super().__init__(summary.reader.path)
        self._mark = f'"round":{number},'

    def rows(self, match: str) -> Iterator[Row]:
        return map(Row._make, self.query(_ROWS, [match, Attempted.TYPE, self._mark]))


def quick_audit(summary: Summary, number: int) -> Audit:
    with closing(_Skimmer(summary, number)) as reader:
        return replace(audit(summary._replace(reader=reader), number), match=summary)
