"""`!ban`, `!unban` and `!bans`. From a network's moderators they hold for all of it."""

import re
from datetime import UTC, datetime
from functools import partial
from typing import Any

from quizlog.commands import ruling_commands
from quizlog.commands.declaration import CommandContext, Declaration, Reply, Response, Right
from quizlog.commands.item_lists import timed_list_command
from quizlog.games.engine.ruling_events import NO_REASON
from quizlog.games.engine.translator import Refusal, Translator, phrase
from quizlog.history import bans
from quizlog.history.items import Item
from quizlog.history.matches import iso
from quizlog.history.people import ANONYMOUS
from quizlog.moderation.banning import BanRuling
from quizlog.moderation.kinds.ban import DURATION, Ban
from quizlog.moderation.kinds.unban import Unban
from quizlog_storage.reader import Reader

_BAN = re.compile(
    rf"(?P<player>\S+)(?>(?: (?P<duration>{DURATION})| (?P<here>here)| (?P<nohost>nohost))*)"
    r" (?P<reason>.+)",
    re.IGNORECASE,
)
_UNBAN = re.compile(r"(?P<player>\S+)(?P<here> here\b)?(?: (?P<reason>.+))?", re.IGNORECASE)
# A duration such as "2 days" is refused, or it would be read as the reason of a permanent ban.
_ODD_DURATION = re.compile(
    r"[0-9][0-9.,]* ?(?:[smhdwy]|(?:sec|min|minute|hr|hour|day|week|month|year)s?)\b", re.IGNORECASE
)


def _parse_ban(context: CommandContext, text: str) -> Ban | Refusal:
    found = _BAN.fullmatch(text)
    if found is None or (not found["duration"] and _ODD_DURATION.match(found["reason"])):
        return Refusal(
            "Type {p}ban player, a time such as 30m, 12h or 7d if you like, and a reason."
        )
    host = "no" if found["nohost"] else None
    return Ban(**_terms(context, found), duration=found["duration"], host=host)


def _parse_unban(context: CommandContext, text: str) -> Unban | Refusal:
    found = _UNBAN.fullmatch(text)
    return Unban(**_terms(context, found)) if found else Refusal("Type {p}unban player.")


def _terms(context: CommandContext, found: re.Match[str]) -> dict[str, Any]:
    channel, person = context.channel, context.person
    is_everywhere = channel.is_moderator(person) and not found["here"]
    return {
        "by": person.account or person.nick,
        "reason": found["reason"] or NO_REASON,
        "network": channel.network,
        "player": found["player"],
        "channel": None if is_everywhere else channel.name,
        "typed_in": channel.name,
    }


async def _run(context: CommandContext, request: BanRuling) -> Response:
    made = await ruling_commands.make(context, request)
    return Reply(partial(_done, made), privately=True, acknowledges=True)


def _done(made: dict[str, Any], tr: Translator) -> str:
    done = tr.text("Done: ruling {id}.", id=made["id"])
    if not (sharing := made.get("shared_with")):
        return done
    warning = tr.text(
        "Others with the same user@host are banned too: {n}. To spare them, {p}undo it and put"
        " nohost before the reason.",
        n=sharing,
    )
    return f"{done} {warning}"


def _in_force(now: float, reader: Reader, network: str, channel: str | None) -> list[Item]:
    found = bans.in_force(reader, network, now)
    return [_item(ban) for ban in found if channel is None or ban.holds_in(channel)]


def _item(ban: bans.Ban) -> Item:
    ruled, where = ban.ruled, ban.ruled.network if ban.ruled.everywhere else ban.ruled.channels[0]
    about = f"{ban.marks.nick} {where} {Ban.terms(ruled)['time'] if ruled.seconds else ''}".strip()
    by, why = (ruled.personal.by, ruled.personal.reason) if ruled.personal else (ANONYMOUS, None)
    return Item(ruled.id, iso(datetime.fromtimestamp(ban.since, UTC)), "", by, why, about=about)


_RULING: dict[str, Any] = {
    "right": Right.CHANNEL_OPERATOR,
    "right_for": ruling_commands.right_for,
    "writes": True,
    "limit_for": ruling_commands.limit_for,
    "listed": 70,
}
COMMANDS: list[Declaration[Any]] = [
    Declaration(
        "ban",
        _run,
        _parse_ban,
        usage="player [12h] [here] [nohost] reason",
        summary="Keep a player out of the games, by account, nick and user@host."
        " From a network's moderators it holds for all of it, unless they say here.",
        **_RULING,
    ),
    Declaration(
        "unban",
        _run,
        _parse_unban,
        usage="player [here] [reason]",
        summary="Lift a player's bans.",
        **_RULING,
    ),
    timed_list_command(
        "bans",
        phrase("Bans in force in {where}: {n}."),
        lambda now: partial(_in_force, now),
        summary="List the bans that are in force.",
    ),
]
