"""`python -m tools.flags [cheats] [honest] [beyond]` prints docs/reference/flags.md's figures."""

import sys
from collections.abc import Iterator
from statistics import median_high

from tools.flags import players
from tools.flags.questions import BANKS
from tools.flags.table import SEATS, honest_flagged, rounds_to_flag

CHEATS = 1_000
CHEATS_ROUNDS = 50
TABLES = 500
ROUNDS = 1_000
_WALL = 50


def cheats() -> Iterator[str]:
    timed = players.script, players.lagged_script, players.timed_script
    copying = players.copying_script, players.copying_friend
    cases = [(maker, bank) for maker in timed for bank in BANKS]
    for maker, bank in [*cases, *((maker, "choices") for maker in copying)]:
        found = list(filter(None, rounds_to_flag(bank, maker, CHEATS, CHEATS_ROUNDS)))
        yield (
            f"{maker.__name__}, {bank}: of {CHEATS:,}, {sum(each <= 10 for each in found):,} within"
            f" 10 rounds and {len(found):,} within {CHEATS_ROUNDS}; median {median_high(found)}"
        )


def honest() -> Iterator[str]:
    for bank in BANKS:
        yield f"regular, {bank}: {honest_flagged(bank, TABLES, ROUNDS)} of {TABLES * SEATS:,}"


def beyond() -> Iterator[str]:
    for bank in BANKS:
        found = honest_flagged(bank, 50, ROUNDS, players.quicker_regular)
        yield f"quicker_regular, {bank}: {found} of {50 * SEATS}"
    found = honest_flagged("choices", 20, ROUNDS, seats=_WALL)
    yield f"regular, choices, {_WALL} at a table: {found} of {20 * _WALL:,}"


PARTS = {part.__name__: part for part in (cheats, honest, beyond)}

if __name__ == "__main__":
    if not PARTS.keys() >= set(sys.argv[1:]):
        raise SystemExit(__doc__)
    for name in sys.argv[1:] or PARTS:
        for line in PARTS[name]():
            print(line, flush=True)
