"""How each question has fared, over the revealed rounds that were not voided."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from quizlog.eventlog.codec import decoded
from quizlog.games.engine.events import RoundPosed
from quizlog.history.periods import ALL_TIME, Span
from quizlog.questions.ids import question_id
from quizlog_storage.reader import Reader
from quizlog_storage.statistics_views import EASE, ROUND_EVENTS, difficulty

_PAGE = 5_000
_ROUNDS = f"""
    SELECT r.match, round, question, posed_seq, first_right_ms, winner, {EASE}
    FROM rounds r CROSS JOIN matches ON id = r.match {ROUND_EVENTS}
    WHERE (r.match, round) > (:match, :round) AND NOT r.voided
        AND (:game IS NULL OR game = :game)
        AND (:network IS NULL OR network = :network COLLATE NOCASE)
        AND (:channel IS NULL OR channel = :channel COLLATE NOCASE)
        AND closed_at BETWEEN coalesce(:since, 0) AND coalesce(:before - 1, 1e18)
    ORDER BY r.match, round LIMIT {_PAGE}"""
_DIFFICULTY = f"SELECT {difficulty('?', '?')}"
_FEWEST_TO_LEARN_FROM = 5
# Each is looked up in its bank while a question is drawn, which must stay quick.
_MOST_LEARNT = 2_000
_WELL_KNOWN = f"""
    SELECT question, {difficulty("total(ease)", "count(ease)")} FROM (
        SELECT question, {EASE} AS ease FROM rounds r {ROUND_EVENTS} WHERE outcome = 'judged'
    ) GROUP BY question HAVING count(ease) >= {_FEWEST_TO_LEARN_FROM}
    ORDER BY count(ease) DESC, question LIMIT {_MOST_LEARNT}"""


class Figures(NamedTuple):
    """How often one question was asked and solved, and how fast."""

    question: str
    answer: str
    asked: int
    solved: int
    # Until the first right answer, where there was one.
    median_ms: int | None
    # From 0 to 1, by its solve rate and time.
    difficulty: float
    id: str


@dataclass(slots=True)
class _Tally:
    reader: Reader
    posed_seq: int
    asked: int = 0
    solved: int = 0
    # Of the rounds that were played to their end.
    ease: float = 0.0
    finished: int = 0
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
            for _, _, key, posed_seq, ms, winner, ease in page:
                tally = tallies.setdefault(key, _Tally(reader, posed_seq))
                if tally.reader is reader:
                    # An edited question is shown as it was last asked.
                    tally.posed_seq = max(tally.posed_seq, posed_seq)
                tally.asked += 1
                tally.solved += ms is not None or winner is not None
                tally.ease += ease or 0.0
                tally.finished += ease is not None
                tally.times.extend([] if ms is None else [ms])
    found = filter(None, map(_figures, tallies, tallies.values()))
    return sorted(found, key=lambda each: (-each.asked, each.solved, each.question))


def well_known_difficulties(reader: Reader) -> dict[int, float]:
    """By key, of the questions that were put to chosen players often enough, in any channel."""
    return dict(reader.query(_WELL_KNOWN))


def _figures(key: int, tally: _Tally) -> Figures | None:
    ((_, posed),) = decoded(tally.reader.page(tally.posed_seq - 1, 1))
    if not isinstance(posed, RoundPosed):
        return None
    middle = round(median(tally.times)) if tally.times else None
    learnt = tally.reader.value(_DIFFICULTY, [tally.ease, tally.finished])
    asked = posed.question.text, posed.question.answers[0]
    return Figures(*asked, tally.asked, tally.solved, middle, learnt, question_id(key))
