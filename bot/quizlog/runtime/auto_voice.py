"""`voice_players`: voices those who are in play, and takes back only what the bot gave."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal

from quizlog.channels.channel import Channel
from quizlog.clock import Alarm, Clock
from quizlog.eventlog.saved_values import SavedValue
from quizlog.eventlog.store import EventStore
from quizlog.games.engine.events import PlayerId, Sighting
from quizlog.history import match_loading
from quizlog.irc.events import Person
from quizlog.irc.wire import Unsendable, encode
from quizlog.matches.registry import MatchRegistry

# Sign-ups gather for this long, and then share lines.
_REVIEW_SECONDS = 2.0
_ANSWER_SECONDS = 30.0


@dataclass(slots=True)
class _Grant:
    match: str
    holder: Person | Sighting
    # Overruled: someone else took the voice away, so the bot does not give it again.
    state: Literal["asked", "held", "overruled"] = "asked"
    # Until then the server's answer to a MODE may still come.
    pending_until: float = float("-inf")


class AutoVoice:
    """For one channel. It reviews every few seconds who should have a voice."""

    def __init__(
        self, channel: Channel, matches: MatchRegistry, store: EventStore, clock: Clock
    ) -> None:
        self._channel = channel
        self._matches = matches
        self._store = store
        self._clock = clock
        self._alarm = Alarm(clock, self._review)
        self._lines: list[bytes] = []
        # From player to match: by id, so that `forget` has no nick to erase here.
        self._note: SavedValue[dict[str, str]] = SavedValue(
            store, f"voiced {channel.network} {channel.name}", dict[str, str], {}
        )
        self._grants: dict[PlayerId, _Grant] = {}
        for match_id in dict.fromkeys(self._note.value.values()):
            for seen in match_loading.load(store.reader, match_id).seen:
                if seen.personal and self._note.value.get(seen.player) == match_id:
                    self._grants[seen.player] = _Grant(match_id, seen.personal)

    def wake(self) -> None:
        if self._is_on() or self._grants:
            self._alarm.set(self._clock.now() + _REVIEW_SECONDS)

    def stop(self) -> None:
        self._alarm.set(None)

    def arrived(self, person: Person) -> None:
        """Forget a voice that the bot gave: whoever has left the channel has lost it."""
        for player, grant in list(self._grants.items()):
            if grant.holder.nick == person.nick:
                del self._grants[player]

    def observe(self) -> None:
        """Bring the record of the bot's voices into line with the channel's modes."""
        self._channel.voiced_by_bot.clear()
        if not (self._grants and self._channel.is_joined):
            return
        roster, channel = self._channel.roster, self._channel.name
        members = {person.presence: person for person in roster.people(channel)}
        for player, grant in list(self._grants.items()):
            person = _find(grant.holder, members)
            if person is None:
                del self._grants[player]
                continue
            grant.holder, is_voiced = person, roster.is_voiced(person.nick, channel)
            if is_voiced and grant.state == "asked":
                grant.state, grant.pending_until = "held", float("-inf")
            elif not is_voiced and grant.state == "held":
                grant.state = "overruled"
            elif grant.state == "asked" and grant.pending_until <= self._clock.now():
                del self._grants[player]
            if grant.state == "held":
                self._channel.voiced_by_bot.add(person.presence)

    def take_all_back(self) -> None:
        """Take every voice back at once, since the bot is about to leave the channel for good."""
        self.stop()
        self.observe()
        if self._may_voice():
            held = [grant.holder.nick for grant in self._grants.values() if grant.state == "held"]
            for line in self._modes("-", held):
                self._channel.client.command(line, urgent=True)
        self._note.keep({})

    def _review(self) -> None:
        self.wake()
        session, until = self._channel.client.session, self._clock.now() + _ANSWER_SECONDS
        if not (session and self._channel.is_joined and self._store.writable):
            return
        if any(map(session.outbox.has_yet_to_ask, self._lines)):
            for grant in self._grants.values():
                if grant.pending_until > self._clock.now():
                    grant.pending_until = until
            return
        self.observe()
        wanted = self._wanted()
        for player, grant in list(self._grants.items()):
            if player not in wanted and grant.state == "overruled":
                del self._grants[player]
        self._lines = []
        if self._may_voice():
            self._lines = self._modes("-", self._take_back(wanted, until))
            self._lines += self._modes("+", self._give(wanted, until))
        self._note.keep({player: grant.match for player, grant in self._grants.items()})
        # Noted first, or a crash in between would leave a voice that nobody takes back.
        for line in self._lines:
            self._store.after_commit(partial(self._channel.client.command, line))

    def _wanted(self) -> list[PlayerId]:
        match = self._matches.running.get(self._channel)
        return list(match.game.in_play(match.state)) if match and self._is_on() else []

    def _is_on(self) -> bool:
        setting, profile = self._channel.settings.voice_players, self._channel.client.profile
        return bool(profile and profile.voice_helps) if setting == "auto" else bool(setting)

    def _take_back(self, wanted: list[PlayerId], until: float) -> list[str]:
        due = [
            grant
            for player, grant in self._grants.items()
            if player not in wanted
            and grant.state == "held"
            and grant.pending_until <= self._clock.now()
        ][: self._batch()]
        for grant in due:
            grant.pending_until = until
        return [grant.holder.nick for grant in due]

    def _give(self, wanted: list[PlayerId], until: float) -> list[str]:
        match, channel, nicks = self._matches.running.get(self._channel), self._channel, []
        for player in wanted:
            assert match is not None
            last = match.names.sightings.get(player)
            person = last and channel.roster.find(last.nick)
            if player in self._grants or not person or not channel.has_member(person):
                continue
            has_voice = channel.roster.is_voiced(person.nick, channel.name)
            # Without userhost-in-names, an address is unknown until its owner speaks.
            if (
                not has_voice
                and self._is_free_to_speak(person)
                and person.address
                and match.recognise(channel, person).player == player
            ):
                self._grants[player] = _Grant(match.state.id, person, pending_until=until)
                nicks.append(person.nick)
            if len(nicks) == self._batch():
                break
        return nicks

    def _is_free_to_speak(self, person: Person) -> bool:
        """Whether one may be voiced. That overrides a mute, so "auto" needs proof of none."""
        channel = self._channel
        if channel.settings.voice_players != "auto":
            return True
        # With +z, operators such as the bot are shown the lines of the muted.
        is_open = {"m", "z"}.isdisjoint(channel.irc.channels.modes(channel.name))
        return is_open and channel.roster.was_heard(person.nick, channel.name)

    def _batch(self) -> int:
        """How many nicks to queue: what can leave at once, as nicks change in a wait."""
        burst = self._channel.client.pace.burst
        return self._channel.irc.isupport.modes_a_line * max(1, burst // 2)

    def _may_voice(self) -> bool:
        channel = self._channel
        return self._channel.is_joined and channel.roster.is_operator(
            channel.irc.nick, channel.name
        )

    def _modes(self, sign: str, nicks: list[str]) -> list[bytes]:
        size, lines = self._channel.irc.isupport.modes_a_line, []
        for batch in (nicks[at : at + size] for at in range(0, len(nicks), size)):
            with suppress(Unsendable):
                lines.append(encode("MODE", self._channel.name, sign + "v" * len(batch), *batch))
        return lines


def _find(holder: Person | Sighting, members: dict[object, Person]) -> Person | None:
    """The member who has a voice. After a crash or a lost link, only nick and address tell who."""
    if isinstance(holder, Person) and holder.presence in members:
        return members[holder.presence]
    for person in members.values():
        if person.nick == holder.nick and person.address in ("", holder.address):
            return person
    renamed = [each for each in members.values() if each.address and each.address == holder.address]
    return renamed[0] if len(renamed) == 1 else None
