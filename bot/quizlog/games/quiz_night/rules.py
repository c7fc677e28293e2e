"""The course of a Quiz night."""

from msgspec.structs import replace

from quizlog.games.engine import events as shared
from quizlog.games.engine import inputs, multiple_choice, pausing, shared_rules, signup
from quizlog.games.engine.match import PAUSE, SIGNUP
from quizlog.games.engine.translator import Refusal
from quizlog.games.quiz_night import entering, running_order, standings
from quizlog.games.quiz_night import events as facts
from quizlog.games.quiz_night.state import ANSWER, NEXT, NightTurn

# How a match ends.
PLAYED = "all rounds played"
DESERTED = "everyone left"
NOBODY_PLAYED = "nobody played"
NO_QUESTIONS = "no questions"


def decide(turn: NightTurn, move: inputs.Move) -> Refusal | None:
    match move:
        case inputs.Begin(command=inputs.Command() as command):
            return _begin(turn, command)
        case inputs.Command():
            return _command(turn, move)
        case shared.Attempted() if team := turn.match.seats.team_of(move.player):
            turn.emit(facts.TeamAnswered(move.round, team.number))
            _stop_waiting(turn)
        case inputs.Withdraw():
            _stop_waiting(turn)
        case inputs.Expired():
            _expired(turn, move.window)
    return None


def _begin(turn: NightTurn, command: inputs.Command) -> Refusal | None:
    arranged = running_order.arrange(turn, command.arguments)
    if isinstance(arranged, Refusal):
        return arranged
    turn.emit(arranged)
    turn.prompt(SIGNUP, turn.settings.signup_seconds)
    return None


def _command(turn: NightTurn, command: inputs.Command) -> Refusal | None:
    is_quizmaster = shared_rules.is_starter(turn.match, command.actor.player)
    match command.name:
        case "play" | "team":
            return entering.enter(turn, command)
        case "go":
            return signup.go(turn, command.actor, is_quizmaster, 1, _close_signup)
        case "next":
            return pausing.objection(turn, command, is_quizmaster) or _next(turn, command)
        case "pause" | "resume":
            return pausing.move(turn, command, is_quizmaster)
    if refusal := signup.leave(turn, command):
        return refusal
    _stop_waiting(turn)
    return None


def _next(turn: NightTurn, command: inputs.Command) -> Refusal | None:
    if not turn.match.seats.closed:
        return Refusal("Sign-up is still open: {p}go closes it.")
    # A quizmaster who plays could else cut the others' time short.
    if turn.match.live_round:
        return Refusal("The question stays open until all have answered, or its time is up.")
    if turn.match.paused_at is not None:
        turn.emit(shared.MatchUnpaused(command.actor.player))
    _ask(turn)
    return None


def _expired(turn: NightTurn, window: str) -> None:
    if window == SIGNUP:
        _close_signup(turn)
    elif window == ANSWER:
        _mark(turn)
    elif window == PAUSE and turn.settings.manual:
        # The pause after a void question is the engine's, which knows of no quizmaster.
        _go_on(turn)
    else:
        _ask(turn)


def _close_signup(turn: NightTurn) -> None:
    signup.free_absent(turn)
    if turn.match.seats.taken:
        signup.close(turn)
        _go_on(turn)
    else:
        turn.finish(NOBODY_PLAYED)


def _stop_waiting(turn: NightTurn) -> None:
    match = turn.match
    if match.live_round and not match.unheard():
        _mark(turn)
    elif match.seats.closed and not match.seats.staying():
        _finish(turn, DESERTED)


def _ask(turn: NightTurn) -> None:
    if (coming := _upcoming(turn)) is None:
        return
    if not (players := turn.match.reachable()):
        # All who are left are in channels that are cut off.
        turn.pause(turn.settings.pause_seconds)
        turn.emit(shared.MatchInterrupted("link"))
        return
    turn.pose(coming.drawn.question, draw=coming.drawn.draw)
    turn.emit(coming.numbered)
    multiple_choice.ask(turn, ANSWER, turn.settings.answer_seconds, players, private=True)


def _mark(turn: NightTurn) -> None:
    match, asking = turn.match, turn.play.asking
    # An answer may have been locked in before its player was disqualified.
    marks = [
        replace(each, right=each.right and each.player not in match.card.disqualified)
        for each in asking.marks.values()
    ]
    if asking.is_uneven:
        times = [each.ms for each in marks if each.right] or [each.ms for each in marks]
        marks = [replace(each, ms=sum(times) // len(times)) for each in marks]
    turn.emit(facts.Marked(turn.round, tuple(marks), asking.is_uneven))
    scorers = [each.player for each in marks if each.right]
    for player in scorers:
        turn.emit(shared.PointsWon(turn.round, player, 1))
    had_it, asked = match.seats.with_teammates(scorers), match.current_window.opened.players
    right, wrong = (tuple(p for p in asked if (p in had_it) is side) for side in (True, False))
    turn.emit(shared.RoundClosed(turn.round, "judged", right=right, wrong=wrong))
    _go_on(turn)


def _go_on(turn: NightTurn) -> None:
    if _upcoming(turn) is None:
        return
    if signup.is_nobody_playing(turn.match):
        _finish(turn, NOBODY_PLAYED)
    elif turn.settings.manual:
        # A quizmaster who has gone must not keep the channels waiting for ever.
        turn.wait(NEXT, turn.match.channel_settings.abandon_seconds)
    else:
        turn.pause(turn.settings.pause_seconds)


def _upcoming(turn: NightTurn) -> running_order.Next | None:
    """Ends the part, or with None the match, if nothing more of it is to come."""
    play, coming = turn.play, running_order.upcoming(turn)
    if coming is None:
        _finish(turn, PLAYED if play.question >= play.questions else NO_QUESTIONS)
    elif not turn.match.seats.staying():
        _finish(turn, DESERTED)
        return None
    elif coming.numbered.part != play.part and not play.is_part_over:
        turn.emit(facts.PartEnded(play.part))
    return coming


def _finish(turn: NightTurn, reason: str) -> None:
    winners, results = standings.final(turn.match)
    turn.finish(reason, *winners, results=results, teams=standings.table(turn.match))
