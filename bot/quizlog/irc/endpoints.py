"""Opens the socket to a server: from the bind address, and with TLS where that is wanted."""

from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

from twisted.internet import endpoints, protocol
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorPluggableNameResolver
from zope.interface import implementer

from quizlog.irc import tls
from quizlog.irc.link import CONNECT_SECONDS
from quizlog_config.settings import NetworkConfig

Dial = Callable[[protocol.Factory], "Deferred[Any]"]
# Is given the network with the nick and the server of this try.
Dialler = Callable[[NetworkConfig], Dial]


@implementer(IReactorPluggableNameResolver)
class _OneFamily:
    """A reactor that finds only those of a server's addresses that a bind address can reach."""

    def __init__(self, reactor: Any, family: type) -> None:
        self._reactor = reactor
        resolve = partial(reactor.nameResolver.resolveHostName, addressTypes=[family])
        self.nameResolver = SimpleNamespace(resolveHostName=resolve)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._reactor, name)


def dialler(reactor: Any, network: NetworkConfig) -> Dial:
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
