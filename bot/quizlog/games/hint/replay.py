"""Hint's own events and state, as a replay shows them."""

from collections.abc import Iterable

from quizlog.games.engine.match import Step
from quizlog.games.engine.translator import Names
from quizlog.games.hint import events as facts
from quizlog.games.hint.state import HintMatch, Play, Settings


def narrate(step: Step[Settings, Play], name: Names) -> str:
    event, match = step
    match event:
        case facts.BoardCorrected():
            board = _scores(match.play.board.ranking(), name) or "empty"
            return f"Board after {event.cause(match.id)}: {board}"
        case facts.BoardCarried() if event.board:
            return f"Board carried over: {_scores(match.play.board.ranking(), name)}"
        case facts.BoardCleared():
            return f"Board cleared by {name(event.by) if event.by else 'the win'}"
        case facts.PuzzleQueued():
            action = "still has a puzzle waiting" if event.carried else "sends a puzzle"
            return f"{name(event.host)} {action}{' with -n' if event.clears else ''}"
        case facts.RoundsOrdered(player=player):
            who = f"{name(player)} has the bot host" if player else "The bot hosts"
            return f"{who}, rounds: {event.rounds}"
        case facts.HostingStopped():
            return f"The bot stops hosting: {event.reason}"
        case facts.Scrambled():
            bonus = f" (bonus round, {event.points} points)" if event.points > 1 else ""
            return f"Scramble: {event.scramble}{bonus}"
        case facts.PointsLost():
            return f"Lost by {event.cause}: {_scores(event.losses, name) or 'nothing'}"
    return ""


def summarise(match: HintMatch, name: Names) -> dict[str, object]:
    play = match.play
    return {
        "board": [
            {"player": name(each.player), "points": each.points} for each in play.board.ranking()
        ],
        "scramble": play.scramble if match.live_round else None,
        "puzzles_waiting": len(play.queue),
    }


def _scores(scores: Iterable[facts.Score], name: Names) -> str:
    return ", ".join(f"{name(score.player)} {score.points}" for score in scores)
