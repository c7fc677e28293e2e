"""How pages draw the state that a game's `summarise` gives.

A list of `{"player", "points"}` is a board, and any other value a plain fact, unless the game's
`shapes` name its key.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Grid(NamedTuple):
    """Players who are eliminated one by one, drawn as a grid. Each key holds a list of names."""

    standing: str
    out: str


class Tokens(NamedTuple):
    """Things that can be spent, such as jokers. The key `left` holds a list of the unspent."""

    left: str
    every: tuple[str, ...]


class Details(NamedTuple):
    """Keys that are too intricate to be shown as facts, and are left to scripts and own pages."""

    keys: tuple[str, ...]


Shape = Grid | Tokens | Details


def without_details(state: Mapping[str, Any], shapes: Sequence[Shape]) -> dict[str, Any]:
    hidden = {key for shape in shapes if isinstance(shape, Details) for key in shape.keys}
    return {key: value for key, value in state.items() if key not in hidden}


def has_teams(shapes: Sequence[Shape]) -> bool:
    """Then the state has all that Quiz night's has, and the match gets a scoreboard."""
    return any(isinstance(shape, Details) and "teams" in shape.keys for shape in shapes)
