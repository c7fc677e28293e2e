"""Decides which line is next: the link's own first, then games, then replies."""

import re
from bisect import insort
from collections import deque
from collections.abc import Callable
from itertools import count
from operator import attrgetter
from typing import Protocol

from quizlog.irc.outgoing import MOST_LINES_A_MESSAGE, Outgoing, Queued, SentLine, Urgency
from quizlog.irc.throttle import Throttle
from quizlog.irc.token_bucket import SLACK, TokenBucket

_TARGET = re.compile(r"[^:,\s\0][^,\s\0]{0,63}")
_MOST_CONTROL_LINES = 1024
_MOST_GAME_MESSAGES = 32
# Or one burst, where the pace allows more than that at once.
_MOST_REPLIES = 10
# The part of the pace that one channel's game may take before it yields to the rest.
_LANE_SHARE = 0.5
_STALE_REPLY_SECONDS = 20.0
_STALE_RECEIPT_SECONDS = 3.0
_NEVER_HELD = float("-inf")

# Those who wait take turns: the first is served, and goes to the back if it has more.
_Queues = dict[str, deque[Queued]]


class Router(Protocol):
    """What the outbox needs of `Routes`."""

    def take(self, message: Outgoing, now: float) -> tuple[str, ...] | None: ...
    def is_plain(self, target: str) -> bool: ...
    def source_bytes(self) -> int: ...


