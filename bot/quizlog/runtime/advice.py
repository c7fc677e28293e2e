"""What will hurt play on a connection or in a channel, and what the operator can do about it."""

from collections.abc import Iterator

from quizlog.channels.channel import Channel
from quizlog.irc.client import NetworkClient
from quizlog.irc.isupport import signed
from quizlog.irc.session import Session
from quizlog.runtime.network import Network


def for_link(network: Network, client: NetworkClient) -> Iterator[str]:
    server, session = client.network.server, client.session
    if network.connections.share_a_nick:
        yield "the server gives all connections of an account one nick, so only one is used"
    if client.flood_kills:
        yield (
            f"the server has disconnected the bot for flooding ({client.flood_kills}),"
            " so it speaks more slowly; lower `flood`"
        )
    if client.oper_problem:
        yield client.oper_problem
    if not (session and session.before_joining.is_settled):
        return
    profile = session.profile
    if session.throttle.slowed_by_lag > 1:
        yield "the server lags, so the bot speaks more slowly"
    if (
        server.flood != "auto"
        and profile.charge
        and not client.flood_kills
        and session.throttle.is_capped
    ):
        yield (
            f"`flood` is above what {profile.name} allows, so the bot keeps to the server's pace;"
            " set `exempt = true` if the server has lifted it"
        )
    for mode, is_set in signed(server.user_modes or ""):
        if is_set and mode in profile.blocking_modes:
            yield f"`user_modes` has +{mode}, which blocks players' private answers"
    if (limit := profile.targets) and limit.counts_channels:
        state = session.state
        counted = [
            name for name in state.channels if not (limit.voice_lifts and state.has_status(name))
        ]
        if len(counted) > limit.slots:
            cure = "have the bot voiced in them" if limit.voice_lifts else "raise `connections`"
            yield f"the server lets the bot write to only {limit.slots} channels freely; {cure}"


def for_channel(channel: Channel, session: Session) -> Iterator[str]:
    state, name = session.state, channel.name
    is_voiced, profile = state.has_status(name), session.profile
    yield from _about_rushes(channel, session)
    has_cure = profile.targets and (profile.targets.voice_lifts or state.isupport.has_cnotice)
    if has_cure and not is_voiced:
        yield "not voiced: this server limits the bot's notices to people; have the bot voiced"
    if "m" in state.channels.modes(name):
        if is_voiced:
            yield "+m: only voiced people can play"
        else:
            yield "+m: the bot cannot speak; have it voiced"


def _about_rushes(channel: Channel, session: Session) -> Iterator[str]:
    state, name = session.state, channel.name
    private, public = session.incoming.limit(None), session.incoming.limit(name)
    if any(limit and limit.voice_lifts for limit in (private, public)):
        if not state.roster.is_operator(state.nick, name):
            yield "players are not voiced: this server drops answers in a rush; have the bot opped"
        elif not channel.settings.voice_players:
            yield (
                "players are not voiced: this server drops answers in a rush;"
                ' set voice_players = "auto"'
            )
    if private and not private.voice_lifts:
        drops = "drops" if session.profile.versions else "is unknown and may drop"
        yield (
            f"this server {drops} private answers in a rush, voiced or not; those not heard are"
            f" called again {private.at_once} at a time, so a large wall is slow"
        )
