"""A channel's seasons: which one is running, who leads it, and the champions of those past."""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from quizlog.eventlog.season_events import TeamRef, Title
from quizlog.games.engine.events import Place, PlayerId
from quizlog.games.registry import GAMES
from quizlog.history import league, linked, standings
from quizlog.history.calendar_periods import Period
from quizlog.history.corrections import corrected_matches
from quizlog.history.matches import iso, moment
from quizlog.history.people import merged_into, stored_name
from quizlog.history.periods import Span
from quizlog_storage.reader import Reader

# No change of time zone moves a midnight further.
_MOST_SHIFT_MS = 2 * 86_400_000
_SEASONS = """
    SELECT network, channel, season, since, before, closed_seq IS NOT NULL FROM seasons
    WHERE (?1 IS NULL OR network = ?1 COLLATE NOCASE)
        AND (?2 IS NULL OR channel = ?2 COLLATE NOCASE) AND {}
    ORDER BY before DESC, network, channel"""
_TITLES = """
    SELECT game, players, teams, score, corrected FROM champions
    WHERE network = ? AND channel = ? AND season = ?"""


class Season(NamedTuple):
    """One season of one channel. Times are in milliseconds since 1970."""

    network: str
    channel: str
    name: str
    since: int
    before: int
    is_closed: bool = False

    @property
    def place(self) -> Place:
        return Place(self.network, self.channel)

    @property
    def span(self) -> Span:
        return Span(self.since, self.before)

    def scope(self, game: str) -> standings.Scope:
        return standings.Scope(game, self.network, self.channel, self.span)


class Championship(NamedTuple):
    """Who won one game's season in one channel. `corrected` if a ruling has changed who that is."""

    network: str
    channel: str
    game: str
    season: str
    champions: list[str]
    ids: list[PlayerId]
    # Where a league was won by teams, their names. The champions are then their members.
    teams: list[str]
    score: float
    started_at: datetime
    ended_at: datetime
    corrected: bool

    def as_json(self) -> dict[str, object]:
        times = {"started_at": iso(self.started_at), "ended_at": iso(self.ended_at)}
        return self._asdict() | times


def listed(
    reader: Reader, network: str | None = None, channel: str | None = None, where: str = "true"
) -> list[Season]:
    """The latest first."""
    found = (
        reader.query(_SEASONS.format(where), [network, channel]) if reader.has("seasons") else ()
    )
    return [Season._make((*each[:-1], bool(each[-1]))) for each in found]


def are_any(reader: Reader) -> bool:
    return reader.has("seasons") and bool(reader.value("SELECT 1 FROM seasons LIMIT 1"))


def still_open(reader: Reader) -> dict[Place, Season]:
    return {each.place: each for each in listed(reader, where="closed_seq IS NULL")}


def running(
    reader: Reader, place: Place, kind: str, now: datetime, opened: Season | None
) -> Season:
    """The one that a channel's settings give, whether or not the log has it yet.

    `now` is in the channel's time zone, and `opened` its season that the log has as open.
    """
    assert now.tzinfo is not None
    now_ms = round(now.timestamp() * 1000)
    period = Period.named(opened.name) if opened else None
    is_on = opened and opened.since - _MOST_SHIFT_MS <= now_ms < opened.before
    if opened and period and period.kind == kind and is_on:
        # In another time zone it may be over by now, but what was played in it stays in it.
        return opened._replace(before=max(period.span(now.tzinfo).before or 0, now_ms))
    past = [each for each in listed(reader, *place) if each.is_closed or each.before <= now_ms]
    period = Period.around(kind, now.date())
    while any(each.name == period.name for each in past):
        period = period.following
    since, before = period.span(now.tzinfo)
    assert since is not None
    assert before is not None
    # After a change of time zone, no hour is counted twice or left out.
    since = next((each.before for each in past if each.name == period.previous.name), since)
    return Season(*place, period.name, since, before)


def titles(reader: Reader, season: Season) -> dict[str, Title]:
    """As the scores are now, for each game in which someone has scored."""
    found = (_title(reader, season.scope(game)) for game in GAMES)
    return {each.game: each for each in found if each.players}


def stored_titles(reader: Reader, season: Season) -> dict[str, Title]:
    return {title.game: title for title, _ in _stored(reader, season)}


def of_season(reader: Reader, season: Season) -> list[Championship]:
    """In the order of the games."""
    return [championship(reader, season, *each) for each in _stored(reader, season)]


def championship(
    reader: Reader, season: Season, title: Title, corrected: bool = False
) -> Championship:
    """With today's names, and each player as whoever they now count as."""
    ids = list(dict.fromkeys(merged_into(reader, each) or each for each in title.players))
    return Championship(
        *season.place,
        title.game,
        season.name,
        [stored_name(reader, each) for each in ids],
        ids,
        [league.team_name(reader, each) for each in title.teams],
        title.score,
        moment(season.since),
        moment(season.before),
        corrected,
    )


def championships(
    readers: Sequence[Reader],
    game: str | None = None,
    network: str | None = None,
    channel: str | None = None,
) -> list[Championship]:
    """The latest first."""
    found = (
        each
        for reader in readers
        for season in listed(reader, network, channel, "closed_seq IS NOT NULL")
        for each in of_season(reader, season)
        if game in (None, each.game)
    )
    return sorted(found, key=lambda each: each.ended_at, reverse=True)


def in_doubt(reader: Reader, after: int, through: int) -> list[Season]:
    """The closed seasons with play that a ruling in this stretch of the log has changed."""
    closed = listed(reader, where="closed_seq IS NOT NULL")
    played: dict[Place, list[tuple[int, int | None]]] = {}
    for match in corrected_matches(reader, after, through) if closed else ():
        for place in (Place(match.network, match.channel), *linked.of_match(reader, match.id)):
            played.setdefault(place, []).append((match.started_at, match.ended_at))
    return [
        season
        for season in reversed(closed)
        if any(
            start < season.before and (end is None or end >= season.since)
            for start, end in played.get(season.place, ())
        )
    ]


def _title(reader: Reader, scope: standings.Scope) -> Title:
    if table := league.table(reader, scope):
        teams = [each for each in table if each.rank == 1 and (each.wins or each.points > 0)]
        members = tuple(dict.fromkeys(player for each in teams for player in each.members))
        named = tuple(each.latest for each in teams if each.latest)
        return Title(scope.game, members, table[0].wins, named)
    best = [each for each in standings.top([reader], scope) if each.rank == 1 and each.score > 0]
    return Title(
        scope.game, tuple(each.id for each in best), round(best[0].score, 2) if best else 0
    )


def _stored(reader: Reader, season: Season) -> Iterator[tuple[Title, bool]]:
    stored = {game: rest for game, *rest in reader.query(_TITLES, season[:3])}
    for game in filter(stored.__contains__, GAMES):
        players, teams, score, corrected = stored[game]
        ids = tuple(map(PlayerId, json.loads(players)))
        yield Title(game, ids, score, tuple(map(TeamRef._make, json.loads(teams)))), bool(corrected)
