"""`import`: another bot's scores count from now on."""

from functools import partial
from random import Random

from msgspec.structs import replace

from quizlog.eventlog.ids import new_player_id
from quizlog.eventlog.ledger_events import PlayerKnown, ScoresImported
from quizlog.eventlog.name_keys import loosely
from quizlog.eventlog.streams import LEDGER
from quizlog.games.engine.events import Sighting
from quizlog.games.engine.ruling_events import Ruled
from quizlog.games.engine.translator import phrase
from quizlog.history import score_imports
from quizlog.history.disputes import StoredRuling
from quizlog.moderation.request import Decision, RulingContext, RulingRequest
from quizlog.remote import Denied

_SCORES_AN_EVENT = 500


class ImportScores(RulingRequest, frozen=True, kw_only=True, tag="import"):
    """What `quizlog import-scores` asks for, once it has read and checked its file."""

    IS_FAR_REACHING = True
    LINE = phrase("Ruling {id}: earlier scores now count in the all-time standings.")

    game: str
    channel: str
    scores: tuple[score_imports.Score, ...]

    def decide(self, context: RulingContext, draft: Ruled) -> Decision:
        reader, network = context.reader, self.network
        if not (self.game and network and self.channel and self.scores):
            raise Denied("an import needs a game, a network, a channel and scores")
        plan = score_imports.plan(reader, network, self.scores)
        for doubt in plan.doubts.values():
            raise Denied(doubt)
        if earlier := score_imports.earlier_import(reader, network, self.scores, plan):
            raise Denied(f"these scores were imported already, by ruling {earlier}")
        # Asking the system for the bytes of each id would hold up play for a second.
        random = Random(context.random.getrandbits(128))
        newcomers: dict[str, PlayerKnown] = {}
        scores = []
        for known, score in zip(plan.players, self.scores, strict=True):
            identity = loosely(score.identity)
            if known is None and identity not in newcomers:
                sighting = _sighting(score.name, identity)
                newcomers[identity] = PlayerKnown(new_player_id(random), network, sighting)
            scores.append((known.id if known else newcomers[identity].player, score.points))
        part = partial(ScoresImported, draft.id, self.game, network, self.channel)
        starts = range(0, len(scores), _SCORES_AN_EVENT)
        parts = [part(tuple(scores[at : at + _SCORES_AN_EVENT])) for at in starts]

        def follow() -> None:
            context.store.append(LEDGER, [*newcomers.values(), *parts])
            # One of them may speak before the log has all this.
            if channel := next(
                (c for c in context.channels.values() if c.network == network), None
            ):
                for identity, newcomer in newcomers.items():
                    channel.players.note(identity, newcomer.player)

        where = replace(draft, network=network, channels=(self.channel,), game=self.game)
        return context.on_ledger(replace(where, points=sum(each for _, each in scores)), follow)

    @classmethod
    def undo(cls, context: RulingContext, target: StoredRuling, draft: Ruled) -> Decision:
        """The players stay known, since they may have played by now."""
        reversals = [
            replace(part, ruling=draft.id, scores=tuple((who, -each) for who, each in part.scores))
            for part in score_imports.parts(context.reader, target.ruled.id)
        ]
        return context.on_ledger(draft, partial(context.store.append, LEDGER, reversals))


def _sighting(name: str, identity: str) -> Sighting:
    bare = name.rpartition(":")[2]
    return Sighting(bare, "", bare if identity.startswith("account:") else None, identity)


KIND = ImportScores
