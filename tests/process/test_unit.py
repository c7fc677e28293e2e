"""The systemd unit, and the config that the manual gives for it."""

import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from quizlog.games.registry import SETTINGS
from quizlog_config.loader import load

ROOT = Path(__file__).parents[2]
UNIT = (ROOT / "deploy" / "quizlog.service").read_text()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "quizlog.service"
    unit.write_text(UNIT.replace("/opt/quizlog/bin", str(Path(sys.executable).parent)))
    done = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    # An unknown key is only remarked on, and so are the faults of other units.
    assert done.returncode == 0, done.stderr
    assert "quizlog.service" not in done.stderr


def test_the_manuals_config_puts_the_log_where_the_unit_may_write(tmp_path):
    manual = (ROOT / "docs/reference/service.md").read_text()
    (text,) = re.findall(r"```toml\n([^`]*networks\.libera[^`]*)```", manual)
    (tmp_path / "quizlog.toml").write_text(textwrap.dedent(text))
    (tmp_path / "password").write_text("correct-horse\n")
    config = load(tmp_path / "quizlog.toml", SETTINGS)
    assert f"StateDirectory={config.database.parent.relative_to('/var/lib')}\n" in UNIT
    assert config.networks[0].sasl_password == "correct-horse"
