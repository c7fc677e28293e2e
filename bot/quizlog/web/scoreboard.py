"""A match of teams on one screen, for a stream or a projector."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple, get_args

import msgspec

from quizlog.games.engine import events as facts
from quizlog.games.engine.match import SIGNUP
from quizlog.games.engine.page_shapes import has_teams
from quizlog.games.engine.translator import Translator
from quizlog.games.registry import GAMES
from quizlog.history import NotFound, matches, replay
from quizlog.history.matches import Filter, Summary
from quizlog.history.replay import Excerpt, Scene
from quizlog.questions.model import Question
from quizlog.web import race_chart
from quizlog.web.http_messages import View
from quizlog.web.visit import Visit, missing, not_one_of
from quizlog_config.channel_settings import ChannelSettings

# Two columns of these fill a screen of 16:9.
_MOST_TEAMS = 26
_LANGUAGES = get_args(ChannelSettings.__annotations__["language"])


class Countdown(NamedTuple):
    """The time that is left of a window, as of this request."""

    left_ms: int
    whole_ms: int


def of_match(visit: Visit, name: str) -> View:
    summary = visit.match(name)
    if not has_teams(GAMES[summary.game].shapes):
        raise missing("scoreboard")
    return _view(visit, summary, follows=name != summary.id)


def newest(visit: Visit) -> View:
    """An address that can stay on a screen, since it goes on to each new match."""
    place = visit.parameters.get("network"), visit.parameters.get("channel")
    latest = (
        next(matches.newest_first(visit.readers, Filter(None, *place, game.name)), None)
        for game in GAMES.values()
        if has_teams(game.shapes)
    )
    if summary := max(filter(None, latest), key=lambda each: each.started_at, default=None):
        return _view(visit, summary, follows=True)
    tr = _translator(visit, {})
    values = {"language": tr.language, "news": tr.text("No quiz night has begun yet.")}
    return View("scoreboard_waiting.html", values)


def _view(visit: Visit, summary: Summary, follows: bool) -> View:
    try:
        shown = replay.excerpt(summary)
    except NotFound:
        raise missing("match") from None
    state: dict[str, Any] = shown.state
    if "teams" not in state:
        raise missing("scoreboard")
    tr = _translator(visit, shown.scenes[0].fields.get("house") or {})
    is_running = summary.status == "running"
    posed, outcome = _latest_round(shown) if is_running else (None, None)
    teams = state["teams"]
    values = {
        "match": summary,
        "seq": max(scene.seq for scene in shown.scenes),
        "follows": follows,
        "language": tr.language,
        "words": _words(tr, len(teams) - _MOST_TEAMS),
        "progress": " · ".join(_progress(tr, state)) if posed else "",
        "news": _news(tr, summary, state, outcome),
        "question": posed and msgspec.convert(posed.fields["question"], Question),
        "is_live": posed is not None and outcome is None,
        "is_judged": outcome == "judged",
        "labels": GAMES[summary.game].labels,
        "countdown": _countdown(visit, shown) if is_running else None,
        "teams": teams[:_MOST_TEAMS],
        "is_ranked_by_time": any(
            first["points"] == second["points"] and first["rank"] != second["rank"]
            for first, second in pairwise(teams[:_MOST_TEAMS])
        ),
        "channels": state["channels"] if len(state["channels"]) > 1 else [],
        "chart": None if is_running or summary.voided else race_chart.of_teams(teams),
        "tenths": tr.tenths,
    }
    return View("scoreboard.html", values)


def _translator(visit: Visit, settings: dict[str, Any]) -> Translator:
    """The language is the home channel's, unless the address names another."""
    language = visit.parameters.get("language") or settings.get("language", "en")
    if language not in _LANGUAGES:
        raise not_one_of("language", _LANGUAGES)
    return Translator(language, settings.get("prefix", "!"), "", "", str)


def _latest_round(shown: Excerpt) -> tuple[Scene | None, str | None]:
    """Its posing, and its outcome once it has closed."""
    posed = outcome = None
    for scene in shown.scenes:
        if scene.type == facts.RoundPosed.TYPE and "question" in scene.fields:
            posed, outcome = scene, None
        elif scene.type == facts.RoundClosed.TYPE:
            outcome = scene.fields.get("outcome")
    return posed, outcome


def _countdown(visit: Visit, shown: Excerpt) -> Countdown | None:
    """The match's own clock is tied to this machine's by its latest event."""
    window: Any = shown.state["countdown"]
    is_waited_for = window and (window["window"] == SIGNUP or shown.state["open_question"])
    if not is_waited_for or window["ends_at_ms"] is None:
        return None
    last, whole = shown.scenes[-1], round(window["seconds"] * 1000)
    now_ms = last.elapsed_ms + round((visit.now - last.at).total_seconds() * 1000)
    return Countdown(max(0, min(whole, window["ends_at_ms"] - now_ms)), whole)


def _progress(tr: Translator, state: dict[str, Any]) -> Iterator[str]:
    if state["category"]:
        yield tr.text("Part {part}: {category}", part=state["part"], category=state["category"])
    yield tr.text("Question {n} of {count}", n=state["question"], count=state["questions"])


def _news(tr: Translator, summary: Summary, state: dict[str, Any], outcome: str | None) -> str:
    """What the room needs to know beside the question."""
    if summary.voided:
        return tr.text("This match is void.")
    if summary.status != "running":
        best = [each["name"] for each in state["teams"] if each["rank"] == 1]
        if summary.winners:
            return tr.text("Won by {names}", names=", ".join(best))
        return tr.text("The match is over, with no winner.")
    if state["interrupted"] or state["paused"]:
        return tr.text("Play is paused.")
    if state["countdown"] and state["countdown"]["window"] == SIGNUP:
        return tr.text("Sign up with {p}team NAME, or alone with {p}play.")
    if outcome not in (None, "judged"):
        return tr.text("This question does not count.")
    return tr.text("The quizmaster calls the next question.") if state["waiting_for_next"] else ""


def _words(tr: Translator, more_teams: int) -> dict[str, str]:
    return {
        "standings": tr.text("Standings"),
        "answered": tr.text("has answered"),
        "right": tr.text("had it right"),
        "seconds": tr.text("Seconds left"),
        "channels": tr.text("Channels, by their teams' average"),
        "tie": tr.text("Time breaks a tie."),
        "cut_off": tr.text("cut off"),
        "chart": tr.text("Points after each question"),
        "more": tr.text("Further teams: {n}", n=more_teams) if more_teams > 0 else "",
        "offline": tr.text("The server does not answer. Retrying…"),
    }
