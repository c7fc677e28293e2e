"""`quizlog channels` with no bot running, and the config's new keys in `quizlog check`."""

import json
import shutil
from pathlib import Path

import pytest

from quizlog import remote
from tests.web.visitor import Visitor

CONFIG = """
[banks]
film = ["film.txt"]

[networks.home]
host = "irc.test"
channels = ["#games"]
invites = "ops"
overrides."#games".colours = false
"""
SASL = 'sasl = { account = "quiz", password_env = "NOT_SET_IN_THIS_SHELL" }\n'


@pytest.fixture(autouse=True)
def config(tmp_path):
    (tmp_path / "film.txt").write_text("Film: Who?#Hitchcock\n")
    (tmp_path / "quizlog.toml").write_text(CONFIG + SASL)
    return tmp_path / "quizlog.toml"


def listed(quizlog, options=""):
    return {e["channel"]: e for e in json.loads(quizlog(f"channels --json {options}").stdout)}


def test_changes_need_no_bot_no_password_and_no_earlier_log(quizlog, tmp_path):
    assert listed(quizlog)["#games"]["settings"] == {"colours": False}
    assert not (tmp_path / "quizlog.db").exists()
    assert quizlog("channels add #Film --by ada").stdout == "#film on home: active\n"
    quizlog("channels set #film trivia.questions film --by ada")
    quizlog(
        "channels set --channel #film --network home --by bo games -- -hint -challenger -quiznight"
    )
    quizlog("channels set #film trivia.round_seconds 1 --by ada")
    quizlog("channels unset #film trivia.round_seconds --by ada")
    film = listed(quizlog)["#film"]
    assert (film["network"], film["source"], film["status"]) == ("home", "invite", "active")
    assert film["settings"] == {"games": ["one_vs_100", "trivia"], "trivia.questions": ["film"]}
    assert [(each["by"], each["change"]) for each in film["history"]] == [
        ("ada", "active (added)"),
        ("ada", 'trivia.questions = ["film"]'),
        ("bo", 'games = ["one_vs_100", "trivia"]'),
        ("ada", "trivia.round_seconds = 1.0"),
        ("ada", "unset trivia.round_seconds"),
    ]
    assert quizlog("channels").stdout.splitlines()[1].split()[:4] == [
        *("home", "#games", "config", "active")
    ]
    assert quizlog("channels --history --csv").stdout.count("home,#film,ada,shell") == 4
    quizlog("channels remove #film")
    assert listed(quizlog, "--db quizlog.db")["#film"]["status"] == "left"
    for command in ("verify", "rebuild", "events"):
        quizlog(command)


@pytest.mark.parametrize(
    ("command", "status", "why"),
    [
        ("channels add film", 1, "begins with #"),
        ("channels add", 2, "in quotes"),
        ("channels add #a #b", 2, "give CHANNEL"),
        ("channels add #film --network work", 1, "there is no network work; choose from home"),
        ("channels add #film --db other.db", 1, "give -c FILE"),
        ("channels approve #film", 1, "No invitation to #film is waiting."),
        ("channels remove #games", 1, "The config file lists #games"),
        ("channels set #gmaes colours off", 1, "#gmaes is no channel of home"),
        ("channels set #games colours", 2, "give CHANNEL KEY VALUE"),
        ("channels set #games colours off --jsno", 2, "--jsno"),
        ("channels set #games games -hint", 2, "No such option"),
        ("channels set #games questions film.txt", 1, "There is no bank film.txt."),
        ("channels set #games locked all", 1, "I cannot set locked to all."),
        ("channels --json add #film", 2, "give the options after `add`"),
        ("start trivia --channel #games", 1, "no bot is running"),
    ],
)
def test_mistakes_are_named(quizlog, command, status, why):
    assert why in quizlog(command, status).stderr


