"""The form that every ruling goes through: its terms, a preview, a reason and a confirmation."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, NamedTuple

import msgspec

from quizlog.console_messages import Difference, Preview, hashed
from quizlog.games.engine.ruling_events import NO_REASON
from quizlog.web.console import complaints
from quizlog.web.console.bot_client import NotDone
from quizlog.web.console.console_visit import ConsoleVisit, Redirect, address
from quizlog.web.http_messages import View


class Field(NamedTuple):
    """Something to type or, if its value is a bool, to tick."""

    name: str
    label: str
    value: str | bool
    hint: str = ""
    is_needed: bool = False
    # What the form showed at first, if that is sent back with it.
    was: str | None = None


@dataclass(frozen=True)
class Proposal:
    """A ruling as far as its form has been filled in."""

    title: str
    verb: str
    network: str
    channel: str | None
    # The request for the bot without its reason. None while there is nothing to try yet.
    terms: Mapping[str, Any] | None
    # Where the form was reached from.
    back: str
    fields: Sequence[Field] = ()
    # What it is about, as labels and texts.
    facts: Sequence[tuple[str, str]] = ()
    # Beside those that the bot finds.
    differences: Sequence[Difference] = ()
    # What else must be as it was in the preview.
    basis: Sequence[str] = ()
    # It is made at once, with no preview, since its fields show all that it does.
    is_plain: bool = False

    @property
    def digest(self) -> str:
        return hashed(json.dumps([self.terms, self.basis])).hex()[:16]


def handle(console: ConsoleVisit, proposal: Proposal) -> View | Redirect:
    """Preview a ruling, or make a previewed one. Other terms or a newer ruling preview anew."""
    preview, error, reason = None, None, console.typed("reason")
    where = proposal.network, proposal.channel
    is_confirmed = console.typed("previewed") == proposal.digest
    try:
        if proposal.terms:
            found = console.call("preview", *where, **proposal.terms, reason=NO_REASON)
            preview = msgspec.convert(found, Preview)
        if not (proposal.terms and preview):
            error = None if console.form is None else "There is nothing to change yet."
        elif console.form is not None and (is_confirmed or proposal.is_plain):
            if reason or not preview.needs_reason:
                made = console.call("rule", *where, **proposal.terms, reason=reason or NO_REASON)
                return Redirect(_onwards(console, proposal, made))
            error = "Give a reason."
    except NotDone as failure:
        if failure.failure in ("ended", "forbidden"):
            raise
        error = str(failure)
    values = {
        "proposal": proposal,
        "preview": preview,
        "error": error,
        "reason": reason,
        "has_typed_text": console.form is not None,
        "origin": console.typed("from"),
        "is_renewed": bool(console.typed("previewed")) and not is_confirmed,
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if error else HTTPStatus.OK
    return View("console/ruling.html", values, status)


def _onwards(console: ConsoleVisit, proposal: Proposal, made: Mapping[str, Any]) -> str:
    to = complaints.onwards(console) or (
        "console" if console.typed("from") == "queue" else proposal.back
    )
    return address(to, done=made["id"], sharing=made.get("shared_with"))
