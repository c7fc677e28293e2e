"""What a trial measured, and which targets that meets."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, inf
from statistics import mean
from typing import NamedTuple

from quizlog.games.trivia.state import Settings
from tools.benchmark.lively.nuisance import Nuisance
from tools.benchmark.lively.relay import Relay
from tools.benchmark.lively.scenarios import NGIRCD, Scenario
from tools.benchmark.lively.table import COMMAND_SECONDS, THINK_SECONDS, Table

REPLY_SECONDS = 10
# A verdict that is still missing so long after the end counts as lost.
OVERTIME_SECONDS = 60
_LINES_A_ROUND = 2


class Figures(NamedTuple):
    """Times are seconds. Lines, kills and the pace count for all channels, measured or not."""

    channels: int
    verdicts: int
    verdict_median: float
    verdict_p95: float
    verdict_worst: float
    # What the nuisance was doing then.
    worst_during: str | None
    commands: int
    answered: int
    turned_away: int
    longest_gap: float
    questions_a_minute: float
    lines_a_minute: float
    ping_share: float
    flood_kills: int
    pace_a_minute: float
    # Whatever else went wrong, with the bot or with the trial.
    remarks: list[str]


def measure(
    tables: Sequence[Table],
    relay: Relay,
    nuisance: Nuisance | None,
    span: tuple[float, float],
    pace_a_minute: float,
    remarks: list[str],
) -> Figures:
    """Of what was sent within `span`, however late its response came."""
    start, end = span
    minutes = (end - start) / 60
    verdicts = [wait for table in tables for wait in table.verdicts if wait.since < end]
    replies = [wait for table in tables for wait in table.replies if wait.since < end]
    waits = sorted(wait.seconds for wait in verdicts)
    worst = max(verdicts, key=lambda wait: wait.seconds, default=None)
    sent = [command for at, command in relay.sent if start <= at < end]
    return Figures(
        channels=len(tables),
        verdicts=len(waits),
        verdict_median=_quantile(waits, 0.5),
        verdict_p95=_quantile(waits, 0.95),
        verdict_worst=_quantile(waits, 1),
        worst_during=nuisance.tactic_at(worst.since) if nuisance and worst else None,
        commands=len(replies),
        answered=sum(wait.seconds <= REPLY_SECONDS for wait in replies),
        turned_away=sum(table.was_turned_away for table in tables),
        longest_gap=max(_longest_gap(table, end) for table in tables),
        questions_a_minute=sum(at < end for table in tables for at in table.asked_at) / minutes,
        lines_a_minute=len(sent) / minutes,
        ping_share=sent.count("PING") / max(1, len(sent)),
        flood_kills=relay.flood_kills,
        pace_a_minute=pace_a_minute,
        remarks=remarks,
    )


def targets(scenario: Scenario, found: Figures) -> dict[str, bool]:
    """Each target that applies, and whether it is met."""
    met = {"no flood kill": not found.flood_kills}
    if scenario.exempt:
        return met | {
            "p95 within 1 s": found.verdict_p95 <= 1,
            "every channel plays": not found.turned_away and found.longest_gap <= 60,
        }
    met |= {
        "median within 1 s": found.verdict_median <= 1,
        "p95 within 3 s": found.verdict_p95 <= 3,
        "95% of commands": found.answered >= 0.95 * found.commands,
        "no start refused": not found.turned_away,
        "a question each minute": found.longest_gap <= 60,
    }
    if scenario.server == NGIRCD:
        met["PINGs at most a tenth"] = found.ping_share <= 0.1
    return met


def questions_allowed(scenario: Scenario, found: Figures) -> float:
    """A minute, in the measured channels: what the pace leaves after a line for each reply."""
    left = found.pace_a_minute - scenario.channels * 60 / COMMAND_SECONDS
    return max(0, left) / _LINES_A_ROUND * found.channels / scenario.channels


def questions_wanted(found: Figures) -> float:
    """A minute, if no line ever waited. Both games pause equally long."""
    return found.channels * 60 / (mean(THINK_SECONDS) + Settings().pause_seconds)


def _quantile(ordered: Sequence[float], share: float) -> float:
    return ordered[ceil(share * len(ordered)) - 1] if ordered else inf


def _longest_gap(table: Table, end: float) -> float:
    """The waits before the first question and after the last count too, or silence would pass."""
    times = [min(table.started_at, end), *(at for at in table.asked_at if at < end), end]
    return max(later - earlier for earlier, later in pairwise(times))
