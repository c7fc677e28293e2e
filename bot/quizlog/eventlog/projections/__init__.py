"""Small tables derived from the events, written in the same transaction. They hold no rules."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from sqlite_utils import Database

from quizlog.eventlog import channel_events, ledger_events, question_events, season_events
from quizlog.eventlog.codec import from_row
from quizlog.eventlog.projections import (
    channels,
    matches,
    players,
    questions,
    rounds,
    rulings,
    scores,
    seasons,
    teams,
)
from quizlog.eventlog.projections.live_rounds import ScoringRows
from quizlog.games.engine import events as facts
from quizlog.games.engine.disqualification_events import Disqualified, Reinstated
from quizlog.games.engine.ruling_events import (
    Disputed,
    PlayerAliased,
    Reported,
    Ruled,
    ScoresCorrected,
)
from quizlog_storage.records import Row

_Projector = Callable[[Database, Row, Any], None]

# The projectors that need only the event, in the order in which they run.
_ALL: tuple[tuple[type[facts.Event], _Projector], ...] = (
    (facts.MatchStarted, matches.started),
    (facts.MatchEnded, matches.ended),
    (facts.MatchEnded, scores.ended),
    (facts.MatchEnded, teams.placed),
    (facts.SeatTaken, matches.seated),
    (facts.RoundPosed, rounds.posed),
    (ledger_events.NameChosen, players.named),
    (ledger_events.PlayersForgotten, players.forgotten),
    (ledger_events.PlayersForgotten, teams.forgotten),
    (PlayerAliased, players.aliased),
    (Disputed, rulings.disputed),
    (Reported, rulings.reported),
    (Ruled, rulings.made),
    (Ruled, questions.decided),
    (question_events.QuestionSubmitted, questions.submitted),
    (question_events.QuestionEdited, questions.edited),
    (ScoresCorrected, rulings.corrected),
    (Disqualified, rulings.disqualified),
    (Reinstated, rulings.reinstated),
    (ledger_events.RulingsTold, rulings.told),
    (ledger_events.ScoresImported, scores.imported),
    (ScoresCorrected, teams.placed),
    *((kind, channels.changed) for kind in channel_events.CHANNEL_EVENTS),
    *((kind, seasons.changed) for kind in season_events.SEASON_EVENTS),
)
_REVEALS = facts.RoundClosed, facts.MatchEnded
# These read no player's row, so sightings need not be written before them.
_BLIND_TO_PLAYERS = facts.MatchStarted, facts.SeatTaken, facts.RoundPosed, *_REVEALS
_BY_TYPE: dict[str, list[_Projector]] = defaultdict(list)
for _kind, _projector in _ALL:
    _BY_TYPE[_kind.TYPE].append(_projector)
_SIGHTINGS = facts.PlayerSeen, ledger_events.PlayerKnown
PROJECTED_TYPES = frozenset(_BY_TYPE) | {kind.TYPE for kind in (*_SIGHTINGS, *_REVEALS)}


class Projections:
    """Updates one log's derived tables from its new rows."""

    def __init__(self) -> None:
        self._scoring = ScoringRows()

    def __call__(self, db: Database, rows: Sequence[Row]) -> None:
        if not rows:
            return
        self._scoring.follow(rows)
        # Sightings are batched, and written before any event that reads or changes a player.
        sightings: list[tuple[Row, facts.PlayerSeen | ledger_events.PlayerKnown]] = []
        for row in [row for row in rows if row.type in PROJECTED_TYPES]:
            event = from_row(row)
            if isinstance(event, _SIGHTINGS):
                sightings.append((row, event))
                continue
            if not isinstance(event, _BLIND_TO_PLAYERS):
                players.seen(db, sightings)
                sightings = []
            if isinstance(event, _REVEALS):
                rounds.revealed(db, row, event, self._scoring)
            for projector in _BY_TYPE[row.type]:
                projector(db, row, event)
        players.seen(db, sightings)
