"""A match in chapters, one for each round, made in a single pass over its public events."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import msgspec

from quizlog.games.engine import events as facts
from quizlog.games.engine.match import Match
from quizlog.games.engine.ruling_events import Disputed
from quizlog.games.registry import GAMES
from quizlog.history.audit import Race, race_in
from quizlog.history.display_names import DisplayNames
from quizlog.history.disputes import open_disputers
from quizlog.history.matches import Summary
from quizlog.history.replay import Scene, staged, state_of
from quizlog.questions.model import Question
from quizlog.web.panels import Panels, is_board

# A match's page lists about so many attempts; a round's page has them all.
_ATTEMPTS_A_MATCH = 300
_FEWEST_A_ROUND, _MOST_A_ROUND = 3, 8
_MOST_NAMED = 8


@dataclass
class Chapter:
    """What comes before the first round or after the last."""

    title: str
    # The events that have a line of text, except attempts and deliveries.
    told: list[Scene] = field(default_factory=list)

    def tell(self, scene: Scene) -> None:
        """Add a scene. Consecutive sign-ups are merged into one step."""
        last = self.told[-1] if self.told else None
        if last and last.type == scene.type == facts.SeatTaken.TYPE:
            names = [*(last.fields.get("names") or [last.fields["player"]]), scene.fields["player"]]
            named = names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], "…"]
            line = f"{len(names)} players sign up: {', '.join(named)}"
            self.told[-1] = replace(scene, line=line, fields={"names": names})
        else:
            self.told.append(scene)

    @property
    def steps(self) -> list[Scene]:
        return self.told


@dataclass(kw_only=True)
class Round(Chapter):
    """The chapter for one round: its question, attempts and result."""

    posed: Scene
    attempts: list[Scene] = field(default_factory=list)
    deliveries: list[Scene] = field(default_factory=list)
    # None while it is live.
    revealed_at: int | None = None
    most_listed: int = _MOST_A_ROUND
    # These three are as things stand, with the rulings in force.
    winner: str | None = None
    voided: bool = False
    points: dict[str, int] = field(default_factory=dict)
    is_disputed: bool = False

    @property
    def number(self) -> int:
        return self.posed.round

    @cached_property
    def question(self) -> Question:
        return msgspec.convert(self.posed.fields["question"], Question)

    @cached_property
    def race(self) -> Race | None:
        return race_in(self.question, self.attempts)

    @cached_property
    def picks(self) -> Counter[int]:
        """How often each choice was picked, by those whose pick counted."""
        fields = (each.fields for each in self.attempts)
        return Counter(each["pick"] for each in fields if each["verdict"] in ("right", "wrong"))

    @property
    def listed(self) -> list[Scene]:
        """All, if they are few. Else those made in the channel, right ones first."""
        if len(self.attempts) <= self.most_listed:
            return self.attempts
        in_channel = (each for each in self.attempts if not each.fields["private"])
        return sorted(in_channel, key=_is_dull)[: self.most_listed]

    @property
    def steps(self) -> list[Scene]:
        return sorted([*self.told, *self.listed], key=lambda scene: scene.seq)


class Timeline:
    """A match's events grouped by round, with the state panels for its page."""

    def __init__(self, summary: Summary) -> None:
        self.game = GAMES[summary.game]
        self.opening = Chapter("Opening")
        self.rounds: dict[int, Round] = {}
        # Events between rounds collect here, and move to the next round if there is one.
        self.closing = Chapter("Since then" if summary.status == "running" else "Result")
        self.panels = Panels(self.game.shapes)
        self.latest_seq = 0
        self._names = DisplayNames(summary.reader)
        match = None
        for scene, match in staged(summary, self._names):
            self.latest_seq = scene.seq
            self._take(scene, match)
        if match:
            self._settle(summary, match)

    @property
    def chapters(self) -> list[Chapter]:
        return [each for each in (self.opening, *self.rounds.values(), self.closing) if each.told]

    @cached_property
    def steps(self) -> list[Scene]:
        """In the order in which they happened: a late answer or a ruling goes back to its round."""
        return sorted((s for each in self.chapters for s in each.steps), key=lambda s: s.seq)

    def _take(self, scene: Scene, match: Match[Any, Any] | None) -> None:
        if match is None or "unreadable" in scene.fields:
            self._chapter_of(scene, match).tell(replace(scene, type="unreadable"))
            return
        if scene.type == facts.RoundPosed.TYPE:
            self.rounds[scene.round] = Round(f"Round {scene.round}", self.closing.told, posed=scene)
            self.closing.told = []
        own = self.rounds.get(scene.round)
        if own and own.revealed_at is None and own.number in match.card.played:
            own.revealed_at = scene.seq
        if own and scene.type == facts.Attempted.TYPE:
            own.attempts.append(scene)
        elif scene.type == facts.PromptWritten.TYPE:
            if own:
                own.deliveries.append(scene)
        elif scene.line:
            self._chapter_of(scene, match).tell(scene)
            self._note_state(scene.seq, match)

    def _note_state(self, seq: int, match: Match[Any, Any]) -> None:
        state = state_of(match, self._names)
        # A win may reset the scoreboard, so the match's points are shown in its place.
        if match.ending and not any(map(is_board, state.values())):
            won = (+match.card.totals()).most_common() if self.game.scoring.sums_points else []
            state["points_won"] = [{"player": self._names.name(p), "points": n} for p, n in won]
        self.panels.note(seq, state)

    def _chapter_of(self, scene: Scene, match: Match[Any, Any] | None) -> Chapter:
        is_in_round = scene.fields.get("round") or (match and match.live_round)
        if is_in_round and scene.round in self.rounds:
            return self.rounds[scene.round]
        return self.closing if self.rounds or (match and match.ending) else self.opening

    def _settle(self, summary: Summary, match: Match[Any, Any]) -> None:
        name, scores = self._names.name, match.card.rounds()
        share = _ATTEMPTS_A_MATCH // max(1, len(self.rounds))
        for number, each in self.rounds.items():
            each.most_listed = max(_FEWEST_A_ROUND, min(_MOST_A_ROUND, share))
            if score := scores.get(number):
                each.winner, each.voided = score.winner and name(score.winner), score.voided
                each.points = {name(player): won for player, won in score.points.items()}
            if any(scene.type == Disputed.TYPE for scene in each.told):
                each.is_disputed = bool(open_disputers(summary.reader, summary.id, number))
        # Events with no line may have changed the state since the last step.
        if self.steps:
            self._note_state(self.steps[-1].seq, match)


def _is_dull(attempt: Scene) -> bool:
    return "right" not in (attempt.fields["verdict"], attempt.fields["otherwise"])
