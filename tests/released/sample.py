"""The log that version 0.1.0 wrote, and the setup that it was played on.

`tests/fixtures/make_full_log.py` says what was played.
"""

import shutil
from datetime import UTC, datetime
from pathlib import Path

from tests.support.banks import challenger_bank, trivia_bank, wall_banks

LOG = Path(__file__).parents[1] / "fixtures" / "format-1-full.db"
# Its bot was stopped shortly before this, a Monday.
NOW = datetime(2026, 3, 2, 9, 3, tzinfo=UTC)

NETWORKS = ("home", "away")
SERVER = {"channels": ["#games", "#hint", "#quiz", "#trivia"], "moderators": ["account:ada"]}
TRIVIA = (
    "Cities: Capital of Australia?*Canberra",
    "Cities: Capital of Peru?*Lima",
    "Cities: Capital of Colombia?*Bogotá",
    "Rivers: River of Vienna?*Danube",
    "Peaks: Highest peak of Africa?*Kilimanjaro",
    "Seas: Sea east of Italy?*Adriatic",
    "KAOS: Colours*red*green*blue",
)
CONFIG = """
timezone = "Europe/Rome"

[networks.home]
host = "irc.test"
channels = ["#games", "#hint", "#quiz", "#trivia"]
overrides."#games".public = true
overrides."#trivia".public = true
"""


def world_options(folder):
    """Writes the banks, and returns what `World` needs to play on them."""
    wall_banks(folder)
    return {
        "networks": NETWORKS,
        "network": SERVER,
        "challenger": challenger_bank(folder),
        "trivia": trivia_bank(folder, *TRIVIA),
        "hint": {"timeout_loss": 1, "winning_score": 4},
    }


def copy_to(folder):
    """The log with a config and banks beside it. Returns the copy's path."""
    world_options(folder)
    (folder / "quizlog.toml").write_text(CONFIG)
    return Path(shutil.copyfile(LOG, folder / "quizlog.db"))
