"""Reads the matches, rounds and reasons that several commands take."""

import re
from typing import NamedTuple

from quizlog.channels.refusals import Refused
from quizlog.commands.declaration import CommandContext
from quizlog.games.engine.translator import Refusal
from quizlog.history import complaints, matches, submissions
from quizlog.history.matches import Filter, Summary
from quizlog.moderation.named_flags import is_flag_id
from quizlog.moderation.request import ROUND
from quizlog.moderation.rulings import LONGEST_REASON

NO_MATCH = Refusal("No match has been played in {channel} yet.")


class Complaint(NamedTuple):
    """`[round] reason`, as it was typed and as it was read."""

    typed: str
    round: int | None
    reason: str

    def about(self, last_round: int, highest: int) -> tuple[int, str]:
        """The round and the reason. A number above `highest` is a word, as in "1969 was right"."""
        if self.round is None or self.round > highest:
            return last_round, self.typed
        return self.round, self.reason


def complaint(arguments: str) -> Complaint | None:
    found = re.fullmatch(rf"(?:{ROUND}(?: |$))?(?P<reason>.*)", arguments)
    if not (found and 0 < len(found["reason"]) <= LONGEST_REASON):
        return None
    return Complaint(arguments, int(found["round"]) if found["round"] else None, found["reason"])


def leading_match(
    context: CommandContext, arguments: str, with_kind: bool = False, with_round: bool = True
) -> tuple[Summary | None, str]:
    """This network's match whose id comes first, else the channel's latest; and the rest.

    The id of a dispute or report stands for its match. Its round is put before the rest if
    `with_round`, and before that the word "dispute" or "report" if `with_kind`.
    """
    network, channel = context.channel.place
    word, _, rest = arguments.partition(" ")
    if complaints.is_id(word):
        found = complaints.target(context.reader, word)
        if found is None or found.network != network:
            raise Refused("There is no dispute or report {id}.", id=word)
        named_round = f"{found.kind * with_kind} {found.round}" * with_round
        word, rest = found.match, f"{named_round} {rest}".strip()
    if word and (named := _newest(context, Filter(id=word, network=network))):
        return named, rest
    return _newest(context, Filter(network=network, channel=channel)), arguments


def misplaced_id(arguments: str) -> Refusal | None:
    """If the arguments begin with a flag's or submission's id: the commands that take one."""
    word = arguments.partition(" ")[0]
    if is_flag_id(word):
        return Refusal(
            "{id} is a flag: use {p}clear, {p}disqualify or {p}ban."
            " {p}flags lists its rounds for {p}audit.",
            id=word,
        )
    if submissions.is_id(word):
        return Refusal("{id} is a submission: use {p}approve, {p}reject or {p}edit.", id=word)
    return None


def _newest(context: CommandContext, wanted: Filter) -> Summary | None:
    return next(matches.newest_first([context.reader], wanted), None)
