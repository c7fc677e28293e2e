"""What each kind of server allows, as it is shipped. See docs/reference/networks.md."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from quizlog_config.settings import Flood, LoginStyle, Server


class Charge(NamedTuple):
    """How a server limits a client: each line adds seconds to a debt, which time pays off."""

    seconds: float
    # The debt at which the bot still sends a line, safely below the server's own limit.
    most_debt: float
    # So many more seconds for each full so many bytes.
    step_seconds: float = 0.0
    step_bytes: int = 512
    # Whether the lines of the login are still owed after it.
    counts_login: bool = False
    # Commands that count as several lines.
    dearer: Mapping[bytes, int] = {}

    def lines(self, raw: bytes) -> int:
        return self.dearer.get(raw.partition(b" ")[0], 1)

    def of(self, raw: bytes) -> float:
        return self.lines(raw) * self.seconds + len(raw) // self.step_bytes * self.step_seconds

    def pace(self, slowdown: float = 1) -> Flood:
        """What this allows of short lines, each taken to cost `slowdown` times as much."""
        seconds = self.seconds * slowdown
        return Flood(int(round(self.most_debt / seconds, 6)) + 1, 1 / seconds)


class TargetLimit(NamedTuple):
    """A client may write to so many targets, and to one more now and then."""

    slots: int
    regain_seconds: float
    # So many of those who last wrote to the client can be answered for nothing.
    reply_slots: int = 0
    counts_channels: bool = True
    # Voice or more lifts the limit towards that channel and its members.
    voice_lifts: bool = False


class RushLimit(NamedTuple):
    """Beyond this, a server may drop lines to a nick or channel without telling the receiver."""

    at_once: int
    per_second: float
    # How long it may go on dropping after that pace has caught up.
    penalty_seconds: float
    # Lines of someone with voice or more neither count nor are dropped.
    voice_lifts: bool = False


class DialLimit(NamedTuple):
    """So many connections, some seconds apart, and then none until a pause has passed."""

    tries: int = 3
    apart_seconds: float = 3.0
    pause_seconds: float = 75.0
    # When a link ends so soon after the last connection, the pause starts afresh.
    closing_counts_seconds: float = 0.0


@dataclass(frozen=True)
class Profile:
    """The limits of one kind of server. None means that it has no such limit."""

    name: str
    # Any of these in the version that the server gives in numeric 004.
    versions: tuple[str, ...]
    charge: Charge | None
    # How many channels it lets a client join, for `quizlog check`. A live server says so itself.
    channels: int
    # Whether it disconnects a client that outruns it, and does not only delay it.
    kills: bool = False
    targets: TargetLimit | None = None
    private_rush: RushLimit | None = None
    channel_rush: RushLimit | None = None
    dials: DialLimit | None = None
    login: LoginStyle = "atheme"
    # User modes that block players' private answers.
    blocking_modes: str = "gR"
    # User mode +x hides the host only once the client has logged in.
    hides_after_login: bool = False
    # A pace below the server's limit that the network asks bots to keep to.
    asks_for: Flood | None = None
    # Set by `in_force`.
    is_exempt: bool = False

    @property
    def voice_helps(self) -> bool:
        return any(each and each.voice_lifts for each in (self.private_rush, self.channel_rush))


# ircu reads while the debt is under 10 s, but disconnects at 1,024 bytes in one read. Lines that
# leave together below a debt of 6 s never add up to more.
_BY_BYTES = Charge(2, most_debt=6, step_seconds=1, step_bytes=120, counts_login=True)
# Five lines, then two a second. The counter falls at whole seconds, hence the margin.
_TWO_A_SECOND = Charge(0.55, most_debt=1.7)
# The counter that stops at 10, or 8 where it is not configured, falls by 1 a second, but only
# every two, and gains 2 when it stops. One more is left for uneven lag.
_COUNTED = RushLimit(at_once=5, per_second=1, penalty_seconds=4)
_COUNTED_UNVOICED = _COUNTED._replace(voice_lifts=True)

_IRCU = Profile(
    "ircu",
    ("u2.10",),
    _BY_BYTES,
    channels=10,
    kills=True,
    targets=TargetLimit(10, 128, reply_slots=8),
    dials=DialLimit(pause_seconds=45, closing_counts_seconds=165),
    hides_after_login=True,
    blocking_modes="",
)
_HYBRID = Profile(
    "hybrid",
    ("hybrid",),
    _TWO_A_SECOND,
    channels=25,
    kills=True,
    private_rush=_COUNTED,
    channel_rush=_COUNTED_UNVOICED,
    dials=DialLimit(),
)

# Forks come before the servers whose names they keep.
PROFILES = (
    Profile(
        "Solanum",
        ("solanum", "charybdis", "ircd-seven"),
        _TWO_A_SECOND,
        channels=15,
        kills=True,
        # One comes back each full minute, but what is left of the minute is lost each time.
        targets=TargetLimit(10, 120, reply_slots=5, voice_lifts=True),
        private_rush=_COUNTED_UNVOICED,
        channel_rush=_COUNTED_UNVOICED,
        dials=DialLimit(),
    ),
    replace(_IRCU, name="snircd", versions=("snircd",), blocking_modes="R"),
    _IRCU,
    replace(
        _HYBRID,
        name="OFTC",
        versions=("oftc",),
        channel_rush=_COUNTED,
        login="oftc",
        # There +R means "identified".
        blocking_modes="g",
    ),
    replace(_HYBRID, name="Plexus", versions=("plexus",)),
    _HYBRID,
    Profile(
        "UnrealIRCd",
        ("unreal",),
        # The figures for a client that is not logged in; one that is may do more.
        Charge(1, most_debt=6, step_seconds=1, step_bytes=90, counts_login=True),
        channels=10,
        kills=True,
        targets=TargetLimit(4, 15, counts_channels=False),
        # Of 30 and 45 lines in 5 s, which this pace cannot reach unnoticed.
        private_rush=RushLimit(at_once=15, per_second=2.5, penalty_seconds=0),
        channel_rush=RushLimit(at_once=20, per_second=4, penalty_seconds=1),
        dials=DialLimit(),
    ),
    Profile(
        "InspIRCd",
        ("inspircd",),
        Charge(1, most_debt=7, dearer={b"JOIN": 2, b"PART": 5, b"NICK": 5}),
        channels=20,
    ),
    Profile("Ergo", ("ergo", "oragono"), _TWO_A_SECOND, channels=100),
    Profile("ngIRCd", ("ngircd",), Charge(0.35, most_debt=1.05), channels=10),
)
# The strictest of each of the limits above.
CAREFUL = Profile(
    "unknown",
    (),
    _BY_BYTES._replace(counts_login=False),
    channels=10,
    targets=TargetLimit(10, 128),
    private_rush=_COUNTED,
    channel_rush=_COUNTED,
    dials=DialLimit(),
)
# By the NETWORK of ISUPPORT, since services are the network's and not the server's.
_LOGINS: Mapping[str, LoginStyle] = {
    "oftc": "oftc",
    "quakenet": "q",
    "rizon": "rizon",
    "undernet": "x",
}
LIBERA = "Libera.Chat"
_ONE_IN_TWO_SECONDS = Flood(4, 0.5)
_EXEMPT = Flood(200, 500)
# No public server allows this pace, and from it on a line saved gains nothing.
PLENTY_A_SECOND = 10


def identify(version: str, network: str) -> Profile:
    """The profile of a server that says this of itself."""
    fitting = (each for each in PROFILES if any(word in version.lower() for word in each.versions))
    profile = next(fitting, CAREFUL)
    asks_for = _ONE_IN_TWO_SECONDS if network.lower() == LIBERA.lower() else None
    return replace(profile, login=_LOGINS.get(network.lower(), profile.login), asks_for=asks_for)


def in_force(profile: Profile, server: Server, was_killed: bool, is_oper: bool = False) -> Profile:
    """The profile without the limits that the operator says are lifted.

    `exempt` says so, or an `oper` that the server has accepted. So does a `flood` above the stock
    pace, except where a mistake would cost the link. None is believed after a flood kill.
    """
    assert profile.charge is not None
    pace = 0 if server.flood == "auto" else server.flood.per_second
    is_raised = pace * profile.charge.seconds > 1
    is_exempt = (is_oper and server.exempt is not False) if server.oper else server.exempt
    if was_killed or not (is_exempt or (is_raised and not profile.kills)):
        return profile
    if not (is_exempt or pace >= PLENTY_A_SECOND):
        return replace(profile, charge=None)
    if not profile.versions:
        # These were only assumed.
        profile = replace(profile, private_rush=None, channel_rush=None)
    return replace(profile, charge=None, targets=None, dials=None, is_exempt=bool(is_exempt))


def flood(profile: Profile, server: Server) -> Flood:
    """The `flood` setting, with "auto" worked out for the profile in force."""
    if server.flood != "auto":
        return server.flood
    return (profile.asks_for or profile.charge.pace()) if profile.charge else _EXEMPT
