"""Keeps one connection to a network up."""

import logging
from collections.abc import Callable
from functools import partial
from random import Random
from types import SimpleNamespace
from typing import Any

from twisted.internet import endpoints, protocol
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.internet.interfaces import IReactorPluggableNameResolver
from twisted.python.failure import Failure
from zope.interface import implementer

from quizlog.clock import Alarm, Clock
from quizlog.irc import happenings as told
from quizlog.irc import tls
from quizlog.irc.happenings import Happening
from quizlog.irc.link import CONNECT_SECONDS, Link
from quizlog.irc.outbox import Speech
from quizlog.irc.session import Session
from quizlog.text import plain
from quizlog_config.settings import Network

log = logging.getLogger(__name__)

Listener = Callable[[Happening], None]
Dial = Callable[[protocol.Factory], "Deferred[Any]"]
# Is given the network with the nick and the server of this try.
Dialler = Callable[[Network], Dial]

_FIRST_RETRY_SECONDS = 2.0
_LONGEST_RETRY_SECONDS = 300.0
# Failures count until a login has held, or a server that accepts and drops would be hammered.
_HELD_SECONDS = 60.0


@implementer(IReactorPluggableNameResolver)
class _OneFamily:
    """A reactor that finds only those of a server's addresses that a bind address can reach."""

    def __init__(self, reactor: Any, family: type) -> None:
        self._reactor = reactor
        resolve = partial(reactor.nameResolver.resolveHostName, addressTypes=[family])
        self.nameResolver = SimpleNamespace(resolveHostName=resolve)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._reactor, name)


def dialler(reactor: Any, network: Network) -> Dial:
    bind = network.server.bind
    if bind:
        reactor = _OneFamily(reactor, IPv6Address if ":" in bind else IPv4Address)
    endpoint: Any = endpoints.HostnameEndpoint(
        reactor, network.server.host, network.port, CONNECT_SECONDS, (bind, 0) if bind else None
    )
    if network.server.tls:
        endpoint = endpoints.wrapClientTLS(tls.connection_creator(network), endpoint)
    dial: Dial = endpoint.connect
    return dial


class NetworkClient(protocol.Factory):
    noisy = False

    def __init__(
        self, network: Network, dialler: Dialler, clock: Clock, random: Random, listener: Listener
    ) -> None:
        self.network = network
        self.clock = clock
        # The server of the latest try, and why the latest link or try failed.
        self.reached = network
        self.problem: str | None = None
        self.failures = 0
        self._dialler = dialler
        self._random = random
        self._listener = listener
        self._link: Link | None = None
        self._dialling: Deferred[Any] | None = None
        self._retry = Alarm(clock, self.start)
        self._tries = 0
        self._retry_seconds = _FIRST_RETRY_SECONDS
        self._welcomed_at: float | None = None
        self._stopped: Deferred[None] | None = None
        self._starting_over = False
        self._paused = False

    @property
    def session(self) -> Session | None:
        return self._link.session if self._link else None

    @property
    def is_online(self) -> bool:
        return self._welcomed_at is not None

    @property
    def nick(self) -> str:
        return (self.session and self.session.view.nick) or self.network.server.nick

    def start(self) -> None:
        servers = self.network.by_server()
        self.reached = servers[self._tries % len(servers)]
        self._dialling = maybeDeferred(lambda: self._dialler(self.reached)(self))
        self._dialling.addErrback(self._unreachable)

    def change(self, network: Network) -> None:
        """Take on new settings, on the link that is up if they allow."""
        needs_new_link = network.link_settings() != self.network.link_settings()
        self.network = network
        if self._link:
            self._link.session.change(network, self.clock.now())
            self._link.wake()
        if needs_new_link:
            log.info("%s: connecting again with the new settings", self._label)
            self._starting_over = True
            self._hang_up("Quizlog is reconnecting")

    def stop(self) -> "Deferred[None]":
        """Say QUIT and stay away. Fires when the link is gone."""
        stopped: Deferred[None] = Deferred()
        self._stopped = stopped
        self._hang_up("Quizlog is stopping")
        return stopped

    def say(self, speech: Speech) -> None:
        if self._link:
            self._link.session.say(speech, self.clock.now())
            self._link.wake()

    def command(self, raw: bytes, urgent: bool = False) -> None:
        if self._link:
            outbox = self._link.session.outbox
            (outbox.control if urgent else outbox.ask)(raw)
            self._link.wake()

    def probe(self, watch: object) -> None:
        if self._link:
            self._link.session.probe(watch, self.clock.now())
            self._link.wake()

    def pause(self, paused: bool) -> None:
        """Stop reading from the socket, or go on."""
        self._paused = paused
        if self._link and paused:
            self._link.transport.pauseProducing()
        elif self._link:
            self._link.transport.resumeProducing()

    def buildProtocol(self, addr: object) -> Link:
        return Link(self)

    def opened(self, link: Link) -> None:
        self._link, self._dialling = link, None
        if self._paused:
            self.pause(True)

    def tell(self, happening: Happening) -> None:
        if type(happening) is not told.Heard:
            self._note(happening)
        self._listener(happening)

    def closed(self, failure: told.Failed) -> None:
        welcomed_at, self._welcomed_at = self._welcomed_at, None
        unsent = self._link.session.outbox.unsent() if self._link else ()
        self._link = self._dialling = None
        if self._stopped:
            self._stopped.callback(None)
            return
        if self._starting_over:
            self._starting_over, self._tries, self._retry_seconds = False, 0, _FIRST_RETRY_SECONDS
            self._retry.set(self.clock.now())
        else:
            held = welcomed_at is not None and self.clock.now() - welcomed_at >= _HELD_SECONDS
            self._back_off(plain(failure.reason).rstrip("."), held)
        self._listener(told.Disconnected(failure.silent_seconds, unsent))

    @property
    def _label(self) -> str:
        name, server = self.network.name, self.network.server
        return f"{name} ({server.nick})" if server.connections > 1 else name

    def _note(self, happening: Happening) -> None:
        if isinstance(happening, told.Welcomed):
            self._welcomed_at, self.problem = self.clock.now(), None
            nick, host = plain(happening.nick), self.reached.server.host
            log.info("%s: connected as %s to %s", self.network.name, nick, host)
        elif isinstance(happening, told.Ready):
            log.info("%s: joined %s", self.network.name, happening.channel)
        elif isinstance(happening, told.Trouble):
            log.warning("%s: %s", self._label, plain(happening.text))

    def _hang_up(self, reason: str) -> None:
        self._retry.set(None)
        if self._link:
            self._link.quit(reason)
        elif self._dialling:
            self._dialling.cancel()
        else:
            self.closed(told.Failed(reason))

    def _back_off(self, reason: str, held: bool) -> None:
        self.problem = reason
        self.failures += 1
        self._tries += 1
        if held:
            self._tries, self._retry_seconds = 0, _FIRST_RETRY_SECONDS
        wait = self._retry_seconds * self._random.uniform(0.5, 1)
        # The wait grows once every server has had its turn.
        if self._tries % (1 + len(self.network.server.fallbacks)) == 0:
            self._retry_seconds = min(self._retry_seconds * 2, _LONGEST_RETRY_SECONDS)
        self._retry.set(self.clock.now() + wait)
        log.error("%s: %s; next try in %.0f s", self._label, reason, wait)

    def _unreachable(self, reason: Failure) -> None:
        place = f"{self.reached.server.host} port {self.reached.port}"
        if bind := self.reached.server.bind:
            place += f" from {bind}"
        self.closed(told.Failed(f"cannot reach {place}: {reason.getErrorMessage()}"))
