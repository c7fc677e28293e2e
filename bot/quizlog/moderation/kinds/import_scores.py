"""`import`: another bot's scores count from now on."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from quizlog.eventlog.ids import neighbouring_player_ids
from quizlog.eventlog.ledger_events import PlayerKnown, ScoresImported
from quizlog.eventlog.name_keys import loosely
from quizlog.games.engine.events import Event, PlayerId, Sighting
from quizlog.games.engine.ruling_events import Ruled
from quizlog.games.engine.translator import phrase
from quizlog.history import score_imports
from quizlog.history.score_imports import Score
from quizlog.history.stored_rulings import StoredRuling
from quizlog.moderation import stepwise_scores
from quizlog.moderation.request import Decision, RulingContext, RulingRequest
from quizlog.players.index import PlayerIndex
from quizlog.remote import Denied
from quizlog_storage.reader import Reader


class ImportScores(RulingRequest, frozen=True, kw_only=True, tag="import"):
    """What `quizlog import-scores` asks for, once it has read and checked its file."""

    IS_FAR_REACHING = True
    LINE = phrase("Ruling {id}: earlier scores now count in the all-time standings.")

    game: str
    channel: str
    # Each a `Score`. Checking them all as the request arrives would hold up play.
    scores: list[Any]

    async def decide(self, context: RulingContext, draft: Ruled) -> Decision:
        store, network = context.store, self.network
        if not (self.game and network and self.channel and self.scores):
            raise Denied("an import needs a game, a network, a channel and scores")
        if len(self.scores) > score_imports.MOST_SCORES:
            raise Denied(f"an import takes up to {score_imports.MOST_SCORES:,} scores")
        scores, known = await store.read_for_change(partial(_planned, network, self.scores))
        empty = ScoresImported(draft.id, self.game, network, self.channel, ())
        await stepwise_scores.book(store, draft.id, _steps(context, empty, scores, known))
        where = replace(draft, network=network, channels=(self.channel,), game=self.game)
        ruled = replace(where, points=sum(score.points for score in scores))
        return context.on_ledger(ruled, partial(stepwise_scores.finish, store))

    @classmethod
    async def undo(cls, context: RulingContext, target: StoredRuling, draft: Ruled) -> Decision:
        """The players stay known, since they may have played by now."""
        store = context.store
        parts = await store.read_for_change(
            lambda reader: list(score_imports.parts(reader, target.ruled.id))
        )
        await stepwise_scores.book(store, draft.id, stepwise_scores.reversed_steps(parts, draft.id))
        return context.on_ledger(draft, partial(stepwise_scores.finish, store))


def _planned(
    network: str, given: list[Any], reader: Reader
) -> tuple[list[Score], list[PlayerId | None]]:
    """The scores, and for each its player, if the log has one."""
    try:
        scores = [msgspec.convert(each, Score) for each in given]
    except msgspec.ValidationError as error:
        raise Denied(f"a score is not a name and points: {error}") from error
    plan = score_imports.plan(reader, network, scores)
    for doubt in plan.doubts.values():
        raise Denied(doubt)
    if earlier := score_imports.earlier_import(reader, network, scores, plan):
        raise Denied(f"these scores were imported already, by ruling {earlier}")
    return scores, [player.id if player else None for player in plan.players]


def _steps(
    context: RulingContext, empty: ScoresImported, scores: list[Score], known: list[PlayerId | None]
) -> Iterator[list[Event]]:
    """The events of each step, made only in its turn, since a new name may have played by then."""
    # Asking the system for the bytes of each id would be slow.
    random = Random(context.random.getrandbits(128))
    indexes = (c.players for c in context.channels.values() if c.network == empty.network)
    index = next(indexes, None) or PlayerIndex(context.store, random, empty.network)
    placed = zip(known, scores, strict=True)
    while step := list(islice(placed, stepwise_scores.SCORES_A_STEP)):
        newcomers, booked, ids = [], [], neighbouring_player_ids(random)
        arrived = index.find_all({each for _, score in step for each in _spellings(score)})
        for planned, score in step:
            identity, strict = _spellings(score)
            if (player := planned or arrived.get(identity) or arrived.get(strict)) is None:
                player = arrived[identity] = next(ids)
                sighting = _sighting(score.name, identity)
                newcomers.append(PlayerKnown(player, empty.network, sighting))
                # They may speak before the log has this.
                index.note(identity, player)
            booked.append((player, score.points))
        yield [*newcomers, replace(empty, scores=tuple(booked))]


def _spellings(score: Score) -> tuple[str, str]:
    """Its identity as an import stores it, and as a server with plain case mapping does."""
    return loosely(score.identity), score.identity.lower()


def _sighting(name: str, identity: str) -> Sighting:
    bare = name.rpartition(":")[2]
    return Sighting(bare, "", bare if identity.startswith("account:") else None, identity)


KIND = ImportScores
