"""The details of one revealed round, for settling disputes."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import msgspec

from quizlog.games.engine import events as facts
from quizlog.games.engine.disqualification_events import Disqualified, Reinstated
from quizlog.games.engine.ruling_events import AnswerAdded, Disputed, Reported, Ruled
from quizlog.games.registry import GAMES
from quizlog.history import NotFound
from quizlog.history.display_names import DisplayNames
from quizlog.history.margins import margin_in
from quizlog.history.matches import Summary, iso
from quizlog.history.replay import Scene, scenes_and_states
from quizlog.questions.model import Question

_INCIDENTS = {
    kind.TYPE
    for kind in (
        facts.MatchInterrupted,
        facts.MatchResumed,
        facts.MatchPaused,
        facts.MatchUnpaused,
        facts.ChannelCutOff,
        facts.ChannelReturned,
        facts.ChannelWithdrawn,
        facts.WindowExtended,
        facts.AttemptsCapped,
        facts.SilenceExcused,
    )
} | {kind.TYPE for kind in (Disputed, Reported, Ruled, AnswerAdded, Disqualified, Reinstated)}
_OF_MATCH = Ruled.TYPE, Disqualified.TYPE, Reinstated.TYPE


class StillLive(NotFound):
    """The round cannot be shown because it has not closed yet."""


class Attempt(NamedTuple):
    """One answer in an audited round, with its verdict and timing."""

    seq: int
    player: str
    # None once erased.
    text: str | None
    verdict: str
    reason: str
    # Since the question, or the call to answer it, was last delivered in its channel.
    ms: int
    # The verdict that it would have had, had it not come late or in an interruption.
    otherwise: str | None
    private: bool
    nick: str | None
    account: str | None
    received_at: str
    server_time: str | None
    message_id: str | None
    player_id: str
    network: str
    channel: str


class Race(NamedTuple):
    """The first right answer, and the next one by someone else."""

    first: str
    second: str
    gap_ms: int


@dataclass(frozen=True)
class Audit:
    """A revealed round's question, attempts, points and incidents."""

    match: Summary
    round: int
    question: str
    answers: list[str]
    choices: dict[str, str]
    # Each time that the question, or a call to answer it, went to the server.
    deliveries: list[datetime]
    attempts: list[Attempt]
    race: Race | None
    # As things stand, with the rulings in force.
    points: dict[str, int]
    voided: bool
    # Interruptions, disputes and rulings, and the game's own events for the round.
    incidents: list[Scene]

    def as_json(self) -> dict[str, object]:
        return {
            "match": self.match.id,
            "round": self.round,
            "question": self.question,
            "answers": self.answers,
            "choices": self.choices,
            "delivered_at": iso(self.deliveries[0]) if self.deliveries else None,
            "deliveries": list(map(iso, self.deliveries)),
            "attempts": [attempt._asdict() for attempt in self.attempts],
            "race": self.race and self.race._asdict(),
            "points": self.points,
            "voided": self.voided,
            "incidents": [scene.as_json() | {"line": scene.line} for scene in self.incidents],
        }


def audit(summary: Summary, number: int) -> Audit:
    names = DisplayNames(summary.reader)
    scenes, match, was_live = [], None, False
    for scene, match in scenes_and_states(summary, names, attempts_of=number):
        is_live = bool(match and match.live_round and match.live_round.number == number)
        is_of_match = scene.type in _OF_MATCH and not scene.round
        if is_of_match or is_live or was_live or scene.fields.get("round") == number:
            scenes.append(scene)
        was_live = is_live
    if was_live:
        raise StillLive(f"round {number} of match {summary.id} is live, and hidden until it closes")
    if match is None or number not in match.card.played:
        raise NotFound(f"match {summary.id} has no round {number}")
    # While this round was live, an earlier one may have been disputed or ruled on.
    scenes = [scene for scene in scenes if scene.round in (0, number)]
    own = [scene for scene in scenes if "unreadable" not in scene.fields]
    posed = next(scene for scene in own if scene.type == facts.RoundPosed.TYPE)
    question = msgspec.convert(posed.fields["question"], Question)
    tried = [scene for scene in own if scene.type == facts.Attempted.TYPE]
    score, game = match.card.rounds()[number], GAMES[match.game]
    told = _INCIDENTS | {kind.TYPE for kind in game.events if issubclass(kind, facts.RoundEvent)}
    return Audit(
        summary,
        number,
        question.text,
        [*question.answers, *(s.fields["answer"] for s in own if s.type == AnswerAdded.TYPE)],
        dict(zip(game.labels, question.choices, strict=False)),
        [scene.at for scene in own if scene.type == facts.PromptWritten.TYPE],
        [_attempt(scene, summary.channels[0]) for scene in tried],
        race_in(question, tried),
        {names.name(player): points for player, points in score.points.items()},
        score.voided,
        [s for s in scenes if s.line and (s.type in told or "unreadable" in s.fields)],
    )


def _attempt(scene: Scene, home: facts.Place) -> Attempt:
    place = facts.Place(*scene.fields["place"] or home)
    fields = scene.fields | {"seq": scene.seq, "received_at": iso(scene.at)} | place._asdict()
    return Attempt._make(map(fields.get, Attempt._fields))


def race_in(question: Question, tried: list[Scene]) -> Race | None:
    if question.choices or question.kind == "list" or not (found := margin_in(tried)):
        return None
    return Race(found.first.fields["player"], found.second.fields["player"], found.gap_ms)
