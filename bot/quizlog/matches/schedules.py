"""Starts the games that channels have scheduled, each once, and reminds of them."""

import logging
from collections.abc import Iterator, Mapping
from datetime import date, datetime, timedelta
from functools import partial
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from quizlog.channels.channel import Channel
from quizlog.channels.directory import ChannelDirectory
from quizlog.channels.refusals import Refused
from quizlog.channels.schedule_entries import Entry
from quizlog.clock import Alarm, Clock
from quizlog.eventlog.channel_events import (
    ChannelEvent,
    ScheduleChanged,
    ScheduleReached,
    stream_of,
)
from quizlog.eventlog.saved_values import SavedValue
from quizlog.eventlog.store import EventStore
from quizlog.games.engine.events import Place
from quizlog.games.engine.translator import ENGLISH, Refusal
from quizlog.irc.outgoing import Urgency
from quizlog.matches import start_orders
from quizlog.matches.start_queue import Outcome, Start, StartQueue
from quizlog_config.schedule_times import Occurrence

log = logging.getLogger(__name__)

REMINDER_SECONDS = 600.0
LATEST_SECONDS = 900.0
# Timers run on a steady clock, so the wall clock, which may jump, is looked at this often.
_LOOK_SECONDS = 5.0
_WAITING_SECONDS = 1.0
# No change of time zone takes the date back further. Beyond it, the clock was wrong.
_MOST_AHEAD = timedelta(days=2)


class _Memory(Struct, frozen=True):
    """By entry: when the bot first saw it in the file, and the day of its last reminder."""

    listed_at: dict[str, float] = {}
    reminded: dict[str, date] = {}
    # By entry: its channel's time zone, and since when it has been that.
    zones: dict[str, tuple[str, float]] = {}
    # The entries whose last start found no room, which go first the next time.
    crowded_out: frozenset[str] = frozenset()


