"""The rules of 1 vs 100."""

from functools import partial

from quizlog.games.engine import attempts, inputs, multiple_choice, shared_rules, signup
from quizlog.games.engine.attempts import Assessment
from quizlog.games.engine.events import Attempted, PlayerId, RoundClosed
from quizlog.games.engine.match import SIGNUP, Round
from quizlog.games.engine.translator import Refusal
from quizlog.games.engine.turn import Turn
from quizlog.games.one_vs_100.events import ContestantChosen, JokerPlayed
from quizlog.games.one_vs_100.results import results
from quizlog.games.one_vs_100.state import LABELS, Play, Settings, WallMatch, in_play
from quizlog.questions.filters import QuestionFilter

OPEN = QuestionFilter()
THREE_CHOICES = QuestionFilter(choices=3)
FEWEST_PLAYERS = 2
MOST_PLAYERS = 101
MOST_SELECTIONS = 4

# Why an answer is refused.
ELIMINATED = "eliminated"
ONLOOKERS_TALK = "onlooker's talk"
WITHOUT_SAY = "without say"
REMOVED_CHOICE = "removed choice"
SAME_CHOICE = "same choice twice"

# How a match ends.
CONTESTANT_WINS = "the contestant wins"
WALL_WINS = "the wall wins"
NOBODY_WINS = "nobody wins"
DRAW = "no questions left"
NO_CONTESTANT = "no contestant"
TOO_FEW = "too few players"

WallTurn = Turn[Settings, Play]


def decide(turn: WallTurn, move: inputs.Move) -> Refusal | None:
    match move:
        case inputs.Begin():
            return _begin(turn)
        case inputs.Command():
            return _command(turn, move)
        case Attempted(pick=None):
            _select(turn, move.player)
        case Attempted():
            _picked(turn, move.player)
        case inputs.Expired():
            _expire(turn, move.window)
    return None


def _begin(turn: WallTurn) -> Refusal | None:
    if not turn.supply.count("selection_questions", OPEN):
        return Refusal("This channel's bank has no open question to select a contestant with.")
    if not turn.supply.count("questions", THREE_CHOICES):
        return Refusal("This channel's bank has no question with three choices.")
    turn.prompt(SIGNUP, turn.settings.signup_seconds)
    return None


def _command(turn: WallTurn, command: inputs.Command) -> Refusal | None:
    if command.name == "1contro100off":
        return shared_rules.stop(turn, command, may_stop)
    if command.name == "go":
        starter = turn.match.starter
        leaders = [starter] if starter and not turn.absent([starter]) else signup.present(turn)[:1]
        is_leader = command.actor.player in leaders
        return signup.go(turn, command.actor, is_leader, FEWEST_PLAYERS, _close_signup)
    if command.name == "jolly":
        return _joker(turn, command)
    return signup.move(turn, command, MOST_PLAYERS, _close_signup, _stop_waiting)


def may_stop(match: WallMatch, player: PlayerId) -> bool:
    """The starter may, until someone else has signed up."""
    return player == match.starter and {*match.seats.taken} <= {player}


def _close_signup(turn: WallTurn) -> None:
    signup.free_absent(turn)
    if len(turn.match.seats.taken) < FEWEST_PLAYERS:
        turn.finish(TOO_FEW)
    else:
        signup.close(turn)
        _pose(turn)


def _expire(turn: WallTurn, window: str) -> None:
    if window == SIGNUP:
        _close_signup(turn)
    elif window == "selection":
        turn.emit(RoundClosed(turn.round, "timeout"))
        if turn.play.failed_selections >= MOST_SELECTIONS or signup.is_nobody_playing(turn.match):
            turn.finish(NO_CONTESTANT)
        else:
            turn.pause(turn.settings.pause_seconds)
    elif window == "wall":
        _ask_contestant(turn, "contestant")
    elif window in ("contestant", "joker"):
        _judge(turn)
    else:
        _pose(turn)


def _stop_waiting(turn: WallTurn) -> None:
    """Close the open window if nobody is left to answer in it."""
    match = turn.match
    window = match.current_window
    if window.name == "selection" and not in_play(match):
        turn.finish(NO_CONTESTANT)
    elif window.name == "wall" and not match.unheard():
        _ask_contestant(turn, "contestant")
    elif window.name in ("contestant", "joker") and not match.seats.staying(window.opened.players):
        _judge(turn)


def _pose(turn: WallTurn) -> None:
    selecting = turn.play.contestant is None
    if not in_play(turn.match):
        _finish(turn, NO_CONTESTANT if selecting else NOBODY_WINS)
    elif selecting and (drawn := turn.draw("selection_questions", OPEN)):
        turn.pose(drawn.question, draw=drawn.draw)
        turn.prompt("selection", turn.settings.selection_seconds)
    elif not selecting and (drawn := turn.draw("questions", THREE_CHOICES, repeat=False)):
        turn.pose(drawn.question, draw=drawn.draw)
        if wall := turn.match.seats.staying(turn.play.wall):
            multiple_choice.ask(turn, "wall", turn.settings.wall_seconds, wall, private=True)
        else:
            _ask_contestant(turn, "contestant")
    else:
        _finish(turn, DRAW)


