"""The state that every match has.

Times are seconds on the match's own clock, which starts at 0 and never jumps.
"""

from collections.abc import Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from quizlog.games.engine.events import (
    Cause,
    Event,
    MatchEnded,
    Place,
    PlayerId,
    WindowExtended,
    WindowOpened,
)
from quizlog.games.engine.scorecard import Scorecard
from quizlog.questions.model import Question
from quizlog_config.channel_settings import ChannelSettings

LATE_SECONDS = 3.0
# The windows that games share.
PAUSE = "pause"
SIGNUP = "signup"

S = TypeVar("S")
P = TypeVar("P")


class Round(Struct, frozen=True, gc=False):
    """One question, from its posing to its reveal."""

    number: int
    question: Question
    host: PlayerId | None
    asked_at: float | None = None
    closed_at: float | None = None
    # Voided, or cut short by the end of its match.
    called_off: bool = False
    attempts: Mapping[PlayerId, int] = {}
    # The choices that count, as places in `question.choices`.
    picks: Mapping[PlayerId, tuple[int, ...]] = {}
    points: Mapping[PlayerId, int] = {}
    # Who submitted the question to the bank.
    author: PlayerId | None = None

    @property
    def right_choice(self) -> int:
        return self.question.choices.index(self.question.answers[0])


class Window(Struct, frozen=True, gc=False):
    """The timed wait that a match is in, such as a sign-up, a question's time or a pause."""

    serial: int
    opened: WindowOpened
    written: bool = False
    # When the countdown started.
    since: float | None = None
    cues_reached: int = 0
    # The latest extension, and the match's `progress` when that began.
    extension: WindowExtended | None = None
    progress_before: int = 0
    # The linked channels that were cut off when it opened.
    unasked: frozenset[Place] = frozenset()

    @property
    def name(self) -> str:
        return self.opened.name

    @property
    def until(self) -> float | None:
        return None if self.since is None else self.since + (self.extension or self.opened).seconds

    @property
    def cue_at(self) -> float | None:
        if self.since is None or self.cues_reached == len(self.opened.cues):
            return None
        return self.since + self.opened.cues[self.cues_reached]


class Team(Struct, frozen=True, gc=False):
    """Players who give one answer between them."""

    number: int
    # Its founder's channel.
    place: Place
    members: tuple[PlayerId, ...]
    alone: bool
    # None for a player alone, and once it is erased.
    name: str | None


class Seats(Struct, frozen=True, gc=False):
    """Who has signed up for a match, and who has left."""

    taken: tuple[PlayerId, ...] = ()
    closed: bool = False
    # Those who left after sign-up.
    left: frozenset[PlayerId] = frozenset()
    # The disqualified, who count as having left until the ruling is undone.
    barred: frozenset[PlayerId] = frozenset()
    # Those whose sign-up the channel has yet to be told of.
    uncalled: tuple[PlayerId, ...] = ()
    # When the sign-ups in `uncalled` are next confirmed, or the earliest time for that.
    call_at: float = 0.0
    # Whether anyone has freed a seat, and how often sign-up has had a new clock.
    any_freed: bool = False
    restarts: int = 0
    # How many questions in a row each player has let pass without a try.
    silent: Mapping[PlayerId, int] = {}
    # The channels of those who do not play in the match's home.
    places: Mapping[PlayerId, Place] = {}
    teams: tuple[Team, ...] = ()
    # A team that all have left during sign-up is gone, and its number is not given again.
    teams_founded: int = 0

    def team_of(self, player: PlayerId) -> Team | None:
        return next((team for team in self.teams if player in team.members), None)

    def with_teammates(self, players: Iterable[PlayerId]) -> set[PlayerId]:
        found = set(players)
        return found.union(*(t.members for t in self.teams if not found.isdisjoint(t.members)))

    def staying(self, players: tuple[PlayerId, ...] | None = None) -> tuple[PlayerId, ...]:
        """Those of the players, by default of all, who have not left and are not barred."""
        among = self.taken if players is None else players
        return tuple(each for each in among if each not in self.left and each not in self.barred)


