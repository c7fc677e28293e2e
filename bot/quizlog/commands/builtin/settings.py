"""`!settings`, `!set` and `!unset`, and the same from the shell and the web console."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from quizlog.channels import own_settings, setting_changes, setting_keys, setting_wording
from quizlog.channels.allowances import Stored
from quizlog.channels.setting_changes import Changed
from quizlog.channels.setting_keys import ALL_BANKS, KEYS, SettingKey
from quizlog.commands import aliases
from quizlog.commands.channel_requests import ChannelRequest
from quizlog.commands.declaration import CommandContext, Declaration, Reply, Right, as_typed
from quizlog.games.engine.translator import Refusal, Translator
from quizlog.games.registry import GAMES, started_by
from quizlog.text import plain


class ShellChange(ChannelRequest, frozen=True):
    """`quizlog channels set`, or with no value `unset`."""

    key: str
    value: str | None = None


async def _settings(context: CommandContext, typed: str) -> Reply:
    game = started_by(typed)
    if game:
        word = partial(_of_game, context, game.name)
    elif typed:
        word = partial(_explained, context, setting_keys.called(typed))
    else:
        word = partial(_overview, context)
    # It may show whom the channel ignores.
    return Reply(word, privately=True, secret=True)


def _overview(context: CommandContext, tr: Translator) -> str:
    directory, place = context.directory, context.channel.place
    network, now = directory.networks[place.network], directory.applied(place)
    differing = own_settings.differences(network, now, directory.record(place))
    parts = [
        tr.text("Settings of {channel}: {values}.", values=_listed(context, differing, tr))
        if differing
        else tr.text("All settings of {channel} have their defaults.")
    ]
    if now.unused:
        parts.append(tr.text("No longer allowed: {keys}.", keys=", ".join(now.unused)))
    locked = now.config.settings.locked
    free = [key.name for key in KEYS.values() if not (key.game or key.is_locked(locked))]
    keys = ", ".join([*free, ALL_BANKS, *GAMES])
    return " ".join([*parts, tr.text("Type {p}settings and one of: {keys}", keys=keys)])


def _of_game(context: CommandContext, game: str, tr: Translator) -> str:
    values = _values(context, [key for key in KEYS.values() if key.game == game])
    return tr.text("Settings of {channel}: {values}.", values=_listed(context, values, tr))


def _explained(context: CommandContext, keys: list[SettingKey], tr: Translator) -> str:
    key, now = keys[-1], context.directory.applied(context.channel.place)
    takes = setting_wording.takes(context.directory, context.channel.place, key, by_operator=False)
    parts = [
        f"{_listed(context, _values(context, keys), tr)}.",
        key.about.meaning and tr.text(key.about.meaning),
        tr.text("Only the bot's operator can change {key}.", key=key.name)
        if all(each.is_locked(now.config.settings.locked) for each in keys)
        else tr.text("It takes: {takes}", takes=takes),
    ]
    return " ".join(filter(None, parts))


def _values(context: CommandContext, keys: list[SettingKey]) -> dict[str, Any]:
    layers = context.directory.applied(context.channel.place).layers
    return {key.name: own_settings.value_of(layers, key) for key in keys}


def _listed(context: CommandContext, values: Mapping[str, Any], tr: Translator) -> str:
    banks = context.directory.applied(context.channel.place).layers.banks
    of_banks = {
        name: value for name, value in values.items() if name in KEYS and KEYS[name].is_bank
    }
    if len(of_banks) == len(setting_keys.called(ALL_BANKS)):
        first, *others = of_banks.values()
        if all(each == first for each in others):
            values = {k: v for k, v in values.items() if k not in of_banks} | {ALL_BANKS: first}
    shown = []
    for name, value in values.items():
        is_file = name in (*of_banks, ALL_BANKS) and setting_wording.names_files(value, banks)
        text = (
            tr.text(setting_wording.OPERATORS_FILES) if is_file else setting_wording.worded(value)
        )
        shown.append(f"{name} = {text or setting_wording.word_for_empty(name)}")
    return "; ".join(shown)


def _parse_set(context: CommandContext, text: str) -> tuple[str, str] | Refusal:
    key, _, value = text.partition("=" if "=" in text.partition(" ")[0] else " ")
    if not value.strip():
        return Refusal("Type {p}set KEY VALUE. {p}settings lists the keys.")
    return key, value.strip()


async def _set(context: CommandContext, typed: tuple[str, str]) -> Reply:
    directory, place = context.directory, context.channel.place
    changed = await setting_changes.set_value(
        directory, place, typed, context.maker(), partial(aliases.objection, context.declarations)
    )
    return _done(context, changed)


def _parse_unset(context: CommandContext, text: str) -> str | Refusal:
    return text if text and " " not in text else Refusal("Type {p}unset KEY.")


async def _unset(context: CommandContext, key: str) -> Reply:
    directory, place = context.directory, context.channel.place
    return _done(context, await setting_changes.unset(directory, place, key, context.maker()))


def _done(context: CommandContext, changed: Changed) -> Reply:
    def word(tr: Translator) -> str:
        parts = [tr.text("Done: {values}.", values=_listed(context, changed.values, tr))]
        if context.running and any(map(_is_kept_by_a_match, changed.values)):
            parts.append(tr.text("That holds from the next match."))
        if changed.unplayable:
            games = ", ".join(changed.unplayable)
            parts.append(tr.text("No questions are left for {games}.", games=games))
        return " ".join(parts)

    names_people = any(name in KEYS and KEYS[name].names_people for name in changed.values)
    return Reply(word, privately=names_people, secret=names_people, acknowledges=True)


def _is_kept_by_a_match(name: str) -> bool:
    return name in ("language", "categories", "levels") or name.partition(".")[0] in GAMES


async def _from_shell(context: CommandContext, request: ShellChange) -> dict[str, Any]:
    directory, maker = context.directory, request.maker(context)
    place = request.served_place(directory)
    if request.value is None:
        changed = await setting_changes.unset(directory, place, request.key, maker)
    else:
        typed = request.key, plain(request.value)
        changed = await setting_changes.set_value(
            directory, place, typed, maker, partial(aliases.objection, context.declarations)
        )
    return {**place._asdict(), "settings": changed.values, "without_questions": changed.unplayable}


COMMANDS: list[Declaration[Any]] = [
    Declaration(
        "settings",
        _settings,
        as_typed,
        right=Right.OWNER,
        usage="[KEY]",
        summary="Show what differs from the defaults, or a key's value, meaning and range.",
        listed=52,
    ),
    Declaration(
        "set",
        _set,
        _parse_set,
        right=Right.OWNER,
        writes=True,
        limit_for=lambda context, request: Stored.SETTING,
        usage="KEY VALUE",
        summary="Change a setting. In a list, +ENTRY adds one and -ENTRY takes one away.",
        listed=53,
    ),
    Declaration(
        "unset",
        _unset,
        _parse_unset,
        right=Right.OWNER,
        writes=True,
        limit_for=lambda context, request: Stored.SETTING,
        usage="KEY",
        summary="Give a setting its default back.",
        listed=54,
    ),
    Declaration(
        "channel setting",
        _from_shell,
        socket=("setting", ShellChange),
        in_console=True,
        right_for=lambda context, request: request.right_to_change(context),
        writes=True,
        limit_for=lambda context, request: Stored.SETTING,
    ),
]
