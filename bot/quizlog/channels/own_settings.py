"""The top layer of a channel's settings: what was set with `!set` or from the shell.

Each value is checked whenever it is applied, since the config may have changed since it was set.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from typing import Any, NamedTuple

from quizlog.channels import setting_keys
from quizlog.channels.refusals import Refused
from quizlog.channels.setting_keys import KEYS, SettingKey
from quizlog.history.channel_records import ChannelRecord
from quizlog.text import shortened
from quizlog_config.channel_settings import ChannelConfig, ChannelSettings
from quizlog_config.checking import Mistake
from quizlog_config.layers import Layers
from quizlog_config.settings import NetworkConfig

_OF_INVITED = {"self_service": True}


class Applied(NamedTuple):
    """A channel's settings with all their layers."""

    config: ChannelConfig
    layers: Layers
    # The keys whose stored value is not in force, each with the reason.
    unused: Mapping[str, str]


def applied(network: NetworkConfig, name: str, record: ChannelRecord) -> Applied:
    layers, unused = network.layers_of(name), {}
    listed = network.listed(name)
    if listed and not (record.settings or record.schedule):
        return Applied(listed, layers, {})
    if not listed:
        layers = layers.under(_OF_INVITED, ())
    # The operator's come first, since they may lock keys.
    for key, own in sorted(record.settings.items(), key=lambda each: not each[1].by_operator):
        try:
            layers = with_value(layers, setting_keys.called(key)[0], own.value, own.by_operator)
        except Refused as refused:
            unused[key] = str(refused)
    config = layers.channel(name, listed.key if listed else None)
    if record.schedule and "schedule" in config.settings.locked:
        unused["schedule"] = str(locked_refusal("schedule"))
    return Applied(replace(config, is_invited=not listed), layers, unused)


def with_value(layers: Layers, key: SettingKey, value: Any, by_operator: bool) -> Layers:
    check_unlocked(layers, key, by_operator)
    # Anything but the name of a bank would be taken for a path.
    if key.is_bank and not (len(value) == 1 and value[0] in layers.banks):
        raise unfit(layers, key, value, by_operator)
    layer = reduce(lambda inner, name: {name: inner}, reversed(key.path), value)
    try:
        changed = layers.under(layer, ())
    except Mistake:
        raise unfit(layers, key, value, by_operator) from None
    limits = key.limits(not by_operator)
    if limits and not limits[0] <= value_of(changed, key) <= limits[1]:
        raise unfit(layers, key, value, by_operator)
    return changed


def check_unlocked(layers: Layers, key: SettingKey, by_operator: bool) -> None:
    if not by_operator and key.is_locked(ChannelSettings(**layers.settings).locked):
        raise locked_refusal(key.name)


def locked_refusal(key: str) -> Refused:
    return Refused("Only the bot's operator can change {key}.", key=key)


def value_of(layers: Layers, key: SettingKey) -> Any:
    """The key's value in force, as a JSON value."""
    if key.game and key.is_bank:
        return list(layers.bank_names(key.game, key.field))
    given = layers.games.get(key.game, {}) if key.game else layers.settings
    value = getattr(key.section(**given), key.field)
    if key.alias:
        return value.get(key.alias)
    return list(value) if key.is_list else value


def operators_web_url(network: NetworkConfig, now: Applied, record: ChannelRecord) -> str | None:
    """The `web_url` that the operator has set. An owner must not choose where logins go."""
    own = record.settings.get("web_url")
    layers = network.layers_of(now.config.name) if own and not own.by_operator else now.layers
    address: str | None = layers.settings.get("web_url")
    return address


def differences(network: NetworkConfig, now: Applied, record: ChannelRecord) -> dict[str, Any]:
    """What was set here, and what else differs from the network's defaults."""
    # So that a bank which only follows the language is not listed.
    usual = network.layers_of("").under(_OF_INVITED if now.config.is_invited else {}, ())
    in_language = usual.under({"language": now.config.settings.language}, ())
    aliases = (f"aliases.{word}" for word in now.config.settings.aliases)
    own = record.settings.keys() - now.unused.keys()
    found = {}
    for name in [*(name for name in KEYS if name != "aliases"), *aliases]:
        (key,) = setting_keys.called(name)
        value = value_of(now.layers, key)
        if name in own or value != value_of(in_language if key.is_bank else usual, key):
            found[name] = value
    return found


def takes(layers: Layers, key: SettingKey, by_operator: bool) -> str:
    """The values that a key takes, with no word that would need translating."""
    if limits := key.limits(not by_operator):
        return f"{'>' * (not limits[0] and key.is_above_zero)}{limits[0]:g} … {limits[1]:.0f}"
    listed = layers.banks if key.is_bank else layers.sections if key.name == "games" else ()
    return ", ".join(listed or key.choices()) or key.about.takes


def unfit(layers: Layers, key: SettingKey, value: Any, by_operator: bool) -> Refused:
    values = {
        "key": key.name,
        "value": shortened(", ".join(map(str, value)) if key.is_list else str(value), 60) or "none",
        "takes": takes(layers, key, by_operator),
    }
    if key.is_bank:
        return Refused("There is no bank {value}. Choose one of: {takes}", **values)
    return Refused("I cannot set {key} to {value}. It takes: {takes}", **values)
