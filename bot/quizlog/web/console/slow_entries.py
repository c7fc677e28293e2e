"""The queue's flags and suggestions, which are worked out from the whole log."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import islice
from typing import TypeVar

from quizlog.games.engine.events import Place
from quizlog.history import matches, suggestions
from quizlog.history.flags import listing
from quizlog.history.flags.closing import standing_closings
from quizlog.history.flags.evidence import evidence
from quizlog.history.flags.listing import Flag
from quizlog.history.people import stored_name
from quizlog.history.suggestions import Suggestion
from quizlog.web.console.console_visit import ConsoleVisit, round_address
from quizlog.web.console.entries import Action, Entry, actions
from quizlog.web.console.slow_lists import Kept
from quizlog_storage.reader import Reader

T = TypeVar("T")

_MOST_SUGGESTIONS = 50
_MOST_ROUNDS_LINKED = 5


def flagged(console: ConsoleVisit) -> tuple[list[Entry], bool]:
    """The open flags, and whether all of the holder's channels have been read yet."""
    found = _slow(console, "flags", lambda reader, *scope: listing.flags(reader, *scope).flags)
    return [entry for kept in found if kept for entry in _flags(console, kept)], all(found)


def suggested(console: ConsoleVisit) -> tuple[list[Entry], bool]:
    found = _slow(console, "suggestions", suggestions.evidence)
    return [entry for kept in found if kept for entry in _suggestions(console, kept)], all(found)


def _slow(
    console: ConsoleVisit, name: str, read: Callable[[Reader, str | None, str | None], T]
) -> list[Kept[T] | None]:
    reads: dict[Hashable, Callable[[Reader], T]] = {
        (name, scope): partial(_in_scope, read, scope) for scope in console.scopes()
    }
    return console.slow_lists.get(console.reader, reads)


def _in_scope(
    read: Callable[[Reader, str | None, str | None], T],
    scope: tuple[str | None, str | None],
    reader: Reader,
) -> T:
    return read(reader, *scope)


def _flags(console: ConsoleVisit, kept: Kept[list[Flag]]) -> Iterator[Entry]:
    closings = standing_closings(console.reader)
    for flag in kept.value:
        place = Place(flag.network, flag.channel)
        since = (each for each in closings.get(flag.player_id, ()) if each.seq > kept.seq)
        is_closed = any(e.holds_in(place) and e.kind in (None, flag.kind) for e in since)
        if is_closed or not console.holder.moderates(*place):
            continue
        yield Entry(
            "flag",
            flag.id,
            place,
            flag.at,
            stored_name(console.reader, flag.player_id),
            about=evidence(flag),
            actions=actions(f"console/flags/{flag.id}", "clear", "disqualify", "ban"),
            evidence=tuple(
                Action(f"Q{each.round}", round_address(each.match, each.round))
                for each in flag.rounds[:_MOST_ROUNDS_LINKED]
            ),
        )


def _suggestions(console: ConsoleVisit, kept: Kept[suggestions.Evidence]) -> Iterator[Entry]:
    for each in islice(suggestions.from_evidence(console.reader, kept.value), _MOST_SUGGESTIONS):
        summary = matches.find([console.reader], each.match)
        if console.holder.moderates(*(place := Place(summary.network, summary.channel))):
            what, action = _advice(each, console.holder.moderates_all(place.network))
            about = f"{each.question} Answer: {each.answer}. {what} ({each.evidence})."
            entry = Entry("suggestion", each.id, place, about=about, actions=(action,))
            yield entry._replace(match=each.match, round=each.round)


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
