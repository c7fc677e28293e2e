"""`quizlog questions judge --lenient`."""

import json

from click.testing import CliRunner

from quizlog.cli.main import main


def said(*arguments, stdin=None):
    result = CliRunner().invoke(main, ["questions", "judge", *arguments], input=stdin)
    assert result.exit_code == 0, result.output
    return result.stdout.splitlines()


def test_it_is_strict_unless_asked():
    assert said("Mount Everest", "everest") == ["reject\tdifferent answer"]
    assert said("--lenient", "Mount Everest", "everest") == ["accept\tclass word"]


def test_the_question_is_evidence():
    pair = ("--lenient", "Blue whale", "blue")
    assert said(*pair) == ["reject\tdifferent answer"]
    assert said("--question", "Which whale is heaviest?", *pair) == [
        "accept\twords of the question"
    ]


def test_a_third_column_goes_before_the_option():
    lines = "Blue whale\tblue\nBlue whale\tblue\tWhich animal?\r\nBlue whale\tblue\t\n"
    verdicts = said("--lenient", "--question", "Which whale?", stdin=lines)
    assert [line.split("\t")[0] for line in verdicts] == ["accept", "reject", "accept"]


def test_a_third_column_changes_no_strict_verdict():
    lines = "Blue whale\tblue\tWhich whale?\nOslo\tOslo\tWhere?\n"
    assert said(stdin=lines) == ["reject\tdifferent answer", "accept\texact"]


def test_a_language_and_json():
    (line,) = said("--lenient", "--language", "de", "--json", "Paris", "in Paris")
    assert json.loads(line) == {"verdict": "accept", "reason": "lead-in"}


def test_tags_and_brackets_are_read_as_in_a_file():
    lines = "(Marie) Curie\tcurie\nSiam (or Sayam)\tsayam\n<i>Emma</i>\temma\nf(x)\tf\n"
    verdicts = [line.split("\t")[0] for line in said(stdin=lines)]
    assert verdicts == ["accept", "accept", "accept", "reject"]
