"""A channel's mouth. Results that could not be said are kept until the bot is back."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Literal

from quizlog.clock import Clock
from quizlog.games.voice import Names, Voice
from quizlog.irc.factory import NetworkClient
from quizlog.irc.pace import Pace
from quizlog.irc.speech import Speech, Urgency
from quizlog.text import strip_formatting
from quizlog_config.settings import Channel, Flood, House

_MOST_HELD = 4
_MOST_ASKERS = 2_000
# A match that has been silent for longer is waiting for a host, and takes no lines.
_LIVELY_SECONDS = 120.0

# What the channel is told of a notice that the server will not take.
Otherwise = Literal["openly", "apology", "nothing"]


class Replies:
    """Limits what one person can draw from the bot to a share of the link's own allowance."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.configure(Flood())

    def configure(self, flood: Flood) -> None:
        self._limits = max(flood.burst, 2), flood.per_second * 0.4
        self._paces: dict[object, Pace] = {}

    def allow(self, address: str, account: str | None) -> bool:
        now, asker = self._clock.now(), (address, account)
        pace = self._paces.pop(asker, None) or Pace(*self._limits, now)
        self._paces[asker] = pace
        if len(self._paces) > _MOST_ASKERS:
            del self._paces[next(iter(self._paces))]
        allowed = pace.allows(now)
        if allowed:
            pace.spend(now)
        return allowed


class Speaker:
    def __init__(self, client: NetworkClient, channel: Channel) -> None:
        self._client = client
        self._channel = channel
        self._held: deque[Speech] = deque(maxlen=_MOST_HELD)
        self._spoke_at = float("-inf")
        self._insisting = Pace(1, 1 / _LIVELY_SECONDS, client.clock.now())
        self.audible = False

    @property
    def is_lively(self) -> bool:
        return self._client.clock.now() - self._spoke_at < _LIVELY_SECONDS

    def serve(self, client: NetworkClient, channel: Channel) -> None:
        self._client, self._channel = client, channel

    def voice(self, name: Names, house: House | None = None, seal: str = "") -> Voice:
        now, bot = self._channel.house, self._client.nick
        language = (house or now).language
        return Voice(language, now.prefix, bot, self._channel.name, name, seal, now.web_url)

    def say(
        self,
        text: str,
        watch: object | None = None,
        confirm: bool = True,
        not_before: float | None = None,
    ) -> None:
        name, text = self._channel.name, self._styled(text)
        speech = Speech(name, name, text, watch=watch, confirm=confirm, not_before=not_before)
        self._spoke_at = self._client.clock.now()
        if self.audible:
            self._client.say(speech)
        else:
            self.hold([speech])

    def knock(self, text: str, watch: object) -> None:
        """Try a line although the last one did not get through."""
        self._client.say(Speech(self._channel.name, self._channel.name, text, watch=watch))

    def reply(
        self,
        text: str,
        to: str | None = None,
        urgency: Urgency = Urgency.REPLY,
        asker: str = "",
        otherwise: Otherwise = "openly",
    ) -> None:
        """In the channel, or to a nick by notice, which other bots never answer."""
        name, text = self._channel.name, self._styled(text)
        fallback = self._fallback(text, to, otherwise) if to else None
        self._client.say(
            Speech(name, to or name, text, urgency, bool(to), asker=to or asker, fallback=fallback)
        )

    def insist(self, text: str, to: str) -> bool:
        """A reply that must get through a busy link. False if it is too soon for another."""
        now = self._client.clock.now()
        if not self._insisting.allows(now):
            return False
        self._insisting.spend(now)
        self.reply(text, to, Urgency.GAME)
        return True

    def withdraw(self, unwanted: Callable[[Speech], bool]) -> list[Speech]:
        session = self._client.session
        return session.outbox.withdraw(self._channel.name, unwanted) if session else []

    def hold(self, unsent: Iterable[Speech]) -> None:
        # A question is not kept: resuming poses it afresh.
        self._held += (speech for speech in unsent if speech.watch is None)

    def fall_silent(self) -> None:
        self.audible = False
        self.hold(self.withdraw(lambda _: True))

    def speak_again(self) -> None:
        self.audible = True
        while self._held:
            self._client.say(self._held.popleft())

    def _fallback(self, text: str, nick: str, otherwise: Otherwise) -> str | None:
        session, voice = self._client.session, self.voice(str)
        channels = session.view.roster.channels_of(nick) if session else ()
        if otherwise == "nothing" or self._channel.name not in channels:
            return None
        if otherwise == "apology":
            text = voice.text(
                "The server will not let me write to you just now. Try again in a minute."
            )
        return voice.text("For {name}: {text}", name=nick, text=text)

    def _styled(self, text: str) -> str:
        return text if self._channel.house.colours else strip_formatting(text)
