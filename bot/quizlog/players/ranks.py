"""A person's rank comes from channel status, an account or a host mask, and never from a nick."""

import fnmatch
import re
from collections.abc import Iterable

from quizlog.games.engine.inputs import Rank
from quizlog.irc.events import Person
from quizlog.irc.state import NetworkState
from quizlog_config.settings import Server


class Ranks:
    """One network's moderators and ignored people, and anyone's rank in a channel."""

    def __init__(self) -> None:
        self._moderators = self._ignored = People(())

    def configure(self, server: Server) -> None:
        self._moderators, self._ignored = People(server.moderators), People(server.ignore)

    def rank(self, person: Person, channel: str, state: NetworkState) -> Rank:
        if state.roster.is_operator(person.nick, channel) or self.is_moderator(person, state):
            return Rank.OPS
        return Rank.VOICED if state.roster.is_voiced(person.nick, channel) else Rank.ANYONE

    def is_moderator(self, person: Person, state: NetworkState) -> bool:
        return self._moderators.include(person, state)

    def is_ignored(self, person: Person, state: NetworkState) -> bool:
        return self._ignored.include(person, state)


class People:
    """Those whom a list of accounts, masks and nicks stands for."""

    def __init__(self, entries: Iterable[str]) -> None:
        entries = [entry.lower() for entry in entries]
        self._accounts = [entry for entry in entries if entry.startswith("account:")]
        masks = (entry for entry in entries if entry not in self._accounts)
        self._masks = [_pattern(mask if "!" in mask else f"{mask}!*") for mask in masks]

    def include(self, person: Person, state: NetworkState) -> bool:
        if not (self._accounts or self._masks):
            return False
        source = f"{person.nick}!{person.address}".lower()
        return any(
            state.isupport.fold(entry) == person.identity for entry in self._accounts
        ) or any(mask.fullmatch(source) for mask in self._masks)


def _pattern(mask: str) -> re.Pattern[str]:
    """Only * and ? are wild, since brackets occur in nicks. fnmatch is quick with any mask."""
    return re.compile(fnmatch.translate(mask.replace("[", "[[]")))
