"""The decisions that are the same in every game: delivery, timers, interruption and stopping."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from quizlog.games.engine import attempts, dropped_lines, inputs
from quizlog.games.engine import events as facts
from quizlog.games.engine.inputs import Input, Move, Rank
from quizlog.games.engine.match import PAUSE, Match
from quizlog.games.engine.translator import Refusal
from quizlog.games.engine.turn import Turn

MayStop = Callable[[Match[Any, Any], facts.PlayerId], bool]

PAUSED = Refusal("Play is paused for a moment. Try again when it goes on.")
NO_OPEN_QUESTION = Refusal("No question is open just now.")
NOT_THE_STARTER = Refusal("Only its starter, channel operators and moderators may stop this match.")

# Time to read that a question is void before the next one comes.
_AFTER_VOID_SECONDS = 3.0
# These causes empty the outbox at once. After any other, a prompt may have gone out unlogged.
_SILENCING = ("link", "kick", "mute", "lag")


def deadline(match: Match[Any, Any]) -> float | None:
    """When the match next needs a `Due`, on its own clock."""
    if match.interruption and match.interruption.cause == "netsplit":
        return match.interruption.since + match.channel_settings.resume_seconds
    if match.interruption:
        return match.interruption.since + match.channel_settings.abandon_seconds
    if match.window is None:
        return None
    times = [match.window_ends_at, match.window.cue_at, _call_at(match)]
    if match.paused_at is not None:
        times = [match.paused_at + match.channel_settings.abandon_seconds, _call_at(match)]
    return min((time for time in times if time is not None), default=None)


def take_typed(
    turn: Turn[Any, Any], typed: inputs.Typed, assess: attempts.Assess
) -> Move | Refusal | None:
    """Store a typed line, and return the attempt if the game's own rules must act on it."""
    if typed.said and not turn.match.answerable_round(turn.now):
        return NO_OPEN_QUESTION
    if (event := attempts.attempt(turn.match, typed, turn.now, assess)) is None:
        return None
    turn.emit(event)
    if isinstance(event, facts.Attempted) and event.counts and not attempts.is_miss(event):
        return event
    return None


def take_input(turn: Turn[Any, Any], given: Input, may_stop: MayStop) -> Move | Refusal | None:
    """Decide the shared part of an input, and return what is left for the game's own rules."""
    if turn.match.ending:
        return None
    match given:
        case inputs.Command(name="stop"):
            return stop(turn, given, may_stop)
        case inputs.Begin() | inputs.Command():
            return given
        # A call to answer again is not the question, whose time and clues stay as they were.
        case inputs.Written() if not turn.match.current_window.extension:
            turn.emit(facts.CueWritten() if given.cue else facts.PromptWritten())
        case inputs.Confirmed():
            turn.emit(facts.PromptConfirmed())
        case inputs.Interrupt():
            _interrupt(turn, given)
        case inputs.Resume():
            _resume(turn, given.without)
        case inputs.Withdraw():
            _withdraw(turn, given.place)
            return given
        case inputs.Due():
            return _due(turn, given)
    return None


def is_starter(match: Match[Any, Any], player: facts.PlayerId) -> bool:
    return player == match.starter


def stop(turn: Turn[Any, Any], command: inputs.Command, may_stop: MayStop) -> Refusal | None:
    actor, starter = command.actor, turn.match.starter
    if actor.rank >= Rank.OPS or may_stop(turn.match, actor.player):
        turn.emit(facts.MatchEnded("stopped", "stopped", by=actor.player))
        return None
    if starter and may_stop(turn.match, starter):
        return NOT_THE_STARTER
    return Refusal("Only channel operators and moderators may stop a match.")


def voiding(live_round: int) -> list[facts.Event]:
    return [facts.RoundClosed(live_round, "voided"), facts.WindowOpened(PAUSE, _AFTER_VOID_SECONDS)]


def pause(turn: Turn[Any, Any], by: facts.PlayerId) -> None:
    turn.emit(facts.MatchPaused(by))
    # People would go on guessing at it, where all can see.
    if turn.match.live_round and _is_drawn_race(turn.match):
        for event in voiding(turn.round):
            turn.emit(event)


def unpause(turn: Turn[Any, Any], by: facts.PlayerId | None) -> None:
    turn.emit(facts.MatchUnpaused(by))
    _open_again(turn)


