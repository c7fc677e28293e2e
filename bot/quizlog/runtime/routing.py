"""Takes each line that people send to where it belongs: the dispatcher, or a match."""

from collections.abc import Mapping

from msgspec.structs import replace

from quizlog.channels.channel import Channel
from quizlog.commands import registry
from quizlog.commands.builtin.play import SAY
from quizlog.commands.declaration import Member
from quizlog.commands.dispatcher import Dispatcher
from quizlog.commands.registry import TypedCommand
from quizlog.games.engine.events import PlayerId
from quizlog.games.engine.inputs import Rank
from quizlog.games.engine.shared_rules import NO_OPEN_QUESTION
from quizlog.games.engine.translator import Refusal
from quizlog.irc.events import Heard
from quizlog.matches.registry import MatchRegistry
from quizlog.matches.start_queue import StartQueue
from quizlog.runtime import addressing
from quizlog.text import without_invisible

_MOST_LISTED = 5
_BANNED = Refusal("You are banned from my games in {channel}.")
_UNKNOWN = Refusal("I do not know that command. Try {p}help.")


class Router:
    """Tells commands from guesses, and finds the channel that a private message is for."""

    def __init__(self, dispatcher: Dispatcher, matches: MatchRegistry, starts: StartQueue) -> None:
        self._dispatcher = dispatcher
        self._matches = matches
        self._starts = starts

    def in_channel(self, channel: Channel, heard: Heard) -> None:
        settings = channel.settings
        if not channel.is_joined:
            return
        if (settings.ignore or channel.bans.are_any) and channel.ignores(heard.person):
            if registry.in_public(heard.text, settings.aliases, settings.prefix):
                _explain_ban(Member(channel, heard))
            return
        if not heard.text.isascii():
            heard = _visible(heard)
        runner, text, prefix = self._matches.running.get(channel), heard.text, settings.prefix
        # A match's players were told its prefix, whatever a reload has made of it since.
        told = runner.state.channel_settings.prefix if runner else prefix
        if (prefix in text or told in text) and (
            command := registry.in_public(text, settings.aliases, prefix, told)
        ):
            self._dispatcher.from_irc(Member(channel, heard), command)
        elif (":" in text or "," in text or text[:1] == "@") and (
            said := addressing.said_to_the_bot(channel, text)
        ):
            self._addressed(Member(channel, heard), said)
        elif not (runner and runner.note_miss(channel, heard)):
            answerable = self._matches.answerable(channel)
            decision = answerable and answerable.answer(channel, heard, text, said=False)
            if isinstance(decision, Refusal):
                self._dispatcher.respond(Member(channel, heard), decision)
            if runner is None:
                self._starts.autostart(channel, heard.person)

    def in_private(self, hearings: Mapping[Channel, Heard], outside: Member) -> None:
        """Route a private line. `hearings` has it as each channel's connection would hear it."""
        everywhere = [Member(channel, _visible(heard)) for channel, heard in hearings.items()]
        outside = Member(outside.channel, _visible(outside.heard))
        joined = [each for each in everywhere if each.channel.is_joined]
        ignoring = [each for each in joined if each.channel.ignores(each.heard.person)]
        joined = [each for each in joined if each not in ignoring]
        shared = [each for each in joined if each.channel.has_member(each.heard.person)]
        shut_out = [each for each in ignoring if each.channel.has_member(each.heard.person)]
        if shut_out and not shared:
            _explain_ban(shut_out[0])
            return
        # Whose language to answer in, where no channel is meant. An invited one may be secret.
        listed = (each for each in everywhere if not each.channel.config.is_invited)
        nearest = shared[0] if shared else next(listed, outside)
        command, refusal = registry.in_private(nearest.heard.text), None
        if command is None and (aliased := _by_alias(shared)):
            command, shared = aliased
            joined, nearest = shared, shared[0]
        if command is None and any(map(self._takes_as_answer, joined)):
            command = TypedCommand(SAY, nearest.heard.text.strip())
        if command is None:
            refusal = _UNKNOWN
        elif command.arguments.startswith(("#", "&")) and not command.declaration.takes_channel:
            refusal = self._to_named_channel(command, joined)
        elif command.declaration.anywhere:
            self._dispatcher.from_irc(nearest, command)
        elif len(meant := self._meant(command, joined, shared)) == 1:
            self._dispatcher.from_irc(meant[0], command)
        elif meant:
            refusal = _which_of(meant, command)
        elif nearest is outside:
            refusal = Refusal("Join one of my channels first.")
        else:
            refusal = Refusal("Join {channel} first.")
        self._dispatcher.respond(nearest, refusal)

    def _addressed(self, member: Member, text: str) -> None:
        channel, heard = member
        if command := addressing.meaning(channel, heard, text, self._matches.answerable(channel)):
            self._dispatcher.from_irc(member, command)
        elif channel in self._matches.running:
            self._dispatcher.respond(member, NO_OPEN_QUESTION)
        else:
            self._dispatcher.respond(member, _UNKNOWN, openly=True)

    def _to_named_channel(self, command: TypedCommand, joined: list[Member]) -> Refusal | None:
        spelling, _, arguments = command.arguments.partition(" ")
        for member in joined:
            channel, person = member.channel, member.heard.person
            if channel.irc.channels.named(spelling) != channel.name:
                continue
            if (
                channel.has_member(person)
                or channel.rank(person) >= Rank.OPS
                or self._awaits(member)
            ):
                self._dispatcher.from_irc(member, command._replace(arguments=arguments))
            else:
                self._dispatcher.respond(member, Refusal("Join {channel} first."))
            return None
        return Refusal("I am not in {named}.", named=spelling[:64])

    def _meant(
        self, command: TypedCommand, joined: list[Member], shared: list[Member]
    ) -> list[Member]:
        """The channels that a private command without one could be for."""
        if command.declaration is SAY:
            for concerns in (self._awaits, self._is_seated):
                if found := self._one_a_match(list(filter(concerns, joined))):
                    return found
        # A stop or a puzzle in the wrong channel cannot be taken back, so those are never guessed.
        if command.declaration.is_move:
            playing = [each for each in shared if each.channel in self._matches.running]
            return self._one_a_match(playing) or shared[:1]
        return shared

    def _one_a_match(self, members: list[Member]) -> list[Member]:
        """One channel for each match: of linked ones, one that the person is in, the home first."""

        def merit(member: Member) -> tuple[bool, bool]:
            channel, heard = member
            is_home = channel is self._matches.running[channel].audience.home
            return channel.has_member(heard.person), is_home

        members = sorted(members, key=merit)
        return list({self._matches.running[each.channel]: each for each in members}.values())

    def _takes_as_answer(self, member: Member) -> bool:
        """Whether a private line with no command is meant for this channel's match."""
        runner = self._matches.running.get(member.channel)
        # In a team, someone else may have been quicker.
        is_answer = len(member.heard.text.strip()) == 1 or bool(runner and runner.state.seats.teams)
        return self._awaits(member) or (is_answer and self._is_seated(member))

    def _awaits(self, member: Member) -> bool:
        runner = self._matches.running.get(member.channel)
        return bool(runner and runner.state.awaits_privately(self._player(member)))

    def _is_seated(self, member: Member) -> bool:
        runner = self._matches.running.get(member.channel)
        return bool(runner and self._player(member) in runner.state.seats.taken)

    def _player(self, member: Member) -> PlayerId:
        channel, heard = member
        return self._matches.running[channel].recognise(channel, heard.person).player


def _explain_ban(member: Member) -> None:
    if member.channel.has_banned(member.heard.person):
        member.channel.output.tell_ignored(_BANNED, member.heard.person)


def _visible(heard: Heard) -> Heard:
    return replace(heard, text=without_invisible(heard.text))


def _by_alias(shared: list[Member]) -> tuple[TypedCommand, list[Member]] | None:
    """The command, and the channels in which it means that. One's alias never acts in another."""
    meanings: dict[tuple[str, str], tuple[TypedCommand, list[Member]]] = {}
    for member in shared:
        settings = member.channel.settings
        if command := registry.in_public(member.heard.text, settings.aliases, settings.prefix):
            key = command.declaration.name, command.arguments
            meanings.setdefault(key, (command, []))[1].append(member)
    return next(iter(meanings.values())) if len(meanings) == 1 else None


def _which_of(meant: list[Member], command: TypedCommand) -> Refusal:
    names = [each.channel.name for each in meant]
    listed = names if len(names) <= _MOST_LISTED else [*names[:_MOST_LISTED], "…"]
    return Refusal(
        "Which channel? Name one of {channels}, as in: {p}{command} {example} ...",
        channels=", ".join(listed),
        command=command.declaration.name,
        example=names[0],
    )
