"""`python -m tools.ratings` prints the figures of docs/ratings.md."""

from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from tools.ratings.club import UNEQUAL, measure

SEEDS = 20
CASES = (("unequal", 50, UNEQUAL), ("unequal", 200, UNEQUAL), ("equal", 200, (0.2, 0.2)))

if __name__ == "__main__":
    for name, matches, attendance in CASES:
        with TemporaryDirectory() as folder:
            found = [measure(Path(folder, f"{n}.db"), n, matches, attendance) for n in range(SEEDS)]
        ratings, points = zip(*found, strict=True)
        print(
            f"{name} attendance, {matches} matches:",
            f"rating {mean(ratings):.2f} ({min(ratings):.2f} to {max(ratings):.2f}),",
            f"points {mean(points):.2f} ({min(points):.2f} to {max(points):.2f});",
            f"the rating is better for {sum(r > p for r, p in found)} of {SEEDS} seeds",
            flush=True,
        )
