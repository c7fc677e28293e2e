"""The three tests. Each takes a player's recent answers, oldest first, and returns the evidence.

The numbers are stated in docs/reference/flags.md, and `python -m tools.flags` measures them.
"""

from collections.abc import Sequence
from math import log2
from typing import Literal, NamedTuple

from quizlog.history.flags.answers import Answer

Kind = Literal["fast", "even", "follows"]

# How many of a player's answers each test looks back on.
RIGHT_KEPT = 11
QUICK_KEPT = 100
COPIES_KEPT = 60

# Someone who knows the bank reads little, so the question's length counts for nothing.
_RECOGNISING_MS = 550
_FINDING_A_CHOICE_MS = 200
# 300 words a minute.
_CHARACTER_MS = 40
_MOST_CHARACTERS = 10
LATEST_QUICK_MS = _RECOGNISING_MS + _CHARACTER_MS * _MOST_CHARACTERS
_FAST_NEEDED, _FAST_AMONG = 6, 10

# A script must explain the quick answers this much better than blind guessing does.
_ODDS_NEEDED = 10_000
_SCRIPT_IS_RIGHT = 0.9
_OPEN_CHOICES = 20

_EVEN_NEEDED = 10
_EVEN_SHARE = 0.05
_WIDEST_EVEN_MS = 250

_COPIES_NEEDED = 10
_WRONG_COPIES_NEEDED = 10
_STEADIER_BY = 4


class Copy(NamedTuple):
    """A private pick, and the same pick that another player had made before it."""

    answer: Answer
    original: Answer

    @property
    def gap_ms(self) -> int:
        return self.answer.at - self.original.at


def is_quick(answer: Answer) -> bool:
    """Sooner than a person can recognise the question and type this. Lag only makes it later."""
    if answer.length is None:
        return answer.ms <= _RECOGNISING_MS + _FINDING_A_CHOICE_MS
    return answer.ms <= _RECOGNISING_MS + _CHARACTER_MS * min(answer.length, _MOST_CHARACTERS)


def too_fast(right: Sequence[Answer], quick: Sequence[Answer]) -> list[Answer]:
    """The right answers that came too soon. `quick` has wrong ones too, to tell a guesser."""
    fast = [each for each in right[-_FAST_AMONG:] if is_quick(each)]
    if len(fast) < _FAST_NEEDED:
        return []
    unguessable = sum(each.choices is None for each in fast)
    return fast if unguessable >= _FAST_NEEDED or _is_beyond_luck(quick) else []


def _is_beyond_luck(quick: Sequence[Answer]) -> bool:
    if len(quick) >= _FAST_AMONG and all(each.is_right for each in quick):
        return True
    return sum(map(_weight, quick)) >= log2(_ODDS_NEEDED)


def _weight(answer: Answer) -> float:
    luck = 1 / max(2, answer.choices or _OPEN_CHOICES)
    return log2(_SCRIPT_IS_RIGHT / luck if answer.is_right else (1 - _SCRIPT_IS_RIGHT) / (1 - luck))


def too_even(right: Sequence[Answer]) -> list[Answer]:
    """The right answers whose times are too alike. One may be off, as after a spike of lag."""
    times = sorted([each.ms for each in right])
    for low, high in zip(times, times[_EVEN_NEEDED - 1 :], strict=False):
        if high - low <= min(_WIDEST_EVEN_MS, _EVEN_SHARE * low) and low <= right[-1].ms <= high:
            return [each for each in right if low <= each.ms <= high]
    return []


def follows(run: Sequence[Copy]) -> Sequence[Copy]:
    """The picks that look copied. Agreeing is not enough, since two good players do that too."""
    if len(run) < _COPIES_NEEDED:
        return ()
    if _is_in_step(latest := run[-_COPIES_NEEDED:]):
        return latest
    mistakes = sum(not each.answer.is_right for each in run)
    return run if mistakes >= _WRONG_COPIES_NEEDED else ()


def _is_in_step(run: Sequence[Copy]) -> bool:
    """Whether the gap stays the same while the first player's times vary."""
    gaps = [each.gap_ms for each in run]
    times = sorted([each.original.ms for each in run])
    # Without the extremes, since a hard question slows everybody down.
    return (max(gaps) - min(gaps)) * _STEADIER_BY < times[-3] - times[2]
