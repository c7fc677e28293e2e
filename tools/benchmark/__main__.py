"""Runs the named benchmarks, or all: python -m tools.benchmark [duel crowd growth upkeep ...]"""

import os
import platform
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.benchmark import crowd, duel, growth, lines, upkeep
from tools.benchmark.lively import part as lively

PARTS = {
    "duel": duel,
    "crowd": crowd,
    "growth": growth,
    "upkeep": upkeep,
    "lines": lines,
    "lively": lively,
}
RUNS = int(os.environ.get("RUNS", 5))

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"there is no benchmark {unknown.pop()}; choose from {', '.join(PARTS)}")
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or PARTS:
    print(f"\n{PARTS[name].__doc__}", flush=True)
    # In the checkout, since a temporary folder may be in memory, where fsync costs nothing.
    with TemporaryDirectory(dir=Path.cwd(), prefix=".benchmark-") as folder:
        for finding in PARTS[name].report(Path(folder), RUNS):
            print(f"  {finding}".rstrip(), flush=True)
