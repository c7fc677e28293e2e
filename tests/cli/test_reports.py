"""`quizlog reports`, and what the other readers keep back of a report."""

import json
from pathlib import Path

import pytest


@pytest.fixture
def reported(world, tmp_path):
    (tmp_path / "bank.txt").write_text("Capital of Italy?#Rome\n")
    world = world(hint={"questions": "bank.txt"})
    world.say("ann", "!scramble 1")
    world.tell("bob", "report Roma is right too")
    world.kill()


def everything(quizlog):
    commands = ("replay last", "replay last --json", "rulings", "rulings --json", "events")
    quizlog("export out.db")
    exported = Path("out.db").read_bytes().decode("latin-1")
    Path("out.db").unlink()
    return "".join(quizlog(command).stdout for command in commands) + exported


def test_a_live_round_gives_away_no_answer_and_only_reports_ever_shows_a_path(quizlog, reported):
    quizlog("rule accept last --round 1 --answer Roma --reason Roma-is-Italian")
    shown = everything(quizlog)
    shown += "".join(quizlog(f"reports --all {form}").stdout for form in ("", "--json", "--csv"))
    assert "hidden while the round is live" in shown
    assert not any(secret in shown for secret in ("Rome", "Roma", "bank.txt"))

    quizlog("rule void last --round 1 --reason enough")
    assert "bank.txt:1\nReport:    <bob> Roma is right too" in quizlog("reports --all").stdout
    assert ",Rome,Roma is right too," in quizlog("reports --all --csv").stdout
    assert json.loads(quizlog("reports --json").stdout) == []
    shown = everything(quizlog)
    assert "accepts Roma" in shown
    assert "bank.txt" not in shown


def test_a_reports_id_stands_for_its_match_and_round(quizlog, reported):
    quizlog("rule void r-1 --reason enough")
    assert [each["id"] for each in json.loads(quizlog("reports --json").stdout)] == ["r-1"]
    assert "Accepted:  Rome" in quizlog("audit r-1").stdout
    assert "no dispute or report d-1" in quizlog("rule dismiss d-1 --reason no", status=1).stderr
    assert "give no --round" in quizlog("rule dismiss r-1 --round 1 --reason no", status=2).stderr
    for command in ("audit last", "rule dismiss last --reason no"):
        assert "Missing option '--round'" in quizlog(command, status=2).stderr
    assert "the question of round 1" in quizlog("rule dismiss r-1 --reason no").stdout
    assert json.loads(quizlog("reports --json").stdout) == []
