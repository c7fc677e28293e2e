"""Which player a name in a ruling means."""

from collections.abc import Sequence
from contextlib import suppress

from quizlog.eventlog.name_keys import name_key
from quizlog.games.engine.events import PlayerId
from quizlog.history import NotFound, people
from quizlog.history.audit import audit
from quizlog.history.display_names import DisplayNames
from quizlog.history.matches import Summary
from quizlog.moderation.request import RulingRefused
from quizlog_storage.reader import Reader


def player_in(match: Summary, names: DisplayNames, name: str, number: int | None) -> PlayerId:
    """The name as the round's audit shows it, else as the match or the network knows it."""
    key, named = name_key(name), []
    with suppress(NotFound):
        attempts = audit(match, number).attempts if number else []
        named = [PlayerId(each.player_id) for each in attempts if name_key(each.player) == key]
    named = [each for each in named if each not in names.superseded] or named
    named = named or [each for each in names.sightings if name_key(names.name(each)) == key]
    if len(set(named)) == 1:
        return named[0]
    known = people.called(match.reader, name, match.network)
    return _only([each for each in known if each.id in names.sightings] or known, name).id


def player_on(reader: Reader, network: str | None, name: str) -> people.Player:
    return _only(people.called(reader, name, network), name)


def _only(found: Sequence[people.Player], name: str) -> people.Player:
    if not found:
        raise RulingRefused("I know no player {name}.", name=name[:64])
    if len(found) > 1:
        ids = ", ".join(
            f"{each.id} ({each.identity or each.name}, {each.network})" for each in found[:5]
        )
        raise RulingRefused(
            "Several players are called {name}. Give an id: {ids}", name=name, ids=ids
        )
    return found[0]
