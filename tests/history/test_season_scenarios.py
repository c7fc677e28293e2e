"""Seasons: their ends, their corrections, and the boards of past periods."""

import json
from datetime import date, datetime

import pytest

from quizlog.api import History
from quizlog.history.calendar_periods import Period
from tests.support.books import faults, tables
from tests.support.cheating import rule
from tests.support.matches import hint_round
from tests.web.visitor import Visitor

OVER = "<quiz> Season 2027-01 is over. Champions: [Hint: ann - 2]"


def at(world, time):
    """The wall clock jumps, and the bot has its next beat."""
    world.wall_offset = datetime.fromisoformat(time).timestamp() - world.time.seconds()
    world.wait(6)


def of_seasons(lines):
    return [line for line in lines if "eason" in line and "Ruling" not in line]


def champions(world):
    with History(world.config.database) as history:
        return [(each.season, each.champions, each.corrected) for each in history.seasons()]


@pytest.fixture
def january(world):
    """On the 15th in Berlin, ann has 2 points and bob 1. The match is over."""
    made = world(
        season="month", timezone="Europe/Berlin", network={"channels": ["#games", "#staff"]}
    )
    made.net.join("op", status="@")
    hint_round(made, "ann", 2)
    hint_round(made, "bob")
    made.say("op", "!stop")
    made.wait(5)
    made.heard()
    yield made
    assert faults(made.config.database) == []


def test_a_season_ends_at_the_channels_midnight_and_the_boards_begin_again(january):
    january.play("""
        <ann> !season
        <quiz> Season 2027-01 of Hint, 16 days left: [1. ann - 2] [2. bob - 1]
    """)
    at(january, "2027-01-31T22:59:40Z")
    assert january.heard() == []
    january.play(f"""
        (20 s later)
        {OVER}
    """)
    hint_round(january, "bob")
    january.play("""
        <ann> !season
        <quiz> Season 2027-02 of Hint, 27 days left: [1. bob - 1] Champion of 2027-01: [ann - 2]
        <bob> !top
        <quiz> Top of Hint, season 2027-02: [1. bob - 1]
        <bob> !rank
        <quiz> Rank of bob in Hint, season 2027-02: 1 of 1, with a score of 1.
        <ann> !rank
        <quiz> You have no rank in Hint (season 2027-02) here yet.
        <op> !top all
        <quiz> Top of Hint, all time: [1. ann - 2] [1. bob - 2]
    """)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("hint 2027-01", "2027-01: [1. ann - 2] [2. bob - 1]"),
        ("last month", "2027-01: [1. ann - 2] [2. bob - 1]"),
        ("last season", "season 2027-01: [1. ann - 2] [2. bob - 1]"),
        ("2027-w2", "2027-W02: [1. ann - 2] [2. bob - 1]"),
        ("2027-01-15", "2027-01-15: [1. ann - 2] [2. bob - 1]"),
        ("quarter", "this quarter: [1. ann - 2] [2. bob - 1]"),
        ("2026", "2026: nobody scored."),
        ("yesterday", "2027-02-01: nobody scored."),
        *((bad, "Type !top, then") for bad in ("2027-13", "2027-W54", "9999", "last", "week 2027")),
    ],
)
def test_top_takes_any_period(january, typed, said):
    at(january, "2027-02-02T12:00Z")
    january.heard()
    assert said in january.say("ann", f"!top {typed}")[0]


def test_periods_follow_each_other_without_a_gap_and_are_found_by_their_names():
    for kind in ("day", "week", "month", "quarter", "year"):
        period = Period.around(kind, date(2026, 12, 1))
        for _ in range(70):
            assert Period.named(period.name) == period == period.following.previous
            assert Period.around(kind, period.last) == period
            period = period.following
    assert Period.around("week", date(2027, 1, 3)).name == "2026-W53"


def test_a_bot_that_was_down_for_months_tells_it_once(january):
    january.kill()
    at(january, "2027-04-10T12:00Z")
    january.start()
    january.wait(12)
    assert january.heard() == [OVER]
    january.kill()
    january.start()
    january.wait(12)
    assert january.heard() == []
    assert champions(january) == [("2027-01", ["ann"], False)]
    assert "Season 2027-04 " in january.say("ann", "!season")[0]


@pytest.mark.parametrize("commits", range(4))
def test_a_crash_at_any_commit_of_the_ending_neither_loses_nor_doubles_it(january, commits):
    january.held_writes = []
    at(january, "2027-02-01T00:00Z")
    for _ in range(commits):
        january.wait(0)
        if january.held_writes:
            january.held_writes.pop(0)()
    january.kill()
    january.start()
    january.wait(12)
    assert january.heard() == [OVER]
    assert (
        january.reader.value(
            "SELECT count(*) FROM events WHERE match GLOB '*games' AND type = 'season.closed'"
        )
        == 1
    )


