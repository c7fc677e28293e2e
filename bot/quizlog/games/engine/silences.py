"""Keeps account of who let their time to pick run out, for `netsplit_excuses` to look back on."""

from msgspec.structs import replace

from quizlog.games.engine import events as facts
from quizlog.games.engine.match import Match, P, S, Silence
from quizlog.games.engine.ruling_events import Disputed


def noted(match: Match[S, P], event: facts.Event) -> Match[S, P]:
    """Update `silences`. `match` is as before the event, with the event's time on its clock."""
    match event:
        case facts.WindowOpened(again=False) if match.window and match.window.opened.private:
            return _with(match, match.unheard())
        case facts.RoundClosed(outcome="judged"):
            return _with(match, tuple(each for each in match.unheard() if each in event.wrong))
        case facts.RoundClosed(outcome="voided"):
            return _without(match, event.round, match.seats.taken)
        case facts.SilenceExcused():
            excused = match.excused.union(event.players)
            return replace(_without(match, event.round, event.players), excused=excused)
        case Disputed(by_split=True):
            return _without(match, event.round, (event.player,))
    return match


def _with(match: Match[S, P], players: tuple[facts.PlayerId, ...]) -> Match[S, P]:
    new = (Silence(each, match.current_round.number, match.clock) for each in players)
    return replace(match, silences=(*match.silences, *new))


def _without(match: Match[S, P], number: int, players: tuple[facts.PlayerId, ...]) -> Match[S, P]:
    kept = (each for each in match.silences if each.round != number or each.player not in players)
    return replace(match, silences=tuple(kept))
