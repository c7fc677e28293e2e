"""Every channel of the config and the log, as `quizlog channels` shows it."""

from collections.abc import Mapping
from typing import Any

from quizlog.channels import own_settings, places, schedule_entries
from quizlog.games.engine.events import Place
from quizlog.history.channel_records import ChannelRecord
from quizlog_config.settings import Config, NetworkConfig

KEYS = ("network", "channel", "source", "status", "settings", "schedule")


def channels(config: Config, records: Mapping[Place, ChannelRecord]) -> list[dict[str, Any]]:
    """One record of JSON values for each channel."""
    networks = {network.name: network for network in config.networks}
    return [
        _entry(place, networks.get(place.network), records.get(place) or ChannelRecord())
        for place in places.known(config, records)
    ]


def _entry(place: Place, network: NetworkConfig | None, record: ChannelRecord) -> dict[str, Any]:
    is_listed = bool(network and network.listed(place.channel))
    # Without its network's config, only what the log holds is known.
    settings = {key: own.value for key, own in record.settings.items()}
    starts, unused = {when: own.start for when, own in record.schedule.items()}, {}
    if network:
        now = own_settings.applied(network, place.channel, record)
        settings, unused = own_settings.differences(network, now, record), dict(now.unused)
        starts = {
            str(each.when): each.start for each in schedule_entries.entries(now.config, record)
        }
    return {
        **place._asdict(),
        "source": "invite" if record.status and not is_listed else "config",
        "status": "active" if is_listed else record.status or "left",
        "settings": settings,
        "schedule": [{"when": when, "start": start} for when, start in starts.items()],
        "unused": unused,
    }
