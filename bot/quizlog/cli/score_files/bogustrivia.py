"""BogusTrivia's `t2.users`.

A player's line has nick, handle and host, then points and answers for day, week, month and ever.
"""

from collections.abc import Iterator

from quizlog.cli.score_files.rows import BotFile, Row
from quizlog.questions.formats.document import Document
from quizlog.questions.formats.records import Flaw

_PLAYER = ":N:"
_ALL_TIME_POINTS = 9


def read(document: Document) -> BotFile | None:
    if not any(line.startswith((_PLAYER, "::N")) for line in document.sample[:3]):
        return None
    return BotFile(_rows(document))


def _rows(document: Document) -> Iterator[Row]:
    for number, line in document.filled_lines():
        fields = line.removeprefix(_PLAYER).split()
        # With the number of answers after it, the total cannot have been cut short.
        if line.startswith(_PLAYER) and len(fields) > _ALL_TIME_POINTS + 1:
            yield number, [fields[0], fields[_ALL_TIME_POINTS]]
        elif not line.startswith(("::", "#")):
            yield (
                number,
                Flaw("is no player's line of BogusTrivia's t2.users, which has the totals"),
            )
