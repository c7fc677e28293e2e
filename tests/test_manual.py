"""The manual's examples print what it says they print, on the match that it shows."""

import re
import shlex
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlite_utils.cli import cli as sqlite_utils

from quizlog.cli.main import main
from quizlog.eventlog.codec import EVENT_TYPES
from quizlog.games.registry import GAMES
from quizlog.history.views import VIEWS
from tools import command_tables

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PROGRAMS = {"quizlog": main, "sqlite-utils": sqlite_utils}


@pytest.fixture
def match(world, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    world = world()
    world.net.join("ann", account="ann")
    world.net.join("bob")
    world.tell("host", "hint Rome : Capital of Italy")
    for at, tags, nick, text in (
        (2.1, "", "bob", "roma"),
        (3, ";account=ann", "ann", "rome"),
        (3.04, "", "bob", "rome"),
    ):
        world.wait(at - world.time.seconds())
        time = f"@time=2027-01-15T08:00:{at - 0.002:06.3f}Z{tags}"
        world.net.send(f"{time} :{nick}!{nick}@{nick}.test PRIVMSG #games :{text}")
        world.wait(0)
    world.say("bob", "!dispute I answered first")
    world.tell("host", "hint Oslo : Capital of Norway")
    world.wait(1.5)
    world.say("ann", "oslo")
    match_id = world.match.id
    world.stop()
    return match_id


def console(example, match_id):
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", example, re.MULTILINE):
        program, *arguments = shlex.split(command)
        result = CliRunner().invoke(PROGRAMS[program], arguments)
        assert result.exit_code == 0, result.output
        printed = re.sub(
            r"(?<=Ruling )r\w{5}", "r7c2qd", result.stdout.replace(match_id, "k3v9x2ma")
        )
        shown, is_cut, _ = expected.partition("...\n")
        assert (printed[: len(shown)] if is_cut else printed) == shown


@pytest.mark.parametrize("page", ["moderators.md", "scripts.md", "reference/log.md"])
def test_each_example_in_turn(match, page, capsys):
    examples = re.findall(
        r"```(console|sql|python)\n(.*?)```", (DOCS / page).read_text(), re.DOTALL
    )
    assert examples
    for language, example in examples:
        expected = re.findall(r"^(?:#|--) (.*)", example, re.MULTILINE)
        if language == "console":
            console(example, match)
        elif language == "python":
            exec(example, {})
            assert capsys.readouterr().out.splitlines() == expected
        else:
            with closing(sqlite3.connect("quizlog.db")) as db:
                assert ["|".join(map(str, row)) for row in db.execute(example)] == expected


def test_the_views_are_documented_with_their_columns(match):
    rows = re.findall(
        r"^\| `(\w+_v\d)` \| (.*) \|", (DOCS / "scripts.md").read_text(), re.MULTILINE
    )
    with closing(sqlite3.connect("quizlog.db")) as db:
        assert {view: re.findall(r"\w+", columns) for view, columns in rows} == {
            view: [each[0] for each in db.execute(f"SELECT * FROM {view}").description]
            for view in VIEWS
        }


def test_every_shared_event_is_documented():
    page = (DOCS / "reference/log.md").read_text()
    own = {kind for game in GAMES.values() for kind in game.events}
    shared = [kind.TYPE for kind in EVENT_TYPES if kind not in own]
    assert "attempt" in shared
    assert [name for name in shared if f"`{name}`" not in page] == []


def test_every_link_leads_somewhere():
    for page in (ROOT / "README.md", *DOCS.rglob("*.md")):
        for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            if heading:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                anchors = [
                    re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
                ]
                assert heading in anchors, f"{page.name}: {path}#{heading}"


def test_the_page_of_commands_is_what_the_commands_declare():
    assert (DOCS / "reference/commands.md").read_text() == command_tables.page(), (
        "run `make manual`"
    )


def test_every_file_that_the_manual_names_exists():
    pages = " ".join(page.read_text() for page in DOCS.rglob("*.md"))
    named = set(re.findall(r"`((?:[a-z_0-9]+/)+[a-z_0-9]*(?:\.py)?)`", pages))
    named = {each for each in named if each.endswith((".py", "/"))}
    roots = ROOT, ROOT / "bot/quizlog", ROOT / "bot/quizlog/games", ROOT / "tests"
    assert len(named) > 20
    assert {each for each in named if not any((root / each).exists() for root in roots)} == set()
