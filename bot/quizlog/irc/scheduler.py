"""Which of a connection's waiting messages goes next, by what people are waiting for.

Each step down the order also leaves more tokens in the throttle, so what is more urgent finds one
at once. Shares only decide the order: no line waits while the pace has room for it.
"""

from enum import IntEnum, auto
from itertools import islice
from typing import NamedTuple

from quizlog.irc.outgoing import Outgoing, Queued, SentLine, Urgency, Waiting
from quizlog.irc.throttle import Throttle
from quizlog.token_bucket import ALWAYS, TokenBucket, TokenBuckets

# Parts of the pace. Replies have theirs before any question; games keep the rest.
REPLY_SHARE = 0.45
_PERSON_SHARE = 0.1
_RESULT_SHARE_OF_A_LANE = 0.5
_PERSON_BURST = 4
# Whoever asks for too much is in debt until they have held back for so long.
_LONGEST_DEBT_SECONDS = 30.0
_RESULT_BURST = 2
# So many seconds of the pace can go to replies in a row, since commands come unevenly.
_REPLY_BURST_SECONDS = 15
# So long after a channel's last question, its next one moves up the order, and then again.
_DUE_SECONDS = 30.0
_OVERDUE_SECONDS = 45.0
_MOST_TURNS_KEPT = 2_000
_MOST_RESERVED = 8


class _Rank(IntEnum):
    RESULT = auto()
    REPLY = auto()
    START_OR_STOP = auto()
    RESULT_BEYOND_SHARE = auto()
    OVERDUE_QUESTION = auto()
    ASIDE = auto()
    ACKNOWLEDGEMENT_BEYOND_PERSONS_SHARE = auto()
    DUE_QUESTION = auto()
    REPLY_BEYOND_PERSONS_SHARE = auto()
    QUESTION = auto()
    LEFT_OVER = auto()


class Chance(NamedTuple):
    """A way for a line to go: from time `at`, if `reserve` tokens stay. The least `order` wins."""

    order: tuple[float, ...]
    reserve: int
    at: float = ALWAYS


