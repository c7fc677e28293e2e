import pytest

from tests.support.banks import challenger_bank, trivia_bank, wall_banks
from tests.support.books import faults


@pytest.fixture
def quiz(world, tmp_path):
    """A world with banks for all games and an operator, whose log must verify in the end."""
    wall_banks(tmp_path)
    bank = trivia_bank(tmp_path, *(f"Question {n}*answer{n}x" for n in range(30)))
    made = world(
        network={"channels": ["#games", "#other"]},
        challenger=challenger_bank(tmp_path),
        trivia=bank,
    )
    made.net.join("op", status="@")
    for nick in ("ann", "bob", "cheat"):
        made.net.join(nick)
        made.net.join(nick, "#other")
    yield made
    assert faults(made.config.database) == []
