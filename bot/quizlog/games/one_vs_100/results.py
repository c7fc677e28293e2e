"""The result of 1 vs 100, with the rulings in force."""

from quizlog.games.engine.events import Result
from quizlog.games.engine.game import Outcome
from quizlog.games.one_vs_100.state import WallMatch


def results(match: WallMatch) -> tuple[Result, ...]:
    played = match.seats.taken if match.play.contestant else ()
    return tuple(map(Result, match.card.eligible(played)))


def outcome(match: WallMatch) -> Outcome:
    """Eliminations are not replayed, so nobody takes the place of a disqualified winner."""
    if match.ending is None or match.ending.status != "finished":
        return (), ()
    return match.card.eligible(match.ending.winners), results(match)
