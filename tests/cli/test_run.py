import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

HOME = '[networks.home]\nhost = "127.0.0.1"\nchannels = ["#games"]\n'


def test_what_init_writes_passes_check(quizlog):
    assert "Wrote quizlog.toml" in quizlog("init").stderr
    assert (
        "home     irc.example.net:6697  yes  quiz  1            #games" in quizlog("check").stdout
    )
    checked = json.loads(quizlog("check --json").stdout)
    assert (checked["networks"][0]["channels"], checked["warnings"]) == (["#games"], [])
    assert [path.name for path in Path().iterdir()] == ["quizlog.toml"]


def test_init_writes_over_nothing(quizlog):
    Path("mine.toml").write_text("mine")
    assert "already there" in quizlog("init -c mine.toml", status=1).stderr
    assert Path("mine.toml").read_text() == "mine"
    assert "cannot write" in quizlog("init -c missing/q.toml", status=1).stderr


@pytest.mark.parametrize("command", ["check", "run"])
@pytest.mark.parametrize(
    ("text", "said"),
    [
        (None, "no such file; `quizlog init` writes one"),
        (HOME + "prot = 1", "networks.home.prot: unknown key; did you mean port?"),
        (HOME + '"\\u001b[2J" = 1', 'networks.home."\\u001b[2J": unknown key'),
        (HOME.replace("127.0.0.1", ":::"), "networks.home.host: not a valid host name"),
        (HOME + 'ca_file = "quizlog.toml"', "networks.home.ca_file: "),
        (HOME + 'sasl.certificate = "quizlog.toml"', "networks.home.sasl.certificate: "),
        (HOME + 'defaults.hint.questions = "none.txt"', "hint.questions: for #games on home"),
    ],
)
def test_a_wrong_config_is_status_2(quizlog, command, text, said):
    if text:
        Path("quizlog.toml").write_text(text)
    assert quizlog(command, status=2).stderr.startswith(f"Error: quizlog.toml: {said}")
    assert not Path("quizlog.db").exists()


def test_check_warns_of_a_password_without_tls(quizlog, monkeypatch):
    monkeypatch.setenv("PASSWORD", "sesame")
    Path("quizlog.toml").write_text(HOME + 'tls = false\npassword_env = "PASSWORD"')
    assert "sent in the clear" in quizlog("check").stderr


def test_check_refuses_a_foreign_database(quizlog):
    Path("quizlog.toml").write_text(HOME)
    with closing(sqlite3.connect("quizlog.db")) as foreign:
        foreign.execute("CREATE TABLE scores (nick)")
    assert "another program's database" in quizlog("check", status=1).stderr


@pytest.mark.parametrize(
    ("command", "said"),
    [("run 127.0.0.1", "URL 1: write ircs://"), ("run -c q.toml irc://127.0.0.1/#a", "not both")],
)
def test_wrong_usage_of_run(quizlog, command, said):
    assert said in quizlog(command, status=2).stderr


def test_check_says_which_files_were_not_unicode(quizlog):
    Path("old.txt").write_bytes("Miasto włókniarzy?*Łódź\n".encode("cp1250"))

    def notes(source, saved):
        text = f"# Grüße\n{HOME}defaults.trivia.questions = [{source}]"
        Path("quizlog.toml").write_bytes(text.encode(saved))
        warnings = json.loads(quizlog("check --json").stdout)["warnings"]
        return [each for each in warnings if "read as Windows-1252" in each]

    config, questions = notes('"old.txt"', "cp1252")
    assert config.startswith("quizlog.toml: not Unicode")
    assert questions.endswith('name the encoding with encoding = "NAME" beside its path')
    assert notes('{ path = "old.txt", encoding = "cp1250" }', "utf-8") == []


def test_run_gives_every_game_the_questions_and_credit_that_it_is_told(quizlog, monkeypatch):
    served = []
    monkeypatch.setattr("quizlog.runtime.service.serve", lambda config, *_: served.append(config))
    monkeypatch.setattr("quizlog.cli.log_messages.log_to_stderr", lambda *_, **__: None)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    Path("mine.txt").write_text("Capital of Peru?#Lima\n")
    quizlog("run irc://127.0.0.1/#games --questions mine.txt --credit CC0")
    ((channel,),) = (network.channels for network in served[0].networks)
    banks = {getattr(game, bank) for game in channel.games.values() for bank in game.BANKS}
    assert [(Path(each.path).name, each.credit) for (each,) in banks] == [("mine.txt", "CC0")]


@pytest.mark.parametrize("words", ["--questions mine.txt", "irc://127.0.0.1/#games --credit CC0"])
def test_those_options_are_not_ignored_where_they_cannot_apply(quizlog, words):
    assert "--questions goes with URLs" in quizlog(f"run {words}", status=2).stderr
