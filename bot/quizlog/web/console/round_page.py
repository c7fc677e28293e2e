"""A round's page as its moderators see it: with what waits there, its rulings, and buttons."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from quizlog.games.registry import GAMES
from quizlog.history import disputes, question_rounds
from quizlog.history.matches import Summary
from quizlog.history.people import stored_name
from quizlog.questions.filters import is_judged_whole
from quizlog.web import pages
from quizlog.web.console import complaints, rulings
from quizlog.web.console.console_visit import ConsoleVisit
from quizlog.web.http_messages import View
from quizlog.web.timeline import Round

_MOST_ATTEMPTS_QUOTED = 5


class Party(NamedTuple):
    """Someone who disputes the round or has won it, with their last attempts."""

    id: str
    name: str
    attempts: list[dict[str, Any]]
    has_won: bool


def page(console: ConsoleVisit, summary: Summary, number: int) -> View:
    view = pages.one_round(console.visit, summary.id, str(number))
    waiting = complaints.waiting(console)
    own = [each for each in waiting if (each.match, each.round) == (summary.id, number)]
    posed = question_rounds.posed(console.reader, summary.id, number)
    is_from_bank = bool(posed and posed.draw)
    takes_answers = bool(posed and is_from_bank and is_judged_whole(posed.question))
    values = {
        "waiting": own,
        "parties": list(_parties(console, summary, view.values["played"])),
        "trail": complaints.trail(console),
        "following": complaints.following(console, [each for each in waiting if each not in own]),
        "rulings": rulings.of_round(console, summary.id, number),
        "is_from_bank": is_from_bank,
        "has_points": GAMES[summary.game].scoring.has_points,
        "may_accept": takes_answers and console.holder.moderates_all(summary.network),
    }
    return View("console/round.html", view.values | values)


def _parties(console: ConsoleVisit, summary: Summary, played: Round) -> Iterator[Party]:
    """The disputers and the winner, so that the usual dispute needs no search of a long table."""
    attempts = [each.fields for each in played.attempts]
    disputers = sorted(disputes.open_disputers(console.reader, summary.id, played.number))
    winners = [each["player_id"] for each in attempts if each["player"] == played.winner]
    for player in dict.fromkeys([*disputers, *winners] if disputers else ()):
        own = [each for each in attempts if each["player_id"] == player]
        name = stored_name(console.reader, player)
        yield Party(player, name, own[-_MOST_ATTEMPTS_QUOTED:], player in winners)
