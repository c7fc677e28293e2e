"""A match, event by event, with the state after each."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

import msgspec

from quizlog.games.engine.disqualification_events import Disqualified, Reinstated
from quizlog.games.engine.events import Attempted, Event, PlayerSeen
from quizlog.games.engine.match import Match, Step
from quizlog.games.engine.translator import Names
from quizlog.games.registry import GAMES
from quizlog.history import NotFound, narration
from quizlog.history.display_names import DisplayNames
from quizlog.history.matches import Summary, iso, moment
from quizlog.history.ruling_effects import with_effects
from quizlog.history.secrets_gate import public_events


@dataclass(frozen=True)
class Scene:
    """One event of a replay, as a line of text and as JSON fields."""

    seq: int
    at: datetime
    elapsed_ms: int
    type: str
    round: int
    # The event in words; empty for one that replays do not show.
    line: str
    fields: dict[str, Any]

    def as_json(self) -> dict[str, object]:
        head = {"seq": self.seq, "at": iso(self.at), "type": self.type}
        return head | {"elapsed_ms": self.elapsed_ms, "round": self.round} | self.fields


class Excerpt(NamedTuple):
    """The requested events of a match, and its state at that point."""

    summary: Summary
    scenes: list[Scene]
    # The match as it stood after the event `state_seq`.
    state: dict[str, object]
    state_seq: int

    def as_json(self) -> dict[str, object]:
        events = [scene.as_json() for scene in self.scenes]
        return {"match": self.summary.as_json(), "events": events, "state": self.state}


def excerpt(summary: Summary, only_round: int | None = None, stop_at: int | None = None) -> Excerpt:
    """All that may be shown of a match, or one round, or as far as the event `stop_at`."""
    names = DisplayNames(summary.reader)
    scenes, last = [], None
    for scene, match in scenes_and_states(summary, names):
        if only_round in (None, scene.round):
            scenes.append(scene)
            # A late answer can follow the posing of the next round, whose state is not this one's.
            if only_round in (None, _round_of(match)):
                last = scene.seq, match
        if scene.seq == stop_at:
            break
    if last is None:
        raise NotFound(
            f"match {summary.id} has no {f'round {only_round}' if only_round else 'events'}"
        )
    if stop_at not in (None, scenes[-1].seq):
        raise NotFound(f"event {stop_at} is not among those shown of match {summary.id}")
    seq, match = last
    return Excerpt(summary, scenes, state_of(match, names) if match else {}, seq)


def scenes_and_states(
    summary: Summary, names: DisplayNames, attempts_of: int | None = None
) -> Iterator[tuple[Scene, Match[Any, Any] | None]]:
    """Each event that may be shown, with the match as a reader may know it by then."""
    events = list(public_events(summary.reader, summary.id, attempts_of))
    for row, event, match, worded_as in with_effects(summary.reader, events):
        if isinstance(event, Event) and match:
            line, fields = _line_and_fields(Step(event, match), worded_as, names)
        else:
            line, fields = f"Skipped: {event}", {"unreadable": True}
        # What follows a match's end belongs to a round only if it says so.
        is_afterword = match and match.ending and match.ending is not event
        is_of_match = is_afterword or isinstance(event, Disqualified | Reinstated)
        number = getattr(event, "round", 0 if is_of_match else _round_of(match)) or 0
        yield Scene(row.seq, moment(row.at), row.elapsed, row.type, number, line, fields), match


def shown_fields(event: Event, name: Names) -> dict[str, Any]:
    """An event as JSON values, with players by name."""
    fields: dict[str, Any] = msgspec.to_builtins(msgspec.structs.asdict(event), enc_hook=name)
    personal = fields.pop("personal", None) or {}
    if player := getattr(event, "player", None):
        fields["player_id"] = str(player)
    # Only the operator may see where a player connects from.
    return fields | {k: value for k, value in personal.items() if k not in ("address", "identity")}


def _round_of(match: Match[Any, Any] | None) -> int:
    return match.round.number if match and match.round else 0


def _line_and_fields(
    step: Step[Any, Any], worded_as: Event | None, names: DisplayNames
) -> tuple[str, dict[str, Any]]:
    event = step.event
    if isinstance(event, PlayerSeen):
        line = narration.sighting(event, names.sightings.get(event.player))
        names.note(event)
    else:
        line = narration.narrate(Step(worded_as, step.match), names.name) if worded_as else ""
    fields = shown_fields(event, names.name)
    if isinstance(event, Attempted):
        seen = names.sightings.get(event.player)
        fields |= {"nick": seen and seen.nick, "account": seen and seen.account}
    return line, fields


def state_of(match: Match[Any, Any], names: DisplayNames) -> dict[str, object]:
    ending = match.ending
    live = match.live_round
    return {
        "status": ending.status if ending else "running",
        "interrupted": match.interruption and match.interruption.cause,
        "paused": match.paused_at is not None,
        "round": _round_of(match),
        "open_question": live and live.question.text,
        **GAMES[match.game].summarise(match, names.name),
    }
