"""Interrupts a channel's match while the bot cannot be heard or a netsplit holds players away."""

from collections.abc import Iterable

from quizlog.clock import Alarm
from quizlog.games import inputs
from quizlog.games.events import Cause, PlayerId
from quizlog.host.room import Room
from quizlog.irc.happenings import Person
from quizlog.irc.speech import Speech

_KNOCK_SECONDS = 10.0
# After a change of modes, which may be the voice or the unban that the bot is waiting for.
_EAGER_KNOCK_SECONDS = 1.0


class Attendance:
    """Also the watch of its own test lines."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.present = False
        self._speaker = room.venue.speaker
        self._clock = room.venue.stage.clock
        self._knock_alarm = Alarm(self._clock, self._knock)
        self._knocking = False
        self._knock_at = 0.0
        self._split_off: set[PlayerId] = set()

    def arrived(self) -> None:
        self.present, venue = True, self.room.venue
        if self.room.current and venue.client.session:
            # Players who think that the bot is still there may have been guessing all at once.
            venue.client.session.intake.assume_rush(venue.channel.name, self._clock.now())
        self.heard_again()

    def left(self, cause: Cause, silent_seconds: float, unsent: Iterable[Speech] = ()) -> None:
        self.present = self._knocking = False
        self._knock_alarm.set(None)
        self._speaker.hold(unsent)
        self._speaker.fall_silent()
        self._interrupt(cause, silent_seconds)

    def unheard(self, cause: Cause) -> None:
        """A line was refused or never confirmed, though the bot is in the channel."""
        session = self.room.venue.client.session
        if session and self.present and self.room.current and self._speaker.audible:
            self._speaker.fall_silent()
            self._interrupt(cause, self._clock.now() - session.heard_at)
            self._plan_knock(_KNOCK_SECONDS)

    def split(self, person: Person) -> None:
        match = self.room.current
        if match and (player := match.recognise(person).player) in match.game.in_play(match.state):
            if match.state.interruption is None:
                self._split_off.clear()
            self._split_off.add(player)
            self._interrupt("netsplit", 0)

    def returned(self, person: Person) -> None:
        match = self.room.current
        if match and match.state.interruption and match.state.interruption.cause == "netsplit":
            self._split_off.discard(match.recognise(person).player)
            if not self._split_off:
                self.resume()

    def renamed(self) -> None:
        """A prompt that names the old nick would send answers to nobody, so it is posed again."""
        state = self.room.current and self.room.current.state
        if state and state.window and state.window.opened.private and not state.interruption:
            self._interrupt("link", 0)
            self.resume()

    def modes_changed(self) -> None:
        if self._knock_alarm.is_set:
            self._plan_knock(min(_EAGER_KNOCK_SECONDS, self._knock_at - self._clock.now()))

    def knock_failed(self) -> None:
        if self._knocking:
            self._knocking = False
            self._plan_knock(_KNOCK_SECONDS)

    def heard_again(self) -> None:
        if self.present:
            self._knocking = False
            self._knock_alarm.set(None)
            self._speaker.speak_again()
            self.resume()

    def resume(self) -> None:
        if self.room.current and self._speaker.audible:
            self.room.current.feed(inputs.Resume())

    def begun(self) -> None:
        """A match that starts while the bot is muted waits like any other."""
        if not self._speaker.audible:
            self._interrupt("mute", 0)

    def stop(self) -> None:
        self._knock_alarm.set(None)
        self._interrupt("shutdown", 0)

    def _interrupt(self, cause: Cause, silent_seconds: float) -> None:
        if self.room.current:
            self.room.current.feed(inputs.Interrupt(cause, silent_seconds))

    def _plan_knock(self, wait: float) -> None:
        self._knock_at = self._clock.now() + wait
        self._knock_alarm.set(self._knock_at)

    def _knock(self) -> None:
        # Resuming on hope alone would restart the outage's clock, and nothing would be abandoned.
        if self.room.current:
            self._knocking = True
            self._speaker.knock(self._speaker.voice(str).text("I can speak again."), self)
        else:
            self._speaker.speak_again()
