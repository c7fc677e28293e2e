"""`quizlog import-scores`."""

import json
from pathlib import Path

import pytest

from quizlog.cli.score_files.reading import read
from quizlog.questions.formats.document import Document
from tests.questions.test_tables import workbook
from tests.support.books import tables
from tests.support.matches import hint_round

IMPORT = "import-scores old.csv --game hint"


@pytest.fixture
def site(world):
    """ann has a point as a guest, and alice has one as the account Wonderland."""
    world = world()
    world.net.join("alice", account="Wonderland")
    for nick in ("ann", "alice"):
        hint_round(world, nick)
    world.kill()
    return world


def write(text):
    Path("old.csv").write_text(text)


def top(quizlog, options=""):
    listed = json.loads(quizlog(f"top --game hint --json {options}").stdout)
    return {each["player"]: each["score"] for each in listed}


def test_points_count_for_all_time_once_and_can_be_undone(quizlog, site):
    write("Name,Points\nANN,10\nalice,20\nbob,5\nidle,0\n")
    before = Path("quizlog.db").read_bytes()
    assert "account:wonderland" in quizlog(f"{IMPORT} --dry-run").stdout
    assert Path("quizlog.db").read_bytes() == before

    ruling = json.loads(quizlog(f"{IMPORT} --json").stdout)["id"]
    assert top(quizlog) == {"alice": 21, "ann": 11, "bob": 5}
    assert top(quizlog, "--since 1971-01-01") == {"alice": 1, "ann": 1}
    write('{"bob": 5, "alice": 20, "ann": 10}')
    assert f"imported already, by ruling {ruling}" in quizlog(IMPORT, 1).stderr

    quizlog(f"rule undo {ruling} --reason wrong")
    assert top(quizlog) == {"alice": 1, "ann": 1}
    quizlog(IMPORT)
    quizlog("forget bob --network home --yes")
    assert b"bob" not in Path("quizlog.db").read_bytes()
    quizlog(IMPORT, 1)
    quizlog("verify")
    site.start()
    live = tables(site.reader)
    site.rebuild()
    assert tables(site.reader) == live


@pytest.mark.parametrize("mapping", ["ascii", "rfc1459"])
def test_people_find_their_points_under_either_case_mapping(quizlog, site, mapping):
    write("[Bob],5\naccount:Cat,7\n")
    quizlog(IMPORT)
    site.start()
    site.net.send(f":irc.test 005 quiz CASEMAPPING={mapping} :are supported")
    site.net.join("kitty", account="cat")
    for _ in range(2):
        for nick in ("[Bob]", "kitty", "cat"):
            hint_round(site, nick)
        site.say("op", "!stop", status="@")
    assert top(quizlog) == {"kitty": 9, "[Bob]": 7, "cat": 2, "alice": 1, "ann": 1}


def test_every_bad_row_is_named_and_nothing_is_imported(quizlog, site):
    write("Nick;Score\nbob;5\ncat;12,5\nAnn Lee;3\ndan;\nBOB;1\neve;1;2\nTotal;9\n")
    assert quizlog(IMPORT, 1).stderr.splitlines() == [
        'old.csv:3: "cat" has "12,5", which is not a whole number',
        'old.csv:4: "Ann Lee" is neither a nick nor account:NAME',
        'old.csv:5: "dan" has no points',
        'old.csv:6: "BOB" is in line 2 too; --add-up sums such rows',
        "old.csv:7: has 3 cells; expected 2; check its quotes",
        "Error: nothing was imported; bad rows: 5",
    ]
    assert top(quizlog) == {"alice": 1, "ann": 1}


def test_a_name_that_two_players_have_must_be_singled_out(quizlog, site):
    site.start()
    site.net.join("annie", account="ann")
    hint_round(site, "annie")
    site.kill()
    write("bob,1\nann,4\nann,6\n")
    refusal = quizlog(f"{IMPORT} --add-up", 1).stderr
    assert 'old.csv:2: "ann" may be account:ann or nick:ann' in refusal
    quizlog(f"{IMPORT} --add-up --accounts")
    assert top(quizlog)["annie"] == 11


def test_it_works_before_the_first_start_and_only_for_a_configured_channel(quizlog):
    Path("quizlog.toml").write_text(
        '[networks.home]\nhost = "irc.test"\nchannels = ["#Quiz", "#b"]\npassword_env = "UNSET"\n'
    )
    write("bob 5\n")
    assert "choose from #quiz on home, #b on home" in quizlog(IMPORT, 2).stderr
    assert "no such channel" in quizlog(f"{IMPORT} --channel #quis", 2).stderr
    assert "does not count" in quizlog("import-scores old.csv --game challenger", 2).stderr
    quizlog(f"{IMPORT} --channel #QUIZ --dry-run")
    assert not Path("quizlog.db").exists()
    quizlog(f"{IMPORT} --channel #QUIZ")
    assert top(quizlog, "--channel #quiz") == {"bob": 5}


