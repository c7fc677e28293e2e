"""The hall of fame and each season, as pages and as JSON."""

from collections import Counter
from typing import Any, NamedTuple

from quizlog.games.registry import GAMES
from quizlog.history import league, seasons, standings
from quizlog.history.league import LeagueRow
from quizlog.history.matches import iso, moment
from quizlog.history.seasons import Championship, Season
from quizlog.history.standings import Standing
from quizlog.web import listings
from quizlog.web.http_messages import View
from quizlog.web.visit import Visit, missing

_MOST_LEADERS = 100
_MOST_DECORATED = 10


class _Board(NamedTuple):
    game: str
    championship: Championship | None
    standings: list[Standing]
    league: list[LeagueRow]

    def as_json(self) -> dict[str, object]:
        return {
            "game": self.game,
            "champions": self.championship.champions if self.championship else [],
            "standings": [each.as_json() for each in self.standings],
            "league": [each.as_json() for each in self.league],
        }


def hall_of_fame(visit: Visit) -> View:
    found = _championships(visit)
    titles = Counter(
        (player, name, each.network)
        for each in found
        for player, name in zip(each.ids, each.champions, strict=True)
    )
    values = {
        "running": [(each, moment(each.before)) for each in _running(visit)],
        "decorated": titles.most_common(_MOST_DECORATED),
        "page": listings.paged(visit, found, 50),
    }
    return View("seasons.html", values)


def season(visit: Visit, name: str) -> View:
    found, boards = _season(visit, name)
    times = {"since": moment(found.since), "before": moment(found.before)}
    return View("season.html", {"season": found, "boards": boards, **times})


def hall_of_fame_json(visit: Visit) -> dict[str, Any]:
    page = listings.paged(visit, _championships(visit), 50)
    listed = [each.as_json() for each in page.items]
    return {"seasons": listed, "running": list(map(_json, _running(visit))), "next": page.next}


def season_json(visit: Visit, name: str) -> dict[str, Any]:
    found, boards = _season(visit, name)
    return _json(found) | {"games": [each.as_json() for each in boards]}


def _championships(visit: Visit) -> list[Championship]:
    game = visit.game()
    return seasons.championships(visit.readers, game.name if game else None, *_place(visit))


def _running(visit: Visit) -> list[Season]:
    every = (each for reader in visit.readers for each in seasons.listed(reader, *_place(visit)))
    return [each for each in every if not each.is_closed]


def _season(visit: Visit, name: str) -> tuple[Season, list[_Board]]:
    """Of the first channel that fits, if the address names none."""
    for reader in visit.readers:
        for found in seasons.listed(reader, *_place(visit)):
            if found.name == name.upper():
                won = {each.game: each for each in seasons.of_season(reader, found)}
                boards = (
                    _Board(
                        game,
                        won.get(game),
                        standings.top([reader], found.scope(game), _MOST_LEADERS),
                        league.table(reader, found.scope(game))[:_MOST_LEADERS],
                    )
                    for game in GAMES
                )
                return found, [each for each in boards if each.standings or each.league]
    raise missing("season")


def _place(visit: Visit) -> tuple[str | None, str | None]:
    return visit.text("network"), visit.text("channel")


def _json(found: Season) -> dict[str, object]:
    times = {"started_at": iso(moment(found.since)), "ends_at": iso(moment(found.before))}
    return {**found.place._asdict(), "season": found.name, **times, "closed": found.is_closed}
