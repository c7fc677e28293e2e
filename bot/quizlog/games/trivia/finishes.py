"""Who had a round of Trivia right, and in which order."""

from collections.abc import Sequence

from quizlog.games.engine import disqualifying
from quizlog.games.engine.disqualification_events import Finish
from quizlog.games.engine.events import Attempted, RoundEvent, RoundPosed
from quizlog.games.trivia.events import ItemFound
from quizlog.games.trivia.rules import judge_guess
from quizlog.games.trivia.state import OTHER_SIDE, TriviaMatch


def finishes(match: TriviaMatch, posed: RoundPosed, events: Sequence[RoundEvent]) -> list[Finish]:
    if posed.question.kind == "list":
        return _of_items(match, posed, events)
    return disqualifying.finishes(match, posed, _without_second_tries(events))


def _of_items(match: TriviaMatch, posed: RoundPosed, events: Sequence[RoundEvent]) -> list[Finish]:
    """Each item's finders. An attempt does not say which it named, so its text is judged again."""
    players = {each.item: [each.player] for each in events if isinstance(each, ItemFound)}
    for late in disqualifying.just_too_late(events):
        if late.personal:
            item = judge_guess(match, late.personal.text, posed.question).answer
            if item is not None and item in players:
                players[item].append(late.player)
    return [Finish(posed.round, tuple(in_order), item) for item, in_order in players.items()]


def _without_second_tries(events: Sequence[RoundEvent]) -> list[RoundEvent]:
    """Drop second tries at yes or no, which after the close are stored as late, not refused."""
    kept, tried = [], set()
    for event in events:
        if not (isinstance(event, Attempted) and event.player in tried):
            kept.append(event)
        if isinstance(event, Attempted) and event.reason == OTHER_SIDE:
            tried.add(event.player)
    return kept
