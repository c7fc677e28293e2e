"""The open disputes and reports, and the way from one to the next."""

from quizlog.games.engine.events import Place
from quizlog.history import disputes, reports
from quizlog.history.live_questions import LiveQuestions
from quizlog.web.console.console_visit import ConsoleVisit, address, round_address
from quizlog.web.console.entries import Action, Entry


def waiting(console: ConsoleVisit) -> list[Entry]:
    """The disputes and then the reports, each oldest first."""
    found: list[tuple[str, str, disputes.Dispute | reports.Report, str | None]] = [
        *(("dispute", id_, each, None) for id_, each in disputes.with_ids(console.reader)),
        *(("report", id_, each, each.question) for id_, each in reports.with_ids(console.reader)),
    ]
    channel, entries = console.visit.text("channel"), []
    for kind, id_, each, question in found:
        if console.holder.moderates(*(place := Place(each.network, each.channel))):
            # The address names the entry and the queue's filter, so that a ruling can lead on.
            to = address(round_address(each.match, each.round), item=id_, channel=channel)
            told = each.at, each.player, each.reason, question
            entries.append(
                Entry(kind, id_, place, *told, each.match, each.round, (Action("Settle", to),))
            )
    return entries


def trail(console: ConsoleVisit) -> dict[str, str]:
    """The parameters that say which item of the queue is being settled, and under which filter."""
    return {name: value for name in ("item", "channel") if (value := console.visit.text(name))}


def following(console: ConsoleVisit, entries: list[Entry]) -> list[Entry]:
    """The entries after the one being settled, without those whose question is live."""
    live, item = LiveQuestions(console.reader), _order(console.visit.text("item") or "")
    return [
        each
        for each in entries
        if _order(each.id) > item
        and console.visit.text("channel") in (None, each.place.channel)
        and not live.hide_round(console.reader, str(each.match), each.round or 0)
    ]


def onwards(console: ConsoleVisit) -> str | None:
    """Where to go after a ruling: the next entry or the queue. None if the item is still open."""
    item, entries = console.visit.text("item"), waiting(console)
    if item is None or any(each.id == item for each in entries):
        return None
    queue = address("console", channel=console.visit.text("channel"))
    return next((each.actions[0].to for each in following(console, entries)), queue)


def _order(item: str) -> tuple[str, int, str]:
    letter, _, number = item.partition("-")
    return letter, len(number), number
