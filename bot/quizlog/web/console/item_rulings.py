"""The rulings on submissions and flags, each as a proposal for the one form."""

from dataclasses import replace

from quizlog.history import submissions
from quizlog.history.flags import listing
from quizlog.history.flags.evidence import evidence
from quizlog.questions.model import Question
from quizlog.web.console import bans, question_fields, ruling_form
from quizlog.web.console.console_visit import ConsoleVisit, Redirect
from quizlog.web.console.entries import HIDDEN
from quizlog.web.console.ruling_form import Proposal
from quizlog.web.http_messages import View
from quizlog.web.visit import missing


def on_submission(console: ConsoleVisit, item: str, action: str) -> View | Redirect:
    if action not in ("approve", "reject", "edit"):
        raise missing("page")
    if (found := submissions.listed_with_id(console.reader, item)) is None:
        raise missing("submission")
    console.require(found.network, found.channel, "submission")
    facts = [
        ("Submitted by", f"{found.player}, for {found.channel} on {found.network}"),
        ("Question", found.question or HIDDEN),
        *([("Answer", " / ".join(found.answers))] if found.answers else ()),
    ]
    terms = {"kind": action, "match" if action == "edit" else "submission": found.id}
    title, place = f"{action.title()} submission {found.id}", (found.network, found.channel)
    proposal = Proposal(title, action.title(), *place, terms, "console", facts=facts)
    if action == "edit":
        question = (
            Question(found.question, (*found.answers,))
            if found.question and found.answers
            else None
        )
        proposal = replace(proposal, verb="Save the edit", terms={**terms, "locally": True})
        proposal = question_fields.editing(console, proposal, question)
    return ruling_form.handle(console, proposal)


def on_flag(console: ConsoleVisit, item: str, action: str) -> View | Redirect:
    if action not in ("clear", "disqualify", "ban"):
        raise missing("page")
    # The quick check comes first, so that nobody can have other channels' days read.
    place = listing.place_of(console.reader, item)
    flag = (
        listing.find(console.reader, item) if place and console.holder.moderates(*place) else None
    )
    if place is None or flag is None:
        raise missing("flag")
    facts = [
        ("Player", f"{flag.player}, in {flag.channel} on {flag.network}"),
        ("Evidence", evidence(flag)),
        ("Matches", ", ".join(flag.matches)),
    ]
    if action == "ban":
        proposal = replace(bans.proposal(console, place, flag.id), facts=facts, back="console")
    else:
        terms = {"kind": action, "flag" if action == "clear" else "player": flag.id}
        title = f"Clear flag {flag.id}" if action == "clear" else f"Disqualify {flag.player}"
        proposal = Proposal(title, action.title(), *place, terms, "console", facts=facts)
    return ruling_form.handle(console, proposal)
