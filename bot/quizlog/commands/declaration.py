"""What a command declares, is given and gives back."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeVar

from quizlog.channels.allowances import Stored
from quizlog.channels.channel import Channel
from quizlog.channels.directory import ChannelDirectory, Maker
from quizlog.commands.console_sessions import Logins
from quizlog.eventlog.store import EventStore
from quizlog.games.engine.events import PlayerId
from quizlog.games.engine.translator import Refusal, Translator
from quizlog.irc.events import Heard, Person
from quizlog.matches.registry import MatchRegistry
from quizlog.matches.runner import MatchRunner
from quizlog.matches.start_queue import StartQueue
from quizlog.moderation.request import RulingContext
from quizlog_storage.reader import Reader

R = TypeVar("R")


class Right(Enum):
    """Who may use a command. The bot's operator may use all."""

    ANYONE = auto()
    STARTER = auto()
    CHANNEL_OPERATOR = auto()
    OWNER = auto()
    MODERATOR = auto()
    BOT_OPERATOR = auto()


class Member(NamedTuple):
    """Someone on IRC: their line, and the channel that it is meant for.

    From the web console, the line is empty.
    """

    channel: Channel
    heard: Heard


# Who asks. None is the bot's operator, since nobody else can open the control socket.
Principal = Member | None


class Reply(NamedTuple):
    """An answer in IRC. It is worded only if the person's allowance of replies is not used up."""

    word: Callable[[Translator], str]
    privately: bool = False
    # Not for the channel, even if the server will not take a notice.
    secret: bool = False
    # It says that something was taken, so it is sent whatever the person's allowance.
    acknowledges: bool = False


class LookUp(NamedTuple):
    """A reply that needs a slow read, which is made only if the person may have a reply."""

    find: Callable[[Reader], Reply]


# A dict is the answer for the control socket.
Response = Reply | LookUp | Refusal | dict[str, Any] | None


@dataclass(frozen=True)
class CommandContext:
    """What a command works with. `channel`, `person` and the like need a principal."""

    principal: Principal
    store: EventStore
    matches: MatchRegistry
    starts: StartQueue
    moderation: RulingContext
    declarations: Mapping[str, "Declaration[Any]"]
    directory: ChannelDirectory
    logins: Logins

    def now(self) -> datetime:
        return datetime.fromtimestamp(self.moderation.clock.utc(), self.channel.config.timezone)

    @property
    def is_from_irc(self) -> bool:
        """Else the answer goes to the control socket."""
        return self.principal is not None and bool(self.principal.heard.text)

    @property
    def reader(self) -> Reader:
        return self.store.reader

    @property
    def channel(self) -> Channel:
        assert self.principal is not None
        return self.principal.channel

    @property
    def heard(self) -> Heard:
        assert self.principal is not None
        return self.principal.heard

    @property
    def person(self) -> Person:
        return self.heard.person

    @property
    def running(self) -> MatchRunner | None:
        return self.matches.running.get(self.channel)

    def player(self) -> PlayerId | None:
        """Who the person is, if the log knows them."""
        if runner := self.running:
            player = runner.recognise(self.channel, self.person).player
            if player in runner.names.sightings:
                return player
        return self.channel.players.find(self.person.identity)

    def registered_player(self) -> PlayerId:
        person = self.person
        # A console's holder who is not on IRC has their identity for a nick.
        if person.account and person.nick == person.identity:
            person = person._replace(nick=person.account)
        return self.player() or self.channel.players.register(person)

    def maker(self) -> Maker:
        maker = Maker.on_irc(self.person, self.channel.players)
        return maker._replace(player=self.registered_player)


@dataclass(frozen=True)
class Declaration(Generic[R]):
    """A command. `R` is the type of its request, which `parse` makes of what was typed."""

    name: str
    run: Callable[[CommandContext, R], Response | Awaitable[Response]]
    # Without this it is no IRC command.
    parse: Callable[[CommandContext, str], R | Refusal] | None = None
    # Its name on the control socket, with its request's type. Tagged types can share a name.
    socket: tuple[str, type[R]] | None = None
    # A session of the web console may ask for it too, by that name.
    in_console: bool = False
    right: Right = Right.ANYONE
    # What one request needs beyond that.
    right_for: Callable[[CommandContext, R], Right] = lambda context, request: Right.ANYONE
    # It adds to the log, and so is refused while the log cannot be written.
    writes: bool = False
    # The allowance that one request uses up.
    limit_for: Callable[[CommandContext, R], Stored | None] = lambda context, request: None
    # It concerns no one channel, so in private it needs none named.
    anywhere: bool = False
    # A #channel after it is what it is about, and not where it is meant to be said.
    takes_channel: bool = False
    # It acts on a running match, so in private it can mean only a channel that has one.
    is_move: bool = False
    # Another command of the same name, with rights of its own, if these arguments are for that.
    instead: Callable[[str], "Declaration[Any] | None"] = lambda arguments: None
    # Its refusals may tell what is not for the channel, or come by the dozen.
    refuses_privately: bool = False
    aliases: tuple[str, ...] = ()
    # For `!help NAME` and the manual: what follows the name, and what it does.
    usage: str = ""
    summary: str = ""
    # What `!help NAME` says in place of those.
    help: Callable[[Translator], str] | None = None
    # Its place among those that `!help` lists to whoever has its right.
    listed: int | None = None


def as_typed(context: CommandContext, arguments: str) -> str:
    """The `parse` of a command whose request is the text after its name."""
    return arguments
