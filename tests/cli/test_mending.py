"""Edits, submissions and suggestions from the shell."""

import json
import re
from pathlib import Path

import pytest

from quizlog.history.feed import Feed
from tests.support.matches import challenge, finish_challenge
from tests.support.mending import ITALY, ask, change_bank, mending_world, play, ruling, write_bank

SPAIN = {"question": "Capital of Spain?", "answers": ["Madrid"]}
CONVERT = "questions convert bank.jsonl --with-edits"


@pytest.fixture
def game(world, tmp_path):
    yield from mending_world(world, tmp_path)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def listed(quizlog, command, *keys):
    found = json.loads(quizlog(f"questions {command} --json").stdout)
    return [tuple(each[key] for key in keys) for each in found]


def test_the_mended_bank_is_printed_and_can_replace_the_file(game, quizlog):
    play(game)
    game.tell("bob", "submit Capital of Peru? : Lima")
    game.stop()
    quizlog(
        "rule edit last --round 1 --text Capital? --answers Rome --choices Oslo|Bern --reason x"
    )
    quizlog("rule edit last --round 1 --level easy --locally --reason x")
    quizlog("rule approve s-1")
    rome = {"question": "Capital?", "answers": ["Rome"], "choices": ["Rome", "Oslo", "Bern"]}
    assert records(quizlog(CONVERT)) == [rome]
    here = records(quizlog(f"{CONVERT} --channel #games"))
    assert here == [rome | {"level": 2}, {"question": "Capital of Peru?", "answers": ["Lima"]}]
    assert listed(quizlog, "edits", "status", "channel") == [
        ("in force", None),
        ("in force", "#games"),
    ]
    assert (
        "text: Capital?; answers: Rome; choices: Oslo | Bern" in quizlog("questions edits").stdout
    )
    write_bank(game.folder, *here)
    again = quizlog(f"{CONVERT} --channel #games")
    assert (records(again), again.stderr) == (here, "")
    assert listed(quizlog, "edits", "status") == [("in the file",)] * 2


def test_a_stale_edit_is_reported_and_a_retired_question_left_out(game, quizlog):
    play(game)
    made = ruling(game.tell("mod", "edit 1 answers Rome : wrong"))
    change_bank(game, SPAIN)
    play(game)
    game.say("mod", "!retire 1 dull")
    write_bank(game.folder, ITALY | {"level": 1}, SPAIN)
    result = quizlog(CONVERT)
    assert records(result) == [ITALY | {"level": 1}]
    assert result.stderr == f"edit {made} is stale, and left out: its question has changed\n"
    assert listed(quizlog, "edits", "status") == [("stale",)]
    assert listed(quizlog, "edits --db quizlog.db", "status") == [(None,)]


def test_no_list_shows_the_answer_of_a_live_round(game, quizlog):
    play(game)
    game.tell("mod", "edit 1 answers Rome : Rome it is")
    play(game, guesses=[(nick, "Roma") for nick in "abc"])
    assert len(listed(quizlog, "suggestions", "id")) == 1
    ask(game, "#other")
    for command in "edits", "edits --csv", "edits --json", "suggestions":
        assert "Rom" not in quizlog(f"questions {command}").stdout
    assert "a live round's answer" in quizlog(CONVERT, 1).stderr


def test_submissions_stay_text(game, quizlog):
    game.tell("bob", "submit =SUM(1)? : one | '; DROP TABLE events")
    game.tell("bob", "submit Dull? : yes")
    game.stop()
    quizlog("rule reject s-2", 2)
    quizlog("rule reject s-2 --reason dull")
    assert quizlog("questions submissions --csv").stdout.splitlines()[1:] == [
        "s-1,2027-01-15T08:00:00.000Z,home,#games,bob,waiting,,'=SUM(1)?,one | '; DROP TABLE events"
    ]
    assert listed(quizlog, "submissions --all", "status") == [("waiting",), ("rejected",)]


def test_a_guess_of_several_players_is_suggested_and_accepted(game, quizlog):
    play(game, guesses=[("a", "Milano"), ("b", "milano!"), ("a", "Turin"), ("b", "Turin")])
    play(game, guesses=[("a", "Turin")])
    assert listed(quizlog, "suggestions", "value") == []
    play(game, "#other", guesses=[("c", "Milano")])
    game.stop()
    ((found, *rest),) = listed(quizlog, "suggestions", "id", "kind", "value", "evidence")
    assert rest == ["answer", "Milano", "3 players in 2 rounds"]
    assert listed(quizlog, "suggestions --channel #games", "id") == []
    assert "takes one more answer" in quizlog(f"questions accept {found}").stdout
    assert records(quizlog(CONVERT))[0]["answers"] == ["Milan", "Milano"]
    assert "there is no suggestion" in quizlog(f"questions accept {found}", 1).stderr


