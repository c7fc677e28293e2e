"""One request as a console page sees it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import urlencode

from quizlog.console_messages import Holder
from quizlog.games.engine.events import Place
from quizlog.history import matches
from quizlog.web.console.sessions import Session
from quizlog.web.console.slow_lists import SlowLists
from quizlog.web.visit import Visit, missing
from quizlog_storage.reader import Reader


class Redirect(NamedTuple):
    """The answer to a change, so that reloading the page does not repeat it."""

    # From the root of the pages.
    to: str


@dataclass(frozen=True)
class ConsoleVisit:
    """A request with a session. The holder is whoever has logged in with it.

    Its reader sees the whole log, so a page must ask what the holder moderates.
    """

    visit: Visit
    session: Session
    # None unless it is a POST, which has passed the CSRF check.
    form: Mapping[str, str] | None
    slow_lists: SlowLists

    @property
    def holder(self) -> Holder:
        return self.session.holder

    @property
    def reader(self) -> Reader:
        return self.visit.readers[0]

    def typed(self, name: str, default: str = "") -> str:
        return (self.form or {}).get(name, default).strip()

    def call(self, command: str, network: str, channel: str | None, /, **arguments: Any) -> Any:
        """Have the bot run a command, with the holder's rights in that channel."""
        return self.session.call(command, arguments | {"network": network}, network, channel)

    def match(self, name: str) -> matches.Summary:
        found = self.visit.match(name)
        self.require(found.network, found.channel, "match")
        return found

    def channel(self) -> Place:
        """The channel that the query names, which the holder must moderate."""
        place = Place(self.visit.text("network") or "", self.visit.text("channel") or "")
        if not all(place):
            raise missing("channel")
        self.require(*place, "channel")
        return place

    def require(self, network: str, channel: str, what: str) -> None:
        """Raise unless the holder moderates the channel, as if the thing were not there."""
        if not self.holder.moderates(network, channel):
            raise missing(what)

    def scopes(self) -> Iterator[tuple[str | None, str | None]]:
        """Networks and channels that together are all the holder's. None stands for any."""
        holder = self.holder
        if holder.is_operator or holder.is_moderator:
            yield holder.network, None
        else:
            yield from ((holder.network, channel) for channel in holder.moderated)


def address(path: str, **parameters: object) -> str:
    query = urlencode({name: value for name, value in parameters.items() if value})
    return f"{path}{'&' if '?' in path else '?'}{query}" if query else path


def channel_address(place: Place, action: str = "") -> str:
    return address(f"console/channel{action and '/'}{action}", **place._asdict())


def round_address(match_id: str, number: int, action: str = "") -> str:
    return f"matches/{match_id}/rounds/{number}{action and '/'}{action}"