def test_a_channel_hears_of_it_however_long_the_bot_was_out(january):
    january.channel().output.fall_silent()
    at(january, "2027-02-01T00:00Z")
    assert champions(january) == [("2027-01", ["ann"], False)]
    january.wait(4000)
    assert january.heard() == []
    january.channel().output.speak_again()
    january.wait(6)
    assert january.heard() == [OVER]


def test_rulings_correct_the_champions_and_say_so(january, quizlog):
    def after(kind, **terms):
        made = rule(january, kind, **terms)
        january.wait(6)
        return made, of_seasons(january.heard())

    at(january, "2027-02-01T00:00Z")
    goes = "<quiz> After a ruling, season 2027-01 of Hint goes to: "
    assert after("adjust", match="last", player="ann", points=1)[1] == []
    assert json.loads(quizlog("seasons --json").stdout)[0]["score"] == 3
    made, said = after("disqualify", match="last", player="ann")
    assert (said, champions(january)) == ([f"{goes}[bob - 1]"], [("2027-01", ["bob"], True)])
    assert after("undo", undoes=made)[1] == [f"{goes}[ann - 3]"]
    made, said = after("merge", player="ann", into="bob")
    assert (said, champions(january)) == ([], [("2027-01", ["bob"], True)])
    assert after("undo", undoes=made)[1] == [f"{goes}[ann - 3]"]
    assert after("void", match="last")[1] == [
        "<quiz> After a ruling, season 2027-01 of Hint has no champion."
    ]
    before = tables(january.reader)
    january.rebuild()
    assert tables(january.reader) == before


def test_a_ruling_with_no_bot_corrects_it_at_once_and_is_told_later(january, quizlog):
    at(january, "2027-02-01T00:00Z")
    january.stop()
    january.heard()
    quizlog("rule adjust last --player bob --points 1 --reason lag")
    assert champions(january) == [("2027-01", ["ann", "bob"], True)]
    january.start()
    january.wait(6)
    assert of_seasons(january.heard()) == [
        "<quiz> After a ruling, season 2027-01 of Hint goes to: [ann, bob - 2]"
    ]


@pytest.mark.parametrize(("zone", "time"), [("Asia/Tokyo", "20:00"), ("America/Denver", "23:30")])
def test_another_time_zone_around_the_end_makes_one_champion_and_no_gap(january, zone, time):
    at(january, f"2027-01-31T{time}Z")
    january.document["defaults"]["timezone"] = zone
    january.reload()
    january.wait(12)
    assert january.heard() == [OVER]
    first, second = january.reader.query(
        "SELECT season, since, before FROM seasons WHERE channel = '#games'"
    )
    assert (second[0], second[1]) == ("2027-02", first[2])


def test_seasons_that_are_turned_off_name_no_champion(january):
    january.document["defaults"]["season"] = "off"
    january.reload()
    january.wait(6)
    at(january, "2027-02-01T00:00Z")
    january.play("""
        <ann> !season
        <quiz> For ann: This channel has no seasons. !top shows its best players.
        <bob> !top season
        <quiz> For bob: This channel has no seasons. !top shows its best players.
        <op> !top last season
        <quiz> For op: No season has ended in this channel yet.
    """)
    assert champions(january) == []


def test_every_reader_has_the_champions_and_the_public_only_its_own(january, quizlog, tmp_path):
    for nick in ("host", "cat"):
        january.net.join(nick, "#staff")
    hint_round(january, "cat", channel="#staff")
    at(january, "2027-02-01T00:00Z")
    assert quizlog("seasons --csv").stdout.splitlines()[1:] == [
        "home,#games,hint,2027-01,ann,,2,False",
        "home,#staff,hint,2027-01,cat,,1,False",
    ]
    assert january.reader.query("SELECT season, champions, score, ended_at FROM seasons_v1")[0] == (
        "2027-01",
        '["ann"]',
        2,
        "2027-01-31T23:00:00.000Z",
    )
    assert '"players": ["ann"]' in quizlog("events").stdout
    assert "cat" in Visitor(tmp_path).text("/seasons")
    guest = Visitor(tmp_path, public=True)
    assert "2027-01 Hint #games on home ann 2" in guest.text("/seasons")
    assert "Champion: ann Rank" in guest.text("/seasons/2027-01?network=home&channel=%23games")
    assert "Nobody has scored" in guest.text("/seasons/2027-02")
    guest.page("/seasons/2027-01?channel=%23staff", 404)
    assert not [
        url for url, page in guest.crawl("/seasons").items() if "staff" in page or ">cat<" in page
    ]
    january.stop()
    quizlog("forget ann --network home --yes")
    assert guest.json("/api/seasons")["seasons"][0]["champions"] == ["anonymous"]
