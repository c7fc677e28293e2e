"""How a match of Trivia begins: by command, by itself, or as the next part of an endless game."""

from quizlog.games.engine.game import IdleState
from quizlog.games.engine.inputs import Begin
from quizlog.games.engine.match import LATE_SECONDS
from quizlog.games.engine.translator import Refusal
from quizlog.games.engine.turn import Turn
from quizlog.games.trivia import events as facts
from quizlog.games.trivia import masks, results
from quizlog.games.trivia.state import Play, Settings, TriviaMatch
from quizlog.questions.categories import meant
from quizlog.questions.filters import QuestionFilter

FILTER = QuestionFilter(any_kind=True)
MOST_ROUNDS = 100
DEFAULT_ROUNDS = 10
NOBODY_SPOKE = "nobody spoke"

# Autostart leaves time to ask for a rematch of another game, and respects a `!stop`.
_WAIT_AFTER_OTHER_GAME = 60.0
_WAIT_AFTER_STOP = 600.0

TriviaTurn = Turn[Settings, Play]


def starts_itself(settings: Settings, idle: IdleState) -> bool:
    return settings.autostart and idle.seconds >= _autostart_wait(idle)


def _autostart_wait(idle: IdleState) -> float:
    if idle.ending is None or idle.ending.status == "abandoned":
        return 0
    if idle.ending.status == "stopped":
        return _WAIT_AFTER_STOP
    if not idle.after_own_match:
        return _WAIT_AFTER_OTHER_GAME
    return 0 if idle.ending.reason == NOBODY_SPOKE else LATE_SECONDS


def begin(turn: TriviaTurn, given: Begin) -> Refusal | None:
    previous = given.previous
    continued = None if given.command or given.unasked else previous
    if continued is None and not turn.supply.count("questions", FILTER):
        return Refusal("This channel's bank has no question that can be asked without choices.")
    if given.command:
        order = _read_order(turn, given.command.arguments)
    else:
        order = facts.Ordered(0, continued.play.category if continued else None, given.unasked)
    if isinstance(order, Refusal):
        return order
    turn.emit(order)
    if previous and (record := results.streaks(previous).record):
        turn.emit(facts.RecordCarried(record))
    if continued:
        turn.emit(_continuation(continued))
    return None


def _continuation(previous: TriviaMatch) -> facts.PlayContinued:
    recent = tuple(tuple(sorted(players)) for players in previous.play.recent)
    return facts.PlayContinued(results.streaks(previous).current, recent)


def _read_order(turn: TriviaTurn, arguments: str) -> facts.Ordered | Refusal:
    first, _, rest = arguments.partition(" ")
    rounds, category = (int(first), rest) if first.isdecimal() else (DEFAULT_ROUNDS, arguments)
    if rounds > MOST_ROUNDS:
        return Refusal(
            "Type {p}trivia and 1 to {most} rounds, or 0 for an endless game.", most=MOST_ROUNDS
        )
    if not category:
        return facts.Ordered(rounds)
    sizes = turn.supply.categories("questions", FILTER)
    if not sizes:
        return Refusal("This channel's bank has no categories. Type {p}trivia [rounds].")
    fitting = meant(category, sizes)
    if len(fitting) != 1:
        return Refusal(
            "Type {p}trivia [rounds] [category], with one of: {categories}",
            categories=masks.listed(fitting or sizes, room=280),
        )
    return facts.Ordered(min(rounds, sizes[fitting[0]]), fitting[0])