def _ask_contestant(turn: WallTurn, window: str) -> None:
    contestant = _contestant(turn)
    if not turn.match.seats.staying((contestant,)):
        _judge(turn)
    else:
        multiple_choice.ask(
            turn, window, turn.settings.contestant_seconds, [contestant], private=False
        )


def assess(match: WallMatch, typed: inputs.Typed, aimed_at: Round) -> Assessment | None:
    if aimed_at.question.choices:
        objection = partial(_objection, match, typed, aimed_at)
        most = _most_picks(match, typed.actor.player)
        return multiple_choice.assess(match, typed, aimed_at, LABELS, objection, most)
    assessment = attempts.judged(match, typed, aimed_at, match.settings.judging == "lenient")
    if typed.actor.player not in match.seats.staying():
        # Only an answer is explained. Talk is stored too, or the log would reveal the answer.
        is_answer = typed.said or assessment.verdict == "right"
        return Assessment("refused", multiple_choice.NOT_PLAYING if is_answer else ONLOOKERS_TALK)
    return Assessment("refused", attempts.NOT_IN_CHANNEL) if typed.private else assessment


def _most_picks(match: WallMatch, player: PlayerId) -> int:
    return 2 if player == match.play.contestant and match.play.joker == "two answers" else 1


def _picked(turn: WallTurn, player: PlayerId) -> None:
    if player != turn.play.contestant:
        _stop_waiting(turn)
    elif len(turn.match.current_round.picks[player]) == _most_picks(turn.match, player):
        _judge(turn)


def _select(turn: WallTurn, player: PlayerId) -> None:
    wall = tuple(each for each in turn.match.seats.taken if each != player)
    turn.emit(ContestantChosen(turn.round, player, wall))
    turn.emit(RoundClosed(turn.round, "solved", player))
    turn.pause(turn.settings.pause_seconds)


def _objection(
    match: WallMatch, typed: inputs.Typed, aimed_at: Round, pick: int
) -> Assessment | None:
    play, player, window = match.play, typed.actor.player, match.current_window
    if player != play.contestant:
        if player not in play.wall:
            return Assessment("refused", ELIMINATED, pick)
        if window.name != "wall":
            return Assessment(
                "late", attempts.TOO_LATE, pick, multiple_choice.judged(aimed_at, pick).verdict
            )
        return None
    if window.name == "wall" or not _is_called(match):
        return Assessment("refused", multiple_choice.OUT_OF_TURN, pick)
    if not typed.said:
        # One slip ends the match, so thinking aloud must not count.
        return Assessment("refused", WITHOUT_SAY, pick)
    if pick == play.removed:
        return Assessment("refused", REMOVED_CHOICE, pick)
    if pick in aimed_at.picks.get(player, ()):
        return Assessment("refused", SAME_CHOICE, pick)
    return None


def _is_called(match: WallMatch) -> bool:
    """Whether the channel has been told that it is the contestant's turn."""
    window = match.current_window
    return window.name == "joker" or (
        window.name == "contestant" and (window.written or window.opened.again)
    )


def _joker(turn: WallTurn, command: inputs.Command) -> Refusal | None:
    match, play = turn.match, turn.play
    if command.actor.player != play.contestant or play.contestant not in match.seats.staying():
        return Refusal("Only the contestant has jokers.")
    if match.live_round and play.joker:
        return Refusal("One joker a question. Answer with {p}say.")
    if not play.jokers:
        return Refusal("All three jokers are spent. Answer with {p}say.")
    if not _is_called(match):
        return Refusal("It is not your turn. I will call you.")
    if attempts.is_paused(match):
        return shared_rules.PAUSED
    joker, live, removed = play.jokers[0], match.current_round, None
    if joker == "one removed":
        places = range(len(live.question.choices))
        removed = turn.random.choice([place for place in places if place != live.right_choice])
    turn.emit(JokerPlayed(live.number, joker, removed))
    if joker == "pass":
        _judge(turn)
    else:
        _ask_contestant(turn, "joker")
    return None


def _judge(turn: WallTurn) -> None:
    contestant = _contestant(turn)
    wall = tuple(each for each in turn.play.wall if each not in turn.play.spared)
    closed = multiple_choice.judge_round(
        turn, wall if turn.play.joker == "pass" else (contestant, *wall)
    )
    turn.emit(closed)
    survivors = turn.match.card.eligible(turn.play.wall)
    if contestant in closed.wrong:
        _finish(turn, WALL_WINS if survivors else NOBODY_WINS, *survivors)
    elif survivors:
        turn.pause(turn.settings.pause_seconds)
    else:
        _finish(turn, CONTESTANT_WINS, contestant)


def _finish(turn: WallTurn, reason: str, *winners: PlayerId) -> None:
    turn.finish(reason, *winners, results=results(turn.match))


def _contestant(turn: WallTurn) -> PlayerId:
    assert turn.play.contestant is not None
    return turn.play.contestant
