"""The names of a match's teams, as far as they have not been erased."""

from collections.abc import Iterable

from quizlog.eventlog.codec import decoded
from quizlog.games.engine.events import TeamJoined
from quizlog_storage.records import Row

NAMING = f"type = '{TeamJoined.TYPE}'"


def team_names(rows: Iterable[Row]) -> dict[int, str | None]:
    names: dict[int, str | None] = {}
    for _, event in decoded(rows):
        if isinstance(event, TeamJoined):
            typed = event.personal.text if event.personal else None
            names[event.team] = names.get(event.team) or typed
    return names
