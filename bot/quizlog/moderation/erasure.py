"""Erases people from the log, and from the memory of a running bot."""

from typing import Any

from msgspec import Struct

from quizlog.eventlog.ledger_events import PlayersForgotten
from quizlog.eventlog.store import EventStore
from quizlog.games.engine.events import PlayerId
from quizlog.history import personal_data
from quizlog.matches.registry import MatchRegistry
from quizlog_storage.log import Log


class Erasure(Struct, frozen=True):
    """What `personal_data` has found. That search is slow, so the bot does not do it."""

    players: list[str]
    own: list[int]
    mentions: list[int]
    last_seq: int


async def erase(store: EventStore, matches: MatchRegistry, erasure: Erasure) -> dict[str, Any]:
    players = tuple(map(PlayerId, erasure.players))
    async with store.exclusively():
        # First, or what they type meanwhile would be stored under the id that is being erased.
        store.forgotten.update(players)
        for runner in matches.in_memory():
            runner.forget(players)
        try:
            await store.committed()
            since = personal_data.own_since(store.reader, players, erasure.last_seq)
            seqs = [*erasure.own, *erasure.mentions, *since]
            if players:
                await store.erase(PlayersForgotten(players, tuple(erasure.mentions)), seqs)
        except Exception:
            store.forgotten.difference_update(players)
            raise
        is_scrubbed = await store.on_writer(Log.scrub)
    return {"events": len(seqs), "scrubbed": is_scrubbed}
