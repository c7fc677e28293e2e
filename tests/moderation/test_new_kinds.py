"""A new kind of ruling stores its terms, and has none of the effects of the other kinds."""

import pytest
from twisted.internet.defer import ensureDeferred

from quizlog.history import disputes, reports
from quizlog.moderation import rulings
from quizlog.moderation.match_ruling import MatchRuling
from quizlog.moderation.question_ruling import QuestionRuling


class Note(MatchRuling, frozen=True, kw_only=True, tag="note"):
    LINE = "Ruling {id}: {points} for {name}."
    round: int
    player: str
    points: int


class Star(QuestionRuling, frozen=True, kw_only=True, tag="star"):
    LINE = Note.LINE
    player: str
    points: int


@pytest.fixture
def game(world, tmp_path, monkeypatch):
    for kind in Note, Star:
        monkeypatch.setitem(rulings.KINDS, kind.name(), kind)
    (tmp_path / "bank.txt").write_text("Capital of Italy?#Rome\n")
    world = world(hint={"questions": "bank.txt"})
    for line in "!scramble 1", "rome", "!dispute too fast", "!report too easy":
        world.say("ann", line)
    return world


def rule(world, kind):
    request = kind(by="ada", reason="why not", match="last", round=1, player="ann", points=3)
    made = ensureDeferred(rulings.rule(world.bot.moderation, request, None))
    world.wait(1)
    return made.result["line"]


@pytest.mark.parametrize("kind", [Note, Star])
def test_its_player_and_points_are_stored(game, kind):
    assert "+3 for ann" in rule(game, kind)
    assert [event["points"] for event in game.events("ruling.made")] == [3]


@pytest.mark.parametrize("kind", [Note, Star])
def test_it_closes_no_dispute_and_no_report(game, kind):
    rule(game, kind)
    assert len(list(disputes.disputes([game.reader]))) == 1
    assert len(list(reports.reports([game.reader]))) == 1


def test_it_retires_no_question(game):
    rule(game, Star)
    assert "Capital of Italy" in game.say("ann", "!scramble 1")[-1]


def test_it_leaves_a_live_round_alone(game):
    game.say("ann", "!scramble 1")
    rule(game, Star)
    assert "Correct ann" in " ".join(game.say("ann", "rome"))
