"""What the bot says in one channel, and to its members."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple

from quizlog.channels.allowances import Allowances, Someone, share_key
from quizlog.channels.backlog import TEST, Backlog
from quizlog.games.engine.translator import Names, Refusal, Translator
from quizlog.irc.outgoing import Outgoing, Urgency
from quizlog.text import strip_formatting
from quizlog.token_bucket import TokenBucket
from quizlog_config.channel_settings import ChannelConfig, ChannelSettings

if TYPE_CHECKING:
    # It loads the TLS libraries, which a command on a stopped log does not need.
    from quizlog.irc.client import NetworkClient

# A match that is silent for longer is waiting for a puzzle, and does not count as load.
_LIVELY_SECONDS = 120.0
# Refusals said in the channel: so many at once, then so many a second. The rest go by notice.
_OPEN_REFUSALS = 4, 0.1

# What the channel is told of a notice that the server will not take.
Otherwise = Literal["openly", "apology", "nothing"]

UNANSWERED = Refusal("I cannot answer everything just now. Ask again in a minute.")


class ReplyWatch(NamedTuple):
    """Comes back if a reply is dropped, so that its asker can be told."""

    output: ChannelOutput
    person: Someone


class ChannelOutput:
    """Queues a channel's lines. Results that are not heard are said when the bot is back."""

    def __init__(
        self, client: NetworkClient, channel: ChannelConfig, allowances: Allowances
    ) -> None:
        self._allowances = allowances
        self.serve(client, channel)
        self.backlog = Backlog()
        self._spoke_at = float("-inf")
        self.audible = False
        self._open_refusals = TokenBucket(*_OPEN_REFUSALS)
        # Says the results after a `seq` from the log, which only the running bot can do.
        self.retell: Callable[[int], None] | None = None

    @property
    def is_lively(self) -> bool:
        return self._client.clock.now() - self._spoke_at < _LIVELY_SECONDS

    @property
    def owed_after(self) -> int | None:
        return self.backlog.owed_after(self._client.clock.now())

    def note_activity(self) -> None:
        self._spoke_at = self._client.clock.now()

    def serve(self, client: NetworkClient, channel: ChannelConfig) -> None:
        self._client, self._channel = client, channel
        aliases = channel.settings.aliases
        self._renamed = {name: word for word, name in aliases.items() if name in aliases}

    def translator(
        self, name: Names = str, channel_settings: ChannelSettings | None = None, seal: str = ""
    ) -> Translator:
        now, bot = self._channel.settings, self._client.nick
        language = (channel_settings or now).language
        place = self._channel.name or "#channel"
        rest = now.web_url, self._renamed, self._client.network.name
        return Translator(language, now.prefix, bot, place, name, seal, *rest)

    def say(
        self,
        text: str,
        urgency: Urgency = Urgency.RESULT,
        asker: str = "",
        watch: object | None = None,
        not_before: float | None = None,
        confirm: bool = False,
        after: int | None = None,
    ) -> None:
        """Say a line of the game. `Outgoing` explains the arguments.

        With `after`, it tells of events stored after that `seq`, and is said until it is heard.
        """
        name, text = self._channel.name, self._styled(text)
        message = Outgoing(
            name, name, text, urgency, False, watch, asker, confirm, None, not_before
        )
        self.note_activity()
        if after is not None:
            message = self.backlog.add_result(message, after, self._client.clock.now())
        if self.audible:
            self._client.say(message)
        else:
            self.hold([message])

    def test(self, text: str, watch: object) -> None:
        """Try a line although the last one did not get through."""
        name = self._channel.name
        self._client.say(Outgoing(name, name, text, watch=watch, token=TEST))

    def may_reply(self, person: Someone) -> bool:
        """Use up one of the person's replies. If there is none, they are told so."""
        if not (allowed := self._allowances.take_reply(person)):
            self.tell_ignored(UNANSWERED, person)
        return allowed

    def take_open_refusal(self) -> bool:
        """Whether a refusal can be said in the channel without holding up or burying its game."""
        session = self._client.session
        is_free = (
            self.audible and session is not None and not session.outbox.has_game(self._channel.name)
        )
        return is_free and self._open_refusals.take(self._client.clock.now())

    def reply(
        self,
        text: str,
        person: Someone,
        privately: bool = False,
        urgency: Urgency = Urgency.REPLY,
        otherwise: Otherwise = "openly",
    ) -> None:
        """Reply in the channel, or `privately` by notice, which other bots never answer."""
        message = self._addressed(text, person.nick if privately else None, urgency, otherwise)
        # With "nothing", the asker is not told of a dropped reply either.
        watch = None if otherwise == "nothing" else ReplyWatch(self, person)
        self._client.say(message._replace(asker=share_key(person), watch=watch, confirm=False))

    def tell_ignored(self, why: Refusal, person: Someone) -> None:
        """Tell someone that they are being ignored, unless they have been told of late."""
        if self._allowances.take_sign(why.message, person):
            text = self.translator().refusal(why)
            self._client.say(self._addressed(text, person.nick, Urgency.ACKNOWLEDGEMENT, "openly"))

    def withdraw(self, is_stale: Callable[[object], bool]) -> None:
        """Take back the game's lines whose watch is stale."""
        if session := self._client.session:
            session.withdraw(self._channel.name, is_stale)

    def take_back(self, unwanted: Callable[[Outgoing], bool]) -> list[Outgoing]:
        session = self._client.session
        return session.outbox.withdraw(self._channel.name, unwanted) if session else []

    def hold(self, unsent: Iterable[Outgoing]) -> None:
        self.backlog.hold(unsent, self._client.clock.now())

    def trust_written(self) -> None:
        """The bot leaves of its own accord, and will not learn what becomes of its last lines."""
        if self.audible and (session := self._client.session):
            self.backlog.trust_all_but(session.outbox.unsent())

    def fall_silent(self) -> None:
        self.audible = False
        self.hold(self.take_back(lambda _: True))

    def speak_again(self) -> None:
        if not self.audible:
            after = self.backlog.drop_outdated(self._client.clock.now())
            if after is not None and self.retell:
                self.retell(after)
            self.audible = True
            # A line that was refused for its colour meanwhile is in the queue again.
            self.take_back(lambda each: each.token not in (None, TEST))
            for message in self.backlog.to_say_again(self._client.clock.now()):
                self._client.say(message)

    def _addressed(
        self, text: str, nick: str | None, urgency: Urgency, otherwise: Otherwise
    ) -> Outgoing:
        name, text = self._channel.name, self._styled(text)
        fallback = self._fallback(text, nick, otherwise) if nick else None
        return Outgoing(name, nick or name, text, urgency, bool(nick), fallback=fallback)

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
