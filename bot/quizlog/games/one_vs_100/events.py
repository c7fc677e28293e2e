"""The facts of 1 vs 100, beside the shared ones."""

from typing import Literal

from quizlog.games.engine.events import OpenRoundEvent, PlayerId, RoundEvent

Joker = Literal["pass", "two answers", "one removed"]


class ContestantChosen(RoundEvent, frozen=True):
    TYPE = "one_vs_100.contestant_chosen"
    player: PlayerId
    wall: tuple[PlayerId, ...]


class JokerPlayed(OpenRoundEvent, frozen=True):
    TYPE = "one_vs_100.joker_played"
    joker: Joker
    # The place of the wrong choice that was taken away.
    removed: int | None = None


ALL = (ContestantChosen, JokerPlayed)
