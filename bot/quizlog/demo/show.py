"""Starts the demo's server, bot and players, and stops them at the end."""

import asyncio
from contextlib import AsyncExitStack
from importlib import import_module
from pathlib import Path
from typing import Any

from twisted.internet import asyncioreactor
from twisted.internet.defer import Deferred
from twisted.internet.error import CannotListenError

from quizlog.demo import seat
from quizlog.demo.client import BOT, CHANNEL, Client
from quizlog.demo.rivals import Rivals
from quizlog.demo.server import PracticeNetwork
from quizlog.games.engine.events import Place
from quizlog.games.engine.game import Game
from quizlog.games.engine.match import SIGNUP
from quizlog.games.registry import GAMES, SETTINGS
from quizlog.matches.runner import MatchRunner
from quizlog.questions.filters import QuestionFilter
from quizlog.runtime.preflight import prepare
from quizlog.runtime.service import Service, clock_of, use_monotonic_time
from quizlog_config.loader import from_document
from quizlog_config.settings import Config
from quizlog_config.values import Source

_NETWORK = "practice"
_OTHER_NETWORK = "overseas"
_HOST = "parrot"
_RIVALS = ("owl", "fox", "hare", "lynx", "mole", "newt", "wren", "yak")
_VISITORS = ("squid", "orca", "tern", "crab")
_UNATTENDED_TEMPO = 0.03
_UNATTENDED_SECONDS = 120.0


class DemoError(Exception):
    """The demo cannot start or finish; the message says why."""


def run_show(game: Game[Any, Any], database: Path, port: int, seated: bool) -> str | None:
    """Returns the id of the last match that was played."""
    # The terminal's line editor runs on asyncio, so Twisted shares its loop.
    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    asyncioreactor.install(loop)
    reactor: Any = import_module("twisted.internet.reactor")
    use_monotonic_time(reactor)
    show = _Show(reactor, seated)
    results: list[Any] = []

    def begin() -> None:
        played = Deferred.fromCoroutine(show.play(game, database, port)).addBoth(results.append)
        played.addBoth(lambda _: show.ending or reactor.stop())
        reactor.addSystemEventTrigger("before", "shutdown", show.end, played)

    reactor.callWhenRunning(begin)
    reactor.run()
    if results[0] is not None:
        results[0].raiseException()
    return show.match_id


