"""`!play` and `!team`, during sign-up and after it."""

from quizlog.games.engine import shared_rules
from quizlog.games.engine.events import SeatTaken, TeamJoined, Words
from quizlog.games.engine.inputs import Actor, Command
from quizlog.games.engine.match import Team
from quizlog.games.engine.translator import Refusal
from quizlog.games.quiz_night.state import NightTurn
from quizlog.text import plain, without_case_or_accents, without_invisible

MOST_PLAYERS = 500
LONGEST_NAME = 30


def enter(turn: NightTurn, command: Command) -> Refusal | None:
    actor, seats = command.actor, turn.match.seats
    name = without_invisible(plain(command.arguments)).strip('"“”„ ')
    name = name if command.name == "team" else ""
    if command.name == "team" and not (len(name) <= LONGEST_NAME and any(map(str.isalnum, name))):
        return Refusal("Type {p}team and a name of up to {most} characters.", most=LONGEST_NAME)
    team = next((t for t in seats.teams if t.name and _key(t.name) == _key(name)), None)
    if refusal := _objection(turn, actor, team, name) or (team and _is_closed(turn, actor, team)):
        return refusal
    if actor.player not in seats.taken:
        turn.emit(SeatTaken(actor.player, actor.place))
    number = team.number if team else seats.teams_founded + 1
    spelled = Words(team.name if team and team.name else name) if name else None
    turn.emit(TeamJoined(actor.player, number, not name, spelled))
    return None


def _key(name: str) -> str:
    return "".join(without_case_or_accents(name).split())


def _objection(turn: NightTurn, actor: Actor, team: Team | None, name: str) -> Refusal | None:
    seats = turn.match.seats
    own = seats.team_of(actor.player)
    if actor.player in seats.barred:
        return Refusal("You are disqualified from this match.")
    if actor.player in seats.left:
        return Refusal("You have left this match. Join the next!")
    # A stray `!play` must not take anyone out of their team.
    if own and (own is team or not name):
        return Refusal("You are already signed up.")
    if own and seats.closed:
        return Refusal("Nobody can change teams once the questions have begun.")
    if not own and len(seats.taken) >= MOST_PLAYERS:
        return Refusal("All {most} seats are taken. Join the next match!", most=MOST_PLAYERS)
    return shared_rules.PAUSED if turn.match.interruption else None


def _is_closed(turn: NightTurn, actor: Actor, team: Team) -> Refusal | None:
    if (actor.place or turn.match.home).network != team.place.network:
        return Refusal("That team plays on another network. Choose another name.")
    if len(turn.match.seats.staying(team.members)) >= turn.settings.team_size:
        return Refusal("That team is full: it takes {most}.", most=turn.settings.team_size)
    return None