def test_what_is_typed_at_many_questions_is_talk(game, quizlog):
    change_bank(game, *({"question": f"Number {n}?", "answers": ["yes"]} for n in range(10)))
    for _ in range(10):
        play(game, guesses=[(nick, "no idea") for nick in "abc"])
    assert listed(quizlog, "suggestions", "value") == []


def test_a_question_that_is_tried_and_never_solved_is_suggested_for_retirement(game, quizlog):
    for guesses in [[("a", "no")]] * 4 + [[]]:
        play(game, guesses=guesses, solved=False)
    assert listed(quizlog, "suggestions", "id") == []
    play(game, guesses=[("a", "no")], solved=False)
    game.stop()
    ((found, evidence),) = listed(quizlog, "suggestions", "id", "evidence")
    assert evidence == "solved in none of 5 rounds"
    assert "retired in this channel" in quizlog(f"questions accept {found} --channel #games").stdout
    assert listed(quizlog, "suggestions", "id") == []


def test_a_level_that_the_solve_rate_contradicts_is_corrected(game, quizlog):
    change_bank(game, ITALY | {"level": 5})
    for _ in range(8):
        play(game)
    game.stop()
    ((found, *rest),) = listed(quizlog, "suggestions", "id", "value", "evidence")
    assert rest == [1, "level 5, but 100% solved in 8 rounds"]
    quizlog(f"questions accept {found}")
    assert records(quizlog(CONVERT)) == [ITALY | {"level": 1}]
    assert listed(quizlog, "suggestions", "id") == []


def test_a_question_with_choices_is_rated_by_the_share_who_were_right(game, quizlog):
    pick = {"answers": ["a"], "choices": ["a", "b", "c", "d"], "ordered": True}
    change_bank(game, *(pick | {"question": f"Level {n}?", "level": n} for n in range(1, 6)))
    for _ in range(8):
        finish_challenge(challenge(game), ann=99, bob=0)
        game.wait(60)
    assert set(listed(quizlog, "suggestions", "question", "value")) == {
        ("Level 1?", 3),
        ("Level 5?", 3),
    }


@pytest.mark.parametrize("command", ["submissions", "edits", "suggestions"])
def test_a_log_of_format_1_is_read_as_it_is(quizlog, tmp_path, command):
    sample = Path(__file__).parents[1] / "fixtures/format-1-full.db"
    (tmp_path / "quizlog.db").write_bytes(sample.read_bytes())
    assert listed(quizlog, command, "id") == []
    assert len(records(quizlog("questions convert starter:en --with-edits"))) >= 490


def test_options_that_do_not_fit_are_refused(game, quizlog):
    assert "need --with-edits" in quizlog("questions convert bank.jsonl --channel #a", 2).stderr
    assert "no match or submission in #a" in quizlog(f"{CONVERT} --channel #a", 2).stderr


def test_no_list_quotes_a_question_that_is_asked_again(game, quizlog):
    play(game)
    game.say("bob", "!dispute Milan is wrong")
    game.say("bob", "!report Milan is wrong")
    game.tell("mod", "edit r-1 answers Rome : Rome, not Milan")
    game.tell("mod", "accept r-1 Roma : as Romans say")
    commands = "rulings", "rulings --json", "disputes", "reports --all"

    def shown():
        return [*game.tell("op", "audit d-1"), *(quizlog(each).stdout for each in commands)]

    assert all("Milan" in each for each in shown())
    ask(game, "#other")
    game.heard()
    assert "is being asked again" in shown()[0]
    assert not re.search("Milan|Rom", str(shown()))


def test_reasons_about_a_submission_are_hidden_while_it_is_asked(game, quizlog):
    game.tell("bob", "submit Capital of Peru? : Quito")
    game.tell("op", "edit s-1 answers Lima : it is Lima")
    game.tell("op", "approve s-1 Lima is right")
    assert '"approve s-1" op: Lima is right' in game.tell("op", "rulings")[0]
    assert "Lima" in quizlog("rulings").stdout
    while ask(game).text != "Capital of Peru?":
        game.say("ann", "Milan")
    game.heard()
    shown = game.tell("op", "rulings"), quizlog("rulings").stdout, [*Feed([game.reader]).news()]
    assert "Lima" not in str(shown)


@pytest.mark.parametrize("command", ["audit {}", "rule dismiss {} --reason x"])
def test_a_command_that_takes_no_flag_or_submission_says_which_do(game, quizlog, command):
    game.stop()
    assert "f-1 is a flag" in quizlog(command.format("f-1"), status=2).stderr
    assert "s-1 is a submission" in quizlog(command.format("s-1"), status=2).stderr
