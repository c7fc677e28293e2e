"""Deals with what one person says to one channel's host, in public or in private."""

from functools import partial
from typing import Any

from quizlog.games.contract import Game, Query, Verb
from quizlog.games.inputs import Actor, Command, Rank, Typed
from quizlog.games.registry import GAMES
from quizlog.games.voice import Refusal, Voice
from quizlog.history.cast import Cast
from quizlog.host import capacity, commands
from quizlog.host.archive import ChannelArchive
from quizlog.host.attendance import Attendance
from quizlog.host.commands import Request
from quizlog.host.general.errand import UNWRITABLE, Errand, Reply, Response
from quizlog.host.general.table import GENERAL
from quizlog.host.running import Decision, RunningMatch
from quizlog.irc.happenings import Heard

_NOTHING_RUNNING = Refusal("No game is running in {channel}. {p}help lists them.")


class Desk:
    def __init__(self, attendance: Attendance) -> None:
        self.attendance = attendance
        self.room = attendance.room
        self.venue = self.room.venue

    def hear(self, heard: Heard) -> None:
        """Take a line that was said in the channel."""
        if not self.attendance.present:
            return
        current, text, prefix = self.room.current, heard.text, self.venue.channel.house.prefix
        # A match's players were told its prefix, whatever a reload has made of it since.
        told = current.state.house.prefix if current else prefix
        if (prefix in text or told in text) and (request := commands.in_public(text, prefix, told)):
            self.request(heard, request)
        elif current is None:
            self._answer(heard, text, said=False)
            self.stir()
        elif not current.note_miss(heard):
            self._answer(heard, text, said=False)

    def stir(self) -> None:
        """Someone has joined or spoken, which may start a game in an idle channel."""
        room, venue = self.room, self.venue
        if room.current or room.suspended or not (venue.stage.writable and venue.speaker.audible):
            return
        for game in GAMES.values():
            wants = game.starts_itself(venue.channel.games[game.name], room.lull(game))
            if wants and not room.current and venue.has_room_for(game):
                room.begin_unasked(game)

    def request(self, heard: Heard, request: Request) -> None:
        general = GENERAL.get(request.name)
        if not self.venue.stage.writable and (general is None or general.writes):
            self.refuse(heard, UNWRITABLE)
        elif general:
            errand = Errand(self.room, heard.person, heard.channel is None, request.arguments)
            errand.respond(general.run(errand))
        elif request.name == "say":
            self._answer(heard, request.arguments, said=True)
        else:
            self._explain(heard, self._command(heard, request))

    def refuse(self, heard: Heard, refusal: Refusal) -> None:
        self._respond(heard, refusal)

    def awaits(self, heard: Heard) -> bool:
        match = self.room.current
        return bool(match and match.state.awaits_privately(match.recognise(heard.person).player))

    def seats(self, heard: Heard) -> bool:
        match = self.room.current
        return bool(match and match.recognise(heard.person).player in match.state.seats.taken)

    def _answer(self, heard: Heard, text: str, said: bool) -> None:
        match = self._answerable() or (self.room.current if said else None)
        if match is None:
            self._explain(heard, _NOTHING_RUNNING if said else ())
            return
        how = text, heard.channel is None, said, heard.server_time, heard.message_id
        self._explain(
            heard, match.act(heard.person, lambda actor: Typed(actor, *how), ranked=False)
        )

    def _answerable(self) -> RunningMatch | None:
        for match in (self.room.current, self.room.ended):
            if match and match.state.answerable_round(match.now()):
                return match
        return None

    def _command(self, heard: Heard, request: Request) -> Decision:
        current = self.room.current
        # Games may share a command; the running one has the first claim.
        claims = sorted(request.games, key=lambda claim: not (current and claim[0] is current.game))
        if not claims:
            return self._stop(heard, request)
        game, verb = claims[0]
        if verb.kind == "query":
            self._respond(heard, Reply(partial(self._query, game, heard, request)))
            return ()
        if verb.kind != "move":
            return self._start(heard, request, game, verb)
        if current is None:
            return _NOTHING_RUNNING
        return _move(current, heard, request) if current.game is game else _running(current)

    def _stop(self, heard: Heard, request: Request) -> Decision:
        if self.room.current:
            return _move(self.room.current, heard, request)
        if self.room.suspended and self.venue.rank(heard.person) >= Rank.OPS:
            self.room.clear_suspended()
        return _NOTHING_RUNNING

    def _start(self, heard: Heard, request: Request, game: Game[Any, Any], verb: Verb) -> Decision:
        current, start_by = self.room.current, self.venue.channel.house.start_by
        if not self.venue.has_member(heard.person):
            return Refusal("Join {channel} first.")
        if current and (current.game is not game or verb.kind == "start"):
            return _running(current)
        if not self.venue.rank(heard.person).meets(start_by):
            if start_by == "ops":
                return Refusal("Only channel operators may start games in {channel}.")
            return Refusal("Only voiced users and operators may start games in {channel}.")
        if current:
            return _move(current, heard, request)
        if not self.venue.has_room_for(game):
            speaker = self.venue.speaker
            told = speaker.insist(speaker.voice(str).refusal(capacity.FULL), heard.person.nick)
            return () if told else capacity.FULL
        decision = self.room.begin(game, heard.person, partial(_command_of, heard, request))
        self.attendance.begun()
        return decision

    def _query(self, game: Game[Any, Any], heard: Heard, request: Request, voice: Voice) -> str:
        venue, current = self.venue, self.room.current
        if current and current.game is game:
            player, cast = current.recognise(heard.person).player, current.identities.cast
        else:
            player = venue.directory.find(heard.person.identity) or venue.directory.new_player()
            cast = Cast(venue.stage.reader)
        command = _command_of(heard, request, Actor(player))
        query = Query(command, self.room.latest(game), ChannelArchive(venue, game.name))
        return game.answer_query(query, venue.speaker.voice(cast.name))

    def _explain(self, heard: Heard, decision: Decision) -> None:
        if isinstance(decision, Refusal):
            self.refuse(heard, decision)

    def _respond(self, heard: Heard, response: Response) -> None:
        Errand(self.room, heard.person, heard.channel is None).respond(response)


def _command_of(heard: Heard, request: Request, actor: Actor) -> Command:
    return Command(actor, request.name, request.arguments, heard.channel is None)


def _move(match: RunningMatch, heard: Heard, request: Request) -> Decision:
    return match.act(heard.person, partial(_command_of, heard, request))


def _running(match: RunningMatch) -> Refusal:
    return Refusal(
        "Match {id} of {game} is running in {channel}. {p}help {topic} explains it.",
        id=match.state.id,
        game=match.game.title,
        topic=match.game.topic,
    )