class Schedules:
    """A start and the event that says so share a transaction, so no crash can double or lose it."""

    def __init__(
        self,
        directory: ChannelDirectory,
        channels: Mapping[Place, Channel],
        starts: StartQueue,
        store: EventStore,
        clock: Clock,
    ) -> None:
        self._directory = directory
        self._channels = channels
        self._starts = starts
        self._store = store
        self._clock = clock
        self._alarm = Alarm(clock, self._look)
        self._memory = SavedValue(store, "schedules", _Memory, _Memory())
        self._entries: dict[Place, list[Entry]] = {}
        self._look_at: dict[Place, float] = {}
        self._queued: dict[Place, tuple[Entry, Start]] = {}
        # What has been appended, which the directory's records may not show yet.
        self._reached: dict[str, date] = {}

    def follow(self) -> None:
        """Take on the channels and schedules as they are now."""
        directory, now, old = self._directory, self._clock.utc(), self._memory.value
        places = (place for place in self._channels if not directory.is_visit(place))
        self._entries = {p: found for p in places if (found := directory.schedule(p))}
        keys = {_key(p, entry): entry for p, each in self._entries.items() for entry in each}
        listed = (key for key, entry in keys.items() if entry.added_at is None)
        reminded = {key: day for key, day in old.reminded.items() if key in keys}
        listed_at = {key: old.listed_at.get(key, now) for key in listed}
        crowded_out = old.crowded_out.intersection(keys)
        self._memory.keep(_Memory(listed_at, reminded, dict(self._zones(now)), crowded_out))
        self._reached = {key: day for key, day in self._reached.items() if key in keys}
        for place, (entry, start) in list(self._queued.items()):
            if entry not in self._entries.get(place, ()):
                del self._queued[place]
                self._starts.withdraw(start)
        self._look_at = dict.fromkeys(self._entries, -inf)
        self._alarm.set(self._clock.now() if self._entries else None)

    def _zones(self, now: float) -> Iterator[tuple[str, tuple[str, float]]]:
        for place, entries in self._entries.items():
            zone = self._channels[place].settings.timezone
            for key in (_key(place, entry) for entry in entries):
                before, since = self._memory.value.zones.get(key, (zone, 0.0))
                yield key, (zone, since if before == zone else now)

    def drop_uncommitted(self) -> None:
        self._reached.clear()

    def stop(self) -> None:
        self._alarm.set(None)

    def _look(self) -> None:
        now = self._clock.utc()
        self._alarm.set(self._clock.now() + _LOOK_SECONDS)
        if not self._store.is_ready:
            return
        due = [place for place, at in self._look_at.items() if at <= now]
        for place in sorted(due, key=self._was_crowded_out, reverse=True):
            channel = self._channels[place]
            self._look_at[place] = min(self._serve(channel, e, now) for e in self._entries[place])
        wait = min([_LOOK_SECONDS, *(at - now for at in self._look_at.values())])
        self._alarm.set(self._clock.now() + max(wait, 0.01))

    def _was_crowded_out(self, place: Place) -> bool:
        keys = (_key(place, entry) for entry in self._entries[place])
        return not self._memory.value.crowded_out.isdisjoint(keys)

    def _serve(self, channel: Channel, entry: Entry, now: float) -> float:
        """Returns when the entry next needs a look."""
        zone, since = channel.config.timezone, self._since(channel.place, entry)
        due = entry.when.latest_by(now, zone)
        if due and due.utc > since and not self._is_settled(channel, entry, due):
            self._start(channel, entry, due, now - due.utc)
            return now + _WAITING_SECONDS
        if (coming := entry.when.next_after(now, zone)) is None:
            return inf
        remind_at = coming.utc - REMINDER_SECONDS
        if now < remind_at:
            return remind_at
        is_wanted = since <= remind_at and not self._is_settled(channel, entry, coming)
        if is_wanted and not self._remind(channel, entry, coming, coming.utc - now):
            return min(coming.utc, now + _LOOK_SECONDS)
        return coming.utc

    def _since(self, place: Place, entry: Entry) -> float:
        """What fell due before this was not missed."""
        key, memory = _key(place, entry), self._memory.value
        if entry.added_at is None:
            since = memory.listed_at[key]
        elif entry.when.once:
            # One that passed while the bot had left must be skipped, or it would stay listed.
            since = entry.added_at
        else:
            since = max(entry.added_at, self._directory.record(place).since)
        return max(since, memory.zones[key][1])

    def _is_settled(self, channel: Channel, entry: Entry, due: Occurrence) -> bool:
        stored = self._directory.record(channel.place).last_reached.get(str(entry.when))
        last = self._reached.get(_key(channel.place, entry), stored)
        return last is not None and due.day <= last <= due.day + _MOST_AHEAD

    def _remind(self, channel: Channel, entry: Entry, coming: Occurrence, seconds: float) -> bool:
        """False if that has to wait."""
        key, memory = _key(channel.place, entry), self._memory.value
        if memory.reminded.get(key) == coming.day or seconds < 60:
            return True
        if not channel.output.audible:
            return False
        self._memory.keep(replace(memory, reminded=memory.reminded | {key: coming.day}))
        if isinstance(order := self._order(channel, entry), start_orders.StartOrder):
            at = datetime.fromtimestamp(coming.utc, channel.config.timezone)
            text = channel.output.translator().plural(
                "{game} starts in {n} minute, at {time}.",
                "{game} starts in {n} minutes, at {time}.",
                round(seconds / 60),
                game=order.game.title,
                time=f"{at:%H:%M %Z}",
            )
            channel.output.say(text, Urgency.ASIDE)
        return True

    def _start(self, channel: Channel, entry: Entry, due: Occurrence, late: float) -> None:
        place, waiting = channel.place, self._starts.waiting_in(channel)
        settle = partial(self._settle, channel, entry, due)
        is_queued = waiting is not None and self._queued.get(place) == (entry, waiting)
        if late > LATEST_SECONDS:
            if waiting and is_queued:
                self._starts.withdraw(waiting, is_too_late=True)
            settle(None, "more than 15 minutes late")
        elif channel.output.audible and not (waiting and waiting.make):
            order = self._order(channel, entry)
            if isinstance(order, Refusal):
                settle(order)
            elif start := self._starts.order(channel, order.game, order.command, settle):
                self._queued[place] = entry, start

    def _order(self, channel: Channel, entry: Entry) -> start_orders.StartOrder | Refusal:
        try:
            return start_orders.read(entry.start, channel.config, self._directory.library)
        except Refused as refused:
            return refused.refusal

    def _settle(
        self,
        channel: Channel,
        entry: Entry,
        due: Occurrence,
        outcome: Outcome,
        cause: str = "called off",
    ) -> None:
        place, when = channel.place, str(entry.when)
        key, memory = _key(place, entry), self._memory.value
        crowded_out = memory.crowded_out - {key}
        if self._queued.get(place, [None])[0] == entry:
            del self._queued[place]
            crowded_out |= {key} if outcome is None else set()
        self._memory.keep(replace(memory, crowded_out=crowded_out))
        self._reached[key] = due.day
        match_id = outcome if isinstance(outcome, str) else None
        if isinstance(outcome, Refusal):
            tr, cause = channel.output.translator(), ENGLISH.refusal(outcome)
            text = tr.text("The scheduled start is skipped: {cause}", cause=tr.refusal(outcome))
            self._store.after_commit(partial(channel.output.say, text, Urgency.ASIDE))
        if match_id is None:
            log.warning("%s %s: %s of %s is skipped: %s", *place, entry.start, when, cause)
        day, skipped = due.day.isoformat(), None if match_id else cause
        events: list[ChannelEvent] = [
            ScheduleReached(*place, when, entry.start, day, match_id, skipped)
        ]
        if entry.when.once and entry.added_at is not None:
            events.append(ScheduleChanged(*place, when))
        self._store.append(
            stream_of(place), events, committed=lambda _: self._directory.read(place)
        )


def _key(place: Place, entry: Entry) -> str:
    return f"{place.network} {place.channel} {entry.when}"