class Outbox:
    """One connection's queues of lines to send."""

    def __init__(self, throttle: Throttle) -> None:
        self._throttle = throttle
        self._pongs: deque[bytes] = deque(maxlen=4)
        self._control: deque[bytes] = deque(maxlen=_MOST_CONTROL_LINES)
        self._queries: deque[bytes] = deque(maxlen=_MOST_CONTROL_LINES)
        self._games: _Queues = {}
        # By lane, and within it by asker.
        self._replies: dict[str, _Queues] = {}
        self._shares: dict[str, TokenBucket] = {}
        self._held_until: dict[str, float] = {}
        self._serials = count()
        self._query_is_next = False
        self.lines_sent = 0
        self.replies_dropped = 0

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

    def say(self, message: Outgoing, now: float) -> Outgoing | None:
        """Queue a message. Returns whichever is lost by it: this one, or one of a full lane."""
        queued = Queued(message, now, next(self._serials))
        if not _TARGET.fullmatch(message.target):
            return message
        if message.urgency is Urgency.GAME:
            lane = self._games.setdefault(message.lane, deque())
            lane.append(queued)
            return lane.popleft().message if len(lane) > _MOST_GAME_MESSAGES else None
        if message.urgency is Urgency.RECEIPT and not self._throttle.allows(
            now, 2 + sum(self.waiting())
        ):
            return message
        return self._reply(queued, now)

    def say_again(self, refused: SentLine) -> None:
        """Give a line that the server has refused its old place in the queue."""
        if refused.message is refused.queued.message:
            refused.queued.again[refused.number] = refused.text
            self._put_back(refused.queued)

    def fall_back(self, refused: SentLine) -> None:
        """Say in the channel what the server will not take for a nick, if there is such a line."""
        if refused.message is not refused.queued.message:
            return
        if refused.queued.fall_back():
            self._put_back(refused.queued)
        else:
            self.replies_dropped += 1

    def hold(self, lane: str, until: float) -> None:
        self._held_until[lane] = max(until, self._held_until.get(lane, _NEVER_HELD))

    def withdraw(self, lane: str, unwanted: Callable[[Outgoing], bool]) -> list[Outgoing]:
        """Take game messages that have gone stale out of a lane."""
        queue = self._games.get(lane, deque())
        withdrawn = [queued for queued in queue if unwanted(queued.message)]
        for queued in withdrawn:
            queue.remove(queued)
        if not queue:
            self._games.pop(lane, None)
        return [queued.message for queued in withdrawn]

    def forget(self, lane: str) -> None:
        for by_lane in (self._games, self._replies, self._shares, self._held_until):
            by_lane.pop(lane, None)

    def unsent(self) -> tuple[Outgoing, ...]:
        return tuple(queued.message for lane in self._games.values() for queued in lane)

    def waiting(self) -> tuple[int, int]:
        """How many game messages are queued, and how many replies."""
        return _size(self._games), sum(map(_size, self._replies.values()))

    def longest_wait(self, now: float) -> float:
        """Of a game message."""
        return max((now - lane[0].since for lane in self._games.values()), default=0.0)

    def ready_at(self) -> float | None:
        first = self._throttle.ready_at()
        if self._pongs or self._control:
            return first
        times = [max(first, self._open_at(lane)) for lane in self._games]
        lesser = [self._open_at(lane) for lane in self._replies if lane not in self._games]
        if self._queries or lesser:
            # Replies leave a token over, so that they never delay a question or a result.
            open_at = _NEVER_HELD if self._queries else min(lesser)
            times.append(max(self._throttle.ready_at(reserve=1), open_at))
        return min(times, default=None)

    def take(
        self, now: float, router: Router, ping: Callable[[], bytes] | None = None
    ) -> SentLine | bytes | None:
        """The next line that the pace allows: one of a message, or a command.

        `ping` makes a PING that is due. Made as it leaves, it vouches for every earlier line.
        """
        if not self._throttle.allows(now):
            return None
        line: SentLine | bytes | None
        if self._pongs:
            line = self._pongs.popleft()
        elif ping:
            line = ping()
        elif self._control:
            line = self._control.popleft()
        else:
            line = self._next_message(now, router)
        if line:
            self._throttle.spend(now, line if isinstance(line, bytes) else line.raw)
            self.lines_sent += 1
        return line

    def _reply(self, queued: Queued, now: float) -> Outgoing | None:
        message = queued.message
        askers = self._replies.setdefault(message.lane, {})
        if not message.notice and not self._throttle.allows(now, reserve=1):
            # One answer in the channel serves all who have asked the same.
            waiting = (each.message for queue in askers.values() for each in queue)
            if any((each.target, each.text) == (message.target, message.text) for each in waiting):
                return None
        askers.setdefault(message.asker, deque()).append(queued)
        if _size(askers) <= max(_MOST_REPLIES, self._throttle.burst):
            return None
        greediest = max(reversed(askers), key=lambda asker: len(askers[asker]))
        lost = askers[greediest].pop()
        if not askers[greediest]:
            del askers[greediest]
        self.replies_dropped += 1
        return lost.message

    def _put_back(self, queued: Queued) -> None:
        message = queued.message
        if message.urgency is Urgency.GAME:
            queue = self._games.setdefault(message.lane, deque())
        else:
            queue = self._replies.setdefault(message.lane, {}).setdefault(message.asker, deque())
        if queued not in queue:
            insort(queue, queued, key=attrgetter("serial"))

    def _open_at(self, lane: str) -> float:
        held_until = self._held_until.get(lane, _NEVER_HELD)
        not_before = self._games[lane][0].message.not_before if lane in self._games else None
        return held_until if not_before is None else max(held_until, not_before)

    def _next_message(self, now: float, router: Router) -> SentLine | bytes | None:
        while (chosen := self._choose(now)) is not None:
            if isinstance(chosen, bytes):
                return chosen
            queues, name = chosen
            queue = queues.pop(name)
            lane = queue[0].message.lane
            departure = self._next_line(queue[0], router, now)
            if departure is None or departure.last:
                queue.popleft()
            if queue:
                queues[name] = queue
            elif not queues and queues is not self._games:
                del self._replies[lane]
            if departure:
                return departure
        return None

    def _next_line(self, queued: Queued, router: Router, now: float) -> SentLine | None:
        while (head := router.take(queued.message, now)) is None:
            if not queued.fall_back():
                self.replies_dropped += 1
                return None
        return queued.next_line(head, router.source_bytes(), router.is_plain(queued.message.target))

    def _choose(self, now: float) -> tuple[_Queues, str] | bytes | None:
        """A lane that has had more than its share yields to all others, their replies too."""
        first = None
        for lane in self._games:
            if self._open_at(lane) > now + SLACK:
                continue
            if (share := self._share(lane, now)).allows(now):
                share.spend(now)
                return self._games, lane
            first = first or (self._games, lane)
        if first or self._throttle.allows(now, reserve=1):
            return self._choose_lesser(now) or first
        return None

    def _share(self, lane: str, now: float) -> TokenBucket:
        throttle = self._throttle
        limits = throttle.burst + MOST_LINES_A_MESSAGE, throttle.per_second * _LANE_SHARE
        share = self._shares.setdefault(lane, TokenBucket(*limits, now))
        share.change(*limits)
        return share

    def _choose_lesser(self, now: float) -> tuple[_Queues, str] | bytes | None:
        """A reply or a query, in turns. No reply overtakes its own lane's game."""
        self._drop_stale_replies(now)
        idle = (lane for lane in self._replies if lane not in self._games)
        lane = next((lane for lane in idle if self._open_at(lane) <= now + SLACK), None)
        if self._queries and (lane is None or self._query_is_next):
            self._query_is_next = False
            return self._queries.popleft()
        if lane is None:
            return None
        self._query_is_next = True
        askers = self._replies[lane] = self._replies.pop(lane)
        return askers, next(iter(askers))

    def _drop_stale_replies(self, now: float) -> None:
        for lane, askers in list(self._replies.items()):
            for asker, queue in list(askers.items()):
                while queue and _is_stale(queue[0], now):
                    queue.popleft()
                    self.replies_dropped += 1
                if not queue:
                    del askers[asker]
            if not askers:
                del self._replies[lane]


def _size(queues: _Queues) -> int:
    return sum(map(len, queues.values()))


def _is_stale(queued: Queued, now: float) -> bool:
    is_receipt = queued.message.urgency is Urgency.RECEIPT
    return now - queued.since > (_STALE_RECEIPT_SECONDS if is_receipt else _STALE_REPLY_SECONDS)
