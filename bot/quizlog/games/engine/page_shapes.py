"""How pages draw the state that a game's `summarise` gives.

A list of `{"player", "points"}` is a board, and any other value a plain fact, unless the game's
`shapes` name its key.
"""

from typing import NamedTuple


class Grid(NamedTuple):
    """Players who are eliminated one by one, drawn as a grid. Each key holds a list of names."""

    standing: str
    out: str


class Tokens(NamedTuple):
    """Things that can be spent, such as jokers. The key `left` holds a list of the unspent."""

    left: str
    every: tuple[str, ...]


Shape = Grid | Tokens
