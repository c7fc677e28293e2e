"""The one queue: disputes, reports, flags, submissions and suggestions of a holder's channels."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

from quizlog.games.engine.events import Place
from quizlog.history import disputes, matches, reports, submissions, suggestions
from quizlog.history.flags import listing
from quizlog.history.flags.closing import standing_closings
from quizlog.history.flags.evidence import evidence
from quizlog.history.flags.listing import Flag
from quizlog.history.people import stored_name
from quizlog.history.suggestions import Suggestion
from quizlog.web import listings
from quizlog.web.console.console_visit import ConsoleVisit, address, round_address
from quizlog.web.console.slow_lists import Kept
from quizlog.web.pages import View
from quizlog.web.visit import malformed
from quizlog_storage.reader import Reader

T = TypeVar("T")

KINDS = ("dispute", "report", "flag", "submission", "suggestion")
HIDDEN = "(hidden while the question is asked)"

_MOST_SUGGESTIONS = 50
_MOST_ROUNDS_LINKED = 5


class Action(NamedTuple):
    """A link or, with fields to fill its form, a button."""

    label: str
    to: str
    fields: Mapping[str, str] = {}


class Entry(NamedTuple):
    """One line of the queue. It holds nothing that a live round must hide."""

    kind: str
    id: str
    place: Place
    at: str | None
    who: str | None
    # What someone typed, and what the bot knows.
    said: str | None
    about: str | None = None
    match: str | None = None
    round: int | None = None
    actions: tuple[Action, ...] = ()
    evidence: tuple[Action, ...] = ()

    @property
    def round_address(self) -> str:
        """It names this entry, so that a ruling there leads on to the next."""
        return address(round_address(str(self.match), self.round or 0), item=self.id)


def page(asked: ConsoleVisit) -> View:
    kind, channel = asked.visit.text("kind"), asked.visit.text("channel")
    if kind not in (None, *KINDS):
        raise malformed("kind", f"one of {', '.join(KINDS)}")
    flagged = _slow(asked, "flags", lambda r, *scope: listing.flags(r, *scope).flags)
    learnt = _slow(asked, "suggestions", suggestions.evidence)
    entries = [
        *complaints(asked),
        *(entry for kept in flagged if kept for entry in _flags(asked, kept)),
        *_submissions(asked),
        *(entry for kept in learnt if kept for entry in _suggestions(asked, kept)),
    ]
    channels = sorted({each.place.channel for each in entries} | {channel or ""} - {""})
    entries = [each for each in entries if channel in (None, each.place.channel)]
    values = {
        "page": listings.paged(asked.visit, (e for e in entries if kind in (None, e.kind)), 50),
        "kinds": KINDS,
        "counts": Counter(each.kind for each in entries),
        "channels": channels,
        "unfinished": ["flags"] * (None in flagged) + ["suggestions"] * (None in learnt),
    }
    return View("console/queue.html", values)


def complaints(asked: ConsoleVisit, include_closed: bool = False) -> list[Entry]:
    """The disputes and then the reports, each oldest first."""
    found = [
        Entry("dispute", id_, Place(d.network, d.channel), d.at, d.player, d.reason, None, *d[1:3])
        for id_, d in disputes.with_ids(asked.reader, include_closed)
    ] + [
        Entry(
            "report",
            id_,
            Place(r.network, r.channel),
            r.at,
            r.player,
            r.reason,
            r.question,
            *r[1:3],
        )
        for id_, r in reports.with_ids(asked.reader, include_closed)
    ]
    return [each for each in found if asked.holder.moderates(*each.place)]


def after(item: str, waiting: list[Entry]) -> Entry | None:
    """The next dispute or report. That with the id `item` may be closed by now."""
    return next((each for each in waiting if _order(each.id) > _order(item)), None)


def _order(item: str) -> tuple[str, int, str]:
    letter, _, number = item.partition("-")
    return letter, len(number), number


def _slow(
    asked: ConsoleVisit, name: str, read: Callable[[Reader, str | None, str | None], T]
) -> list[Kept[T] | None]:
    reads: dict[Hashable, Callable[[Reader], T]] = {
        (name, scope): partial(_in_scope, read, scope) for scope in asked.scopes()
    }
    return asked.slow_lists.get(asked.reader, reads)


def _in_scope(
    read: Callable[[Reader, str | None, str | None], T],
    scope: tuple[str | None, str | None],
    reader: Reader,
) -> T:
    return read(reader, *scope)


def _flags(asked: ConsoleVisit, kept: Kept[list[Flag]]) -> Iterator[Entry]:
    closings = standing_closings(asked.reader)
    for flag in kept.value:
        place = Place(flag.network, flag.channel)
        since = (each for each in closings.get(flag.player_id, ()) if each.seq > kept.seq)
        is_closed = any(e.holds_in(place) and e.kind in (None, flag.kind) for e in since)
        if is_closed or not asked.holder.moderates(*place):
            continue
        own = f"console/flags/{flag.id}"
        yield Entry(
            "flag",
            flag.id,
            place,
            flag.at,
            stored_name(asked.reader, flag.player_id),
            None,
            evidence(flag),
            actions=tuple(Action(w.title(), f"{own}/{w}") for w in ("clear", "disqualify", "ban")),
            evidence=tuple(
                Action(f"Q{each.round}", round_address(each.match, each.round))
                for each in flag.rounds[:_MOST_ROUNDS_LINKED]
            ),
        )


def _submissions(asked: ConsoleVisit) -> Iterator[Entry]:
    for each in submissions.submissions(asked.reader, asked.holder.network):
        if asked.holder.moderates(*(place := Place(each.network, each.channel))):
            own = f"console/submissions/{each.id}"
            yield Entry(
                "submission",
                each.id,
                place,
                each.at,
                each.player,
                each.question,
                f"Answer: {' | '.join(each.answers)}" if each.answers else HIDDEN,
                actions=tuple(
                    Action(w.title(), f"{own}/{w}") for w in ("approve", "reject", "edit")
                ),
            )


def _suggestions(asked: ConsoleVisit, kept: Kept[suggestions.Evidence]) -> Iterator[Entry]:
    for each in islice(suggestions.from_evidence(asked.reader, kept.value), _MOST_SUGGESTIONS):
        summary = matches.find([asked.reader], each.match)
        if asked.holder.moderates(*(place := Place(summary.network, summary.channel))):
            what, action = _advice(each, asked.holder.moderates_all(place.network))
            about = f"{each.question} Answer: {each.answer}. {what} ({each.evidence})."
            yield Entry(
                "suggestion",
                each.id,
                place,
                None,
                None,
                None,
                about,
                each.match,
                each.round,
                (action,),
            )


def _advice(suggestion: Suggestion, may_accept: bool) -> tuple[str, Action]:
    to = partial(round_address, suggestion.match, suggestion.round)
    value, given = str(suggestion.value), {"reason": suggestion.evidence, "from": "queue"}
    if suggestion.kind == "unsolved":
        return "Nobody solves it", Action("Retire", to("retire"), given)
    if suggestion.kind == "level":
        return f"Level {value} may fit", Action(
            "Set the level", to("edit"), given | {"level": value}
        )
    what = f"“{value}” may be right too"
    if may_accept:
        return what, Action("Accept", to("accept"), given | {"answer": value})
    return what, Action("Add the answer", to("edit"), given | {"further_answer": value})
