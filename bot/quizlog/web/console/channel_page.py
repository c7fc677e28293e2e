"""One channel's page: its settings and schedule for owners, and its bans."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import msgspec

from quizlog.console_messages import ChannelForm, SettingField
from quizlog.games.engine.events import Place
from quizlog.web.console import bans
from quizlog.web.console.bot_client import NotDone
from quizlog.web.console.console_visit import ConsoleVisit, Redirect, address, channel_address
from quizlog.web.http_messages import View


def page(console: ConsoleVisit, errors: Mapping[str, str] = {}, saved: int = 0) -> View:
    """`errors` are by the key of a setting, or under `schedule` or `alias`."""
    place = console.channel()
    values = {
        "place": place,
        "form": _form(console, place) if console.holder.owns(*place) else None,
        "bans": bans.in_force(console, place),
        "errors": errors,
        "typed": console.form or {},
        "saved": saved or console.visit.number("saved", 0),
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if errors else HTTPStatus.OK
    return View("console/channel.html", values, status)


def change_settings(console: ConsoleVisit) -> View | Redirect:
    """Each key is a change of its own, as with `!set`. Those that are refused stay in the form."""
    place, errors = console.channel(), {}
    fields = _form(console, place).settings
    changes = {
        each.key: (each.key, _value(console, each)) for each in fields if _differs(console, each)
    }
    if unset := console.typed("unset"):
        changes[unset] = unset, None
    word, meaning = console.typed("alias_word"), console.typed("alias_meaning")
    if word and meaning:
        changes["alias"] = f"aliases.{word}", meaning
    for name, (key, value) in changes.items():
        if error := _attempt(console, "setting", place, key=key, value=value):
            errors[name] = error
    saved = len(changes) - len(errors)
    if bool(word) != bool(meaning):
        errors["alias"] = "Give both the word and the command that it stands for."
    if errors:
        return page(console, errors, saved)
    return Redirect(address(channel_address(place), saved=saved))


def change_schedule(console: ConsoleVisit) -> View | Redirect:
    place, removed = console.channel(), console.typed("remove")
    entry = {"when": removed} if removed else {n: console.typed(n) for n in ("when", "start")}
    if error := _attempt(console, "schedule", place, **entry):
        return page(console, {"schedule": error})
    return Redirect(address(channel_address(place), saved=1))


def _form(console: ConsoleVisit, place: Place) -> ChannelForm:
    return msgspec.convert(console.call("channel form", *place, channel=place.channel), ChannelForm)


def _differs(console: ConsoleVisit, field: SettingField) -> bool:
    """Whether a field differs from what the form showed, so an old page undoes no change."""
    was = console.typed(f"was.{field.key}", field.value)
    typed = console.typed(f"set.{field.key}", was)
    return typed not in (was, field.value)


def _value(console: ConsoleVisit, field: SettingField) -> str | None:
    """An emptied field gets its default back."""
    return console.typed(f"set.{field.key}") or None


def _attempt(console: ConsoleVisit, command: str, place: Place, **arguments: Any) -> str | None:
    """Ask the bot for a change. Returns why it was not made, if it was not."""
    try:
        console.call(command, *place, channel=place.channel, **arguments)
    except NotDone as failure:
        if failure.failure not in ("refused", "too many"):
            raise
        return str(failure)
    return None
