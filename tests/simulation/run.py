"""One seed: play under faults, then calm, in which every match must end and a new one begin."""

import logging
from collections import Counter
from contextlib import ExitStack, contextmanager
from math import inf
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.simulation import insides
from tests.simulation.checkers import Checkers
from tests.simulation.faults import FAULTS, NEED_A_PROCESS
from tests.simulation.life import Life
from tests.simulation.setups import any_setup
from tests.simulation.timeline import require
from tests.simulation.town import Town
from tests.support.world import EPOCH

STORM_SECONDS = 90
_CALM_SECONDS = 3000
_LAYOUTS = ({"home": 1}, {"home": 1}, {"home": 2}, {"home": 1, "away": 1})
_NIGHT_LAYOUTS = (*[{"home": 1, "away": 1}] * 3, {"home": 2}, {"home": 2, "away": 1})
_MEMORY = Path("/dev/shm")


@contextmanager
def scratch_folder():
    with TemporaryDirectory(dir=_MEMORY if _MEMORY.is_dir() else None) as folder:
        yield Path(folder)


class Run(Town):
    def __init__(
        self,
        seed,
        folder,
        trace=None,
        checkers=Checkers,
        layout=None,
        haste=1,
        setup=any_setup,
        nights=None,
    ):
        """`trace` is given the time and some words for all that happens.

        Unless `nights` says otherwise, every fourth seed plays Quiz night in linked channels.
        """
        random = Random(seed)
        has_nights = layout is None and seed % 4 == 3 if nights is None else nights
        layout = layout or random.choice(_NIGHT_LAYOUTS if has_nights else _LAYOUTS)
        super().__init__(random, folder, layout, haste, setup)
        if has_nights:
            self.hold_quiz_nights(folder)
        self.trace = lambda *words: trace and trace(self.timeline.now, *words)
        self.may_abandon = random.random() < 0.15
        self.document["defaults"] |= {
            "resume_seconds": random.choice((15, 60)),
            "abandon_seconds": 70 if self.may_abandon else 900,
        }
        if random.random() < 0.3:
            self.document["defaults"]["voice_players"] = random.random() < 0.6
        for network in self.document["networks"].values():
            network["connections"] = random.randint(1, len(network["channels"]))
        # Not drawn, so that the other seeds stay as they are.
        if has_seasons := seed % 5 == 4:
            self.document["defaults"]["season"] = "week"
        # Channels that a reload has at some time taken away.
        self.unconfigured = set()
        self.config = insides.configure(self.document, folder)
        self.life = self.disk = None
        self.clock_error = _until_monday(seed) if has_seasons else 0
        self.splits, self.split_until = {}, {}
        self.injected = Counter()
        self.stormy = True
        # Some kinds of fault only, so that each meets each other often and undisturbed.
        self.faults = random.sample(FAULTS, random.randint(2, len(FAULTS) // 2))
        self.fault_seconds = random.choice((4, 8, 20))
        self._checkers = checkers

    def __enter__(self):
        database = self.config.database
        for file in database.parent.glob(f"{database.name}*"):
            file.unlink()
        database.write_bytes(insides.empty_log(database.parent))
        for server in self.servers.values():
            self.trace("server", server.name, server.setup)
        with ExitStack() as stack:
            self.checkers = self._checkers(self)
            stack.callback(self.checkers.close)
            stack.enter_context(_operator_log(self))
            stack.callback(self._bury)
            self._start()
            self.cleanup = stack.pop_all()
        self.timeline.later(5, self._strike)
        return self

    def __exit__(self, *_):
        self.cleanup.close()

    def play(self):
        with self:
            for _ in range(3):
                self.timeline.run(STORM_SECONDS / 3)
                if self._is_up():
                    self.checkers.inspect_states(self.life.insides)
                    self.checkers.inspect_replay(self.life.insides)
            self.inspect_queues()
            self._calm_down()
            self.checkers.results.require_all_heard()
            self._bury()
            self.checkers.inspect_log()
        return self

    def utc(self):
        return EPOCH + self.clock_error + self.timeline.now

    def outage(self):
        return self.random.uniform(0, self.random.choice((2, 10, 10, 30, 100)))

    def reconfigure(self):
        self.config = insides.configure(self.document, self.config.database.parent)
        if self._is_up() and not self.life.stopping:
            self.life.insides.reload(self.config)

    def inspect_queues(self):
        if self._is_up():
            self.checkers.inspect_queues(self.life.insides)

    def ended(self, life):
        self.trace("process", "ends", life.fuse or "")
        self.checkers.inspect_states(life.insides)
        # If the machine went down with it, the server is not told.
        is_silent = not life.stopping and self.random.random() < 0.15
        for wire in life.wires:
            wire.stall("up") if is_silent else wire.loseConnection()
        self._bury()
        self.timeline.later(self.outage(), self._start)

    def _start(self):
        self.trace("process", "starts")
        self.life = Life(self)
        self.life.insides.start()
        self.checkers.started(self.life.insides)

    def _bury(self):
        life, self.life = self.life, None
        if life:
            life.alive = False
            life.insides.close()

    def _is_up(self):
        return self.life is not None and self.life.alive

    def _strike(self):
        if not self.stormy:
            return
        self.timeline.later(self.random.expovariate(1 / self.fault_seconds), self._strike)
        fault = self.random.choice(self.faults)
        crowd = self.random.choice(list(self.crowds.values()))
        if self._is_up() or fault not in NEED_A_PROCESS:
            self.trace("fault", fault.__name__, crowd.server.name, crowd.channel)
            self.injected[fault.__name__] += 1
            fault(self, crowd)

    def _calm_down(self):
        self.stormy = False
        if self.life:
            self.life.fuse = None
        for crowd in self.crowds.values():
            crowd.awake = False
        chronicle = self.checkers.chronicle
        # To save time, most runs stop a match that has shown that it goes on by itself.
        patience = self.random.choice((3, 3, 3, inf))
        enough = {match.id: len(match.rounds) + patience for match in chronicle.running()}
        for _ in range(_CALM_SECONDS // 10):
            self.timeline.run(10)
            is_idle = self._is_up() and not (chronicle.running() or self.life.unanswered)
            if is_idle and self._answers_everywhere() and not self.checkers.losses.open:
                return
            for match in chronicle.running():
                if len(match.rounds) >= enough.get(match.id, patience):
                    self.crowds[match.place].stop_the_match()
        running = [match.id for match in chronicle.running()]
        require(
            False,
            "progress",
            f"with no more faults, {running or 'a channel or a command'} is stuck",
        )

    def _answers_everywhere(self):
        """Start and stop a match in each channel, and see whether its seal is heard."""
        crowds = [crowd for crowd in self.crowds.values() if not crowd.has_recovered]
        for crowd in crowds:
            crowd.try_a_match()
        return not crowds


def _until_monday(seed):
    """What puts the end of a week, in UTC, into the first minutes of play."""
    return (4 * 86_400 - EPOCH) % (7 * 86_400) - Random(seed).uniform(30, 240)


@contextmanager
def _operator_log(run):
    class Handler(logging.Handler):
        def emit(self, record):
            # Checked afterwards, since the bot would catch what is raised here.
            self.format(record)
            run.timeline.later(0, run.checkers.logged, record)

    root = logging.getLogger()
    handlers, level = root.handlers, root.level
    root.handlers = [Handler()]
    root.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        root.handlers = handlers
        root.setLevel(level)
