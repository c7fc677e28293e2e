"""Sign-up, for the games that have seats: its rules and its lines."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from quizlog.games.engine import events as facts
from quizlog.games.engine import shared_rules
from quizlog.games.engine.events import PlayerId
from quizlog.games.engine.game import GameCommand
from quizlog.games.engine.inputs import Actor, Command, Rank
from quizlog.games.engine.match import Match, P, S, Step
from quizlog.games.engine.translator import Message, Refusal, Translator
from quizlog.games.engine.turn import Turn

SILENT_ROUNDS = 3
# Or else coming and going would keep a channel in sign-up for ever.
_MOST_RESTARTS = 2

COMMANDS = (
    GameCommand(
        ("go",), "move", "Close sign-up early. For its starter and operators.", when_bare=("start",)
    ),
    GameCommand(
        ("play",),
        "move",
        "Take a seat during sign-up. Seats are confirmed together, up to 15 s later.",
        is_limited=True,
        refuses_privately=True,
    ),
    GameCommand(
        ("leave",),
        "move",
        "Free your seat during sign-up. Later it counts as silence, and nobody waits for you;"
        " an answer already given stands.",
    ),
)


def move(
    turn: Turn[S, P],
    command: Command,
    most: int,
    when_full: Callable[[Turn[S, P]], None],
    when_left: Callable[[Turn[S, P]], None],
) -> Refusal | None:
    """Handle `!play` or `!leave`, then call the game's `when_full` or `when_left` if it applies."""
    if refusal := leave(turn, command) if command.name == "leave" else _join(turn, command, most):
        return refusal
    if command.name == "leave":
        when_left(turn)
    elif len(turn.match.seats.taken) == most and not free_absent(turn):
        when_full(turn)
    return None


def go(
    turn: Turn[S, P],
    actor: Actor,
    is_leader: bool,
    fewest: int,
    begin: Callable[[Turn[S, P]], None],
) -> Refusal | None:
    if turn.match.seats.closed:
        return Refusal("The match is already under way.")
    if not is_leader and actor.rank < Rank.OPS:
        return Refusal("Only the starter may close sign-up early.")
    if turn.match.is_halted:
        return shared_rules.PAUSED
    if fewest == 1 and not present(turn):
        return Refusal("Nobody has signed up yet. Type {p}play to join!")
    if len(present(turn)) < fewest:
        return Refusal("It takes {fewest} players. Type {p}play to join!", fewest=fewest)
    begin(turn)
    return None


def _join(turn: Turn[Any, Any], command: Command, most: int) -> Refusal | None:
    seats, player = turn.match.seats, command.actor.player
    if player in seats.barred:
        return Refusal("You are disqualified from this match.")
    if player in seats.staying():
        return Refusal("You are already signed up.")
    if player not in seats.taken and len(seats.taken) >= most:
        return Refusal("All {most} seats are taken. Join the next match!", most=most)
    if seats.closed:
        return Refusal("Sign-up is over. Join the next match!")
    if turn.match.interruption:
        return shared_rules.PAUSED
    is_emptied = bool(seats.taken or seats.any_freed) and not present(turn)
    turn.emit(facts.SeatTaken(player, command.actor.place))
    if is_emptied and seats.restarts < _MOST_RESTARTS:
        # The newcomer needs the whole time to find others, and not what is left of it.
        turn.emit(replace(turn.match.current_window.opened, again=False))
    return None


def leave(turn: Turn[Any, Any], command: Command) -> Refusal | None:
    if command.actor.player not in turn.match.seats.staying():
        return Refusal("You are not playing in this match.")
    if turn.match.interruption:
        return shared_rules.PAUSED
    turn.emit(facts.SeatLeft(command.actor.player))
    return None


def present(turn: Turn[Any, Any]) -> list[PlayerId]:
    """The seated who are in the channel, in the order of their seats."""
    staying = turn.match.seats.staying()
    absent = turn.absent(staying)
    return [player for player in staying if player not in absent]


def free_absent(turn: Turn[Any, Any], among: Sequence[PlayerId] | None = None) -> bool:
    """Unseat those, of `among` or of all, who are out of the channel. True if there were any."""
    absent = turn.absent(turn.match.seats.staying() if among is None else among)
    for player in absent:
        turn.emit(facts.SeatLeft(player, absent=True))
    return bool(absent)


def idle(match: Match[Any, Any]) -> tuple[PlayerId, ...]:
    """The seated who have not tried any of their last `SILENT_ROUNDS` questions."""
    seats = match.seats
    return tuple(each for each in seats.staying() if seats.silent.get(each, 0) >= SILENT_ROUNDS)


def is_nobody_playing(match: Match[Any, Any]) -> bool:
    return idle(match) == match.seats.staying()


def close(turn: Turn[Any, Any]) -> None:
    if uncalled := turn.match.seats.uncalled:
        turn.emit(facts.SeatsCalled(uncalled))
    turn.emit(facts.SeatsClosed())


def speak(
    step: Step[Any, Any], steps: Sequence[Step[Any, Any]], tr: Translator
) -> Iterator[Message]:
    event, match = step
    seated = len(match.seats.taken)
    match event:
        case facts.SeatsCalled():
            names = tr.packed(event.players)
            yield Message(tr.text("Signed up: {names}.", names=names), aside=True)
            if not steps[-1].match.seats.closed:
                count = tr.plural(
                    "{n} player so far: {p}play to join!",
                    "{n} players so far: {p}play to join!",
                    seated,
                )
                yield Message(count, joins=True)
        case facts.SeatsClosed():
            closed = tr.plural("Off we go with {n} player!", "Off we go with {n} players!", seated)
            yield Message(closed, joins=True)
        case facts.SeatLeft(absent=True):
            gone = [e.player for e, _ in steps if isinstance(e, facts.SeatLeft) and e.absent]
            if event.player == gone[0] and not match.seats.closed:
                text = tr.text("No longer here, so not playing: {names}.", names=tr.packed(gone))
                yield Message(text, aside=True)
        case facts.SeatLeft() if match.seats.closed:
            text = tr.text("You have left; I will not wait for you.")
            yield Message(text, to=event.player, acknowledges=True)
        case facts.SeatLeft():
            yield Message(tr.text("Your seat is free again."), to=event.player, acknowledges=True)