def _open_again(turn: Turn[Any, Any]) -> None:
    match, opened = turn.match, turn.match.current_window.opened
    # A linked channel that has come back meanwhile gets the question too.
    players = match.reachable() if match.also_in and opened.private else opened.players
    turn.emit(replace(opened, again=True, players=players))


def _call_at(match: Match[Any, Any]) -> float | None:
    return match.seats.call_at if match.seats.uncalled else None


def _interrupt(turn: Turn[Any, Any], interrupt: inputs.Interrupt) -> None:
    earlier = turn.match.interruption
    # A netsplit's pause ends by itself, so a cause whose pause does not must replace it.
    if earlier is None or earlier.cause == "netsplit" != interrupt.cause:
        unnoticed = round(interrupt.unnoticed_seconds, 3)
        turn.emit(facts.MatchInterrupted(interrupt.cause, unnoticed, interrupt.place))


def _withdraw(turn: Turn[Any, Any], place: facts.Place) -> None:
    turn.emit(facts.ChannelWithdrawn(place))
    for player in turn.match.seats.staying():
        if turn.match.place_of(player) == place:
            turn.emit(facts.SeatLeft(player, absent=True))


def _due(turn: Turn[Any, Any], given: inputs.Due) -> Move | None:
    match, due = turn.match, deadline(turn.match)
    if match.interruption and match.interruption.cause == "netsplit":
        _resume(turn, match.cut_off)
    elif match.interruption:
        _abandon(turn)
    elif match.window is None or due is None:
        return None
    elif match.paused_at is not None and due != _call_at(match):
        unpause(turn, None)
    elif match.paused_at is not None:
        turn.emit(facts.SeatsCalled(match.seats.uncalled))
    elif due == match.window_ends_at:
        return _expire(turn, given)
    elif due == match.window.cue_at:
        turn.emit(facts.CueReached(given.rushed))
        return inputs.Cue(match.window.name, match.window.cues_reached + 1)
    else:
        turn.emit(facts.SeatsCalled(match.seats.uncalled))
    return None


def _expire(turn: Turn[Any, Any], given: inputs.Due) -> Move | None:
    extended = dropped_lines.extension(turn.match, given)
    if extended is None:
        return inputs.Expired(turn.match.current_window.name)
    is_hopeless = extended.fruitless == dropped_lines.MOST_FRUITLESS
    for event in voiding(turn.round) if is_hopeless else [extended]:
        turn.emit(event)
    return None


def _resume(turn: Turn[Any, Any], without: frozenset[facts.Place]) -> None:
    match = turn.match
    for place in sorted(match.cut_off - without):
        turn.emit(facts.ChannelReturned(place))
    if match.interruption is None:
        return
    away = round(turn.now - match.interruption.since, 3)
    was_absent = match.interruption.cause != "netsplit"
    if was_absent and away >= match.channel_settings.abandon_seconds:
        _abandon(turn)
        return
    if was_absent and _places_to_ask(match) <= without:
        return
    lost = sorted(without - match.cut_off)
    for place in lost:
        turn.emit(facts.ChannelCutOff(place))
    turn.emit(facts.MatchResumed(away))
    is_stale = lost or (was_absent and away > match.channel_settings.resume_seconds)
    if match.live_round and (is_stale or _is_spoiled(match, match.interruption.cause)):
        for event in voiding(turn.round):
            turn.emit(event)
    elif match.window and match.paused_at is None:
        _open_again(turn)


def _places_to_ask(match: Match[Any, Any]) -> set[facts.Place]:
    """The channels that have players or may get some. A match cannot go on without all of them."""
    seated = {match.place_of(player) for player in match.seats.staying()}
    return seated if match.seats.closed and seated else set(match.places) - match.withdrawn


def _is_spoiled(match: Match[Any, Any], cause: facts.Cause) -> bool:
    """Whether the live question is raced for, and its answer may be on screen for all to copy."""
    is_asked = match.current_round.asked_at is not None or cause not in _SILENCING
    return is_asked and _is_drawn_race(match)


def _is_drawn_race(match: Match[Any, Any]) -> bool:
    """Whether the question is drawn and open to all. The bot could not replace a host's puzzle."""
    return match.current_round.host is None and not match.current_window.opened.players


def _abandon(turn: Turn[Any, Any]) -> None:
    turn.emit(facts.MatchEnded("abandoned", "interrupted for too long"))
