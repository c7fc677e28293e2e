"""A channel's bans: listing them, making one and lifting one."""

from datetime import datetime
from typing import NamedTuple

from quizlog.games.engine.events import Place
from quizlog.history import bans
from quizlog.history.people import ANONYMOUS
from quizlog.web.console import ruling_form
from quizlog.web.console.console_visit import ConsoleVisit, Redirect, channel_address
from quizlog.web.console.ruling_form import Field, Proposal
from quizlog.web.http_messages import View
from quizlog.web.visit import missing


class ListedBan(NamedTuple):
    """A ban in force. Like every page, it shows no host."""

    id: str
    player: str
    nick: str
    everywhere: bool
    until: datetime | None
    by: str
    reason: str | None


def in_force(console: ConsoleVisit, place: Place) -> list[ListedBan]:
    now = console.visit.now
    return [
        ListedBan(
            ban.ruled.id,
            str(ban.ruled.player),
            ban.marks.nick,
            ban.ruled.everywhere,
            datetime.fromtimestamp(ban.until, now.tzinfo) if ban.ruled.seconds else None,
            ban.ruled.personal.by if ban.ruled.personal else ANONYMOUS,
            ban.ruled.personal.reason if ban.ruled.personal else None,
        )
        for ban in bans.in_force(console.reader, place.network, now.timestamp())
        if ban.holds_in(place.channel)
    ]


def ban(console: ConsoleVisit) -> View | Redirect:
    return ruling_form.handle(console, proposal(console, console.channel()))


def proposal(console: ConsoleVisit, place: Place, flag: str | None = None) -> Proposal:
    """A ban of the player whom the flag is about, or else of the one who is named in the form."""
    player, duration = flag or console.typed("player"), console.typed("duration")
    everywhere, spares_host = bool(console.typed("everywhere")), bool(console.typed("nohost"))
    fields = [
        *(
            []
            if flag
            else [Field("player", "Player", player, "A nick, or a name from a leaderboard.", True)]
        ),
        Field(
            "duration", "For how long", duration, "Such as 30m, 12h, 7d or 2w. Empty is for good."
        ),
        Field("nohost", "Spare others with the same user@host", spares_host),
    ]
    if console.holder.moderates_all(place.network):
        fields.append(Field("everywhere", f"On all of {place.network}", everywhere))
    terms = {
        "kind": "ban",
        "player": player,
        "duration": duration or None,
        "host": "no" if spares_host else None,
        "channel": None if everywhere else place.channel,
        "typed_in": place.channel,
    }
    title, back = f"Ban from the games of {place.channel}", channel_address(place)
    return Proposal(title, "Ban", *place, terms if player else None, back, fields, is_plain=True)


def unban(console: ConsoleVisit) -> View | Redirect:
    place, wanted = console.channel(), console.visit.text("ban")
    if (found := next((e for e in in_force(console, place) if e.id == wanted), None)) is None:
        raise missing("ban")
    terms = {
        "kind": "unban",
        "player": found.player,
        "channel": None if found.everywhere else place.channel,
        "typed_in": place.channel,
    }
    standing = bans.in_force(console.reader, place.network, console.visit.now.timestamp())
    # `unban` would lift their other bans too, or be refused because of them.
    if sum(each.ruled.player == found.player for each in standing) > 1:
        terms = {"kind": "undo", "undoes": found.id}
    facts = [(f"Banned by {found.by}", found.reason or "…")]
    title, back = f"Lift a ban of {found.nick}", channel_address(place)
    return ruling_form.handle(
        console, Proposal(title, "Lift the ban", *place, terms, back, facts=facts)
    )
