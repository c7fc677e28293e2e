"""What a moderator asks for, and whom the names in it mean."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from quizlog.games.events import PlayerId
from quizlog.games.rulings import Kind
from quizlog.games.voice import Refusal, Voice
from quizlog.history import NotFound, people
from quizlog.history.audit import audit
from quizlog.history.cast import Cast
from quizlog.history.importing import Score
from quizlog.history.matches import Summary
from quizlog.remote import Denied
from quizlog_storage.reader import Reader

MOST_POINTS = 1_000_000
LONGEST_REASON = 300

ENGLISH = Voice("en", "!", "", "", str)


class Motion(Struct, frozen=True):
    kind: Kind
    by: str
    reason: str
    match: str | None = None
    round: int | None = None
    player: str | None = None
    points: int = 0
    into: str | None = None
    network: str | None = None
    undoes: str | None = None
    moderator: str | None = None
    answer: str | None = None
    # For an import.
    game: str | None = None
    channel: str | None = None
    scores: tuple[Score, ...] = ()


class Overruled(Denied):
    """A motion that changes nothing. IRC words it in the channel's language."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(ENGLISH.refusal(refusal))
        self.refusal = refusal


def player_in(match: Summary, cast: Cast, name: str, number: int | None) -> PlayerId:
    """The name as the round's audit shows it, else as the match or the network knows it."""
    key, named = people.name_key(name), []
    with suppress(NotFound):
        attempts = audit(match, number).attempts if number else []
        named = [
            PlayerId(each.player_id) for each in attempts if people.name_key(each.player) == key
        ]
    named = [each for each in named if each not in cast.superseded] or named
    named = named or [each for each in cast.sightings if people.name_key(cast.name(each)) == key]
    if len(set(named)) == 1:
        return named[0]
    known = people.called(match.reader, name, match.network)
    return _only([each for each in known if each.id in cast.sightings] or known, name).id


def player_on(reader: Reader, network: str | None, name: str) -> people.Player:
    return _only(people.called(reader, name, network), name)


def _only(found: Sequence[people.Player], name: str) -> people.Player:
    if not found:
        raise Overruled(Refusal("I know no player {name}.", name=name[:64]))
    if len(found) > 1:
        choices = ", ".join(
            f"{each.id} ({each.identity or each.name}, {each.network})" for each in found[:5]
        )
        raise Overruled(
            Refusal("Several players are called {name}. Give an id: {ids}", name=name, ids=choices)
        )
    return found[0]
