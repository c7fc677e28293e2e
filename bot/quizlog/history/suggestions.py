"""What closed rounds say about their questions, as rulings that a moderator might make."""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from typing import Literal, NamedTuple

from msgspec.structs import replace

from quizlog.eventlog.stored_fields import upcast_events
from quizlog.games.engine.events import TYPED_PICK, Attempted
from quizlog.history import linked, question_rounds
from quizlog.history.amendments import AmendmentCache
from quizlog.history.live_questions import LiveQuestions
from quizlog.questions.filters import is_judged_whole
from quizlog.questions.ids import question_id
from quizlog.questions.judging import comparable, judge
from quizlog.questions.model import LEVELS, Question
from quizlog.text import plain
from quizlog_storage.reader import Reader

Kind = Literal["answer", "unsolved", "level"]

FEWEST_PLAYERS = 3

# What is typed at so many questions is talk, such as "no idea".
_QUESTIONS_OF_TALK = 10
_LONGEST_GUESS = 100
_ROUNDS_UNSOLVED = 5
_ROUNDS_FOR_A_LEVEL = 8
_LEVELS_APART = 2

# An edit makes the rounds before it say nothing more about the question.
_ROUNDS = """
    WITH counted AS (
        SELECT r.* FROM rounds r CROSS JOIN matches m ON m.id = r.match
        WHERE closed_seq IS NOT NULL AND NOT r.voided AND NOT m.voided
            AND (:network IS NULL OR network = :network COLLATE NOCASE)
            AND (:channel IS NULL OR channel = :channel COLLATE NOCASE)
            AND NOT EXISTS (
                SELECT 1 FROM rulings INDEXED BY rulings_by_question WHERE question = r.question
                    AND kind = 'edit' AND undone_by IS NULL AND seq > r.posed_seq))"""
_IN_ROUND = f"""e.match = r.match AND e.type = '{Attempted.TYPE}'
    AND e.position BETWEEN (SELECT position FROM events WHERE seq = r.posed_seq)
        AND (SELECT position FROM events WHERE seq = r.closed_seq)"""
# With `max`, SQLite takes the other columns from the same row, which is the latest.
_GUESSES = f"""{_ROUNDS}, guesses AS (
        SELECT r.question, r.match, r.round, e.seq, json_extract(e.personal, '$.text') AS text,
            json_extract(e.data, '$.player') AS player
        FROM counted r CROSS JOIN {{events}} e ON {_IN_ROUND}
        WHERE CASE WHEN json_valid(e.data) AND json_valid(e.personal) THEN
            json_extract(e.data, '$.verdict') = 'wrong' AND (
                json_extract(e.data, '$.pick') = {TYPED_PICK}
                OR json_extract(e.data, '$.pick') IS NULL
                    AND json_extract(e.data, '$.private') IS NULL) END)
    SELECT match, round, text, players, rounds FROM (
        SELECT match, round, text, max(seq), comparable(text) AS guess,
            count(DISTINCT coalesce((SELECT same_as FROM players WHERE id = player), player))
                AS players,
            count(DISTINCT match || ' ' || round) AS rounds,
            count(*) OVER (PARTITION BY comparable(text)) AS questions
        FROM guesses WHERE length(text) <= {_LONGEST_GUESS} GROUP BY question, guess)
    WHERE players >= :players AND questions < {_QUESTIONS_OF_TALK} AND guess != ''
    ORDER BY players DESC, guess"""
# Where all pick an answer, a round counts as solved by the share of them who were right.
_SOLVING = f"""{_ROUNDS}, tried AS (
        SELECT r.*, (
            SELECT iif(json_valid(data), 1.0 * coalesce(json_array_length(data, '$.right'), 0) / (
                coalesce(json_array_length(data, '$.right'), 0)
                + coalesce(json_array_length(data, '$.wrong'), 0)), NULL)
            FROM {{events}} WHERE seq = r.closed_seq) AS share
        FROM counted r WHERE EXISTS (SELECT 1 FROM events e WHERE {_IN_ROUND}))
    SELECT match, round, max(posed_seq), count(*) AS rounds,
        avg(coalesce(share, first_right_ms IS NOT NULL OR winner IS NOT NULL))
    FROM tried GROUP BY question HAVING rounds >= {_ROUNDS_UNSOLVED} ORDER BY rounds DESC"""
_EDITED_SINCE = "SELECT question FROM rulings WHERE seq > ? AND kind = 'edit' AND undone_by IS NULL"


class Suggestion(NamedTuple):
    """One thing that might be done about a question."""

    # The same for as long as the same is suggested.
    id: str
    kind: Kind
    question_id: str
    question: str
    answer: str
    # The guess to accept, or the level to set.
    value: str | int | None
    evidence: str
    # The latest round that speaks for it.
    match: str
    round: int


