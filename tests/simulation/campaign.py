"""Many seeds, in batches that one process or several can play."""

import gc
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field

from tests.simulation.run import Run, scratch_folder
from tests.simulation.timeline import Violation

_BATCH = 250
# About what one seed allocates.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


@dataclass
class Tally:
    """What some seeds came to."""

    seeds: int = 0
    failed: int = 0
    cpu_seconds: float = 0
    faults: Counter = field(default_factory=Counter)
    events: Counter = field(default_factory=Counter)

    def __add__(self, other):
        return Tally(*(value + getattr(other, name) for name, value in vars(self).items()))


def in_batches(seeds, jobs):
    """Yields the tally of each batch."""
    size = max(1, min(_BATCH, len(seeds) // jobs))
    batches = [seeds[start : start + size] for start in range(0, len(seeds), size)]
    if jobs == 1:
        yield from map(play, batches)
        return
    with ProcessPoolExecutor(jobs, initializer=collect_garbage_seldom) as pool:
        yield from pool.map(play, batches)


def collect_garbage_seldom():
    """By default Python searches the same modules and live runs over and over."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def play(seeds, trace=None):
    tally, began = Tally(len(seeds)), time.process_time()
    with scratch_folder() as folder:
        for seed in seeds:
            try:
                run = Run(seed, folder, trace).play()
                tally.faults += run.injected
                tally.events += run.checkers.chronicle.types
            except Exception as error:
                tally.failed += 1
                cause = error if isinstance(error, Violation) else traceback.format_exc()
                print(f"{cause}\n    to repeat it: make simulate SEED={seed}", flush=True)
    tally.cpu_seconds = time.process_time() - began
    return tally
