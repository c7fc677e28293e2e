"""How pages draw the state that a game's `summarise` gives.

A list of `{"player", "points"}` is a board, and any other value a plain fact, unless the game's
`shapes` name its key.
"""

from typing import NamedTuple


class Grid(NamedTuple):
    """Seats that go out one by one. Each key holds a list of names."""

    standing: str
    out: str


class Tokens(NamedTuple):
    """Things to spend. The key holds a list of those that are left."""

    left: str
    every: tuple[str, ...]


Shape = Grid | Tokens
