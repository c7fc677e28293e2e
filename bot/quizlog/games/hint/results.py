"""Who has won a match of Hint, with the rulings in force."""

from quizlog.games.engine.game import Outcome, outcome_as_played
from quizlog.games.hint.state import HintMatch, changes_since


def outcome(match: HintMatch) -> Outcome:
    """A disqualified player's win goes to the leader, if they now have the winning score."""
    winners, results = outcome_as_played(match)
    if winners or not (match.ending and match.ending.winners):
        return winners, results
    board = match.play.won_board.corrected(changes_since(match, match.play.won_with))
    enough = (each for each in board.ranking() if each.points >= match.settings.winning_score)
    return match.card.eligible(each.player for each in enough)[:1], results