class _Show:
    def __init__(self, reactor: Any, seated: bool) -> None:
        self._reactor = reactor
        self._clock = clock_of(reactor)
        self._seated = seated
        self.ending = False
        self.match_id: str | None = None

    def end(self, played: "Deferred[Any]") -> "Deferred[Any]":
        self.ending = True
        return played

    async def play(self, game: Game[Any, Any], database: Path, port: int) -> None:
        port = self._listen(port)
        # A game that can be linked is shown on two networks.
        other_port = self._listen(0) if game.is_linkable else None
        config = _config(database, port, self._seated, other_port)
        library = prepare(config).library
        async with AsyncExitStack() as stack:
            service = Service(self._reactor, config, library)
            stack.push_async_callback(service.stop)
            self._matches = service.bot.matches
            self._channel = service.bot.channels[Place(_NETWORK, CHANNEL)]
            host, *players = [Client(nick) for nick in (_HOST, *_RIVALS)]
            you = Client(seat.NICK, seat.show)
            for client in (host, *players, you):
                await client.join(self._reactor, port)
            visitors = [Client(nick) for nick in _VISITORS] if other_port else []
            for client in visitors:
                await client.join(self._reactor, other_port or 0)
            service.bot.start()
            self._welcome(port, other_port)
            channels = service.bot.channels.values()
            while not (all(each.is_joined for each in channels) or self.ending):
                await self._clock.sleep(0.05)
            puzzles = library.bank((Source("starter:en"),)).pool(QuestionFilter(scramble=True))
            tempo = 1 if self._seated else _UNATTENDED_TEMPO
            rivals = Rivals(self._running, self._clock, host, players, visitors, puzzles, tempo)
            rivals.start(game)
            stack.callback(rivals.stop)
            await (self._attend(you) if self._seated else self._watch())
            self._leave(you)
            await self._clock.sleep(0.2)

    def _listen(self, port: int) -> int:
        network = PracticeNetwork([seat.NICK])
        try:
            return int(self._reactor.listenTCP(port, network, interface="127.0.0.1").getHost().port)
        except CannotListenError as error:
            raise DemoError(f"cannot listen on port {port}: {error.socketError}") from error

    def _welcome(self, port: int, other_port: int | None) -> None:
        seat.tip(f"Practice network: irc://127.0.0.1:{port}/{CHANNEL} (any IRC client can join).")
        if other_port:
            seat.tip(f"Linked with it, in German: irc://127.0.0.1:{other_port}/{CHANNEL}.")
        if self._seated:
            seat.tip(f"You are {seat.NICK}. The animals are simulated, and {_HOST} starts a game.")
            seat.tip(f"For another game, type !stop and then {_starts()}. /quit leaves.")

    async def _attend(self, you: Client) -> None:
        typing = asyncio.ensure_future(seat.take_input(you))
        # A newcomer who is still reading would miss the first sign-up, and only get to watch.
        await self._clock.sleep(0.5)
        if (runner := self._running()) and runner.state.current_window.name == SIGNUP:
            seat.sign_up(you)
        told = None
        while not (typing.done() or self.ending):
            await self._clock.sleep(0.2)
            if self._matches.ended(self._channel) is not told and not self._running():
                told = self._matches.ended(self._channel)
                # After the match's last lines.
                self._clock.later(1, self._suggest_next)
        typing.cancel()
        await Deferred.fromFuture(typing)

    async def _watch(self) -> None:
        give_up_at = self._clock.now() + _UNATTENDED_SECONDS
        while not (self._matches.ended(self._channel) or self.ending):
            if self._clock.now() > give_up_at:
                raise DemoError("the match did not come to an end")
            await self._clock.sleep(0.05)

    def _leave(self, you: Client) -> None:
        if last := self._running() or self._matches.ended(self._channel):
            self.match_id = last.state.id
        if self._running():
            # So that the replay shows the open round too, and the next demo starts afresh.
            you.say("!stop")

    def _suggest_next(self) -> None:
        if not self._running():
            seat.tip(f"Next: {_starts()}. /quit leaves.")

    def _running(self) -> MatchRunner | None:
        return self._matches.running.get(self._channel)


def _starts() -> str:
    *others, last = (f"!{game.start_command}" for game in GAMES.values())
    return f"{', '.join(others)} or {last}"


def _config(database: Path, port: int, seated: bool, other_port: int | None = None) -> Config:
    network = {
        "host": "127.0.0.1",
        "port": port,
        "tls": False,
        "nick": BOT,
        "channels": [CHANNEL],
        "flood": {"burst": 10, "per_second": 50},
    }
    waits = {"signup_seconds": 12} if seated else {"signup_seconds": 1, "pause_seconds": 0.1}
    defaults = {
        # One bonus puzzle would win so short a match, perhaps before the newcomer has typed.
        "hint": {"winning_score": 5 if seated else 3, "bonus_chance": 0},
        "one_vs_100": waits,
        "challenger": waits,
        "quiz_night": waits,
        # The clues keep pace with the rivals.
        "trivia": {} if seated else {"round_seconds": 60 * _UNATTENDED_TEMPO, "pause_seconds": 0.1},
    }
    networks: dict[str, object] = {_NETWORK: network}
    document = {"database": str(database), "networks": networks, "defaults": defaults}
    if other_port:
        networks[_OTHER_NETWORK] = network | {"port": other_port, "defaults": {"language": "de"}}
        document["links"] = {"demo": {"channels": [f"{name}/{CHANNEL}" for name in networks]}}
    return from_document(document, Path.cwd(), SETTINGS)
