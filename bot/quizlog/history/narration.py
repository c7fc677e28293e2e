"""The shared events in words, for replays."""

from typing import Any

from quizlog.games.engine import events as facts
from quizlog.games.engine.attempts import MOST_ATTEMPTS
from quizlog.games.engine.match import Step
from quizlog.games.engine.ruling_events import (
    NO_REASON,
    RULING_EVENTS,
    AnswerAdded,
    Disputed,
    PlayerAliased,
    Reported,
    Ruled,
    ScoresCorrected,
)
from quizlog.games.engine.translator import Names
from quizlog.games.registry import GAMES
from quizlog.history import disqualification_lines

_CAUSES = {
    "crash": "the bot crashed or was killed",
    "shutdown": "the bot was stopped",
    "link": "the link to the server was lost",
    "kick": "the bot was removed from the channel",
    "mute": "the bot could not speak in the channel",
    "lag": "the server did not confirm a line",
    "storage": "the log could not be written",
    "netsplit": "a netsplit took players away",
    "upkeep": "the log was being rewritten",
}


def narrate(step: Step[Any, Any], name: Names) -> str:
    """One line, or none for an event that replays do not show."""
    event, match = step
    if isinstance(event, RULING_EVENTS):
        return _about_ruling(event, name)
    if not isinstance(event, facts.SHARED_EVENTS):
        return disqualification_lines.narrate(step, name) or GAMES[match.game].narrate(step, name)
    if isinstance(event, facts.RoundEvent):
        return _in_round(event, name, GAMES[match.game].labels)
    match event:
        case facts.MatchStarted():
            linked = f", linked with {', '.join(map(str, event.also_in))}" * bool(event.also_in)
            return (
                f"Started by {name(event.starter)}{linked}" if event.starter else f"Started{linked}"
            )
        case facts.PromptWritten() | facts.WindowExtended():
            return _about_window(event, match.current_window.opened, name)
        case facts.SeatTaken():
            return f"{name(event.player)} signs up{_where(event.place)}"
        case facts.TeamJoined(alone=False):
            team = event.personal.text if event.personal else event.team
            return f"{name(event.player)} joins team {team}"
        case facts.SeatLeft():
            return (
                f"{name(event.player)} {'is gone from the channel' if event.absent else 'leaves'}"
            )
        case facts.SeatsClosed():
            return f"Sign-up closes, players: {len(match.seats.taken)}"
    return _about_course(event, name)


def _where(place: facts.Place | None) -> str:
    return f" in {place}" if place else ""


def _about_course(event: facts.Event, name: Names) -> str:
    match event:
        case facts.MatchPaused():
            return f"Paused by {name(event.by)}"
        case facts.MatchUnpaused():
            return f"{name(event.by)} ends the pause" if event.by else "The pause runs out"
        case facts.ChannelCutOff():
            return f"Play goes on without {event.place}"
        case facts.ChannelReturned():
            return f"{event.place} is back"
        case facts.ChannelWithdrawn():
            return f"{event.place} leaves the match"
        case facts.MatchInterrupted():
            since = f", {event.unnoticed_seconds:.1f} s ago" if event.unnoticed_seconds else ""
            return f"Interrupted{_where(event.place)}: {_CAUSES[event.cause]}{since}"
        case facts.MatchResumed():
            return f"Resumed after {event.away_seconds:.1f} s"
        case facts.MatchEnded():
            return _ending(event, name)
    return ""


def _about_window(event: facts.Event, window: facts.WindowOpened, name: Names) -> str:
    if not isinstance(event, facts.WindowExtended):
        return f"Sent{' again' if window.again else ''}: {window.name}, {window.seconds:g} s"
    called = f", calling {', '.join(map(name, event.called))}" if event.called else ""
    return f"The server may have dropped lines: {event.seconds:g} s more{called}"


def _about_ruling(event: facts.Event, name: Names) -> str:
    if isinstance(event, Disputed) and event.by_split:
        return f"Round {event.round} is flagged: a netsplit may have cut off {name(event.player)}"
    if isinstance(event, Disputed | Reported):
        text = f": {event.personal.text}" if event.personal else ""
        command = "disputes" if isinstance(event, Disputed) else "reports the question of"
        return f"{name(event.player)} {command} round {event.round}{text}"
    if isinstance(event, AnswerAdded):
        return f"From here on {event.answer} is right too"
    if isinstance(event, ScoresCorrected):
        winners = ", ".join(map(name, event.winners)) or "nobody"
        return f"After ruling {event.ruling}, won by {winners}"
    if isinstance(event, PlayerAliased) and event.ruling:
        how = f"as {name(event.same_as)}" if event.same_as else "separately"
        return f"After ruling {event.ruling}, {name(event.player)} counts {how}"
    return f"Ruling {event.id}: {ruling_text(event, name)}" if isinstance(event, Ruled) else ""


