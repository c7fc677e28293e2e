"""`decide` does no I/O and changes nothing, also when it draws a question or reads high scores."""

from copy import deepcopy
from random import Random

from msgspec.structs import replace

from quizlog.games.engine.game import Game
from tests.support.banks import challenger_bank
from tests.support.matches import challenge, finish_challenge


def test_a_decision_runs_no_sql_leaves_the_decks_alone_and_can_be_repeated(
    world, tmp_path, monkeypatch
):
    bot = world(challenger=challenger_bank(tmp_path, each_level=1))
    decide, statements, types = Game.decide, [], set()

    def decks():
        return deepcopy(
            {name: vars(deck)["_used"] for name, deck in bot.channel().decks.loaded.items()}
        )

    def twice(game, match, given, context):
        before = decks()
        bot.reader._connection.set_trace_callback(statements.append)
        try:
            first, second = (
                decide(game, match, given, replace(context, random=Random(1))) for _ in "12"
            )
        finally:
            bot.reader._connection.set_trace_callback(None)
        assert (first, decks()) == (second, before)
        types.update(step.event.TYPE for step in first)
        return first

    monkeypatch.setattr(Game, "decide", twice)
    finish_challenge(challenge(bot), ann=10)
    assert statements == []
    assert {"round.posed", "challenger.high_scores_entered"} <= types
    assert any(event["draw"].get("reshuffled") for event in bot.events("round.posed"))
