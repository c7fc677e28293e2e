"""The events that only 1 vs 100 has."""

from typing import Literal

from quizlog.games.engine.events import OpenRoundEvent, PlayerId, RoundEvent

Joker = Literal["pass", "two answers", "one removed"]


class ContestantChosen(RoundEvent, frozen=True):
    """A player has won the selection question, and the others form the wall."""

    TYPE = "one_vs_100.contestant_chosen"
    player: PlayerId
    wall: tuple[PlayerId, ...]


class JokerPlayed(OpenRoundEvent, frozen=True):
    """The contestant has used their next joker on the live question."""

    TYPE = "one_vs_100.joker_played"
    joker: Joker
    # The place of the wrong choice that was taken away.
    removed: int | None = None


ALL = (ContestantChosen, JokerPlayed)