def test_a_config_that_broke_under_a_running_bot_is_named(quizlog, config, monkeypatch):
    monkeypatch.setattr(remote, "ask", lambda log, command: {"channels": []})
    config.write_text('timezone = "Atlantis"\n')
    said = quizlog("channels --history --db quizlog.db -c quizlog.toml", 2).stderr
    assert said.startswith('Error: quizlog.toml: timezone: unknown time zone "Atlantis"')


def test_with_two_networks_a_new_channel_needs_one_named(quizlog, config):
    config.write_text(f'{CONFIG}[networks.work]\nhost = "work.test"\ninvites = "approve"\n')
    assert "--network home or work" in quizlog("channels add #film", 1).stderr
    quizlog("channels add #film --network work")
    assert quizlog("channels set #film language it").stdout == '#film on work: language = "it"\n'


def test_a_log_of_format_1_is_listed_as_it_is(quizlog, tmp_path):
    shutil.copy(Path(__file__).parents[1] / "fixtures/format-1.db", tmp_path / "quizlog.db")
    assert listed(quizlog)["#games"]["history"] == []


def test_scores_can_be_imported_into_an_invited_channel(quizlog, tmp_path):
    (tmp_path / "scores.csv").write_text("ann,5\n")
    quizlog("channels add #film")
    quizlog("import-scores scores.csv --game hint --channel #film")
    assert "ann" in quizlog("top --game hint --channel #film").stdout


def test_public_pages_follow_what_an_owner_sets_while_the_bot_is_there(world, tmp_path):
    world = world(network={"channels": [], "invites": "ops"}, locked=[])
    world.invite("ann", "#film")
    world.say("ann", "!trivia", "#film")
    visitor = Visitor(tmp_path, config=CONFIG + "[defaults]\nlocked = []", public=True)
    shown = [visitor.json("/api/matches")]
    for text in ("!set public on", "!set web_url https://own.test", "!part"):
        world.say("ann", text, "#film")
        shown.append(visitor.json("/api/matches"))
        assert visitor.ask("/", host="own.test").status == 400
    assert ["#film" in json.dumps(each) for each in shown] == [False, True, True, False]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("games = []", "defaults.games: name at least one game"),
        ('games = "trivai"', '"trivai" is unknown; did you mean trivia?'),
        ('locked = ["langauge"]', "did you mean language?"),
        ('timezone = "Mars"', 'defaults.timezone: unknown time zone "Mars"'),
        ("levels = [0]", "a whole number from 1 to 5"),
        ('aliases = ["top"]', "expected a table"),
        ('aliases = { "!q" = "top" }', "with no prefix"),
        ('aliases = { q = "tpo" }', "there is no command tpo; did you mean top?"),
        ('schedule = [{ when = "20:00", start = "hint" }]', 'expected a time such as "fri 20:00"'),
        ('schedule = [{ when = "fri 20:00" }]', "defaults.schedule.start: missing"),
        ('schedule = [{ when = "fri 20:00", start = "trivia 500" }]', "1 to 100 rounds"),
        ('[banks.x]\npath = "gone.txt"', "banks.x: "),
    ],
)
def test_check_names_a_mistake_in_the_new_keys(quizlog, config, line, why):
    config.write_text(f"{CONFIG}[defaults]\n{line}\n")
    assert why in quizlog("check", 2).stderr


def test_check_warns_of_a_category_that_no_question_has(quizlog, config):
    config.write_text(f'{CONFIG}[defaults]\ncategories = ["Histroy", "Geography"]\n')
    assert 'no question has "Histroy"; did you mean history?' in quizlog("check").stderr


def test_the_file_can_name_a_bank_and_needs_no_channel_with_invites(quizlog, config):
    lines = CONFIG.replace('channels = ["#games"]', "").replace(
        'overrides."#games".colours = false', ""
    )
    config.write_text(f'{lines}[defaults]\ngames = "trivia"\ntrivia.questions = "film"\n')
    assert quizlog("check").stderr == ""
