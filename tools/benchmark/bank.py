"""Time and peak memory for loading a generated bank and building one pool.

Usage: python tools/benchmark/bank.py [QUESTIONS]
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from string import ascii_lowercase

from quizlog.questions.bank import Library
from quizlog.questions.filters import QuestionFilter
from quizlog_config.values import Source

# For each layout: how a question and four choices are written, and the pool to build.
LAYOUTS: dict[str, tuple[Callable[[str, list[str]], str], QuestionFilter]] = {
    "hash, open": (lambda text, choices: f"{text}#{choices[0]}", QuestionFilter()),
    "backtick": (lambda text, choices: f"{text}`{choices[0]}", QuestionFilter()),
    "star, scrambled": (
        lambda text, choices: "*".join([text, choices[0]]),
        QuestionFilter(scramble=True),
    ),
    "hash, four choices": (
        lambda text, choices: "#".join([text, *choices, "B", str(len(text) % 5 + 1)]),
        QuestionFilter(choices=4, level=3),
    ),
    "jsonl, four choices asked open": (
        lambda text, choices: json.dumps(
            {"question": text, "answers": choices[:1], "choices": choices}
        ),
        QuestionFilter(),
    ),
}


def generate(path: Path, layout: str, count: int) -> None:
    chance = random.Random(1)
    words = ["".join(chance.choices(ascii_lowercase, k=chance.randint(3, 8))) for _ in range(5000)]
    words += ["café", "Ståhlberg", "“quoted”"] * 10
    with path.open("w", encoding="utf-8") as file:
        for _ in range(count):
            text = " ".join(chance.choices(words, k=chance.randint(6, 16))) + "?"
            choices = [" ".join(chance.choices(words, k=2)) for _ in range(4)]
            print(LAYOUTS[layout][0](text, choices), file=file)


def measure(path: str, layout: str) -> None:
    started = time.perf_counter()
    bank = Library().bank((Source(path=path),))
    pool = bank.pool(LAYOUTS[layout][1])
    seconds = time.perf_counter() - started
    # Linux counts in KiB, and macOS in bytes.
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    mib = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{layout:32}{len(bank):9,} loaded{len(pool):9,} in pool{seconds:6.1f} s{mib:5.0f} MiB")


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["--measure"]:
        measure(*arguments[1:])
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "questions")
        for layout in LAYOUTS:
            generate(path, layout, int(arguments[0]) if arguments else 250_000)
            # A process of its own, so that each peak is that of one bank alone.
            subprocess.run([sys.executable, __file__, "--measure", path, layout], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
