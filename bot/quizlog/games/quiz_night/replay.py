"""Quiz night's own events and state, as a replay shows them."""

from itertools import accumulate

from quizlog.games.engine.match import Step, Team
from quizlog.games.engine.translator import ENGLISH, Names
from quizlog.games.quiz_night import events as facts
from quizlog.games.quiz_night import lists, standings
from quizlog.games.quiz_night.state import NEXT, NightMatch, Play, Settings


def narrate(step: Step[Settings, Play], name: Names) -> str:
    event, match = step
    match event:
        case facts.Arranged():
            parts = f", in order, parts: {event.parts}" if event.parts else ", drawn"
            return f"Questions: {event.questions}{f' of set {event.set}' * bool(event.set)}{parts}"
        case facts.Numbered():
            category = f": {event.category}" if event.category else ""
            return f"Question {event.number} of {event.of}, part {event.part}{category}"
        case facts.Marked(levelled=True) if event.marks:
            return f"The round was disturbed, so every answer counts with {event.marks[0].ms} ms"
        case facts.PartEnded():
            teams = {team.number: _name(team, name) for team in match.seats.teams}
            table = (f"{teams[each.team]} {each.points}" for each in standings.table(match))
            return f"After part {event.part}: {', '.join(table)}"
    return ""


def summarise(match: NightMatch, name: Names) -> dict[str, object]:
    """docs/reference/script-data.md explains the keys."""
    play, window, table = match.play, match.window, standings.table(match)
    teams, won = {team.number: team for team in match.seats.teams}, standings.rounds_won(match)
    answered = play.asking.answered if match.live_round else ()
    until = window.until if window and not match.is_halted else None
    return {
        "set": play.set,
        "part": play.part,
        "parts": play.parts,
        "category": play.category,
        "question": play.question,
        "questions": play.questions,
        "waiting_for_next": window is not None and window.name == NEXT,
        "countdown": window
        and {
            "window": window.name,
            "seconds": (window.extension or window.opened).seconds,
            "ends_at_ms": None if until is None else round(until * 1000),
        },
        "board": [{"player": _name(teams[e.team], name), "points": e.points} for e in table],
        "teams": [
            {
                "team": each.team,
                "rank": each.rank,
                "name": _name(teams[each.team], name),
                "alone": each.alone,
                **each.place._asdict(),
                "members": list(map(name, each.members)),
                "points": each.points,
                "ms": each.ms,
                "answered": each.team in answered,
                "after_round": list(
                    accumulate(int(n in won[each.team]) for n in match.card.played)
                ),
            }
            for each in table
        ],
        "channels": [
            {
                "rank": each.rank,
                **each.place._asdict(),
                "teams": each.teams,
                "points": each.points,
                "average": round(each.average, 2),
                "cut_off": each.place in match.cut_off | match.withdrawn,
            }
            for each in standings.by_channel(table)
        ],
    }


def _name(team: Team, name: Names) -> str:
    return lists.name_of(team, ENGLISH.naming(name))
