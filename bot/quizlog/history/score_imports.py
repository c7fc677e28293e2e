"""Whom the names in a table of scores mean, and whether it has been imported before."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quizlog.eventlog.codec import decoded
from quizlog.eventlog.ledger_events import ScoresImported
from quizlog.eventlog.name_keys import loosely
from quizlog.eventlog.stored_fields import may_hold
from quizlog.eventlog.streams import LEDGER
from quizlog.games.engine.events import PlayerId
from quizlog.history.people import Player
from quizlog_storage.reader import Reader

# A running bot decodes a request in one go, which must stay short.
MOST_SCORES = 100_000
# The note that names a ruling while its scores are being booked.
UNFINISHED = "unfinished ruling"

_PLAYERS_A_PAGE = 2_000


class Score(NamedTuple):
    """A name and the points to import for it."""

    # A nick, `nick:NAME` or `account:NAME`.
    name: str
    points: int

    @property
    def identity(self) -> str:
        """For a name that the log does not know: a guest's, unless the name says otherwise."""
        return self.name if ":" in self.name else f"nick:{self.name}"


class Plan(NamedTuple):
    """Which player each imported score would go to."""

    # For each score, the player that the log has under that name; None for a new one.
    players: list[Player | None]
    # Why a score cannot be placed, by its index.
    doubts: dict[int, str]


def plan(reader: Reader | None, network: str, scores: Sequence[Score]) -> Plan:
    known = _known(reader, network, {loosely(each.name) for each in scores}) if reader else {}
    made = Plan([], {})
    for index, score in enumerate(scores):
        found = known.get(loosely(score.name), [])
        if len({player.counts_as for player in found}) > 1:
            choices = " or ".join(str(player.identity) for player in found[:5])
            made.doubts[index] = f'"{score.name}" may be {choices}; write the one that is meant'
        made.players.append(found[0] if found else None)
    return made


def earlier_import(reader: Reader, network: str, scores: Sequence[Score], made: Plan) -> str | None:
    """The ruling that brought the same points to the network, mostly for the same players.

    A digest of the file would miss it saved again, and would confirm a guess at an erased name.
    """
    from quizlog.history import stored_rulings  # `top` comes here only for `unfinished`.

    amounts = Counter(score.points for score in scores)
    placed = zip(made.players, scores, strict=True)
    pairs = {(player.id, score.points) for player, score in placed if player}
    total = sum(score.points for score in scores)
    for each in stored_rulings.standing(reader, "import"):
        if (each.network, each.points) == (network, total):
            brought = [score for part in parts(reader, each.id) for score in part.scores]
            shared = sum(score in pairs for score in brought)
            if Counter(points for _, points in brought) == amounts and 2 * shared >= len(brought):
                return each.id
    return None


def parts(reader: Reader, ruling_id: str) -> Iterator[ScoresImported]:
    wanted = f"type = '{ScoresImported.TYPE}' AND {may_hold(ScoresImported, 'ruling', ruling_id)}"
    for _, event in decoded(reader.rows(LEDGER, wanted)):
        if isinstance(event, ScoresImported) and event.ruling == ruling_id:
            yield event


def unfinished(reader: Reader) -> str | None:
    """The id under which scores were booked for a ruling that has not been stored."""
    # A reader does not migrate, and format 1 has no notes.
    if not reader.has("notes"):
        return None
    noted = reader.value(
        "SELECT value FROM notes WHERE key = ? AND value NOT IN (SELECT id FROM rulings)",
        [UNFINISHED],
    )
    return noted or None


def _known(reader: Reader, network: str, wanted: set[str]) -> dict[str, list[Player]]:
    """Players under their identity, their nick or account, and the name they are shown by."""
    known: dict[str, list[Player]] = defaultdict(list)
    after = "", ""
    while rows := reader.query(
        "SELECT identity, id, name, coalesce(same_as, id) FROM players"
        " WHERE network = ? AND (identity, id) > (?, ?) ORDER BY identity, id LIMIT ?",
        [network, *after, _PLAYERS_A_PAGE],
    ):
        for identity, id_, name, counts_as in rows:
            folded = loosely(identity)
            for key in wanted & {folded, folded.partition(":")[2], loosely(name)}:
                known[key].append(
                    Player(PlayerId(id_), network, name, identity, PlayerId(counts_as))
                )
        after = rows[-1][:2]
    return known
