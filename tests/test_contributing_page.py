"""The manual's command, ruling and setting work, each from one file in a copy of the package."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = "docs/contributing.md", "docs/reference/extending.md"
TEXT = "".join((ROOT / page).read_text() for page in PAGES)
USE = """
from pathlib import Path
from click.testing import CliRunner
from quizlog.cli.main import main
from tests.support.world import World

Path("alone").mkdir()
test_place_names_the_channel(lambda: World(Path.cwd() / "alone"))
world = World(Path.cwd(), greeting="hello")
print(world.channel().settings.greeting)
world.tell("host", "hint Rome : City")
world.say("ann", "rome")
print(*world.say("ann", "!place"), *world.say("op", "!place", status="@"), sep="\\n")
print(world.say("op", "!commend ann so quick")[0])
world.stop()
for words in ("rule commend last --player ann --reason again", "rulings"):
    print(CliRunner().invoke(main, words.split()).output)
"""


def test_each_takes_one_module(tmp_path):
    for package in ("bot/quizlog", "config/quizlog_config"):
        shutil.copytree(ROOT / package, tmp_path / Path(package).name)
    for path, source in re.findall(r"```python\n# (\S+\.py)\n(.*?)```", TEXT, re.DOTALL):
        (tmp_path / "quizlog" / path).write_text(source)
    settings = tmp_path / "quizlog_config/channel_settings.py"
    field = re.search(r"such as `(greeting: .*?)`", TEXT)[1]
    settings.write_text(settings.read_text().replace("    colours:", f"    {field}\n    colours:"))
    paths = os.pathsep.join(map(str, (tmp_path, ROOT / "storage", ROOT)))
    (test,) = re.findall(r"```python\n(def test_.*?)```", TEXT, re.DOTALL)
    printed = subprocess.check_output(
        [sys.executable, "-c", test + USE],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": paths},
        text=True,
    )
    lines = re.sub(r"Ruling r\w{5}|match \w{8}", "*", printed).splitlines()
    assert lines[:5] == [
        "hello",
        "<quiz> For ann: That is for channel operators and moderators. You can !dispute a round.",
        "<quiz> This is #games on home.",
        "<quiz> *: ann is commended for *. Reason: so quick",
        "*: ann is commended for *. Reason: again",
    ]
    assert "commend ann, by op: so quick" in printed
