"""What `quizlog check` says that a config will carry."""

import pytest

from quizlog.runtime import capacity
from tests.irc.wiring import network

CHANNELS = [f"#c{number}" for number in range(12)]


@pytest.mark.parametrize(
    ("settings", "libera", "inspircd", "ngircd"),
    [
        ({"flood": "auto"}, 8, 16, 10),
        ({"flood": "auto", "connections": "auto"}, 24, 48, 30),
        ({"flood": {"per_second": 0.25}, "connections": 2}, 8, 8, 8),
        ({"flood": "auto", "exempt": True}, 8250, 8250, 8250),
    ],
)
def test_it_goes_by_the_pace_and_the_limit_on_channels(settings, libera, inspircd, ngircd):
    most = capacity.playing_channels(network(**settings).server)
    assert (most["Libera.Chat"], most["InspIRCd"], most["ngIRCd"]) == (libera, inspircd, ngircd)


def test_it_warns_of_more_channels_than_that_and_its_advice_helps():
    (warning,) = capacity.warnings(network(flood="auto", channels=CHANNELS))
    assert 'connections = "auto" with max_connections = 2 is enough' in warning
    advised = network(flood="auto", channels=CHANNELS, connections="auto", max_connections=2)
    assert list(capacity.warnings(advised)) == []
