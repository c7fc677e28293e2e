"""Which rulings a match admits, what they change, and how a channel hears of them."""

from typing import Any

from quizlog.games import flow
from quizlog.games.contract import Game
from quizlog.games.events import Event, MatchEnded
from quizlog.games.match import Match
from quizlog.games.rulings import NO_REASON, Ruled, ScoresCorrected
from quizlog.games.voice import Refusal, Voice, phrase

_LINES = {
    "award": phrase("Ruling {id}: round {round} of match {match} is awarded to {name}."),
    "void": phrase("Ruling {id}: round {round} of match {match} is void."),
    "void match": phrase("Ruling {id}: match {match} is void."),
    "adjust": phrase("Ruling {id}: {points} for {name} in match {match}."),
    "dismiss": phrase("Ruling {id}: round {round} of match {match} stands as it is."),
    "merge": phrase("Ruling {id}: {name} now counts as {into}."),
    "retire": phrase("Ruling {id}: the question of round {round} of match {match} is retired."),
    "accept": phrase(
        "Ruling {id}: the question of round {round} of match {match} takes one more answer."
    ),
    "import": phrase("Ruling {id}: earlier scores now count in the all-time standings."),
    "undo": phrase("Ruling {id}: ruling {undoes} is undone."),
}


def objection(game: Game[Any, Any], match: Match[Any, Any], ruled: Ruled) -> Refusal | None:
    """Why the match cannot take the ruling."""
    if ruled.kind in ("award", "adjust") and not game.scoring.has_points:
        return Refusal(
            "{game} has no points, and eliminations are not replayed. A match can be voided.",
            game=game.title,
        )
    if ruled.kind not in ("undo", "dismiss") and match.card.voided:
        return Refusal("Match {id} is void.", id=match.id)
    if ruled.kind == "adjust" and match.seats.taken and ruled.player not in match.seats.taken:
        return Refusal("That player has no seat in match {id}.", id=match.id)
    if ruled.round is None or ruled.kind == "undo":
        return None
    if ruled.round in match.card.played:
        return _round_objection(match, ruled, ruled.round)
    if not _is_live(match, ruled):
        return Refusal("Match {id} has no round {round}.", id=match.id, round=ruled.round)
    return None if ruled.kind == "void" else still_live(ruled.round)


def still_live(number: int) -> Refusal:
    return Refusal("Round {round} is still open, and hidden until it closes.", round=number)


def preparation(match: Match[Any, Any], ruled: Ruled) -> list[Event]:
    """What is being voided must first be over."""
    if ruled.kind != "void" or match.ending:
        return []
    if ruled.round is None:
        return [MatchEnded("stopped", "voided")]
    return flow.voiding(ruled.round) if _is_live(match, ruled) else []


def correction(game: Game[Any, Any], before: Match[Any, Any], ruled: Ruled) -> ScoresCorrected:
    after = game.evolve(before, ruled, before.clock)
    card = after.card
    winners, results = game.outcome(after) if after.ending and not card.voided else ((), ())
    changes = card.points_since(before.card), card.rounds_since(before.card)
    return ScoresCorrected(ruled.id, *changes, card.voided, winners, results)


def announcement(ruled: Ruled, match_id: str, voice: Voice) -> str:
    kind = "void match" if ruled.kind == "void" and ruled.round is None else ruled.kind
    line = voice.text(
        _LINES[kind],
        id=ruled.id,
        match=match_id,
        round=ruled.round,
        name=ruled.player and voice.name(ruled.player),
        into=ruled.into and voice.name(ruled.into),
        points=f"{ruled.points:+}",
        undoes=ruled.undoes,
    )
    # The reason for an answer tends to quote it, and the question may be live in some channel.
    if ruled.personal is None or ruled.personal.reason == NO_REASON or ruled.kind == "accept":
        return line
    return f"{line} {voice.text('Reason: {reason}', reason=ruled.personal.reason)}"


def _is_live(match: Match[Any, Any], ruled: Ruled) -> bool:
    return match.live_round is not None and match.live_round.number == ruled.round


def _round_objection(match: Match[Any, Any], ruled: Ruled, number: int) -> Refusal | None:
    score = match.card.rounds()[number]
    # A list that an outage cut short keeps the points won in it, until a ruling takes them.
    if score.voided and (ruled.kind == "award" or (ruled.kind == "void" and not score.points)):
        return Refusal("Round {round} is void.", round=number)
    if ruled.kind != "award":
        return None
    if score.asked and ruled.player not in score.asked:
        return Refusal("Round {round} was not put to that player.", round=number)
    if ruled.player == score.winner or (score.asked and ruled.player in score.points):
        return Refusal("That player has round {round} already.", round=number)
    if ruled.player == score.host:
        return Refusal("Hosts cannot score on their own puzzles.")
    if match.seats.taken and not score.asked:
        return Refusal("Round {round} was never judged.", round=number)
    return None
