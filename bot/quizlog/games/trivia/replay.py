"""Trivia's own events and state, as a replay shows them."""

from quizlog.games.engine.match import Step
from quizlog.games.engine.translator import Names
from quizlog.games.trivia import events as facts
from quizlog.games.trivia import results
from quizlog.games.trivia.state import Play, Settings, TriviaMatch


def narrate(step: Step[Settings, Play], name: Names) -> str:
    event, match = step
    match event:
        case facts.Ordered():
            category = f", category: {event.category}" if event.category else ""
            category += f", level: {event.level}" if event.level else ""
            cause = ", by autostart" if event.autostarted else ""
            return f"Rounds: {event.rounds or 'endless'}{category}{cause}"
        case facts.RecordCarried() if event.ruling:
            record = _streak(results.streaks(match).record, name)
            return f"Record after {event.cause(match.id)}: {record}"
        case facts.RecordCarried():
            return f"Record from earlier matches: {_streak(event.record, name)}"
        case facts.StreakCarried():
            streak = _streak(event.streak, name)
            return f"Streak from the last match, after {event.cause(match.id)}: {streak}"
        case facts.PlayContinued():
            return f"Goes on from the last match. Streak: {_streak(event.streak, name)}"
        case facts.Masked():
            is_scramble = match.current_round.question.kind == "scramble"
            return f"{'Scramble' if is_scramble else 'Mask'}: {event.mask}"
        case facts.ClueGiven():
            return f"Clue {event.number}: {event.mask}"
        case facts.ClueAsked():
            return f"{name(event.player)} asks for a clue"
        case facts.ItemFound():
            return f"{name(event.player)} finds {match.current_round.question.answers[event.item]}"
        case facts.SkipVoted():
            return f"{name(event.player)} votes to skip: {event.votes} of {event.needed} needed"
        case facts.StreakReached():
            record = ", a channel record" if event.is_record else ""
            return f"{name(event.player)} has {event.length} in a row{record}"
    return ""


def summarise(match: TriviaMatch, name: Names) -> dict[str, object]:
    streak, record = (each and _streak(each, name) for each in results.streaks(match))
    ranked, asking = results.ranking(match), match.play.asking
    return {
        "board": [{"player": name(player), "points": points} for player, points in ranked],
        "mask": asking.latest_clue or asking.mask if match.live_round else None,
        "streak": streak,
        "record": record,
    }


def _streak(streak: facts.Streak | None, name: Names) -> str:
    return f"{name(streak.player)}, {streak.length} in a row" if streak else "none"
