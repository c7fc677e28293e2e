"""Sets and unsets a channel's own settings, for `!set` and the shell alike."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from quizlog.channels import own_settings, playable, setting_keys, typed_values
from quizlog.channels.directory import ChannelDirectory, Maker
from quizlog.channels.refusals import Refused
from quizlog.channels.setting_keys import SettingKey
from quizlog.eventlog.channel_events import ChannelEvent, Entry, PersonListed, SettingChanged
from quizlog.games.engine.events import Place
from quizlog.games.engine.translator import Refusal
from quizlog.games.registry import GAMES
from quizlog.history.channel_records import OwnValue

_MOST_ALIASES = 30


class Changed(NamedTuple):
    """The values that hold now, and the titles of the games that they leave without questions."""

    values: dict[str, Any]
    unplayable: list[str]


async def set_value(
    directory: ChannelDirectory,
    place: Place,
    typed: tuple[str, str],
    maker: Maker,
    objection_to_alias: Callable[[str], Refusal | None],
) -> Changed:
    """`typed` is a key and its value."""
    by_operator, (name, text) = maker.via == "shell", typed
    if name.lower() in ("aliases", "alias") and " " in text:
        word, text = text.split(" ", 1)
        name = f"aliases.{word}"
    async with directory.changing():
        now, values = directory.applied(place), {}
        categories = partial(playable.categories, now.config, directory.library)
        for key in _unlocked(directory, place, name, by_operator):
            current = own_settings.value_of(now.layers, key)
            value = typed_values.read(key, text, current, now.layers.banks, categories)
            layers = own_settings.with_value(now.layers, key, value, by_operator)
            values[key] = own_settings.value_of(layers, key)
            if key.alias:
                _check_alias(objection_to_alias(values[key]), len(layers.settings["aliases"]))
        if len(values) > 1:
            values = _suiting(directory, now, values)
        return await _store(directory, place, values, maker)


async def unset(directory: ChannelDirectory, place: Place, name: str, maker: Maker) -> Changed:
    async with directory.changing():
        wanted = [key.name for key in _unlocked(directory, place, name, maker.via == "shell")]
        own = directory.record(place).settings
        names = [each for each in own if each in wanted or each.partition(".")[0] in wanted]
        if not names:
            raise Refused("Nothing is set for {key}, so it has its default.", key=name.lower())
        keys = [setting_keys.called(each)[0] for each in names]
        return await _store(directory, place, dict.fromkeys(keys), maker)


def _unlocked(
    directory: ChannelDirectory, place: Place, name: str, by_operator: bool
) -> list[SettingKey]:
    now, keys = directory.applied(place), setting_keys.called(name)
    free = [key for key in keys if by_operator or not key.is_locked(now.config.settings.locked)]
    own_settings.check_unlocked(now.layers, (free or keys)[0], by_operator)
    return free


def _check_alias(objection: Refusal | None, count: int) -> None:
    if objection:
        raise Refused(objection.message, **objection.values)
    if count > _MOST_ALIASES:
        raise Refused("A channel can have {most} aliases.", most=_MOST_ALIASES)


def _suiting(
    directory: ChannelDirectory, now: own_settings.Applied, banks: Mapping[SettingKey, Any]
) -> dict[SettingKey, Any]:
    """A bank for all games is given only to those that can draw from it."""
    ((name,), *_) = banks.values()
    bank = directory.library.bank(now.layers.banks[name])
    suiting = {
        key: value
        for key, value in banks.items()
        if key.game and all(map(bank.pool, GAMES[key.game].filters[key.field]))
    }
    if not suiting:
        raise Refused("None of the questions of {name} suits a game.", name=name)
    return suiting


async def _store(
    directory: ChannelDirectory, place: Place, values: Mapping[SettingKey, Any], maker: Maker
) -> Changed:
    """A value of None unsets its key."""
    record, library = directory.record(place), directory.library
    own = {key.name: OwnValue(value, maker.via == "shell") for key, value in values.items()}
    settings = {k: each for k, each in (record.settings | own).items() if each.value is not None}
    network = directory.networks[place.network]
    after = own_settings.applied(network, place.channel, replace(record, settings=settings))
    before = directory.applied(place).config
    lacked, lacking = (playable.without_questions(each, library) for each in (before, after.config))
    lost = [game.title for game in lacking if game not in lacked]
    # Where nothing could be played before, it may take several changes to mend that.
    if len(lacking) == len(after.config.settings.games) and len(lacked) < len(
        before.settings.games
    ):
        raise Refused(
            "That would leave no game with questions. See {p}settings questions,"
            " {p}settings categories and {p}settings levels."
        )
    events: list[ChannelEvent] = []
    for key, value in values.items():
        people = value if key.names_people and value else ()
        events.append(maker.signed(SettingChanged(*place, key.name, [] if people else value)))
        events += (PersonListed(*place, key.name, Entry(entry)) for entry in people)
    await directory.commit(place, events)
    return Changed({key.name: own_settings.value_of(after.layers, key) for key in values}, lost)
