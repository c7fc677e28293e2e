"""`python -m tests.simulation`: many seeds, or one with all that happened in it."""

import sys

import click

from tests.simulation.campaign import Tally, collect_garbage_seldom, in_batches, play


@click.command()
@click.option("--seeds", default=1000, help="How many to run.")
@click.option("--first", default=0, help="The first of them.")
@click.option("--jobs", default=1, type=click.IntRange(1), help="How many processes run them.")
@click.option("--seed", type=int, help="Run only this one, and print all that happens.")
def simulate(seeds, first, jobs, seed):
    """Run the bot under simulated faults. Exits with 1 if a promise is broken."""
    collect_garbage_seldom()
    total = Tally() if seed is None else play([seed], _print)
    for tally in in_batches(range(first, first + seeds), jobs) if seed is None else ():
        total += tally
        print(f"{total.seeds} seeds, {total.failed} failed", file=sys.stderr)
    for title, counts in (("faults", total.faults), ("events", total.events)):
        listed = ", ".join(f"{name} {count}" for name, count in counts.most_common())
        print(f"{counts.total()} {title}: {listed}")
    print(f"{total.seeds} seeds, {total.failed} failed, {total.cpu_seconds:.0f} s of CPU")
    sys.exit(bool(total.failed))


def _print(now, *words):
    print(f"{now:8.3f}", " ".join(map(str, words)).encode(errors="replace").decode())


if __name__ == "__main__":
    simulate()
