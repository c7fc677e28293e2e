"""How a message can reach its target on this server: by which command, and how formatted."""

from quizlog.irc.outgoing import Outgoing
from quizlog.irc.server_profiles import CAREFUL, TargetLimit
from quizlog.irc.state import NetworkState
from quizlog.irc.targets import Targets

# The longest user@host of common servers, assumed until the bot has seen its own.
_LONGEST_ADDRESS = 76
_LONGEST_SOURCE = 200


class Routes:
    """Chooses between PRIVMSG, NOTICE and CNOTICE, within the server's limit on targets."""

    def __init__(self, state: NetworkState) -> None:
        self._state = state
        self._targets: Targets | None = None
        self._has_met_limit = False
        # Channels that have refused formatting, and whether the server said that this was why.
        self._plain: dict[str, bool] = {}

    def limit_targets(self, limit: TargetLimit | None, now: float) -> None:
        if not self._has_met_limit and limit != (self._targets and self._targets.limit):
            self._targets = Targets(limit, now) if limit else None

    def source_bytes(self) -> int:
        """What the server will put before a line of the bot's."""
        address = len(self._state.address.encode()) or _LONGEST_ADDRESS
        return min(len(f":{self._state.nick}! ".encode()) + address, _LONGEST_SOURCE)

    def is_plain(self, target: str) -> bool:
        return target in self._plain or "c" in self._state.channels.modes(target)

    def go_plain(self, channel: str, is_sure: bool) -> None:
        self._plain[channel] = is_sure

    def muted(self, channel: str) -> None:
        """Use formatting again if dropping it was a guess, since plain text is refused too."""
        if self._plain.get(channel) is False:
            del self._plain[channel]

    def take(self, message: Outgoing, now: float) -> tuple[str, ...] | None:
        """The words before the text of a line that leaves now. None if it would be refused."""
        state, targets, target = self._state, self._targets, message.target
        direct = "NOTICE" if message.notice else "PRIVMSG", target
        if targets is None:
            return direct
        if state.channels.named(target):
            if self._counts(target, targets.limit):
                targets.written_to(state.isupport.fold(target), now)
            return direct
        if channel := next(filter(state.has_status, state.roster.channels_of(target)), None):
            if targets.limit.voice_lifts:
                return direct
            if state.isupport.has_cnotice and message.notice:
                return "CNOTICE", target, channel
        counted = {
            state.isupport.fold(name)
            for name in state.channels
            if self._counts(name, targets.limit)
        }
        if not targets.allows(state.isupport.fold(target), counted, now):
            return None
        targets.written_to(state.isupport.fold(target), now)
        return direct

    def heard_from(self, nick: str) -> None:
        if self._targets:
            self._targets.heard_from(self._state.isupport.fold(nick))

    def refused(self, target: str, now: float) -> None:
        """The server says that there were too many targets, so from now on they are counted."""
        limit = self._state.isupport.profile.targets or CAREFUL.targets
        assert limit is not None
        self._targets, self._has_met_limit = self._targets or Targets(limit, now), True
        self._targets.refused(self._state.isupport.fold(target), now)

    def _counts(self, channel: str, limit: TargetLimit) -> bool:
        return limit.counts_channels and not (limit.voice_lifts and self._state.has_status(channel))
