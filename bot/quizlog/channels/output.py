"""What the bot says in one channel, and to its members."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Literal

from quizlog.games.engine.translator import Names, Translator
from quizlog.irc.client import NetworkClient
from quizlog.irc.outgoing import Outgoing, Urgency
from quizlog.irc.token_bucket import TokenBucket
from quizlog.text import strip_formatting
from quizlog_config.settings import ChannelConfig, ChannelSettings

_MOST_HELD = 4
# A match that is silent for longer is waiting for a puzzle, and books none of the pace.
_LIVELY_SECONDS = 120.0

# What the channel is told of a notice that the server will not take.
Otherwise = Literal["openly", "apology", "nothing"]


class ChannelOutput:
    """Queues a channel's lines. Results that cannot be said are kept until the bot is back."""

    def __init__(self, client: NetworkClient, channel: ChannelConfig) -> None:
        self._client = client
        self._channel = channel
        self._held: deque[Outgoing] = deque(maxlen=_MOST_HELD)
        self._spoke_at = float("-inf")
        self._insisting = TokenBucket(1, 1 / _LIVELY_SECONDS, client.clock.now())
        self.audible = False

    @property
    def is_lively(self) -> bool:
        return self._client.clock.now() - self._spoke_at < _LIVELY_SECONDS

    def serve(self, client: NetworkClient, channel: ChannelConfig) -> None:
        self._client, self._channel = client, channel

    def translator(
        self, name: Names = str, channel_settings: ChannelSettings | None = None, seal: str = ""
    ) -> Translator:
        now, bot = self._channel.settings, self._client.nick
        language = (channel_settings or now).language
        return Translator(language, now.prefix, bot, self._channel.name, name, seal, now.web_url)

    def say(
        self,
        text: str,
        watch: object | None = None,
        confirm: bool = True,
        not_before: float | None = None,
    ) -> None:
        name, text = self._channel.name, self._styled(text)
        message = Outgoing(name, name, text, watch=watch, confirm=confirm, not_before=not_before)
        self._spoke_at = self._client.clock.now()
        if self.audible:
            self._client.say(message)
        else:
            self.hold([message])

    def test(self, text: str, watch: object) -> None:
        """Try a line although the last one did not get through."""
        self._client.say(Outgoing(self._channel.name, self._channel.name, text, watch=watch))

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
            Outgoing(
                name, to or name, text, urgency, bool(to), asker=to or asker, fallback=fallback
            )
        )

    def insist(self, text: str, to: str) -> bool:
        """A reply that must get through a busy link. False if it is too soon for another."""
        now = self._client.clock.now()
        if not self._insisting.allows(now):
            return False
        self._insisting.spend(now)
        self.reply(text, to, Urgency.GAME)
        return True

    def withdraw(self, unwanted: Callable[[Outgoing], bool]) -> list[Outgoing]:
        session = self._client.session
        return session.outbox.withdraw(self._channel.name, unwanted) if session else []

    def hold(self, unsent: Iterable[Outgoing]) -> None:
        # A question is not kept: resuming poses it afresh.
        self._held += (message for message in unsent if message.watch is None)

    def fall_silent(self) -> None:
        self.audible = False
        self.hold(self.withdraw(lambda _: True))

    def speak_again(self) -> None:
        self.audible = True
        while self._held:
            self._client.say(self._held.popleft())

    def _fallback(self, text: str, nick: str, otherwise: Otherwise) -> str | None:
        session, tr = self._client.session, self.translator()
        channels = session.state.roster.channels_of(nick) if session else ()
        if otherwise == "nothing" or self._channel.name not in channels:
            return None
        if otherwise == "apology":
            text = tr.text(
                "The server will not let me write to you just now. Try again in a minute."
            )
        return tr.text("For {name}: {text}", name=nick, text=text)

    def _styled(self, text: str) -> str:
        return text if self._channel.settings.colours else strip_formatting(text)
