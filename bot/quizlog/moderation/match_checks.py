"""Checks that a match, a round or a player can take a ruling."""

from typing import Any

from quizlog.games.engine.events import PlayerId
from quizlog.games.engine.game import Game
from quizlog.games.engine.match import Match
from quizlog.games.engine.scorecard import RoundScore
from quizlog.games.engine.translator import phrase
from quizlog.moderation.request import (
    RulingRefused,
)

STILL_LIVE = phrase("Round {round} is still open, and hidden until it closes.")
NO_SUCH_ROUND = phrase("Match {id} has no round {round}.")
DISQUALIFIED = phrase("That player is disqualified from match {id}.")


def require_points(game: Game[Any, Any]) -> None:
    if not game.scoring.has_points:
        raise RulingRefused(
            "{game} has no points, and eliminations are not replayed. A match can be voided.",
            game=game.title,
        )


def require_not_void(match: Match[Any, Any]) -> None:
    if match.card.voided:
        raise RulingRefused("Match {id} is void.", id=match.id)


def is_live(match: Match[Any, Any], number: int) -> bool:
    return match.live_round is not None and match.live_round.number == number


def closed_round(match: Match[Any, Any], number: int) -> RoundScore:
    """Its score with the rulings that stand. Refuses a round that is live, or was never posed."""
    if number not in match.card.played:
        cause = STILL_LIVE if is_live(match, number) else NO_SUCH_ROUND
        raise RulingRefused(cause, id=match.id, round=number)
    return match.card.rounds()[number]


def require_eligible(match: Match[Any, Any], player: PlayerId | None) -> None:
    if player in match.card.disqualified:
        raise RulingRefused(DISQUALIFIED, id=match.id)
