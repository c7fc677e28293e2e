import io
import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from quizlog.cli import progress
from quizlog.cli.main import main
from quizlog.questions.formats.reading import READERS


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("good").write_text("Capital of Peru?#Quito#Lima#Bern#b\n")
    Path("flawed").write_text("Capital of Peru?*Cusco\nbroken\nSmall café?*bistro\n", "utf-8")
    Path("prose").write_text("Hello there\n")


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, ["questions", *arguments], stdin, catch_exceptions=False)


def test_check_passes_a_good_file():
    result = run("check", "good")
    assert result.exit_code == 0
    assert result.stdout.splitlines()[1].split() == ["1", "0", "hash", "good"]
    assert "(hint.questions): yes, 1 to draw" in result.stdout


def test_check_gives_each_problem_its_place_and_goes_on_past_a_refusal():
    result = run("check", "missing", "good", "prose", "flawed")
    assert result.exit_code == 1
    missing, prose, conflict, skipped = result.stdout.splitlines()[:4]
    assert missing == "missing: refused: no such file or folder"
    assert prose.startswith("prose: refused: is of no known format")
    assert conflict == 'flawed:1: conflict: the answer is "Cusco", but good:1 has "Lima"'
    assert skipped == "flawed:2: skipped: no * between question and answer"
    assert "2 refused, 1 conflict, 1 skipped" in result.stderr


def test_check_as_json_says_what_a_game_lacks():
    Path("short").write_text("Vitamin in lemons?#C\nbroken\n")
    report = json.loads(run("check", "--json", "short").stdout)
    assert report["files"] == [{"file": "short", "format": "hash", "questions": 1, "skipped": 1}]
    assert [(each["line"], each["kind"]) for each in report["problems"]] == [(2, "skipped")]
    assert report["games"]["hint"] == {
        "supplied": False,
        "settings": {"questions": {"questions": 0, "missing": ["answers to scramble"]}},
    }


def test_a_file_passed_over_is_named():
    Path("README").write_text("Hello")
    result = run("check", "[gR]*")
    assert (result.exit_code, result.stderr.split(":")[:2]) == (0, ["README", " passed over"])


@pytest.mark.parametrize("command", [["check"], ["check", "--json"], ["convert"]])
def test_no_file_can_drive_the_terminal(command):
    Path("\x1b[2J").write_text("One\x1b[2J\x9b?#1\nTwo?#x#y#z#\x1b[2J\n", "utf-8")
    output = CliRunner().invoke(main, ["questions", *command, "\x1b[2J", "\x07"], color=True).output
    assert "[2J" in output
    assert output.replace("\n", "").isprintable()


def test_convert_prints_a_format_that_converts_to_itself():
    result = run("convert", "good", "flawed")
    assert result.exit_code == 0
    assert result.stderr == "flawed:2: skipped: no * between question and answer\n"
    assert json.loads(result.stdout.splitlines()[0]) == {
        "question": "Capital of Peru?",
        "answers": ["Lima"],
        "choices": ["Quito", "Lima", "Bern"],
        "ordered": True,
    }
    Path("converted").write_bytes(result.stdout_bytes)
    assert run("convert", "converted").stdout == result.stdout


def test_convert_prints_nothing_of_a_refused_file():
    Path("bomb").write_text("One?: &a [1]\nTwo?: *a\n")
    result = run("convert", "--format", "yaml", "bomb")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "bomb:2: uses YAML aliases" in result.stderr


@pytest.mark.parametrize(
    "arguments", [["check"], ["convert", "--format", "gift", "good"], ["judge", "one"]]
)
def test_wrong_usage(arguments):
    assert run(*arguments).exit_code == 2


def test_the_help_names_every_format():
    words = run("convert", "--help").stdout.replace("-\n", "-").replace(" ", "")
    assert [name for name in READERS if name not in words] == []


def test_judge_one_pair():
    assert run("judge", "-40", "-40").stdout == "accept\texact\n"
    assert run("judge", "--language", "de", "Die Elbe", "elbe").stdout == "accept\tarticle\n"
    assert json.loads(run("judge", "--json", "C#", "C").stdout)["verdict"] == "reject"


def test_judge_reads_pairs_as_they_were_saved():
    result = run("judge", stdin=b"\xef\xbb\xbfOslo\tOslo\r\n\nK\xc3\xb6ln\tK\xf6ln\nOslo\t\n")
    assert result.stdout == "accept\texact\naccept\texact\nreject\tempty\n"


def test_judge_stops_at_a_line_without_a_tab():
    result = run("judge", stdin="Oslo\tOslo\nOslo Bern\n")
    assert (result.exit_code, "line 2" in result.stderr) == (2, True)


@pytest.mark.parametrize("total", [3, None])
@pytest.mark.parametrize("on_terminal", [True, False])
def test_progress_shows_on_a_terminal_only(monkeypatch, on_terminal, total):
    stream = io.StringIO()
    stream.isatty = lambda: on_terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    assert list(progress.with_progress("abc", "Reading", total)) == ["a", "b", "c"]
    assert ("Reading" in stream.getvalue()) is on_terminal


def test_check_says_that_a_count_for_several_levels_is_that_of_the_scarcest():
    printed = CliRunner().invoke(main, ["questions", "check", "starter:en"]).stdout
    assert "(challenger.questions): yes, 100 to draw of the scarcest kind or level" in printed


POLISH = "Stolica Polski?*Warszawa\nMiasto włókniarzy?*Łódź\n"


@pytest.mark.parametrize("command", ["check", "convert"])
def test_a_file_that_is_not_unicode_gets_a_note_unless_it_names_its_encoding(command):
    Path("old").write_bytes("Capital of Peru?*Lima\nSmall café?*bistro\n".encode("cp1252"))
    result = run(command, "old")
    assert (result.exit_code, result.stderr) == (
        0,
        'old:2: not Unicode, so read as Windows-1252: "Small café?*bistro";'
        " if that is wrong, name the encoding with --encoding\n",
    )
    assert run(command, "old", "--encoding", "cp1252").stderr == ""


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_the_note_quotes_the_first_line_that_is_not_utf_8(end):
    start = f"\ufeffOn the Limmat?*Zürich{end}" * 40
    Path("old").write_bytes(start.encode() + f"Small café?*bistro{end}".encode("cp1252"))
    note = 'old:41: not Unicode, so read as Windows-1252: "Small café?*bistro";'
    assert note in run("convert", "old").stderr


def test_convert_reads_the_named_encoding():
    Path("old").write_bytes(POLISH.encode("cp1250"))
    last = run("convert", "old", "--encoding", "Windows-1250").stdout.splitlines()[-1]
    assert json.loads(last) == {"question": "Miasto włókniarzy?", "answers": ["Łódź"]}


@pytest.mark.parametrize(
    ("saved", "named", "status", "said"),
    [
        ("cp1250", "polish", 2, 'unknown encoding "polish"'),
        ("cp1250", "utf-8", 1, "old: is not utf-8: line 2 has the byte 0xB3"),
        ("utf-8", "cp1250", 1, "old: is UTF-8, not cp1250"),
    ],
)
def test_a_wrong_encoding_is_refused_with_the_cause(saved, named, status, said):
    Path("old").write_bytes(POLISH.encode(saved))
    result = run("convert", "old", "--encoding", named)
    assert (result.exit_code, result.stdout) == (status, "")
    assert said in result.stderr
