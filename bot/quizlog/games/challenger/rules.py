"""The rules of Challenger."""

from functools import partial

from quizlog.games.challenger import results
from quizlog.games.challenger.events import Arranged, LapDrawn, Mode
from quizlog.games.challenger.state import LABELS, Play, Settings
from quizlog.games.engine import inputs, multiple_choice, signup
from quizlog.games.engine.events import Attempted, PlayerId, PointsWon, SeatTaken
from quizlog.games.engine.match import SIGNUP
from quizlog.games.engine.translator import Refusal
from quizlog.games.engine.turn import Turn
from quizlog.questions.filters import QuestionFilter
from quizlog.questions.model import LEVELS

FILTERS = {
    level: QuestionFilter(choices=4, level=level, needs_every_level=True) for level in LEVELS
}
MOST_PLAYERS = 6
FEWEST_LAPS = 10
MOST_LAPS = 30

# How a match ends.
PLAYED = results.PLAYED
DESERTED = "everyone left"
NOBODY_PLAYED = "nobody played"
NO_QUESTIONS = "no questions"

_MODES: dict[str, Mode] = {"same": "same", "different": "different"}

ChallengerTurn = Turn[Settings, Play]


assess = partial(multiple_choice.assess, labels=LABELS)


def decide(turn: ChallengerTurn, move: inputs.Move) -> Refusal | None:
    match move:
        case inputs.Begin(command=inputs.Command() as command):
            return _begin(turn, command)
        case inputs.Command():
            return _command(turn, move)
        case Attempted() if not turn.match.unheard():
            _judge(turn)
        case inputs.Expired("signup"):
            _close_signup(turn)
        case inputs.Expired("answer"):
            _judge(turn)
        case inputs.Expired("pause"):
            _go_on(turn)
    return None


def _begin(turn: ChallengerTurn, command: inputs.Command) -> Refusal | None:
    arranged = _read_arrangement(command.arguments)
    if arranged is None:
        return Refusal(
            "Type {p}challenger, then same or different and {fewest} to {most} rounds if you like.",
            fewest=FEWEST_LAPS,
            most=MOST_LAPS,
        )
    lacking = [str(n) for n in LEVELS if not turn.supply.count("questions", FILTERS[n])]
    if lacking:
        return Refusal(
            "This channel's bank has no question with four choices at level {levels}.",
            levels=", ".join(lacking),
        )
    if command.actor != inputs.NOBODY:
        turn.emit(SeatTaken(command.actor.player))
    turn.emit(arranged)
    turn.prompt(SIGNUP, turn.settings.signup_seconds)
    return None


def _read_arrangement(arguments: str) -> Arranged | None:
    words = arguments.lower().split()
    modes = [_MODES[word] for word in words if word in _MODES]
    laps = [int(word) for word in words if word.isdecimal()]
    if len(modes) > 1 or len(laps) > 1 or len(modes) + len(laps) < len(words):
        return None
    arranged = Arranged(modes[0] if modes else "same", laps[0] if laps else FEWEST_LAPS)
    return arranged if FEWEST_LAPS <= arranged.laps <= MOST_LAPS else None


def _command(turn: ChallengerTurn, command: inputs.Command) -> Refusal | None:
    if command.name == "go":
        # The first seat is the starter's, and passes on if they leave or are gone.
        is_leader = command.actor.player in signup.present(turn)[:1]
        return signup.go(turn, command.actor, is_leader, 0, _close_signup)
    return signup.move(turn, command, MOST_PLAYERS, _close_signup, _stop_waiting)


def _stop_waiting(turn: ChallengerTurn) -> None:
    # A scheduled sign-up was not opened for any one player, and stays open for the others.
    if not turn.match.seats.staying() and (turn.match.starter or turn.match.seats.closed):
        turn.finish(DESERTED)
    elif turn.match.live_round and not turn.match.unheard():
        _judge(turn)


def _close_signup(turn: ChallengerTurn) -> None:
    signup.free_absent(turn)
    if not turn.match.seats.taken:
        turn.finish(DESERTED if turn.match.starter else NOBODY_PLAYED)
        return
    signup.close(turn)
    if len(turn.match.seats.taken) == 1 and turn.play.mode == "same":
        # A lone player has nobody to hide an answer from, and so answers in the channel.
        turn.emit(Arranged("different", turn.play.laps))
    _go_on(turn)


def _go_on(turn: ChallengerTurn) -> None:
    if _is_over(turn):
        _finish(turn)
        return
    if not turn.match.seats.staying():
        # The last of them has been disqualified.
        turn.finish(DESERTED)
        return
    if not _to_play(turn):
        _draw_lap(turn)
    drawn = turn.draw("questions", FILTERS[turn.play.levels[-1]])
    if drawn is None:
        # The bank was changed under a running match.
        turn.finish(NO_QUESTIONS)
        return
    turn.pose(drawn.question, draw=drawn.draw)
    same = turn.play.mode == "same"
    players = _to_play(turn) if same else _to_play(turn)[:1]
    multiple_choice.ask(turn, "answer", turn.settings.answer_seconds, players, private=same)


def _draw_lap(turn: ChallengerTurn) -> None:
    levels, staying = turn.play.levels, turn.match.seats.staying()
    in_block = levels[len(levels) - len(levels) % len(LEVELS) :]
    level = turn.random.choice([each for each in LEVELS if each not in in_block])
    turn.emit(LapDrawn(level, tuple(turn.random.sample(staying, len(staying)))))


def _judge(turn: ChallengerTurn) -> None:
    closed = multiple_choice.judge_round(turn, turn.match.current_window.opened.players)
    for player in closed.right:
        turn.emit(PointsWon(turn.round, player, 1))
    turn.emit(closed)
    if _is_over(turn):
        _finish(turn)
    elif signup.is_nobody_playing(turn.match):
        turn.finish(NOBODY_PLAYED)
    else:
        turn.pause(turn.settings.pause_seconds)


def _finish(turn: ChallengerTurn) -> None:
    # Whoever went without a word has left early too, and sets no high score.
    signup.free_absent(turn, signup.idle(turn.match))
    final = results.results(turn.match)
    if entered := results.enter(turn.supply.high_scores(results.HIGH_SCORES), final):
        turn.emit(entered)
    turn.finish(PLAYED, *results.winners(final), results=final)


def _to_play(turn: ChallengerTurn) -> tuple[PlayerId, ...]:
    return turn.match.seats.staying(turn.play.to_play)


def _is_over(turn: ChallengerTurn) -> bool:
    return len(turn.play.levels) == turn.play.laps and not _to_play(turn)
