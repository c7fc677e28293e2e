"""Who took part in an ended match and how they did, with the rulings and merges in force."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from quizlog.eventlog.codec import decoded
from quizlog.eventlog.stored_fields import upcast_events
from quizlog.games.engine.disqualification_events import Disqualified, Reinstated
from quizlog.games.engine.events import Attempted
from quizlog.games.engine.game import Game
from quizlog_storage.reader import Reader

# A wrong line after the reveal is mostly talk, so only a right one shows that someone was racing.
_ANSWERS = f"""
    SELECT DISTINCT json_extract(data, '$.round'), json_extract(data, '$.player'),
        json_extract(data, '$.verdict') = 'right'
    FROM {{events}} WHERE match = ? AND type = '{Attempted.TYPE}' AND CASE
        WHEN NOT json_valid(data) THEN false
        WHEN json_extract(data, '$.verdict') = 'late'
            THEN json_extract(data, '$.otherwise') = 'right'
        ELSE json_extract(data, '$.verdict') != 'refused' END"""
_ROUNDS = "SELECT round FROM main.rounds WHERE match = ? AND NOT voided"
_POINTS = "SELECT round, player, points FROM main.points WHERE match = ? AND points != 0"
_TEAMS = "SELECT place, members FROM main.teams WHERE match = ? ORDER BY place, team"
_MERGED = """
    SELECT id, coalesce(same_as, id) FROM main.players
    WHERE id IN (SELECT value FROM json_each(?))"""
_ADJUSTMENTS = 0
# Someone was there for a round if they answered in one that is at most so far from it.
_NEAR_ROUNDS = 3


class Side(NamedTuple):
    """One player or one team. The greater merit has beaten the lesser."""

    merit: tuple[int, ...]
    players: tuple[str, ...]


class _Play(NamedTuple):
    """Players are those whom they count as, and the disqualified are left out."""

    counts_as: dict[str, str]
    # For each round that stands, the points of each who answered or scored in it.
    rounds: dict[int, Counter[str]]
    right: Counter[str]
    # Of those who have a result, whether they won.
    won: dict[str, bool]

    @property
    def players(self) -> set[str]:
        return {player for points in self.rounds.values() for player in points}


def sides(reader: Reader, match_id: str, game: Game[Any, Any]) -> list[Side]:
    """The best first."""
    play = _play(reader, match_id)
    if teams := reader.query(_TEAMS, [match_id]) if reader.has("teams") else ():
        return list(_by_teams(play, teams))
    merits = _by_rounds(play) if game.is_rated_by_round else _by_result(play, game)
    return sorted((Side(merit, (player,)) for player, merit in merits.items()), reverse=True)


def _by_teams(play: _Play, teams: Iterable[tuple[int, str]]) -> Iterator[Side]:
    """One member answers for all, so all of a team have taken part if one has."""
    answered, placed = play.players, set[str]()
    for place, members in teams:
        own = {play.counts_as[each] for each in json.loads(members) if each in play.counts_as}
        # Two who were merged later may have been in two teams.
        if not answered.isdisjoint(own) and (players := tuple(sorted(own - placed))):
            placed |= own
            yield Side((-place,), players)


def _by_rounds(play: _Play) -> Mapping[str, tuple[int, ...]]:
    """How often each has beaten someone in a round, less how often they were beaten.

    That is 0 on average however long someone stays, so staying longer gains nothing. Points
    break a tie.
    """
    balance: Counter[str] = Counter()
    for number, points in play.rounds.items():
        present = _present(play, number)
        sizes = Counter(points[player] for player in present).items()
        for player in present:
            own = points[player]
            balance[player] += sum(n * ((own > each) - (own < each)) for each, n in sizes)
    totals = _total(play.rounds.values())
    return {player: (each, totals[player]) for player, each in balance.items()}


def _present(play: _Play, number: int) -> set[str]:
    """Whoever does not know an answer mostly says nothing, and is beaten all the same."""
    if number == _ADJUSTMENTS:
        return play.players
    near = range(max(1, number - _NEAR_ROUNDS), number + _NEAR_ROUNDS + 1)
    return {player for each in near for player in play.rounds.get(each, ())}


def _by_result(play: _Play, game: Game[Any, Any]) -> Mapping[str, tuple[int, ...]]:
    """The winners, then by points. In a game that has none, right answers show who lasted."""
    scores = _total(play.rounds.values()) if game.scoring.has_points else play.right
    return {each: (play.won[each], scores[each]) for each in play.players if each in play.won}


def _total(rounds: Iterable[Counter[str]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for points in rounds:
        total.update(points)
    return total


def _play(reader: Reader, match_id: str) -> _Play:
    standing = {number for (number,) in reader.query(_ROUNDS, [match_id])} | {_ADJUSTMENTS}
    answers = reader.query(_ANSWERS.format(events=upcast_events(reader)), [match_id])
    points = reader.query(_POINTS, [match_id])
    results = reader.query("SELECT player, won FROM main.results WHERE match = ?", [match_id])
    named = {row[1] for row in (*answers, *points)} | {player for player, _ in results}
    eligible = json.dumps(list(named - _disqualified(reader, match_id)))
    counts_as: dict[str, str] = dict(reader.query(_MERGED, [eligible]))
    play = _Play(counts_as, defaultdict(Counter), Counter(), {})
    for number, player, is_right in answers:
        if number in standing and player in counts_as:
            play.rounds[number][counts_as[player]] += 0
            play.right[counts_as[player]] += is_right
    for number, player, won in points:
        if number in standing and player in counts_as:
            play.rounds[number][counts_as[player]] += won
    for player, won in results:
        if player in counts_as:
            play.won[counts_as[player]] = bool(won) or play.won.get(counts_as[player], False)
    return play


def _disqualified(reader: Reader, match_id: str) -> set[str]:
    """From the events, since an older log lacks the table."""
    standing: dict[str, tuple[str, ...]] = {}
    rows = reader.rows(match_id, f"type IN ('{Disqualified.TYPE}', '{Reinstated.TYPE}')")
    for _, event in decoded(rows):
        if isinstance(event, Disqualified):
            standing[event.ruling] = event.players
        elif isinstance(event, Reinstated):
            standing.pop(event.undoes, None)
    return {player for players in standing.values() for player in players}
