"""Teams and standings in words, cut to the lines that they may take."""

from collections.abc import Collection, Iterable, Sequence

from quizlog.games.engine.events import PlayerId, TeamResult
from quizlog.games.engine.match import Team
from quizlog.games.engine.translator import Translator, quiet
from quizlog.games.quiz_night import standings
from quizlog.games.quiz_night.state import NightMatch
from quizlog.text import shortened

# What a line is sure to hold, after the bot's address and the channel's name.
LINE_BYTES = 380
_SHORT_NAME = 12


def name_of(team: Team, tr: Translator) -> str:
    if team.alone:
        return tr.name(team.members[0])
    return team.name or tr.text("Team {number}", number=team.number)


def with_members(team: Team, members: Iterable[PlayerId], tr: Translator) -> str:
    return name_of(team, tr) if team.alone else f"{name_of(team, tr)} ({tr.packed(members)})"


def teams_of(match: NightMatch, players: Collection[PlayerId]) -> list[Team]:
    wanted = set(players)
    return [team for team in match.seats.teams if not wanted.isdisjoint(team.members)]


def teams_here(match: NightMatch, players: Collection[PlayerId], tr: Translator) -> list[Team]:
    return teams_of(match, [each for each in players if match.place_of(each) == tr.place])


def names(teams: Sequence[Team], tr: Translator, short: bool = False) -> str:
    """With `short` they are cut, if they can still be told apart then."""
    whole = [name_of(team, tr) for team in teams]
    cut = [shortened(name, _SHORT_NAME) for name in whole]
    return ", ".join(cut if short and len(set(cut)) == len(cut) else whole)


def first_to_fit(wordings: Sequence[str], room: int = LINE_BYTES) -> str:
    """The first wording that fits in `room` bytes, or else the last."""
    return next((each for each in wordings if len(each.encode()) <= room), wordings[-1])


def entry(match: NightMatch, result: TeamResult, tr: Translator) -> str:
    (team,) = (each for each in match.seats.teams if each.number == result.team)
    name = name_of(team, tr)
    return f"[{result.rank}. {quiet(name) if team.alone else name} - {result.points}]"


def table(match: NightMatch, tr: Translator, room: int) -> str:
    """From the top, as many as fit, and then the channels."""
    teams = standings.table(match)
    channels = standings.by_channel(teams)
    tail = ""
    if len(channels) > 1:
        averages = (f"[{c.rank}. {c.place} - {tr.tenths(c.average)}]" for c in channels)
        tail = " | " + tr.text("Channels, by average: {table}", table=" ".join(averages))
    room -= len(tail.encode())
    shown = []
    for text in (entry(match, each, tr) for each in teams):
        if (room := room - len(text.encode()) - 1) < 0:
            shown.append(tr.text("… {p}score shows your place."))
            break
        shown.append(text)
    return (" ".join(shown) or "-") + tail
