"""The IRCv3 capabilities that a server offers, and those that are in use."""

from collections.abc import Iterable

from quizlog.irc.wire import encode

WANTED = (
    "account-notify",
    "account-tag",
    "batch",
    "chghost",
    "echo-message",
    "extended-join",
    "message-tags",
    "multi-prefix",
    "server-time",
    "userhost-in-names",
)


class Capabilities:
    """Kept up to date by CAP LS, NEW, ACK and DEL."""

    def __init__(self) -> None:
        # With their values. `sts` is only ever read, never asked for.
        self.offered: dict[str, str] = {}
        self.enabled: set[str] = set()

    def offer(self, tokens: Iterable[str]) -> None:
        for name, _, value in (token.partition("=") for token in tokens):
            if name in (*WANTED, "sasl", "sts"):
                self.offered[name] = value

    def request(self, with_sasl: bool) -> list[bytes]:
        wanted = (*WANTED, "sasl") if with_sasl else WANTED
        names = [name for name in self.offered if name in wanted and name not in self.enabled]
        return [encode("CAP", "REQ", trailing=" ".join(names))] if names else []

    def acknowledge(self, names: Iterable[str]) -> None:
        self.enabled |= self.offered.keys() & set(names)

    def withdraw(self, names: Iterable[str]) -> None:
        for name in names:
            self.offered.pop(name, None)
            self.enabled.discard(name)
