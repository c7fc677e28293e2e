"""`quizlog questions check` tells an organiser how a set will play."""

import json

import pytest
from click.testing import CliRunner

from quizlog.cli.main import main
from tests.support.nights import FRIDAY


def check(path, data, *flags):
    path.write_bytes(data)
    return CliRunner().invoke(main, ["questions", "check", str(path), *flags]).stdout


@pytest.mark.parametrize(
    "data",
    [
        FRIDAY.encode(),
        FRIDAY.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        FRIDAY.replace(",", "\t").encode("utf-16"),
        FRIDAY.replace("Category", "Round").replace("\n,", "\n\n,").encode(),
    ],
)
def test_parts_questions_and_length(tmp_path, data):
    assert check(tmp_path / "friday.csv", data).endswith(
        "  With ordered = true: 4 questions in 2 parts, up to 3 min at 35 s each\n"
        "    Part 1, Places: 2 open, 0 with choices\n"
        "    Part 2, Music: 1 open, 1 with choices\n"
    )


def test_what_will_not_be_asked_or_not_fit_a_line(tmp_path):
    rows = f"{FRIDAY},Which river runs through Cairo?,Nile,,\n,{'Who, ' * 70 + 'then?'!r},Ann,,\n"
    shown = check(tmp_path / "friday.csv", rows.replace("'", '"').encode(), "--json")
    found = json.loads(shown)["games"]["quiz_night"]["set"]
    assert (found["questions"], found["not_asked"], found["long"]) == (5, 1, [5])
