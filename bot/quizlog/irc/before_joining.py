"""What comes between the welcome and the channels: user modes, logins, and a hidden host."""

from collections.abc import Iterator

from quizlog.irc import events as irc
from quizlog.irc.events import IrcEvent
from quizlog.irc.isupport import signed
from quizlog.irc.nickserv import Identification
from quizlog.irc.oper import OperLogin
from quizlog.irc.outbox import Outbox
from quizlog.irc.state import NetworkState
from quizlog.irc.wire import Line, encode
from quizlog_config.settings import LoginStyle, NetworkConfig

# The end of the MOTD shows that the server has told all about itself, but it may never come.
_MOTD_SECONDS = 5.0


class BeforeJoining:
    """Takes those steps, and then lets the channels be joined."""

    def __init__(self, network: NetworkConfig, state: NetworkState, outbox: Outbox) -> None:
        self._network = network
        self._state = state
        self._outbox = outbox
        self._settle_at: float | None = None
        self._identification: Identification | None = None
        self._is_logged_in = self._is_hidden = self._has_joined = False
        self._modes: dict[str, bool] = {}
        self._modes_refused: set[str] = set()
        self.is_settled = False
        self.oper: OperLogin | None = None

    @property
    def obstacle(self) -> str | None:
        """Why the bot joins no channel yet."""
        if self._has_joined or not self.is_settled or not self._awaits_hiding():
            return None
        if self._identification:
            cause = self._identification.problem or "the login is under way"
        elif self._is_logged_in:
            cause = "the server has not hidden it"
        else:
            cause = "+x needs a login (see `nickserv`)"
        return f"waiting for the host to be hidden: {cause}"

    def welcomed(self, now: float) -> None:
        self._settle_at = now + _MOTD_SECONDS

    def logged_in(self) -> None:
        self._is_logged_in, self._identification = True, None

    def written(self, lines: list[bytes], now: float) -> None:
        if self._identification:
            self._identification.written(lines, self._has_own_nick, now)

    def renamed(self, now: float) -> None:
        if self._identification and self._has_own_nick:
            self._identification.nick_regained(now)

    def due_at(self) -> float | None:
        times = (
            self._settle_at,
            *(each.due_at for each in (self._identification, self.oper) if each),
        )
        return min((time for time in times if time is not None), default=None)

    def read(self, line: Line, now: float) -> Iterator[IrcEvent]:
        identification = self._identification
        if identification and identification.succeeds(line, self._state):
            self.logged_in()
            yield irc.LoggedIn(identification.service)
        if self.oper:
            yield from self.oper.read(line)
        if line.command == "396":
            self._is_hidden = True
        elif line.command == "MODE" and len(line.params) > 1 and self._state.is_me(line.params[0]):
            self._modes |= signed(line.params[1][:64])
        elif line.command in ("376", "422") and self._settle_at is not None:
            self._settle_at = now
        yield from self.upkeep(now)

    def upkeep(self, now: float) -> Iterator[IrcEvent]:
        if self._settle_at is not None and self._settle_at <= now:
            self._settle(now)
            yield irc.Settled()
        if not self.is_settled:
            return
        yield from self._remove_blocking_modes()
        if self.oper:
            yield from self.oper.upkeep(now)
        identification = self._identification
        if identification and identification.due_at is not None and identification.due_at <= now:
            if isinstance(step := identification.step(now), bytes):
                self._outbox.control(step)
            else:
                yield step
        # Channels may admit only those who are logged in, so the first try is waited for.
        is_trying = identification and identification.problem is None
        if is_trying or self._awaits_hiding():
            return
        # After the login, which an oper block may ask for. It may also allow more channels.
        if self._network.server.oper and self.oper is None:
            self.oper = OperLogin(self._network, now)
            self._outbox.control(self.oper.request)
        if not (self._has_joined or (self.oper and self.oper.due_at)):
            self._has_joined = True
            self._state.channels.join_all(now)

    @property
    def _has_own_nick(self) -> bool:
        return self._state.is_me(self._network.server.nick)

    @property
    def _style(self) -> LoginStyle:
        nickserv = self._network.server.nickserv
        return (nickserv and nickserv.style) or self._state.isupport.profile.login

    def _settle(self, now: float) -> None:
        self._settle_at, self.is_settled = None, True
        server, state = self._network.server, self._state
        if server.bot_mode and state.isupport.bot_mode:
            self._outbox.control(encode("MODE", state.nick, f"+{state.isupport.bot_mode}"))
        if server.user_modes:
            self._outbox.control(encode("MODE", state.nick, server.user_modes))
        if self._network.nickserv_password and not self._is_logged_in:
            self._identification = Identification(self._network, self._style, now)

    def _is_wanted(self, mode: str) -> bool:
        return dict(signed(self._network.server.user_modes or "")).get(mode, False)

    def _awaits_hiding(self) -> bool:
        """Whether joining must wait for the host to be hidden. On most servers +x acts at once."""
        is_slow = self._state.isupport.profile.hides_after_login or self._style in ("x", "q")
        return is_slow and self._is_wanted("x") and not self._is_hidden

    def _remove_blocking_modes(self) -> Iterator[IrcEvent]:
        for mode, is_set in self._modes.items():
            is_blocking = mode in self._state.isupport.profile.blocking_modes
            is_meant = self._is_wanted(mode) or (mode == "R" and self._style == "oftc")
            if is_set and is_blocking and not is_meant and mode not in self._modes_refused:
                self._modes_refused.add(mode)
                self._outbox.control(encode("MODE", self._state.nick, f"-{mode}"))
                yield irc.Trouble(f"removing user mode +{mode}: it blocks private answers")
