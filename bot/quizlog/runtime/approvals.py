"""Tells moderators of the invitations that wait for them, and inviters of the outcome."""

from collections.abc import Callable, Mapping

from quizlog.channels.allowances import share_key
from quizlog.channels.channel import Channel
from quizlog.channels.directory import ChannelDirectory
from quizlog.commands.builtin.invites import waiting
from quizlog.games.engine.events import Place
from quizlog.irc.events import Person
from quizlog.irc.outgoing import Urgency

_MOST_TOLD = 100


class Approvals:
    """For one network. A moderator is told when in sight, or else when they next join or speak."""

    def __init__(
        self, network: str, directory: ChannelDirectory, channels: Mapping[str, Channel]
    ) -> None:
        self.is_any_waiting = False
        self._network = network
        self._directory = directory
        self._channels = channels
        self._told: set[str] = set()
        self._inviters: dict[Place, Callable[[], None]] = {}

    def asked(self, outside: Channel, place: Place, inviter: Person) -> None:
        """An invitation has been stored."""
        tr = outside.output.translator()
        thanks = tr.text("Thanks. I join {named} once a moderator has agreed.", named=place.channel)
        sorry = tr.text("The invitation to {named} was not approved.", named=place.channel)
        _notice(outside, thanks, inviter)
        self._inviters[place] = lambda: _notice(outside, sorry, inviter)
        self._told.clear()
        for channel in self._channels.values():
            for person in channel.roster.people(channel.name) if channel.is_joined else ():
                self.seen(channel, person)

    def follow(self) -> None:
        places = self._directory.unlisted(self._network, "waiting")
        self.is_any_waiting = bool(places)
        for place in sorted(self._inviters.keys() - set(places)):
            tell = self._inviters.pop(place)
            if self._directory.record(place).status in ("left", "refused"):
                tell()

    def seen(self, channel: Channel, person: Person) -> None:
        is_news = share_key(person) not in self._told and len(self._told) < _MOST_TOLD
        if is_news and channel.is_moderator(person):
            self._told.add(share_key(person))
            text = waiting(self._directory, self._network, channel.output.translator())
            _notice(channel, text, person)


def _notice(channel: Channel, text: str, person: Person) -> None:
    channel.output.reply(text, person, True, Urgency.ACKNOWLEDGEMENT, otherwise="nothing")
