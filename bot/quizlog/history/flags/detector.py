"""Raises one channel's flags from its events. It reads no log, so a simulation can feed it too.

A test looks back 24 hours, and a flag gathers what it finds on one day in UTC. So a flag and its
id come out the same from any reading that starts by the midnight before the previous one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from quizlog.games.engine.events import Event, Place, PlayerId
from quizlog.history.flags import signs
from quizlog.history.flags.answers import Answer, MatchAnswers
from quizlog.history.flags.closing import Closing, Closings
from quizlog.history.flags.signs import Copy, Kind

DAY_MS = 86_400_000

# In a crowd, a pick is compared with only so many of the same picks just before it.
_MOST_ORIGINALS = 16
_MOST_PLAYERS = 500

T = TypeVar("T")


@dataclass(slots=True)
class Finding:
    """A flag, with players as ids."""

    kind: Kind
    # The answer that completed the evidence. Its `seq` is the flag's number.
    first: Answer
    # The first standing ruling after that, which has closed it.
    closing: Closing | None
    # Whose picks were followed.
    followed: PlayerId | None
    # By `seq`: the evidence, and how much later than its original each copy came.
    answers: dict[int, Answer] = field(default_factory=dict)
    gaps_ms: dict[int, int] = field(default_factory=dict)


@dataclass(slots=True)
class _Recent:
    last_at: int = 0
    right: tuple[Answer, ...] = ()
    quick: tuple[Answer, ...] = ()
    # The unbroken runs of copies, by whose picks they follow.
    runs: dict[PlayerId, tuple[Copy, ...]] = field(default_factory=dict)
    findings: dict[Kind, Finding] = field(default_factory=dict)


class Detector:
    """Takes the events of a channel's matches in order."""

    def __init__(self, place: Place, closings: Closings) -> None:
        self.closings = closings
        self._place = place
        self._matches: dict[str, MatchAnswers] = {}
        # Whoever answered longest ago comes first.
        self._players: dict[PlayerId, _Recent] = {}

    def knows(self, player: PlayerId) -> bool:
        return player in self._players

    def take(self, match_id: str, seq: int, at: int, event: Event) -> list[Finding]:
        """The flags that this event raises. Later evidence is added to them in place."""
        if match_id not in self._matches:
            # Late answers can still come for the match before.
            self._matches = dict([*self._matches.items()][-1:])
            self._matches[match_id] = MatchAnswers(match_id)
        raised: list[Finding] = []
        picked: dict[int, list[Answer]] = {}
        for answer in self._matches[match_id].take(seq, at, event):
            recent = self._recent(answer)
            if answer.is_timed:
                _note_time(recent, answer)
            if answer.private_pick is not None:
                originals = picked.setdefault(answer.private_pick, [])
                _note_pick(recent, answer, originals[-_MOST_ORIGINALS:])
                originals.append(answer)
            if finding := self._test(recent, answer):
                raised.append(finding)
        return raised

    def _recent(self, answer: Answer) -> _Recent:
        players = self._players
        recent = players.pop(answer.player) if answer.player in players else _Recent()
        players[answer.player], recent.last_at = recent, answer.at
        oldest = next(iter(players))
        if len(players) > _MOST_PLAYERS or players[oldest].last_at < answer.at - DAY_MS:
            del players[oldest]
        return recent

    def _test(self, recent: _Recent, answer: Answer) -> Finding | None:
        """An answer counts for one flag at most, so that its `seq` can be that flag's number."""
        is_timed = answer.is_timed and answer.is_right
        if is_timed and signs.is_quick(answer):
            right, quick = self._fresh(recent.right, answer), self._fresh(recent.quick, answer)
            if evidence := signs.too_fast(right, quick):
                return self._note(recent, "fast", evidence)
        for run in recent.runs.values() if answer.private_pick is not None else ():
            # A part of a run is no sign unless the whole is, and most are not.
            if signs.follows(run):
                fresh = len(self._fresh([each.answer for each in run], answer))
                if copies := signs.follows(run[len(run) - fresh :]):
                    return self._note(recent, "follows", [each.answer for each in copies], copies)
        if is_timed and (evidence := signs.too_even(self._fresh(recent.right, answer))):
            return self._note(recent, "even", evidence)
        return None

    def _fresh(self, answers: Sequence[Answer], latest: Answer) -> Sequence[Answer]:
        """The answers of the last 24 hours that no ruling has settled, whichever kind it closed."""
        since, settled = latest.at - DAY_MS, 0
        if latest.player in self.closings:
            rulings = self._closings_of(latest.player)
            settled = max((each.seq for each in rulings if each.seq < latest.seq), default=0)
        if answers[0].at >= since and answers[0].seq > settled:
            return answers
        return [each for each in answers if each.at >= since and each.seq > settled]

    def _closings_of(self, player: PlayerId) -> list[Closing]:
        return [each for each in self.closings.get(player, ()) if each.holds_in(self._place)]

    def _note(
        self,
        recent: _Recent,
        kind: Kind,
        evidence: Sequence[Answer],
        copies: Sequence[Copy] = (),
    ) -> Finding | None:
        """Adds the evidence to the day's flag, and returns that only if it is new."""
        latest, finding = evidence[-1], recent.findings.get(kind)
        rulings = [each for each in self._closings_of(latest.player) if each.kind in (None, kind)]
        followed = copies[0].original.player if copies else None
        is_new = (
            finding is None
            or finding.first.at // DAY_MS != latest.at // DAY_MS
            or any(finding.first.seq < each.seq < latest.seq for each in rulings)
        )
        if is_new:
            closing = next((each for each in rulings if each.seq > latest.seq), None)
            recent.findings[kind] = Finding(kind, latest, closing, followed)
        finding = recent.findings[kind]
        if finding.followed == followed:
            finding.answers.update((each.seq, each) for each in evidence)
            finding.gaps_ms.update((each.answer.seq, each.gap_ms) for each in copies)
        return finding if is_new else None


def _note_time(recent: _Recent, answer: Answer) -> None:
    if answer.is_right:
        recent.right = _with(recent.right, answer, signs.RIGHT_KEPT)
    if signs.is_quick(answer):
        recent.quick = _with(recent.quick, answer, signs.QUICK_KEPT)


def _note_pick(recent: _Recent, answer: Answer, originals: Sequence[Answer]) -> None:
    runs = recent.runs
    recent.runs = {
        each.player: _with(runs.get(each.player, ()), Copy(answer, each), signs.COPIES_KEPT)
        for each in originals
    }


def _with(kept: tuple[T, ...], latest: T, most: int) -> tuple[T, ...]:
    return (*kept[1 - most :], latest)
