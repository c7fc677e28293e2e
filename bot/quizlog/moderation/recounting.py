"""Works out afresh what a game carries from match to match, such as Trivia's record."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from quizlog.games.engine.events import Place
from quizlog.games.engine.game import Game
from quizlog.games.engine.ruling_events import AfterRuling
from quizlog.games.engine.scorecard import Scorecard
from quizlog.history import past_rounds
from quizlog.moderation.match_handle import MatchHandle, latest_id
from quizlog.moderation.request import RulingContext
from quizlog_storage.reader import Reader


async def recount(
    context: RulingContext, place: Place, game: Game[Any, Any], unstored: Mapping[str, Scorecard]
) -> tuple[MatchHandle, list[AfterRuling]]:
    """The channel's latest match, and the events that put it right. Store them before awaiting."""

    def read(latest: str, reader: Reader) -> list[AfterRuling]:
        assert game.recount is not None
        return game.recount(past_rounds.before_latest(reader, place, game.name, latest, unstored))

    counted_for, events = "", []
    # Another match may begin during the read.
    while (latest := str(latest_id(context, place, game))) != counted_for:
        await context.store.committed()
        counted_for, events = latest, await context.store.read_for_change(partial(read, latest))
    handle = MatchHandle(context, place, latest)
    state = handle.state
    return handle, [each for each in events if game.evolve(state, each, state.clock) != state]
