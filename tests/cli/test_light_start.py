"""A command imports only what it needs, since imports are most of its time."""

import subprocess
import sys
from pathlib import Path
from resource import RUSAGE_SELF, getrusage

import pytest

from quizlog.cli.main import _on_a_long_stack

LOG = Path(__file__).parents[1] / "fixtures" / "format-1.db"
NOT_FOR_A_START = {"jinja2", "polib", "prometheus_client", "quizlog.questions.lenient", "yaml"}
NOT_FOR_READING = NOT_FOR_A_START | {"quizlog.irc", "sqlite_utils", "twisted"}


def imported_by(folder, *arguments):
    command = [sys.executable, "-X", "importtime", "-m", "quizlog", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    modules = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "quizlog.cli.main" in modules
    return modules


@pytest.mark.parametrize(
    "command", ["--help", "matches", "replay last", "audit hyc6d07e --round 1", "top --game hint"]
)
def test_reading_the_log_imports_nothing_heavy(tmp_path, command):
    (tmp_path / "quizlog.db").write_bytes(LOG.read_bytes())
    assert not imported_by(tmp_path, *command.split()) & NOT_FOR_READING


def test_changing_a_stopped_log_imports_no_tls(tmp_path):
    (tmp_path / "quizlog.db").write_bytes(LOG.read_bytes())
    assert not imported_by(tmp_path, "rebuild") & {"OpenSSL", "cryptography"}


def test_deep_calls_in_a_command_do_not_map_memory_again_and_again():
    def nest(depth):
        return depth and nest(depth - 1)

    before = getrusage(RUSAGE_SELF).ru_minflt
    _on_a_long_stack(lambda: [nest(400) for _ in range(1000)])
    assert getrusage(RUSAGE_SELF).ru_minflt - before < 1000


def test_a_command_that_may_work_for_long_collects_garbage_as_usual(tmp_path):
    script = (
        "import gc; usual = gc.get_threshold(); from quizlog.cli.main import main;"
        " main(['verify'], standalone_mode=False); assert gc.get_threshold() == usual"
    )
    (tmp_path / "quizlog.db").write_bytes(LOG.read_bytes())
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)


def test_what_the_bot_loads_before_it_connects_leaves_out_what_can_wait(tmp_path):
    imported_by(tmp_path, "init")
    assert not imported_by(tmp_path, "check") & NOT_FOR_A_START
