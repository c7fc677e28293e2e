"""Tells each channel of its champions, however long after the season's end the bot is back."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from quizlog.channels import season_lines
from quizlog.channels.channel import Channel
from quizlog.clock import Alarm, Clock
from quizlog.eventlog.codec import decoded
from quizlog.eventlog.saved_values import SavedValue
from quizlog.eventlog.season_events import SeasonClosed, TitleCorrected, stream_of
from quizlog.eventlog.store import EventStore
from quizlog.games.engine.events import Place
from quizlog.games.engine.translator import Translator
from quizlog.history import seasons
from quizlog.history.seasons import Season
from quizlog_storage.reader import Reader

_MOST_LINES = 4
# A crash between a line and the note that it was heard repeats it, so that follows soon.
_CONFIRM_SECONDS = 0.5


class _Said(NamedTuple):
    # The last event that was told, and the `after` with which its line went to the channel.
    seq: int
    after: int


class SeasonNews:
    """Keeps, for each channel, the last event of its seasons that it has heard of."""

    def __init__(self, store: EventStore, clock: Clock, channels: Mapping[Place, Channel]) -> None:
        self._store = store
        self._clock = clock
        self._channels = channels
        self._heard = SavedValue(store, "seasons heard", dict[str, int], {})
        self._said: dict[Place, _Said] = {}
        self._waiting: set[Place] | None = None
        self._alarm = Alarm(clock, self.save)

    def note(self, place: Place) -> None:
        self._untold().add(place)
        self.tell()

    def tell(self) -> None:
        if not self._store.writable:
            return
        self.save()
        for place in sorted(self._untold()):
            if (channel := self._channels.get(place)) and channel.output.audible:
                self._untold().remove(place)
                self._tell(channel)

    def save(self) -> None:
        for place, said in list(self._said.items()) if self._store.writable else ():
            channel = self._channels.get(place)
            if channel and (owed := channel.output.owed_after) is not None and owed <= said.after:
                continue
            del self._said[place]
            self._heard.keep(self._heard.value | {stream_of(place): said.seq})

    def _untold(self) -> set[Place]:
        if self._waiting is None:
            self._waiting = {each.place for each in seasons.listed(self._store.reader)}
        return self._waiting

    def _tell(self, channel: Channel) -> None:
        reader, place, stream = self._store.reader, channel.place, stream_of(channel.place)
        told = self._said[place].seq if place in self._said else self._heard.value.get(stream, 0)
        news = [
            (row.seq, event)
            for row, event in decoded(reader.rows(stream, f"seq > {told}"))
            if (isinstance(event, SeasonClosed) and event.titles)
            or (isinstance(event, TitleCorrected) and event.changes_hands)
        ]
        known = {each.name: each for each in seasons.listed(reader, *place)}
        for seq, event in news[-_MOST_LINES:]:
            self._said[place] = _Said(seq, self._store.released_seq)
            text = _worded(reader, known[event.season], event, channel.output.translator())
            channel.output.say(text, after=self._store.released_seq)
            self._alarm.set(self._clock.now() + _CONFIRM_SECONDS)


def _worded(
    reader: Reader, season: Season, event: SeasonClosed | TitleCorrected, tr: Translator
) -> str:
    won = partial(seasons.championship, reader, season)
    if isinstance(event, SeasonClosed):
        return season_lines.season_over(season.name, map(won, event.titles), tr)
    return season_lines.corrected(won(event.title), tr)
