"""How a running host is doing. It holds no text of any match, so no secret of a live round."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from quizlog.host.desk import Desk
from quizlog.host.host import Host
from quizlog.host.process import advice
from quizlog.host.station import Station
from quizlog.irc.factory import NetworkClient
from quizlog_storage.wal import USUAL_BYTES, wal_bytes

_LATE_SECONDS = 30.0


class LinkStatus(Struct):
    network: str
    # As configured, and as it is now.
    connection: str
    nick: str
    server: str
    connected: bool
    problem: str | None
    failures: int
    channels: int
    joined: int
    booked_lines_a_minute: float
    lines_a_minute: float
    # None until a server has told all about itself.
    profile: str | None
    advice: list[str]
    lag_seconds: float | None = None
    queued_game: int = 0
    queued_replies: int = 0
    wait_seconds: float = 0.0
    lines_sent: int = 0
    replies_dropped: int = 0


class ChannelStatus(Struct):
    network: str
    channel: str
    nick: str
    joined: bool
    problem: str | None
    advice: list[str]


class MatchStatus(Struct):
    id: str
    network: str
    channel: str
    game: str
    status: Literal["running", "interrupted"]


class LogStatus(Struct):
    path: str
    bytes: int
    wal_bytes: int
    writable: bool
    backlog: int


class Status(Struct):
    healthy: bool
    problems: list[str]
    warnings: list[str]
    uptime_seconds: float
    links: list[LinkStatus]
    channels: list[ChannelStatus]
    matches: list[MatchStatus]
    log: LogStatus
    advice: list[str]


def survey(host: Host, refused_reload: str | None = None) -> Status:
    stations, stage, path = host.stations.values(), host.stage, host.config.database
    desks = [desk for station in stations for desk in station.desks.values()]
    links = [_link(each, client) for each in stations for client in each.connections.clients]
    channels = list(map(_channel, desks))
    size = stage.reader.value(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    )
    log = LogStatus(str(path), size, wal_bytes(path), stage.writable, stage.writer.backlog)
    problems = list(_problems(links, channels, log))
    warnings = list(_warnings(desks, links, log, refused_reload))
    uptime = round(stage.clock.now() - host.started_at)
    matches, advised = list(_matches(desks)), list(_advice(links, channels))
    return Status(not problems, problems, warnings, uptime, links, channels, matches, log, advised)


def _link(station: Station, client: NetworkClient) -> LinkStatus:
    desks, server = station.desks_of(client).values(), client.network.server
    link = LinkStatus(
        station.network.name,
        server.nick,
        client.nick,
        f"{client.reached.server.host}:{client.reached.port}",
        client.is_online,
        client.problem,
        client.failures,
        len(desks),
        sum(desk.attendance.present for desk in desks),
        station.booked(client),
        client.lines_a_minute,
        client.profile.name if client.profile else None,
        list(advice.for_link(station, client)),
    )
    if session := client.session:
        now, outbox = client.clock.now(), session.outbox
        lag = session.lag(now)
        link.lag_seconds = None if lag is None else round(lag, 3)
        link.queued_game, link.queued_replies = outbox.waiting()
        link.wait_seconds = round(outbox.longest_wait(now), 1)
        link.lines_sent, link.replies_dropped = outbox.lines_sent, outbox.replies_dropped
    return link


def _channel(desk: Desk) -> ChannelStatus:
    venue, joined, problem = desk.venue, desk.attendance.present, None
    session = venue.client.session
    if joined and not venue.speaker.audible:
        problem = "the bot cannot be heard"
    elif not joined and session and venue.client.is_online:
        cause = session.prejoin.obstacle or session.view.channels.problem(venue.channel.name)
        problem = f"not joined: {session.redacted(cause)}" if cause else "not joined yet"
    advised = list(advice.for_channel(venue, session)) if joined and session else []
    place = venue.network, venue.channel.name
    return ChannelStatus(*place, venue.client.nick, joined, problem, advised)


def _advice(links: list[LinkStatus], channels: list[ChannelStatus]) -> Iterator[str]:
    """Channels that need the same share a line."""
    for link in links:
        yield from (f"{link.network} {link.nick}: {text}" for text in link.advice)
    places = defaultdict(list)
    for channel in channels:
        for text in channel.advice:
            places[channel.network, text].append(channel.channel)
    for (network, text), names in places.items():
        yield f"{network} {' '.join(names)}: {text}"


def _matches(desks: list[Desk]) -> Iterator[MatchStatus]:
    for desk in desks:
        if match := desk.room.current:
            state = match.state
            place = desk.venue.network, state.channel
            yield MatchStatus(
                state.id, *place, state.game, "interrupted" if state.interruption else "running"
            )


def _problems(
    links: list[LinkStatus], channels: list[ChannelStatus], log: LogStatus
) -> Iterator[str]:
    if not log.writable:
        yield "the log cannot be written, so play is paused"
    for link in links:
        if not link.connected:
            yield f"{link.network} {link.nick}: {link.problem or 'still connecting'}"
        elif (link.lag_seconds or 0) > _LATE_SECONDS:
            yield f"{link.network} {link.nick}: the server lags by {link.lag_seconds:.0f} s"
    for channel in channels:
        if channel.problem:
            yield f"{channel.network} {channel.channel}: {channel.problem}"


def _warnings(
    desks: list[Desk], links: list[LinkStatus], log: LogStatus, refused_reload: str | None
) -> Iterator[str]:
    if refused_reload:
        yield f"the last reload was refused: {refused_reload}"
    if log.wal_bytes > 2 * USUAL_BYTES:
        yield "the WAL is growing: another program holds a read transaction open"
    for link in links:
        if link.wait_seconds > _LATE_SECONDS:
            yield f"{link.network} {link.nick}: a game's line has waited {link.wait_seconds:.0f} s"
    for desk in desks:
        if match_id := desk.room.suspended:
            yield f"{desk.venue.network} {desk.venue.channel.name}: match {match_id} is suspended"
