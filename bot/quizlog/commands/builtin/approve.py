"""`!approve` and `!reject`, which take a submission's id or the channel of an invitation."""

from dataclasses import replace
from functools import partial
from typing import Any

from quizlog.commands.builtin import invites, rule
from quizlog.commands.declaration import CommandContext, Declaration
from quizlog.games.engine.ruling_events import NO_REASON
from quizlog.games.engine.translator import Refusal, phrase
from quizlog.history import submissions
from quizlog.moderation.kinds.approve import Approve
from quizlog.moderation.kinds.reject import Reject
from quizlog.moderation.request import RulingRequest
from quizlog.moderation.submission_ruling import SubmissionRuling


def _parse(
    kind: type[SubmissionRuling], usage: str, context: CommandContext, text: str
) -> RulingRequest | Refusal:
    typed, _, reason = text.partition(" ")
    if not submissions.is_id(typed) or (kind.NEEDS_REASON and not reason):
        return Refusal(usage)
    by, network = context.person.account or context.person.nick, context.channel.network
    return kind(by=by, network=network, reason=reason or NO_REASON, submission=typed)


def _for_invitation(name: str, text: str) -> Declaration[Any] | None:
    """In private, a submission's id may follow the channel that it is meant for."""
    first, _, rest = text.partition(" ")
    is_meant = first.startswith(("#", "&")) and not submissions.is_id(rest.partition(" ")[0])
    return invites.ANSWERS[name] if is_meant else None


def _command(kind: type[SubmissionRuling], usage: str, summary: str) -> Declaration[Any]:
    return replace(
        rule.declaration(kind),
        parse=partial(_parse, kind, usage),
        socket=None,
        instead=partial(_for_invitation, kind.name()),
        usage="ID" + " reason" * kind.NEEDS_REASON,
        summary=summary,
        help=lambda tr: f"{tr.text(summary)} {tr.text(usage)}",
    )


COMMANDS = [
    _command(
        Approve,
        phrase("Type {p}approve and an id from {p}submissions, or a channel from {p}invites."),
        summary=phrase(
            "Add a submitted question to the channel's bank."
            " With a #channel for the id, a moderator agrees to an invitation."
        ),
    ),
    _command(
        Reject,
        phrase(
            "Type {p}reject, an id from {p}submissions and a reason, or a channel from {p}invites."
        ),
        summary=phrase(
            "Turn a submitted question down. With a #channel for the id, a moderator turns"
            " an invitation down, or has me leave an invited channel."
        ),
    ),
]
