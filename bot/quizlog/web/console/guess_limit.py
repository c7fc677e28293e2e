"""Limits how fast the tokens of links and sessions can be guessed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock

from quizlog.console_messages import hashed
from quizlog.token_bucket import TokenBucket, TokenBuckets
from quizlog.web.console.bot_client import NotDone
from quizlog.web.http_messages import Request

# So many wrong ones at once, and then so many a second.
_EACH_ADDRESS = 10, 1 / 30
# A proxy that passes on a client's own X-Forwarded-For lets it pose as many.
_IN_ALL = 300, 1.0
_MOST_REMEMBERED = 10_000


class GuessLimit:
    """Counts wrong tokens. One that the bot has judged before is no guess, and is never held up.

    So a guesser ends nobody's session, and an old cookie counts once and not with every page.
    """

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._lock = Lock()
        self._each, self._all = TokenBuckets(*_EACH_ADDRESS), TokenBucket(*_IN_ALL)
        # Their hashes, the least recently used first.
        self._judged: dict[bytes, None] = {}

    def note_judged(self, token: str) -> None:
        with self._lock:
            self._judged[hashed(token)] = self._judged.pop(hashed(token), None)
            if len(self._judged) > _MOST_REMEMBERED:
                del self._judged[next(iter(self._judged))]

    @contextmanager
    def trying(self, request: Request, token: str) -> Iterator[None]:
        """Wraps asking the bot about a token. It counts wrong ones, and refuses after many."""
        # The last entry is the one that the proxy itself has added.
        address = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()[:64]
        with self._lock:
            buckets = () if hashed(token) in self._judged else (self._each[address], self._all)
            if not all(bucket.allows(self._now()) for bucket in buckets):
                raise NotDone(
                    "too many", "There were too many wrong logins. Try again in a minute."
                )
        try:
            yield
        except NotDone as error:
            if error.failure == "ended":
                self.note_judged(token)
                with self._lock:
                    for bucket in buckets:
                        bucket.spend(self._now())
            raise
        self.note_judged(token)
