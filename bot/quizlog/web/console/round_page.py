"""A round's page as its moderators see it: with what waits there, its rulings, and buttons."""

from http import HTTPStatus

from quizlog.games.registry import GAMES
from quizlog.history import question_rounds
from quizlog.history.live_questions import LiveQuestions
from quizlog.web import pages
from quizlog.web.console import queue, rulings
from quizlog.web.console.console_visit import ConsoleVisit
from quizlog.web.pages import View
from quizlog.web.visit import Problem

# As `!audit` does, since the queue would else lead straight to a live answer.
_ASKED_AGAIN = "This round's question is being asked again. Try once that round has closed."


def page(asked: ConsoleVisit, name: str, number: str) -> View:
    summary, reader = asked.match(name), asked.reader
    view = pages.one_round(asked.visit, summary.id, number)
    is_live = view.values["played"].revealed_at is None
    if not is_live and LiveQuestions(reader).include_round(reader, summary.id, int(number)):
        raise Problem(HTTPStatus.CONFLICT, _ASKED_AGAIN)
    waiting = queue.complaints(asked)
    own = [each for each in waiting if (each.match, each.round) == (summary.id, int(number))]
    others, item = [each for each in waiting if each not in own], asked.visit.text("item")
    posed = question_rounds.posed(reader, summary.id, int(number))
    values = {
        "waiting": own,
        "others": len(others),
        "item": item,
        "following": queue.after(item or "", others),
        "rulings": rulings.of_round(asked, summary.id, int(number)),
        "is_from_bank": bool(posed and posed.draw),
        "has_points": GAMES[summary.game].scoring.has_points,
        "may_accept": asked.holder.moderates_all(summary.network),
    }
    return View("console/round.html", view.values | values)
