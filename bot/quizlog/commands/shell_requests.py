"""What the shell's requests about one channel have in common."""

from msgspec import Struct

from quizlog.channels import places
from quizlog.channels.directory import ChannelDirectory, Maker
from quizlog.eventlog.channel_events import Author
from quizlog.games.engine.events import Place
from quizlog.text import plain


class ChannelRequest(Struct, frozen=True, kw_only=True):
    """Names a channel, and the user who asks."""

    channel: str
    network: str | None = None
    by: str = ""

    def place(self, directory: ChannelDirectory) -> Place:
        return places.from_shell(directory.config, directory.records, self.network, self.channel)

    def maker(self) -> Maker:
        return Maker("shell", Author(plain(self.by)[:64]))
