"""Challenger's own events and state, as a replay shows them."""

from quizlog.games.challenger.events import Arranged, HighScoresEntered, LapDrawn
from quizlog.games.challenger.results import results
from quizlog.games.challenger.state import ChallengerMatch, Play, Settings
from quizlog.games.engine.match import Step
from quizlog.games.engine.translator import Names


def narrate(step: Step[Settings, Play], name: Names) -> str:
    event, match = step
    match event:
        case Arranged() if not match.seats.closed:
            return f"{event.laps} laps, {event.mode} questions"
        case LapDrawn():
            order = ", ".join(map(name, event.order))
            return (
                f"Lap {len(match.play.levels)} of {match.play.laps}, level {event.level}: {order}"
            )
        case HighScoresEntered():
            return f"New in the high scores: {', '.join(map(name, event.new))}"
    return ""


def summarise(match: ChallengerMatch, name: Names) -> dict[str, object]:
    return {
        "mode": match.play.mode,
        "lap": len(match.play.levels),
        "laps": match.play.laps,
        "board": [{"player": name(each.player), "points": each.right} for each in results(match)],
    }
