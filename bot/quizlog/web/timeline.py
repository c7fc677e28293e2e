"""A match in chapters, one for each round, made in a single pass over its public events."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import msgspec

from quizlog.games.engine import events as facts
from quizlog.games.engine.match import Match, Step
from quizlog.games.engine.ruling_events import Disputed, Ruled, ScoresCorrected
from quizlog.games.registry import GAMES
from quizlog.history.display_names import DisplayNames
from quizlog.history.disputes import open_disputers
from quizlog.history.margins import Margin, margins, names_the_answer
from quizlog.history.matches import Summary
from quizlog.history.narration import narrate
from quizlog.history.replay import Scene, scenes_and_states, state_of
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
    language: str
    # Of `told`, each `seq` of what only happened meanwhile: rulings on something else.
    unrelated: set[int] = field(default_factory=set)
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

    @property
    def shown_at(self) -> int:
        """The `seq` to which a link to the round leads."""
        return self.revealed_at or self.posed.seq

    @cached_property
    def question(self) -> Question:
        return msgspec.convert(self.posed.fields["question"], Question)

    @cached_property
    def margins(self) -> list[Margin]:
        return margins(self.question, self.attempts, self.language)

    @property
    def own(self) -> list[Scene]:
        return [each for each in self.told if each.seq not in self.unrelated]

    @cached_property
    def picks(self) -> Counter[int]:
        """How often each choice was picked, by those whose pick counted."""
        fields = (each.fields for each in self.attempts)
        return Counter(each["pick"] for each in fields if each["verdict"] in ("right", "wrong"))

    @property
    def listed(self) -> list[Scene]:
        """The attempts for the match's page: all if few, else public ones, the right first."""
        if len(self.attempts) <= self.most_listed:
            return self.attempts
        in_channel = (each for each in self.attempts if not each.fields["private"])
        return sorted(in_channel, key=lambda each: not names_the_answer(each))[: self.most_listed]

    @property
    def steps(self) -> list[Scene]:
        return sorted([*self.told, *self.listed], key=lambda scene: scene.seq)


class Overruled(NamedTuple):
    """The ruling by which a match has other winners than it ended with."""

    id: str
    # Its step, unless it is stored in another stream.
    scene: Scene | None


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
        self.overruled: Overruled | None = None
        self._names = DisplayNames(summary.reader)
        self._rulings: dict[str | None, Scene] = {}
        self._first_winners: set[str] = set()
        self._winners: set[str] = set()
        match = None
        for scene, match in scenes_and_states(summary, self._names):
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
            self.rounds[scene.round] = Round(
                f"Round {scene.round}",
                self.closing.told,
                posed=scene,
                language=match.channel_settings.language,
            )
            self.closing.told = []
        elif scene.type == Ruled.TYPE:
            self._rulings[_ruling_behind(scene)] = scene
        is_new_result = self._note_result(scene, match)
        own = self.rounds.get(scene.round)
        if own and own.revealed_at is None and own.number in match.card.played:
            own.revealed_at = scene.seq
        if own and scene.type == facts.Attempted.TYPE:
            own.attempts.append(scene)
        elif scene.type == facts.PromptWritten.TYPE:
            if own:
                own.deliveries.append(scene)
        elif scene.line:
            (self.closing if is_new_result else self._chapter_of(scene, match)).tell(scene)
            self._note_state(scene.seq, match)

    def _note_result(self, scene: Scene, match: Match[Any, Any]) -> bool:
        """Whether the scene gives the match other winners than it had."""
        if not (match.ending and scene.type in (facts.MatchEnded.TYPE, ScoresCorrected.TYPE)):
            return False
        before, self._winners = self._winners, set(scene.fields["winners"])
        if scene.type == facts.MatchEnded.TYPE:
            self._first_winners = self._winners
        elif self._winners != before:
            ruling = scene.fields["ruling"]
            stands = self._winners != self._first_winners
            self.overruled = Overruled(ruling, self._rulings.get(ruling)) if stands else None
        return self._winners != before

    def _note_state(self, seq: int, match: Match[Any, Any]) -> None:
        state = state_of(match, self._names)
        # A win may reset the scoreboard, so the match's points are shown in its place.
        if match.ending and not any(map(is_board, state.values())):
            won = (+match.card.totals()).most_common() if self.game.scoring.sums_points else []
            state["points_won"] = [{"player": self._names.name(p), "points": n} for p, n in won]
        self.panels.note(seq, state)

    def _chapter_of(self, scene: Scene, match: Match[Any, Any] | None) -> Chapter:
        if ruled := self._ruled_round(scene):
            return ruled
        is_in_round = scene.fields.get("round") or (match and match.live_round)
        if is_in_round and scene.round in self.rounds:
            return self.rounds[scene.round]
        return self.closing if self.rounds or (match and match.ending) else self.opening

    def _ruled_round(self, scene: Scene) -> Round | None:
        ruling = self._rulings.get(_ruling_behind(scene))
        return self.rounds.get(ruling.round) if ruling else None

    def _reword_ending(self, match: Match[Any, Any], ending: facts.MatchEnded) -> None:
        """Stop the ending's line saying "won by" of those whose win was taken away."""
        line = narrate(Step(msgspec.structs.replace(ending, winners=()), match), self._names.name)
        if ending.winners:
            line += f"; the win first went to {', '.join(map(self._names.name, ending.winners))}"
        for chapter in self.chapters:
            chapter.told = [
                replace(each, line=line) if each.type == ending.TYPE else each
                for each in chapter.told
            ]

    def _settle(self, summary: Summary, match: Match[Any, Any]) -> None:
        name, scores = self._names.name, match.card.rounds()
        share = _ATTEMPTS_A_MATCH // max(1, len(self.rounds))
        for number, each in self.rounds.items():
            each.most_listed = max(_FEWEST_A_ROUND, min(_MOST_A_ROUND, share))
            if score := scores.get(number):
                each.winner, each.voided = score.winner and name(score.winner), score.voided
                each.points = {name(player): won for player, won in score.points.items()}
            each.unrelated = {
                scene.seq
                for scene in each.told
                if _ruling_behind(scene) is not None and self._ruled_round(scene) is not each
            }
            if any(scene.type == Disputed.TYPE for scene in each.told):
                each.is_disputed = bool(open_disputers(summary.reader, summary.id, number))
        if self.overruled and match.ending:
            self._reword_ending(match, match.ending)
        # Events with no line may have changed the state since the last step.
        if self.steps:
            self._note_state(self.steps[-1].seq, match)


def _ruling_behind(scene: Scene) -> str | None:
    """The id of the ruling that a scene is, or follows from. An early log may not name it."""
    if scene.type == Ruled.TYPE:
        return str(scene.fields["id"])
    return (scene.fields["ruling"] or "") if "ruling" in scene.fields else None
