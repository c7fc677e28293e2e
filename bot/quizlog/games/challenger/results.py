"""A Challenger's final result, and what it does to the channel's high scores."""

from collections.abc import Sequence

from quizlog.games.challenger.events import HighScoresEntered
from quizlog.games.challenger.state import ChallengerMatch
from quizlog.games.engine.events import LevelTally, PlayerId, Result
from quizlog.games.engine.game import Outcome
from quizlog.questions.model import LEVELS

HIGH_SCORES = 10
# The one way of ending that scores.
PLAYED = "all rounds played"


def results(match: ChallengerMatch) -> tuple[Result, ...]:
    """Each player's result so far, best first. Rulings cannot take it below 0 or above `asked`."""
    totals = match.card.totals()
    players = match.card.eligible(match.seats.taken)
    each = (_result(match, player, totals[player]) for player in players)
    return tuple(sorted(each, key=lambda result: -result.right))


def outcome(match: ChallengerMatch) -> Outcome:
    """The winners and results. Only a match played to its end has any, whatever is ruled."""
    final = results(match) if match.ending and match.ending.reason == PLAYED else ()
    return winners(final), final


def winners(final: Sequence[Result]) -> tuple[PlayerId, ...]:
    """All who have the most points. A lone player needs at least one."""
    if len(final) == 1 and not final[0].right:
        return ()
    return tuple(result.player for result in final if result.right == final[0].right)


def enter(top: Sequence[Result], final: Sequence[Result]) -> HighScoresEntered | None:
    """The high scores with these results added, or None if nobody gets into the list."""
    fresh = [Result(each.player, each.right, each.asked) for each in final if each.ranked]
    best: dict[PlayerId, Result] = {}
    # The sort is stable, so among equals the earlier result stays ahead.
    for result in sorted([*top, *fresh], key=lambda each: (-each.percent, -each.asked)):
        best.setdefault(result.player, result)
    listed = tuple(best.values())[:HIGH_SCORES]
    new = tuple(each.player for each in listed if any(each is result for result in fresh))
    return HighScoresEntered(listed, new) if new else None


def _result(match: ChallengerMatch, player: PlayerId, points: int) -> Result:
    own = [
        each for each in match.card.rounds().values() if player in each.asked and not each.voided
    ]
    at_level = ((level, [each for each in own if each.level == level]) for level in LEVELS)
    levels = tuple(
        LevelTally(level, sum(player in each.points for each in rounds), len(rounds))
        for level, rounds in at_level
        if rounds
    )
    # Whoever was disqualified for a while has missed questions, like one who left.
    laps = sum(player in each.asked for each in match.card.played.values())
    ranked = bool(own) and player not in match.seats.left and laps >= len(match.play.levels)
    return Result(player, max(0, min(points, len(own))), len(own), levels, ranked)
