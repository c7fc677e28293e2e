"""`!schedule`, and `quizlog start`."""

from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from quizlog.channels import timetable_changes
from quizlog.channels.allowances import Stored
from quizlog.channels.refusals import Refused
from quizlog.channels.timetable import Entry
from quizlog.commands.declaration import CommandContext, Declaration, Reply, Response, Right
from quizlog.commands.shell_requests import ChannelRequest
from quizlog.games.engine.translator import ENGLISH, Refusal, Translator
from quizlog.matches import start_orders
from quizlog.matches.start_queue import Outcome
from quizlog.remote import Denied
from quizlog_config import schedule_times


class Request(NamedTuple):
    """`verb` is add, remove, or empty for the list."""

    verb: str
    rest: str


class ShellStart(ChannelRequest, frozen=True):
    """`quizlog start`."""

    start: str


def _parse(context: CommandContext, text: str) -> Request | Refusal:
    verb, _, rest = text.partition(" ")
    verb = {"list": "", "del": "remove", "delete": "remove"}.get(verb.lower(), verb.lower())
    if verb not in ("", "add", "remove"):
        return Refusal("Type {p}schedule, {p}schedule add TIME GAME or {p}schedule remove NUMBER.")
    return Request(verb, rest)


async def _schedule(context: CommandContext, request: Request) -> Response:
    if request.verb == "add":
        return await _add(context, request.rest)
    if request.verb == "remove":
        return await _remove(context, request.rest)
    return Reply(partial(_list, context))


def _coming(context: CommandContext) -> list[Entry]:
    now, zone = context.now().timestamp(), context.channel.config.timezone
    entries = context.directory.schedule(context.channel.place)
    return [e for e in entries if e.added_at is not None or e.when.next_after(now, zone)]


def _list(context: CommandContext, tr: Translator) -> str:
    if not (entries := _coming(context)):
        return tr.text("Nothing is scheduled in {channel}.")
    return tr.text(
        "Schedule ({zone}, where it is now {time}): {entries}",
        zone=context.channel.settings.timezone,
        time=f"{context.now():%H:%M}",
        entries=" ".join(f"[{n}. {each.when}: {each.start}]" for n, each in enumerate(entries, 1)),
    )


async def _add(context: CommandContext, text: str) -> Response:
    channel, now = context.channel, context.now()
    when, start = schedule_times.leading(text, now) or (None, "")
    if when is None or not start:
        return Refusal(
            "Type {p}schedule add, a time and a game, as in: fri 20:00 trivia 50."
            " A time can also be daily 20:00, tomorrow 20:00 or {date} 20:00.",
            date=now.date(),
        )
    if (first := when.next_after(now.timestamp(), channel.config.timezone)) is None:
        return Refusal(
            "That time has passed: in {zone} it is {time}.",
            zone=channel.settings.timezone,
            time=f"{now:%Y-%m-%d %H:%M}",
        )
    order = start_orders.read(start, channel.config, context.directory.library)
    await timetable_changes.add(
        context.directory, channel.place, Entry(when, str(order)), context.maker()
    )
    values = {
        "start": order,
        "when": when,
        "zone": channel.settings.timezone,
        "first": datetime.fromtimestamp(first.utc, channel.config.timezone).date(),
    }
    return Reply(
        lambda tr: (
            tr.text("Scheduled: {start}, once on {when} ({zone}).", **values)
            if when.once
            else tr.text("Scheduled: {start}, {when} ({zone}), from {first} on.", **values)
        ),
        acknowledges=True,
    )


async def _remove(context: CommandContext, text: str) -> Response:
    when, _ = schedule_times.leading(text, context.now()) or (None, "")
    numbered = enumerate(_coming(context), 1)
    entry = next((each for n, each in numbered if text == str(n) or each.when == when), None)
    if entry is None:
        return Refusal("Type {p}schedule remove and a number or time from {p}schedule.")
    await timetable_changes.remove(context.directory, context.channel.place, entry, context.maker())
    return Reply(
        lambda tr: tr.text("Removed: {start}, {when}.", start=entry.start, when=entry.when),
        acknowledges=True,
    )


async def _start(context: CommandContext, request: ShellStart) -> dict[str, Any]:
    place = request.place(context.directory)
    channel = context.moderation.channels.get(place)
    if channel is None or not channel.output.audible:
        raise Denied(f"the bot is not in {place.channel} on {place.network}, or is muted there")
    if not context.store.writable or context.store.is_rewriting:
        raise Denied("play is paused, since the log cannot be written just now")
    order = start_orders.read(request.start, channel.config, context.directory.library)
    if waiting := context.starts.already_waiting(channel):
        raise Denied(ENGLISH.text(waiting.message, channel=place.channel, **waiting.values))
    outcomes: list[Outcome] = []
    is_waiting = context.starts.order(channel, order.game, order.command, outcomes.append)
    match_id = None if is_waiting else outcomes[0]
    if isinstance(match_id, Refusal):
        raise Refused(match_id.message, **match_id.values)
    if not (is_waiting or match_id):
        raise Denied("the match failed at its start; the bot's messages say why")
    await context.store.committed()
    status = "waiting" if is_waiting else "started"
    return {**place._asdict(), "game": order.game.name, "status": status, "match": match_id}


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
    Declaration("shell start", _start, socket=("start", ShellStart), right=Right.BOT_OPERATOR),
]
