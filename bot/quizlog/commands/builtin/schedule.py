"""`!schedule`, and the same from the web console."""

from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from quizlog.channels import schedule_changes
from quizlog.channels.allowances import Stored
from quizlog.channels.directory import Maker
from quizlog.channels.refusals import Refused
from quizlog.channels.schedule_entries import Entry
from quizlog.commands.channel_requests import ChannelRequest
from quizlog.commands.declaration import CommandContext, Declaration, Reply, Response, Right
from quizlog.games.engine.events import Place
from quizlog.games.engine.translator import Refusal, Translator
from quizlog.matches import start_orders
from quizlog.remote import Denied
from quizlog.text import plain
from quizlog_config import schedule_times


class Request(NamedTuple):
    """`verb` is add, remove, or empty for the list."""

    verb: str
    rest: str


class ScheduleChange(ChannelRequest, frozen=True):
    """From the web console. With no `start`, the entry at that time is removed."""

    when: str
    start: str | None = None


def _parse(context: CommandContext, text: str) -> Request | Refusal:
    verb, _, rest = text.partition(" ")
    verb = {"list": "", "del": "remove", "delete": "remove"}.get(verb.lower(), verb.lower())
    if verb not in ("", "add", "remove"):
        return Refusal("Type {p}schedule, {p}schedule add TIME GAME or {p}schedule remove NUMBER.")
    return Request(verb, rest)


async def _schedule(context: CommandContext, request: Request) -> Response:
    if not request.verb:
        return Reply(partial(_list, context))
    change = _add if request.verb == "add" else _remove
    return await change(context, context.channel.place, request.rest, context.maker())


async def _from_console(context: CommandContext, request: ScheduleChange) -> dict[str, Any]:
    place, maker = request.served_place(context.directory), request.maker(context)
    if request.start is None:
        await _remove(context, place, plain(request.when), maker)
    elif not schedule_times.leading(plain(request.when), _now(context, place)):
        raise Denied(
            "A time is such as fri 20:00, daily 20:00, tomorrow 20:00 or 2030-12-31 20:00."
        )
    else:
        await _add(context, place, plain(f"{request.when} {request.start}"), maker)
    return place._asdict()


def _now(context: CommandContext, place: Place) -> datetime:
    zone = context.directory.applied(place).config.timezone
    return datetime.fromtimestamp(context.moderation.clock.utc(), zone)


def coming(context: CommandContext, place: Place) -> list[Entry]:
    """The schedule without the config file's one-off starts that are past."""
    now, zone = context.moderation.clock.utc(), context.directory.applied(place).config.timezone
    entries = context.directory.schedule(place)
    return [e for e in entries if e.added_at is not None or e.when.next_after(now, zone)]


def _list(context: CommandContext, tr: Translator) -> str:
    if not (entries := coming(context, context.channel.place)):
        return tr.text("Nothing is scheduled in {channel}.")
    return tr.text(
        "Schedule ({zone}, where it is now {time}): {entries}",
        zone=context.channel.settings.timezone,
        time=f"{context.now():%H:%M}",
        entries=" ".join(f"[{n}. {each.when}: {each.start}]" for n, each in enumerate(entries, 1)),
    )


async def _add(context: CommandContext, place: Place, text: str, maker: Maker) -> Reply:
    config, now = context.directory.applied(place).config, _now(context, place)
    when, start = schedule_times.leading(text, now) or (None, "")
    if when is None or not start:
        raise Refused(
            "Type {p}schedule add, a time and a game, as in: fri 20:00 trivia 50."
            " A time can also be daily 20:00, tomorrow 20:00 or {date} 20:00.",
            date=now.date(),
        )
    if (first := when.next_after(now.timestamp(), config.timezone)) is None:
        raise Refused(
            "That time has passed: in {zone} it is {time}.",
            zone=config.settings.timezone,
            time=f"{now:%Y-%m-%d %H:%M}",
        )
    order = start_orders.read(start, config, context.directory.library)
    await schedule_changes.add(context.directory, place, Entry(when, str(order)), maker)
    values = {
        "start": order,
        "when": when,
        "zone": config.settings.timezone,
        "first": datetime.fromtimestamp(first.utc, config.timezone).date(),
    }
    return Reply(
        lambda tr: (
            tr.text("Scheduled: {start}, once on {when} ({zone}).", **values)
            if when.once
            else tr.text("Scheduled: {start}, {when} ({zone}), from {first} on.", **values)
        ),
        acknowledges=True,
    )


async def _remove(context: CommandContext, place: Place, text: str, maker: Maker) -> Reply:
    when, _ = schedule_times.leading(text, _now(context, place)) or (None, "")
    numbered = enumerate(coming(context, place), 1)
    entry = next((each for n, each in numbered if text == str(n) or each.when == when), None)
    if entry is None:
        raise Refused("Type {p}schedule remove and a number or time from {p}schedule.")
    await schedule_changes.remove(context.directory, place, entry, maker)
    return Reply(
        lambda tr: tr.text("Removed: {start}, {when}.", start=entry.start, when=entry.when),
        acknowledges=True,
    )


COMMANDS: list[Declaration[Any]] = [
    Declaration(
        "schedule",
        _schedule,
        _parse,
        right_for=lambda context, request: Right.OWNER if request.verb else Right.ANYONE,
        limit_for=lambda context, request: Stored.SETTING if request.verb else None,
        usage="[add TIME GAME|remove NUMBER]",
        summary="List the scheduled games. The channel's operators can add one, as in"
        " add fri 20:00 trivia 50, or remove one.",
        listed=25,
    ),
    Declaration(
        "channel schedule",
        _from_console,
        socket=("schedule", ScheduleChange),
        in_console=True,
        right_for=lambda context, request: request.right_to_change(context),
        writes=True,
        limit_for=lambda context, request: Stored.SETTING,
    ),
]
