"""Answers the invitations of one network."""

import logging
from collections.abc import Callable, Mapping

from twisted.internet.defer import Deferred

from quizlog.channels import membership, places
from quizlog.channels.allowances import Stored
from quizlog.channels.channel import Channel
from quizlog.channels.directory import ChannelDirectory
from quizlog.channels.refusals import Refused
from quizlog.clock import Clock
from quizlog.games.engine.events import Place
from quizlog.games.engine.translator import Refusal
from quizlog.irc.events import Invited, Person
from quizlog.irc.outgoing import Urgency
from quizlog.irc.state import without_advice
from quizlog.runtime.approvals import Approvals
from quizlog.runtime.connections import Connections
from quizlog.text import plain, shortened
from quizlog.token_bucket import TokenBucket
from quizlog_storage.records import LogError

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.1
# On a crowded connection, the lines of a JOIN wait their turn.
_LONGEST_VISIT_SECONDS = 120.0
# A refusal may pass: another connection may be about to take the channel.
_REFUSED_SECONDS = 10.0
# For all people together, since each visit costs about ten lines.
_BURST, _PER_SECOND = 10, 1 / 30

_BUSY = Refusal("I cannot take an invitation just now. Try again in a few minutes.")


class Invitations:
    """With `invites = "ops"` it enters the channel, since only that shows who is an operator."""

    def __init__(
        self,
        directory: ChannelDirectory,
        channels: Mapping[str, Channel],
        connections: Connections,
        approvals: Approvals,
        clock: Clock,
    ) -> None:
        self._directory = directory
        self._channels = channels
        self._connections = connections
        self._approvals = approvals
        self._clock = clock
        self._pace = TokenBucket(_BURST, _PER_SECOND)
        self._is_stopped = False

    def answer(self, outside: Channel, invited: Invited) -> None:
        """Take or refuse an invitation. `Network._outside` explains `outside`."""
        Deferred.fromCoroutine(
            self._answer(outside, invited, outside.irc.isupport.fold)
        ).addErrback(lambda failure: log.error("an invitation failed", exc_info=failure.value))

    def stop(self) -> None:
        self._is_stopped = True

    async def _answer(self, outside: Channel, invited: Invited, fold: Callable[[str], str]) -> None:
        # A connection's channels must not change while it is reading a line.
        await self._clock.sleep(0)
        if self._is_stopped:
            return
        directory, person, output = self._directory, invited.person, outside.output
        known = [*places.known(directory.config, directory.records), *directory.visits]
        try:
            place = places.named(known, outside.network, invited.spelling, fold)
            # The kick that came just before may be on its way to the log.
            async with directory.changing():
                served = self._channels.get(place.channel)
            if served and served.client is not outside.client and place not in directory.visits:
                self._take_over(served, outside)
            elif place not in directory.visits:
                await self._take(outside, place, person)
            return
        except Refused as refused:
            refusal = refused.refusal
        except LogError:
            refusal = _BUSY
        if output.may_reply(person) and not self._is_stopped:
            text = output.translator().refusal(refusal)
            output.reply(text, person, privately=True, urgency=Urgency.ACKNOWLEDGEMENT)

    def _take_over(self, channel: Channel, outside: Channel) -> None:
        """Move a channel to the invited nick, but only if the one that serves it is locked out."""
        session = channel.client.session
        is_locked_out = session and session.state.channels.problem(channel.name)
        if not (is_locked_out and self._use_the_invited_nick(channel, outside)):
            raise Refused(
                "My nick in {named} is {other}.", named=channel.name, other=channel.client.nick
            )

    async def _take(self, outside: Channel, place: Place, person: Person) -> None:
        directory, players = self._directory, outside.players
        membership.check_invitation(directory, place, person, players.find(person.identity))
        if not self._connections.has_room(len(self._channels)):
            raise Refused(membership.FULL)
        is_in_share = outside.allowances.take_event(Stored.INVITATION, "", person)
        if not (is_in_share and self._pace.take(self._clock.now())):
            raise Refused(_BUSY.message)
        if directory.networks[place.network].server.invites == "approve":
            await membership.invite(directory, place, person, players, "waiting")
            log.warning("%s %s: an invitation waits for `quizlog channels approve`", *place)
            self._approvals.asked(outside, place, person)
            return
        directory.visit(place, begins=True)
        try:
            inviter = await self._as_operator(outside, place, person)
            await membership.invite(directory, place, inviter, players, "active")
        finally:
            if self._is_stopped:
                directory.visits.discard(place)
            else:
                directory.visit(place, begins=False)
        log.info("%s %s: invited by one of its operators", *place)

    async def _as_operator(self, outside: Channel, place: Place, person: Person) -> Person:
        """Enter the channel, and return the inviter as it shows them. Refuses all but operators."""
        channel = await self._entered(outside, place)
        seen = channel.roster.find(person.nick)
        is_the_same = seen is not None and seen.address in ("", person.address)
        if seen and is_the_same and not person.account:
            person = seen._replace(address=person.address)
        if not (channel.is_moderator(person) or (is_the_same and channel.is_owner(person))):
            raise Refused(
                "Only an operator of {named} can invite me, so I have left again.",
                named=place.channel,
            )
        return person

    async def _entered(self, outside: Channel, place: Place) -> Channel:
        name, give_up_at = place.channel, self._clock.now() + _LONGEST_VISIT_SECONDS
        problem = None
        while self._clock.now() < give_up_at:
            await self._clock.sleep(_POLL_SECONDS)
            if self._is_stopped or (channel := self._channels.get(name)) is None:
                break
            if (session := channel.client.session) is None:
                continue
            if session.state.channels.is_ready(name):
                return channel
            if problem is None and (problem := session.state.channels.problem(name)):
                give_up_at = min(give_up_at, self._clock.now() + _REFUSED_SECONDS)
                self._use_the_invited_nick(channel, outside)
        if problem is None:
            raise Refused(_BUSY.message)
        cause = shortened(plain(without_advice(problem)), 100)
        raise Refused("I cannot join {named}: {cause}", named=name, cause=cause)

    def _use_the_invited_nick(self, channel: Channel, outside: Channel) -> bool:
        """Serve a channel by the invited nick, since only that one can enter a closed one."""
        connections, client = self._connections, outside.client
        is_other = channel.client is not client and client in connections.serving
        if not (is_other and connections.may_join_more(client)):
            return False
        connections.assign(channel.name, client)
        self._directory.on_change(channel.network)
        return True