class Scheduler:
    """Keeps the shares and turns of one connection."""

    def __init__(self, throttle: Throttle) -> None:
        self._throttle = throttle
        self._replies = TokenBucket(1, 1)
        self._people = TokenBuckets(1, 1)
        self._queries = TokenBucket(1, 1)
        self._results = TokenBuckets(1, 1)
        self._lanes_asked_at: dict[str, float] = {}
        self._people_asked_at: dict[str, float] = {}
        self.retune()

    def retune(self) -> None:
        """Follow a change of the throttle's pace."""
        burst, pace = self._throttle.burst, self._throttle.per_second
        # The tokens that a reply leaves, and those that a question leaves.
        self._reply_reserve = self._question_reserve = max(1, burst // 4)
        self._replies.change(max(burst, round(_REPLY_BURST_SECONDS * pace)), REPLY_SHARE * pace)
        self._people.change(_PERSON_BURST, _PERSON_SHARE * pace)
        self._queries.change(_PERSON_BURST, _PERSON_SHARE * pace)
        self._results.change(_RESULT_BURST, _RESULT_SHARE_OF_A_LANE * pace)

    def is_in_share(self, message: Outgoing, now: float) -> bool:
        """Count a new message against whoever caused it, whether or not it will be sent."""
        if not _counts_as_reply(message):
            return True
        person = self._people[message.asker]
        in_share = person.allows(now)
        if person.ready_at() < now + _LONGEST_DEBT_SECONDS:
            person.spend(now)
        return in_share

    def chances(self, waiting: Waiting) -> list[Chance]:
        """The ways for a queue's first line to go. It goes as soon as any behind it may."""
        chances = [chance for queued in waiting.messages for chance in self._chances_of(queued)]
        if waiting.messages[-1].message.urgency is Urgency.QUESTION:
            # A round's heading waits with its question, which would else ride along out of turn.
            return [each for each in chances if each.order[0] is not _Rank.ASIDE]
        return chances

    def chances_of_query(self) -> list[Chance]:
        """The connection's own questions to the server count as replies to one person."""
        return self._chances_of_reply(Urgency.REPLY, self._queries.ready_at())

    def sent(self, line: SentLine, waiting: Waiting, now: float) -> None:
        """Count a line from the front of a queue."""
        messages, first = [part.message for part in line.parts], line.parts[0].queued
        # A start or stop beyond its person's share may have gone on their turn, or on that of a
        # question behind it, which must not draw a whole backlog ahead of other channels.
        uses_turn = first.message.is_of_game and not first.in_share
        if uses_turn:
            _note_turn(self._people_asked_at, first.message.asker, now)
        for message in (each.message for each in waiting.messages) if uses_turn else messages:
            if message.urgency is Urgency.QUESTION:
                self._took_turn(message, now)
        # A match's opening with its question costs no more than the question.
        is_opening = first.in_share and messages[-1].urgency is Urgency.QUESTION
        if any(each.urgency is Urgency.RESULT and not each.asker for each in messages):
            self._results[waiting.lane].take(now)
        elif any(map(_counts_as_reply, messages)) and not is_opening and self._replies.allows(now):
            self._replies.spend(now, self._throttle.lines_worth(line.raw))

    def sent_query(self, now: float) -> None:
        self._queries.take(now)
        self._replies.take(now)

    def _chances_of(self, queued: Queued) -> list[Chance]:
        message = queued.message
        # The matches that one person plays alone have one turn between them.
        asked_at = self._people_asked_at.get(message.asker, ALWAYS)
        if message.urgency is Urgency.QUESTION:
            return self._turn(max(asked_at, self._lanes_asked_at.get(message.lane, ALWAYS)))
        if _counts_as_reply(message):
            chances = self._chances_of_reply(message.urgency, ALWAYS if queued.in_share else None)
            # Unlike a reply it is never dropped, so it must not wait for ever.
            needs_turn = message.is_of_game and not queued.in_share
            return chances + self._turn(asked_at) if needs_turn else chances
        if message.urgency is Urgency.RESULT:
            return [
                Chance((_Rank.RESULT,), 0, self._results[message.lane].ready_at()),
                Chance((_Rank.RESULT_BEYOND_SHARE,), self._reply_reserve),
            ]
        if message.urgency is Urgency.ASIDE:
            return [Chance((_Rank.ASIDE,), self._question_reserve)]
        return [Chance((_Rank.LEFT_OVER,), self._reply_reserve)]

    def _turn(self, asked_at: float) -> list[Chance]:
        reserve = self._question_reserve
        return [
            Chance((_Rank.OVERDUE_QUESTION, asked_at), reserve, asked_at + _OVERDUE_SECONDS),
            Chance((_Rank.DUE_QUESTION, asked_at), reserve, asked_at + _DUE_SECONDS),
            Chance((_Rank.QUESTION, asked_at), reserve),
        ]

    def _chances_of_reply(self, urgency: Urgency, in_share_at: float | None) -> list[Chance]:
        replies, rank, beyond = self._replies, _Rank.REPLY, _Rank.REPLY_BEYOND_PERSONS_SHARE
        if urgency is Urgency.ACKNOWLEDGEMENT:
            beyond = _Rank.ACKNOWLEDGEMENT_BEYOND_PERSONS_SHARE
        elif urgency is not Urgency.REPLY:
            rank = _Rank.START_OR_STOP
        # One person may have what the others leave of the share, but not the burst that they need.
        unused_at = replies.ready_at(reserve=replies.burst - 2)
        chances = [
            Chance((beyond,), self._question_reserve, unused_at),
            Chance((_Rank.LEFT_OVER, in_share_at is None), self._question_reserve),
        ]
        if in_share_at is not None:
            chances.append(
                Chance((rank,), self._reply_reserve, max(in_share_at, replies.ready_at()))
            )
        return chances

    def _took_turn(self, question: Outgoing, now: float) -> None:
        _note_turn(self._lanes_asked_at, question.lane, now)
        if question.asker:
            _note_turn(self._people_asked_at, question.asker, now)
        # One more for each other question that may be answered at any moment.
        latest = islice(reversed(self._lanes_asked_at.values()), 1, 1 + _MOST_RESERVED)
        open_questions = sum(at > now - _OVERDUE_SECONDS for at in latest)
        self._question_reserve = self._reply_reserve + open_questions


def _note_turn(asked_at: dict[str, float], key: str, now: float) -> None:
    """Note when a lane or a person was last asked a question. The latest stand last."""
    asked_at.pop(key, None)
    asked_at[key] = now
    if len(asked_at) > _MOST_TURNS_KEPT:
        del asked_at[next(iter(asked_at))]


def _counts_as_reply(message: Outgoing) -> bool:
    """True of replies, and of a game's line that one person caused, such as a start or stop."""
    if message.urgency is Urgency.QUESTION:
        return False
    return bool(message.asker) if message.is_of_game else message.urgency is not Urgency.RECEIPT
