"""The rulings that a round's page offers, each as a proposal for the one form."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from quizlog.console_messages import Difference
from quizlog.games.engine.events import Place
from quizlog.history import question_rounds
from quizlog.history.amendments import as_amended
from quizlog.history.live_questions import LiveQuestions
from quizlog.history.matches import Summary
from quizlog.questions.model import Question
from quizlog.web.console import complaints, question_fields, ruling_form, rulings
from quizlog.web.console.bot_client import NotDone
from quizlog.web.console.console_visit import ConsoleVisit, Redirect, address, round_address
from quizlog.web.console.entries import HIDDEN
from quizlog.web.console.ruling_form import Field, Proposal
from quizlog.web.http_messages import View
from quizlog.web.visit import Malformed, missing


class _Round(NamedTuple):
    console: ConsoleVisit
    summary: Summary
    number: int
    # As it would be asked now. None while it is live, here or anywhere.
    question: Question | None

    def proposal(self, title: str, verb: str, kind: str, **terms: Any) -> Proposal:
        console, summary, number, question = self
        own = (e for e in complaints.waiting(console) if (e.match, e.round) == (summary.id, number))
        facts = [
            ("Round", f"{number} of match {summary.id}, in {summary.channel} on {summary.network}"),
            ("Question", question.text if question else HIDDEN),
            *([("Answer", " / ".join(question.answers))] if question else ()),
            *((f"{e.kind.title()} by {e.who}", e.said or "…") for e in own),
        ]
        return Proposal(
            title,
            verb,
            summary.network,
            summary.channel,
            {"kind": kind, "match": summary.id, "round": number, **terms},
            address(round_address(summary.id, number), **complaints.trail(console)),
            facts=facts,
            basis=[each.id for each in rulings.of_round(console, summary.id, number)],
        )

    def reach(self) -> tuple[bool, list[Field]]:
        """Whether it holds in this channel only, and the box for those who have a choice."""
        if not self.console.holder.moderates_all(self.summary.network):
            return True, []
        is_ticked = bool(self.console.typed("locally"))
        return is_ticked, [Field("locally", f"Only in {self.summary.channel}", is_ticked)]


def form(console: ConsoleVisit, name: str, number: str, action: str) -> View | Redirect:
    summary, reader = console.match(name), console.reader
    if action not in _ACTIONS:
        raise missing("page")
    if (posed := question_rounds.posed(reader, summary.id, int(number))) is None:
        raise missing("round")
    is_hidden = LiveQuestions(reader).hide_round(reader, summary.id, posed.round)
    place = Place(summary.network, summary.channel)
    question = None if is_hidden else as_amended(reader, place, posed)
    return ruling_form.handle(
        console, _ACTIONS[action](_Round(console, summary, posed.round, question))
    )


def _award(played: _Round) -> Proposal:
    if (player := played.console.visit.text("player")) is None:
        raise Malformed("player", "a player's id")
    return played.proposal(f"Award round {played.number}", "Award", "award", player=player)


def _void(played: _Round) -> Proposal:
    return played.proposal(f"Void round {played.number}", "Void", "void")


def _dismiss(played: _Round) -> Proposal:
    only = "reports" if played.console.visit.text("only") == "reports" else "disputes"
    return played.proposal(f"Dismiss the {only}", "Dismiss", "dismiss", only=only)


def _accept(played: _Round) -> Proposal:
    if not played.console.holder.moderates_all(played.summary.network):
        raise NotDone("forbidden", "That holds in every channel, so it is for moderators only.")
    answer = played.console.typed("answer")
    proposal = played.proposal("Accept one more answer", "Accept", "accept", answer=answer)
    hint = "It is right from now on, in every channel. This round's points stay as they are."
    now = " / ".join(played.question.answers) if played.question else "…"
    return replace(
        proposal,
        terms=proposal.terms if answer else None,
        fields=[Field("answer", "Answer", answer, hint, is_needed=True)],
        differences=[Difference("Answers", now, f"{now} / {answer}")],
    )


def _retire(played: _Round) -> Proposal:
    locally, box = played.reach()
    where = f"in {played.summary.channel}" if locally else "in every channel"
    return replace(
        played.proposal("Retire the question", "Retire", "retire", locally=locally),
        fields=box,
        differences=[Difference("The question", "asked", f"asked no more, {where}")],
    )


def _edit(played: _Round) -> Proposal:
    locally, box = played.reach()
    proposal = played.proposal("Edit the question", "Save the edit", "edit", locally=locally)
    return question_fields.editing(played.console, proposal, played.question, box)


_ACTIONS: dict[str, Callable[[_Round], Proposal]] = {
    "award": _award,
    "void": _void,
    "dismiss": _dismiss,
    "accept": _accept,
    "edit": _edit,
    "retire": _retire,
}
