"""Other bots' own score files, and files with several channels."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

IMPORT = "import-scores old --game trivia --dry-run"
TWO_CHANNELS = "username,points_made,channel\nann,120,#Quiz\ncat,9,#other\nann,x,#other\n"


@pytest.fixture(autouse=True)
def config(quizlog):
    Path("quizlog.toml").write_text('[networks.home]\nhost = "irc.test"\nchannels = ["#quiz"]\n')


def imported(quizlog, options=""):
    result = json.loads(quizlog(f"{IMPORT} --json {options}").stdout)
    return {each["name"]: each["points"] for each in result["scores"]}, result["left_out"]


def database(script):
    with closing(sqlite3.connect("old")) as db:
        db.executescript(script)


@pytest.mark.parametrize(
    "text",
    [
        "[scores]\nann=120\n[bob]=30\n",
        "; kept by mIRC\r\n[punktid]\r\nann = 120\r\n~bob~ = 30\r\n",
        "ann=120\n[bob]=30\n",
        "ann=120 # checked\n[bob]=30\t; so is this\n",
        "[Streak]\nann=4\n[Score]\nann=120\n[bob]=30\n[Time]\nann=1.5\n",
        "[settings]\ndelay=3\n[#quiz]\nann=120\n[bob]=30\n",
        "[ann]\nScore=120\nStreak=3\n[~bob~]\nscore=30\n",
        "ann;120;2.5;4;61;24/12/2009;120;*!*@a.test\n[bob];30;3;1;40;25/12/2009;30;*!*@b.test\n",
        "::N2:1 0 1 0 1 0 1 0 1\n:N:ann * a@a.test 1 1 2 1 3 1 120 6 1 1 - -\n"
        ":N:[bob] bob b@b.test 0 0 0 0 0 0 30 2 1 1 - -\n",
        "# rankings\nwinscore: 200\nlastsolver: ann = 2\n"
        "1600000000 120 : ann at *!a@a.test\n1600000009 30 : [bob] at *!b@b.test\n",
    ],
)
def test_a_bots_own_file_imports_as_it_is(quizlog, text):
    Path("old").write_text(text)
    assert imported(quizlog) == ({"ann": 120, "[bob]": 30}, 0)


@pytest.mark.parametrize(
    "text",
    [
        TWO_CHANNELS,
        "nick;chan;score\nann;quiz;120\ncat;other;9\nbob;other;1\nTotal;;130\n",
        "[#other]\ncat=9\nann=1\n[#quiz]\nann=120\n",
    ],
)
def test_rows_of_other_channels_are_left_out_and_counted(quizlog, text):
    Path("old").write_text(text)
    assert imported(quizlog) == ({"ann": 120}, 2)
    assert "Rows of other channels left out: 2." in quizlog(IMPORT).stdout


def test_a_channel_may_have_had_another_name(quizlog):
    Path("old").write_text("[#old]\nann=120\n")
    assert 'no scores of #quiz; --from-channel chooses from "#old"' in quizlog(IMPORT, 1).stderr
    assert imported(quizlog, "--from-channel #old") == ({"ann": 120}, 0)


def test_an_early_triviatime_database_has_no_channels(quizlog):
    database(
        "CREATE TABLE triviauserlog (username, points_made);"
        "INSERT INTO triviauserlog VALUES ('ann', 100), ('Ann', 20), ('total', 3);"
    )
    before = Path("old").read_bytes()
    assert imported(quizlog) == ({"Ann": 120, "total": 3}, 0)
    assert Path("old").read_bytes() == before


def test_another_database_is_refused(quizlog):
    database("CREATE TABLE scores (name, points)")
    assert "not TriviaTime's" in quizlog(IMPORT, 1).stderr
    Path("old").write_bytes(b"SQLite format 3\0" + b"x" * 200)
    assert "not a readable SQLite database" in quizlog(IMPORT, 1).stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[week]\nann=1\n[month]\nann=2\n", "several sections"),
        ("[scores]\nann=1\nbob 2\n", 'old:3: "bob 2" has no ='),
        ("[scores]\n~ann=1\n", "may be [ or ]"),
        ("[ann]\nscore=1\ntotal=2\n", 'both "score" and "total"'),
        ("::N:1600000000\n:N:ann * a@a.test 5\n", "old:2: is no player's line"),
        ("1 2 : 40 30 -- ann a\n1 2 : 40\n", "old:2: is not a score as MoxQuizz"),
        (TWO_CHANNELS + "bob,3,\n", 'old:5: "bob" has no channel'),
        ("[scores]\n" + "a=1\n" * 100_001, "limit of 100,000 rows"),
    ],
    ids=range(8),
)
def test_what_is_in_doubt_is_not_guessed(quizlog, text, cause):
    Path("old").write_text(text)
    assert cause in quizlog(IMPORT, 1).stderr


@pytest.mark.parametrize(
    "text",
    [
        "Nick,Score,Room\nann,120,#quiz\ncat,9,#other\n",
        "Rank,Target,Nick,Score\n#1,#quiz,ann,120\n#2,#other,cat,9\n",
        '{"#quiz": {"ann": 120}, "#other": {"cat": 9}}',
    ],
)
def test_channels_are_known_by_their_names(quizlog, text):
    Path("old").write_text(text)
    assert imported(quizlog) == ({"ann": 120}, 1)


def test_ranks_colours_and_errors_are_no_channels(quizlog):
    Path("old").write_text("Rank,Nick,Score,Colour,Mean\n#1,ann,120,#ff0000,#DIV/0!\n")
    assert imported(quizlog) == ({"ann": 120}, 0)


def test_a_channel_counts_though_the_first_record_has_none(quizlog):
    records = [{"nick": "ann", "score": 120}, {"nick": "cat", "score": 9, "channel": "#other"}]
    Path("old").write_text(json.dumps(records))
    assert "has no scores of #quiz" in quizlog(IMPORT, status=1).stderr


def test_the_scores_of_several_networks_are_refused(quizlog):
    Path("old").write_text("nick,points,network\nann,120,one\ncat,9,two\n")
    assert 'several networks ("one", "two")' in quizlog(IMPORT, status=1).stderr
