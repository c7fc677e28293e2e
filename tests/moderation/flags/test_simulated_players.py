"""A small run of what `python -m tools.flags` measures."""

import pytest

from tools.flags import players
from tools.flags.questions import BANKS
from tools.flags.table import honest_flagged, rounds_to_flag


@pytest.mark.parametrize("bank", BANKS)
def test_every_script_is_flagged_within_ten_rounds(bank):
    found = rounds_to_flag(bank, players.script, 100, rounds=10)
    assert len(found) == 100
    assert None not in found


@pytest.mark.parametrize("bank", BANKS)
def test_no_regular_is_flagged_in_a_thousand_rounds(bank):
    assert honest_flagged(bank, tables=4, rounds=1000) == 0


@pytest.mark.parametrize(
    "cheat", [players.timed_script, players.copying_script, players.copying_friend]
)
def test_slower_cheats_are_flagged_in_the_end(cheat):
    assert None not in rounds_to_flag("choices", cheat, 20, rounds=50)
