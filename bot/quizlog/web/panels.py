"""A match's state through time, as panels whose entries each note only their own changes.

A page holds every entry once, so stepping needs neither a request nor a copy of each state.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from quizlog.games.engine.page_shapes import Grid, Shape, Tokens, without_details

Kind = Literal["facts", "tokens", "grid", "board"]
# None while the entry is not there. On a board, it is the place and the points.
Value = str | tuple[int, int] | None

BOARD_PLACES = 15
_ORDER: Sequence[Kind] = ("facts", "tokens", "grid", "board")
# The page shows these outside the panels.
_SAID_ELSEWHERE = ("status", "round", "open_question")


class Change(NamedTuple):
    """The value that an entry has from the event `seq` on."""

    seq: int
    value: Value


class Entry(NamedTuple):
    """One item of a panel, with its value at the event shown and all its changes."""

    label: str
    now: Value
    changes: list[Change]


@dataclass
class Panel:
    """One part of a match's state, such as the scoreboard, and how it changed."""

    kind: Kind
    title: str
    _changes: dict[str, list[Change]] = field(default_factory=dict)
    _latest: Mapping[str, Value] = field(default_factory=dict)

    def note(self, seq: int, values: Mapping[str, Value]) -> None:
        for label in {**self._latest, **values}:
            changes = self._changes.setdefault(label, [])
            if (value := values.get(label)) != self._latest.get(label):
                changes.append(Change(seq, value))
        self._latest = values

    @property
    def cut_off_at(self) -> int | None:
        is_full = self.kind == "board" and len(self._changes) >= BOARD_PLACES
        return BOARD_PLACES if is_full else None

    def entries(self, seq: int) -> list[Entry]:
        found = [
            Entry(label, next((c.value for c in changes[::-1] if c.seq <= seq), None), changes)
            for label, changes in self._changes.items()
            if changes
        ]
        return sorted(found, key=lambda entry: entry.now if isinstance(entry.now, tuple) else ())


class Panels:
    """Splits each state of a match into panels, by the shapes that its game declares."""

    def __init__(self, shapes: Sequence[Shape]) -> None:
        self._shapes = shapes
        self._panels: dict[tuple[Kind, str], Panel] = {}

    def __iter__(self) -> Iterator[Panel]:
        return iter(sorted(self._panels.values(), key=lambda panel: _ORDER.index(panel.kind)))

    def note(self, seq: int, state: Mapping[str, Any]) -> None:
        drawn = dict(_drawn(state, self._shapes))
        for kind, key in drawn:
            self._panels.setdefault((kind, key), Panel(kind, _titled(key)))
        for name, panel in self._panels.items():
            panel.note(seq, drawn.get(name, {}))


def _drawn(
    state: Mapping[str, Any], shapes: Sequence[Shape]
) -> Iterator[tuple[tuple[Kind, str], Mapping[str, Value]]]:
    rest = {
        key: value
        for key, value in without_details(state, shapes).items()
        if key not in _SAID_ELSEWHERE
    }
    for shape in shapes:
        match shape:
            case Grid(standing, out):
                seats = dict.fromkeys(rest.pop(standing), "in") | dict.fromkeys(
                    rest.pop(out), "out"
                )
                yield ("grid", standing), seats
            case Tokens(key, every):
                left = rest.pop(key)
                yield ("tokens", key), {each: "in" if each in left else "out" for each in every}
    for key in [key for key, value in rest.items() if is_board(value)]:
        places = enumerate(rest.pop(key)[:BOARD_PLACES], 1)
        yield ("board", key), {each["player"]: (n, each["points"]) for n, each in places}
    yield (
        ("facts", ""),
        {_titled(key): _worded(value) if value else None for key, value in rest.items()},
    )


def is_board(value: object) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and {"player", "points"} <= first.keys()


def _titled(key: str) -> str:
    return key.replace("_", " ").capitalize()


def _worded(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(map(_worded, value.values()))
    if isinstance(value, list | tuple):
        return ", ".join(map(_worded, value))
    return "yes" if value is True else str(value)
