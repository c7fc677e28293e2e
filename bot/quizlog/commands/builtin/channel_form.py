"""What the web console shows a channel's owners: its settings and schedule as they are in force."""

from typing import Any

import msgspec

from quizlog.channels import playable, setting_form
from quizlog.commands.builtin import schedule
from quizlog.commands.channel_requests import ChannelRequest
from quizlog.commands.declaration import CommandContext, Declaration
from quizlog.console_messages import ChannelForm, ScheduleEntry


def _form(context: CommandContext, request: ChannelRequest) -> dict[str, Any]:
    directory = context.directory
    place = request.served_place(directory)
    now = directory.applied(place)
    unplayable = playable.without_questions(now.config, directory.library)
    form = ChannelForm(
        tuple(setting_form.fields(directory, place, by_operator=context.principal is None)),
        tuple(
            ScheduleEntry(str(each.when), each.start, each.added_at is not None)
            for each in schedule.coming(context, place)
        ),
        now.config.settings.timezone,
        (
            *(f"No questions are left for {game.title}." for game in unplayable),
            *(f"Your {key} is not in force: {cause}" for key, cause in now.unused.items()),
        ),
    )
    encoded: dict[str, Any] = msgspec.to_builtins(form)
    return encoded


COMMANDS = [
    Declaration(
        "channel form",
        _form,
        socket=("channel form", ChannelRequest),
        in_console=True,
        right_for=lambda context, request: request.right_to_change(context),
    )
]