def ruling_text(event: Ruled, name: Names) -> str:
    player, target = event.player and name(event.player), f"round {event.round}"
    home = f"in {' '.join(event.channels[:1])}"
    where, reach = f" {home}" * event.local, f"on {event.network}" if event.everywhere else home
    what = {
        "award": f"{target} is awarded to {player}",
        "void": f"{target if event.round else 'the match'} is void",
        "adjust": f"{event.points:+} for {player}",
        "disqualify": f"{player} is disqualified{disqualification_lines.reach(event)}",
        "dismiss": f"{'the question of ' * (event.closes == 'reports')}{target} stands",
        "merge": f"{player} counts as {event.into and name(event.into)}",
        "retire": f"the question of {target} is retired{where}",
        "edit": f"the question of {target} is edited{where}"
        if event.round
        else "a submission is edited",
        "approve": f"submission s-{event.submission} is approved",
        "reject": f"submission s-{event.submission} is rejected",
        "ban": f"{player} is banned {reach}"
        + f" for {event.seconds // 60:,} min" * bool(event.seconds),
        "unban": f"{player} may play again {reach}",
        "clear": f"the flags of {player} for {event.flag} are cleared",
        "accept": f"the question of {target} accepts {event.answer or 'one more answer'}",
        "import": f"{event.points:,} points imported: {event.game} in {' '.join(event.channels)}",
        "undo": f"{event.undoes} is undone",
    }.get(event.kind) or " ".join(filter(None, (event.kind, target if event.round else "", player)))
    if event.personal is None:
        return what
    why = "" if event.personal.reason == NO_REASON else f": {event.personal.reason}"
    return f"{what}, by {event.personal.by}{why}"


def sighting(event: facts.PlayerSeen, before: facts.Sighting | None) -> str:
    after = event.personal
    if before is None or after is None:
        return ""
    if after.nick != before.nick:
        return f"{before.nick} is now {after.nick}"
    if after.account != before.account:
        return f"{after.nick} logs {f'in as {after.account}' if after.account else 'out'}"
    return ""


def _in_round(event: facts.RoundEvent, name: Names, labels: str) -> str:
    match event:
        case facts.RoundPosed():
            return _question(event, name, labels)
        case facts.Attempted():
            return _attempt(event, name)
        case facts.AttemptsCapped():
            return f"{name(event.player)} is past {MOST_ATTEMPTS} attempts; no more are judged"
        case facts.PointsWon():
            return f"{name(event.player)} wins {event.points} point{'s' * (event.points != 1)}"
        case facts.SilenceExcused():
            players = ", ".join(map(name, event.players))
            return f"A netsplit excuses the silence of {players} in round {event.round}"
        case facts.RoundClosed(outcome="judged"):
            right, wrong = (
                ", ".join(map(name, some)) or "nobody" for some in (event.right, event.wrong)
            )
            return f"Round {event.round} closes. Right: {right}. Wrong or silent: {wrong}"
        case facts.RoundClosed():
            solver = f" by {name(event.winner)}" if event.winner else ""
            return f"Round {event.round} closes: {event.outcome}{solver}"
    return ""


def _question(posed: facts.RoundPosed, name: Names, labels: str) -> str:
    question = posed.question
    host = f", set by {name(posed.host)}" if posed.host else ""
    choices = "".join(map(" [{}] {}".format, labels, question.choices))
    answers = " / ".join(question.answers) or "hidden while the round is live"
    return f"Round {posed.round}{host}: {question.text}{choices} (answer: {answers})"


def _attempt(attempt: facts.Attempted, name: Names) -> str:
    hidden = "(hidden)" if attempt.verdict is None else "(erased)"
    text = attempt.personal.text if attempt.personal else hidden
    who = name(attempt.player) + _where(attempt.place)
    said = f"<{who}>{' (privately)' if attempt.private else ''} {text}"
    if attempt.verdict is None:
        return f"{said}  [{attempt.ms} ms]"
    otherwise = f"; {attempt.otherwise} otherwise" if attempt.otherwise else ""
    return f"{said}  [{attempt.verdict}: {attempt.reason}{otherwise}, {attempt.ms} ms]"


def _ending(ended: facts.MatchEnded, name: Names) -> str:
    if ended.by:
        return f"Stopped by {name(ended.by)}"
    winners = f"; won by {', '.join(map(name, ended.winners))}" if ended.winners else ""
    goes_on = "; play goes on in a new match" if ended.continues else ""
    return f"{ended.status.capitalize()}: {ended.reason}{winners}{goes_on}"
