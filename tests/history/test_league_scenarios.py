"""Quiz nights in seasons, ratings and views."""

import json

import pytest

from quizlog.api import History
from tests.history.test_ratings import ratings
from tests.history.test_season_scenarios import at, of_seasons
from tests.matches.test_linked_nights import play
from tests.support.books import faults
from tests.support.cheating import rule
from tests.support.nights import ANSWERS, friday
from tests.web.visitor import Visitor


@pytest.fixture
def pub(world, tmp_path):
    made = world(**friday(tmp_path), season="month")
    yield made
    assert faults(made.config.database) == []


def evening(pub, entries, **right):
    """Each nick in `right` answers for their team, so many times rightly."""
    pub.wait(60)
    pub.say("quinn", "!quiznight friday")
    for nick, team in entries.items():
        pub.say(nick, f"!team {team}" if team else "!play")
    pub.say("quinn", "!go")
    for number, answer in enumerate(ANSWERS):
        pub.until("answer")
        for nick, times in right.items():
            pub.tell(nick, f"!say {answer if number < times else 'five'}")
        while pub.runner() and pub.match.live_round:
            pub.wait(1)
    pub.wait(60)
    pub.heard()
    return pub.matches()[0].id


def test_teams_make_a_league_whose_champions_follow_rulings_and_erasure(pub, quizlog, tmp_path):
    evening(pub, {"ann": "Owls", "bob": "Owls", "cat": None, "dan": "Foxes"}, ann=4, cat=3, dan=1)
    second = evening(pub, {"ann": "OWLS", "eve": "OWLS", "dan": "Foxes"}, ann=2, dan=3)
    pub.play("""
        <ann> !season
        <quiz> Season 2027-01 of Quiz night, 16 days left: [1. OWLS - 1 win, 6 points] [2. Foxes - 1 win, 4 points] [3. cat - 0 wins, 3 points]
    """)
    at(pub, "2027-02-01T00:00Z")
    assert pub.heard() == [
        "<quiz> Season 2027-01 is over. Champions: [Quiz night: OWLS (ann, bob, eve) - 1 win]"
    ]
    guest = Visitor(tmp_path, public=True)
    assert "Champions: OWLS: ann, bob, eve" in guest.text("/seasons/2027-01")
    assert [each["team"] for each in guest.json("/api/seasons/2027-01")["games"][0]["league"]] == [
        "OWLS",
        "Foxes",
        "cat",
    ]
    rule(pub, "void", match=second)
    pub.wait(6)
    assert of_seasons(pub.heard())[0].endswith("goes to: [Owls (ann, bob) - 1 win]")
    rule(pub, "void", match=pub.matches()[1].id, round=1)
    rule(pub, "adjust", match=pub.matches()[1].id, player="dan", points=5)
    pub.wait(6)
    assert of_seasons(pub.heard()) == [
        "<quiz> After a ruling, season 2027-01 of Quiz night goes to: [Foxes (dan) - 1 win]"
    ]
    assert pub.reader.query("SELECT teams, champions FROM seasons_v1") == [('["Foxes"]', '["dan"]')]
    assert ',dan,"[""Foxes""]",1,' in quizlog("seasons --csv").stdout
    pub.stop()
    quizlog("forget dan --network home --yes")
    (kept,) = json.loads(quizlog("seasons --json").stdout)
    assert (kept["teams"], kept["champions"]) == (["Team 3"], ["anonymous"])
    assert b"Foxes" not in pub.config.database.read_bytes()


def test_a_team_is_rated_together_and_one_that_never_answered_not_at_all(pub):
    match = evening(pub, {"ann": "Owls", "bob": "Owls", "cat": None, "dan": "Idle"}, ann=4, cat=3)
    rated = ratings(pub, "quiz_night")
    assert (set(rated), rated["ann"]) == ({"ann", "bob", "cat"}, rated["bob"])
    assert rated["ann"][0] > 1500 > rated["cat"][0]
    with History(pub.config.database) as history:
        teams = [(each["team"], each["place"], each["points"]) for each in history.view("teams_v1")]
        players = {
            each["player"]: each["team"] for each in history.view("participants_v1", match=match)
        }
    assert teams == [("Owls", 1, 4), ("cat", 2, 3), ("Idle", 3, 0)]
    assert players == {"ann": "Owls", "bob": "Owls", "cat": None, "dan": "Idle"}
    rule(pub, "merge", player="cat", into="bob")
    assert ratings(pub, "quiz_night") == {}


def test_a_linked_night_counts_in_each_teams_own_channel(night):
    bot, away = night(season="month")
    play(bot, away)
    at(bot, "2027-02-01T00:00Z")
    assert of_seasons(bot.heard()) == []
    assert (
        away.heard()[-1]
        == "Die Saison 2027-01 ist vorbei. Meister: [Quiz night: Füchse (xavi, yara) - 1 Sieg]"
    )
    assert away.say("vera", "!top 2027-01 quiznight")[0].endswith("[1. xavi - 1] [1. yara - 1]")
    assert bot.say("op", "!top 2027-01")[0].endswith("nobody scored.")
    for view in ("attempts_v2", "participants_v1", "rating_changes_v1"):
        found = bot.reader.query(f"SELECT player, network FROM {view}")
        assert {("ann", "home"), ("xavi", "away")} == {
            each for each in found if each[0] in ("ann", "xavi")
        }
    assert set(bot.reader.query("SELECT player, network, rank, rating > 1500 FROM ratings_v1")) == {
        *((nick, "home", 1, 0) for nick in ("ann", "bob")),
        *((nick, "away", 1, 1) for nick in ("xavi", "yara")),
    }
    rule(bot, "void", match="last")
    bot.wait(6)
    assert "keinen Meister" in away.heard()[-1]
