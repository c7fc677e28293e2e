"""Holds what a connection has yet to send, and gives out each line when the pace allows."""

import re
from bisect import insort
from collections import deque
from collections.abc import Callable, Iterator
from itertools import count, islice
from operator import attrgetter, itemgetter
from typing import Protocol

from quizlog.irc.composer import compose
from quizlog.irc.load import Load
from quizlog.irc.outgoing import Outgoing, Queued, SentLine, Urgency, Waiting
from quizlog.irc.scheduler import Chance, Scheduler
from quizlog.irc.throttle import Throttle
from quizlog.token_bucket import ALWAYS, SLACK

_TARGET = re.compile(r"[^:,\s\0][^,\s\0]{0,63}")
_MOST_CONTROL_LINES = 1024
_MOST_GAME_MESSAGES = 32
# For each lane. Where the pace allows a larger burst, that is the limit.
_MOST_REPLIES = 10
_MOST_ACKNOWLEDGEMENTS = 30
_COMPARED = 8
_STALE_SECONDS = {Urgency.RECEIPT: 3.0, Urgency.REPLY: 20.0, Urgency.ACKNOWLEDGEMENT: 120.0}


class Router(Protocol):
    """What the outbox needs of `Routes`."""

    def take(self, message: Outgoing, now: float) -> tuple[str, ...] | None: ...
    def is_plain(self, target: str) -> bool: ...
    def source_bytes(self) -> int: ...


