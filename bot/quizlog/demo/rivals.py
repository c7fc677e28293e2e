"""Simulated players. They play over IRC, but read the answers from the match's state."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from quizlog.clock import Alarm, Clock
from quizlog.demo import teams
from quizlog.demo.client import BOT, CHANNEL, Client
from quizlog.games.engine.game import Game
from quizlog.games.engine.match import SIGNUP, Match, Round
from quizlog.games.engine.scrambling import scramble
from quizlog.matches.runner import MatchRunner
from quizlog.questions.bank import Pool

_GLANCE_SECONDS = 0.05
_LONGEST_PUZZLE_ANSWER = 12
# With the starter, that leaves a seat or two at the smallest table.
_FEW_RIVALS = 3
_JOKER_CHANCE = 0.4
_SHRUGS = ("hmm", "no idea", "wait, I know this one", "it is on the tip of my tongue")


class Move(NamedTuple):
    """A message that a simulated player will send after a delay."""

    seconds: float
    player: Client
    text: str
    to: str = CHANNEL


class Rivals:
    """Watches the running match and schedules the simulated players' messages."""

    def __init__(
        self,
        running: Callable[[], MatchRunner | None],
        clock: Clock,
        host: Client,
        players: Sequence[Client],
        visitors: Sequence[Client],
        puzzles: Pool,
        tempo: float,
    ) -> None:
        """`tempo` scales every delay: 1 leaves a person time to win.

        `visitors` are on the other network, if there is one.
        """
        self._running = running
        self._clock = clock
        self._host = host
        self._players = players
        self._visitors = visitors
        self._tempo = tempo
        self._random = Random()
        easy = [
            question
            for question in puzzles
            if (question.level or 1) <= 2
            and len(question.answers[0]) <= _LONGEST_PUZZLE_ANSWER
            and question.answers[0].isalpha()
        ]
        self._puzzles = self._random.sample(easy, len(easy))
        self._seen: tuple[str, int] | None = None
        self._alarm = Alarm(clock, self._glance)

    def start(self, game: Game[Any, Any]) -> None:
        if _knows(game, "hint"):
            self._host.say(self._next_puzzle(), BOT)
        else:
            self._host.say(f"!{game.start_command}")
        self._glance()

    def stop(self) -> None:
        self._alarm.set(None)
        self._seen = None

    def _glance(self) -> None:
        self._alarm.set(self._clock.now() + _GLANCE_SECONDS)
        running = self._running()
        window = running and not running.state.interruption and running.state.window
        if not (running and window and window.until is not None):
            self._seen = None
        elif self._seen != (running.state.id, window.serial):
            self._seen = running.state.id, window.serial
            for move in self._plan(running):
                self._schedule(move, self._seen)

    def _schedule(self, move: Move, window: tuple[str, int]) -> None:
        def make() -> None:
            if self._seen == window:
                move.player.say(move.text, move.to)

        self._clock.later(move.seconds * self._tempo, make)

    def _plan(self, running: MatchRunner) -> Iterator[Move]:
        match, window = running.state, running.state.current_window.opened
        nicks = {player: seen.nick for player, seen in running.names.sightings.items()}
        if _knows(running.game, "team"):
            yield from self._in_teams(running)
        elif window.name == SIGNUP:
            crowd = self._players[:_FEW_RIVALS] if match.seats.taken else self._players
            yield from (Move(self._random.uniform(1, 5), each, "!play") for each in crowd)
        elif window.name == "idle":
            yield Move(4, self._host, self._next_puzzle(), BOT)
        elif window.players:
            called = {nicks[player] for player in window.players}
            for rival in (self._host, *self._players):
                if rival.nick in called:
                    yield from self._pick(running, rival)
        elif match.live_round:
            yield from self._race(running.game, match.live_round)

    def _in_teams(self, running: MatchRunner) -> Iterator[Move]:
        match, random = running.state, self._random
        # Those of a network that the match is not on would only be refused.
        players = self._players if not match.also_in else [*self._players, *self._visitors]
        for name, members in teams.of(players):
            if match.current_window.name == SIGNUP:
                yield from (Move(random.uniform(1, 6), each, f"!team {name}") for each in members)
            elif match.live_round:
                said = teams.answer(name, match.live_round, running.game.labels, random)
                yield Move(random.uniform(3, 12), random.choice(members), f"!say {said}", BOT)

    def _next_puzzle(self) -> str:
        self._puzzles.append(question := self._puzzles.pop(0))
        return f"!hint {CHANNEL} {question.answers[0]} : {question.text}"

    def _race(self, game: Game[Any, Any], live: Round) -> Iterator[Move]:
        solver, *others = self._random.sample(self._players[:_FEW_RIVALS], _FEW_RIVALS)
        for other in others:
            if wrong := self._guess(game, live):
                yield Move(self._random.uniform(4, 12), other, wrong.lower())
        yield Move(self._random.uniform(14, 24), solver, live.question.answers[0].lower())

    def _guess(self, game: Game[Any, Any], live: Round) -> str | None:
        # The answer's letters would give it away, except where they are shown anyway.
        if _knows(game, "hint"):
            return scramble(live.question, "en", self._random)
        return self._random.choice(_SHRUGS)

    def _pick(self, running: MatchRunner, rival: Client) -> Iterator[Move]:
        match, window = running.state, running.state.current_window.opened
        live, think = match.current_round, self._random.uniform(2, 6)
        if self._wants_joker(running.game, match):
            yield Move(think, rival, "!jolly")
            return
        places = self._random.sample(range(len(live.question.choices)), len(live.question.choices))
        knows = self._random.random() < 1 - 0.12 * (live.question.level or 3)
        places.sort(key=lambda place: knows and place != live.right_choice)
        # After a joker the window may want a second pick, or refuse the first.
        for turn, place in enumerate(places[: 2 if window.name == "joker" else 1]):
            label = running.game.labels[place].lower()
            yield Move(think + 3 * turn, rival, f"!say {label}", BOT if window.private else CHANNEL)

    def _wants_joker(self, game: Game[Any, Any], match: Match[Any, Any]) -> bool:
        may = _knows(game, "jolly") and match.current_window.name == "contestant"
        return bool(may and match.play.jokers and self._random.random() < _JOKER_CHANCE)


def _knows(game: Game[Any, Any], name: str) -> bool:
    return any(name in command.names for command in game.commands)
