"""Strict transport security: a server's request, and its promise, to be reached by TLS alone."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple


class Policy(NamedTuple):
    """A host's TLS port, and until when it must be used."""

    port: int
    # In seconds since 1970.
    expires_at: float


def port_of(offer: str) -> int | None:
    port = _number(offer, "port")
    return port if port and port <= 65_535 else None


def duration_of(offer: str) -> int | None:
    return _number(offer, "duration")


def _number(offer: str, key: str) -> int | None:
    found = re.search(rf"(?:^|,){key}=([0-9]{{1,12}})(?:,|$)", offer)
    return int(found[1]) if found else None


class Policies:
    """By host name. `store` is given them all whenever they change."""

    def __init__(
        self, stored: Mapping[str, Policy], store: Callable[[dict[str, Policy]], None]
    ) -> None:
        self._policies = dict(stored)
        self._store = store

    def port(self, host: str, utc: float) -> int | None:
        policy = self._policies.get(host.lower())
        return policy.port if policy and policy.expires_at > utc else None

    def keep(self, host: str, port: int, seconds: int, utc: float) -> None:
        self._policies = {
            each: policy for each, policy in self._policies.items() if each != host.lower()
        }
        if seconds:
            self._policies[host.lower()] = Policy(port, utc + seconds)
        self._store(self._policies)
