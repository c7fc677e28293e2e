"""Which connection serves which channel. Players learn a nick, so channels move rarely."""

from collections.abc import Callable, Sequence
from math import ceil

# The channels of each connection.
Shares = list[list[str]]
# How much a move disturbs a channel. A running match adds 1 to `JOINED`.
JOINED, CLOSED = 1, 3


def spread(
    channels: Sequence[str],
    connections: int,
    previous: Shares,
    limit: int | None = None,
    reluctance: Callable[[str], int] = lambda channel: 0,
    stays_from: int = CLOSED,
) -> Shares:
    """Share out the channels. One moves only off a lost or overfull connection, or to a new one.

    Those of a reluctance of `stays_from` or more do not move just to fill a new one.
    """
    wanted = set(channels)
    shares = [[name for name in share if name in wanted] for share in previous[:connections]]
    shares += ([] for _ in range(connections - len(shares)))
    placed = {name for share in shares for name in share}
    for name in channels:
        if name not in placed:
            min(shares, key=len).append(name)
    even = ceil(len(channels) / connections)
    allowed = max(even, limit or len(channels))
    most = even if connections > len(previous) else allowed
    givers = list(shares)
    while givers and len(fullest := max(givers, key=len)) > most:
        mover = min(reversed(fullest), key=reluctance)
        if reluctance(mover) >= stays_from and len(fullest) <= allowed:
            givers.remove(fullest)
        else:
            fullest.remove(mover)
            min(shares, key=len).append(mover)
    return shares
