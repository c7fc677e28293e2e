"""Tells commands from talk."""

import re
from typing import Any, NamedTuple

from quizlog.games.contract import Game, Verb
from quizlog.games.registry import GAMES
from quizlog.host.general.table import GENERAL
from quizlog.text import plain

_ANY_PREFIX = re.compile(r"[^\w\s]{0,3}")


class Request(NamedTuple):
    name: str
    arguments: str
    # The games that know the command; none for a general one.
    games: tuple[tuple[Game[Any, Any], Verb], ...]


def _known() -> dict[str, tuple[tuple[Game[Any, Any], Verb], ...]]:
    known: dict[str, tuple[tuple[Game[Any, Any], Verb], ...]] = {}
    known |= dict.fromkeys(("say", "stop", *GENERAL), ())
    for game in GAMES.values():
        for verb in game.verbs:
            for name in verb.names:
                known[name] = (*known.get(name, ()), (game, verb))
    return known


_KNOWN = _known()


def in_public(text: str, *prefixes: str) -> Request | None:
    """Anything else that begins with a prefix may be an answer, or meant for another bot."""
    text = plain(text)
    for prefix in prefixes:
        if text.startswith(prefix) and (request := _request(text.removeprefix(prefix))):
            return request
    return None


def in_private(text: str) -> Request | None:
    return _request(_ANY_PREFIX.sub("", plain(text), count=1))


def _request(text: str) -> Request | None:
    word, _, arguments = text.partition(" ")
    games = _KNOWN.get(word.lower())
    if games is None:
        return None
    return Request(games[0][1].names[0] if games else word.lower(), arguments, games)
