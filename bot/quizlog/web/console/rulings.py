"""The rulings that are in force, and undoing one."""

from functools import partial
from typing import NamedTuple

from quizlog.eventlog.streams import is_match
from quizlog.history import narration, stored_rulings
from quizlog.history.live_questions import LiveQuestions
from quizlog.history.people import stored_name
from quizlog.history.stored_rulings import StoredRuling
from quizlog.web import listings
from quizlog.web.console import ruling_form
from quizlog.web.console.console_visit import ConsoleVisit, Redirect, round_address
from quizlog.web.console.ruling_form import Proposal
from quizlog.web.http_messages import View
from quizlog.web.visit import missing


class ListedRuling(NamedTuple):
    """A ruling in words. Its reason is left out while that might quote a live question."""

    id: str
    at: str
    network: str
    # One of those that were told of it, and that the holder moderates.
    channel: str | None
    text: str
    match: str | None
    # Of its round or match.
    address: str | None
    can_be_undone: bool


def page(console: ConsoleVisit) -> View:
    found = (stored_rulings.latest(console.reader, *scope) for scope in console.scopes())
    # A ban for a whole network is told to several channels.
    once = {each.ruled.id: each for some in found for each in some}.values()
    listed = _listed(console, sorted(once, key=lambda each: each.at, reverse=True))
    return View("console/rulings.html", {"page": listings.paged(console.visit, listed, 50)})


def of_round(console: ConsoleVisit, match_id: str, number: int) -> list[ListedRuling]:
    return _listed(console, stored_rulings.of_round(console.reader, match_id, number))


def with_id(console: ConsoleVisit, ruling_id: str) -> ListedRuling | None:
    found = stored_rulings.with_id(console.reader, ruling_id)
    return next(iter(_listed(console, [found] if found else [])), None)


def undo(console: ConsoleVisit, ruling_id: str) -> View | Redirect:
    if (ruling := with_id(console, ruling_id)) is None:
        raise missing("ruling")
    proposal = Proposal(
        f"Undo ruling {ruling.id}",
        "Undo",
        ruling.network,
        ruling.channel,
        {"kind": "undo", "undoes": ruling.id},
        ruling.address or "console/rulings",
        facts=[("Ruling", ruling.text), *([("Match", ruling.match)] if ruling.match else ())],
    )
    return ruling_form.handle(console, proposal)


def _listed(console: ConsoleVisit, found: list[StoredRuling]) -> list[ListedRuling]:
    """Only those of the holder's channels."""
    reader, holder, listed = console.reader, console.holder, []
    live, name = LiveQuestions(reader), partial(stored_name, reader)
    for stream, at, ruled, undone_by in found:
        channel = next((c for c in ruled.channels if holder.moderates(ruled.network, c)), None)
        if not (channel or holder.moderates_all(ruled.network)):
            continue
        match_id = stream if is_match(stream) else None
        shown = ruled.shown(not live.may_be_quoted(reader, match_id, ruled))
        link = match_id and (
            round_address(match_id, ruled.round) if ruled.round else f"matches/{match_id}"
        )
        text, is_standing = narration.ruling_text(shown, name), not (undone_by or ruled.undoes)
        listed.append(
            ListedRuling(ruled.id, at, ruled.network, channel, text, match_id, link, is_standing)
        )
    return listed
