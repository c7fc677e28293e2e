"""How a running bot is doing. It holds no text of any match, so no secret of a live round."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from quizlog.channels.channel import Channel
from quizlog.irc.client import NetworkClient
from quizlog.irc.outgoing import Urgency
from quizlog.runtime import advice
from quizlog.runtime.bot import Bot
from quizlog.runtime.network import Network
from quizlog_storage.wal import USUAL_BYTES, wal_bytes

_LATE_SECONDS = 30.0
# A crowded connection makes questions wait, and is still in order below this.
_LONG_WAIT_SECONDS = 60.0


class LinkStatus(Struct):
    """One connection, in `quizlog status --json`."""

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
    exempt: bool = False
    # It was opened by `connections = "auto"`, and serves no channel yet.
    optional: bool = False
    starts_waiting: int = 0
    # These look back one minute. `load` is the part of the pace that was used.
    load: float = 0.0
    result_wait_seconds: float = 0.0
    reply_wait_seconds: float = 0.0
    question_wait_seconds: float = 0.0
    replies_dropped_lately: int = 0


class ChannelStatus(Struct):
    """One channel, in `quizlog status --json`."""

    network: str
    channel: str
    nick: str
    joined: bool
    problem: str | None
    advice: list[str]
    invited: bool = False


class MatchStatus(Struct):
    """One open match, in `quizlog status --json`."""

    id: str
    network: str
    channel: str
    game: str
    status: Literal["running", "interrupted"]


class LogStatus(Struct):
    """The log file, in `quizlog status --json`."""

    path: str
    bytes: int
    wal_bytes: int
    writable: bool
    backlog: int


class Status(Struct):
    """All that `quizlog status` and the metrics show."""

    healthy: bool
    problems: list[str]
    warnings: list[str]
    uptime_seconds: float
    links: list[LinkStatus]
    channels: list[ChannelStatus]
    matches: list[MatchStatus]
    log: LogStatus
    advice: list[str]


def survey(bot: Bot, refused_reload: str | None = None) -> Status:
    networks, store, path = bot.networks.values(), bot.store, bot.config.database
    links = [_link(bot, each, client) for each in networks for client in each.connections.clients]
    channels = [_channel(channel) for each in networks for channel in each.channels.values()]
    displacement = bot.displacement()
    # An overwritten file cannot even be asked for its size.
    size, writable = (0, False) if displacement else (store.reader.size(), store.writable)
    log = LogStatus(str(path), size, wal_bytes(path), writable, bot.writer.backlog)
    problems = list(filter(None, (displacement, *_problems(links, channels, log))))
    warnings = [*_warnings(bot, links, log, refused_reload), *_about_invited(bot, channels)]
    uptime = round(bot.clock.now() - bot.started_at)
    matches, advised = list(_matches(bot)), list(_advice(links, channels))
    return Status(not problems, problems, warnings, uptime, links, channels, matches, log, advised)


def _link(bot: Bot, network: Network, client: NetworkClient) -> LinkStatus:
    channels, server = network.served_by(client), client.network.server
    link = LinkStatus(
        network.config.name,
        server.nick,
        client.nick,
        f"{client.reached.server.host}:{client.reached.port}",
        client.is_online,
        client.problem,
        client.failures,
        len(channels),
        sum(channel.is_joined for channel in channels),
        sum(map(bot.starts.booked, channels)),
        round(60 * client.pace.per_second, 1),
        client.profile.name if client.profile else None,
        list(advice.for_link(network, client)),
        optional=server.connections == "auto"
        and not (channels or client.network.is_first_connection),
        starts_waiting=sum(
            s.channel not in bot.matches.running for s in bot.starts.waiting(client)
        ),
    )
    if session := client.session:
        now, outbox = client.clock.now(), session.outbox
        lag = session.lag(now)
        link.lag_seconds = None if lag is None else round(lag, 3)
        link.queued_game, link.queued_replies = outbox.waiting()
        link.wait_seconds = round(outbox.oldest(now), 1)
        link.lines_sent, link.replies_dropped = outbox.load.lines_sent, outbox.load.replies_dropped
        link.exempt = session.profile.is_exempt
        link.load = round(min(outbox.load.recent_lines(now) / link.lines_a_minute, 1), 2)
        link.result_wait_seconds, link.reply_wait_seconds, link.question_wait_seconds = (
            round(outbox.longest_wait(each, now), 1)
            for each in (Urgency.RESULT, Urgency.REPLY, Urgency.QUESTION)
        )
        link.replies_dropped_lately = outbox.load.recently_dropped(now)
    return link


def _channel(channel: Channel) -> ChannelStatus:
    client, joined, problem = channel.client, channel.is_joined, None
    session = client.session
    if joined and not channel.output.audible:
        problem = "the bot cannot be heard"
    elif not joined and session and client.is_online:
        cause = session.join_problem(channel.name)
        is_moving = client.clock.now() < channel.moved_at + _LATE_SECONDS
        problem = f"not joined: {cause}" if cause else None if is_moving else "not joined yet"
    advised = list(advice.for_channel(channel, session)) if joined and session else []
    return ChannelStatus(
        *channel.place, client.nick, joined, problem, advised, channel.config.is_invited
    )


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


def _matches(bot: Bot) -> Iterator[MatchStatus]:
    for channel in bot.channels.values():
        if (runner := bot.matches.running.get(channel)) and channel is runner.audience.home:
            state = runner.state
            yield MatchStatus(
                state.id,
                *channel.place,
                state.game,
                "interrupted" if state.interruption else "running",
            )


def _problems(
    links: list[LinkStatus], channels: list[ChannelStatus], log: LogStatus
) -> Iterator[str]:
    if not log.writable:
        yield "the log cannot be written, so play is paused"
    for link in links:
        if not (link.connected or link.optional):
            yield f"{link.network} {link.nick}: {link.problem or 'still connecting'}"
        elif (link.lag_seconds or 0) > _LATE_SECONDS:
            yield f"{link.network} {link.nick}: the server lags by {link.lag_seconds:.0f} s"
    for channel in channels:
        if channel.problem and not channel.invited:
            yield f"{channel.network} {channel.channel}: {channel.problem}"


def _warnings(
    bot: Bot, links: list[LinkStatus], log: LogStatus, refused_reload: str | None
) -> Iterator[str]:
    if refused_reload:
        yield f"the last reload was refused: {refused_reload}"
    if log.wal_bytes > 2 * USUAL_BYTES:
        yield "the WAL is growing: another program holds a read transaction open"
    for link in links:
        yield from (f"{link.network} {link.nick}: {each}" for each in _crowding(link))
    for channel in bot.channels.values():
        if match_id := bot.matches.suspended(channel):
            yield f"{channel.network} {channel.name}: match {match_id} is suspended"


def _about_invited(bot: Bot, channels: list[ChannelStatus]) -> Iterator[str]:
    """What is wrong in invited channels. Only warnings, so no owner can make the bot unhealthy."""
    for channel in channels:
        if channel.problem and channel.invited:
            yield f"{channel.network} {channel.channel}: {channel.problem}"
    for network in bot.networks:
        if waiting := [place.channel for place in bot.directory.unlisted(network, "waiting")]:
            yield f"{network}: invitations wait for `quizlog channels approve`: {' '.join(waiting)}"
    yield from bot.directory.unused()


def _crowding(link: LinkStatus) -> Iterator[str]:
    if link.optional and link.problem:
        yield f"a further connection cannot be opened: {link.problem}"
    if link.wait_seconds > _LONG_WAIT_SECONDS:
        yield f"a game's line has waited {link.wait_seconds:.0f} s"
    if link.starts_waiting:
        yield f"starts are waiting for room ({link.starts_waiting}); allow more `connections`"
    if link.replies_dropped_lately:
        yield f"replies are being dropped ({link.replies_dropped_lately} in the last minute)"
