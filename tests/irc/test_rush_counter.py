"""The bot's own count of the lines that a server counts."""

import pytest

from tests.irc.wiring import seated_on


def rush(wired, target, lines, apart=0.0, nick="ann", tags=lambda number: ""):
    since = wired.now
    for number in range(lines):
        wired.feed(f"{tags(number)}:{nick}!u@h PRIVMSG {target} :line")
        wired.wait(apart)
    return wired.session.incoming.dropped_since("#games" if "#" in target else None, since)


@pytest.mark.parametrize("target", ["quiz", "#games", "@#games"])
@pytest.mark.parametrize(
    ("lines", "apart", "is_rush"), [(5, 0, False), (8, 0, True), (40, 1, False), (12, 0.5, True)]
)
def test_a_rush_is_what_could_fill_solanums_counter(target, lines, apart, is_rush):
    assert rush(seated_on("solanum-1.0"), target, lines, apart) == is_rush


@pytest.mark.parametrize(
    ("version", "target", "is_rush"),
    [
        ("solanum-1.0", "quiz", False),
        ("solanum-1.0", "#games", False),
        ("hybrid-8.2", "quiz", True),
        ("hybrid-8.2", "#games", False),
        ("UnrealIRCd-6", "#games", True),
        ("InspIRCd-3", "quiz", False),
    ],
)
def test_the_voiced_count_only_where_voice_does_not_help(version, target, is_rush):
    assert rush(seated_on(version), target, 45, nick="voiced") == is_rush


def test_lag_does_not_hide_a_rush_where_the_server_tells_the_time():
    def tags(number):
        return f"@time=2001-01-01T00:00:00.{number:03}Z "

    assert rush(seated_on("solanum-1.0"), "quiz", 8, apart=2, tags=tags)


@pytest.mark.parametrize("time", ["2001-01-01T00:00:00.000Z", "soon", "2001-01-01"])
def test_a_broken_clock_makes_no_rush(time):
    assert not rush(seated_on("solanum-1.0"), "quiz", 20, apart=2, tags=lambda _: f"@time={time} ")
