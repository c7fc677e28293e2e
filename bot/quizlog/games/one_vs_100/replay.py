"""The events and state of 1 vs 100, as a replay shows them."""

from quizlog.games.engine.match import Step
from quizlog.games.engine.translator import Names
from quizlog.games.one_vs_100.events import ContestantChosen, JokerPlayed
from quizlog.games.one_vs_100.state import LABELS, Play, Settings, WallMatch


def narrate(step: Step[Settings, Play], name: Names) -> str:
    event, match = step
    match event:
        case ContestantChosen():
            return f"{name(event.player)} is the contestant, against a wall of {len(event.wall)}"
        case JokerPlayed(removed=int(removed)):
            return f"Joker: {LABELS.choice(match.current_round, removed)} is removed"
        case JokerPlayed():
            return f"Joker: {event.joker}"
    return ""


def summarise(match: WallMatch, name: Names) -> dict[str, object]:
    play = match.play
    others = [player for player in match.seats.taken if player != play.contestant]
    standing = play.wall if play.contestant else others
    return {
        "contestant": play.contestant and name(play.contestant),
        "wall": [name(player) for player in standing],
        "eliminated": [name(player) for player in others if player not in standing],
        "jokers_left": list(play.jokers),
    }
