"""Full collections are rare and hold up every countdown, so rounds must leave none to do."""

import gc
from collections import Counter

import pytest

from tests.support.banks import trivia_bank
from tests.support.matches import trivia_round
from tests.support.network import IRCV3


def left_to_the_collector(play):
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        play()
        gc.collect()
        kinds = Counter(map(type, gc.garbage))
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    return {kind: count for kind, count in kinds.items() if "quizlog" in kind.__module__}


@pytest.fixture(params=[IRCV3, ""], ids=["echoes", "no echoes"])
def game(world, tmp_path, request):
    bank = trivia_bank(tmp_path, *(f"Question {number}?*Paris" for number in range(50)))
    return world(capabilities=request.param, trivia=bank)


def test_rounds_leave_no_cycles(game):
    game.say("ann", "!trivia 50")
    # More lines than the bot keeps track of for refusals.
    assert left_to_the_collector(lambda: trivia_round(game, "ann", 40)) == {}
    assert game.match.round.number == 40
