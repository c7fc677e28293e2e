"""`python -m tests.simulation.soak`: one process plays for days while people come and go."""

import gc
import sys
from contextlib import closing
from sqlite3 import connect

import click

from tests.simulation import faults
from tests.simulation.run import Run, scratch_folder
from tests.simulation.setups import friendly

DAY_SECONDS = 86_400
# Caches fill up during the first part of a soak. A leak of one object a visitor is above this.
_MOST_BLOCKS_A_VISITOR = 0.5
_VISIT_SECONDS = 30


class _Unchecked:
    """The checkers remember the whole log, and would be what is measured."""

    def __init__(self, run):
        pass

    def _ignore(self, *_):
        pass

    close = written = committed = started = _ignore

    def logged(self, record):
        assert not record.exc_info, record.exc_text


class Soak(Run):
    def __init__(self, folder, visit_seconds=_VISIT_SECONDS):
        super().__init__(
            0, folder, checkers=_Unchecked, layout={"home": 1}, haste=3, setup=friendly
        )
        self.faults = (faults.nick_change, faults.nick_theft, faults.login, faults.kick)
        self.fault_seconds = 120
        self.visitors = 0
        self._visit_seconds = visit_seconds
        self.timeline.later(0, self._visit)

    def blocks_after(self, seconds):
        """Play on, and count the blocks that Python has allocated."""
        self.timeline.run(seconds)
        gc.collect()
        return sys.getallocatedblocks()

    def _visit(self):
        self.timeline.later(self._visit_seconds, self._visit)
        (crowd,) = self.crowds.values()
        leaver = next(each for each in crowd.people if not each.channels[crowd.channel])
        crowd.server.quit(self.people.pop(leaver.address), "Bye")
        crowd.server.arrive(visitor := self.new_person({crowd.channel: ""}))
        crowd.say(visitor, "!help")
        self.visitors += 1


@click.command()
@click.option("--days", default=7, type=click.IntRange(3))
def soak(days):
    """Exits with 1 if memory still grows in the second half."""
    measured = []
    with scratch_folder() as folder, Soak(folder) as run:
        for day in range(1, days + 1):
            measured.append((run.blocks_after(DAY_SECONDS), run.visitors))
            with closing(connect(run.config.database)) as log:
                (events,) = log.execute("SELECT max(seq) FROM events").fetchone()
            blocks, visitors = measured[-1]
            print(f"day {day}: {visitors} visitors, {events} events, {blocks} blocks", flush=True)
    (blocks_then, visitors_then), (blocks, visitors) = measured[days // 2], measured[-1]
    growth = (blocks - blocks_then) / (visitors - visitors_then)
    print(f"{growth:.2f} blocks a visitor since day {days // 2 + 1}")
    sys.exit(growth > _MOST_BLOCKS_A_VISITOR)


if __name__ == "__main__":
    soak()
