"""Many channels on real stock servers: how long people wait, beside a plain queue."""

import os
import resource
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from importlib import import_module
from math import isinf
from pathlib import Path
from tempfile import mkdtemp

from tools.benchmark.lively import figures, trial
from tools.benchmark.lively.figures import Figures
from tools.benchmark.lively.scenarios import SCENARIOS, Scenario
from tools.benchmark.lively.table import PLAYERS

# Names from `SCENARIOS`, with commas or spaces between them.
CHOSEN = os.environ.get("LIVELY_SCENARIOS", "").replace(",", " ").split() or list(SCENARIOS)
SECONDS = float(os.environ.get("LIVELY_SECONDS") or 240)
# A folder in which to keep each trial's lines, output and log.
KEEP = os.environ.get("LIVELY_KEEP")

# With more channels a trial loads a core, and would slow the others.
_LIGHT_CHANNELS = 100
_SPARE_FILES = 1_000


def report(folder: Path, runs: int) -> Iterator[str]:
    """Each scenario is played once, since one play holds hundreds of waits."""
    if unknown := set(CHOSEN) - set(SCENARIOS):
        raise SystemExit(
            f"there is no scenario {unknown.pop()}; choose from {', '.join(SCENARIOS)}"
        )
    if advice := _missing_server():
        yield f"Left out: {advice}"
        return
    _allow_files(max(SCENARIOS[name].channels for name in CHOSEN) * PLAYERS + _SPARE_FILES)
    yield f"{SECONDS:g} s of play. Each player has a connection of their own, on stock limits."
    if KEEP:
        Path(KEEP).mkdir(parents=True, exist_ok=True)
        folder = Path(mkdtemp(dir=KEEP, prefix="")).resolve()
        yield f"The trials are kept in {folder}"
    light = [name for name in SCENARIOS if SCENARIOS[name].channels <= _LIGHT_CHANNELS]
    for group in (light, *([name] for name in SCENARIOS if name not in light)):
        if names := [name for name in group if name in CHOSEN]:
            yield from _side_by_side(names, folder)


def _missing_server() -> str | None:
    daemons = import_module("tests.servers.daemons")
    try:
        for name in sorted({SCENARIOS[each].server.name.lower() for each in CHOSEN}):
            daemons.installed(name, packages="ngircd inspircd")
    except import_module("pytest").skip.Exception as skipped:
        return str(skipped)
    return None


def _allow_files(count: int) -> None:
    """The usual limit of 1,024 is too low for 1,500 players. The servers inherit this one."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= hard < count:
        raise SystemExit(f"the players need {count} open files, but `ulimit -Hn` is {hard}")
    if 0 <= soft < count:
        resource.setrlimit(resource.RLIMIT_NOFILE, (count, hard))


def _side_by_side(names: Sequence[str], folder: Path) -> Iterator[str]:
    with ProcessPoolExecutor(2 * len(names)) as pool:

        def begin(name: str, fifo: bool) -> Future[Figures]:
            own = folder / (f"{name}-fifo" if fifo else name)
            return pool.submit(trial.run, SCENARIOS[name], fifo, SECONDS, own)

        begun = [(name, begin(name, fifo=False), begin(name, fifo=True)) for name in names]
        for name, quizlog, fifo in begun:
            yield ""
            yield f"{name}: {SCENARIOS[name].title}"
            for label, outcome in (("Quizlog", quizlog), ("FIFO", fifo)):
                for number, line in enumerate(_describe(SCENARIOS[name], outcome)):
                    yield f"  {'' if number else label:9}{line}"
            if not quizlog.exception():
                yield f"  {'Limit':9}{_limit(SCENARIOS[name], quizlog.result())}"


def _describe(scenario: Scenario, outcome: Future[Figures]) -> Iterator[str]:
    try:
        found = outcome.result()
    except OSError as error:
        yield f"Failed: {error}"
        return
    during = f", during {found.worst_during}" if found.worst_during else ""
    yield (
        f"{found.verdicts:,} verdicts: median {_wait(found.verdict_median)},"
        f" p95 {_wait(found.verdict_p95)}, worst {_wait(found.verdict_worst)}{during}"
        if found.verdicts
        else "No question was answered"
    )
    yield (
        f"Commands answered within {figures.REPLY_SECONDS} s: {found.answered:,} of"
        f" {found.commands:,} ({found.answered / max(1, found.commands):.1%})."
        f" Channels whose start was refused or queued: {found.turned_away}"
    )
    yield (
        f"{found.questions_a_minute:,.1f} questions a minute in {found.channels} channels,"
        f" longest gap {found.longest_gap:.0f} s. {found.lines_a_minute:,.0f} lines a minute,"
        f" {found.ping_share:.1%} PINGs. Flood kills: {found.flood_kills}"
    )
    targets = figures.targets(scenario, found)
    for label, wanted in (("Met", True), ("MISSED", False)):
        if names := [name for name, is_met in targets.items() if is_met == wanted]:
            yield f"{label}: {', '.join(names)}"
    yield from found.remarks


def _limit(scenario: Scenario, found: Figures) -> str:
    return (
        f"{found.pace_a_minute:,.0f} lines a minute leave"
        f" {figures.questions_allowed(scenario, found):,.1f} questions after replies, at two lines"
        f" a round. These players would take {figures.questions_wanted(found):,.1f}"
    )


def _wait(seconds: float) -> str:
    if isinf(seconds):
        return f"over {figures.OVERTIME_SECONDS} s"
    return f"{seconds:.{3 if seconds < 0.1 else 2}f} s"
