"""Keeps a window open when the server may have dropped what people sent in it.

A rush is a burst of lines so large that the server may drop some, and nobody should lose by that.
Those who have not picked are called again, in groups small enough to get through, until each has
answered or has had a call without a rush.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from quizlog.games.engine import events as facts
from quizlog.games.engine.events import PlayerId, WindowExtended
from quizlog.games.engine.inputs import Due
from quizlog.games.engine.match import SIGNUP, Match, Step
from quizlog.games.engine.translator import Message, Translator, phrase, seconds

# An extension is short: players have had their time to think, and need only type again.
_SECONDS = 15.0
# After this many calls in a row with a rush and no new answer, a question is void and sign-up ends.
MOST_FRUITLESS = 3

_AGAIN_PRIVATELY = phrase(
    "The server may have dropped your answer, {names}."
    " Send it again within {wait} s: /msg {bot} {p}say {labels}"
)
_AGAIN_OPENLY = phrase(
    "The server may have dropped your answer, {names}."
    " Say it again within {wait} s: {p}say {labels}"
)


def extension(match: Match[Any, Any], due: Due) -> WindowExtended | None:
    """The extension for a window whose time is up, or None if it can close."""
    window = match.current_window
    length, last = min(_SECONDS, window.opened.seconds), window.extension
    is_fruitless = last is not None and due.rushed and match.progress <= window.progress_before
    fruitless = last.fruitless + 1 if last and is_fruitless else 0
    if not window.opened.players:
        # Anyone may sign up or guess, so there is nobody to call by name.
        may_try = fruitless < (MOST_FRUITLESS if window.name == SIGNUP else 1)
        return WindowExtended(length, fruitless=fruitless) if due.rushed and may_try else None
    yet_to_pick = _yet_to_pick(match)
    asked, waiting = (last.called, last.waiting) if last else (yet_to_pick, ())
    spoiled = [player for player in asked if due.rushed and player not in due.spared]
    queue = tuple(player for player in (*waiting, *spoiled) if player in yet_to_pick)
    if not queue:
        return None
    called = _first_group(match, queue, due.group or len(queue))
    now, later = (tuple(p for p in queue if (p in called) is is_now) for is_now in (True, False))
    return WindowExtended(length, now, later, fruitless)


def _first_group(match: Match[Any, Any], queue: tuple[PlayerId, ...], size: int) -> set[PlayerId]:
    """The first `size` players to call. A team counts as one, since it sends only one answer."""
    called: set[PlayerId] = set()
    for player in islice((each for each in queue if each not in called), size):
        called |= match.seats.with_teammates([player])
    return called


def _yet_to_pick(match: Match[Any, Any]) -> tuple[PlayerId, ...]:
    opened = match.current_window.opened
    # A turn in the channel ends with its last pick, so while it is open a pick is missing.
    return match.unheard() if opened.private else match.seats.staying(opened.players)


def speak(step: Step[Any, Any], tr: Translator) -> Iterator[Message]:
    """Announces an extended sign-up or open question. `call` does so for one with choices."""
    event, match = step
    if not isinstance(event, facts.WindowExtended) or event.called:
        return
    if match.current_window.name == SIGNUP and match.seats.teams:
        text = phrase(
            "The server may have dropped some lines. Not signed up yet?"
            " Type {p}play or {p}team NAME within {wait} s."
        )
    elif match.current_window.name == SIGNUP:
        text = phrase(
            "The server may have dropped some lines. Not signed up yet?"
            " Type {p}play within {wait} s."
        )
    else:
        text = phrase(
            "The server may have dropped some lines. Say your answer again within {wait} s."
        )
    yield Message(tr.text(text, wait=seconds(event.seconds)), prompt=True)


def call(
    event: WindowExtended, private: bool, labels: str, tr: Translator, names: str = ""
) -> Message:
    """`names` stands in for those of the players who are called."""
    text = tr.text(
        _AGAIN_PRIVATELY if private else _AGAIN_OPENLY,
        names=names or tr.packed(event.called),
        wait=seconds(event.seconds),
        labels=labels,
    )
    if event.waiting:
        text += " | " + tr.text("Others, wait for your name.")
    return Message(text, prompt=True)
