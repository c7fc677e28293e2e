"""The one queue: disputes, reports, flags, submissions and suggestions of a holder's channels."""

from collections import Counter
from collections.abc import Iterator

from quizlog.games.engine.events import Place
from quizlog.history import submissions
from quizlog.web import listings
from quizlog.web.console import complaints, slow_entries
from quizlog.web.console.console_visit import ConsoleVisit
from quizlog.web.console.entries import HIDDEN, Entry, actions
from quizlog.web.http_messages import View
from quizlog.web.visit import not_one_of

KINDS = ("dispute", "report", "flag", "submission", "suggestion")


def page(console: ConsoleVisit) -> View:
    kind, channel = console.visit.text("kind"), console.visit.text("channel")
    if kind not in (None, *KINDS):
        raise not_one_of("kind", KINDS)
    flags, has_all_flags = slow_entries.flagged(console)
    suggestions, has_all_suggestions = slow_entries.suggested(console)
    entries = [*complaints.waiting(console), *flags, *_submissions(console), *suggestions]
    channels = sorted({each.place.channel for each in entries} | {channel or ""} - {""})
    entries = [each for each in entries if channel in (None, each.place.channel)]
    values = {
        "page": listings.paged(console.visit, (e for e in entries if kind in (None, e.kind)), 50),
        "kinds": KINDS,
        "counts": Counter(each.kind for each in entries),
        "channels": channels,
        "unfinished": ["flags"] * (not has_all_flags) + ["suggestions"] * (not has_all_suggestions),
    }
    return View("console/queue.html", values)


def _submissions(console: ConsoleVisit) -> Iterator[Entry]:
    for each in submissions.submissions(console.reader, console.holder.network):
        if console.holder.moderates(*(place := Place(each.network, each.channel))):
            yield Entry(
                "submission",
                each.id,
                place,
                each.at,
                each.player,
                each.question,
                f"Answer: {' | '.join(each.answers)}" if each.answers else HIDDEN,
                actions=actions(f"console/submissions/{each.id}", "approve", "reject", "edit"),
            )
