"""The manual's recipes for public networks are valid configs. None of them is dialled."""

import re
from pathlib import Path

from quizlog.games.registry import SETTINGS
from quizlog_config.loader import load

RECIPES = Path(__file__).parents[2] / "docs/reference/recipes.md"


def test_each_recipe_loads_with_its_password(tmp_path, monkeypatch):
    monkeypatch.setenv("QUIZ_PASSWORD", "correct-horse-7")
    path = tmp_path / "quizlog.toml"
    ports = {}
    for recipe in re.findall(r"```toml\n(.*?)```", RECIPES.read_text(), re.DOTALL):
        path.write_text(recipe)
        (network,) = load(path, SETTINGS).networks
        assert network.sasl_password or network.nickserv_password
        ports[network.name] = network.port
    assert ports == {
        "libera": 6697,
        "oftc": 6697,
        "undernet": 6667,
        "quakenet": 6667,
        "rizon": 6697,
    }