class Outbox:
    """One connection's queues. The link's own lines go first, and `Scheduler` orders the rest."""

    def __init__(self, throttle: Throttle) -> None:
        self._throttle = throttle
        self._pongs: deque[bytes] = deque(maxlen=4)
        self._control: deque[bytes] = deque(maxlen=_MOST_CONTROL_LINES)
        self._queries: deque[bytes] = deque(maxlen=_MOST_CONTROL_LINES)
        # By lane and asker. Equals take turns: whoever is served goes to the back.
        self._queues: dict[tuple[str, str | None], Waiting] = {}
        self._held_until: dict[str, float] = {}
        self._serials = count()
        self._swept_at = ALWAYS
        self.scheduler = Scheduler(throttle)
        self.load = Load()
        # The watches of messages that were dropped, until the sender has told of them.
        self.lost: list[object] = []

    def pong(self, raw: bytes) -> None:
        self._pongs.append(raw)

    def control(self, *raws: bytes) -> None:
        self._control += [raw for raw in raws if raw not in self._control]

    def ask(self, raw: bytes) -> None:
        """Queue a command that users can provoke, and that must therefore yield to games."""
        if raw not in self._queries and raw not in self._control:
            self._queries.append(raw)

    def has_yet_to_ask(self, raw: bytes) -> bool:
        return raw in self._queries

    def say(self, message: Outgoing, now: float) -> None:
        if not _TARGET.fullmatch(message.target):
            self._lose(message)
        elif message.is_of_game:
            lane = self._add(self._new(message, now)).messages
            if len(lane) > _MOST_GAME_MESSAGES:
                self._lose(lane.popleft().message)
        elif self._is_worth_queueing(message, now):
            self._add(self._new(message, now))
            self._bound_replies(message, now)

    def say_again(self, refused: SentLine, now: float) -> None:
        """Give a line that the server has refused its old place in the queue."""
        for part in refused.parts:
            if part.message is part.queued.message:
                part.queued.again[part.number] = part.text
                self._put_back(part.queued, now)

    def fall_back(self, refused: SentLine, now: float) -> None:
        """Say in the channel what the server will not take for a nick, if there is such a line."""
        for part in refused.parts:
            if part.message is not part.queued.message:
                continue
            if part.queued.fall_back():
                self._put_back(part.queued, now)
            else:
                self.load.note_dropped(part.message.urgency, now)

    def hold(self, lane: str, until: float) -> None:
        self._held_until[lane] = max(until, self._held_until.get(lane, ALWAYS))

    def withdraw(self, lane: str, unwanted: Callable[[Outgoing], bool]) -> list[Outgoing]:
        """Take game messages that have gone stale out of a lane."""
        game = self._queues.get((lane, None))
        withdrawn = [each for each in game.messages if unwanted(each.message)] if game else []
        for queued in withdrawn:
            self._remove(queued)
        return [queued.message for queued in withdrawn]

    def forget(self, lane: str, now: float) -> None:
        """Its replies count as dropped. Results are the channel's to say again."""
        for queued in (each for waiting in self._replies_in(lane) for each in waiting.messages):
            self.load.note_dropped(queued.message.urgency, now)
        self._queues = {key: each for key, each in self._queues.items() if each.lane != lane}
        self._held_until.pop(lane, None)

    def has_game(self, lane: str) -> bool:
        return (lane, None) in self._queues

    def unsent(self) -> tuple[Outgoing, ...]:
        return tuple(each.message for each in self._all() if each.message.is_of_game)

    def waiting(self) -> tuple[int, int]:
        """How many game messages are queued, and how many replies."""
        games = len(self.unsent())
        return games, sum(len(each.messages) for each in self._queues.values()) - games

    def oldest(self, now: float) -> float:
        """The age of the oldest game message."""
        return max((now - each.since for each in self._all() if each.message.is_of_game), default=0)

    def longest_wait(self, urgency: Urgency, now: float) -> float:
        """The longest wait of the messages of one kind that were sent lately or are queued."""
        waits = (now - each.since for each in self._all() if each.message.urgency is urgency)
        return max([self.load.longest_wait(urgency, now), *waits])

    def ready_at(self) -> float | None:
        if self._pongs:
            return self._throttle.ready_at()
        times = [at for at, _, _ in self._chances()]
        if self._control:
            times.append(self._throttle.room_at(self._control[0]))
        return min(times, default=None)

    def take(
        self, now: float, router: Router, ping: Callable[[], bytes] | None = None
    ) -> SentLine | bytes | None:
        """The next line that the pace allows: one of messages, or a command.

        `ping` makes a PING that is due. Made as it leaves, it vouches for every earlier line.
        """
        has_any = self._queues or ping or self._pongs or self._control or self._queries
        if not (has_any and self._throttle.allows(now)):
            return None
        line: SentLine | bytes | None
        if self._pongs:
            line = self._pongs.popleft()
        elif ping:
            line = ping()
        elif self._control and self._throttle.room_at(self._control[0]) <= now + SLACK:
            line = self._control.popleft()
        else:
            line = self._scheduled(now, router)
        if line:
            self._throttle.spend(now, line if isinstance(line, bytes) else line.raw)
            self.load.note_line(now)
        return line

    def _all(self) -> Iterator[Queued]:
        return (queued for each in self._queues.values() for queued in each.messages)

    def _replies_in(self, lane: str) -> list[Waiting]:
        queues = self._queues.values()
        return [each for each in queues if each.lane == lane and each.asker is not None]

    def _new(self, message: Outgoing, now: float) -> Queued:
        return Queued(message, now, next(self._serials), self.scheduler.is_in_share(message, now))

    def _add(self, queued: Queued) -> Waiting:
        key = _key(queued.message)
        waiting = self._queues.setdefault(key, Waiting(*key, deque()))
        if queued not in waiting.messages:
            insort(waiting.messages, queued, key=attrgetter("serial"))
        return waiting

    def _put_back(self, queued: Queued, now: float) -> None:
        """Others may have filled a reply's place while it was on its way."""
        self._add(queued)
        if not queued.message.is_of_game:
            self._bound_replies(queued.message, now)

    def _remove(self, queued: Queued) -> None:
        key = _key(queued.message)
        self._queues[key].messages.remove(queued)
        if not self._queues[key].messages:
            del self._queues[key]

    def _lose(self, message: Outgoing) -> None:
        if message.watch is not None:
            self.lost.append(message.watch)

    def _drop_reply(self, queued: Queued, now: float) -> None:
        self._remove(queued)
        self._lose(queued.message)
        self.load.note_dropped(queued.message.urgency, now)

    def _is_worth_queueing(self, reply: Outgoing, now: float) -> bool:
        if reply.urgency is Urgency.RECEIPT:
            return self._throttle.allows(now, 2 + sum(self.waiting()))
        if reply.notice and not self._throttle.is_scarce:
            return True
        # One answer serves all who have asked the same.
        waiting = (each for queue in self._replies_in(reply.lane) for each in queue.messages)
        return not any(
            each.message[:3] == reply[:3]
            and (each.in_share or each.message.asker == reply.asker)
            and not each.lines
            for each in waiting
        )

    def _bound_replies(self, added: Outgoing, now: float) -> None:
        """In a full lane, whoever has most replies loses one. Acknowledgements count apart."""
        is_ack = added.urgency is Urgency.ACKNOWLEDGEMENT
        queues = [
            [e for e in each.messages if (e.message.urgency is Urgency.ACKNOWLEDGEMENT) == is_ack]
            for each in self._replies_in(added.lane)
        ]
        most = _MOST_ACKNOWLEDGEMENTS if is_ack else _MOST_REPLIES
        if sum(map(len, queues)) > max(most, self._throttle.burst):
            self._drop_reply(max(reversed(queues), key=len)[-1], now)

    def _chances(self) -> Iterator[tuple[float, Chance, Waiting | None]]:
        """Each way for a line to go, with its earliest time and its queue, or None for a query."""
        ready_at = self._throttle.ready_at
        for chance in self.scheduler.chances_of_query() if self._queries else ():
            room_at = self._throttle.room_at(self._queries[0])
            yield max(chance.at, ready_at(chance.reserve), room_at), chance, None
        for waiting in self._queues.values():
            if waiting.asker is None or not self._is_behind_result(waiting):
                not_before = waiting.messages[0].message.not_before or ALWAYS
                open_at = max(not_before, self._held_until.get(waiting.lane, ALWAYS))
                for chance in self.scheduler.chances(waiting):
                    yield max(open_at, chance.at, ready_at(chance.reserve)), chance, waiting

    def _is_behind_result(self, replies: Waiting) -> bool:
        """Whether replies must wait, since one such as the scores could give away an unsaid result.

        A stop beyond its person's share may wait long, and holds back only their own.
        """
        game = self._queues.get((replies.lane, None))
        return any(
            each.message.urgency is Urgency.RESULT
            and (each.in_share or each.message.asker == replies.asker)
            for each in (game.messages if game else ())
        )

    def _scheduled(self, now: float, router: Router) -> SentLine | bytes | None:
        if self._swept_at != now:
            self._swept_at = now
            for queued in [each for each in self._all() if _is_stale(each, now)]:
                self._drop_reply(queued, now)
        while best := self._best(now):
            _, waiting = best
            if waiting is None:
                self.scheduler.sent_query(now)
                return self._queries.popleft()
            if line := self._next_line(waiting, router, now):
                return line
        return None

    def _best(self, now: float) -> tuple[tuple[float, ...], Waiting | None] | None:
        due = ((c.order, waiting) for at, c, waiting in self._chances() if at <= now + SLACK)
        # If all can leave at once, comparing hundreds for each line would only delay them.
        has_room = not self._throttle.is_scarce and self._throttle.allows(now, len(self._queues))
        return min(islice(due, _COMPARED if has_room else None), key=itemgetter(0), default=None)

    def _next_line(self, waiting: Waiting, router: Router, now: float) -> SentLine | None:
        first, key = waiting.messages[0], (waiting.lane, waiting.asker)
        while (head := router.take(first.message, now)) is None:
            if not first.fall_back():
                self._remove(first)
                self.load.note_dropped(first.message.urgency, now)
                return None
        plain = router.is_plain(first.message.target)
        line = compose(first, self._joinable(waiting), head, router.source_bytes(), plain, now)
        self._queues[key] = self._queues.pop(key)
        self.scheduler.sent(line, waiting, now)
        for part in line.parts:
            if part.number == 1 and not part.is_repeat:
                self.load.note_wait(part.message.urgency, part.queued.since, now)
            if part.last:
                self._remove(part.queued)
        return line

    def _joinable(self, waiting: Waiting) -> list[list[Queued]]:
        """What may share the line of a queue's first message. Replies never hide a question."""
        if not self._throttle.is_scarce:
            return []
        others = [] if waiting.asker is None else self._replies_in(waiting.lane)
        return [[*waiting.messages][1:], *([*e.messages] for e in others if e is not waiting)]


def _key(message: Outgoing) -> tuple[str, str | None]:
    return message.lane, None if message.is_of_game else message.asker


def _is_stale(queued: Queued, now: float) -> bool:
    limit = _STALE_SECONDS.get(queued.message.urgency)
    return limit is not None and now - queued.since > limit