class Interruption(Struct, frozen=True, gc=False):
    """Why play is paused, and since when."""

    cause: Cause
    since: float


class Silence(Struct, frozen=True, gc=False):
    """A player has let their time to pick run out."""

    player: PlayerId
    round: int
    until: float


class Match(Struct, Generic[S, P], frozen=True, gc=False):
    """A match's state, built from its events. `settings` and `play` are the game's own."""

    id: str
    game: str
    channel: str
    starter: PlayerId | None
    channel_settings: ChannelSettings
    settings: S
    play: P
    also_in: tuple[Place, ...] = ()
    network: str = ""
    # Those of its channels that play goes on without: until they are back, and for good.
    cut_off: frozenset[Place] = frozenset()
    withdrawn: frozenset[Place] = frozenset()
    clock: float = 0.0
    seats: Seats = Seats()
    round: Round | None = None
    previous_round: Round | None = None
    # The keys of the questions drawn so far.
    drawn: frozenset[int] = frozenset()
    card: Scorecard = Scorecard()
    window: Window | None = None
    interruption: Interruption | None = None
    # When someone last paused it, if that pause still lasts.
    paused_at: float | None = None
    ending: MatchEnded | None = None
    # The silences that no netsplit has explained, and the players who have had one excused.
    silences: tuple[Silence, ...] = ()
    excused: frozenset[PlayerId] = frozenset()

    @property
    def home(self) -> Place:
        return Place(self.network, self.channel)

    @property
    def places(self) -> tuple[Place, ...]:
        return self.home, *self.also_in

    @property
    def is_halted(self) -> bool:
        """Whether an outage or someone's pause has stopped the clock."""
        return self.interruption is not None or self.paused_at is not None

    def place_of(self, player: PlayerId) -> Place:
        return self.seats.places.get(player) or self.home

    def reachable(self) -> tuple[PlayerId, ...]:
        """The seated who can be asked a question now."""
        return tuple(p for p in self.seats.staying() if self.place_of(p) not in self.cut_off)

    @property
    def live_round(self) -> Round | None:
        return self.round if self.round and self.round.closed_at is None else None

    @property
    def current_round(self) -> Round:
        assert self.round is not None
        return self.round

    @property
    def current_window(self) -> Window:
        assert self.window is not None
        return self.window

    @property
    def progress(self) -> int:
        """How many picks the live round has, or during sign-up how many seats are taken."""
        live = self.live_round
        return sum(map(len, live.picks.values())) if live else len(self.seats.taken)

    @property
    def has_heard_the_called(self) -> bool:
        """Whether all have answered who were called to send their private answer again."""
        window = self.window
        if not (window and window.extension and window.opened.private):
            return False
        return set(self.unheard()).isdisjoint(window.extension.called)

    @property
    def window_ends_at(self) -> float | None:
        if self.window is None:
            return None
        return self.clock if self.has_heard_the_called else self.window.until

    def answerable_round(self, now: float) -> Round | None:
        """The round that a line typed now is aimed at: the last one asked, unless long over."""
        last = self.round
        if last is None or last.asked_at is None:
            # An outage can lose the note that a question went out, and answers to it are secret.
            was_cut_short = self.interruption or (self.window and self.window.opened.again)
            last = None if self.live_round and was_cut_short else self.previous_round
            if last is None or last.asked_at is None:
                return None
        return last if last.closed_at is None or now - last.closed_at <= LATE_SECONDS else None

    def unheard(self) -> tuple[PlayerId, ...]:
        """Those whose pick the open window is still waiting for."""
        if not (self.window and self.live_round):
            return ()
        staying = self.seats.staying(self.window.opened.players)
        heard = self.seats.with_teammates(self.live_round.picks)
        return tuple(player for player in staying if player not in heard)

    def awaits_privately(self, player: PlayerId) -> bool:
        return bool(self.window and self.window.opened.private and player in self.unheard())


class Step(NamedTuple, Generic[S, P]):
    """An event, and the match just after it."""

    event: Event
    match: Match[S, P]
