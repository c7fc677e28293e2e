"""How each question has fared, over the revealed rounds that were not voided."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from quizlog.eventlog.codec import decoded
from quizlog.games.engine.events import RoundPosed
from quizlog.history.periods import ALL_TIME, Span
from quizlog_storage.reader import Reader

_PAGE = 5_000
_ROUNDS = f"""
    SELECT match, round, question, posed_seq, first_right_ms, winner
    FROM rounds CROSS JOIN matches ON id = match
    WHERE (match, round) > (:match, :round) AND closed_seq IS NOT NULL AND NOT rounds.voided
        AND (:game IS NULL OR game = :game)
        AND (:network IS NULL OR network = :network COLLATE NOCASE)
        AND (:channel IS NULL OR channel = :channel COLLATE NOCASE)
        AND closed_at BETWEEN coalesce(:since, 0) AND coalesce(:before - 1, 1e18)
    ORDER BY match, round LIMIT {_PAGE}"""


class Figures(NamedTuple):
    """How often one question was asked and solved, and how fast."""

    question: str
    answer: str
    asked: int
    solved: int
    # Until the first right answer, where there was one.
    median_ms: int | None


@dataclass(slots=True)
class _Tally:
    reader: Reader
    posed_seq: int
    asked: int = 0
    solved: int = 0
    times: "array[int]" = field(default_factory=lambda: array("q"))


def question_figures(
    readers: Sequence[Reader],
    game: str | None = None,
    network: str | None = None,
    channel: str | None = None,
    span: Span = ALL_TIME,
) -> list[Figures]:
    """The most often asked first, and among those the least often solved."""
    tallies: dict[int, _Tally] = {}
    for reader in readers:
        values = {"game": game, "network": network, "channel": channel, **span._asdict()}
        after = {"match": "", "round": 0}
        while page := reader.query(_ROUNDS, values | after):
            after = {"match": page[-1][0], "round": page[-1][1]}
            for _, _, key, posed_seq, ms, winner in page:
                tally = tallies.setdefault(key, _Tally(reader, posed_seq))
                if tally.reader is reader:
                    # An edited question is shown as it was last asked.
                    tally.posed_seq = max(tally.posed_seq, posed_seq)
                tally.asked += 1
                tally.solved += ms is not None or winner is not None
                tally.times.extend([] if ms is None else [ms])
    found = filter(None, map(_figures, tallies.values()))
    return sorted(found, key=lambda each: (-each.asked, each.solved, each.question))


def _figures(tally: _Tally) -> Figures | None:
    ((_, posed),) = decoded(tally.reader.page(tally.posed_seq - 1, 1))
    if not isinstance(posed, RoundPosed):
        return None
    middle = round(median(tally.times)) if tally.times else None
    return Figures(
        posed.question.text, posed.question.answers[0], tally.asked, tally.solved, middle
    )
