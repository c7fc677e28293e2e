"""A disqualification's events in words, for replays and lists."""

from typing import Any

from quizlog.games.engine.disqualification_events import Disqualified, PointsWithheld, Reinstated
from quizlog.games.engine.match import Step
from quizlog.games.engine.ruling_events import Ruled
from quizlog.games.engine.translator import Names


def narrate(step: Step[Any, Any], name: Names) -> str:
    event, match = step
    match event:
        case Disqualified():
            rounds, passed = match.card.rounds(), ""
            for number in dict.fromkeys(each.round for each in event.finishes):
                if (score := rounds.get(number)) and score.winner:
                    passed += f"; round {number} goes to {name(score.winner)}"
            player = name(event.players[0])
            return f"By ruling {event.ruling}, {player} is disqualified from this match{passed}"
        case Reinstated():
            return f"By ruling {event.ruling}, disqualification {event.undoes} no longer holds"
        case PointsWithheld():
            fate = "do not count" if event.points > 0 else "count again"
            return f"The points of {name(event.player)} in round {event.round} {fate}"
    return ""


def reach(ruled: Ruled) -> str:
    """Words for the matches that a disqualification for a span of time covers. Else empty."""
    if not ruled.matches:
        return ""
    matches = f"{ruled.matches:,} match{'es' * (ruled.matches != 1)}"
    return f" from {matches} in {' '.join(ruled.channels)}"