@pytest.mark.parametrize(
    "saved",
    [
        b"J\xf6rg|away,1200\r\n{x},7\r\n",
        "Jörg|away\t1 200\n{x}\t7.0\n".encode("utf-16"),
        "sep=;\nScores 2019\n\nPlatz;Spieler;Punkte\n1;Jörg|away;1.200\n2;{x};7\n;Summe;1.207\n",
        '\ufeffusername,points_made,day\n@Jörg|away,"1,200",3\n,,\n{x},7,4\n',
        "sep=;\n;Jörg|away;1200\n;{x};7\n",
        '{"Jörg|away": 1200, "{x}": "7"}',
        '[{"rank": 1, "player": "Jörg|away", "score": 1200}, {"player": "{x}", "score": 7}]',
    ],
)
def test_a_table_is_read_however_it_was_saved(tmp_path, saved):
    (path := tmp_path / "scores").write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    rows, flaws, *_ = read(Document.load(path), "#games")
    assert ([row[1:] for row in rows], flaws) == ([("Jörg|away", 1200), ("{x}", 7)], [])


def test_a_workbook_gives_the_one_sheet_that_has_scores(quizlog, site):
    notes = {1: ["Kept by hand since 2009"]}
    scores = {
        1: ["All-time scores"],
        3: ["Rank", "Nick", "Points"],
        4: [1, "bob", 1200.0],
        5: [2, "ann", "7"],
        6: ["", "Total", "><f>SUM(D4:D5)</f><v>1207</v>"],
    }
    command = "import-scores old.xlsx --game hint"
    file = Path("old.xlsx")

    file.write_bytes(workbook(scores, scores))
    assert "has several sheets (S0, S1)" in quizlog(command, 1).stderr
    # In a cell that holds a number, the mark is a decimal point and groups no thousands.
    file.write_bytes(workbook(scores | {5: [2, "ann", 1.234]}))
    assert 'old.xlsx:5: "ann" has "1.234", which is not a whole' in quizlog(command, 1).stderr
    file.write_bytes(workbook(notes, scores))
    quizlog(command)
    assert top(quizlog) == {"bob": 1200, "ann": 8, "alice": 1}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ann;12.500\nbob;3.250\n", "write it without a separator"),
        ('{"ann": 1.234, "bob": 2}', "not a whole number"),
        ('{"ann": 1, "ann": 2}', "there twice"),
        ('{"ann": 1,\n"bob"}', "old.csv:2: is not valid JSON"),
        ("Name,Score,Total\nann,1,2\n", 'both "Score" and "Total"'),
        ("ann,1\nbob,2\ntotal,9\n", "not the sum"),
        ("1,ann,5\n2,bob,4\n", "a header with"),
        ("ann,1.23457E+11\n", "may be rounded"),
        ("Name,Points\n", "holds no scores"),
    ],
)
def test_what_is_in_doubt_is_not_guessed(quizlog, site, text, cause):
    write(text)
    assert cause in quizlog(IMPORT, 1).stderr


def test_names_are_read_in_the_named_encoding(quizlog, site):
    Path("old.csv").write_bytes("ann,1\nMichał,7\n".encode("cp1250"))
    note = 'old.csv:2: not Unicode, so read as Windows-1252: "Micha³,7"'
    assert note in quizlog(f"{IMPORT} --dry-run").stderr
    assert "is not utf-8: line 2" in quizlog(f"{IMPORT} --encoding utf-8", status=1).stderr
    assert quizlog(f"{IMPORT} --encoding cp1250").stderr == ""
    assert top(quizlog)["Michał"] == 7


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lambda: "a,1\n" * 100_001, "limit of 100,000 rows"),
        # The line that is too long is never reached.
        (lambda: "a,1\n" * 500_000 + "x" * 70_000, "limit of 100,000 rows"),
        (lambda: json.dumps(dict.fromkeys(range(100_001), 1)), "limit of 100,000 rows"),
        (lambda: "a,1\n" * (2**22 + 1), "limit of 16 MiB"),
    ],
)
def test_a_file_above_the_limit_is_refused(quizlog, site, text, cause):
    write(text())
    assert cause in quizlog(IMPORT, 1).stderr
