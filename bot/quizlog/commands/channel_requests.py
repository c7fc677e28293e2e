"""What the requests about one channel, from the shell or the web console, have in common."""

from msgspec import Struct

from quizlog.channels import places
from quizlog.channels.directory import ChannelDirectory, Maker
from quizlog.commands.declaration import CommandContext, Right
from quizlog.eventlog.channel_events import Author
from quizlog.games.engine.events import Place
from quizlog.remote import Denied
from quizlog.text import plain


class ChannelRequest(Struct, frozen=True, kw_only=True):
    """Names a channel, and the user who asks."""

    channel: str
    network: str | None = None
    by: str = ""

    def place(self, directory: ChannelDirectory) -> Place:
        return places.from_shell(directory.config, directory.records, self.network, self.channel)

    def right_to_change(self, context: CommandContext) -> Right:
        """An owner may change only the channel in which their rights were checked."""
        return Right.OWNER if self.channel == context.channel.name else Right.BOT_OPERATOR

    def served_place(self, directory: ChannelDirectory) -> Place:
        place = self.place(directory)
        if not (directory.is_listed(place) or place in directory.records):
            raise Denied(
                f"{place.channel} is no channel of {place.network}: `channels add` it first"
            )
        return place

    def maker(self, context: CommandContext) -> Maker:
        if context.principal:
            return context.maker()._replace(via="web")
        return Maker("shell", Author(plain(self.by)[:64]))
