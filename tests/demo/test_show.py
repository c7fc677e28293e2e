import pytest

from quizlog.demo.show import _config
from quizlog.games.hint.rules import BONUS_POINTS


@pytest.mark.parametrize("seated", [True, False])
def test_no_single_puzzle_wins_the_opening_match(tmp_path, seated):
    (network,) = _config(tmp_path / "demo.db", 6667, seated).networks
    hint = network.channels[0].games["hint"]
    assert hint.winning_score > (max(BONUS_POINTS) if hint.bonus_chance else 1)
