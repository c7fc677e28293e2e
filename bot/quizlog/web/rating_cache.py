"""Keeps the ratings that the log does not hold, so that no request works them out from the start.

Those are the public's, which leave out all other channels, and an older log's.
"""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import lru_cache
from pathlib import Path
from threading import Lock, Thread

from quizlog.games.engine.events import Place
from quizlog.history.public_view import PublicReader
from quizlog.history.ratings.current import Ratings
from quizlog.history.ratings.listing import Rateds
from quizlog.history.ratings.stored import last_event
from quizlog_storage.reader import Reader
from quizlog_storage.records import LogError

_STEPS_A_REQUEST = 2
_REST_SECONDS = 0.005

logger = logging.getLogger("quizlog.web")


class _Kept:
    """The ratings of one log, as seen by those who may see these channels."""

    def __init__(self, path: Path, places: frozenset[Place] | None) -> None:
        self.lock = Lock()
        self.ratings = Ratings()
        self._path, self._places = path, places
        self._last_event: tuple[int, bytes] | None = None
        self._is_behind = False

    def catch_up(self, reader: Reader) -> bool:
        """With the lock held. What takes longer is left to a thread."""
        if self._is_behind:
            return False
        # A backup may have been put in the log's place.
        if self._last_event and last_event(reader, self._last_event[0]) != self._last_event:
            self.ratings = Ratings()
        self._last_event = last_event(reader)
        if not self.ratings.catch_up(reader, _STEPS_A_REQUEST):
            self._is_behind = True
            # A daemon, so that Ctrl-C need not wait for it.
            Thread(target=self._work, daemon=True).start()
        return not self._is_behind

    def _work(self) -> None:
        path, places = self._path, self._places
        try:
            with closing(Reader(path) if places is None else PublicReader(path, places)) as log:
                while not self.ratings.catch_up(log, 1):
                    time.sleep(_REST_SECONDS)
        except LogError as error:
            logger.error("%s", error)
        finally:
            self._is_behind = False


_kept = lru_cache(maxsize=16)(_Kept)


@contextmanager
def ratings_of(readers: Sequence[Reader]) -> Iterator[Rateds | None]:
    """None while some are being worked out."""
    with ExitStack() as held:
        logs, is_ready = dict[Reader, Ratings](), True
        for reader in readers:
            kept = _kept(reader.path, reader.places if isinstance(reader, PublicReader) else None)
            if not any(kept.ratings is each for each in logs.values()):
                held.enter_context(kept.lock)
                is_ready &= kept.catch_up(reader)
                logs[reader] = kept.ratings
        yield logs if is_ready else None