class Evidence(NamedTuple):
    """What the rounds up to `seq` say: guesses that several players made, and solve rates."""

    guesses: list[tuple[str, int, str, int, int]]
    solving: list[tuple[str, int, int, int, float]]
    seq: int


class _Asked(NamedTuple):
    key: int
    question: Question
    match: str
    round: int

    def suggestion(self, kind: Kind, value: str | int | None, evidence: str) -> Suggestion:
        about = f"{kind} {self.key} {comparable(str(value))}".encode()
        return Suggestion(
            f"g-{blake2b(about, digest_size=5).hexdigest()}",
            kind,
            question_id(self.key),
            self.question.text,
            self.question.answers[0],
            value,
            evidence,
            self.match,
            self.round,
        )


def suggestions(
    reader: Reader,
    network: str | None = None,
    channel: str | None = None,
    fewest_players: int = FEWEST_PLAYERS,
) -> list[Suggestion]:
    """Of each kind, the best founded first. None is about a question that is live."""
    return list(from_evidence(reader, evidence(reader, network, channel, fewest_players)))


def evidence(
    reader: Reader, network: str | None, channel: str | None, fewest_players: int = FEWEST_PLAYERS
) -> Evidence:
    """Read what the closed rounds say. On a large log this takes minutes."""
    events, values = upcast_events(reader), {"network": network, "channel": channel}
    seq = reader.last_seq()
    reader.define("comparable", lru_cache(50_000)(comparable))
    guesses = reader.query(_GUESSES.format(events=events), {**values, "players": fewest_players})
    return Evidence(guesses, reader.query(_SOLVING.format(events=events), values), seq)


def from_evidence(reader: Reader, found: Evidence) -> Iterator[Suggestion]:
    """Suggestions for the questions as they are now, so none is about a live or settled one."""
    questions = _Questions(reader, found.seq)
    yield from _answers(questions, found.guesses)
    yield from _from_solve_rates(questions, found.solving)


class _Questions:
    def __init__(self, reader: Reader, since: int) -> None:
        self._reader = reader
        self._edited = {key for (key,) in reader.query(_EDITED_SINCE, [since])}
        self._live = LiveQuestions(reader)
        self._amendments = AmendmentCache(reader)

    def of_round(self, match: str, number: int) -> _Asked | None:
        """A round's question with today's answers. None if it is to get no suggestion."""
        posed = question_rounds.posed(self._reader, match, number)
        if posed is None or (draw := posed.draw) is None:
            return None
        amended = self._amendments.at(linked.home_of(self._reader, match))
        is_gone = draw.key in amended.retired or (draw.author and draw.key not in amended.approved)
        if is_gone or draw.key in self._edited or self._live.include(draw.key, posed.question.text):
            return None
        answers = (*posed.question.answers, *amended.added_answers.get(draw.key, ()))
        return _Asked(draw.key, replace(posed.question, answers=answers), match, number)


def _answers(
    questions: _Questions, guesses: list[tuple[str, int, str, int, int]]
) -> Iterator[Suggestion]:
    for match, number, text, players, rounds in guesses:
        asked, guess = questions.of_round(match, number), plain(text)
        if not (asked and is_judged_whole(asked.question)) or judge(asked.question, guess).right:
            continue
        # The file itself says that these are wrong.
        if comparable(guess) not in map(comparable, asked.question.distractors):
            grounds = f"{players} player{'s' * (players != 1)} in {_rounds(rounds)}"
            yield asked.suggestion("answer", guess, grounds)


def _from_solve_rates(
    questions: _Questions, solving: list[tuple[str, int, int, int, float]]
) -> Iterator[Suggestion]:
    for match, number, _, rounds, rate in solving:
        if not (asked := questions.of_round(match, number)):
            continue
        level, fitting = asked.question.level, _level_for(rate)
        if rate == 0:
            yield asked.suggestion("unsolved", None, f"solved in none of {_rounds(rounds)}")
        elif level and rounds >= _ROUNDS_FOR_A_LEVEL and abs(level - fitting) >= _LEVELS_APART:
            grounds = f"level {level}, but {rate:.0%} solved in {_rounds(rounds)}"
            yield asked.suggestion("level", fitting, grounds)


def _level_for(rate: float) -> int:
    """Each level stands for a fifth of the range."""
    return len(LEVELS) - min(int(rate * len(LEVELS)), len(LEVELS) - 1)


def _rounds(count: int) -> str:
    return f"{count} round{'s' * (count != 1)}"
