"""A way of scoring is known by what it declares, and nowhere by its name."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import quizlog
from quizlog.cli.main import main
from quizlog.games.engine.scoring import BEST, POINTS, WINS, Measure, Scoring
from quizlog.games.registry import GAMES
from tests.support.matches import hint_round
from tests.web.visitor import Visitor

CROWNS = Scoring(
    "crowns",
    "Crowns",
    Measure.WINS,
    lambda voice, score, games, wins: [f"{score} crowns in {games} matches"],
    unit="♛",
    shows_wins=False,
)


@pytest.fixture
def crowned(world, monkeypatch):
    """Hint, scored in a made-up way. Ann has 4 points and 2 wins, and Bob 1 point."""
    # In place, since the tables of commands hold the frozen game too.
    monkeypatch.setitem(vars(GAMES["hint"]), "scoring", CROWNS)
    world = world(hint={"winning_score": 2})
    hint_round(world, "bob")
    hint_round(world, "ann", 4)
    world.wait(10)
    world.heard()
    return world


def test_a_new_way_of_scoring_works_in_irc(crowned):
    assert crowned.events("match.started")[0]["scoring"] == "crowns"
    (top,), (stats,) = crowned.say("ann", "!top hint"), crowned.say("ann", "!stats")
    assert top.replace("\u200b", "").endswith("all time: [1. ann - 2♛]")
    assert stats.endswith("[Hint: 2 crowns in 2 matches, rank 1 in #games]")


def test_a_new_way_of_scoring_works_on_the_command_line(crowned, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = json.loads(CliRunner().invoke(main, ["top", "--game", "hint", "--json"]).stdout)
    assert [(row["player"], row["score"]) for row in rows] == [("ann", 2)]


def test_a_new_way_of_scoring_works_in_the_pages(crowned, tmp_path):
    visitor = Visitor(tmp_path)
    assert visitor.json("/api/top?game=hint")["scoring"] == "crowns"
    assert "Crowns 1 ann home 2♛" in visitor.text("/top?game=hint")
    page = visitor.text("/players/ann")
    assert "Crowns2♛ Matches2 Total after each match" in page
    assert re.findall(r"#games: (\S+)", page) == ["1♛", "2♛"]


def test_what_each_way_of_scoring_allows():
    assert {
        each.name: (each.has_points, each.sums_points, each.keeps_high_scores)
        for each in (POINTS, WINS, BEST)
    } == {"points": (True, True, False), "wins": (False, False, False), "best": (True, False, True)}


def test_nothing_compares_a_way_of_scoring_with_a_name():
    comparison = re.compile(r"""scoring(\.name)? (==|!=|in|not in) [("'{\[]|scoring(\.name)?\]""")
    package = Path(quizlog.__file__).parent
    files = [*package.rglob("*.py"), *package.rglob("*.html")]
    assert [path.name for path in files if comparison.search(path.read_text("utf-8"))] == []
