"""Keeps its place in a growing log, and finds the flags that new events raise."""

from typing import NamedTuple

from quizlog.games.engine.events import Place
from quizlog.history.flags import reading
from quizlog.history.flags.closing import Closings, standing_closings
from quizlog.history.flags.detector import DAY_MS, Detector
from quizlog_storage.reader import Reader

# So many events make a step, so that other slow reads get their turn.
_STEP = 5_000
# What is read at most of a channel's past, when it first plays after a start.
_MOST_PAST_EVENTS = 50_000
_MOST_MATCHES = 20_000


class Step(NamedTuple):
    """The channel of each new flag, and whether there is more to read."""

    raised: list[Place]
    is_behind: bool


class Follower:
    """Its memory is a cache: any channel's detector can be made again from the log."""

    def __init__(self, after_seq: int) -> None:
        self._seq = after_seq
        self._ruling_seq = -1
        self._closings: Closings = {}
        self._places: dict[str, Place | None] = {}
        self._detectors: dict[Place, Detector] = {}
        self._active_at: dict[Place, int] = {}
        # Kept here, so that none is lost when a step fails halfway.
        self._raised: list[Place] = []
        self._past_read = 0

    def step(self, reader: Reader) -> Step:
        last = reader.last_seq()
        through, self._past_read = min(last, self._seq + _STEP), 0
        self._follow_rulings(reader)
        for stored in reading.events_between(reader, self._seq, through):
            if place := self._place(reader, stored.match):
                findings = self._detector(reader, place, stored).take(*stored)
                self._raised += [place for each in findings if each.closing is None]
            self._seq = stored.seq
            if self._past_read >= _MOST_PAST_EVENTS:
                break
        else:
            self._seq = max(self._seq, through)
        raised, self._raised = self._raised, []
        return Step(raised, self._seq < last)

    def _follow_rulings(self, reader: Reader) -> None:
        if (seq := reading.last_ruling_seq(reader)) == self._ruling_seq:
            return
        old, new = self._closings, standing_closings(reader)
        changed = [each for each in {*old, *new} if old.get(each) != new.get(each)]
        self._closings, self._ruling_seq = new, seq
        for place, detector in list(self._detectors.items()):
            detector.closings = new
            if any(map(detector.knows, changed)):
                del self._detectors[place]

    def _place(self, reader: Reader, match_id: str) -> Place | None:
        if match_id not in self._places:
            if len(self._places) >= _MOST_MATCHES:
                self._places.clear()
            self._places[match_id] = reading.place_of(reader, match_id)
        return self._places[match_id]

    def _detector(self, reader: Reader, place: Place, stored: reading.Stored) -> Detector:
        self._note_activity(place, stored.at)
        if place not in self._detectors:
            detector = Detector(place, self._closings)
            within = reading.matches_for(reader, *place, stored.at)
            played, _ = reading.newest(within, _MOST_PAST_EVENTS)
            # What the past raises was told at the time.
            list(reading.detect(reader, detector, played, through=stored.seq - 1))
            self._past_read += sum(each.size for each in played)
            self._detectors[place] = detector
        return self._detectors[place]

    def _note_activity(self, place: Place, at: int) -> None:
        """Lets go of the channel that has been quiet longest, once nothing in it counts."""
        self._active_at.pop(place, None)
        self._active_at[place] = at
        quietest = next(iter(self._active_at))
        if self._active_at[quietest] < at - DAY_MS:
            del self._active_at[quietest]
            self._detectors.pop(quietest, None)
