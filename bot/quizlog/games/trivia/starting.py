"""How a match of Trivia begins: by command, by itself, or as the next part of an endless game."""

from collections.abc import Mapping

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
from quizlog.questions.levels import LEVEL_WORDS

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
    elif continued:
        order = facts.Ordered(0, continued.play.category, level=continued.play.level)
    else:
        order = facts.Ordered(0, autostarted=given.unasked)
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
    """Rounds, a level and a category, in any order."""
    words = arguments.split()
    sizes = turn.supply.categories("questions", FILTER) if words else {}
    rounds, level = DEFAULT_ROUNDS, None
    if words and words[0].isdecimal():
        rounds = int(words.pop(0))
    elif words and words[-1].isdecimal() and not meant(arguments, sizes):
        rounds = int(words.pop())
    named = [word for word in words if word.lower() in LEVEL_WORDS]
    # "Hard Rock" is a category, and "hard" alone a level.
    if named and (len(words) == 1 or not meant(" ".join(words), sizes)):
        words.remove(named[0])
        level = LEVEL_WORDS[named[0].lower()]
    if rounds > MOST_ROUNDS:
        return Refusal(
            "Type {p}trivia and 1 to {most} rounds, or 0 for an endless game.", most=MOST_ROUNDS
        )
    category = _category(" ".join(words), sizes) if words else None
    if isinstance(category, Refusal):
        return category
    size = turn.supply.count("questions", FILTER._replace(level=level, category=category))
    if not size:
        return Refusal("This channel has no such questions. {p}categories lists what it has.")
    return facts.Ordered(min(rounds, size) if category else rounds, category, level=level)


def _category(typed: str, sizes: Mapping[str, int]) -> str | Refusal:
    if not sizes:
        return Refusal("This channel's bank has no categories. Type {p}trivia [rounds].")
    fitting = meant(typed, sizes)
    if len(fitting) != 1:
        return Refusal(
            "Type {p}trivia [rounds] [category], with one of: {categories}",
            categories=masks.listed(fitting or sizes, room=280),
        )
    return fitting[0]
