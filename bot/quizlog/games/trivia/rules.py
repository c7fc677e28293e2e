"""The rules of Trivia, once a match has begun."""

from msgspec.structs import replace

from quizlog.games.engine import attempts, inputs, pausing, shared_rules
from quizlog.games.engine.attempts import Assessment
from quizlog.games.engine.events import Attempted, PlayerId, PointsWon, RoundClosed, RoundOutcome
from quizlog.games.engine.match import Round
from quizlog.games.engine.scrambling import draw_with_scramble
from quizlog.games.engine.translator import Refusal
from quizlog.games.trivia import clues, masks, results, starting
from quizlog.games.trivia import events as facts
from quizlog.games.trivia.starting import FILTER, MOST_ROUNDS, NOBODY_SPOKE, TriviaTurn
from quizlog.games.trivia.state import (
    OTHER_SIDE,
    QUESTION,
    RECENT_ROUNDS,
    TriviaMatch,
    is_list,
    worth,
)
from quizlog.questions import yes_or_no
from quizlog.questions.judging import Judgement, comparable, judge
from quizlog.questions.model import Question

ALREADY_FOUND = "already found"
RIGHT_SIDE = "the right answer"
NEITHER_SIDE = "neither answer"
SECOND_TRY = "second try"
NO_QUESTIONS = "no questions left"


def decide(turn: TriviaTurn, move: inputs.Move) -> Refusal | None:
    match move:
        case Attempted():
            _found(turn, move)
        case inputs.Begin():
            return _begin(turn, move)
        case inputs.Command(name="clue"):
            return clues.ask_for(turn, move)
        case inputs.Command(name="pause" | "resume"):
            return pausing.move(turn, move, may_stop(turn.match, move.actor.player))
        case inputs.Command():
            return _skip(turn, move)
        case inputs.Cue():
            clues.give(turn, move.number)
        case inputs.Expired("pause"):
            _ask(turn)
        case inputs.Expired():
            _close(turn, "timeout")
    return None


def _begin(turn: TriviaTurn, begin: inputs.Begin) -> Refusal | None:
    if refusal := starting.begin(turn, begin):
        return refusal
    if begin.command or begin.unasked:
        _ask(turn)
    else:
        turn.pause(turn.settings.pause_seconds)
    return None


def _ask(turn: TriviaTurn) -> None:
    in_category = FILTER._replace(category=turn.play.category, level=turn.play.level)
    # No repeats in a category: one of three questions would give endless easy points.
    found = draw_with_scramble(turn, "questions", in_category, repeat=turn.play.category is None)
    if found is None and 0 < turn.play.rounds <= turn.round:
        # Void questions have used up the category, and must not shorten the match.
        found = draw_with_scramble(turn, "questions", FILTER, repeat=False)
    if found is None:
        _finish(turn, NO_QUESTIONS)
        return
    drawn, scrambled = found
    question, seconds = _without_duplicates(drawn.question), turn.settings.round_seconds
    turn.pose(question, draw=drawn.draw)
    turn.emit(facts.Masked(turn.round, scrambled or masks.shown(question, 0)))
    turn.prompt(QUESTION, seconds, (round(seconds / 3, 3), round(seconds * 2 / 3, 3)))


def _without_duplicates(question: Question) -> Question:
    """Drops a list's repeated items, which would score twice, and its regexp, which is no item."""
    if question.kind != "list":
        return question
    items: dict[str, str] = {}
    for item in question.answers:
        items.setdefault(comparable(item), item)
    return replace(question, answers=tuple(items.values()), regexp=None)


def _found(turn: TriviaTurn, attempt: Attempted) -> None:
    live = turn.match.current_round
    turn.emit(PointsWon(live.number, attempt.player, worth(turn.match)))
    if not is_list(turn.match):
        _close(turn, "solved", attempt.player)
        return
    assert attempt.personal is not None
    item = judge_guess(turn.match, attempt.personal.text, live.question).answer
    assert item is not None
    turn.emit(facts.ItemFound(live.number, attempt.player, item))
    if len(turn.play.asking.found) == len(live.question.answers):
        _close(turn, "solved")


def judge_guess(match: TriviaMatch, guess: str, question: Question) -> Judgement:
    language, settings = match.channel_settings.language, match.settings
    return judge(question, guess, language, settings.typos, settings.judging == "lenient")


def assess(match: TriviaMatch, typed: inputs.Typed, aimed_at: Round) -> Assessment:
    if typed.private:
        return Assessment("refused", attempts.NOT_IN_CHANNEL)
    if (wanted := yes_or_no.right_side(aimed_at.question)) is not None:
        return _assess_side(match, typed, aimed_at, wanted)
    right, reason, item = judge_guess(match, typed.text, aimed_at.question)
    if aimed_at.closed_at is None and item in match.play.asking.found:
        return Assessment("late", ALREADY_FOUND, otherwise="right")
    return Assessment("right" if right else "wrong", reason)


def _assess_side(
    match: TriviaMatch, typed: inputs.Typed, aimed_at: Round, wanted: yes_or_no.Side
) -> Assessment:
    if (side := yes_or_no.side_of(typed.text)) is None:
        return Assessment("wrong", NEITHER_SIDE)
    if aimed_at.closed_at is None and typed.actor.player in match.play.asking.tried:
        return Assessment("refused", SECOND_TRY)
    if side.agrees == wanted.agrees:
        return Assessment("right", RIGHT_SIDE)
    return Assessment("wrong", OTHER_SIDE)


def may_stop(match: TriviaMatch, player: PlayerId) -> bool:
    """The starter may, and a lone player: an endless game's later matches have no starter."""
    return player == match.starter or clues.is_alone(match, player)


def _skip(turn: TriviaTurn, command: inputs.Command) -> Refusal | None:
    player, play, live = command.actor.player, turn.play, turn.match.live_round
    if command.private:
        return Refusal("Type {p}skip in {channel}, where everyone can see it.")
    if attempts.is_paused(turn.match):
        return shared_rules.PAUSED
    if live is None or live.asked_at is None:
        return Refusal("There is no question to skip just now.")
    if play.active and player not in play.active:
        return Refusal("Only those who are playing may skip. Try an answer first.")
    if player in play.asking.skippers:
        return Refusal("I have your vote already.")
    votes, needed = len(play.asking.skippers) + 1, len(play.active) // 2 + 1
    turn.emit(facts.SkipVoted(live.number, player, votes, needed))
    if votes >= needed:
        _close(turn, "skipped")
    return None


def _close(turn: TriviaTurn, outcome: RoundOutcome, winner: PlayerId | None = None) -> None:
    old_streak, old_record = results.streaks(turn.match)
    turn.emit(RoundClosed(turn.round, outcome, winner, worth(turn.match)))
    streak, record = results.streaks(turn.match)
    if winner and streak and streak.length >= results.SHORTEST_STREAK:
        was_record = old_record is old_streak
        turn.emit(
            facts.StreakReached(turn.round, winner, streak.length, record != old_record, was_record)
        )
    play = turn.play
    if play.played == play.rounds:
        _finish(turn, "all rounds played")
    elif len(play.recent) == RECENT_ROUNDS and not play.active:
        _finish(turn, NOBODY_SPOKE)
    elif play.played == MOST_ROUNDS:
        _finish(turn, "hundredth round", continues=True)
    else:
        turn.pause(turn.settings.pause_seconds)


def _finish(turn: TriviaTurn, reason: str, continues: bool = False) -> None:
    winners, scorers = results.final(turn.match)
    turn.finish(reason, *winners, continues=continues, results=scorers)
