"""The holder's channels, the invitations that wait, and for the operator the bot's status."""

from typing import Any, NamedTuple

from quizlog.games.engine.events import Place
from quizlog.history import channel_records
from quizlog.web import listings
from quizlog.web.console.console_visit import ConsoleVisit, Redirect
from quizlog.web.http_messages import View
from quizlog.web.visit import not_one_of

# The form's words, with those of the request.
_ANSWERS = {"approve": "approve", "reject": "remove", "refuse": "refuse"}


class Invitation(NamedTuple):
    """A channel that waits for a moderator, and who has invited the bot."""

    place: Place
    by: str | None


def channels(console: ConsoleVisit) -> View:
    holder, wanted = console.holder, (console.visit.text("name") or "").lower()
    if holder.network is None:
        places = [Place(each["network"], each["channel"]) for each in _status(console)["channels"]]
    else:
        places = [Place(holder.network, name) for name in holder.moderated]
    fitting = sorted(each for each in places if wanted in each.channel.lower())
    values = {
        "page": listings.paged(console.visit, fitting, 100),
        "count": len(places),
        "invitations": _invitations(console),
    }
    return View("console/channels.html", values)


def status(console: ConsoleVisit) -> View:
    values = {"status": _status(console), "invitations": _invitations(console)}
    return View("console/status.html", values)


def answer_invitation(console: ConsoleVisit) -> Redirect:
    place = console.channel()
    if (action := _ANSWERS.get(console.typed("answer"))) is None:
        raise not_one_of("answer", _ANSWERS)
    console.call("membership", *place, channel=place.channel, action=action)
    return Redirect("console/channels?answered=1")


def _status(console: ConsoleVisit) -> dict[str, Any]:
    holder = console.holder
    # It concerns no channel, but the dispatcher judges everyone but the operator in one.
    found: dict[str, Any] = console.session.call(
        "status", {}, holder.network, next(iter(holder.moderated), None)
    )
    return found


def _invitations(console: ConsoleVisit) -> list[Invitation]:
    found = []
    for place, record in channel_records.of_all(console.reader).items():
        if record.status == "waiting" and console.holder.moderates_all(place.network):
            author = record.invitation.personal if record.invitation else None
            found.append(Invitation(place, author.by if author else None))
    return found
