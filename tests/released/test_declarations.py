"""Today's code declares all that version 0.1.0 did."""

import json

import pytest

from quizlog import api
from tests.released import declarations, outputs
from tests.released.comparing import as_json, differences, expected

# Each was changed on purpose, from the first value to the second.
CHANGED_DEFAULTS = {
    "channel.voice_players": (False, "auto"),
    "network.flood": ({"burst": 4, "per_second": 0.5}, "auto"),
    "network.nickserv.service": ("NickServ", None),
}

# The tables and short forms that no struct declares.
CONFIG = """
[networks.home]
host = "irc.test"
channels = ["#games"]
fallbacks = ["other.test"]
keys."#games" = "secret"
defaults.language = "de"
defaults.trivia.questions = "starter:de"
overrides."#games".hint.questions = [{ path = "starter:en" }]
"""


def changes_in(name):
    return differences(expected(name), as_json(declarations.SNAPSHOTS[name]()))


@pytest.mark.parametrize("name", ["command-line", "irc-commands", "api"])
def test_nothing_is_renamed_removed_or_changed(name):
    assert changes_in(name) == []


def test_stored_events_differ_only_in_two_fields_that_now_take_any_text():
    widened = {"match.started v1: scoring", "ruling.made v1: kind"}
    assert {path[:2] for path, _, _ in changes_in("events")} == {(n, "type") for n in widened}
    assert [declarations.events()[name]["type"] for name in widened] == [{"str": {}}] * 2


def test_settings_differ_only_in_the_listed_defaults():
    assert {path: (old, new) for path, old, new in changes_in("settings")} == {
        (name, "default"): change for name, change in CHANGED_DEFAULTS.items()
    }


def test_a_config_that_states_every_released_default_loads(tmp_path, monkeypatch):
    places = {"top": [], "network": ["networks", "full"], "channel": ["defaults"]}
    lines = ['networks.full.host = "irc.test"', 'networks.full.channels = ["#games"]']
    for name, setting in expected("settings").items():
        table, *keys = name.split(".")
        # A nickserv table needs a password.
        if isinstance(setting.get("default"), str | int | float) and "nickserv" not in keys:
            place = places.get(table, ["defaults", table])
            lines.append(f"{'.'.join(place + keys)} = {json.dumps(setting['default'])}")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "quizlog.toml").write_text("\n".join(lines) + CONFIG)
    result = outputs.invoke("check")
    assert result.exit_code == 0, result.output


def test_the_api_exports_every_type_that_it_returns_or_raises():
    assert {kind.__name__: kind for kind in declarations.api_classes()} == {
        name: getattr(api, name) for name in api.__all__
    }
